"""The three holders of NBT (storage, entity and block) behind one interface."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from mcf_lang.nbt import Compound, Tag, matches
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.block_entities import read_block_nbt, stored_data, write_block_nbt
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.messages import Message
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities import entity_nbt
from serve_engine.rules.environment.chunks import require_loaded
from serve_engine.rules.nbt.paths import Path, size_for_insertion
from serve_engine.rules.selectors import EntityQuery
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity
from serve_engine.state.measuring import require_size
from serve_engine.state.storage import EMPTY, Owned, Storage
from serve_engine.state.world import World

_WORTH_MEASURING = 100

Edit = Callable[[Compound, Any, Owned], int]
"""Changes an owned root with a value, and returns how many values changed."""


class Holder(Struct, frozen=True, gc=False):
    """Pass what is kept of its data through `world.storage.share`. The writers return how many values changed."""

    sim: Simulation

    @property
    def name(self) -> str:
        raise NotImplementedError

    def subject(self) -> Message:
        """Its part of the keys and the arguments of the game's messages."""
        raise NotImplementedError

    def read(self, key: str | None = None) -> Compound:
        """The data, or at least that top-level key of it. Of an entity or a block it is a new compound."""
        raise NotImplementedError

    def change(self, key: str | None, edit: Edit, value: Tag, growth: int = 0) -> int:
        raise NotImplementedError

    def find(self, path: Path) -> list[Tag]:
        return path.find(self.read(path.head))

    def matches(self, pattern: Compound) -> bool:
        return matches(pattern, self.read())

    def set(self, path: Path, value: Tag) -> int:
        return self.change(path.head, path.set, value, size_for_insertion(self.sim.world.storage, value, path.depth))

    def insert(self, path: Path, index: int, values: list[Tag]) -> int:
        size = sum(size_for_insertion(self.sim.world.storage, value, path.depth) for value in values)
        return self.change(path.head, lambda root, tags, owned: path.insert(root, index, tags, owned), values, size)

    def remove(self, path: Path) -> int:
        return self.change(path.head, path.remove, None)


DataTarget = Callable[["Source"], Holder]


class StorageHolder(Holder, frozen=True, gc=False):
    storage: Storage
    id: str

    @property
    def name(self) -> str:
        return f"storage {self.id}"

    def subject(self) -> Message:
        return Message("storage", (self.id,))

    def read(self, key: str | None = None) -> Compound:
        return self.storage.roots.get(self.id, EMPTY)

    def change(self, key: str | None, edit: Edit, value: Tag, growth: int = 0) -> int:
        storage = self.storage
        changed = edit(storage.edit(self.id, growth), value, storage.owned)
        if changed > 1 and growth:
            storage.count_growth(self.id, growth * (changed - 1))
        return changed

    def find(self, path: Path) -> list[Tag]:
        return path.find(self.storage.roots.get(self.id, EMPTY), self.storage.lookups)

    def matches(self, pattern: Compound) -> bool:
        return matches(pattern, self.storage.roots.get(self.id, EMPTY))


class EntityHolder(Holder, frozen=True, gc=False):
    entity: Entity

    @property
    def name(self) -> str:
        return f"entity {self.entity.holder}"

    def subject(self) -> Message:
        return Message("entity", (self.entity,))

    def read(self, key: str | None = None) -> Compound:
        if meter := self.sim.meter:
            meter.saved(self.entity)
        if key is None:
            return entity_nbt.read_nbt(self.sim, self.entity)
        field = entity_nbt.read_field(self.sim, self.entity, key)
        return {} if field is None else {key: field}

    def matches(self, pattern: Compound) -> bool:
        return entity_nbt.has_nbt(self.sim, pattern, self.entity)

    def change(self, key: str | None, edit: Edit, value: Tag, growth: int = 0) -> int:
        root = self.read(key)
        changed = _edit_copy(self.sim.world, root, edit, value, growth)
        if changed and (meter := self.sim.meter) and self.entity.name is None:
            meter.loaded(self.entity)
        if changed and key is None:
            entity_nbt.write_nbt(self.sim, self.entity, root)
        elif changed and key is not None:
            entity_nbt.write_field(self.sim, self.entity, key, root.get(key))
        return changed


class BlockHolder(Holder, frozen=True, gc=False):
    dimension: str
    pos: BlockPos

    def __post_init__(self) -> None:
        require_loaded(self.sim, self.dimension, self.pos)
        if stored_data(self.sim, self.dimension, self.pos) is None:
            self.read()  # which fails

    @property
    def name(self) -> str:
        return "block {} {} {}".format(*self.pos)

    def subject(self) -> Message:
        return Message("block", self.pos)

    def read(self, key: str | None = None) -> Compound:
        data = read_block_nbt(self.sim, self.dimension, self.pos)
        if data is None:
            raise CommandFailed(f"The {self.name} is not a block entity")
        if key == "LastOutput" and (command := self.sim.world.reworded_outputs.rows.get((self.dimension, self.pos))):
            self.sim.left_out(
                f"This `LastOutput` of `{command}` has the game's time stamp, but is in part in our own words"
            )
        return data

    def change(self, key: str | None, edit: Edit, value: Tag, growth: int = 0) -> int:
        root = self.read()
        if changed := _edit_copy(self.sim.world, root, edit, value, growth):
            write_block_nbt(self.sim, self.dimension, self.pos, root)
        return changed


def _edit_copy(world: World, root: Compound, edit: Edit, value: Tag, growth: int) -> int:
    if growth > _WORTH_MEASURING:
        require_size(growth + world.storage.measure(root.copy())[1])
    return edit(root, value, {})


def data_target(
    sim: Simulation, storage: str | None = None, entity: EntityQuery | None = None, block: BlockPosition | None = None
) -> DataTarget:
    if entity is not None:
        return lambda source: EntityHolder(sim, entity.one(source))
    if block is not None:
        return lambda source: BlockHolder(sim, source.dimension, block(source))
    assert storage is not None
    holder = StorageHolder(sim, sim.world.storage, storage)
    return lambda source: holder
