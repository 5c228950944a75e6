"""Damage to things that are not mobs: armour stands, vehicles, end crystals and what hangs on a wall."""

from __future__ import annotations

from mcf_lang.nbt import Compound, Float
from serve_engine.rules.core.positions import STEPS
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.damage import Damage, ObjectHit, kill
from serve_engine.rules.entities.drops import drop_at_entity
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.hanging import FRAMES, HANGING, facing
from serve_engine.rules.entities.impulses import ignite
from serve_engine.rules.entities.nearby import grown
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.nbt import stacks
from serve_engine.rules.physics.explosions import Explosion, explode
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.rules.physics.vehicles import light_cart
from serve_engine.state.entities import Entity

_VEHICLE_STRENGTH = 40
_SECOND_PUNCH_TICKS = 5
_ITEMS = {"command_block_minecart": "minecart", "spawner_minecart": "minecart", "leash_knot": ""}


def _is_creative(damage: Damage) -> bool:
    return bool(damage.cause and has_ability(damage.cause, "instabuild"))


def _own_item(sim: Simulation, entity: Entity) -> list[Compound]:
    name = entity.type.removeprefix("minecraft:")
    if wood := entity.data.get("Type"):
        name = f"{wood}_{name.replace('boat', 'raft') if wood == 'bamboo' else name}"
    id = f"minecraft:{_ITEMS.get(name, name)}"
    return [stacks.make(sim, id)] if id in sim.game.items else []


def shatter(sim: Simulation, entity: Entity, drops: bool = True) -> None:
    if drops and sim.rule("entity_drops"):
        drop_at_entity(sim, entity, [*_own_item(sim, entity), *filter(None, [entity.data.get("Item")])])
    kill(sim, entity)


def on_object_hit(sim: Simulation, event: ObjectHit) -> None:
    entity, damage = event.victim, event.damage
    if entity.type == "minecraft:armor_stand":
        _hit_stand(sim, entity, damage)
    elif entity.type == "minecraft:end_crystal":
        discard(sim, entity)
        if not damage.tagged(sim, "is_explosion"):
            explode(sim, Explosion(entity.dimension, entity.pos, 6.0, entity, damage.cause, "block"))
    elif entity.type in FRAMES and "Item" in entity.data and not damage.tagged(sim, "is_explosion"):
        if not _is_creative(damage) and sim.rule("entity_drops"):
            drop_at_entity(sim, entity, [entity.data["Item"]])
        entity.update(Item=None)
    elif entity.type in HANGING or entity.type == "minecraft:shulker_bullet":
        shatter(sim, entity, not _is_creative(damage))
    else:
        _hit_vehicle(sim, entity, event.amount, damage)


def _hit_vehicle(sim: Simulation, vehicle: Entity, amount: float, damage: Damage) -> None:
    now, last = sim.world.time, vehicle.hidden.get("dent", {"time": 0, "depth": 0.0})
    depth = max(last["depth"] - (now - last["time"]), 0) + amount * 10  # It mends by one each tick.
    vehicle.update_hidden(dent={"time": now, "depth": depth})
    if vehicle.type == "minecraft:tnt_minecart" and (
        damage.tagged(sim, "is_fire") or damage.tagged(sim, "is_explosion")
    ):
        light_cart(vehicle, sim.world.random.randrange(20) + sim.world.random.randrange(20))
    elif depth > _VEHICLE_STRENGTH or _is_creative(damage):
        shatter(sim, vehicle, not _is_creative(damage))


def _hit_stand(sim: Simulation, stand: Entity, damage: Damage) -> None:
    if damage.tagged(sim, "bypasses_invulnerability"):
        discard(sim, stand)
    elif damage.tagged(sim, "is_explosion"):
        _topple(sim, stand)
    elif damage.tagged(sim, "ignites_armor_stands") and stand.data["Fire"] <= 0:
        ignite(sim, stand, 100)
    elif damage.tagged(sim, "is_fire"):
        health = stand.data["Health"] - (4.0 if damage.tagged(sim, "burns_armor_stands") else 0.15)
        stand.update(Health=Float(max(health, 0)))
        if health <= 0.5:
            _topple(sim, stand)
    elif _is_creative(damage):
        discard(sim, stand)
    elif damage.tagged(sim, "always_kills_armor_stands") or sim.world.time <= stand.hidden.get("reels_until", -1):
        drop_at_entity(sim, stand, _own_item(sim, stand) if sim.rule("block_drops") else ())
        _topple(sim, stand)
    else:
        stand.update_hidden(reels_until=sim.world.time + _SECOND_PUNCH_TICKS)


def _topple(sim: Simulation, stand: Entity) -> None:
    drop_at_entity(sim, stand, worn(stand).values() if sim.rule("block_drops") else ())
    discard(sim, stand)


def is_held_up(sim: Simulation, hanging: Entity) -> bool:
    terrain = terrain_of(sim, hanging.dimension)
    if hanging.type == "minecraft:leash_knot":
        return terrain.at_point(*hanging.pos).kind == "fence"
    if hanging.data.get("Fixed"):
        return True
    box = grown(bounding_box(sim, hanging), -0.01, -0.01, -0.01)
    x, y, z = STEPS[facing(hanging)]
    wall = terrain.at_point(hanging.pos[0] - x / 2, hanging.pos[1] - y / 2, hanging.pos[2] - z / 2)
    is_firm = bool(wall.boxes) or wall.kind.endswith(("sign", "banner", "pressure_plate"))
    return is_firm and (hanging.type not in FRAMES or terrain.is_free(box))
