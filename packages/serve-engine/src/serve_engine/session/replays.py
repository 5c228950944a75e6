"""What it takes to run the latest request again: a checkpoint, and the requests since.

A checkpoint costs as much as the world is large, so one is taken only when the requests since the last have cost ten
times as much. A small command in a large world then pays next to nothing.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from mcf_lang.packs import ResourceIndex
from serve_engine.engine import Engine
from serve_engine.state.journal import Table
from serve_engine.state.world import Checkpoint, World

_MAX_RUNS = 50
_PAYBACK = 10
_WORK_OF_AN_EMPTY_CHECKPOINT = 300
_WORK_OF_A_REQUEST = 100
"""In commands, each of which takes about as long as saving an entity or a few scores."""


@dataclass(slots=True)
class Run:
    again: Callable[[Any], object]
    """Does the request's work in a session."""
    index: ResourceIndex
    upserts: Mapping[tuple[str, str], tuple[str, str, bool]]
    commands: int = 0
    interrupted: bool = False
    in_other_worlds: bool = False
    """Tests start from worlds of their own."""


def _size(world: World) -> int:
    rows = sum(len(store.rows) for store in world.stores if type(store) is Table) + len(world.block_entities)
    rows += sum(len(dimension.sections) for dimension in world.blocks.dimensions.values())
    return len(world.entities) + len(world.scoreboard.holders) // 4 + rows // 20


class RunLog:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.start: Checkpoint | None = None
        self.runs: list[Run] = []
        """Since `start`."""
        self.latest: Run | None = None
        self._restores = -1
        self._unpaid = 0

    @contextmanager
    def noting(self, run: Run, *, reads_files: bool) -> Iterator[None]:
        """A request that read a file, failed, or was steered by a debugger is not run again on the way to another."""
        engine, world = self._engine, self._engine.world
        self.latest = run
        if run.in_other_worlds:
            yield
            return
        if self._restores != world.restores or self._unpaid <= 0 or len(self.runs) >= _MAX_RUNS:
            self.start, self.runs = world.save(), []
            self._unpaid = _PAYBACK * (_WORK_OF_AN_EMPTY_CHECKPOINT + _size(world))
        self.runs.append(run)
        self._restores = -1
        try:
            yield
        finally:
            run.commands, run.interrupted = engine.activity.commands, engine.machine.interrupted
        self._unpaid -= _WORK_OF_A_REQUEST + run.commands + engine.sim.ticks_run * (1 + len(world.entities))
        if not (reads_files or engine.debugger):
            self._restores = world.restores

    def forget(self) -> None:
        """The world is about to change in a way that cannot be repeated."""
        self._restores, self.latest = -1, None
