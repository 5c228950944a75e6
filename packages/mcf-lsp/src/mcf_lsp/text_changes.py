"""Applying an editor's changes to a text."""

import io
from collections.abc import Iterable

from lsprotocol import types as lsp

from mcf_lsp.convert import column_of


def apply_changes(text: str, changes: Iterable[lsp.TextDocumentContentChangeEvent]) -> str:
    """The text is split once, so that each change costs only its own lines."""
    rows = _rows(text)
    for change in changes:
        if isinstance(change, lsp.TextDocumentContentChangeWholeDocument):
            rows = _rows(change.text)
            continue
        (first, start), (last, end) = _place(rows, change.range.start), _place(rows, change.range.end)
        joined = rows[first][:start] + change.text + rows[last][end:]
        if first and rows[first - 1].endswith("\r"):  # A line feed after it makes one line break of the two.
            first, joined = first - 1, rows[first - 1] + joined
        rows[first : last + 1] = _rows(joined) if last == len(rows) - 1 else _rows(joined)[:-1]
    return "".join(rows)


def _rows(text: str) -> list[str]:
    """Each with its line break, but for the last, which may be empty."""
    is_one_row = "\r" not in text and text.find("\n") in (-1, len(text) - 1)
    rows = [text] if is_one_row else io.StringIO(text, newline="").readlines()
    return [*rows, ""] if text.endswith(("\r", "\n")) else rows


def _place(rows: list[str], at: lsp.Position) -> tuple[int, int]:
    if at.line >= len(rows):
        return len(rows) - 1, len(rows[-1])
    return at.line, column_of(rows[at.line].rstrip("\r\n"), at.character)
