"""A part of a decoded resource, with its place. The decoder has checked it, and has put it in its saved form."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any, NoReturn

from mcf_lang.arguments.values import Range
from mcf_lang.nbt import f32
from mcf_lang.syntax import parse_argument
from serve_engine.errors import BrokenResource
from serve_engine.rules.core.simulation import Simulation

MAX_NESTING = 150


class Field:
    """`origin` names the file, or the command that holds the value if `is_nbt`. `written` is for explanations."""

    __slots__ = ("depth", "is_nbt", "origin", "place", "sim", "value", "written")

    def __init__(
        self,
        sim: Simulation,
        value: Any,
        origin: str,
        is_nbt: bool = False,
        place: str = "",
        depth: int = 0,
        written: Any = None,
    ) -> None:
        self.sim = sim
        self.value = value
        self.origin = origin
        self.is_nbt = is_nbt
        self.place = place
        self.depth = depth
        self.written = value if written is None else written

    def nested(self, kind: str) -> Any:
        """Compile this as one of the kinds in `rules.listeners.NESTED`."""
        return self.sim.nested(kind)(self)

    @property
    def where(self) -> str:
        return f"{self.origin}, at {self.place.lstrip('.')}" if self.place else self.origin

    def fail(self, problem: str) -> NoReturn:
        raise BrokenResource(f"{self.where}: {problem}")

    def since(self, version: str) -> bool:
        return self.sim.game.at_least(version)

    def holding(self, value: Any, step: str = "", written: Any = None) -> Field:
        """Another value, at this place or a step below it."""
        if self.depth >= MAX_NESTING:
            Field(self.sim, None, self.origin).fail(f"it is nested more than {MAX_NESTING} levels deep")
        return Field(self.sim, value, self.origin, self.is_nbt, self.place + step, self.depth + 1, written)

    def __getitem__(self, key: str) -> Field:
        written = self.written if isinstance(self.written, dict) else {}
        spelled = key if key in written else key.removeprefix("minecraft:")
        return self.holding(self.value[key], "." + spelled, written.get(spelled))

    def get(self, key: str) -> Field | None:
        return self[key] if key in self.value else None

    def default(self, key: str, value: Any) -> Field:
        return self.get(key) or self.holding(value, "." + key)

    def members(self) -> Iterator[tuple[str, Field]]:
        return ((key, self[key]) for key in self.value)

    def elements(self) -> list[Field]:
        written = (
            self.written if isinstance(self.written, list) and len(self.written) == len(self.value) else self.value
        )
        return [self.holding(value, f"[{index}]", written[index]) for index, value in enumerate(self.value)]

    def one_or_many(self) -> list[Field]:
        return self.elements() if isinstance(self.value, list) else [self]

    def string(self) -> str:
        return str(self.value)

    def name(self) -> str:
        """A vanilla id without its namespace."""
        return self.string().removeprefix("minecraft:")

    def boolean(self) -> bool:
        return bool(self.value)

    def integer(self) -> int:
        return int(self.value)

    def float32(self) -> float:
        return f32(self.value)

    def ids(self, registry: str) -> tuple[str, ...]:
        """An id, a `#tag` or a list of ids, in order."""
        if not isinstance(self.value, str):
            return tuple(self.value)
        return self.tag_members(registry) if self.value.startswith("#") else (self.value,)

    def tag_members(self, registry: str) -> tuple[str, ...]:
        """Where the game does not look for the tag as it loads the file, a missing one has no members."""
        id = self.string().removeprefix("#")
        members = self.sim.index.tag(registry, id)
        if members is None:
            self.sim.output.warn(BrokenResource.code, f"{self.where}: there is no {registry} tag #{id} that loads")
        return members or ()

    def bounds(self) -> Range:
        """A number, or an object with `min` and `max`."""
        value = self.value
        return Range(value.get("min"), value.get("max")) if isinstance(value, dict) else Range(value, value)

    def argument(self, parser: str) -> Any:
        """A string in the syntax of a command's argument."""
        return parse_argument(parser, self.value, self.sim.game)
