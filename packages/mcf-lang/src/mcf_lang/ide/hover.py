"""What stands at a cursor: its usage, its documentation, and its value in a live world."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise
from textwrap import dedent
from typing import NamedTuple

from mcf_lang.game import Block, Game
from mcf_lang.ide.completion.json_files import json_cursor
from mcf_lang.ide.cursor import Reading, text_before
from mcf_lang.ide.navigation import CREATED_ONCE, first_definition
from mcf_lang.ide.schema_lookup import about_field, place_in_command
from mcf_lang.ide.typing_help import about_block, about_option, inside_brackets, what_may_follow
from mcf_lang.ide.usage import describe, usage
from mcf_lang.index.document import Document
from mcf_lang.index.live_world import DataSource, WorldFacts
from mcf_lang.index.model import Range, Symbol
from mcf_lang.index.workspace import Workspace
from mcf_lang.schema import schemas
from mcf_lang.schema.cursor import field_at
from mcf_lang.schema.tree import Found
from mcf_lang.syntax import Node, Token, physical_lines

_MOST_LINES = 60
_MOST_CHARACTERS = 4000
_LONGEST_HEADER = 100_000
_RULE = re.compile(r"#+\s*([-=#*~_])\1{9,}")


class Section(NamedTuple):
    text: str
    language: str | None = None  # None for a sentence; anything else is shown as it is written


class Hover(NamedTuple):
    range: Range
    sections: list[Section]

    @property
    def plain(self) -> str:
        return "\n\n".join(section.text for section in self.sections)

    @property
    def markdown(self) -> str:
        return "\n\n".join(map(_markdown, self.sections))


def _markdown(section: Section) -> str:
    if section.language is None:
        return re.sub(r"([\\`*_\[\]<>#&~$|!])", r"\\\1", " ".join(section.text.split()))
    fence = "`" * (max(map(len, re.findall(r"`{3,}", section.text)), default=2) + 1)
    return f"{fence}{section.language}\n{section.text}\n{fence}"


def hover(workspace: Workspace, document: Document, line: int, column: int, *, source: bool = False) -> Hover | None:
    """With `source`, a function or another resource comes with its whole text."""
    named = document.occurrence_at(line, column)
    sections = list(_about_symbol(workspace, named.symbol, source)) if named else []
    where = named.range if named else None
    if document.is_json and not named:
        return _about_json(document, line, column)
    logical = document.line_at(line)
    if logical and logical.source.kind != "comment":
        reading = Reading.of(logical.source.text, document.game, document.uses_dialect_so_far)
        offset = logical.offset(line, column)
        for variable in reading.filling.template.spans if reading.filling else ():
            if variable[0] <= offset < variable[1]:
                return Hover(
                    logical.range(*variable), [Section("A macro variable. The caller must pass a key of this name.")]
                )
        offset = reading.command_offset(offset)
        node = next((node for node in reversed(reading.nodes) if node.start <= offset), None)
        if node and (offset <= node.end or not reading.command.ok):
            token = next((token for token in reading.command.tokens if token.start <= offset <= token.end), None)
            if workspace.world and not reading.filling:
                sections[1:1] = _current_value(workspace.world, reading, node, token)
            if not named:
                sections += _about_word(document.game, reading.command.text, token)
                sections += (Section(text, "text") for text in _about_argument(document, reading, node, offset))
                word = token or node
                where = logical.range(*reading.line_span(word.start, word.end))
    return (
        Hover(where, [section._replace(text=_cut(section.text)) for section in sections])
        if where and sections
        else None
    )


def explain(workspace: Workspace, document: Document, line: int, column: int, *, source: bool = False) -> Hover | None:
    """For a text cursor, which unlike a pointer is often where nothing is written yet."""
    found = hover(workspace, document, line, column, source=source)
    before = "" if document.is_json else text_before(document, line, column).removeprefix("/")
    if not before or before.startswith("#"):
        return found
    typed = Reading.of_unfinished(before, document.game, document.uses_dialect_so_far).command
    here = Range(line, column, line, column)
    if inside := inside_brackets(document.game, typed):
        named = found.sections if found and document.occurrence_at(line, column) else []
        return Hover(found.range if found and named else here, [*named, Section(inside, "text")])
    in_a_gap = before.endswith(" ") and not document.rows[line][column : column + 1].strip()
    if in_a_gap and (following := what_may_follow(typed)):
        return Hover(here, [Section(_cut(text), "text") for text in following])
    return found


def _about_json(document: Document, line: int, column: int) -> Hover | None:
    """The key under the cursor, or the one whose value is."""
    cursor, _ = json_cursor(document, line, column) or (None, 0)
    if cursor is None or cursor.field is None or cursor.node is None or not cursor.node.written:
        return None
    where = document.pieces[0].range(*Found(cursor.source, cursor.node, True).span)
    return Hover(where, [Section(about_field(document.game, cursor.field, not cursor.source.quotes), "text")])


def _cut(text: str) -> str:
    shown = "\n".join(text[:_MOST_CHARACTERS].split("\n")[:_MOST_LINES])
    return text if shown == text else f"{shown}\n… and {len(text) - len(shown):,} more characters"


def _about_symbol(workspace: Workspace, symbol: Symbol, source: bool) -> Iterator[Section]:
    yield Section(f"{symbol.label} {symbol}", "text")
    if symbol.kind in CREATED_ONCE:
        workspace.index_briefly()
        if first := first_definition(workspace, symbol):
            yield Section(workspace.document(first.file).rows[first.range.line].strip(), "mcfunction")
        elif not workspace.indexed:
            yield Section("The packs are still being indexed, and what creates it has not been found yet.")
    elif symbol.kind.startswith("tags/"):
        if members := workspace.index.tag(symbol.kind.removeprefix("tags/"), symbol.name):
            yield Section("\n".join(members), "text")
    elif symbol.kind != "structure" and (found := workspace.resource_document(symbol.kind, symbol.name)):
        if found.parameters:
            yield Section(f"Macro parameters: {', '.join(found.parameters)}")
        if source or found.is_json:
            yield Section(
                found.text.replace("\r\n", "\n").replace("\r", "\n").strip("\n"),
                "json" if found.is_json else "mcfunction",
            )
        elif comment := _header_comment(found):
            yield Section(comment, "text")


def _header_comment(document: Document) -> str:
    """The first block of comments above the commands that is not a licence notice."""
    blocks: list[list[str]] = [[]]
    for row in map(str.strip, physical_lines(document.text[:_LONGEST_HEADER])):
        if row.startswith("#"):
            blocks[-1].append("" if _RULE.match(row) else row.lstrip("#").removeprefix(">"))
        elif row:
            break
        else:
            blocks.append([])
    texts = (dedent("\n".join(block)).strip() for block in blocks)
    return next((text for text in texts if text and not re.match(r"(?i)copyright|SPDX-|©", text)), "")


def _about_word(game: Game, text: str, token: Token | None) -> Iterator[Section]:
    if token and token.kind == "key":
        place = place_in_command(game, token.scope, token.path, text, token.start, on_key=True)
        if field := field_at(place.forms, token.value):
            yield Section(about_field(game, field, json=False), "text")
    elif token and token.kind == "id" and token.scope == "data_component_type":
        if field := schemas(game).component(token.value):
            yield Section(about_field(game, field, json=False), "text")
    elif token and (block := _block_of(game, token)):
        yield Section(about_block(block), "text")
    elif token and token.kind == "option" and (option := about_option(token.value)):
        yield Section(option, "text")
    elif token and token.kind == "id" and token.scope == "item" and (item := game.items.get(token.value)):
        durability = f", durability {item.durability:,}" if item.durability else ""
        yield Section(f"item {item.id}: stacks to {item.stack_size}{durability}", "text")


def _about_argument(document: Document, reading: Reading, node: Node, offset: int) -> list[str]:
    """Past the last node that could be read, the cursor is in an unfinished or faulty argument that follows it."""
    if offset > node.end:
        before = Reading.of(reading.command.text[: node.end + 1], document.game, document.uses_dialect_so_far)
        if following := what_may_follow(before.command):
            return following
    return list(filter(None, [describe(node.definition), "\n".join(usage(node.definition))]))


def _block_of(game: Game, token: Token) -> Block | None:
    if token.kind in ("property", "property_value"):
        return game.blocks.get(token.scope)
    return game.blocks.get(token.value) if (token.kind, token.scope) == ("id", "block") else None


def _current_value(world: WorldFacts, reading: Reading, node: Node, token: Token | None) -> Iterator[Section]:
    text = reading.command.text
    for owner, member in pairwise(reading.nodes):
        if node is not owner and node is not member:
            continue
        if member.definition.parser == "minecraft:objective" and isinstance(owner.value, str) and owner.value != "*":
            score = world.score(owner.value, member.value)
            # None is also the answer of a world that cannot be asked.
            if score is not None or member.value in world.names("objective"):
                yield Section(f"{owner.value} {member.value} {'is not set' if score is None else f'= {score}'}", "text")
        elif member.definition.parser == "minecraft:nbt_path" and (source := reading.data_source(owner)):
            is_key = node is member and token and token.kind == "key" and reading.is_path_step(token.start)
            path = text[member.start : token.end if token and is_key else member.end]
            yield from _data(world, source, path if node is member else "")
            return
    if token and token.scope == "storage":
        yield from _data(world, DataSource("storage", token.value), "")


def _data(world: WorldFacts, source: DataSource, path: str) -> Iterator[Section]:
    if (snbt := world.data(source, path)) is not None:
        yield Section(f"{path or source.kind} = {snbt}", "text")
    elif path and world.data_keys(source, ""):
        yield Section(f"{path} has no value", "text")
