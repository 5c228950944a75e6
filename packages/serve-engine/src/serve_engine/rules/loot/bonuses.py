"""What Fortune, Looting and explosions make of a count, in packs' tables and in vanilla's drops."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.nbt import f32
from serve_engine.rules.loot.stack_edits import counted
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.chance import successes
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.enchantment_levels import attacker_level, tool_level
from serve_engine.rules.predicates.provider_inputs import round_float


def with_tool_bonus(
    context: Context, stack: Stack, enchantment: str, formula: str, amount: int = 0, probability: float = 0.0
) -> Stack:
    """`amount` is the most for each level, or the tries beyond one for each level."""
    if context.tool is None:
        return stack
    count, level, chance = stacks.count(stack), tool_level(context, enchantment), context.chance
    if formula == "binomial_with_bonus_count":
        context.spend(max(level + amount, 0))
        return counted(stack, count + successes(chance, level + amount, probability))
    if formula == "uniform_bonus_count":
        return counted(stack, count + chance.next_int(max(amount * level, 0) + 1))
    return counted(stack, count * max(chance.next_int(level + 2), 1)) if level else stack


def with_weapon_bonus(
    context: Context, stack: Stack, enchantment: str, per_level: Callable[[Context], float], limit: int
) -> Stack:
    level = attacker_level(context, enchantment)
    if not level:
        return stack
    count = stacks.count(stack) + round_float(f32(level * per_level(context)))
    return counted(stack, min(count, limit) if limit > 0 else count)


def decayed(context: Context, stack: Stack) -> Stack:
    if context.explosion_radius is None:
        return stack
    return counted(stack, sum(context.survives_explosion() for _ in range(stacks.count(stack))))
