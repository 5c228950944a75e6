"""The words without which a release changes no command, so that most lines pass most releases unread."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

from mcf_lang.changes.rows import Change, Changed, Removed, Renamed, RenamedIds, Replaced
from mcf_lang.upgrade.converters import Converters

_WORDS = re.compile(r"\w+").findall
_IS_OPEN = re.compile(r"\$\(|#[\w:/.-]|\\u|\b(?:data|nbt|with)\b").search
"""Macros, tags and data that comes from elsewhere can need a change that none of the line's own words shows."""


def words_of(line: str) -> frozenset[str] | None:
    """None if any release may concern the line."""
    return None if _IS_OPEN(line) else frozenset(_WORDS(line))


def cues_of(rows: Iterable[Change], converters: Converters) -> frozenset[str] | None:
    """None if the release may concern any line."""
    names = [name for row in rows for name in _old_names(row)]
    for converter in (each for listed in converters.by_owner.values() for each in listed):
        if not converter.cues:
            return None
        names += converter.cues
    names += (re.sub(r"<\w+>|^execute (?=\w)", "", start) for start in converters.by_command)
    longest = {max(_WORDS(name), key=len, default="") for name in names if name != "..."}
    return None if "" in longest else frozenset(longest)


def _old_names(row: Change) -> Iterator[str]:
    if isinstance(row, Renamed):
        yield row.old
    elif isinstance(row, Removed | Replaced):
        yield from row.was
    elif isinstance(row, RenamedIds):
        yield from row.new_by_old
    elif isinstance(row, Changed):
        yield from row.members.split()
