"""A daylight detector measures the sky's light once a second."""

from __future__ import annotations

from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.light import daylight_signal
from serve_engine.rules.environment.dimensions import dimension_type
from serve_engine.rules.items.holders import BlockData

_PERIOD = 20


def tick_daylight_detector(level: Level, block: BlockData) -> None:
    sim, state = level.sim, level.get(block.pos)
    if not dimension_type(sim, level.dimension).has_skylight:
        return
    sim.world.busy_blocks[level.dimension, block.pos] = True
    if not sim.world.time % _PERIOD:
        power = daylight_signal(sim, level.dimension, block.pos, state.properties["inverted"] == "true")
        level.set(block.pos, level.having(state, "power", power))
