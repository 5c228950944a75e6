"""What a compiled line can answer, besides an int (the command's result) and None (no context reached it)."""

from __future__ import annotations

from collections.abc import Callable, Generator
from types import GeneratorType
from typing import Any, TypeAlias

from msgspec import Struct

from serve_engine.rules.core.source import Source
from serve_engine.state.scores import Score


class Result(Struct, frozen=True, gc=False):
    success: bool
    value: int


FAILED = Result(False, 0)
NO_RESULT = Result(True, 0)
"""Stands, by its identity, for a function that ran and ended without `return`."""
QUIET_FAILURE = [FAILED]
"""The answer of a command that has failed, where nobody needs to be told. It saves raising an exception."""


class Site:
    """A line of a function's text. It outlives recompilation, and all expansions of a macro line share it."""

    __slots__ = ("file", "function", "hits", "last", "number", "shared", "text")

    def __init__(self, function: str | None, file: str, number: int | None, text: str, last: bool = False) -> None:
        self.function = function
        self.file = file
        self.number = number
        self.text = text
        self.last = last
        self.hits = 0
        self.shared: Site | None = None
        """Counts the times that it ran as one step with its neighbours."""

    @property
    def all_hits(self) -> int:
        return self.hits + (self.shared.hits if self.shared else 0)


Step = Callable[[Source], Any]


class ScoreUpdate(Struct, frozen=True, gc=False):
    """A command that comes down to `target = combine(target, operand)`, while both are set and nothing overflows."""

    target: Score
    combine: Callable[[int, int], int] | None
    """None takes the operand."""
    operand: Score | Constant


class Constant(Struct, frozen=True, gc=False):
    value: int


class Line(Struct, frozen=True):
    step: Step
    cost: int
    """Toward the chain limit: one for each `execute` stage, and one for the command if a context reaches it."""
    text: str
    site: Site
    update: ScoreUpdate | None = None
    members: tuple[Line, ...] = ()
    """The lines that it runs as one, when nothing needs to come between them."""


class Callee:
    """As much of a function as running it needs."""

    __slots__ = ("calls", "id", "plain")

    def __init__(self, id: str) -> None:
        self.id = id
        self.calls = 0
        self.plain: tuple[Body] | None = None
        """Once compiled, and unless it is a macro: the body, in the shape that a call wants."""


class Body(Struct, frozen=True):
    """A function ready to run: for a macro, with its arguments filled in."""

    function: Callee
    lines: tuple[Line, ...]
    arguments: dict[str, str] | None = None
    """Of a macro, as they stand in its lines."""
    joined: tuple[Line, ...] | None = None
    """The same lines, with some of them as the members of one."""


Call: TypeAlias = tuple[Body, Source]
"""Run this function, then go on with the next line."""


class TailCall(Struct, frozen=True, gc=False):
    """`return run function`."""

    body: Body
    source: Source


class Return(Struct, frozen=True, gc=False):
    result: Result | None


Task: TypeAlias = Generator[Call, Result | None, Any]
"""A line that needs the results of functions. It yields each call, and ends with any other answer but None."""

Settled: TypeAlias = list[Result] | Return
"""The result of each context that reached the command."""


def settle(answer: Any) -> Generator[Call, Result | None, Settled]:
    """Run the calls in an answer, and reduce it to results."""
    while answer.__class__ is GeneratorType:
        answer = yield from answer
    if answer.__class__ is tuple:
        return [(yield answer) or NO_RESULT]
    if answer.__class__ is TailCall:
        return Return((yield answer.body, answer.source) or FAILED)
    if isinstance(answer, int):
        return [Result(True, int(answer))]
    settled: Settled = answer
    return settled


def results_of(settled: Settled) -> list[Result]:
    if isinstance(settled, Return):
        return [settled.result] if settled.result else []
    return [result for result in settled if result is not NO_RESULT]


def succeeded(settled: Settled) -> bool:
    if isinstance(settled, Return):
        return bool(settled.result and settled.result.success)
    return any(result.success for result in settled)


def summary(results: list[Result]) -> Result | None:
    """One result for a whole line: with several contexts, the sum over those that succeeded."""
    if len(results) < 2:
        return results[0] if results else None
    return Result(any(result.success for result in results), sum(result.value for result in results))
