"""Advancements and recipes."""

from __future__ import annotations

from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, NeedsClientJar, NothingToDo, ResourceMissing
from serve_engine.rules.advancements import progress
from serve_engine.rules.advancements.definitions import Advancement, catalogue
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.names import names_of
from serve_engine.rules.players.recipe_book import all_recipes, lock_recipes, unlock_recipes
from serve_engine.rules.selectors import EntityQuery
from serve_engine.rules.triggers.rewards import award, grant, postponing_rewards
from serve_engine.state.entities import Entity


def _chosen(sim: Simulation, mode: str, id: str | None) -> list[Advancement]:
    known = catalogue(sim)
    if id is None:
        return list(known.loaded.values())
    advancement = known.require(id)
    above = known.ancestors(advancement) if mode in ("until", "through") else ()
    below = advancement.descendants() if mode in ("from", "through") else ()
    return [*above, advancement, *below]


@command("advancement verb=(grant|revoke) <targets> mode=(everything|only|from|until|through) [<id>]")
def change_advancements(sim: Simulation, verb: str, targets: EntityQuery, mode: str, id: str | None = None) -> Action:
    chosen, granting = _chosen(sim, mode, id), verb == "grant"
    reaches_vanilla = mode == "everything" or (
        mode in ("until", "through") and any(catalogue(sim).is_absent_vanilla(it.parent or it.id) for it in chosen)
    )
    what = id if len(chosen) == 1 and id else counted(len(chosen), "advancement")

    def run(source: Source) -> int:
        players = targets.require(source)
        if granting and reaches_vanilla and sim.index.vanilla is None:
            sim.output.warn(NeedsClientJar.code, "Vanilla's advancements are left out: they need clientJar")
        if granting:
            with postponing_rewards(sim):
                changed = sum(grant(sim, player, it) for player in players for it in chosen)
        else:
            changed = sum(progress.revoke(player, it) for player in players for it in chosen)
        return _report(sim, source, changed, granting, what, players)

    return run


@command("advancement verb=(grant|revoke) <targets> only <id> <criterion>")
def change_criterion(sim: Simulation, verb: str, targets: EntityQuery, id: str, criterion: str) -> Action:
    advancement, granting = catalogue(sim).require(id), verb == "grant"
    if criterion not in advancement.criteria:
        raise CommandFailed(f"{id} has no criterion {criterion!r}; it has {', '.join(advancement.criteria)}")

    def run(source: Source) -> int:
        players = targets.require(source)
        if granting:
            with postponing_rewards(sim):
                changed = sum(award(sim, player, advancement, criterion) for player in players)
        else:
            changed = sum(progress.record(player, id, criterion, False) for player in players)
        return _report(sim, source, changed, granting, f"the criterion {criterion} of {id}", players)

    return run


def _report(sim: Simulation, source: Source, changed: int, gaining: bool, what: str, players: list[Entity]) -> int:
    if not changed:
        if quietly := sim.runner.fails_again():
            return quietly
        raise NothingToDo(f"{names_of(sim, players)} {'already had' if gaining else 'did not have'} {what}")
    if source.feedback is not None:
        source.tell(f"{names_of(sim, players)} {'gained' if gaining else 'lost'} {what}")
    return changed


@command("recipe verb=(give|take) <targets> (*|<id>)")
def change_recipes(sim: Simulation, verb: str, targets: EntityQuery, id: str | None = None) -> Action:
    if id is not None and not sim.index.may_exist("recipe", id):
        raise ResourceMissing(f"There is no recipe {id}")
    ids, giving = all_recipes(sim) if id is None else [id], verb == "give"

    def run(source: Source) -> int:
        players = targets.require(source)
        if giving and id is None and sim.index.vanilla is None:
            message = "Without clientJar, the count includes vanilla's special recipes, which the game leaves out"
            sim.output.warn(NeedsClientJar.code, message)
        with postponing_rewards(sim):
            changed = sum(unlock_recipes(sim, it, ids) if giving else lock_recipes(it, ids) for it in players)
        what = f"the recipe {id}" if id else counted(changed, "recipe") if changed else "the recipes"
        return _report(sim, source, changed, giving, what, players)

    return run
