"""Reading the generated files in ``data/``.

A file is a list of ``[mask, rows]`` groups. Bit *n* of the mask is set when the rows hold in the *n*-th version,
so a fact that several versions share is stored once.
"""

from __future__ import annotations

import json
import os
from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import Any, TypeVar

from mcf_lang.game.ids import NAMESPACE

T = TypeVar("T")


@cache
def read_file(name: str) -> Any:
    with open(os.path.join(os.path.dirname(__file__), "data", f"{name}.json"), "rb") as file:
        return json.load(file)


def read_rows(name: str, version_bit: int) -> dict[str, Any]:
    rows: dict[str, Any] = {}
    for mask, group in read_file(name):
        if mask & version_bit:
            rows.update(group)
    return rows


class LazyTable(Mapping[str, T]):
    """Facts by id. A row becomes an object when it is first asked for."""

    def __init__(self, rows: Mapping[str, Any], build: Callable[[str, Any], T]) -> None:
        self._rows = {NAMESPACE + name: row for name, row in sorted(rows.items())}
        self._build = build
        self._built: dict[str, T] = {}

    def __getitem__(self, id: str) -> T:
        value = self._built.get(id)
        if value is None:
            value = self._built[id] = self._build(id, self._rows[id])
        return value

    def get(self, id: str, default: Any = None) -> Any:
        return self._built.get(id) or (self[id] if id in self._rows else default)

    def __contains__(self, id: object) -> bool:
        return id in self._rows

    def __iter__(self) -> Iterator[str]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)
