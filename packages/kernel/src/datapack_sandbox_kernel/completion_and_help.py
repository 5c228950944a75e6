"""Completion, inspection and completeness for a cell of commands and magics."""

import json
import re
from contextlib import suppress

from datapack_sandbox_kernel.magics import MAGICS, parse_magic
from datapack_sandbox_kernel.magics.completion import Offer, complete_magic
from datapack_sandbox_kernel.magics.help import help_rows
from datapack_sandbox_kernel.magics.table import family_of
from datapack_sandbox_kernel.session.session import Session
from mcf_lang.cells import MagicLine, Stretch, cell_parts, is_magic, json_text, only_commands, split_cell
from mcf_lang.ide.completeness import completeness as completeness_of_commands
from mcf_lang.syntax import physical_lines
from mcf_lang.terminal import printable
from serve_client import SandboxError

MAX_OFFERS = 2_000
_MAX_INSPECTION = 20_000
_BEFORE_A_COMMAND = re.compile(r"\s*%dps\s+(?i:why)\s+")


class _Cursor:
    """A place in a cell, with the cell's commands as one function in which the magics are blank.

    In the JSON of a `%%dps` line, `commands` is that JSON, and `kind` its kind of resource.
    """

    def __init__(self, cell: str, offset: int) -> None:
        lines, above = physical_lines(cell), physical_lines(cell[:offset])
        self.line, self.typed = lines[len(above) - 1], above[-1]
        self.on_magic = is_magic(self.line) or (self.line.lstrip()[:1] == "%" and len(self.line.split()) == 1)
        magics = [part for part in cell_parts(cell) if isinstance(part, MagicLine) and part.number <= len(above)]
        self.in_json = bool(magics) and magics[-1].takes_json
        self.in_test = bool(magics) and magics[-1].body is not None and magics[-1].name == "test"
        commands = only_commands(cell, tests=True)
        if (why := _BEFORE_A_COMMAND.match(self.line)) and why.end() <= len(self.typed):
            commands[len(above) - 1] = " " * why.end() + self.line[why.end() :]
            self.on_magic = self.in_json = False
        self.kind = "function"
        if self.in_json and not self.on_magic and (defined := json_text(magics[-1])):
            self.kind, commands = defined[0], physical_lines(defined[1].text)
        self.commands = "\n".join(commands)
        self.offset = sum(len(text) + 1 for text in commands[: len(above) - 1]) + len(self.typed)


def complete(session: Session, cell: str, offset: int) -> tuple[int, int, list[Offer], bool]:
    """Offers that replace the cell between the two offsets, and whether some may be missing for now."""
    cursor = _Cursor(cell, offset)
    if cursor.on_magic:
        with suppress(SandboxError):
            start, end, offers = complete_magic(session, cursor.line, len(cursor.typed))
            line_start = offset - len(cursor.typed)
            return line_start + start, line_start + end, offers[:MAX_OFFERS], session.packs_unread
    if cursor.on_magic or (cursor.in_json and cursor.kind == "function"):
        return offset, offset, [], False
    found = session.language.complete(cursor.commands, cursor.offset, tests=cursor.in_test, kind=cursor.kind)
    offers = [(item.text, str(item.kind), item.detail) for item in found.items[:MAX_OFFERS]]
    return offset - len(found.typed), offset + len(found.rest), offers, found.incomplete or session.packs_unread


def inspect(session: Session, cell: str, offset: int) -> dict[str, str]:
    cursor = _Cursor(cell, offset)
    if cursor.on_magic:
        return {"text/plain": printable(_explain_magic(session, cursor.line))}
    if cursor.in_json and cursor.kind == "function":
        return {}
    text = _explain_command(session, cursor.commands, cursor.offset, tests=cursor.in_test, kind=cursor.kind)
    # As plain text alone: nothing in a pack's comments or a world's names can act as markup.
    return {"text/plain": printable(text)} if text else {}


def _explain_command(
    session: Session, commands: str, offset: int, *, tests: bool = False, kind: str = "function"
) -> str:
    hover = session.language.inspect(commands, offset, tests=tests, kind=kind)
    text = session.paths.shorten(hover.plain[:_MAX_INSPECTION]) if hover else ""
    return f"{text}\n\nThe packs are still being read." if text and session.packs_unread else text


def _explain_magic(session: Session, line: str) -> str:
    prefix, name, argument, *_ = *line.split(), "", ""
    text = "\n".join(f"{usage}\n    {summary}" for usage, summary in help_rows(family_of(prefix, name) or MAGICS))
    if prefix == "%dps" and name.startswith(("function", "profile")) and argument:
        call = f"function {argument}"
        if about := _explain_command(session, call, len(call) - 1):
            text += f"\n\n{about}"
    return text


def completeness(session: Session, cell: str) -> str:
    verdicts = [_verdict(session, step) for step in split_cell(cell)] or ["complete"]
    return verdicts[-1] if set(verdicts[:-1]) <= {"complete"} else "invalid"


def _verdict(session: Session, step: Stretch | MagicLine) -> str:
    if isinstance(step, Stretch):
        return completeness_of_commands(step.text, session.game)
    try:
        parse_magic(step)
    except SandboxError:
        return "invalid"
    if step.body is None:
        return "complete"
    text = step.body.own_text
    if not step.takes_json:  # In a console, a blank line ends the definition.
        return "complete" if text.strip() and not physical_lines(text)[-1].strip() else "incomplete"
    try:
        json.loads(text)
    except json.JSONDecodeError as error:
        return "incomplete" if error.pos >= len(text.rstrip()) else "invalid"
    except RecursionError:
        return "invalid"
    return "complete"
