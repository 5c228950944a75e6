"""What each type's name stands for in each version."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from mcf_lang.changes import RELEASES, changes_by_owner
from mcf_lang.game.storage import read_rows
from mcf_lang.game.versions import VERSIONS, release_order

if TYPE_CHECKING:
    from mcf_lang.changes.rows import Definition

OLDEST_GENERATED = "26.1"


@cache
def _generated(version: str) -> dict[str, Definition]:
    return read_rows("types", 1 << VERSIONS.index(version))


def definition(version: str, name: str) -> Definition | None:
    """Generated from 26.1 on. Before that it is the definition of 26.1, with the changes since undone."""
    order, newest = release_order(version), release_order(OLDEST_GENERATED)
    if order >= newest:
        return _generated(version).get(name)
    found = _generated(OLDEST_GENERATED).get(name)
    for release in reversed(RELEASES):
        if order < release_order(release) <= newest:
            for change in reversed(changes_by_owner(release).get(name, ())):
                found = change.undo(found)
    return found


def members_of(version: str, switch: str, kind: str) -> tuple[list[str], frozenset[str]]:
    """The definitions that make up one kind of a switch, its own first, and all of their keys. No type is built."""
    cases = definition(version, switch)
    assert isinstance(cases, dict)
    owners, keys = [], set[str]()
    waiting = [*cases.get(kind, "").split(" & "), cases["..."]]
    for name in waiting:
        if name not in owners and isinstance(found := definition(version, name), dict):
            owners.append(name)
            keys.update(key.rstrip("?") for key in found if key != "...")
            waiting += found.get("...", "").split(" & ")
    return owners, frozenset(keys)
