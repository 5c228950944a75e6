"""The int and float providers of 26.3. An int that overflows, or a division by zero, raises ArithmeticError."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import reduce
from typing import Any, TypeAlias, TypeVar

from mcf_lang.nbt import f32, java_float, wrap
from serve_engine.rules.core.angles import cos, sin
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.java_numbers import to_int
from serve_engine.rules.core.resources import listed, not_modelled
from serve_engine.rules.predicates.chance import float_between, int_between, pick_weighted, successes
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.provider_inputs import (
    divide,
    level_input,
    power,
    round_float,
    score_input,
    storage_input,
)
from serve_engine.rules.predicates.references import reference

N = TypeVar("N", int, float)
Expression: TypeAlias = Callable[[Context], Any]

_UNARY, _BINARY, _POWER, _MANY = ("input",), ("left", "right"), ("base", "exponent"), ("inputs",)


def finite(value: N) -> N:
    if not math.isfinite(value):
        raise ArithmeticError(f"it is {java_float(value)}")
    return value


def or_zero(expression: Callable[[Context], N], zero: N) -> Callable[[Context], N]:
    """Outside `compute`, a result that is not valid counts as 0."""

    def evaluate(context: Context) -> N:
        try:
            return finite(expression(context))
        except ArithmeticError:
            return zero

    return evaluate


def float_sum(values: list[float]) -> float:
    return reduce(lambda total, value: f32(total + value), values, 0.0)


def _fitting(value: int) -> int:
    if wrap(value, 32) != value:
        raise ArithmeticError("it is outside the range of an int")
    return value


def _quotient(left: int, right: int) -> int:
    return abs(left) // abs(right) * (1 if (left < 0) == (right < 0) else -1)


def _int_power(base: int, exponent: int) -> int:
    if exponent < 0 or base == exponent == 0:
        raise ArithmeticError(f"{base} to the power of {exponent} is no int")
    return _fitting(base ** (exponent if abs(base) < 2 else min(exponent, 64)))


def _whole(operation: Callable[[float], int]) -> Callable[[float], float]:
    return lambda value: float(operation(value)) if math.isfinite(value) else value


def _root(value: float) -> float:
    return f32(math.sqrt(value)) if value >= 0 else math.nan


_INT_OPERATIONS: dict[str, tuple[tuple[str, ...], Callable[..., Any]]] = {
    "abs": (_UNARY, lambda value: _fitting(abs(value))),
    "add": (_MANY, lambda *values: _fitting(sum(values))),
    "avg": (_MANY, lambda *values: _quotient(sum(values), len(values))),
    "div": (_BINARY, lambda left, right: wrap(_quotient(left, right), 32)),
    "floor_div": (_BINARY, lambda left, right: _fitting(left // right)),
    "floor_mod": (_BINARY, lambda left, right: left % right),
    "max": (_MANY, lambda *values: max(values)),
    "min": (_MANY, lambda *values: min(values)),
    "mod": (_BINARY, lambda left, right: left - right * _quotient(left, right)),
    "mul": (_MANY, lambda *values: _fitting(math.prod(values))),
    "negate": (_UNARY, lambda value: _fitting(-value)),
    "pow": (_POWER, _int_power),
    "sub": (_BINARY, lambda left, right: _fitting(left - right)),
}
_FLOAT_OPERATIONS: dict[str, tuple[tuple[str, ...], Callable[..., Any]]] = {
    "abs": (_UNARY, abs),
    "add": (_MANY, lambda *values: float_sum(list(values))),
    "avg": (_MANY, lambda *values: divide(float_sum(list(values)), len(values))),
    "ceil": (_UNARY, _whole(math.ceil)),
    "cos": (_UNARY, cos),
    "div": (_BINARY, divide),
    "floor": (_UNARY, _whole(math.floor)),
    "length": (_MANY, lambda *values: _root(float_sum([f32(value * value) for value in values]))),
    "max": (_MANY, lambda *values: math.nan if any(map(math.isnan, values)) else max(values)),
    "min": (_MANY, lambda *values: math.nan if any(map(math.isnan, values)) else min(values)),
    "mod": (_BINARY, lambda left, right: math.fmod(left, right) if right and math.isfinite(left) else math.nan),
    "mul": (_MANY, lambda *values: reduce(lambda total, value: f32(total * value), values)),
    "negate": (_UNARY, lambda value: -value),
    "pow": (_POWER, lambda base, exponent: math.nan if base == exponent == 0 else power(base, exponent)),
    "round": (_UNARY, lambda value: f32(round_float(value))),
    "sin": (_UNARY, sin),
    "sqrt": (_UNARY, _root),
    "sub": (_BINARY, lambda left, right: f32(left - right)),
    "truncate": (_UNARY, _whole(math.trunc)),
}


def int_expression(field: Field) -> Callable[[Context], int]:
    return _expression(field, whole=True)


def float_expression(field: Field) -> Callable[[Context], float]:
    return _expression(field, whole=False)


def _expression(field: Field, *, whole: bool) -> Expression:
    kind = "context_int_provider" if whole else "context_float_provider"
    operand: Callable[[Field], Expression] = int_expression if whole else float_expression
    if isinstance(field.value, str):
        return reference(field, kind, operand, lambda _: 0 if whole else 0.0)
    if not isinstance(field.value, dict):
        constant = field.integer() if whole else field.float32()
        return lambda _: constant
    name = field["type"].name()
    operations = _INT_OPERATIONS if whole else _FLOAT_OPERATIONS
    if name not in operations:
        return _SPECIAL[name](field, operand)
    keys, operation = operations[name]
    parts = listed(field["inputs"], kind) if keys is _MANY else [field[key] for key in keys]
    operands = list(map(operand, parts)) or field.fail("the tag in 'inputs' is empty")
    return lambda context: operation(*[evaluate(context) for evaluate in operands])


def _first_case(cases: list[tuple[Field, Expression]], otherwise: Expression) -> Expression:
    tested = [(condition.nested("condition"), value) for condition, value in cases]
    return lambda context: next((value for holds, value in tested if holds(context)), otherwise)(context)


def _conditional(field: Field, operand: Callable[[Field], Expression]) -> Expression:
    return _first_case([(field["condition"], operand(field["on_true"]))], operand(field.default("on_false", 0)))


def _dispatcher(field: Field, operand: Callable[[Field], Expression]) -> Expression:
    cases = [(case["condition"], operand(case["value"])) for case in field["cases"].elements()]
    return _first_case(cases, operand(field.default("default", 0)))


def _read(read: Callable[[Context], Any], field: Field, operand: Callable[[Field], Expression]) -> Expression:
    fallback = operand(field.default("fallback", 0))

    def evaluate(context: Context) -> Any:
        number = read(context)
        if number is None:
            return fallback(context)
        if operand is float_expression:
            return f32(number)
        return wrap(number, 32) if isinstance(number, int) else to_int(number)

    return evaluate


def _uniform(field: Field, operand: Callable[[Field], Expression]) -> Expression:
    low, high = operand(field["min"]), operand(field["max"])
    between = float_between if operand is float_expression else int_between
    return lambda context: between(context.chance, low(context), high(context))


def binomial(trials: Callable[[Context], int], probability: Callable[[Context], float]) -> Callable[[Context], int]:
    def draw(context: Context) -> int:
        count = max(trials(context), 0)
        context.spend(count)
        return successes(context.chance, count, probability(context))

    return draw


def _weighted(field: Field, operand: Callable[[Field], Expression]) -> Expression:
    choices = [(entry["weight"].integer(), operand(entry["data"])) for entry in field["distribution"].elements()]
    return lambda context: pick_weighted(context.chance, choices)(context)


def _converted(source: Expression, convert: Callable[[Any], Any]) -> Expression:
    return lambda context: convert(source(context))


_SPECIAL: dict[str, Callable[[Field, Callable[[Field], Expression]], Expression]] = {
    "binomial": lambda field, _: binomial(int_expression(field["n"]), float_expression(field["p"])),
    "conditional": _conditional,
    "constant": lambda field, operand: operand(field["value"]),
    "enchantment_level": lambda field, _: level_input(field),
    "environment_attribute": lambda field, _: not_modelled(field, "environment attributes", 0),
    "from_float": lambda field, _: _converted(float_expression(field["input"]), lambda x: _fitting(int(finite(x)))),
    "from_int": lambda field, _: _converted(int_expression(field["input"]), f32),
    "number_dispatcher": _dispatcher,
    "score": lambda field, operand: _read(score_input(field), field, operand),
    "storage": lambda field, operand: _read(storage_input(field), field, operand),
    "uniform": _uniform,
    "weighted_list": _weighted,
}
