"""The server's state, and what all handlers share."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple, TypeVar

from mcf_lang.ide.semantic_tokens import Tokenizer
from mcf_lang.index.document import Document
from mcf_lang.index.workspace import Workspace
from mcf_lsp import convert
from mcf_lsp.buffers import Buffers, LinkedUris
from mcf_lsp.connection import Connection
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


class Session(Connection):
    def __init__(
        self, version: str, uris: Callable[[Projects, Buffers], LinkedUris], *, edits_one_file: bool = False
    ) -> None:
        super().__init__(version)
        self.edits_one_file = edits_one_file
        """Whether the editor drops the edits of all files but the one at hand. No capability can say so."""
        self.buffers = Buffers()
        self.tokenizers: dict[str, Tokenizer] = {}
        self.projects = Projects(self.warn)
        self.uris = uris(self.projects, self.buffers)
        self.turns = Turns()
        self.publisher = Publisher(self, self.projects, self.buffers, self.uris, self.turns)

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
