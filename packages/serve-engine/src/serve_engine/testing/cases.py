"""Reading a test file into the cases that it holds."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from mcf_lang.game import Game
from mcf_lang.nbt import Compound
from mcf_lang.packs import PackError
from mcf_lang.packs.pack import Resource
from mcf_lang.syntax import Command, Diagnostic, FunctionLine, LogicalLine, parse_command, parse_function, split_lines
from mcf_lang.syntax.dialect import permission_level
from mcf_lang.syntax.directives import misplaced_directives, read_directive
from serve_engine.interpreter.functions import first_error
from serve_engine.interpreter.macros import macro_text
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import resolve
from serve_engine.rules.core.simulation import Simulation

_INSTANCE_KEYS = {
    **{key: key for key in ("environment", "setup_ticks", "max_attempts", "required_successes")},
    "max_ticks": "timeout", "structure": "template", "sky_access": "skyaccess",
}  # fmt: skip
ROTATIONS = {0: "none", 90: "clockwise_90", 180: "180", -90: "counterclockwise_90"}
_DEGREES = {name: degrees for degrees, name in ROTATIONS.items()}


class BrokenTest(Exception):
    def __init__(self, message: str, line: int | None = None) -> None:
        super().__init__(message)
        self.line = line


@dataclass(slots=True)
class Case:
    id: str
    file: str
    directives: dict[str, Any] = field(default_factory=dict)
    commands: list[tuple[int, Command]] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def read_cases(sim: Simulation, resource: Resource) -> list[Case]:
    """One case, or one for each compound of `@cases`. Raises BrokenTest."""
    game = sim.game
    try:
        parsed = parse_function(resource.read_text(), game, tests=True, level=permission_level(is_test=True))
    except PackError as error:
        raise BrokenTest(error.problem.message) from None
    if fault := first_error(parsed):
        raise BrokenTest(fault.message, fault.line)
    directives = _directives((line.source for line in parsed.lines), game)
    if sim.index.get("test_instance", resource.id):
        directives |= resolve(sim, "test_instance", resource.id, _instance_directives)
    needed = directives.get("required_successes", 1)
    if needed > directives.setdefault("max_attempts", needed):
        raise BrokenTest("'@required_successes' is above '@max_attempts', so the test could never pass")
    lines = [line for line in parsed.lines if line.source.kind != "comment"]
    misplaced = misplaced_directives(line.source for line in parsed.lines)
    numbered = enumerate(directives.get("cases", [{}]), 1)
    return [
        Case(
            f"{resource.id}[{number}]" if "cases" in directives else resource.id,
            resource.file,
            directives,
            [(line.source.number, line.command or _expanded(line, arguments, game)) for line in lines],
            [f"{resource.file}:{line}: {message}" for line, message in misplaced.items()],
        )
        for number, arguments in numbered
    ]


def _instance_directives(instance: Field) -> dict[str, Any]:
    """A `test_instance` file with the test's id wins over its directives."""
    given = instance.value
    directives = {name: given[key] for key, name in _INSTANCE_KEYS.items() if key in given}
    directives |= {"optional": not given["required"]} if "required" in given else {}
    return directives | ({"rotation": _DEGREES[given["rotation"]]} if "rotation" in given else {})


def batch_commands(sim: Simulation, case: Case, directive: str) -> list[str]:
    """What the tests of a case's batch name under "beforebatch" or "afterbatch", which PackTest had before 1.21.5."""
    if sim.game.at_least("1.21.5"):
        return []
    batch = case.directives.get("batch")
    headers = sim.cached("test headers", lambda: list(_headers(sim)))
    return [header[directive] for header in headers if header.get("batch") == batch and directive in header][:1]


def _headers(sim: Simulation) -> Iterator[dict[str, Any]]:
    for id in sorted(sim.index.ids("test")):
        if resource := sim.index.get("test", id):
            with suppress(PackError, BrokenTest):  # Its own run reports that.
                yield _directives(split_lines(resource.read_text()), sim.game)


def _directives(lines: Iterable[LogicalLine], game: Game) -> dict[str, Any]:
    directives = {}
    for line in lines:
        if line.kind != "comment":
            break
        match read_directive(line.text, game):
            case Diagnostic(message=message):
                raise BrokenTest(message, line.number)
            case (name, value):
                directives[name] = value
    if directives.get("cases") == []:
        raise BrokenTest("'@cases' lists no case, so nothing would be tested")
    return directives


def _expanded(line: FunctionLine, arguments: Compound, game: Game) -> Command:
    assert line.macro is not None
    if missing := [name for name in line.macro.variables if name not in arguments]:
        raise BrokenTest(f"No '@cases' directive gives a value for $({missing[0]})", line.source.number)
    text = line.macro.expand({name: macro_text(value, game) for name, value in arguments.items()})
    command = parse_command(text, game, tests=True, level=permission_level(is_test=True))
    if not command.ok:
        raise BrokenTest(f"The line became {text!r}: {command.diagnostics[0].message}", line.source.number)
    return command
