"""Where a spawn point puts a player: on it, or beside the bed or anchor that is there."""

from __future__ import annotations

from collections.abc import Iterator

from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.positions import CLOCKWISE, OPPOSITE, beside, yaw_of
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Vector
from serve_engine.state.world import NETHER

# In steps to the side and towards the pillow, from the bed's head.
_AROUND_BED = ((1, 0), (1, -1), (1, -2), (0, -2), (-1, -2), (-1, -1), (-1, 0), (-1, 1), (0, 1), (1, 1))
_AROUND_ANCHOR = ((0, -1), (-1, 0), (0, 1), (1, 0), (-1, -1), (1, -1), (-1, 1), (1, 1))
_BED_HEIGHT = 0.5625


def arrive(level: Level, pos: BlockPos, yaw: float, *, forced: bool) -> Vector | None:
    """None if the bed or the charge is gone, or there is no room. It uses up a charge."""
    state, (x, y, z) = level.get(pos), pos
    charges = int(state.properties.get("charges", 0)) if level.dimension == NETHER else 0
    if "occupied" in state.properties:
        on_top = (x + 0.5, y + _BED_HEIGHT, z + 0.5) if _is_free(level, beside(pos, "up")) else None
        return _first_standing(level, _around_bed(pos, state.properties["facing"], yaw)) or on_top
    if charges:
        found = _first_standing(level, ((x + a, y + up, z + b) for up in (0, -1, 1) for a, b in _AROUND_ANCHOR))
        if found and not forced:
            level.set(pos, level.having(state, "charges", charges - 1))
        return found
    has_room = _is_free(level, pos) and _is_free(level, beside(pos, "up"))
    return (x + 0.5, y + 0.1, z + 0.5) if forced and has_room else None


def _around_bed(head: BlockPos, facing: str, yaw: float) -> Iterator[BlockPos]:
    """It starts on the side from which the player came."""
    side = CLOCKWISE[facing]
    if abs(wrap_degrees(yaw_of(side) - yaw)) < 90:
        side = OPPOSITE[side]
    return (beside(beside(head, side, across), facing, along) for across, along in _AROUND_BED)


def _is_free(level: Level, pos: BlockPos) -> bool:
    material = level.materials[level.get(pos)]
    return not material.solid and material.kind != "liquid"


def _first_standing(level: Level, places: Iterator[BlockPos]) -> Vector | None:
    for pos in places:
        if _is_free(level, pos) and _is_free(level, beside(pos, "up")) and level.material_beside(pos, "down").solid:
            return pos[0] + 0.5, float(pos[1]), pos[2] + 0.5
    return None
