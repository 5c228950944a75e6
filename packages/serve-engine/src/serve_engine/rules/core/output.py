"""What commands say, in a bounded log."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable, Container, Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import Any, Generic, TypeVar

from serve_client.protocol import Form, Location, Output, Segment
from serve_engine.errors import LimitExceeded
from serve_engine.state.world import World

T = TypeVar("T")

LOG_SIZE = 10_000
MAX_REPLY_OUTPUTS = 1_000
MAX_TEXT = 32_767
_MAX_WARNINGS = 100
# In characters, where each run of one style counts for some more.
MAX_REPLY_LENGTH = 4_000_000
MAX_LOG_LENGTH = 32_000_000
_SEGMENT_LENGTH = 100


class Ring(Generic[T]):
    """A log that keeps its latest entries, under the indices that they would have in a whole one."""

    def __init__(self, size: int = LOG_SIZE) -> None:
        self.entries: deque[T] = deque(maxlen=size)
        self.total = 0

    def append(self, entry: T) -> None:
        self.entries.append(entry)
        self.total += 1

    def since(self, index: int) -> list[T]:
        return list(islice(reversed(self.entries), max(self.total - index, 0)))[::-1]

    def clear(self) -> None:
        self.entries.clear()
        self.total = 0


def _length(output: Output) -> int:
    return len(output.text) + _SEGMENT_LENGTH * len(output.segments)


class OutputLog:
    def __init__(self, world: World, version: str, limit: int | None, locate: Callable[[], Location | None]) -> None:
        self._world, self._version, self._limit, self._locate = world, version, limit, locate
        self.log: Ring[Output] = Ring()
        self._logged_since_trim = 0
        self.of_packs: set[str] = set()
        """Warnings that came of compiling something, which only its first use hears."""
        self.unsaid: Container[str] = ()
        """Those of them that a request which is being repeated did not hear."""
        self._compiling = False
        self.begin_request()

    def begin_request(self) -> None:
        self.recent: list[Output] = []
        """The request's first outputs, and its warnings."""
        self.dropped = 0
        self._reply_length = 0
        self._warned: set[tuple[str, str]] = set()

    def emit(
        self,
        channel: str,
        label: str,
        text: str,
        *,
        raw: str | None = None,
        targets: Iterable[str] = (),
        payload: Any = None,
        segments: Sequence[Segment] = (),
        form: Form | None = None,
    ) -> None:
        limit = self._limit
        if limit is not None and len(self.recent) + self.dropped >= limit:
            raise LimitExceeded(f"The request reached its limit of {limit:,} outputs")
        if len(text) > MAX_TEXT:
            text = f"{text[:MAX_TEXT]}... ({len(text) - MAX_TEXT:,} more characters)"
            raw, payload, segments = None, None, ()
        place = self._locate()
        output = Output(
            self._world.time, label, channel, text, text if raw is None else raw, sorted(targets), payload, place,
            list(segments), form,
        )  # fmt: skip
        self.log.append(output)
        fits = len(self.recent) < MAX_REPLY_OUTPUTS and self._reply_length < MAX_REPLY_LENGTH
        if fits or (channel == "warning" and len(self._warned) <= _MAX_WARNINGS):
            self.recent.append(output)
        else:
            self.dropped += 1
        length = _length(output)
        self._reply_length += length
        self._logged_since_trim += length
        if self._logged_since_trim > MAX_LOG_LENGTH:
            self._trim_log()

    def _trim_log(self) -> None:
        entries, self._logged_since_trim = self.log.entries, 0
        excess = sum(map(_length, entries)) - MAX_LOG_LENGTH
        while excess > 0:
            excess -= _length(entries.popleft())

    @contextmanager
    def compiling(self) -> Iterator[None]:
        outer, self._compiling = self._compiling, True
        try:
            yield
        finally:
            self._compiling = outer

    def warn(self, code: str, message: str, label: str = "warning", **details: Any) -> None:
        """Said once in a request, however often its cause repeats."""
        if self._compiling:
            self.of_packs.add(message)
        if (code, message) not in self._warned and message not in self.unsaid:
            self._warned.add((code, message))
            payload = {"code": code, "message": message, "version": self._version, **details}
            self.emit("warning", label, message, payload=payload)
