"""Putting tests together."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from typing import Any, TypeAlias

from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import not_modelled
from serve_engine.rules.core.terms import Describe, Written
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.found import number
from serve_engine.state.entities import Entity

Check: TypeAlias = Callable[..., bool]
Build: TypeAlias = Callable[[Field], Check]
Builders: TypeAlias = dict[str, Build]

TYPE_KEYS = ("type", "entity_type", "minecraft:entity_type")


# These loop, since all() and any() would put a C frame and a generator on the path of every test. So does a star.
def every(checks: Sequence[Check]) -> Check:
    if len(checks) == 1:
        return checks[0]

    def holds(subject: Any, *more: Any) -> bool:
        for check in checks:  # noqa: SIM110
            if not (check(subject, *more) if more else check(subject)):
                return False
        return True

    return holds


def some(checks: Sequence[Check]) -> Check:
    def holds(subject: Any) -> bool:
        for check in checks:  # noqa: SIM110
            if check(subject):
                return True
        return False

    return holds


def of_entity(checks: Sequence[Check], types: Collection[str] | None = None) -> Check:
    """That there is an entity, of one of the types if any are given, and that it passes each check."""

    def holds(entity: Entity | None, context: Context) -> bool:
        if entity is None or (types is not None and entity.type not in types):
            return False
        for check in checks:  # noqa: SIM110
            if not check(entity, context):
                return False
        return True

    return holds


def types_named(entity_predicate: Field) -> frozenset[str] | None:
    wanted = next(filter(None, map(entity_predicate.get, TYPE_KEYS)), None)
    return frozenset(wanted.ids("entity_type")) if wanted else None


def term(field: Field, check: Check, describe: Describe | None = None, *, guards: bool = False) -> Check:
    """The check itself, unless it is compiled for an explanation. One that `guards` holds back loot or a criterion."""
    if (recorder := field.sim.terms) is None:
        return check
    return recorder.recording(Written(field.origin, field.place, field.written, field.is_nbt), check, describe, guards)


def showing(describe: Describe) -> Callable[[Build], Build]:
    """Gives a builder's check the words for what it found."""
    return lambda build: lambda field: term(field, build(field), describe)


def by_key(field: Field, builders: Mapping[str, Build], *, beside: Collection[str] = ()) -> list[Check]:
    """A check for each key of an object, but for those `beside` the tests."""
    members = ((key.removeprefix("minecraft:"), member) for key, member in field.members() if key not in beside)
    return [term(member, builders.get(key, unknown_test)(member)) for key, member in members]


def unknown_test(field: Field) -> Check:
    return not_modelled(field, "tests of this kind", False)


def record(builders: Mapping[str, Build]) -> Build:
    """Builds the check that every key of an object holds."""
    return lambda field: every(by_key(field, builders))


def within(measure: Callable[..., float]) -> Build:
    """Builds the check that a measure of the subject lies in a field's bounds."""

    def build(field: Field) -> Check:
        bounds = field.bounds()
        return term(
            field, lambda *subject: measure(*subject) in bounds, lambda *subject: f"it is {number(measure(*subject))}"
        )

    return build


def flag(measure: Callable[..., object]) -> Build:
    """Builds the check that a fact about the subject is as a boolean field says."""

    def build(field: Field) -> Check:
        wanted = field.boolean()
        return term(
            field,
            lambda *subject: bool(measure(*subject)) == wanted,
            lambda *subject: f"it is {'true' if measure(*subject) else 'false'}",
        )

    return build
