"""How living things move in one tick. A mob decides nothing, but keeps itself aloft or afloat as it would."""

from __future__ import annotations

from enum import Enum, auto
from math import hypot

from mcf_lang.nbt import f32
from serve_engine.rules.core.angles import RADIANS_PER_DEGREE, cos, sin
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import eye_height, is_a, is_alive
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.status import has_ability, is_sleeping
from serve_engine.rules.nbt.effects import Effect, active_effects
from serve_engine.rules.nbt.values import FALSE
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.collision import shifted
from serve_engine.state.entities import PLAYER, Entity


class Gait(Enum):
    WALKS = auto()
    SINKS = auto()
    SWIMS = auto()
    FLUTTERS = auto()
    FLIES = auto()
    STAYS = auto()


_GAITS = {
    f"minecraft:{name}": gait
    for gait, names in {
        Gait.SINKS: "armor_stand copper_golem giant hoglin iron_golem mannequin piglin piglin_brute player snow_golem",
        Gait.SWIMS: "axolotl cod dolphin elder_guardian frog glow_squid guardian nautilus pufferfish salmon squid "
        "tadpole tropical_fish turtle zombie_nautilus",
        Gait.FLUTTERS: "blaze chicken parrot wither",
        Gait.FLIES: "allay bat bee ghast happy_ghast phantom vex",
        Gait.STAYS: "ender_dragon shulker",
    }.items()
    for name in names.split()
}
_BERRIES = {"sweet_berry_bush": (f32(0.8), 0.75, f32(0.8))}
_UNSNARED = {"spider": "web", "cave_spider": "web", "fox": "sweet_berry_bush", "bee": "sweet_berry_bush"}
_LEVEL_DRAG, _UPRIGHT_DRAG, _WATER_DRAG = f32(0.91), f32(0.98), f32(0.8)
_LEAST_SPEED = 0.003
_CLIMBING_SPEED = f32(0.15)
_SWIM_STROKE, _WEAK_GRIP = f32(0.04), f32(0.02)


def travels(entity: Entity) -> bool:
    data = entity.data
    if entity.type == "minecraft:armor_stand":
        return not (data.get("Marker") or data.get("NoGravity"))
    return not (data.get("NoAI") or data.get("immovable") or "camera" in entity.hidden or is_sleeping(entity))


def travel(body: Body) -> None:
    entity = body.entity
    gait = _GAITS.get(entity.type, Gait.WALKS)
    if gait is Gait.STAYS:
        body.scale(0.0, 0.0)
        return
    flying = has_ability(entity, "flying")
    body.drift(carried=gait is not Gait.SWIMS and not flying)
    body.restless |= "steering" in entity.hidden or "jumping" in entity.hidden  # It may turn.
    moves = travels(entity)
    if not moves and not body.sim.game.at_least("1.21.5"):
        body.scale(0.98, 0.98)
    _stop_creeping(body)
    if not moves:
        return
    if entity.data["FallFlying"] and (body.on_ground or "chest" not in worn(entity)):
        entity.update(FallFlying=FALSE)
    elif entity.data["FallFlying"]:
        body.sim.left_out("An entity with FallFlying set falls like any other: gliding is not modelled")
    effects = active_effects(entity)
    _equip(body, effects)
    if (flying or gait is Gait.FLIES) and (is_alive(entity) or entity.type not in ("minecraft:bat", "minecraft:bee")):
        _fly(body, 0.6 if flying else _LEVEL_DRAG)
    elif gait is Gait.SWIMS and body.water:
        body.move()
        body.scale(0.9, 0.9)
    elif entity.type == "minecraft:strider" and body.lava:
        _stride(body)
    else:
        if "jumping" in entity.hidden or (gait is not Gait.SINKS and _keeps_afloat(body)):
            _jump_or_swim(body, effects)
        (_wade if body.water or body.lava else _walk)(body, effects)
        if gait is Gait.FLUTTERS and not body.on_ground and body.vy < 0:
            body.vy *= 0.6


def _stop_creeping(body: Body) -> None:
    if body.entity.type == PLAYER and body.sim.game.at_least("1.21.5"):
        if hypot(body.vx, body.vz) < _LEAST_SPEED:
            body.scale(0.0, 1.0)
    else:
        body.vx, body.vz = (0.0 if abs(speed) < _LEAST_SPEED else speed for speed in (body.vx, body.vz))
    if abs(body.vy) < _LEAST_SPEED:
        body.vy = 0.0


def _equip(body: Body, effects: dict[str, Effect]) -> None:
    sim, entity = body.sim, body.entity
    if body.vx or body.vz or "steering" in entity.hidden:
        body.step_height = f32(attribute_value(sim, entity, "step_height", 0.6))
    body.bounciness = attribute_value(sim, entity, "bounciness")
    boots = worn(entity).get("feet", {}).get("id")
    body.walks_on_snow = boots == "minecraft:leather_boots" or is_a(sim, entity, "powder_snow_walkable_mobs")
    if body.inside:
        body.snares = body.snares | _BERRIES | ({"web": (0.5, 0.25, 0.5)} if "minecraft:weaving" in effects else {})
        body.snares.pop(_UNSNARED.get(entity.type.removeprefix("minecraft:"), ""), None)
    if "minecraft:slow_falling" in effects or "minecraft:levitation" in effects:
        body.fall = 0.0


def _gravity(body: Body, effects: dict[str, Effect]) -> float:
    if "NoGravity" in body.entity.data:
        return 0.0
    gravity = attribute_value(body.sim, body.entity, "gravity", 0.08)
    return min(gravity, 0.01) if body.vy <= 0 and "minecraft:slow_falling" in effects else gravity


def _modified(body: Body, kept: float, attribute: str) -> float:
    """The attribute scales the share of speed that is lost."""
    modifier = attribute_value(body.sim, body.entity, attribute, 1.0)
    return kept if modifier == 1 else min(max(f32(1 - (1 - kept) * modifier), 0.0), 1.0)


def _steer(body: Body, grip: float) -> None:
    left, forward = body.entity.hidden.get("steering", (0.0, 0.0))
    if length := hypot(left, forward):
        turn = f32(body.entity.yaw * RADIANS_PER_DEGREE)
        sine, cosine = sin(turn, body.sim.game), cos(turn, body.sim.game)
        body.accelerate((left * cosine - forward * sine, 0.0, forward * cosine + left * sine), grip / max(length, 1.0))


def _walk(body: Body, effects: dict[str, Effect]) -> None:
    sim, entity = body.sim, body.entity
    friction = _modified(body, body.friction(), "friction_modifier") if body.on_ground else 1.0
    if "steering" in entity.hidden:
        speed = f32(attribute_value(sim, entity, "movement_speed"))
        in_air = f32(0.026) if entity.hidden.get("sprinting") else _WEAK_GRIP
        _steer(body, f32(speed * f32(0.21600002) / max(friction, f32(0.6)) ** 3) if body.on_ground else in_air)
    climbing = bool(body.inside) and is_climbing(body)
    if climbing:
        body.vx, body.vz = (min(max(speed, -_CLIMBING_SPEED), _CLIMBING_SPEED) for speed in (body.vx, body.vz))
        body.vy, body.fall = max(body.vy, 0.0 if "sneaking" in entity.hidden else -_CLIMBING_SPEED), 0.0
    body.move()
    if climbing and (body.hit_wall or "jumping" in entity.hidden):
        body.vy = 0.2
    gravity, drag = _gravity(body, effects), _modified(body, _UPRIGHT_DRAG, "air_drag_modifier")
    if body.on_ground and body.vy > 0 and sim.game.at_least("26.2"):
        _time_bounce(body, gravity, drag)
    if levitation := effects.get("minecraft:levitation"):
        body.vy += (0.05 * (levitation.amplifier + 1) - body.vy) * 0.2
    else:
        body.vy -= gravity
    body.scale(f32(friction * _modified(body, _LEVEL_DRAG, "air_drag_modifier")), drag)


def _time_bounce(body: Body, gravity: float, drag: float) -> None:
    """From 26.2 a bounce allows for the part of the tick that had passed at the impact."""
    speed, share = body.impact
    if speed < 0:
        body.vy = 0.0 if -speed <= gravity else body.vy / -speed * (share * gravity - speed) * (1 + share * (drag - 1))


def is_climbing(body: Body) -> bool:
    return body.terrain.at_point(*body.pos).state.id in body.sim.tag("block", "minecraft:climbable")


def _wading_depth(body: Body) -> float:
    return 0.0 if eye_height(body.sim, body.entity) < 0.4 else 0.4


def _keeps_afloat(body: Body) -> bool:
    if not (body.lava or (body.water and body.water > _wading_depth(body))):
        return False
    return is_alive(body.entity) and not is_a(body.sim, body.entity, "undead")


def _jump_or_swim(body: Body, effects: dict[str, Effect]) -> None:
    depth = body.water or body.lava
    if depth and (not body.on_ground or depth > _wading_depth(body)):
        body.vy += _SWIM_STROKE
    elif body.on_ground:
        leap(body, effects)


def leap(body: Body, effects: dict[str, Effect]) -> None:
    sim, entity = body.sim, body.entity
    strength = f32(attribute_value(sim, entity, "jump_strength", 0.42))
    if body.under(0.500001)[3].kind == "honey":
        strength /= 2
    if boost := effects.get("minecraft:jump_boost"):
        strength = f32(strength + f32(f32(0.1) * (boost.amplifier + 1)))
    body.vy = max(strength, body.vy) if sim.game.at_least("1.21.2") else strength
    if entity.hidden.get("sprinting"):
        turn = f32(entity.yaw * RADIANS_PER_DEGREE)
        body.accelerate((-sin(turn, sim.game), 0.0, cos(turn, sim.game)), 0.2)


def _wade(body: Body, effects: dict[str, Effect]) -> None:
    entity, start, gravity = body.entity, body.y, _gravity(body, effects)
    sprinting = bool(entity.hidden.get("sprinting"))
    drag, grip = f32(0.9) if sprinting else _WATER_DRAG, _WEAK_GRIP
    if body.water and (ease := attribute_value(body.sim, entity, "water_movement_efficiency")):
        ease *= 1.0 if body.on_ground else 0.5
        drag += (0.546 - drag) * ease
        grip += (attribute_value(body.sim, entity, "movement_speed") - grip) * ease
    _steer(body, grip)
    body.move()
    if body.water or body.lava <= _wading_depth(body):
        body.scale(0.5 if not body.water else f32(0.96) if "minecraft:dolphins_grace" in effects else drag, _WATER_DRAG)
        body.vy -= 0.0 if sprinting else gravity / 16
    else:
        body.scale(0.5, 0.5)
    if not body.water:
        body.vy -= gravity / 4
    if body.hit_wall:
        ashore = shifted(body.box, body.vx, body.vy + 0.6 - body.y + start, body.vz)
        if body.terrain.is_free(ashore) and not any(it[3].water or it[3].lava for it in body.terrain.cells(*ashore)):
            body.vy = f32(0.3)


def _fly(body: Body, upright_drag: float) -> None:
    entity = body.entity
    _steer(body, entity.data.get("abilities", {}).get("flySpeed", _WEAK_GRIP))
    if entity.type == "minecraft:vex" or is_spectator(entity):
        body.x, body.y, body.z, body.on_ground = body.x + body.vx, body.y + body.vy, body.z + body.vz, False
    else:
        body.move()
    body.fall = body.landed = 0.0
    body.scale(_LEVEL_DRAG, upright_drag)


def _stride(body: Body) -> None:
    """It rises through lava until it stands on it, half a block deep."""
    rise = body.lava - (8 / 9 - 0.5)
    body.vy = min(rise, 0.1) if rise > 0 else 0.0
    body.move()
    body.on_ground, body.vy = rise <= 0.1, 0.0
    body.scale(0.546, 1.0)


def stands_on_block(sim: Simulation, entity: Entity) -> bool:
    body = Body(sim, entity)
    x1, y, z1, x2, _, z2 = body.box
    return not body.terrain.is_free((x1, y - 0.001, z1, x2, y, z2))


def steer(sim: Simulation, entity: Entity, left: float = 0.0, forward: float = 0.0, jumping: bool = False) -> None:
    """Hold down movement keys from now on. A key that is held all the way gives 0.98."""
    entity.update_hidden(steering=[left, forward] if left or forward else None, jumping=1 if jumping else None)
    sim.world.entities.wake(entity)
