"""Jupyter's requests and replies. What a cell means is decided elsewhere."""

from __future__ import annotations

import asyncio
import re
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from comm import get_comm_manager
from ipykernel._version import kernel_protocol_version
from ipykernel.kernelbase import Kernel

from datapack_sandbox_kernel.interrupts import Interrupts

if TYPE_CHECKING:
    from datapack_sandbox_kernel.debugger import Debugger
    from datapack_sandbox_kernel.python_cells import PythonCells
    from serve_client import ServeProcess

Reply = dict[str, Any]

_REPLY_SECONDS = 0.01
"""In which other threads send a reply, unless this one keeps them waiting."""


def _load_linter() -> None:
    import serve_client.language.service  # noqa: F401


def _packed(content: Reply) -> Any:
    """For a picture, this is several times as fast as the encoder of `Session.send`, which takes bytes too."""
    import msgspec

    try:
        return msgspec.json.encode(content)
    except UnicodeEncodeError:  # Half a character in the cell's text.
        return content


class DatapackKernel(Kernel):
    implementation = "datapack-sandbox"
    banner = "Datapack Sandbox: MCFunction in a world that persists from cell to cell. Try %dps help."
    _execute_sleep = 0.0  # ipykernel pauses before each reply, for clients that do not wait for the idle status.
    _debugger: Debugger | None = None
    _running: Reply | None = None
    _python_cells: PythonCells | None = None

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)  # type: ignore[no-untyped-call]
        self.comm_manager = get_comm_manager()
        for kind in ("comm_open", "comm_msg", "comm_close"):
            self.shell_handlers[kind] = partial(self._answer_comm, getattr(self.comm_manager, kind))

    def open_session(self, serve: ServeProcess | None) -> None:
        import datapack_sandbox_kernel.execution  # noqa: F401 (loaded now, while nobody waits for it)
        from datapack_sandbox_kernel.session.session import Session

        self._world = Session(Path.cwd(), serve)
        self._world.views.publish = self._publish_aside
        self._interrupts = Interrupts(self._world.interrupt)

    @property
    def _python(self) -> PythonCells:
        from datapack_sandbox_kernel.python_cells import PythonCells

        self._python_cells = self._python_cells or PythonCells(self, self._world)
        return self._python_cells

    @cached_property
    def kernel_info(self) -> Reply:
        # ipykernel's own imports a debugger only to announce it, and offers subshells, which one world cannot serve.
        from importlib.metadata import version

        return {
            "protocol_version": kernel_protocol_version,
            "implementation": self.implementation,
            "implementation_version": version("datapack-sandbox-kernel"),
            "language_info": {
                "name": "mcfunction",
                "version": self._world.version,
                "mimetype": "text/x-mcfunction",
                "file_extension": ".mcfunction",
                "codemirror_mode": "mcfunction",
                "pygments_lexer": "mcfunction",
            },
            "banner": self.banner,
            "help_links": [],
            "supported_features": ["debugger"],
            "debugger": True,
        }

    async def kernel_info_request(self, stream: Any, ident: Any, parent: Any) -> None:
        """A client takes a while between this and its first cell, in which the linter can load."""
        await super().kernel_info_request(stream, ident, parent)  # type: ignore[no-untyped-call]
        if threading.current_thread() is threading.main_thread():
            asyncio.get_running_loop().call_later(_REPLY_SECONDS, _load_linter)

    def set_parent(self, ident: Any, parent: Any, channel: str = "shell") -> None:
        super().set_parent(ident, parent, channel)  # type: ignore[no-untyped-call]
        if channel != "shell":
            return
        if self._python_cells:
            self._python_cells.set_parent(parent)
        # This comes before the "busy" status, which is when a client may first interrupt the cell. It comes again
        # after each comm message that is answered while the cell awaits.
        if parent["header"]["msg_type"] == "execute_request" and parent is not self._running:
            self._running = parent
            self._interrupts.begin_cell()
            self._world.interrupted = False

    def pre_handler_hook(self) -> None:
        self._interrupts.catch_signal()
        self._world.index_while_idle(idle=False)

    def post_handler_hook(self) -> None:
        self._interrupts.end_cell()
        self._world.index_while_idle(idle=not self._world.views.cell_runs)

    async def shell_channel_thread_main(self, msg: Any) -> None:
        """A live view's requests are taken here, since the main thread may be busy with a cell, or paused in one."""
        views = self._world.views
        if views.by_comm and self._give_to_view(msg) and views.cell_runs:
            return  # They would pile up. All that is left to do for one is to say "idle".
        await super().shell_channel_thread_main(msg)  # type: ignore[no-untyped-call]

    def _give_to_view(self, frames: Any) -> bool:
        assert self.session
        with suppress(ValueError, TypeError, KeyError):  # ipykernel reports a bad message.
            _, parts = self.session.feed_identities(frames, copy=False)
            message = self.session.deserialize(parts, content=False, copy=False)
            if message["msg_type"] == "comm_msg":
                content = self.session.unpack(message["content"])
                self._world.views.by_comm[content["comm_id"]].receive(content["data"]["content"])
                return True
        return False

    def _publish_status(self, status: str, channel: str, parent: Any = None) -> None:
        """A front end would blink with each frame of a live view, and only "idle" ends its wait."""
        request = parent or self.get_parent(channel)  # type: ignore[no-untyped-call]
        if status != "busy" or request["content"].get("comm_id") not in self._world.views.by_comm:
            super()._publish_status(status, channel, parent)  # type: ignore[no-untyped-call]

    def _answer_comm(self, handler: Callable[..., None], stream: Any, ident: Any, request: Reply) -> None:
        """A widget's callbacks are Python code, which the stop button ends, and which may change the world."""
        views = self._world.views
        if self._interrupts.in_cell or request["content"].get("comm_id") in views.by_comm:
            handler(stream, ident, request)
            return
        self._interrupts.begin_cell()
        with views.cell(), self._interrupts.python_running():
            handler(stream, ident, request)

    async def interrupt_request(self, stream: Any, ident: Any, parent: Any) -> None:
        """Unlike ipykernel's own, this sends no signal to the process group."""
        self._interrupts.request()
        assert self.session
        self.session.send(stream, "interrupt_reply", {"status": "ok"}, parent, ident=ident)

    async def do_execute(
        self,
        code: str,
        silent: bool,
        store_history: bool = True,
        user_expressions: dict[str, str] | None = None,
        allow_stdin: bool = False,
        *,
        cell_id: str | None = None,
        **_: Any,
    ) -> Reply:
        from datapack_sandbox_kernel.execution import run_cell
        from mcf_lang.cells import python_start

        parent, session = self.get_parent(), self.session  # type: ignore[no-untyped-call]
        assert session
        self._allow_stdin = allow_stdin

        def publish(kind: str, content: Reply) -> None:
            if not silent:
                session.send(self.iopub_socket, kind, _packed(content), parent, ident=self._topic(kind))  # type: ignore[no-untyped-call]

        with self._world.views.cell(), self._debugger.cell(publish) if self._debugger else nullcontext():
            if (start := python_start(code)) is None:
                error = run_cell(self._world, code, self.execution_count, cell_id, publish)
            else:
                error = await self._python.run(code[start:], silent, self._interrupts, publish)
        self._world.history.end_cell()
        values = self._python.evaluate(user_expressions) if user_expressions and not error else {}
        outcome = {"status": "error", **error} if error else {"status": "ok", "payload": [], "user_expressions": values}
        return {**outcome, "execution_count": self.execution_count}

    async def do_debug_request(self, msg: Reply) -> Reply:
        from datapack_sandbox_kernel.debugger import Debugger

        self._debugger = self._debugger or Debugger(self._world, self._publish_debug)
        return self._debugger.answer(msg)

    def _publish_debug(self, event: Reply) -> None:
        self._publish_aside("debug_event", event)
        if event["event"] == "stopped":
            self._world.views.refresh()

    def _publish_aside(self, kind: str, content: Reply) -> None:
        """The parent is the latest cell, whichever thread this is."""
        assert self.session
        self.session.send(self.iopub_socket, kind, content, self._running, ident=self._topic(kind))  # type: ignore[no-untyped-call]

    async def do_complete(self, code: str, cursor_pos: int) -> Reply:
        from datapack_sandbox_kernel import completion_and_help
        from mcf_lang.cells import python_start

        if python_start(code[:cursor_pos]) is None:
            start, end, offers, incomplete = completion_and_help.complete(self._world, code, cursor_pos)
        else:
            (start, offers), incomplete = self._python.complete(code, cursor_pos), False
            end = cursor_pos + len(re.split(r"\W", code[cursor_pos:], maxsplit=1)[0])
        types = [
            {
                "start": start,
                "end": end,
                "text": text,
                "type": kind + " (still indexing)" * incomplete,
                "signature": detail,
            }
            for text, kind, detail in offers
        ]
        return {
            "status": "ok",
            "matches": [offer[0] for offer in offers],
            "cursor_start": start,
            "cursor_end": end,
            "metadata": {"_jupyter_types_experimental": types, "incomplete": incomplete},
        }

    async def do_inspect(self, code: str, cursor_pos: int, detail_level: int = 0, omit_sections: Any = ()) -> Reply:
        from datapack_sandbox_kernel import completion_and_help
        from mcf_lang.cells import python_start

        if python_start(code[:cursor_pos]) is None:
            data = completion_and_help.inspect(self._world, code, cursor_pos)
        else:
            data = self._python.inspect(code, cursor_pos)
        return {"status": "ok", "found": bool(data), "data": data, "metadata": {}}

    async def do_is_complete(self, code: str) -> Reply:
        from datapack_sandbox_kernel import completion_and_help
        from mcf_lang.cells import python_start

        start = python_start(code)
        status = (
            completion_and_help.completeness(self._world, code)
            if start is None
            else self._python.completeness(code[start:])
        )
        return {"status": status, "indent": ""} if status == "incomplete" else {"status": status}

    async def do_shutdown(self, restart: bool) -> Reply:
        self._world.close()
        return {"status": "ok", "restart": restart}
