"""How an old value becomes a new one, for the rows of the table of changes that need more than a new name."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Callable
from hashlib import sha256
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from mcf_lang.game.ids import NAMESPACE
from mcf_lang.upgrade.values import Arr, Hole, Obj, Value, Word

Convert = Callable[[Any, Any], Value]
"""Takes a value and the step. It edits the value and gives None, or gives what takes its place."""

F = TypeVar("F", bound=Callable[..., Any])

BY_ROWS = "..."
"""As a converter's cue: the old names in the release's rows are enough."""
BY_MACRO = "A macro builds this value"
_ID = re.compile(r"(?:[#*\w.:/-]|\$\(\w+\))*").match
_NUMBER = re.compile(r"([-+]?(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)[bslfd]?", re.I).fullmatch


class UnsureError(Exception):
    """No rewrite is known to mean the same."""

    def __init__(self, reason: str, suggestion: str = "") -> None:
        self.reason, self.suggestion = reason, suggestion


Mode = Literal["whole", "merge", "pattern", "read", "write"]
"""What is done with a value. The last two are for the keys of a path."""


class Conversion(Protocol):
    """What the converters here ask of a step."""

    mode: Mode

    @property
    def is_looking(self) -> bool: ...

    def id(self, word: Word, registry: str) -> Word: ...


class Converter(NamedTuple):
    owners: frozenset[str]
    members: frozenset[str]
    convert: Convert
    is_early: bool
    cues: frozenset[str]
    """A command that it concerns has one of these words. Empty if that is not known."""


class Converters:
    """Those of one release. A row that needs one and has none is listed for the author, with its note."""

    def __init__(self) -> None:
        self.by_owner: dict[str, list[Converter]] = defaultdict(list)
        self.by_command: dict[str, Callable[..., None]] = {}
        self.selector_nbt: Callable[[str, Any], tuple[str, str]] = lambda nbt, step: (nbt, "")
        """Splits a selector's `nbt` into what stays there, and the id of a predicate for the rest."""
        self.changes_without_a_cue: Callable[[str], object] = lambda text: True
        """Whether NBT of an unknown kind may need one of the converters that have no cues."""

    def __call__(self, owners: str, members: str = "", *, early: bool = False, cues: str = "") -> Callable[[F], F]:
        """For values that have one of the members, or with none or "*" for all.

        An `early` one runs before the parts are converted. One that is for all values slows every line down, unless it
        names its `cues`."""
        names = frozenset(members.split())
        hints = frozenset(cues.split()) or (frozenset() if "*" in names else names)

        def register(convert: F) -> F:
            for owner in owners.split():
                self.by_owner[owner].append(Converter(frozenset(owners.split()), names, convert, early, hints))
            return convert

        return register

    def command(self, *starts: str) -> Callable[[F], F]:
        """For the stages of a command whose path in the command tree starts with one of these."""

        def register(convert: F) -> F:
            self.by_command.update(dict.fromkeys(starts, convert))
            return convert

        return register

    def member(self, owners: str, old: str, new: str = "", convert: Callable[[Value], Value] | None = None) -> None:
        """A member whose value is converted, or stays as it is, under a new name or its own."""

        def move(value: Obj, step: Conversion) -> None:
            key = key_of(value, old)
            if key in value:
                if convert:
                    value[key] = reshaped(value[key], convert, old)
                if new:
                    value.rename(key, new)

        self(owners, old)(move)

    def translations(self, **prefix_by_registry: str) -> None:
        """The game's names of the ids that this release renamed have new keys too."""

        def rename(text: Obj, step: Conversion) -> None:
            key = text.get("translate")
            for registry, prefix in prefix_by_registry.items():
                if type(key) is Word and key.startswith(prefix) and "$(" not in key:
                    id = step.id(Word.of(f'"{key.removeprefix(prefix)}"'), registry)
                    text["translate"] = key if prefix + id == key else key.saying(prefix + id)

        self("TranslatedText", "translate", cues=BY_ROWS)(rename)

    def unused(self, owners: str, members: str) -> None:
        """Members that went, and that nothing needs in data which is loaded."""

        def drop(value: Obj, step: Conversion) -> None:
            for member in members.split():
                if member in value and step.is_looking:
                    raise UnsureError(f"'{member}' is no longer saved", "Remove this use of it.")
                value.pop(member, None)

        self(owners, members)(drop)


def words(text: str) -> tuple[str, ...]:
    return tuple(text.split())


def short(id: Value) -> str:
    return id.removeprefix(NAMESPACE) if isinstance(id, str) else ""


def split_id(text: str) -> tuple[str, str]:
    found = _ID(text)
    return (found[0], text[found.end() :]) if found else ("", text)


def block_properties(text: str) -> dict[str, str]:
    """From what follows a block's id, as in `[axis=x]`."""
    pairs = (pair.partition("=") for pair in text.partition("]")[0][1:].split(",") if "=" in pair)
    return {name.strip(): value.strip() for name, _, value in pairs}


def short_hash(text: str) -> str:
    return sha256(text.encode(errors="replace")).hexdigest()[:6]


def key_of(value: dict[str, Value], name: str) -> str:
    """How a component's id is written in a value."""
    return name if name in value else NAMESPACE + name


def respelled(word: Word, name: str) -> Word:
    """Another id, with the namespace if this one has it."""
    return word.saying(word.removesuffix(word.lstrip("#").removeprefix(NAMESPACE)) + name)


def is_variable(value: Value) -> bool:
    """Whether a macro supplies the value, and not only some of the text of a string."""
    return isinstance(value, Word) and "$(" in value and not value.quote


def known(value: Value, kind: Any = str) -> Any:
    """The value, if it is written out and is of that kind."""
    if isinstance(value, Hole) or (isinstance(value, Arr) and value.step is not None):
        raise UnsureError("The path leads into data that has a new form")
    if isinstance(value, str) and "$(" in value:
        raise UnsureError(BY_MACRO)
    if not isinstance(value, kind):
        raise UnsureError("A value is missing, or is not of the type that the game read")
    return value


def number(value: Value) -> float:
    if isinstance(value, int | float):
        return value
    found = _NUMBER({"true": "1", "false": "0"}.get(known(value)) or value)
    if not found:
        raise UnsureError(f"'{value[:40]}' is not a number")
    return float(found[1])


def is_number(word: str) -> bool:
    return word in ("true", "false") or _NUMBER(word) is not None


def flag(value: Value) -> bool:
    return number(value) != 0


def typed(value: Value, type: str) -> Value:
    """A number as an "int", a "byte", a "float" or a "double"."""
    suffix = "" if type == "int" else type[0]
    if isinstance(value, Hole):
        value.number = type
        return value
    if is_variable(value):
        return Word.of(re.sub(r"(?<=\))[bslfdBSLFD]$", "", value) + suffix)
    amount = number(value)
    return Word.of(f"{int(amount) if type in ('int', 'byte') else amount}{suffix}")


def reshaped(value: Value, convert: Callable[[Value], Value], form: str) -> Value:
    """The converted value. Where a path ends, there is only the news that it has another form."""
    if isinstance(value, Hole):
        value.form = form
        return value
    return convert(value)


def entity_test(predicate: dict[str, Value]) -> dict[str, Value]:
    return {"condition": NAMESPACE + "entity_properties", "entity": "this", "predicate": predicate}


def int_array(numbers: list[Value]) -> Arr:
    array = Arr(typed(each, "int") for each in numbers)
    array.opener = "[I;"
    return array


def at_index(index: int, element: Value) -> Arr:
    """A step of a path."""
    array = Arr([element])
    array.step = str(index)
    return array


def position(value: dict[str, Value], keys: list[str], step: Conversion) -> Arr:
    """Three members as one array."""
    written = [key for key in keys if key in value]
    if step.mode == "read" and len(written) == 1 and isinstance(value[written[0]], Hole):
        return at_index(keys.index(written[0]), value[written[0]])
    if len(written) < len(keys) or step.mode == "pattern":
        raise UnsureError(f"{', '.join(keys)} are now one array", "Set or compare all three at once, as in [I;1,2,3].")
    return int_array([value[key] for key in keys])


def renamed(value: Value, **names: str) -> Obj:
    """A compound with new names for its keys."""
    compound: Obj = known(value, Obj)
    for old, new in names.items():
        compound.rename(old, new)
    return compound


def each(elements: Value, convert: Callable[[Value], Value]) -> Value:
    """A list with each element converted. A path may run through it."""
    if not isinstance(elements, Arr):
        known(elements, list)
    elements[:] = [reshaped(element, convert, "element") for element in elements]
    return elements


def word_at(words: tuple[str, ...], index: Value) -> str:
    if not 0 <= number(index) < len(words):
        raise UnsureError(f"The number {index} stands for nothing here")
    return words[int(number(index))]
