"""Compiling the commands that only tests have. They may stand in a test, and in any function that it calls."""

from __future__ import annotations

from typing import Any

from mcf_lang.syntax import Command, Stage
from mcf_lang.syntax.dialect import TEST_COMMANDS
from serve_engine.actions.registry import act_of, perform
from serve_engine.commands.compiling import compile_parts
from serve_engine.commands.registry import Action
from serve_engine.engine import Engine
from serve_engine.errors import CommandFailed, NotDone
from serve_engine.interpreter.fast_paths import join_parts
from serve_engine.interpreter.flow import Line, Site
from serve_engine.interpreter.functions import Functions
from serve_engine.interpreter.parts import Part
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.core.source import Source
from serve_engine.rules.text import Text
from serve_engine.testing.checks import compile_check, compile_command_check
from serve_engine.testing.trial import Expectation, Trial, Verdict


class Dialect:
    """Functions are compiled once for all tests, so a command looks for its test when it runs."""

    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self.trial: Trial | None = None

    def compile(self, functions: Functions, command: Command, site: Site) -> Line:
        return join_parts(functions.machine, self._parts(command.text, command.stages, site), command.text, site)

    def _parts(self, text: str, stages: tuple[Stage, ...], site: Site) -> list[Part]:
        split = next(
            (index for index, stage in enumerate(stages) if stage.path.partition(" ")[0] in TEST_COMMANDS), None
        )
        if split is None:
            return compile_parts(self._engine.functions, stages)
        return compile_parts(
            self._engine.functions, stages[:split], Part("command", self._action(text, stages[split:], site))
        )

    def _running_trial(self, command: str) -> Trial:
        if self.trial is None:
            raise NotDone(f"'{command}' works only while a test runs")
        if command in ("await", "succeed") and not self.trial.in_own_line:
            raise NotDone(f"'{command}' works only in a test's lines, and in the functions that they call")
        return self.trial

    def _action(self, text: str, stages: tuple[Stage, ...], site: Site) -> Action:
        stage = stages[0]
        root, second, *_ = *stage.path.split(), ""
        if root == "dummy":
            return lambda source: self._act(stage, source)
        if second == "delay":
            return lambda source: self._running_trial(root).sleep(stage.arguments["time"])
        if root in ("fail", "succeed", "log"):
            return lambda source: self._report(root, stage.arguments.get("message"), source)
        if len(stages) > 1:
            uncounted = Site(site.function, site.file, site.number, site.text)
            line = join_parts(self._engine.machine, self._parts(text, stages[1:], site), text, uncounted)
            check = compile_command_check(self._engine, line, stage.arguments.get("range"))
        else:
            check = compile_check(self._engine, stage, lambda: self._running_trial("assert"))
        wanted, expected = second != "not", text[stage.nodes[1].start :]

        def run(source: Source) -> int:
            trial = self._running_trial(root)
            expectation = Expectation(check, wanted, expected, source, trial.called_line())
            return trial.require(expectation) if root == "assert" else trial.wait_for(expectation)

        return run

    def _act(self, stage: Stage, source: Source) -> int:
        """An action that a tick function starts goes on by itself."""
        ongoing = perform(act_of(self._engine.sim, stage, source))
        if ongoing and ongoing.test_waits and self.trial and self.trial.in_own_line:
            self.trial.wait_for_action(ongoing)
        return 1

    def _report(self, root: str, message: Any, source: Source) -> int:
        trial = self._running_trial(root)
        try:
            resolved = "" if message is None else Text(self._engine.sim, message).resolve(source, source.entity)
        except CommandFailed as failure:  # A `fail` whose text cannot be resolved must still fail.
            resolved = str(failure)
        text = plain(resolved)
        if root == "succeed":
            raise Verdict("passed")
        if root == "fail":
            raise Verdict("failed", text or "The test ran 'fail'", inside=trial.called_line())
        trial.note(text)
        return 1
