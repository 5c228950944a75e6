"""What keeps chunks loaded: players, the world spawn, and an author who reaches somewhere by hand."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import floor

from mcf_lang.game import Game
from mcf_lang.wording import counted
from serve_engine.errors import NotLoaded
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import MAX_FEEDBACK
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.environment.dimensions import mention_missing_terrain
from serve_engine.state.blocks import BlockPos
from serve_engine.state.chunks import LOADED, Area, Chunk, chunk_of
from serve_engine.state.entities import Vector
from serve_engine.state.world import OVERWORLD
from serve_engine.wording import coordinates

VIEW_DISTANCE = 10
"""A server's default, which is also its simulation distance."""
_FIXED_SPAWN_RADIUS = 10


def update_chunks(sim: Simulation) -> None:
    """Load and unload, as the game does once in a tick."""
    sim.world.chunks.update(areas := _wanted_areas(sim))
    if sim.world.entities.left_overworld:
        for dimension, *_ in sorted(areas):
            mention_missing_terrain(sim, dimension)


def catch_up(sim: Simulation) -> None:
    """Load what the players have come to. The game does so while an author types the next command."""
    sim.world.chunks.widen(_wanted_areas(sim))


def _wanted_areas(sim: Simulation) -> frozenset[Area]:
    areas = []
    for player in sim.world.entities.players.values():
        if not is_spectator(player) or sim.rule("spectators_generate_chunks"):
            x, _, z = player.pos
            areas.append((player.dimension, floor(x) >> 4, floor(z) >> 4, VIEW_DISTANCE))
    if radius := sim.world.gamerules.rows.get(*_spawn_radius(sim.game)):
        spawn = sim.world.level.rows.get("worldSpawn", {"x": 0, "z": 0})
        areas.append((OVERWORLD, spawn["x"] >> 4, spawn["z"] >> 4, radius - 1))
    return frozenset(areas)


@cache
def _spawn_radius(game: Game) -> tuple[str, int]:
    """The game rule, and the default, for how many chunks out from the spawn blocks tick. 1.21.9 ended that."""
    if rule := game.game_rules.get("spawnChunkRadius"):
        return rule.name, rule.default
    return "", 0 if game.at_least("1.20.5") else _FIXED_SPAWN_RADIUS


def chunks_between(dimension: str, low: BlockPos, high: BlockPos) -> Iterable[Chunk]:
    return product([dimension], range(low[0] >> 4, (high[0] >> 4) + 1), range(low[2] >> 4, (high[2] >> 4) + 1))


def reach(sim: Simulation, dimension: str, pos: BlockPos | Vector) -> bool:
    """Whether a position is loaded for the running command. What an author types loads it."""
    chunk = chunk_of(dimension, pos)
    return (sim.world.chunks.level(chunk) >= LOADED and sim.runner.typed_feedback is None) or reach_all(sim, [chunk])


def reach_all(sim: Simulation, wanted: Iterable[Chunk]) -> bool:
    chunks, feedback = sim.world.chunks, sim.runner.typed_feedback
    if feedback is None:
        return all(chunks.level(chunk) >= LOADED or (sim.on_unloaded and sim.on_unloaded(chunk)) for chunk in wanted)
    if missing := [chunk for chunk in wanted if not chunks.will_tick(chunk)]:
        chunks.keep(*missing)
        which = f"the chunk [{missing[0][1]}, {missing[0][2]}]" if len(missing) == 1 else counted(len(missing), "chunk")
        if len(feedback) < MAX_FEEDBACK:
            feedback.append(f"Keeping {which} loaded, as if you had gone there. A pack would need `forceload`")
    return True


def require_loaded(sim: Simulation, dimension: str, pos: BlockPos) -> None:
    if not reach(sim, dimension, pos):
        raise NotLoaded(
            f"{coordinates(pos)} in {dimension} is not loaded: no player is near it, and no `forceload` holds it"
        )


def require_all_loaded(sim: Simulation, dimension: str, low: BlockPos, high: BlockPos) -> None:
    if not reach_all(sim, chunks_between(dimension, low, high)):
        raise NotLoaded(f"The blocks from {coordinates(low)} to {coordinates(high)} in {dimension} are not all loaded")
