"""Plain paths into one storage, which is what most commands of most packs use.

Each function here runs when a line is compiled. What it returns takes a short cut to a container that is there, and
leaves every other case to the holder. A property test holds the two together.
"""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.nbt import CONTAINERS, MAX_DEPTH, Tag, equal
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import DataTarget, StorageHolder
from serve_engine.rules.nbt.paths import Path, size_for_insertion

Getter = Callable[[Source], Tag | None]
Writer = Callable[[Tag], int]

_LEADS_NOWHERE = LookupError, TypeError, AttributeError


def getter(holder: StorageHolder | None, target: DataTarget, path: Path) -> Getter:
    """Gives the one value at a path in a `data_place`, or None. It fails if there are several."""
    if path.last is None:
        return lambda source: path.at_most_one((holder or target(source)).find(path))
    if holder is None:
        return lambda source: target(source).get(path)
    roots, id, leading, last = holder.storage.roots, holder.id, path.leading, path.last
    is_key = type(last) is str

    def get(source: Source) -> Tag | None:
        try:
            tag = roots[id]
            for place in leading:
                tag = tag[place]
            return tag.get(last) if is_key else tag[last] if tag and type(tag) is not str else None
        except _LEADS_NOWHERE:
            return None

    return get


def writer(holder: StorageHolder | None, path: Path, operation: str) -> Writer | None:
    """None if there is no short cut for it."""
    if holder is None or path.last is None or path.depth >= MAX_DEPTH:
        return None
    return _setter(holder, path) if operation == "set" else _appender(holder, path) if operation == "append" else None


def _setter(holder: StorageHolder, path: Path) -> Writer:
    storage, name, leading, last = holder.storage, holder.id, path.leading, path.last
    roots, owned, is_key = storage.roots, storage.owned, type(last) is str

    def set(value: Tag) -> int:
        try:
            parent = roots[name]
            for place in leading:
                parent = parent[place]
            old = parent.get(last) if is_key else parent[last]
        except _LEADS_NOWHERE:
            return holder.set(path, value)
        kind = type(value)
        if kind in CONTAINERS:
            size = size_for_insertion(storage, value, path.depth)
            if old is value or (old == value and equal(old, value)):
                return 0
        else:
            if type(old) is kind:
                if old == value or old is value:
                    return 0
                if id(parent) in owned and (kind is not str or len(value) <= len(old)):  # So nothing grows.
                    parent[last] = value
                    return 1
            size = 1 + len(value) // 16 if kind is str else 1
        if not is_key and not (type(parent) is list and (kind is type(old) or holder.sim.mixed_lists)):
            return holder.set(path, value)
        storage.edit_at(name, leading, parent, size)[last] = value
        return 1

    return set


def _appender(holder: StorageHolder, path: Path) -> Writer:
    storage, name, places = holder.storage, holder.id, (*path.leading, path.last)

    def append(value: Tag) -> int:
        kind = type(value)
        try:
            target = storage.roots[name]
            for place in places:
                target = target[place]
        except _LEADS_NOWHERE:
            target = None
        if type(target) is not list or (target and kind is not type(target[0]) and not holder.sim.mixed_lists):
            return holder.insert(path, -1, [value])
        if kind in CONTAINERS:
            size = size_for_insertion(storage, value, path.depth)
        else:
            size = 1 + len(value) // 16 if kind is str else 1
        storage.edit_at(name, places, target, size).append(value)
        return 1

    return append


def remover(holder: StorageHolder | None, path: Path) -> Callable[[], int] | None:
    if holder is None or path.last is None:
        return None
    storage, name, leading, last = holder.storage, holder.id, path.leading, path.last
    roots, owned, is_key = storage.roots, storage.owned, type(last) is str

    def remove() -> int:
        try:
            parent = roots[name]
            for place in leading:
                parent = parent[place]
            if parent.get(last) is None if is_key else not parent or type(parent) is str or parent[last] is None:
                return 0
        except _LEADS_NOWHERE:
            return 0
        del (parent if id(parent) in owned else storage.edit_at(name, leading, parent, 0))[last]
        return 1

    return remove
