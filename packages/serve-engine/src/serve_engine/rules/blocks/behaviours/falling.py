"""Blocks that fall."""

from __future__ import annotations

from mcf_lang.nbt import Compound, Float
from serve_engine.rules.blocks.behaviours.support import ALL_SIDES
from serve_engine.rules.blocks.level import Behaviour, Level
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, SIDES, beside
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.nbt.block_states import state_tag
from serve_engine.rules.nbt.values import TRUE
from serve_engine.state.blocks import BlockPos, BlockState

_SCAFFOLDING_REACH = 7


def start_falling(level: Level, pos: BlockPos, state: BlockState, nbt: Compound) -> None:
    level.set(pos, level.remains(state))
    dry = level.having(state, "waterlogged", False) if holds_water(state) else state
    at = pos[0] + 0.5, float(pos[1]), pos[2] + 0.5
    spawn(
        level.sim, "minecraft:falling_block", level.dimension, at, {"BlockState": state_tag(level.sim.game, dry), **nbt}
    )


class Falling(Behaviour):
    """`nbt` is for the entity that it becomes."""

    shaped_by = ALL_SIDES
    falls = fills_evenly = True

    def __init__(self, delay: int = 2, nbt: Compound | None = None) -> None:
        self._delay, self._nbt = delay, nbt or {}

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return side == "down" and level.tagged(other, "replaceable")

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        level.schedule(pos, state, self._delay)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        level.schedule(pos, state, self._delay)
        return state

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if level.tagged(level.beside(pos, "down"), "replaceable"):
            start_falling(level, pos, state, self._nbt)


class ConcretePowder(Falling):
    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return holds_water(other) or super().minds(level, state, side, other)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        # Water below counts only when the powder's own place is wet too.
        wet = (face for face in SIDES if holds_water(level.beside(pos, face)) and face != "down")
        if holds_water(level.get(pos)) or any(not level.is_held(pos, face) for face in wet):
            return level.palette.state(state.id.removesuffix("_powder"))
        return super().shape(level, pos, state, side, other)


class Scaffolding(Behaviour):
    shaped_by, fragile = ALL_SIDES, True

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return self._distance(level, pos, state) < _SCAFFOLDING_REACH

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        level.schedule(pos, state, 1)
        return state

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        distance = self._distance(level, pos, state)
        overhangs = distance > 0 and level.beside(pos, "down").id != state.id
        new = level.having(level.having(state, "distance", distance), "bottom", overhangs)
        if distance < _SCAFFOLDING_REACH:
            level.set(pos, new)
        elif int(state.properties["distance"]) == _SCAFFOLDING_REACH:
            start_falling(level, pos, new, {})
        else:
            level.destroy(pos)

    @staticmethod
    def _distance(level: Level, pos: BlockPos, state: BlockState) -> int:
        if level.beside(pos, "down").id != state.id and level.is_held(pos, "down"):
            return 0
        around = ((level.beside(pos, side), side != "down") for side in ("down", *BY_YAW))
        ways = [int(other.properties["distance"]) + step for other, step in around if other.id == state.id]
        return min([_SCAFFOLDING_REACH, *ways])


class Spike(Behaviour):
    """Pointed dripstone is thicker the farther it is from its tip. It breaks or falls without its base."""

    shaped_by, fragile = frozenset({"up", "down"}), True

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        points = state.properties["vertical_direction"]
        return level.is_held(pos, OPPOSITE[points]) or _points(level.beside(pos, OPPOSITE[points]), state, points)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        points = state.properties["vertical_direction"]
        if side != points and not self.survives(level, pos, state):
            level.schedule(pos, state, 2 if points == "down" else 1)
            return state
        ahead = level.beside(pos, points)
        if _points(ahead, state, OPPOSITE[points]):
            merged = "tip_merge" in (state.properties["thickness"], ahead.properties["thickness"])
            thickness = "tip_merge" if merged else "tip"
        elif not _points(ahead, state, points):
            thickness = "tip"
        elif ahead.properties["thickness"].startswith("tip"):
            thickness = "frustum"
        else:
            thickness = "middle" if _points(level.beside(pos, OPPOSITE[points]), state, points) else "base"
        return level.having(state, "thickness", thickness)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if self.survives(level, pos, state):
            return
        if state.properties["vertical_direction"] == "up":
            level.destroy(pos)
            return
        top = pos[1]
        while _points(part := level.get(pos), state, "down"):
            is_tip = part.properties["thickness"].startswith("tip")
            harm = {"HurtEntities": TRUE, "FallHurtAmount": Float(max(top - pos[1] + 1, 6)), "FallHurtMax": 40}
            start_falling(level, pos, part, harm if is_tip else {})
            pos = beside(pos, "down")


def _points(other: BlockState, like: BlockState, side: str) -> bool:
    return other.id == like.id and other.properties["vertical_direction"] == side
