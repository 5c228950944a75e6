"""JSON and SNBT as one kind of tree with spans.

The decoder reads plain values, which is much faster, and says where a finding is by its steps. This tree turns steps
into places in the text, and the other way round. It reads whatever it is given, however unfinished.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Sequence
from typing import Any, NamedTuple

from msgspec import Struct

from mcf_lang.nbt import MAX_DEPTH
from mcf_lang.schema.reading import Steps

_STRING = r""""[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?"""
_PIECE = re.compile(
    rf"""({_STRING}|[\w.+#/!$-]+(?:\([^)\n]*\))?)(\s*:)?|(\{{|\[(?:\s*[BIL]\s*;)?)|([\]}}])|,"""
).finditer
_WORD, _COLON, _OPENER, _CLOSER = 1, 2, 3, 4
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_CONTROL = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " "}


def _meaning(escape: re.Match[str]) -> str:
    digits = escape[1] or escape[2]
    return chr(int(digits, 16)) if digits else _CONTROL.get(escape[3], escape[3])


def unescape(raw: str) -> tuple[str, list[int]]:
    """What a quoted string's body means, and where in the body each character, and the end, lies."""
    return _ESCAPE.sub(_meaning, raw), list(offsets_in_body(raw, 0))


def offsets_in_body(raw: str, start: int) -> Sequence[int]:
    """Where each character that a string's body means, and its end, lies, if the body lies at `start`."""
    if "\\" not in raw:
        return range(start, start + len(raw) + 1)
    offsets: list[int] = []
    position = start
    for escape in _ESCAPE.finditer(raw):
        offsets += range(position, start + escape.start() + 1)
        position = start + escape.end()
    offsets += range(position, start + len(raw) + 1)
    return offsets


class Node(Struct, eq=False, gc=False):
    """A compound, a list, a string or a bare word. A span includes the quotes and brackets."""

    start: int
    end: int
    written: str = ""  # of a string or a word
    members: dict[str, Node] | None = None
    elements: list[Node] | None = None
    is_closed: bool = True
    key: Node | None = None  # of a member

    @property
    def quote(self) -> str:
        return self.written[:1] if self.written[:1] in "\"'" else ""

    @property
    def body(self) -> tuple[int, int]:
        """The span without quotes."""
        quote = self.quote
        return self.start + len(quote), self.end - bool(quote and len(self.written) > 1 and self.written[-1] == quote)

    @property
    def raw(self) -> str:
        start, end = self.body
        return self.written[start - self.start : end - self.start]

    @property
    def text(self) -> str:
        """What a string or a word says."""
        written = self.written
        is_plain = len(written) > 1 and written[0] == written[-1] == '"'
        raw = written[1:-1] if is_plain else self.raw
        return _ESCAPE.sub(_meaning, raw) if "\\" in raw else raw

    def plain(self, depth: int = 3) -> Any:
        """The top of the value, with every scalar as a string: enough to tell which form of a type is meant."""
        if self.members is not None:
            return {key: member.plain(depth - 1) for key, member in self.members.items()} if depth else {}
        if self.elements is not None:
            return [element.plain(depth - 1) for element in self.elements[:1]] if depth else []
        return self.text if self.written else None

    def child(self, step: str | int) -> Node | None:
        if isinstance(step, str):
            return self.members.get(step) if self.members else None
        return self.elements[step] if self.elements and step < len(self.elements) else None


def read_tree(text: str, start: int = 0) -> Node:
    """The value at `start`. A key without a value has an empty node, and what is left open runs to the text's end."""
    stack: list[Node] = []
    waiting: Node | None = None  # the member whose value comes next
    key, length = "", len(text)
    for piece in _PIECE(text, start):
        found = piece.lastindex
        if found is None or found == _CLOSER:
            if waiting is not None:
                waiting.end, waiting = piece.start(), None
            if found and stack:
                node = stack.pop()
                node.end, node.is_closed = piece.end(), True
                if not stack:
                    return node
            continue
        if found != _OPENER:
            node = Node(piece.start(), piece.end(_WORD), piece[_WORD])
        elif piece[0] == "{":
            node = Node(piece.start(), length, "", {}, None, False)
        else:
            node = Node(piece.start(), length, "", None, [], False)
        if not stack:
            if found != _OPENER:
                return node
        elif (members := stack[-1].members) is None:
            stack[-1].elements.append(node)  # type: ignore[union-attr]
        elif found == _COLON or (waiting is None and found == _WORD):
            if waiting is not None:
                waiting.end = piece.start()
            key, has_colon = node.text, found == _COLON
            member = members[key] = Node(
                piece.end(), length if has_colon else piece.end(), "", None, None, has_colon, node
            )
            waiting = member if has_colon else None
        elif waiting is not None:
            node.key = waiting.key
            members[key], waiting = node, None
        if found == _OPENER:
            stack.append(node)
    return stack[0] if stack else Node(start, length)


class Source:
    """A text that holds a value. One that is inside a string knows where each of its characters is in the outermost."""

    def __init__(self, text: str, start: int = 0, offsets: Sequence[int] | None = None, quotes: str = "") -> None:
        self.text = text
        self.start = start
        self._root: Node | None = None
        self.quotes = quotes  # of the strings that it is in, the outermost first
        self._offsets = offsets
        self._inner: dict[int, Source] = {}

    @property
    def root(self) -> Node:
        self._root = self._root or read_tree(self.text, self.start)
        return self._root

    def outer(self, position: int) -> int:
        return position if self._offsets is None else self._offsets[position]

    def own(self, outer: int) -> int:
        return outer if self._offsets is None else max(bisect_right(self._offsets, outer) - 1, 0)

    def offsets_in(self, string: Node) -> Sequence[int]:
        """Where each character of a string, and its end, is in the outermost text."""
        return self.all_outer(offsets_in_body(string.raw, string.body[0]))

    def all_outer(self, positions: Sequence[int]) -> Sequence[int]:
        return positions if self._offsets is None else list(map(self._offsets.__getitem__, positions))

    def inside(self, string: Node) -> Source:
        found = self._inner.get(string.start)
        if found is None:
            found = self._inner[string.start] = Source(
                string.text, 0, self.offsets_in(string), self.quotes + string.quote
            )
        return found

    def find(self, steps: Steps, on_key: bool = False) -> Found:
        """The part that the steps lead to, or the last one on the way that is written."""
        source, node = self, self.root
        for step in steps[: MAX_DEPTH * 2]:
            inner = source.inside(node) if node.quote else source
            child = (inner.root if node.quote else node).child(step)
            if child is None:
                return Found(source, node, False)
            source, node = inner, child
        return Found(source, node.key if on_key and node.key else node, True)


class Found(NamedTuple):
    source: Source
    node: Node
    is_exact: bool

    @property
    def span(self) -> tuple[int, int]:
        return self.source.outer(self.node.start), self.source.outer(self.node.end)

    @property
    def body(self) -> tuple[int, int]:
        start, end = self.node.body
        return self.source.outer(start), self.source.outer(end)


def escaped(text: str, quotes: str) -> str:
    """How a text is written inside strings with these quotes, the outermost first."""
    for quote in reversed(quotes):
        text = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    return text
