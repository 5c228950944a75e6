"""A value that has one of several forms."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from mcf_lang.nbt import Tag
from mcf_lang.schema.model import Type
from mcf_lang.schema.reading import Place, Problem, Reading, Reference, steps_to
from mcf_lang.schema.scalars import Words
from mcf_lang.spelling import close_matches
from mcf_lang.wording import listed

# A fault deep inside a value that fits several forms at each level would otherwise cost exponential time.
_MOST_RETRIES = 2000


def either(options: Iterable[Type]) -> Type:
    flat = [part for option in options for part in (option.options if type(option) is Union else (option,))]
    words = [option for option in flat if type(option) is Words and not option.are_ids]
    if len(words) > 1:
        owners = tuple(owner for option in words for owner in option.owners)
        merged = Words(dict.fromkeys(word for option in words for word in option.words), owners)
        flat = [merged, *(option for option in flat if option not in words)]
    flat = list(dict.fromkeys(flat))
    return flat[0] if len(flat) == 1 else Union(tuple(flat))


def _distance(result: Tag | None, problems: list[Problem], depth: int) -> tuple[bool, int, int, int]:
    """How far a value is from a form. One that knows the value's keys is nearer than one that does not."""
    unknown = [len(problem.steps) for problem in problems if problem.code == "unknown-key"]
    return result is None, unknown.count(depth + 1), len(unknown), len(problems)


class Union(Type):
    def __init__(self, options: tuple[Type, ...]) -> None:
        self.options = options

    @cached_property
    def _by_shape(self) -> dict[type, tuple[Type, ...]]:
        shapes = {shape for option in self.options for shape in option.shapes}
        return {shape: tuple(option for option in self.options if shape in option.shapes) for shape in shapes}

    @property
    def shapes(self) -> frozenset[type]:
        return frozenset(self._by_shape)

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        options = self._by_shape.get(type(value))
        if options is None:
            return self.mismatch(value, at, reading)
        if len(options) == 1:
            return options[0].decode(value, at, reading)
        problems, references = reading.problems, reading.references
        first_problem, first_reference = len(problems), len(references)
        attempts: list[tuple[Tag | None, list[Problem], list[Reference]]] = []
        for option in options:
            if (reading.partial and type(value) is dict) or option.fits(value):
                result = option.decode(value, at, reading)
                if len(problems) == first_problem or (result is not None and not reading.warns):
                    return result
                attempts.append((result, problems[first_problem:], references[first_reference:]))
                del problems[first_problem:], references[first_reference:]
                reading.retries += 1
                if reading.retries > _MOST_RETRIES:
                    break
        if not attempts:
            return self._decode_misfit(options, value, at, reading)
        depth = len(steps_to(at))
        result, found, named = min(attempts, key=lambda attempt: _distance(attempt[0], attempt[1], depth))
        problems += found
        references += named
        return result

    def _decode_misfit(self, options: tuple[Type, ...], value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is str:
            known = close_matches(value, (word for option in options for word in option.choices()))
            wanted = Union(options).describe(reading.json)
            return reading.refuse(at, f"must be {wanted}, not {reading.show(value)}", suggestions=known)
        if type(value) is not dict:
            return options[0].decode(value, at, reading)
        needs = [[key for form in option.forms(value) for key in getattr(form, "required", ())] for option in options]
        shared = [sum(key in value for key in keys) for keys in needs]
        leading = list(dict.fromkeys(keys[0] for keys in needs if keys))
        if any(shared) or len(leading) < 2:
            return options[shared.index(max(shared))].decode(value, at, reading)
        return reading.refuse(at, f"needs one of the keys {listed(map(repr, leading))}", "missing-key")

    def fits(self, value: Any) -> bool:
        return any(option.fits(value) for option in self._by_shape.get(type(value), ()))

    def forms(self, value: Any = None) -> tuple[Type, ...]:
        options = self._by_shape.get(type(value), self.options)
        if type(value) is dict and value:
            options = tuple(option for option in options if option.fits(value)) or options
        return tuple(form for option in options for form in option.forms(value))

    def choices(self) -> Iterable[str]:
        return [word for option in self.options for word in option.choices()]

    def describe(self, json: bool = True) -> str:
        plain = (form for option in self.options for form in getattr(option, "options", (option,)))
        return listed(dict.fromkeys(option.describe(json) for option in plain))
