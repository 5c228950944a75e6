"""Which places in storages hold the game's own data, going by what is copied to and from entities and blocks."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from typing import NamedTuple

from mcf_lang.game.ids import namespaced
from mcf_lang.schema.catalog import Schemas
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import Type
from mcf_lang.schema.structs import Field, Struct
from mcf_lang.schema.unions import Union
from mcf_lang.upgrade.paths import type_along
from mcf_lang.upgrade.release import Mixed, Named, Release

Keys = tuple[str | int, ...]

_WRITE = re.compile(
    r"data (?:modify|merge) storage (?P<storage>\S+) (?P<key>[\w+-]*)(?P<blank> set value \[[][{}, ]+\]$)?"
).search
_MAX_PLACES = 64  # under one key. Data that is copied into a part of itself would otherwise have no end


class Place(NamedTuple):
    root: Type | str  # the type of an entity or block, or a storage's id
    keys: Keys


@lru_cache(maxsize=1 << 12)
def kind_of(type: Type | None, release: Release) -> str:
    """Types of one kind are converted alike. What the release does not touch has none."""
    if type is None or not release.touches(type):
        return ""
    if isinstance(type, Named):
        return "text" if type.name in ("StoredText", "StoredName") else type.name
    if parts := getattr(type, "options", None) if not hasattr(type, "inner") else [type.inner]:
        parts = [part for part in parts if not isinstance(part, List)] or parts  # text is also a list of itself
        return "|".join(sorted({kind_of(part, release) for part in parts} - {""}))
    if isinstance(type, List):
        return f"list of {kind_of(type.element, release)}"
    owners = getattr(type, "owners", None) or getattr(getattr(type, "kinds", None), "owners", ())
    for owner, kind in _KINDS.items():
        if owner in owners:
            return kind
    return owners[0] if owners else "data"


_KINDS = {
    **dict.fromkeys(("ItemStack", "SingleItem"), "item"),
    **dict.fromkeys(("EntityBase", "AnyEntity"), "entity"),
    **dict.fromkeys(("BlockEntity", "AnyBlockEntity"), "block entity"),
}
_ANY: dict[str, Callable[[Schemas], Type]] = {"entity": Schemas.entity, "block entity": Schemas.block_entity}


def may_hold_game_data(storage: Type | None, key: str) -> bool:
    """Whether the game's data may be under a key of a storage. An empty key stands for all."""
    is_own = isinstance(storage, Struct) and key and not (storage.owners or storage.rest or key in storage.fields)
    return storage is not None and not is_own


Places = dict[Keys, dict[str, Type]]


def blank_places(lines: Iterable[str]) -> set[Place]:
    """The keys that only ever get empty lists and compounds. A copy of such a template has no form to follow."""
    blank, filled = set[Place](), set[Place]()
    for found in filter(None, map(_WRITE, lines)):
        place = Place(namespaced(found["storage"]), (found["key"],) if found["key"] else ())
        (blank if found["blank"] else filled).add(place)
    return {place for place in blank - filled if Place(place.root, ()) not in filled}


def storage_types(copies: Iterable[tuple[Place, Place]], release: Release) -> dict[str, Type]:
    """Each copy is from one place to another, and says that both hold the same kind of data."""
    onward = list(copies)
    back = [(target, source) for source, target in onward]
    places = _TypedPlaces(release)
    places.follow([link for pair in zip(onward, back, strict=True) for link in pair])
    if places.given_up:
        # A library's arguments take any data. What one caller passes then says nothing of what the others pass.
        places = _TypedPlaces(release)
        places.follow(back, shares=True)
        places.follow(onward, shares=True)
    return {
        storage: _assembled(
            storage, release, {keys: types for group in groups.values() for keys, types in group.items()}
        )
        for storage, groups in places.found.items()
    }


class _TypedPlaces:
    def __init__(self, release: Release) -> None:
        self.found: dict[str, dict[Keys, Places]] = {}  # by storage, and then by first key
        self.given_up: set[tuple[str, Keys]] = set()
        self._release = release

    def follow(self, links: list[tuple[Place, Place]], shares: bool = False) -> None:
        """With `shares`, a place that several others fill holds only what they all hold. Other copies are listed."""
        links = [(source, target) for source, target in links if isinstance(target.root, str)]
        readers: dict[tuple[Type | str, Keys | None], list[int]] = defaultdict(list)
        fillers: dict[Place, set[Place]] = defaultdict(set)
        for index, (source, target) in enumerate(links):
            fillers[target].add(source)
            readers[source.root, source.keys[:1]].append(index)
            readers[source.root, None].append(index)
        waiting, seen = set(range(len(links))), set[tuple[Place, Keys, Type | None]]()
        while waiting:  # A link is followed again only when more is known of its source.
            for index in sorted(waiting):
                waiting.remove(index)
                source, target = links[index]
                for rest, type in list(self._held(source)):
                    others = fillers[target] if shares and isinstance(source.root, str) else ()
                    if not all(self._holds(Place(root, start + rest), type) for root, start in others):
                        continue
                    if (target, rest, type) not in seen and (rest or not _is_inside(target, source)):
                        seen.add((target, rest, type))
                        if self._record(str(target.root), keys := target.keys + rest, type):
                            waiting.update(readers[target.root, keys[:1]], readers[target.root, () if keys else None])

    def _held(self, place: Place) -> Iterable[tuple[Keys, Type | None]]:
        yield from (((), type) for type in self._types_at(*place))
        if not isinstance(place.root, str):
            return
        groups, depth = self.found.get(place.root, {}), len(place.keys)
        for group in [groups.get(place.keys[:1], {})] if depth else groups.values():
            for keys, types in group.items():
                if len(keys) > depth and keys[:depth] == place.keys:
                    yield from ((keys[depth:], type) for type in types.values())

    def _types_at(self, root: Type | str, keys: Keys) -> Iterator[Type | None]:
        """What the place is, by itself or as a part of something."""
        if not isinstance(root, str):
            yield type_along(root, keys)
        elif groups := self.found.get(root):
            for depth in range(len(keys) + 1):
                if types := groups.get(keys[: min(depth, 1)], {}).get(keys[:depth]):
                    yield from (type_along(type, keys[depth:]) for type in types.values())

    def _holds(self, place: Place, type: Type | None) -> bool:
        kind = kind_of(type, self._release)
        if kind.startswith("list of "):
            return self._holds(Place(place.root, (*place.keys, 0)), type_along(type, (0,)))
        return any(kind_of(other, self._release) == kind for other in self._types_at(*place))

    def _record(self, storage: str, keys: Keys, type: Type | None) -> bool:
        """Whether that is news."""
        kind = kind_of(type, self._release)
        if type is None or not kind or (storage, keys[:1]) in self.given_up:
            return False
        if kind.startswith("list of "):
            return self._record(storage, (*keys, 0), type_along(type, (0,)))
        known = self.found.get(storage, {}).get(keys[:1], {}).get(keys, {})
        if kind in _ANY and known.get(kind) not in (None, type, any_type := _ANY[kind](self._release.schemas)):
            known[kind] = any_type  # Entities, or blocks, of several types come here.
            return True
        if self._holds(Place(storage, keys), type) or any(keys.count(key) > 2 for key in keys if key):  # in a circle
            return False
        places = self.found.setdefault(storage, {}).setdefault(keys[:1], {})
        places.setdefault(keys, {})[kind] = type
        if len(places) > _MAX_PLACES:
            self.given_up.add((storage, keys[:1]))
            self.found[storage][keys[:1]] = {keys[:1]: {"": _mixed(storage)}}
        return True


def _is_inside(part: Place, whole: Place) -> bool:
    """The game's data is not followed into a part of itself. That copy is listed, and the rest stays clear."""
    return part.root == whole.root and part.keys[: len(whole.keys)] == whole.keys


def _mixed(storage: str) -> Mixed:
    return Mixed(f"The data passes through a place in the storage '{storage}' that holds several kinds of data")


def _assembled(storage: str, release: Release, places: Places) -> Type:
    own = places.get((), {})
    parts: dict[str | int, Places] = defaultdict(dict)
    for keys, types in places.items():
        implied = {kind_of(type_along(type, keys), release) for type in own.values()}
        if keys and not types.keys() <= implied:
            parts[keys[0]][keys[1:]] = types
    fields = {
        key: Field(key, partial(_assembled, storage, release, inner))
        for key, inner in parts.items()
        if isinstance(key, str)
    }
    if 0 in parts:
        elements = List(partial(_assembled, storage, release, parts[0]))
        others = {keys: types for keys, types in places.items() if keys[:1] != (0,)}
        if not others:
            return elements
        other = _assembled(storage, release, others)
        return _mixed(storage) if list in other.shapes else Union((elements, other))
    if len(own) == 1 and not fields:
        return next(iter(own.values()))
    structs = [[form for form in type.forms() if isinstance(form, Struct) and form.fields] for type in own.values()]
    if not all(structs):
        return _mixed(storage)
    theirs = [key for forms in structs for form in forms for key in form.fields]
    # Among several kinds every key of theirs is in doubt, and with one kind those that the pack also fills.
    doubts = {key: Field(key, partial(_mixed, storage)) for key in theirs if len(own) > 1 or key in fields}
    return Struct(fields | doubts).extending(structs[0][0]) if len(own) == 1 else Struct(fields | doubts)
