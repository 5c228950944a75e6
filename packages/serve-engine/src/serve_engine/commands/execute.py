"""The stages of `execute` that change who, where and which way; and its test of entities."""

from __future__ import annotations

from collections.abc import Callable
from math import floor, isfinite

from serve_engine.commands.registry import condition, modifier
from serve_engine.interpreter.parts import Part, Targets, Truth
from serve_engine.rules.coordinates import Position, Rotation, anchor_point
from serve_engine.rules.core.angles import look_at
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import at_eyes
from serve_engine.rules.selectors import EntityQuery
from serve_engine.state.entities import Entity

Move = Callable[[Source], Source]


def _for_each(targets: EntityQuery, change: Callable[[Source, Entity], Source]) -> Part:
    if targets.is_self:
        return Part("move", lambda source: source.entity and change(source, source.entity))
    return Targets(targets.find, change, targets.need).as_part(targets.single)


@modifier("as <targets>")
def run_as(targets: EntityQuery) -> Part:
    return _for_each(targets, Source.with_entity)


@modifier("at <targets>")
def run_at(targets: EntityQuery) -> Part:
    return Part("move", Source.at) if targets.is_self else _for_each(targets, Source.at)


@modifier("positioned as <targets>")
def positioned_as(targets: EntityQuery) -> Part:
    return _for_each(targets, lambda source, entity: source.with_pos(entity.pos))


@modifier("rotated as <targets>")
def rotated_as(targets: EntityQuery) -> Part:
    return _for_each(targets, lambda source, entity: source.with_rotation(entity.yaw, entity.pitch))


@modifier("facing entity <targets> <anchor>")
def facing_entity(sim: Simulation, targets: EntityQuery, anchor: str) -> Part:
    def face(source: Source, entity: Entity) -> Source:
        target = at_eyes(sim, entity, entity.pos) if anchor == "eyes" else entity.pos
        return source.with_rotation(*look_at(anchor_point(sim, source), target))

    return _for_each(targets, face)


@modifier("facing <pos>")
def facing(sim: Simulation, pos: Position) -> Move:
    return lambda source: source.with_rotation(*look_at(anchor_point(sim, source), pos(source)))


@modifier("positioned <pos>")
def positioned(pos: Position) -> Move:
    # The game also moves the anchor back to the feet.
    return lambda source: Source(
        source.entity, pos(source), source.yaw, source.pitch, source.dimension, False, source.feedback, source.sinks
    )


@modifier("rotated <rotation>")
def rotated(rotation: Rotation) -> Move:
    return lambda source: source.with_rotation(*rotation(source))


@modifier("anchored <anchor>")
def anchored(anchor: str) -> Move:
    return lambda source: source.replace(eyes=anchor == "eyes")


@modifier("align <axes>")
def align(axes: str) -> Move:
    chosen = ["xyz".index(axis) for axis in axes]

    def run(source: Source) -> Source:
        pos = [*source.pos]
        for axis in chosen:
            if isfinite(pos[axis]):
                pos[axis] = float(floor(pos[axis]))
        return source.with_pos((pos[0], pos[1], pos[2]))

    return run


@condition("entity <entities>")
def if_entity(entities: EntityQuery) -> Part:
    find = entities.find
    return Part("condition", lambda source: len(find(source)), shortcut=Truth(entities.exists, entities.own_tag))
