"""Finding the elements of a list that match a compound. Packs look rows up in long tables that way."""

from __future__ import annotations

from collections.abc import Container

from mcf_lang.nbt import CONTAINERS, Compound, Tag, matches

_LONG = 8
_SCANS_BEFORE_INDEXING = 3
_MAX_ROWS = 200_000


class _Column:
    """Where each plain value of one key stands in a list that no longer changes."""

    __slots__ = ("places", "rows", "scans")

    def __init__(self, rows: list[Tag]) -> None:
        self.rows = rows  # Holding the list keeps its id from being used again.
        self.scans = 0
        self.places: dict[Tag, list[int]] | None = None


class Lookups:
    """The indexes of one world's storage."""

    def __init__(self, owned: Container[int]) -> None:
        self._owned = owned
        self._columns: dict[tuple[int, str], _Column] = {}
        self._rows = 0

    def places(self, rows: list[Tag], key: str) -> dict[Tag, list[int]] | None:
        """None for a list that may still change, or that is not worth an index so far."""
        if id(rows) in self._owned:
            return None
        column = self._columns.get((id(rows), key))
        if column is None:
            self._rows += len(rows)
            if self._rows > _MAX_ROWS:
                self._columns, self._rows = {}, len(rows)
            column = self._columns[id(rows), key] = _Column(rows)
        column.scans += 1
        if column.places is None and column.scans > _SCANS_BEFORE_INDEXING:
            column.places = {}
            for index, row in enumerate(rows):
                if type(row) is dict and not isinstance(value := row.get(key), (dict, list)):
                    column.places.setdefault(value, []).append(index)
        return column.places


def matching(pattern: Compound, rows: list[Tag], lookups: Lookups | None) -> list[int]:
    """One plain value of the pattern sifts the rows first."""
    for key, wanted in pattern.items():
        if type(wanted) not in CONTAINERS:
            found = []
            if lookups and len(rows) >= _LONG and (places := lookups.places(rows, key)) is not None:
                for index in places.get(wanted, ()):
                    if matches(pattern, rows[index]):
                        found.append(index)
            else:
                for index, row in enumerate(rows):
                    if type(row) is dict and row.get(key) == wanted and matches(pattern, row):
                        found.append(index)
            return found
    return [index for index, row in enumerate(rows) if matches(pattern, row)]
