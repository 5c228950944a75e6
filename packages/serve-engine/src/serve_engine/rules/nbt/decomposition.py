"""The singular value decomposition of a 3x3 matrix, rounded to 32 bits at every step.

The method is that of McAdams et al., "Computing the Singular Value Decomposition of 3x3 matrices with minimal branching
and elementary floating point operations" (2011): Jacobi sweeps with approximate Givens rotations diagonalise AᵀA, then
a QR factorisation by Givens rotations yields the scale. Packs do arithmetic through it, so the grouping of every sum
matters. Matrices are nine numbers, row by row; quaternions are x, y, z, w.
"""

from __future__ import annotations

import math
from array import array
from collections.abc import Sequence
from functools import lru_cache
from operator import add, itemgetter, mul

from mcf_lang.nbt import f32

Floats = Sequence[float]
HalfAngle = tuple[float, float]
"""The sine and cosine of half a rotation's angle."""

_SWEEPS = 5
_EPSILON = f32(1e-6)
_GAMMA = f32(3 + 2 * f32(math.sqrt(2)))
_IDENTITY = (0.0, 0.0, 0.0, 1.0)
_PLANES = ((0, 1), (0, 2), (1, 2))
_TERMS = [(3 * row + k, 3 * k + column) for k in range(3) for row in range(3) for column in range(3)]
_LEFT_FACTORS, _RIGHT_FACTORS = (itemgetter(*places) for places in zip(*_TERMS, strict=True))


def reciprocal(value: float) -> float:
    return f32(1 / value) if value else math.copysign(math.inf, value)


def half_angle(angle: float) -> HalfAngle:
    """For an angle within one turn."""
    half = f32(angle / 2)
    sine = f32(math.sin(half))
    cosine = f32(math.sqrt(f32(1 - f32(sine * sine))))
    return sine, -cosine if f32(half + f32(math.pi / 2)) >= f32(math.pi) else cosine


_QUARTER_PI = half_angle(f32(math.pi / 4))


def normalised(vector: Floats) -> Floats:
    total = 0.0
    for part in reversed(vector):
        total = f32(f32(part * part) + total)
    factor = reciprocal(f32(math.sqrt(total)))
    return array("f", [part * factor for part in vector])


def _sums(first: Floats, second: Floats) -> Floats:
    return array("f", [*map(add, first, second)])


def _terms(left: Floats, right: Floats) -> tuple[Floats, Floats, Floats]:
    terms = array("f", [*map(mul, _LEFT_FACTORS(left), _RIGHT_FACTORS(right))])
    return terms[:9], terms[9:18], terms[18:]


def _product(left: Floats, right: Floats) -> Floats:
    first, second, third = _terms(left, right)
    return _sums(first, _sums(second, third))


def _transposed(matrix: Floats) -> Floats:
    return [*matrix[0::3], *matrix[1::3], *matrix[2::3]]


def _turned(quaternion: Floats, p: int, q: int, angle: HalfAngle) -> Floats:
    """The quaternion times a rotation that takes axis p towards axis q."""
    turn = [0.0, 0.0, 0.0, angle[1]]
    turn[3 - p - q] = angle[0] if q == p + 1 else -angle[0]
    (x, y, z, w), (a, b, c, d) = quaternion, turn
    total: Floats = array("f", (-z * b, z * a, z * d, -z * c))
    for terms in ((y * c, y * d, -y * a, -y * b), (x * d, -x * c, x * b, -x * a), (w * a, w * b, w * c, w * d)):
        total = _sums(array("f", terms), total)
    return total


def _givens(p: int, q: int, angle: HalfAngle) -> Floats:
    sine, cosine = angle
    matrix = [1.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 1.0]
    matrix[4 * p] = matrix[4 * q] = f32(f32(cosine * cosine) - f32(sine * sine))
    matrix[3 * q + p] = f32(2 * sine * cosine)
    matrix[3 * p + q] = -matrix[3 * q + p]
    return matrix


def _rotation_matrix(quaternion: Floats) -> Floats:
    x, y, z, w = quaternion
    xx, yy, zz, ww = array("f", (x * x, y * y, z * z, w * w))
    xy, xz, yz, xw, yw, zw = (2 * term for term in array("f", (x * y, x * z, y * z, x * w, y * w, z * w)))
    first, second, third = f32(f32(ww + xx) - zz) - yy, f32(f32(yy - zz) + ww) - xx, f32(f32(zz - yy) - xx) + ww
    return array("f", (first, xy - zw, xz + yw, xy + zw, second, yz - xw, xz - yw, yz + xw, third))


def _unit(sine: float, cosine: float) -> HalfAngle:
    sine, cosine = normalised((sine, cosine))
    return sine, cosine


def _diagonalise(symmetric: Floats) -> tuple[Floats, Floats]:
    """The nearly diagonal matrix, and the rotation that makes it so."""
    rotation: Floats = _IDENTITY
    for p, q in _PLANES * _SWEEPS:
        above, below = symmetric[3 * p + q], symmetric[3 * q + p]
        if (above or below) and f32(f32(above * above) + f32(below * below)) > _EPSILON:
            sine, cosine = f32(f32(above + below) / 2), f32(2 * f32(symmetric[4 * p] - symmetric[4 * q]))
            angle = _unit(sine, cosine) if f32(f32(_GAMMA * sine) * sine) < f32(cosine * cosine) else _QUARTER_PI
            rotation = _turned(rotation, p, q, angle)
            givens = _givens(p, q, angle)
            symmetric = _product(_transposed(givens), _product(symmetric, givens))
    return symmetric, normalised(rotation)


def _eliminating(pivot: float, other: float) -> HalfAngle:
    length = f32(math.hypot(pivot, other))
    sine, cosine = other if length > _EPSILON else 0.0, f32(abs(pivot) + max(length, _EPSILON))
    return _unit(cosine, sine) if pivot < 0 else _unit(sine, cosine)


@lru_cache(maxsize=1024)
def decompose(packed: bytes) -> tuple[Floats, Floats, Floats]:
    """The left rotation, scale and right rotation of a matrix, which is packed so that the cache tells -0 from 0."""
    matrix: Floats = array("f", packed)
    squares, right = _diagonalise(_product(_transposed(matrix), matrix))
    first, second, third = _terms(matrix, _rotation_matrix(right))
    matrix = _sums(_sums(first, second), third)
    left: Floats = _IDENTITY
    for p, q in _PLANES:
        if squares[4 * p] < 1e-6:  # That column is empty, so the entry above the diagonal is cleared instead.
            angle = _eliminating(matrix[4 * q], -matrix[3 * p + q])
        else:
            angle = _eliminating(matrix[4 * p], matrix[3 * q + p])
        left = _turned(left, p, q, angle)
        matrix = _product(_transposed(_givens(p, q, angle)), matrix)
    return left, matrix[0::4], (-right[0], -right[1], -right[2], right[3])
