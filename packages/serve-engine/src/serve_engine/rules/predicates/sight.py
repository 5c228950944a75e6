"""What can be seen from where: smoke, and the entity that a player looks at."""

from __future__ import annotations

import math
from collections.abc import Iterable

from mcf_lang.game import Box, Game
from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import at_eyes, bounding_box
from serve_engine.rules.physics.rays import between, entry, first_block
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, Vector

_REACH = 100
_MARGIN = 0.01


def _boxes(game: Game, state: BlockState) -> tuple[Box, ...]:
    return game.blocks[state.id].collision_boxes(state.properties) if state.index else ()


def is_smokey(sim: Simulation, dimension: str, pos: BlockPos) -> bool:
    """Smoke rises five blocks from a lit campfire, and passes one obstacle only if that sits right on the fire."""
    x, y, z = pos

    def is_fire(depth: int) -> bool:
        state = sim.world.blocks[dimension].get(x, y - depth, z)
        return state.id.endswith("campfire") and state.properties["lit"] == "true"

    for depth in range(1, 6):
        if is_fire(depth):
            return True
        boxes = _boxes(sim.game, sim.world.blocks[dimension].get(x, y - depth, z))
        if any(max(box[0], box[2]) < 0.625 and min(box[3], box[5]) > 0.375 for box in boxes):
            return is_fire(depth + 1)
    return False


def _eyes(sim: Simulation, entity: Entity) -> Vector:
    return at_eyes(sim, entity, entity.pos)


def looked_at(sim: Simulation, player: Entity) -> Entity | None:
    """The nearest entity on the line of the player's view, unless blocks stand between their eyes."""
    target = first_in_line(sim, player, sim.world.entities)
    is_seen = target and not _is_blocked(sim, player.dimension, _eyes(sim, player), _eyes(sim, target))
    return target if is_seen else None


def first_in_line(sim: Simulation, player: Entity, entities: Iterable[Entity]) -> Entity | None:
    eye_x, _, eye_z = start = _eyes(sim, player)
    x, y, z = local_axes(player.yaw, player.pitch, sim.game)[2]
    span = x * _REACH, y * _REACH, z * _REACH
    nearest, target = math.inf, None
    for entity in entities:
        west, _, north, east, _, south = box = bounding_box(sim, entity)
        # Seen from above, most boxes are further to one side of the line than they are wide.
        if abs((west - eye_x) * z - (north - eye_z) * x) > east - west + south - north + _MARGIN:
            continue
        distance, _face = entry(box, start, span) or (0.0, "")
        if not 0 < distance < nearest or entity is player or entity.dimension != player.dimension:
            continue
        if not is_spectator(entity):
            nearest, target = distance, entity
    return target


def _is_blocked(sim: Simulation, dimension: str, start: Vector, end: Vector) -> bool:
    return math.dist(start, end) > 128 or bool(first_block(terrain_of(sim, dimension), start, between(start, end)))
