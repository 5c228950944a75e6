"""Numbers, booleans and strings."""

from __future__ import annotations

import math
import re
from collections.abc import Collection, Iterable
from typing import Any

from mcf_lang.changes import hints
from mcf_lang.game.consensus import DisputedError
from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.nbt import INTEGER_BITS, Byte, Float, Long, Short, Tag, f32, wrap
from mcf_lang.schema import history
from mcf_lang.schema.model import COMPOUNDS, LISTS, NUMBERS, STRINGS, UNLIMITED, Span, Type
from mcf_lang.schema.reading import Place, Reading
from mcf_lang.spelling import close_matches
from mcf_lang.wording import listed

NUMBER_CLASSES: dict[str, type] = {
    "byte": Byte,
    "short": Short,
    "int": int,
    "long": Long,
    "float": Float,
    "double": float,
}
_TRUE, _FALSE = Byte(1), Byte(0)
_MOST_LISTED = 8
_MOST_SAMPLED = 5


def tag_from_json(value: Any) -> Tag:
    """The game turns a JSON number into the smallest type of tag that holds it."""
    if isinstance(value, dict):
        return {key: tag_from_json(part) for key, part in value.items() if part is not None}
    if isinstance(value, list):
        return [tag_from_json(part) for part in value if part is not None]
    if isinstance(value, str):
        return value
    numbers = (Number(kind).convert(value) for kind in NUMBER_CLASSES)
    return next((number for number in numbers if number == value), Number("double").convert(value))


class Anything(Type):
    shapes = NUMBERS | STRINGS | LISTS | COMPOUNDS

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) not in self.shapes:
            return self.mismatch(value, at, reading)
        return tag_from_json(value) if reading.json else value

    def describe(self, json: bool = True) -> str:
        return "any value"


class AnyCompound(Anything):
    shapes = COMPOUNDS

    def describe(self, json: bool = True) -> str:
        return "an object" if json else "a compound"


class AnyNumber(Anything):
    """A number or a boolean, which keeps its type."""

    shapes = NUMBERS

    def describe(self, json: bool = True) -> str:
        return "a number"


class Boolean(Type):
    shapes = NUMBERS

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        kind = type(value)
        if kind is Byte or kind is bool:
            return _TRUE if value else _FALSE
        if kind not in NUMBERS or (reading.json and reading.game.at_least("1.20.5")):
            return self.mismatch(value, at, reading)
        return _TRUE if _whole(value, 32, reading.lenient) & 255 else _FALSE

    def fits(self, value: Any) -> bool:
        return type(value) in (bool, Byte)

    def describe(self, json: bool = True) -> str:
        return "true or false"


def _whole(number: float, bits: int, floors: bool) -> int:
    """Java's cast, which stops at the limits. Entities round their fields down, and codecs toward zero."""
    if isinstance(number, int):
        return number
    limit = 1 << bits - 1
    if not -limit < number < limit:
        return 0 if math.isnan(number) else limit - 1 if number > 0 else -limit
    return math.floor(number) if floors else int(number)


class Number(Type):
    shapes = NUMBERS

    def __init__(self, kind: str, span: Span = UNLIMITED) -> None:
        self.kind = kind
        self.span = span
        self._class = NUMBER_CLASSES[kind]
        self._bits = INTEGER_BITS.get(self._class, 0)
        low, high = (f32(limit) if limit is not None and kind == "float" else limit for limit in span[:2])
        self._limits = None if span == UNLIMITED else Span(low, high, span.above)

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        kind = type(value)
        if kind is self._class and not (reading.json and kind is int and not -(1 << 31) <= value < 1 << 31):
            number = value
        elif kind not in NUMBERS or (kind is bool and reading.game.at_least("1.20.5")):
            return self.mismatch(value, at, reading)
        else:
            number = self.convert(value, reading.lenient)
            # Amplifiers and flight durations are bytes without a sign, so 255 is read as it is meant.
            is_changed = self._bits and number != value and not reading.lenient
            is_changed = is_changed and not (self._class is Byte and number & 255 == value)
            if is_changed and not -1 < number - value < 1:
                reading.warn(at, f"is too large for the type {self.kind}, so the game reads {number}", "out-of-range")
            elif is_changed:
                reading.warn(at, f"is a whole number, so the game reads {reading.show(value)} as {number}")
        if self._limits is None or self._limits.holds(number):
            return number
        return reading.refuse(at, f"must be {self.span.describe()}, not {reading.show(value)}", "out-of-range")

    def convert(self, value: float, floors: bool = False) -> Tag:
        if self._bits:
            return self._class(wrap(_whole(value, max(self._bits, 32), floors), self._bits))
        number = value if isinstance(value, float) else float(str(int(value)))
        return Float(f32(number)) if self._class is Float else float(number)

    def fits(self, value: Any) -> bool:
        return type(value) is not bool

    def describe(self, json: bool = True) -> str:
        limits = self.span.describe()
        return f"a {'whole ' * bool(self._bits)}number" + (f" ({limits})" if limits else "")


class String(Type):
    shapes = STRINGS

    def __init__(self, length: Span = UNLIMITED) -> None:
        self.length = length

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            return self.mismatch(value, at, reading)
        if self.length is UNLIMITED or self.length.holds(size := len(value.encode("utf-16-le", "surrogatepass")) // 2):
            return value
        return reading.refuse(at, f"must have {self.length.describe()} characters, not {size}", "out-of-range")

    def describe(self, json: bool = True) -> str:
        return "a string"


class Matching(Type):
    shapes = STRINGS

    def __init__(self, pattern: str, description: str = "") -> None:
        self._matches = re.compile(pattern, re.S).fullmatch
        self._description = description or f"a string that matches {pattern}"

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        return value if type(value) is str and self._matches(value) else self.mismatch(value, at, reading)

    def fits(self, value: Any) -> bool:
        return self._matches(value) is not None

    def describe(self, json: bool = True) -> str:
        return self._description


class Words(Type):
    """One of a few strings. With `are_ids` they may have the game's namespace, and are saved with it."""

    shapes = STRINGS
    disputed: Collection[str] = ()  # by the versions of a `Consensus`

    def __init__(
        self, words: Iterable[str], owners: tuple[str, ...] = (), are_ids: bool = False, registry: str = ""
    ) -> None:
        self.registry = registry
        self.words = tuple(words)
        self.owners = owners
        self.are_ids = are_ids
        prefixes = ("", ":", NAMESPACE) if are_ids else ("",)
        self._saved = {
            prefix + word: namespaced(word) if are_ids else word for word in self.words for prefix in prefixes
        }

    def decode(self, value: Any, at: Place, reading: Reading) -> Tag | None:
        if type(value) is not str:
            return self.mismatch(value, at, reading)
        if self.disputed and value.rpartition(":")[2] in self.disputed:
            raise DisputedError
        saved = self._saved.get(value)
        if saved is None:
            word = value.removeprefix(NAMESPACE) if self.are_ids else value
            hint, others, _ = history.of_member(reading.game, self.owners, word)
            if self.registry and reading.game.knows_vanilla(self.registry) and not hint:
                hint, others, _ = hints.of_unknown_id(reading.game, self.registry, word)
            elif not hint:
                hint, others, _ = hints.of_id(reading.game, self.registry, word) if self.registry else hints.Hint()
                others = others if hint else close_matches(word, self.words)
            prefix = value.removesuffix(word)
            known = [prefix + other for other in others if other in self.words]
            many = len(self.words) > _MOST_LISTED
            fault = f"cannot be {reading.show(value)} in {reading.game.version}"
            if many and not known and not hint:
                first = ", ".join(f'"{word}"' for word in self.words[:_MOST_SAMPLED])
                fault += f": it takes {first} and {len(self.words) - _MOST_SAMPLED} more"
            fault = fault if many else f"must be {self.describe()}, not {reading.show(value)}"
            code = "unknown-id" if self.are_ids else "invalid-value"
            reading.report(at, "error", code, f"{reading.name(at)} {fault}", False, known, hint)
        return saved

    def fits(self, value: Any) -> bool:
        return value in self._saved

    def choices(self) -> Iterable[str]:
        return [self._saved[word] for word in self.words]

    def describe(self, json: bool = True) -> str:
        quoted = [f'"{word}"' for word in self.words]
        if len(quoted) > _MOST_LISTED:
            return f"a word such as {quoted[0]}"
        return listed(quoted) if quoted else "left out"
