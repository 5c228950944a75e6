"""Findings that depend on other files: names that nothing defines, and calls that lack arguments."""

import re
from collections.abc import Iterator
from functools import cached_property, lru_cache

from mcf_lang.changes import hints
from mcf_lang.game.guesses import other_version_has
from mcf_lang.index.document import Document, JsonBody, Line
from mcf_lang.index.model import RUN_BY_THE_GAME, WORLD_KINDS, Call, Symbol, Use
from mcf_lang.index.symbols import could_become, is_wholly_dynamic
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.findings import Finding
from mcf_lang.spelling import close_matches, letter_bits, one_edit_apart
from mcf_lang.syntax import Severity

_OWN_CODE = ("function", "predicate", "objective", "team", "bossbar")
_ADDED_BY = {"objective": "scoreboard objectives add", "team": "team add", "bossbar": "bossbar add"}
_MOST_SUGGESTED = 50  # Spelling is slow, and a file with more unknown names than this lacks a library.


class Resolver:
    """Checks one document against its workspace."""

    def __init__(self, workspace: Workspace, document: Document, names_known: bool) -> None:
        self._workspace, self._document = workspace, document
        self._index = workspace.index
        self._names_known = names_known or workspace.indexed
        self._known: dict[Symbol, bool] = {}
        self._similar: dict[Symbol, tuple[str, ...]] = {}
        self._is_tag = document.kind.startswith("tags/")

    def findings(self) -> Iterator[Finding]:
        known = self._known
        for piece in self._document.pieces:
            for use in piece.facts.uses:
                is_sought = use.role == "use" or use.role == "exclude"
                if is_sought and not known.get(use.symbol) and not self._exists(use.symbol):
                    found = self._unknown(piece, use)
                    yield from (each for each in found if use.role == "use" or _is_misspelt(use.symbol.name, each))
                elif self._is_tag:
                    yield from self._check_entry(piece, use)
            for call in piece.facts.calls:
                if fault := self._missing_arguments(piece, call):
                    yield fault

    def _exists(self, symbol: Symbol) -> bool:
        known = self._known.get(symbol)
        if known is None:
            known = self._known[symbol] = "$(" in symbol.name or self._look_up(symbol)
        return known

    def _look_up(self, symbol: Symbol) -> bool:
        kind, name = symbol
        workspace = self._workspace
        if kind in ("storage", "holder", "structure"):
            return True  # The first two need no creating, and structure blocks save into the world.
        if kind not in WORLD_KINDS:
            return self._index.may_exist(kind, name)
        if name in workspace.symbols.defined.names(kind) or not self._names_known:
            return True
        if workspace.world and name in workspace.world.names(kind):
            return True
        own = (other for other in self._defined_here if other.kind == kind and could_become(other.name, name))
        makers = [*own, *workspace.symbols.defined.patterns_for(symbol)]
        if any(not is_wholly_dynamic(maker.name) for maker in makers):
            return True
        # A macro that adds whatever it is given accounts only for names that are given to something.
        as_value = re.compile(rf"""[:\s]["']?{re.escape(name)}(?:["']|\s*[,}}])""")
        texts = (document.text for document in (self._document, *workspace.documents()))
        return bool(makers) and any(name in text and as_value.search(text) for text in texts)

    @cached_property
    def _defined_here(self) -> set[Symbol]:
        return {use.symbol for piece in self._document.pieces for use in piece.facts.uses if use.role == "define"}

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
        if symbol not in self._similar and len(self._similar) < _MOST_SUGGESTED:
            workspace, kind = self._workspace, symbol.kind
            if kind in WORLD_KINDS:
                own = (other.name for other in self._defined_here if other.kind == kind and "$(" not in other.name)
                live = workspace.world.names(kind) if workspace.world else ()
                known = {*workspace.symbols.defined.names(kind), *own, *live}
            elif self._is_of_another_version(symbol):
                known = set()
            else:
                known = workspace.names(kind)
            self._similar[symbol] = _nearest(symbol.name, known)
        return self._similar.get(symbol, ())

    def _is_of_another_version(self, symbol: Symbol) -> bool:
        dormant = ((each.kind, each.id) for pack in self._index.packs for each in pack.dormant)
        return other_version_has(symbol.name, symbol.kind) or symbol in dormant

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


def _nearest(name: str, known: set[str]) -> tuple[str, ...]:
    """Names in a pack share long beginnings, so only those of about the same length are compared."""
    namespace, _, path = name.rpartition(":")
    ending, letters, size = f":{path}", letter_bits(name), len(name)
    elsewhere = sorted([other for other in known if other.endswith(ending)]) if namespace else ()
    alike = [other for other in known if -3 < len(other) - size < 3 and other.startswith(namespace)]
    near = sorted([other for other in alike if (letters ^ letter_bits(other)).bit_count() < 4])
    return (*_closest(path, tuple(near)), *elsewhere)[:3]


@lru_cache(maxsize=256)
def _closest(path: str, names: tuple[str, ...]) -> tuple[str, ...]:
    by_path = {other.rpartition(":")[2]: other for other in names}
    return tuple(by_path[match] for match in close_matches(path, by_path))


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
    swapped = one[:2] == two[1::-1] and one[2:] == two[2:]
    return one[0].isalpha() and two[0].isalpha() and (swapped or one[1:] == two or one == two[1:])
