"""`setblock`, `fill`, `clone` and `fillbiome`."""

from __future__ import annotations

from mcf_lang.arguments.values import BlockInput, BlockPredicate, IdOrTag
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, LimitExceeded, NothingToDo
from serve_engine.rules.blocks import bulk, editing
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.cloning import Clone
from serve_engine.rules.blocks.placing import (
    AIRS,
    BlockTest,
    block_test,
    place_block,
    region_in_world,
    require_in_world,
)
from serve_engine.rules.blocks.region import Region, offset_between
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.environment.biomes import biome_at, biome_ids, cell_of, set_biome
from serve_engine.rules.environment.chunks import require_all_loaded
from serve_engine.rules.environment.ground import nothing_placed
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.wording import coordinates

MAX_VOLUME = 1 << 24
"""The sandbox's own bound on one edit, for packs that lift the game rule."""
_AIR = BlockInput("minecraft:air", {}, None)


def _require_small(sim: Simulation, region: Region) -> None:
    limit = sim.rule("max_block_modifications")
    if region.volume > limit:
        name = getattr(sim.game.game_rule("max_block_modifications"), "name", "")
        raise CommandFailed(f"The region has {region.volume:,} blocks, and the game rule {name} allows {limit:,}")
    if region.volume > MAX_VOLUME:
        raise LimitExceeded(f"One command edits at most {MAX_VOLUME:,} blocks, and this region has {region.volume:,}")


def _placement(sim: Simulation, dimension: str, state: BlockState, block: BlockInput) -> editing.Placement:
    return editing.Placement(level_of(sim, dimension), state, block.properties, block.nbt)


def _plain_fill(sim: Simulation, dimension: str, state: BlockState, block: BlockInput) -> editing.Fill:
    """Lines that place the same block share what it has found out, since a macro makes many of them."""
    key = editing.Fill, dimension, state, frozenset(block.properties)
    return sim.cached(key, lambda: editing.Fill(_placement(sim, dimension, state, block), None))


@command("setblock <pos> <block> [mode=*]")
def setblock(sim: Simulation, pos: BlockPosition, block: BlockInput, mode: str = "replace") -> Action:
    blocks = sim.world.blocks
    state = blocks.palette.state(block.id, block.properties)
    placements: dict[str, editing.Placement] = {}

    def run(source: Source) -> int:
        dimension = source.dimension
        at = require_in_world(sim, dimension, pos(source))
        new = placements.get(dimension) or placements.setdefault(dimension, _placement(sim, dimension, state, block))
        if mode == "keep" and (old := blocks[dimension].get(*at)).id not in AIRS:
            if quietly := sim.runner.fails_again():
                return quietly
            raise NothingToDo(f"Kept the {old.id} at {coordinates(at)}")
        if mode == "destroy":
            new.level.destroy(at)
        cleared = mode == "destroy" and state.id in AIRS and blocks[dimension].get(*at).id in AIRS
        if not (cleared or (place_block(sim, dimension, at, state, block.nbt) if mode == "strict" else new.put(at))):
            if quietly := sim.runner.fails_again():
                return quietly
            reason = f"The block at {coordinates(at)} is already {blocks[dimension].get(*at)}"
            raise nothing_placed(sim.world, dimension, at[1], state, reason)
        if mode != "strict":
            new.level.notify_around(at)
        if source.feedback is not None:
            source.tell(f"Placed {state} at {coordinates(at)}", "setblock.success", *at)
        return 1

    return run


@command("fill <start> <end> <block> replace <only> [mode=*]")
@command("fill <start> <end> <block> [mode=*]")
def fill(
    sim: Simulation,
    start: BlockPosition,
    end: BlockPosition,
    block: BlockInput,
    only: BlockPredicate | None = None,
    mode: str = "replace",
) -> Action:
    palette = sim.world.blocks.palette
    state = palette.state(block.id, block.properties)
    test = block_test(sim, only) if only else None
    if mode == "keep":
        test = BlockTest(sim, lambda old: old.id in AIRS)
    fills: dict[tuple[str, BlockState], editing.Fill] = {}

    def filling(dimension: str, state: BlockState, block: BlockInput) -> editing.Fill:
        if test is None and block.nbt is None and mode != "destroy":
            return _plain_fill(sim, dimension, state, block)
        if (dimension, state) not in fills:
            fills[dimension, state] = editing.Fill(_placement(sim, dimension, state, block), test, mode == "destroy")
        return fills[dimension, state]

    def run(source: Source) -> int:
        dimension = source.dimension
        region = region_in_world(sim, dimension, start(source), end(source))
        _require_small(sim, region)
        changed: list[BlockPos] = []
        if mode == "strict":
            count = bulk.fill(sim, dimension, region, state, block.nbt, test)
        else:
            count = 0
            for part in region.shell() if mode in ("hollow", "outline") else [region]:
                count += filling(dimension, state, block).run(part, changed)
        if mode == "hollow":
            count += filling(dimension, palette.states[0], _AIR).run(region.interior(), changed)
        level = level_of(sim, dimension)
        for pos in changed:
            level.notify_around(pos)
        if not count:
            if quietly := sim.runner.fails_again():
                return quietly
            raise nothing_placed(sim.world, dimension, region.low[1], state, "The fill changed no block")
        if source.feedback is not None:
            source.tell(f"Filled {counted(count, 'block')}", "fill.success", count)
        return count

    return run


@command(
    "clone [from <origin>] <start> <end> [to <target>] <destination> [strict=(strict)]"
    " [(mask=(replace|masked)|filtered <only>) [mode=*]]"
)
def clone(
    sim: Simulation,
    start: BlockPosition,
    end: BlockPosition,
    destination: BlockPosition,
    origin: str | None = None,
    target: str | None = None,
    mask: str = "replace",
    only: BlockPredicate | None = None,
    mode: str = "normal",
    strict: str | None = None,
) -> Action:
    test = block_test(sim, only) if only else None
    if mask == "masked":
        test = BlockTest(sim, lambda state: state.id not in AIRS)

    def run(source: Source) -> int:
        from_dimension, to_dimension = origin or source.dimension, target or source.dimension
        region = region_in_world(sim, from_dimension, start(source), end(source))
        corner = require_in_world(sim, to_dimension, destination(source))
        if mode == "normal" and from_dimension == to_dimension and region.overlaps(region.moved_to(corner)):
            raise CommandFailed("The destination overlaps the source; add 'force' or 'move' to allow that")
        _require_small(sim, region)
        copy = bulk.Copy(sim, from_dimension, region, offset_between(region.low, corner), test)
        require_all_loaded(sim, from_dimension, *region)
        require_all_loaded(sim, to_dimension, *copy.destination)
        updates = Clone(copy, level_of(sim, from_dimension), level_of(sim, to_dimension), mode == "move")
        if mode == "move":
            copy.erase_original()
        count = copy.paste(to_dimension, erased=mode == "move")
        if not strict:
            updates.finish()
        if not count:
            raise NothingToDo("The clone copied no block")
        source.tell(f"Cloned {counted(count, 'block')}", "clone.success", count)
        return count

    return run


@command("fillbiome <start> <end> <biome> [replace <only>]")
def fillbiome(
    sim: Simulation, start: BlockPosition, end: BlockPosition, biome: str, only: IdOrTag | None = None
) -> Action:
    biome_ids(sim, IdOrTag(biome))
    replaced = biome_ids(sim, only) if only else None
    counts_changes = sim.game.at_least("26.3")

    def run(source: Source) -> int:
        dimension = source.dimension
        region = Region(*map(cell_of, region_in_world(sim, dimension, start(source), end(source))))
        _require_small(sim, region)
        count = 0
        for cell in region.positions(step=4):
            sim.runner.check_interrupt()
            old = biome_at(sim, dimension, cell)
            if replaced is None or old in replaced:
                count += old != biome or not counts_changes
                if old != biome:
                    set_biome(sim.world, dimension, cell, biome)
        if counts_changes and not count:
            raise NothingToDo("The fill changed no biome")
        source.tell(f"Set {counted(count, 'biome cell')} to {biome}")
        return count

    return run
