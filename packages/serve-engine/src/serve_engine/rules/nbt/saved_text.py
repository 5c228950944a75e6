"""Text components in an entity's NBT: JSON in a string before 1.21.5, and NBT from then on."""

from __future__ import annotations

from mcf_lang import schema
from mcf_lang.arguments.json_text import parse_loose_json
from mcf_lang.game import Game
from mcf_lang.nbt import Tag
from serve_engine.rules.core.remembering import remembered
from serve_engine.state.entities import Entity

_OLD_ORDER = (
    "extra", "obfuscated", "italic", "underlined", "strikethrough", "color", "bold",
    "clickEvent", "hoverEvent", "insertion", "font",
)  # fmt: skip


def text_field(game: Game, entity: Entity, key: str) -> Tag | None:
    """The component in a field such as CustomName, in any version."""
    return stored_component(game, entity.data.get(key))


@remembered
def saved_text(game: Game, component: Tag, *, sort_keys: bool = False) -> Tag | None:
    """Items and signs sort the keys of their JSON. Elsewhere the content comes before the style."""
    text = component if type(component) is str else schema.decode(game, "Text", component).value
    if text is None or game.at_least("1.21.5"):
        return text
    from mcf_lang.schema.embedded import text_as_json

    return text_as_json(text if game.at_least("1.20.5") else _in_old_order(text), sort_keys)


def _in_old_order(text: Tag) -> Tag:
    """1.20.4 keeps text as a string, which packs compare: its content, then its parts, then its style."""
    if type(text) is list:
        return [_in_old_order(part) for part in text]
    if type(text) is not dict:
        return text
    keys = sorted(text, key=lambda key: _OLD_ORDER.index(key) if key in _OLD_ORDER else -1)
    return {key: _in_old_order(text[key]) for key in keys}


def stored_component(game: Game, tag: Tag) -> Tag | None:
    if tag is None or game.at_least("1.21.5"):
        return tag
    return _parsed(game, tag) if type(tag) is str else None


@remembered
def _parsed(game: Game, text: Tag) -> Tag | None:
    try:
        return parse_loose_json(text)
    except (ValueError, RecursionError):
        return None
