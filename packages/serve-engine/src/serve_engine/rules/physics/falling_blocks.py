"""Falling blocks: they land, break, or crush what is under them."""

from __future__ import annotations

from math import floor

from serve_engine.rules.blocks.block_entities import block_entity_type
from serve_engine.rules.blocks.changes import can_survive, set_block
from serve_engine.rules.core.java_numbers import floor_int
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.entities.nearby import living_touching
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.block_states import read_state
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.terrain import Matter
from serve_engine.state.blocks import BlockState
from serve_engine.state.entities import Entity

_LONGEST_FALL, _LONGEST_OUTSIDE = 600, 100
_WORN_ANVILS = {"minecraft:anvil": "minecraft:chipped_anvil", "minecraft:chipped_anvil": "minecraft:damaged_anvil"}
_DAMAGE_TYPES = {"anvil": "minecraft:falling_anvil", "pointed_dripstone": "minecraft:falling_stalactite"}


def fall(body: Body) -> None:
    sim, block = body.sim, body.entity
    state: BlockState | None = read_state(sim, block.data["BlockState"])
    assert state
    kind = sim.game.blocks[state.id].kind
    if kind == "air":
        discard(sim, block)
        return
    block.update(Time=block.data["Time"] + 1)
    body.walks_on_snow = True
    body.pull_down(0.04)
    body.move()
    sets = kind == "concrete_powder" and body.terrain.at_point(*body.pos).water
    body.scale(0.98, 0.98)
    if not body.commit():
        return
    if body.landed > 1 and block.data["HurtEntities"]:
        state = _crush(body, state)
    if body.on_ground or sets:
        discard(sim, block)
        if state and not block.data["CancelDrop"] and not _settle(body, state, bool(sets)):
            _break(sim, block, state)
    elif block.data["Time"] > (_LONGEST_FALL if floor(body.y) in body.terrain.heights else _LONGEST_OUTSIDE) and state:
        discard(sim, block)
        _break(sim, block, state)


def _crush(body: Body, state: BlockState) -> BlockState | None:
    """Gives the block as it is afterwards: an anvil may wear, or shatter."""
    sim, block, blocks_fallen = body.sim, body.entity, -floor_int(1 - body.landed)
    kind = sim.game.blocks[state.id].kind
    points = min(floor_int(blocks_fallen * block.data["FallHurtAmount"]), block.data["FallHurtMax"])
    for victim in living_touching(sim, block.dimension, body.box):
        hurt(sim, victim, float(points), Damage(_DAMAGE_TYPES.get(kind, "minecraft:falling_block"), block, block))
    if kind != "anvil" or points <= 0 or sim.world.random.random() >= 0.05 * (blocks_fallen + 1):
        return state
    worn = _WORN_ANVILS.get(state.id)
    return sim.world.blocks.palette.state(worn, state.properties) if worn else None


def _gives_way(sim: Simulation, matter: Matter) -> bool:
    if matter.kind == "snow_layer":
        return matter.state.properties["layers"] == "1"
    return matter.kind == "air" or matter.state.id in sim.tag("block", "minecraft:replaceable")


def _settle(body: Body, state: BlockState, in_water: bool) -> bool:
    sim, block, terrain = body.sim, body.entity, body.terrain
    x, y, z = pos = block_of(body.pos)
    there = terrain.at(x, y, z)
    unsupported = not in_water and _gives_way(sim, terrain.at(x, y - 1, z))
    if unsupported or y not in terrain.heights or not _gives_way(sim, there):
        return False
    if not can_survive(sim, block.dimension, pos, state):
        return False
    if "waterlogged" in state.properties and there.water:
        state = sim.world.blocks.palette.state(state.id, {**state.properties, "waterlogged": "true"})
    nbt = block.data.get("TileEntityData") if block_entity_type(sim.game, state) else None
    set_block(sim, block.dimension, pos, state, nbt, fit=True)
    return True


def _break(sim: Simulation, block: Entity, state: BlockState) -> None:
    if block.data["DropItem"] and sim.rule("entity_drops") and state.id in sim.game.items:
        drop(sim, block.dimension, block.pos, stacks.make(sim, state.id))
