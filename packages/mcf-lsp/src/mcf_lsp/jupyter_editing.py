"""Handlers that take the place of the usual ones in JupyterLab."""

from lsprotocol import types as lsp

from mcf_lsp import convert, editing
from mcf_lsp.session import Handlers, Session

handlers = Handlers()

# With no trigger character, since its pop-up would cover the list of completions.
handlers.on(lsp.TEXT_DOCUMENT_SIGNATURE_HELP, lsp.SignatureHelpOptions())(editing.signature_help)


@handlers.on(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions())
def completion(ls: Session, params: lsp.CompletionParams) -> convert.Json | None:
    # In a notebook the kernel gives the same completions, and the live world's too.
    return None if ls.uris.file(params.text_document.uri) in ls.projects.notebooks else editing.completion(ls, params)
