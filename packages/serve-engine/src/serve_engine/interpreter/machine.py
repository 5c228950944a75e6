"""The interpreter: one loop over compiled lines, with a frame stack of its own so that depth costs no C stack."""

from __future__ import annotations

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from itertools import compress
from types import GeneratorType
from typing import Any, TypeAlias

from serve_client.protocol import Location
from serve_engine.errors import CommandFailed, ConditionFailed, LimitExceeded, RequestFailed
from serve_engine.interpreter.failures import FailureLog, locate
from serve_engine.interpreter.flow import (
    FAILED,
    QUIET_FAILURE,
    Body,
    Call,
    Line,
    Result,
    Return,
    Settled,
    TailCall,
    Task,
    settle,
)
from serve_engine.interpreter.line_counts import LineCount
from serve_engine.interpreter.supervisor import ChainLimit, Supervisor
from serve_engine.interpreter.watchers import Watcher
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source

MAX_DEPTH = 500_000
MAX_NESTED_RUNS = 32
_SHOWN_DEPTH = 32
"""Call stacks show this many frames. Below that depth a call on a function's last line reuses the frame."""
_OF_THE_RUN = (
    "_budget", "_request_end", "_request_start", "_run_end", "_runs", "_wasted", "failures", "spent", "stack",
    "stepper", "typed_feedback", "watchers",
)  # fmt: skip

# A frame that was reused changes what its function's end means.
_DROPS_RESULT, _FAILS_WITHOUT_RESULT = 1, 2
# In place of a task, what becomes of the result of a call.
_RETURN_IT, _END_THE_RUN = object(), object()
_UNWATCHED = CommandFailed()
"""In place of the first failure, while no line waits to hear of one."""

_Frame: TypeAlias = tuple[Iterator[Line], Source, Line | None, int, Any]
"""A function that waits for one that it called: the lines still to run, their source, the line that made the call,
the flags of its ending, and the rest of the calling line if that needs the result."""


def _apart(lines: Iterator[Line]) -> Iterator[Line]:
    return (member for line in lines for member in line.members or (line,))


class Machine(Supervisor):
    __slots__ = (
        "_keep_frames", "_max_depth", "_runs", "count", "failure", "failures", "line", "stack", "typed_feedback",
    )  # fmt: skip

    def __init__(self, sim: Simulation) -> None:
        super().__init__(sim)
        self.stack: list[_Frame] = []
        self.line: Line | None = None
        self.typed_feedback: list[str] | None = None
        """Set while the outermost line is one that an author typed."""
        self.failure: CommandFailed | None = None
        """The first failure of the line that is being watched."""
        self.failures = FailureLog()
        self.count: LineCount | None = None
        self._runs = 0
        self._max_depth = sim.limits.max_function_depth or MAX_DEPTH
        self._keep_frames = sim.limits.max_function_depth or _SHOWN_DEPTH

    def begin_request(self) -> None:
        super().begin_request()
        self.failures = FailureLog()

    @contextmanager
    def aside(self) -> Iterator[None]:
        """Run something while the run is held. No watcher sees it, and it counts toward none of the run's limits."""
        held = {name: getattr(self, name) for name in _OF_THE_RUN}
        self.stack, self.watchers, self.typed_feedback, self._runs = [], (), None, 0
        self.begin_request()
        self.set_stepper(None)
        try:
            yield
        finally:
            for name, value in held.items():
                setattr(self, name, value)
            self._set_watchers(self.watchers)

    def report(self, failure: CommandFailed) -> None:
        """Note that a command failed for one context."""
        if type(failure) is ConditionFailed or self.line is None:
            return
        self.failure = self.failure or failure
        if self.stepper:
            self.stepper.failed(failure)
        if self.stack:
            self.failures.add(failure, self.line, self.callers)
        if self.sim.on_not_done:
            self.sim.notice(failure)

    def failed(self, failure: CommandFailed) -> list[Result]:
        """The results of a line that was charged for one command, and has failed."""
        if not failure.reached:
            self.spent -= 1
        self.report(failure)
        return [FAILED] if failure.reached else []

    def fails_again(self, is_routine: bool = True) -> Any:
        """Stands for raising a `NothingToDo` or a plain `CommandFailed`, if that would only add to a count."""
        if self.failure is None or self._watcher or not self.stack:
            return None
        failures = self.failures
        listed = failures.routine if is_routine else failures.serious
        return QUIET_FAILURE if failures.count(listed, self.line.site) else None  # type: ignore[union-attr]

    def first_caller(self) -> Line | None:
        """The outermost line that is running."""
        return next((line for _, _, line, _, _ in self.stack if line is not None), self.line)

    def callers(self) -> list[Line]:
        return [line for _, _, line, _, _ in self.stack[-_SHOWN_DEPTH:] if line is not None]

    def location(self) -> Location | None:
        return None if self.line is None else locate(self.line, self.callers())

    def call(self, body: Body, source: Source) -> Result | None:
        result: Result | None = self.run((body, source.for_function()), prepaid=1)
        return result

    def run(self, work: Task | Call, prepaid: int = 0) -> Any:
        """Run it as one top-level execution, and return its value; None when the chain limit cut it short."""
        if self._runs >= MAX_NESTED_RUNS:
            raise LimitExceeded(
                f"Rewards and other functions that the game calls nest more than {MAX_NESTED_RUNS} deep"
            )
        outer, outer_failure, stack = self.line, self.failure, self.stack
        base = len(stack)
        if not self._runs:
            self._begin_run(prepaid)
        self._runs += 1
        try:
            return self._drive(work)
        except ChainLimit:
            if self._runs > 1:
                raise
            self._warn_of_chain_limit()
            return None
        except RequestFailed as error:
            error.location = error.location or self.location()
            raise
        finally:
            while len(stack) > base:
                if type(waiting := stack.pop()[-1]) is GeneratorType:
                    waiting.close()
            self._runs -= 1
            self.line, self.failure = outer, outer_failure

    def _drive(self, root: Task | Call) -> Any:
        stack, keep_frames, max_depth = self.stack, self._keep_frames, self._max_depth
        lines: Any = None
        source: Any = None
        result: Result | None = None
        ending = 0
        answer: Any = root
        task: Any = None
        if type(root) is tuple:
            self.line, self.failure, task = None, _UNWATCHED, _END_THE_RUN
            if self.stepper:
                self.stepper.calling(root[0])
        while True:
            kind = type(answer)
            if kind is tuple:
                depth = len(stack)
                if depth > keep_frames and task is None and self.line.site.last:  # type: ignore[union-attr]
                    ending |= _DROPS_RESULT
                elif depth < max_depth:
                    stack.append((lines, source, self.line, ending, task))
                    ending, task = 0, None
                else:
                    raise LimitExceeded(f"Functions are nested more than {max_depth:,} deep")
                body, source = answer
                body.function.calls += 1
                lines = compress(body.lines, self.count.tickets) if self.count else iter(body.joined or body.lines)
            elif answer is None or kind is Return:  # None is the end of the lines.
                result = answer and answer.result
                if ending and (result is None or ending & _DROPS_RESULT):
                    result = FAILED if ending & _FAILS_WITHOUT_RESULT else None
                lines, source, self.line, ending, task = stack.pop()
            elif kind is GeneratorType:
                task, result = answer, None
            elif kind is TailCall:
                if len(stack) > keep_frames:
                    ending = ending or _FAILS_WITHOUT_RESULT
                    body, source = answer.body, answer.source
                    body.function.calls += 1
                    lines = compress(body.lines, self.count.tickets) if self.count else iter(body.joined or body.lines)
                else:
                    answer, task = (answer.body, answer.source), _RETURN_IT
                    continue
            if task is None:
                try:
                    for line in lines:
                        self.line = line
                        self.spent = spent = self.spent + line.cost
                        if spent > self.alarm:
                            if line.members:
                                self.spent -= line.cost
                                lines, answer = iter((*line.members, *_apart(lines))), 0
                                break
                            self._admit(line)
                            answer = self._watched(line, source)
                            break
                        line.site.hits += 1
                        step = line.step
                        answer = step(source)
                        if answer is None:
                            self.spent -= 1
                        elif type(answer) is not int:
                            break
                    else:
                        answer = None
                except CommandFailed as failure:
                    answer = self.failed(failure)
            elif task is _RETURN_IT:
                answer, task = Return(result or FAILED), None
            elif task is _END_THE_RUN:
                return result
            else:
                try:
                    answer = task.send(result)
                except StopIteration as stop:
                    if task is root:
                        return stop.value
                    answer, task = stop.value, None
                except CommandFailed as failure:
                    if task is root:
                        raise
                    self.report(failure)
                    answer, task = 0, None

    def _admit(self, line: Line) -> None:
        try:
            self._check(line.cost)
        except Exception:
            if self.count:
                self.count.take_back()
            raise

    def run_line(
        self, line: Line, source: Source
    ) -> Generator[Call, Result | None, tuple[Settled, CommandFailed | None]]:
        """Run one line under the watcher, and give its results and its first failure."""
        self.line = line
        self.charge(line.cost)
        if self.count:
            next(self.count.tickets)
        settled = self._watched(line, source)
        if type(settled) is GeneratorType:
            settled = yield from settled
        return settled, self.failure

    def _watched(self, line: Line, source: Source) -> Any:
        """The results of a line that has been charged for, or a task that ends with them. Most lines need no task."""
        watcher = self._watcher
        token = watcher and watcher.enter(line, source)
        line.site.hits += 1
        self.failure = None
        try:
            answer = line.step(source)
        except CommandFailed as failure:
            settled: Settled = self.failed(failure)
        except Exception as error:
            if watcher:
                watcher.leave(token, None, error)
            raise
        else:
            if type(answer) is int:
                settled = [Result(True, answer)]
            elif answer is None:
                self.spent -= 1
                settled = []
            elif type(answer) is list or type(answer) is Return:
                settled = answer
            else:
                return self._settle_watched(answer, watcher, token)
        if watcher:
            watcher.leave(token, settled, self.failure)
        return settled

    def _settle_watched(self, answer: Any, watcher: Watcher | None, token: Any) -> Task:
        """As `settle`, but failures inside the called functions are not the line's own."""
        settled: Settled | None = None
        own_failure: Exception | None = None
        calls, result = settle(answer), None
        try:
            while settled is None:
                try:
                    call = calls.send(result)
                except StopIteration as stop:
                    settled = stop.value
                except CommandFailed as failure:
                    settled = self.failed(failure)
                else:
                    before = self.failure
                    if self.stepper:
                        self.stepper.calling(call[0])
                    result = yield call
                    self.failure = before
            own_failure = self.failure
            return settled
        except Exception as error:
            own_failure = error
            raise
        finally:
            if watcher:
                watcher.leave(token, settled, own_failure)
