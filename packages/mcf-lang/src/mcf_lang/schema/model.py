"""What every type can do."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import cached_property
from typing import Any, NamedTuple, Protocol, TypeAlias

from mcf_lang.game import Game
from mcf_lang.nbt import Byte, ByteArray, Float, IntArray, Long, LongArray, Short, Tag
from mcf_lang.schema.reading import Place, Reading

NUMBERS = frozenset({bool, Byte, Short, int, Long, Float, float})
LISTS = frozenset({list, ByteArray, IntArray, LongArray})
STRINGS = frozenset({str})
COMPOUNDS = frozenset({dict})

Finisher: TypeAlias = Callable[[Any, Place, Reading, Any], Tag | None]
"""Takes a decoded value, its place, the reading and the value as written. Gives the saved form, or None to refuse."""


class Type:
    @property
    def shapes(self) -> frozenset[type]:
        """The Python classes of the values that it can take."""
        raise NotImplementedError

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        """The saved form, or None if the game cannot read the value."""
        raise NotImplementedError

    def describe(self, json: bool = True) -> str:
        """A phrase such as "a whole number from 1 to 99"."""
        raise NotImplementedError

    def fits(self, value: Any) -> bool:
        """Whether a value of the right shape looks meant for this type. A union asks before it decodes."""
        return True

    def forms(self, value: Any = None) -> tuple[Type, ...]:
        """The plain types behind unions, kinds and wrappers, narrowed by as much of a value as is known."""
        return (self,)

    def choices(self) -> Iterable[str]:
        """The strings that it takes, where they can be listed without the packs."""
        return ()

    def mismatch(self, value: Any, at: Place, reading: Reading) -> Tag:
        return reading.refuse(at, f"must be {self.describe(reading.json)}, not {reading.show(value)}")


class Wrapper(Type):
    """A type that changes how another is read. The other is built on first use, since types refer to each other."""

    def __init__(self, inner: Callable[[], Type]) -> None:
        self._inner = inner

    @cached_property
    def inner(self) -> Type:
        return self._inner()

    @property
    def shapes(self) -> frozenset[type]:
        return self.inner.shapes

    def describe(self, json: bool = True) -> str:
        return self.inner.describe(json)

    def fits(self, value: Any) -> bool:
        return self.inner.fits(value)

    def forms(self, value: Any = None) -> tuple[Type, ...]:
        return self.inner.forms(value)

    def choices(self) -> Iterable[str]:
        return self.inner.choices()


class Catalog(Protocol):
    """The types of one version. It hands itself to the few of them that need others by name."""

    def of(self, game: Game) -> Catalog: ...

    def type(self, notation: str) -> Type: ...

    def entity(self) -> Type: ...

    def block_entity(self) -> Type: ...


class Span(NamedTuple):
    """The limits of a number or a length."""

    low: float | None = None
    high: float | None = None
    above: bool = False  # whether `low` itself is left out

    def holds(self, number: float) -> bool:
        low, high, above = self
        return (low is None or number > low or (number == low and not above)) and (high is None or number <= high)

    def describe(self) -> str:
        low, high = (None if limit is None else f"{limit:.10g}" for limit in self[:2])
        if low is None:
            return "" if high is None else f"at most {high}"
        if self.above:
            return f"more than {low}" + ("" if high is None else f" and at most {high}")
        return f"at least {low}" if high is None else low if low == high else f"{low} to {high}"


UNLIMITED = Span()
