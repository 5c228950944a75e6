"""Function and test files."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcf_lang.syntax import LogicalLine, parse_macro, split_lines
from mcf_lang.upgrade.clauses import Parsed, parse_line
from mcf_lang.upgrade.commands import Edits, Line, edited, line_edits, rewrite_command
from mcf_lang.upgrade.converters import UnsureError
from mcf_lang.upgrade.step import Remark, Step
from mcf_lang.upgrade.storages import Place
from mcf_lang.upgrade.values import UnreadableError

_ROWS = re.compile(r"(?<=\n)|(?<=\r)(?!\n)").split
_BATCH = re.compile(r"#\s*@(?:before|after)batch\s+").match
_TOKENS = re.compile(r"\w+|.", re.S).findall


class Lines:
    """Rewrites lines for one run. A line is parsed once, for as long as no release changes it."""

    def __init__(self) -> None:
        self._parsed: dict[str, Parsed] = {}
        self._results: dict[str, tuple[Edits, list[Remark]]] = {}
        self._step: Step | None = None
        self._left: set[str] = set()

    def parsed(self, text: str, step: Step) -> Parsed | None:
        found = self._parsed.get(text) or parse_line(text, step.release.old)
        if found:
            self._parsed[text] = found
        return found

    def copies(self, text: str, step: Step) -> list[tuple[Place, Place]]:
        parsed = self.parsed(text, step) if " from " in text and ("storage " in text or " data." in text) else None
        try:
            return list(Line(text, parsed, step).copies()) if parsed else []
        except UnreadableError:
            return []  # Rewriting the line lists it.

    def rewrite(self, text: str, step: Step) -> tuple[Edits, list[Remark]]:
        if step is not self._step:
            for old, (edits, remarks) in self._results.items():
                # A line that was left may be none that the next version reads, unless it only names storages.
                if edits or (remarks and old in self._parsed and self._parsed[old].can_change):
                    self._parsed.pop(old, None)
            self._step, self._results = step, {}
        if text not in self._results:
            step.remarks = []
            self._results[text] = self._edits(text, step), step.remarks
            if any(remark.is_left for remark in step.remarks):
                self._left.add(text)
        return self._results[text]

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
        return text in self._parsed and not self._parsed[text].needs(step)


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
    from difflib import SequenceMatcher
    from itertools import accumulate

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
