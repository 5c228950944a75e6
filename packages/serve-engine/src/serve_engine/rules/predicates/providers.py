"""Number providers. 26.3 replaced them with the int and float expressions of `expressions`."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TypeAlias

from mcf_lang.nbt import f32, wrap
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.java_numbers import floor_int, to_int
from serve_engine.rules.core.resources import not_modelled
from serve_engine.rules.predicates import expressions
from serve_engine.rules.predicates.chance import float_between, int_between
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.provider_inputs import level_input, round_float, score_input, storage_input

IntProvider: TypeAlias = Callable[[Context], int]
FloatProvider: TypeAlias = Callable[[Context], float]

_EXACT_IN_FLOAT = 1 << 24


def int_provider(field: Field) -> IntProvider:
    if field.since("26.3"):
        return expressions.or_zero(expressions.int_expression(field), 0)
    return _provider(field)[0]


def float_provider(field: Field) -> FloatProvider:
    if field.since("26.3"):
        return expressions.or_zero(expressions.float_expression(field), 0.0)
    return _provider(field)[1]


def _provider(field: Field) -> tuple[IntProvider, FloatProvider]:
    """Most of them compute in floats and round, so whole numbers above 2**24 lose digits, as in the game."""
    if not isinstance(field.value, dict):
        return _constant(field)
    return _PROVIDERS[field.default("type", "uniform").name()](field)


def _constant(field: Field) -> tuple[IntProvider, FloatProvider]:
    value = field.float32()
    rounded = round_float(value)
    return lambda _: rounded, lambda _: value


def _uniform(field: Field) -> tuple[IntProvider, FloatProvider]:
    (low_int, low), (high_int, high) = _provider(field["min"]), _provider(field["max"])
    return (
        lambda context: int_between(context.chance, low_int(context), high_int(context)),
        lambda context: float_between(context.chance, low(context), high(context)),
    )


def _binomial(field: Field) -> tuple[IntProvider, FloatProvider]:
    draw = expressions.binomial(int_provider(field["n"]), float_provider(field["p"]))
    return draw, lambda context: float(draw(context))


def _score(field: Field) -> tuple[IntProvider, FloatProvider]:
    score, scale = score_input(field), field.default("scale", 1).float32()

    def as_int(context: Context) -> int:
        value = score(context) or 0
        return value if scale == 1 and abs(value) <= _EXACT_IN_FLOAT else round_float(f32(f32(value) * scale))

    return as_int, lambda context: f32(f32(score(context) or 0) * scale)


def _storage(field: Field) -> tuple[IntProvider, FloatProvider]:
    stored = storage_input(field)
    # Before 1.21.5 the tag did the cast, and rounded down.
    cast = to_int if field.since("1.21.5") else floor_int

    def as_int(context: Context) -> int:
        number = stored(context) or 0
        return wrap(number, 32) if isinstance(number, int) else cast(number)

    return as_int, lambda context: f32(stored(context) or 0)


def _enchantment_level(field: Field) -> tuple[IntProvider, FloatProvider]:
    amount = level_input(field)
    return lambda context: round_float(amount(context)), amount


def _sum(field: Field) -> tuple[IntProvider, FloatProvider]:
    summands = [float_provider(summand) for summand in field["summands"].elements()]

    def total(context: Context) -> float:
        return expressions.float_sum([summand(context) for summand in summands])

    return lambda context: floor_int(total(context)), total


_PROVIDERS: dict[str, Callable[[Field], tuple[IntProvider, FloatProvider]]] = {
    "binomial": _binomial,
    "constant": lambda field: _constant(field["value"]),
    "enchantment_level": _enchantment_level,
    "environment_attribute": lambda field: (not_modelled(field, "environment attributes", 0),) * 2,
    "score": _score,
    "storage": _storage,
    "sum": _sum,
    "uniform": _uniform,
}


def number_range(field: Field, *, whole: bool = True) -> tuple[FloatProvider, FloatProvider]:
    """The ends of a range whose bounds are providers."""
    provider = int_provider if whole else float_provider
    if not isinstance(field.value, dict) and not field.since("26.3"):
        exact = field.integer()
        return (lambda _: exact,) * 2
    if not isinstance(field.value, dict) or (field.since("26.3") and "type" in field.value):
        return (provider(field),) * 2
    low, high = field.get("min"), field.get("max")
    return provider(low) if low else lambda _: -math.inf, provider(high) if high else lambda _: math.inf


def is_fixed_range(field: Field) -> bool:
    ends = field.value.values() if isinstance(field.value, dict) else [field.value]
    return all(isinstance(end, int | float) for end in ends)


def range_test(field: Field, *, whole: bool = True) -> Callable[[Context, float], bool]:
    low, high = number_range(field, whole=whole)
    if is_fixed_range(field):
        nowhere = Context(field.sim, (0.0, 0.0, 0.0), "")
        least, most = low(nowhere), high(nowhere)
        return lambda _, value: least <= value <= most
    if low is high:
        return lambda context, value: value == low(context)
    return lambda context, value: low(context) <= value <= high(context)
