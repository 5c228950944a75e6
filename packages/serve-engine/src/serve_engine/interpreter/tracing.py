"""Traces: a record for each of a request's first commands, expanded only when someone asks."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Sequence

from msgspec import Struct

from serve_client.protocol import Location, Output
from serve_engine.interpreter.failures import locate
from serve_engine.interpreter.flow import Line, Result, Settled, results_of, succeeded, summary
from serve_engine.interpreter.line_counts import LineCount
from serve_engine.interpreter.machine import Machine
from serve_engine.rules.core.output import Ring
from serve_engine.rules.core.source import Source
from serve_engine.state.journal import Change, net_changes

DEFAULT_MAX_TRACES = 1_000
_LOG_SIZE = 5_000
_MAX_COPIED = 4_000_000
"""In words. Each traced write to a long list copies the list, so tracing stops early once that has cost so much."""
_WORDS_IN_A_CHANGE = 25
_MAX_CHANGES = 20_000
"""Each traced line journals its writes anew, and the reply has to merge them all, also after an interrupt."""
_LINES_BEFORE_A_STOP = 40
_SECONDS_BEFORE_A_STOP = 0.1


class TraceRecord(Struct, gc=False):
    """A caller's record comes after those of the function that it called, and covers them."""

    line: Line
    source: Source
    caller: TraceRecord | None
    depth: int
    tick: int
    commands: int
    request_outputs: list[Output]
    request_changes: list[Change]
    first_output: int
    first_change: int
    end_output: int = 0
    end_change: int = 0
    settled: Settled | None = None
    error_code: str | None = None
    error_message: str | None = None
    is_late: bool = False
    """Made just before an interrupt took effect. The log has it, and the reply does not."""
    callers: list[Line] | None = None
    """Where not every caller has a record."""
    reason: str | None = None

    @property
    def success(self) -> bool:
        return self.settled is not None and succeeded(self.settled)

    @property
    def result(self) -> Result | None:
        return None if self.settled is None else summary(results_of(self.settled))

    @property
    def outputs(self) -> list[Output]:
        return self.request_outputs[self.first_output : self.end_output]

    @property
    def changes(self) -> list[Change]:
        return net_changes(self.request_changes[self.first_change : self.end_change])

    def location(self, frames: int = 32) -> Location:
        if self.callers is not None:
            return locate(self.line, self.callers)
        callers: list[Line] = []
        record = self.caller
        while record is not None and len(callers) < frames:
            callers.append(record.line)
            record = record.caller
        return locate(self.line, callers[::-1])


class Untraced:
    """Stands in the log for each trace of a request whose lines were only counted."""

    lines = 0
    records: list[TraceRecord] | None = None
    """Once they have been made."""


class TraceLog(Ring[TraceRecord | Untraced]):
    """Old traces give up their changes, which can hold copies of much of the world, before they are dropped."""

    def __init__(self, size: int) -> None:
        super().__init__(max(size, _LOG_SIZE))
        self._held: deque[tuple[list[Change], int]] = deque()
        self._words = 0

    def extend(self, entries: Sequence[TraceRecord | Untraced]) -> None:
        self.entries += entries
        self.total += len(entries)

    def hold(self, records: list[TraceRecord], copied: int) -> None:
        """Take on the changes of one request's records."""
        if not records or not (changes := next(filter(None, (each.request_changes for each in records)), None)):
            return
        words = copied + _WORDS_IN_A_CHANGE * len(changes)
        while self._held and (self._words + words > _MAX_COPIED or len(self._held) >= len(self.entries)):
            oldest, freed = self._held.popleft()
            oldest.clear()
            self._words -= freed
        self._held.append((changes, words))
        self._words += words


class Tracer:
    """Tracing costs several times the run, so it stops. `debug.latest_run` traces any part by running it again."""

    def __init__(self, machine: Machine) -> None:
        self._machine = machine
        self._journal = machine.sim.world.journal
        self._level, self._outputs = machine.sim.world.level.rows, machine.sim.output.recent
        self._left = machine.sim.limits.max_traces or DEFAULT_MAX_TRACES
        self._open: TraceRecord | None = None
        self._stopping: threading.Event | None = None
        self._has_diffs = True
        self.is_on_duty = False
        """While its request runs."""
        self.records: list[TraceRecord] = []
        self.untraced_from: int | None = None
        """The machine's count of commands when tracing stopped."""

    def only_count(self) -> LineCount:
        """In place of watching."""
        count = self._machine.count = LineCount(self._left, self._stop_counting)
        return count

    def _stop_counting(self) -> None:
        self._machine.count, self.untraced_from = None, self._machine.spent

    def enter(self, line: Line, source: Source) -> TraceRecord:
        machine, journal, caller = self._machine, self._journal, self._open
        self._open = record = TraceRecord(
            line, source, caller, 0 if caller is None else caller.depth + 1, self._level["gameTime"],
            line.cost - machine.spent, self._outputs, journal.changes, len(self._outputs), 0,
        )  # fmt: skip
        if self._has_diffs:
            record.first_change = journal.seal()
        else:
            record.request_changes = []
        if self._stopping:
            record.is_late, record.callers = True, machine.callers()
        self._left -= 1
        if self._left <= 0:
            self._stop()
        elif journal.copied > _MAX_COPIED or len(journal.changes) > _MAX_CHANGES:
            self._on_heavy()
        return record

    def leave(self, record: TraceRecord, settled: Settled | None, failure: Exception | None) -> None:
        self._open = record.caller
        record.commands += self._machine.spent
        record.end_output = len(self._outputs)
        journal = self._journal  # A record without diffs counts each open write as left out.
        record.end_change = journal.seal() if record.request_changes is journal.changes else len(journal.noted)
        record.settled = settled
        if failure is not None:
            record.error_code, record.error_message = getattr(failure, "code", None), str(failure) or None
        self.records.append(record)

    def trace_the_end(self) -> None:
        """From the thread that is about to interrupt: let a few more commands run, to show where the run was."""
        if self not in self._machine.watchers and not (self._machine.count or self._stopping) and self.is_on_duty:
            self._stopping, self._left = threading.Event(), _LINES_BEFORE_A_STOP
            self._machine.watch(self)
            self._stopping.wait(_SECONDS_BEFORE_A_STOP)

    def _on_heavy(self) -> None:
        self._stop()

    def _stop(self) -> None:
        self._machine.unwatch(self)
        if self._stopping:
            self._machine.interrupt()
            self._stopping.set()
        else:
            self.untraced_from = self._machine.spent
