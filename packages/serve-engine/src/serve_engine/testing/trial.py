"""One attempt at one test."""

from __future__ import annotations

from contextlib import nullcontext
from dataclasses import dataclass
from typing import Literal, NamedTuple

from serve_client.protocol import Failure, Location, Output
from serve_engine.actions.joining import spawn_dummy
from serve_engine.actions.registry import Ongoing
from serve_engine.engine import Engine
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.interpreter.flow import Line, Site
from serve_engine.rules.coordinates import position
from serve_engine.rules.core.source import Source
from serve_engine.state.chunks import Chunk
from serve_engine.state.world import OVERWORLD
from serve_engine.testing import arena
from serve_engine.testing.cases import Case
from serve_engine.testing.checks import Check

DEFAULT_TIMEOUT = 100
_MAX_LOG = 50


@dataclass(slots=True, eq=False)
class Verdict(Exception):
    """Ends the test at once."""

    status: Literal["passed", "failed", "error"]
    message: str | None = None
    expected: str | None = None
    actual: str | None = None
    inside: Location | None = None
    """The line at fault, if it is in a function."""
    reason: str | None = None

    def __str__(self) -> str:
        """As a trace shows it."""
        return "" if self.status == "passed" else ": ".join(filter(None, [self.message or self.status, self.reason]))

    def describe(self) -> str:
        details = ("expected", self.expected), ("actual", self.actual), ("because", self.reason)
        return "\n".join([self.message or self.status, *(f"{name}: {text}" for name, text in details if text)])


class Expectation(NamedTuple):
    """An `assert` or an `await` in one context."""

    check: Check
    wanted: bool
    text: str
    source: Source
    inside: Location | None

    def result(self) -> int | None:
        """None when unmet, since `blocks` can hold with 0. Raises CommandFailed when it cannot be evaluated."""
        count = self.check.holds(self.source)
        return None if bool(count) is not self.wanted else int(count) if self.wanted else 1

    def unmet(self, message: str) -> Verdict:
        reason = self.check.reason(self.source)
        return Verdict("failed", message, self.text, self.check.actual(self.source), self.inside, reason)

    def not_evaluated(self, failure: CommandFailed) -> Verdict:
        reason = self.check.reason(self.source)
        return Verdict("failed", "The check cannot be evaluated", self.text, str(failure), self.inside, reason)


class Trial:
    def __init__(self, engine: Engine, case: Case) -> None:
        self.engine = engine
        self.case = case
        self.ticks = 0
        self.log: list[str] = []
        self.failures: list[Failure] = []
        """Of the test's own lines. They do not fail it, but often explain why it failed."""
        self.site = Site(None, case.file, None, "")
        """The test's line that is running or waiting."""
        self.in_own_line = False
        """False while the world ticks."""
        self.area = arena.SMALLEST
        self._timeout: int = case.directives.get("timeout", DEFAULT_TIMEOUT)
        self._waiting: list[tuple[Expectation, CommandFailed | None]] = []
        self._delay = 0
        self._actions: list[Ongoing] = []
        self._first_output = engine.sim.output.log.total

    def run(self) -> None:
        """Raises a Verdict, unless the test reaches its end."""
        source = self._set_up()
        self._first_output = self.engine.sim.output.log.total
        self.in_own_line = True
        for number, command in self.case.commands:
            self.site = Site(None, self.case.file, number, command.text)
            if source.entity and not source.entity.present:  # `@s` follows a dummy that has joined again.
                source = source.with_entity(self.engine.world.entities.by_uuid.get(source.entity.uuid, source.entity))
            self._run_line(self.engine.functions.compile(command, self.site), source)
            self._wait()

    def _set_up(self) -> Source:
        engine, directives = self.engine, self.case.directives
        if arena.set_up(engine, self.case):
            engine.tick()  # A batch is set up at least one tick before its tests start.
        self.area = arena.build_arena(engine, directives)
        engine.tick(directives.get("setup_ticks", 0))
        x, y, z = map(float, self.area.low)
        source = Source(pos=(x, y, z), dimension=directives.get("dimension", OVERWORLD))
        if "dummy" not in directives:
            return source
        place = source.with_pos(position(engine.sim, directives["dummy"])(source))
        return source.with_entity(spawn_dummy(engine.sim, "dummy-1", place))

    def _run_line(self, line: Line, source: Source) -> None:
        machine = self.engine.machine
        _, failure = machine.run(machine.run_line(line, source)) or (None, None)
        if failure:
            where = Location(self.case.file, line.site.number, line.text)
            self.failures.append(Failure(str(failure), where, 1, isinstance(failure, NothingToDo)))

    def called_line(self) -> Location | None:
        """The line that is running, if it is in a function."""
        line = self.engine.machine.line
        return self.engine.machine.location() if line and line.site.function else None

    def load_origin(self, chunk: Chunk) -> bool:
        """Suites that work at 0 0 force-load it in an environment that their build adds, and their sources lack."""
        if chunk != (OVERWORLD, 0, 0) or not self.in_own_line or self.engine.machine.stack:
            return False
        self.engine.world.chunks.keep(chunk)
        advice = "in the game it needs `forceload add 0 0` first"
        self.engine.sim.output.warn(
            "CHUNK_NOT_LOADED", f"The chunk at 0 0 was loaded for the test's own line: {advice}"
        )
        return True

    def outputs(self) -> list[Output]:
        """Since the test began."""
        return self.engine.sim.output.log.since(self._first_output)

    def note(self, message: str) -> None:
        if len(self.log) <= _MAX_LOG:
            self.log.append(message if len(self.log) < _MAX_LOG else "(further messages are left out)")

    def require(self, expectation: Expectation) -> int:
        try:
            if (result := expectation.result()) is not None:
                return result
            raise expectation.unmet("The assertion does not hold")
        except CommandFailed as failure:
            raise expectation.not_evaluated(failure) from None

    def wait_for(self, expectation: Expectation) -> int:
        """A check that cannot be evaluated means "not yet"."""
        try:
            if expectation.result() is None:
                self._waiting.append((expectation, None))
        except CommandFailed as failure:
            self._waiting.append((expectation, failure))
        return 1

    def sleep(self, ticks: int) -> int:
        self._delay = max(self._delay, ticks)
        return 1

    def wait_for_action(self, ongoing: Ongoing) -> None:
        self._actions.append(ongoing)

    def _goes_on(self, ongoing: Ongoing) -> bool:
        try:
            return not ongoing.is_done()
        except CommandFailed as failure:  # As any command that fails, it does not fail the test.
            self.failures.append(Failure(str(failure), Location(self.case.file, self.site.number, self.site.text), 1))
            return False

    def _wait(self) -> None:
        while actions := list(filter(self._goes_on, self._actions)):
            if self.ticks >= self._timeout:
                raise Verdict("failed", f"The action is not done after the timeout of {self._timeout} ticks")
            self._actions = actions
            self._tick()
        self._actions = []
        while self._waiting or self._delay:
            if self.ticks + self._delay > self._timeout:
                raise Verdict("failed", f"The delay passes the timeout of {self._timeout} ticks")
            if self.ticks >= self._timeout:
                first, failure = self._waiting[0]
                raise first.not_evaluated(failure) if failure else first.unmet(f"Still not so after {self.ticks} ticks")
            self._tick()
            waiting, self._waiting = self._waiting, []
            for expectation, _ in waiting:
                self.wait_for(expectation)

    def _tick(self) -> None:
        self.in_own_line = False
        stepper = self.engine.machine.stepper
        with stepper.waiting() if stepper else nullcontext():
            self.engine.tick()
        self.in_own_line = True
        self.ticks += 1
        self._delay = max(self._delay - 1, 0)
