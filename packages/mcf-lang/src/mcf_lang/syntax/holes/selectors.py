"""Holes in those options of a selector that have no bearing on its other options."""

from __future__ import annotations

import re
from collections.abc import Sequence

from mcf_lang.arguments.values import Selector, SelectorOption
from mcf_lang.nbt.snbt import Mark
from mcf_lang.syntax.holes.stretches import Fill, Stretch, Values, members_filler
from mcf_lang.syntax.holes.tags import compound_filler
from mcf_lang.syntax.holes.words import number_filler, range_filler, word_filler

_SCORE = re.compile(r"=([^,}]*)")


def selector_filler(stretch: Stretch, first: Selector, marks: Sequence[Mark], modern: bool) -> Fill | None:
    """`marks` are those of reading it."""
    line, names = stretch.line, [(start, end) for start, end, kind, *_ in marks if kind == "option"]
    if not names:
        return None
    starts = [end + 1 + option.negated for (_, end), option in zip(names, first.options, strict=True)]
    ends = [*(start - 1 for start, _ in names[1:]), stretch.end - 1]
    pieces = stretch.split(zip(starts, ends, strict=True))
    # With spaces or a comma at the end, the values are not where these spans have them.
    if not pieces or any(
        line[name_end : piece.start] not in ("=", "=!")
        or line[piece.end] not in ",]"
        or piece.text != piece.text.strip().removesuffix(",")
        for (_, name_end), piece in zip(names, pieces, strict=True)
    ):
        return None
    fills = [(place, _option_filler(it, first.options[place], modern)) for place, it in enumerate(pieces) if it.holes]
    fill, text = members_filler(first.options, fills), stretch.filler()
    variable, rest = first.variable, (first.limit, first.sort, first.players_only)
    return fill and (
        lambda values: (options := fill(values)) and Selector(variable, tuple(options), *rest, text(values))
    )


def _option_filler(stretch: Stretch, first: SelectorOption, modern: bool) -> Fill | None:
    name, negated = first.name, first.negated
    fill: Fill | None
    match name:
        case "tag":
            fill = word_filler(stretch)
        case "nbt":
            fill = compound_filler(stretch, first.value, modern)
        case "scores":
            fill = _scores_filler(stretch, first)
        case "distance":
            fill = range_filler(stretch, float, least=0)
        case "x" | "y" | "z" | "dx" | "dy" | "dz":
            fill = number_filler(stretch, float)
        case _:
            return None
    return fill and (lambda values: None if (value := fill(values)) is None else SelectorOption(name, value, negated))


def _scores_filler(stretch: Stretch, first: SelectorOption) -> Fill | None:
    ranges = stretch.split(found.span(1) for found in _SCORE.finditer(stretch.line, stretch.start, stretch.end))
    if not ranges or not len(ranges) == len(first.value) == stretch.text.count("="):
        return None
    fills = [(name, range_filler(it, int)) for name, it in zip(first.value, ranges, strict=True) if it.holes]

    def fill(values: Values) -> dict[str, object] | None:
        scores: dict[str, object] = first.value.copy()
        for objective, fill_range in fills:
            scores[objective] = wanted = fill_range(values)
            if wanted is None:
                return None
        return scores

    return fill
