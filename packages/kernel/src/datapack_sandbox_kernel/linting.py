"""Warnings about a cell's commands and definitions: what loads, but cannot work."""

from __future__ import annotations

from collections.abc import Container
from typing import TYPE_CHECKING

from datapack_sandbox_kernel.session.session import Session
from datapack_sandbox_kernel.views.document import Block, capped, note, warning
from mcf_lang import syntax

if TYPE_CHECKING:
    from serve_client.language.service import QuickCheck
    from serve_client.protocol import Activity

_MAX_SHOWN = 10
_MAX_NAMED = 3


def check_commands(session: Session, text: str) -> QuickCheck:
    """Call it before they run, since they may remove the names that they use."""
    language = session.language
    return language.check_quickly(language.workspace.cell(text))


def command_warnings(checked: QuickCheck, run: Activity) -> list[Block]:
    """A line that failed has said what is wrong with it."""
    failed = {result.line for result in run.results if result.error is not None}
    return _warnings(checked, 1, failed)


def definition_warnings(session: Session, kind: str, id: str, first_line: int) -> list[Block]:
    """Call it at the end of the cell, so that the definitions below it count."""
    language = session.language
    document = language.workspace.resource_document(kind, id)
    return _warnings(language.check_quickly(document), first_line) if document else []


def _warnings(checked: QuickCheck, first_line: int, failed: Container[int] = ()) -> list[Block]:
    lines: dict[str, list[int]] = {}
    for found in (found for found in checked.findings if found.range.line + first_line not in failed):
        # Syntax errors have stopped the cell before it ran.
        if found.severity != "error" or found.code not in syntax.CODES:
            lines.setdefault(found.with_suggestion, []).append(found.range.line + first_line)

    def show(text: str) -> Block:
        first, *others = dict.fromkeys(lines[text])
        return warning(text + (f" ({len(others) + 1:,} lines)" if others else ""), gutter=first)

    blocks = capped(list(lines), _MAX_SHOWN, "warning", show)
    if names := checked.unchecked_names:
        shown = ", ".join(f"'{name[:80]}'" for name in names[:_MAX_NAMED]) + " and others" * (len(names) > _MAX_NAMED)
        blocks.append(note(f"The packs are still being indexed, so it is not known yet whether they create {shown}."))
    return blocks
