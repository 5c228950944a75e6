"""Requests and replies over one Serve process.

The thread that asks also reads its reply, so a round trip involves no other thread. Ordinary requests take turns;
`interrupt`, `progress` and a debugger's requests overtake them, and whichever thread is reading hands each reply to its
request by id.
"""

import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from typing import Any

import msgspec

from serve_client import protocol as p
from serve_client.errors import SandboxError, SessionLostError
from serve_client.transport.process import ServeProcess

GREETING_SECONDS = 60.0
INTERRUPT_SECONDS = 10.0  # a Serve acknowledges an interrupt at once, however busy it is
_PATIENCE_SECONDS = 0.25

_encode = msgspec.json.Encoder().encode
_decode_reply = msgspec.json.Decoder(p.Reply).decode


@dataclass(slots=True, eq=False)
class _Request:
    id: int
    method: str
    sent: float
    reply: p.Reply | None = None
    probe: "_Request | None" = None


def read_greeting(process: ServeProcess) -> p.Hello:
    deadline = time.monotonic() + GREETING_SECONDS
    try:
        while not (line := process.read_line(_PATIENCE_SECONDS) or b"").startswith(b"{"):
            if line:  # such as a warning from whatever runs the Serve
                process.note(line)
            if time.monotonic() > deadline:
                raise _lose(process, "SERVE_TIMEOUT", f"did not greet within {GREETING_SECONDS:g} seconds")
        hello = msgspec.json.decode(_decode_reply(line).result, type=p.Hello)
    except EOFError:
        raise _exited(process) from None
    except ValueError as error:
        raise _lose(process, "PROTOCOL_ERROR", f"sent a greeting that cannot be read ({error})") from error
    if hello.protocol != p.PROTOCOL:
        raise _lose(process, "PROTOCOL_ERROR", f"speaks {hello.protocol!r}, not {p.PROTOCOL!r}")
    return hello


def _lose(process: ServeProcess, code: str, cause: str) -> SessionLostError:
    process.close(kill=True)
    return SessionLostError(code, _with_log(process, f"The Serve {cause}."))


def _exited(process: ServeProcess) -> SessionLostError:
    process.close()
    return _lose(process, "SERVE_EXITED", process.describe_exit())


def _with_log(process: ServeProcess, message: str) -> str:
    return f"{message} Its last output was:\n{log}" if (log := process.log()) else message


class Connection:
    def __init__(self, process: ServeProcess, hello: p.Hello, timeout: float | None) -> None:
        self.process = process
        self.hello = hello
        self.listener: Callable[[p.DebugEvent], None] | None = None
        self.state: p.State | None = None
        """As the latest reply gave it, unless the world may have changed since."""
        self._timeout = timeout
        self._turn = threading.RLock()
        self._turn_depth = 0
        self._writing = threading.RLock()  # also orders an interrupt against the request that it is meant for
        self._replied = threading.Condition()
        self._someone_reads = False
        self._last_id = 0
        self._waiting: dict[int, _Request] = {}
        self._running: _Request | None = None
        self._interrupted = False
        self._last_interrupt: _Request | None = None
        self._lost: SessionLostError | None = None

    def call(self, method: p.Method[p.ParamsT, p.ResultT], params: p.ParamsT) -> p.ResultT:
        with self.exclusive():
            try:
                with self._writing:
                    if self._interrupted and method.runs_commands:
                        raise SandboxError("EXECUTION_INTERRUPTED", "Interrupted before anything ran")
                    request = self._running = self._send(method, params)
                before, self.state = self.state, None
                result = self._result(request, method.result)
                state = getattr(result, "state", result)
                self.state = state if isinstance(state, p.State) else None if method.runs_commands else before
                return result
            except SandboxError as error:
                if error.code == "EXECUTION_INTERRUPTED":
                    self._interrupted = False
                raise
            except BaseException:  # such as Ctrl-C: nobody is waiting for the work any more
                self.interrupt()
                raise
            finally:
                with self._writing:
                    self._running = None

    def run_source(self, source: p.UpsertFunctionParams, include_traces: bool) -> p.Tracked:
        with self.exclusive():
            self.call(p.UPSERT_FUNCTION_SOURCE, source)
            return self.call(p.RUN_FUNCTION, p.FunctionParams(source.id, typed=True, include_traces=include_traces))

    def progress(self) -> p.Progress:
        return self.overtake(p.PROGRESS, p.NoParams())

    def overtake(self, method: p.Method[p.ParamsT, p.ResultT], params: p.ParamsT) -> p.ResultT:
        return self._result(self._send(method, params), method.result)

    def interrupt(self) -> bool:
        with self._writing:
            if not self._turn_depth:
                return False
            self._interrupted = True
            if self._running and (not self._last_interrupt or self._last_interrupt.reply):
                with suppress(SessionLostError):  # the thread that waits will hear of it
                    self._last_interrupt = self._send(p.INTERRUPT)
            return True

    @contextmanager
    def exclusive(self) -> Iterator[None]:
        with self._turn:
            self._turn_depth += 1
            try:
                yield
            finally:
                with self._writing:
                    self._turn_depth -= 1
                    if not self._turn_depth:
                        self._interrupted = False

    def close(self) -> None:
        self._lost = self._lost or SessionLostError("SERVE_NOT_RUNNING", "The sandbox has been closed.")
        self.process.close(kill=True)  # a Serve holds nothing that it would save

    def encode(self, request: p.Json) -> bytes:
        try:
            try:
                return _encode(request)
            except UnicodeEncodeError:  # in an ASCII locale, Python holds a path's other bytes as surrogates
                return json.dumps(msgspec.to_builtins(request), ensure_ascii=False).encode(errors="surrogateescape")
        except (TypeError, ValueError, OverflowError, RecursionError) as error:
            raise SandboxError("INPUT_FORMAT", f"The request cannot be sent as JSON: {error}") from error

    def decode_reply(self, line: bytes) -> p.Reply:
        return _decode_reply(line)

    def decode_result(self, reply: p.Reply, shape: type[p.ResultT]) -> p.ResultT:
        return msgspec.json.decode(reply.result, type=shape)

    def _send(self, method: p.Method[Any, Any], params: p.Message | None = None) -> _Request:
        with self._writing:
            self._raise_if_lost()
            self._last_id += 1
            line = self.encode({"id": self._last_id, "method": method.name, "params": params or {}})
            request = self._waiting[self._last_id] = _Request(self._last_id, method.name, time.monotonic())
            try:
                self.process.write_line(line)
            except EOFError:
                self._lost = self._lost or _exited(self.process)
                self._raise_if_lost()
            return request

    def _raise_if_lost(self) -> None:
        if self._lost:
            raise SessionLostError(self._lost.code, self._lost.message) from None

    def _result(self, request: _Request, shape: type[p.ResultT]) -> p.ResultT:
        try:
            while (reply := request.reply) is None:
                self._raise_if_lost()
                self._read_or_wait(request)
                if request.reply is None and not self._lost:
                    self._check_on(request)
        finally:
            self._waiting.pop(request.id, None)
        if not reply.ok:
            raise SandboxError.from_reply(reply.error or p.Error(f"The Serve refused {request.method}"))
        try:
            return self.decode_result(reply, shape)
        except (ValueError, RecursionError) as error:
            raise SandboxError("SANDBOX_ERROR", f"The reply to {request.method} cannot be read: {error}") from error

    def _read_or_wait(self, request: _Request) -> None:
        reads = False
        try:
            with self._replied:
                if request.reply:
                    return
                if self._someone_reads:
                    self._replied.wait(_PATIENCE_SECONDS)
                    return
                reads = self._someone_reads = True
            if line := self.process.read_line(_PATIENCE_SECONDS):
                self._deliver(line)
        except EOFError:
            self._lost = self._lost or _exited(self.process)
        finally:
            if reads:
                with self._replied:
                    self._someone_reads = False
                    self._replied.notify_all()

    def _deliver(self, line: bytes) -> None:
        try:
            reply = self.decode_reply(line)
        except (ValueError, RecursionError):
            self.process.note(line)
            return
        if reply.event and self.listener:
            self.listener(reply.event)
        if reply.id is None and not reply.ok:  # the Serve could not read a request as far as its id
            request = self._running
        else:
            request = self._waiting.pop(reply.id, None) if isinstance(reply.id, int) else None
        if request:
            request.reply = reply

    def _check_on(self, request: _Request) -> None:
        """Tell a slow request from one that will never be answered."""
        now, interrupt = time.monotonic(), self._last_interrupt
        if self._timeout is not None and now - request.sent > self._timeout:
            cause = f"did not answer {request.method} within {self._timeout:g} seconds"
            self._lost = _lose(self.process, "SERVE_TIMEOUT", cause)
        elif interrupt and not interrupt.reply and now - max(interrupt.sent, request.sent) > INTERRUPT_SECONDS:
            self._lost = _lose(self.process, "SERVE_TIMEOUT", "stopped responding, even to an interrupt")
        elif request.probe is None:
            # Requests are answered in order, so a reply to a later one shows that this one's is not coming.
            if now - request.sent >= _PATIENCE_SECONDS:
                request.probe = self._send(p.HELLO)
        elif request.probe.reply and request.reply is None:
            message = f"The Serve gave no usable reply to {request.method}, which may have run in part."
            raise SandboxError("SANDBOX_ERROR", _with_log(self.process, message))
