"""Items, experience orbs and primed TNT."""

from __future__ import annotations

from collections.abc import Callable
from math import dist, floor, hypot

from mcf_lang.nbt import Compound, Short, f32
from serve_engine.rules.blocks.materials import FULL_CUBE
from serve_engine.rules.core.positions import STEPS
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import eye_height, is_alive
from serve_engine.rules.entities.kinds import DESPAWN_AGE, ITEM, NEVER_AGES, NEVER_PICKED_UP
from serve_engine.rules.entities.nearby import grown
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.explosions import Explosion, explode
from serve_engine.rules.physics.rays import between
from serve_engine.state.entities import Entity

_DRAG, _WATER_DRAG, _LAVA_DRAG = f32(0.98), f32(0.99), f32(0.95)
_BUOYANCY, _FASTEST_RISE = f32(5e-4), f32(0.06)
_STANDSTILL = 1e-6
_ORB_RANGE = 8.0


def age(sim: Simulation, item: Entity, write: Callable[[Entity, Compound], None] = Entity.advance) -> None:
    """Count a tick of an item's or an orb's life."""
    data = item.data.copy()
    ticks, delay, is_orb = data["Age"], data.get("PickupDelay"), item.type != ITEM
    if ticks + 1 >= DESPAWN_AGE or not (is_orb or "Item" in data):
        discard(sim, item)
        return
    if ages := ticks != NEVER_AGES or is_orb:
        data["Age"] = Short(ticks + 1)
    if waits := delay and 0 < delay != NEVER_PICKED_UP:
        data["PickupDelay"] = Short(data["PickupDelay"] - 1)
    if ages or waits:
        write(item, data)


def _float_up(body: Body, drag: float) -> None:
    body.scale(drag, 1.0)
    if body.vy < _FASTEST_RISE:
        body.vy += _BUOYANCY


def _is_buried(body: Body) -> bool:
    return any(cell[3].boxes for cell in body.inside) and not body.terrain.is_free(grown(body.box, -1e-7, -1e-7, -1e-7))


def _squeeze_out(body: Body) -> None:
    """Toward the nearest open side of the block that it is in, or else upward."""
    centre = body.x, body.y + body.height / 2, body.z
    x, y, z = map(floor, centre)
    exits = [
        (sum((1 - part % 1 if way > 0 else part % 1) for part, way in zip(centre, step, strict=True) if way), step)
        for side, step in STEPS.items()
        if side != "down" and body.terrain.at(x + step[0], y + step[1], z + step[2]).boxes != FULL_CUBE
    ]
    step = min(exits, key=lambda it: it[0])[1] if exits else STEPS["up"]
    speed = body.sim.world.random.random() * 0.2 + 0.1
    body.vx, body.vy, body.vz = (way * speed if way else old * 0.75 for way, old in zip(step, body.motion, strict=True))


def _slide(body: Body, upright_drag: float) -> None:
    if body.on_ground and (body.vx or body.vz):
        body.scale(f32(body.under(0.999999)[3].friction * _DRAG), upright_drag)
        come_to_rest(body)
    else:
        body.scale(_DRAG, upright_drag)


def come_to_rest(body: Body) -> None:
    """The game lets a speed dwindle for ever. What is left here would not add up to a hair's breadth."""
    if abs(body.vx) < _STANDSTILL and abs(body.vz) < _STANDSTILL:
        body.vx = body.vz = 0.0


def move_item(body: Body) -> None:
    if body.inside:
        body.drift()
    if body.water > 0.1 or body.lava > 0.1:
        _float_up(body, _WATER_DRAG if body.water else _LAVA_DRAG)
    else:
        body.pull_down(0.04)
    if body.inside and _is_buried(body):
        _squeeze_out(body)
        body.x, body.y, body.z = body.x + body.vx, body.y + body.vy, body.z + body.vz
    else:
        body.move()
    _slide(body, 0.98)


def move_orb(body: Body) -> None:
    sim = body.sim
    body.drift()
    if body.terrain.is_under_water(body.x, body.y + body.height * 0.85, body.z):
        _float_up(body, _WATER_DRAG)
    else:
        body.pull_down(0.03)
    if _is_buried(body):
        _squeeze_out(body)
    if player := player_near_orb(sim, body.entity):
        x, y, z = player.pos
        toward = between(body.pos, (x, y + eye_height(sim, player) / 2, z))
        if 0 < (distance := hypot(*toward)) < _ORB_RANGE:
            body.accelerate(toward, (1 - distance / _ORB_RANGE) ** 2 * 0.1 / distance)
    body.move()
    _slide(body, 0.98)
    if body.on_ground and body.impact[0] < -0.031 and sim.game.at_least("1.21.5"):
        body.vy = -body.impact[0] * 0.4


def player_near_orb(sim: Simulation, orb: Entity) -> Entity | None:
    """The nearest, if it may be near enough to draw the orb."""
    players = [
        it
        for it in sim.world.entities.players.values()
        if dist(it.pos, orb.pos) < 2 * _ORB_RANGE
        and it.dimension == orb.dimension
        and is_alive(it)
        and not is_spectator(it)
    ]
    return min(players, key=lambda player: dist(player.pos, orb.pos)) if players else None


def move_tnt(body: Body) -> None:
    body.pull_down(0.04)
    body.move()
    body.scale(0.98, 0.98)
    if body.on_ground:
        body.scale(0.7, -0.5)
    body.drift()


def burn_fuse(sim: Simulation, tnt: Entity) -> None:
    if tnt.data["fuse"] > 1:
        tnt.update(fuse=Short(tnt.data["fuse"] - 1))
        return
    discard(sim, tnt)
    if sim.rule("tnt_explodes"):
        x, y, z = tnt.pos
        centre = x, y + sim.game.entities[tnt.type].height / 16, z
        explode(sim, Explosion(tnt.dimension, centre, tnt.data.get("explosion_power", 4.0), tnt, origin(sim, tnt)))
