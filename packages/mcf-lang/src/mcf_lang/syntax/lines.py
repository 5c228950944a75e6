"""The game's rules for the lines of a function file."""

from __future__ import annotations

import re
from bisect import bisect_right
from typing import Literal

from msgspec import Struct

from mcf_lang.diagnostics import Diagnostic

# Java's trim() removes every control character, and no other kind of space. Its readers break lines only at these.
_BLANK = "".join(map(chr, range(33)))
_LINE_BREAK = re.compile(r"\r\n|\r|\n")
_KINDS: dict[str, Literal["comment", "command", "macro"]] = {"#": "comment", "$": "macro"}


class LogicalLine(Struct, frozen=True, gc=False):
    """A line with its continuations joined and its outer white space removed."""

    text: str  # with its leading "#" or "$"
    number: int  # of its first physical line, from 1
    kind: Literal["comment", "command", "macro"]
    starts: tuple[int, ...]  # for each physical line, where its piece begins in `text`
    columns: tuple[int, ...]  # and where it begins in the physical line, from 0
    dangling: bool = False  # the file ends where a continuation was promised

    @property
    def last_number(self) -> int:
        return self.number + len(self.starts) - 1

    def position(self, offset: int, *, end: bool = False) -> tuple[int, int]:
        """The line (from 1) and column (from 0) of an offset. With `end`, a seam counts with the piece before it."""
        piece = max(bisect_right(self.starts, offset - 1 if end else offset) - 1, 0)
        return self.number + piece, self.columns[piece] + offset - self.starts[piece]

    def offset(self, line: int, column: int) -> int:
        """The offset in `text` nearest to a place on one of its physical lines."""
        piece = line - self.number
        limit = self.starts[piece + 1] if piece + 1 < len(self.starts) else len(self.text)
        return min(self.starts[piece] + max(column - self.columns[piece], 0), limit)


def physical_lines(text: str) -> list[str]:
    """Unlike `str.splitlines`, this breaks only where the game and editors do."""
    return _LINE_BREAK.split(text) if "\r" in text else text.split("\n")


def split_lines(text: str) -> list[LogicalLine]:
    """The lines that are not blank. A comment can be continued too, and then swallows the next line."""
    physical = physical_lines(text)
    if not physical[-1]:
        physical.pop()
    lines = []
    numbered = enumerate(physical, 1)
    for number, raw in numbered:
        piece = raw.strip(_BLANK)
        if not piece:
            continue
        column = raw.index(piece[0])
        if piece[-1] != "\\":
            lines.append(LogicalLine(piece, number, _KINDS.get(piece[0], "command"), (0,), (column,)))
            continue
        pieces, starts, columns, dangling = [], [0], [column], False
        while piece.endswith("\\"):
            following = next(numbered, None)
            if following is None:
                piece, dangling = piece[:-1], True
                break
            pieces.append(piece[:-1])
            starts.append(starts[-1] + len(piece) - 1)
            piece = following[1].strip(_BLANK)
            columns.append(following[1].index(piece[0]) if piece else len(following[1]))
        joined = "".join(pieces) + piece
        if joined or dangling:
            kind = _KINDS.get(joined[:1], "command")
            lines.append(LogicalLine(joined, number, kind, tuple(starts), tuple(columns), dangling))
    return lines


def dangling_fault(line: LogicalLine) -> Diagnostic:
    message = "The last line ends in '\\', but there is no line to continue on"
    return Diagnostic(len(line.text), len(line.text) + 1, "error", "line-continuation", message, ("",))
