"""The code lenses that run or debug a function or a test."""

import asyncio
import json
import os
from typing import Any

from lsprotocol import types as lsp

from mcf_lsp.session import Handlers, Session

RUN = "mcfunction.run"
DEBUG = "mcfunction.debug"
_LINES_IN_MESSAGE = 5

handlers = Handlers()


@handlers.on(lsp.TEXT_DOCUMENT_CODE_LENS)
def lenses(ls: Session, params: lsp.CodeLensParams) -> list[lsp.CodeLens]:
    _, document = ls.find(params.text_document.uri)
    needs_arguments = not document.tests and document.parameters
    if document.is_json or needs_arguments or document.file in ls.projects.notebooks:
        return []
    uri = params.text_document.uri
    commands = [lsp.Command(title=f"Run {document.kind}", command=RUN, arguments=[uri])]
    if os.path.isfile(document.file):  # The debugger reads files as they are saved.
        commands.append(lsp.Command(title=f"Debug {document.kind}", command=DEBUG, arguments=[uri]))
    return [lsp.CodeLens(_start_of(1), command) for command in commands]


def _start_of(line: int) -> lsp.Range:
    return lsp.Range(lsp.Position(line - 1, 0), lsp.Position(line - 1, 0))


def debug(ls: Session, uri: str, *editor_launches: bool) -> dict[str, Any]:
    """What to launch `dps debug` with. Only the editor can do that, so one that does not say it will gets a message."""
    _, document = ls.find(uri)
    settings = ls.projects.project(document.file).settings
    launch = {"type": "mcfunction", "request": "launch", "name": document.id or os.path.basename(document.file)}
    configuration: dict[str, Any] = {
        **launch,
        "file": document.file,
        "packs": list(settings.packs),
        "version": settings.version,
    }
    configuration["stopOnEntry"] = not document.tests  # A test stops where it fails.
    if not any(editor_launches):
        _show(ls, f"To debug, have your editor start `dps debug` and launch {json.dumps(configuration)}")
    return configuration


def _show(ls: Session, message: str, type: lsp.MessageType = lsp.MessageType.Info) -> None:
    # VS Code would turn `[text](command:...)` in a message into a link.
    ls.window_show_message(lsp.ShowMessageParams(type, message.replace("](", "] (")))


async def run(ls: Session, uri: str) -> dict[str, Any]:
    from serve_client.language.editor_run import run_document

    workspace, document = ls.find(uri)
    project = ls.projects.project(document.file)
    open_documents = [workspace.document(file) for file in ls.projects.texts if not workspace.is_dormant(file)]
    # The text of a file that another pack overrides must not come out on top.
    unsaved = [each for each in open_documents if each.id and workspace.resource_document(each.kind, each.id) is each]
    report = await asyncio.to_thread(run_document, project.settings, document, unsaved)
    ls.window_log_message(lsp.LogMessageParams(lsp.MessageType.Info, "\n".join([report.summary, *report.output])))
    shown = [report.summary, *report.output[:_LINES_IN_MESSAGE]]
    if len(report.output) > _LINES_IN_MESSAGE:
        shown.append(f"… and {len(report.output) - _LINES_IN_MESSAGE:,} more lines in the server's log")
    _show(ls, "\n".join(shown), lsp.MessageType.Info if report.passed else lsp.MessageType.Error)
    window = ls.client_capabilities.window
    if report.line and window and window.show_document and window.show_document.support:
        ls.window_show_document(lsp.ShowDocumentParams(uri, take_focus=True, selection=_start_of(report.line)))
    return report._asdict()
