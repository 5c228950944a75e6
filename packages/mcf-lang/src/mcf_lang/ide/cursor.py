"""A line as the editing features read it, macro or not, and what stands around a cursor."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from mcf_lang.game import Game, namespaced
from mcf_lang.index.document import Document
from mcf_lang.index.live_world import DataSource
from mcf_lang.index.macro_probe import Filling, Probe, probe
from mcf_lang.index.macro_samples import DEFAULT_SAMPLE, FRAGMENTS, words_for
from mcf_lang.index.pacing import apart
from mcf_lang.syntax import Command, MacroTemplate, Node, parse_command, parse_macro, physical_lines, split_lines

_MOST_ATTEMPTS = 200
_MOST_PLAIN_CHARACTERS = 2000
_BEFORE_RUN = re.compile(r"\$(?:execute|return)\b.*? run ")


class Reading(NamedTuple):
    """A line's command. That of a macro line has its variables filled in, so its offsets are not the line's."""

    command: Command
    filling: Probe | None = None

    @classmethod
    def of(cls, text: str, game: Game, tests: bool) -> Reading:
        return apart(len(text), _read, text, game, tests)

    @classmethod
    def of_unfinished(cls, text: str, game: Game, tests: bool) -> Reading:
        """Only the end of its command is the end of `text`. What stands before a `run` need not be guessed."""
        while (run := _BEFORE_RUN.match(text)) and _is_balanced(run[0]):
            text = f"${text[run.end() :]}"
        if text.startswith("$") and len(text) <= _MOST_PLAIN_CHARACTERS:
            attempts = islice(_plain_fillings(parse_macro(text), (), game, tests), _MOST_ATTEMPTS)
            if filling := next(filter(None, attempts), None):
                return cls(filling.command, filling)
        return cls.of(text, game, tests)

    def is_guess(self, word: str) -> bool:
        """Whether a word, such as an id, only stands in for a macro variable."""
        fillings = self.filling.fillings if self.filling else ()
        return any(namespaced(part) == word for filling in fillings for part in filling.text.split())

    def line_span(self, start: int, end: int) -> tuple[int, int]:
        return self.filling.template_span(start, end) if self.filling else (start, end)

    def command_offset(self, offset: int) -> int:
        return self.filling.filled_offset(offset) if self.filling else offset

    @property
    def nodes(self) -> list[Node]:
        return [node for stage in self.command.stages for node in stage.nodes]

    def is_path_step(self, key_start: int) -> bool:
        """Whether a key belongs to an NBT path itself, and not to a compound."""
        return not self.command.text[:key_start].rstrip().endswith(("{", ","))

    def data_source(self, node: Node) -> DataSource | None:
        """What an argument names, if it can stand before an NBT path and needs no place to be read from."""
        match node.definition.parser:
            case "minecraft:resource_location" if node.definition.path.split()[-2] == "storage":
                return DataSource("storage", node.value)
            case "minecraft:entity":
                return DataSource("entity", self.command.text[node.start : node.end])
            case "minecraft:block_pos" if not any(node.value.relative):
                return DataSource("block", (int(node.value.x), int(node.value.y), int(node.value.z)))
        return None


def _read(text: str, game: Game, tests: bool) -> Reading:
    if not text.startswith("$"):
        return Reading(parse_command(text, game, tests=tests))
    filling = probe(parse_macro(text), game, tests)
    return Reading(filling.command, filling)


def _plain_fillings(
    template: MacroTemplate, chosen: tuple[Filling, ...], game: Game, tests: bool
) -> Iterator[Probe | None]:
    """Each way to read on to the end with no variable standing for more than one argument, and None for a dead end.

    `probe` would rather find a valid command, and to that end may take the unfinished word for free text.
    """
    attempt = Probe(template, chosen, game, tests)
    if len(chosen) == len(template.spans):
        yield attempt if attempt.command.expected else None
        return
    start, end = template.spans[len(chosen)]
    expected = parse_command(attempt.command.text[: attempt.filled_offset(start)], game, tests=tests).expected
    yield None
    for sample in dict.fromkeys([DEFAULT_SAMPLE, *words_for(expected, game), *FRAGMENTS]) if expected else ():
        yield from _plain_fillings(template, (*chosen, Filling(start, end, sample)), game, tests)


def _is_balanced(text: str) -> bool:
    opened, closed = (sum(map(text.count, brackets)) for brackets in ("[{", "]}"))
    return opened == closed and text.count('"') % 2 == 0


def place(text: str, offset: int) -> tuple[int, int]:
    """The line and column of an offset, both from 0."""
    rows = physical_lines(text[: max(offset, 0)])
    return len(rows) - 1, len(rows[-1])


def text_before(document: Document, row: int, column: int) -> str:
    """The logical line up to a cursor, with the spaces just typed, which splitting into lines would drop."""
    line = document.line_at(row) or document.line_at(row - 1)
    first = line.source.number - 1 if line else row
    last = split_lines("\n".join([*document.rows[first:row], f"{document.rows[row][:column]}|"]))[-1]
    return last.text[:-1]
