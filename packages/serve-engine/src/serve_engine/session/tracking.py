"""What a request did, in the protocol's words."""

from collections.abc import Callable, Iterable
from contextlib import ExitStack
from typing import Any

from serve_client import protocol as p
from serve_engine.interpreter.tracing import TraceRecord, Untraced
from serve_engine.rules.core.simulation import Simulation
from serve_engine.session.diffs import Differ
from serve_engine.session.session import Session
from serve_engine.state.journal import Change

Finish = Callable[[p.Tracked], object]
"""What a tracked method returns when its result is more than the tracked one."""

MAX_DIFFS_OF_A_KIND = 1_000
_MAX_TRACE_DIFFS_OF_A_KIND = 50
_MAX_TRACE_OUTPUTS = 50
# A caller's trace repeats what its callees did, which for deep recursion would grow as the square.
_MAX_TRACE_CHANGES = 10_000
_NEVER_DRAWN = frozenset({"storage", "scheduled", "randomSequences", "stopwatches", "forcedChunks", "gamerules"})


class Recording(ExitStack):
    """A context that brackets one tracked request."""

    def __init__(self, session: Session, *, traced: bool | Untraced = True) -> None:
        super().__init__()
        self._session = session
        self._first_event = session.event_traces.total
        self.include_traces = False
        self.callback(self._count_revision)
        self.activity = self.enter_context(session.engine.request(traced=traced))

    def tracked(self) -> p.Tracked:
        return p.Tracked(commands=self.activity.commands, **self._fields())

    def partial(self) -> p.Partial:
        return p.Partial(commands_completed=self.activity.commands, **self._fields())

    def _count_revision(self) -> None:
        session, activity = self._session, self.activity
        shown = set(session.engine.world.scoreboard.displays.rows.values())
        channels = ("visual", "chat") if session.draws_hud else ("visual",)
        session.revision += (
            activity.dropped.outputs > 0
            or any(output.channel in channels for output in activity.outputs)
            or any(_could_be_drawn(change, shown) for change in activity.changes)
        )

    def _fields(self) -> dict[str, Any]:
        session, activity = self._session, self.activity
        differ = Differ(session.engine.sim)
        diffs = differ.diffs(activity.changes, MAX_DIFFS_OF_A_KIND)
        activity.dropped.diffs = differ.dropped
        return {
            "outputs": activity.outputs,
            "traces": expand_traces(session.engine.sim, activity.traces) if self.include_traces else [],
            "event_traces": session.event_traces.since(self._first_event),
            "snapshot_diffs": diffs,
            "state": session.state(),
            "results": activity.results,
            "failures": activity.failures,
            "dropped": activity.dropped,
            "watched": activity.watched,
        }


def _could_be_drawn(change: Change, shown_objectives: set[str]) -> bool:
    store, key, old, new = change
    if store.name == "scores":
        return key[0] in shown_objectives and old != new
    return key in shown_objectives if store.name == "objectives" else store.name not in _NEVER_DRAWN


def expand_traces(sim: Simulation, records: Iterable[TraceRecord]) -> list[p.Trace]:
    traces = []
    differ, room = Differ(sim), _MAX_TRACE_CHANGES
    for record in records:
        diffs, span = [], record.end_change - record.first_change
        differ.dropped = span
        if record.request_changes and 0 < span <= max(room, _MAX_TRACE_DIFFS_OF_A_KIND):
            room -= span
            differ.dropped = 0
            diffs = differ.diffs(record.changes, _MAX_TRACE_DIFFS_OF_A_KIND)
        text, result, outputs = record.line.text, record.result, record.outputs
        trace = p.Trace(
            record.tick, text, text.partition(" ")[0], record.success, record.commands, len(outputs), diffs,
            record.source.name, p.Point(*record.source.pos), record.location(), outputs[:_MAX_TRACE_OUTPUTS],
            record.error_code, record.error_message, record.depth, result.value if result and result.success else None,
            differ.dropped, record.reason,
        )  # fmt: skip
        traces.append(trace)
    return traces
