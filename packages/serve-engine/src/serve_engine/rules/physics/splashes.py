"""Thrown potions, and the clouds that linger."""

from __future__ import annotations

from math import dist, hypot

from msgspec.structs import replace

from mcf_lang.nbt import Compound, Float, f32, uuid_to_tag
from serve_engine.rules.blocks.changes import break_block
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, beside
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box, is_alive
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.nearby import grown, living_touching
from serve_engine.rules.entities.potions import INSTANT, as_contents, contents_of, dose, doses_in, old_contents
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import INFINITE
from serve_engine.rules.nbt.values import read_id
from serve_engine.rules.physics.contact import extinguish
from serve_engine.rules.physics.exposure import HURT_BY_WATER
from serve_engine.rules.physics.rays import Hit
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.state.entities import Entity

_RANGE = 4.0
_SHORTEST_DOSE = 20
_CLOUD_PERIOD, _LARGEST_CLOUD = 5, 32


def duration_scale(sim: Simulation, stack: Compound | None, usual: float) -> float:
    scale = stacks.component(sim, stack, "minecraft:potion_duration_scale")
    return scale if isinstance(scale, float) else usual


def _takes_potions(entity: Entity) -> bool:
    return is_alive(entity) and entity.type != "minecraft:armor_stand"


def break_potion(sim: Simulation, potion: Entity, hit: Hit) -> None:
    stack = potion.data.get("Item")
    contents = contents_of(sim, stack)
    doses = doses_in(sim, contents, duration_scale(sim, stack, 1.0))
    lingers = "minecraft:lingering_potion" in (potion.type, stack and potion.type == "minecraft:potion" and stack["id"])
    if doses and lingers:
        shape = {"Radius": Float(3), "RadiusOnUse": Float(-0.5), "WaitTime": 10, "RadiusPerTick": Float(f32(-0.005))}
        scale = {"potion_duration_scale": Float(duration_scale(sim, stack, 0.25))}
        leave_cloud(sim, potion, contents, shape | scale, origin(sim, potion))
        return
    is_water = not doses and read_id(sim, contents.get("potion")) == "minecraft:water"
    if is_water and hit.block:
        _douse(sim, potion.dimension, hit)
    for entity in living_touching(sim, potion.dimension, grown(bounding_box(sim, potion), _RANGE, 2.0, _RANGE)):
        strength = 1.0 if entity is hit.entity else 1 - _distance(sim, potion, entity) / _RANGE
        if strength > 0 and is_water:
            extinguish(sim, entity)
            if entity.type in HURT_BY_WATER:
                hurt(sim, entity, 1.0, Damage("minecraft:indirect_magic", potion, origin(sim, potion)))
        elif strength > 0 and _takes_potions(entity):
            weakened = [
                (id, it if it.duration == INFINITE else replace(it, duration=int(strength * it.duration + 0.5)))
                for id, it in doses
            ]
            kept = [(id, it) for id, it in weakened if id in INSTANT or not 0 <= it.duration <= _SHORTEST_DOSE]
            dose(sim, entity, kept, strength, potion, origin(sim, potion))


def _distance(sim: Simulation, potion: Entity, entity: Entity) -> float:
    if not sim.game.at_least("1.21.6"):
        return dist(potion.pos, entity.pos)
    a, b = bounding_box(sim, potion), bounding_box(sim, entity)
    return hypot(*(max(a[axis] - b[axis + 3], b[axis] - a[axis + 3], 0.0) for axis in range(3)))


def _douse(sim: Simulation, dimension: str, hit: Hit) -> None:
    assert hit.block
    front = beside(hit.block, hit.face)
    for pos in (front, *(beside(front, side) for side in (OPPOSITE[hit.face], *BY_YAW))):
        if terrain_of(sim, dimension).at(*pos).kind in ("fire", "soul_fire"):
            break_block(sim, dimension, pos, drops=False)


def leave_cloud(sim: Simulation, at: Entity, contents: Compound, nbt: Compound, owner: Entity | None = None) -> None:
    fields = {"Duration": 600, "WaitTime": 20, "ReapplicationDelay": 20, "potion_contents": contents, **nbt}
    fields |= {"Potion": contents.get("potion"), "effects": contents.get("custom_effects")}
    fields["Owner"] = owner and uuid_to_tag(owner.uuid)
    written = {key: tag for key, tag in fields.items() if tag is not None}
    spawn(sim, "minecraft:area_effect_cloud", at.dimension, at.pos, written)


def tick_cloud(sim: Simulation, cloud: Entity) -> None:
    data = cloud.data
    age = data["Age"] + 1
    endless = data["Duration"] == -1 and sim.game.at_least("1.21.5")
    shrinking = age >= data["WaitTime"] and data["RadiusPerTick"]
    radius = f32(data["Radius"] + data["RadiusPerTick"]) if shrinking else data["Radius"]
    if (not endless and age - data["WaitTime"] >= data["Duration"]) or (shrinking and radius < 0.5):
        discard(sim, cloud)
        return
    cloud.advance({**data, "Age": age})
    if shrinking or radius > _LARGEST_CLOUD:
        cloud.update(Radius=Float(min(radius, _LARGEST_CLOUD)))
    if age >= data["WaitTime"] and age % _CLOUD_PERIOD == 0:
        contents = as_contents(data.get("potion_contents")) or old_contents(data)
        scale = data.get("potion_duration_scale")
        doses = doses_in(sim, contents, 0.25, 1.0) if scale is None else doses_in(sim, contents, scale)
        for entity in living_touching(sim, cloud.dimension, bounding_box(sim, cloud)) if doses else ():
            if cloud.present and _takes_potions(entity) and _is_due(cloud, entity):
                dose(sim, entity, doses, 0.5, cloud, origin(sim, cloud))
                _use_up(sim, cloud, entity)


def _is_due(cloud: Entity, entity: Entity) -> bool:
    within = hypot(entity.pos[0] - cloud.pos[0], entity.pos[2] - cloud.pos[2]) <= cloud.data["Radius"]
    return bool(within and cloud.hidden.get("victims", {}).get(entity.uuid, cloud.data["Age"]) <= cloud.data["Age"])


def _use_up(sim: Simulation, cloud: Entity, victim: Entity) -> None:
    data = cloud.data
    waiting = {uuid: until for uuid, until in cloud.hidden.get("victims", {}).items() if until > data["Age"]}
    cloud.update_hidden(victims=waiting | {victim.uuid: data["Age"] + data["ReapplicationDelay"]})
    radius = f32(data["Radius"] + data["RadiusOnUse"])
    shortening = data["DurationOnUse"] if data["Duration"] != -1 else 0
    cloud.update(Radius=Float(min(radius, _LARGEST_CLOUD)), Duration=data["Duration"] + shortening)
    if (data["RadiusOnUse"] and radius < 0.5) or (shortening and cloud.data["Duration"] <= 0):
        discard(sim, cloud)
