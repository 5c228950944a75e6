"""One reading of a value: its manner, and what it finds."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import Any, Literal, NamedTuple, TypeAlias

from msgspec import Struct

from mcf_lang.game import Game
from mcf_lang.nbt import Tag, to_snbt
from mcf_lang.wording import clip

Steps: TypeAlias = tuple[str | int, ...]
"""The keys and list indexes that lead to a part of a value. They go on into a string that holds JSON or SNBT."""

Place: TypeAlias = tuple[Any, ...]
"""Steps as a linked list, `(outer place, step)`, so that a step costs the same at any depth. The root is `()`."""

Severity = Literal["error", "warning"]
Role = Literal["use", "define", "mention"]

NAMED_STEPS = 4


class Problem(NamedTuple):
    """An error is what the game refuses, and a warning what it ignores."""

    steps: Steps
    severity: Severity
    code: str
    message: str
    on_key: bool = False
    """Whether the key of the last step is at fault, and not its value."""
    suggestions: tuple[str, ...] = ()
    """Replacements for the key or string, without quotes."""
    hint: str = ""
    """A sentence on how other versions differ here."""

    def __str__(self) -> str:
        return f"{self.message}. {self.hint}" if self.hint else self.message


class Reference(Struct, frozen=True, gc=False):
    """A string that names something which packs define, or that holds a piece of a command."""

    place: Place
    kind: str
    """A registry, `tags/` and a registry, a kind of name such as `objective`, or `code/` and a kind of code."""
    name: str
    role: Role = "use"
    on_key: bool = False
    binding: bool = True
    """If not, the game passes over a name that it cannot find, or looks for it only later."""
    written: str = ""

    @property
    def steps(self) -> Steps:
        return steps_to(self.place)


class Decoded(NamedTuple):
    value: Tag | None
    """As the game saves it, or None if the game refuses it."""
    problems: list[Problem]
    references: list[Reference]

    @property
    def error(self) -> Problem | None:
        return next((problem for problem in self.problems if problem.severity == "error"), None)


def steps_to(place: Place) -> Steps:
    steps = []
    while place:
        place, step = place
        steps.append(step)
    return tuple(reversed(steps))


def written_path(steps: Iterable[str | int]) -> str:
    """An index of -1 stands for any element."""
    parts = (
        f"[{step if step >= 0 else ''}]" if isinstance(step, int) else f".{step.removeprefix('minecraft:')}"
        for step in steps
    )
    return "".join(parts).removeprefix(".")


class Reading:
    __slots__ = (
        "explains",
        "forgiving",
        "game",
        "json",
        "lacks",
        "lenient",
        "partial",
        "pattern",
        "problems",
        "quoted",
        "references",
        "retries",
        "root",
        "subject",
        "warns",
    )

    def __init__(self, game: Game, subject: str = "", json: bool = False) -> None:
        self.game = game
        self.subject = subject  # what messages call the root
        self.root = ""  # what the paths in messages start with
        self.json = json  # the value is as `json.loads` gives it, and not a tag
        self.lenient = False  # a bad part is dropped, as in the NBT of entities
        self.forgiving = False  # only a bad optional key is dropped
        self.partial = False  # compounds are merged into others, so they need no key
        self.pattern = False  # lists are partial too
        self.quoted = False  # the value is written inside a string
        self.retries = 0  # how often a union went on to another form
        self.explains = True  # whether a refused value is tried in other versions, for a hint
        self.warns = True  # whether what the game ignores is reported
        self.lacks: Callable[[str, str], bool] | None = None  # whether the packs lack an id of a registry
        self.problems: list[Problem] = []
        self.references: list[Reference] = []

    def name(self, place: Place) -> str:
        """What a message that starts with the part calls it."""
        steps = steps_to(place)
        if not steps:
            return self.subject or "The value"
        steps = (self.root, *steps) if self.root else steps
        return f"'{'…' * (len(steps) > NAMED_STEPS)}{clip(written_path(steps[-NAMED_STEPS:]), 80)}'"

    def within(self, place: Place) -> str:
        name = self.name(place)
        return name if place else name[0].lower() + name[1:]

    def show(self, value: Any) -> str:
        if isinstance(value, dict):
            return "an object" if self.json else "a compound"
        if isinstance(value, list):
            return "a list"
        if value is None or isinstance(value, bool):
            return "null" if value is None else str(value).lower()
        return clip(str(value) if self.json and not isinstance(value, str) else to_snbt(value, self.game), 60)

    def refuse(self, place: Place, fault: str, code: str = "invalid-value", suggestions: Iterable[str] = ()) -> Tag:
        """`fault` goes on from the name of the part. Gives None, which is what a refused value decodes to."""
        self.report(place, "error", code, f"{self.name(place)} {fault}", suggestions=suggestions)

    def warn(self, place: Place, fault: str, code: str = "invalid-value", suggestions: Iterable[str] = ()) -> None:
        if self.warns:
            self.report(place, "warning", code, f"{self.name(place)} {fault}", suggestions=suggestions)

    def report(
        self,
        place: Place,
        severity: Severity,
        code: str,
        message: str,
        on_key: bool = False,
        suggestions: Iterable[str] = (),
        hint: str = "",
    ) -> None:
        self.problems.append(Problem(steps_to(place), severity, code, message, on_key, tuple(suggestions), hint))

    def refer(
        self, place: Place, written: str, kind: str, name: str, role: Role = "use", binding: bool = False
    ) -> None:
        self.references.append(Reference(place, kind, name, role, False, binding and not self.lenient, written))

    def excuse(self, first: int, outcome: str = "so the game ignores it") -> None:
        """Turns the errors from the index `first` on into warnings."""
        self.problems[first:] = [
            each._replace(severity="warning", message=f"{each.message}, {outcome}")
            if each.severity == "error"
            else each
            for each in self.problems[first:]
        ]
