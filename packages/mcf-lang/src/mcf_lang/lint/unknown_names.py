"""Findings that depend on other files: names that nothing defines, and calls that lack arguments."""

from collections.abc import Iterator

from mcf_lang.changes import hints
from mcf_lang.index.document import Document, JsonBody, Line
from mcf_lang.index.model import RUN_BY_THE_GAME, WORLD_KINDS, Call, Symbol, Use
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.lookups import Lookups
from mcf_lang.spelling import one_edit_apart
from mcf_lang.syntax import Severity

_OWN_CODE = ("function", "predicate", "objective", "team", "bossbar")
_ADDED_BY = {"objective": "scoreboard objectives add", "team": "team add", "bossbar": "bossbar add"}
_MOST_SUGGESTED = 50  # Spelling is slow, and a file with more unknown names than this lacks a library.


class Resolver:
    """Checks one document against its workspace."""

    def __init__(self, lookups: Lookups, document: Document) -> None:
        self._lookups, self._workspace, self._document = lookups, lookups.workspace, document
        self._index = self._workspace.index
        self._suggested: set[Symbol] = set()
        self._is_tag = document.kind.startswith("tags/")

    def findings(self) -> Iterator[Finding]:
        existing, exists, is_tag = self._lookups.existing, self._lookups.exists, self._is_tag
        for piece in self._document.pieces:
            for use in piece.facts.uses:
                if use.symbol not in existing and use.role in ("use", "exclude") and not exists(use.symbol):
                    found = self._unknown(piece, use)
                    yield from (each for each in found if use.role == "use" or _is_misspelt(use.symbol.name, each))
                elif is_tag:
                    yield from self._check_entry(piece, use)
            for call in piece.facts.calls:
                if fault := self._missing_arguments(piece, call):
                    yield fault

    def _unknown(self, piece: Line | JsonBody, use: Use) -> Iterator[Finding]:
        symbol, where = use.symbol, piece.range(use.start, use.end)
        kind, shown = symbol.kind, f"'{str(symbol)[:200]}'"
        matches = self._similar_names(symbol)
        if kind == "tag":
            # Tags are often added by hand or by other packs, so only a likely slip is worth a word.
            if slips := tuple(match for match in matches if _is_slip(symbol.name, match)):
                yield Finding(where, "warning", "unknown-entity-tag", f"Nothing adds the entity tag {shown}", slips)
            return
        is_tag = kind.startswith("tags/")
        code = f"unknown-{kind}" if kind in _OWN_CODE else "unknown-tag" if is_tag else "unknown-resource"
        message = f"Unknown {symbol.label} {shown}"
        if kind in _ADDED_BY:
            message += f": no '{_ADDED_BY[kind]}' creates it"
        elif hint := hints.of_id(self._document.game, kind, symbol.name.removeprefix("minecraft:")).sentence:
            message += f". {hint}"
        elif self._is_tag:
            message += ", for which the game drops this whole tag"
        mark = "#" if piece.text[use.start] == "#" and kind not in WORLD_KINDS else ""
        severity: Severity = "error" if use.binding and self._sees_all_of(symbol.name.partition(":")[0]) else "warning"
        yield Finding(where, severity, code, message, tuple(mark + match for match in matches), symbol)

    def _sees_all_of(self, namespace: str) -> bool:
        """A namespace that no pack here has may be that of a library, which the game would have."""
        return namespace == "minecraft" or namespace in self._index.namespaces

    def _similar_names(self, symbol: Symbol) -> tuple[str, ...]:
        if len(self._suggested) < _MOST_SUGGESTED:
            self._suggested.add(symbol)
        return self._lookups.similar(symbol) if symbol in self._suggested else ()

    def _check_entry(self, piece: Line | JsonBody, use: Use) -> Iterator[Finding]:
        kind, name = use.symbol
        is_nested = use.role == "use" and kind.startswith("tags/") and self._index.get(kind, name)
        if is_nested and self._index.tag(kind.removeprefix("tags/"), name) is None:
            message = f"'#{name}' does not load, or leads back here, so the game drops this tag too"
            yield Finding(piece.range(use.start, use.end), "warning", "broken-tag", message)
        is_run = self._document.symbol in RUN_BY_THE_GAME
        if is_run and (fault := self._missing_arguments(piece, Call(use.start, use.end, use.symbol, None))):
            yield fault

    def _missing_arguments(self, piece: Line | JsonBody, call: Call) -> Finding | None:
        for function in self._workspace.functions_in(call.symbol):
            needed = self._workspace.parameters(function)
            if missing := needed and [name for name in needed if name not in (call.arguments or ())]:
                names = ", ".join(f"'{name}'" for name in missing)
                message = f"'{function}' will not run: it needs the macro argument{'s' * (len(missing) > 1)} {names}"
                return Finding(piece.range(call.start, call.end), "warning", "missing-macro-arguments", message)
        return None


def _is_misspelt(name: str, unknown: Finding) -> bool:
    return len(name) > 2 and any(one_edit_apart(name.lower(), other.lower()) for other in unknown.suggestions)


def _is_slip(name: str, other: str) -> bool:
    """Whether two names differ by case alone, by two swapped letters, or by one letter inside a long name."""
    if name.lower() == other.lower():
        return True
    start = next((index for index, (a, b) in enumerate(zip(name, other, strict=False)) if a != b), None)
    if start is None or len(name) < 5:
        return False
    one, two = name[start:], other[start:]
    return one[0].isalpha() and two[0].isalpha() and one_edit_apart(one, two) and one[1:] != two[1:]
