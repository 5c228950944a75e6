"""Blocks as a moving entity meets them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from math import floor, hypot

from mcf_lang.game import Box
from mcf_lang.nbt import f32
from serve_engine.rules.blocks.heightmaps import surface
from serve_engine.rules.blocks.materials import FULL_CUBE
from serve_engine.rules.blocks.placing import build_heights, holds_water
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.biomes import can_rain_at
from serve_engine.rules.environment.weather import weather_in
from serve_engine.state.blocks import BlockState
from serve_engine.state.entities import Vector

_FRICTION = {"ice": 0.98, "packed_ice": 0.98, "frosted_ice": 0.98, "blue_ice": 0.989, "slime_block": 0.8}
_SLOW_GROUND = ("soul_sand", "honey")
_PLATFORMS = ("scaffolding", "powder_snow")
_AIRY_CUBES = ("glass", "leaves", "grate", "mangrove_roots")
_VOID_DEPTH = 64


@dataclass(frozen=True, slots=True)
class Matter:
    state: BlockState
    kind: str
    boxes: tuple[Box, ...]
    is_platform: bool
    """It bears only what comes from above."""
    water: float
    lava: float
    """The height of the liquid, if there is none on top of it."""
    friction: float
    speed_factor: float
    suffocates: bool


Cell = tuple[int, int, int, Matter]


class _Matters(dict[BlockState, Matter]):
    def __init__(self, sim: Simulation) -> None:
        self._blocks = sim.game.blocks

    def __missing__(self, state: BlockState) -> Matter:
        facts, name = self._blocks[state.id], state.id.removeprefix("minecraft:")
        is_platform = facts.kind in _PLATFORMS
        boxes = () if is_platform else facts.collision_boxes(state.properties)
        level = int(state.properties["level"]) if facts.kind == "liquid" else 0
        height = f32((8 - level if level < 8 else 8) / 9)
        matter = self[state] = Matter(
            state, facts.kind, boxes, is_platform, height * holds_water(state), height * (name == "lava"),
            f32(_FRICTION.get(name, 0.6)), f32(0.4) if facts.kind in _SLOW_GROUND else 1.0,
            boxes == FULL_CUBE and not name.endswith(_AIRY_CUBES),
        )  # fmt: skip
        return matter


class Terrain:
    def __init__(self, sim: Simulation, dimension: str) -> None:
        self._sim, self._dimension = sim, dimension
        blocks = sim.world.blocks[dimension]
        self._get, self._ground = blocks.get, blocks.ground
        self._sections = blocks.sections
        self._states = sim.world.blocks.palette.states
        self._matters: Mapping[BlockState, Matter] = sim.cached(_Matters, lambda: _Matters(sim))
        self.heights = build_heights(sim, dimension)
        self.void = self.heights.start - _VOID_DEPTH

    def at(self, x: int, y: int, z: int) -> Matter:
        return self._matters[self._get(x, y, z)]

    def at_point(self, x: float, y: float, z: float) -> Matter:
        return self._matters[self._get(floor(x), floor(y), floor(z))]

    def is_untouched_air(self, x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> bool:
        """A quick look, which says yes only for a box within one section that has never held a block."""
        key = x, y, z = floor(x1) >> 4, floor(y1) >> 4, floor(z1) >> 4
        return (
            key not in self._sections
            and y not in self._ground
            and y2 < 16 * y + 16
            and x2 < 16 * x + 16
            and z2 < 16 * z + 16
        )

    def cells(self, x1: float, y1: float, z1: float, x2: float, y2: float, z2: float) -> list[Cell]:
        """The blocks that a box reaches into, but for air. Motion spends its time here, so `get` is written out."""
        found: list[Cell] = []
        if self.is_untouched_air(x1, y1, z1, x2, y2, z2):
            return found
        sections, xs, zs = self._sections, range(floor(x1), floor(x2) + 1), range(floor(z1), floor(z2) + 1)
        for y in range(floor(y1), floor(y2) + 1):
            ground, layer = self._ground.get(y >> 4), (y & 15) << 8
            for x in xs:
                for z in zs:
                    section = sections.get((x >> 4, y >> 4, z >> 4), ground)
                    if section and (index := section[layer | (z & 15) << 4 | x & 15]):
                        found.append((x, y, z, self._matters[self._states[index]]))
        return found

    def is_free(self, box: Box) -> bool:
        x1, y1, z1, x2, y2, z2 = box
        return not any(
            x + a < x2 and x + d > x1 and y + b < y2 and y + e > y1 and z + c < z2 and z + f > z1
            for x, y, z, matter in self.cells(x1, y1 - 0.5, z1, x2, y2, z2)
            for a, b, c, d, e, f in matter.boxes
        )

    def liquid_top(self, cell: Cell) -> float:
        x, y, z, matter = cell
        above = self.at(x, y + 1, z)
        return y + (1.0 if (above.water if matter.water else above.lava) else matter.water or matter.lava)

    def is_under_water(self, x: float, y: float, z: float) -> bool:
        matter = self.at_point(x, y, z)
        return bool(matter.water) and self.liquid_top((floor(x), floor(y), floor(z), matter)) > y

    def current(self, cell: Cell) -> Vector:
        """Which way a liquid runs: from its higher neighbours to its lower ones."""
        x, y, z, matter = cell
        own, east, south = matter.water or matter.lava, 0.0, 0.0
        for dx, dz in ((0, -1), (1, 0), (0, 1), (-1, 0)):
            beside, below = self.at(x + dx, y, z + dz), self.at(x + dx, y - 1, z + dz)
            height, lower = (beside.water, below.water) if matter.water else (beside.lava, below.lava)
            slope = own - height if height else own - lower + 8 / 9 if lower and not beside.boxes else 0.0
            east, south = east + dx * slope, south + dz * slope
        length = hypot(east, south)
        return (east / length, 0.0, south / length) if length > 1e-4 else (0.0, 0.0, 0.0)

    def is_rained_on(self, pos: Vector) -> bool:
        sim = self._sim
        if weather_in(sim, self._dimension) == "clear" or not can_rain_at(sim, self._dimension, block_of(pos)):
            return False
        return surface(sim, self._dimension, "motion_blocking", floor(pos[0]), floor(pos[2])) <= pos[1]


def terrain_of(sim: Simulation, dimension: str) -> Terrain:
    return sim.cached((Terrain, dimension), lambda: Terrain(sim, dimension))
