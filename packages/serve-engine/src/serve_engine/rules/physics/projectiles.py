"""The flight of thrown things, fireballs and rockets, and what all projectiles share."""

from __future__ import annotations

from math import hypot
from typing import NamedTuple

from mcf_lang.game import Game
from mcf_lang.nbt import f32
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.body import bounding_box, is_a, is_alive
from serve_engine.rules.entities.launching import heading
from serve_engine.rules.entities.nearby import grown, overlap, touching
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.entities.status import ticks_lived
from serve_engine.rules.nbt.values import TRUE
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.collision import swept
from serve_engine.rules.physics.rays import Hit, along, between, entry, first_block
from serve_engine.state.entities import Entity, Vector

AIR_DRAG = f32(0.99)
_MARGIN = f32(0.3)
_OTHER_TARGETS = ids(
    "end_crystal falling_block fireball glow_item_frame item_frame leash_knot painting shulker_bullet tnt"
)


class Flight(NamedTuple):
    gravity: float = 0.0
    drag: float = AIR_DRAG
    water_drag: float = f32(0.8)
    moves_first: bool = False
    """Whether it still moves before drag and gravity act, as all did before 1.21.2."""


_FIREBALL, _WIND = Flight(drag=f32(0.95)), Flight(drag=1.0, water_drag=1.0)
FLIGHTS = {
    f"minecraft:{name}": flight
    for names, flight in {
        "egg ender_pearl snowball": Flight(0.03),
        "lingering_potion potion splash_potion": Flight(0.05),
        "experience_bottle": Flight(0.07),
        "llama_spit": Flight(0.06, moves_first=True),
        "dragon_fireball fireball small_fireball wither_skull": _FIREBALL,
        "breeze_wind_charge wind_charge": _WIND,
    }.items()
    for name in names.split()
}


class _Targets:
    def __init__(self, game: Game) -> None:
        self._types = game.entities

    def __contains__(self, type: object) -> bool:
        facts = self._types[str(type)]
        return facts.living or facts.category == "vehicle" or type in _OTHER_TARGETS


def gravity_of(game: Game, gravity: float) -> float:
    return gravity if game.at_least("1.20.5") else f32(gravity)


def _shooting_party(sim: Simulation, projectile: Entity) -> list[Entity]:
    """Its owner, with whatever the owner rides or carries."""
    owner = origin(sim, projectile)
    return riding.party_of(sim, owner) if owner else []


def mark_shot(body: Body) -> None:
    projectile = body.entity
    if not projectile.data["HasBeenShot"]:
        projectile.update(HasBeenShot=TRUE)
    if "LeftOwner" not in projectile.data:
        around = grown(swept(body.box, body.motion), 1.0, 1.0, 1.0)
        if not any(overlap(around, bounding_box(body.sim, it)) for it in _shooting_party(body.sim, projectile)):
            projectile.update(LeftOwner=TRUE)


def entities_ahead(body: Body, span: Vector) -> list[Hit]:
    """Nearest first. A hitbox that it is inside of already is not hit."""
    sim, projectile, start = body.sim, body.entity, body.pos
    near = touching(sim, projectile.dimension, grown(swept(body.box, span), 1.0, 1.0, 1.0), _Targets(sim.game))
    if not near:
        return []
    spared = [projectile, *([] if "LeftOwner" in projectile.data else _shooting_party(sim, projectile))]
    margin = _MARGIN
    if sim.game.at_least("1.21.6"):  # The allowance grows over the first ticks.
        margin = min(max((ticks_lived(sim, projectile) - 2) / 20, 0.0), margin)
    found = [
        (entered[0], target.serial, target)
        for target in near
        if target not in spared and is_alive(target) and not target.data.get("Marker")
        if (entered := entry(grown(bounding_box(sim, target), margin, margin, margin), start, span)) and entered[0] >= 0
    ]
    return [Hit(along(start, span, share), target) for share, _, target in sorted(found)]


def next_hit(body: Body) -> Hit | None:
    if not (body.vx or body.vy or body.vz):
        return None
    block = first_block(body.terrain, body.pos, body.motion)
    entities = entities_ahead(body, between(body.pos, block.pos) if block else body.motion)
    return entities[0] if entities else block


def is_deflected(body: Body, hit: Hit) -> bool:
    """A breeze turns back all but wind."""
    if not hit.entity or "wind_charge" in body.entity.type or not is_a(body.sim, hit.entity, "deflects_projectiles"):
        return False
    body.scale(-0.5, -0.5)
    return True


def turn_along(body: Body, share: float = 0.2) -> None:
    entity = body.entity
    if body.vx or body.vy or body.vz:
        yaw, pitch = heading(*body.motion)
        entity.turn(
            f32(yaw - wrap_degrees(yaw - entity.yaw) * (1 - share)), f32(pitch - (pitch - entity.pitch) * (1 - share))
        )


def _thrust(body: Body) -> None:
    data = body.entity.data
    if "power" in data:
        x, y, z = [*data["power"], 0.0, 0.0, 0.0][:3]
        body.accelerate((x, y, z) if all(type(part) is float for part in (x, y, z)) else (0.0, 0.0, 0.0))
    elif data.get("acceleration_power") and (speed := hypot(*body.motion)) >= 1e-5:
        body.accelerate(body.motion, data["acceleration_power"] / speed)


def fly(body: Body) -> Hit | None:
    """Make a tick's flight, as far as what it hits."""
    game, flight = body.sim.game, FLIGHTS[body.entity.type]
    drag = flight.water_drag if body.water else f32(0.73) if body.entity.data.get("dangerous") else flight.drag
    slows_first = game.at_least("1.21.2") and not flight.moves_first
    mark_shot(body)
    if slows_first:
        body.pull_down(flight.gravity)
        _thrust(body)
        body.scale(drag, drag)
    hit = next_hit(body)
    if hit and is_deflected(body, hit):
        return None
    if flight.gravity:
        turn_along(body)
    if not hit:
        body.x, body.y, body.z = along(body.pos, body.motion, 1.0)
    elif slows_first:
        body.x, body.y, body.z = hit.pos
    if not slows_first and not hit:
        _thrust(body)
        body.scale(drag, drag)
        body.pull_down(gravity_of(game, flight.gravity))
    return hit


def fly_rocket(body: Body) -> Hit | None:
    mark_shot(body)
    if not body.entity.data["ShotAtAngle"]:
        body.scale(1.15, 1.0)
        body.vy += 0.04
    motion = body.motion
    body.move()
    body.vx, body.vy, body.vz = motion
    if body.hit_wall and not body.entity.data["ShotAtAngle"]:
        body.scale(1 / 1.15, 1.0)
    turn_along(body)
    return next_hit(body)


def fly_bullet(body: Body) -> Hit | None:
    mark_shot(body)
    if "Target" in body.entity.data:
        body.sim.left_out("A shulker bullet flies straight on: that it follows its target is not modelled")
    else:
        body.pull_down(0.04)
    hit = next_hit(body)
    body.x, body.y, body.z = along(body.pos, body.motion, 1.0)
    return hit
