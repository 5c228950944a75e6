"""Rename and quick fixes."""

import os
from collections.abc import Iterator
from contextlib import contextmanager

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from mcf_lang.ide.hidden_uses import whole_name
from mcf_lang.ide.rename import RenameError, prepare_rename, rename
from mcf_lang.index.document import Document
from mcf_lang.index.model import FILE_START, Range, Symbol
from mcf_lang.index.pacing import in_steps
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.findings import Edit, Finding
from mcf_lang.lint.fixes import Fix, fix_all, quick_fixes
from mcf_lang.wording import counted
from mcf_lsp import convert
from mcf_lsp.session import Handlers, Session
from mcf_lsp.uris import notebook_of_cell

handlers = Handlers()
_FIX_ALL = lsp.CodeActionKind.SourceFixAll


@handlers.on(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def prepare(ls: Session, params: lsp.PrepareRenameParams) -> lsp.PrepareRenamePlaceholder:
    at = ls.cursor(params)
    with _refusals():
        found = prepare_rename(*at)
    return lsp.PrepareRenamePlaceholder(convert.to_range(at.document, found.range), str(found.symbol))


@handlers.on(lsp.TEXT_DOCUMENT_RENAME, lsp.RenameOptions(prepare_provider=True, work_done_progress=True))
def rename_symbol(ls: Session, params: lsp.RenameParams) -> convert.Json:
    ls.projects.plan()  # A pack may have come or gone unreported.
    at = ls.cursor(params)
    with _refusals():
        edit = rename(*at, params.new_name)
        _refuse_unread_cells(ls, prepare_rename(*at).symbol)
        if obstacle := _obstacle(ls, at.document.file, edit):
            raise RenameError(f"Nothing was renamed: {obstacle}.")
    return _workspace_edit(ls, at.workspace, edit)


@handlers.on(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix, _FIX_ALL]))
def fixes(ls: Session, params: lsp.CodeActionParams) -> list[convert.Json]:
    if params.context.only and lsp.CodeActionKind.QuickFix not in params.context.only:
        is_wanted = {_FIX_ALL, lsp.CodeActionKind.Source}.intersection(params.context.only)
        return _fix_all(ls, params) if is_wanted else []
    workspace, document = ls.find(params.text_document.uri)
    found = _quick_fixes(ls, params)
    if closed := [file for _, fix in found for file in fix.edit.replacements if file not in ls.projects.texts]:
        ls.projects.changed_on_disk(closed)  # They may have, unreported.
        found = _quick_fixes(ls, params)
    return [
        {
            "title": fix.title,
            "kind": lsp.CodeActionKind.QuickFix,
            "diagnostics": [convert.diagnostic(document, finding)],
            "isPreferred": fix.preferred,
            "edit": _workspace_edit(ls, workspace, fix.edit),
        }
        for finding, fix in found
    ]


def _fix_all(ls: Session, params: lsp.CodeActionParams) -> list[convert.Json]:
    workspace, document = ls.find(params.text_document.uri)
    replacements = fix_all(document, ls.publisher.findings(document.file))
    edit = Edit({document.file: replacements})
    if not replacements or _obstacle(ls, document.file, edit):
        return []
    return [{"title": "Apply all safe fixes", "kind": _FIX_ALL, "edit": _workspace_edit(ls, workspace, edit)}]


def _quick_fixes(ls: Session, params: lsp.CodeActionParams) -> list[tuple[Finding, Fix]]:
    workspace, document = ls.find(params.text_document.uri)
    return [
        (finding, fix)
        for finding in in_steps(ls.publisher.findings(document.file), 1)
        if finding.range.line <= params.range.end.line and params.range.start.line <= finding.range.end_line
        for fix in quick_fixes(workspace, document, finding)
        if not _obstacle(ls, document.file, fix.edit)
    ]


@contextmanager
def _refusals() -> Iterator[None]:
    try:
        yield
    except RenameError as error:
        raise JsonRpcException(str(error), lsp.LSPErrorCodes.RequestFailed) from None


def _refuse_unread_cells(ls: Session, symbol: Symbol) -> None:
    """Magics and Python, JSON and test cells are blanked before a notebook is indexed."""
    word = whole_name(symbol.name)
    for file, notebook in ls.projects.notebooks.items():
        if len(word.findall(ls.projects.texts[file])) > len(word.findall(notebook.commands)):
            name = os.path.basename(notebook_of_cell(file) or file)
            raise RenameError(
                f"Cannot rename '{symbol}': {name} has the name in a magic or a cell that is not checked."
            )


def _obstacle(ls: Session, file: str, edit: Edit) -> str | None:
    """Why the editor could not apply all of an edit that starts from a file."""
    offered = ls.capability("workspace.workspace_edit.resource_operations") or ()
    kinds = lsp.ResourceOperationKind
    if (edit.moves and kinds.Rename not in offered) or (edit.new_files and kinds.Create not in offered):
        return "a file has to move or be created, which this editor does not let a language server do"
    others = sorted(edit.replacements.keys() - {file})
    if others and ls.edits_one_file:
        first = os.path.basename(others[0])  # JupyterLab cuts a message off after 140 characters.
        files = f"{counted(len(others), 'file')}, such as {first}" if others[1:] else first
        return f"the name is also in {files}, and JupyterLab edits only this file"
    for each in edit.replacements:
        if len({buffer.text for buffer in ls.buffers.of_file(each).values()}) > 1:
            return f"{each} is open under two paths with different texts. Close one of them"
    return None


def _workspace_edit(ls: Session, workspace: Workspace, edit: Edit) -> convert.Json:
    uri = ls.uris.uri

    def text_edits(document: Document, changes: list[tuple[Range, str]]) -> list[convert.Json]:
        return [{"range": convert.json_range(document, where), "newText": text} for where, text in in_steps(changes, 1)]

    replacements = {file: text_edits(workspace.document(file), changes) for file, changes in edit.replacements.items()}
    if not (edit.moves or edit.new_files):
        return {"changes": {uri(file): changes for file, changes in replacements.items()}}

    def in_file(file: str, changes: list[convert.Json]) -> convert.Json:
        buffer = ls.buffers.get(uri(file))
        return {"textDocument": {"uri": uri(file), "version": buffer.version if buffer else None}, "edits": changes}

    empty = workspace.cell("")
    return {
        "documentChanges": [
            *(in_file(file, changes) for file, changes in replacements.items()),
            *(lsp.RenameFile(uri(old), uri(new)) for old, new in edit.moves),
            *(lsp.CreateFile(uri(file)) for file, _ in edit.new_files),
            *(in_file(file, text_edits(empty, [(FILE_START, text)])) for file, text in edit.new_files if text),
        ]
    }
