"""A predicate, table, modifier or provider that names another."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from serve_engine.errors import BrokenResource, CommandFailed, LimitExceeded
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import T, resolve, warning_instead
from serve_engine.rules.predicates.context import Context

MAX_REFERENCE_DEPTH = 64


def reference(
    name: Field, kind: str, build: Callable[[Field], Callable[..., T]], otherwise: Callable[..., T]
) -> Callable[..., T]:
    """Stands for another resource, whose closure takes the context first. It is found at its first use."""
    sim, id = name.sim, name.string()
    key = (kind, id)
    target: Callable[..., T] | None = None

    def follow(context: Context, *arguments: Any) -> T:
        nonlocal target
        if target is None:
            try:
                target = resolve(sim, kind, id, build)
            except CommandFailed as error:
                target = warning_instead(sim, error, otherwise)
        visiting = context.visiting
        if key in visiting:
            sim.output.warn(BrokenResource.code, f"{name.origin}: {id} refers to itself, so that use is skipped")
            return otherwise(context, *arguments)
        if len(visiting) >= MAX_REFERENCE_DEPTH:
            raise LimitExceeded(f"Resources may refer to each other at most {MAX_REFERENCE_DEPTH} levels deep")
        context.spend()
        context.visiting = (*visiting, key)
        try:
            return target(context, *arguments) if arguments else target(context)  # A star costs a C frame.
        finally:
            context.visiting = visiting

    return follow
