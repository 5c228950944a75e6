"""Finding the blocks of a region that pass a test, without looking at each."""

from __future__ import annotations

from collections.abc import Callable, Iterator

from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import Region
from serve_engine.state.blocks import BlockPos, BlockState, position_in


class Search:
    """It tests each state of the world once, so keep it for the next time."""

    def __init__(self, level: Level, wanted: Callable[[BlockState], object]) -> None:
        self._wanted, self._states = wanted, level.palette.states
        self._blocks = level.sim.world.blocks[level.dimension]
        self._indices: set[int] = set()
        self._tested = 0

    def has_candidates(self) -> bool:
        """Whether the world has ever held a state that passes."""
        if self._tested < len(self._states):
            fresh, self._tested = self._states[self._tested :], len(self._states)
            self._indices.update(state.index for state in fresh if self._wanted(state))
        return bool(self._indices)

    def within(self, region: Region, side: str | None = None) -> Iterator[BlockPos]:
        """With a `side`, in the layer that lies against that side of the region."""
        if not self.has_candidates():
            return
        offsets: dict[bytes, list[int]] = {}
        for key, run, _, _ in (region.face(side) if side else region).runs():
            indices = self._blocks.section(key)[run]
            found = offsets.get(content := indices.tobytes())
            if found is None:
                listed = () if self._indices.isdisjoint(indices) else enumerate(indices)
                found = offsets[content] = [at for at, index in listed if index in self._indices]
            for at in found:
                yield position_in(key, run.start + run.step * at)


def samples(level: Level, region: Region) -> dict[BlockState, BlockPos]:
    """Each state that the region holds, with one of its places."""
    blocks, found = level.sim.world.blocks[level.dimension], dict[int, BlockPos]()
    seen: set[bytes] = set()
    for key, run, _, _ in region.runs():
        indices = blocks.section(key)[run]
        if (content := indices.tobytes()) not in seen:
            seen.add(content)
            for index in set(indices).difference(found):
                found[index] = position_in(key, run.start + run.step * indices.index(index))
    return {level.palette.states[index]: pos for index, pos in found.items()}
