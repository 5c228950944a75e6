"""Block positions, and the steps between neighbours."""

from serve_engine.rules.core.java_numbers import floor_int
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Vector

STEPS = {
    "down": (0, -1, 0), "up": (0, 1, 0), "north": (0, 0, -1), "south": (0, 0, 1), "west": (-1, 0, 0), "east": (1, 0, 0),
}  # fmt: skip
SIDES = tuple(STEPS)
OPPOSITE = dict(zip(SIDES, ("up", "down", "south", "north", "east", "west"), strict=True))
AXIS_OF = dict(zip(SIDES, "yyzzxx", strict=True))
BY_YAW = ("south", "west", "north", "east")
"""The level ones, a quarter turn apart from a yaw of 0. Paintings are numbered so."""
CLOCKWISE = dict(zip(BY_YAW, (*BY_YAW[1:], BY_YAW[0]), strict=True))
ANTICLOCKWISE = {after: before for before, after in CLOCKWISE.items()}


def yaw_of(side: str) -> float:
    """The game gives up and down that of east."""
    return 90.0 * BY_YAW.index(side) if side in BY_YAW else 270.0


def block_of(pos: Vector) -> BlockPos:
    return floor_int(pos[0]), floor_int(pos[1]), floor_int(pos[2])


def beside(pos: BlockPos, side: str, distance: int = 1) -> BlockPos:
    x, y, z = STEPS[side]
    return pos[0] + x * distance, pos[1] + y * distance, pos[2] + z * distance


def centre_of(pos: BlockPos) -> Vector:
    return pos[0] + 0.5, pos[1] + 0.5, pos[2] + 0.5
