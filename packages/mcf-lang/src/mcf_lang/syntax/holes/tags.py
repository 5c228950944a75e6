"""Holes in SNBT. Only the smallest value that holds a hole is made anew, with the containers around it."""

from __future__ import annotations

import re
from collections.abc import Iterator
from typing import Any

from mcf_lang.arguments.reader import scanner
from mcf_lang.nbt import CONTAINERS, MAX_DEPTH, SnbtError, Tag
from mcf_lang.nbt.reading_back import read_back
from mcf_lang.nbt.snbt import QUOTED, SMALL_INT, WORD, read_snbt
from mcf_lang.nbt.snbt_scalars import join_surrogates, modern_scalar, old_scalar
from mcf_lang.syntax.holes.stretches import Fill, PrintedValues, Stretch, Values

_SCALAR = re.compile(f"({SMALL_INT})|{WORD}").fullmatch
_OPENING = scanner(r"\[\s*[BIL]\s*;|.")
_UP_TO_MEMBER = scanner(rf"\s*,?\s*(?:{WORD}|{QUOTED})\s*:\s*|")
_UP_TO_ELEMENT = scanner(r"\s*,?\s*")
_MAX_LEVELS = 16


def tag_filler(stretch: Stretch, first: Tag, modern: bool, level: int = 0) -> Fill:
    """The stretch is the whole text of `first`, and a comma, a closing bracket or the end of the line follows it."""
    opener = stretch.line[stretch.start]
    if opener in "{[" and level < _MAX_LEVELS and (fill := _container_filler(stretch, first, modern, level)):
        return fill
    text, (name, start, end) = stretch.filler(), stretch.holes[0]
    is_one_hole = (start, end) == (stretch.start, stretch.end) and len(stretch.holes) == 1

    def read(values: Values) -> Tag | None:
        word = text(values)
        try:
            if scalar := _SCALAR(word):
                return int(word) if scalar.lastindex else modern_scalar(word, 0) if modern else old_scalar(word)
            if is_one_hole and type(values) is PrintedValues and type(printed := values.tags[name]) in CONTAINERS:
                return read_back(printed, modern, MAX_DEPTH - level)
            if word[:1].isspace() or (level and len(word) > MAX_DEPTH - level and _may_be_too_deep(word)):
                return None
            tag, length = read_snbt(word, 0, modern, [])
        except SnbtError:
            return None
        return tag if length == len(word) else None

    return (opener in "\"'" and quoted_filler(stretch, read)) or read


def quoted_filler(stretch: Stretch, otherwise: Fill) -> Fill | None:
    """For what stands between two quotes, if it has nothing to unescape."""
    if not (inside := stretch.inside()):
        return None
    text, quote = inside.filler(), stretch.line[stretch.start]

    def fill(values: Values) -> Any:
        body = text(values)
        if quote in body or "\\" in body:
            return otherwise(values)
        return body if body.isascii() else join_surrogates(body)

    return fill


def compound_filler(stretch: Stretch, first: Tag, modern: bool) -> Fill:
    if stretch.line[stretch.start] == "{" and (fill_members := _container_filler(stretch, first, modern, 0)):
        return fill_members
    fill = tag_filler(stretch, first, modern)
    return lambda values: tag if (tag := fill(values)).__class__ is dict else None


def _may_be_too_deep(text: str) -> bool:
    return sum(map(text.count, "{[(")) >= MAX_DEPTH - _MAX_LEVELS


def _member_spans(stretch: Stretch, modern: bool) -> Iterator[tuple[int, int]]:
    line = stretch.line
    skip = _UP_TO_MEMBER if line[stretch.start] == "{" else _UP_TO_ELEMENT
    end = _OPENING(line, stretch.start).end()
    while line[_UP_TO_ELEMENT(line, end).end()] not in "]}":
        start = skip(line, end).end()
        end = read_snbt(line, start, modern, [])[1]
        yield start, end


def _container_filler(stretch: Stretch, first: Tag, modern: bool, level: int) -> Fill | None:
    try:
        members = stretch.split(_member_spans(stretch, modern))
    except SnbtError:  # An element of a long array need not be a value by itself.
        return None
    if not members or len(members) != len(first):  # A key may be written twice.
        return None
    kind = type(first)
    places = first if kind is dict else range(len(first))
    fills = [
        (place, tag_filler(member, first[place], modern, level + 1))
        for place, member in zip(places, members, strict=True)
        if member.holes
    ]
    wanted = None if kind is dict or (modern and kind is list) else type(first[0])

    def fill(values: Values) -> Tag | None:
        container = kind(first)
        for place, fill_member in fills:
            container[place] = tag = fill_member(values)
            if tag is None or (wanted and tag.__class__ is not wanted):
                return None
        return container

    return fill
