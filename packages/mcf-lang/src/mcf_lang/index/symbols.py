"""Which files name and define each symbol, kept up to date one file at a time."""

import re
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator, Set
from typing import NamedTuple

from mcf_lang.index.document import Document
from mcf_lang.index.model import CALLABLE_KINDS, Symbol
from mcf_lang.index.pacing import step

_AT_ONCE = 2000
_VARIABLE = re.compile(r"\$\([^)]*\)")


def could_become(pattern: str, name: str) -> bool:
    """Whether some macro arguments turn a name with `$(variables)` into this one."""
    if not _VARIABLE.search(pattern):
        return pattern == name
    first, *middle, last = _VARIABLE.split(pattern)
    if not name.startswith(first):
        return False
    position = len(first)
    for part in middle:
        if (position := name.find(part, position)) < 0:
            return False
        position += len(part)
    return name[position:].endswith(last)


def is_wholly_dynamic(pattern: str) -> bool:
    """Whether nothing of the name is written in the macro line itself."""
    return not _VARIABLE.sub("", pattern).strip(":/._-#$")


class Summary(NamedTuple):
    """All that other files need to know of one. It is plain data, which can come from another process."""

    named: Set[Symbol] = frozenset()
    defined: Set[Symbol] = frozenset()
    parameters: tuple[str, ...] = ()
    is_test_helper: bool = False  # a function with test commands, whose findings depend on its callers

    @classmethod
    def of(cls, document: Document) -> "Summary":
        named, defined = set(), set()
        for piece in document.pieces:
            for use in piece.facts.uses:
                named.add(use.symbol)
                if use.role == "define":
                    defined.add(use.symbol)
        return cls(named, defined, document.parameters, document.uses_dialect and not document.tests)


class SymbolTable:
    """Files by kind and name. Names with macro variables are kept apart, as patterns."""

    def __init__(self) -> None:
        # Most names are in one file, and a set for each would take more memory than all the rest.
        self._tables: defaultdict[tuple[str, bool], dict[str, str | set[str]]] = defaultdict(dict)
        self._by_file: dict[str, set[Symbol]] = {}

    def of_file(self, file: str) -> set[Symbol]:
        return self._by_file.get(file) or set()

    def set_for_file(self, file: str, wanted: Set[Symbol], symbols: list[Symbol]) -> None:
        """Add those of the symbols that are wanted, and remove the others."""
        own = self._by_file.setdefault(file, set())
        for symbol in symbols:
            kind, name = symbol
            table = self._tables[kind, "$(" in name]
            files = table.get(name)
            if symbol in wanted:
                own.add(symbol)
                if isinstance(files, set):
                    files.add(file)
                else:
                    table[name] = file if files is None else {files, file}
            else:
                own.discard(symbol)
                if isinstance(files, set):
                    files.discard(file)
                if files in (file, set()):
                    del table[name]
        if not own:
            del self._by_file[file]

    def names(self, kind: str) -> Collection[str]:
        return self._tables[kind, False].keys()

    def files(self, symbol: Symbol) -> list[str]:
        files = self._tables[symbol.kind, "$(" in symbol.name].get(symbol.name, ())
        return [files] if isinstance(files, str) else sorted(files)

    def patterns_for(self, symbol: Symbol) -> Iterator[Symbol]:
        patterns = list(self._tables[symbol.kind, True])
        return (Symbol(symbol.kind, pattern) for pattern in patterns if could_become(pattern, symbol.name))


class SymbolIndex:
    """`revision` grows with each change that can matter to other files."""

    def __init__(self) -> None:
        self.named = SymbolTable()
        self.defined = SymbolTable()
        self.revision = 0
        self.parameters: dict[str, tuple[str, ...]] = {}
        """The macro variables of each file that has some."""
        self._test_helpers: set[str] = set()

    def update(self, file: str, summary: Summary, is_current: Callable[[], bool] = lambda: True) -> bool:
        """Returns False if it gave up, because the file has changed again during a pause."""
        if not is_current():
            return False
        (self._test_helpers.add if summary.is_test_helper else self._test_helpers.discard)(file)
        for table, wanted in (self.defined, summary.defined), (self.named, summary.named):
            changed = list(table.of_file(file) ^ wanted)
            for start in range(0, len(changed), _AT_ONCE):
                if start:
                    step(_AT_ONCE)
                    if not is_current():
                        return False
                table.set_for_file(file, wanted, some := changed[start : start + _AT_ONCE])
                alters_callers = bool(self._test_helpers) and any(symbol.kind in CALLABLE_KINDS for symbol in some)
                self.revision += table is self.defined or alters_callers
        self.revision += self.parameters.pop(file, ()) != summary.parameters
        if summary.parameters:
            self.parameters[file] = summary.parameters
        return True
