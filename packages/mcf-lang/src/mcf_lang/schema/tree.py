"""JSON and SNBT as one kind of tree with spans.

The decoder reads plain values, which is much faster, and says where a finding is by its steps. This tree turns steps
into places in the text, and the other way round. It reads whatever it is given, however unfinished.
"""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Any, NamedTuple

from mcf_lang.nbt import MAX_DEPTH
from mcf_lang.schema.reading import Steps

_STRING = r""""[^"\\\n]*(?:\\.[^"\\\n]*)*"?|'[^'\\\n]*(?:\\.[^'\\\n]*)*'?"""
_PIECE = re.compile(
    rf"""({_STRING}|[\w.+#/!$-]+(?:\([^)\n]*\))?)(\s*:)?|(\{{|\[(?:\s*[BIL]\s*;)?)|([\]}}])|,"""
).finditer
_WORD, _COLON, _OPENER, _CLOSER = 1, 2, 3, 4
_ESCAPE = re.compile(r"\\(?:u([0-9a-fA-F]{4})|x([0-9a-fA-F]{2})|(.))", re.S)
_CONTROL = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "s": " "}


def unescape(raw: str) -> tuple[str, list[int]]:
    """What a quoted string's body means, and where in the body each character, and the end, lies."""
    pieces: list[str] = []
    offsets: list[int] = []
    position = 0
    for escape in _ESCAPE.finditer(raw):
        digits = escape[1] or escape[2]
        pieces += raw[position : escape.start()], chr(int(digits, 16)) if digits else _CONTROL.get(escape[3], escape[3])
        offsets += range(position, escape.start() + 1)
        position = escape.end()
    return "".join(pieces) + raw[position:], [*offsets, *range(position, len(raw) + 1)]


class Node:
    """A compound, a list, a string or a bare word. A span includes the quotes and brackets."""

    __slots__ = ("elements", "end", "is_closed", "key", "members", "start", "written")

    def __init__(self, start: int, end: int, written: str = "") -> None:
        self.start = start
        self.end = end
        self.written = written  # of a string or a word
        self.members: dict[str, Node] | None = None
        self.elements: list[Node] | None = None
        self.key: Node | None = None  # of a member
        self.is_closed = True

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
        raw = self.raw
        return unescape(raw)[0] if "\\" in raw else raw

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
        parent = stack[-1] if stack else None
        node = Node(*piece.span(_WORD), piece[_WORD]) if found != _OPENER else _opened(piece, len(text))
        if parent is None:
            if found != _OPENER:
                return node
        elif parent.elements is not None:
            parent.elements.append(node)
        elif parent.members is not None and (found == _COLON or (waiting is None and found == _WORD)):
            if waiting is not None:
                waiting.end = piece.start()
            member = parent.members[node.text] = Node(piece.end(), len(text) if found == _COLON else piece.end())
            member.key, member.is_closed = node, found == _COLON
            waiting = member if found == _COLON else None
        elif parent.members is not None and waiting is not None and waiting.key is not None:
            node.key = waiting.key
            parent.members[node.key.text], waiting = node, None
        if found == _OPENER:
            stack.append(node)
    return stack[0] if stack else Node(start, len(text))


def _opened(piece: re.Match[str], end: int) -> Node:
    node = Node(piece.start(), end)
    node.is_closed = False
    if piece[0] == "{":
        node.members = {}
    else:
        node.elements = []
    return node


class Source:
    """A text that holds a value. One that is inside a string knows where each of its characters is in the outermost."""

    def __init__(self, text: str, start: int = 0, offsets: list[int] | None = None, quotes: str = "") -> None:
        self.text = text
        self.start = start
        self._root: Node | None = None
        self.quotes = quotes  # of the strings that it is in, the outermost first
        self.is_inner = offsets is not None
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

    def offsets_in(self, string: Node) -> list[int]:
        """Where each character of a string, and its end, is in the outermost text."""
        return [self.outer(string.body[0] + offset) for offset in unescape(string.raw)[1]]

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
