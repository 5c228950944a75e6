"""The records of completion, and which choices match what has been typed."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from itertools import islice
from typing import Literal, NamedTuple

from mcf_lang.ide.cursor import Reading
from mcf_lang.index.document import Document
from mcf_lang.index.workspace import Workspace
from mcf_lang.syntax import Expected

Kind = Literal["keyword", "function", "id", "variable", "property", "value", "snippet"]

MOST_ITEMS = 2000
_QUOTES = "\"'"


class Completion(NamedTuple):
    text: str
    kind: Kind
    detail: str = ""
    label: str = ""  # what a list shows, if not the text


class Completions(NamedTuple):
    """Each item replaces a word: `typed` is its part before the cursor, and `rest` its part after it."""

    typed: str
    items: list[Completion]
    rest: str = ""
    incomplete: bool = False  # names may be missing, because the packs are not all indexed yet


class Request(NamedTuple):
    workspace: Workspace
    document: Document
    reading: Reading  # of the line up to the cursor
    expected: Expected
    typed: str


def matching(choices: Iterable[Completion], typed: str) -> list[Completion]:
    """Those that start with the typed text, and names with a part that does: `sword` finds `iron_sword`."""
    wanted = typed.lstrip(_QUOTES).lower()
    in_part = _in_part(wanted)
    names = ((choice, choice.text.lstrip(_QUOTES).lower()) for choice in choices)
    return [choice for choice, name in names if name.startswith(wanted) or (choice.kind != "keyword" and in_part(name))]


def _in_part(wanted: str) -> Callable[[str], object]:
    namespace, colon, part = wanted.rpartition(":")
    lead = namespace + colon or "#" * wanted.startswith("#")
    return re.compile(rf"{re.escape(lead)}(?:.*[_./:#$])?{re.escape(part.removeprefix('#'))}").match


def shortlist(names: Collection[str], typed: str) -> list[str]:
    """In order. Of very many names, only those that could be among the items."""
    if len(names) <= MOST_ITEMS:
        return sorted(names)
    wanted = typed.lstrip(_QUOTES).lower()
    part, in_part = wanted.rpartition(":")[2].removeprefix("#"), _in_part(wanted)
    likely = sorted([name for name in names if part in name.lower()] if part else names)
    best = list(islice((name for name in likely if name.lower().startswith(wanted)), MOST_ITEMS))
    if len(best) == MOST_ITEMS:
        return best
    return sorted({*best, *islice((name for name in likely if in_part(name.lower())), MOST_ITEMS)})


def rank(text: str, typed: str) -> int:
    """The word that was typed comes first, then those that start with it, then the others."""
    name, wanted = text.strip(_QUOTES).lower(), typed.strip(_QUOTES).lower()
    return 0 if name == wanted else 1 if name.startswith(wanted) else 2
