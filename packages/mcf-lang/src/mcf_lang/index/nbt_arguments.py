"""The NBT of entities and block entities in a command, and the paths into it, read by their types.

The game reads such data only when the command runs, and passes over what it cannot read, so all findings are warnings.
"""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mcf_lang.arguments.roles import nbt_subject
from mcf_lang.arguments.values import BlockInput, NbtPath, Selector
from mcf_lang.game import Game
from mcf_lang.nbt import Tag
from mcf_lang.schema import Decoded, Problem, Purpose, Reference, Type, decode_nbt, schemas
from mcf_lang.schema.cursor import type_under
from mcf_lang.schema.paths import Followed, follow_path
from mcf_lang.schema.placing import placed
from mcf_lang.schema.tree import Source
from mcf_lang.syntax import Command, Diagnostic, Node, Stage
from mcf_lang.syntax.picking import ByParser
from mcf_lang.syntax.tokens import refine_marks

_EQUALS = re.compile(r"\s*=\s*!?\s*").match
_ADDS_AN_ELEMENT = re.compile(r" (?:append|prepend|insert <index>) value ").search


class ReadNbt(NamedTuple):
    start: int
    problems: list[Problem]
    references: list[Reference]
    end: int | None = None

    def diagnostics(self, text: str) -> Iterator[Diagnostic]:
        return placed(self.problems, Source(text[: self.end], self.start)) if self.problems else iter(())


def read_nbt(command: Command, game: Game) -> list[ReadNbt]:
    text, found = command.text, list[ReadNbt]()
    for stage in command.stages if "{" in text or "data " in text or "store " in text else ():
        nodes = stage.nodes
        for index, read in _READERS[nodes[-1].definition]:
            found += read(command, stage, nodes[index], game)
    return found


@lru_cache(maxsize=1024)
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


def _noted(start: int, decoded: Decoded) -> list[ReadNbt]:
    return [ReadNbt(start, decoded.problems, decoded.references)] if decoded.problems or decoded.references else []


def _read(game: Game, scope: str, tag: Tag, start: int, purpose: Purpose) -> list[ReadNbt]:
    type = type_in_scope(game, scope)
    return _noted(start, decode_nbt(game, type, tag, purpose, _subject(scope))) if type else []


def _in_selector(command: Command, stage: Stage, node: Node, game: Game) -> Sequence[ReadNbt]:
    selector = node.value
    if type(selector) is not Selector or "nbt" not in selector.text:
        return ()
    patterns = [each.value for each in selector.options if each.name == "nbt"]
    types = [each.value for each in selector.options if each.name == "type" and not each.negated]
    scope = f"entity {types[0].id}" if types and not types[0].is_tag else "entity"
    pairs = zip(patterns, _starts_of_nbt_options(command, node), strict=False)
    return [found for pattern, start in pairs for found in _read(game, scope, pattern, start, "pattern")]


def _starts_of_nbt_options(command: Command, node: Node) -> Iterator[int]:
    marks = [mark for mark in command.marks if node.start <= mark[0] < node.end]
    for token in refine_marks(command.text, marks, command.grammar):
        if token.value == "nbt" and token.kind == "option" and (found := _EQUALS(command.text, token.end)):
            yield found.end()


def _in_block(command: Command, stage: Stage, node: Node, game: Game) -> Sequence[ReadNbt]:
    block = node.value
    if block.nbt is None:
        return ()
    purpose: Purpose = "whole" if type(block) is BlockInput else "pattern"
    return _read(game, f"block {block.id}", block.nbt, command.text.index("{", node.start), purpose)


def _in_item(command: Command, stage: Stage, node: Node, game: Game) -> Sequence[ReadNbt]:
    if node.value.nbt is None:
        return ()
    decoded = decode_nbt(game, schemas(game).type("ItemTag"), node.value.nbt, "whole", "The item's NBT")
    return _noted(command.text.index("{", node.start), decoded)


def _follow(game: Game, scope: str, root: Type, path: NbtPath, writes: bool) -> Followed:
    """A path that holds a pattern cannot be hashed."""
    return (follow_path if "{" in path.text else _follow_again)(game, root, path, writes, _subject(scope))


_follow_again = lru_cache(maxsize=1024)(follow_path)


def _in_path(command: Command, stage: Stage, node: Node, game: Game) -> Sequence[ReadNbt]:
    scope = nbt_subject(node.definition)(stage.arguments)[0]
    root = type_in_scope(game, scope)
    if root is None:
        return ()
    writes = node.definition.name == "targetPath" or " store " in stage.path
    return [
        ReadNbt(node.start + finding.start, finding.problems, finding.references, node.start + finding.end)
        for finding in _follow(game, scope, root, node.value, writes).findings
    ]


def _in_tag(command: Command, stage: Stage, node: Node, game: Game) -> Sequence[ReadNbt]:
    scope = nbt_subject(node.definition)(stage.arguments)[0]
    path = stage.arguments.get("targetPath")
    if path is None:
        return _read(game, scope, node.value, node.start, "whole" if stage.path.startswith("summon ") else "merge")
    root = type_in_scope(game, scope)
    type = _follow(game, scope, root, path, True).type if root else None
    if type and _ADDS_AN_ELEMENT(stage.path):
        type = type_under(type.forms(), 0)
    if type is None:
        return ()
    purpose: Purpose = "merge" if " merge value " in stage.path else "whole"
    return _noted(node.start, decode_nbt(game, type, node.value, purpose, f"The value of '{path.text[-60:]}'"))


_READERS = ByParser(
    {
        **dict.fromkeys(("minecraft:entity", "minecraft:game_profile", "minecraft:score_holder"), _in_selector),
        **dict.fromkeys(("minecraft:block_predicate", "minecraft:block_state"), _in_block),
        **dict.fromkeys(("minecraft:nbt_compound_tag", "minecraft:nbt_tag"), _in_tag),
        "minecraft:item_stack": _in_item,
        "minecraft:nbt_path": _in_path,
    }
)
