"""What blocks do in a tick. Only those that asked for it, or beside which something has changed, are looked at."""

from __future__ import annotations

from collections.abc import Callable

from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.behaviours.joining import chest_halves
from serve_engine.rules.blocks.behaviours.liquids import FLOW, report_flow, report_spill
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.core.positions import OPPOSITE, SIDES, beside, block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.kinds import ITEM
from serve_engine.rules.entities.nearby import touching
from serve_engine.rules.items.holders import BlockData
from serve_engine.rules.items.slots import vehicle_size
from serve_engine.rules.machines.beacons import tick_beacon
from serve_engine.rules.machines.daylight_detectors import tick_daylight_detector
from serve_engine.rules.machines.dispensers import tick_crafter
from serve_engine.rules.machines.furnaces import tick_brewing_stand, tick_campfire, tick_furnace
from serve_engine.rules.machines.hoppers import HOPPER, tick_hopper, tick_hopper_minecart
from serve_engine.rules.machines.left_out import (
    report_conduit,
    report_jukebox,
    report_sculk_sensor,
    report_shrieker,
    report_spawner,
    report_trial_spawner,
    tick_hive,
)
from serve_engine.rules.machines.pistons import move_piston, tick_moving_block
from serve_engine.rules.physics.contact import BlockEntered
from serve_engine.rules.physics.hits import BlockStruck
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity

_CART = "minecraft:hopper_minecart"
_MACHINES: dict[str | None, Callable[[Level, BlockData], None]] = {
    **dict.fromkeys(("minecraft:furnace", "minecraft:blast_furnace", "minecraft:smoker"), tick_furnace),
    "minecraft:campfire": tick_campfire,
    "minecraft:brewing_stand": tick_brewing_stand,
    "minecraft:crafter": tick_crafter,
    "minecraft:beacon": tick_beacon,
    "minecraft:daylight_detector": tick_daylight_detector,
    **dict.fromkeys(("minecraft:sculk_sensor", "minecraft:calibrated_sculk_sensor"), report_sculk_sensor),
    "minecraft:sculk_shrieker": report_shrieker,
    "minecraft:conduit": report_conduit,
    "minecraft:beehive": tick_hive,
    "minecraft:jukebox": report_jukebox,
    "minecraft:trial_spawner": report_trial_spawner,
    "minecraft:mob_spawner": report_spawner,
    "minecraft:piston": tick_moving_block,
}


def run_block_ticks(sim: Simulation) -> None:
    world = sim.world
    for key in world.block_ticks.take_due(world.time):
        dimension, pos, block = key
        level = level_of(sim, dimension)
        state = level.get(pos)
        if not world.chunks.blocks_tick(dimension, pos):
            world.block_ticks.add(key, world.time + 1)
        elif block == FLOW:
            report_flow(level, pos)
        elif state.id == block:
            level.behaviours[state].tick(level, pos, state)


def watch_pools(sim: Simulation) -> None:
    for dimension, low, high in sim.world.pools.take_due(sim.world.time):
        report_spill(level_of(sim, dimension), Region(low, high))


def move_pistons(sim: Simulation) -> None:
    world = sim.world
    for key in world.piston_moves.take_due(world.time):
        dimension, pos, block = key
        if not world.chunks.blocks_tick(dimension, pos):
            world.piston_moves.add(key, world.time + 1)
        elif world.blocks[dimension].get(*pos).id == block:
            move_piston(level_of(sim, dimension), pos)


def feel_entity(sim: Simulation, event: BlockEntered) -> None:
    level = level_of(sim, event.dimension)
    state = level.get(event.pos)
    level.behaviours[state].touched(level, event.pos, state, event.entity)


def feel_projectile(sim: Simulation, event: BlockStruck) -> None:
    level = level_of(sim, event.dimension)
    level.behaviours[event.state].struck(level, event.pos, event.state, event.projectile, event.signal)


def awake_for_hoppers(sim: Simulation) -> list[Entity]:
    """The items and containers that are awake, if any hopper could care."""
    world = sim.world
    if HOPPER not in world.blocks.palette.ids and _CART not in world.entities.by_type.groups:
        return []
    return [entity for entity in world.entities.awake.values() if entity.type == ITEM or vehicle_size(entity)]


def tick_machines(sim: Simulation, awake_before: list[Entity]) -> None:
    """`awake_before` is what `awake_for_hoppers` gave before the entities' turn."""
    world = sim.world
    busy, carts = world.busy_blocks.rows, dict[Entity, None]()
    has_carts = _CART in world.entities.by_type.groups
    for entity in dict.fromkeys((*awake_before, *awake_for_hoppers(sim))):
        if entity.present:
            _wake_hoppers_near(sim, entity)
            carts.update(dict.fromkeys(_carts_near(sim, entity.dimension, block_of(entity.pos)) if has_carts else ()))
    for dimension, pos in list(busy):
        _wake_neighbours(level_of(sim, dimension), pos)
        carts.update(dict.fromkeys(_carts_near(sim, dimension, pos) if has_carts else ()))
    due = [key for key in busy if world.chunks.blocks_tick(*key)]
    waiting = set(due)
    try:
        for cart in carts:
            tick_hopper_minecart(level_of(sim, cart.dimension), cart)
    except CommandFailed as failure:
        sim.skipped(failure)
    for key in due:
        waiting.remove(key)
        world.busy_blocks.remove(key)
        level, block = level_of(sim, key[0]), BlockData(sim, *key)
        try:
            if block.type == HOPPER:
                tick_hopper(level, block, waiting)
            elif machine := _MACHINES.get(block.type):
                machine(level, block)
        except CommandFailed as failure:  # A container's loot table is missing.
            sim.skipped(failure)


def _carts_near(sim: Simulation, dimension: str, pos: BlockPos) -> list[Entity]:
    x, y, z = pos
    return [
        cart for cart in touching(sim, dimension, (x - 1, y - 2, z - 1, x + 2, y + 1, z + 2), [_CART]) if cart.ticking
    ]


def _wake_hoppers_near(sim: Simulation, entity: Entity) -> None:
    x, y, z = entity.pos
    reach, above = (0.125, 0) if entity.type == ITEM else (1.7, 2)
    blocks = sim.world.blocks[entity.dimension]
    for pos in Region(block_of((x - reach, y - 1, z - reach)), block_of((x + reach, y + above, z + reach))).positions():
        if blocks.get(*pos).id == HOPPER:
            sim.world.busy_blocks[entity.dimension, pos] = True


def _wake_neighbours(level: Level, pos: BlockPos) -> None:
    """A container's contents may have changed."""
    ids = level.palette.ids
    if HOPPER not in ids and "minecraft:comparator" not in ids:
        return
    for place in chest_halves(level, pos):
        for side in SIDES:
            other = level.beside(place, side)
            if other.id == HOPPER and (side == "down" or other.properties["facing"] == OPPOSITE[side]):
                level.sim.world.busy_blocks[level.dimension, beside(place, side)] = True
            elif other.id == "minecraft:comparator":
                level.notify(beside(place, side))
