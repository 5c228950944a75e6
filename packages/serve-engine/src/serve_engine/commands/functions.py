"""Calling, returning from and scheduling functions."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.arguments.values import IdOrTag
from mcf_lang.nbt import Compound
from mcf_lang.syntax import Stage
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command, condition, control
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.interpreter.flow import FAILED, Body, Result
from serve_engine.interpreter.functions import Function, Functions
from serve_engine.interpreter.parts import Part
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.function_tags import why_no_function_tag
from serve_engine.rules.core.java_numbers import INT_MAX
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import data_target
from serve_engine.rules.nbt.paths import Path
from serve_engine.rules.selectors import EntityQuery
from serve_engine.rules.storage_paths import getter
from serve_engine.state.world import World

Bodies = Callable[[Source], tuple[Body, ...]]


def _tagged(functions: Functions, name: IdOrTag) -> list[Function]:
    members = functions.in_tag(name.id)
    if members is None:
        raise why_no_function_tag(functions.sim, name.id)
    return members


def _bodies(functions: Functions, name: IdOrTag, arguments: Callable[[Source], Compound] | None = None) -> Bodies:
    if not name.is_tag:
        function = functions[name.id]
        if arguments is None:
            return lambda source: function.plain or (function.body(),)
        return lambda source: ((function.macro or function).body(arguments(source)),)

    def of_tag(source: Source) -> tuple[Body, ...]:
        members = _tagged(functions, name)
        if not members:
            raise NothingToDo(f"The function tag {name} is empty")
        values = arguments(source) if arguments else None
        return tuple([function.body(values) for function in members])

    return of_tag


def _call(functions: Functions, name: IdOrTag, arguments: Callable[[Source], Compound] | None) -> Part:
    callee = None if name.is_tag or arguments else functions[name.id]
    return Part("call", _bodies(functions, name, arguments), calls_tag=name.is_tag, shortcut=callee)


@control("function <name> [<arguments>]")
def call(functions: Functions, name: IdOrTag, arguments: Compound | None = None) -> Part:
    return _call(functions, name, None if arguments is None else lambda source: arguments)


@control("function <name> with (storage <storage>|entity <entity>|block <block>) [<path>]")
def call_with(
    functions: Functions,
    name: IdOrTag,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
    path: Path | None = None,
) -> Part:
    if path is None:
        target = data_target(functions.sim, storage, entity, block)
        return _call(functions, name, lambda source: target(source).read())
    get = getter(functions.sim, storage, entity, block, path)

    def arguments(source: Source) -> Compound:
        if (found := get(source)) is None:
            path.not_found()
        if found.__class__ is not dict:
            raise CommandFailed(f"Macro arguments must be a compound, and the value at {path.text} is not")
        return found

    return _call(functions, name, arguments)


@condition("function <name>")
def if_function(functions: Functions, stage: Stage, name: IdOrTag) -> Part:
    wanted, callee = not stage.path.startswith("execute unless"), None if name.is_tag else functions[name.id]
    return Part("if_function", _bodies(functions, name), wanted, shortcut=callee)


@control("return (<value>|fail)")
def return_value(value: int | None = None) -> Part:
    result = FAILED if value is None else Result(True, value)
    return Part("return", lambda source: result)


@control("return run")
def return_run() -> Part:
    return Part("return_run", lambda source: None)


@command("schedule function <name> <ticks> [mode=(append|replace)]")
def schedule(world: World, functions: Functions, name: IdOrTag, ticks: int, mode: str = "replace") -> Action:
    if not ticks:
        raise CommandFailed("A function cannot be scheduled for the current tick")
    function, written, scheduled = None if name.is_tag else functions[name.id], str(name), world.scheduled

    def run(source: Source) -> int:
        if function and not function.plain:
            function.body()  # Fails for a macro, and for a function that is missing or broken.
        if mode == "replace":
            scheduled.clear_name(written)
        due = world.time + ticks
        scheduled.append(due, written)
        if source.feedback is not None:
            source.tell(f"Scheduled {name} for tick {due}")
        return due % INT_MAX

    return run


@command("schedule clear <name>")
def clear_schedule(world: World, name: str | IdOrTag) -> Action:
    def run(source: Source) -> int:
        removed = world.scheduled.clear_name(str(name))
        if not removed:
            raise NothingToDo(f"Nothing is scheduled under {name}")
        source.tell(f"Cleared {counted(removed, 'scheduled run')} of {name}")
        return removed

    return run
