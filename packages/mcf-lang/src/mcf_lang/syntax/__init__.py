"""The parser: commands, their arguments (see `arguments/values.py`), macro lines and function files."""

from mcf_lang.arguments.reader import Kind
from mcf_lang.diagnostics import Diagnostic, Severity
from mcf_lang.game.ids import parse_id
from mcf_lang.syntax.codes import CODES
from mcf_lang.syntax.command import Command, parse_argument, parse_command
from mcf_lang.syntax.dialect import command_root
from mcf_lang.syntax.functions import FileDiagnostic, Function, FunctionLine, parse_function
from mcf_lang.syntax.lines import LogicalLine, physical_lines, split_lines
from mcf_lang.syntax.macros import MacroTemplate, parse_macro
from mcf_lang.syntax.nodes import Expected, Node, Stage, Token

__all__ = [
    "CODES",
    "Command",
    "Diagnostic",
    "Expected",
    "FileDiagnostic",
    "Function",
    "FunctionLine",
    "Kind",
    "LogicalLine",
    "MacroTemplate",
    "Node",
    "Severity",
    "Stage",
    "Token",
    "command_root",
    "parse_argument",
    "parse_command",
    "parse_function",
    "parse_id",
    "parse_macro",
    "physical_lines",
    "split_lines",
]
