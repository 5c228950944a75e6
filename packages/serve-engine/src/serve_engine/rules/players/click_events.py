"""The parts of a text that can be clicked."""

from __future__ import annotations

from itertools import groupby

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag
from serve_engine.rules.core.plain_text import inherited_runs


def click_key(game: Game) -> str:
    return "click_event" if game.at_least("1.21.5") else "clickEvent"


def clickable_parts(game: Game, text: Tag) -> list[tuple[str, Compound]]:
    """The words of each, and its event. A key of another version makes nothing clickable, as in the game."""
    runs = inherited_runs(text, click_key(game))
    return [
        ("".join(words for words, _ in same), event)
        for event, same in groupby(runs, lambda run: run[1])
        if isinstance(event, dict)
    ]
