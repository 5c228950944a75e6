"""Strings that hold something else: JSON, SNBT, a selector, an NBT path or a command."""

from __future__ import annotations

import json
import re
from typing import Any

from mcf_lang.arguments.json_text import parse_loose_json
from mcf_lang.arguments.paths import read_path
from mcf_lang.arguments.reader import ParseError, Reader
from mcf_lang.arguments.selectors import read_entities
from mcf_lang.nbt import SnbtError, Tag, parse_snbt, to_json
from mcf_lang.schema.model import STRINGS, Type, Wrapper
from mcf_lang.schema.reading import Place, Reading
from mcf_lang.wording import with_article

_NOT_IN_CHAT = re.compile("[\x00-\x1f\x7f\xa7]").search
_TEXT_FLAGS = frozenset({"bold", "italic", "underlined", "strikethrough", "obfuscated", "interpret"})
# Before these versions the game reads such a string only when it uses it.
_READ_AT_ONCE_SINCE = {"selector": "1.21.2", "source_selector": "26.2", "source_path": "26.2", "nbt_path": "1.20.4"}


class Quoted(Wrapper):
    """A value written inside a string."""

    shapes = STRINGS
    language: str

    def fits(self, value: Any) -> bool:
        return True

    def forms(self, value: Any = None) -> tuple[Type, ...]:
        return (self,)

    def describe(self, json: bool = True) -> str:
        return f"a string that holds {self.language}"

    def _decode_tag(self, tag: Tag, at: Place, reading: Reading) -> Tag | None:
        manner = reading.json, reading.quoted
        reading.json, reading.quoted = False, True
        result = self.inner.decode(tag, at, reading)
        reading.json, reading.quoted = manner
        return result


class QuotedSnbt(Quoted):
    language = "SNBT"

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            return self.mismatch(value, at, reading)
        try:
            tag = parse_snbt(value, reading.game)
        except SnbtError as error:
            return reading.refuse(at, f"is not valid SNBT ({error})")
        return self._decode_tag(tag, at, reading)


class QuotedJson(Quoted):
    """Text before 1.21.5. Items and signs save it with sorted keys; entities put the content before the style."""

    language = "JSON"
    sorts_keys = True

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            fault = f"""must be JSON in a string, as in '{{"text":"Name"}}', not {reading.show(value)}"""
            return reading.refuse(at, fault)
        try:
            tag = parse_loose_json(value)
        except ValueError:
            return reading.refuse(at, f"""must be JSON, as in '"two words"', not {reading.show(value)}""")
        text = self._decode_tag(tag, at, reading)
        if text is None or reading.partial:
            return text and value
        return text_as_json(text, self.sorts_keys)


class QuotedJsonInOrder(QuotedJson):
    sorts_keys = False


def text_as_json(text: Tag, sort_keys: bool) -> str:
    return json.dumps(_with_booleans(to_json(text)), separators=(",", ":"), ensure_ascii=False, sort_keys=sort_keys)


def _with_booleans(value: Any) -> Any:
    if type(value) is dict:
        return {key: bool(part) if key in _TEXT_FLAGS else _with_booleans(part) for key, part in value.items()}
    return [_with_booleans(part) for part in value] if type(value) is list else value


class Code(Type):
    """A piece of a command. What the game parses as it loads is checked here, and the rest is handed on."""

    shapes = STRINGS

    def __init__(self, kind: str) -> None:
        self.kind = kind

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            return self.mismatch(value, at, reading)
        if not value or reading.pattern:
            return value
        if self.kind in ("command", "suggested_command") and reading.game.at_least("1.21.5") and _NOT_IN_CHAT(value):
            return reading.refuse(at, "cannot hold control characters or the section sign")
        since = _READ_AT_ONCE_SINCE.get(self.kind)
        if since and (reason := self._fault(value, reading)):
            fault = f"is not {self.describe()} ({reason})"
            if reading.game.at_least(since):
                return reading.refuse(at, fault)
            reading.warn(at, f"{fault}, so it shows nothing")
        else:
            reading.refer(at, value, f"code/{self.kind}", value)
        return value

    def _fault(self, code: str, reading: Reading) -> str:
        try:
            read = read_entities if self.kind.endswith("selector") else read_path
            read(Reader(code, reading.game, reading.game.at_least("1.21.5")))
        except ParseError as error:
            return str(error)
        return ""

    def describe(self, json: bool = True) -> str:
        noun = self.kind.rpartition("_")[2]
        return "an NBT path" if noun == "path" else with_article(noun)
