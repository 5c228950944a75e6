"""Compiling a parsed command into the parts of its chain."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from mcf_lang.syntax import Command, Stage
from serve_engine.commands.not_modelled import reason_for
from serve_engine.commands.registry import Action, Form, Test, form_for
from serve_engine.errors import ConditionFailed
from serve_engine.interpreter.fast_paths import join_parts
from serve_engine.interpreter.flow import Line, Site
from serve_engine.interpreter.functions import Functions
from serve_engine.interpreter.parts import FinalTest, Part
from serve_engine.rules.core.costs import Meter
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source


def compile_line(functions: Functions, command: Command, site: Site) -> Line:
    return join_parts(functions.machine, compile_parts(functions, command.stages), command.text, site)


def compile_parts(
    functions: Functions,
    stages: Sequence[Stage],
    tail: Part | None = None,
    around: Callable[[Stage, Part], Part] | None = None,
) -> list[Part]:
    """The last stage is the command, unless a `tail` is given to follow them all."""
    parts = [_part(functions, stage) for stage in stages if stage.path != "execute run"]
    if around:
        parts = list(map(around, [stage for stage in stages if stage.path != "execute run"], parts))
    if functions.sim.meter:  # The first stage runs once, and is counted with its line.
        parts[1:] = (metered(functions.sim.meter, part) for part in parts[1:])
    parts.append(as_last(tail or parts.pop()))
    return parts


def metered(meter: Meter, part: Part) -> Part:
    return part if part.kind == "return" else part.through(meter.stepping(part.run))


def as_last(part: Part) -> Part:
    if part.kind != "condition":
        return part
    return Part("command", _as_command(part.run, part.wanted), shortcut=FinalTest(part.run, part.wanted))


def _part(functions: Functions, stage: Stage) -> Part:
    form = form_for(stage.nodes[-1].definition)
    if form is None:
        return Part("command", _not_modelled(functions.sim, stage.path))
    return as_part(form, stage.path, form.compile(functions, stage))


def as_part(form: Form, path: str, built: Any) -> Part:
    """Of what a handler has built."""
    if type(built) is Part and built.kind not in ("condition", "store"):
        return built
    run, shortcut = (built.run, built.shortcut) if type(built) is Part else (built, None)
    if form.kind == "condition":
        return Part("condition", run, wanted=path.startswith("execute if"), shortcut=shortcut)
    if form.kind == "store":
        return Part("store", run, stores_success=path.startswith("execute store success"), shortcut=shortcut)
    return Part("command" if form.kind == "control" else form.kind, built)


def _not_modelled(sim: Simulation, path: str) -> Action:
    def run(source: Source) -> int:
        sim.unsupported(f"'{path}' is not modelled: {reason_for(path) or 'it has no handler'}")
        return 0

    return run


def _as_command(test: Test, wanted: bool) -> Action:
    """A condition at the end of a command gives its count."""

    def run(source: Source) -> int:
        count = test(source)
        passed = bool(count) is wanted
        if source.feedback is not None:
            detail = f" (count: {count})" if count and count is not True else ""
            said = ("pass_count", int(count)) if detail else ("pass",)
            source.tell(
                f"The test {'passed' if passed else 'failed'}{detail}", f"execute.conditional.{said[0]}", *said[1:]
            )
        if not passed:
            raise ConditionFailed
        return int(count) if wanted else 1

    return run
