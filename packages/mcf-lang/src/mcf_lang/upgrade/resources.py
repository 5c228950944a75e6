"""JSON files."""

import json
import re

from mcf_lang.game import Game
from mcf_lang.packs import PackError
from mcf_lang.packs.contents import parse_json, parse_resource
from mcf_lang.upgrade.converters import UnsureError, short
from mcf_lang.upgrade.step import Step

_FIRST_STRICT = "1.21.6"


def rewrite_resource(text: str, kind: str, id: str, step: Step) -> str:
    """What cannot be rewritten is in the step's remarks."""
    type, must_be_strict = step.release.schemas.resource(kind), step.release.name == _FIRST_STRICT
    step.file_id = id
    _note_removed_tag(kind, id, step)
    if step.release.passes_over(text, kind):
        type = None
    new = strict = _strict(text, kind, step.release.old) if type or must_be_strict else text
    try:
        new = step.text(strict, type, is_json=True) if type else strict
    except UnsureError as error:
        step.leave(error)
    except RecursionError:
        step.leave(UnsureError("The file is nested too deeply"))
    if new == strict and not must_be_strict:
        return text
    if strict != text:
        step.note(f"The file is now strict JSON, as {_FIRST_STRICT} needs, so any comments are gone")
    return new


def _note_removed_tag(kind: str, id: str, step: Step) -> None:
    if step.release.members_of_removed_tag(kind, short(id)):
        step.note(f"The game no longer reads the tag '#{id}'", step.release.changed(kind, short(id)))


def _strict(text: str, kind: str, game: Game) -> str:
    """Without the comments, bare words and single quotes that the game took."""
    try:
        value, plain = parse_resource(text, "", kind, game)
    except PackError:
        return text
    try:
        parse_json(plain, "")
    except PackError:
        return json.dumps(value, indent=2, ensure_ascii=False) + "\n"
    return text if plain == text else re.sub(r"(?m) +(?=\r?$)", "", plain)
