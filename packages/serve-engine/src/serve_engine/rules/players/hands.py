"""What a player does with the items in hand."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from mcf_lang.nbt import uuid_to_tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.drops import throw
from serve_engine.rules.entities.equipment import selected_item
from serve_engine.rules.items import slots
from serve_engine.rules.nbt import stacks
from serve_engine.rules.players.statistics import award_custom, award_statistic, criterion_of
from serve_engine.state.entities import Entity

HANDS = ("weapon.mainhand", "weapon.offhand")


def notice_weapon(sim: Simulation, player: Entity) -> None:
    """Another kind of item in the main hand starts the attack cooldown again."""
    held = (selected_item(player) or {}).get("id")
    if held != player.hidden.get("wielded"):
        player.update_hidden(wielded=held, swung=sim.world.time)


@contextmanager
def _changing_hands(sim: Simulation, player: Entity) -> Iterator[None]:
    """A player's client feels the change at once. A dummy has none, so it counts from the next tick."""
    require_awake(player)
    before = (selected_item(player) or {}).get("id")
    yield
    if "dummy" not in player.hidden:
        player.update_hidden(wielded=before)
        notice_weapon(sim, player)


def require_awake(player: Entity) -> None:
    if "bed" in player.hidden and "dummy" not in player.hidden:
        raise CommandFailed(f"{player.holder} is in bed, and must wake first")


def require_body(player: Entity) -> None:
    if is_spectator(player):
        raise CommandFailed(f"{player.holder} cannot do that in spectator mode")
    require_awake(player)


def select_slot(sim: Simulation, player: Entity, slot: int) -> None:
    if player.data["SelectedItemSlot"] == slot:
        raise CommandFailed(f"{player.holder} has already selected that slot")
    with _changing_hands(sim, player):
        player.update(SelectedItemSlot=slot)
    if player.hidden.get("using", {}).get("hand") == "mainhand":
        player.update_hidden(using=None)


def swap_slots(sim: Simulation, player: Entity, *names: str) -> None:
    held = [slots.get_item(sim, player, name) for name in names]
    for name, stack in zip(names, reversed(held), strict=True):
        slots.set_item(sim, player, name, stack)


def swap_hands(sim: Simulation, player: Entity) -> None:
    require_body(player)
    with _changing_hands(sim, player):
        swap_slots(sim, player, *HANDS)
    player.update_hidden(using=None)


def drop_item(sim: Simulation, player: Entity, slot: str, *, whole_stack: bool) -> None:
    require_body(player)
    stack = slots.get_item(sim, player, slot)
    if stack is None:
        raise CommandFailed(f"{player.holder} has nothing to drop")
    held = stacks.count(stack)
    dropped = held if whole_stack else 1
    slots.set_item(sim, player, slot, stacks.with_count(stack, held - dropped))
    throw(sim, player, stacks.with_count(stack, dropped)).update(Thrower=uuid_to_tag(player.uuid))
    award_statistic(sim, player, criterion_of("dropped", stack["id"]), dropped)
    award_custom(sim, player, "drop")
