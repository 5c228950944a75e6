"""Java's numbers: 32-bit floats, wrapping integers, and how they print."""

import math
from struct import Struct

_FLOAT = Struct("<f")
_pack, _unpack = _FLOAT.pack, _FLOAT.unpack


def f32(value: float) -> float:
    """Java's `(float) value`."""
    try:
        return _unpack(_pack(value))[0]  # type: ignore[no-any-return]
    except OverflowError:
        return math.inf if value > 0 else -math.inf


def wrap(value: int, bits: int) -> int:
    """Java's narrowing cast to a signed integer of that width."""
    half = 1 << (bits - 1)
    return ((value + half) & (2 * half - 1)) - half


def java_double(value: float) -> str:
    """Java's `Double.toString`."""
    if 1e-3 <= abs(value) < 1e7:
        return float.__repr__(value)
    return _java_digits(value, single=False)


def java_float(value: float) -> str:
    """Java's `Float.toString`."""
    return _java_digits(f32(value), single=True)


def _java_digits(value: float, *, single: bool) -> str:
    if value != value:
        return "NaN"
    if math.isinf(value):
        return "Infinity" if value > 0 else "-Infinity"
    # Java prints the fewest digits, but at least two, that read back as the same number.
    # Where no exponent is printed, zeros at the end drop out, and a float always reads back its first six digits.
    for decimals in range(5 if single and 1e-3 <= abs(value) < 1e7 else 1, 17):
        scientific = f"{value:.{decimals}e}"
        shortest = float(scientific)
        if (f32(shortest) if single else shortest) == value:
            break
    if not value or 1e-3 <= abs(shortest) < 1e7:
        return repr(shortest)
    digits, _, exponent = scientific.partition("e")
    return f"{digits}E{int(exponent)}"
