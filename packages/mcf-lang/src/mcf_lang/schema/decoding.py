"""The decoder's entry points."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from mcf_lang.game import Game
from mcf_lang.game.ids import RELOADED_KINDS
from mcf_lang.nbt import Tag
from mcf_lang.schema.catalog import ANYTHING, schemas
from mcf_lang.schema.model import Type
from mcf_lang.schema.reading import Decoded, Reading
from mcf_lang.schema.structs import Field
from mcf_lang.schema.wrappers import match_pattern

Purpose = Literal["whole", "merge", "pattern"]
"""What is done with an entity's or a block entity's NBT: it is loaded, merged into what is there, or compared."""

_LATEST_COMPONENTS: dict[str, tuple[Tag, Game, Decoded]] = {}


def _decoded(reading: Reading, value: Any, read: Callable[[], Tag | None]) -> Decoded:
    try:
        saved = read()
    except RecursionError:
        reading.problems.clear()
        reading.report((), "warning", "too-deep", f"{reading.name(())} is nested too deeply to be checked")
        saved = value
    return Decoded(saved, reading.problems, reading.references)


def decode(game: Game, type: Type | Field | str, value: Any, subject: str = "", json: bool = False) -> Decoded:
    """Reads strictly, as the game reads components, text and files. Unknown keys are dropped with a warning.

    `value` is a tag or, with `json`, what `json.loads` gives. `subject` is what messages call it.
    """
    reading = Reading(game, subject, json)
    if not isinstance(type, Field):
        found = schemas(game).type(type) if isinstance(type, str) else type
        return _decoded(reading, value, lambda: found.decode(value, (), reading))
    reading.root = type.key
    decoded = _decoded(reading, value, lambda: type.type.decode(value, (), reading))
    if decoded.value is None:
        type.explain(value, 0, reading)
    return decoded


def decode_resource(game: Game, kind: str, value: Any, json: bool = True) -> Decoded:
    """A file, or with `json` false a resource written in a command. A kind that the version lacks takes anything."""
    reading = Reading(
        game, "The " + ("tag" if kind.startswith("tags/") else kind.split("/")[-1].replace("_", " ")), json
    )
    reading.forgiving = not game.at_least("1.20.5") and kind not in RELOADED_KINDS
    type = schemas(game).resource(kind) or ANYTHING
    return _decoded(reading, value, lambda: type.decode(value, (), reading))


def decode_component(game: Game, id: str, tag: Tag) -> Decoded:
    """`id` must be a component of the version. The engine asks for what the parser has just asked for."""
    latest = _LATEST_COMPONENTS.get(id)
    if latest and latest[0] is tag and latest[1] is game:
        return latest[2]
    subject = f"The component '{id.removeprefix('minecraft:')}'"
    decoded = decode(game, schemas(game).component(id) or ANYTHING, tag, subject)
    _LATEST_COMPONENTS[id] = tag, game, decoded
    return decoded


def decode_nbt(game: Game, type: Type, tag: Tag, purpose: Purpose = "whole", subject: str = "The NBT") -> Decoded:
    """Reads as the game reads entities and block entities: a bad part is dropped, so every problem is a warning.

    For a pattern the value is the pattern itself.
    """
    reading = Reading(game, subject)
    reading.lenient, reading.partial = True, purpose == "merge"

    def read() -> Tag | None:
        if purpose == "pattern":
            match_pattern(type, tag, (), reading)
            return tag
        return type.decode(tag, (), reading)

    decoded = _decoded(reading, tag, read)
    reading.excuse(0)
    return decoded
