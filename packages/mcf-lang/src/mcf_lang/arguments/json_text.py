"""JSON, in which text components were written before 1.21.5, read straight into tags."""

import json
import re

from mcf_lang.arguments.reader import Kind, Reader, fail, scanner
from mcf_lang.nbt import MAX_DEPTH, Byte, Tag, from_json
from mcf_lang.nbt.snbt import MARKED_DEPTH
from mcf_lang.nbt.snbt_scalars import excerpt

_STRING = scanner(r'"[^"\\]*(?:\\.[^"\\]*)*"|')
_SCALAR = scanner(r"(?i:(true|false)|null)|(-?(?:0|[1-9][0-9]{0,300})(?:\.[0-9]+)?(?:[eE][-+]?[0-9]+)?)|")
_decode = json.JSONDecoder(strict=False).decode
_LOOSE_TOKEN = re.compile(r"""(["'])((?:\\.|(?!\1)[^\\])*)\1|=>?|[^\s{}\[\]:,;=#/\\]+|;""", re.S)
_PUNCTUATION = {"=": ":", "=>": ":", ";": ","}


def parse_loose_json(text: str) -> Tag:
    """JSON inside an NBT string, which may also have bare words and single quotes. Raises ValueError."""
    try:
        return from_json(_decode(text))
    except ValueError:
        return from_json(_decode(made_strict(text)))


def made_strict(text: str) -> str:
    return _LOOSE_TOKEN.sub(_strict_token, text)


def _strict_token(token: re.Match[str]) -> str:
    if token[1]:
        return '"' + re.sub(r'\\.|"', lambda part: {"\\'": "'", '"': '\\"'}.get(part[0], part[0]), token[2]) + '"'
    word = token[0]
    return word.lower() if _SCALAR(word, 0)[0] == word else _PUNCTUATION.get(word) or json.dumps(word)


def read_json(reader: Reader, path: tuple[str, ...] = (), depth: int = 0) -> Tag:
    """Gives None for null."""
    char = reader.skip_space()
    start = reader.position
    if char == '"':
        return _read_string(reader, "string", path)
    if char != "{" and char != "[":
        return _read_scalar(reader, path)
    if depth >= MAX_DEPTH:
        fail(start, start + 1, "too-deep", f"JSON cannot be nested more than {MAX_DEPTH} deep")
    path = path[:MARKED_DEPTH]
    closer = "}" if char == "{" else "]"
    members, elements = {}, []
    reader.position += 1
    more = reader.skip_space() != closer
    while more:
        if char == "[":
            elements.append(read_json(reader, (*path, "[]"), depth + 1))
            if elements[-1] is None:
                fail(start, reader.position, "invalid-text", "A list in a text component cannot hold null")
        else:
            reader.skip_space()
            key = _read_string(reader, "key", path)
            reader.skip_space()
            reader.expect(":")
            if (member := read_json(reader, (*path, key), depth + 1)) is not None:
                members[key] = member
        reader.skip_space()
        more = reader.take(",")
    reader.expect(closer, ",")
    return members if char == "{" else elements


def _read_string(reader: Reader, kind: Kind, path: tuple[str, ...]) -> str:
    text, start = reader.text, reader.position
    quoted = _STRING(text, start)[0]
    if not quoted:
        is_open = reader.peek() == '"'
        reader.marks.append((start, len(text) if is_open else start, kind, "", "text", path))
        if is_open:
            fail(start, len(text), "invalid-text", f"The string {excerpt(text[start:])} has no closing quote")
        reader.refuse("a key in double quotes (before 1.21.5 text is JSON)", code="invalid-text")
    reader.position += len(quoted)
    try:
        value = quoted[1:-1]
        if "\\" in value:  # The game's JSON reader also takes \'.
            value = _decode("\\\\".join(part.replace("\\'", "'") for part in quoted.split("\\\\")))
    except ValueError:
        fail(start, reader.position, "invalid-text", f"{excerpt(quoted)} has an escape that JSON does not allow")
    reader.marks.append((start, reader.position, kind, value, "text", path))
    return value


def _read_scalar(reader: Reader, path: tuple[str, ...]) -> Tag:
    found = _SCALAR(reader.text, reader.position)
    truth, number = found.groups()
    reader.marks.append((*found.span(), "number" if number else "boolean" if found[0] else "string", "", "text", path))
    if not found[0]:
        reader.refuse("JSON (before 1.21.5 text needs double quotes)", code="invalid-text")
    reader.position = found.end()
    if truth:
        # As a translation's argument a boolean shows as its word, which a byte would lose.
        return truth.lower() if path[-2:] == ("with", "[]") else Byte(truth.lower() == "true")
    return from_json(_decode(number)) if number else None
