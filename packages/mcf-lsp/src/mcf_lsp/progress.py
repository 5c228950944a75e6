"""Showing in the editor how far the indexing has come."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from uuid import uuid4

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from mcf_lsp.projects import Projects

_PATIENCE_SECONDS = 2
_PERCENT_PER_REPORT = 2


async def new_token(server: LanguageServer) -> str | None:
    """None if the editor shows no progress."""
    token, window = str(uuid4()), server.client_capabilities.window
    with suppress(asyncio.TimeoutError, JsonRpcException):
        if window and window.work_done_progress:
            await asyncio.wait_for(server.work_done_progress.create_async(token), _PATIENCE_SECONDS)
            return token
    return None


@contextmanager
def showing_progress(
    server: LanguageServer, projects: Projects, token: lsp.ProgressToken | None
) -> Iterator[Callable[[], None]]:
    """Gives a function to call now and then."""
    if token is None:
        yield lambda: None
        return
    progress, reported = server.work_done_progress, 0

    def report() -> None:
        nonlocal reported
        counts = [project.workspace.progress for project in projects]
        done, total = sum(done for done, _ in counts), sum(total for _, total in counts)
        if total and (percentage := 100 * done // total) >= reported + _PERCENT_PER_REPORT:
            reported = percentage
            progress.report(token, lsp.WorkDoneProgressReport(message=f"{done}/{total}", percentage=percentage))

    progress.begin(token, lsp.WorkDoneProgressBegin("Indexing datapacks", percentage=0))
    try:
        yield report
    finally:
        progress.end(token, lsp.WorkDoneProgressEnd())
