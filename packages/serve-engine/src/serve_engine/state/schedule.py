"""Scheduled functions, indexed so that neither a tick nor a `schedule` command looks at the others."""

from heapq import heappop, heappush

from serve_engine.state.journal import Journal, Table

Key = tuple[int, str]
"""A due tick, and a function or `#tag`."""


class Schedule(Table[Key, int]):
    """Each value is a number that orders those due together."""

    def __init__(self, journal: Journal) -> None:
        super().__init__("scheduled", journal)
        self._ticks_of: dict[str, set[int]] = {}
        self._due_at: dict[int, set[Key]] = {}
        self._ticks: list[int] = []
        """A heap of the keys of `_due_at`, and perhaps of some that it no longer has."""

    def append(self, tick: int, name: str) -> None:
        """After all others, unless it is there already."""
        if (tick, name) not in self.rows:
            # The rows stay in the order in which they came, so the last has the highest number.
            self[tick, name] = next(reversed(self.rows.values()), 0) + 1

    def __setitem__(self, key: Key, order: int) -> None:
        Table.__setitem__(self, key, order)
        self._index(key)

    def remove(self, key: Key) -> int | None:
        if key in self.rows:
            tick, name = key
            ticks, together = self._ticks_of[name], self._due_at[tick]
            ticks.remove(tick)
            together.remove(key)
            if not ticks:
                del self._ticks_of[name]
            if not together:
                del self._due_at[tick]
        return Table.remove(self, key)

    def clear_name(self, name: str) -> int:
        """Returns how many runs there were."""
        if name not in self._ticks_of:
            return 0
        ticks = sorted(self._ticks_of[name])
        for tick in ticks:
            self.remove((tick, name))
        return len(ticks)

    def due(self, now: int) -> list[Key]:
        """In the order in which they run. They stay until they are removed."""
        ticks, passed = self._ticks, {}
        if not ticks or ticks[0] > now:
            return []
        while ticks and ticks[0] <= now:
            if together := self._due_at.get(tick := heappop(ticks)):
                passed[tick] = together
        keys: list[Key] = []
        for tick, together in passed.items():
            heappush(ticks, tick)  # An interrupt may leave some of them for the next tick.
            keys += sorted(sorted(together), key=self.rows.__getitem__) if len(together) > 1 else together
        return keys

    def restore(self, saved: dict[Key, int]) -> None:
        super().restore(saved)
        self._ticks_of, self._due_at, self._ticks = {}, {}, []
        for key in saved:
            self._index(key)

    def _index(self, key: Key) -> None:
        tick, name = key
        self._ticks_of.setdefault(name, set()).add(tick)
        if together := self._due_at.get(tick):
            together.add(key)
            return
        if len(self._ticks) > 2 * len(self._due_at):
            self._ticks = sorted(self._due_at)
        self._due_at[tick] = {key}
        heappush(self._ticks, tick)
