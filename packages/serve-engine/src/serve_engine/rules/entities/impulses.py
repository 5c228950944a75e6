"""Pushing an entity, and setting it on fire."""

from __future__ import annotations

from math import ceil, hypot

from mcf_lang.nbt import Short, f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.status import has_ability
from serve_engine.state.entities import Entity, Vector

BLOW_KNOCKBACK = f32(0.4)
_LONGEST_FIRE = 32767


def push(entity: Entity, impulse: Vector) -> None:
    x, y, z = entity.data["Motion"]
    entity.advance({**entity.data, "Motion": [x + impulse[0], y + impulse[1], z + impulse[2]]})


def knock_back(sim: Simulation, entity: Entity, strength: float, from_x: float, from_z: float) -> None:
    """Halve a living entity's speed, and throw it away from a direction."""
    strength *= 1 - attribute_value(sim, entity, "knockback_resistance")
    if strength <= 0:
        return
    random = sim.world.random.random
    while from_x * from_x + from_z * from_z < 1e-5:
        from_x, from_z = (random() - random()) * 0.01, (random() - random()) * 0.01
    length, (x, y, z) = hypot(from_x, from_z), entity.data["Motion"]
    lift = min(0.4, y / 2 + strength) if entity.data["OnGround"] else y
    entity.update(Motion=[x / 2 - from_x / length * strength, lift, z / 2 - from_z / length * strength])


def knock_back_from(sim: Simulation, victim: Entity, striker: Entity, cause: Entity | None = None) -> None:
    """The knockback of any blow. From 1.20.5 a projectile's goes along its flight, and not away from its shooter."""
    if "HasBeenShot" in striker.data and sim.game.at_least("1.20.5"):
        x, _, z = striker.data["Motion"]
        knock_back(sim, victim, BLOW_KNOCKBACK, -x, -z)
    else:
        x, _, z = (cause or striker).pos if "HasBeenShot" in striker.data else striker.pos
        knock_back(sim, victim, BLOW_KNOCKBACK, x - victim.pos[0], z - victim.pos[2])


def ignite(sim: Simulation, entity: Entity, ticks: int) -> None:
    """A fire that has longer to burn stays as it is."""
    if sim.game.entities[entity.type].living:
        ticks = ceil(ticks * attribute_value(sim, entity, "burning_time", 1.0))
    if has_ability(entity, "invulnerable"):
        ticks = min(ticks, 1)
    if entity.data["Fire"] < ticks:
        entity.update(Fire=Short(min(ticks, _LONGEST_FIRE)))
