"""How entities join the world."""

from __future__ import annotations

from collections.abc import Iterator
from math import isfinite

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, uuid_from_tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import base_nbt
from serve_engine.rules.entities.entity_nbt import finish_loading, read_rotation, read_tags
from serve_engine.rules.entities.hanging import on_the_grid
from serve_engine.rules.entities.layouts import layout_of
from serve_engine.rules.environment.chunks import reach
from serve_engine.rules.nbt.stacks import single_count
from serve_engine.rules.nbt.values import TRUE, read_id, read_uuid
from serve_engine.state.entities import PLAYER, Entity, EntityState, Vector

_NOTHING: Compound = {}
_PEACEABLE = ids("camel_husk ender_dragon hoglin piglin shulker zombie_horse zombie_nautilus")
"""The hostile mobs that a peaceful world keeps."""
_OF_RANDOM_HEALTH, _MIDDLING_HEALTH = ids("donkey horse llama mule trader_llama"), 22.0
_BORN_HOLDING = {
    "bogged": "bow", "illusioner": "bow", "parched": "bow", "pillager": "crossbow", "piglin_brute": "golden_axe",
    "skeleton": "bow", "stray": "bow", "vex": "iron_sword", "vindicator": "iron_axe", "wither_skeleton": "stone_sword",
    "zombified_piglin": "golden_sword",
}  # fmt: skip


def is_monster(game: Game, type: str) -> bool:
    """Whether a peaceful world does without it."""
    return game.entities[type].category == "hostile" and type not in _PEACEABLE


def birth_gifts(game: Game, type: str) -> Compound | None:
    """What a mob gets when it is summoned without NBT, as far as that is not left to chance."""
    if type == "minecraft:goat":
        return {"HasLeftHorn": TRUE, "HasRightHorn": TRUE}
    if type in _OF_RANDOM_HEALTH:
        return base_nbt(game, "max_health", _MIDDLING_HEALTH)
    item = _BORN_HOLDING.get(type.removeprefix("minecraft:"))
    if item is None:
        return None
    stack = {"id": item, **single_count(game)}
    return {"equipment": {"mainhand": stack}} if game.at_least("1.21.5") else {"HandItems": [stack]}


def spawn(sim: Simulation, type: str, dimension: str, pos: Vector, nbt: Compound | None = None) -> Entity:
    """Add an entity with its passengers. Fails, and adds nothing, when a UUID is taken."""
    if not isfinite(sum(pos)):
        raise CommandFailed("The position is infinite or no number")
    reach(sim, dimension, pos)
    if not nbt:
        return _add(sim, type, dimension, pos, _NOTHING)
    if "UUID" in nbt or "Passengers" in nbt:
        wanted = list(_wanted_uuids(sim, nbt))
        if len(set(wanted)) < len(wanted) or any(uuid in sim.world.entities.by_uuid for uuid in wanted):
            raise CommandFailed("An entity with that UUID already exists")
    return _add(sim, type, dimension, pos, nbt)


def _passengers(sim: Simulation, nbt: Compound) -> Iterator[tuple[str, Compound]]:
    listed = nbt.get("Passengers")
    for rider in listed if type(listed) is list else ():
        id = read_id(sim, rider.get("id")) if type(rider) is dict else None
        if id and id != PLAYER and id in sim.game.entities:
            yield id, rider


def _wanted_uuids(sim: Simulation, nbt: Compound) -> Iterator[str]:
    if uuid := read_uuid(sim, nbt.get("UUID")):
        yield uuid_from_tag(uuid)
    for _, rider in _passengers(sim, nbt):
        yield from _wanted_uuids(sim, rider)


def _add(sim: Simulation, type: str, dimension: str, pos: Vector, nbt: Compound) -> Entity:
    world, layout = sim.world, layout_of(sim.game, type)
    uuid = read_uuid(sim, nbt["UUID"]) if "UUID" in nbt else None
    yaw, pitch = read_rotation(sim, nbt["Rotation"]) if "Rotation" in nbt else (0.0, 0.0)
    entity = world.entities.add(
        EntityState(
            uuid_from_tag(uuid) if uuid else world.new_uuid(), type, dimension, on_the_grid(type, pos), yaw, pitch,
            tags=read_tags(nbt.get("Tags")), data=layout.load(sim, nbt, _NOTHING) if nbt else layout.defaults,
            hidden={"joined": world.time},
        )
    )  # fmt: skip
    if sim.meter:
        sim.meter.loaded(entity)
    finish_loading(sim, entity, layout, nbt, _NOTHING)
    if "Passengers" in nbt:
        for rider_type, rider in _passengers(sim, nbt):
            riding.mount(sim, _add(sim, rider_type, dimension, pos, rider), entity)
    return entity
