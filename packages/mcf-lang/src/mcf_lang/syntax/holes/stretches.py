"""A stretch of one expansion of a macro line, which knows where its holes are."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping, Sequence
from operator import itemgetter
from typing import Any, NamedTuple, TypeAlias

Values: TypeAlias = Mapping[str, str]
Fill: TypeAlias = Callable[[Values], Any]
"""Gives a value, or None unless the texts in the holes are plainly of the kind that it expects."""


class PrintedValues(dict[str, str]):
    """Values that still have the tags which they are the text of, so that a container need not be parsed."""

    __slots__ = ("tags",)

    def __init__(self, texts: Values, tags: Mapping[str, Any]) -> None:
        self.update(texts)
        self.tags = tags


class Hole(NamedTuple):
    name: str
    start: int
    end: int


def text_filler(parts: Sequence[str], names: Sequence[str]) -> Callable[[Values], str]:
    """Gives the text of parts with a variable between each two."""
    if len(names) == 1:
        (before, after), name = parts, names[0]
        return (lambda values: f"{before}{values[name]}{after}") if before or after else itemgetter(name)
    if not names:
        return lambda values: parts[0]
    template, pick = "%s".join(part.replace("%", "%%") for part in parts), itemgetter(*names)
    return lambda values: template % pick(values)


class Stretch(NamedTuple):
    line: str
    start: int
    end: int
    holes: Sequence[Hole]

    @property
    def text(self) -> str:
        return self.line[self.start : self.end]

    def filler(self) -> Callable[[Values], str]:
        starts = [self.start, *(hole.end for hole in self.holes)]
        ends = [*(hole.start for hole in self.holes), self.end]
        parts = [self.line[start:end] for start, end in zip(starts, ends, strict=True)]
        return text_filler(parts, [hole.name for hole in self.holes])

    def split(self, spans: Iterable[tuple[int, int]]) -> list[Stretch] | None:
        """A stretch for each span, in their order. None unless each hole lies within one of them."""
        pieces, first, holes = [], 0, self.holes
        for start, end in spans:
            last = first
            while last < len(holes) and start <= holes[last].start and holes[last].end <= end:
                last += 1
            pieces.append(Stretch(self.line, start, end, holes[first:last]))
            first = last
        return pieces if first == len(holes) else None

    def inside(self, left: int = 1, right: int = 1) -> Stretch | None:
        """Without so many characters at each end, such as brackets or quotes. None if a hole reaches them."""
        pieces = self.split([(self.start + left, self.end - right)])
        return pieces[0] if pieces else None


def members_filler(first: Sequence[Any], fills: Iterable[tuple[int, Fill | None]]) -> Fill | None:
    """Gives a list like `first`, in which the members at some places are filled."""
    members, known = list(first), []
    for place, fill_member in fills:
        if fill_member is None:
            return None
        known.append((place, fill_member))

    def fill(values: Values) -> list[Any] | None:
        filled = members.copy()
        for place, fill_member in known:
            filled[place] = member = fill_member(values)
            if member is None:
                return None
        return filled

    return fill
