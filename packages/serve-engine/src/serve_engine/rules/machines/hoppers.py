"""Hoppers, as blocks and in minecarts."""

from __future__ import annotations

from math import floor

from mcf_lang.game import Box
from mcf_lang.nbt import Byte
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.positions import OPPOSITE, beside, block_of
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.kinds import ITEM
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.items.holders import BlockData
from serve_engine.rules.machines.inventories import Port, insert, move_one, ports_at, vehicle_ports
from serve_engine.rules.nbt import stacks
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity

HOPPER = "minecraft:hopper"
COOLDOWN = 8
_BOWL_FLOOR = 11 / 16


def pass_on(level: Level, source: list[Port], pos: BlockPos, side: str, cooldown: int = COOLDOWN) -> bool | None:
    """Put one item into the container on that side. None if there is none. An empty hopper then waits."""
    place = beside(pos, side)
    ports = ports_at(level, place, OPPOSITE[side])
    if ports is None:
        return None
    receiver = BlockData(level.sim, level.dimension, place)
    was_idle = receiver.type == HOPPER and not receiver.data["Items"] and receiver.data["TransferCooldown"] <= COOLDOWN
    moved = move_one(level.sim, source, ports)
    if moved and was_idle:
        receiver.set_numbers({"TransferCooldown": cooldown})
    return moved


def tick_hopper(level: Level, block: BlockData, still_to_tick: set[tuple[str, BlockPos]]) -> None:
    cooldown, pos = max(block.data["TransferCooldown"] - 1, 0), block.pos
    state = level.get(pos)
    if not cooldown and state.properties["enabled"] == "true":
        own, facing = ports_at(level, pos, "up") or [], state.properties["facing"]
        # Either way, the next hopper is one tick into its wait when this tick ends.
        wait = COOLDOWN - ((level.dimension, beside(pos, facing)) not in still_to_tick)
        gave = bool(block.data["Items"]) and pass_on(level, own, pos, facing, wait)
        if _draw(level, pos, own) or gave:
            cooldown = COOLDOWN
    block.set_numbers({"TransferCooldown": cooldown})


def _draw(level: Level, pos: BlockPos, own: list[Port]) -> bool:
    (x, y, z), above = pos, beside(pos, "up")
    if (ports := ports_at(level, above, "down")) is not None and move_one(level.sim, ports, own):
        return True
    cover = level.get(above)
    is_shut = level.materials[cover].cube and not level.tagged(cover, "does_not_block_hoppers")
    is_covered = ports is not None or (is_shut and level.sim.game.at_least("1.20.5"))
    return _collect(level, (x, y + _BOWL_FLOOR, z, x + 1, y + (1 if is_covered else 2), z + 1), own)


def _collect(level: Level, box: Box, own: list[Port]) -> bool:
    """Only a stack that goes in whole counts as a transfer."""
    for item in touching(level.sim, level.dimension, box, [ITEM], reach=0.5):
        stack = item.data.get("Item")
        left = stack and insert(level.sim, own, stack)
        if not left:
            discard(level.sim, item)
            return True
        if stacks.count(left) < stacks.count(stack):
            item.update(Item=left)
    return False


def tick_hopper_minecart(level: Level, cart: Entity) -> None:
    """It has no cooldown."""
    rail = level.get(block_of(cart.pos))
    free = rail.properties.get("powered") == "false"
    if rail.id == "minecraft:activator_rail" and cart.data.get("Enabled") != free:
        cart.update(Enabled=Byte(free))
    if not cart.data.get("Enabled", True):
        return
    (x, y, z), own = cart.pos, vehicle_ports(level.sim, cart)
    ports = ports_at(level, (floor(x), floor(y + 1.5), floor(z)), "down")
    over = x - 0.5, y + _BOWL_FLOOR, z - 0.5, x + 0.5, y + 2, z + 0.5
    if not (_collect(level, over, own) if ports is None else move_one(level.sim, ports, own)):
        _collect(level, grown(bounding_box(level.sim, cart), 0.25, 0, 0.25), own)
