"""Predicates, as commands and selectors use them."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.arguments.values import Inline
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.resources import resolve, warning_instead
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.predicates.conditions import compile_condition
from serve_engine.rules.predicates.context import Context
from serve_engine.state.entities import Entity


def predicate_test(sim: Simulation, predicate: str | Inline) -> Callable[[Source], bool]:
    holds = resolve(sim, "predicate", predicate, compile_condition)
    context_of = Context.of
    return lambda source: holds(context_of(sim, source))


def entity_test(sim: Simulation, id: str, negated: bool = False) -> Callable[[Entity], bool]:
    """The selector option. If the predicate is missing no entity passes, even when it is negated."""
    try:
        holds = resolve(sim, "predicate", id, compile_condition)
    except CommandFailed as error:
        return warning_instead(sim, error, lambda _: False)
    return lambda entity: holds(Context(sim, entity.pos, entity.dimension, {"this": entity})) != negated
