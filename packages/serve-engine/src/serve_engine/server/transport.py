"""Lines in, lines out. One thread listens, so that an interrupt is heard while the main thread works."""

import os
import queue
import threading
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, BinaryIO, Protocol

import msgspec

from serve_client import protocol as p
from serve_engine.server.memory import MemoryWatch
from serve_engine.session.encoding import to_json_bytes

MAX_LINE_BYTES = 16 << 20
MAX_WAITING = 10_000
MAX_WAITING_BYTES = 256 << 20


class Service(Protocol):
    def answer(self, method: str, params: msgspec.Raw) -> object:
        """The result of a request, or a `protocol.Error`."""

    def set_interrupted(self, interrupted: bool) -> None: ...

    def wind_down(self) -> None:
        """The running request is about to be interrupted."""

    def call_in(self, visitor: Callable[[], None]) -> None:
        """Have the running request call this before its next command or tick."""

    def blame_memory(self, interrupted: p.Error) -> None: ...

    def progress(self) -> p.Progress: ...

    def connect(self, client: "Transport") -> None: ...


class _Envelope(msgspec.Struct):
    id: msgspec.Raw = msgspec.Raw(b"null")  # echoed exactly as it was given
    method: Any = None
    params: msgspec.Raw = msgspec.Raw(b"null")


@dataclass(slots=True, eq=False)
class _Job:
    id: msgspec.Raw
    method: str
    params: msgspec.Raw
    interrupted: bool = False
    answered: bool = False


_decode = msgspec.json.Decoder(_Envelope).decode
_NO_ID = _Envelope().id


class Transport:
    """With `exit_on_eof`, the end of the input means that the client is gone; else waiting requests are answered."""

    def __init__(self, service: Service, requests: BinaryIO, replies: BinaryIO, *, exit_on_eof: bool) -> None:
        self._service = service
        self._requests = requests
        self._replies = replies
        self._exit_on_eof = exit_on_eof
        self._writing = threading.Lock()
        self._handover: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        self._turns = threading.Lock()
        self._unanswered: deque[_Job] = deque()
        self._unanswered_bytes = 0
        self._overtaking: queue.SimpleQueue[_Job | None] = queue.SimpleQueue()
        """A debugger's requests, which the main thread answers between two commands. None only wakes it."""
        self._views: deque[_Job] = deque()
        """They overtake too, and also when no debugger is there to let them."""
        self._input_ended = False
        service.connect(self)

    def greet(self, hello: p.Hello) -> None:
        self._reply(_NO_ID, hello)
        threading.Thread(target=self._listen, name="requests", daemon=True).start()

    def work(self) -> None:
        """Answer requests in order until the input ends."""
        memory = MemoryWatch(lambda: self._service.set_interrupted(True))
        while job := self._handover.get():
            if job.method in p.DEBUGGING or job.method == p.VIEW.name:
                self.answer_waiting(up_to=job)
                self._answer_views()
                continue
            with self._turns:
                self._service.set_interrupted(job.interrupted)
            if job.method in p.EXECUTING:
                memory.begin()
            answer = self._service.answer(job.method, job.params)
            if memory.end() and isinstance(answer, p.Error) and answer.code == "EXECUTION_INTERRUPTED":
                self._service.blame_memory(answer)
            with self._turns:
                self._unanswered_bytes -= len(self._unanswered.popleft().params)
            self._reply(job.id, answer)

    def is_idle(self) -> bool:
        return self._handover.empty()

    def answer_waiting(self, up_to: _Job | None = None) -> None:
        while not (self._overtaking.empty() or (up_to and up_to.answered)):
            self.answer_next()

    def answer_next(self) -> bool:
        """Wait for a debugger's request or an interrupt. False when neither can come any more."""
        if self._input_ended and self._overtaking.empty():
            return False
        if job := self._overtaking.get():
            self._answer_once(job)
        return True

    def _answer_views(self) -> None:
        while self._views:
            self._answer_once(self._views.popleft())

    def _answer_once(self, job: _Job) -> None:
        if not job.answered:
            job.answered = True
            self._reply(job.id, self._service.answer(job.method, job.params))

    def tell(self, event: p.DebugEvent) -> None:
        self._write({"id": None, "ok": True, "event": event})

    def _listen(self) -> None:
        try:
            while line := self._requests.readline(MAX_LINE_BYTES + 1):
                if len(line) > MAX_LINE_BYTES and not line.endswith(b"\n"):
                    while (rest := self._requests.readline(MAX_LINE_BYTES)) and not rest.endswith(b"\n"):
                        pass
                    self._refuse(_NO_ID, f"A request can be at most {MAX_LINE_BYTES >> 20} MiB long")
                elif not line.isspace():
                    self._receive(line)
        finally:
            if self._exit_on_eof:
                os._exit(0)
            self._input_ended = True
            self._overtaking.put(None)
            self._handover.put(None)

    def _receive(self, line: bytes) -> None:
        try:
            request = _decode(line.decode("utf-8-sig", errors="replace"))
        except (ValueError, RecursionError) as error:
            self._refuse(_NO_ID, f"A request is one JSON object on one line: {error}")
            return
        if not isinstance(request.method, str):
            self._refuse(request.id, "The request has no 'method'")
        elif request.method == p.INTERRUPT.name:
            self._interrupt()
            self._reply(request.id, p.InterruptRequested(True, "command"))
        elif request.method == p.PROGRESS.name:
            with self._turns:  # The counts would be those of an earlier request.
                runs_nothing = bool(self._unanswered) and self._unanswered[0].method not in p.EXECUTING
            self._reply(request.id, p.Progress() if runs_nothing else self._service.progress())
        elif request.method == p.VIEW.name:
            self._views.append(job := _Job(request.id, request.method, request.params))
            self._overtaking.put(job)
            self._handover.put(job)
            self._service.call_in(self._answer_views)
        elif request.method in p.DEBUGGING:
            self._overtaking.put(job := _Job(request.id, request.method, request.params))
            self._handover.put(job)
        elif len(self._unanswered) > MAX_WAITING or self._unanswered_bytes > MAX_WAITING_BYTES:
            self._refuse(request.id, "Too many requests are waiting. Read some replies first")
        else:
            job = _Job(request.id, p.ALIASES.get(request.method, request.method), request.params)
            with self._turns:
                self._unanswered.append(job)
                self._unanswered_bytes += len(job.params)
            self._handover.put(job)

    def _interrupt(self) -> None:
        """It is meant for a request that was sent before it, even one that has not begun. It reaches no other."""
        with self._turns:
            if job := next((job for job in self._unanswered if job.method in p.EXECUTING), None):
                job.interrupted = True
                self._service.wind_down()
                self._service.set_interrupted(self._unanswered[0].interrupted)
                self._overtaking.put(None)

    def _refuse(self, id: msgspec.Raw, message: str) -> None:
        self._reply(id, p.Error(message, "INPUT_FORMAT"))

    def _reply(self, id: msgspec.Raw, answer: object) -> None:
        failed = isinstance(answer, p.Error)
        self._write({"id": id, "ok": not failed, "error" if failed else "result": answer})

    def _write(self, message: p.Json) -> None:
        line = _to_json(message)
        try:
            with self._writing:
                self._replies.write(line + b"\n")
                self._replies.flush()
        except OSError:  # nobody reads the replies any more
            os._exit(1)


def _to_json(reply: p.Json) -> bytes:
    try:
        return to_json_bytes(reply)
    except (TypeError, ValueError, OverflowError, RecursionError, MemoryError) as error:
        failure = p.Error(f"The request has run, but its reply cannot be written: {error!r}", "COMMAND_ERROR")
        return to_json_bytes({"id": reply["id"], "ok": False, "error": failure})
