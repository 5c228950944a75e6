"""Inlay hints: what a bare number stands for, a time in ticks, and the arguments that a macro call must find."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from mcf_lang.ide.cursor import Reading
from mcf_lang.index.document import Document
from mcf_lang.index.pacing import in_steps
from mcf_lang.index.workspace import Workspace
from mcf_lang.syntax import Stage

_BARE_VALUES = ("brigadier:bool", "brigadier:double", "brigadier:float", "brigadier:integer")
_POSITIONS = ("minecraft:block_pos", "minecraft:column_pos", "minecraft:vec3")


class Hint(NamedTuple):
    line: int
    column: int
    label: str
    names_argument: bool  # then it stands before the argument, and else after it


def inlay_hints(workspace: Workspace, document: Document, first_line: int, last_line: int) -> Iterator[Hint]:
    rows = range(first_line, min(last_line + 1, len(document.rows)))
    for line in {line.source.number: line for line in map(document.line_at, in_steps(rows, 1)) if line}.values():
        source = line.source
        if source.kind == "comment":
            continue
        reading = Reading.of(source.text, document.game, document.uses_dialect_so_far)
        for stage in reading.command.stages:
            for start, end, label, names_argument in _stage_hints(workspace, stage, reading.command.text):
                start, end = reading.line_span(start, end)
                if "$(" not in source.text[start:end]:
                    where = line.range(start, end)
                    row, column = where[:2] if names_argument else where[2:]
                    if first_line <= row <= last_line:
                        yield Hint(row, column, label, names_argument)


def _stage_hints(workspace: Workspace, stage: Stage, text: str) -> Iterator[tuple[int, int, str, bool]]:
    positions = sum(node.definition.parser in _POSITIONS for node in stage.nodes)
    for previous, node in pairwise(stage.nodes):
        parser, name = node.definition.parser, node.definition.name
        # After a literal, and in a scoreboard command, a number explains itself.
        unexplained = not previous.definition.literal and not stage.path.startswith("scoreboard")
        if (parser in _BARE_VALUES and unexplained) or (parser in _POSITIONS and positions > 1):
            yield node.start, node.end, f"{name}:", True
        elif parser == "minecraft:time" and text[node.end - 1] in "sd":
            yield node.start, node.end, f"= {node.value:,} ticks", False
        elif parser == "minecraft:function" and " with " in stage.path and not node.value.is_tag:
            parameters = workspace.parameters(node.value.id)
            if parameters:
                yield node.start, node.end, f"({', '.join(parameters)})", False
