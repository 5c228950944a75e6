"""Reading the editor's messages ahead of handling them, so that work which is already outdated is never begun."""

import asyncio
import logging
import sys
import threading
from collections import deque
from collections.abc import Callable
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.io_ import StdoutWriter, run
from pygls.lsp.server import LanguageServer

Message = dict[str, Any]


class Inbox:
    """To pygls's reading loop it is the protocol. That loop runs on a thread of its own."""

    def __init__(self, wake: Callable[[], object]) -> None:
        self._wake = wake
        self._messages: deque[Message] = deque()
        self._cancelled: set[object] = set()

    def __bool__(self) -> bool:
        return bool(self._messages)

    def structure_message(self, data: Message) -> Message:
        return data

    def handle_message(self, message: Message) -> None:
        if message.get("method") == lsp.CANCEL_REQUEST:
            self._cancelled.add(message["params"]["id"])
        self._messages.append(message)
        self._wake()

    def take(self) -> list[Message]:
        """The next message, followed by its cancellation if that has come. Edits of one text in a row become one."""
        message = self._messages.popleft()
        while (uri := _edited(message)) and self._messages and _edited(self._messages[0]) == uri:
            later = self._messages.popleft()["params"]
            message["params"]["contentChanges"] += later["contentChanges"]
            message["params"]["textDocument"] = later["textDocument"]
        if message.get("method") == lsp.CANCEL_REQUEST:
            is_news = message["params"]["id"] in self._cancelled
            self._cancelled.discard(message["params"]["id"])
            return [message] * is_news
        if "method" in message and message.get("id") in self._cancelled:
            self._cancelled.remove(message["id"])
            return [message, {"jsonrpc": "2.0", "method": lsp.CANCEL_REQUEST, "params": {"id": message["id"]}}]
        return [message]


def _edited(message: Message) -> str | None:
    match message:
        case {
            "method": lsp.TEXT_DOCUMENT_DID_CHANGE,
            "params": {"textDocument": {"uri": str(uri)}, "contentChanges": list()},
        }:
            return uri
    return None


class _Output(StdoutWriter):
    def close(self) -> None:
        """pygls calls this at `exit`, before the work that is still running has said that it ends."""


async def serve_stdio(server: LanguageServer) -> None:
    """Until the editor closes the input."""
    loop, arrived, closed = asyncio.get_running_loop(), asyncio.Event(), threading.Event()
    inbox = Inbox(lambda: loop.call_soon_threadsafe(arrived.set))

    def read() -> None:
        # Not `sys.stdin`: at exit, Python would wait for the lock that this thread holds on it.
        with open(sys.stdin.fileno(), "rb", closefd=False) as stream:
            try:
                run(closed, stream, inbox)  # type: ignore[arg-type]
            finally:
                closed.set()
                if not loop.is_closed():
                    loop.call_soon_threadsafe(arrived.set)

    server.protocol.set_writer(_Output(sys.stdout.buffer))
    threading.Thread(target=read, name="inbox", daemon=True).start()
    while True:
        arrived.clear()
        is_last = closed.is_set()
        while inbox:
            for message in inbox.take():
                _handle(server, message)
            await asyncio.sleep(0)  # A request begins before the message after it is handled.
        if is_last:
            return
        await arrived.wait()


def _handle(server: LanguageServer, message: Message) -> None:
    try:
        server.protocol.handle_message(server.protocol.structure_message(message))
    except BrokenPipeError:
        raise
    except Exception as error:
        logging.getLogger(__name__).exception("Unable to handle a message")
        server.report_server_error(error, JsonRpcException)
