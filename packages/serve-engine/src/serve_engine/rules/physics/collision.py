"""How far a box gets among other boxes."""

from __future__ import annotations

from math import ceil, floor, inf

from mcf_lang.game import Box
from serve_engine.rules.blocks.materials import FULL_CUBE
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.kinds import BOATS
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.environment.border import border_edges
from serve_engine.rules.physics.terrain import Terrain
from serve_engine.state.entities import Entity, Vector

SKIN = 1e-7
SOLID_TYPES = BOATS | {"minecraft:shulker"}
_LONG_STEP = 8.0


def swept(box: Box, step: Vector) -> Box:
    x1, y1, z1, x2, y2, z2 = box
    dx, dy, dz = step
    return (
        x1 + dx if dx < 0 else x1, y1 + dy if dy < 0 else y1, z1 + dz if dz < 0 else z1,
        x2 + dx if dx > 0 else x2, y2 + dy if dy > 0 else y2, z2 + dz if dz > 0 else z2,
    )  # fmt: skip


def shifted(box: Box, x: float, y: float, z: float) -> Box:
    return box[0] + x, box[1] + y, box[2] + z, box[3] + x, box[4] + y, box[5] + z


def obstacles(terrain: Terrain, box: Box, step: Vector, walks_on_snow: bool = False) -> list[Box]:
    dx, dy, dz = step
    if abs(dx) + abs(dz) > _LONG_STEP and ((dx and dz) or dy):
        return _obstacles_by_axis(terrain, box, step, walks_on_snow)
    x1, y1, z1, x2, y2, z2 = swept(box, step)
    found = []
    for x, y, z, matter in terrain.cells(x1, y1 - 0.5, z1, x2, y2, z2):  # A fence is taller than its block.
        bears = matter.is_platform and box[1] > y + 1 - 1e-5 and (walks_on_snow or matter.kind == "scaffolding")
        for a, b, c, d, e, f in FULL_CUBE if bears else matter.boxes:
            found.append((x + a, y + b, z + c, x + d, y + e, z + f))
    return found


def _obstacles_by_axis(terrain: Terrain, box: Box, step: Vector, walks_on_snow: bool) -> list[Box]:
    """Only those along the three legs of a long step, whose whole volume would take long to search."""
    dx, dy, dz = step
    found: list[Box] = []
    across = [(0.0, 0.0, dz), (dx, 0.0, 0.0)]
    for leg in ((0.0, dy, 0.0), *(across if abs(dx) < abs(dz) else reversed(across))):
        found += obstacles(terrain, box, leg, walks_on_snow)
        box = shifted(box, *slide(found, box, leg))
    return found


def solid_entities(sim: Simulation, entity: Entity, box: Box, step: Vector) -> list[Box]:
    near = touching(sim, entity.dimension, grown(swept(box, step), SKIN, SKIN, SKIN), SOLID_TYPES)
    return [bounding_box(sim, it) for it in near if it is not entity and it.vehicle != entity.uuid]


def border_walls(sim: Simulation, entity: Entity) -> list[Box]:
    """They stand on whole blocks, and hold only what is inside them."""
    west, north, east, south = border_edges(sim, entity.dimension)
    return [
        (-inf, -inf, -inf, floor(west), inf, inf), (ceil(east), -inf, -inf, inf, inf, inf),
        (-inf, -inf, -inf, inf, inf, floor(north)), (-inf, -inf, ceil(south), inf, inf, inf),
    ]  # fmt: skip


def mention_border(sim: Simulation, projectile: Entity, start: Vector) -> None:
    west, north, east, south = border_edges(sim, projectile.dimension)
    was_inside, is_inside = (west <= x < east and north <= z < south for x, _, z in (start, projectile.pos))
    if was_inside and not is_inside and sim.game.at_least("1.21.2"):
        sim.left_out("A projectile flew through the world border: that it hits it is not modelled")


def _reach(boxes: list[Box], box: Box, axis: int, distance: float) -> float:
    if -SKIN < distance < SKIN:
        return 0.0
    u, v, forward = (axis + 1) % 3, (axis + 2) % 3, distance > 0
    u1, u2, v1, v2 = box[u] + SKIN, box[u + 3] - SKIN, box[v] + SKIN, box[v + 3] - SKIN
    for other in boxes:
        if other[u] < u2 and other[u + 3] > u1 and other[v] < v2 and other[v + 3] > v1:
            gap = other[axis] - box[axis + 3] if forward else other[axis + 3] - box[axis]
            if -SKIN <= gap < distance if forward else SKIN >= gap > distance:
                distance = gap
    return distance


def slide(boxes: list[Box], box: Box, step: Vector) -> Vector:
    """Upright first, then along the longer of the level axes."""
    dx, dy, dz = step
    if dy := _reach(boxes, box, 1, dy):
        box = shifted(box, 0.0, dy, 0.0)
    if abs(dx) < abs(dz):
        dz = _reach(boxes, box, 2, dz)
        dx = dx and _reach(boxes, shifted(box, 0.0, 0.0, dz), 0, dx)
    elif dx:
        dx = _reach(boxes, box, 0, dx)
        dz = dz and _reach(boxes, shifted(box, dx, 0.0, 0.0), 2, dz)
    return dx, dy, dz


def step_up(boxes: list[Box], box: Box, step: Vector, made: Vector, height: float) -> Vector:
    """The step onto the lowest ledge that lets it get further than it `made` on the level."""
    sunk = min(made[1], 0.0)
    box = shifted(box, 0.0, sunk, 0.0)
    for rise in sorted({other[4] - box[1] for other in boxes if 0 < other[4] - box[1] <= height}):
        x, y, z = slide(boxes, box, (step[0], rise, step[2]))
        if x * x + z * z > made[0] * made[0] + made[2] * made[2]:
            return x, y + sunk, z
    return made
