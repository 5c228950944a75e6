"""Joining a command's parts into one step.

A command runs as nested closures for as long as it has one context. From there on it goes to `forking`, which
defines the meaning; the closures of `nesting` are a faster way to the same answers.
"""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from serve_engine.interpreter.flow import Line, ScoreUpdate, Site, Step
from serve_engine.interpreter.machine import Machine
from serve_engine.interpreter.nesting import NESTERS, Nester, in_full
from serve_engine.interpreter.parts import Kind, Part, Targets
from serve_engine.rules.core.source import Source

_FREE = ("return", "return_run", "if_function")
"""The game does not count these toward its chain limit."""
_LEADING = ("condition", "move", "fork", "if_function")
"""These leave nothing behind that a later stage must know of."""
_MAX_NESTED_PARTS = 100


class _Plan(NamedTuple):
    cost: int
    nesters: list[tuple[int, Nester]]
    """With the place of the part that each takes, from the innermost out."""


def join_parts(machine: Machine, parts: list[Part], text: str, site: Site) -> Line:
    tail = parts[-1]
    if len(parts) == 1 and tail.kind == "command":
        return Line(tail.run, 1, text, site, tail.shortcut if type(tail.shortcut) is ScoreUpdate else None)
    cost, nesters = _plan(tail.calls_tag, *[part.kind for part in parts])
    if len(fused := _with_as_at_fused(parts)) < len(parts):
        parts, nesters = fused, _plan(tail.calls_tag, *[part.kind for part in fused]).nesters
    step: Any = None
    for place, nest in nesters:
        step = nest(machine, parts, place, step)
    return Line(step, cost, text, site)


def _with_as_at_fused(parts: list[Part]) -> list[Part]:
    for place in range(1, len(parts) - 1):
        if parts[place].run is Source.at:
            before = parts[place - 1]
            if type(targets := before.shortcut) is Targets and targets.change is Source.with_entity:
                both = Targets(targets.find, Source.as_and_at, targets.need).as_part(before.kind == "move")
                return [*parts[: place - 1], both, *parts[place + 1 :]]
    return parts


def rejoiner(machine: Machine, parts: list[Part], varying: Sequence[int]) -> Callable[[list[Part]], Step]:
    """For a macro line. It joins parts that differ from these only in the `run` of those at the places `varying`."""
    nesters = _plan(parts[-1].calls_tag, *[part.kind for part in parts]).nesters.copy()
    kept: Any = None
    while nesters and nesters[0][0] > max(varying, default=-1):
        place, nest = nesters.pop(0)
        kept = nest(machine, parts, place, kept)

    def join(fresh: list[Part]) -> Step:
        step: Step = kept
        for place, nest in nesters:
            step = nest(machine, fresh, place, step)
        return step

    return join


@lru_cache(maxsize=1024)
def _plan(calls_tag: bool, *kinds: Kind) -> _Plan:
    cost = sum(kind not in _FREE for kind in kinds[:-1]) + 1
    if len(kinds) > _MAX_NESTED_PARTS:
        return _Plan(cost, [(0, in_full)])
    head = next(place for place, kind in enumerate(kinds) if kind not in _LEADING)
    nested = len(kinds) if not calls_tag and _stays_single(kinds[head:-1]) else head
    # Stores that follow each other are nested as one.
    places = [place for place in range(nested) if not (place and kinds[place - 1] == kinds[place] == "store")]
    nesters = [(place, NESTERS[kinds[place]]) for place in reversed(places)]
    return _Plan(cost, nesters if nested == len(kinds) else [(head, in_full), *nesters])


def _stays_single(stages: tuple[Kind, ...]) -> bool:
    if "fork" in stages or "if_function" in stages:
        return False
    stores = [place for place, kind in enumerate(stages) if kind == "store"]
    if not stores:
        return True
    # A store cannot tell the failure of a `return run` that nothing reaches from that of its command.
    return stores[-1] - stores[0] < len(stores) and "return_run" not in stages[stores[0] : -1]
