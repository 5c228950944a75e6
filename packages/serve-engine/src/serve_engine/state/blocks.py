"""Blocks, in 16x16x16 sections of palette indices for each dimension."""

from __future__ import annotations

from array import array
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from mcf_lang.game import Game
from mcf_lang.nbt import Compound
from serve_engine.errors import LimitExceeded
from serve_engine.state.journal import Journal, Table

Section: TypeAlias = "array[int]"

BlockPos = tuple[int, int, int]
SectionKey = tuple[int, int, int]
Around = tuple[int, int, int, int, int, int]
"""The palette indices of a block's neighbours, on the sides of `AROUND`."""
AROUND = "west", "east", "north", "south", "down", "up"

MAX_SECTIONS = 50_000
_FEW_BLOCKS = 64
EMPTY_SECTION = array("H", bytes(2 * 4096))
"""A section's index is `y << 8 | z << 4 | x`."""
FLAT_GROUND = {-1: "minecraft:grass_block", -2: "minecraft:dirt", -3: "minecraft:dirt", -4: "minecraft:bedrock"}
"""By y: the layers of the game's classic superflat world."""


@dataclass(frozen=True, slots=True, eq=False)
class BlockState:
    """One object for each state of a world, so `is` compares them."""

    id: str
    properties: Mapping[str, str]
    index: int

    def __str__(self) -> str:
        listed = ",".join(f"{name}={value}" for name, value in self.properties.items())
        return f"{self.id}[{listed}]" if listed else self.id


class Palette:
    """Append-only, so that an index means the same in every checkpoint. Index 0 is air."""

    def __init__(self, game: Game) -> None:
        self._game = game
        self.states = [BlockState("minecraft:air", {}, 0)]
        self.ids: set[str] = set()
        """The blocks that a world may hold, so that no tick looks for a kind that it has never had."""
        self._known: dict[tuple[object, ...], BlockState] = {("minecraft:air",): self.states[0]}

    def state(self, block: str, properties: Mapping[str, str] | None = None) -> BlockState:
        """The state with these properties, and the block's defaults for the others."""
        facts = self._game.blocks.get(block)
        complete = dict(sorted({**(facts.defaults if facts else {}), **(properties or {})}.items()))
        key = (block, *complete.items())
        if key not in self._known:
            self._known[key] = BlockState(block, complete, len(self.states))
            self.states.append(self._known[key])
            self.ids.add(block)
        return self._known[key]

    def align(self, other: Palette) -> None:
        """For two worlds that share sections: the one that is behind learns the other's states, in their order."""
        short, long = (self, other) if len(self.states) < len(other.states) else (other, self)
        for state in long.states[len(short.states) :]:
            short.state(state.id, state.properties)


class Dimension:
    """The blocks of one dimension."""

    def __init__(self, blocks: Blocks, name: str) -> None:
        self.name = name
        self.ground: dict[int, Section] = {}
        """By section y: what lies wherever nothing was changed."""
        self.sections: dict[SectionKey, Section] = {}
        """Those that differ from the ground. To read blocks, use `section` or `get`."""
        self.loaded_sections: dict[SectionKey, Section] = {}
        """A memo for `execute if block`, of sections that it has found loaded and inside the world."""
        self.writable: dict[SectionKey, Section] = {}
        self._blocks = blocks
        self._states = blocks.palette.states

    def lay_ground(self, layers: Mapping[int, str]) -> None:
        for y, block in layers.items():
            section, start = self.ground.setdefault(y >> 4, EMPTY_SECTION[:]), (y & 15) << 8
            section[start : start + 256] = array("H", [self._blocks.palette.state(block).index]) * 256

    def untouched(self, key: SectionKey) -> Section:
        return self.ground.get(key[1], EMPTY_SECTION)

    def section(self, key: SectionKey) -> Section:
        """For reading only."""
        return self.sections.get(key) or self.ground.get(key[1], EMPTY_SECTION)

    def get(self, x: int, y: int, z: int) -> BlockState:
        section = self.sections.get((x >> 4, y >> 4, z >> 4)) or self.ground.get(y >> 4, EMPTY_SECTION)
        return self._states[section[(y & 15) << 8 | (z & 15) << 4 | x & 15]]

    def around(self, x: int, y: int, z: int) -> Around:
        key, at = (x >> 4, y >> 4, z >> 4), (y & 15) << 8 | (z & 15) << 4 | x & 15
        here = self.section(key)
        return (
            here[at - 1] if at & 0x00F else self.section((key[0] - 1, key[1], key[2]))[at + 0x00F],
            here[at + 1] if ~at & 0x00F else self.section((key[0] + 1, key[1], key[2]))[at - 0x00F],
            here[at - 16] if at & 0x0F0 else self.section((key[0], key[1], key[2] - 1))[at + 0x0F0],
            here[at + 16] if ~at & 0x0F0 else self.section((key[0], key[1], key[2] + 1))[at - 0x0F0],
            here[at - 256] if at & 0xF00 else self.section((key[0], key[1] - 1, key[2]))[at + 0xF00],
            here[at + 256] if ~at & 0xF00 else self.section((key[0], key[1] + 1, key[2]))[at - 0xF00],
        )

    def set(self, x: int, y: int, z: int, state: BlockState) -> None:
        key, touched = (x >> 4, y >> 4, z >> 4), self._blocks.touched
        (self.writable.get(key) or self._open(key))[(y & 15) << 8 | (z & 15) << 4 | x & 15] = state.index
        size = 1 if len(touched) < _FEW_BLOCKS else 16
        touched.add((self.name, x & -size, y & -size, z & -size, size))

    def edit(self, key: SectionKey) -> Section:
        """A section that may be written in place until the current command ends."""
        self._blocks.touched.add((self.name, key[0] << 4, key[1] << 4, key[2] << 4, 16))
        return self.writable.get(key) or self._open(key)

    def _open(self, key: SectionKey) -> Section:
        old = self.sections.get(key)
        if old is None and len(self.sections) >= MAX_SECTIONS:
            raise LimitExceeded(f"A dimension holds at most {MAX_SECTIONS:,} sections of 16x16x16 blocks")
        self._blocks.journal.noted.append((self._blocks, (self.name, key), old))
        section = self.sections[key] = self.writable[key] = self.section(key)[:]
        self.loaded_sections.pop(key, None)
        return section

    def __iter__(self) -> Iterator[tuple[BlockPos, BlockState]]:
        """Every block that is neither air nor the ground."""
        for key, section in self.sections.items():
            ground = self.untouched(key)
            for offset, index in enumerate(section):
                if index and index != ground[offset]:
                    yield position_in(key, offset), self._states[index]


def position_in(key: SectionKey, offset: int) -> BlockPos:
    return key[0] << 4 | offset & 15, key[1] << 4 | offset >> 8, key[2] << 4 | offset >> 4 & 15


class Blocks:
    name = "blocks"

    def __init__(self, game: Game, journal: Journal) -> None:
        self.journal = journal
        self.palette = Palette(game)
        self.dimensions: dict[str, Dimension] = {}
        self.touched: set[tuple[str, int, int, int, int]] = set()
        """The cubes written since the entities near them were last woken: a dimension, the lowest corner, a size."""

    def __getitem__(self, name: str) -> Dimension:
        dimension = self.dimensions.get(name)
        if dimension is None:
            dimension = self.dimensions[name] = Dimension(self, name)
        return dimension

    def settle(self, key: tuple[str, SectionKey]) -> Section | None:
        dimension = self.dimensions[key[0]]
        section = dimension.writable.pop(key[1])
        self.journal.copied += len(section) // 4
        if section.tobytes() != dimension.untouched(key[1]).tobytes():
            return section
        del dimension.sections[key[1]]
        dimension.loaded_sections.pop(key[1], None)
        return None

    def forget_loaded(self) -> None:
        for dimension in self.dimensions.values():
            dimension.loaded_sections.clear()

    def save(self) -> dict[str, dict[SectionKey, Section]]:
        return {name: dimension.sections.copy() for name, dimension in self.dimensions.items()}

    def restore(self, saved: dict[str, dict[SectionKey, Section]]) -> None:
        self.forget_loaded()
        for name, dimension in self.dimensions.items():
            dimension.sections.clear()
            dimension.sections.update(saved.get(name, {}))


class BlockEntities(Table[tuple[str, BlockPos], Compound]):
    """By dimension and position, without `id`, `x`, `y` and `z`."""

    def __init__(self, journal: Journal, active_command_blocks: Table[tuple[str, BlockPos], bool]) -> None:
        super().__init__("blockEntities", journal)
        self._active_command_blocks = active_command_blocks
        self.busy: Table[tuple[str, BlockPos], bool] = Table("busyBlocks", None)
        """Those that the next tick looks at. A write puts one here: a working furnace stays, an idle one leaves."""

    def __setitem__(self, key: tuple[str, BlockPos], value: Compound) -> None:
        if value.get("auto") and not self.rows.get(key, {}).get("auto"):
            self._active_command_blocks[key] = True
        self.busy[key] = True
        super().__setitem__(key, value)
