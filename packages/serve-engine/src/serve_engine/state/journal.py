"""The record of what changed, so that a diff costs as much as the change and not as much as the world."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Any, Protocol, TypeVar

from serve_engine.errors import LimitExceeded

K = TypeVar("K")
V = TypeVar("V")

MAX_ROWS = 1_000_000
_WORTH_COMPACTING = 2_000
_WORDS_WORTH_MERGING = 2_000_000


class Store(Protocol):
    """A part of the world. A value that it has given to the journal or to `save` is never changed in place."""

    name: str

    def settle(self, key: Any) -> Any:
        """Return the value under a key (None when absent), and note that key again on its next write."""

    def save(self) -> Any: ...

    def restore(self, saved: Any) -> None: ...


Change = tuple[Store, Any, Any, Any]
"""A store, a key, the old value and the new one."""


class Journal:
    def __init__(self) -> None:
        self.noted: list[tuple[Store, Any, Any]] = []
        """A store appends itself, the key and the old value on the first write to a key since the last seal."""
        self.changes: list[Change] = []
        self.copied = 0
        """About how many words the stores have copied since the last drain, to keep old values as they were."""
        self.observers: list[Callable[[list[Change]], None]] = []
        """Each hears of all writes as they are closed."""
        self._last_position = self._merged = self._copied_at_merge = 0

    def seal(self) -> int:
        """Close the writes so far, and return a position in `changes`. Traces seal around each line."""
        if self.noted:
            self._close()
        self._last_position = position = len(self.changes)
        return position

    def flush(self) -> None:
        """Close the writes so far for the observers. Nobody gets a position, so `changes` keeps only the net effect."""
        if self.noted:
            self._close()
            start = self._last_position
            is_heavy = self.copied - self._copied_at_merge > _WORDS_WORTH_MERGING + 30 * self._merged
            if is_heavy or len(self.changes) - start > _WORTH_COMPACTING + 2 * self._merged:
                self.changes[start:] = merged = net_changes(self.changes[start:])
                self._merged, self._copied_at_merge = len(merged), self.copied

    def flush_only(self, wanted: Callable[[str, Any], bool], start: int = 0) -> None:
        """Of the keys from `noted[start]` on, close those that are wanted, by store name. Closing a storage makes its
        next write copy, which in a loop over a long list costs the square of its length."""
        fresh = self.noted[start:]
        if chosen := [entry for entry in fresh if wanted(entry[0].name, entry[1])]:
            noted, self.noted = self.noted, chosen
            noted[start:] = [entry for entry in fresh if not wanted(entry[0].name, entry[1])]
            try:
                self.flush()
            finally:
                self.noted = noted

    def _close(self) -> None:
        changes = self.changes
        start = len(changes)
        for store, key, old in self.noted:
            changes.append((store, key, old, store.settle(key)))
        self.noted.clear()
        for observer in self.observers:
            observer(changes[start:])

    def compact(self) -> None:
        """Forget what came and went since the last seal, so that a long request holds no more than its net effect."""
        if self.observers:  # They tell the ticks apart.
            self.flush()
        start = self._last_position
        if len(self.noted) > _WORTH_COMPACTING + 2 * (len(self.changes) - start):
            self.seal()
            self.changes[start:] = net_changes(self.changes[start:])
            self._last_position = start

    def drain(self) -> list[Change]:
        self.seal()
        changes, self.changes = self.changes, []
        self.copied = self._last_position = self._merged = self._copied_at_merge = 0
        return changes


def net_changes(changes: Iterable[Change]) -> list[Change]:
    """Keep each key's first old value and last new value."""
    merged: dict[tuple[Store, Any], Change] = {}
    for change in changes:
        store, key, _, new = change
        first = merged.get((store, key))
        merged[store, key] = change if first is None else (store, key, first[2], new)
    return [change for change in merged.values() if change[2] is not change[3]]


class Table(Mapping[K, V]):
    """A journaled mapping. Values are immutable and never None: to change one, store a new one."""

    def __init__(self, name: str, journal: Journal | None) -> None:
        """Without a journal it is bookkeeping, which checkpoints keep and no diff or snapshot shows."""
        self.name = name
        self.rows: dict[K, V] = {}
        """For reading on hot paths. The same dict for the life of the table."""
        self.journal = journal
        self._noted: set[K] = set()

    def __getitem__(self, key: K) -> V:
        return self.rows[key]

    def __iter__(self) -> Iterator[K]:
        return iter(self.rows)

    def __len__(self) -> int:
        return len(self.rows)

    def __contains__(self, key: object) -> bool:
        return key in self.rows

    __hash__ = object.__hash__
    __eq__ = object.__eq__

    def __setitem__(self, key: K, value: V) -> None:
        rows = self.rows
        if len(rows) >= MAX_ROWS and key not in rows:
            raise LimitExceeded(f"A world holds at most {MAX_ROWS:,} entries in {self.name!r}")
        if key not in self._noted:
            self._note(key)
        rows[key] = value

    def remove(self, key: K) -> V | None:
        if key not in self.rows:
            return None
        if key not in self._noted:
            self._note(key)
        return self.rows.pop(key)

    def _note(self, key: K) -> None:
        if self.journal is not None:
            self._noted.add(key)
            self.journal.noted.append((self, key, self.rows.get(key)))

    def settle(self, key: K) -> V | None:
        self._noted.discard(key)
        return self.rows.get(key)

    def save(self) -> dict[K, V]:
        return self.rows.copy()

    def restore(self, saved: dict[K, V]) -> None:
        self.rows.clear()
        self.rows.update(saved)
