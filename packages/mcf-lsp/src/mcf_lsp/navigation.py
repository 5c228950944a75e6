"""Going from a name to where it is defined, used and called."""

from collections.abc import Iterable
from itertools import groupby

from lsprotocol import types as lsp

from mcf_lang.ide import call_hierarchy, navigation
from mcf_lang.index.document import Document
from mcf_lang.index.model import Occurrence, Range, Symbol
from mcf_lang.index.pacing import in_steps
from mcf_lang.index.workspace import Workspace
from mcf_lsp import convert
from mcf_lsp.session import Handlers, Session

handlers = Handlers()


@handlers.on(lsp.TEXT_DOCUMENT_DEFINITION)
def definition(ls: Session, params: lsp.DefinitionParams) -> list[convert.Json]:
    at = ls.cursor_in_cell(params)
    found = navigation.definitions(*at)
    notebook, name = ls.projects.notebooks.get(at.document.file), at.document.occurrence_at(at.line, at.column)
    if notebook and name:
        found = notebook.definitions(name.symbol, found)
    return _locations(ls, at.workspace, found)


@handlers.on(lsp.TEXT_DOCUMENT_REFERENCES, lsp.ReferenceOptions(work_done_progress=True))
def references(ls: Session, params: lsp.ReferenceParams) -> list[convert.Json]:
    at = ls.cursor(params)
    found = navigation.references(*at, include_definitions=params.context.include_declaration)
    return _locations(ls, at.workspace, found)


@handlers.on(lsp.TEXT_DOCUMENT_DOCUMENT_HIGHLIGHT)
def highlights(ls: Session, params: lsp.DocumentHighlightParams) -> list[convert.Json]:
    at, kinds = ls.cursor(params), lsp.DocumentHighlightKind
    return [
        {
            "range": convert.json_range(at.document, each.range),
            "kind": kinds.Write if each.role == "define" else kinds.Read,
        }
        for each in in_steps(navigation.highlights(*at[1:]), 1)
    ]


@handlers.on(lsp.TEXT_DOCUMENT_DOCUMENT_LINK)
def links(ls: Session, params: lsp.DocumentLinkParams) -> list[convert.Json]:
    workspace, document = ls.find(params.text_document.uri)
    return [
        {
            "range": convert.json_range(document, link.range),
            "target": ls.uris.uri(link.file, workspace.resource(link.file)),
        }
        for link in in_steps(navigation.links(workspace, document), 1)
    ]


@handlers.on(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def outline(ls: Session, params: lsp.DocumentSymbolParams) -> list[convert.Json]:
    workspace, document = ls.find(params.text_document.uri)
    flat = _symbols(ls, workspace, navigation.document_symbols(document))
    if not ls.capability("text_document.document_symbol.hierarchical_document_symbol_support"):
        return flat
    return [
        {"name": each["name"], "kind": each["kind"], "detail": each["containerName"]}
        | dict.fromkeys(("range", "selectionRange"), each["location"]["range"])
        for each in in_steps(flat, 1)
    ]


@handlers.on(lsp.WORKSPACE_SYMBOL)
def search(ls: Session, params: lsp.WorkspaceSymbolParams) -> list[convert.Json]:
    # Projects see each other's packs.
    found = {each: p.workspace for p in ls.projects for each in navigation.workspace_symbols(p.workspace, params.query)}
    return [symbol for each, workspace in found.items() for symbol in _symbols(ls, workspace, [each])]


@handlers.on(lsp.TEXT_DOCUMENT_PREPARE_CALL_HIERARCHY)
def prepare_calls(ls: Session, params: lsp.CallHierarchyPrepareParams) -> list[convert.Json] | None:
    at = ls.cursor(params)
    found = call_hierarchy.callable_at(*at)
    return [_call_item(ls, at.workspace, found)] if found else None


@handlers.on(lsp.CALL_HIERARCHY_INCOMING_CALLS)
def incoming(ls: Session, params: lsp.CallHierarchyIncomingCallsParams) -> list[convert.Json]:
    workspace, _ = ls.find(params.item.uri)
    return [
        {"from": _call_item(ls, workspace, caller), "fromRanges": _ranges(workspace.document(caller.file), ranges)}
        for caller, ranges in call_hierarchy.incoming(workspace, _item_symbol(params.item))
    ]


@handlers.on(lsp.CALL_HIERARCHY_OUTGOING_CALLS)
def outgoing(ls: Session, params: lsp.CallHierarchyOutgoingCallsParams) -> list[convert.Json]:
    workspace, document = ls.find(params.item.uri)
    return [
        {"to": _call_item(ls, workspace, callee), "fromRanges": _ranges(document, ranges)}
        for callee, ranges in call_hierarchy.outgoing(workspace, _item_symbol(params.item))
    ]


def _ranges(document: Document, ranges: list[Range]) -> list[convert.Json]:
    return [convert.json_range(document, each) for each in in_steps(ranges, 1)]


def _locations(ls: Session, workspace: Workspace, found: Iterable[Occurrence]) -> list[convert.Json]:
    locations = []
    for file, in_file in groupby(found, key=lambda each: each.file):
        uri, ranges = ls.uris.uri(file, workspace.resource(file)), [each.range for each in in_file]
        locations += [{"uri": uri, "range": each} for each in _ranges(workspace.document(file), ranges)]
    return locations


def _symbols(ls: Session, workspace: Workspace, found: list[Occurrence]) -> list[convert.Json]:
    symbols = in_steps((each.symbol for each in found), 1)
    return [
        {"name": str(symbol), "kind": convert.symbol_kind(symbol), "containerName": symbol.label, "location": location}
        for symbol, location in zip(symbols, _locations(ls, workspace, found), strict=True)
    ]


def _call_item(ls: Session, workspace: Workspace, found: Occurrence) -> convert.Json:
    [where], symbol = _locations(ls, workspace, [found]), found.symbol
    about = {"name": str(symbol), "kind": convert.symbol_kind(symbol), "detail": symbol.label, "data": symbol.kind}
    return {**about, **where, "selectionRange": where["range"]}


def _item_symbol(item: lsp.CallHierarchyItem) -> Symbol:
    return Symbol(str(item.data), item.name.removeprefix("#"))
