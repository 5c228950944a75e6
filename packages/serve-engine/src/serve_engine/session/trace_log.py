"""Reading the log of traces. The requests that were only counted run again for it, in a second world."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import groupby

from serve_client import protocol as p
from serve_engine.interpreter.flow import Settled
from serve_engine.interpreter.runner import Interpreter
from serve_engine.interpreter.supervisor import INTERRUPTED
from serve_engine.interpreter.tracing import Tracer, TraceRecord, Untraced
from serve_engine.session.repeating import Repeater, double_of
from serve_engine.session.replays import Postponed, Run, Series
from serve_engine.session.session import Session
from serve_engine.session.tracking import expand_traces
from serve_engine.state.world import World


def traces_since(session: Session, start: int) -> list[p.Trace]:
    """Should a request come out differently the second time, its traces and the older ones are gone."""
    session.runs.note_reading()
    entries = session.engine.traces.since(start)
    if missing := [entry for entry in dict.fromkeys(_postponed(entries)) if entry.records is None]:
        _trace(session, missing)
    records: list[TraceRecord] = []
    for _, group in groupby(entries, id):
        entry, *others = group
        if isinstance(entry, TraceRecord):
            records.append(entry)
        elif entry.records:
            records += entry.records[-1 - len(others) :]
        else:
            records.clear()
    return expand_traces(session.engine.sim, records)


def _postponed(entries: Sequence[TraceRecord | Untraced]) -> Iterator[Postponed]:
    return (entry for entry in entries if isinstance(entry, Postponed))


def _trace(live: Session, missing: list[Postponed]) -> None:
    sim = live.engine.sim
    world = World(sim.game, 0, sim.world.ground)
    world.blocks.palette.align(sim.world.blocks.palette)
    double = double_of(live, world)
    engine, repeater = double.engine, Repeater(double)
    by_series: dict[Series, dict[Run, Postponed]] = {}
    for postponed in missing:
        postponed.records = []
        by_series.setdefault(postponed.series, {})[postponed.run] = postponed
    for series, wanted in by_series.items():
        world.restore(series.start)
        engine.machine.clear_interrupt()
        for run in series.runs:
            late = _LateTracing(live, wanted.pop(run), is_last=not wanted) if run in wanted else None
            engine.observers = [late.following] if late else []
            is_same = repeater.repeat(run)
            if late and (is_same or run.interrupted or engine.machine.interrupted):
                late.keep()
            if not (is_same and wanted):
                break
    world.blocks.palette.align(sim.world.blocks.palette)


class _LateTracing:
    def __init__(self, live: Session, postponed: Postponed, is_last: bool) -> None:
        self._live, self._postponed, self._is_last = live.engine, postponed, is_last
        self._records: list[TraceRecord] = []
        self._copied = 0

    @contextmanager
    def following(self, interpreter: Interpreter) -> Iterator[None]:
        tracer = _ExactTracer(interpreter, self._postponed, self._is_last)
        self._records, run = tracer.records, self._postponed.run
        interpreter.sim.output.unsaid = self._live.sim.output.of_packs - run.warnings
        interpreter.machine.watch(tracer)
        try:
            yield
        finally:
            self._copied = interpreter.sim.world.journal.copied

    def keep(self) -> None:
        if len(self._records) != self._postponed.lines:
            return
        for record in self._records if self._postponed.run.interrupted else ():
            if record.settled is None and record.error_code:
                record.error_code, record.error_message = INTERRUPTED
        self._postponed.records = self._records
        self._live.traces.hold(self._records, self._copied)


class _ExactTracer(Tracer):
    """Records as many lines as were counted, and ends the request as soon as nothing more is needed of it."""

    def __init__(self, interpreter: Interpreter, postponed: Postponed, is_last: bool) -> None:
        super().__init__(interpreter.machine)
        self._left, self._run, self._is_last = postponed.lines, postponed.run, is_last

    def leave(self, record: TraceRecord, settled: Settled | None, failure: Exception | None) -> None:
        super().leave(record, settled, failure)
        if self._is_last and not self._left and record.caller is None:
            self._machine.interrupt()

    def _on_heavy(self) -> None:
        self._has_diffs = False

    def _stop(self) -> None:
        super()._stop()
        if self._run.interrupted:
            self._machine.limit_request(self._run.commands)
