"""One tick of an entity's motion, and of its contact with blocks."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from mcf_lang.game import Game
from mcf_lang.nbt import Short
from serve_engine.rules.blocks.placing import WORLD_RADIUS
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.enchanted_values import Landed
from serve_engine.rules.entities.kinds import ARROWS, BOATS
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.environment.border import has_border
from serve_engine.rules.physics import contact
from serve_engine.rules.physics.arrows import fly_arrow
from serve_engine.rules.physics.bobbers import fly_bobber
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.collision import mention_border
from serve_engine.rules.physics.exposure import endure
from serve_engine.rules.physics.falling_blocks import fall
from serve_engine.rules.physics.hits import impact, stars_of
from serve_engine.rules.physics.journeys import follow_journey
from serve_engine.rules.physics.loose_objects import move_item, move_orb, move_tnt
from serve_engine.rules.physics.projectiles import FLIGHTS, fly, fly_bullet, fly_rocket
from serve_engine.rules.physics.rays import along
from serve_engine.rules.physics.standing_still import remember_step, repeat_step
from serve_engine.rules.physics.terrain import Terrain
from serve_engine.rules.physics.travel import travel, travels
from serve_engine.rules.physics.vehicles import float_boat, roll
from serve_engine.state.entities import PLAYER, Entity

_ALIGHT = frozenset({"minecraft:fireball", "minecraft:small_fireball"})


def _throw(body: Body) -> None:
    sim, projectile = body.sim, body.entity
    if projectile.type in _ALIGHT and projectile.data["Fire"] < 20:
        projectile.update(Fire=Short(20))
    hit = (fly_bullet if projectile.type == "minecraft:shulker_bullet" else fly)(body)
    if not max(map(abs, body.pos)) < WORLD_RADIUS:
        discard(sim, projectile)
    elif body.commit() and hit:
        impact(sim, projectile, hit._replace(approach=body.start))


def _rocket(body: Body) -> None:
    hit = fly_rocket(body)
    if body.commit() and hit and (hit.entity or stars_of(body.sim, body.entity)):
        impact(body.sim, body.entity, hit)


def _glide(body: Body) -> None:
    body.x, body.y, body.z = along(body.pos, body.motion, 1.0)


_MOVERS: dict[str, Callable[[Body], None]] = {
    **dict.fromkeys((*FLIGHTS, "minecraft:shulker_bullet"), _throw),
    **dict.fromkeys(ARROWS, fly_arrow),
    **dict.fromkeys(BOATS, float_boat),
    "minecraft:experience_orb": move_orb,
    "minecraft:eye_of_ender": _glide,
    "minecraft:falling_block": fall,
    "minecraft:firework_rocket": _rocket,
    "minecraft:fishing_bobber": fly_bobber,
    "minecraft:item": move_item,
    "minecraft:tnt": move_tnt,
}


@cache
def mover_of(game: Game, type: str) -> Callable[[Body], None] | None:
    return travel if game.entities[type].living else roll if type.endswith("minecart") else _MOVERS.get(type)


def move(sim: Simulation, entity: Entity, terrain: Terrain) -> bool:
    """Whether it is at rest: another tick would change nothing, unless it or the blocks around it are changed."""
    mover = mover_of(sim.game, entity.type)
    if mover is None:
        return True
    if entity.last_step and (rests := repeat_step(entity, terrain)) is not None:
        return rests
    data, pos, body = entity.data, entity.pos, Body(sim, entity, terrain)
    if data["Fire"] > 0:
        contact.burn(body)
    if entity.vehicle and mover is travel:
        body.scale(0.0, 0.0)
        body.fall, body.on_ground = 0.0, False
    else:
        if entity.vehicle:
            body.scale(0.0, 0.0)
        mover(body)
        if entity.vehicle:
            body.x, body.y, body.z = pos
    if not body.commit():
        return False
    if body.landed and (mover is travel or entity.passengers):
        contact.land(body)
        if "enchanted" in entity.hidden:
            sim.announce(Landed(entity))
    if (mover is _throw or mover is fly_arrow) and has_border(sim, entity.dimension):
        mention_border(sim, entity, pos)
    if mover is not travel:
        contact.touch_blocks(body, mover is not _throw and mover is not fly_arrow)
    elif not is_spectator(entity):
        contact.touch_blocks(body, travels(entity))
        endure(body)
        remember_step(body, data)
    if entity.type == PLAYER:
        follow_journey(body)
    return entity.data is data and entity.pos is pos and not body.restless
