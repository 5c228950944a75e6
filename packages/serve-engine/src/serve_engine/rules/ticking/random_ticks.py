"""Random ticks are left out. This says so when the world holds a block that is waiting for one."""

from __future__ import annotations

from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import Search
from serve_engine.rules.blocks.slow_changes import SLOW_CHANGES, SlowChange
from serve_engine.rules.core.positions import SIDES, beside
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.biomes import SNOWY
from serve_engine.rules.environment.weather import weather_in
from serve_engine.state.blocks import EMPTY_SECTION, BlockPos, Section, SectionKey, position_in
from serve_engine.state.world import OVERWORLD
from serve_engine.wording import coordinates

_DEFAULT_SPEED = 3
_TICKS_BETWEEN_LOOKS = 20
_TICKS_UNTIL_LIKELY = 1200
"""At the default speed, a block has more likely than not had a random tick by then."""


class _Lookout:
    """For one change in one dimension. It looks at a section again only when that or its neighbour is new."""

    def __init__(self, level: Level, change: SlowChange) -> None:
        self._level, self._change = level, change
        self._search = Search(level, lambda state: change.applies(level, state))
        self._seen: dict[SectionKey, Section] = {}

    def find(self) -> BlockPos | None:
        level, world = self._level, self._level.sim.world
        if not self._search.has_candidates():
            return None
        blocks = world.blocks[level.dimension]
        ticking = {
            key: section
            for key, section in blocks.sections.items()
            if world.chunks.entities_tick(level.dimension, position_in(key, 0))
        }
        new = {key for key in ticking.keys() | self._seen if ticking.get(key) is not self._seen.get(key)}
        for key in sorted(new.union(beside(key, side) for key in new for side in SIDES if self._change.is_common)):
            low = position_in(key, 0)
            if blocks.section(key) is not EMPTY_SECTION and world.chunks.entities_tick(level.dimension, low):
                level.sim.runner.check_interrupt()
                for pos in self._search.within(Region(low, position_in(key, 4095))):
                    if changed := self._change.changed(level, pos):
                        return changed
        self._seen = {key: section for key, section in ticking.items() if key not in blocks.writable}
        return None


def mention_random_ticks(sim: Simulation) -> None:
    """What ordinary builds are full of is mentioned only once it would probably have changed."""
    world, now = sim.world, sim.world.time
    if now % _TICKS_BETWEEN_LOOKS and not world.gamerules.rows:
        return
    speed = sim.rule("random_tick_speed")
    if speed <= 0 or (speed <= _DEFAULT_SPEED and now % _TICKS_BETWEEN_LOOKS):
        return
    is_likely = not now % (_TICKS_UNTIL_LIKELY * _DEFAULT_SPEED // speed or 1)
    if is_likely:
        _mention_climate(sim)
    for change in SLOW_CHANGES:
        if (is_likely or not change.is_common) and change.what not in world.left_out.rows:
            for name, blocks in list(world.blocks.dimensions.items()):
                if blocks.sections:
                    _mention(level_of(sim, name), change)


def _mention_climate(sim: Simulation) -> None:
    world = sim.world
    if "minecraft:cauldron" in world.blocks.palette.ids and weather_in(sim, OVERWORLD) != "clear":
        sim.left_out("Rain fills no cauldron here. In the game, it would fill one under the open sky in time")
    if not SNOWY.isdisjoint(world.biomes.rows.values()):
        sim.left_out("No snow settles here, and no water freezes. In the game, they would in a snowy biome")


def _mention(level: Level, change: SlowChange) -> None:
    if pos := level.sim.cached((change, level), lambda: _Lookout(level, change)).find():
        what = f"the {level.get(pos).id} at {coordinates(pos)} would {change.what}"
        level.sim.left_out(f"Random ticks do not happen here. In the game, {what} in time", change.what)
