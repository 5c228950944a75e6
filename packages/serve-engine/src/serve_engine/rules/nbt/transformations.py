"""The `transformation` of a display entity, which the game saves decomposed however it was written."""

from __future__ import annotations

import math
from array import array
from functools import lru_cache

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Float, Tag, f32
from serve_engine.rules.nbt.decomposition import Floats, decompose, half_angle, normalised, reciprocal

_TURN = 2 * math.pi


def floats(tag: Tag, size: int) -> Floats | None:
    """A list of numbers of any type. The game ignores those beyond the size."""
    if not isinstance(tag, list) or len(tag) < size:
        return None
    try:
        return array("f", tag[:size])
    except TypeError:
        return None


def read_transformation(game: Game, tag: Tag) -> Compound | None:
    if type(tag) is dict:
        translation, scale = floats(tag.get("translation"), 3), floats(tag.get("scale"), 3)
        left, right = _rotation(game, tag.get("left_rotation")), _rotation(game, tag.get("right_rotation"))
        if not (translation and scale and left and right):
            return None
    elif matrix := floats(tag, 16):
        factor = reciprocal(matrix[15])
        scaled = array("f", [entry * factor for entry in matrix[:12]])
        translation = scaled[3::4]
        del scaled[3::4]
        left, scale, right = decompose(scaled.tobytes())
    else:
        return None
    return {
        "translation": _saved(*translation),
        "left_rotation": _saved(*left),
        "scale": _saved(*scale),
        "right_rotation": _saved(*right),
    }


@lru_cache(maxsize=1024)
def _saved(*numbers: float) -> list[Float]:
    """A saved zero has no sign. Most writes leave most parts as they were."""
    return [Float(number + 0.0) for number in numbers]


@lru_cache(maxsize=1024)
def _unit(*quaternion: float) -> Floats:
    return normalised(quaternion)


def _rotation(game: Game, tag: Tag) -> Floats | None:
    if type(tag) is not dict:
        quaternion = floats(tag, 4)
        return _unit(*quaternion) if quaternion and game.at_least("1.21") else quaternion
    axis, angles = floats(tag.get("axis"), 3), floats([tag.get("angle")], 1)
    if not axis or not angles:
        return None
    if not math.isfinite(angles[0]):
        return [math.nan] * 4
    sine, cosine = half_angle(f32(angles[0] % _TURN))
    return array("f", [*(part * sine for part in axis), cosine])
