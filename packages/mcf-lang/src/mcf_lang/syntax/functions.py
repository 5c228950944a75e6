"""A whole function file."""

from __future__ import annotations

from typing import TYPE_CHECKING

from msgspec import Struct

from mcf_lang.diagnostics import Diagnostic, Severity
from mcf_lang.syntax.command import Command, parse_command
from mcf_lang.syntax.dialect import FUNCTION_PERMISSION_LEVEL
from mcf_lang.syntax.lines import LogicalLine, dangling_fault, split_lines
from mcf_lang.syntax.macros import MacroTemplate, parse_macro

if TYPE_CHECKING:
    from mcf_lang.game import Game


class FileDiagnostic(Struct, frozen=True, gc=False):
    """A Diagnostic at its place in the file. Lines count from 1, columns from 0 in `str` characters."""

    line: int
    column: int
    end_line: int
    end_column: int
    severity: Severity
    code: str
    message: str
    suggestions: tuple[str, ...] = ()


class FunctionLine(Struct, frozen=True, gc=False):
    """A comment has neither a command nor a macro."""

    source: LogicalLine
    command: Command | None = None
    macro: MacroTemplate | None = None


class Function(Struct, frozen=True, gc=False):
    lines: tuple[FunctionLine, ...]
    diagnostics: tuple[FileDiagnostic, ...]

    @property
    def ok(self) -> bool:
        """Whether the game would load it."""
        return all(diagnostic.severity != "error" for diagnostic in self.diagnostics)

    @property
    def parameters(self) -> tuple[str, ...]:
        """The macro variables, in order of first use."""
        return tuple(dict.fromkeys(name for line in self.lines if line.macro for name in line.macro.variables))


def _locate(found: Diagnostic, line: LogicalLine) -> FileDiagnostic:
    start = line.position(found.start)
    end = line.position(found.end, end=found.end > found.start)
    return FileDiagnostic(*start, *end, found.severity, found.code, found.message, found.suggestions)


def parse_function(text: str, game: Game, *, tests: bool = False, level: int = FUNCTION_PERMISSION_LEVEL) -> Function:
    lines = []
    diagnostics = []
    for source in split_lines(text):
        found: tuple[Diagnostic, ...] = ()
        if source.kind == "command":
            command = parse_command(source.text, game, tests=tests, level=level)
            lines.append(FunctionLine(source, command))
            found = command.diagnostics
        elif source.kind == "macro":
            macro = parse_macro(source.text)
            lines.append(FunctionLine(source, None, macro))
            found = macro.diagnostics
        else:
            lines.append(FunctionLine(source))
        if source.dangling:
            found = (dangling_fault(source),)
        for diagnostic in found:
            diagnostics.append(_locate(diagnostic, source))
    return Function(tuple(lines), tuple(diagnostics))
