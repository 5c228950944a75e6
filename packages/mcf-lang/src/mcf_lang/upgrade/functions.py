"""Function and test files."""

from __future__ import annotations

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import accumulate

from mcf_lang.game import Game
from mcf_lang.syntax import LogicalLine, parse_macro, split_lines
from mcf_lang.upgrade.clauses import Edits, Parsed, parse_line
from mcf_lang.upgrade.commands import Line, edited, line_edits, rewrite_command
from mcf_lang.upgrade.converters import UnsureError
from mcf_lang.upgrade.release import Release
from mcf_lang.upgrade.step import Remark, Step
from mcf_lang.upgrade.storages import Place
from mcf_lang.upgrade.values import UnreadableError

_ROWS = re.compile(r"(?<=\n)|(?<=\r)(?!\n)").split
_BATCH = re.compile(r"#\s*@(?:before|after)batch\s+").match
_DIGITS_AS_ZERO = str.maketrans("123456789", "0" * 9)
_TOKENS = re.compile(r"\w+|.", re.S).findall


class Lines:
    """Rewrites lines for one run. A line is parsed once, for as long as no release changes it."""

    def __init__(self) -> None:
        self._parsed: dict[str, Parsed] = {}
        self._results: dict[str, tuple[Edits, list[Remark]]] = {}
        self._by_shape: dict[tuple[str, Game], Parsed] = {}
        self._left: set[str] = set()

    def parsed(self, text: str, step: Step) -> Parsed | None:
        """Generated packs have many lines that differ only in their digits, and so have the same clauses."""
        if found := self._parsed.get(text):
            return found
        game = step.release.old
        if like := self._by_shape.get(shape := (text.translate(_DIGITS_AS_ZERO), game)):
            found = like if like.is_inert else like.for_text(text, game, [])
        elif found := parse_line(text, game):
            self._by_shape[shape] = found
        if found:
            self._parsed[text] = found
        return found

    def _carry_over(self, text: str, edits: Edits, release: Release) -> None:
        """A line keeps its clauses if only arguments were rewritten, each in its place."""
        parsed = self._parsed.pop(text, None)
        starts = tuple(release.converters.by_command)
        if parsed and edits and "$" not in text and not any(each.path.startswith(starts) for each in parsed.clauses):
            spans = {part[:2] for clause in parsed.clauses for part in clause.parts if part.parser}
            if all(edit[:2] in spans for edit in edits):
                new = edited(text, edits)
                self._parsed[new] = parsed.for_text(new, release.new, edits)

    def copies(self, text: str, step: Step) -> list[tuple[Place, Place]]:
        parsed = self.parsed(text, step) if " from " in text and ("storage " in text or " data." in text) else None
        try:
            return list(Line(text, parsed, step).copies()) if parsed else []
        except UnreadableError:
            return []  # Rewriting the line lists it.

    def rewrite(self, text: str, step: Step) -> tuple[Edits, list[Remark]]:
        if text not in self._results:
            step.remarks = []
            self._results[text] = self._edits(text, step), step.remarks
            if any(remark.is_left for remark in step.remarks):
                self._left.add(text)
        return self._results[text]

    def finish(self, release: Release) -> None:
        for old, (edits, remarks) in self._results.items():
            # A line that was left may be none that the next version reads, unless it only names storages.
            if edits or (remarks and old in self._parsed and self._parsed[old].can_change):
                self._carry_over(old, edits, release)
        self._results = {}

    def _edits(self, text: str, step: Step) -> Edits:
        if batch := _BATCH(text):
            if step.release.name == "1.21.5":
                step.leave(UnsureError("Tests no longer have batches", "Give the test an '@environment'."))
            return [(batch.end(), len(text), rewrite_command(step, text[batch.end() :]))]
        parsed = self.parsed(text, step)
        if parsed is None and text.startswith("$"):
            step.leave(UnsureError("This macro line cannot be read without its arguments", "Check it by hand."))
        elif parsed is None and text not in self._left and parse_line(text, step.release.new):
            reason = f"Only {step.release.name} and later read this line, so it was not upgraded before that"
            step.note(reason, "If the pack is newer than it declares, name its version with --from.")
        return line_edits(step, text, parsed) if parsed is None or parsed.needs(step) else []

    def is_settled(self, text: str, step: Step) -> bool:
        parsed = self._parsed.get(text)
        return parsed is not None and (parsed.is_inert or not parsed.needs(step))


class FunctionFile:
    def __init__(self, text: str) -> None:
        self._read(text)

    def _read(self, text: str) -> None:
        self.text = text
        self.lines = [line for line in split_lines(text) if line.kind != "comment" or _BATCH(line.text)]

    @property
    def parameters(self) -> tuple[str, ...]:
        macros = (parse_macro(line.text) for line in self.lines if line.kind == "macro")
        return tuple(dict.fromkeys(name for macro in macros for name in macro.variables))

    def upgrade(self, lines: Lines, step: Step) -> Iterator[tuple[int, Remark]]:
        """Gives each remark with its line's number. No rewrite adds or removes a line."""
        rows: list[str] = []
        for line in self.lines:
            if not lines.is_settled(line.text, step):
                edits, remarks = lines.rewrite(line.text, step)
                yield from ((line.number, remark) for remark in remarks)
                if edits:
                    rows = rows or _ROWS(self.text)
                    respread(rows, line, edited(line.text, edits))
        if rows:
            self._read("".join(rows))
        yield from self._old_ids(step)

    def _old_ids(self, step: Step) -> Iterator[tuple[int, Remark]]:
        """An id in the pack's own data, or in a macro's argument, may be meant for the game."""
        old_id = step.release.quoted_old_id
        for line in self.lines if old_id and old_id.search(self.text) else ():
            if old_id and (found := old_id.search(line.text)):
                advice = "If the game is to read it, or it is compared with the game's data, write the new id."
                yield line.number, Remark(step.release.name, f"The id {found[0]} has a new name", advice, False)


def respread(rows: list[str], line: LogicalLine, text: str) -> None:
    """Spreads a line's new text over its physical lines, with each break as near as can be to where it was."""
    cuts = [0, *_moved(line.text, text, line.starts[1:]), len(text)]
    ends = [*line.starts[1:], len(line.text)]
    for index, (start, end, column) in enumerate(zip(line.starts, ends, line.columns, strict=True)):
        row = rows[line.number - 1 + index]
        rows[line.number - 1 + index] = row[:column] + text[cuts[index] : cuts[index + 1]] + row[column + end - start :]


def _moved(old: str, new: str, offsets: tuple[int, ...]) -> Iterator[int]:
    if not offsets:
        return
    before, after = _TOKENS(old), _TOKENS(new)
    starts, new_starts = ([0, *accumulate(map(len, tokens))] for tokens in (before, after))
    blocks = SequenceMatcher(None, before, after, autojunk=len(before) > 2000).get_matching_blocks()
    cut = 0
    for offset in offsets:
        first, second, _ = next(block for block in blocks if starts[block.a + block.size] >= offset)
        cut = max(cut, offset if old[:offset] == new[:offset] else new_starts[second] + max(offset - starts[first], 0))
        while cut < len(new) and new[cut] == " ":  # The game drops the spaces that a line starts with.
            cut += 1
        yield min(cut, len(new))
