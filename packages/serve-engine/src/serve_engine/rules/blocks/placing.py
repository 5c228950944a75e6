"""Placing, breaking and testing single blocks. Neighbours are not updated: `changes` does that."""

from __future__ import annotations

from collections.abc import Callable
from itertools import islice

from mcf_lang.arguments.values import BlockPredicate
from mcf_lang.nbt import Compound, equal, matches
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.block_entities import (
    block_entity_type,
    loaded_data,
    read_block_nbt,
    require_room,
    without_contents,
)
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.environment.chunks import chunks_between, reach_all, require_loaded
from serve_engine.rules.environment.dimensions import dimension_type
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity
from serve_engine.state.world import World
from serve_engine.wording import coordinates

AIRS = ids("air cave_air void_air")
WORLD_RADIUS = 30_000_000
_MAX_REACHED_CHUNKS = 65_536
_ALWAYS_IN_WATER = ids("water bubble_column kelp kelp_plant seagrass tall_seagrass")


class BlockBroken(Event, frozen=True):
    """The block is still in its place."""

    dimension: str
    pos: BlockPos
    state: BlockState
    drops: bool = True
    tool: Compound | None = None
    breaker: Entity | None = None
    explosion_radius: float | None = None
    experience: bool = True


def build_heights(sim: Simulation, dimension: str) -> range:
    facts = dimension_type(sim, dimension)
    return range(facts.min_y, facts.min_y + facts.height)


def require_in_world(sim: Simulation, dimension: str, pos: BlockPos) -> BlockPos:
    """A position that a command may read or edit: within the world's bounds, and loaded."""
    require_loaded(sim, dimension, require_in_bounds(sim, dimension, pos))
    return pos


def require_in_bounds(sim: Simulation, dimension: str, pos: BlockPos) -> BlockPos:
    x, y, z = pos
    facts = dimension_type(sim, dimension)
    if not 0 <= y - facts.min_y < facts.height:
        top = facts.min_y + facts.height - 1
        raise CommandFailed(f"{coordinates(pos)} is outside {dimension}, where y goes from {facts.min_y} to {top}")
    if not (-WORLD_RADIUS <= x < WORLD_RADIUS and -WORLD_RADIUS <= z < WORLD_RADIUS):
        raise CommandFailed(f"{coordinates(pos)} is beyond the edge of the world, 30,000,000 blocks out")
    return pos


def region_in_world(sim: Simulation, dimension: str, a: BlockPos, b: BlockPos) -> Region:
    """As in the game, only the corners need to be loaded."""
    region = Region.between(require_in_bounds(sim, dimension, a), require_in_bounds(sim, dimension, b))
    if sim.runner.typed_feedback is not None and region.volume <= sim.rule("max_block_modifications"):
        reach_all(sim, islice(chunks_between(dimension, *region), _MAX_REACHED_CHUNKS))
    require_loaded(sim, dimension, a)
    require_loaded(sim, dimension, b)
    return region


def holds_water(state: BlockState) -> bool:
    return state.id in _ALWAYS_IN_WATER or state.properties.get("waterlogged") == "true"


def place_block(sim: Simulation, dimension: str, pos: BlockPos, state: BlockState, nbt: Compound | None = None) -> bool:
    """Do what `setblock` does, and tell whether the game counts it as a change."""
    blocks, block_entities = sim.world.blocks[dimension], sim.world.block_entities
    x, y, z = pos
    old = blocks.get(x, y, z)
    changed = old is not state
    if changed:
        blocks.set(x, y, z, state)
    kind = block_entity_type(sim.game, state)
    data = block_entities.rows.get((dimension, pos))
    if kind is None:
        if data is not None:
            block_entities.remove((dimension, pos))
        return changed
    # Before 1.21.5 a container was emptied even if the command then failed, and new data alone was no change.
    modern = sim.game.at_least("1.21.5")
    if nbt is not None and (changed or modern):
        new = loaded_data(sim, dimension, pos, state, nbt)
    elif data is None or old.id != state.id:
        new = loaded_data(sim, dimension, pos, state, {})
    else:
        new = data if modern else without_contents(data)
    if data is not None and equal(data, new):
        return changed
    require_room(sim.world, data is None)
    block_entities[dimension, pos] = new
    return changed or (modern and nbt is not None)


def replace_block(world: World, dimension: str, pos: BlockPos, state: BlockState, data: Compound | None) -> None:
    """Overwrite a block, keeping nothing of the old one. `data` is as `loaded_data` gives it."""
    world.blocks[dimension].set(*pos, state)
    if data is None:
        world.block_entities.remove((dimension, pos))
    else:
        world.block_entities[dimension, pos] = data


class BlockTest:
    """A block predicate. Call it with a dimension and a position."""

    def __init__(
        self, sim: Simulation, accepts_state: Callable[[BlockState], bool], nbt: Compound | None = None
    ) -> None:
        self._sim = sim
        self._blocks = sim.world.blocks
        self._accepts_state = accepts_state
        self._verdicts: dict[BlockState, bool] = {}
        self.nbt = nbt

    def accepts(self, state: BlockState) -> bool:
        """The test of the state alone."""
        verdict = self._verdicts.get(state)
        if verdict is None:
            verdict = self._verdicts[state] = self._accepts_state(state)
        return verdict

    def __call__(self, dimension: str, pos: BlockPos) -> bool:
        if not self.accepts(self._blocks[dimension].get(*pos)):
            return False
        if self.nbt is None:
            return True
        data = read_block_nbt(self._sim, dimension, pos)
        return data is not None and matches(self.nbt, data)


def block_test(sim: Simulation, predicate: BlockPredicate) -> BlockTest:
    ids = sim.tag("block", predicate.id) if predicate.is_tag else {predicate.id}
    wanted = predicate.properties.items()
    return BlockTest(sim, lambda state: state.id in ids and wanted <= state.properties.items(), predicate.nbt)
