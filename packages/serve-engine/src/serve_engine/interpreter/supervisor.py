"""What may hold or end a run between two commands: its limits, an interrupt, a visitor or a watcher."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from serve_engine.errors import LimitExceeded, RequestFailed
from serve_engine.interpreter.watchers import Stepper, Watcher, Watchers
from serve_engine.rules.core.simulation import Simulation

MAX_RUN_COMMANDS = 20_000_000
"""Many packs set the game rule to its maximum, under which an endless loop would take a quarter of an hour."""
MAX_REFUSED_CONTEXTS = 5_000_000
INTERRUPTED = "EXECUTION_INTERRUPTED", "Execution was interrupted"
_NEVER = 1 << 62


class ChainLimit(Exception):
    """The game rule cuts the run short."""


class Supervisor:
    """The base of the machine, whose loop then finds `spent` and `alarm` in its own slots."""

    __slots__ = (
        "_budget", "_ceiling", "_guest", "_request_end", "_request_start", "_run_end", "_visitor", "_wasted",
        "_watcher", "alarm", "interrupted", "sim", "spent", "stepper", "watchers",
    )  # fmt: skip

    def __init__(self, sim: Simulation) -> None:
        self.sim = sim
        self.spent = 0
        """Commands so far, counted as the game counts toward its chain limit."""
        self.alarm = _NEVER
        """When `spent` passes this, the next line takes the slow way: limits, interrupts and the watcher."""
        self.watchers: tuple[Watcher, ...] = ()
        self._watcher: Watcher | None = None
        self.stepper: Stepper | None = None
        self.interrupted = False
        self._guest: Supervisor | None = None
        self._visitor: Callable[[], None] | None = None
        self._wasted = self._request_start = self._budget = 0
        self._run_end = self._request_end = _NEVER
        self._ceiling = _NEVER if sim.limits.max_commands else MAX_RUN_COMMANDS

    @property
    def commands(self) -> int:
        return self.spent - self._request_start

    def begin_request(self) -> None:
        self._request_start = self.spent
        self._request_end = self.spent + (self.sim.limits.max_commands or _NEVER)

    def limit_request(self, commands: int) -> None:
        self._request_end = self._request_start + commands
        self._set_alarm()

    def _begin_run(self, prepaid: int) -> None:
        budget = self.sim.rule("max_command_sequence_length")
        self._budget = budget = budget if budget > 0 else 1
        self._wasted = 0
        self._run_end = self.spent + (budget if budget < self._ceiling else self._ceiling) - prepaid
        self._set_alarm()

    def _warn_of_chain_limit(self) -> None:
        rule = self.sim.game.game_rule("max_command_sequence_length")
        message = f"The run was cut short after {self._budget:,} commands by the game rule {rule and rule.name}"
        self.sim.output.warn("CHAIN_LIMIT", message)

    def interrupt(self) -> None:
        """Safe to call from any thread."""
        self.interrupted = True
        self.alarm = -1
        if guest := self._guest:
            guest.interrupt()

    def call_in(self, visitor: Callable[[], None]) -> None:
        """From any thread: have the run call this before its next command or tick. It may only look."""
        self._visitor = visitor
        self.alarm = -1
        if guest := self._guest:
            guest.call_in(visitor)

    def let_visitor_in(self) -> None:
        if visitor := self._visitor:
            self._visitor = None
            self._set_alarm()
            visitor()

    @contextmanager
    def forwarding_interrupts(self, guest: Supervisor) -> Iterator[None]:
        """While a request works in another engine."""
        self._guest = guest
        try:
            self.check_interrupt()
            self.let_visitor_in()
            yield
        finally:
            self._guest = None

    def clear_interrupt(self) -> None:
        self.interrupted = False

    def watch(self, watcher: Watcher) -> None:
        if watcher not in self.watchers:
            self._set_watchers((*self.watchers, watcher))

    def unwatch(self, *watchers: Watcher) -> None:
        """A watcher still leaves the lines that it has entered."""
        self._set_watchers(tuple(each for each in self.watchers if each not in watchers))

    def set_stepper(self, stepper: Stepper | None) -> None:
        self.stepper = stepper
        self._set_watchers(self.watchers)

    def _set_watchers(self, watchers: tuple[Watcher, ...]) -> None:
        self.watchers = watchers
        if self.stepper:  # First, so that the others enter a line only when it really starts.
            watchers = self.stepper, *watchers
        self._watcher = Watchers(watchers) if len(watchers) > 1 else next(iter(watchers), None)
        self._set_alarm()

    def _set_alarm(self) -> None:
        self.alarm = -1 if self._watcher else self._run_end if self._run_end < self._request_end else self._request_end
        if self.interrupted or self._visitor:  # Tested last, so that an interrupt during the line above is not lost.
            self.alarm = -1

    def check_interrupt(self) -> None:
        if self.interrupted:
            raise RequestFailed(*INTERRUPTED)

    def charge(self, cost: int = 1) -> None:
        self.spent += cost
        if self.spent > self.alarm:
            self._check(cost)

    def _check(self, cost: int) -> None:
        if self.interrupted or self.spent > self._run_end or self.spent > self._request_end:
            self.spent -= cost
            self.check_interrupt()
            if self._request_end < self._run_end:
                limit = self._request_end - self._request_start
                raise LimitExceeded(f"The request reached its limit of {limit:,} commands")
            if self._ceiling < self._budget:
                raise LimitExceeded(
                    f"One run takes at most {self._ceiling:,} commands, whatever the game rule allows. "
                    "Look for a recursion that never ends"
                )
            raise ChainLimit
        if self._visitor:
            self.let_visitor_in()

    def waste(self, contexts: int) -> None:
        """A fork that is refused costs one command however wide it is, so no limit on commands would end it."""
        self._wasted += contexts
        if self._wasted > MAX_REFUSED_CONTEXTS:
            raise LimitExceeded(f"The refused forks of one run make at most {MAX_REFUSED_CONTEXTS:,} contexts")
