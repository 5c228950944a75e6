"""The lint rules that need nothing but one command."""

from collections.abc import Callable, Iterator

from mcf_lang.game import Game
from mcf_lang.index.document import Document, JsonBody, Line
from mcf_lang.index.macro_probe import Probe
from mcf_lang.lint.failing_commands import certain_failures
from mcf_lang.lint.sound_ids import unknown_sounds
from mcf_lang.syntax import Command, Diagnostic, parse_command, parse_macro

COMMAND_RULES: list[Callable[[Command, Game], Iterator[Diagnostic]]] = [certain_failures, unknown_sounds]
"""Each gets a command that parses, or a macro line with sample arguments."""


def rule_faults(document: Document, piece: Line | JsonBody) -> tuple[Diagnostic, ...]:
    """They are kept with the piece's facts, so an edit runs the rules only on the lines that it changes."""
    facts = piece.facts
    if facts.rule_faults is None:
        found = _in_line(document, piece) if isinstance(piece, Line) else ()
        facts.rule_faults = tuple(found)
    return facts.rule_faults


def count_errors(document: Document) -> int:
    found = (each for piece in document.pieces for each in (*piece.facts.diagnostics, *rule_faults(document, piece)))
    return sum(each.severity == "error" for each in found)


def _in_line(document: Document, line: Line) -> Iterator[Diagnostic]:
    game, tests = document.game, document.tests or line.facts.test_command is not None
    if line.source.kind == "command":
        yield from _in_command(parse_command(line.text, game, tests=tests), game)
    elif line.facts.fillings:
        filled = Probe(parse_macro(line.text), line.facts.fillings, game, tests)
        yield from filled.certain(_in_command(filled.command, game))


def _in_command(command: Command, game: Game) -> Iterator[Diagnostic]:
    for rule in COMMAND_RULES if command.ok else ():
        yield from rule(command, game)
