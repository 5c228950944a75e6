"""Positions and rotations, as closures over a source."""

from __future__ import annotations

from collections.abc import Callable
from math import floor, nan

from mcf_lang.arguments import values
from mcf_lang.nbt import f32
from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import at_eyes
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Vector

Position = Callable[[Source], Vector]
BlockPosition = Callable[[Source], BlockPos]
Rotation = Callable[[Source], tuple[float, float]]


def anchor_point(sim: Simulation, source: Source) -> Vector:
    return at_eyes(sim, source.entity, source.pos) if source.eyes and source.entity else source.pos


def position(sim: Simulation, written: values.Coordinates) -> Position:
    x, y, z = float(written.x), float(written.y), float(written.z)
    relative_x, relative_y, relative_z = written.relative
    game = sim.game
    yaw = pitch = dx = dy = dz = nan

    def local(source: Source) -> Vector:
        nonlocal yaw, pitch, dx, dy, dz
        if source.yaw != yaw or source.pitch != pitch:  # A ray keeps its direction from step to step.
            yaw, pitch = source.yaw, source.pitch
            left, up, forward = local_axes(yaw, pitch, game)
            dx = forward[0] * z + up[0] * y + left[0] * x
            dy = forward[1] * z + up[1] * y + left[1] * x
            dz = forward[2] * z + up[2] * y + left[2] * x
        origin = anchor_point(sim, source) if source.eyes else source.pos
        return origin[0] + dx, origin[1] + dy, origin[2] + dz

    def absolute(source: Source) -> Vector:
        pos = source.pos
        return (x + pos[0] if relative_x else x, y + pos[1] if relative_y else y, z + pos[2] if relative_z else z)

    return local if written.local else absolute


def block_position(sim: Simulation, written: values.Coordinates) -> BlockPosition:
    if not any(written.relative):
        fixed = block_of((written.x, written.y, written.z))
        return lambda source: fixed
    here = all(written.relative) and not (written.local or written.x or written.y or written.z)
    exact = position(sim, written)

    def run(source: Source) -> BlockPos:
        x, y, z = pos = source.pos if here else exact(source)
        return (floor(x), floor(y), floor(z)) if x * x + y * y + z * z < 4e18 else block_of(pos)

    return run


def yaw_of(angle: values.Angle, source: Source) -> float:
    return f32(angle.degrees + source.yaw if angle.relative else angle.degrees)


def rotation(written: values.Rotation) -> Rotation:
    yaw, pitch = written.yaw, written.pitch
    relative_yaw, relative_pitch = written.relative

    def run(source: Source) -> tuple[float, float]:
        return f32(yaw + source.yaw if relative_yaw else yaw), f32(pitch + source.pitch if relative_pitch else pitch)

    return run
