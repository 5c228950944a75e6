"""What each word of a function is, for an editor to colour."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise

from mcf_lang.game import Game
from mcf_lang.ide.cursor import Reading
from mcf_lang.index.document import Document, Line
from mcf_lang.syntax import Token, parse_macro

_TYPE_OF_KIND = {
    "id": "type",
    "id_tag": "type",
    "objective": "variable",
    "team": "variable",
    "tag": "variable",
    "holder": "class",
    "player": "class",
    "uuid": "class",
    "selector": "class",
    "option": "property",
    "keyword": "enumMember",
    "operator": "operator",
    "property": "property",
    "property_value": "enumMember",
    "key": "property",
    "string": "string",
    "number": "number",
    "boolean": "keyword",
    "coordinate": "number",
    "text": "string",
}
TOKEN_TYPES = tuple(dict.fromkeys([*_TYPE_OF_KIND.values(), "comment", "function", "macro", "parameter"]))
"""All are standard names of the Language Server Protocol."""

_Span = tuple[int, int, str]
SemanticToken = tuple[int, int, int, str]
"""The line, the columns of the start and the end, and the type."""


class Tokenizer:
    """For one file as it is edited: only the lines that have changed since the last time are read again."""

    def __init__(self) -> None:
        self._known: dict[tuple[str, Game, bool], list[_Span]] = {}

    def tokens(self, document: Document) -> Iterator[SemanticToken]:
        """In order, never overlapping, each within one physical line."""
        known, in_use = self._known, {}  # If this is stopped, the next attempt has all that was read.
        for line in document.lines:
            key = line.text, document.game, document.uses_dialect
            spans = in_use[key] = known[key] = known.get(key) or _spans(*key)
            if len(line.source.starts) == 1:
                row, indent = line.source.number - 1, line.source.columns[0]
                yield from [(row, indent + start, indent + end, type) for start, end, type in spans]
            else:
                for span in spans:
                    yield from _by_row(line, *span)
        self._known = in_use


def _by_row(line: Line, start: int, end: int, type: str) -> Iterator[SemanticToken]:
    starts = line.source.starts
    while start < end:
        number, column = line.source.position(start)
        following = number - line.source.number + 1
        stop = min(end, starts[following]) if following < len(starts) else end
        yield number - 1, column, column + stop - start, type
        start = stop


def _spans(text: str, game: Game, tests: bool) -> list[_Span]:
    if text.startswith("#"):
        return [(0, len(text), "comment")]
    reading = Reading.of(text, game, tests)
    spans = [(node.start, node.end, "keyword") for node in reading.nodes if node.definition.literal]
    spans += [(token.start, token.end, _type(token)) for token in reading.command.tokens]
    if reading.filling is None:
        return sorted(spans)
    # A variable shows as one, even in the middle of a word.
    variables = [(start, end, "parameter") for start, end in parse_macro(text).spans]
    written = [(*reading.line_span(start, end), type) for start, end, type in spans]
    return _overlay(len(text), [*written, (0, 1, "macro"), *variables])


def _type(token: Token) -> str:
    is_function = token.kind in ("id", "id_tag") and token.scope == "function"
    return "function" if is_function else _TYPE_OF_KIND[token.kind]


def _overlay(length: int, spans: list[_Span]) -> list[_Span]:
    """Later spans cut through earlier ones."""
    owners = [-1] * length
    for index, (start, end, _) in enumerate(spans):
        owners[start:end] = [index] * (end - start)
    cuts = [0, *(at for at in range(1, length) if owners[at] != owners[at - 1]), length]
    return [(start, end, spans[owners[start]][2]) for start, end in pairwise(cuts) if owners[start] >= 0]
