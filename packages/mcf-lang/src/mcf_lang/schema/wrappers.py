"""Types that read another type in a special manner."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from mcf_lang.nbt import TYPE_NAMES, Tag, to_snbt
from mcf_lang.schema.model import LISTS, NUMBERS, Finisher, Type, Wrapper
from mcf_lang.schema.reading import Place, Reading
from mcf_lang.schema.scalars import AnyCompound, Number, tag_from_json
from mcf_lang.wording import with_article


class Finished(Wrapper):
    """Applies a rule, or gives the saved form, once the value is decoded."""

    def __init__(self, inner: Callable[[], Type], finish: Finisher) -> None:
        super().__init__(inner)
        self._finish = finish

    @property
    def options(self) -> tuple[Type, ...]:
        return getattr(self.inner, "options", (self.inner,))

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        result = self.inner.decode(value, at, reading)
        return result if result is None or reading.partial else self._finish(result, at, reading, value)


class Whole(Wrapper):
    """Read whole or not at all, even where the game otherwise drops only the bad part."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if not reading.lenient:
            return self.inner.decode(value, at, reading)
        first = len(reading.references)
        reading.lenient = False
        result = self.inner.decode(value, at, reading)
        reading.lenient = True
        reading.references[first:] = [replace(each, binding=False) for each in reading.references[first:]]
        return value if reading.pattern and result is not None else result


class Kept(Wrapper):
    """NBT that is stored as it is written, and read only when an entity or block is made from it."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not dict:
            return self.mismatch(value, at, reading)
        tag = tag_from_json(value) if reading.json else value
        if reading.pattern:
            return tag
        manner, first = (reading.lenient, reading.json), len(reading.problems)
        reading.lenient, reading.json = True, False
        self.inner.decode(tag, at, reading)
        reading.lenient, reading.json = manner
        reading.excuse(first)
        return tag

    def forms(self, value: Any = None) -> tuple[Type, ...]:
        return (*self.inner.forms(value), AnyCompound())


class Pattern(Wrapper):
    """NBT that is compared with saved data, type for type."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not dict:
            return self.mismatch(value, at, reading)
        tag = tag_from_json(value) if reading.json else value
        match_pattern(self.inner, tag, at, reading)
        return tag


def match_pattern(type: Type, pattern: Tag, at: Place, reading: Reading) -> None:
    """Warns of each part of a pattern that saved data of the type never has."""
    manner, first = (reading.lenient, reading.partial, reading.pattern, reading.json), len(reading.problems)
    reading.lenient = reading.partial = reading.pattern = True
    reading.json = False
    saved = type.decode(pattern, at, reading)
    reading.excuse(first, "so this never matches")
    _compare(pattern, saved, at, reading)
    reading.lenient, reading.partial, reading.pattern, reading.json = manner


def _compare(written: Tag, saved: Tag, at: Place, reading: Reading) -> None:
    kind = type(written)
    if kind is dict and type(saved) is dict:
        for key, part in written.items():
            if key in saved:
                _compare(part, saved[key], (at, key), reading)
            elif (saved_key := f"minecraft:{key}") in saved:
                message = f"The key '{key}' is saved as '{saved_key}', so this never matches"
                reading.report((at, key), "warning", "invalid-value", message, True, [saved_key])
    elif kind in LISTS and type(saved) is list:
        for index, pair in enumerate(zip(written, saved, strict=False) if len(written) == len(saved) else ()):
            _compare(*pair, (at, index), reading)
    elif saved is not None and (kind is not type(saved) or written != saved):
        shown = to_snbt(saved, reading.game)
        suggestions = [saved if type(saved) is str else shown] * (kind is type(saved) or kind in NUMBERS)
        reading.warn(at, f"is saved as {shown[:80]}, so this never matches", suggestions=suggestions)


class Clamped(Wrapper):
    """A number that the game brings within its limits."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        inner = self.inner
        assert isinstance(inner, Number)
        if type(value) not in NUMBERS:
            return self.mismatch(value, at, reading)
        number = inner.convert(value, floors=True)
        if inner.span.holds(number):
            return number
        low, high, _ = inner.span
        nearest = inner.convert(low if low is not None and number < low else high or 0)
        reading.warn(at, f"is {inner.span.describe()}, so the game takes {reading.show(nearest)}", "out-of-range")
        return nearest


class Exact(Wrapper):
    """A number that is read only if it has the very type."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        result = self.inner.decode(value, at, reading)
        if result is None or type(result) is type(value):
            return result
        shown = to_snbt(result, reading.game)
        return reading.refuse(
            at, f"must be {with_article(TYPE_NAMES[type(result)])}, as in {shown}", suggestions=[shown]
        )


class Unsure(Wrapper):
    """The types that one key has in several kinds of data. An id there may be of any of their registries."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        first = len(reading.references)
        result = self.inner.decode(value, at, reading)
        if type(value) is str:
            reading.references[first:] = [replace(each, role="mention") for each in reading.references[first:]]
        return result


class Shorthand(Wrapper):
    """A bare value that stands for a compound with that value under `key`."""

    def __init__(self, inner: Callable[[], Type], key: str) -> None:
        super().__init__(inner)
        self._key = key

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        result = self.inner.decode(value, at, reading)
        return None if result is None else {self._key: result}


class Alone(Wrapper):
    """A value that stands for a list of just itself."""

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        result = self.inner.decode(value, at, reading)
        return None if result is None else [result]


class NotAir(Wrapper):
    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        result = self.inner.decode(value, at, reading)
        if result != "minecraft:air":
            return result
        # In an entity's NBT, air is the usual way to empty a slot.
        return None if reading.lenient and not reading.pattern else reading.refuse(at, "cannot be air")
