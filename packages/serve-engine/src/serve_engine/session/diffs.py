"""The journal's changes as diffs."""

from collections.abc import Iterable, Iterator
from itertools import islice
from typing import Any

from serve_client.protocol import Diff
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.players.statistics import CLOCKS
from serve_engine.session.block_diffs import block_diffs
from serve_engine.session.nbt_diffs import TagDiffer
from serve_engine.session.shapes import diff_of, entity_outline, pointer, table_entries
from serve_engine.state.entities import EntityState
from serve_engine.state.journal import Change

# Of what an entity has outside its NBT, the rest is the engine's own bookkeeping.
_SHOWN_STATE = ("advancements", "statistics", "sneaking", "sprinting", "inputs")
_MAX_ENTITY_DIFFS_WHEN_INTERRUPTED = 200  # they are slow to spell out, and someone is waiting


class Differ:
    """One for each reply. `dropped` counts the changes that were left out of it."""

    def __init__(self, sim: Simulation) -> None:
        self._sim = sim
        self._tags = TagDiffer(sim.game)
        self.dropped = 0

    def diffs(self, changes: Iterable[Change], limit: int) -> list[Diff]:
        """Each part of the world gets up to `limit` diffs, so that many scores cannot hide one block."""
        by_store: dict[str, list[Change]] = {}
        for change in changes:
            by_store.setdefault(change[0].name, []).append(change)
        diffs: list[Diff] = []
        for store, group in by_store.items():
            if store == "blocks":
                diffs += block_diffs(group, self._sim.world.blocks)
                continue
            hurried = store == "entities" and self._sim.runner.interrupted
            end = len(diffs) + (min(limit, _MAX_ENTITY_DIFFS_WHEN_INTERRUPTED) if hurried else limit)
            for done, (_, key, old, new) in enumerate(group, 1):
                found = self._of(store, key, old, new)
                diffs += islice(found, end - len(diffs))
                if len(diffs) == end:
                    # The rest are not taken apart, so each counts as one.
                    self.dropped += sum(1 for _ in found) + sum(change[2] != change[3] for change in group[done:])
                    break
        diffs.sort(key=lambda diff: diff.path)
        return diffs

    def _of(self, store: str, key: Any, old: Any, new: Any) -> Iterator[Diff]:
        if store == "scores":
            if old != new:
                diff = diff_of(pointer(store, *key), old, new)
                diff.subject = holder.type if (holder := self._sim.world.entities.by_uuid.get(key[1])) else None
                yield diff
        elif store == "storage":
            yield from self._tags.diffs(pointer(store, key), old or {}, new or {})
        elif store == "blockEntities":
            yield from self._tags.diffs(pointer("blocks", *key, "nbt"), old, new)
        elif store == "entities":
            for diff in self._of_entity(pointer(store, key), old, new):
                diff.subject = (new or old).name or (new or old).type
                yield diff
        else:
            before, after = (table_entries(store, key, value) for value in (old, new))
            for place in before | after:
                yield from json_diffs(pointer(*place), before.get(place), after.get(place))

    def _of_entity(self, path: str, old: EntityState | None, new: EntityState | None) -> Iterator[Diff]:
        if old and new:
            yield from json_diffs(path, entity_outline(old), entity_outline(new))
            if old.data is not new.data:
                yield from self._tags.diffs(f"{path}/nbt", old.data, new.data)
            if old.hidden is not new.hidden:
                for key in _SHOWN_STATE:
                    for diff in self._tags.diffs(f"{path}/{key}", _shown(old, key), _shown(new, key)):
                        diff.nbt_path = None  # `data get` does not reach these
                        yield diff
        elif state := old or new:
            nbt, snbt = self._tags.describe(state.data)
            whole = {**entity_outline(state), "nbt": nbt}
            yield Diff(path, "added", None, whole, None, snbt) if new else Diff(path, "removed", whole, None, snbt)


def _shown(state: EntityState, key: str) -> Any:
    """The statistics that count ticks are kept as offsets, and like the game time they are no news."""
    value = state.hidden.get(key)
    if key == "statistics" and value:
        return {name: count for name, count in value.items() if name not in CLOCKS} or None
    return value


def json_diffs(path: str, before: Any, after: Any, *, into_lists: bool = False) -> Iterator[Diff]:
    if into_lists and isinstance(before, list) and isinstance(after, list):
        before, after = dict(enumerate(before)), dict(enumerate(after))
    if isinstance(before, dict) and isinstance(after, dict):
        for key in {**before, **after}:
            if before.get(key) != after.get(key):
                yield from json_diffs(path + pointer(key), before.get(key), after.get(key), into_lists=into_lists)
    elif before != after:
        yield diff_of(path, before, after)
