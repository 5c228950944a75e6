"""The lint rules that need nothing but one command."""

from collections.abc import Callable, Iterator

from mcf_lang.game import Game
from mcf_lang.index.document import Document, JsonBody, Line
from mcf_lang.index.macro_probe import Probe
from mcf_lang.index.model import Facts
from mcf_lang.lint.failing_commands import certain_failures
from mcf_lang.lint.sound_ids import unknown_sounds
from mcf_lang.syntax import Command, Diagnostic, parse_command, parse_macro
from mcf_lang.syntax.dialect import permission_level

COMMAND_RULES: list[Callable[[Command, Game], Iterator[Diagnostic]]] = [certain_failures, unknown_sounds]
"""Each gets a command that parses, or a macro line with sample arguments."""


def rule_faults(document: Document, piece: Line | JsonBody) -> tuple[Diagnostic, ...]:
    """They are kept with the piece's facts, so an edit runs the rules only on the lines that it changes."""
    facts = piece.facts
    if facts.rule_faults is None:
        is_code = isinstance(piece, Line) and piece.source.kind != "comment"
        facts.rule_faults = faults_in_line(piece.text, facts, document.game, document.tests) if is_code else ()
    return facts.rule_faults


def count_errors(document: Document) -> int:
    found = (each for piece in document.pieces for each in (*piece.facts.diagnostics, *rule_faults(document, piece)))
    return sum(each.severity == "error" for each in found)


def faults_in_line(text: str, facts: Facts, game: Game, tests: bool) -> tuple[Diagnostic, ...]:
    tests = tests or facts.test_command is not None
    if not text.startswith("$"):
        command = parse_command(text, game, tests=tests, level=permission_level(is_test=tests))
        return tuple(_in_command(command, game))
    if not facts.fillings:
        return ()
    filled = Probe(parse_macro(text), facts.fillings, game, tests)
    return tuple(filled.certain(_in_command(filled.command, game)))


def _in_command(command: Command, game: Game) -> list[Diagnostic]:
    found: list[Diagnostic] = []
    for rule in COMMAND_RULES if command.ok else ():
        found += rule(command, game)
    return found
