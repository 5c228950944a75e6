"""Holes in numbers, ranges, coordinates, names and ids."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from math import inf
from typing import Any

from msgspec.structs import astuple

from mcf_lang.arguments.values import Coordinates, IdOrTag, Range, Rotation
from mcf_lang.game.ids import parse_id
from mcf_lang.syntax.holes.stretches import Fill, Stretch, Values, members_filler

_Matcher = Callable[[str], "re.Match[str] | None"]

# None of these is long enough to be out of its type's range.
_WHOLE = r"-?[0-9]{1,9}"
_DECIMAL = r"-?(?:[0-9]{1,30}(?:\.[0-9]+)?|\.[0-9]+)"
_IS_NUMBER: dict[type, _Matcher] = {int: re.compile(_WHOLE).fullmatch, float: re.compile(_DECIMAL).fullmatch}
_IS_RANGE: dict[type, _Matcher] = {
    kind: re.compile(rf"({number})?(?:\.\.({number})?)?").fullmatch
    for kind, number in ((int, _WHOLE), (float, _DECIMAL))
}
_IS_WORD = re.compile(r"[A-Za-z0-9_.+-]+").fullmatch


def number_filler(stretch: Stretch, kind: type, least: float = -inf, most: float = inf) -> Fill:
    text, is_number = stretch.filler(), _IS_NUMBER[kind]

    def fill(values: Values) -> Any:
        word = text(values)
        return number if is_number(word) and least <= (number := kind(word)) <= most else None

    return fill


def range_filler(stretch: Stretch, kind: type, least: float = -inf) -> Fill:
    text, is_range = stretch.filler(), _IS_RANGE[kind]

    def fill(values: Values) -> Range | None:
        found = is_range(word := text(values))
        if not found or not found.lastindex:
            return None
        low = kind(found[1]) if found[1] else None
        high = kind(found[2]) if found[2] else None if ".." in word else low
        if low is None or high is None:
            return Range(low, high) if least <= (low or high or 0) else None
        return Range(low, high) if least <= low <= high else None

    return fill


def word_filler(stretch: Stretch) -> Fill:
    text = stretch.filler()
    return lambda values: word if _IS_WORD(word := text(values)) else None


def holder_filler(stretch: Stretch) -> Fill:
    text = stretch.filler()
    return lambda values: word if (word := text(values)) and word[0] != "@" and " " not in word else None


def id_filler(stretch: Stretch, wrap: Callable[[str], str | IdOrTag] = str) -> Fill:
    """For an id that need not be a known one."""
    text = stretch.filler()

    def fill(values: Values) -> str | IdOrTag | None:
        id = (word := text(values)) and parse_id(word)
        return wrap(id) if id else None

    return fill


def axes_filler(stretch: Stretch, first: Coordinates | Rotation, centre: float, whole: bool) -> Fill | None:
    """`centre` is what an absolute x or z without a point gains."""
    spans = [found.span() for found in re.compile("[^ ]+").finditer(stretch.line, stretch.start, stretch.end)]
    axes = stretch.split(spans)
    if not axes or len(axes) != stretch.text.count(" ") + 1:
        return None
    places: Sequence[int] = (0, 2) if isinstance(first, Coordinates) and len(axes) == 2 else range(len(axes))
    fills = [
        (place, _axis_filler(axis, 0.0 if place == 1 else centre, whole))
        for place, axis in zip(places, axes, strict=True)
        if axis.holes
    ]
    kind: type = type(first)
    fill = members_filler(astuple(first), fills)
    return fill and (lambda values: (filled := fill(values)) and kind(*filled))


def _axis_filler(axis: Stretch, centre: float, whole: bool) -> Fill | None:
    if axis.text[0] in "~^":
        offset = axis.inside(1, 0)
        return offset and number_filler(offset, float)
    text, is_number = axis.filler(), _IS_NUMBER[int if whole else float]
    return lambda values: float(word) + (0.0 if "." in word else centre) if is_number(word := text(values)) else None
