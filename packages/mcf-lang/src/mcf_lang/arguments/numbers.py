"""Bounded numbers, ranges, times and coordinates."""

import math
import re
from collections.abc import Callable

from mcf_lang.arguments.reader import Reader, fail, scanner
from mcf_lang.arguments.values import Angle, Coordinates, Range, Rotation
from mcf_lang.nbt import f32
from mcf_lang.nbt.snbt_scalars import excerpt

_BOUND = r"(?:[0-9-]|\.(?!\.))*"
_RANGE = scanner(rf"({_BOUND})(?:\.\.({_BOUND}))?")
_TIME = scanner(r"[0-9.-]*[A-Za-z0-9_.+-]*")
_TIME_UNIT = re.compile(r"(?=[^0-9.-])|\Z").split
_TICKS = {"": 1, "t": 1, "s": 20, "d": 24000}
_AXIS = scanner(r"[~^]?[0-9.-]*")


def read_float(reader: Reader) -> float:
    return f32(reader.decimal())


def read_bounded(reader: Reader, read: Callable[[Reader], float], low: float, high: float) -> float:
    start = reader.position
    value = read(reader)
    if not low <= value <= high:
        _refuse_bound(reader, start, f"at least {low:.10g}" if value < low else f"at most {high:.10g}")
    return value


def _refuse_bound(reader: Reader, start: int, bound: str) -> None:
    written = excerpt(reader.text[start : reader.position])
    fail(start, reader.position, "out-of-range", f"{written} is out of range: it must be {bound}")


def read_range(reader: Reader, *, whole: bool, ordered: bool = True, signed: bool = True) -> Range:
    found = _RANGE(reader.text, reader.position)
    start, end = found.span()
    reader.position = end
    reader.marks.append((start, end, "number", found[0], "", ()))
    convert = reader.to_integer if whole else reader.to_decimal
    low_digits, high_digits = found.groups()
    low = convert(start, low_digits) if low_digits else None
    high: float | None
    if high_digits:
        high = convert(found.start(2), high_digits)
        if ordered and low is not None and low > high:
            message = f"The range {excerpt(found[0])} has its minimum above its maximum"
            fail(start, end, "out-of-range", message, [f"{high_digits}..{low_digits}"])
    elif low is None:
        reader.refuse("a number or a range such as 1..5", start, "invalid-number")
    else:
        high = low if high_digits is None else None
    if not signed and min(low or 0, high or 0) < 0:
        _refuse_bound(reader, start, "at least 0")
    return Range(low, high)


def read_time(reader: Reader, minimum: int) -> int:
    start = reader.position
    digits, unit = _TIME_UNIT(reader.scan(_TIME, "number", "time"), 1)
    amount = f32(reader.to_decimal(start, digits))
    if unit not in _TICKS:
        reader.unknown("time unit", unit, start + len(digits), ("t", "s", "d"))
    ticks = math.floor(max(-(2.0**31), min(f32(amount * _TICKS[unit]) + 0.5, 2.0**31 - 1)))
    if ticks < minimum:
        _refuse_bound(reader, start, f"at least {minimum}t")
    return ticks


def _read_axes(reader: Reader, scope: str, centres: tuple[float, ...]) -> tuple[list[float], list[bool], bool]:
    """The value of each axis, whether it is relative, and whether they are all local."""
    text = reader.text
    whole = scope in ("block_pos", "column_pos")
    local = len(centres) == 3 and text.startswith("^", reader.position)
    values: list[float] = []
    relative = []
    for centre in centres:
        if values and not reader.take(" "):
            reader.refuse(f"{len(centres)} coordinates", code="invalid-coordinates")
        start = reader.position
        word = reader.scan(_AXIS, "coordinate", scope)
        prefix = word[:1]
        # The game reads nothing before a space as an absolute 0.
        if not word and (local or reader.peek() != " "):
            reader.refuse("a coordinate", code="invalid-coordinates")
        if (prefix == "^") != local:
            message = "'^' coordinates cannot be mixed with other kinds" if values else "'^' cannot be used here"
            fail(start, reader.position, "invalid-coordinates", f"{message}: {excerpt(word)}")
        is_relative = local or prefix == "~"
        if is_relative:
            value = reader.to_decimal(start + 1, word[1:]) if len(word) > 1 else 0.0
        elif whole:
            value = float(reader.to_integer(start, word or "0"))
        else:
            value = reader.to_decimal(start, word or "0") + (0.0 if "." in word else centre)
        values.append(value)
        relative.append(is_relative)
    return values, relative, local


def read_position(reader: Reader, scope: str, centre: float) -> Coordinates:
    (x, y, z), relative, local = _read_axes(reader, scope, (centre, 0.0, centre))
    return Coordinates(x, y, z, (relative[0], relative[1], relative[2]), local)


def read_column(reader: Reader, scope: str, centre: float) -> Coordinates:
    (x, z), relative, _ = _read_axes(reader, scope, (centre, centre))
    return Coordinates(x, 0.0, z, (relative[0], True, relative[1]))


def read_rotation(reader: Reader) -> Rotation:
    (yaw, pitch), relative, _ = _read_axes(reader, "rotation", (0.0, 0.0))
    return Rotation(yaw, pitch, (relative[0], relative[1]))


def read_angle(reader: Reader) -> Angle:
    start = reader.position
    (degrees,), (relative,), _ = _read_axes(reader, "angle", (0.0,))
    if math.isinf(f32(degrees)):
        _refuse_bound(reader, start, "a finite angle")
    return Angle(f32(degrees), relative)
