"""Reading and writing through NBT paths.

Writers take a root that the caller owns, and copy each container on the way down unless it is in `owned`.
"""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, NoReturn

from mcf_lang.arguments.values import AllElements, ElementMatch, Index, Key, KeyMatch, NbtPath, PathStep, RootMatch
from mcf_lang.nbt import MAX_DEPTH, Compound, Tag, equal, matches
from serve_engine.errors import CommandFailed
from serve_engine.rules.nbt.containers import as_element
from serve_engine.state.lookups import Lookups, matching
from serve_engine.state.measuring import require_copies, require_size
from serve_engine.state.storage import Owned, Storage, own


def _places(step: PathStep, parent: Tag) -> Sequence[Any]:
    """The keys or indices that a step selects in one container."""
    if type(step) is Key:
        return (step.name,) if type(parent) is dict and step.name in parent else ()
    if type(step) is KeyMatch:
        return (step.name,) if type(parent) is dict and matches(step.pattern, parent.get(step.name)) else ()
    if not isinstance(parent, list):
        return ()
    if type(step) is Index:
        return (step.index,) if -len(parent) <= step.index < len(parent) else ()
    return matching(step.pattern, parent, None) if type(step) is ElementMatch else range(len(parent))


class Path:
    __slots__ = ("_mixed_lists", "_steps", "depth", "head", "last", "leading", "root_pattern", "text")

    def __init__(self, path: NbtPath, mixed_lists: bool = True) -> None:
        steps: tuple[Any, ...] = path.steps
        self.text = path.text
        self.depth = len(steps)
        self._mixed_lists, self._steps = mixed_lists, steps
        self.root_pattern: Compound | None = None
        self.head: str | None = getattr(steps[0], "name", None)
        """The only top-level key that the path touches, if there is just one."""
        leading: list[Any] = []
        self.leading = leading
        """The keys and indices that the path starts with, but for its last step."""
        for step in steps:
            if type(step) is Key:
                leading.append(step.name)
            elif type(step) is Index:
                leading.append(step.index)
            else:
                self.last: Any = None
                """Of a plain path, which has only keys and indices: the last of them."""
                if type(step) is RootMatch:
                    self.root_pattern, self._steps = step.pattern, steps[1:]
                return
        self.last = leading.pop()

    def get(self, tag: Tag) -> Tag | None:
        """What a plain path leads to from a root."""
        try:
            for place in self.leading:
                tag = tag[place]
            place = self.last
            if type(tag) is dict:
                return tag.get(place)
            return tag[place] if tag and type(tag) is not str else None
        except (LookupError, TypeError):
            return None

    def find(self, root: Compound, lookups: Lookups | None = None) -> list[Tag]:
        if self.last is not None:
            return [] if (tag := self.get(root)) is None else [tag]
        if self.root_pattern is not None and not matches(self.root_pattern, root):
            return []
        tag = root
        try:
            for place in self.leading:
                tag = tag[place]
        except (LookupError, TypeError):
            return []
        tags = [tag]  # If an index went into a string, the next step finds nothing in that.
        for step in self._steps[len(self.leading) :]:
            parents, tags, kind = tags, [], type(step)
            for parent in parents:
                if kind is Key:
                    if type(parent) is dict and step.name in parent:
                        tags.append(parent[step.name])
                elif kind is ElementMatch and type(parent) is list:
                    for place in matching(step.pattern, parent, lookups):
                        tags.append(parent[place])
                elif kind is AllElements and type(parent) is list:
                    tags += parent
                else:
                    for place in _places(step, parent):
                        tags.append(parent[place])
            if not tags:
                break
        return tags

    def before_pattern(self) -> tuple[Path, Compound] | None:
        """If it is a plain path with a pattern at its end: those two."""
        if (
            len(self.leading) != self.depth - 1
            or self.root_pattern is not None
            or type(last := self._steps[-1]) is not KeyMatch
        ):
            return None
        return Path(NbtPath((*self._steps[:-1], Key(last.name)), self.text)), last.pattern

    def stops_at(self, root: Compound) -> tuple[list[PathStep], PathStep, list[Tag]] | None:
        """If nothing is found: the steps that led somewhere, the one that did not, and the values that it looked in."""
        if self.root_pattern is not None and not self._start(root):
            return [], RootMatch(self.root_pattern), [root]
        tags: list[Tag] = [root]
        for index, step in enumerate(self._steps):
            parents, tags = tags, [parent[place] for parent in tags for place in _places(step, parent)]
            if not tags:
                return list(self._steps[:index]), step, parents
        return None

    def at_most_one(self, tags: list[Tag]) -> Tag | None:
        """Of what the path matched."""
        if len(tags) > 1:
            raise CommandFailed(f"The path {self.text} matches {len(tags)} values, and one is needed")
        return tags[0] if tags else None

    def set(self, root: Compound, value: Tag, owned: Owned) -> int:
        """Returns how many values changed, as the other writers do."""
        if not self._steps:
            return 0
        step = self._steps[-1]
        changed = 0
        parents = self._descend(root, len(self._steps) - 1, owned, dict)
        if self.last is None:
            require_copies(sum(len(_places(step, parent)) or 1 for parent in parents), value)
        for parent in parents or self.not_found():
            if type(step) is Key:
                if type(parent) is dict and not (step.name in parent and equal(value, parent[step.name])):
                    parent[step.name] = value
                    changed += 1
            elif isinstance(step, AllElements):
                changed += self._set_all(parent, value)
            else:
                for place in _places(step, parent):
                    new = value if type(parent) is dict else as_element(parent, value, self._mixed_lists)
                    if new is not None and not equal(value, parent[place]):
                        parent[place] = new
                        changed += 1
        return changed

    def _set_all(self, parent: Tag, value: Tag) -> int:
        if not isinstance(parent, list):
            return 0
        changed = sum(not equal(value, element) for element in parent) if parent else 1
        if changed:
            size = len(parent) or 1
            parent.clear()
            if (element := as_element(parent, value, self._mixed_lists)) is None:
                return 0
            parent += [element] * size
        return changed

    def insert(self, root: Compound, index: int, values: list[Tag], owned: Owned) -> int:
        changed = 0
        targets = self._targets(root, owned, list, values)
        for target in targets:
            if not isinstance(target, list):
                raise CommandFailed(f"The value at {self.text} is not a list")
            size = len(target)
            at = size + index + 1 if index < 0 else index
            if not 0 <= at <= size:
                raise CommandFailed(f"The index {index} is outside the list at {self.text}, of length {size}")
            if self._mixed_lists and type(target) is list:
                target[at:at] = values
            else:
                for value in values:
                    if (element := as_element(target, value, self._mixed_lists)) is not None:
                        target.insert(at + len(target) - size, element)
            changed += len(target) > size
        return changed

    def merge(self, root: Compound, addition: Compound, owned: Owned) -> int:
        changed = 0
        targets = self._targets(root, owned, dict, addition)
        for target in targets:
            if type(target) is not dict:
                raise CommandFailed(f"The value at {self.text} is not a compound")
            changed += merge_into(target, addition, owned)
        return changed

    def remove(self, root: Compound, _: None, owned: Owned) -> int:
        if not self._steps:
            return 0
        removed = 0
        for parent in self._descend(root, len(self._steps) - 1, owned, None):
            for place in reversed(_places(self._steps[-1], parent)):
                del parent[place]
                removed += 1
        return removed

    def _start(self, root: Compound) -> list[Tag]:
        return [root] if self.root_pattern is None or matches(self.root_pattern, root) else []

    def _targets(self, root: Compound, owned: Owned, kind: type, addition: Tag) -> list[Tag]:
        """The containers that the whole path leads to, which are about to take an addition."""
        targets = self._descend(root, len(self._steps), owned, kind) or self.not_found()
        require_copies(len(targets), addition)
        return targets

    def _descend(self, root: Compound, count: int, owned: Owned, last_kind: type | None) -> list[Tag]:
        """Follow the first steps, owning what they reach. With a `last_kind`, missing containers are created."""
        tag: Tag = root
        done, steps = 0, self._steps
        for place in self.leading:
            if type(tag) is dict and place in tag:
                tag = own(tag, place, owned)
            elif type(tag) is dict and last_kind and type(place) is str and type(steps[done + 1]) is Key:
                tag[place] = {}
                tag = own(tag, place, owned)
            else:
                break
            done += 1
        tags = [tag] if self.root_pattern is None else self._start(root)
        for number, step in enumerate(steps[done:count], done + 1):
            parents, tags, kind = tags, [], last_kind
            if kind and len(parents) > 1:
                require_size(len(parents) * (count - number + 1))
            if kind and number < len(steps):
                kind = dict if type(steps[number]) in (Key, KeyMatch) else list
            for parent in parents:
                for place in _places(step, parent) or _add(step, parent, kind):
                    tags.append(own(parent, place, owned))
        return tags

    def not_found(self) -> NoReturn:
        raise CommandFailed(f"Nothing matches the path {self.text}")


def _add(step: PathStep, parent: Tag, kind: type | None) -> Sequence[Any]:
    """For a step that selects nothing: add what it would select, of the given kind, and give its place."""
    if kind is None:
        return ()
    if isinstance(step, (Key, KeyMatch)) and type(parent) is dict and step.name not in parent:
        parent[step.name] = kind() if isinstance(step, Key) else step.pattern
        return (step.name,)
    if isinstance(step, (AllElements, ElementMatch)) and type(parent) is list:
        parent.append(kind() if isinstance(step, AllElements) else step.pattern)
        return (-1,)
    return ()


def merge_into(target: Compound, addition: Compound, owned: Owned) -> bool:
    """Merge into an owned compound, and say whether that changed it."""
    changed = False
    for key, value in addition.items():
        old = target.get(key)
        kind = type(value)
        if kind is dict and type(old) is dict:
            changed |= merge_into(own(target, key, owned), value, owned)
        elif kind is not type(old) or not equal(value, old):
            target[key] = value
            changed = True
    return changed


def size_for_insertion(storage: Storage, tag: Tag, depth: int) -> int:
    """Share a tag that is about to be stored at that depth, check how deep it would reach, and return its size."""
    if id(tag) in storage.owned:
        storage.share(tag)
    below, size, _ = storage.measure(tag)
    if depth + below >= MAX_DEPTH:
        raise CommandFailed(f"The data would be nested more than {MAX_DEPTH} levels deep")
    return size
