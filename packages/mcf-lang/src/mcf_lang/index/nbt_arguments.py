"""The NBT of entities and block entities in a command, and the paths into it, read by their types.

The game reads such data only when the command runs, and passes over what it cannot read, so all findings are warnings.
"""

import re
from collections.abc import Iterator
from typing import NamedTuple

from mcf_lang.arguments.roles import nbt_subject
from mcf_lang.arguments.values import BlockInput, BlockPredicate, ItemInput, NbtPath, Selector
from mcf_lang.game import Game
from mcf_lang.nbt import Tag
from mcf_lang.schema import Problem, Purpose, Reference, Type, decode_nbt, schemas
from mcf_lang.schema.cursor import type_under
from mcf_lang.schema.paths import follow_path
from mcf_lang.schema.placing import placed
from mcf_lang.schema.tree import Source
from mcf_lang.syntax import Command, Diagnostic, Node, Stage

_EQUALS = re.compile(r"\s*=\s*!?\s*").match
_ADDS_AN_ELEMENT = re.compile(r" (?:append|prepend|insert <index>) value ").search
_VALUE_PARSERS = ("minecraft:nbt_compound_tag", "minecraft:nbt_tag")


class ReadNbt(NamedTuple):
    start: int
    problems: list[Problem]
    references: list[Reference]
    end: int | None = None

    def diagnostics(self, text: str) -> Iterator[Diagnostic]:
        return placed(self.problems, Source(text[: self.end], self.start)) if self.problems else iter(())


def read_nbt(command: Command, game: Game) -> Iterator[ReadNbt]:
    text = command.text
    for stage in command.stages if "{" in text or "data " in text or "store " in text else ():
        for node in stage.nodes:
            if node.value is not None:
                yield from _in_argument(command, stage, node, game)


def type_in_scope(game: Game, scope: str) -> Type | None:
    """The type of the NBT of an entity or a block, by the scope of a `Token`."""
    kind, _, id = scope.partition(" ")
    if kind == "entity":
        return schemas(game).entity(id)
    if kind != "block":
        return None
    block = game.blocks.get(id)
    return schemas(game).block_entity(block.block_entity if block else None)


def _subject(scope: str) -> str:
    kind, _, id = scope.partition(" ")
    return f"The NBT of '{id.removeprefix('minecraft:')}'" if id else f"The NBT of any {kind}"


def _read(game: Game, scope: str, tag: Tag, start: int, purpose: Purpose) -> Iterator[ReadNbt]:
    if type := type_in_scope(game, scope):
        yield ReadNbt(start, *decode_nbt(game, type, tag, purpose, _subject(scope))[1:])


def _in_argument(command: Command, stage: Stage, node: Node, game: Game) -> Iterator[ReadNbt]:
    match node.value:
        case Selector(options=options) if patterns := [each.value for each in options if each.name == "nbt"]:
            types = [each.value for each in options if each.name == "type" and not each.negated]
            scope = f"entity {types[0].id}" if types and not types[0].is_tag else "entity"
            for pattern, start in zip(patterns, _starts_of_nbt_options(command, node), strict=False):
                yield from _read(game, scope, pattern, start, "pattern")
        case BlockInput(id=id, nbt=dict(nbt)) | BlockPredicate(id=id, nbt=dict(nbt)):
            purpose: Purpose = "whole" if isinstance(node.value, BlockInput) else "pattern"
            yield from _read(game, f"block {id}", nbt, command.text.index("{", node.start), purpose)
        case ItemInput(nbt=dict(nbt)):
            decoded = decode_nbt(game, schemas(game).type("ItemTag"), nbt, "whole", "The item's NBT")
            yield ReadNbt(command.text.index("{", node.start), *decoded[1:])
        case NbtPath() as path:
            yield from _in_path(stage, node, path, game)
        case tag if node.definition.parser in _VALUE_PARSERS:
            scope = nbt_subject(node.definition)(stage.arguments)[0]
            if "targetPath" in stage.arguments:
                yield from _in_value(stage, node, scope, game)
            else:
                yield from _read(game, scope, tag, node.start, "whole" if stage.path.startswith("summon ") else "merge")


def _starts_of_nbt_options(command: Command, node: Node) -> Iterator[int]:
    for token in command.tokens:
        is_name = token.value == "nbt" and token.kind == "option" and node.start <= token.start < node.end
        if is_name and (found := _EQUALS(command.text, token.end)):
            yield found.end()


def _in_path(stage: Stage, node: Node, path: NbtPath, game: Game) -> Iterator[ReadNbt]:
    scope = nbt_subject(node.definition)(stage.arguments)[0]
    if root := type_in_scope(game, scope):
        writes = node.definition.name == "targetPath" or " store " in f" {stage.path}"
        for finding in follow_path(game, root, path, writes, _subject(scope)).findings:
            yield ReadNbt(node.start + finding.start, finding.problems, finding.references, node.start + finding.end)


def _in_value(stage: Stage, node: Node, scope: str, game: Game) -> Iterator[ReadNbt]:
    """The value of `data modify`."""
    root, path = type_in_scope(game, scope), stage.arguments["targetPath"]
    type = follow_path(game, root, path, writes=True).type if root else None
    if type and _ADDS_AN_ELEMENT(stage.path):
        type = type_under(type.forms(), 0)
    if type:
        purpose: Purpose = "merge" if " merge value " in stage.path else "whole"
        yield ReadNbt(node.start, *decode_nbt(game, type, node.value, purpose, f"The value of '{path.text[-60:]}'")[1:])
