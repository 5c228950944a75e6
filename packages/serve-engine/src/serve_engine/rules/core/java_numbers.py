"""Java's conversions from floating point to integers."""

from math import floor, isfinite

from mcf_lang.arguments.values import Range
from mcf_lang.nbt import INTEGER_BITS, Long, wrap

INT_MIN, INT_MAX = -(2**31), 2**31 - 1
LONG_MIN, LONG_MAX = -(2**63), 2**63 - 1


def to_int(value: float) -> int:
    """`(int) value`: toward zero, saturating, and 0 for NaN."""
    if INT_MIN <= value <= INT_MAX:
        return int(value)
    return 0 if value != value else INT_MAX if value > 0 else INT_MIN


def to_long(value: float) -> int:
    if LONG_MIN <= value <= LONG_MAX:
        return int(value)
    return 0 if value != value else LONG_MAX if value > 0 else LONG_MIN


def floor_int(value: float) -> int:
    """Rounds down, then saturates."""
    return floor(value) if INT_MIN <= value <= INT_MAX else to_int(value)


def floor_int_wrapping(value: float) -> int:
    """The game's older floor, which casts first and then subtracts one: below the range it wraps to the top."""
    return INT_MAX if value < INT_MIN else floor_int(value)


def as_integer(kind: type, number: float) -> int:
    """A number tag as one of an integer type: a fraction is rounded down, and what does not fit wraps."""
    if isinstance(number, float):
        number = to_long(floor(number) if isfinite(number) else number) if kind is Long else floor_int(number)
    result: int = kind(wrap(number, INTEGER_BITS[kind]))
    return result


def bounds(range: Range) -> tuple[int, int]:
    """An integer range with its open ends closed."""
    return INT_MIN if range.min is None else int(range.min), INT_MAX if range.max is None else int(range.max)
