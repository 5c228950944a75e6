"""Macro functions: how their arguments are printed, and which of their expansions are kept."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from decimal import Decimal
from math import isfinite
from operator import itemgetter
from typing import Protocol
from weakref import WeakSet

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Tag, to_snbt
from mcf_lang.syntax import Command, MacroTemplate, parse_command
from mcf_lang.syntax.command import MAX_COMMAND_LENGTH
from mcf_lang.syntax.holes import HoledCommand, PrintedValues, Values, text_filler, with_holes
from serve_engine.errors import CommandFailed, LimitExceeded
from serve_engine.interpreter.flow import Body, Callee, Line, Site
from serve_engine.rules.core.simulation import Simulation

_FRACTION_DIGITS = 15
_MAX_KEPT_CHARACTERS = 2_000_000
_ENTRY_COST = 100
_MAX_SHAPES = 8
_KEPT_AT_FIRST_SIGHT = 300
"""Enough for the characters of a text or the values of a byte."""

Refill = Callable[[Values, str], Line | None]
"""Compiles a macro line for these values, which give this text. None if the text has to be parsed."""


class Library(Protocol):
    """As much of a world's functions as a macro needs."""

    sim: Simulation
    in_tests: bool
    expansions: Expansions
    compile: Callable[[Command, Site], Line]
    compile_holed: Callable[[HoledCommand, Site], Refill | None]


class Expansions:
    """The bound on what the macros of a world keep."""

    def __init__(self) -> None:
        self.macros: WeakSet[Macro] = WeakSet()
        self.room = _MAX_KEPT_CHARACTERS

    def forget(self) -> None:
        self.room = _MAX_KEPT_CHARACTERS
        for macro in self.macros:
            macro.forget_expansions()


class MacroLine:
    __slots__ = ("_parses", "expand", "known", "refills", "site", "template")

    def __init__(self, template: MacroTemplate, site: Site) -> None:
        self.template, self.site = template, site
        self.expand = text_filler(template.parts, template.variables)
        self.known: dict[str, Line | None] = {}
        """By text. None for one that was seen once."""
        self.refills: list[Refill] = []
        """One for each shape that the line has had of late."""
        self._parses = 0

    def parse(self, library: Library, values: Values, text: str) -> Line:
        command = parse_command(text, library.sim.game, tests=library.in_tests)
        if not command.ok:
            site, problem = self.site, command.diagnostics[0].message
            raise CommandFailed(f"Line {site.number} of the macro {site.function} became {text[:200]!r}: {problem}")
        self._parses += 1
        # At the 2nd, 4th, 8th...: a line that is used once, or whose shape keeps changing, pays next to nothing.
        if self._parses > 1 and self._parses.bit_count() == 1:
            holed = with_holes(self.template, values, command)
            if refill := holed and library.compile_holed(holed, self.site):
                self.refills = [refill, *self.refills[: _MAX_SHAPES - 1]]
        return library.compile(command, self.site)


class Macro:
    """Keeping an expansion costs about as much as making it, so all but the first are kept only if they come again."""

    __slots__ = (
        "__weakref__", "_bodies", "_function", "_holed", "_library", "_lines", "_parameters", "_pick", "_safe_size",
        "_size",
    )  # fmt: skip

    def __init__(
        self, library: Library, function: Callee, parameters: Sequence[str], lines: Sequence[Line | MacroLine]
    ) -> None:
        self._library, self._function, self._parameters, self._lines = library, function, parameters, list(lines)
        self._holed = [
            (place, line, len(set(line.template.variables)) < len(parameters))
            for place, line in enumerate(lines)
            if isinstance(line, MacroLine)
        ]
        """With whether the line can stay the same while other arguments change."""
        self._pick = itemgetter(*parameters)
        self._bodies: dict[Hashable, Body | None] = {}
        """By the arguments if they are all strings and ints, and else by their texts. Any number that is equal to an
        int has that int's text."""
        self._size = _ENTRY_COST + 8 * len(lines)
        self._safe_size = min(
            (MAX_COMMAND_LENGTH - len(line.template.text)) // max(Counter(line.template.variables).values())
            for _, line, _ in self._holed
        )
        """Arguments with so many characters in all make no line too long."""
        library.expansions.macros.add(self)

    def forget_expansions(self) -> None:
        self._bodies.clear()
        for _, line, _ in self._holed:
            line.known.clear()

    def body(self, arguments: Compound | None) -> Body:
        try:
            key = self._pick(arguments)  # type: ignore[arg-type]
        except (KeyError, TypeError):
            missing = ", ".join(name for name in self._parameters if name not in (arguments or ()))
            raise CommandFailed(f"The macro function {self._function.id} was called without: {missing}") from None
        try:
            kept = self._bodies.get(key, False)
        except TypeError:  # A container.
            kept = False
        library = self._library
        if kept and not library.sim.meter:
            return kept  # type: ignore[return-value]
        values: dict[str, str] = {}
        filling = values
        size, is_plain = 0, True
        for name in self._parameters:
            text = arguments[name]  # type: ignore[index]
            if type(text) is int:
                text = f"{text}"
            elif type(text) is not str:
                text, is_plain = macro_text(text, library.sim.game), False
            values[name] = text
            size += len(text)
        if not is_plain:
            key, filling = (*values.values(),), PrintedValues(values, arguments)  # type: ignore[arg-type]
            kept = self._bodies.get(key, False)
        if meter := library.sim.meter:
            meter.macro_called(self._function.id, (*values.values(),), len(self._holed))
        if kept:
            return kept  # type: ignore[return-value]
        expansions, is_safe, lines = library.expansions, size <= self._safe_size, self._lines.copy()
        if expansions.room < 0:
            expansions.forget()
        expansions.room -= size + self._size
        for place, written, may_recur in self._holed:
            if not is_safe:
                _require_short(written, values)
            text, seen = written.expand(values), written.known
            line = known = seen.get(text, False)
            if not known:
                expansions.room -= len(text) + _ENTRY_COST
                for refill in written.refills if is_safe else ():
                    if line := refill(filling, text):
                        if may_recur:
                            seen[text] = line if known is None or len(seen) < _KEPT_AT_FIRST_SIGHT else None
                        break
                else:
                    line = seen[text] = written.parse(library, values, text)
            lines[place] = line  # type: ignore[assignment]
        body = Body(self._function, tuple(lines), values)  # type: ignore[arg-type]
        self._bodies[key] = body if kept is None or len(self._bodies) < _KEPT_AT_FIRST_SIGHT else None
        return body


def _require_short(line: MacroLine, values: Values) -> None:
    if sum(len(values[name]) for name in line.template.variables) > MAX_COMMAND_LENGTH:
        raise LimitExceeded(f"A line of the macro {line.site.function} grew past {MAX_COMMAND_LENGTH:,} characters")


def macro_text(tag: Tag, game: Game) -> str:
    """Strings lose their quotes and numbers their suffix; everything else is SNBT."""
    if type(tag) is str:
        return tag
    if isinstance(tag, int):
        return int.__repr__(tag)
    return _decimal(tag) if isinstance(tag, float) else to_snbt(tag, game)


def _decimal(number: float) -> str:
    """Java's DecimalFormat("#") with 15 fraction digits: no exponent, and no zero before the point."""
    if not isfinite(number):
        return "NaN" if number != number else "∞" if number > 0 else "-∞"
    text = float.__repr__(number)
    if "e" in text:
        text = format(Decimal(text), "f")
    if len(text.partition(".")[2]) > _FRACTION_DIGITS:
        text = f"{number:.{_FRACTION_DIGITS}f}"
    if "." in text:
        text = text.rstrip("0").rstrip(".")
    return text.replace("0.", ".", 1) if text.startswith(("0.", "-0.")) else text
