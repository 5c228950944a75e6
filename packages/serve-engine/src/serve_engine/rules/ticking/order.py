"""What happens in a tick, in the game's order."""

from __future__ import annotations

from serve_engine.errors import LimitExceeded, RequestFailed
from serve_engine.rules.core.function_tags import run_tag
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment import clocks
from serve_engine.rules.environment.chunks import update_chunks
from serve_engine.rules.ticking.blocks import (
    awake_for_hoppers,
    move_pistons,
    run_block_ticks,
    tick_machines,
    watch_pools,
)
from serve_engine.rules.ticking.command_blocks import tick_command_blocks
from serve_engine.rules.ticking.entities import tick_entities
from serve_engine.rules.ticking.random_ticks import mention_random_ticks
from serve_engine.rules.triggers.firing import tick_players

DEFAULT_MAX_TICKS = 1_000_000


def advance(sim: Simulation, count: int) -> None:
    limit = sim.limits.max_ticks_per_run or DEFAULT_MAX_TICKS
    if count < 0:
        raise RequestFailed("INPUT_FORMAT", f"The world cannot advance by {count} ticks")
    if count > limit:
        raise LimitExceeded(f"A request runs at most {limit:,} ticks, not {count:,}")
    world = sim.world
    for _ in range(count):
        sim.runner.check_interrupt()
        if not clocks.take_tick(sim.world):
            continue
        if "reloaded" in world.level.rows:
            world.level.remove("reloaded")
            run_tag(sim, "minecraft:load")
        run_tag(sim, "minecraft:tick")
        world.level["gameTime"] = world.time + 1
        clocks.advance(sim)
        if world.scheduled.rows:
            _run_due(sim)
        update_chunks(sim)
        if world.block_ticks.rows:
            run_block_ticks(sim)
        if world.pools.rows:
            watch_pools(sim)
        mention_random_ticks(sim)
        if world.active_command_blocks.rows:
            tick_command_blocks(sim)
        if world.piston_moves.rows:
            move_pistons(sim)
        awake_before = awake_for_hoppers(sim)
        tick_entities(sim)
        if awake_before or world.busy_blocks.rows:
            tick_machines(sim, awake_before)
        tick_players(sim)
        sim.ticks_run += 1
        sim.runner.after_tick()
        world.journal.compact()


def _run_due(sim: Simulation) -> None:
    scheduled = sim.world.scheduled
    for tick, name in scheduled.due(sim.world.time):
        if scheduled.remove((tick, name)) is None:  # An earlier function cleared it.
            continue
        if name.startswith("#"):
            run_tag(sim, name[1:])
        else:
            sim.runner.call(name, sim.server_source())
