"""For a tick, the game shows what `give` gave as an item that flies from the player. Selectors find that one."""

from __future__ import annotations

from collections.abc import Callable
from typing import TypeVar
from uuid import UUID

from mcf_lang.nbt import Short
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.drops import thrown_from
from serve_engine.rules.entities.kinds import DESPAWN_AGE, ITEM, NEVER_PICKED_UP
from serve_engine.rules.entities.layouts import layout_of
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.state.entities import Entity, EntityState

T = TypeVar("T")
_KIND = "shown gifts"
_MOST_KEPT = 16
_NOBODY = str(UUID(int=0))


def note_gift(sim: Simulation, player: Entity, one: Stack) -> None:
    """It is gone before an author has typed the next line."""
    gifts = sim.world.shown_gifts
    if sim.runner.typed_feedback is None and len(gifts) < _MOST_KEPT and _KIND not in sim.world.left_out.rows:
        data = {"Item": one, "Age": Short(DESPAWN_AGE - 1), "PickupDelay": Short(NEVER_PICKED_UP)}
        data = layout_of(sim.game, ITEM).defaults | data
        gifts[len(gifts)] = EntityState(_NOBODY, ITEM, player.dimension, thrown_from(sim, player), data=data)


def minding_gifts(
    sim: Simulation, text: str, as_self: Callable[[], Callable[[Source], object]], search: Callable[[Source], T]
) -> Callable[[Source], T]:
    """For a selector of items. `as_self` compiles its options into a test of the executor."""
    world, gifts = sim.world, sim.world.shown_gifts.rows

    def find(source: Source) -> T:
        if gifts and sim.runner.typed_feedback is None and _KIND not in world.left_out.rows:
            passes = sim.cached((_KIND, text), as_self)
            with world.borrowing_chance():
                would_find = any(passes(source.with_entity(world.entities.phantom(it))) for it in gifts.values())
            if would_find:
                what = f"{text} would also find the one that it shows for a tick, whose PickupDelay is 32767"
                sim.left_out(f"`give` leaves no item entity here. In the game, {what}", _KIND)
        return search(source)

    return find
