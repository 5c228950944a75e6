"""A mob that turns into another is a new entity, which keeps some of the old one's data."""

from __future__ import annotations

from mcf_lang.nbt import Byte, Compound
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.body import is_baby
from serve_engine.rules.entities.entity_nbt import read_nbt
from serve_engine.rules.entities.kinds import NEWBORN_AGE
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import spawn
from serve_engine.state.entities import Entity

_KEPT = ("Rotation", "CustomName", "CustomNameVisible", "NoAI", "Invulnerable", "PersistenceRequired")
_KEPT_SINCE_1_21_2 = (
    "Tags", "Motion", "OnGround", "Silent", "NoGravity", "LeftHanded", "PortalCooldown", "active_effects", "data",
    "AbsorptionAmount", "CanBreakDoors",
)  # fmt: skip
_GEAR = ("equipment", "drop_chances", "HandItems", "ArmorItems", "HandDropChances", "ArmorDropChances", "CanPickUpLoot")


def convert(sim: Simulation, mob: Entity, type: str, nbt: Compound | None = None, with_gear: bool = True) -> Entity:
    modern, old = sim.game.at_least("1.21.2"), read_nbt(sim, mob)
    keys = _KEPT + _KEPT_SINCE_1_21_2 * modern + _GEAR * with_gear
    kept = {key: old[key] for key in keys if key in old}
    if is_baby(mob):
        kept |= {"IsBaby": Byte(1), "Age": NEWBORN_AGE}
    team, vehicle = sim.world.team_of.get(mob.holder), riding.vehicle_of(sim, mob)
    riders = riding.riders(sim.world, mob)
    discard(sim, mob)
    new = spawn(sim, f"minecraft:{type}", mob.dimension, mob.pos, kept | (nbt or {}))
    if vehicle:
        riding.mount(sim, new, vehicle)
    if modern and riders:
        riding.mount(sim, riders[0], new)
    if modern and team:
        sim.world.team_of[new.holder] = team
    return new
