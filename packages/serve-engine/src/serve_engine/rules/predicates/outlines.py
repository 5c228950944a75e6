"""What can be told of a predicate without running it, so that a selector need not try it on every entity."""

from __future__ import annotations

from typing import NamedTuple

from serve_engine.errors import CommandFailed
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import kind_of, listed, resolve
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.predicates.checks import types_named
from serve_engine.rules.predicates.context import entity_role
from serve_engine.rules.predicates.providers import is_fixed_range

_MAX_TERMS = 500
_MAX_DEPTH = 30


class Outline(NamedTuple):
    types: frozenset[str] | None = None
    """For an entity of another type it is false, and draws no random number."""
    may_draw: bool = False


_UNKNOWN = Outline(None, True)


def outline_of(sim: Simulation, id: str) -> Outline:
    return sim.cached((Outline, id), lambda: _Outliner(sim).named(id, 0))


def outlines_of(conditions: list[Field]) -> list[Outline]:
    return [_Outliner(condition.sim).of(condition, 0) for condition in conditions]


def _as_it_is(field: Field) -> Field:
    return field


class _Outliner:
    def __init__(self, sim: Simulation) -> None:
        self._sim, self._room = sim, _MAX_TERMS

    def named(self, id: str, depth: int) -> Outline:
        try:
            return self.of(resolve(self._sim, "predicate", id, _as_it_is), depth)
        except CommandFailed:
            return _UNKNOWN

    def of(self, field: Field, depth: int) -> Outline:
        self._room -= 1
        depth += 1
        if self._room < 0 or depth > _MAX_DEPTH:
            return _UNKNOWN
        if isinstance(field.value, list):
            return _all_of([self.of(each, depth) for each in field.elements()])
        if isinstance(field.value, str):
            return self.named(field.string(), depth)
        match kind := kind_of(field, "condition"):
            case "reference":
                return self.named(field["name"].string(), depth)
            case "all_of" | "any_of":
                terms = [self.of(each, depth) for each in listed(field["terms"], "predicate")]
                return _all_of(terms) if kind == "all_of" else _any_of(terms)
            case "inverted":
                return Outline(None, self.of(field["term"], depth).may_draw)
            case "entity_properties" if entity_role(field["entity"]) == "this" and "predicate" in field.value:
                return Outline(types_named(field["predicate"]))
            case "entity_scores":
                return Outline(None, not all(is_fixed_range(bounds) for _, bounds in field["scores"].members()))
        return Outline(None, kind not in ("entity_properties", "location_check", "weather_check"))


def _all_of(terms: list[Outline]) -> Outline:
    types: frozenset[str] | None = None
    for term in terms:
        if term.types is not None:
            types = term.types if types is None else types & term.types
        if term.may_draw:
            return Outline(types, True)
    return Outline(types)


def _any_of(terms: list[Outline]) -> Outline:
    known = [term.types for term in terms if term.types is not None]
    types = frozenset[str]().union(*known) if len(known) == len(terms) else None
    return Outline(types, any(term.may_draw for term in terms))
