"""Sub-predicates: the partial tests on one component, written `id~value` or under `predicates`."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from typing import Any

from mcf_lang.nbt import Compound, Tag, equal, matches
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import not_modelled
from serve_engine.rules.nbt.saved_text import saved_text
from serve_engine.rules.nbt.stacks import levels_in
from serve_engine.rules.predicates.checks import Build, Check, every, record, within


def component_test(id: str, field: Field) -> Check:
    """The check takes a function that gives a component by its id."""
    name, game = id.removeprefix("minecraft:"), field.sim.game
    if name == "custom_data":
        pattern = field.value
        return lambda get: matches(pattern, get(id) or {})
    if name == "damage":
        holds = _damage(field)
        return lambda get: get(id) is not None and holds(get(id), get("minecraft:max_damage") or 0)
    if name in _TESTS:
        holds = _TESTS[name](field)
    elif id in game.registry("data_component_predicate_type"):
        holds = not_modelled(field, f"{id} sub-predicates", False)
    else:
        holds = every([])  # It asks only that the component is there.
    return lambda get: (value := get(id)) is not None and holds(value)


def _at(find: Callable[[Any], Any], build: Build) -> Build:
    """A test on a part of the value."""

    def compile_part(field: Field) -> Check:
        holds = build(field)
        return lambda value: holds(find(value))

    return compile_part


def _key(key: str, build: Build, default: Tag = None) -> Build:
    return _at(lambda value: value.get(key, default), build)


def _one_of(registry: str) -> Build:
    def build(field: Field) -> Check:
        ids = field.ids(registry)
        return lambda value: value in ids

    return build


def _same(read: Callable[[Field], Tag]) -> Build:
    def build(field: Field) -> Check:
        wanted = read(field)
        return lambda value: bool(value == wanted)

    return build


def _same_text(field: Field) -> Check:
    wanted = saved_text(field.sim.game, field.value, sort_keys=True)
    return lambda page: equal(wanted, page)


_STRING, _FLAG = _same(Field.string), _same(Field.boolean)
_NUMBER = within(lambda value: value)


def _collection(element: Build) -> Build:
    def contains(field: Field) -> Check:
        wanted = [element(test) for test in field.elements()]
        return lambda values: all(any(map(holds, values)) for holds in wanted)

    def count(field: Field) -> Check:
        wanted = [(element(entry["test"]), entry["count"].bounds()) for entry in field.elements()]
        return lambda values: all(sum(map(holds, values)) in bounds for holds, bounds in wanted)

    return record({"contains": contains, "count": count, "size": within(len)})


def _item(field: Field) -> Check:
    holds: Check = field.nested("item predicate")
    return holds


_damage = record(
    {
        "damage": within(lambda damage, _: damage),
        "durability": within(lambda damage, most: most - damage),
    }
)


def enchantments_test(field: Field) -> Callable[[Mapping[str, int]], bool]:
    return every([_enchantment(entry) for entry in field.elements()])


def _enchantment(field: Field) -> Check:
    key = "enchantments" if field.since("1.21") else "enchantment"
    ids = wanted.ids("enchantment") if (wanted := field.get(key)) else None
    bounds = field.default("levels", {}).bounds()
    return lambda levels: any(level and level in bounds and (ids is None or id in ids) for id, level in levels.items())


def potion_test(field: Field) -> Check:
    potions = _key("potion", _one_of("potion"))
    if not (isinstance(field.value, dict) and field.since("26.3")):
        return potions(field)
    return record({"potions": potions, "effects": lambda it: not_modelled(it, "potion effect tests", False)})(field)


def _unwrapped(key: str) -> Callable[[Tag], Tag]:
    """Before 1.21.5 some components kept their value under a key."""
    return lambda value: value[key] if type(value) is dict and key in value else value


def _raw_pages(book: Compound) -> list[Tag]:
    return [page["raw"] for page in book.get("pages", ())]


_explosion = record(
    {"shape": _key("shape", _STRING), **{key: _key(key, _FLAG, 0) for key in ("has_trail", "has_twinkle")}}
)
_modifier = record(
    {
        "attribute": _key("type", _one_of("attribute")),
        "id": _key("id", _STRING),
        "uuid": _key("uuid", _same(lambda uuid: uuid.value)),
        "name": _key("name", _STRING),
        "amount": _key("amount", _NUMBER),
        "operation": _key("operation", _STRING),
        "slot": _key("slot", _STRING, "any"),
    }
)
_TESTS: dict[str, Build] = {
    "attribute_modifiers": record({"modifiers": _at(_unwrapped("modifiers"), _collection(_modifier))}),
    "bundle_contents": record({"items": _collection(_item)}),
    "container": record({"items": _at(lambda slots: [slot["item"] for slot in slots], _collection(_item))}),
    "enchantments": _at(levels_in, enchantments_test),
    "firework_explosion": _explosion,
    "fireworks": record(
        {
            "explosions": _key("explosions", _collection(_explosion), []),
            "flight_duration": _at(lambda rocket: rocket.get("flight_duration", 0) & 255, _NUMBER),
        }
    ),
    "jukebox_playable": record({"song": _at(_unwrapped("song"), _one_of("jukebox_song"))}),
    "potion_contents": potion_test,
    "stored_enchantments": _at(levels_in, enchantments_test),
    "trim": record({key: _key(key, _one_of(f"trim_{key}")) for key in ("material", "pattern")}),
    "villager/variant": _one_of("villager_type"),
    "writable_book_content": record({"pages": _at(_raw_pages, _collection(_STRING))}),
    "written_book_content": record(
        {
            "pages": _at(_raw_pages, _collection(_same_text)),
            "author": _key("author", _STRING),
            "title": _at(lambda book: book["title"]["raw"], _STRING),
            "generation": _key("generation", _NUMBER, 0),
            "resolved": _key("resolved", _FLAG, 0),
        }
    ),
}
