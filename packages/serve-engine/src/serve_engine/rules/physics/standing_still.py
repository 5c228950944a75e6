"""A mob that a pack teleports every tick has no speed, and makes the same empty step wherever nothing touches it."""

from __future__ import annotations

from typing import NamedTuple

from mcf_lang.nbt import Compound
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.exposure import RAIN_SENSITIVE
from serve_engine.rules.physics.terrain import Terrain
from serve_engine.state.entities import PLAYER, Entity

_OUTCOME = ("Motion", "OnGround")


class _Step(NamedTuple):
    data: Compound
    hidden: Compound
    half: float
    height: float
    changes: Compound


def remember_step(body: Body, before: Compound) -> None:
    """For a living body that has made its step, from the data `before`."""
    entity = body.entity
    if any(before["Motion"]) or body.inside or body.restless or body.origin is not body.start:
        return
    changes = {key: entity.data[key] for key in _OUTCOME if entity.data[key] != before[key]}
    is_plain = entity.type != PLAYER and entity.type not in RAIN_SENSITIVE and not (entity.vehicle or entity.passengers)
    if is_plain and before | changes == entity.data:
        entity.last_step = _Step(before, entity.hidden, body.half, body.height, changes)


def repeat_step(entity: Entity, terrain: Terrain) -> bool | None:
    """Whether it is at rest after the step, or None if the step has to be worked out."""
    step: _Step = entity.last_step
    if step.hidden is not entity.hidden or entity.vehicle or entity.passengers or step.data != entity.data:
        return None
    (x, y, z), half = entity.pos, step.half
    if terrain.cells(x - half, y, z - half, x + half, y + step.height, z + half):
        return None
    if step.changes:
        entity.advance(entity.data | step.changes)
    return not step.changes
