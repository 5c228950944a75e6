"""The table of changes: what each release did to the types of data. `rows.py` says how to read it.

The rows are model-labelled, from knowledge of the game and from the facts in Spyglass's schemas.
"""

from __future__ import annotations

from collections import defaultdict
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mcf_lang.changes.rows import Change

RELEASES = (
    *("1.13", "1.14", "1.16", "1.17", "1.20"),
    *("1.20.2", "1.20.3", "1.20.5", "1.21", "1.21.2", "1.21.4", "1.21.5", "1.21.6", "1.21.9", "1.21.11"),
    *("26.1", "26.2", "26.3"),
)
"""Those that changed a type, oldest first."""


def changes_in(release: str) -> list[Change]:
    changes: list[Change] = import_module(f"{__name__}.v{release.replace('.', '_')}").CHANGES
    return changes


@cache
def changes_by_owner(release: str) -> dict[str, list[Change]]:
    found = defaultdict(list)
    for change in changes_in(release):
        for owner in change.owner.split():
            found[owner].append(change)
    return dict(found)
