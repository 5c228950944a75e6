"""How a request is answered: at once if it is quick, and else in turns with other work, until it is cancelled."""

from collections.abc import Awaitable, Callable
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException

from mcf_lang.index.pacing import briefly
from mcf_lsp.progress import showing_progress
from mcf_lsp.session import Session

Handler = Callable[[Session, Any], Any]


def is_question(method: str) -> bool:
    return method != lsp.INITIALIZE and lsp.METHOD_TO_TYPES.get(method, (None, None))[1] is not None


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


async def _in_turns(ls: Session, handler: Handler, params: Any) -> Any:
    def text() -> str | None:
        buffer = ls.buffers.get(params.text_document.uri) if hasattr(params, "text_document") else None
        return buffer.text if buffer else None

    asked_about = text()

    def work() -> Any:
        if text() != asked_about:
            raise JsonRpcException("The text has changed since the request.", lsp.LSPErrorCodes.ContentModified)
        return handler(ls, params)

    with showing_progress(ls, ls.projects, getattr(params, "work_done_token", None)) as report:
        return await ls.turns.run(work, between=report)
