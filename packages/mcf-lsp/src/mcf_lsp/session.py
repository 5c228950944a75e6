"""The server's state, and what all handlers share."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable, Coroutine, Generator
from typing import Any, NamedTuple, TypeVar

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol, default_converter, lsp_method

from mcf_lang.ide.semantic_tokens import Tokenizer
from mcf_lang.index.document import Document
from mcf_lang.index.workspace import Workspace
from mcf_lsp import convert
from mcf_lsp.buffers import Buffers, LinkedUris
from mcf_lsp.projects import Projects
from mcf_lsp.publishing import Publisher
from mcf_lsp.turns import Turns

_Handler = TypeVar("_Handler", bound=Callable[..., Any])


class Cursor(NamedTuple):
    workspace: Workspace
    document: Document
    line: int
    column: int


class Handlers(list[tuple[str, Any, Callable[..., Any]]]):
    """One module's handlers, each with its method and options."""

    def on(self, method: str, options: Any = None) -> Callable[[_Handler], _Handler]:
        def add(handler: _Handler) -> _Handler:
            self.append((method, options, handler))
            return handler

        return add


class _Protocol(LanguageServerProtocol):
    @lsp_method(lsp.INITIALIZE)
    def lsp_initialize(self, params: lsp.InitializeParams) -> Generator[Any, Any, lsp.InitializeResult]:
        if params.capabilities.general:  # Every client must support UTF-16.
            params.capabilities.general.position_encodings = None
        return (yield from super().lsp_initialize(params))

    @lsp_method(lsp.TEXT_DOCUMENT_DID_CHANGE)
    def lsp_text_document__did_change(self, params: lsp.DidChangeTextDocumentParams) -> None:
        # pygls would apply the edit to a copy of its own, and break lines at characters such as U+2028.
        self.fm.features[lsp.TEXT_DOCUMENT_DID_CHANGE](params)


def _converter() -> Any:
    """A result of plain lists and dicts goes out as it is. Walking through a long one would take most of the time."""
    converter = default_converter()  # type: ignore[no-untyped-call]
    converter.register_unstructure_hook(
        JsonRPCResponseMessage, lambda reply: {"jsonrpc": reply.jsonrpc, "id": reply.id, "result": reply.result}
    )
    return converter


class Session(LanguageServer):
    def __init__(self, version: str, *, edits_one_file: bool = False) -> None:
        cells = lsp.NotebookDocumentFilterWithNotebook("*", [lsp.NotebookCellLanguage("mcfunction")])
        notebooks = lsp.NotebookDocumentSyncOptions([cells])
        super().__init__(
            "mcf-lsp", version, protocol_cls=_Protocol, converter_factory=_converter, notebook_document_sync=notebooks
        )
        self.edits_one_file = edits_one_file
        """Whether the editor drops the edits of all files but the one at hand. No capability can say so."""
        self.buffers = Buffers()
        self.tokenizers: dict[str, Tokenizer] = {}
        self.projects = Projects(self.warn)
        self.uris = LinkedUris(self.projects.paths, self.buffers)
        self.turns = Turns()
        self.publisher = Publisher(self)
        self._warned: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

    def changed(self, *, on_disk: bool = False) -> None:
        """Call after a change to texts, files or settings."""
        self.turns.note_change()
        self.publisher.refresh(force=on_disk)

    def focus(self, uri: str) -> str:
        """Let the text that is open under a URI count for its file, and return the file."""
        file, text = self.uris.remember(uri), self.buffers[uri].text
        if self.projects.texts.get(file) != text:
            self.projects.open(file, text)
        return file

    def find(self, uri: str) -> tuple[Workspace, Document]:
        file = self.focus(uri) if uri in self.buffers else self.uris.file(uri)
        workspace = self.projects.project(file).workspace
        return workspace, workspace.document(file)

    def cursor(self, params: Any) -> Cursor:
        """For any params with a `text_document` and a `position`."""
        workspace, document = self.find(params.text_document.uri)
        return Cursor(workspace, document, *convert.cursor(document, params.position))

    def cursor_in_cell(self, params: Any) -> Cursor:
        """As `cursor`, but in the JSON of a notebook's `%%dps` line the document is that JSON."""
        at = self.cursor(params)
        notebook = self.projects.notebooks.get(at.document.file)
        resource = notebook.json_on(at.line, at.workspace.game) if notebook else None
        return Cursor(at.workspace, resource, *convert.cursor(resource, params.position)) if resource else at

    def capability(self, path: str) -> Any:
        """What the editor has declared under a dotted path, or None."""
        found: Any = self.client_capabilities
        for name in path.split("."):
            found = getattr(found, name, None)
        return found

    def warn(self, message: str) -> None:
        """Show a message, but only once."""
        if message not in self._warned:
            self._warned.add(message)
            self.window_show_message(lsp.ShowMessageParams(lsp.MessageType.Warning, message))

    def in_background(self, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finished)
        return task

    def stop_background(self) -> None:
        for task in self._tasks:
            task.cancel()

    def _finished(self, task: asyncio.Task[None]) -> None:
        self._tasks.remove(task)
        if not task.cancelled() and (error := task.exception()):
            logging.getLogger(__name__).error("Background work failed", exc_info=error)
            self.warn(f"mcf-lsp failed in the background, so diagnostics may be out of date: {error!r}")
