"""`time`."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.game import Game
from mcf_lang.nbt import java_float
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, NothingToDo, ResourceMissing
from serve_engine.rules.core.java_numbers import INT_MAX
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.environment.clocks import DAY, adjust, clock_ids, clock_state, set_total_ticks, total_ticks
from serve_engine.rules.environment.dimensions import dimension_type, timelines
from serve_engine.state.world import OVERWORLD, World

_TIMES_OF_DAY = {"day": 1000, "noon": 6000, "night": 13_000, "midnight": 18_000}


def _on_clock(sim: Simulation, named: str | None, act: Callable[[Source, str], int]) -> Action:
    """Run on the named clock, or else on that of the source's dimension."""
    if not sim.game.at_least("26.1"):
        return lambda source: act(source, OVERWORLD)
    if named and named not in clock_ids(sim):
        raise ResourceMissing(f"There is no world clock {named}")

    def run(source: Source) -> int:
        clock = named or dimension_type(sim, source.dimension).default_clock
        if clock is None:
            raise CommandFailed(f"{source.dimension} has no clock of its own; name one with 'time of'")
        return act(source, clock) % INT_MAX

    return run


def _refuse_if_unchanged(game: Game, unchanged: bool, message: str) -> None:
    if unchanged and game.at_least("26.3"):
        raise NothingToDo(message)


def _move(sim: Simulation, source: Source, clock: str, ticks: int) -> int:
    set_total_ticks(sim.world, clock, ticks)
    if sim.game.at_least("26.1"):
        source.tell(f"The clock {clock} now reads {ticks}")
        return ticks
    source.tell(f"The time of day is now {ticks % DAY}")
    return ticks % DAY


@command("time [of <clock>] set <ticks:time>")
@command("time set name=(day|noon|night|midnight)")
def set_time(sim: Simulation, ticks: int = 0, name: str = "", clock: str | None = None) -> Action:
    wanted = _TIMES_OF_DAY.get(name, ticks)

    def act(source: Source, clock: str) -> int:
        _refuse_if_unchanged(
            sim.game, total_ticks(sim.world, clock) == wanted, f"The clock {clock} already reads {wanted}"
        )
        return _move(sim, source, clock, wanted)

    return _on_clock(sim, clock, act)


@command("time [of <clock>] set <marker:resource_location>")
def set_to_marker(sim: Simulation, marker: str, clock: str | None = None) -> Action:
    def act(source: Source, clock: str) -> int:
        owners = [line for line in timelines(sim).values() if line.clock == clock and marker in line.markers]
        if not owners:
            raise CommandFailed(f"The clock {clock} has no time marker {marker}")
        now, at, period = total_ticks(sim.world, clock), owners[0].markers[marker], owners[0].period
        _refuse_if_unchanged(
            sim.game, at == (now % period if period else now), f"The clock {clock} is already at {marker}"
        )
        # On a repeating timeline the clock only ever moves forward, by up to one whole period.
        return _move(sim, source, clock, now + ((at - now) % period or period) if period else at)

    return _on_clock(sim, clock, act)


@command("time [of <clock>] add <ticks>")
def add_time(sim: Simulation, ticks: int, clock: str | None = None) -> Action:
    return _on_clock(sim, clock, lambda source, id: _move(sim, source, id, max(total_ticks(sim.world, id) + ticks, 0)))


@command("time [of <clock>] action=(pause|resume|rate) [<rate>]")
def set_pace(sim: Simulation, action: str, rate: float = 1.0, clock: str | None = None) -> Action:
    field, value = ("rate", rate) if action == "rate" else ("paused", action == "pause")
    pace = {"pause": "paused", "resume": "running", "rate": f"at the rate {java_float(rate)}"}[action]

    def act(source: Source, clock: str) -> int:
        unchanged = getattr(clock_state(sim.world, clock), field) == value
        _refuse_if_unchanged(sim.game, unchanged, f"The clock {clock} is already {pace}")
        adjust(sim.world, clock, **{field: value})
        source.tell(f"The clock {clock} is {pace}")
        return 1

    return _on_clock(sim, clock, act)


@command("time query gametime")
def query_game_time(sim: Simulation, world: World) -> Action:
    key = "time.query.gametime" if sim.game.at_least("26.1") else "time.query"

    def run(source: Source) -> int:
        source.tell(f"The world is at tick {world.time}", key, world.time % INT_MAX)
        return world.time % INT_MAX

    return run


@command("time [of <clock>] query reading=(time|day|daytime)")
def query_clock(sim: Simulation, reading: str, clock: str | None = None) -> Action:
    def act(source: Source, clock: str) -> int:
        ticks = total_ticks(sim.world, clock)
        value = {"time": ticks, "day": ticks // DAY, "daytime": ticks % DAY}[reading]
        said = ("time.query.absolute", clock, value) if reading == "time" else ("time.query", value)
        source.tell(f"The clock gives {value} as its {reading}", *said)
        return value

    return _on_clock(sim, clock, act)


@command("time [of <clock>] query <timeline> [reading=*]")
def query_timeline(sim: Simulation, timeline: str, reading: str = "tick", clock: str | None = None) -> Action:
    line = timelines(sim).get(timeline)
    if line is None:
        raise ResourceMissing(f"There is no timeline {timeline}")

    def act(source: Source, clock: str) -> int:
        if line.clock != clock:
            raise CommandFailed(f"The timeline {timeline} follows the clock {line.clock}, not {clock}")
        ticks = total_ticks(sim.world, clock)
        repetition, tick = divmod(ticks, line.period) if line.period else (0, ticks)
        value = tick if reading == "tick" else repetition
        source.tell(f"The timeline {timeline} is at {reading} {value}")
        return value

    return _on_clock(sim, clock, act)
