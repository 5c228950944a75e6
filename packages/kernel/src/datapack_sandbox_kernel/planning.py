"""Reads a whole cell before any of it runs."""

from collections.abc import Iterator

from msgspec.structs import replace

from datapack_sandbox_kernel.errors import CellSyntaxError
from datapack_sandbox_kernel.magics import Call, parse_magic
from datapack_sandbox_kernel.magics.players import action_fault
from datapack_sandbox_kernel.magics.setup import list_edit
from datapack_sandbox_kernel.session.session import Session
from mcf_lang.cells import MagicLine, Stretch, split_cell
from mcf_lang.game import Game, load_game
from mcf_lang.packs import PackError
from mcf_lang.packs.contents import parse_json
from mcf_lang.syntax import parse_function, physical_lines
from mcf_lang.syntax.dialect import permission_level
from serve_client import SandboxError, Settings
from serve_client.protocol import Location

MAX_CELL_CHARACTERS = 4_000_000


def plan(cell: str, session: Session) -> list[Stretch | Call]:
    """Each stretch is parsed under the version that will run it. Raises `CellSyntaxError`, with every fault."""
    if len(cell) > MAX_CELL_CHARACTERS:
        raise SandboxError("INPUT_FORMAT", f"A cell holds at most {MAX_CELL_CHARACTERS:,} characters. Use a pack.")
    steps: list[Stretch | Call] = []
    faults: list[SandboxError] = []
    settings, version = session.settings, session.version
    rewound = session.history.rewound(settings)
    for piece in split_cell(cell):
        if isinstance(piece, Stretch):
            steps.append(piece)
            faults += _command_faults(piece, load_game(version), None)
            continue
        try:
            steps.append(call := parse_magic(piece))
        except SandboxError as fault:
            faults.append(fault)
            continue
        if call.magic.name in ("version", "pack", "reset"):
            settings = rewound if call.magic.name == "reset" else _after(call, settings, session)
            rewound = _after(call, rewound, session)
            version = session.version_for(settings)
        if call.magic.name == "player":
            faults += _action_faults(piece, call.arguments[1], load_game(version))
        faults += _body_faults(piece, call.magic.name, load_game(version))
    if faults:
        raise CellSyntaxError(faults)
    return steps


def _after(call: Call, settings: Settings, session: Session) -> Settings:
    if call.magic.name == "pack":
        path = session.locate(call.arguments[0], must_exist=False)
        return list_edit("packs", str(path), remove="remove" in call.flags)(settings)
    return replace(settings, version=call.arguments[0]) if call.magic.name == "version" else settings


def _action_faults(magic: MagicLine, action: str, game: Game) -> Iterator[SandboxError]:
    if fault := action_fault(action, game):
        error, shift = fault[0], len(magic.text.rstrip()) - len(action) - fault[1] + 1
        place = Location(None, magic.number, magic.text, column=error.start + shift, end_column=error.end + shift)
        yield SandboxError("INPUT_FORMAT", error.message, place, suggestions=list(error.suggestions))


def _body_faults(magic: MagicLine, kind: str, game: Game) -> Iterator[SandboxError]:
    if magic.body is None:
        return
    if kind in ("function", "test"):
        yield from _command_faults(magic.body, game, kind)
        return
    if not magic.body.text.strip():
        yield SandboxError("INPUT_FORMAT", "The JSON goes on the lines below", Location(None, magic.number, magic.text))
        return
    try:
        value = parse_json(magic.body.text, "")
    except PackError as error:
        number, column = error.problem.line, error.problem.column
        text = physical_lines(magic.body.text)[number - 1 : number] or [""]
        yield SandboxError("INPUT_FORMAT", error.problem.message, Location(None, number, text[0], column=column))
        return
    if kind != "tag":
        yield from _json_faults(magic.body.text, value, kind, game)


def _json_faults(text: str, value: object, kind: str, game: Game) -> Iterator[SandboxError]:
    """Whether the ids that it names exist is left to the Serve, since the cell may yet define them."""
    from mcf_lang.schema import decode_resource
    from mcf_lang.schema.placing import placed
    from mcf_lang.schema.tree import Source

    errors = [each for each in decode_resource(game, kind, value).problems if each.severity == "error"]
    lines = physical_lines(text)
    for found in placed(errors, Source(text)) if errors else ():
        before = physical_lines(text[: found.start])
        number, column = len(before), len(before[-1]) + 1
        place = Location(None, number, lines[number - 1], column=column, end_column=column + found.end - found.start)
        yield SandboxError("INPUT_FORMAT", found.message, place, suggestions=list(found.suggestions))


def _command_faults(stretch: Stretch, game: Game, defines: str | None) -> Iterator[SandboxError]:
    level = permission_level(is_test=defines == "test")
    function = parse_function(stretch.text, game, tests=defines == "test", level=level)
    if defines == "function" and not function.ok and (helper := parse_function(stretch.text, game, tests=True)).ok:
        function = helper  # Tests may call a function that uses their commands.
    lines = physical_lines(stretch.text)
    for found in function.diagnostics:
        if found.severity == "error":
            text = lines[found.line - 1]
            end = found.end_column if found.end_line == found.line else len(text)
            place = Location(None, found.line, text, column=found.column + 1, end_column=end + 1)
            message = found.message
            if text.lstrip().startswith("%"):
                message = "A magic begins with %dps or %%dps, and %%python must stand alone on a cell's first line"
            yield SandboxError("INPUT_FORMAT", message, place, suggestions=list(filter(None, found.suggestions)))
    for each in function.lines:
        if each.macro and not defines:
            message = "A macro line needs arguments. Define it with %%dps function ID, then call: function ID {...}"
            yield SandboxError("INPUT_FORMAT", message, Location(None, each.source.number, each.source.text))
