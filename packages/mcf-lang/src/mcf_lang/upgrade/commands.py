"""One command or macro line, taken through one release."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from mcf_lang.arguments.roles import resource_kind
from mcf_lang.game import Game
from mcf_lang.game.ids import namespaced
from mcf_lang.index.macro_probe import probe
from mcf_lang.schema.model import Type
from mcf_lang.syntax import parse_command, parse_macro
from mcf_lang.upgrade import arguments
from mcf_lang.upgrade.converters import BY_MACRO, UnsureError, short
from mcf_lang.upgrade.cues import words_of
from mcf_lang.upgrade.literals import respell
from mcf_lang.upgrade.paths import Moved, path_keys, rewrite_path, type_along
from mcf_lang.upgrade.release import Release
from mcf_lang.upgrade.step import ENTITY_DATA, Step
from mcf_lang.upgrade.storages import Place, kind_of, may_hold_game_data
from mcf_lang.upgrade.values import Obj, UnreadableError

_SELECTORS = ("entity", "score_holder", "game_profile")
_IDS = ("resource", "resource_key", "resource_location", "resource_or_tag", "resource_or_tag_key")
_INLINE = {
    "loot_table": "loot_table",
    "loot_predicate": "predicate",
    "loot_modifier": "item_modifier",
    "dialog": "dialog",
}
_SLOTS = {"item_slot": "slot", "item_slots": "slot", "scoreboard_slot": "display_slot"}
_CHANGEABLE = frozenset(
    {"block_predicate", "block_state", "component", "item_predicate", "item_stack", "nbt_compound_tag", "nbt_path"}
    | {"nbt_tag", "objective_criteria", "particle", "style", *_IDS, *_INLINE, *_SLOTS}
)
_WITH_OWN_CHANGES = ("attribute", "gamerule", "setworldspawn", "spawnpoint", "team", "time", "worldborder")
_OPERATIONS = ("set", "merge", "append", "prepend", "insert")
_FIRST_KEY = re.compile(r"[\w+-]+(?=[.\[{]|$)").match
_IN_OWN_DATA = re.compile(r"data(?:[.{]|$)").match
_IS_VARIABLE = re.compile(r"\$\(\w+\)").fullmatch
_OPEN_OPTION = re.compile(r"[\[,]\s*\$\(\w+\)\s*[,\]]").search
_SELECTOR_IN_MESSAGE = re.compile(r"@[aenprs]\[\S*\]")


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
        return next((part for part in self.parts if part.name == name), None)


class Parsed(NamedTuple):
    clauses: tuple[Clause, ...]
    can_change: bool
    """Whether a release may change it, whatever the storages hold."""
    stored: tuple[tuple[str, str], ...]
    """Each storage that it names, with the path's first key if it has one."""
    words: frozenset[str] | None

    def needs(self, step: Step) -> bool:
        cues = step.release.cues
        if self.can_change and (cues is None or self.words is None or not cues.isdisjoint(self.words)):
            return True
        return any(may_hold_game_data(step.storages.get(id), key) for id, key in self.stored)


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
            registry = resource_kind(node.definition) if parser in _IDS else ""
            parts.append(Argument(start, end, node.definition.name, parser, registry, text[start:end]))
        clauses.append(Clause(stage.path, tuple(parts)))
    stored = [_stored(clause) for clause in clauses]
    others = (clause for clause, places in zip(clauses, stored, strict=True) if not places)
    is_stored = any(clause.path.startswith("execute store ") for clause in clauses)
    can_change = "$(" in text or any(_can_change(clause, is_stored) for clause in others)
    if not can_change and not game.at_least("1.21.5"):
        can_change = any(respell(part.parser, part.text) != part.text for each in clauses for part in each.parts)
    words = words_of(text) if can_change else None
    return Parsed(tuple(clauses), can_change, tuple(place for places in stored for place in places), words)


def _named_data(clause: Clause) -> Iterator[tuple[str, str, Argument | None]]:
    """Each entity, block or storage whose data a clause names: which of these it is, its name and the path into it."""
    parts = clause.parts
    for index, word in enumerate(parts[:-1]):
        if not word.parser and word.name in ("entity", "block", "storage") and parts[index + 1].parser:
            path = next((part for part in parts[index + 2 : index + 3] if part.parser == "nbt_path"), None)
            yield word.name, parts[index + 1].text, path


def _stored(clause: Clause) -> list[tuple[str, str]]:
    """The places of a clause that touches no data but that of storages."""
    named = list(_named_data(clause)) if " storage " in clause.path else []
    if any(kind != "storage" for kind, _, _ in named):
        return []
    return [(namespaced(id), key[0] if path and (key := _FIRST_KEY(path.text)) else "") for _, id, path in named]


def _can_change(clause: Clause, is_stored: bool) -> bool:
    if clause.path.startswith("function "):  # its arguments are the pack's own, but its result may be stored
        return is_stored or " with " in clause.path
    return clause.path.startswith(_WITH_OWN_CHANGES) or any(
        part.parser in _CHANGEABLE or "nbt" in part.text or "type" in part.text for part in clause.parts
    )


class Line:
    """Collects the edits of a line. The converters of commands get it, with the clause that is theirs."""

    def __init__(self, text: str, parsed: Parsed, step: Step) -> None:
        self.text, self.clauses, self.step = text, parsed.clauses, step
        self.edits: dict[int, tuple[int, str]] = {}
        self._own = ""  # the type of `@s`, where the line tells

    @property
    def stores_result(self) -> bool:
        return any(each.path.startswith(("execute store result", "return run")) for each in self.clauses)

    def put(self, part: Argument, text: str, last: Argument | None = None) -> None:
        """New text for a part, or for all from it to `last`."""
        end = (last or part).end
        self.edits[part.start] = end, text

    def rewrite(self) -> None:
        for clause in self.clauses:
            if clause.parts and "$(" in clause.parts[0].text and not clause.parts[0].parser:
                raise UnsureError("A macro builds this command", "Write what is passed to the macro in the new form.")
            for start, convert in self.step.release.converters.by_command.items():
                if clause.path.startswith(start):
                    convert(self, clause)
            self._rewrite_data(clause)
            covered = 0
            for part in clause.parts:
                if part.start in self.edits:
                    covered = self.edits[part.start][0]
                elif part.parser and part.start >= covered and (text := self._argument(part)) != part.text:
                    self.put(part, text)
            if self.step.release.new.at_least("1.21.5") and not self.step.release.old.at_least("1.21.5"):
                self._respell(clause)
            if "$(" in self.text:
                self._note_open_parts(clause)
            self._follow_executor(clause)

    def _respell(self, clause: Clause) -> None:
        for part in clause.parts:
            end, text = self.edits.get(part.start, (part.end, part.text))
            if (new := respell(part.parser, text)) != text:
                self.edits[part.start] = end, new

    def _note_open_parts(self, clause: Clause) -> None:
        """A variable in these places may bring NBT along."""
        for part in clause.parts:
            is_whole = part.parser in ("block_state", "block_predicate", "") and _IS_VARIABLE(part.text)
            is_open = is_whole or (part.parser in _SELECTORS and _OPEN_OPTION(part.text))
            if is_open and self.step.release.touches(self.step.release.schemas.entity()):
                self.step.note(f"A macro builds '{part.text[:40]}'", "If what is passed has NBT, write that anew.")

    def _follow_executor(self, clause: Clause) -> None:
        if clause.path.startswith("execute as "):
            self._own = arguments.selected_type(clause.parts[-1].text, self._own)
        elif clause.path.startswith(("execute summon ", "execute on ")):
            self._own = namespaced(clause.parts[-1].text) if clause.parts[-1].parser else ""

    def _argument(self, part: Argument) -> str:
        step, text, parser = self.step, part.text, part.parser
        if parser in _SELECTORS:
            return arguments.rewrite_selector(step, text, self._own) if "[" in text else text
        if parser in _IDS:
            return arguments.rewrite_id(step, text, part.registry)
        if parser in _SLOTS:
            return arguments.rewrite_id(step, text, _SLOTS[parser])
        if parser in _INLINE and text[0] in "{[":
            return step.text(text, step.release.schemas.resource(_INLINE[parser]) or "any")
        match parser:
            case "block_state" | "block_predicate":
                return arguments.rewrite_block(step, text, parser == "block_predicate")
            case "item_stack":
                return arguments.rewrite_item(step, text)
            case "item_predicate":
                return arguments.rewrite_item_test(step, text)
            case "particle":
                return arguments.rewrite_particle(step, text)
            case "objective_criteria":
                return arguments.rewrite_criterion(step, text)
            case "component" | "style":
                is_json = not step.release.old.at_least("1.21.5") or text.lstrip("[{ ").startswith('"')
                return step.text(text, "Text" if parser == "component" else "Style", is_json=is_json)
            case "message":
                return _SELECTOR_IN_MESSAGE.sub(lambda found: arguments.rewrite_selector(step, found[0]), text)
        return text

    def _holders(self, clause: Clause) -> Iterator[tuple[Type | str, Argument | None]]:
        schemas = self.step.release.schemas
        for kind, name, path in _named_data(clause):
            if kind == "entity" and path and _IN_OWN_DATA(path.text):
                yield ENTITY_DATA, path
            elif kind == "entity":
                yield schemas.entity(arguments.selected_type(name, self._own)), path
            else:
                yield (schemas.block_entity() if kind == "block" else namespaced(name)), path

    def copies(self) -> Iterator[tuple[Place, Place]]:
        for clause in self.clauses:
            if clause.path.startswith("data modify") and " from " in clause.path:
                target, source = (
                    Place(root, path_keys(path.text) if path else ()) for root, path in self._holders(clause)
                )
                is_added = _operation(clause) not in ("set", "merge")
                yield source, target._replace(keys=target.keys + (0,) * is_added)
            self._follow_executor(clause)

    def _root(self, holder: Type | str) -> Type:
        return self.step.release.type(self.step.storages.get(holder, "any") if isinstance(holder, str) else holder)

    def _rewrite_data(self, clause: Clause) -> None:
        step, last = self.step, clause.parts[-1] if clause.parts else None
        if last is None or (last.start in self.edits and clause.path.startswith("summon ")):
            return
        if clause.path.startswith("summon ") and last.parser == "nbt_compound_tag":
            self.put(last, step.text(last.text, step.release.schemas.entity(namespaced(clause.parts[1].text))))
        elif clause.path.startswith("data merge "):
            self.put(last, step.text(last.text, self._root(next(self._holders(clause))[0]), "merge"))
        elif clause.path.startswith("data modify "):
            self._modify(clause)
        elif clause.path.startswith("function ") and " with " in clause.path:
            self._check_macro_call(clause)
        elif path := next((part for part in clause.parts if part.parser == "nbt_path"), None):
            self._look_up(clause, path)

    def _look_up(self, clause: Clause, path: Argument) -> None:
        root, is_stored = self._root(next(self._holders(clause))[0]), clause.path.startswith("execute store ")
        is_read = not is_stored and not clause.path.startswith("data remove ")
        self.step.is_test = is_read and not clause.path.startswith("data ")
        self.step.wants_number = clause.path.startswith("data get ")
        try:
            moved = rewrite_path(self.step, root, path.text, "read" if is_read else "write")
        finally:
            self.step.wants_number = self.step.is_test = False
        if moved.end.form and (is_stored or (clause.path.startswith("data get ") and self.stores_result)):
            raise UnsureError(f"The value of '{path.text[-40:]}' has a new form, so it gives or takes another number")
        self.put(path, moved.text)
        if is_stored and moved.end.number and not clause.parts[-2].text.startswith("$"):
            self.put(clause.parts[-2], moved.end.number)

    def _modify(self, clause: Clause) -> None:
        (holder, path), *sources = self._holders(clause)
        assert path is not None
        step, operation, value = self.step, _operation(clause), None if sources else clause.parts[-1]
        target = rewrite_path(step, self._root(holder), path.text, "write", value.text if value else "", operation)
        self.put(path, target.text)
        if value:
            return self.put(value, target.value)
        root, source_path = self._root(sources[0][0]), sources[0][1]
        source = rewrite_path(step, root, source_path.text if source_path else "", "read")
        if source_path:
            self.put(source_path, source.text)
        is_added = operation not in ("set", "merge")
        given, taken = self._form(source, False), self._form(target, is_added)
        if " string " in clause.path and (given or taken):
            raise UnsureError("This cuts a string out of, or into, data that has a new form")
        if given != taken:
            reason = (
                "The data is copied between a place whose form has changed and one whose form has not, or not alike"
            )
            raise UnsureError(reason, "Convert the data where it is kept, and mend each use of it there.")
        if source.end.number != target.end.number and isinstance(holder, str):
            step.note(f"The number that is copied is now of the type {source.end.number or target.end.number}")
        return None

    def _form(self, moved: Moved, of_element: bool) -> str:
        type = type_along(moved.end.type, (0,) * of_element)
        return moved.end.form or kind_of(type, self.step.release)

    def _check_macro_call(self, clause: Clause) -> None:
        step, (holder, path) = self.step, next(self._holders(clause))
        root, old = self._root(holder), path.text if path else ""
        new = rewrite_path(step, root, old, "read").text
        for name in step.parameters.get(namespaced(clause.parts[1].text), ()):
            moved = rewrite_path(step, root, f"{old}.{name}".lstrip("."), "read")
            if moved.text != f"{new}.{name}".lstrip("."):
                raise UnsureError(
                    f"The macro takes '{name}' from data in which it has moved", f"It is at {moved.text}."
                )
            if self._form(moved, False):
                step.note(f"The macro's '{name}' now arrives in its new form", "Check the lines that use it.")
        if path:
            self.put(path, new)


def _operation(clause: Clause) -> str:
    return next(part.name for part in clause.parts if not part.parser and part.name in _OPERATIONS)


Edits = list[tuple[int, int, str]]


def line_edits(step: Step, text: str, parsed: Parsed | None) -> Edits:
    """No edits if any part of the line has to be left."""
    first = len(step.remarks)
    try:
        if parsed is None:
            return _mend_unknown_id(step, text)
        line = Line(text, parsed, step)
        with step.reading("whole"):
            line.rewrite()
    except UnsureError as error:
        step.leave(error)
    except UnreadableError:
        step.leave(UnsureError(BY_MACRO, "Write the line, and what is passed to it, in the new form."))
    if any(remark.is_left for remark in step.remarks[first:]):
        return []
    return [(start, end, new) for start, (end, new) in sorted(line.edits.items()) if text[start:end] != new]


def _mend_unknown_id(step: Step, text: str) -> Edits:
    """We have no grammar for the versions before our oldest, so there a renamed id shows as an error."""
    if step.release.old is not step.release.new or text.startswith("$"):
        return []
    error = parse_command(text, step.release.old, tests=True, level=4).syntax_error
    word = text[error.start : error.end] if error else ""
    criterion = arguments.rewrite_criterion(step, word)
    for new in (criterion, *(arguments.rewrite_id(step, word, registry) for registry in ("block", "display_slot"))):
        if error and new != word:
            return [(0, len(text), rewrite_command(step, text[: error.start] + new + text[error.end :]))]
    return []


def edited(text: str, edits: Edits) -> str:
    for start, end, new in reversed(edits):
        text = text[:start] + new + text[end:]
    return text


def rewrite_command(step: Step, text: str) -> str:
    return edited(text, line_edits(step, text, parse_line(text, step.release.old)))


def _rewrite_code(step: Step, kind: str, text: str, around: Obj) -> str:
    """A piece of a command that a value holds."""
    if kind.endswith("command"):
        start = "/" * text.startswith("/")
        macro = "$" * ("$(" in text)
        return start + rewrite_command(step, macro + text[len(start) :])[len(macro) :]
    try:
        if kind.endswith(("selector", "holder")):
            return arguments.rewrite_selector(step, text)
        return _rewrite_shown_path(step, text, around) if kind == "source_path" else text
    except UnreadableError:
        raise UnsureError(BY_MACRO) from None


def _rewrite_shown_path(step: Step, text: str, component: Obj) -> str:
    schemas = step.release.schemas
    root = step.storages.get(namespaced(short(component.get("storage"))))
    if "entity" in component:
        root = schemas.entity(arguments.selected_type(str(component["entity"])))
    elif "block" in component:
        root = schemas.block_entity()
    moved = rewrite_path(step, root or schemas.type("any"), text, "read")
    is_interpreted = "storage" in component and component.get("interpret") == "true"
    if (
        is_interpreted
        and not kind_of(moved.end.type, step.release)
        and step.release.changed("TextNbtBase", "interpret")
    ):
        step.note("'interpret' now reads NBT, and shows a string of JSON as it is", "Store the text without quotes.")
    return moved.text


def new_step(release: Release) -> Step:
    return Step(release, _rewrite_code)
