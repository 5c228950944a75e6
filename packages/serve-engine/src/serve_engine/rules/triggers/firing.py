"""Telling advancements what a player did."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from contextvars import ContextVar
from dataclasses import replace
from functools import cache
from itertools import product
from math import floor
from typing import TYPE_CHECKING, Any, NamedTuple

from msgspec import structs

from serve_engine.errors import CommandFailed
from serve_engine.rules.advancements import progress
from serve_engine.rules.advancements.definitions import Advancement, Criterion, catalogue
from serve_engine.rules.core.events import Trigger
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.items import inventory
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import describe
from serve_engine.rules.triggers.rewards import InventoryChanged, award, postponing_rewards
from serve_engine.state.entities import Entity

if TYPE_CHECKING:
    from serve_engine.rules.triggers.conditions import Occasion

_LOCATION_PERIOD = 20
_MAX_EXPLAINED = 50
_SKIN = 1e-5
# The order in which the game looks at an inventory: armour from the head down, the rows, the hotbar, the off hand.
_WATCHED_SLOTS = (103, 102, 101, 100, *range(9, 36), *range(9), 99)


class Attempt(NamedTuple):
    """A criterion that listened when its trigger fired."""

    advancement: str
    criterion: str
    matched: bool
    completed: bool = False
    reason: str = ""
    term: str | None = None
    trigger: str = ""


_attempts: ContextVar[list[Attempt] | None] = ContextVar("attempts", default=None)


@contextmanager
def listening(sim: Simulation) -> Iterator[list[Attempt]]:
    """Collects the attempts of every trigger that fires in the block. Broken advancements are reported first."""
    _listeners(sim)
    attempts: list[Attempt] = []
    token = _attempts.set(attempts)
    try:
        yield attempts
    finally:
        _attempts.reset(token)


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
    waiting = progress.waiting_for(sim, player, kind := trigger.rpartition(":")[2])
    if not waiting:
        return
    event, attempts, matched = _occasion_type()(sim, player, **facts), _attempts.get(), []
    reasons: dict[str, str] = {}
    for advancement, criterion in waiting:
        chance = None if attempts is None or len(attempts) >= _MAX_EXPLAINED else sim.world.random.getstate()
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
        if attempts is not None:
            term = _failed_term(criterion, key, event, chance) if chance else None
            reason = reasons[key] = reasons.get(key) or _reason(key, event)
            attempts.append(Attempt(advancement.id, criterion.name, False, False, reason, term, kind))
    if matched and on_match:
        on_match()
    # All are tested before any reward can change the world.
    for advancement, name in matched:
        completed = progress.completes(player, advancement, name)
        if attempts is not None:
            attempts.append(Attempt(advancement.id, name, True, completed))
            if completed:
                _log_rewards(sim, player, advancement)
        award(sim, player, advancement, name)


def _failed_term(criterion: Criterion, key: str, event: Occasion, chance: tuple[Any, ...]) -> str | None:
    """Tests the condition once more with the same random numbers, compiled so that it records its terms."""
    from serve_engine.rules.predicates.found import terms_behind

    twin, written = event.sim.explaining(), criterion.conditions
    recording = replace(
        criterion, conditions=Field(twin, written.value, written.origin, place=written.place, written=written.written)
    )
    terms = None
    with event.sim.world.borrowing_chance(chance), suppress(CommandFailed):
        holds = dict(twin.cached(criterion, lambda: recording.checks))[key]
        terms = terms_behind(twin, lambda: holds(structs.replace(event, sim=twin, of_player=None)))
    return terms or None


def _reason(key: str, event: Occasion) -> str:
    state, damage = event.block_state(), event.damage
    subjects = {
        ("player",): event.player.holder,
        ("item", "items"): describe(event.item),
        ("entity",): event.entity.type if event.entity else "no entity",
        ("block", "blocks", "state", "location"): str(state or "no block"),
        ("damage", "killing_blow", "damage_source", "damageType"): damage and f"{event.dealt:g} {damage.type} damage",
        ("from",): event.origin,
        ("to",): event.destination,
        ("recipe", "recipes"): event.recipe,
        ("key", "button", "input"): event.code,
        ("action",): event.action,
    }
    subject = next((subject for keys, subject in subjects.items() if key in keys), None)
    return f"The condition '{key}' does not hold" + (f" for {subject}" if subject else "")


def _log_rewards(sim: Simulation, player: Entity, advancement: Advancement) -> None:
    rewards = {
        "experience": advancement.experience,
        "recipes": list(advancement.recipes),
        "loot": list(advancement.loot),
        "function": advancement.function,
    }
    if given := {kind: reward for kind, reward in rewards.items() if reward}:
        payload = {"player": player.holder, "advancement": advancement.id, **given}
        sim.output.emit("data", "advancement reward", advancement.id, targets=[player.holder], payload=payload)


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
