"""Finding the arguments of a macro line that have holes, from one valid expansion."""

from __future__ import annotations

from collections.abc import Iterator
from math import inf
from typing import Any, NamedTuple

from mcf_lang.arguments.reader import UP_TO_SPACE, ParseError, Reader
from mcf_lang.arguments.values import IdOrTag, Selector
from mcf_lang.syntax.command import Command
from mcf_lang.syntax.holes import words
from mcf_lang.syntax.holes.paths import path_filler
from mcf_lang.syntax.holes.selectors import selector_filler
from mcf_lang.syntax.holes.stretches import Fill, Hole, Stretch, Values
from mcf_lang.syntax.holes.tags import compound_filler, tag_filler
from mcf_lang.syntax.macros import MacroTemplate
from mcf_lang.syntax.nodes import Node
from mcf_lang.syntax.walk import Branch

_AXES = ("block_pos", "column_pos", "rotation", "vec2", "vec3")
_NUMBERS = frozenset((*_AXES, "double", "int_range", "integer"))
_END_AT_A_SPACE = _NUMBERS | {
    "", "bool", "dimension", "entity", "float", "function", "item_slot", "item_stack", "nbt_path", "objective",
    "operation", "resource", "resource_location", "score_holder", "time",
}  # fmt: skip
"""The readers of other types may look at the next word, as SNBT does for the bracket in `bool (1)`."""


class _Word(NamedTuple):
    """A node of the first expansion, and the way that the parser took to it."""

    stage: int
    node: Node
    parent: Branch
    branch: Branch

    @property
    def type(self) -> str:
        return self.node.definition.parser.rpartition(":")[2]

    @property
    def rivals(self) -> tuple[Branch, ...]:
        """The arguments that were tried first, and may succeed with other values."""
        arguments = self.parent.arguments
        return () if self.node.definition.literal else arguments[: arguments.index(self.branch)]


class HoledArgument:
    """An argument whose value, or whose place in the command tree, depends on the holes."""

    def __init__(self, first: Command, word: _Word, before: list[Hole], own: list[Hole]) -> None:
        self.stage, self.name = word.stage, word.branch.name
        self._grammar, self._arguments = first.grammar, first.stages[word.stage].arguments
        self._read, self._literals, self._rivals = word.branch.read, word.parent.literals, word.rivals
        self._names_before, self._own_names = [hole.name for hole in before], [hole.name for hole in own]
        self._start = word.node.start - sum(hole.end - hole.start for hole in before)
        self._length = word.node.end - word.node.start - sum(hole.end - hole.start for hole in own)
        stretch = Stretch(first.text, word.node.start, word.node.end, own)
        fill = _filler(first, word, stretch) if own and _may_fill(word, stretch) else None
        self.fill: Fill = fill or (lambda values: None)

    def read_again(self, values: Values, text: str) -> Any:
        """`text` is the line expanded with `values`. None if they change its shape, or it may be wrong: parse it."""
        start, length = self._start, self._length
        for name in self._names_before:
            start += len(values[name])
        for name in self._own_names:
            length += len(values[name])
        if not length or (self._literals and UP_TO_SPACE(text, start)[0] in self._literals):
            return None
        reader = Reader(text, self._grammar.game, self._grammar.modern)
        reader.arguments = self._arguments
        for rival in self._rivals:
            if _fails_by(rival, reader, start) is None:
                return None
        reader.position = start
        try:
            value = self._read(reader)
        except ParseError:
            return None
        if reader.findings and any(found.severity == "error" for found in reader.findings):
            return None
        return value if reader.position == start + length else None


class HoledCommand(NamedTuple):
    first: Command
    arguments: list[HoledArgument]
    fixed: dict[str, str]
    """The variables that give the line its shape, such as a subcommand. It holds only while they have these values."""


def with_holes(macro: MacroTemplate, values: Values, first: Command) -> HoledCommand | None:
    """None if no variable could take another value without steering the parser."""
    line, holes = list(_words(first)), list(_holes(macro, values))
    spans = [(word.node.start, word.node.end) for word in line if not word.node.definition.literal]
    fixed = {
        hole.name: values[hole.name]
        for hole in holes
        if not any(start <= hole.start and hole.end <= end for start, end in spans)
    }
    holes = [hole for hole in holes if hole.name not in fixed]
    arguments, placed = [], 0
    for word, following in zip(line, [*line[1:], None], strict=True):
        if placed == len(holes):
            break
        if word.node.definition.literal:
            continue
        own = [hole for hole in holes[placed:] if hole.end <= word.node.end]
        reach = _reach_of_rivals(first, word)
        if reach is None:
            return None
        if following and word.type not in _END_AT_A_SPACE:
            reach = max(reach, following.node.end)
        if own or reach >= holes[placed].start:
            arguments.append(HoledArgument(first, word, holes[:placed], own))
        placed += len(own)
    return HoledCommand(first, arguments, fixed) if holes else None


def _holes(macro: MacroTemplate, values: Values) -> Iterator[Hole]:
    end = 0
    for part, name in zip(macro.parts, macro.variables, strict=False):
        start = end + len(part)
        end = start + len(values[name])
        yield Hole(name, start, end)


def _words(command: Command) -> Iterator[_Word]:
    parent = command.grammar.root
    for number, stage in enumerate(command.stages):
        for node in stage.nodes:
            choices = (parent.literals or {}).values() if node.definition.literal else parent.arguments
            branch = next(choice for choice in choices if choice.node is node.definition)
            yield _Word(number, node, parent, branch)
            parent = branch.redirect or branch


def _reader_at(first: Command, word: _Word) -> Reader:
    reader = Reader(first.text, first.grammar.game, first.grammar.modern)
    reader.position, reader.arguments = word.node.start, first.stages[word.stage].arguments
    return reader


def _reach_of_rivals(first: Command, word: _Word) -> int | None:
    """How far the text must stay the same for them to fail again. None if one fails only in a later argument."""
    reach = 0
    for rival in word.rivals:
        end = _fails_by(rival, _reader_at(first, word), word.node.start)
        if end is None:
            return None
        reach = max(reach, end if end <= word.node.end and _is_plain_rival(rival) else len(first.text))
    return reach


def _is_plain_rival(rival: Branch) -> bool:
    return rival.node.parser.rpartition(":")[2] in _END_AT_A_SPACE


def _fails_by(rival: Branch, reader: Reader, start: int) -> int | None:
    """Where it becomes certain that an argument leads to no command. None if that depends on further arguments."""
    reader.position = start
    try:
        rival.read(reader)
    except ParseError as error:
        return max(error.diagnostic.end, reader.position)
    following = reader.peek()
    is_last = not (rival.node.children or rival.redirect)
    return reader.position if following and (following != " " or is_last) else None


def _may_fill(word: _Word, stretch: Stretch) -> bool:
    """Whether no text that a `Fill` accepts can be taken for a literal or a rival."""
    # An entity that would have to end the command cannot be the first of several numbers.
    for rival in word.rivals:
        if word.type not in _AXES or rival.node.children or rival.node.parser != "minecraft:entity":
            return False
    if word.type in _NUMBERS:
        openers = "0123456789-.~^"
    elif word.type == "nbt_compound_tag":
        openers = "{"
    elif stretch.holes[0].start > stretch.start:
        openers = stretch.line[stretch.start]
    else:
        return not word.parent.literals
    return not any(literal[0] in openers for literal in word.parent.literals or ())


def _filler(first: Command, word: _Word, stretch: Stretch) -> Fill | None:
    value, modern, properties = word.node.value, first.grammar.modern, word.node.definition.properties
    match word.type:
        case "nbt_path":
            return path_filler(stretch, value, modern)
        case "nbt_tag":
            return tag_filler(stretch, value, modern)
        case "nbt_compound_tag":
            return compound_filler(stretch, value, modern)
        case "integer" | "double":
            return words.number_filler(stretch, type(value), properties.get("min", -inf), properties.get("max", inf))
        case "int_range":
            return words.range_filler(stretch, int)
        case "block_pos" | "column_pos" | "rotation":
            return words.axes_filler(stretch, value, 0.0, whole=word.type != "rotation")
        case "vec2" | "vec3":
            origin = Reader("0 0 0", first.grammar.game, modern)
            return words.axes_filler(stretch, value, word.branch.read(origin).x, whole=False)
        case "entity" | "score_holder" if isinstance(value, Selector):
            word.branch.read(reader := _reader_at(first, word))
            return selector_filler(stretch, value, reader.marks, modern)
        case "score_holder":
            return words.holder_filler(stretch)
        case "objective" | "team":
            return words.word_filler(stretch)
        case "string" if properties.get("type", "word") == "word":
            return words.word_filler(stretch)
        case "resource_location":
            return words.id_filler(stretch)
        case "function":
            return words.id_filler(stretch, IdOrTag)
    return None
