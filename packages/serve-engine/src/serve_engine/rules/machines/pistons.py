"""Pistons. What they move is a `moving_piston` for two ticks."""

from __future__ import annotations

from mcf_lang.nbt import Byte, Float
from serve_engine.rules.blocks.behaviours.devices import piston_has_power
from serve_engine.rules.blocks.block_entities import block_entity_type
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.positions import OPPOSITE, SIDES, STEPS, beside
from serve_engine.rules.core.tables import ids, names
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.kinds import INERT_TYPES
from serve_engine.rules.entities.nearby import touching
from serve_engine.rules.items.holders import BlockData
from serve_engine.rules.nbt.block_states import read_state, state_tag
from serve_engine.rules.physics.bodies import shove
from serve_engine.state.blocks import BlockPos, BlockState

MOVING = "minecraft:moving_piston"
_MOST_BLOCKS = 12
_IMMOVABLE = names(
    "anvil barrier bedrock crying_obsidian end_portal_frame grindstone light lodestone nether_portal obsidian"
    " piston_head reinforced_deepslate respawn_anchor"
)
# Beside these, a block breaks if it needs support or has no body.
_BREAKING = names(
    "bed budding_amethyst copper_golem_statue decorated_pot dragon_egg flower_pot jack_o_lantern leaves melon"
    " bonemealable_feature_placer brushable piglinwallskull player_head player_wall_head pumpkin shulker_box skull"
    " turtle_egg wall_skull wither_skull wither_wall_skull liquid web tripwire bubble_column structure_void"
)
_STURDY = names("coral detector_rail observer piston_base powered_rail rail wool_carpet")
_STICKY = ("minecraft:slime_block", "minecraft:honey_block")
_UNPUSHED = INERT_TYPES | ids("area_effect_cloud ominous_item_spawner")


def _reaction(level: Level, pos: BlockPos) -> str:
    """One of "moves", "breaks" and "stays"."""
    state = level.get(pos)
    material = level.materials[state]
    if material.is_among(_IMMOVABLE) or state.properties.get("extended") == "true":
        return "stays"
    if material.is_among(_BREAKING):
        return "breaks"
    if block_entity_type(level.sim.game, state) and material.kind not in ("bell", "comparator"):
        return "stays"
    return "breaks" if level.behaviours[state].fragile and not material.is_among(_STURDY) else "moves"


def _load(level: Level, piston: BlockPos, first: BlockPos, way: str) -> tuple[list[BlockPos], list[BlockPos]] | None:
    """The blocks that would move and those that would break. None if they cannot."""
    moved: list[BlockPos] = []
    broken: list[BlockPos] = []
    pending = [(first, level.get(piston).properties["facing"] == way)]
    for pos, is_pushed in pending:
        state = level.get(pos)
        if pos in moved or level.materials[state].kind == "air":
            continue
        reaction = "stays" if pos == piston else _reaction(level, pos)
        if beside(pos, way)[1] not in level.heights and reaction == "moves":
            reaction = "stays"
        if not is_pushed and (reaction != "moves" or level.materials[state].kind == "glazed_terracotta"):
            continue
        if reaction == "stays" or (reaction == "moves" and len(moved) == _MOST_BLOCKS):
            return None
        if reaction == "breaks":
            broken.append(pos)
            continue
        moved.append(pos)
        pending.append((beside(pos, way), True))
        for side in SIDES if state.id in _STICKY else ():
            if (other := level.beside(pos, side)).id not in _STICKY or other.id == state.id:
                pending.append((beside(pos, side), False))
    return moved, broken


def move_piston(level: Level, pos: BlockPos) -> None:
    state = level.get(pos)
    facing, extends = state.properties["facing"], piston_has_power(level, pos, state)
    if extends == (state.properties["extended"] == "true"):
        return
    front, type = beside(pos, facing), "sticky" if state.id == "minecraft:sticky_piston" else "normal"
    moving = level.palette.state(MOVING, {"facing": facing, "type": type})
    if extends:
        if (load := _load(level, pos, front, facing)) is not None:
            head = level.palette.state("minecraft:piston_head", moving.properties)
            _shift(level, *load, facing, True, {front: head})
            level.set(pos, level.having(state, "extended", True))
        return
    _land(level, front)
    ahead = beside(front, facing)
    # After a short pulse, a sticky piston leaves the block that it was still pushing.
    lets_go = level.get(ahead).id == MOVING and level.get(ahead).properties["facing"] == facing
    load = None
    _start_moving(level, pos, moving, level.having(state, "extended", False), False, True)
    level.notify_around(pos)
    level.set(front, level.air)
    if lets_go:
        _land(level, ahead)
    elif type == "sticky":
        load = _load(level, pos, ahead, OPPOSITE[facing])
    if load:
        _shift(level, *load, facing, False, {})


def _start_moving(
    level: Level, pos: BlockPos, moving: BlockState, carried: BlockState, extends: bool, is_piston: bool
) -> None:
    level.set(pos, moving, notify=False)
    level.sim.world.block_entities[level.dimension, pos] = BlockData(level.sim, level.dimension, pos).data | {
        "blockState": state_tag(level.sim.game, carried), "facing": SIDES.index(moving.properties["facing"]),
        "progress": Float(0), "extending": Byte(extends), "source": Byte(is_piston),
    }  # fmt: skip


def _shift(
    level: Level,
    moved: list[BlockPos],
    broken: list[BlockPos],
    facing: str,
    extends: bool,
    head: dict[BlockPos, BlockState],
) -> None:
    way = facing if extends else OPPOSITE[facing]
    carried = {beside(pos, way): level.get(pos) for pos in moved}
    for pos in broken:
        level.destroy(pos)
    for pos, state in (carried | head).items():
        type = state.properties["type"] if pos in head else "normal"
        _start_moving(
            level, pos, level.palette.state(MOVING, {"facing": facing, "type": type}), state, extends, pos in head
        )
    for pos in moved:
        if pos not in carried and pos not in head:
            level.set(pos, level.air, notify=False)
    for pos in (*moved, *head):
        level.notify_around(pos)


def _carried(level: Level, block: BlockData) -> BlockState:
    return read_state(level.sim, block.data.get("blockState"))


def _land(level: Level, pos: BlockPos) -> None:
    if level.get(pos).id != MOVING:
        return
    state = _carried(level, BlockData(level.sim, level.dimension, pos))
    if "waterlogged" in state.properties:
        state = level.having(state, "waterlogged", False)
    fitted = level.fitted(pos, state)
    level.set(pos, state if fitted is level.air else fitted)
    if fitted is level.air:
        level.destroy(pos)
    level.notify(pos)


def tick_moving_block(level: Level, block: BlockData) -> None:
    data = block.data
    if "blockState" not in data:
        return
    if (progress := data.get("progress", 0)) >= 1:
        _land(level, block.pos)
        return
    block.update(progress=Float(min(progress + 0.5, 1)))
    facing = level.get(block.pos).properties["facing"]
    if data.get("extending") or not data.get("source"):
        _push_entities(level, block, facing if data.get("extending") else OPPOSITE[facing], progress + 0.5)


def _push_entities(level: Level, block: BlockData, way: str, progress: float) -> None:
    sim, step, state = level.sim, STEPS[way], _carried(level, block)
    if not sim.game.blocks[state.id].collision_boxes(state.properties):
        return
    x, y, z = low = [at + (progress - 1) * part for at, part in zip(block.pos, step, strict=True)]
    axis = next(axis for axis, part in enumerate(step) if part)
    for entity in touching(sim, level.dimension, (x, y, z, x + 1, y + 1, z + 1)):
        if entity.type in _UNPUSHED or entity.data.get("Marker"):
            continue
        body = bounding_box(sim, entity)
        depth = low[axis] + 1 - body[axis] if step[axis] > 0 else body[axis + 3] - low[axis]
        distance = min(depth, 0.5) + 0.01
        shove(sim, entity, (step[0] * distance, step[1] * distance, step[2] * distance))
        if state.id == "minecraft:slime_block":
            entity.update(
                Motion=[float(part) or speed for part, speed in zip(step, entity.data["Motion"], strict=True)]
            )
