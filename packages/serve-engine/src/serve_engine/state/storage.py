"""Command storage, copied on write."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from mcf_lang.nbt import CONTAINERS, Compound, Tag
from serve_engine.state.journal import Journal
from serve_engine.state.lookups import Lookups
from serve_engine.state.measuring import MAX_SIZE, Measurer, require_size

Owned = dict[int, Tag]
"""The containers, by `id`, that may be changed in place: each has one parent, and no journal or checkpoint has it.
The parent of an owned container is owned too."""

_MAX_OWNED = 200_000
_FEW = 8
EMPTY: Compound = {}


def own(parent: Tag, place: Any, owned: Owned) -> Tag:
    """The child of an owned container, which is copied first if it is a container and not owned."""
    child = parent[place]
    kind = type(child)
    if kind in CONTAINERS and id(child) not in owned:
        child = parent[place] = kind(child)
        owned[id(child)] = child
    return child


class Storage:
    name = "storage"

    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self.roots: dict[str, Compound] = {}
        self.owned: Owned = {}
        self.lookups = Lookups(self.owned)
        self.measure = Measurer().measure
        self._rooms: dict[str, int] = {}
        """By how many values each storage can certainly grow. It is measured only when that is used up."""
        self._noted: set[str] = set()

    def get(self, storage: str) -> Compound:
        """For a look. To keep a part of it, pass that part through `share`."""
        return self.roots.get(storage, EMPTY)

    def edit(self, storage: str, growth: int = 0) -> Compound:
        """The root, owned, which may grow by that many values. Containers below it must be owned to be changed."""
        if growth:
            room = self._rooms.get(storage, 0) - growth
            self._rooms[storage] = room if room >= 0 else MAX_SIZE - self._grown_size(storage, growth)
        root = self.roots.get(storage, EMPTY)
        if len(self.owned) > _MAX_OWNED:
            self.owned.clear()  # Lets go of containers that were replaced; the others are copied once more.
        if id(root) not in self.owned:
            root = root.copy()
            self._replace(storage, root)
            self.owned[id(root)] = root
        return root

    def edit_at(self, storage: str, places: Iterable[Any], found: Tag, growth: int) -> Tag:
        """As `edit`, for the container that was found along some keys and indices."""
        owned, rooms = self.owned, self._rooms
        if id(found) in owned and storage in rooms and (room := rooms[storage] - growth) >= 0:
            rooms[storage] = room
            return found
        tag = self.edit(storage, growth)
        for place in places:
            child = tag[place]
            tag = child if id(child) in owned else own(tag, place, owned)
        return tag

    def set(self, storage: str, root: Compound) -> None:
        self._rooms.pop(storage, None)
        self._replace(storage, root)

    def _replace(self, storage: str, root: Compound) -> None:
        if storage not in self._noted:
            self._noted.add(storage)
            self._journal.noted.append((self, storage, self.roots.get(storage)))
        self.roots[storage] = root

    def share(self, tag: Tag) -> Tag:
        """Make a tag safe to keep or to store a second time: later writes will copy it."""
        owned = self.owned
        if owned.pop(id(tag), None) is not None:
            children = tag.values() if type(tag) is dict else tag
            if len(tag) > _FEW and owned.keys().isdisjoint(map(id, children)):
                return tag
            for child in children:
                if id(child) in owned:
                    self.share(child)
        return tag

    def _grown_size(self, storage: str, growth: int) -> int:
        size = self.measure(self.share(self.get(storage)))[1] + growth
        require_size(size)
        return size

    def count_growth(self, storage: str, size: int) -> None:
        """For a write that `edit` let in once, and that went to several places."""
        self._rooms[storage] -= size

    def settle(self, key: str) -> Compound | None:
        self._noted.remove(key)
        self._journal.copied += sum(map(len, self.owned.values()))
        self.owned.clear()
        if not self.roots[key]:
            del self.roots[key]
        return self.roots.get(key)

    def save(self) -> dict[str, Compound]:
        return self.roots.copy()

    def restore(self, saved: dict[str, Compound]) -> None:
        self._rooms.clear()
        self.roots.clear()
        self.roots.update(saved)
