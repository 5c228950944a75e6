"""The `# @name value` lines at the top of a test."""

import re
from collections.abc import Callable, Iterable
from itertools import dropwhile
from typing import Any

from mcf_lang.diagnostics import Diagnostic
from mcf_lang.game import Game
from mcf_lang.nbt import parse_snbt
from mcf_lang.nbt.snbt_scalars import excerpt
from mcf_lang.spelling import close_matches
from mcf_lang.syntax.command import parse_argument, parse_command
from mcf_lang.syntax.lines import LogicalLine

_DIRECTIVE = re.compile(r"#\s*@(\w+)(?!\S)\s*(.*)", re.S)
_Read = Callable[[str, Game], Any]


def _argument(parser: str, bare: str = "", **properties: Any) -> _Read:
    def read(text: str, game: Game) -> Any:
        if not (text or bare):
            raise ValueError("it needs a value")
        return parse_argument(parser, text or bare, game, **properties)

    return read


def _rotation(text: str, _: Game) -> int:
    if text not in ("-90", "0", "90", "180"):
        raise ValueError("it is -90, 0, 90 or 180")
    return int(text)


def _cases(text: str, game: Game) -> Any:
    cases = parse_snbt(text, game)
    if type(cases) is not list or not all(type(case) is dict for case in cases):
        raise ValueError("it is a list of compounds, each with the macro arguments of one test")
    return cases


def _batch_command(text: str, game: Game) -> str:
    if game.at_least("1.21.5"):
        raise ValueError("from 1.21.5 on, a test's '@environment' sets it up")
    command = parse_command(text, game)
    if not command.ok:
        raise ValueError(command.diagnostics[0].message)
    return text


_ID = _argument("minecraft:resource_location")
_FLAG = _argument("brigadier:bool", "true")
_POSITIVE = _argument("brigadier:integer", min=1)
_READERS: dict[str, _Read] = {
    **dict.fromkeys(("timeout", "max_attempts", "required_successes"), _POSITIVE),
    **dict.fromkeys(("template", "environment", "dimension"), _ID),
    **dict.fromkeys(("optional", "skyaccess"), _FLAG),
    "dummy": _argument("minecraft:vec3", "~ ~ ~"),
    "setup_ticks": _argument("brigadier:integer", min=0),
    "padding": _argument("brigadier:integer", min=0, max=128),
    "rotation": _rotation,
    "cases": _cases,
    "batch": lambda text, _: text,
    **dict.fromkeys(("beforebatch", "afterbatch"), _batch_command),
}
NAMES = tuple(sorted(_READERS))
_ALIASES = {"max_ticks": "timeout", "structure": "template", "sky_access": "skyaccess"}


def directive_name(comment: str) -> str | None:
    """The main name of the directive that a comment holds, if it is a known one."""
    found = _DIRECTIVE.match(comment)
    name = found and _ALIASES.get(found[1].lower(), found[1].lower())
    return name if name in _READERS else None


def misplaced_directives(lines: Iterable[LogicalLine]) -> dict[int, str]:
    """A warning for each directive that follows the first command, by the number of its line."""
    return {
        line.number: f"'@{name}' is ignored here: directives go before the first command"
        for line in dropwhile(lambda line: line.kind == "comment", lines)
        if (name := directive_name(line.text))
    }


def read_directive(comment: str, game: Game) -> tuple[str, Any] | Diagnostic | None:
    """A directive's main name and value, what is wrong with it, or None for a plain comment."""
    found, name = _DIRECTIVE.match(comment), directive_name(comment)
    if found is None:
        return None
    if name is None:
        message, suggestions = f"Unknown directive '@{found[1][:80]}'", close_matches(found[1], [*_READERS, *_ALIASES])
        return Diagnostic(*found.span(1), "error", "unknown-directive", message, suggestions)
    try:
        return name, _READERS[name](found[2], game)
    except ValueError as error:
        message = f"{excerpt(found[2])} is no value for '@{found[1]}': {error}"
        return Diagnostic(*found.span(2 if found[2] else 1), "error", "invalid-directive", message)
