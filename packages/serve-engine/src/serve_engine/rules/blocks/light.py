"""Light levels, worked out when a predicate asks by searching outward from the block."""

from __future__ import annotations

import math
from collections import deque
from functools import cache, lru_cache, partial
from typing import NamedTuple

from mcf_lang.game import Game
from serve_engine.rules.blocks.heightmaps import surface
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.core import angles
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.clocks import DAY, total_ticks
from serve_engine.rules.environment.dimensions import dimension_type, mention_own_daylight
from serve_engine.rules.environment.weather import daylight_let_through
from serve_engine.state.blocks import BlockPos, BlockState

_FULL, _DUSK = 15, 4
_SIDES = ((-1, 0, 0), (0, -1, 0), (0, 0, -1), (1, 0, 0), (0, 1, 0), (0, 0, 1))  # in the order of a box's numbers
_BOTTOM, _TOP = 1, 4
# By the end of the block's id.
_DIMMING = (
    *("_leaves", ":ice", ":frosted_ice", ":lava", ":cobweb", ":slime_block", ":honey_block", ":powder_snow"),
    *(":spawner", ":beacon", "shulker_box", ":mangrove_roots"),
)
_OPAQUE = (":tinted_glass", ":soul_sand", ":mud")
_SHADING = ("_slab", "_stairs", ":farmland", ":dirt_path", ":snow", ":daylight_detector", ":enchanting_table")
_WHEN_LIT = {
    "furnace": 13,
    "smoker": 13,
    "redstone_lamp": 15,
    "redstone_ore": 9,
    "oxidized_copper_bulb": 4,
    "weathered_copper_bulb": 8,
    "exposed_copper_bulb": 12,
    "copper_bulb": 15,
}


class _Optics(NamedTuple):
    glow: int
    opacity: int
    closed: frozenset[int]  # the sides that its shape shuts


def glow_of(game: Game, state: BlockState) -> int:
    name, properties = state.id.removeprefix("minecraft:"), state.properties
    if "false" in (properties.get("lit"), properties.get("berries")):
        return 0
    if name == "light":
        return int(properties["level"])
    if "candle" in name:
        return 3 * int(properties.get("candles", 1))
    if name == "sea_pickle":
        return (3 + 3 * int(properties["pickles"])) * holds_water(state)
    if name == "respawn_anchor":
        return int(properties["charges"]) * _FULL // 4
    if "berries" in properties:
        return 14
    return next((level for end, level in _WHEN_LIT.items() if name.endswith(end)), game.blocks[state.id].light)


@lru_cache(1 << 15)
def _optics(game: Game, state: BlockState) -> _Optics:
    facts = game.blocks[state.id]
    opacity = int(holds_water(state) or state.id.endswith(_DIMMING))
    is_solid = facts.full_cube and not facts.transparent and not opacity and state.id != "minecraft:barrier"
    if is_solid or state.id.endswith(_OPAQUE):
        opacity = _FULL
    boxes = facts.collision_boxes(state.properties) if state.id.endswith(_SHADING) else ()
    areas = [
        sum(
            math.prod(box[axis + 3] - box[axis] for axis in range(3) if axis != side % 3)
            for box in boxes
            if box[side] == side // 3
        )
        for side in range(6)
    ]
    return _Optics(glow_of(game, state), opacity, frozenset(side for side in range(6) if areas[side] >= 1))


def stops_light(game: Game, state: BlockState) -> bool:
    return _optics(game, state).opacity == _FULL


def shades_below(game: Game, state: BlockState) -> bool:
    return stops_light(game, state) or _BOTTOM in _optics(game, state).closed


def _sun_angle(sim: Simulation) -> float:
    """In radians from noon."""
    phase = (total_ticks(sim.world) / DAY - 0.25) % 1
    return (2 * phase + 0.5 - math.cos(phase * math.pi) / 2) / 3 * math.tau


def _darkening(sim: Simulation, dimension: str) -> int:
    """What night and weather take from the sky's light, from 0 to 11."""
    mention_own_daylight(sim, dimension)
    daylight = 0.5 + 2 * min(max(angles.cos(_sun_angle(sim)), -0.25), 0.25)
    return int((1 - daylight * daylight_let_through(sim, dimension)) * 11)


def is_day(sim: Simulation, dimension: str) -> bool:
    """Too bright to sleep, and bright enough for the undead to burn."""
    return _darkening(sim, dimension) < _DUSK


def daylight_signal(sim: Simulation, dimension: str, pos: BlockPos, inverted: bool) -> int:
    """What a daylight detector gives."""
    light, sun = Lighting(sim, dimension).sky_level(pos) - _darkening(sim, dimension), _sun_angle(sim)
    if inverted:
        light = _FULL - light
    elif light > 0:
        light = math.floor(light * math.cos(0.8 * sun + (0 if sun < math.pi else 0.2 * math.tau)) + 0.5)
    return min(max(light, 0), _FULL)


class Lighting:
    """For one question: it remembers the columns that it has seen."""

    def __init__(self, sim: Simulation, dimension: str) -> None:
        self._sim, self._dimension = sim, dimension
        self._facts, self._blocks = dimension_type(sim, dimension), sim.world.blocks[dimension]
        self._optics = partial(_optics, sim.game)
        self._lowest_sky = cache(self._find_lowest_sky)

    def _find_lowest_sky(self, x: int, z: int) -> float:
        for y in reversed(range(self._facts.min_y, surface(self._sim, self._dimension, "world_surface", x, z))):
            optics = self._optics(self._blocks.get(x, y, z))
            if optics.opacity or _TOP in optics.closed:
                return y + 1
            if _BOTTOM in optics.closed:
                return y
        return -math.inf

    def sees_sky(self, pos: BlockPos) -> bool:
        """Whether full sky light reaches a block, which it does only straight down."""
        return self._facts.has_skylight and pos[1] >= self._lowest_sky(pos[0], pos[2])

    def level(self, pos: BlockPos, *, at_noon: bool = False) -> int:
        """The greater of the block light and the darkened sky light. Plants judge their place as `at_noon`."""
        darkening = 0 if at_noon else _darkening(self._sim, self._dimension)
        if not darkening and self.sees_sky(pos):
            return _FULL
        states = self._sim.world.blocks.palette.states
        return self._search(pos, _FULL - darkening, max(self._optics(state).glow for state in states))

    def sky_level(self, pos: BlockPos) -> int:
        return self._search(pos, _FULL, 0)

    def _search(self, pos: BlockPos, sky: int, glow: int) -> int:
        """No block counts for more than `glow`."""
        sky *= self._facts.has_skylight
        brightest = max(sky, glow)
        best, pending, seen = 0, deque([(0, pos)]), {pos}
        while pending and brightest - pending[0][0] > best:
            lost, (x, y, z) = pending.popleft()
            here = self._optics(self._blocks.get(x, y, z))
            is_sunnier = sky - lost > best and self.sees_sky((x, y, z))
            best = max(sky - lost if is_sunnier else best, min(here.glow, glow) - lost)
            for side, (dx, dy, dz) in enumerate(_SIDES):
                beside = x + dx, y + dy, z + dz
                if beside in seen or side in here.closed or here.opacity == _FULL:
                    continue
                if (side + 3) % 6 not in self._optics(self._blocks.get(*beside)).closed:
                    seen.add(beside)
                    pending.append((lost + 1, beside))
        return best
