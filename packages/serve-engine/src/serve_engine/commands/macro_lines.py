"""Compiling a macro line for new values. Only the handlers of stages with a hole run again."""

from __future__ import annotations

from collections.abc import Callable
from inspect import signature
from typing import Any, NamedTuple

from mcf_lang.syntax import Stage
from mcf_lang.syntax.dialect import TEST_COMMANDS
from mcf_lang.syntax.holes import HoledArgument, HoledCommand, Values
from serve_engine.commands.compiling import as_last, as_part, compile_parts, metered
from serve_engine.commands.registry import Form, form_for
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.fast_paths import join_parts, rejoiner
from serve_engine.interpreter.flow import Line, Site
from serve_engine.interpreter.functions import Functions
from serve_engine.interpreter.macros import Refill
from serve_engine.interpreter.parts import Part

Rebuild = Callable[[Values, str], Any]
"""Gives what a stage's handler builds for these values, or None if the line has to be parsed."""


class _Varying(NamedTuple):
    """A stage with a hole."""

    place: int
    rebuild: Rebuild
    form: Form
    path: str


def compile_holed(functions: Functions, holed: HoledCommand, site: Site) -> Refill | None:
    stages = holed.first.stages
    if any(stage.path.partition(" ")[0] in TEST_COMMANDS for stage in stages):
        return None
    numbers = [number for number, stage in enumerate(stages) if stage.path != "execute run"]
    parts, varying = compile_parts(functions, stages), []
    for place, number in enumerate(numbers):
        if arguments := [argument for argument in holed.arguments if argument.stage == number]:
            stage = stages[number]
            form = form_for(stage.nodes[-1].definition)
            if not form or not (rebuild := _rebuilder(functions, form, stage, arguments)):
                return None
            varying.append(_Varying(place, rebuild, form, stage.path))
    refill = _refiller(functions, parts, varying, holed.first.text, site)
    return _while_fixed(holed.fixed, refill) if holed.fixed else refill


def _refiller(functions: Functions, parts: list[Part], varying: list[_Varying], first_text: str, site: Site) -> Refill:
    machine, meter, last = functions.machine, functions.sim.meter, len(parts) - 1
    if not last and varying[0].form.kind == "command":
        return _of_lone_command(varying[0].rebuild, site)
    join = rejoiner(machine, parts, [stage.place for stage in varying])
    cost = join_parts(machine, parts, first_text, site).cost
    stages: list[tuple[int, Rebuild, Form, str]] = [(*stage,) for stage in varying]  # Plain tuples unpack sooner.

    def refill(values: Values, text: str) -> Line | None:
        fresh, is_alike = parts.copy(), True
        for place, rebuild, form, path in stages:
            if (built := rebuild(values, text)) is None:
                return None
            part, first = as_part(form, path, built), parts[place]
            if meter and place:
                part = metered(meter, part)
            fresh[place] = part = as_last(part) if place == last and part.kind == "condition" else part
            if part.kind != first.kind or part.calls_tag != first.calls_tag:
                is_alike = False
        return Line(join(fresh), cost, text, site) if is_alike else join_parts(machine, fresh, text, site)

    return refill


def _of_lone_command(rebuild: Rebuild, site: Site) -> Refill:
    def refill(values: Values, text: str) -> Line | None:
        built = rebuild(values, text)
        return None if built is None else Line(built.run if type(built) is Part else built, 1, text, site)

    return refill


def _while_fixed(fixed: Values, refill: Refill) -> Refill:
    wanted = fixed.items()
    return lambda values, text: refill(values, text) if wanted <= values.items() else None


def _rebuilder(functions: Functions, form: Form, stage: Stage, arguments: list[HoledArgument]) -> Rebuild | None:
    sim, build = functions.sim, form.build
    try:
        bound = signature(build).bind(**form.values(functions, stage))
    except CommandFailed:
        return None
    bound.apply_defaults()
    if bound.kwargs:
        return None
    # The handler is called by position, which takes a fraction of the time.
    first, slots = list(bound.args), {name: slot for slot, name in enumerate(bound.arguments)}
    taken = {node.name: (slots[parameter], node, convert) for parameter, node, convert in form.arguments}
    holes: list[tuple[Any, ...]] = [
        (it.name, it.fill, it.read_again, *taken.get(it.name, (None, None, None))) for it in arguments
    ]
    stage_slot = slots.get("stage")

    def rebuild(values: Values, text: str) -> Any:
        taking = first.copy()
        if stage_slot is not None:
            taking[stage_slot] = Stage(stage.path, stage.arguments.copy(), stage.nodes)
        try:
            for name, fill, read_again, slot, node, convert in holes:
                value = fill(values)
                if value is None and (value := read_again(values, text)) is None:
                    return None
                if stage_slot is not None:
                    taking[stage_slot].arguments[name] = value
                if slot is not None:
                    taking[slot] = value if convert is None else convert(sim, value, node)
            return build(*taking)
        except CommandFailed:
            return None

    return rebuild
