"""What vanilla's blocks and mobs drop, from the game data. A pack's table or the JAR's is used in its place.

A drop is one of `item`, `any_in` (a tag), `sherds`, `one_of` (by `weight`, `times` over), `first_of` and `all_of`. It
happens `if` all its tests hold, and `then` its steps change each stack. Random numbers are drawn in the game's order.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from typing import Any

from mcf_lang.game import namespaced
from mcf_lang.nbt import f32
from mcf_lang.palette import DYES
from serve_engine.rules.blocks.block_entities import stored_data
from serve_engine.rules.core.positions import beside
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import is_baby
from serve_engine.rules.entities.equipment import is_captain, worn
from serve_engine.rules.items.potion_recipes import with_potion
from serve_engine.rules.loot.bonuses import decayed, with_tool_bonus, with_weapon_bonus
from serve_engine.rules.loot.smelting import smelted
from serve_engine.rules.loot.stack_edits import counted, put, updated
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.chance import float_between, int_between, pick_weighted, successes
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.enchantment_levels import attacker_level, tool_level
from serve_engine.rules.predicates.entity_components import block_components
from serve_engine.state.entities import Entity

Drop = dict[str, Any]
_EMPTY = "minecraft:empty"
_FORTUNE, _LOOTING = "minecraft:fortune", "minecraft:looting"
# What 1.20.4 copies into `BlockEntityTag` in place of a component.
_OLD_FIELDS = {
    "container": ("Items",), "lock": ("Lock",), "container_loot": ("LootTable", "LootTableSeed"), "bees": ("Bees",),
    "banner_patterns": ("Patterns",), "pot_decorations": ("sherds",), "note_block_sound": ("note_block_sound",),
}  # fmt: skip


def is_built_in(sim: Simulation, table: str) -> bool:
    if table == _EMPTY:
        return not sim.game.at_least("1.21.2")  # Until then it was in the game's code.
    return table in sim.game.drops and sim.index.vanilla is None and sim.index.get("loot_table", table) is None


def vanilla_table(sim: Simulation, table: str) -> Callable[[Context, Callable[[Stack], object]], None]:
    row = () if table == _EMPTY else sim.game.drops[table]
    drop = {"if": [["spared"]], "item": table.partition("/")[2]} if row == "itself" else {"all_of": row}

    def make(context: Context, sink: Callable[[Stack], object]) -> None:
        for stack in _stacks(context, drop) if _holds(context, drop.get("if", ())) else ():
            sink(stack)

    return make


def _holds(context: Context, tests: Any) -> bool:
    return all(_TESTS[name](context, *arguments) for name, *arguments in tests)


def _offered(context: Context, drop: Drop) -> list[Drop]:
    if not _holds(context, drop.get("if", ())):
        return []
    if "first_of" in drop:
        return next(filter(None, (_offered(context, child) for child in drop["first_of"])), [])
    return [{"item": id} for id in _members(context, "item", "#" + drop["any_in"])] if "any_in" in drop else [drop]


def _stacks(context: Context, drop: Drop) -> Iterator[Stack]:
    """Its own tests have passed."""
    for stack in _plain_stacks(context, drop):
        for name, *arguments in drop.get("then", ()):
            stack = _STEPS[name](context, stack, *arguments)
        yield stack


def _plain_stacks(context: Context, drop: Drop) -> Iterator[Stack]:
    sim = context.sim
    if "item" in drop:
        yield stacks.make(sim, namespaced(drop["item"]))
    elif "sherds" in drop:
        yield from pot_sherds(context)
    elif "all_of" in drop:
        for part in drop["all_of"]:
            yield from _stacks(context, part) if _holds(context, part.get("if", ())) else ()
    elif drop.keys() & {"one_of", "first_of", "any_in"}:
        choices = drop.get("one_of") or [{key: drop[key] for key in ("first_of", "any_in") if key in drop}]
        for _ in range(_amount(context, drop.get("times", 1))):
            offers = [(offer.get("weight", 1), offer) for choice in choices for offer in _offered(context, choice)]
            if offers:
                yield from _stacks(context, offers[0][1] if len(offers) == 1 else pick_weighted(context.chance, offers))


def pot_sherds(context: Context) -> list[Stack]:
    components = context.block_pos and block_components(context.sim, context.dimension, context.block_pos)
    sherds = components.get("minecraft:pot_decorations", []) if components else []
    if isinstance(sherds, dict):  # From 26.3 each side is a stack.
        sherds = [side["id"] for side in sherds.values()]
    return [stacks.make(context.sim, id) for id in [*sherds, *["minecraft:brick"] * 4][:4]]


def _amount(context: Context, amount: Any) -> int:
    """A number, the lowest and the highest, or a number of tries and the chance of each."""
    if isinstance(amount, int):
        return amount
    return successes(context.chance, amount[0], f32(amount[1])) if amount[2:] else int_between(context.chance, *amount)


def _members(context: Context, registry: str, name: str) -> tuple[str, ...]:
    return context.sim.index.tag(registry, namespaced(name[1:])) or () if name[0] == "#" else (namespaced(name),)


def _chance(context: Context, chance: float) -> bool:
    return context.chance.next_float() < f32(chance)


def _chance_by_looting(context: Context, without: float, first: float, further: float) -> bool:
    level = attacker_level(context, _LOOTING)
    return _chance(context, first + further * (level - 1) if level else without)


def _has_other_half(context: Context, up: int) -> bool:
    if context.block is None or context.block_pos is None:
        return False
    other = context.sim.world.blocks[context.dimension].get(*beside(context.block_pos, "up", up))
    return other.id == context.block.id and other.properties["half"] == ("upper" if up > 0 else "lower")


def _of(role: str, test: Callable[..., object]) -> Callable[..., bool]:
    return lambda context, *more: role in context.entities and bool(test(context, context.entities[role], *more))


def _rides(context: Context, mob: Entity, type: str) -> bool:
    return mob.vehicle is not None and context.sim.world.entities.by_uuid[mob.vehicle].type == namespaced(type)


def _has_fiery_weapon(context: Context, attacker: Entity) -> bool:
    enchanted = stacks.enchantments(context.sim, worn(attacker).get("mainhand"))
    return context.sim.game.at_least("1.21") and not enchanted.keys().isdisjoint(
        _members(context, "enchantment", "#smelts_loot")
    )


_TESTS: dict[str, Callable[..., bool]] = {
    "either": lambda context, *ways: any(_holds(context, way) for way in ways),
    "unless": lambda context, tests: not _holds(context, tests),
    "spared": Context.survives_explosion,
    "chance": _chance,
    "chance_by_fortune": lambda context, *by: _chance(context, by[min(tool_level(context, _FORTUNE), len(by) - 1)]),
    "chance_by_looting": _chance_by_looting,
    "state": lambda context, wanted: bool(context.block) and wanted.items() <= context.block.properties.items(),
    "other_half": _has_other_half,
    "silk": lambda context: tool_level(context, "minecraft:silk_touch") > 0,
    "tool": lambda context, name: (context.tool or {}).get("id") in _members(context, "item", name),
    "by_entity": lambda context: "this" in context.entities,
    "by_player": lambda context: "attacking_player" in context.entities,
    "damage": lambda context, tag: context.damage_type in _members(context, "damage_type", "#" + tag),
    "is": lambda context, role, name: (
        getattr(context.entities.get(role), "type", None) in _members(context, "entity_type", name)
    ),
    "burning": _of("this", lambda _, mob: mob.data["Fire"] > 0),
    "baby": _of("this", lambda _, mob: is_baby(mob)),
    "rides": _of("this", _rides),
    "size": _of("this", lambda _, mob, low, high: low <= mob.data.get("Size", -1) + 1 <= high),
    "woolly": _of("this", lambda _, mob: not mob.data.get("Sheared")),
    "sheep_color": _of("this", lambda _, mob, color: mob.data.get("Color") == DYES.index(color)),
    "captain": _of("this", lambda _, mob: is_captain(mob)),
    "frog_variant": _of("attacker", lambda _, frog, variant: frog.data.get("variant") == namespaced(variant)),
    "fiery_weapon": _of("direct_attacker", _has_fiery_weapon),
}


def _recount(find: Callable[..., int]) -> Callable[..., Stack]:
    return lambda context, stack, *more: counted(stack, find(context, stacks.count(stack), *more))


def _fortune(formula: str) -> Callable[..., Stack]:
    return lambda context, stack, *numbers: with_tool_bonus(context, stack, _FORTUNE, formula, *numbers)


def _looting(context: Context, stack: Stack, low: int, high: int, limit: int) -> Stack:
    return with_weapon_bonus(context, stack, _LOOTING, lambda _: float_between(context.chance, low, high), limit)


def _keep(context: Context, stack: Stack, *names: str) -> Stack:
    sim, pos = context.sim, context.block_pos
    if pos is None:
        return stack
    components = block_components(sim, context.dimension, pos) or {}
    data = stored_data(sim, context.dimension, pos) or {}
    for name in names:
        if "Count" in stack and name in _OLD_FIELDS:
            fields = {key: data[key] for key in _OLD_FIELDS[name] if key in data}
            stack = updated(sim, stack, "block_entity_data", fields) if fields else stack
        elif "Count" in stack and name == "profile" and "SkullOwner" in data:
            stack = put(sim, stack, name, data["SkullOwner"])
        elif namespaced(name) in components:
            stack = put(sim, stack, name, components[namespaced(name)])
    return stack


def _keep_state(context: Context, stack: Stack, *names: str) -> Stack:
    properties = context.block.properties if context.block else {}
    return updated(context.sim, stack, "block_state", {name: properties[name] for name in names if name in properties})


_STEPS: dict[str, Callable[..., Stack]] = {
    "if": lambda context, stack, tests, step: (
        _STEPS[step[0]](context, stack, *step[1:]) if _holds(context, tests) else stack
    ),
    "count": _recount(lambda context, _, amount: _amount(context, amount)),
    "add": _recount(lambda context, count, amount: count + _amount(context, amount)),
    "between": _recount(lambda _, count, low, high: min(max(count, low), high)),
    "fortune_times": _fortune("ore_drops"),
    "fortune_plus": _fortune("uniform_bonus_count"),
    "fortune_tries": _fortune("binomial_with_bonus_count"),
    "looting": _looting,
    "decay": decayed,
    "cook": lambda context, stack: smelted(context.sim, stack),
    "keep": _keep,
    "keep_state": _keep_state,
    "potion": lambda context, stack, potion: with_potion(context.sim, stack, namespaced(potion)),
    "omen": lambda context, stack, amount: put(
        context.sim, stack, "ominous_bottle_amplifier", _amount(context, amount)
    ),
}
