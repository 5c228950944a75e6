"""Joining a command's parts into one step.

A command runs as nested closures for as long as it has one context. From there on it goes to `forking`, which
defines the meaning; the closures here are a faster way to the same answers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from serve_engine.errors import CommandFailed
from serve_engine.interpreter.flow import FAILED, Line, Result, Return, Site, Step, TailCall
from serve_engine.interpreter.forking import Chain
from serve_engine.interpreter.machine import Machine
from serve_engine.interpreter.parts import Part
from serve_engine.rules.core.source import Source

_FREE = ("return", "return_run", "if_function")
"""The game does not count these toward its chain limit."""
_LEADING = ("condition", "move", "fork")
"""These leave nothing behind that a later stage must know of."""
_MAX_NESTED_PARTS = 100


def join_parts(machine: Machine, parts: list[Part], text: str, site: Site) -> Line:
    if len(parts) == 1 and parts[0].kind == "command":
        return Line(parts[0].run, 1, text, site)
    kinds = [part.kind for part in parts]
    cost = sum(kind not in _FREE for kind in kinds[:-1]) + 1
    if len(parts) > _MAX_NESTED_PARTS:
        return Line(_in_full(machine, parts), cost, text, site)
    head = 0
    while kinds[head] in _LEADING:
        head += 1
    rest = parts[head:]
    step = _single(machine, rest) if _is_single(kinds[head:], parts[-1]) else _in_full(machine, rest)
    for index in reversed(range(head)):
        part = parts[index]
        step = _fork(machine, parts, index, step) if part.kind == "fork" else _WRAPPERS[part.kind](machine, part, step)
    return Line(step, cost, text, site)


def rejoiner(machine: Machine, parts: list[Part], varying: Sequence[int]) -> Callable[[list[Part]], Step]:
    """For a macro line. It joins parts that differ from these only in the `run` of those at the places `varying`."""
    site = Site(None, "", None, "")
    return lambda parts: join_parts(machine, parts, "", site).step


def _in_full(machine: Machine, parts: list[Part]) -> Step:
    start = Chain(machine, parts).start
    return lambda source: start(0, [source])


def _single(machine: Machine, parts: list[Part]) -> Step:
    *stages, tail = parts
    if tail.kind == "call":
        step = _call(machine, tail, any(part.kind == "return_run" for part in stages))
    else:
        step = _return(machine, tail) if tail.kind == "return" else tail.run
    for part in reversed(stages):
        step = _WRAPPERS[part.kind](machine, part, step)
    return step


def _is_single(kinds: list[Any], tail: Part) -> bool:
    if "fork" in kinds or "if_function" in kinds:
        return False
    if "store" in kinds:
        return tail.kind == "command" and "return_run" not in kinds and kinds.count("store") == 1
    if "return_run" in kinds and kinds.index("return_run") != len(kinds) - 2:
        return False
    return not tail.calls_tag


def _call(machine: Machine, part: Part, returning: bool) -> Step:
    bodies = part.run

    def run(source: Source) -> Any:
        try:
            body = bodies(source)[0]
        except CommandFailed:
            machine.spent -= 1  # Only a function that starts is counted.
            raise
        if source.feedback is not None:
            source = source.for_function()
        return TailCall(body, source) if returning else (body, source)

    return run


def _return(machine: Machine, part: Part) -> Step:
    answer = Return(part.run(Source()))

    def run(source: Source) -> Return:
        machine.spent -= 1
        return answer

    return run


def _condition(machine: Machine, part: Part, then: Step) -> Step:
    test, wanted = part.run, part.wanted

    def run(source: Source) -> Any:
        try:
            if (not test(source)) is wanted:
                return None
        except CommandFailed as failure:
            failure.reached = False
            raise
        return then(source)

    return run


def _move(machine: Machine, part: Part, then: Step) -> Step:
    move = part.run

    def run(source: Source) -> Any:
        try:
            moved = move(source)
        except CommandFailed as failure:
            failure.reached = False
            raise
        return None if moved is None else then(moved)

    return run


def _fork(machine: Machine, parts: list[Part], index: int, then: Step) -> Step:
    fork, chain = parts[index].run, Chain(machine, parts)

    def run(source: Source) -> Any:
        try:
            sources = fork(source)
        except CommandFailed as failure:
            failure.reached = False
            raise
        if not sources:
            return None
        return then(sources[0]) if len(sources) == 1 else chain.start(index + 1, sources)

    return run


def _store(machine: Machine, part: Part, then: Step) -> Step:
    bind, success = part.run, part.stores_success

    def run(source: Source) -> Any:
        try:
            write = bind(source)
        except CommandFailed as failure:
            failure.reached = False
            raise
        try:
            result = then(source)
        except CommandFailed as failure:
            if failure.reached:
                write(0)
            raise
        if result is not None:
            write(1 if success else result)
        return result

    return run


def _return_run(machine: Machine, part: Part, then: Step) -> Step:

    def run(source: Source) -> Any:
        try:
            answer = then(source)
        except CommandFailed as failure:
            machine.report(failure)
            return Return(FAILED if failure.reached else None)
        return Return(Result(True, int(answer))) if isinstance(answer, int) else answer

    return run


_WRAPPERS = {"condition": _condition, "move": _move, "store": _store, "return_run": _return_run}
