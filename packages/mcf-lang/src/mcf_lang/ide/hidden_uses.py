"""Places that may mean a symbol although the index cannot say so. A rename would leave them behind."""

import re
from collections.abc import Iterator

from mcf_lang.index.document import Document, JsonBody, Line
from mcf_lang.index.macro_probe import probe
from mcf_lang.index.model import WORLD_KINDS, Range, Symbol
from mcf_lang.index.symbols import is_wholly_dynamic
from mcf_lang.index.uses import is_understood
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.rules import count_errors
from mcf_lang.schema.cursor import type_at
from mcf_lang.schema.scalars import Anything
from mcf_lang.syntax import Command, parse_macro

_PROSE_KEYS = frozenset({"text", "translate", "fallback", "title", "description", "label", "tooltip", "insertion"})
_CODE_KEYS = frozenset({"command", "value", "selector", "entity"})
# For these the index knows every place in vanilla's formats where a bare name can stand.
_FULLY_INDEXED = WORLD_KINDS | {"function", "tags/function"}


def find_hidden_use(workspace: Workspace, symbol: Symbol) -> str | None:
    """The first such place, described for the user."""
    patterns = sorted(workspace.symbols.named.patterns_for(symbol))
    for pattern in patterns:
        if not is_wholly_dynamic(pattern.name):
            found = next(workspace.document(workspace.symbols.named.files(pattern)[0]).occurrences(pattern))
            return f"the macro '{pattern}' at {_place(found.file, found.range)} may stand for it"
    search = _Search(symbol, patterns)
    for document in workspace.documents():
        for where, cause in search.suspects(document):
            return f"{_place(document.file, where)} has the name {cause}"
    return None


def whole_name(*spellings: str) -> re.Pattern[str]:
    """Finds any of them, unless it is only a part of a longer name."""
    return re.compile(rf"(?<![\w.+-])(?:{'|'.join(map(re.escape, spellings))})(?![\w/+-]|\.\w)")


def _place(file: str, where: Range) -> str:
    return f"{file}:{where.line + 1}:{where.column + 1}"


class _Search:
    def __init__(self, symbol: Symbol, patterns: list[Symbol]) -> None:
        self._symbol = symbol
        self._bare_counts = bool(patterns) or symbol.kind not in _FULLY_INDEXED
        self._spellings = {symbol.name, symbol.name.removeprefix("minecraft:")}
        if any(":" in pattern.name for pattern in patterns):  # `$(namespace):$(path)`
            self._spellings.add(symbol.name.partition(":")[2])
        self._word = whole_name(*self._spellings)

    def suspects(self, document: Document) -> Iterator[tuple[Range, str]]:
        # Only a continued line can have a name that the text has not.
        may_have = any(part in document.text for part in (*self._spellings, "\\"))
        for piece in document.pieces if may_have else ():
            if not any(spelling in piece.text for spelling in self._spellings):
                continue
            for found in self._word.finditer(piece.text):
                start, end = found.span()
                if not any(use.start <= start and end <= use.end for use in piece.facts.uses):
                    cause = (
                        self._in_json(document, piece, start)
                        if isinstance(piece, JsonBody)
                        else self._in_line(document, piece, start)
                    )
                    if cause:
                        yield piece.range(start, end), cause

    def _in_json(self, document: Document, body: JsonBody, offset: int) -> str | None:
        if count_errors(document):
            return "in a file with an error"
        at = type_at(Anything(), body.text, offset)
        key = next((step for step in reversed(at.steps) if isinstance(step, str)), None)
        if at.on_key or at.node is None or not at.node.written or key is None:
            return None
        return self._in_string(at.node.text, key in _PROSE_KEYS)

    def _in_line(self, document: Document, line: Line, offset: int) -> str | None:
        command: Command | None = document.command(line)
        if line.source.kind == "macro":
            filled = probe(parse_macro(line.text), document.game, document.uses_dialect)
            if any(start <= offset < end for start, end in filled.template.spans):
                return None
            command, offset = filled.command, filled.filled_offset(offset)
        if command is None:
            return None
        token = next((token for token in command.tokens if token.start <= offset < token.end), None)
        if not command.ok and (token is None or token.end > command.diagnostics[0].start):
            return "in a line that cannot be read"
        if token is None or token.kind != "string" or is_understood(token.value, document.game):
            return None
        key = token.path[-1] if token.path else ""
        return self._in_string(token.value, key in _PROSE_KEYS or (token.scope == "text" and key not in _CODE_KEYS))

    def _in_string(self, value: str, is_prose: bool) -> str | None:
        if is_prose:
            return None
        if value.removeprefix("#") in self._spellings or value in self._spellings:
            return "in a string, which a macro or the game may read as this name" if self._bare_counts else None
        looks_like_code = ":" in self._symbol.name or re.search(
            r"[=@{\[]|^/|\bscore(?:board)? |\b(?:trigger|team|tag) ", value
        )
        return "in a string that may be part of a command" if looks_like_code else None
