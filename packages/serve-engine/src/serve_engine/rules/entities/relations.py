"""The entities that `execute on` reaches from another one."""

from __future__ import annotations

from collections.abc import Callable

from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.body import is_a, is_alive
from serve_engine.rules.entities.damage import remembered
from serve_engine.rules.entities.entity_nbt import named_by
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.kinds import BOATS, ITEM
from serve_engine.rules.entities.status import lead_of
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import PLAYER, Entity

KNOT = "minecraft:leash_knot"
_INTERACTION = "minecraft:interaction"
_STEERED_WITH = {
    "minecraft:pig": "minecraft:carrot_on_a_stick",
    "minecraft:strider": "minecraft:warped_fungus_on_a_stick",
}


def attacker(sim: Simulation, entity: Entity) -> Entity | None:

    if entity.type == _INTERACTION:
        return named_by(sim.world, entity.data.get("attack", {}).get("player"))
    found = remembered(sim.world, entity, "attacker") or named_by(sim.world, entity.data.get("last_hurt_by_mob"))
    return found if found and is_alive(found) else None


def target(sim: Simulation, entity: Entity) -> Entity | None:
    if entity.type == _INTERACTION:
        return named_by(sim.world, entity.data.get("interaction", {}).get("player"))
    # Without AI a mob has a target only when its NBT makes it angry at one.
    found = named_by(sim.world, entity.data.get("angry_at", entity.data.get("AngryAt")))
    facts = sim.game.entities[entity.type]
    could_choose = not found and facts.mob and not entity.data.get("NoAI")
    if could_choose and (facts.category == "hostile" or attacker(sim, entity)):
        sim.left_out(f"Mobs choose no target here. In the game, the {entity.type} might have one", "targets")
    return found


def owner(sim: Simulation, entity: Entity) -> Entity | None:
    return named_by(sim.world, entity.data.get("Owner")) if sim.game.entities[entity.type].mob else None


def origin(sim: Simulation, entity: Entity) -> Entity | None:
    if entity.type == ITEM:
        return named_by(sim.world, entity.data.get("Thrower"))
    if entity.type in ("minecraft:tnt", "minecraft:vex"):
        return named_by(sim.world, entity.data.get("owner")) or sim.world.entities.by_uuid.get(
            entity.hidden.get("owner", "")
        )
    return None if sim.game.entities[entity.type].mob else named_by(sim.world, entity.data.get("Owner"))


def leasher(sim: Simulation, entity: Entity) -> Entity | None:
    leash = lead_of(entity)
    if fence := tied_to(entity):
        knots = sim.world.entities.by_type.get(KNOT)
        return next((it for it in knots if block_of(it.pos) == fence and it.dimension == entity.dimension), None)
    return named_by(sim.world, leash.get("UUID")) if type(leash) is dict else None


def tied_to(entity: Entity) -> BlockPos | None:
    """The fence that holds its lead."""
    match lead_of(entity):
        case {"X": int(x), "Y": int(y), "Z": int(z)} | [int(x), int(y), int(z)]:
            return x, y, z
    return None


def controller(sim: Simulation, entity: Entity) -> Entity | None:
    if not entity.passengers:
        return None
    rider, types = riding.riders(sim.world, entity)[0], sim.game.entities
    if entity.type in BOATS:
        return rider if types[rider.type].living else None
    if rider.type == PLAYER:
        stick = _STEERED_WITH.get(entity.type)
        held = [stack["id"] for slot, stack in worn(rider).items() if slot.endswith("hand")]
        saddled = "saddle" in worn(entity) or entity.data.get("Saddle")
        return rider if saddled and (stick is None or stick in held) else None
    steers = types[rider.type].mob and not is_a(sim, rider, "non_controlling_rider")
    return rider if steers and types[entity.type].mob and not entity.data.get("NoAI") else None


RELATIONS: dict[str, Callable[[Simulation, Entity], Entity | None]] = {
    "attacker": attacker,
    "controller": controller,
    "leasher": leasher,
    "origin": origin,
    "owner": owner,
    "target": target,
    "vehicle": riding.vehicle_of,
}
