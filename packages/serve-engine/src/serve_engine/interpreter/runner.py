"""The interpreter as a whole, and what the rules may ask of it."""

from __future__ import annotations

from mcf_lang.syntax import Command
from serve_client.protocol import Location, Watched
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.flow import Result, results_of
from serve_engine.interpreter.functions import Compiler, Functions, HoledCompiler
from serve_engine.interpreter.machine import Machine
from serve_engine.interpreter.tracing import Tracer
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source


class Interpreter:
    def __init__(self, sim: Simulation, compiler: Compiler, holed_compiler: HoledCompiler) -> None:
        self.sim = sim
        self.machine = Machine(sim)
        self.functions = Functions(self.machine, compiler, holed_compiler)
        self.tracer = Tracer(self.machine)
        """Of the current request."""
        self.watched: Watched | None = None
        """What an observer saw of the watched values in the request that has just ended."""
        self.fails_again = self.machine.fails_again
        sim.runner = self

    def call(self, function: str, source: Source) -> Result | None:
        callee = self.functions[function]
        try:
            body = callee.plain[0] if callee.plain else callee.body()
        except CommandFailed as failure:
            self.sim.skipped(failure)
            return None
        return self.machine.call(body, source)

    def run_command(self, command: Command, place: str, source: Source) -> tuple[int, CommandFailed | None]:
        line = self.functions.lone_line(command, place)
        settled, failure = self.machine.run(self.machine.run_line(line, source)) or ([], None)
        return sum(result.success for result in results_of(settled)), failure

    def report(self, failure: CommandFailed) -> None:
        self.machine.report(failure)

    def location(self) -> Location | None:
        return self.machine.location()

    @property
    def typed_feedback(self) -> list[str] | None:
        return None if self.machine.stack else self.machine.typed_feedback

    @property
    def interrupted(self) -> bool:
        return self.machine.interrupted

    def check_interrupt(self) -> None:
        self.machine.check_interrupt()

    def after_tick(self) -> None:
        if self.machine.stepper:
            self.machine.stepper.catch_up()
        self.machine.let_visitor_in()
