"""Going from a name to its definitions and uses, and listing the symbols of a file or a workspace."""

import re
from collections.abc import Iterator
from itertools import islice

from mcf_lang.index.document import Document
from mcf_lang.index.model import FILE_START, WORLD_KINDS, Occurrence, Symbol
from mcf_lang.index.workspace import Workspace

MAX_WORKSPACE_SYMBOLS = 500
CREATED_ONCE = ("objective", "team", "bossbar")


def symbol_at(document: Document, line: int, column: int) -> Occurrence | None:
    """The name under the cursor. On a function's first line, if that is a comment, the function itself."""
    if found := document.occurrence_at(line, column):
        return found
    first = document.line_at(0)
    if document.symbol and line == 0 and (first is None or first.source.kind == "comment"):
        return Occurrence(document.file, FILE_START, document.symbol, "define")
    return None


def definitions(workspace: Workspace, document: Document, line: int, column: int) -> list[Occurrence]:
    found = document.occurrence_at(line, column)
    return definitions_of(workspace, found.symbol, document) if found else []


def definitions_of(workspace: Workspace, symbol: Symbol, document: Document | None = None) -> list[Occurrence]:
    """The commands that create a name, a resource's file, or all the files that add up to a tag."""
    if symbol.kind in WORLD_KINDS:
        workspace.index_briefly()
        if symbol.kind not in CREATED_ONCE or not workspace.symbols.defined.files(symbol):
            workspace.index_all()
        files = workspace.symbols.defined.files(symbol)
        return [found for found in _occurrences(workspace, symbol, files, document) if found.role == "define"]
    if not workspace.index.get(*symbol):
        workspace.finish_listing()
    stack = workspace.index.stack(*symbol)
    counted = stack if symbol.kind.startswith("tags/") else stack[-1:]
    return [Occurrence(resource.file, FILE_START, symbol, "define") for resource in counted]


def references(
    workspace: Workspace, document: Document, line: int, column: int, include_definitions: bool = True
) -> list[Occurrence]:
    found = symbol_at(document, line, column)
    if found is None:
        return []
    uses = occurrences_of(workspace, found.symbol, document)
    if not include_definitions:
        return [use for use in uses if use.role != "define"]
    return uses if found.symbol.kind in WORLD_KINDS else definitions_of(workspace, found.symbol) + uses


def occurrences_of(workspace: Workspace, symbol: Symbol, document: Document | None = None) -> list[Occurrence]:
    """Every place where a name is written. It finishes the indexing first, since a part would pass for the whole."""
    workspace.index_all()
    return list(_occurrences(workspace, symbol, workspace.symbols.named.files(symbol), document))


def _occurrences(workspace: Workspace, symbol: Symbol, files: list[str], own: Document | None) -> Iterator[Occurrence]:
    if own is not None and own.file not in files and not own.is_pending:
        yield from own.occurrences(symbol)
    for file in files:
        yield from workspace.document(file).occurrences(symbol)


def highlights(document: Document, line: int, column: int) -> list[Occurrence]:
    found = document.occurrence_at(line, column)
    return list(document.occurrences(found.symbol)) if found else []


def links(workspace: Workspace, document: Document) -> list[Occurrence]:
    """The ids in a document that name a file. Each result has the id's range, and the target as its file."""
    targets = ((found, workspace.index.get(*found.symbol)) for found in document.occurrences())
    return [found._replace(file=resource.file) for found, resource in targets if resource]


def document_symbols(document: Document) -> list[Occurrence]:
    """The resource itself, and the first place where it defines each name."""
    first: dict[Symbol, Occurrence] = {}
    if document.symbol:
        first[document.symbol] = Occurrence(document.file, document.range, document.symbol, "define")
    for found in document.occurrences():
        if found.role == "define":
            first.setdefault(found.symbol, found)
    return list(first.values())


def workspace_symbols(workspace: Workspace, query: str) -> list[Occurrence]:
    """The symbols that have the query's characters in order. Those that have it whole come first.

    It is asked at each key press, so in a large workspace it has only the names that are indexed so far.
    """
    workspace.index_briefly()
    query = query.lower().replace(" ", "")
    pattern = "".join(f"[^{re.escape(character)}]*{re.escape(character)}" for character in query)
    in_order = re.compile(pattern, re.IGNORECASE).match
    index, defined = workspace.index, workspace.symbols.defined
    names = [(kind, index.ids(kind)) for kind in index.kinds()] + [(kind, defined.names(kind)) for kind in WORLD_KINDS]
    ranked: list[tuple[bool, int, str, str]] = []
    for kind, of_kind in names:
        mark = str(Symbol(kind, ""))
        matches = sorted(filter(in_order, map(mark.__add__, of_kind)))
        matches.sort(key=len)
        whole = islice((shown for shown in matches if query in shown.lower()), MAX_WORKSPACE_SYMBOLS)
        for shown in {*whole, *matches[:MAX_WORKSPACE_SYMBOLS]}:
            ranked.append((query not in shown.lower(), len(shown), kind, shown.removeprefix(mark)))
    best = [Symbol(kind, name) for *_, kind, name in sorted(ranked)[:MAX_WORKSPACE_SYMBOLS]]
    created = _first_definitions(workspace, [symbol for symbol in best if symbol.kind in WORLD_KINDS])
    found = (created.get(each) if each.kind in WORLD_KINDS else definitions_of(workspace, each)[-1] for each in best)
    return list(filter(None, found))


def first_definition(workspace: Workspace, symbol: Symbol) -> Occurrence | None:
    """The first command that creates a name, of those that are indexed."""
    return _first_definitions(workspace, [symbol]).get(symbol)


def _first_definitions(workspace: Workspace, symbols: list[Symbol]) -> dict[Symbol, Occurrence]:
    by_file: dict[str, set[Symbol]] = {}
    for symbol in symbols:
        for file in workspace.symbols.defined.files(symbol)[:1]:
            by_file.setdefault(file, set()).add(symbol)
    found = {}
    for file, wanted in by_file.items():
        for piece in workspace.document(file).pieces:
            for use in piece.facts.uses:
                if use.role == "define" and use.symbol in wanted:
                    wanted.remove(use.symbol)
                    found[use.symbol] = Occurrence(file, piece.range(use.start, use.end), use.symbol, use.role)
            if not wanted:
                break
    return found
