"""Counting the lines that a tracer would record, at next to no cost for each."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from itertools import chain, repeat
from operator import length_hint


class LineCount:
    """Each line takes a ticket as it starts. No Python code runs for that until there is one line too many."""

    def __init__(self, most: int, on_excess: Callable[[], None]) -> None:
        self._most = self._unissued = most
        self._issued = repeat(True, 0)
        self._on_excess = on_excess
        self.tickets = chain.from_iterable(self._issue())

    @property
    def lines(self) -> int:
        return self._most - self._unissued - length_hint(self._issued)

    def take_back(self) -> None:
        """For a line that took its ticket, and that a limit then kept from running."""
        self._unissued += 1

    def _issue(self) -> Iterator[Iterator[bool]]:
        while self._unissued:
            self._issued, self._unissued = repeat(True, self._unissued), 0
            yield self._issued
        self._on_excess()
        yield repeat(True)
