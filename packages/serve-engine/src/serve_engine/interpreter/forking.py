"""The game's execution model in full: each stage runs over all contexts before the next stage starts."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from mcf_lang.nbt import wrap
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.flow import FAILED, NO_RESULT, QUIET_FAILURE, Body, Callee, Result, Return, Task
from serve_engine.interpreter.machine import Machine
from serve_engine.interpreter.parts import Part, Truth
from serve_engine.rules.core.source import MAX_FEEDBACK, Source


def _deliver(source: Source, result: Result) -> None:
    for sink in source.sinks:
        sink(result.success, result.value)


class Chain:
    __slots__ = ("machine", "parts", "tail")

    def __init__(self, machine: Machine, parts: list[Part]) -> None:
        self.machine, self.parts, self.tail = machine, parts, parts[-1]

    def start(self, stage: int, sources: list[Source]) -> Any:
        """Run from a stage on. No earlier stage may be a `store` or a `return run`."""
        self.machine.spent -= 1  # The line was charged for one command; here each context pays for its own.
        return [] if len(sources) > 1 and self._refuses(sources) else self.resume(stage, sources, False)

    def _refuses(self, sources: list[Source]) -> bool:
        too_many = len(sources) >= self.machine.sim.rule("max_command_forks")
        if too_many:
            self.machine.waste(len(sources))
            self.machine.report(CommandFailed(f"The command forks into too many contexts ({len(sources):,})"))
        return too_many

    def resume(self, start: int, sources: list[Source], returning: bool) -> Any:
        for index in range(start, len(self.parts) - 1):
            if not sources:
                break
            part = self.parts[index]
            if part.kind == "if_function":
                return self._filter_by_function(index, sources, returning)
            if part.kind == "return_run":
                returning = True
            else:
                sources = self._apply(part, sources)
                if part.kind == "fork" and len(sources) > 1 and self._refuses(sources):
                    return Return(None) if returning else []
        if returning:
            return self._finish_returning(sources[0]) if sources else Return(FAILED)
        if not sources:
            return []
        if self.tail.kind == "call":
            callee = self.tail.shortcut
            if isinstance(callee, Callee) and callee.plain and not (sources[0].sinks or self.machine.stepper):
                return self._call_plainly(callee.plain[0], sources)
            return self._call_each(sources)
        results = [self._execute(source) for source in self._in_turn(sources, False)]
        return Return(results[0]) if self.tail.kind == "return" else results

    def _in_turn(self, sources: list[Source], calls: bool) -> Iterable[Source]:
        stepper = self.machine.stepper
        return stepper.each_context(sources, calls) if stepper and len(sources) > 1 else sources

    def _apply(self, part: Part, sources: list[Source]) -> list[Source]:
        kind, run, wanted, machine = part.kind, part.run, part.wanted, self.machine
        if type(part.shortcut) is Truth:
            run = part.shortcut.holds
        following: list[Source] = []
        for source in sources:
            try:
                if kind == "move":
                    if (moved := run(source)) is not None:
                        following.append(moved)
                elif kind == "condition":
                    if (not run(source)) is not wanted:
                        following.append(source)
                elif kind == "fork":
                    following += run(source)
                    if len(following) > 1000:  # Nested forks multiply: stop before they fill the memory.
                        machine.check_interrupt()
                        if len(following) >= machine.sim.rule("max_command_forks"):
                            break
                else:
                    sink = partial(_sink, run(source), part.stores_success)
                    following.append(source.replace(sinks=(*source.sinks, sink)))
            except CommandFailed as failure:
                machine.report(failure)
            if machine.interrupted:
                machine.check_interrupt()
        return following

    def _execute(self, source: Source) -> Result:
        result: Result
        if self.tail.kind == "return":
            result = self.tail.run(source)
        else:
            self.machine.charge()
            if source.feedback is not None and len(source.feedback) > MAX_FEEDBACK:
                source = source.replace(feedback=None)  # No more is kept, so the command need not word it.
            try:
                answer = self.tail.run(source)
                result = FAILED if answer is QUIET_FAILURE else Result(True, answer)
            except CommandFailed as failure:
                self.machine.report(failure)
                result = FAILED
        if source.sinks:
            _deliver(source, result)
        return result

    def _bodies(self, part: Part, source: Source) -> tuple[Body, ...] | None:
        try:
            bodies: tuple[Body, ...] = part.run(source)
        except CommandFailed as failure:
            self.machine.report(failure)
            return None
        return bodies

    def _call_plainly(self, body: Body, sources: list[Source]) -> Task:
        """One function without arguments, whose results nobody stores."""
        machine, results = self.machine, []
        for source in sources:
            if machine.spent < machine.alarm:
                machine.spent += 1
            else:
                machine.charge()
            results.append((yield body, source if source.feedback is None else source.for_function()) or NO_RESULT)
        return results

    def _call_each(self, sources: list[Source]) -> Task:
        # Macro arguments are read for every context before the first function runs.
        planned = [self._bodies(self.tail, source) for source in sources]
        results, charge = [], self.machine.charge
        for source, bodies in zip(self._in_turn(sources, True), planned, strict=True):
            result = FAILED if bodies is None else None
            for body in bodies or ():
                charge()
                returned = yield body, source.for_function()
                if returned and bodies and len(bodies) > 1:
                    result = Result(True, wrap(returned.value + (result.value if result else 0), 32))
                elif returned:
                    result = returned
            if result and source.sinks:
                _deliver(source, result)
            results.append(result or NO_RESULT)
        return results

    def _finish_returning(self, source: Source) -> Any:
        return self._call_returning(source) if self.tail.kind == "call" else Return(self._execute(source))

    def _call_returning(self, source: Source) -> Task:
        bodies = self._bodies(self.tail, source)
        result = FAILED if bodies is None else (yield from self._first_result(bodies, source))
        if result:
            _deliver(source, result)
        return Return(result or FAILED)

    def _first_result(self, bodies: tuple[Body, ...], source: Source) -> Task:
        """Run functions until one of them returns."""
        for body in bodies:
            self.machine.charge()
            if result := (yield body, source.for_function()):
                return result
        return None

    def _filter_by_function(self, index: int, sources: list[Source], returning: bool) -> Task:
        part = self.parts[index]
        kept = []
        if bodies := self._bodies(part, sources[0]):
            for source in self._in_turn(sources, True):
                result = (yield from self._first_result(bodies, source)) or FAILED
                if part.on_result:
                    part.on_result(source, result)
                if (result.value != 0) is part.wanted:
                    kept.append(source)
        return self.resume(index + 1, kept, returning)


def _sink(write: Callable[[int], None], stores_success: bool, success: bool, value: int) -> None:
    write(int(success) if stores_success else value)
