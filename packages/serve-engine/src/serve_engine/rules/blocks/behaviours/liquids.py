"""Water and lava do not flow here. They react where they meet, and say when they would have flowed."""

from __future__ import annotations

from collections import deque
from functools import partial

from serve_engine.rules.blocks.behaviours.support import ALL_SIDES
from serve_engine.rules.blocks.level import Behaviour, Level
from serve_engine.rules.blocks.materials import FULL
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import Search
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, SIDES, beside
from serve_engine.rules.core.tables import names
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity
from serve_engine.state.world import NETHER
from serve_engine.wording import coordinates

FLOW = "flow"
"""Stands for the block's id in a scheduled tick."""
_LAVA = "minecraft:lava"
_DAMS = names("bubble_column door end_gateway end_portal ladder liquid nether_portal structure_void sugar_cane")
_SPONGE_REACH, _SPONGE_CAPACITY = 6, 64


def _gives_way(level: Level, state: BlockState) -> bool:
    material = level.materials[state]
    keeps_out = material.solid or material.is_among(_DAMS) or "waterlogged" in state.properties
    return not keeps_out and not holds_water(state)


def would_flow(level: Level, pos: BlockPos) -> bool:
    state = level.get(pos)
    if state.id != _LAVA and not holds_water(state):
        return False
    material = level.materials[state]
    if material.kind == "liquid" and state.properties["level"] != "0":
        return True
    if state.id == _LAVA and holds_water(level.beside(pos, "down")):
        return True
    ways = BY_YAW if pos[1] == level.heights[0] else ("down", *BY_YAW)
    return any(material.collision[side] != FULL and _gives_way(level, level.beside(pos, side)) for side in ways)


def report_flow(level: Level, pos: BlockPos) -> None:
    if would_flow(level, pos):
        level.sim.left_out(f"Liquids do not flow here. In the game, the one at {coordinates(pos)} would", FLOW)


def report_spill(level: Level, pool: Region) -> None:
    """The same for all that a `fill` has written at once."""
    if FLOW in level.sim.world.left_out.rows:
        return
    report_flow(level, pool.low)
    openings = level.sim.cached((FLOW, level), lambda: Search(level, partial(_gives_way, level)))
    for side in ("down", *BY_YAW):
        for opening in openings.within(pool, side):
            if would_flow(level, pos := beside(opening, OPPOSITE[side])):
                report_flow(level, pos)
                return


def pour_into(level: Level, pos: BlockPos, liquid: str) -> bool:
    """Empty a bucket of "water", "lava" or "powder_snow". False if there is no room. Nether water boils away."""
    there = level.get(pos)
    soaks = liquid == "water" and "waterlogged" in there.properties and there.properties.get("type") != "double"
    if pos[1] not in level.heights or (level.materials[there].solid and not soaks):
        return False
    if liquid != "water" or level.dimension != NETHER:
        if not soaks:
            level.destroy(pos)
        level.set(
            pos, level.having(there, "waterlogged", True) if soaks else level.palette.state(f"minecraft:{liquid}")
        )
    return True


def source_at(level: Level, pos: BlockPos) -> str | None:
    """What a bucket could take there: "water", "lava" or "powder_snow"."""
    state = level.get(pos)
    name = level.materials[state].name
    if state.properties.get("waterlogged") == "true" or name == "bubble_column":
        return "water"
    return name if name in ("water", "lava", "powder_snow") and state.properties.get("level", "0") == "0" else None


def take_source(level: Level, pos: BlockPos) -> None:
    state = level.get(pos)
    level.set(pos, level.having(state, "waterlogged", False) if "waterlogged" in state.properties else level.air)


class Wet(Behaviour):
    """A liquid, or a block that holds water, around whatever else that block does."""

    shaped_by = ALL_SIDES

    def __init__(self, dry: Behaviour) -> None:
        self._dry = dry
        self.listens, self.fragile = dry.listens, dry.fragile

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return (side != "up" and _gives_way(level, other)) or self._dry.minds(level, state, side, other)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if side != "up" and _gives_way(level, other):
            _watch(level, pos, state)
        return self._dry.shape(level, pos, state, side, other) if side in self._dry.shaped_by else state

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return self._dry.survives(level, pos, state)

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        self._dry.placed(level, pos, state, old)
        if would_flow(level, pos):
            _watch(level, pos, state)

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        self._dry.removed(level, pos, state)

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        self._dry.notice(level, pos, state)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        self._dry.tick(level, pos, state)

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        self._dry.touched(level, pos, state, entity)

    def press(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return self._dry.press(level, pos, state)

    def signal(self, state: BlockState, side: str) -> bool:
        return self._dry.signal(state, side)

    def strong_signal(self, state: BlockState, side: str) -> bool:
        return self._dry.strong_signal(state, side)


def _watch(level: Level, pos: BlockPos, state: BlockState) -> None:
    """Look again when it would move: by then a pool may have got its walls."""
    level.sim.world.block_ticks.add((level.dimension, pos, FLOW), _time_to_flow(level, state))


def _time_to_flow(level: Level, state: BlockState) -> int:
    return level.sim.world.time + (5 if state.id != _LAVA else 10 if level.dimension == NETHER else 30)


class Liquid(Wet):
    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        return self._dry

    def filled(self, level: Level, region: Region, state: BlockState) -> None:
        level.sim.world.pools.add((level.dimension, *region), _time_to_flow(level, state))


class Water(Behaviour):
    """Over soul sand or magma it becomes a bubble column."""

    shaped_by = frozenset({"down"})

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return side == "down" and self._column_over(level, other).id != state.id

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if state.properties.get("level", "0") == "0" and self._column_over(level, other) is not state:
            level.schedule(pos, state, 20 if state.id == "minecraft:water" else 5)
        return state

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        column = self._column_over(level, level.beside(pos, "down"))
        still = level.palette.state("minecraft:water")
        while (here := level.get(pos)).id == "minecraft:bubble_column" or here is still:
            level.set(pos, column, notify=False, shapes=False)
            pos = beside(pos, "up")

    @staticmethod
    def _column_over(level: Level, below: BlockState) -> BlockState:
        drags = level.tagged(below, "enables_bubble_column_drag_down")
        if drags or level.tagged(below, "enables_bubble_column_push_up"):
            return level.palette.state("minecraft:bubble_column", {"drag": str(drags).lower()})
        return below if below.id == "minecraft:bubble_column" else level.palette.state("minecraft:water")


class Lava(Behaviour):
    listens = True

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return holds_water(other) or other.id in ("minecraft:blue_ice", "minecraft:soul_soil")

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        self.notice(level, pos, state)

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        around = [level.beside(pos, side) for side in ("up", *BY_YAW)]
        if any(map(holds_water, around)):
            stone = "obsidian" if state.properties["level"] == "0" else "cobblestone"
            level.set(pos, level.palette.state(f"minecraft:{stone}"))
        elif level.beside(pos, "down").id == "minecraft:soul_soil" and any(
            other.id == "minecraft:blue_ice" for other in around
        ):
            level.set(pos, level.palette.state("minecraft:basalt"))


class Sponge(Behaviour):
    listens = True

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return holds_water(other)

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        self.notice(level, pos, state)

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if not any(holds_water(level.beside(pos, side)) for side in SIDES):
            return
        level.set(pos, level.palette.state("minecraft:wet_sponge"), notify=False)
        pending, left = deque((beside(pos, side), 1) for side in SIDES), _SPONGE_CAPACITY
        while pending and left:
            place, steps = pending.popleft()
            if holds_water(wet := level.get(place)):
                left -= 1
                if "waterlogged" in wet.properties:
                    level.set(place, level.having(wet, "waterlogged", False))
                else:
                    level.destroy(place)
                    level.set(place, level.air)
                pending += [(beside(place, side), steps + 1) for side in SIDES if steps < _SPONGE_REACH]


class WetSponge(Behaviour):
    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        if level.dimension == NETHER:
            level.set(pos, level.palette.state("minecraft:sponge"))
