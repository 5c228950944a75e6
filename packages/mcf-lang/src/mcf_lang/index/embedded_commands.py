"""Commands and selectors in strings: in click events, dialogs, command blocks and text."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from mcf_lang.game import Game
from mcf_lang.index.macro_probe import Probe, probe
from mcf_lang.schema import Reference
from mcf_lang.schema.locating import plain_starts
from mcf_lang.schema.tree import Source
from mcf_lang.syntax import Command, Diagnostic, parse_command, parse_macro

_ANY_PERMISSION = 4


class Frame(NamedTuple):
    """What makes a whole command of a string."""

    before: str = ""
    unfinished: bool = False  # The player goes on typing, so a name at its end may be only the start of one.


COMMAND = Frame()
SELECTOR = Frame("execute if entity ")
MACRO = Frame("$")
FRAMES = {
    "code/command": COMMAND,
    "code/stored_command": COMMAND,
    "code/suggested_command": Frame(unfinished=True),
    "code/macro": MACRO,
    "code/selector": SELECTOR,
    "code/source_selector": SELECTOR,
    "code/holder": Frame("scoreboard players reset "),
}
_RUN = frozenset(kind for kind, frame in FRAMES.items() if frame in (COMMAND, MACRO))


class Embedded:
    """`offsets` says where each character of the string, and its end, is in the text around it."""

    def __init__(self, string: str, offsets: Sequence[int], frame: Frame, game: Game) -> None:
        slash = string.startswith("/")
        self.frame = frame
        self.text = frame.before + string[slash:].rstrip()
        self.probe: Probe | None = None
        self._offsets, self._shift = offsets, slash - len(frame.before)
        if frame is MACRO:
            self.probe = probe(parse_macro(self.text), game, False)
        self.command: Command = self.probe.command if self.probe else self._parse(game)

    def _parse(self, game: Game) -> Command:
        return parse_command(self.text, game, tests=True, level=_ANY_PERMISSION)

    def outer(self, start: int, end: int) -> tuple[int, int] | None:
        """Where a span of `text` is, unless it is in the frame."""
        start, end = start + self._shift, end + self._shift
        return (self._offsets[start], self._offsets[end]) if start >= 0 and end < len(self._offsets) else None

    def error(self) -> Diagnostic | None:
        if self.probe is None:
            return None if self.command.ok else self.command.diagnostics[0]
        error = self.probe.certain_error
        return error and Diagnostic(
            *self.probe.template_span(error.start, error.end), "error", error.code, error.message
        )


def embedded_in(source: Source, reference: Reference, start: int | None, game: Game) -> Embedded | None:
    """`start` is that of `plain_starts`."""
    frame, string = FRAMES.get(reference.kind), reference.written
    if frame is None:
        return None
    if start is not None:
        return Embedded(string, source.all_outer(range(start, start + len(string) + 1)), frame, game)
    found = source.find(reference.steps, reference.on_key)
    return Embedded(found.node.text, found.source.offsets_in(found.node), frame, game) if found.is_exact else None


def broken_commands(source: Source, references: list[Reference], game: Game) -> Iterator[Diagnostic]:
    """The game loads such a string whatever it says, and the command fails when it is run."""
    commands = [each for each in references if each.kind in _RUN and each.name.strip("/ ")]
    for reference, start in zip(commands, plain_starts(source, commands) if commands else (), strict=True):
        is_chat = reference.kind == "code/command" and reference.name[0] != "/" and not game.at_least("1.21.5")
        embedded = None if is_chat else embedded_in(source, reference, start, game)
        if embedded and (error := embedded.error()) and (span := embedded.outer(error.start, error.end)):
            suggestions = tuple(each for each in error.suggestions if not {'"', "'", "\\"} & set(each))
            message = f"This command fails when it is run. {error.message}"
            yield Diagnostic(*span, "warning", "invalid-embedded-command", message, suggestions)
