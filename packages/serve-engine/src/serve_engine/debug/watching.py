"""Noting each change of what is watched, with the line that made it."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from itertools import takewhile
from operator import is_not
from typing import Any, NamedTuple

from serve_client import protocol as p
from serve_engine.debug.watches import MAX_WATCHES, Difference, StorageWatch, Watch, parse_watches
from serve_engine.engine import Engine
from serve_engine.errors import LimitExceeded
from serve_engine.interpreter.failures import locate
from serve_engine.interpreter.flow import Line, Settled, Site
from serve_engine.interpreter.runner import Interpreter
from serve_engine.rules.core.source import Source
from serve_engine.session.inputs import BadInput
from serve_engine.session.session import Session
from serve_engine.state.journal import Change
from serve_engine.state.world import World

MAX_CHANGES = 2_000
_MAX_WRITERS = 500
_MAX_CALLERS = 16


class _Running:
    def __init__(self, line: Line, source: Source, caller: _Running | None) -> None:
        self.line, self.source, self.caller = line, source, caller
        self.callers: dict[Site, Line] = caller.with_callers if caller else {}
        """The outermost first."""

    @cached_property
    def with_callers(self) -> dict[Site, Line]:
        """A loop counts once, however many functions it goes through."""
        site = self.line.site
        return dict(takewhile(lambda each: each[0] is not site, self.callers.items())) | {site: self.line}


class _Seen(NamedTuple):
    watch: Watch
    tick: int
    values: Difference
    by: _Running | None

    def message(self, count: int = 1) -> p.WatchedChange:
        change = p.WatchedChange(self.watch.text, self.tick, *self.values, count=count)
        if self.by:
            callers = list(self.by.callers.values())
            del callers[1:-_MAX_CALLERS]
            change.source, change.executor = locate(self.by.line, callers), self.by.source.name
        return change


class Watching:
    """An observer of requests, the tests' included, for as long as something is watched."""

    def __init__(self, engine: Engine) -> None:
        self._live = engine.interpreter
        self.watches: dict[str, Watch] = {}

    @contextmanager
    def __call__(self, interpreter: Interpreter) -> Iterator[None]:
        watches = [each for each in self.watches.values() if interpreter is self._live or each.suits_any_world]
        journal, noting = interpreter.sim.world.journal, _Noting(interpreter.sim.world, watches)
        journal.observers.append(noting.closed)
        interpreter.machine.watch(noting)
        try:
            yield
        finally:
            journal.flush()
            journal.observers.remove(noting.closed)
            interpreter.watched = noting.message()


class _Noting:
    """The changes of one request."""

    def __init__(self, world: World, watches: list[Watch]) -> None:
        self._world, self._journal, self._watches = world, world.journal, watches
        self._stored = {watch: watch.values(world.storage) for watch in watches if isinstance(watch, StorageWatch)}
        self._running: _Running | None = None
        self._examined = 0
        self._latest: deque[_Seen] = deque(maxlen=MAX_CHANGES)
        self._writers: dict[tuple[Watch, Site | None], tuple[_Seen, int]] = {}
        self._total = 0

    def message(self) -> p.Watched | None:
        writers = [seen.message(count) for seen, count in self._writers.values()]
        return p.Watched([seen.message() for seen in self._latest], writers, self._total) if self._total else None

    def enter(self, line: Line, source: Source) -> _Running:
        self._catch_up()
        running = self._running = _Running(line, source, self._running)
        return running

    def leave(self, token: _Running, settled: Settled | None, failure: Exception | None) -> None:
        self._catch_up()
        self._running = token.caller

    def _catch_up(self) -> None:
        journal = self._journal
        if len(journal.noted) > self._examined:
            journal.flush_only(self._is_watched, self._examined)
        for watch, before in self._stored.items():
            now = watch.values(self._world.storage)
            if len(now) != len(before) or any(map(is_not, now, before)):
                self._stored[watch] = now
                journal.flush()
        self._examined = len(journal.noted)

    def _is_watched(self, store: str, key: Any) -> bool:
        """A storage is closed only when the watched part of it is another object."""
        return store != "storage" and any(watch.concerns(store, key) for watch in self._watches)

    def closed(self, changes: list[Change]) -> None:
        self._examined = 0
        for change in changes:
            for watch in self._watches:
                if values := watch.difference(change):
                    self._note(_Seen(watch, self._world.time, values, self._running))

    def _note(self, seen: _Seen) -> None:
        self._total += 1
        self._latest.append(seen)
        key = seen.watch, seen.by.line.site if seen.by else None
        if key in self._writers or len(self._writers) < _MAX_WRITERS:
            self._writers[key] = seen, self._writers.get(key, (seen, 0))[1] + 1


def _watching(engine: Engine) -> Watching:
    return next((each for each in engine.observers if isinstance(each, Watching)), None) or Watching(engine)


def _keep(engine: Engine, watching: Watching, watches: dict[str, Watch]) -> p.Watches:
    watching.watches = watches
    engine.observers = [each for each in engine.observers if each is not watching] + [watching] * bool(watches)
    return p.Watches(list(watches), [each.shown(engine.sim) for each in watches.values()])


def watch(session: Session, params: p.WatchParams) -> p.Watches:
    engine, watching = session.engine, _watching(session.engine)
    added = [] if params.target is None else parse_watches(engine.sim, params.target, engine.sim.server_source())
    watches = watching.watches | {each.text: each for each in added}
    if len(watches) > MAX_WATCHES:
        raise LimitExceeded(f"At most {MAX_WATCHES} values are watched. Stop watching some first")
    return _keep(engine, watching, watches)


def unwatch(session: Session, params: p.WatchParams) -> p.Watches:
    engine, watching = session.engine, _watching(session.engine)
    if params.target is None:
        return _keep(engine, watching, {})
    texts = {params.target.strip()}
    if not texts <= watching.watches.keys():  # An entity that has gone is named as the list has it.
        texts = {each.text for each in parse_watches(engine.sim, params.target, engine.sim.server_source())}
    if texts.isdisjoint(watching.watches):
        raise BadInput(f"{params.target} is not watched")
    return _keep(engine, watching, {text: each for text, each in watching.watches.items() if text not in texts})
