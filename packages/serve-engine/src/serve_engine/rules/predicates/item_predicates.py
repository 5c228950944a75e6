"""Item predicates, as commands write them and as JSON does."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TypeAlias

from mcf_lang.arguments.values import ItemPredicate, ItemTest
from mcf_lang.nbt import Tag, equal, matches
from mcf_lang.schema import decode, schemas
from mcf_lang.schema.item_defaults import default_is_unknown
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import checked
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.decoding import InvalidComponent, read_component
from serve_engine.rules.nbt.mismatches import first_difference, shown
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates import found
from serve_engine.rules.predicates.checks import Check, by_key, every, some, term, within
from serve_engine.rules.predicates.component_predicates import component_test, enchantments_test

Getter: TypeAlias = Callable[[str], Tag | None]
"""Gives a component by its id."""

_COUNT = "minecraft:count"


def _getter(sim: Simulation, stack: Stack | None) -> Getter:
    def get(id: str) -> Tag | None:
        value = stacks.component(sim, stack, id)
        unknown = value is None and stack and default_is_unknown(sim.game, id)
        if unknown and stack and "!" + id not in stack.get("components", ()):
            sim.unsupported(f"The default {id} of {stack['id']} is not known: it counts as absent")
        return value

    return get


def _on_components(sim: Simulation, check: Check) -> Check:
    return lambda stack: check(_getter(sim, stack))


def _equals(id: str, value: Field) -> Check:
    try:
        wanted = read_component(value.sim, id, value.value)
    except InvalidComponent as problem:
        value.fail(str(problem))
    return term(value, lambda get: equal(wanted, get(id)), partial(_the_component, value.sim, id))


def _the_component(sim: Simulation, id: str, get: Getter) -> str:
    value = get(id)
    return f"there is no {found.short(id)}" if value is None else f"{found.short(id)} is {shown(sim.game, value)}"


def _partly(id: str, value: Field) -> Check:
    def describe(get: Getter) -> str:
        if id == "minecraft:custom_data":
            return first_difference(value.sim.game, value.value, get(id), "custom_data")
        return _the_component(value.sim, id, get)

    return term(value, component_test(id, value), describe)


def _tag_matches(field: Field) -> Check:
    pattern = field.value
    return term(
        field,
        lambda stack: stack is not None and "tag" in stack and matches(pattern, stack["tag"]),
        lambda stack: first_difference(field.sim.game, pattern, (stack or {}).get("tag"), "tag"),
    )


def _among(ids: tuple[str, ...] | frozenset[str]) -> Check:
    wanted = frozenset(ids)
    return lambda stack: (stack["id"] if stack else stacks.AIR) in wanted


def command_test(sim: Simulation, predicate: ItemPredicate) -> Callable[[Stack], bool]:
    def written(value: Tag) -> Field:
        return Field(sim, value, "The item predicate", is_nbt=True)

    checks = []
    if predicate.id is not None:
        ids = sim.tag("item", predicate.id) if predicate.is_tag else (predicate.id,)
        checks.append(term(written("#" * predicate.is_tag + predicate.id), _among(ids), found.the_item))
    if predicate.nbt is not None:
        checks.append(_tag_matches(written(predicate.nbt)))
    checks += [some([_term(sim, test) for test in group]) for group in predicate.tests]
    return term(written(None), every(checks), found.the_item)


def _tested(sim: Simulation, test: ItemTest) -> Field:
    origin = f"The test of {test.id}"
    if test.kind == "has" or (test.kind == "equals" and test.id != _COUNT):
        return Field(sim, test.value, origin, is_nbt=True)
    type = "Bounds<int>" if test.id == _COUNT else schemas(sim.game).item_test(test.id) or "any"
    return checked(sim, decode(sim.game, type, test.value), origin, test.value, is_nbt=True)


def _term(sim: Simulation, test: ItemTest) -> Check:
    value = _tested(sim, test)
    if test.id == _COUNT:
        holds = every([]) if test.kind == "has" else within(stacks.count)(value)
    elif test.kind == "has":
        holds = term(value, partial(_has, sim, test.id), lambda it: _the_component(sim, test.id, _getter(sim, it)))
    elif test.kind == "equals":
        holds = _on_components(sim, _equals(test.id, value))
    else:
        holds = _on_components(sim, _partly(test.id, value))
    return (lambda stack: not holds(stack)) if test.negated else holds


def _has(sim: Simulation, id: str, stack: Stack) -> bool:
    return stacks.has(stack, id, False) or _getter(sim, stack)(id) is not None


def _exact_components(field: Field) -> Check:
    return every([_equals(id, value) for id, value in field.members()])


def _partial_components(field: Field) -> Check:
    return every([_partly(id, value) for id, value in field.members()])


_COMPONENT_KEYS = {"components": _exact_components, "predicates": _partial_components}


def components_test(field: Field) -> Callable[[Getter], bool]:
    """The `components` and `predicates` keys of an object, for anything that has components."""
    return every(by_key(field, _COMPONENT_KEYS, beside=field.value.keys() - _COMPONENT_KEYS))


def item_test(field: Field) -> Callable[[Stack | None], bool]:
    builders = {"items": lambda ids: _among(ids.ids("item")), "count": within(stacks.count)}
    builders |= {key: partial(_for_stacks, build) for key, build in _COMPONENT_KEYS.items()} | _old_builders(field.sim)
    return term(field, every(by_key(field, builders)), found.the_item)


def _for_stacks(build: Callable[[Field], Check], field: Field) -> Check:
    return _on_components(field.sim, build(field))


def _old_builders(sim: Simulation) -> dict[str, Callable[[Field], Check]]:
    def durability(field: Field) -> Check:
        bounds = field.bounds()

        def holds(stack: Stack | None) -> bool:
            damage, most = stacks.durability(sim, stack) if stack else (0, 0)
            return most > 0 and most - damage in bounds

        return holds

    def enchanted(holder: str, field: Field) -> Check:
        holds = enchantments_test(field)
        return lambda stack: holds(stacks.enchantments(sim, stack, holder))

    return {
        "tag": lambda tag: _among(tag.tag_members("item")),
        "durability": durability,
        "enchantments": partial(enchanted, stacks.ENCHANTMENTS),
        "stored_enchantments": partial(enchanted, stacks.STORED_ENCHANTMENTS),
        "potion": _old_potion,
        "nbt": _tag_matches,
    }


def _old_potion(field: Field) -> Check:
    wanted = field.string()
    names = (wanted, wanted.removeprefix("minecraft:"))
    return lambda stack: (stack or {}).get("tag", {}).get("Potion", "empty") in names
