"""A player's food and exhaustion."""

from __future__ import annotations

from mcf_lang.nbt import Float, f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.damage import DamageTaken, damage_type_of
from serve_engine.rules.entities.status import has_ability
from serve_engine.state.entities import PLAYER, Entity


def exhaust(player: Entity, amount: float) -> None:
    if amount and not has_ability(player, "invulnerable"):
        player.update(foodExhaustionLevel=Float(min(f32(player.data["foodExhaustionLevel"] + amount), 40)))


def feed(player: Entity, food: int, saturation: float) -> None:
    level = min(player.data["foodLevel"] + food, 20)
    saturation = min(f32(player.data["foodSaturationLevel"] + saturation), level)
    player.update(foodLevel=level, foodSaturationLevel=Float(saturation))


def exhaust_from_damage(sim: Simulation, event: DamageTaken) -> None:
    if event.victim.type == PLAYER:
        exhaustion = damage_type_of(sim, event.damage).get("exhaustion")
        if event.taken and isinstance(exhaustion, int | float):
            exhaust(event.victim, f32(exhaustion))
