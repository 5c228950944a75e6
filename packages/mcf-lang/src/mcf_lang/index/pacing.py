"""Keeping long work from holding up short answers.

Code that may run long calls `step` wherever its state is whole. That does nothing by default. Inside `briefly` it gives
up once the time is over, and inside a `Job` it waits there for the next turn.
"""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar
from time import perf_counter
from typing import Any, Generic, TypeVar

_T = TypeVar("_T")

MOMENT_SECONDS = 0.05
SHORT = 30_000
"""So many characters are read whatever the clock says: a small pack gives the same answers on a busy machine."""
_MOST_HELPERS = 2
_KEPT_RESULTS = 4
_POLL_SECONDS = 0.002


class Stopped(BaseException):
    """Unwinds work that is out of time or cancelled."""


class _Outcome(Generic[_T]):
    def __init__(self) -> None:
        self.ready = threading.Event()
        self._error: BaseException | None = None

    def settle(self, work: Callable[..., _T], *arguments: object) -> None:
        try:
            self._value = work(*arguments)
        except Stopped:
            self._error = Stopped()  # The traceback would close a cycle, and keep all that the work held.
        except BaseException as error:
            self._error = error
        self.ready.set()

    def get(self) -> _T:
        if self._error:
            raise self._error
        return self._value


class _Deadline:
    def __init__(self, seconds: float) -> None:
        self._end, self._granted = perf_counter() + seconds, SHORT

    def step(self, characters: int) -> None:
        self._granted -= characters
        if self._granted < 0 and perf_counter() > self._end:
            raise Stopped

    def wait(self, ready: threading.Event) -> None:
        if not ready.wait(self._end - perf_counter()):
            raise Stopped


class Job(Generic[_T]):
    """Work that runs between `resume` and `pause`. Its owner must leave what it works on alone for that time."""

    def __init__(self, work: Callable[[], _T]) -> None:
        self._outcome: _Outcome[_T] = _Outcome()
        self._turn = threading.Condition()  # held while the work runs
        self._may_run = self._cancelled = False
        self._not_before = 0.0
        threading.Thread(target=self._run, args=(work,), name="job", daemon=True).start()

    @property
    def done(self) -> bool:
        return self._outcome.ready.is_set()

    def result(self) -> _T:
        """Once it is `done`."""
        return self._outcome.get()

    def resume(self, *, after_seconds: float = 0) -> None:
        if not self._may_run:
            with self._turn:
                self._may_run, self._not_before = True, perf_counter() + after_seconds
                self._turn.notify()

    def pause(self) -> None:
        """Returns when the work stands at a `step`."""
        self._may_run = False
        with self._turn:
            pass

    def advance(self, seconds: float) -> bool:
        """Let it run for a while. Returns whether it is done."""
        self.resume()
        self._outcome.ready.wait(seconds)
        self.pause()
        return self.done

    def cancel(self) -> None:
        self._cancelled, self._may_run = True, False
        with self._turn:
            self._turn.notify()

    def step(self, characters: int) -> None:
        if not self._may_run:
            self._await_turn()

    def wait(self, ready: threading.Event) -> None:
        while not ready.wait(_POLL_SECONDS):
            self.step(0)

    def _await_turn(self) -> None:
        while not self._cancelled:
            delay = self._not_before - perf_counter()
            if self._may_run and delay <= 0:
                return
            self._turn.wait(delay if self._may_run else None)
        raise Stopped

    def _run(self, work: Callable[[], _T]) -> None:
        def in_turn() -> _T:
            self._await_turn()
            return work()

        _pace.set(self)
        with self._turn:
            self._outcome.settle(in_turn)


_pace: ContextVar[_Deadline | Job[Any] | None] = ContextVar("pace", default=None)
_helpers: dict[Hashable, _Outcome[Any]] = {}


@contextmanager
def briefly(seconds: float = MOMENT_SECONDS) -> Iterator[None]:
    """Leave the block, with no error, at the first `step` after the time is over. A job does not pause inside it."""
    outer = _pace.set(_Deadline(seconds))
    try:
        with suppress(Stopped):
            yield
    finally:
        _pace.reset(outer)


def step(characters: int) -> None:
    """`characters` is the cost of what follows, as that of parsing so much text."""
    if pace := _pace.get():
        pace.step(characters)


def in_steps(items: Iterable[_T], characters: int) -> Iterator[_T]:
    for item in items:
        step(characters)
        yield item


def apart(characters: int, work: Callable[..., _T], *arguments: Hashable) -> _T:
    """Make a call that has no steps inside and changes nothing but caches.

    A long one runs on a helper thread, where it goes on when its caller stops. The same call then finds it there.
    """
    pace = _pace.get()
    if pace is None:
        return work(*arguments)
    if characters <= SHORT:
        pace.step(characters)
        return work(*arguments)
    key = (work, arguments)
    while (outcome := _helpers.get(key) or _start_helper(key)) is None:
        for other in list(_helpers.values()):
            pace.wait(other.ready)
    pace.wait(outcome.ready)
    _helpers.pop(key, None)
    result: _T = outcome.get()
    return result


def _start_helper(key: tuple[Callable[..., Any], tuple[Hashable, ...]]) -> _Outcome[Any] | None:
    """None while too many are busy."""
    finished = [other for other, outcome in list(_helpers.items()) if outcome.ready.is_set()]
    if len(_helpers) - len(finished) >= _MOST_HELPERS:
        return None
    for other in finished[:-_KEPT_RESULTS]:
        _helpers.pop(other, None)
    outcome = _helpers[key] = _Outcome[Any]()

    def run() -> None:
        _pace.set(None)  # Some builds of Python hand a new thread its parent's.
        outcome.settle(key[0], *key[1])

    threading.Thread(target=run, name="helper", daemon=True).start()
    return outcome
