"""What it takes to run a request again: a checkpoint, and the requests since.

A checkpoint costs as much as the world is large, so one is taken only when the requests since the last have cost ten
times as much. A small command in a large world then pays next to nothing.

The log of traces draws on this too. Tracing costs more than the run and few clients read that log, so a request's lines
are only counted, and traced when somebody does read it.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from mcf_lang.packs import ResourceIndex
from serve_engine.engine import Engine
from serve_engine.interpreter.tracing import Untraced
from serve_engine.state.journal import Table
from serve_engine.state.world import Checkpoint, World

_MAX_RUNS = 50
_PAYBACK = 10
_WORK_OF_AN_EMPTY_CHECKPOINT = 300
_WORK_OF_A_REQUEST = 100
"""In commands, each of which takes about as long as saving an entity or a few scores."""
_MAX_POSTPONED_SERIES = 8
_MAX_POSTPONED_WORK = 200_000
"""These bound the checkpoints that the log holds, and the time that reading it takes beyond one request's."""
_TRACED_AFTER_A_READING = 20


@dataclass(slots=True, eq=False)
class Run:
    again: Callable[[Any], object]
    """Does the request's work in a session."""
    index: ResourceIndex
    upserts: Mapping[tuple[str, str], tuple[str, str, bool]]
    commands: int = 0
    interrupted: bool = False
    in_other_worlds: bool = False
    """Tests start from worlds of their own."""
    warnings: frozenset[str] = frozenset()


@dataclass(slots=True, eq=False)
class Series:
    """Requests that followed each other from a checkpoint."""

    start: Checkpoint
    runs: list[Run] = field(default_factory=list)
    work: int = 0


class Postponed(Untraced):
    def __init__(self, series: Series) -> None:
        self.series, self.run = series, series.runs[-1]


def _size(world: World) -> int:
    rows = sum(len(store.rows) for store in world.stores if type(store) is Table) + len(world.block_entities)
    rows += sum(len(dimension.sections) for dimension in world.blocks.dimensions.values())
    return len(world.entities) + len(world.scoreboard.holders) // 4 + rows // 20


class RunLog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.series: Series | None = None
        self.latest: Run | None = None
        self._restores = -1
        self._payback = 0
        self._postponed: dict[Series, int] = {}
        """With where the last trace of each stands in the log."""
        self._newest: Postponed | None = None
        self._to_trace = 0

    @contextmanager
    def noting(self, run: Run, *, reads_files: bool) -> Iterator[None]:
        """A request that read a file, failed, or was steered by a debugger is not run again on the way to another."""
        engine, world = self._engine, self._engine.world
        self.latest = run
        if run.in_other_worlds:
            yield
            return
        series = self.series
        if (
            not series
            or self._restores != world.restores
            or series.work >= self._payback
            or len(series.runs) >= _MAX_RUNS
        ):
            series = self.series = Series(world.save())
            self._payback = _PAYBACK * (_WORK_OF_AN_EMPTY_CHECKPOINT + _size(world))
        series.runs.append(run)
        self._restores = -1
        try:
            yield
        finally:
            run.commands, run.interrupted = engine.activity.commands, engine.machine.interrupted
            if outputs := engine.activity.outputs:
                run.warnings = frozenset(output.text for output in outputs if output.channel == "warning")
            series.work += _WORK_OF_A_REQUEST + run.commands + engine.sim.ticks_run * (1 + len(world.entities))
            if self._newest and self._newest.run is run and self._newest.lines:
                self._postponed[series] = engine.traces.total
        if not (reads_files or engine.debugger):
            self._restores = world.restores

    def postpone_traces(self) -> Postponed | None:
        """For the request that is being noted. None if it is better traced at once."""
        engine, log = self._engine, self._engine.traces
        self._to_trace -= 1
        if self._to_trace >= 0 or engine.debugger or engine.observers or not self.series:
            return None
        oldest = log.total - len(log.entries)
        held = self._postponed = {series: end for series, end in self._postponed.items() if oldest < end <= log.total}
        if (
            len(held.keys() | {self.series}) > _MAX_POSTPONED_SERIES
            or sum(it.work for it in held) > _MAX_POSTPONED_WORK
        ):
            return None
        self._newest = Postponed(self.series)
        return self._newest

    def note_reading(self) -> None:
        """Whoever reads the log is likely to read it again."""
        self._to_trace = _TRACED_AFTER_A_READING

    def forget(self) -> None:
        """The world is about to change in a way that cannot be repeated."""
        self._restores, self.latest = -1, None
