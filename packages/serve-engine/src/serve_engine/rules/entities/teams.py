"""The team that an entity counts as on."""

from __future__ import annotations

from mcf_lang.nbt import IntArray, uuid_from_tag
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.state.entities import Entity

PETS = ids("cat nautilus parrot wolf zombie_nautilus")


def team_of(sim: Simulation, entity: Entity) -> str | None:
    """A pet is on its owner's team. From 1.21.5 a team of its own comes first, and the owner may be a pet too."""
    own = sim.world.team_of.rows.get(entity.holder)
    if entity.type not in PETS:
        return own
    modern = sim.game.at_least("1.21.5")
    if own is not None and modern:
        return own
    line = [entity]
    while (owner := owner_of(sim, line[-1])) and (modern or owner.name):
        if owner in line:
            return None
        line.append(owner)
    return sim.world.team_of.rows.get(line[-1].holder)


def owner_of(sim: Simulation, pet: Entity) -> Entity | None:
    uuid = pet.data.get("Owner") if pet.type in PETS else None
    return sim.world.entities.by_uuid.get(uuid_from_tag(uuid)) if type(uuid) is IntArray else None
