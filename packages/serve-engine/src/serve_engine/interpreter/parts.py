"""The stages of a command, as `commands` compiles them and the interpreter runs them."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal, NamedTuple

from msgspec import Struct

from serve_engine.interpreter.flow import Callee, ScoreUpdate
from serve_engine.rules.core.costs import Finder
from serve_engine.rules.core.source import Source
from serve_engine.rules.selector_search import NO_NEED, Need
from serve_engine.state.entities import Entity
from serve_engine.state.scores import Score

Kind = Literal["condition", "move", "fork", "store", "if_function", "return_run", "command", "call", "return"]


class Truth(Struct, frozen=True, gc=False):
    """A condition whose truth is known sooner than its count."""

    holds: Callable[[Source], object]
    own_tag: str | None = None
    """If all that it asks is whether the executor has this tag."""


class Found(Struct, frozen=True, gc=False):
    """A condition that holds when this gives anything but None."""

    get: Callable[[Source], object]


class ScoreRange(Struct, frozen=True, gc=False):
    """A condition that holds when this score is set and in this range."""

    score: Score
    low: int
    high: int


class Slot(NamedTuple):
    """A store into one fixed score. While that is `ready`, `run` gives this writer, which only assigns to it."""

    score: Score
    write: Callable[[int], None]


class Targets(Struct, frozen=True, gc=False):
    """A move or a fork that makes a context of each entity found."""

    find: Finder
    change: Callable[[Source, Entity], Source]
    need: Need = NO_NEED

    def as_part(self, single: bool) -> Part:
        """A search that finds at most one entity does not fork."""
        find, change = self.find, self.change
        if single:
            return Part("move", lambda it: change(it, found[0]) if (found := find(it)) else None, shortcut=self)
        return Part("fork", lambda source: [change(source, entity) for entity in find(source)], shortcut=self)


class FinalTest(Struct, frozen=True, gc=False):
    """A condition at the end of a command, which fails when it does not come out as wanted."""

    count: Callable[[Source], int]
    wanted: bool


class Part(Struct, frozen=True):
    """One stage of a command.

    | kind | run(source) gives |
    |---|---|
    | condition | a truth value |
    | move | a Source or None |
    | fork | a list of Sources |
    | store | a function that takes the value |
    | if_function, call | the bodies to run |
    | return_run | nothing |
    | command | its result |
    | return | a Result |
    """

    kind: Kind
    run: Callable[[Source], Any]
    wanted: bool = True
    """Of a condition or `if_function`: false after `unless`."""
    stores_success: bool = False
    """Of a store: false for `store result`."""
    calls_tag: bool = False
    on_result: Callable[[Source, Any], None] | None = None
    """Of `if_function`: told of each context's Result."""
    shortcut: Truth | Found | ScoreRange | Targets | FinalTest | ScoreUpdate | Slot | Callee | None = None
    """What `run` comes down to, so that a fast path can save calling it. A Callee is called without arguments."""

    def through(self, run: Callable[[Source], Any]) -> Part:
        """The same stage with another `run`, which no fast path goes around."""
        return Part(self.kind, run, self.wanted, self.stores_success, self.calls_tag, self.on_result)
