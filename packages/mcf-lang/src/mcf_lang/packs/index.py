"""Every resource of a list of packs, by kind and id."""

import os
from collections.abc import Iterable, Iterator, KeysView, Mapping
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from mcf_lang.game import Game
from mcf_lang.packs.layout import extension, folder_name
from mcf_lang.packs.pack import Pack, Resource
from mcf_lang.packs.problems import PackError, Problem
from mcf_lang.packs.tags import TagEntry, read_tag

MAX_TAG_DEPTH = 200


def load_packs(
    paths: Iterable[str | os.PathLike[str]], game: Game, *, vanilla: str | os.PathLike[str] | None = None
) -> "ResourceIndex":
    """List the packs, of which later ones win, over the data of a client JAR if there is one."""
    lowest = None if vanilla is None else Pack(Path(vanilla), game, vanilla=True)
    return ResourceIndex([Pack(Path(path), game) for path in paths], game, lowest)


class ResourceIndex:
    def __init__(self, packs: Iterable[Pack], game: Game, vanilla: Pack | None = None) -> None:
        self.game = game
        self.packs = tuple(packs)
        # A zip that holds only art must not take the place of the built-in tags.
        self.vanilla = vanilla if vanilla and vanilla.resources else None
        # Each stack runs from the lowest pack to the winner.
        self._stacks: dict[str, dict[str, list[Resource]]] = {}
        self._tags: dict[tuple[str, str], tuple[str, ...] | None] = {}
        self._tag_problems: dict[Problem, None] = {}
        self._resolving: set[tuple[str, str]] = set()
        for pack in [vanilla, *self.packs] if vanilla else self.packs:
            self._add_pack(pack)

    @property
    def problems(self) -> list[Problem]:
        """What the game would refuse or skip. Faults inside a file appear once it is read: see `resolve_tags`."""
        return list(
            dict.fromkeys([*(problem for pack in self.packs for problem in pack.problems), *self._tag_problems])
        )

    def get(self, kind: str, id: str) -> Resource | None:
        stack = self._stacks.get(kind, {}).get(id)
        return stack[-1] if stack else None

    def stack(self, kind: str, id: str) -> tuple[Resource, ...]:
        """Every pack's file for an id, the winner last."""
        return tuple(self._stacks.get(kind, {}).get(id, ()))

    def ids(self, kind: str) -> KeysView[str]:
        return self._stacks.get(kind, {}).keys()

    def kinds(self) -> KeysView[str]:
        return self._stacks.keys()

    def entries(self) -> Iterator[Resource]:
        """Every resource, overridden ones included."""
        return (resource for by_id in self._stacks.values() for stack in by_id.values() for resource in stack)

    def put(self, kind: str, id: str, text: str, source_name: str) -> Resource:
        """Lay text over all packs. Text named after one of the id's files stands in for that file instead."""
        self.remove(kind, id)
        stack = self._stacks.setdefault(kind, {}).setdefault(id, [])
        resource = next((resource for resource in stack if resource.file == source_name), None)
        if resource is None:
            stack.append(resource := Resource(kind, id, source_name))
        resource.text = text
        self._tags.clear()
        return resource

    def remove(self, kind: str, id: str) -> None:
        """Undo `put`, so that the packs' own files count again."""
        by_id = self._stacks.get(kind, {})
        stack = [resource for resource in by_id.pop(id, ()) if resource.pack is not None]
        for resource in stack:
            resource.text = None
        if stack:
            by_id[id] = stack
        self.forget_tags()

    def with_texts(self, texts: Mapping[tuple[str, str], tuple[str, str]]) -> "ResourceIndex":
        """Another index of the same packs, with only these texts and source names `put` over them."""
        index = ResourceIndex(self.packs, self.game, self.vanilla)
        for kind, by_id in index._stacks.items():
            for id, stack in by_id.items():
                if (kind, id) in texts or any(resource.text is not None for resource in stack):
                    stack[:] = [replace(resource, text=None) for resource in stack]
        for (kind, id), (text, source_name) in texts.items():
            index.put(kind, id, text, source_name)
        return index

    def forget_tags(self) -> None:
        """Call when a tag's file has changed on disk."""
        self._tags.clear()
        self._tag_problems.clear()

    def tag(self, registry: str, id: str) -> tuple[str, ...] | None:
        """A tag's members in order, or None when it does not exist or, as in the game, lacks a required member."""
        key = (registry, id)
        if key not in self._tags:
            if key in self._resolving or len(self._resolving) > MAX_TAG_DEPTH:
                return None
            self._resolving.add(key)
            try:
                self._tags[key] = self._flatten(registry, id)
            finally:
                self._resolving.remove(key)
        return self._tags[key]

    def tag_ids(self, registry: str) -> set[str]:
        """The ids of the packs' tags and of the built-in ones."""
        return {*self.ids(f"tags/{registry}"), *self.game.tags(registry)}

    def resolve_tags(self) -> None:
        """Read all of the packs' tags now, so that `problems` has their faults."""
        for pack in self.packs:
            for kind, by_id in pack.resources.items():
                for id in by_id if kind.startswith("tags/") else ():
                    self.tag(kind.removeprefix("tags/"), id)

    @cached_property
    def namespaces(self) -> frozenset[str]:
        """Those in which the packs have a resource other than a tag, to which any pack may add."""
        own = (by_id for kind, by_id in self._stacks.items() if not kind.startswith("tags/"))
        return frozenset(id.partition(":")[0] for by_id in own for id in by_id)

    def may_exist(self, registry: str, id: str) -> bool:
        """False only for an id that is surely in neither the packs nor the game."""
        if self.get(registry, id):
            return True
        if registry in ("function", "tags/function", "predicate", "item_modifier") and not self.game.registry(registry):
            return False
        game = self.game
        if id in game.registry(registry):
            return True
        # Where our list may be short, the name of a tag is still sure to be a tag that lacks its '#'.
        is_unsure = id.startswith("minecraft:") and not game.knows_vanilla(registry)
        return is_unsure and id not in game.registry(f"tags/{registry}")

    def _add_pack(self, pack: Pack) -> None:
        if pack.metadata.blocked_paths:
            for kind, by_id in self._stacks.items():
                for id in [id for id in by_id if self._is_blocked(pack, kind, id)]:
                    del by_id[id]
        for kind, resources in pack.resources.items():
            by_id = self._stacks.setdefault(kind, {})
            for id, resource in resources.items():
                by_id.setdefault(id, []).append(resource)

    def _is_blocked(self, pack: Pack, kind: str, id: str) -> bool:
        namespace, _, path = id.partition(":")
        return pack.metadata.blocks(namespace, f"{folder_name(kind, self.game)}/{path}{extension(kind)}")

    def _built_in(self, registry: str, id: str) -> list[TagEntry] | None:
        tags = self.game.tags(registry)
        if self.vanilla or id not in tags or any(self._is_blocked(pack, f"tags/{registry}", id) for pack in self.packs):
            return None
        return [TagEntry(name.removeprefix("#"), name.startswith("#"), False, "") for name in tags.entries(id)]

    def _flatten(self, registry: str, id: str) -> tuple[str, ...] | None:
        entries = self._built_in(registry, id)
        for resource in self.stack(f"tags/{registry}", id):
            try:
                replaces, added = read_tag(resource)
            except PackError as error:
                self._tag_problems[error.problem] = None
                continue
            entries = added if replaces or entries is None else entries + added
        if entries is None:
            return None
        members: list[str] = []
        complete = True
        for entry in entries:
            found = self._members(registry, entry)
            members += found or ()
            if found is None and entry.required:
                complete = False
                self._report_missing(registry, id, entry)
        return tuple(dict.fromkeys(members)) if complete else None

    def _members(self, registry: str, entry: TagEntry) -> tuple[str, ...] | None:
        if entry.is_tag:
            return self.tag(registry, entry.id)
        return (entry.id,) if self.may_exist(registry, entry.id) else None

    def _report_missing(self, registry: str, id: str, entry: TagEntry) -> None:
        name = f"#{entry.id}" if entry.is_tag else entry.id
        if entry.is_tag and (registry, entry.id) in self._resolving:
            cause = "leads back to it"
        else:
            cause = "does not load" if entry.is_tag and self.get(f"tags/{registry}", entry.id) else "does not exist"
        message = f"The game drops the whole tag '#{id}', because its entry '{name}' {cause}."
        self._tag_problems[Problem("broken-tag", message, entry.file)] = None
