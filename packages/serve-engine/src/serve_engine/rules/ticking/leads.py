"""A lead snaps when it is stretched too far or its holder goes. It does not pull."""

from __future__ import annotations

from math import dist

from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.entities.drops import drop_at_entity
from serve_engine.rules.entities.relations import KNOT, leasher, tied_to
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.entities.status import lead_key, lead_of, ticks_lived
from serve_engine.rules.nbt import stacks
from serve_engine.state.entities import Entity

_SLACK = 6.0
_LONGER = {"minecraft:happy_ghast": 4.0}
_TICKS_TO_FIND_HOLDER = 100


def _length(sim: Simulation, led: Entity) -> float | None:
    """None if nothing holds the lead."""
    lead = lead_of(led)
    holder, was_held = leasher(sim, led), led.hidden.get("held") == lead
    if not (holder or was_held) and (fence := tied_to(led)):
        holder = spawn(sim, KNOT, led.dimension, centre_of(fence))
    if holder is None:
        return None if was_held or (lead and ticks_lived(sim, led) > _TICKS_TO_FIND_HOLDER) else 0.0
    if not was_held:
        led.update_hidden(held=lead)
    return dist(holder.pos, led.pos) if is_alive(holder) and holder.dimension == led.dimension else None


def tick_lead(sim: Simulation, led: Entity) -> None:
    if not is_alive(led):
        return
    length, longer = _length(sim, led), _LONGER.get(led.type, 0.0)
    if length is None or length > (12.0 if sim.game.at_least("1.21.6") else 10.0) + longer:
        led.update(**{lead_key(sim.game): None})
        led.update_hidden(held=None)
        if length is not None or sim.rule("entity_drops"):
            drop_at_entity(sim, led, [stacks.make(sim, "minecraft:lead")])
        return
    sim.world.entities.awake[led.uuid] = led  # Its holder may move.
    if length > _SLACK + longer and not led.data.get("NoAI"):
        sim.left_out(f"Leads do not pull here. In the game, the {led.type} would be dragged to its holder", "leads")
