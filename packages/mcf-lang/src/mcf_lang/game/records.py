"""From the rows of the generated files to records."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any, Protocol

from mcf_lang.game.facts import Attribute, Block, Effect, EffectModifier, Enchantment, EntityType, Item
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.game.storage import read_file
from mcf_lang.game.tags import Tags

# Components that some items have by default, with no source for which or for their values.
UNKNOWN_DEFAULTS = frozenset(
    """attack_animation block_transformer brewing_fuel compostable cooking_fuel cushion/color interact_animation
    item_name mob_visibility provides_pottery_pattern sign_text_back sign_text_front villager_food""".split()  # noqa: SIM905
)


class Version(Protocol):
    """What a record needs to know of the rest of its version."""

    def at_least(self, version: str) -> bool: ...

    def registry(self, name: str) -> frozenset[str]: ...

    def tags(self, registry: str) -> Tags: ...

    def attribute(self, stable_name: str) -> Attribute | None: ...


def block(id: str, row: Any) -> Block:
    states, collision_table, color, transparent, full_cube, blocks_motion, light, kind, block_entity = row
    properties, defaults = read_file("block_states")[states]
    return Block(
        id,
        {name: tuple(values) for name, values in properties.items()},
        defaults,
        tuple(color),
        bool(transparent),
        bool(full_cube),
        bool(blocks_motion),
        light,
        kind,
        NAMESPACE + block_entity if block_entity else None,
        collision_table,
    )


def item(game: Version, id: str, row: Any) -> Item:
    stack_size, durability, equipment_slot, own = row
    flat = game.at_least("1.21.5")
    components = {
        "max_stack_size": stack_size,
        **({"max_damage": durability, "damage": 0} if durability else {}),
        "lore": [],
        "enchantments": {} if flat else {"levels": {}},
        "attribute_modifiers": [] if flat else {"modifiers": []},
        "repair_cost": 0,
        "rarity": "common",
        "item_model": id,
        "tooltip_display": {},
        "break_sound": "minecraft:entity.item.break",
        "swing_animation": {},
        "use_effects": {},
        **own,
    }
    existing = game.registry("data_component_type")
    defaults = {NAMESPACE + name: value for name, value in components.items() if NAMESPACE + name in existing}
    return Item(id, stack_size, durability, equipment_slot, defaults)


def entity(game: Version, living_attributes: Iterable[str], id: str, row: Any) -> EntityType:
    width, height, eye_height, living, mob, summonable, category, own = row
    attributes = {
        attribute.id: own.get(name, attribute.default)
        for name in sorted({*living_attributes, *own} if living else ())
        if (attribute := game.attribute(name))
    }
    return EntityType(id, width, height, eye_height, living, mob, summonable, category, attributes)


def effect(game: Version, id: str, row: Any) -> Effect:
    harmful, instant, rows = row
    modifiers = tuple(
        EffectModifier(attribute.id, id.replace(":", ":effect."), amount, operation)
        for name, amount, operation in rows
        if (attribute := game.attribute(name))
    )
    return Effect(id, harmful, instant, modifiers)


def _items(game: Version, text: str) -> frozenset[str]:
    """Of a #tag, or of ids between spaces."""
    if text.startswith("#"):
        return game.tags("item")[NAMESPACE + text[1:]]
    return frozenset(NAMESPACE + id for id in text.split())


def enchantment(game: Version, id: str, row: Any) -> Enchantment:
    max_level, weight, min_cost, max_cost, supported, primary, excluded, slots = row
    return Enchantment(
        id,
        max_level,
        weight,
        tuple(min_cost),
        tuple(max_cost),
        _items(game, supported),
        _items(game, primary),
        frozenset(NAMESPACE + other for other in excluded),
        tuple(slots),
    )
