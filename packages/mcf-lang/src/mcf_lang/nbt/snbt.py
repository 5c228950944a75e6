"""Reading SNBT: compounds, lists, arrays and operations."""

from __future__ import annotations

import re
from typing import TYPE_CHECKING, Any, NoReturn, TypeAlias

from mcf_lang.nbt.printing import has_modern_snbt
from mcf_lang.nbt.snbt_scalars import SnbtError, excerpt, join_surrogates, modern_scalar, old_scalar, unescape
from mcf_lang.nbt.tags import (
    ARRAY_ELEMENTS,
    INTEGER_BITS,
    MAX_DEPTH,
    TYPE_NAMES,
    Byte,
    ByteArray,
    IntArray,
    LongArray,
    Tag,
)
from mcf_lang.nbt.uuids import parse_uuid, uuid_to_tag

if TYPE_CHECKING:
    from mcf_lang.game import Game

# start, end, kind, value, scope, path: the fields of a syntax Token. A reader also marks a word that is missing or cut
# short at the end of the text, since that is what completion wants to know.
Mark: TypeAlias = tuple[int, int, Any, str, str, tuple[str, ...]]

MARKED_DEPTH = 48  # a mark's path is cut here, or wide data nested deep would cost its width times its depth
QUOTED = r""""[^"\\]*(?:\\.[^"\\]*)*"|'[^'\\]*(?:\\.[^'\\]*)*'"""
WORD = r"[A-Za-z0-9_.+-]+"
SMALL_INT = r"-?[1-9][0-9]{0,8}|0"
# Both always match. The number of the last group that took part says what was found.
_VALUE = re.compile(
    rf"\s*(?:({SMALL_INT})(?![\w.+-])|({WORD})(\s*\()?|({QUOTED})|(\{{)|\[\s*([BIL])\s*;|(\[)|())", re.S
).match
_SMALL_INT, _BARE, _CALL, _STRING, _COMPOUND, _ARRAY, _LIST, _NOTHING = range(1, 9)
_KEY = re.compile(rf"\s*({WORD}|{QUOTED}|)\s*(:?)", re.S).match
_NEXT = re.compile(r"\s*(.?)", re.S).match
_ARRAYS: dict[str, type] = {"B": ByteArray, "I": IntArray, "L": LongArray}


class _Call(list[Tag]):
    """The arguments of `bool(...)` or `uuid(...)`, while they are read."""

    def __init__(self, name: str) -> None:
        self.name = name


def parse_snbt(text: str, game: Game | None = None) -> Tag:
    tag, end = read_snbt(text, 0, has_modern_snbt(game), [])
    if rest := text[end:].strip():
        raise SnbtError(f"Unexpected {excerpt(rest)} after the value", end, len(text))
    return tag


def read_snbt(
    text: str, position: int, modern: bool, marks: list[Mark], scope: str = "", path: tuple[str, ...] = ()
) -> tuple[Tag, int]:
    """Read one value and say where it ends. It keeps its own stack, so deep nesting costs no Python frames."""
    mark = marks.append
    stack: list[tuple[Any, str, str, tuple[str, ...], int]] = []
    container: Any = None
    closer = key = ""
    container_path, opened = path, position
    value: Tag
    while True:
        closing = False
        if closer == "}":
            found: Any = _KEY(text, position)
            key = found[1]
            start, end = found.span(1)
            if key and found[2]:
                if key[0] in "\"'":
                    key = _unquote(key, start, modern)
                    if not key:
                        raise SnbtError("A key cannot be empty", start, end)
                mark((start, end, "key", key, scope, container_path))
                path = (*container_path, key)
                position = found.end()
            elif not key and text.startswith("}", start):
                closing, position = True, start + 1
            else:
                _refuse_key(text, found, marks, scope, container_path)

        if not closing:
            found = _VALUE(text, position)
            group = found.lastindex
            start, position = found.span(group)
            if group == _STRING:
                value = _unquote(found[group], start, modern)
                mark((start, position, "string", value, scope, path))
            elif group == _SMALL_INT and type(container) not in (ByteArray, LongArray):
                value = int(found[group])
                mark((start, position, "number", found[group], scope, path))
            elif group <= _BARE or (group == _CALL and not modern):
                group = min(group, _BARE)
                word, (start, position) = found[group], found.span(group)
                kind = "number" if word[0] in "0123456789+-." else "string"
                mark((start, position, "boolean" if word in ("true", "false") else kind, word, scope, path))
                default = ARRAY_ELEMENTS.get(type(container), int)
                value = modern_scalar(word, start, default) if modern else old_scalar(word)
            elif group != _NOTHING:
                if len(stack) >= MAX_DEPTH:
                    raise SnbtError(f"NBT cannot be nested more than {MAX_DEPTH} deep", start, position, "too-deep")
                stack.append((container, closer, key, container_path, opened))
                path = container_path = path[:MARKED_DEPTH]
                opened = start
                if group == _COMPOUND:
                    container, closer = {}, "}"
                elif group == _CALL:
                    container, closer, opened = _Call(found[_BARE]), ")", found.start(_BARE)
                    mark((opened, found.end(_BARE), "keyword", container.name, "operation", ("bool", "uuid")))
                else:
                    container, closer = [] if group == _LIST else _ARRAYS[found[group]](), "]"
                    container_path, position = (*path, "[]"), found.end()
                    path = container_path
                continue
            elif closer and closer != "}" and text.startswith(closer, start):
                closing, position = True, start + 1
            else:
                _refuse_value(text, start, marks, scope, path)

        while True:
            if closing:
                value, start = container, opened
                if closer == ")":
                    value = _run_operation(container, start, position)
                container, closer, key, container_path, opened = stack.pop()
                path = container_path
            if closer == "}":
                container[key] = value
            elif not closer:
                return value, position
            elif modern and type(container) is list:
                container.append(value)
            else:
                container.append(_element(container, value, modern, start, position))
            separator = text[position : position + 1]
            if separator != "," and separator != closer:
                found = _NEXT(text, position)
                separator, position = found[1], found.start(1)
            if separator == ",":
                position += 1
                break
            if separator != closer:
                _refuse(text, position, (",", closer), marks)
            closing, position = True, position + 1


def _unquote(quoted: str, start: int, modern: bool) -> str:
    body = quoted[1:-1]
    if "\\" in body:
        return unescape(body, start + 1, quoted[0], modern)
    return body if body.isascii() else join_surrogates(body)


def _element(container: list[Tag], value: Tag, modern: bool, start: int, end: int) -> Tag:
    kind = type(value)
    wanted = ARRAY_ELEMENTS.get(type(container))
    if wanted is None:
        if modern or not container or kind is type(container[0]):
            return value
        message = f"Before 1.21.5 a list cannot mix the types {TYPE_NAMES[type(container[0])]} and {TYPE_NAMES[kind]}"
        raise SnbtError(message, start, end)
    if kind is wanted or (modern and kind in INTEGER_BITS and INTEGER_BITS[kind] < INTEGER_BITS[wanted]):
        return wanted(value)
    raise SnbtError(f"This {TYPE_NAMES[type(container)]} cannot hold the type {TYPE_NAMES[kind]}", start, end)


def _run_operation(call: _Call, start: int, end: int) -> Tag:
    argument = call[0] if len(call) == 1 else None
    if call.name == "bool":
        if not isinstance(argument, int | float):
            raise SnbtError("'bool' takes one number or boolean", start, end)
        return Byte(argument != 0)
    if call.name == "uuid":
        uuid = parse_uuid(argument) if isinstance(argument, str) else None
        if uuid is None:
            raise SnbtError("'uuid' takes one string that holds a UUID", start, end)
        return uuid_to_tag(uuid)
    raise SnbtError(f"Unknown operation {excerpt(call.name)}: there are 'bool' and 'uuid'", start, end)


def _refuse_key(text: str, found: re.Match[str], marks: list[Mark], scope: str, path: tuple[str, ...]) -> NoReturn:
    start, end = found.span(1)
    marks.append((start, end, "key", found[1].strip("\"'"), scope, path))
    if found[1]:
        _refuse(text, found.end(), (":",), marks)
    _refuse_open_quote(text, start, marks, "key", scope, path)
    _refuse(text, start, ("}",), marks, "a key or '}'")


def _refuse_value(text: str, start: int, marks: list[Mark], scope: str, path: tuple[str, ...]) -> NoReturn:
    _refuse_open_quote(text, start, marks, "string", scope, path)
    marks.append((start, start, "string", "", scope, path))
    _refuse(text, start, (), marks, "a value")


def _refuse_open_quote(text: str, start: int, marks: list[Mark], kind: str, scope: str, path: tuple[str, ...]) -> None:
    if text.startswith(("'", '"'), start):
        marks.append((start, len(text), kind, text[start + 1 :], scope, path))
        raise SnbtError(f"The string {excerpt(text[start:])} has no closing quote", start, len(text))


def _refuse(text: str, position: int, symbols: tuple[str, ...], marks: list[Mark], wanted: str = "") -> NoReturn:
    if symbols:
        marks.append((position, position, "symbol", "", "", symbols))
    found = text[position : position + 1]
    wanted = wanted or " or ".join(map(repr, symbols))
    message = f"Expected {wanted}, " + (f"not {found!r}" if found else "but the text ends")
    raise SnbtError(message, position, position + len(found))
