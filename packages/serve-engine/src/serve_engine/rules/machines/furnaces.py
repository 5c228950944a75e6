"""A tick of a furnace, a campfire or a brewing stand. One that changes nothing gets no further tick."""

from __future__ import annotations

from mcf_lang.nbt import IntArray
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.entities.drops import spill
from serve_engine.rules.items.fuels import burn_ticks, is_brewing_fuel
from serve_engine.rules.items.holders import BlockData, ListSlot, Slot, furnace_keys
from serve_engine.rules.items.potion_recipes import brewed
from serve_engine.rules.items.recipes import COOKING, cooking_recipe, remainder
from serve_engine.rules.machines.inventories import take_from
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack

_BREWING_TICKS, _BREWS_PER_FUEL = 400, 20


def _slots(block: BlockData, count: int) -> list[Slot]:
    return [ListSlot(block, "Items", number) for number in range(count)]


def tick_furnace(level: Level, block: BlockData) -> None:
    sim, data, kind = level.sim, block.data, COOKING[block.type or ""]
    keys = furnace_keys(sim.game)
    burning, burn_total, cooked, cook_total = (data.get(key, 0) for key in keys)
    was_lit, burning = burning > 0, max(burning - 1, 0)
    source, fuel, output = _slots(block, 3)
    raw, tinder, done = source.get(), fuel.get(), output.get()
    recipe = cooking_recipe(sim, kind, raw)
    if not burning and not (raw and tinder):
        cooked = min(max(cooked - 2, 0), cook_total) if cooked > 0 else cooked
    elif recipe is None or not _has_room(level, done, recipe.result):
        cooked = 0
    else:
        if not burning and tinder:
            burning = burn_total = burn_ticks(sim, tinder) // (1 if kind == "smelting" else 2)
            if sim.game.at_least("26.3") and 0 <= cooked < cook_total:
                cooked, cook_total = -(-cooked * recipe.ticks // cook_total), recipe.ticks
            if burning and not take_from(fuel):
                fuel.set(remainder(sim, tinder))
        cooked = cooked + 1 if burning else 0
        # Before 26.3, one that got its items as NBT with no total time burns its fuel and never finishes.
        if burning and (cooked >= cook_total if sim.game.at_least("26.3") else cooked == cook_total):
            cooked, cook_total = 0, recipe.ticks
            output.set(stacks.with_count(recipe.result, stacks.count(done) + stacks.count(recipe.result)))
            if raw and raw["id"] == "minecraft:wet_sponge" and (fuel.get() or {}).get("id") == "minecraft:bucket":
                fuel.set(stacks.make(sim, "minecraft:water_bucket"))
            take_from(source)
            block.update(RecipesUsed=data["RecipesUsed"] | {recipe.id: data["RecipesUsed"].get(recipe.id, 0) + 1})
    numbers = zip(keys, (burning, burn_total, cooked, cook_total), strict=True)
    block.set_numbers({key: number for key, number in numbers if key})
    if was_lit != (burning > 0):
        level.set(block.pos, level.having(level.get(block.pos), "lit", burning > 0))


def _has_room(level: Level, there: Stack | None, result: Stack) -> bool:
    room = stacks.max_stack_size(level.sim, result) - stacks.count(there)
    return there is None or (stacks.same_kind(there, result) and room >= stacks.count(result))


def tick_campfire(level: Level, block: BlockData) -> None:
    before, totals = list(block.data["CookingTimes"]), block.data["CookingTotalTimes"]
    times, is_lit = before[:], level.get(block.pos).properties["lit"] == "true"
    for number, slot in enumerate(_slots(block, min(len(times), len(totals), 4))):
        if not is_lit:
            times[number] = min(max(times[number] - 2, 0), totals[number])
        elif food := slot.get():
            times[number] += 1
            if times[number] >= totals[number]:
                recipe = cooking_recipe(level.sim, "campfire_cooking", food)
                spill(level.sim, level.dimension, centre_of(block.pos), [recipe.result if recipe else food])
                slot.set(None)
    if times != before:
        block.update(CookingTimes=IntArray(times))


def tick_brewing_stand(level: Level, block: BlockData) -> None:
    sim, (*bottles, top, tank) = level.sim, _slots(block, 5)
    left, fuel, ingredient = block.data["BrewTime"], block.data["Fuel"], top.get()
    if fuel <= 0 and (powder := tank.get()) and is_brewing_fuel(sim, powder):
        fuel = _BREWS_PER_FUEL
        take_from(tank)
    results = [ingredient and (bottle := slot.get()) and brewed(sim, bottle, ingredient) for slot in bottles]
    if left > 0:
        left = left - 1 if any(results) else 0
        if ingredient and any(results) and not left:
            for slot, result in zip(bottles, results, strict=True):
                slot.set(result or slot.get())
            if take_from(top) and (rest := remainder(sim, ingredient)):
                spill(sim, level.dimension, centre_of(block.pos), [rest])
    elif any(results) and fuel > 0:
        left, fuel = _BREWING_TICKS, fuel - 1
    block.set_numbers({"BrewTime": left, "Fuel": fuel})
    state = level.get(block.pos)
    for number, slot in enumerate(bottles):
        state = level.having(state, f"has_bottle_{number}", slot.get() is not None)
    level.set(block.pos, state, notify=False)
