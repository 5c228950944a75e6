"""The connection to the editor, which knows nothing of datapacks."""

import asyncio
import logging
from collections.abc import Coroutine, Generator
from typing import Any

from lsprotocol import types as lsp
from pygls.lsp.server import LanguageServer
from pygls.protocol import JsonRPCResponseMessage, LanguageServerProtocol, default_converter, lsp_method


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


class Connection(LanguageServer):
    def __init__(self, version: str) -> None:
        cells = lsp.NotebookDocumentFilterWithNotebook("*", [lsp.NotebookCellLanguage("mcfunction")])
        notebooks = lsp.NotebookDocumentSyncOptions([cells])
        super().__init__(
            "mcf-lsp", version, protocol_cls=_Protocol, converter_factory=_converter, notebook_document_sync=notebooks
        )
        self._warned: set[str] = set()
        self._tasks: set[asyncio.Task[None]] = set()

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
