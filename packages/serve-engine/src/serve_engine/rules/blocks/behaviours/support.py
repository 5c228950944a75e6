"""Blocks that break when what holds them goes."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TypeAlias

from serve_engine.rules.blocks.level import INERT, Behaviour, Level
from serve_engine.rules.blocks.materials import CENTRE, FULL
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import samples
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, SIDES, beside
from serve_engine.state.blocks import BlockPos, BlockState

Test: TypeAlias = Callable[[Level, BlockPos, BlockState], bool]
ALL_SIDES = frozenset(SIDES)


class Supported(Behaviour):
    """It checks its support after a change on one of `sides`. A `slow` one breaks a tick later."""

    fragile = True

    def __init__(self, test: Test, sides: Iterable[str] = SIDES, *, slow: bool = False) -> None:
        self._test, self._slow = test, slow
        self.shaped_by = frozenset(sides)

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return self._test(level, pos, state)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if self._test(level, pos, state):
            return state
        if self._slow:
            level.schedule(pos, state, 1)
            return state
        return level.air

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if not self._test(level, pos, state):
            level.destroy(pos)


class Standing(Supported):
    """Its test looks at the block under it, and at no other."""

    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        if region.low[1] != region.high[1]:
            return None
        floors = samples(level, region.face("down")).values()
        return INERT if all(self._test(level, beside(floor, "up"), state) for floor in floors) else None


def held(side: str, area: int = FULL) -> Test:
    return lambda level, pos, _: level.is_held(pos, side, area)


def fixed_to(side: str, area: int = FULL) -> Supported:
    return (Standing if side == "down" else Supported)(held(side, area), [side])


def against_solid(side: str) -> Supported:
    return Supported(lambda level, pos, _: level.material_beside(pos, side).solid, [side])


def behind(state: BlockState) -> str:
    return OPPOSITE[state.properties["facing"]]


def mounting(state: BlockState) -> str:
    """The side to which a lever, button or bell is fixed."""
    place = state.properties.get("face") or state.properties["attachment"]
    wall = behind(state) if "face" in state.properties else state.properties["facing"]
    return {"floor": "down", "ceiling": "up"}.get(place, wall)


def on_anything(level: Level, pos: BlockPos, _: BlockState) -> bool:
    return level.material_beside(pos, "down").kind != "air"


def hangs(level: Level, pos: BlockPos, _: BlockState) -> bool:
    return level.is_held(pos, "up", CENTRE) and not level.tagged(level.beside(pos, "up"), "unstable_bottom_center")


def lantern(state: BlockState) -> Supported:
    return Supported(hangs, ["up"]) if state.properties["hanging"] == "true" else fixed_to("down", CENTRE)


def snow_lies(level: Level, pos: BlockPos, state: BlockState) -> bool:
    below = level.beside(pos, "down")
    if level.tagged(below, "cannot_support_snow_layer"):
        return False
    deep = below.id == state.id and below.properties["layers"] == "8"
    return deep or level.tagged(below, "support_override_snow_layer") or level.materials[below].collision["up"] == FULL


class Bell(Supported):
    """Between two walls it needs only one of them."""

    listens = True

    def __init__(self, state: BlockState) -> None:
        side = mounting(state)
        super().__init__(hangs if side == "up" else held(side), [side, OPPOSITE[side]] if side in BY_YAW else [side])

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        firm = level.materials[other].holds(OPPOSITE[side])
        if state.properties["attachment"] == "double_wall":
            single = level.having(state, "attachment", "single_wall")
            return state if firm else level.having(single, "facing", OPPOSITE[side])
        if side == mounting(state):
            return super().shape(level, pos, state, side, other)
        return level.having(state, "attachment", "double_wall") if firm else state

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        level.set(pos, level.having(state, "powered", level.is_powered(pos)))


def clings(level: Level, pos: BlockPos, side: str) -> bool:
    other = level.material_beside(pos, side)
    return other.holds(OPPOSITE[side]) or other.collision[OPPOSITE[side]] == FULL


class Clinging(Behaviour):
    """Lichen, sculk veins and resin lose one face at a time."""

    shaped_by, fragile = ALL_SIDES, True

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        faces = [side for side in SIDES if state.properties[side] == "true"]
        return bool(faces) and all(clings(level, pos, side) for side in faces)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if state.properties[side] == "true" and not clings(level, pos, side):
            state = level.having(state, side, False)
        return state if any(state.properties[face] == "true" for face in SIDES) else level.air


class Vine(Behaviour):
    """A face also holds if the vine above has it."""

    shaped_by, fragile = ALL_SIDES - {"down"}, True

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return self.shape(level, pos, state, "up", level.air) is not level.air

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        above = level.beside(pos, "up")
        for face in ("up", *BY_YAW):
            hanging = face != "up" and above.id == state.id and above.properties[face] == "true"
            if state.properties[face] == "true" and not hanging and not clings(level, pos, face):
                state = level.having(state, face, False)
        return state if "true" in state.properties.values() else level.air


class Trodden(Behaviour):
    """Farmland and paths turn to dirt under a solid block."""

    shaped_by = frozenset({"up"})

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return side == "up" and level.materials[other].solid

    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        return self if region.low[1] == region.high[1] else None

    def among_its_like(self, level: Level, pos: BlockPos, state: BlockState) -> BlockState:
        return state

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        above = level.beside(pos, "up")
        spared = state.id == "minecraft:farmland" and level.tagged(above, "maintains_farmland")
        return spared or not level.materials[above].solid or level.materials[above].kind == "fence_gate"

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if not self.survives(level, pos, state):
            level.schedule(pos, state, 1)
        return state

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if not self.survives(level, pos, state):
            level.set(pos, level.palette.state("minecraft:dirt"))
