"""For each kind of part, the closure that runs it for one context and then goes on to the rest of its command.

A line is charged for one command before it starts. The machine takes that back when the answer is None, or a failure
that the command was not reached by.
"""

from __future__ import annotations

from collections.abc import Callable
from itertools import takewhile
from types import SimpleNamespace
from typing import Any

from serve_engine.errors import CommandFailed
from serve_engine.interpreter.flow import (
    FAILED,
    NO_RESULT,
    QUIET_FAILURE,
    Call,
    Callee,
    Result,
    Return,
    Step,
    TailCall,
    Task,
)
from serve_engine.interpreter.forking import Chain
from serve_engine.interpreter.machine import Machine
from serve_engine.interpreter.parts import FinalTest, Found, Kind, Part, ScoreRange, Slot, Targets, Truth
from serve_engine.rules.core.source import Source

Nester = Callable[[Machine, list[Part], int, Step], Step]
"""Takes all the parts, the place of its own, and the step of those that follow."""

_FAILURE = Return(FAILED)
_NOBODY = Callee("")
_NO_SLOT: Any = SimpleNamespace(ready=False), None


def in_full(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    start = Chain(machine, parts).start
    return lambda source: start(place, [source])


def _command(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    part = parts[place]
    if type(part.shortcut) is not FinalTest:
        return part.run
    command, test, wanted = part.run, part.shortcut.count, part.shortcut.wanted

    def run(source: Source) -> Any:
        if source.feedback is not None:
            return command(source)
        count = test(source)
        return QUIET_FAILURE if (not count) is wanted else int(count) if wanted else 1

    return run


def _call(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    part = parts[place]
    bodies, callee = part.run, part.shortcut if isinstance(part.shortcut, Callee) else _NOBODY
    returning = place > 0 and "return_run" in [stage.kind for stage in parts]

    def run(source: Source) -> Any:
        try:
            (body,) = callee.plain or bodies(source)
        except CommandFailed:
            machine.spent -= 1  # Only a function that starts is counted.
            raise
        if source.feedback is not None:
            source = source.for_function()
        return TailCall(body, source) if returning else (body, source)

    return run


def _return(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    answer = Return(parts[place].run(Source()))

    def run(source: Source) -> Return:
        machine.spent -= 1
        return answer

    return run


def _condition(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    part = parts[place]
    shortcut, wanted = part.shortcut, part.wanted
    if type(shortcut) is Truth and (tag := shortcut.own_tag):
        return lambda it: then(it) if (it.entity is not None and tag in it.entity.tags) is wanted else None
    if type(shortcut) is Found:
        return _if_found(shortcut.get, wanted, then)
    test = shortcut.holds if type(shortcut) is Truth else part.run

    def run(source: Source) -> Any:
        try:
            if (not test(source)) is wanted:
                return None
        except CommandFailed as failure:
            failure.reached = False
            raise
        return then(source)

    return _score_condition(shortcut, wanted, then, run) if type(shortcut) is ScoreRange else run


def _if_found(get: Step, wanted: bool, then: Step) -> Step:
    def run(source: Source) -> Any:
        try:
            if (get(source) is None) is wanted:
                return None
        except CommandFailed as failure:
            failure.reached = False
            raise
        return then(source)

    return run


def _score_condition(shortcut: ScoreRange, wanted: bool, then: Step, in_general: Step) -> Step:
    score, low, high = shortcut.score, shortcut.low, shortcut.high

    def run(source: Source) -> Any:
        value = score.value
        if value is None and not score.objective.scores:  # There may be no such objective.
            return in_general(source)
        if value is None or value < low or value > high:
            return None if wanted else then(source)
        return then(source) if wanted else None

    return run


def _move(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    if type(shortcut := parts[place].shortcut) is Targets:
        return _each_target(machine, parts, place, then, shortcut)
    move = parts[place].run

    def run(source: Source) -> Any:
        try:
            moved = move(source)
        except CommandFailed as failure:
            failure.reached = False
            raise
        return None if moved is None else then(moved)

    return run


def _fork(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    part = parts[place]
    targets = part.shortcut if type(part.shortcut) is Targets else Targets(part.run, _as_made)
    return _each_target(machine, parts, place, then, targets)


def _as_made(source: Source, made: Any) -> Source:
    context: Source = made
    return context


def _each_target(machine: Machine, parts: list[Part], place: int, then: Step, targets: Targets) -> Step:
    find, change, (key, groups) = targets.find, targets.change, targets.need

    def run(source: Source) -> Any:
        if key not in groups:
            return None
        try:
            found = find(source)
        except CommandFailed as failure:
            failure.reached = False
            raise
        if not found:
            return None
        if len(found) == 1:
            return then(change(source, found[0]))
        return Chain(machine, parts).start(place + 1, _contexts(change, source, found))

    return run


def _contexts(change: Callable[[Source, Any], Source], source: Source, found: list[Any]) -> list[Source]:
    """Apart, since a comprehension would slow each call of the closure that held it."""
    return [change(source, each) for each in found]


def _if_function(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    part = parts[place]
    general = in_full(machine, parts, place, then)
    if not isinstance(callee := part.shortcut, Callee):
        return general

    def ask(call: Call, source: Source) -> Task:
        # The function is counted in place of the command, which may never be reached.
        result = (yield call) or FAILED
        if (result.value == 0) is part.wanted:
            return []
        if machine.spent >= machine.alarm:
            return Chain(machine, parts).resume(place + 1, [source], False)
        machine.spent += 1
        try:
            answer = then(source)
        except CommandFailed as failure:
            return machine.failed(failure)
        if answer is None:
            machine.spent -= 1
            return []
        return answer

    return lambda source: ask((callee.plain[0], source.for_function()), source) if callee.plain else general(source)


def _store(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    bind, success = parts[place].run, parts[place].stores_success
    if parts[place + 1].kind == "store":
        return _stores(list(takewhile(lambda part: part.kind == "store", parts[place:])), then)

    score, bound = shortcut if type(shortcut := parts[place].shortcut) is Slot else _NO_SLOT

    def run(source: Source) -> Any:
        try:
            write: Any = bound if score.ready else bind(source)
        except CommandFailed as failure:
            failure.reached = False
            raise
        try:
            answer = then(source)
        except CommandFailed as failure:
            if failure.reached:
                write(0)
            raise
        if type(answer) is not int:
            return _stored(answer, [(write, success)])
        if score.ready:
            score.value = 1 if success else answer
        else:
            write(1 if success else answer)
        return answer

    return run


_Writers = list[tuple[Callable[[int], None], bool]]


def _stores(stores: list[Part], then: Step) -> Step:
    def run(source: Source) -> Any:
        try:
            writers = [(part.run(source), part.stores_success) for part in stores]
        except CommandFailed as failure:
            failure.reached = False
            raise
        try:
            answer = then(source)
        except CommandFailed as failure:
            if failure.reached:
                _write(writers, FAILED)
            raise
        return _stored(answer, writers)

    return run


def _stored(answer: Any, writers: _Writers) -> Any:
    if answer is QUIET_FAILURE:
        _write(writers, FAILED)
    elif type(answer) is tuple or type(answer) is TailCall:
        return _store_call(answer, writers)
    elif answer is not None:
        _write(writers, answer.result if type(answer) is Return else Result(True, answer))
    return answer


def _store_call(call: Call | TailCall, writers: _Writers) -> Task:
    result = yield (call.body, call.source) if isinstance(call, TailCall) else call
    _write(writers, result)
    return Return(result or FAILED) if isinstance(call, TailCall) else [result or NO_RESULT]


def _write(writers: _Writers, result: Result | None) -> None:
    if result:
        for write, success in writers:
            write(int(result.success) if success else result.value)


def _return_run(machine: Machine, parts: list[Part], place: int, then: Step) -> Step:
    def run(source: Source) -> Any:
        try:
            answer = then(source)
        except CommandFailed as failure:
            machine.failed(failure)
            return _FAILURE
        if answer is None:
            machine.spent -= 1
            return _FAILURE
        if isinstance(answer, int):
            return Return(Result(True, int(answer)))
        return _FAILURE if answer is QUIET_FAILURE else answer

    return run


NESTERS: dict[Kind, Nester] = {
    "call": _call,
    "command": _command,
    "condition": _condition,
    "fork": _fork,
    "if_function": _if_function,
    "move": _move,
    "return": _return,
    "return_run": _return_run,
    "store": _store,
}
