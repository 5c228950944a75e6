"""JSON and SNBT as values that can be edited, and that are written back with their own layout.

What is read is a `Word`, an `Obj` or an `Arr`. Plain Python values may be put among them, and take on their style.
"""

from __future__ import annotations

import json
import re
from decimal import Decimal
from functools import lru_cache
from typing import Any, NamedTuple, TypeAlias

from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.schema.tree import escaped, unescape

Value: TypeAlias = Any

_BARE = r"(?:[\w.+-]|\$\(\w+\))+"
_SPACE = re.compile(r"\s*").match
_AFTER: Any = re.compile(r"(\s*)(,?)").match
_WORD = re.compile(rf"{QUOTED}|{_BARE}(?:\([^()]*\))?", re.S).match
_KEY = re.compile(rf"(\s*)({QUOTED}|{_BARE})(\s*:\s*)", re.S).match
_COMPONENT = re.compile(r"(\s*)(!?\s*[\w.:/-]+)(\s*=\s*|(?=\s*[,\]]))").match
_OPENER = re.compile(r"\[(?:\s*[BIL]\s*;)?").match
_TYPED_NUMBER = re.compile(r"^(-?[\d.]+)[bsfd]$")
_IS_PLAIN_KEY = re.compile(r"[A-Za-z0-9_.+-]+").fullmatch


class UnreadableError(ValueError):
    """The text is no value. In a macro line, a variable may stand for several members."""


class Word(str):
    """A string, a number or a flag. It equals what it says, without quotes."""

    written: str

    @classmethod
    def of(cls, written: str) -> Any:
        body = written[1:-1] if written[:1] in ("'", '"') else written
        word = cls(unescape(body)[0] if "\\" in body else body)
        word.written = written
        return word

    @property
    def quote(self) -> str:
        return self.written[:1] if self.written[:1] in ("'", '"') else ""

    def saying(self, text: str) -> Word:
        """Another string in the same quotes."""
        quote = self.quote or ("" if _IS_PLAIN_KEY(text) else '"')
        body = escaped(text, quote).replace("\n", "\\n").replace("\r", "\\r").replace("\t", "\\t")
        word: Word = Word.of(quote + body + quote)
        return word


class Hole(Word):
    """What an NBT path leads to. It learns how a release changes the value that is there."""

    form = ""  # names the conversion that the value needs
    number = ""  # or the type that a number now has
    type: Any = None


class Layout(NamedTuple):
    before: str
    key: str
    colon: str
    after: str


class Obj(dict[str, Any]):
    brackets = "{}"
    end = ""
    item = ""  # of an item's NBT, the item's id where it is known
    match: Obj | None = None  # in a path, the pattern that this must match

    def __init__(self, *members: Any) -> None:
        super().__init__(*members)
        self.layout: dict[str, Layout] = {}

    def clone(self) -> Obj:
        other = Obj(self)
        other.layout, other.end = dict(self.layout), self.end
        return other

    def swap(self, old: str, members: dict[str, Value]) -> None:
        """Puts members where `old` was."""
        if members and (place := self.layout.get(old)) and (first := next(iter(members))) not in self.layout:
            self.layout[first] = place._replace(key="")
        items = [pair for key, part in self.items() for pair in (members.items() if key == old else [(key, part)])]
        self.clear()
        self.update(items)

    def rename(self, old: str, new: str) -> None:
        if old in self:
            self.swap(old, {} if new in self else {new: self[old]})


class Arr(list[Any]):
    opener = "["
    end = ""
    step: str | None = None  # in a path, the index as it is written, or "" for all elements

    def __init__(self, *elements: Any) -> None:
        super().__init__(*elements)
        self.layout: list[Layout] = []


class Several(list[Any]):
    """Elements that take the place of one."""


# Neither is ever changed, and a pack repeats few of them many times.
_word = lru_cache(maxsize=1 << 14)(Word.of)
_layout = lru_cache(maxsize=1 << 12)(Layout)


def read(text: str, start: int = 0) -> tuple[Value, int]:
    """The value at `start`, and where it ends."""
    if word := _WORD(text, start):
        return _word(word[0]), word.end()
    if text.startswith("{", start):
        return _read_members(text, start, _KEY, "{}")
    if opener := _OPENER(text, start):
        return _read_elements(text, opener)
    raise UnreadableError


def read_whole(text: str) -> Value:
    value, end = read(text := text.strip())
    if end < len(text):
        raise UnreadableError
    return value


def read_components(text: str, start: int) -> tuple[Obj, int]:
    """What follows an item's id. A removed component has the value None."""
    return _read_members(text, start, _COMPONENT, "[]")


def _space(text: str, position: int) -> str:
    found = _SPACE(text, position)
    return found[0] if found else ""


def _read_members(text: str, position: int, key_at: Any, brackets: str) -> tuple[Obj, int]:
    value = Obj()
    value.brackets, comma = brackets, ""
    position += 1
    while key := key_at(text, position):
        before, written, colon = key.groups()
        name = str(_word(written))
        value[name], position = read(text, key.end()) if colon else (None, key.end())
        after, comma = _AFTER(text, position).groups()
        value.layout[name] = _layout(before, written, colon, after if comma else "")
        if not comma:
            break
        position += len(after) + 1
    return value, _close(value, text, position, comma, brackets[1])


def _read_elements(text: str, opener: re.Match[str]) -> tuple[Arr, int]:
    value = Arr()
    value.opener, position, comma = opener[0], opener.end(), ""
    while not text.startswith("]", position + len(before := _space(text, position))):
        part, position = read(text, position + len(before))
        after, comma = _AFTER(text, position).groups()
        value.append(part)
        value.layout.append(_layout(before, "", "", after if comma else ""))
        if not comma:
            break
        position += len(after) + 1
    return value, _close(value, text, position, comma, "]")


def _close(value: Obj | Arr, text: str, position: int, comma: str, closer: str) -> int:
    space = _space(text, position)
    if not text.startswith(closer, position + len(space)):
        raise UnreadableError
    value.end = comma + space
    return position + len(space) + 1


class Style(NamedTuple):
    """How to write what has no layout of its own."""

    json: bool = False
    colon: str = ":"
    margin: str = ""  # the line break and indent of the line that the value starts on
    indent: str = ""
    is_moved: bool = False


def write(value: Value, style: Style = Style()) -> str:  # noqa: B008
    if isinstance(value, Word):
        is_typed = style.json and value.written.endswith(("b", "s", "f", "d"))
        return _TYPED_NUMBER.sub(r"\1", value.written) if is_typed else value.written
    if isinstance(value, dict):
        return _write_members(value, style)
    if isinstance(value, list):
        return _write_elements(value, style)
    if isinstance(value, str) and not style.json and '"' in value and "'" not in value:
        return "'" + escaped(value, "'") + "'"
    if isinstance(value, float):  # older SNBT reads 1e-05 as text
        return format(Decimal(repr(value)), "f")
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def _gaps(value: Any, places: list[Layout], style: Style) -> tuple[str, str, str]:
    """What comes before the first part, before each other, and at the end."""
    if not places:
        if style.indent and any(isinstance(part, dict) for part in (value if isinstance(value, list) else [value])):
            return style.margin + style.indent, style.margin + style.indent, style.margin
        return "", style.colon[1:], ""
    first = places[0].before
    return first, places[1].before if len(places) > 1 else first if "\n" in first else style.colon[1:], value.end


def _joined(value: Any, parts: list[tuple[Layout | None, str, Value]], places: list[Layout], style: Style) -> str:
    if not parts:
        return "" if places else getattr(value, "end", "")
    first, other, end = _gaps(value, places, style)
    margin = end[end.find("\r") if "\r" in end else end.find("\n") :] if "\n" in end else ""
    indent = first.removeprefix(margin) if margin and first.startswith(margin) else ""
    pieces = []
    for index, (place, key, part) in enumerate(parts):
        before = first if not index else place.before if place and place.before != first else other
        if place and index and len(places) > index and places[index] is place:
            before = place.before
        inner = style
        if not isinstance(part, str):
            is_moved = style.is_moved or not places or not place
            inner = Style(style.json, style.colon, before if "\n" in before else style.margin, indent, is_moved)
        pieces.append(before + key + write(part, inner) + (place.after if place else ""))
    text = ",".join(pieces) + end
    return text.replace(margin, style.margin) if style.is_moved and margin and style.margin else text


def _write_members(value: dict[str, Value], style: Style) -> str:
    layout: dict[str, Layout] = getattr(value, "layout", {})
    brackets, places = getattr(value, "brackets", "{}"), list(layout.values())
    if places and brackets == "{}" and (colon := ": " if places[0].colon.endswith(" ") else ":") != style.colon:
        style = style._replace(colon=colon)
    parts = []
    for key, part in value.items():
        place = layout.get(key)
        if place and place.key:
            name = place.key + place.colon
        elif brackets == "[]":
            name = key.replace("minecraft:", "", 1) + "=" * (part is not None)
        else:
            name = key if _IS_PLAIN_KEY(key) and not style.json else json.dumps(key)
            name += place.colon if place else style.colon
        parts.append((place, name, part))
    return brackets[0] + _joined(value, parts, [each for each in places if each.key], style) + brackets[1]


def _write_elements(value: list[Value], style: Style) -> str:
    places: list[Layout] = getattr(value, "layout", [])
    parts = [(places[index] if index < len(places) else None, "", part) for index, part in enumerate(value)]
    opener = getattr(value, "opener", "[") if places or not style.json else "["
    return opener + _joined(value, parts, places, style) + "]"
