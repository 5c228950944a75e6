"""Where an NBT pattern first differs from the data. `matches` decides at each step, so the two cannot disagree."""

from __future__ import annotations

from mcf_lang.game import Game
from mcf_lang.nbt import TYPE_NAMES, Compound, Tag, matches, to_nbt_path, to_snbt
from mcf_lang.spelling import close_matches
from mcf_lang.wording import clip, with_article

_MAX_VALUE = 80
_MAX_KEYS = 8
_MAX_ELEMENTS = 200


def shown(game: Game, tag: Tag) -> str:
    if isinstance(tag, list | dict) and len(tag) > _MAX_ELEMENTS:
        return f"{with_article(TYPE_NAMES[type(tag)])} of {len(tag):,}"
    return clip(to_snbt(tag, game), _MAX_VALUE)


def no_such_key(place: str, key: str, data: Compound) -> str:
    missing = f"there is no {place}{'.' * bool(place)}{to_nbt_path([key])}"
    if close := close_matches(key, data):
        return f"{missing}, but there is {close[0]}"
    return f"{missing}, only {', '.join(data)}" if 0 < len(data) <= _MAX_KEYS else missing


def first_difference(game: Game, pattern: Tag, tag: Tag | None, place: str = "") -> str:
    """`place` is the path to `tag`."""
    name = place or "the data"
    if tag is None:
        return f"there is no {place or 'data'}"
    if matches(pattern, tag):
        return f"{name} matches {shown(game, pattern)}"
    if type(pattern) is type(tag) is dict:
        key = next(key for key, wanted in pattern.items() if not matches(wanted, tag.get(key)))
        if key not in tag:
            return no_such_key(place, key, tag)
        return first_difference(game, pattern[key], tag[key], f"{place}{'.' * bool(place)}{to_nbt_path([key])}")
    if type(pattern) is type(tag) is list and pattern and tag:
        for wanted in pattern:
            if not any(matches(wanted, element) for element in tag):
                return missing_element(game, wanted, tag, name)
    kinds = "" if type(pattern) is type(tag) else f" ({TYPE_NAMES[type(tag)]}, not {TYPE_NAMES[type(pattern)]})"
    return f"{name} is {shown(game, tag)}, not {shown(game, pattern)}{kinds}"


def missing_element(game: Game, wanted: Tag, elements: list[Tag], place: str) -> str:
    """Of compounds, the one that comes closest is taken apart."""
    compounds = [index for index, element in enumerate(elements) if type(element) is dict]
    if type(wanted) is not dict or not compounds:
        return f"{place} is {shown(game, elements)}, without {shown(game, wanted)}"
    best = max(compounds, key=lambda index: sum(matches(wanted[key], elements[index].get(key)) for key in wanted))
    return first_difference(game, wanted, elements[best], f"{place}[{best}]")
