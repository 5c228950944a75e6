"""Objectives, how scores are displayed, and triggers."""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from mcf_lang.nbt import Compound, wrap
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.rules.core.messages import Listing, Named, Words
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.players.statistics import canonical
from serve_engine.rules.selectors import HolderQuery
from serve_engine.rules.text import Text
from serve_engine.state.scores import Objective, ObjectiveInfo, ScoreDetails
from serve_engine.state.world import World
from serve_engine.wording import listed

_NUMBER_FORMAT = "[kind=(blank)|kind=(fixed) <contents>|kind=(styled) <style>]"
_NO_DETAILS = ScoreDetails()


@command("scoreboard objectives add <name> <criteria> [<display_name>]")
def add_objective(sim: Simulation, name: str, criteria: str, display_name: Text | None = None) -> Action:
    objectives = sim.world.scoreboard.objectives
    criteria = canonical(sim.game, criteria)

    def run(source: Source) -> int:
        if name in objectives:
            raise NothingToDo(f"The objective {name!r} already exists")
        title = display_name.as_label(source) if display_name else name
        objectives[name] = ObjectiveInfo(criteria, title, "hearts" if criteria == "health" else "integer")
        source.tell(f"Added the objective {name}")
        return len(objectives)

    return run


@command("scoreboard objectives remove <objective>")
def remove_objective(objective: Objective) -> Action:
    def run(source: Source) -> int:
        objective.require()
        objective.board.remove_objective(objective.name)
        source.tell(f"Removed the objective {objective.name}")
        return len(objective.board.objectives)

    return run


@command("scoreboard objectives list")
def list_objectives(world: World) -> Action:
    def run(source: Source) -> int:
        names = list(world.scoreboard.objectives)
        said = ("success", len(names), Listing([Named("objective", name) for name in names])) if names else ("empty",)
        source.tell(listed(names, "objective"), f"scoreboard.objectives.list.{said[0]}", *said[1:])
        return len(names)

    return run


def _modify(source: Source, objective: Objective, **fields: Any) -> int:
    objective.board.objectives[objective.name] = replace(objective.require(), **fields)
    source.tell(f"Changed the objective {objective.name}")
    return 0


def _number_format(source: Source, kind: str | None, contents: Text | None, style: Compound | None) -> Compound | None:
    if contents is not None:
        return {"type": kind, "value": contents.as_label(source)}
    return None if kind is None else {"type": kind} if style is None else {"type": kind, "style": style}


@command("scoreboard objectives modify <objective> displayname <name>")
def set_display_name(objective: Objective, name: Text) -> Action:
    return lambda source: _modify(source, objective, display_name=name.as_label(source))


@command("scoreboard objectives modify <objective> rendertype kind=*")
def set_render_type(objective: Objective, kind: str) -> Action:
    return lambda source: _modify(source, objective, render_type=kind)


@command("scoreboard objectives modify <objective> displayautoupdate <value>")
def set_auto_update(objective: Objective, value: bool) -> Action:
    return lambda source: _modify(source, objective, display_auto_update=value)


@command(f"scoreboard objectives modify <objective> numberformat {_NUMBER_FORMAT}")
def set_number_format(
    objective: Objective, kind: str | None = None, contents: Text | None = None, style: Compound | None = None
) -> Action:
    return lambda source: _modify(source, objective, number_format=_number_format(source, kind, contents, style))


@command("scoreboard objectives setdisplay <slot> [<objective>]")
def set_display(world: World, slot: str, objective: Objective | None = None) -> Action:
    displays = world.scoreboard.displays

    def run(source: Source) -> int:
        name = objective and objective.require() and objective.name
        if displays.get(slot) == name:
            raise NothingToDo(f"The display slot {slot} already shows {name or 'nothing'}")
        if name:
            displays[slot] = name
        else:
            displays.remove(slot)
        source.tell(f"The display slot {slot} now shows {name or 'nothing'}")
        return 0

    return run


@command("scoreboard players list [<target>]")
def list_scores(world: World, target: HolderQuery | None = None) -> Action:
    holders = world.scoreboard.holders

    def run(source: Source) -> int:
        if target is None:
            names = list(holders)
            said = ("success", len(names), Words(names)) if names else ("empty",)
            source.tell(listed(names, "score holder"), f"scoreboard.players.list.{said[0]}", *said[1:])
        else:
            names = [f"{name} {score.value}" for name, score in holders.get(target.one(source), {}).items()]
            source.tell(listed(names, "score"))
        return len(names)

    return run


def _details(objective: Objective, holder: str) -> ScoreDetails:
    return objective.board.details.rows.get((objective.name, holder), _NO_DETAILS)


def _set_details(objective: Objective, holder: str, **fields: Any) -> None:
    objective.slot(holder).create()
    details = replace(_details(objective, holder), **fields)
    if details == _NO_DETAILS:
        objective.board.details.remove((objective.name, holder))
    else:
        objective.board.details[objective.name, holder] = details


def _display(source: Source, targets: HolderQuery, objective: Objective, **fields: Any) -> int:
    holders = targets.require(source)
    objective.require()
    for holder in holders:
        _set_details(objective, holder, **fields)
    source.tell(f"Changed how {targets.text} is shown in {objective.name}")
    return len(holders)


@command("scoreboard players display name <targets> <objective> [<name>]")
def set_holder_name(targets: HolderQuery, objective: Objective, name: Text | None = None) -> Action:
    return lambda source: _display(source, targets, objective, display_name=name and name.as_label(source))


@command(f"scoreboard players display numberformat <targets> <objective> {_NUMBER_FORMAT}")
def set_holder_format(
    targets: HolderQuery,
    objective: Objective,
    kind: str | None = None,
    contents: Text | None = None,
    style: Compound | None = None,
) -> Action:
    def run(source: Source) -> int:
        return _display(source, targets, objective, number_format=_number_format(source, kind, contents, style))

    return run


def _require_trigger(objective: Objective) -> None:
    if objective.require().criteria != "trigger":
        raise CommandFailed(f"The objective {objective.name!r} is not a trigger")


@command("scoreboard players enable <targets> <objective>")
def enable_trigger(sim: Simulation, targets: HolderQuery, objective: Objective) -> Action:
    def run(source: Source) -> int:
        locked = [holder for holder in targets.require(source) if not _details(objective, holder).enabled]
        _require_trigger(objective)
        if not locked:
            if quietly := sim.runner.fails_again():
                return quietly
            raise NothingToDo(f"The trigger {objective.name} is already enabled")
        for holder in locked:
            _set_details(objective, holder, enabled=True)
        source.tell(f"Enabled the trigger {objective.name} for {targets.text}")
        return len(locked)

    return run


@command("trigger <objective> [verb=(add|set) <amount>]")
def trigger(objective: Objective, verb: str = "add", amount: int = 1) -> Action:
    def run(source: Source) -> int:
        holder = source.require_player().holder
        _require_trigger(objective)
        if not _details(objective, holder).enabled:
            raise CommandFailed(f"The trigger {objective.name} is not enabled for {holder}")
        _set_details(objective, holder, enabled=False)
        value = amount if verb == "set" else wrap((objective.get(holder) or 0) + amount, 32)
        objective.set(holder, value)
        source.tell(f"Triggered {objective.name}, which is now {value}")
        return value

    return run
