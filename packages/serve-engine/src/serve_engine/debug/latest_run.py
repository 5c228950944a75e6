"""Tracing the latest run by running it again, so that no run pays for traces that nobody reads."""

from __future__ import annotations

from fnmatch import fnmatchcase
from functools import cache, partial
from math import inf

from msgspec.structs import replace

from mcf_lang.arguments.values import Selector
from mcf_lang.game.ids import namespaced
from mcf_lang.spelling import close_matches
from serve_client import protocol as p
from serve_engine.debug.scratch import scratch_session
from serve_engine.errors import RequestFailed
from serve_engine.explaining.run_traces import ExecutorTest, LineFilter, RunTracer
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.selectors import entity_query
from serve_engine.session.inputs import BadInput
from serve_engine.session.lookups import parsed
from serve_engine.session.repeating import Repeater
from serve_engine.session.replays import Run
from serve_engine.session.session import Session
from serve_engine.session.tracking import expand_traces
from serve_engine.state.world import Checkpoint

MAX_TRACES = 10_000


def trace_run(live: Session, params: p.TraceParams) -> p.RunTraces:
    if not 0 < params.limit <= MAX_TRACES:
        raise BadInput(f"The limit is from 1 to {MAX_TRACES:,} lines, not {params.limit:,}")
    run = live.runs.latest
    if run is None or not (run.commands or run.in_other_worlds):
        return p.RunTraces([], 0, 0)
    _require_functions(run, params.functions)
    executor = None if params.executor is None else partial(_executor_test, params.executor)
    tracer = RunTracer(partial(_line_filter, params), params.limit, run.commands if run.interrupted else None, executor)
    with scratch_session(live) as session:
        replay = _Replay(live, session)
        replay.trace(run, tracer)
        if tracer.needs_another_pass():
            replay.trace(run, tracer)
        return p.RunTraces(
            expand_traces(tracer.sim or session.engine.sim, tracer.records), tracer.matched, tracer.lines, tracer.ticks
        )


def _require_functions(run: Run, globs: list[str]) -> None:
    ids = {*run.index.ids("function"), *run.index.ids("test"), *(id for _, id in run.upserts)}
    for glob in globs:
        if not any(_is_named(id, glob) for id in ids):
            raise RequestFailed(
                "RESOURCE_NOT_FOUND", f"No function or test matches {glob}", suggestions=close_matches(glob, ids)
            )


def _is_named(id: str, glob: str) -> bool:
    return fnmatchcase(id, glob) or id == namespaced(glob)


class _Replay:
    def __init__(self, live: Session, scratch: Session) -> None:
        self._live, self._engine, self._repeater = live, scratch.engine, Repeater(scratch)
        self._start: Checkpoint | None = None

    def trace(self, run: Run, tracer: RunTracer) -> None:
        engine, series = self._engine, self._live.runs.series
        engine.observers = []
        engine.machine.clear_interrupt()
        self._live.engine.machine.check_interrupt()
        if self._start:
            engine.world.restore(self._start)
        elif series and not run.in_other_worlds:
            engine.world.restore(series.start)
            for earlier in series.runs[:-1]:
                self._repeat(earlier)
            self._start = engine.world.save()
        engine.observers = [tracer.following]
        self._repeat(run)

    def _repeat(self, run: Run) -> None:
        engine, is_same = self._engine, self._repeater.repeat(run)
        self._live.engine.machine.check_interrupt()
        if not (is_same or run.interrupted):
            raise RequestFailed(
                "COMMAND_ERROR",
                f"The latest run cannot be traced: it took {run.commands:,} commands, and {engine.activity.commands:,} "
                "when it was repeated. A file that it read may have changed, or a debugger changed the world",
            )


def _line_filter(params: p.TraceParams, sim: Simulation) -> LineFilter:
    named = cache(lambda id: id is not None and any(_is_named(id, glob) for glob in params.functions))
    first, last = params.first_tick or 0, inf if params.last_tick is None else params.last_tick
    tests = {test.file: id for id in sim.index.ids("test") if (test := sim.index.get("test", id))}
    level = sim.world.level.rows
    return lambda line, source: (
        first <= level["gameTime"] <= last
        and (not params.functions or named(line.site.function or tests.get(line.site.file)))
    )


def _executor_test(wanted: str, sim: Simulation) -> ExecutorTest:
    """A name, the start of a UUID, an entity type, or a selector whose options the executor must pass."""
    if not wanted.startswith("@"):
        word, type = wanted.lower(), namespaced(wanted)
        return lambda source: (
            source.name.lower() == word
            or (source.entity is not None and (source.entity.type == type or source.entity.uuid.startswith(word)))
        )
    selector: Selector = parsed(sim.game, "minecraft:entity", wanted, amount="multiple", type="entities")
    find = entity_query(sim.explaining(), replace(selector, variable="s")).find
    if all(option.name != "predicate" for option in selector.options):
        return lambda source: bool(find(source))

    def without_drawing(source: Source) -> bool:
        with sim.world.borrowing_chance():
            return bool(find(source))

    return without_drawing
