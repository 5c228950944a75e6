"""Where the strings that a value refers to stand in its text."""

import re

from mcf_lang.schema.reading import Reference
from mcf_lang.schema.tree import Source

_IS_PLAIN = re.compile(r"""[^\\"'\0-\x1f]+""").fullmatch
_SPELLS_OTHERWISE = re.compile(r"\\[uUxNs/]").search
_IN_A_WORD = frozenset("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.+-")
_MOST_SEARCHED = 2_000_000  # characters, over all the strings


def plain_starts(source: Source, references: list[Reference]) -> list[int | None]:
    """Where each reference's string starts, if a search can tell, which is many times faster than reading a tree.

    It can if the string stands in the text as often as it is referred to, and always with the same meaning.
    """
    text, starts = source.text, list[int | None]([None] * len(references))
    by_string: dict[str, list[int]] = {}
    for index, reference in enumerate(references):
        by_string.setdefault(reference.written, []).append(index)
    if len(by_string) * len(text) > _MOST_SEARCHED or _SPELLS_OTHERWISE(text, source.start):
        return starts
    for string, indexes in by_string.items():
        places = _places(text, source.start, string) if _IS_PLAIN(string) else ()
        if len(places) == len(indexes) and (len(indexes) == 1 or _mean_the_same(references, indexes)):
            for index, place in zip(indexes, places, strict=True):
                starts[index] = place
    return starts


def _mean_the_same(references: list[Reference], indexes: list[int]) -> bool:
    return len({(each.kind, each.role, each.binding) for each in map(references.__getitem__, indexes)}) == 1


def _places(text: str, start: int, string: str) -> list[int]:
    """Wherever it may be a whole string or word."""
    places = []
    while (start := text.find(string, start)) >= 0:
        end = start + len(string)
        before, after = text[start - 1 : start], text[end : end + 1]
        is_bare = _IN_A_WORD.issuperset(string) and before not in _IN_A_WORD and after not in _IN_A_WORD
        if (before in "\"'" and after in "\"'\\") or is_bare:
            places.append(start)
        start += 1
    return places
