"""`stopwatch`."""

from __future__ import annotations

from mcf_lang.arguments.values import Range
from mcf_lang.nbt import java_double
from serve_engine.commands.registry import Action, Test, command, condition
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.rules.core.java_numbers import to_int
from serve_engine.rules.core.source import Source
from serve_engine.state.world import World


def _seconds(world: World, stopwatch: str) -> float:
    """The game reads the wall clock. To be repeatable, a tick counts as a twentieth of a second here."""
    started = world.stopwatches.get(stopwatch)
    if started is None:
        raise CommandFailed(f"There is no stopwatch {stopwatch}")
    return (world.time - started) / 20


@command("stopwatch action=(create|restart|remove) <id>")
def change_stopwatch(world: World, action: str, id: str) -> Action:
    stopwatches = world.stopwatches

    def run(source: Source) -> int:
        if action != "create":
            _seconds(world, id)
        elif id in stopwatches:
            raise NothingToDo(f"The stopwatch {id} already exists")
        if action == "remove":
            stopwatches.remove(id)
        else:
            stopwatches[id] = world.time
        source.tell(f"{'Removed' if action == 'remove' else 'Started'} the stopwatch {id}")
        return 1

    return run


@command("stopwatch query <id> [<scale>]")
def query_stopwatch(world: World, id: str, scale: float = 1.0) -> Action:
    def run(source: Source) -> int:
        seconds = _seconds(world, id)
        source.tell(f"The stopwatch {id} reads {java_double(seconds)} seconds", "stopwatch.query", id, seconds)
        return to_int(seconds * scale)

    return run


@condition("stopwatch <id> <seconds>")
def if_stopwatch(world: World, id: str, seconds: Range) -> Test:
    return lambda source: int(_seconds(world, id) in seconds)
