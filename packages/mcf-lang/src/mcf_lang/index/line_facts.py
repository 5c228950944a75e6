"""The facts of one line of a function."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from msgspec.structs import replace

from mcf_lang.arguments.values import IdOrTag
from mcf_lang.game import Game
from mcf_lang.index.embedded_commands import broken_commands
from mcf_lang.index.macro_probe import Probe, probe
from mcf_lang.index.model import Call, Facts, Symbol, TestCommand, Use
from mcf_lang.index.nbt_arguments import read_nbt
from mcf_lang.index.uses import command_uses, macro_uses, symbol_named
from mcf_lang.schema import Reference
from mcf_lang.schema.tree import Source
from mcf_lang.syntax import Command, Diagnostic, parse_command, parse_macro
from mcf_lang.syntax.dialect import TEST_COMMANDS, permission_level
from mcf_lang.syntax.directives import read_directive

_LONGEST_CACHED = 1000
_REFERS_TO = {"environment": "test_environment", "template": "structure", "dimension": "dimension"}


def line_facts(text: str, game: Game, tests: bool) -> Facts:
    """For a command or a macro line."""
    return (_cached_facts if len(text) <= _LONGEST_CACHED else _facts)(text, game, tests)


def _facts(text: str, game: Game, tests: bool) -> Facts:
    facts = (_macro_facts if text.startswith("$") else _command_facts)(text, game, tests)
    for found in () if tests else facts.diagnostics:
        if found.code in ("unknown-command", "invalid-macro-line") and text[found.start : found.end] in TEST_COMMANDS:
            in_test = _facts(text, game, True)
            command = TestCommand(found, in_test.diagnostics)
            return replace(in_test, diagnostics=facts.diagnostics, test_command=command)
    return facts


def _command_facts(text: str, game: Game, tests: bool) -> Facts:
    command = parse_command(text, game, tests=tests, level=permission_level(is_test=tests))
    diagnostics, nbt = _read_data(command, game)
    calls = tuple(_calls(command)) if "function " in text else ()
    returns = command.ok and text.startswith("return ")
    return Facts(command.diagnostics + diagnostics, tuple(command_uses(command, game, nbt)), calls, (), returns)


def _read_data(command: Command, game: Game) -> tuple[tuple[Diagnostic, ...], Sequence[tuple[int, list[Reference]]]]:
    """The faults of the command's NBT and of the commands in its strings, and what the NBT refers to."""
    text, read = command.text, read_nbt(command, game)
    if not read and not command.references:
        return (), ()
    nbt = [(each.start, each.references) for each in read]
    diagnostics = [found for each in read for found in each.diagnostics(text)]
    for start, references in (*command.references, *nbt):
        diagnostics += broken_commands(Source(text, start), references, game)
    return tuple(diagnostics), nbt


_cached_facts = lru_cache(maxsize=65536)(_facts)


def _macro_facts(text: str, game: Game, tests: bool) -> Facts:
    template = parse_macro(text)
    if not template.ok:
        return Facts(template.diagnostics, parameters=template.variables)
    filled = probe(template, game, tests)
    command = filled.command
    in_data, nbt = _read_data(command, game)
    faults = (found for found in (*command.diagnostics, *in_data) if found is not command.syntax_error)
    diagnostics = list(filled.certain(faults))
    if error := filled.certain_error:
        message = f"No arguments can make this line valid. {error.message}"
        span = filled.template_span(error.start, error.end)
        diagnostics.append(Diagnostic(*span, "warning", "invalid-macro-line", message, error.suggestions))
    calls = (
        Call(*filled.template_span(call.start, call.end), call.symbol, call.arguments)
        for call in _calls(command)
        if filled.is_certain(call.start, call.end) and _only_values_vary(filled, call.end)
    )
    uses = tuple(macro_uses(filled, game, nbt))
    returns = text.startswith("$return ")
    return Facts(tuple(diagnostics), uses, tuple(calls), template.variables, returns, fillings=filled.fillings)


def _only_values_vary(filled: Probe, start: int) -> bool:
    values = [token for token in filled.command.tokens if token.kind != "key" and token.start > start]
    return all(
        any(token.start <= first and last <= token.end for token in values)
        for first, last in filled.spans
        if last > start
    )


def _calls(command: Command) -> Iterator[Call]:
    for stage in command.stages if command.syntax_error is None else ():
        if "function <" in stage.path and " with " not in stage.path and not stage.path.startswith("schedule clear"):
            arguments = stage.arguments.get("arguments")
            for node in stage.nodes:
                if isinstance(node.value, IdOrTag):
                    symbol = symbol_named("function", str(node.value))
                    yield Call(node.start, node.end, symbol, None if arguments is None else frozenset(arguments))


def directive_facts(comment: str, game: Game) -> Facts:
    match read_directive(comment, game):
        case Diagnostic() as fault:
            return Facts((fault,))
        case (str(name), str(id)) if name in _REFERS_TO:
            return Facts(uses=(Use(comment.rindex(" ") + 1, len(comment), Symbol(_REFERS_TO[name], id)),))
    return Facts()
