"""Parsing a macro line once. For new values, only the arguments with a hole in them are read again."""

from __future__ import annotations

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from itertools import accumulate
from typing import Any

from msgspec import Struct

from mcf_lang.arguments.reader import UP_TO_SPACE, ParseError, Reader
from mcf_lang.syntax.command import MAX_COMMAND_LENGTH, Command
from mcf_lang.syntax.macros import MacroTemplate
from mcf_lang.syntax.nodes import Node, Stage
from mcf_lang.syntax.walk import Branch

_END_AT_A_SPACE = frozenset(
    ("block_pos", "entity", "function", "integer", "nbt_path", "objective", "operation", "resource_location",
     "score_holder", "vec3")
)  # fmt: skip
"""The readers of other types may look at the next word, as SNBT does for the bracket in `bool (1)`."""


class RefilledStage(Stage, frozen=True, gc=True):
    varying: frozenset[str]
    """The arguments that were read again. The others are the same objects in each expansion."""
    kept: dict[str, Any]
    """One for all expansions of the stage, for whoever compiles them."""


class Refilled(Struct, frozen=True, gc=False):
    """As much of a valid Command as running it needs."""

    text: str
    stages: tuple[Stage, ...]


class _Word(Struct, gc=False):
    """A node of the first expansion. Its span leaves out the holes, of which so many come before each end."""

    node: Node
    start: int
    holes_before: int
    end: int
    holes_to_end: int
    parent: Branch
    branch: Branch
    varies: bool


class HoledCommand:
    def __init__(self, macro: MacroTemplate, first: Command, words: list[list[_Word]]) -> None:
        self._variables, self._grammar = macro.variables, first.grammar
        self._stages = []
        for stage, own in zip(first.stages, words, strict=True):
            varying = frozenset(word.branch.name for word in own if word.varies)
            refilled = RefilledStage(stage.path, stage.arguments, stage.nodes, varying, {})
            self._stages.append((refilled, own if varying or own[-1].holes_to_end else None))

    def refill(self, text: str, values: Mapping[str, str]) -> Refilled | None:
        """`text` is the line expanded with `values`. None if they change its shape, or it may be wrong: parse it."""
        if len(text) > MAX_COMMAND_LENGTH:
            return None
        shift, shifts = 0, [0]
        for name in self._variables:
            shift += len(values[name])
            shifts.append(shift)
        reader, stages = Reader(text, self._grammar.game, self._grammar.modern), []
        for stage, words in self._stages:
            if words is not None:
                arguments = reader.arguments = stage.arguments.copy()
                nodes = []
                for word in words:
                    start, end = word.start + shifts[word.holes_before], word.end + shifts[word.holes_to_end]
                    value = word.node.value
                    if word.varies:
                        literals = word.parent.literals
                        if start == end or (literals and UP_TO_SPACE(text, start)[0] in literals):
                            return None
                        reader.position = start
                        try:
                            value = arguments[word.branch.name] = word.branch.read(reader)
                        except ParseError:
                            return None
                        if reader.position != end:
                            return None
                    nodes.append(Node(start, end, word.node.definition, value))
                stage = RefilledStage(stage.path, arguments, tuple(nodes), stage.varying, stage.kept)
            stages.append(stage)
        if reader.findings and any(found.severity == "error" for found in reader.findings):
            return None
        return Refilled(text, tuple(stages))


def with_holes(macro: MacroTemplate, values: Mapping[str, str], first: Command) -> HoledCommand | None:
    """From one valid expansion. None unless each hole lies within an argument, and no value could steer the parser."""
    shifts = [0, *accumulate(len(values[name]) for name in macro.variables)]
    places = list(accumulate(map(len, macro.parts[:-1])))
    starts = [place + shift for place, shift in zip(places, shifts, strict=False)]
    ends = [place + shift for place, shift in zip(places, shifts[1:], strict=True)]
    parent, placed, last = first.grammar.root, 0, None
    words: list[list[_Word]] = []
    for stage in first.stages:
        words.append([])
        for node in stage.nodes:
            choices = (parent.literals or {}).values() if node.definition.literal else parent.arguments
            branch = next(choice for choice in choices if choice.node is node.definition)
            before, to_end = bisect_left(starts, node.start), bisect_right(ends, node.end)
            varies = to_end > before
            if before != placed or (varies and node.definition.literal):
                return None
            # An argument that was tried first and failed may succeed with other values.
            if placed < len(places) and not node.definition.literal and branch is not parent.arguments[0]:
                return None
            if varies and last and last.node.definition.parser.rpartition(":")[2] not in ("", *_END_AT_A_SPACE):
                last.varies = True
            start, end = node.start - shifts[before], node.end - shifts[to_end]
            words[-1].append(last := _Word(node, start, before, end, to_end, parent, branch, varies))
            parent, placed = branch.redirect or branch, to_end
    return HoledCommand(macro, first, words) if placed == len(places) else None
