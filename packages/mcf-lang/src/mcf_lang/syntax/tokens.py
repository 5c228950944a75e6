"""Turning the readers' marks into tokens, which finds the names that hide inside NBT strings."""

from functools import partial
from typing import Any

from mcf_lang.arguments.ids import read_id, read_id_or_tag
from mcf_lang.arguments.paths import read_path
from mcf_lang.arguments.reader import Kind, ParseError, Read, Reader, scanner
from mcf_lang.arguments.roles import nbt_subject
from mcf_lang.arguments.selectors import read_entities, read_holders
from mcf_lang.nbt.snbt import Mark
from mcf_lang.syntax.known_words import KNOWN
from mcf_lang.syntax.nodes import Token
from mcf_lang.syntax.walk import Grammar, Walk

_ALL = scanner(r".*")
_HAS_PATH = ("key", "string", "number", "boolean")
_COMMAND_PATHS = (("click_event", "command"), ("clickEvent", "value"), ("Command",))


def _whole(kind: Kind) -> Read:
    return lambda reader: reader.scan(_ALL, kind)


# By the last keys of a string's path.
_IN_ENTITIES: dict[tuple[str, ...], Read] = {("Tags", "[]"): _whole("tag"), ("Team",): _whole("team")}
_IN_TEXT: dict[tuple[str, ...], Read] = {
    ("score", "objective"): _whole("objective"),
    ("score", "name"): partial(read_holders, single=False),
    ("selector",): read_entities,
    ("entity",): read_entities,
    ("storage",): partial(read_id, registry="storage"),
    ("nbt",): read_path,
}
_IN_OTHER_DATA = {path: read for path, read in _IN_TEXT.items() if path[0] == "score"}
NAMING_KEYS = frozenset(path[-1] for path in (*_IN_ENTITIES, *_IN_TEXT, *_COMMAND_PATHS))
"""Only a string under one of these keys can become other tokens."""


def refine_marks(text: str, marks: list[Mark], grammar: Grammar) -> list[Token]:
    tokens = []
    for mark in _spelt_out(marks):
        start, end, kind, value, scope, path = mark
        if start == end:
            continue
        inner: list[Mark] = []
        if kind == "string" and path:
            inner = _marks_inside(text, mark, grammar) if path[-1] in NAMING_KEYS else inner
        elif kind == "id" and ":" not in value:
            # `schedule clear` takes its id as free text in older versions.
            inner = _read_all(partial(read_id_or_tag, registry=scope), text[:end], start, grammar)
        for start, end, kind, value, scope, path in inner or (mark,):
            if start < end:
                has_path = path and kind in _HAS_PATH and path != ("true", "false")
                tokens.append(Token(start, end, kind, value, scope, path if has_path else ()))
    return tokens


def _spelt_out(marks: list[Any]) -> list[Mark]:
    spelt: list[Mark] = []
    for mark in marks:
        if mark[2] is not KNOWN:
            spelt.append(mark)
            continue
        start, _, _, word, arguments, _ = mark
        shift = start - word.start
        # The same path may lead into other data this time.
        subject = nbt_subject(word.node)(arguments)[0] if word.node.parser == "minecraft:nbt_path" else ""
        for first, last, kind, value, scope, path in word.marks:
            is_of_subject = subject and (kind != "number" or path)
            spelt.append((first + shift, last + shift, kind, value, subject if is_of_subject else scope, path))
    return spelt


def _marks_inside(text: str, mark: Mark, grammar: Grammar) -> list[Mark]:
    start, end, _, value, scope, path = mark
    table = _IN_TEXT if scope == "text" else _IN_ENTITIES | _IN_OTHER_DATA if scope[:6] == "entity" else _IN_OTHER_DATA
    read = table.get(path[-2:]) or table.get(path[-1:])
    is_command = path[-2:] in _COMMAND_PATHS
    # Where escapes stand in the string, offsets in its value are not offsets in the command.
    start += text[start] in "\"'"
    if not (read or is_command) or not text.startswith(value, start, end):
        return []
    if read:
        inner = _read_all(read, value, 0, grammar)
    else:
        start += value.startswith("/")
        walk = Walk(value.removeprefix("/"), grammar)
        inner = _spelt_out(walk.marks) if walk.run() is None else []
    return [(start + found[0], start + found[1], *found[2:]) for found in inner]


def _read_all(read: Read, text: str, start: int, grammar: Grammar) -> list[Mark]:
    reader = Reader(text, grammar.game, grammar.modern)
    reader.position = start
    try:
        read(reader)
    except ParseError:
        return []
    return reader.marks if reader.position == len(text) else []
