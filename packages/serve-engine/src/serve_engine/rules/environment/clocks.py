"""World clocks, and everything else in the level that moves on with each tick."""

from __future__ import annotations

from dataclasses import replace

from mcf_lang.nbt import f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.border import advance_borders
from serve_engine.rules.environment.weather import advance_weather
from serve_engine.state.records import Clock
from serve_engine.state.world import OVERWORLD, World

TICKS_PER_SECOND = 20
DAY = 24_000
_UNTOUCHED = Clock()


def clock_ids(sim: Simulation) -> list[str]:
    """Before 26.1 there is one clock, the time of day, which has the overworld's id here."""
    if not sim.game.at_least("26.1"):
        return [OVERWORLD]
    return sim.cached("clocks", lambda: sorted(sim.game.registry("world_clock") | set(sim.index.ids("world_clock"))))


def clock_state(world: World, clock: str) -> Clock:
    return world.clocks.rows.get(clock, _UNTOUCHED)


def total_ticks(world: World, clock: str = OVERWORLD) -> int:
    if clock == OVERWORLD:
        return int(world.level["dayTime"])
    return world.time + clock_state(world, clock).lead


def set_total_ticks(world: World, clock: str, ticks: int) -> None:
    if clock == OVERWORLD:
        world.level["dayTime"] = ticks
    else:
        adjust(world, clock, lead=ticks - world.time)


def adjust(world: World, clock: str, **changes: float) -> None:
    state = clock_state(world, clock)
    changed = replace(state, **changes)  # type: ignore[arg-type]
    if changed != state:
        world.clocks[clock] = changed


def take_tick(world: World) -> bool:
    """Whether the coming tick runs. A frozen world runs only those that `tick step` or `tick sprint` granted."""
    level = world.level
    for grant in ("sprintTicks", "stepTicks"):
        if level.rows.get(grant):
            level[grant] -= 1
            return True
    return not level.rows["tickFrozen"]


def advance(sim: Simulation) -> None:
    level, clocks = sim.world.level, sim.world.clocks.rows
    running = sim.rule("advance_time")
    if running and not clocks:
        level["dayTime"] = level.rows["dayTime"] + 1
    else:
        for clock in clock_ids(sim):
            _advance_clock(sim.world, clock, bool(running))
    advance_weather(sim)
    advance_borders(sim.world)


def _advance_clock(world: World, clock: str, running: bool) -> None:
    state = clock_state(world, clock)
    progress = f32(state.partial + state.rate) if running and not state.paused else state.partial
    step = int(progress)
    if clock == OVERWORLD and step:
        world.level["dayTime"] += step
    adjust(world, clock, partial=progress - step, lead=0 if clock == OVERWORLD else state.lead + step - 1)
