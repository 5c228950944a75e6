"""Vehicles and their passengers."""

from __future__ import annotations

from serve_engine.errors import CommandFailed
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities.body import size_of
from serve_engine.rules.entities.seats import seats
from serve_engine.state.entities import PLAYER, Entity
from serve_engine.state.world import World

_UNRIDEABLE = frozenset({"minecraft:marker", "minecraft:ominous_item_spawner", PLAYER})
_NEVER_SAVED = ids("fishing_bobber leash_knot lightning_bolt")
MAX_STACK = 200


def riders(world: World, vehicle: Entity) -> list[Entity]:
    return [world.entities.by_uuid[uuid] for uuid in vehicle.passengers]


def vehicle_of(sim: Simulation, rider: Entity) -> Entity | None:
    return None if rider.vehicle is None else sim.world.entities.by_uuid[rider.vehicle]


def chain_below(sim: Simulation, entity: Entity) -> list[Entity]:
    """The entity, its vehicle, that one's vehicle and so on."""
    chain = [entity]
    while vehicle := vehicle_of(sim, chain[-1]):
        chain.append(vehicle)
    return chain


def party_of(sim: Simulation, entity: Entity) -> list[Entity]:
    """Its lowest vehicle, and all that is on that."""
    party = chain_below(sim, entity)[-1:]
    for member in party:
        party += riders(sim.world, member)
    return party


def _levels_above(world: World, entity: Entity) -> int:
    levels, layer = 0, [entity]
    while layer := [rider for vehicle in layer for rider in riders(world, vehicle)]:
        levels += 1
    return levels


def has_no_seat(sim: Simulation, vehicle: Entity) -> bool:
    return vehicle.type in _NEVER_SAVED and sim.game.at_least("1.21.2")


def mount(sim: Simulation, rider: Entity, vehicle: Entity) -> bool:
    if vehicle.type in _UNRIDEABLE or not (rider.present and vehicle.present):
        return False
    if has_no_seat(sim, vehicle):
        return False
    if len(chain_below(sim, vehicle)) + _levels_above(sim.world, rider) >= MAX_STACK:
        raise CommandFailed(f"The sandbox stacks at most {MAX_STACK} entities on one another")
    others = vehicle.passengers
    drives = rider.type == PLAYER and others and sim.world.entities.by_uuid[others[0]].type != PLAYER
    vehicle.set_riding(vehicle.vehicle, (rider.uuid, *others) if drives else (*others, rider.uuid))
    rider.set_riding(vehicle.uuid, rider.passengers)
    sim.world.entities.wake(rider)
    return True


def dismount(sim: Simulation, rider: Entity) -> None:
    vehicle = vehicle_of(sim, rider)
    if vehicle is not None:
        vehicle.set_riding(vehicle.vehicle, tuple(uuid for uuid in vehicle.passengers if uuid != rider.uuid))
        rider.set_riding(None, rider.passengers)
        sim.world.entities.wake(rider)
        sim.world.entities.wake(vehicle)


def step_off(sim: Simulation, rider: Entity, vehicle: Entity) -> None:
    """Dismount. A living rider ends up on top of the vehicle."""
    dismount(sim, rider)
    if sim.game.entities[rider.type].living:
        x, y, z = vehicle.pos
        rider.move((x, y + size_of(sim, vehicle)[1], z))


def seat_riders(sim: Simulation, vehicle: Entity) -> None:
    """Bring everything that the vehicle carries to its seat."""
    passengers = riders(sim.world, vehicle)
    for rider, seat in zip(passengers, seats(sim, vehicle, passengers), strict=True):
        if seat != rider.pos or vehicle.dimension != rider.dimension:
            rider.move(seat, vehicle.dimension)
        if rider.passengers:
            seat_riders(sim, rider)
