"""Filling, copying and comparing regions, a run of blocks at a time."""

from __future__ import annotations

from array import array
from collections import deque
from collections.abc import Collection

from mcf_lang.nbt import Compound, equal
from serve_engine.errors import LimitExceeded
from serve_engine.rules.blocks.block_entities import block_entity_type, require_room, stored_data
from serve_engine.rules.blocks.placing import BlockTest, build_heights, place_block
from serve_engine.rules.blocks.region import Region, locate, offset_between, positions_in, shifted_by
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.blocks import BlockPos, BlockState, SectionKey

MAX_SINGLE_BLOCKS = 1 << 18
"""How many blocks one command may handle one by one, because they hold data or are broken."""
_LAYER = 256
_LEFT_OUT = 0xFFFF
"""In a copied run, a block that the filter refused."""
_NONE_TAKEN = array("H", [_LEFT_OUT]) * 4096


def require_few(count: int) -> None:
    if count > MAX_SINGLE_BLOCKS:
        raise LimitExceeded(f"One command breaks, or edits the data of, at most {MAX_SINGLE_BLOCKS:,} blocks")


def _has_data(sim: Simulation, indices: set[int]) -> bool:
    states = sim.world.blocks.palette.states
    for index in indices:  # noqa: SIM110
        if block_entity_type(sim.game, states[index]):
            return True
    return False


def fill(
    sim: Simulation,
    dimension: str,
    region: Region,
    state: BlockState,
    nbt: Compound | None = None,
    only: BlockTest | None = None,
    skipped: Collection[BlockPos] = (),
) -> int:
    """Return the number of blocks that the game counts as changed. No neighbour is updated."""
    blocks, states = sim.world.blocks[dimension], sim.world.blocks.palette.states

    def fill_one(pos: BlockPos) -> bool:
        if pos in skipped or (only and not only(dimension, pos)):
            return False
        return place_block(sim, dimension, pos, state, nbt)

    def outcome(old: array[int]) -> tuple[array[int], int] | None:
        """The new run and its count of changes; None when its blocks need more than a new state."""
        present = {old[0]} if old.tobytes() == (old[:1] * len(old)).tobytes() else set(old)
        replaced = {index for index in present if not only or only.accepts(states[index])}
        if replaced and (_has_data(sim, {state.index, *replaced}) or (only and only.nbt is not None)):
            return None
        before = old.count(state.index) if state.index in present else 0
        if replaced == present:
            return array("H", [state.index]) * len(old), len(old) - before
        new = array("H", [state.index if index in replaced else index for index in old])
        return new, new.count(state.index) - before

    spared: dict[SectionKey, set[int]] = {}
    for key, offset in (locate(*pos) for pos in skipped):
        spared.setdefault(key, set()).add(offset)
    changed = one_by_one = 0
    outcomes: dict[bytes, tuple[array[int], int] | None] = {}
    runs = deque([(key, run) for key, run, _, _ in region.runs(stacked=not spared)])
    while runs:
        sim.runner.check_interrupt()
        key, run = runs.popleft()
        old = blocks.section(key)[run]
        content = old.tobytes()
        result = outcomes[content] = outcomes.get(content) or outcome(old)
        if result is None and len(old) > _LAYER:  # Perhaps only one of its layers needs more.
            runs.extendleft((key, slice(at, at + _LAYER)) for at in reversed(range(run.start, run.stop, _LAYER)))
        elif result is None:
            one_by_one += len(old)
            require_few(one_by_one)
            changed += sum(map(fill_one, positions_in(key, run)))
        elif result[1] and key in spared:
            kept = spared[key]
            offsets = zip(range(*run.indices(4096)), old, result[0], strict=True)
            new = array("H", [before if offset in kept else after for offset, before, after in offsets])
            blocks.edit(key)[run] = new
            changed += new.count(state.index) - old.count(state.index)
        elif result[1]:
            blocks.edit(key)[run] = result[0]
            changed += result[1]
    return changed


class Copy:
    """The blocks of a region that pass a test, and their data, as they were when it was made."""

    def __init__(
        self, sim: Simulation, dimension: str, region: Region, shift: BlockPos, only: BlockTest | None
    ) -> None:
        self._sim, self._dimension = sim, dimension
        self.region, self.shift = region, shift
        self.destination = region.moved_to(shifted_by(region.low, shift))
        self.states: set[BlockState] = set()
        """Those that it holds."""
        self._taken: dict[SectionKey, array[int]] | None = {} if only else None
        """With a test: the source's sections, with only the blocks that passed."""
        self._runs: list[tuple[SectionKey, slice, SectionKey, slice, array[int]]] = []
        self._data: dict[BlockPos, Compound] = {}
        """By shifted position."""
        blocks, states = sim.world.blocks[dimension], sim.world.blocks.palette.states
        for here, run, there, shifted in region.runs(shift):
            sim.runner.check_interrupt()
            indices = blocks.section(here)[run]
            present = set(indices)
            taken = {index for index in present if only.accepts(states[index])} if only else present
            if not taken:
                continue
            if taken != present:
                indices = array("H", [index if index in taken else _LEFT_OUT for index in indices])
            if _has_data(sim, taken) or (only and only.nbt is not None):
                places = zip(positions_in(here, run), positions_in(there, shifted), strict=True)
                for offset, (pos, destination) in enumerate(places):
                    if only and not only(dimension, pos):
                        indices[offset] = _LEFT_OUT
                    elif (data := stored_data(sim, dimension, pos)) is not None:
                        self._data[destination] = data
                require_few(len(self._data))
            self._runs.append((here, run, there, shifted, indices))
            self.states.update(map(states.__getitem__, taken))
            if self._taken is not None:
                self._taken.setdefault(here, _NONE_TAKEN[:])[run] = indices

    def took(self, pos: BlockPos) -> bool:
        if self._taken is None:
            return self.region.holds(pos)
        key, offset = locate(*pos)
        return self._taken.get(key, _NONE_TAKEN)[offset] != _LEFT_OUT

    def wrote(self, pos: BlockPos) -> bool:
        return self.took(offset_between(self.shift, pos))

    def erase_original(self) -> None:
        for here, run, _, _, indices in self._runs:
            self._write(self._dimension, here, run, array("H", [index * (index == _LEFT_OUT) for index in indices]))

    def paste(self, dimension: str, *, erased: bool) -> int:
        """Return the number of blocks that the game counts. It first makes each a barrier, so barriers add nothing."""
        heights = build_heights(self._sim, dimension)
        barrier = self._sim.world.blocks.palette.state("minecraft:barrier").index
        count = 0
        for _, _, there, run, indices in self._runs:
            if not (erased or self._data):  # Stopping would otherwise lose blocks or their contents.
                self._sim.runner.check_interrupt()
            if there[1] << 4 in heights:
                self._write(dimension, there, run, indices)
                count += len(indices) - indices.count(_LEFT_OUT) - indices.count(barrier)
        require_room(self._sim.world, len(self._data))
        for pos, data in self._data.items():
            if pos[1] in heights:
                self._sim.world.block_entities[dimension, pos] = data
        return count

    def _write(self, dimension: str, key: SectionKey, run: slice, indices: array[int]) -> None:
        world = self._sim.world
        old = world.blocks[dimension].section(key)[run]
        if world.block_entities.rows and _has_data(self._sim, set(old)):
            for pos, index in zip(positions_in(key, run), indices, strict=True):
                if index != _LEFT_OUT:
                    world.block_entities.remove((dimension, pos))
        if (new := _laid_over(indices, old)) != old:
            world.blocks[dimension].edit(key)[run] = new

    def count_if_present(self) -> int | None:
        """How many blocks it has, or None unless each is also at its shifted position."""
        sim, dimension = self._sim, self._dimension
        count = 0
        for _, _, there, run, indices in self._runs:
            found = sim.world.blocks[dimension].section(there)[run]
            if _laid_over(indices, found) != found:
                return None
            count += len(indices) - indices.count(_LEFT_OUT)
        return count if all(equal(data, stored_data(sim, dimension, pos)) for pos, data in self._data.items()) else None


def _laid_over(copied: array[int], old: array[int]) -> array[int]:
    if _LEFT_OUT not in copied:
        return copied
    return array("H", [under if index == _LEFT_OUT else index for index, under in zip(copied, old, strict=True)])
