"""Item modifiers, which loot tables call functions. Those that only steer or count are here."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.arguments.values import Inline
from mcf_lang.nbt import Byte
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import kind_of, listed, resolve
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.loot import data_modifiers, gear_modifiers, look_modifiers
from serve_engine.rules.loot.bonuses import decayed, with_tool_bonus, with_weapon_bonus
from serve_engine.rules.loot.smelting import smelted
from serve_engine.rules.loot.stack_edits import Modifier, contents, counted, updated, with_contents
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.conditions import own_condition
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.item_predicates import item_test
from serve_engine.rules.predicates.providers import float_provider, int_provider, number_range
from serve_engine.rules.predicates.references import reference


def item_modifier(sim: Simulation, modifier: str | Inline) -> Callable[[Stack, Source], Stack | None]:
    modify = resolve(sim, "item_modifier", modifier, compile_modifier)
    visiting = (("item_modifier", modifier),) if isinstance(modifier, str) else ()

    def apply(stack: Stack, source: Source) -> Stack | None:
        context = Context.of(sim, source)
        context.visiting = visiting
        return _within_size(sim, modify(context, stack))

    return apply


def _within_size(sim: Simulation, stack: Stack) -> Stack | None:
    if not stacks.present(stack):
        return None
    return stacks.with_count(stack, min(stacks.count(stack), stacks.max_stack_size(sim, stack)))


def compile_modifier(field: Field) -> Modifier:
    if isinstance(field.value, str) and not field.value.startswith("#"):
        return _reference(field)
    if not isinstance(field.value, dict):
        return _sequence(field)
    name = kind_of(field, "function")
    modify = _MODIFIERS[name](field)
    # Before 26.3 a sequence has no conditions of its own.
    holds = own_condition(field) if name != "sequence" or field.since("26.3") else None
    if holds is None:
        return modify
    return lambda context, stack: modify(context, stack) if holds(context) else stack


def own_modifier(field: Field) -> Modifier | None:
    """What a table, a pool or an entry applies to its items."""
    modifier = field.get("modifier" if field.since("26.3") else "functions")
    return compile_modifier(modifier) if modifier else None


def _unchanged(_: Context, stack: Stack) -> Stack:
    return stack


def _reference(name: Field) -> Modifier:
    return reference(name, "item_modifier", compile_modifier, _unchanged)


def _sequence(field: Field) -> Modifier:
    steps = [compile_modifier(step) for step in listed(field, "item_modifier")]

    def modify(context: Context, stack: Stack) -> Stack:
        for step in steps:
            stack = step(context, stack)
        return stack

    return modify


def _filtered(field: Field) -> Modifier:
    accepts = item_test(field["item_filter"])
    branches = (field.get("on_pass"), field.get("on_fail")) if field.since("1.21.11") else (field["modifier"], None)
    passed, failed = (compile_modifier(branch) if branch else _unchanged for branch in branches)
    return lambda context, stack: (passed if accepts(stacks.present(stack)) else failed)(context, stack)


def _set_item(field: Field) -> Modifier:
    sim, id = field.sim, field["item"].string()

    def modify(_: Context, stack: Stack) -> Stack:
        result = stacks.make(sim, id, stacks.count(stacks.present(stack)))
        for key, tag in stack.get("components", {}).items():
            result = stacks.with_component(sim, result, key.lstrip("!"), None if key[0] == "!" else tag)
        return result

    return modify


def _set_count(field: Field) -> Modifier:
    count, add = int_provider(field["count"]), field.default("add", False).boolean()
    return lambda context, stack: counted(stack, count(context) + add * stacks.count(stack))


def _limit_count(field: Field) -> Modifier:
    low, high = number_range(field["limit"])
    return lambda context, stack: counted(stack, int(min(max(stacks.count(stack), low(context)), high(context))))


def _apply_bonus(field: Field) -> Modifier:
    enchantment = field["enchantment"].string()
    formula = field["formula"].name()
    is_binomial = formula == "binomial_with_bonus_count"
    amount = (
        0 if formula == "ore_drops" else field["parameters"]["extra" if is_binomial else "bonusMultiplier"].integer()
    )
    probability = field["parameters"]["probability"].float32() if is_binomial else 0.0
    return lambda context, stack: with_tool_bonus(context, stack, enchantment, formula, amount, probability)


def _count_increase(field: Field) -> Modifier:
    enchantment = field["enchantment"].string() if field.since("1.21") else "minecraft:looting"
    per_level, limit = float_provider(field["count"]), field.default("limit", 0).integer()
    return lambda context, stack: with_weapon_bonus(context, stack, enchantment, per_level, limit)


def _furnace_smelt(field: Field) -> Modifier:
    return lambda context, stack: smelted(context.sim, stack) if stacks.present(stack) else stack


def _set_contents(field: Field) -> Modifier:

    sim, make = field.sim, field["entries"].nested("loot entries")
    if field.since("1.20.5"):
        name = field["component"].name()
        return lambda context, stack: with_contents(sim, stack, name, dict(enumerate(make(context))))
    block_entity = field["type"].string()

    def modify(context: Context, stack: Stack) -> Stack:
        items = [item | {"Slot": Byte(slot)} for slot, item in enumerate(make(context)[:128])]
        return updated(sim, stack, "block_entity_data", {"Items": items, "id": block_entity})

    return modify


def _modify_contents(field: Field) -> Modifier:
    sim, name = field.sim, field["component"].name()
    change = compile_modifier(field["modifier"])

    def modify(context: Context, stack: Stack) -> Stack:
        old = contents(sim, stack, name)
        context.spend(len(old))
        new = {slot: _within_size(sim, change(context, item)) for slot, item in old.items()}
        return with_contents(sim, stack, name, new) if old else stack

    return modify


_MODIFIERS: dict[str, Callable[[Field], Modifier]] = {
    "apply_bonus": _apply_bonus,
    "discard": lambda field: lambda *_: stacks.make(field.sim, stacks.AIR, 0),
    "enchanted_count_increase": _count_increase,
    "exploration_map": lambda _: _unchanged,  # as in the game when it finds no structure; this world has none
    "explosion_decay": lambda _: decayed,
    "filtered": _filtered,
    "furnace_smelt": _furnace_smelt,
    "limit_count": _limit_count,
    "looting_enchant": _count_increase,
    "modify_contents": _modify_contents,
    "reference": lambda field: _reference(field["name"]),
    "sequence": lambda field: _sequence(field["functions"]),
    "set_contents": _set_contents,
    "set_count": _set_count,
    "set_item": _set_item,
    **data_modifiers.MODIFIERS,
    **gear_modifiers.MODIFIERS,
    **look_modifiers.MODIFIERS,
}
