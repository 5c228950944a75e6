"""Holes in one key, index or pattern of an NBT path."""

from __future__ import annotations

import re

from mcf_lang.arguments.paths import KEY_CHARACTER
from mcf_lang.arguments.reader import scanner
from mcf_lang.arguments.values import ElementMatch, Index, Key, KeyMatch, NbtPath, PathStep, RootMatch
from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.syntax.holes.stretches import Fill, Stretch, Values, members_filler
from mcf_lang.syntax.holes.tags import compound_filler, quoted_filler
from mcf_lang.syntax.holes.words import number_filler

_IS_BARE = re.compile(f"{KEY_CHARACTER}+").fullmatch
_KEY = scanner(f"{QUOTED}|{KEY_CHARACTER}*")


def path_filler(stretch: Stretch, first: NbtPath, modern: bool) -> Fill | None:
    """Its paths have no `starts`, which only place diagnostics."""
    starts = [stretch.start + start for start in first.starts]
    ends = [end - (stretch.line[end - 1] == ".") for end in (*starts[1:], stretch.end)]
    pieces = len(starts) == len(first.steps) and stretch.split(zip(starts, ends, strict=True))
    if not pieces:
        return None
    fills = [(place, _step_filler(it, first.steps[place], modern)) for place, it in enumerate(pieces) if it.holes]
    text = stretch.filler()
    if len(fills) > 1:
        fill = members_filler(first.steps, fills)
        return fill and (lambda values: (steps := fill(values)) and NbtPath(tuple(steps), text(values)))
    [(place, fill_step)] = fills
    if not fill_step:
        return None
    first_steps = list(first.steps)

    def fill_one(values: Values) -> NbtPath | None:
        steps = first_steps.copy()
        steps[place] = step = fill_step(values)
        return None if step is None else NbtPath(tuple(steps), text(values))

    return fill_one


def _step_filler(stretch: Stretch, first: PathStep, modern: bool) -> Fill | None:
    kind: type = type(first)
    match first:
        case Key():
            fill = _key_filler(stretch)
        case KeyMatch():
            return _key_match_filler(stretch, first, modern)
        case RootMatch(pattern):
            fill = compound_filler(stretch, pattern, modern)
        case Index():
            fill = (inside := stretch.inside()) and number_filler(inside, int)
        case ElementMatch(pattern):
            fill = (inside := stretch.inside()) and compound_filler(inside, pattern, modern)
        case _:
            return None
    return fill and (lambda values: None if (value := fill(values)) is None else kind(value))


def _key_filler(stretch: Stretch) -> Fill | None:
    if stretch.line[stretch.start] in "\"'":
        fill = quoted_filler(stretch, lambda values: None)
        return fill and (lambda values: fill(values) or None)
    text = stretch.filler()

    def fill_bare(values: Values) -> str | None:
        name = text(values)
        return name if name.isalnum() or _IS_BARE(name) else None

    return fill_bare


def _key_match_filler(stretch: Stretch, first: KeyMatch, modern: bool) -> Fill | None:
    middle = _KEY(stretch.line, stretch.start).end()
    pieces = stretch.split([(stretch.start, middle), (middle, stretch.end)])
    if not pieces:
        return None
    key, pattern = pieces
    fills = [(0, _key_filler(key))] if key.holes else []
    fills += [(1, compound_filler(pattern, first.pattern, modern))] if pattern.holes else []
    fill = members_filler([first.name, first.pattern], fills)
    return fill and (lambda values: (filled := fill(values)) and KeyMatch(*filled))
