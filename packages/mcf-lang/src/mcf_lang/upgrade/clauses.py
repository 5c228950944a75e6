"""A command or macro line, as the clauses and arguments that rewrites work on."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mcf_lang.arguments.roles import resource_kind
from mcf_lang.game import Game
from mcf_lang.game.ids import namespaced
from mcf_lang.index.macro_probe import probe
from mcf_lang.syntax import parse_command, parse_macro
from mcf_lang.upgrade.cues import words_of
from mcf_lang.upgrade.literals import respell
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.storages import may_hold_game_data

IDS = ("resource", "resource_key", "resource_location", "resource_or_tag", "resource_or_tag_key")
INLINE = {
    "loot_table": "loot_table",
    "loot_predicate": "predicate",
    "loot_modifier": "item_modifier",
    "dialog": "dialog",
}
SLOTS = {"item_slot": "slot", "item_slots": "slot", "scoreboard_slot": "display_slot"}
_CHANGEABLE = frozenset(
    {"block_predicate", "block_state", "component", "item_predicate", "item_stack", "nbt_compound_tag", "nbt_path"}
    | {"nbt_tag", "objective_criteria", "particle", "style", *IDS, *INLINE, *SLOTS}
)
_WITH_OWN_CHANGES = ("attribute", "gamerule", "setworldspawn", "spawnpoint", "team", "time", "worldborder")
_HAS_CHANGEABLE_OPTION = re.compile("nbt|type|advancements").search
_FIRST_KEY = re.compile(r"[\w+-]+(?=[.\[{]|$)").match


Edits = list[tuple[int, int, str]]


class Argument(NamedTuple):
    """An argument, or with no `parser` a literal."""

    start: int
    end: int
    name: str
    parser: str
    registry: str
    text: str


class Clause(NamedTuple):
    path: str
    parts: tuple[Argument, ...]

    def part(self, name: str) -> Argument | None:
        """An argument, which may be called as a literal is: `effect give <targets> <effect>`."""
        return next((part for part in self.parts if part.parser and part.name == name), None)


class Parsed(NamedTuple):
    clauses: tuple[Clause, ...]
    can_change: bool
    """Whether a release may change it, whatever the storages hold."""
    stored: tuple[tuple[str, str], ...]
    """Each storage that it names, with the path's first key if it has one."""
    words: frozenset[str] | None

    def needs(self, step: Step) -> bool:
        cues = step.release.cues
        if cues is not None and self.words is not None and cues.isdisjoint(self.words):
            return False
        return self.can_change or any(may_hold_game_data(step.storages.get(id), key) for id, key in self.stored)

    @property
    def is_inert(self) -> bool:
        return not self.can_change and not self.stored

    def for_text(self, text: str, game: Game, edits: Edits) -> Parsed:
        """The same clauses in another text. Each edit is to one whole argument."""
        clauses, shift, growth = [], 0, {start: len(new) - (end - start) for start, end, new in edits}
        for clause in self.clauses:
            parts = []
            for start, end, name, parser, registry, _ in clause.parts:
                start, shift = start + shift, shift + growth.get(start, 0)
                parts.append(Argument(start, end + shift, name, parser, registry, text[start : end + shift]))
            clauses.append(Clause(clause.path, tuple(parts)))
        return _parsed(text, clauses, game)


@lru_cache(maxsize=1 << 16)
def parse_line(text: str, game: Game) -> Parsed | None:
    """None if the version cannot read the line."""
    filled = None
    if text.startswith("$"):
        template = parse_macro(text)
        if not template.ok:
            return None
        filled = probe(template, game, True)
        command = filled.command
    else:
        command = parse_command(text, game, tests=True, level=4)
    if command.syntax_error:
        return None
    clauses = []
    for stage in command.stages:
        parts = []
        for node in stage.nodes:
            start, end = filled.template_span(node.start, node.end) if filled else (node.start, node.end)
            parser = "" if node.definition.literal else node.definition.parser.rpartition(":")[2]
            registry = resource_kind(node.definition) if parser in IDS else ""
            parts.append(Argument(start, end, node.definition.name, parser, registry, text[start:end]))
        clauses.append(Clause(stage.path, tuple(parts)))
    return _parsed(text, clauses, game)


def _parsed(text: str, clauses: list[Clause], game: Game) -> Parsed:
    stored = [_stored(clause) for clause in clauses]
    others = (clause for clause, places in zip(clauses, stored, strict=True) if not places)
    is_stored = any(clause.path.startswith("execute store ") for clause in clauses)
    can_change = "$(" in text or any(_can_change(clause, is_stored) for clause in others)
    if not can_change and not game.at_least("1.21.5"):
        can_change = any(respell(part.parser, part.text) != part.text for each in clauses for part in each.parts)
    words = words_of(text) if can_change or any(stored) else None
    return Parsed(tuple(clauses), can_change, tuple(place for places in stored for place in places), words)


def named_data(clause: Clause) -> Iterator[tuple[str, str, Argument | None]]:
    """Each entity, block or storage whose data a clause names: which of these it is, its name and the path into it."""
    parts = clause.parts
    for index, word in enumerate(parts[:-1]):
        if not word.parser and word.name in ("entity", "block", "storage") and parts[index + 1].parser:
            path = next((part for part in parts[index + 2 : index + 3] if part.parser == "nbt_path"), None)
            yield word.name, parts[index + 1].text, path


def _stored(clause: Clause) -> list[tuple[str, str]]:
    """The places of a clause that touches no data but that of storages."""
    named = list(named_data(clause)) if " storage " in clause.path else []
    if any(kind != "storage" for kind, _, _ in named):
        return []
    return [(namespaced(id), key[0] if path and (key := _FIRST_KEY(path.text)) else "") for _, id, path in named]


def _can_change(clause: Clause, is_stored: bool) -> bool:
    if clause.path.startswith("function "):  # its arguments are the pack's own, but its result may be stored
        return is_stored or " with " in clause.path
    return clause.path.startswith(_WITH_OWN_CHANGES) or any(
        part.parser in _CHANGEABLE or _HAS_CHANGEABLE_OPTION(part.text) for part in clause.parts
    )
