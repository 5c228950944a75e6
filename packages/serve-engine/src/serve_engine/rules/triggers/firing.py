"""Telling advancements what a player did."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import nullcontext
from functools import cache
from itertools import product
from math import floor
from typing import TYPE_CHECKING, Any

from serve_engine.errors import CommandFailed
from serve_engine.rules.advancements import progress
from serve_engine.rules.advancements.definitions import Advancement, Criterion, catalogue
from serve_engine.rules.core.events import Trigger
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.items import inventory
from serve_engine.rules.nbt import stacks
from serve_engine.rules.triggers.attempts import Recorder, wanted_attempts
from serve_engine.rules.triggers.rewards import InventoryChanged, award, postponing_rewards
from serve_engine.state.entities import Entity

if TYPE_CHECKING:
    from serve_engine.rules.triggers.conditions import Occasion

_LOCATION_PERIOD = 20
_SKIN = 1e-5
# The order in which the game looks at an inventory: armour from the head down, the rows, the hotbar, the off hand.
_WATCHED_SLOTS = (103, 102, 101, 100, *range(9, 36), *range(9), 99)


def _listeners(sim: Simulation) -> dict[str, list[tuple[Advancement, list[Criterion]]]]:
    return catalogue(sim).listeners


@cache
def _occasion_type() -> type[Occasion]:
    """Most packs have no advancement, and need not wait for the predicates."""
    from serve_engine.rules.triggers.conditions import Occasion

    return Occasion


def on_trigger(sim: Simulation, trigger: Trigger) -> None:
    fire(sim, trigger.player, trigger.name, **trigger.facts)


def on_inventory_changed(sim: Simulation, event: InventoryChanged) -> None:
    notice_inventory(sim, event.player)


def fire(
    sim: Simulation, player: Entity, trigger: str, on_match: Callable[[], None] | None = None, **facts: Any
) -> None:
    """The facts are fields of `Occasion`. `on_match` is called before any reward, if a criterion is met."""
    waiting = progress.waiting_for(sim, player, trigger.rpartition(":")[2])
    if not waiting:
        return
    event, attempts, matched = _occasion_type()(sim, player, **facts), wanted_attempts.get(), []
    recorder = None if attempts is None else Recorder(attempts, event)
    for advancement, criterion in waiting:
        if recorder:
            recorder.before_testing()
        key = "conditions"
        try:
            for key, holds in criterion.checks:  # noqa: B007
                if not holds(event):
                    break
            else:
                matched.append((advancement, criterion.name))
                continue
        except CommandFailed as error:
            sim.output.warn(error.code, str(error))
        if recorder:
            recorder.refused(advancement, criterion, key)
    if matched and on_match:
        on_match()
    # All are tested before any reward can change the world.
    for advancement, name in matched:
        if recorder:
            recorder.before_awarding(advancement, name)
        award(sim, player, advancement, name)


def notice_inventory(sim: Simulation, player: Entity) -> None:
    """Fire `inventory_changed` for each slot that differs from when this last looked."""
    seen, data = sim.world.seen_items, player.data
    before = seen.rows.get(player.uuid, {"Inventory": []})
    if player.name is None or (
        before.get("Inventory") is data.get("Inventory") and before.get("equipment") is data.get("equipment")
    ):
        return
    seen[player.uuid] = data
    if "inventory_changed" not in _listeners(sim):
        return

    old, new = inventory.carried(before), inventory.carried(data)
    for number in _WATCHED_SLOTS:
        if not stacks.same(old.get(number), new.get(number)):
            fire(sim, player, "inventory_changed", item=new.get(number))


def notice_inventories(sim: Simulation, entities: list[Entity]) -> None:
    """For the end of a command, which then runs the reward functions that it earned."""
    with postponing_rewards(sim) if "inventory_changed" in _listeners(sim) else nullcontext():
        for entity in entities:
            notice_inventory(sim, entity)


def tick_players(sim: Simulation) -> None:
    listeners = _listeners(sim)
    if not listeners:
        return
    for player in list(sim.world.entities.players.values()):
        if "inventory_changed" in listeners:
            notice_inventory(sim, player)
        if "tick" in listeners:
            fire(sim, player, "tick")
        if "enter_block" in listeners:
            _enter_blocks(sim, player)
        if "location" in listeners and (sim.world.time - player.hidden.get("joined", 0)) % _LOCATION_PERIOD == 0:
            fire(sim, player, "location")


def _enter_blocks(sim: Simulation, player: Entity) -> None:
    if is_spectator(player):
        return
    box, blocks = bounding_box(sim, player), sim.world.blocks[player.dimension]
    xs, ys, zs = (range(floor(box[axis] + _SKIN), floor(box[axis + 3] - _SKIN) + 1) for axis in range(3))
    air_counts = not sim.game.at_least("1.21.2")
    for pos in product(xs, ys, zs):
        if (state := blocks.get(*pos)).index or air_counts:
            fire(sim, player, "enter_block", block=pos, state=state)
