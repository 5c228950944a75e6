"""Remembering what a pure function made of a tag, for packs that go through the same texts tick after tick."""

import pickle
from collections.abc import Callable
from typing import Concatenate, ParamSpec, TypeVar

from mcf_lang.game import Game
from mcf_lang.nbt import Tag

_MAX_BYTES = 1 << 19
_ENTRY_BYTES = 50

P = ParamSpec("P")
T = TypeVar("T")


def remembered(work: Callable[Concatenate[Game, Tag, P], T]) -> Callable[Concatenate[Game, Tag, P], T]:
    """Results are shared. A pickle is the key, since Python's equality takes 1b for 1 and ignores the order of keys."""
    known: dict[tuple[object, ...], T] = {}
    size = 0

    def recall(game: Game, tag: Tag, /, *more: P.args, **named: P.kwargs) -> T:
        nonlocal size
        written = tag if tag.__class__ is str else pickle.dumps(tag)
        key = (game, written, *more, *named.items()) if more or named else (game, written)
        if key in known:
            return known[key]
        size += len(written) + _ENTRY_BYTES
        if size > _MAX_BYTES:
            known.clear()
            size = len(written)
        result = known[key] = work(game, tag, *more, **named)
        return result

    return recall
