"""The item functions that change what an item does: enchantments, wear, attributes and effects."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.game import Enchantment
from mcf_lang.nbt import Compound, f32, uuid_to_tag
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.java_numbers import floor_int
from serve_engine.rules.entities.attributes import OPERATIONS
from serve_engine.rules.items.wear import can_wear_out
from serve_engine.rules.loot.enchanting import (
    BOOK,
    choose_enchantments,
    enchantability,
    enchantment_options,
)
from serve_engine.rules.loot.stack_edits import Modifier, get, put, updated
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.chance import int_between, pick
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.providers import float_provider, int_provider

_OLD_OPERATIONS = ("addition", "multiply_base", "multiply_total")


def _enchanted(context: Context, stack: Stack, change: Callable[[dict[str, int]], dict[str, int]]) -> Stack:
    """A book becomes an enchanted book, which stores its enchantments."""
    if stack["id"] == BOOK:
        stack = stack | {"id": stacks.ENCHANTED_BOOK}
    holder = stacks.enchantment_holder(stack)
    levels = change(stacks.enchantments(context.sim, stack, holder))
    return stacks.with_enchantments(context.sim, stack, levels, holder)


def _upgraded(context: Context, stack: Stack, levels: dict[str, int]) -> Stack:
    fresh = stacks.make(context.sim, BOOK) if stack["id"] == BOOK else stack
    return _enchanted(context, fresh, lambda old: old | {id: max(old.get(id, 0), n) for id, n in levels.items()})


def _set_enchantments(field: Field) -> Modifier:
    listed = field.default("enchantments", {}).members()
    levels = {id: int_provider(level) for id, level in listed}
    add = field.default("add", False).boolean()
    return lambda context, stack: _enchanted(
        context, stack, lambda old: old | {id: level(context) + add * old.get(id, 0) for id, level in levels.items()}
    )


def _enchant_randomly(field: Field) -> Modifier:
    given = field.get("options" if field.since("1.21") else "enchantments")
    options = enchantment_options(field, given, treasure=True)
    only_compatible = field.default("only_compatible", True).boolean() if field.since("1.21") else given is None

    def modify(context: Context, stack: Stack) -> Stack:
        item = stack["id"]
        usable = [facts for facts in options if not only_compatible or item == BOOK or item in facts.supported_items]
        if not usable:
            return stack
        facts: Enchantment = pick(context.chance, usable)
        return _upgraded(context, stack, {facts.id: int_between(context.chance, 1, facts.max_level)})

    return modify


def _enchant_with_levels(field: Field) -> Modifier:
    levels, given = int_provider(field["levels"]), field.get("options") if field.since("1.21") else None
    options = enchantment_options(field, given, treasure=field.default("treasure", False).boolean())

    def modify(context: Context, stack: Stack) -> Stack:
        cost, ease = levels(context), enchantability(context.sim, stack)
        chosen = choose_enchantments(context.chance, stack["id"], ease, cost, options) if ease else {}
        return _upgraded(context, stack, chosen)

    return modify


def _set_damage(field: Field) -> Modifier:
    sim, left, add = field.sim, float_provider(field["damage"]), field.default("add", False).boolean()

    def modify(context: Context, stack: Stack) -> Stack:
        if not can_wear_out(sim, stack):
            return stack
        damage, most = stacks.durability(sim, stack)
        before = f32(1 - f32(damage / most)) if add else 0.0
        worn = f32(1 - min(max(f32(left(context) + before), 0.0), 1.0))
        return put(sim, stack, "damage", floor_int(f32(worn * most)))

    return modify


def _attribute_modifier(field: Field) -> Callable[[Context], Compound]:
    attribute, amount = field["attribute"].string(), float_provider(field["amount"])
    slots = [slot.string() for slot in field["slot"].one_or_many()]
    operations = OPERATIONS if field.since("1.20.5") else _OLD_OPERATIONS
    operation = field["operation"].string()
    if field.since("1.21"):
        fixed = {"type": attribute, "id": field["id"].string(), "operation": operation}
        return lambda context: fixed | {"slot": pick(context.chance, slots), "amount": amount(context)}
    name, given = field["name"].string(), field.get("id")

    def make(context: Context) -> Compound:
        tag = given.value if given else uuid_to_tag(context.sim.world.new_uuid())
        slot, value = pick(context.chance, slots), amount(context)
        if field.since("1.20.5"):
            return {"type": attribute, "uuid": tag, "name": name, "operation": operation, "slot": slot, "amount": value}
        old = {"AttributeName": attribute, "UUID": tag, "Name": name, "Operation": operations.index(operation)}
        return old | {"Slot": slot, "Amount": value}

    return make


def _set_attributes(field: Field) -> Modifier:
    sim, makers = field.sim, [_attribute_modifier(entry) for entry in field["modifiers"].elements()]
    replace = field.since("1.20.5") and field.default("replace", True).boolean()

    def identity(entry: Compound) -> object:
        return (entry.get("type"), entry["id"]) if "id" in entry else id(entry)

    def modify(context: Context, stack: Stack) -> Stack:
        old = [] if replace else get(sim, stack, "attribute_modifiers", [])
        entries = old.get("modifiers", []) if type(old) is dict else old
        for entry in [make(context) for make in makers]:
            entries = [*(other for other in entries if identity(other) != identity(entry)), entry]
        return put(sim, stack, "attribute_modifiers", old | {"modifiers": entries} if type(old) is dict else entries)

    return modify


def _with_potion(context: Context, stack: Stack, potion: str) -> Stack:
    if "Count" in stack:
        return put(context.sim, stack, "potion_contents", potion)
    return updated(context.sim, stack, "potion_contents", {"potion": potion})


def _set_potion(field: Field) -> Modifier:
    potion = field["id"].string()
    return lambda context, stack: _with_potion(context, stack, potion)


def _set_random_potion(field: Field) -> Modifier:
    given = field.get("options")
    options = given.ids("potion") if given else sorted(field.sim.game.registry("potion"))
    return lambda context, stack: _with_potion(context, stack, pick(context.chance, options)) if options else stack


def _set_stew_effect(field: Field) -> Modifier:
    sim, listed = field.sim, field.default("effects", []).elements()
    effects = [(entry["type"].string(), int_provider(entry["duration"])) for entry in listed]

    def modify(context: Context, stack: Stack) -> Stack:
        if stack["id"] != "minecraft:suspicious_stew" or not effects:
            return stack
        id, seconds = pick(context.chance, effects)
        added = {"id": id, "duration": seconds(context) * (1 if sim.game.effects[id].instant else 20)}
        return put(sim, stack, "suspicious_stew_effects", [*get(sim, stack, "suspicious_stew_effects", []), added])

    return modify


def _set_instrument(field: Field) -> Modifier:
    options = field["options"].ids("instrument")
    return lambda context, stack: (
        put(field.sim, stack, "instrument", pick(context.chance, options)) if options else stack
    )


def _set_omen(field: Field) -> Modifier:
    amplifier = int_provider(field["amplifier"])
    return lambda context, stack: put(field.sim, stack, "ominous_bottle_amplifier", min(max(amplifier(context), 0), 4))


MODIFIERS: dict[str, Callable[[Field], Modifier]] = {
    "enchant_randomly": _enchant_randomly,
    "enchant_with_levels": _enchant_with_levels,
    "set_attributes": _set_attributes,
    "set_damage": _set_damage,
    "set_enchantments": _set_enchantments,
    "set_instrument": _set_instrument,
    "set_ominous_bottle_amplifier": _set_omen,
    "set_potion": _set_potion,
    "set_random_potion": _set_random_potion,
    "set_stew_effect": _set_stew_effect,
}
