"""The words without which a release changes nothing, so that most lines and files pass most releases unread."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache

from mcf_lang.changes.rows import Change, Changed, Removed, Renamed, RenamedIds, Replaced
from mcf_lang.schema.definitions import definition
from mcf_lang.upgrade.converters import BY_ROWS, Converter

_WORDS = re.compile(r"\w+").findall
_IS_OPEN = re.compile(
    r"\$\(|\\u| (?:from|string|with) (?:block|entity|storage) |"
    r'"(?:source|target)"\s*:\s*"(?:this|block_entity|\w*(?:killer|attack)\w*)"'
).search
"""Macros, and data that comes from elsewhere, can need a change that none of the text's own words shows."""
_NAMES = re.compile(r"\bcode\(|[\w.]*[A-Z][\w.]*").findall


@lru_cache(maxsize=1 << 14)
def words_of(text: str) -> frozenset[str] | None:
    """None if any release may concern the text."""
    return None if _IS_OPEN(text) else frozenset(_WORDS(text))


@cache
def _names_in(version: str, name: str) -> frozenset[str]:
    found = definition(version, name)
    types = found.values() if isinstance(found, dict) else [found] if isinstance(found, str) else ()
    return frozenset(_NAMES(" ".join(types)))


def definitions_in(version: str, kind: str) -> set[str] | None:
    """Those that a kind of JSON file is made of. None if it can hold commands, and so anything."""
    resources = definition(version, "Resources")
    assert isinstance(resources, dict)
    waiting, seen = _NAMES(resources.get(f"{kind}?", "")), set[str]()
    while waiting:
        if (name := waiting.pop()) == "code(":
            return None
        if name not in seen:
            seen.add(name)
            waiting += _names_in(version, name)
    return seen


def cues_of(
    rows: Iterable[Change], converters: Iterable[Converter], commands: Iterable[str] = ()
) -> frozenset[str] | None:
    """None if the release may concern any line."""
    names = [name for row in rows for name in _old_names(row)]
    for converter in converters:
        if not converter.cues:
            return None
        names += converter.cues
    names += (re.sub(r"<\w+>|^execute (?=\w)", "", start) for start in commands)
    longest = {max(_WORDS(name), key=len, default="") for name in names if name != BY_ROWS}
    return None if "" in longest else frozenset(longest)


def _old_names(row: Change) -> Iterator[str]:
    if isinstance(row, Renamed):
        yield row.old
    elif isinstance(row, Removed | Replaced):
        yield from row.was.keys() - {"..."}
    elif isinstance(row, RenamedIds):
        yield from row.new_by_old
    elif isinstance(row, Changed) and row.owner not in ("command", "game"):
        yield from row.members.split()
