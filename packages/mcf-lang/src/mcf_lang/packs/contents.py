"""A file's bytes as text, and its text as JSON."""

from __future__ import annotations

import json
import re
from contextlib import suppress
from typing import Any, NoReturn

from mcf_lang.game import Game
from mcf_lang.game.ids import RELOADED_KINDS
from mcf_lang.packs.problems import PackError

_STRING_OR_COMMENT = r"""(?s)("(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*')|(?://|#)[^\r\n]*|/\*.*?\*/"""


def decode(content: bytes) -> str:
    return content.decode(errors="replace").removeprefix("\ufeff")


class _NoNumberError(ValueError):
    """For the words that only Python's JSON has, such as NaN."""


def _refuse(word: str) -> NoReturn:
    raise _NoNumberError(word)


# The game takes raw tabs and line breaks inside strings.
_DECODER = json.JSONDecoder(strict=False, parse_constant=_refuse)


def parse_json(text: str, file: str) -> Any:
    """The value of a JSON text, or a PackError with the place and the cause."""
    try:
        try:
            return _DECODER.decode(text)
        except _NoNumberError as word:
            raise json.JSONDecodeError(f"'{word}' is not a number", text, text.find(str(word))) from None
    except json.JSONDecodeError as error:
        raise PackError(_explain(error), file, error.lineno, error.colno, "json-syntax") from error
    except (RecursionError, ValueError) as error:
        raise PackError("Invalid JSON: a value is too deep or too long", file, code="json-syntax") from error


def first_value(text: str) -> str:
    """The text up to the end of its first JSON value, or all of it if that is broken."""
    with suppress(RecursionError, ValueError):
        return text[: _DECODER.raw_decode(text, len(text) - len(text.lstrip()))[1]]
    return text


def parse_resource(text: str, file: str, kind: str, game: Game) -> tuple[Any, str]:
    """As `parse_json`, but with the comments, bare words and single quotes that some versions take.

    It also gives the text with spaces in place of its comments.
    """
    try:
        return parse_json(text, file), text
    except PackError:
        if game.at_least("1.21.6") or (kind in RELOADED_KINDS and not game.at_least("1.21.2")):
            raise
    from mcf_lang.arguments.json_text import made_strict

    text = re.sub(_STRING_OR_COMMENT, lambda found: found[1] or re.sub(r"[^\r\n]", " ", found[0]), text)
    with suppress(PackError):
        return parse_json(made_strict(text), file), text
    return parse_json(text, file), text


def _explain(error: json.JSONDecodeError) -> str:
    before, after = error.doc[: error.pos].rstrip(), error.doc[error.pos :]
    if "\0" in error.doc:
        return "The file is not UTF-8 (it may be UTF-16). Save it as UTF-8."
    if not error.doc.strip():
        return "Invalid JSON: the file is empty."
    if after.startswith(("//", "/*", "#")):
        return "Invalid JSON: comments are not allowed."
    if re.match(r",\s*[]}]", "," + after if before.endswith(",") else after):  # 3.13 points at the comma itself.
        return "Invalid JSON: a ',' stands before the closing bracket."
    found = f"'{after.split(maxsplit=1)[0][:30]}'" if after.strip() else "the end of the file"
    return f"Invalid JSON: {error.msg[0].lower()}{error.msg[1:].removesuffix(' at')} at {found}."
