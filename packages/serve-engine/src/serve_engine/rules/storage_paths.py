"""Plain paths into one storage, which is what most commands of most packs use."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import Any

from mcf_lang.nbt import CONTAINERS, MAX_DEPTH, Tag, equal
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import DataTarget, StorageHolder, data_target
from serve_engine.rules.nbt.paths import Path, size_for_insertion
from serve_engine.rules.selectors import EntityQuery
from serve_engine.state.storage import Owned

Getter = Callable[[Source], Tag | None]

_LEADS_NOWHERE = LookupError, TypeError, AttributeError


class StoragePath(StorageHolder, frozen=True, gc=False):
    """Takes a short cut to a container that is there, and leaves every other case to the holder's own methods."""

    path: Path
    leading: list[Any]
    last: Any
    is_key: bool
    roots: dict[str, Tag]
    owned: Owned

    def get_value(self, source: Source) -> Tag | None:
        try:
            tag = self.roots[self.id]
            for place in self.leading:
                tag = tag[place]
            return tag.get(self.last) if self.is_key else tag[self.last] if tag and type(tag) is not str else None
        except _LEADS_NOWHERE:
            return None

    def set_value(self, value: Tag, size: int = 0) -> int:
        """`size` is that of a container whose `size_for_insertion` is known."""
        last = self.last
        try:
            parent = self.roots[self.id]
            for place in self.leading:
                parent = parent[place]
            old = parent.get(last) if self.is_key else parent[last]
        except _LEADS_NOWHERE:
            return self.set(self.path, value)
        kind = type(value)
        if kind in CONTAINERS:
            size = size or size_for_insertion(self.storage, value, self.path.depth)
            if old is value or (old == value and equal(old, value)):
                return 0
        else:
            if type(old) is kind:
                if old == value or old is value:
                    return 0
                if id(parent) in self.owned and (kind is not str or len(value) <= len(old)):  # So nothing grows.
                    parent[last] = value
                    return 1
            size = 1 + len(value) // 16 if kind is str else 1
            if size == 1 and old is not None and self.is_key and id(parent) in self.owned:
                parent[last] = value
                return 1
        if not self.is_key and not (type(parent) is list and (kind is type(old) or self.sim.mixed_lists)):
            return self.set(self.path, value)
        self.storage.edit_at(self.id, self.leading, parent, size)[last] = value
        return 1

    def append_value(self, value: Tag, size: int = 0) -> int:
        kind, places = type(value), (*self.leading, self.last)
        try:
            target = self.roots[self.id]
            for place in places:
                target = target[place]
        except _LEADS_NOWHERE:
            target = None
        if type(target) is not list or (target and kind is not type(target[0]) and not self.sim.mixed_lists):
            return self.insert(self.path, -1, [value])
        if kind in CONTAINERS:
            size = size or size_for_insertion(self.storage, value, self.path.depth)
        else:
            size = 1 + len(value) // 16 if kind is str else 1
        self.storage.edit_at(self.id, places, target, size).append(value)
        return 1

    def remove_value(self) -> int:
        last = self.last
        try:
            parent = self.roots[self.id]
            for place in self.leading:
                parent = parent[place]
            if parent.get(last) is None if self.is_key else not parent or type(parent) is str or parent[last] is None:
                return 0
        except _LEADS_NOWHERE:
            return 0
        del (parent if id(parent) in self.owned else self.storage.edit_at(self.id, self.leading, parent, 0))[last]
        return 1


def storage_path(sim: Simulation, id: str | None, path: Path) -> StoragePath | None:
    """None unless there is a storage, and the path is plain."""
    if id is None or (last := path.last) is None or path.depth >= MAX_DEPTH:
        return None
    storage = sim.world.storage
    return StoragePath(sim, storage, id, path, path.leading, last, type(last) is str, storage.roots, storage.owned)


def getter(
    sim: Simulation, storage: str | None, entity: EntityQuery | None, block: BlockPosition | None, path: Path
) -> Getter:
    """Gives the value at a path, or None. It fails if there are several."""
    if place := storage_path(sim, storage, path):
        return place.get_value
    return partial(_get, data_target(sim, storage, entity, block), path)


def _get(target: DataTarget, path: Path, source: Source) -> Tag | None:
    holder = target(source)
    return path.at_most_one(holder.find(path)) if path.last is None else path.get(holder.read(path.head))
