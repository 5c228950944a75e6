"""The parts that assertions are made of. Each test pairs a way to look at a subject with a way to compare."""

import json
import re
from collections.abc import Callable, Iterable, Mapping
from math import isclose
from typing import Any, NamedTuple

from msgspec.structs import replace

from mcf_lang.arguments.values import NbtPath
from mcf_lang.game import namespaced
from mcf_lang.nbt import from_json, to_json
from mcf_lang.spelling import did_you_mean
from serve_client.protocol import Json
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt.paths import Path
from serve_engine.session.inputs import BadInput
from serve_engine.session.lookups import parsed

Compare = Callable[[Any, Any], bool]
"""Takes the actual value, which is never None, and the expected one."""


class Test(NamedTuple):
    look: Callable[[Any], Any]
    compare: Compare


Tests = Mapping[str, Test]


def at(path: str) -> Callable[[Any], Any]:
    """Look along keys that dots separate. Past a list, the rest is looked up in each element."""

    def look(value: Any, keys: list[str]) -> Any:
        for n, key in enumerate(keys):
            if isinstance(value, list):
                return [look(element, keys[n:]) for element in value]
            value = value.get(key) if isinstance(value, Mapping) else None
        return value

    return lambda subject: look(subject, path.split(".") if path else [])


def tests(compare: Compare, *keys: str) -> dict[str, Test]:
    """Each key is "name", or "name,alias=path" where the subject keeps the value elsewhere."""
    table: dict[str, Test] = {}
    for key in keys:
        names, elsewhere, path = key.partition("=")
        table |= dict.fromkeys(names.split(","), Test(at(path if elsewhere else names.split(",")[0]), compare))
    return table


def same(actual: Any, expected: Any) -> bool:
    if isinstance(actual, float) and isinstance(expected, int | float):
        return isclose(actual, expected, rel_tol=1e-12, abs_tol=1e-9)
    return bool(actual == expected)


def same_id(actual: str, expected: str) -> bool:
    return namespaced(actual) == namespaced(expected)


def same_word(actual: Any, expected: Any) -> bool:
    return as_text(actual) == as_text(expected)


def holds(actual: Iterable[Any], expected: Any) -> bool:
    return expected in actual


def holds_id(actual: Iterable[str], expected: str) -> bool:
    return namespaced(expected) in actual


def contains(actual: Any, expected: str) -> bool:
    return expected in as_text(actual)


def matches(actual: Any, pattern: str) -> bool:
    return re.search(pattern, as_text(actual)) is not None


def at_least(actual: float, least: float) -> bool:
    return actual >= least


def at_most(actual: float, most: float) -> bool:
    return actual <= most


def has_length(actual: list[Any], length: int) -> bool:
    return len(actual) == length


def is_at(actual: Json, position: list[float]) -> bool:
    return len(position) == 3 and all(same(actual[axis], value) for axis, value in zip("xyz", position, strict=True))


def as_text(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def require_known(spec: Json, known: Iterable[str]) -> None:
    for key in sorted(spec.keys() - set(known)):
        raise BadInput(f"unknown key {key!r}.{did_you_mean(key, known)}")


def mismatches(subject: Any, spec: Json, table: Tests) -> list[tuple[str, Any]]:
    """The keys of `spec` that the subject does not meet, each with what it has instead."""
    found = ((key, table[key].look(subject)) for key in spec if key in table)
    return [(key, actual) for key, actual in found if actual is None or not table[key].compare(actual, spec[key])]


def fits(table: Tests) -> Compare:
    """Compare with a nested object of tests."""

    def compare(actual: Any, spec: Json) -> bool:
        require_known(spec, table)
        return not mismatches(actual, spec, table)

    return compare


def any_fits(table: Tests) -> Compare:
    """Compare a list with a nested object of tests, which may say `exists: false`. A bare string is an id."""

    def compare(actual: Iterable[Any], given: Json | str) -> bool:
        spec = {"id": given} if isinstance(given, str) else given
        require_known(spec, [*table, "exists"])
        return any(not mismatches(subject, spec, table) for subject in actual) == spec.get("exists", True)

    return compare


def value_at(sim: Simulation, root: Any, path: str | None) -> Any:
    """The JSON at an NBT path, or None."""
    found = _untyped_path(sim, path).find(from_json(root)) if path else [root]
    return to_json(found[0] if len(found) == 1 else found) if found else None


def _untyped_path(sim: Simulation, text: str) -> Path:
    """JSON has lost the types of numbers, so the patterns lose theirs too: `[{Slot:0b}]` finds the slot 0."""
    steps = tuple(
        replace(step, pattern=from_json(to_json(step.pattern))) if hasattr(step, "pattern") else step
        for step in parsed(sim.game, "minecraft:nbt_path", text).steps
    )
    return Path(NbtPath(steps, text))


VALUE_TESTS = tests(same, "equals=") | tests(contains, "contains=") | tests(matches, "matches=")
PATH_KEYS = (*VALUE_TESTS, "path", "exists", "missing")


def wants_existence(spec: Json) -> bool:
    return bool(spec.get("exists", not spec.get("missing", False)))


def path_fits(sim: Simulation) -> Compare:
    def compare(root: Any, spec: Json) -> bool:
        require_known(spec, PATH_KEYS)
        value = value_at(sim, root, spec.get("path"))
        return (value is not None and not mismatches(value, spec, VALUE_TESTS)) == wants_existence(spec)

    return compare
