"""The questions about names that every file asks of its workspace. Each is answered once."""

import re
from collections import defaultdict
from collections.abc import Iterable
from functools import cached_property, lru_cache

from mcf_lang.game.guesses import other_version_has
from mcf_lang.index.document import Document
from mcf_lang.index.model import WORLD_KINDS, Symbol
from mcf_lang.index.symbols import could_become, is_wholly_dynamic
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.twin_holders import TwinHolders
from mcf_lang.spelling import Lexicon, close_matches


class Lookups:
    """It holds while no file changes. `extra` is a document that the workspace may not have indexed."""

    def __init__(self, workspace: Workspace, extra: Document | None = None, *, names_known: bool = False) -> None:
        self.workspace = workspace
        self.existing: set[Symbol] = set()
        """Those for which `exists` has said yes."""
        self._extra = [extra] if extra else []
        self._names_known = names_known or workspace.indexed
        self._missing: set[Symbol] = set()
        self._similar: dict[Symbol, tuple[str, ...]] = {}
        self._spellings: dict[str, _Spellings] = {}

    @cached_property
    def holders(self) -> TwinHolders:
        return TwinHolders(self.workspace, self._extra)

    def exists(self, symbol: Symbol) -> bool:
        if symbol not in self.existing and symbol not in self._missing:
            (self.existing if "$(" in symbol.name or self._look_up(symbol) else self._missing).add(symbol)
        return symbol in self.existing

    def similar(self, symbol: Symbol) -> tuple[str, ...]:
        """The names that may have been meant, best first."""
        if symbol not in self._similar:
            kind, name = symbol
            if kind not in WORLD_KINDS and (other_version_has(name, kind) or symbol in self._dormant):
                self._similar[symbol] = ()
            else:
                spellings = self._spellings[kind] = self._spellings.get(kind) or _Spellings(self._names(kind))
                self._similar[symbol] = spellings.nearest(name)
        return self._similar[symbol]

    def _look_up(self, symbol: Symbol) -> bool:
        kind, name = symbol
        workspace = self.workspace
        if kind in ("storage", "holder", "structure"):
            return True  # The first two need no creating, and structure blocks save into the world.
        if kind not in WORLD_KINDS:
            return workspace.index.may_exist(kind, name)
        if name in workspace.symbols.defined.names(kind) or not self._names_known:
            return True
        if workspace.world and name in workspace.world.names(kind):
            return True
        own = (other for other in self._defined_in_extra if other.kind == kind and could_become(other.name, name))
        makers = [*own, *workspace.symbols.defined.patterns_for(symbol)]
        if any(not is_wholly_dynamic(maker.name) for maker in makers):
            return True
        # A macro that adds whatever it is given accounts only for names that are given to something.
        return bool(makers) and _is_given(name, self._texts)

    def _names(self, kind: str) -> Iterable[str]:
        workspace = self.workspace
        if kind not in WORLD_KINDS:
            return workspace.names(kind)
        own = (other.name for other in self._defined_in_extra if other.kind == kind and "$(" not in other.name)
        return {*workspace.symbols.defined.names(kind), *own, *(workspace.world.names(kind) if workspace.world else ())}

    @cached_property
    def _defined_in_extra(self) -> set[Symbol]:
        uses = (use for document in self._extra for piece in document.pieces for use in piece.facts.uses)
        return {use.symbol for use in uses if use.role == "define"}

    @cached_property
    def _dormant(self) -> set[tuple[str, str]]:
        return {(each.kind, each.id) for pack in self.workspace.index.packs for each in pack.dormant}

    @cached_property
    def _texts(self) -> list[str]:
        return [document.text for document in (*self._extra, *self.workspace.documents())]


_STARTS_A_VALUE = re.compile(r"""[:\s]["']?\Z""").search
_ENDS_A_VALUE = re.compile(r"""["']|\s*[,}]""").match


def _is_given(name: str, texts: list[str]) -> bool:
    for text in [text for text in texts if name in text]:
        start = -1
        while (start := text.find(name, start + 1)) >= 0:
            if _ENDS_A_VALUE(text, start + len(name)) and _STARTS_A_VALUE(text, max(start - 2, 0), start):
                return True
    return False


class _Spellings:
    def __init__(self, names: Iterable[str]) -> None:
        self._names = list(names)
        self._lexicon = Lexicon(self._names)

    @cached_property
    def _by_path(self) -> dict[str, list[str]]:
        by_path = defaultdict(list)
        for name in self._names:
            _, colon, path = name.rpartition(":")
            if colon:
                by_path[path].append(name)
        return by_path

    def nearest(self, name: str) -> tuple[str, ...]:
        """Names in a pack share long beginnings, so only those of about the same length are compared."""
        namespace, _, path = name.rpartition(":")
        near = sorted(other for other in self._lexicon.near(name, 3) if other.startswith(namespace))
        elsewhere = sorted(self._by_path.get(path, ())) if namespace else ()
        return (*_closest(path, tuple(near)), *elsewhere)[:3]


@lru_cache(maxsize=256)
def _closest(path: str, names: tuple[str, ...]) -> tuple[str, ...]:
    by_path = {other.rpartition(":")[2]: other for other in names}
    return tuple(by_path[match] for match in close_matches(path, by_path))
