"""How a request is answered: at once if it is quick, and else in turns with other work, until it is cancelled."""

import logging
from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from mcf_lang.index.pacing import briefly
from mcf_lang.syntax import physical_lines
from mcf_lsp.progress import showing_progress
from mcf_lsp.session import Session

Handler = Callable[[Session, Any], Any]


def is_question(method: str) -> bool:
    return method not in (lsp.INITIALIZE, lsp.SHUTDOWN) and lsp.METHOD_TO_TYPES.get(method, (None, None))[1] is not None


def answered_in_turns(method: str, handler: Handler) -> Callable[[Session, Any], Awaitable[Any]]:
    """The handler may be stopped at any step and run again."""

    async def answer(ls: Session, params: Any) -> Any:
        try:
            if method != lsp.TEXT_DOCUMENT_RENAME:  # It begins by looking at the disk, which would be done twice.
                with briefly():
                    return handler(ls, params)
            return await _in_turns(ls, handler, params)
        finally:
            ls.publisher.refresh()  # It may have met changes on disk.

    return answer


def is_worth_logging(record: logging.LogRecord) -> bool:
    """pygls logs each refusal with a traceback, as if the server had failed."""
    error = record.exc_info[1] if record.exc_info else None
    return not (isinstance(error, JsonRpcException) and error.code in tuple(lsp.LSPErrorCodes))


async def _in_turns(ls: Session, handler: Handler, params: Any) -> Any:
    asked_about = _subject(ls, params)

    def work() -> Any:
        if _subject(ls, params) != asked_about:
            raise JsonRpcException("The text has changed since the request.", lsp.LSPErrorCodes.ContentModified)
        return handler(ls, params)

    with showing_progress(ls, ls.projects, getattr(params, "work_done_token", None)) as report:
        return await ls.turns.run(work, between=report)


def _subject(ls: Session, params: Any) -> object:
    """The open text that a request is about: the line of its position, or else all."""
    buffer = ls.buffers.get(params.text_document.uri) if hasattr(params, "text_document") else None
    if buffer and hasattr(params, "position"):
        return physical_lines(buffer.text)[params.position.line : params.position.line + 1]
    return buffer and buffer.text
