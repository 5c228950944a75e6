"""Boxes of blocks, and their rows within sections."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from serve_engine.rules.core.positions import STEPS
from serve_engine.state.blocks import BlockPos, SectionKey, position_in


def offset_between(start: BlockPos, end: BlockPos) -> BlockPos:
    return end[0] - start[0], end[1] - start[1], end[2] - start[2]


def shifted_by(pos: BlockPos, shift: BlockPos) -> BlockPos:
    return pos[0] + shift[0], pos[1] + shift[1], pos[2] + shift[2]


class Region(NamedTuple):
    """Both corners are inside."""

    low: BlockPos
    high: BlockPos

    @classmethod
    def between(cls, a: BlockPos, b: BlockPos) -> Region:
        (x1, y1, z1), (x2, y2, z2) = a, b
        if x1 <= x2 and y1 <= y2 and z1 <= z2:
            return cls(a, b)
        return cls((min(x1, x2), min(y1, y2), min(z1, z2)), (max(x1, x2), max(y1, y2), max(z1, z2)))

    @property
    def volume(self) -> int:
        (x1, y1, z1), (x2, y2, z2) = self
        return (x2 - x1 + 1) * (y2 - y1 + 1) * (z2 - z1 + 1) if x1 <= x2 and y1 <= y2 and z1 <= z2 else 0

    def moved_to(self, low: BlockPos) -> Region:
        (x1, y1, z1), (x2, y2, z2) = self
        return Region(low, (low[0] + x2 - x1, low[1] + y2 - y1, low[2] + z2 - z1))

    def overlaps(self, other: Region) -> bool:
        return all(self.low[axis] <= other.high[axis] and other.low[axis] <= self.high[axis] for axis in range(3))

    def holds(self, pos: BlockPos) -> bool:
        (x1, y1, z1), (x2, y2, z2) = self
        return x1 <= pos[0] <= x2 and y1 <= pos[1] <= y2 and z1 <= pos[2] <= z2

    def face(self, side: str) -> Region:
        """The layer of blocks that lies against one side."""
        x, y, z = (
            (high + 1, high + 1) if step > 0 else (low - 1, low - 1) if step else (low, high)
            for low, high, step in zip(self.low, self.high, STEPS[side], strict=True)
        )
        return Region((x[0], y[0], z[0]), (x[1], y[1], z[1]))

    def interior(self) -> Region:
        """It may have no volume."""
        (x1, y1, z1), (x2, y2, z2) = self
        return Region((x1 + 1, y1 + 1, z1 + 1), (x2 - 1, y2 - 1, z2 - 1))

    def grown(self, level: int, upright: int) -> Region:
        return Region(shifted_by(self.low, (-level, -upright, -level)), shifted_by(self.high, (level, upright, level)))

    def shell(self) -> list[Region]:
        """The outermost layer, in parts that do not overlap."""
        if not self.interior().volume:
            return [self]
        (x1, y1, z1), (x2, y2, z2) = self
        return [
            *(Region((x1, y, z1), (x2, y, z2)) for y in (y1, y2)),
            *(Region((x1, y1 + 1, z), (x2, y2 - 1, z)) for z in (z1, z2)),
            *(Region((x, y1 + 1, z1 + 1), (x, y2 - 1, z2 - 1)) for x in (x1, x2)),
        ]

    def positions(self, step: int = 1) -> Iterator[BlockPos]:
        """In the game's order: x changes fastest, then y, then z."""
        xs, ys, zs = (range(low, high + 1, step) for low, high in zip(self.low, self.high, strict=True))
        return ((x, y, z) for z, y, x in product(zs, ys, xs))

    def runs(
        self, shift: BlockPos = (0, 0, 0), *, stacked: bool = False
    ) -> Iterator[tuple[SectionKey, slice, SectionKey, slice]]:
        """Straight lines of blocks that cover the region, each as a section and a slice of it: here, and shifted.
        With `stacked`, the whole layers of a section make one."""
        for (x, width), (y, height), (z, depth) in product(*map(_stretches, self.low, self.high, shift)):
            here, start = locate(x, y, z)
            there, shifted = locate(x + shift[0], y + shift[1], z + shift[2])
            offsets, span, step = _runs_of_box(width, height, depth, stacked)
            for offset in offsets:
                first, second = start + offset, shifted + offset
                yield here, slice(first, first + span, step), there, slice(second, second + span, step)


@lru_cache(1024)
def _runs_of_box(width: int, height: int, depth: int, stacked: bool) -> tuple[list[int], int, int]:
    """Within a section: where each run starts, from the box's corner, and the span and the step of all of them."""
    axes = [(width, 1), (depth, 16), (height, 256)] if width < 16 else [(16 * depth, 1), (1, 1), (height, 256)]
    if stacked and width == depth == 16:
        axes = [(256 * height, 1), (1, 1), (1, 1)]
    (rows, row_step), (layers, layer_step), (length, step) = sorted(axes)
    offsets = [row * row_step + layer * layer_step for row, layer in product(range(rows), range(layers))]
    return offsets, (length - 1) * step + 1, step


def _stretches(low: int, high: int, shift: int) -> list[tuple[int, int]]:
    """The start and length of each stretch of an axis that stays within one section, also when shifted."""
    if low <= high and low >> 4 == high >> 4 and low + shift >> 4 == high + shift >> 4:
        return [(low, high + 1 - low)]
    stretches = []
    while low <= high:
        length = min(high + 1 - low, 16 - (low & 15), 16 - (low + shift & 15))
        stretches.append((low, length))
        low += length
    return stretches


def locate(x: int, y: int, z: int) -> tuple[SectionKey, int]:
    return (x >> 4, y >> 4, z >> 4), (y & 15) << 8 | (z & 15) << 4 | x & 15


def positions_in(key: SectionKey, run: slice) -> list[BlockPos]:
    return [position_in(key, offset) for offset in range(*run.indices(4096))]
