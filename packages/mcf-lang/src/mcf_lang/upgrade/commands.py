"""One command or macro line, taken through one release."""

from __future__ import annotations

import re
from collections.abc import Iterator

from mcf_lang.game.ids import namespaced
from mcf_lang.schema.model import Type
from mcf_lang.syntax import parse_command
from mcf_lang.upgrade import arguments
from mcf_lang.upgrade.clauses import IDS, INLINE, SLOTS, Argument, Clause, Edits, Parsed, named_data, parse_line
from mcf_lang.upgrade.converters import BY_MACRO, UnsureError
from mcf_lang.upgrade.literals import respell
from mcf_lang.upgrade.paths import Moved, path_keys, rewrite_path, type_along
from mcf_lang.upgrade.release import Mixed
from mcf_lang.upgrade.step import ENTITY_DATA, Step
from mcf_lang.upgrade.storages import Place, kind_of
from mcf_lang.upgrade.values import UnreadableError

_SELECTORS = ("entity", "score_holder", "game_profile")
_OPERATIONS = ("set", "merge", "append", "prepend", "insert")
_IN_OWN_DATA = re.compile(r"data(?:[.{]|$)").match
_IS_VARIABLE = re.compile(r"\$\(\w+\)").fullmatch
_OPEN_OPTION = re.compile(r"[\[,]\s*\$\(\w+\)\s*[,\]]").search
_SELECTOR_IN_MESSAGE = re.compile(r"@[aenprs]\[\S*\]")


class Line:
    """Collects the edits of a line. The converters of commands get it, with the clause that is theirs."""

    def __init__(self, text: str, parsed: Parsed, step: Step) -> None:
        self.text, self.clauses, self.step = text, parsed.clauses, step
        self.edits: dict[int, tuple[int, str]] = {}
        self.has_open_command = False  # whether a macro supplies the command, or what follows `run`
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
                self.has_open_command = True
                return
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
        if parser in IDS:
            return arguments.rewrite_id(step, text, part.registry)
        if parser in SLOTS:
            return arguments.rewrite_id(step, text, SLOTS[parser])
        if parser in INLINE and text[0] in "{[":
            return step.text(text, step.release.schemas.resource(INLINE[parser]) or "any")
        if parser in INLINE:
            return arguments.rewrite_id(step, text, INLINE[parser])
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
        for kind, name, path in named_data(clause):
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

    def _is_spared(self, root: Type, path: Argument, *values: Argument) -> bool:
        """Whether a place that holds several kinds of data is used only for what none of them changed."""
        if not self.step.release.spares_any_data(" ".join(part.text for part in (path, *values))):
            return False
        keys = path_keys(path.text)
        return any(isinstance(type_along(root, keys[:depth]), Mixed) for depth in range(len(keys) + 1))

    def _look_up(self, clause: Clause, path: Argument) -> None:
        root, is_stored = self._root(next(self._holders(clause))[0]), clause.path.startswith("execute store ")
        if self._is_spared(root, path):
            return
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
        if value and self._is_spared(self._root(holder), path, value):
            return None
        target = rewrite_path(step, self._root(holder), path.text, "write", value.text if value else "", operation)
        self.put(path, target.text)
        if value:
            return self.put(value, target.value)
        root, source_path = self._root(sources[0][0]), sources[0][1]
        source = rewrite_path(step, root, source_path.text if source_path else "", "read")
        if source_path:
            self.put(source_path, source.text)
            if step.is_blank(sources[0][0], path_keys(source_path.text)):
                return None
        is_added = operation not in ("set", "merge")
        given, taken = self._form(source, False), self._form(target, is_added)
        if " string " in clause.path and (given or taken or source.end.number):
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


def line_edits(step: Step, text: str, parsed: Parsed | None) -> Edits:
    """No edits if any part of the line has to be left, unless that is a whole command from a macro."""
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
    if line.has_open_command:
        step.leave(UnsureError("A macro builds this command", "Write what is passed to the macro in the new form."))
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
