"""The protocol's own messages about notebooks, in which each cell is a text."""

from collections.abc import Iterable

from lsprotocol import types as lsp

from mcf_lsp import lifecycle
from mcf_lsp.buffers import Buffer
from mcf_lsp.session import Handlers, Session

handlers = Handlers()


@handlers.on(lsp.NOTEBOOK_DOCUMENT_DID_OPEN)
def opened(ls: Session, params: lsp.DidOpenNotebookDocumentParams) -> None:
    _open_cells(ls, params.notebook_document.uri, params.cell_text_documents)


@handlers.on(lsp.NOTEBOOK_DOCUMENT_DID_CHANGE)
def changed(ls: Session, params: lsp.DidChangeNotebookDocumentParams) -> None:
    if not (cells := params.change.cells):
        return
    if cells.structure:
        _close_cells(ls, cells.structure.did_close or ())
        _open_cells(ls, params.notebook_document.uri, cells.structure.did_open or ())
    for edit in cells.text_content or ():
        if edit.document.uri in ls.buffers:
            lifecycle.edited(ls, lsp.DidChangeTextDocumentParams(edit.document, edit.changes))


@handlers.on(lsp.NOTEBOOK_DOCUMENT_DID_CLOSE)
def closed(ls: Session, params: lsp.DidCloseNotebookDocumentParams) -> None:
    _close_cells(ls, params.cell_text_documents)


def _open_cells(ls: Session, notebook_uri: str, cells: Iterable[lsp.TextDocumentItem]) -> None:
    for cell in cells:
        if cell.language_id == "mcfunction":
            ls.uris.name_cell(cell.uri, notebook_uri)
            # Nothing is published before all cells are in, since a later one may define what an earlier one calls.
            ls.buffers[cell.uri] = Buffer(ls.uris.file(cell.uri), cell.text, cell.version)
            ls.focus(cell.uri)
    notebook = ls.workspace.get_notebook_document(notebook_uri=notebook_uri)
    listed = (ls.uris.file(cell.document) for cell in (notebook.cells if notebook else ()))
    files = [file for file in listed if file in ls.projects.notebooks]
    ls.projects.notebooks.arrange(files)
    for file in files[:1]:
        ls.projects.open(file, ls.projects.texts[file])
    for file in files:
        ls.publisher.publish(file, even_if_unchanged=True)
    ls.changed()


def _close_cells(ls: Session, cells: Iterable[lsp.TextDocumentIdentifier]) -> None:
    for cell in cells:
        lifecycle.closed(ls, lsp.DidCloseTextDocumentParams(cell))
