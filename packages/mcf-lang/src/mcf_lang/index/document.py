"""One text: a function, a test, a JSON resource or a notebook cell."""

from __future__ import annotations

import re
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator
from itertools import accumulate

from msgspec import Struct, structs

from mcf_lang.game import Game
from mcf_lang.index.json_facts import json_facts
from mcf_lang.index.line_facts import directive_facts, line_facts
from mcf_lang.index.model import Facts, Occurrence, Range, Symbol
from mcf_lang.index.pacing import SHORT, apart, in_steps, step
from mcf_lang.syntax import Command, LogicalLine, parse_command, parse_macro, physical_lines, split_lines

_NO_FACTS = Facts()
_CONTINUED = re.compile(r"\\[\0- ]*$").search
_SPLITTING_IS_FASTER = 30  # than parsing


class Line(Struct, frozen=True, gc=False):
    """A logical line of a function. Offsets count in `source.text`."""

    source: LogicalLine
    facts: Facts

    @property
    def text(self) -> str:
        return self.source.text

    def range(self, start: int, end: int) -> Range:
        source = self.source
        if len(source.starts) == 1:
            row, indent = source.number - 1, source.columns[0]
            return Range(row, indent + start, row, indent + end)
        line, column = source.position(start)
        end_line, end_column = source.position(end, end=end > start)
        return Range(line - 1, column, end_line - 1, end_column)

    def offset(self, line: int, column: int) -> int:
        return self.source.offset(line + 1, column)


class _PacedLines(list[Line]):
    """The lines of a long text. Any loop over them can be stopped or paused."""

    def __iter__(self) -> Iterator[Line]:
        for line in super().__iter__():
            step(len(line.source.text))
            yield line


class JsonBody:
    """The whole text of a JSON resource, with line feeds for its line breaks. Offsets count in `text`."""

    __slots__ = ("_starts", "facts", "text")

    def __init__(self, text: str, kind: str, game: Game) -> None:
        self.text = "\n".join(physical_lines(text)) if "\r" in text else text
        self.facts = json_facts(self.text, kind, game)
        self._starts: list[int] = []

    def range(self, start: int, end: int) -> Range:
        starts = self._starts = self._starts or [0, *accumulate(len(row) + 1 for row in self.text.split("\n")[:-1])]
        line, end_line = (bisect_right(starts, offset) - 1 for offset in (start, end))
        return Range(line, start - starts[line], end_line, end - starts[end_line])


OnPiece = Callable[["Document", Line | JsonBody], object]
FactsOf = Callable[[str, Game, bool], Facts]


class Document:
    """Immutable: an edit makes a new one, which takes the unchanged lines' facts from `previous`.

    `kind` is "function", "test" or the kind of a JSON resource ("json" when unknown). `file` is empty for a cell, and
    `id` is None outside a pack. Lines and columns count from 0, columns in `str` characters.
    """

    # Not `cached_property`: before Python 3.12 it holds one lock for all documents, also while a job is paused.
    _rows: list[str] | None = None
    _sources: list[LogicalLine] | None = None
    _lines: list[Line] | None = None
    _json: list[JsonBody] | None = None
    _parameters: tuple[str, ...] | None = None
    _has_test_commands = False

    def __init__(
        self,
        text: str,
        game: Game,
        kind: str = "function",
        id: str | None = None,
        file: str = "",
        previous: Document | None = None,
    ) -> None:
        # An editor may hand over the byte order mark. A space keeps the columns where the editor has them.
        self.text = f" {text[1:]}" if text.startswith("\ufeff") else text
        self.game, self.kind, self.id, self.file = game, kind, id, file
        self.tests = kind == "test"
        self.is_json = kind not in ("function", "test")
        self._known: dict[str, Facts] | None = None
        if previous is not None and (previous.game, previous.kind) == (game, kind):
            lines = list.__iter__(previous._lines or [])
            self._known = previous._known or {line.source.text: line.facts for line in lines}

    @property
    def symbol(self) -> Symbol | None:
        return None if self.id is None else Symbol(self.kind, self.id)

    @property
    def rows(self) -> list[str]:
        """The physical lines."""
        self._rows = self._rows or physical_lines(self.text)
        return self._rows

    @property
    def lines(self) -> list[Line]:
        """The logical lines that are not blank, comments included. JSON has none."""
        if self._lines is None:
            self._lines = [] if self.is_json else self._parse_lines(None, line_facts)
        return self._lines

    @property
    def pieces(self) -> list[Line] | list[JsonBody]:
        """The parts that have facts of their own."""
        if not self.is_json:
            return self.lines
        self._json = self._json or [apart(len(self.text), JsonBody, self.text, self.kind, self.game)]
        return self._json

    def pieces_with(self, word: str) -> Iterable[Line | JsonBody]:
        """Those whose text has the word. No other line is parsed for this."""
        if self.is_json or self._lines is not None:
            return (piece for piece in self.pieces if word in piece.text)
        sources = (source for source in self.sources() if source.kind != "comment" and word in source.text)
        return (Line(each, apart(len(each.text), line_facts, each.text, self.game, self.tests)) for each in sources)

    def sources(self) -> Iterable[LogicalLine]:
        """The logical lines, with nothing parsed for them."""
        return in_steps(self._logical_lines(), 1) if self._lines is None else (line.source for line in self._lines)

    @property
    def is_pending(self) -> bool:
        """Whether it is a long function in a file and not parsed yet. Help at a cursor does not wait for that."""
        return self._lines is None and self.kind == "function" and len(self.text) > SHORT and bool(self.file)

    def parse(self, on_piece: OnPiece | None = None, facts_of: FactsOf = line_facts) -> None:
        """Work out the facts now. If that is stopped, the next attempt has those found so far."""
        if self.is_json:
            body = self.pieces[0]
            if on_piece:
                on_piece(self, body)
        elif self._lines is None:
            self._lines = self._parse_lines(on_piece, facts_of)

    def _logical_lines(self) -> list[LogicalLine]:
        if self._sources is None:
            self._sources = apart(len(self.text) // _SPLITTING_IS_FASTER, split_lines, self.text)
        return self._sources

    def _parse_lines(self, on_piece: OnPiece | None, facts_of: FactsOf) -> list[Line]:
        known = self._known = self._known or {}
        lines = _PacedLines() if len(self.text) > SHORT else []
        in_header = self.tests
        for source in self._logical_lines():
            text = source.text
            if source.kind == "comment":
                lines.append(Line(source, directive_facts(text, self.game) if in_header else _NO_FACTS))
                continue
            in_header = False
            if facts := known.get(text):
                step(1)
            else:
                facts = known[text] = apart(len(text), facts_of, text, self.game, self.tests)
            lines.append(line := Line(source, facts))
            if on_piece:
                on_piece(self, line)
            if facts.test_command:
                self._has_test_commands = True
        self._known = self._sources = None
        return lines

    @property
    def parameters(self) -> tuple[str, ...]:
        """The macro variables, in order of first use. No command is parsed for this."""
        if self._parameters is None:
            may_have = not self.is_json and ("$(" in self.text or "$\\" in self.text)
            if self._lines is not None and may_have:
                names = [name for line in self._lines for name in line.facts.parameters]
            else:
                macros = (source for source in (self._logical_lines() if may_have else ()) if source.kind == "macro")
                names = [name for source in macros for name in parse_macro(source.text).variables]
            self._parameters = tuple(dict.fromkeys(names))
        return self._parameters

    @property
    def uses_dialect(self) -> bool:
        """Whether it is a test, or a function with test commands."""
        return self.tests or (bool(self.lines) and self._has_test_commands)

    @property
    def uses_dialect_so_far(self) -> bool:
        return self._has_test_commands if self.is_pending else self.uses_dialect

    @property
    def range(self) -> Range:
        return Range(0, 0, len(self.rows) - 1, len(self.rows[-1]))

    def slice(self, where: Range) -> str:
        rows = self.rows[where.line : where.end_line + 1]
        return "\n".join([*rows[:-1], rows[-1][: where.end_column]])[where.column :]

    def edited(self, replacements: list[tuple[Range, str]]) -> Document:
        """The document after replacements that do not overlap. Its lines end in a line feed."""
        rows = list(self.rows)
        for (line, column, end_line, end_column), text in sorted(replacements, reverse=True):
            rows[line : end_line + 1] = [rows[line][:column] + text + rows[end_line][end_column:]]
        return Document("\n".join(rows), self.game, self.kind, self.id, self.file, self)

    def line_at(self, line: int) -> Line | None:
        """The logical line that a physical line is part of."""
        lines = self._lines_around(line) if self.is_pending else self.lines
        index = bisect_right(lines, line + 1, key=lambda candidate: candidate.source.number) - 1
        return lines[index] if index >= 0 and line < lines[index].source.last_number else None

    def _lines_around(self, line: int) -> list[Line]:
        rows, first, last = self.rows, line, line
        if not 0 <= line < len(rows):
            return []
        while first > 0 and _CONTINUED(rows[first - 1]):
            first -= 1
        while last + 1 < len(rows) and _CONTINUED(rows[last]):
            last += 1
        part = Document("\n".join(rows[first : last + 1]) + "\n" * (last + 1 < len(rows)), self.game)
        part._known = self._known
        return [
            Line(structs.replace(each.source, number=each.source.number + first), each.facts) for each in part.lines
        ]

    def command(self, line: Line) -> Command | None:
        if line.source.kind != "command":
            return None
        return apart(len(line.text), _parse, line.text, self.game, self.uses_dialect)

    def occurrences(self, symbol: Symbol | None = None) -> Iterator[Occurrence]:
        for piece in self.pieces:
            for use in piece.facts.uses:
                if symbol is None or use.symbol == symbol:
                    yield Occurrence(self.file, piece.range(use.start, use.end), use.symbol, use.role)

    def occurrence_at(self, line: int, column: int) -> Occurrence | None:
        for piece in self.pieces if self.is_json else filter(None, [self.line_at(line)]):
            for use in piece.facts.uses:
                if (where := piece.range(use.start, use.end)).touches(line, column):
                    return Occurrence(self.file, where, use.symbol, use.role)
        return None


def _parse(text: str, game: Game, tests: bool) -> Command:
    return parse_command(text, game, tests=tests)
