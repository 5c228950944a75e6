"""The stages of `execute` that look at blocks and dimensions."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from mcf_lang.arguments.values import BlockPredicate, IdOrTag
from serve_engine.commands.registry import Test, condition, modifier
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.bulk import Copy
from serve_engine.rules.blocks.heightmaps import surface
from serve_engine.rules.blocks.placing import (
    BlockTest,
    block_test,
    region_in_world,
    require_in_world,
)
from serve_engine.rules.blocks.region import offset_between
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.environment.biomes import biome_ids, is_in_biome
from serve_engine.rules.environment.chunks import require_loaded
from serve_engine.rules.environment.dimensions import dimension_type, mention_missing_terrain
from serve_engine.state.world import World

_MAX_COMPARED = 32_768


class _Passed(int):
    """A count that is true even when it is 0: a masked comparison of nothing but air passes."""

    def __bool__(self) -> bool:
        return True


@condition("block <pos> <block>")
def if_block(sim: Simulation, pos: BlockPosition, block: BlockPredicate) -> Test:
    test = block_test(sim, block)
    if block.nbt is not None:
        return lambda source: test(source.dimension, require_in_world(sim, source.dimension, pos(source)))
    blocks = sim.world.blocks
    accepts = cache(lambda index: int(test.accepts(blocks.palette.states[index])))
    loaded_sections = cache(lambda dimension: blocks[dimension].loaded_sections)

    # Raycasts spend their time here, so the look-up is written out.
    def holds(source: Source) -> int:
        x, y, z = pos(source)
        key, known = (x >> 4, y >> 4, z >> 4), loaded_sections(source.dimension)
        section = known.get(key)
        if section is None:
            require_in_world(sim, source.dimension, (x, y, z))
            section = known[key] = blocks[source.dimension].section(key)
            if key not in blocks[source.dimension].sections:
                mention_missing_terrain(sim, source.dimension)
        return accepts(section[(y & 15) << 8 | (z & 15) << 4 | x & 15])

    return holds


@condition("blocks <start> <end> <destination> mode=*")
def if_blocks(sim: Simulation, start: BlockPosition, end: BlockPosition, destination: BlockPosition, mode: str) -> Test:
    only = BlockTest(sim, lambda state: state.id != "minecraft:air") if mode == "masked" else None

    def count(source: Source) -> int:
        region = region_in_world(sim, source.dimension, start(source), end(source))
        corner = require_in_world(sim, source.dimension, destination(source))
        if region.volume > _MAX_COMPARED:
            raise CommandFailed(f"The region has {region.volume:,} blocks, and at most {_MAX_COMPARED:,} are compared")
        shift = offset_between(region.low, corner)
        compared = Copy(sim, source.dimension, region, shift, only).count_if_present()
        return 0 if compared is None else _Passed(compared)

    return count


@condition("biome <pos> <biome>")
def if_biome(sim: Simulation, pos: BlockPosition, biome: IdOrTag) -> Test:
    wanted = biome_ids(sim, biome)

    def holds(source: Source) -> int:
        at = require_in_world(sim, source.dimension, pos(source))
        return int(is_in_biome(sim, source.dimension, at, wanted))

    return holds


@condition("loaded <pos>")
def if_loaded(world: World, pos: BlockPosition) -> Test:
    """It asks more than `setblock` does: that entities tick there."""
    return lambda source: int(world.chunks.entities_tick(source.dimension, pos(source)))


@condition("dimension <dimension>")
def if_dimension(sim: Simulation, dimension: str) -> Test:
    dimension_type(sim, dimension)
    return lambda source: int(source.dimension == dimension)


@modifier("in <dimension>")
def in_dimension(sim: Simulation, dimension: str) -> Callable[[Source], Source]:
    scale = dimension_type(sim, dimension).coordinate_scale

    def move(source: Source) -> Source:
        if source.dimension == dimension:
            return source
        ratio = dimension_type(sim, source.dimension).coordinate_scale / scale
        x, y, z = source.pos
        return source.replace(dimension=dimension, pos=(x * ratio, y, z * ratio))

    return move


@modifier("positioned over <heightmap>")
def positioned_over(sim: Simulation, heightmap: str) -> Callable[[Source], Source]:
    def move(source: Source) -> Source:
        (x, _, z), block = source.pos, block_of(source.pos)
        require_loaded(sim, source.dimension, block)
        mention_missing_terrain(sim, source.dimension)
        return source.replace(pos=(x, float(surface(sim, source.dimension, heightmap, block[0], block[2])), z))

    return move
