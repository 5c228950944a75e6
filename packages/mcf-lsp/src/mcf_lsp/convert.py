"""Between the protocol's types and those of the analysis. The protocol counts columns in UTF-16 units."""

from collections.abc import Iterable
from itertools import accumulate
from typing import Any

from lsprotocol import types as lsp

from mcf_lang.ide.completion import Completions
from mcf_lang.ide.semantic_tokens import TOKEN_TYPES, SemanticToken
from mcf_lang.ide.usage import Signature
from mcf_lang.index.document import Document
from mcf_lang.index.model import Range, Symbol
from mcf_lang.lint.findings import Finding
from serve_client.protocol import from_utf16, to_utf16

Json = dict[str, Any]
"""For what comes by the thousand: the protocol's classes take ten times as long to make and to send."""

_SEVERITIES = dict(zip(("error", "warning", "info", "hint"), lsp.DiagnosticSeverity, strict=True))
_COMPLETION_KINDS = {
    "keyword": lsp.CompletionItemKind.Keyword,
    "function": lsp.CompletionItemKind.Function,
    "id": lsp.CompletionItemKind.Reference,
    "variable": lsp.CompletionItemKind.Variable,
    "property": lsp.CompletionItemKind.Property,
    "snippet": lsp.CompletionItemKind.Snippet,
    "value": lsp.CompletionItemKind.Value,
}
_SYMBOL_KINDS = {
    "function": lsp.SymbolKind.Function,
    "test": lsp.SymbolKind.Method,
    "tags/function": lsp.SymbolKind.Event,
    "objective": lsp.SymbolKind.Variable,
    "holder": lsp.SymbolKind.Constant,
    "team": lsp.SymbolKind.Enum,
    "tag": lsp.SymbolKind.EnumMember,
    "bossbar": lsp.SymbolKind.Object,
    "storage": lsp.SymbolKind.Struct,
}
_TOKEN_NUMBERS = {name: number for number, name in enumerate(TOKEN_TYPES)}


def column_of(row: str, units: int) -> int:
    return min(units if row.isascii() else from_utf16(row, units), len(row))


def _units(document: Document, line: int, column: int) -> int:
    row = document.rows[line] if line < len(document.rows) else ""
    return min(column, len(row)) if row.isascii() else to_utf16(row, column)


def cursor(document: Document, at: lsp.Position) -> tuple[int, int]:
    if at.line >= len(document.rows):
        return len(document.rows) - 1, len(document.rows[-1])
    return at.line, column_of(document.rows[at.line], at.character)


def position(document: Document, line: int, column: int) -> lsp.Position:
    return lsp.Position(line, _units(document, line, column))


def to_range(document: Document, where: Range) -> lsp.Range:
    return lsp.Range(position(document, *where[:2]), position(document, *where[2:]))


def json_range(document: Document, where: Range) -> Json:
    line, column, end_line, end_column = where
    if not document.text.isascii():
        column, end_column = _units(document, line, column), _units(document, end_line, end_column)
    return {"start": {"line": line, "character": column}, "end": {"line": end_line, "character": end_column}}


def from_range(document: Document, where: lsp.Range) -> Range:
    return Range(*cursor(document, where.start), *cursor(document, where.end))


def diagnostic(document: Document, finding: Finding) -> lsp.Diagnostic:
    return lsp.Diagnostic(
        to_range(document, finding.range),
        finding.message,
        severity=_SEVERITIES[finding.severity],
        code=finding.code,
        source="mcf-lsp",
        tags=[lsp.DiagnosticTag.Unnecessary] if finding.code.startswith("unreachable") else None,
    )


def symbol_kind(symbol: Symbol) -> lsp.SymbolKind:
    return _SYMBOL_KINDS.get(symbol.kind, lsp.SymbolKind.File)


def completion_list(document: Document, line: int, column: int, found: Completions, *, insert_or_replace: bool) -> Json:
    """With `insert_or_replace`, the editor chooses whether the rest of the word is replaced too."""
    start = column - len(found.typed)
    typed, word = (json_range(document, Range(line, start, line, end)) for end in (column, column + len(found.rest)))
    where = {"insert": typed, "replace": word} if insert_or_replace and found.rest else {"range": word}
    items = [
        {
            "label": item.label or item.text,
            "kind": _COMPLETION_KINDS[item.kind],
            **({"insertText": item.text} if item.label else {}),  # JupyterLab inserts this, or else the label
            **({"detail": item.detail} if item.detail else {}),
            "sortText": f"{rank:05}",
            "textEdit": {"newText": item.text, **where},
        }
        for rank, item in enumerate(found.items)
    ]
    # Also with a whole index: what matches depends on more than a prefix, so the editor must ask again.
    return {"isIncomplete": True, "items": items}


def signature_help(signatures: list[Signature]) -> lsp.SignatureHelp | None:
    forms = []
    for words, active, description in signatures:
        starts = accumulate((len(word) + 1 for word in words), initial=0)
        parameters = [lsp.ParameterInformation((at, at + len(word))) for at, word in zip(starts, words, strict=False)]
        forms.append(lsp.SignatureInformation(" ".join(words), description or None, parameters, active))
    return lsp.SignatureHelp(forms, 0, signatures[0].active) if forms else None


def semantic_tokens(document: Document, tokens: Iterable[SemanticToken]) -> Json:
    data: list[int] = []
    last_line = last_start = 0
    counted = units = 0  # how far the line has been counted, so that a long one is counted only once
    for line, column, end_column, type in tokens:
        if line != last_line:
            last_start = counted = units = 0
        row = document.rows[line]
        start, length = column, end_column - column
        if not row.isascii():
            start = units + to_utf16(row[counted:column], column - counted)
            length = to_utf16(row[column:end_column], length)
        data += line - last_line, start - last_start, length, _TOKEN_NUMBERS[type], 0
        last_line, last_start, counted, units = line, start, end_column, start + length
    return {"data": data}
