"""Teleporting and turning."""

from __future__ import annotations

from math import fmod, isfinite

from msgspec import structs

from mcf_lang.nbt import f32
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.angles import look_at, wrap_degrees
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.body import at_eyes
from serve_engine.rules.entities.hanging import HANGING, hang, on_the_grid
from serve_engine.rules.entities.interpolation import before_move, note_move
from serve_engine.rules.environment.chunks import reach
from serve_engine.rules.nbt.values import STILL, TRUE
from serve_engine.state.entities import PLAYER, Entity, Vector
from serve_engine.state.world import NETHER, OVERWORLD

Angles = tuple[float, float]
ABSOLUTE = (False, False, False)
_SURELY_ABOVE_THE_VOID = -64


def require_in_bounds(pos: Vector) -> None:
    x, y, z = pos
    if not (-3e7 <= x < 3e7 and -2e7 <= y < 2e7 and -3e7 <= z < 3e7):
        raise CommandFailed(f"The position {x:g} {y:g} {z:g} is outside the world")


def notice_dimension(sim: Simulation, player: Entity, left: str, last_pos: Vector) -> None:
    sim.trigger(player, "minecraft:changed_dimension", origin=left, destination=player.dimension)
    start = player.hidden.get("entered_nether")
    if start and (left, player.dimension) == (NETHER, OVERWORLD):
        sim.trigger(player, "minecraft:nether_travel", start=tuple(start))
    player.update_hidden(entered_nether=list(last_pos) if (left, player.dimension) == (OVERWORLD, NETHER) else None)


def turn(entity: Entity, yaw: float, pitch: float) -> None:
    """An angle that is not finite is ignored, as in the game."""
    yaw, pitch = yaw if isfinite(yaw) else entity.yaw, fmod(pitch, 360) if isfinite(pitch) else entity.pitch
    entity.turn(yaw, pitch if -90 <= pitch <= 90 else 90.0 if pitch > 0 else -90.0)


def rotate(sim: Simulation, entity: Entity, yaw: float, pitch: float) -> None:
    """A turn that players see, as they see a teleport."""
    seen = before_move(entity)
    turn(entity, yaw, pitch)
    if seen:
        note_move(sim, entity, seen)


def anchored(sim: Simulation, entity: Entity, eyes: bool) -> Vector:
    return at_eyes(sim, entity, entity.pos) if eyes else entity.pos


def face(sim: Simulation, entity: Entity, target: Vector, from_eyes: bool) -> None:
    rotate(sim, entity, *look_at(anchored(sim, entity, from_eyes), target))


class Teleporter:
    """Teleports for one command, which fixes the parts of the destination that were written with `~` or `^`.

    From 1.21.2 the game turns such a part into an offset from the entity and adds it back. So a relative yaw is not
    wrapped, and motion survives along relative axes only.
    """

    def __init__(
        self, sim: Simulation, axes: tuple[bool, bool, bool] = ABSOLUTE, angles: tuple[bool, bool] = (False, False)
    ) -> None:
        self._sim = sim
        self._by_offset = sim.game.at_least("1.21.2")
        self._axes = axes if self._by_offset else ABSOLUTE
        self._angles = angles if self._by_offset else (False, False)

    def send(self, entity: Entity, dimension: str, pos: Vector, rotation: Angles | None) -> None:
        require_in_bounds(pos)
        if self._sim.runner.typed_feedback is not None and entity.type != PLAYER:
            reach(self._sim, dimension, pos)
        origin, yaw, pitch = entity.pos, entity.yaw, entity.pitch
        left = entity.dimension
        same_dimension = dimension == left
        along_x, along_y, along_z = self._axes
        if same_dimension and (along_x or along_y or along_z):
            (x, y, z), (x0, y0, z0) = pos, origin
            pos = x0 + (x - x0) if along_x else x, y0 + (y - y0) if along_y else y, z0 + (z - z0) if along_z else z
        if entity.vehicle and (self._by_offset or entity.type == PLAYER or not same_dimension):
            riding.dismount(self._sim, entity)
        if not same_dimension and entity.type != PLAYER:
            if not entity.present:
                return
            entity = self._renew(entity)
        seen = before_move(entity) if same_dimension else None
        entity.move(on_the_grid(entity.type, pos), dimension)
        if rotation is not None or not self._by_offset:
            self._turn(entity, *(rotation or (yaw, pitch)))
        if seen:
            note_move(self._sim, entity, seen)
        data = entity.data
        if not data["OnGround"] or data["Motion"] != STILL:
            x_speed, _, z_speed = data["Motion"]
            kept = not self._by_offset
            motion = [x_speed if kept or along_x else 0.0, 0.0, z_speed if kept or along_z else 0.0]
            entity.advance({**data, "OnGround": TRUE, "Motion": motion})
        if entity.passengers:
            self._carry(entity, origin, (f32(entity.yaw - yaw), f32(entity.pitch - pitch)))
        if entity.type in HANGING:
            hang(self._sim, entity, {})
        if entity.vehicle or entity.passengers or pos[1] < _SURELY_ABOVE_THE_VOID:
            self._sim.world.entities.awake[entity.uuid] = entity
        if left != dimension and entity.type == PLAYER:
            notice_dimension(self._sim, entity, left, origin)

    def _renew(self, old: Entity) -> Entity:
        """Only a player changes dimension. Anything else is saved and made anew, and `@s` stays the removed one."""
        world, state = self._sim.world, old.state()
        world.entities.remove(old)
        old.set_riding(None, ())
        return world.entities.add(structs.replace(state, hidden={"joined": world.time}))

    def _turn(self, entity: Entity, yaw: float, pitch: float) -> None:
        by_yaw, by_pitch = self._angles
        yaw = f32(entity.yaw + wrap_degrees(f32(yaw - entity.yaw))) if by_yaw else wrap_degrees(yaw)
        pitch = f32(entity.pitch + wrap_degrees(f32(pitch - entity.pitch))) if by_pitch else wrap_degrees(pitch)
        turn(entity, yaw, pitch)

    def _carry(self, vehicle: Entity, origin: Vector, turned: Angles) -> None:
        """Bring the passengers along. From 1.21.2 they keep their offset from the vehicle, and turn with it."""
        for rider in riding.riders(self._sim.world, vehicle):
            start = rider.pos
            if self._by_offset:
                if rider.dimension != vehicle.dimension and rider.type != PLAYER:
                    rider = self._renew(rider)
                x, y, z = (now + (at - was) for now, at, was in zip(vehicle.pos, start, origin, strict=True))
                rider.move((x, y, z), vehicle.dimension)
                turn(rider, f32(rider.yaw + turned[0]), f32(rider.pitch + turned[1]))
                self._carry(rider, start, turned)
            elif rider.dimension != vehicle.dimension:
                riding.dismount(self._sim, rider)
        if not self._by_offset:
            riding.seat_riders(self._sim, vehicle)
