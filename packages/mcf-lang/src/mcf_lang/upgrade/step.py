"""One release's changes, applied to a value by its type in the version before."""

from __future__ import annotations

import json
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from mcf_lang.changes.rows import Removed, Renamed, Replaced
from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.schema.embedded import Code, Quoted, QuotedJson
from mcf_lang.schema.ids import Id
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import Type, Wrapper
from mcf_lang.schema.scalars import Words
from mcf_lang.schema.structs import Struct, Switch
from mcf_lang.schema.unions import Union
from mcf_lang.schema.wrappers import Kept, Pattern
from mcf_lang.upgrade.converters import (
    BY_MACRO,
    Converter,
    Mode,
    UnsureError,
    is_variable,
    key_of,
    respelled,
    short,
    short_hash,
)
from mcf_lang.upgrade.release import Mixed, Named, Release, old_members
from mcf_lang.upgrade.values import Arr, Hole, Obj, Several, Style, UnreadableError, Value, Word, read_whole, write
from mcf_lang.wording import listed

_MISSHAPEN = (UnreadableError, AttributeError, KeyError, TypeError)
"""What a converter raises for a value that was wrong in the old version too."""
_WRONG_BEFORE = "This does not have the form that the game read"
_KEEP_APART = "Keep each kind of data under a key of its own, and upgrade again."

ADDED_NAMESPACE = "upgraded"
ENTITY_DATA = "entity data"
"""Stands for a storage's id: what a pack keeps under the 'data' of entities is followed like a storage."""


class Remark(NamedTuple):
    release: str
    reason: str
    suggestion: str
    is_left: bool
    """If not, the text was rewritten as far as it can be, and may still behave differently."""
    near: str = ""


class Added(NamedTuple):
    """A file that a rewrite needs."""

    kind: str
    id: str
    text: str


class Step:
    """`rewrite_code` takes the kind of a piece of a command that a value holds, and its text."""

    def __init__(self, release: Release, rewrite_code: Callable[[Step, str, str], str]) -> None:
        self.release = release
        self.mode: Mode = "whole"
        self.is_json = False
        self.remarks: list[Remark] = []
        self.storages: dict[str, Type] = {}
        self.blanks: Collection[tuple[object, tuple[str | int, ...]]] = ()  # the keys of storages that hold no data
        self.lines: Collection[str] = ()  # those of all the packs
        self.added: set[Added] | None = None  # None where no file can be added
        self.parameters: dict[str, tuple[str, ...]] = {}  # the macro variables of each function
        self.file_id = ""  # of the JSON file that is being converted
        self.biome_tags: Collection[tuple[str, str]] = ()  # the id and the text of each that the packs have
        self.loot_item = ""  # the item of the loot entry that is being converted
        self.knows_kind = True  # whether the type of the entity that is being converted is known
        self.is_test = False  # whether the path is only asked if it leads anywhere
        self.is_set = False  # whether a value that is merged along its path replaces what is at the end
        self.wants_number = False  # whether the path is read for its number
        self.around: list[tuple[Obj, str]] = []  # the objects that hold the value, each with the key to it
        self._rewrite_code = rewrite_code

    @property
    def is_path(self) -> bool:
        return self.mode in ("read", "write")

    @property
    def is_looking(self) -> bool:
        """Whether the value must have the very form that the game saves."""
        return self.mode not in ("whole", "merge")

    @property
    def is_merged(self) -> bool:
        """Whether a compound joins the one that is there."""
        return self.mode == "merge" and not self.is_set

    def is_blank(self, root: object, keys: tuple[str | int, ...]) -> bool:
        return (root, keys[:1]) in self.blanks

    def leave(self, error: UnsureError, near: str = "") -> None:
        self.remarks.append(Remark(self.release.name, error.reason, error.suggestion, True, near))

    def note(self, reason: str, suggestion: str = "", near: str = "") -> None:
        self.remarks.append(Remark(self.release.name, reason, suggestion, False, near))

    def add(self, kind: str, name: str, content: Value) -> str:
        """The id of a function or a JSON file, which each pack that names it gets."""
        if self.added is None:
            raise UnsureError("The new form needs a file of its own", "Use 'dps upgrade'.")
        id = f"{ADDED_NAMESPACE}:{name}"
        self.added.add(Added(kind, id, (content if kind == "function" else json.dumps(content, indent=2)) + "\n"))
        return id

    def add_predicate(self, name: str, condition: Value) -> str:
        """Its id ends in a mark of its content, so that packs which are upgraded apart agree."""
        return self.add("predicate", f"{name}_{short_hash(json.dumps(condition))}", condition)

    @contextmanager
    def reading(self, mode: Mode, is_json: bool = False) -> Iterator[None]:
        manner = self.mode, self.is_json
        self.mode, self.is_json = mode, is_json
        try:
            yield
        finally:
            self.mode, self.is_json = manner

    def text(self, text: str, type: Type | str, mode: Mode = "whole", is_json: bool = False) -> str:
        """A value's text, rewritten."""
        type = self.release.type(type)
        try:
            value = read_whole(text)
        except UnreadableError:
            if self.release.touches(type):
                raise UnsureError(BY_MACRO if "$(" in text else "The value cannot be read") from None
            return text
        start, end = len(text) - len(text.lstrip()), len(text.rstrip())
        with self.reading(mode, is_json):
            value = self.convert(value, type)
        margin = ("\r\n" if "\r\n" in text else "\n") * ("\n" in text.strip())
        return text[:start] + write(value, Style(is_json, ":", margin, "  " * bool(margin))) + text[end:]

    def convert(self, value: Value, type: Type | str) -> Value:
        """What cannot be converted stays, with a remark."""
        try:
            return self._convert(value, self.release.type(type))
        except UnsureError as error:
            self.leave(error, getattr(value, "written", ""))
        except _MISSHAPEN:
            self.leave(UnsureError(_WRONG_BEFORE))
        return value

    def _convert(self, value: Value, type: Type) -> Value:
        if isinstance(value, Hole):
            value.type = value.type or type
            return value
        if value is None:
            return value
        if is_variable(value):
            if self.release.touches(type):
                raise UnsureError(BY_MACRO, "Write what is passed to the macro in the new form.")
            return value
        if isinstance(type, Struct | Switch):
            return self._object(value, type) if isinstance(value, Obj) else value
        if isinstance(type, Wrapper):
            return self._wrapped(value, type)
        if isinstance(type, Union):
            ids = next((each for each in type.options if isinstance(each, Id)), None)
            if ids and list in type.shapes and (members := self.release.split_into(ids.registry, value)):
                return members
            option = _likeliest(type, value)
            return self._convert(value, option) if option else value
        if isinstance(type, List) and isinstance(value, Arr):
            with self.reading("whole" if self.mode == "merge" else self.mode, self.is_json):
                parts = [self.convert(element, type.element) for element in value]
            value[:] = [one for part in parts for one in (part if isinstance(part, Several) else [part])]
        if isinstance(type, Mixed):
            raise UnsureError(type.reason, _KEEP_APART)
        return self._word(value, type) if isinstance(value, Word) else value

    def _wrapped(self, value: Value, type: Wrapper) -> Value:
        if isinstance(type, Named):
            value = self._convert(value, type.inner)
            for converter in self.release.converters.by_owner[type.name]:
                result = converter.convert(value, self)
                value = value if result is None else result
            return value
        if isinstance(type, Quoted):
            if not isinstance(value, Word) or not value.lstrip().startswith(("{", "[")):
                return value
            text = self.text(value, type.inner, "whole", isinstance(type, QuotedJson))
            return value if text == value else value.saying(text)
        if isinstance(type, Pattern | Kept) and not self.is_looking:
            with self.reading("pattern" if isinstance(type, Pattern) else "whole", self.is_json):
                return self._convert(value, type.inner)
        return self._convert(value, type.inner)

    def _word(self, word: Word, type: Type) -> Value:
        if isinstance(type, Id):
            if type.spelling == "member" and (members := self.release.split_into(type.registry, word)):
                return Several(members)
            return self.id(word, type.registry, is_tag=type.spelling == "bare_tag")
        if isinstance(type, Code):
            text = self._rewrite_code(self, type.kind, word)
            return word if text == word else word.saying(text)
        if isinstance(type, Words):
            for row in self.release.rows(type.owners):
                if isinstance(row, Renamed) and row.old == short(word):
                    return respelled(word, row.new)
        return word

    def id(self, word: Word, registry: str, is_tag: bool = False) -> Word:
        """The id, or the `#tag`, under its new name."""
        registry = f"tags/{registry}" if is_tag or word.startswith("#") else registry
        name = short(word.removeprefix("#"))
        if "$(" in name and registry == "attribute" and self.release.renames(registry) and "." not in name:
            raise UnsureError("A macro supplies an attribute's id, and some have changed", "Pass the new id.")
        if members := self.release.members_of_removed_tag(registry, name):
            # Packs may have added to the old tag, and theirs is all that is left of it.
            values = [*members, {"id": f"#{NAMESPACE}{name}", "required": False}]
            return word.saying("#" * word.startswith("#") + self.add(registry, name, {"values": values}))
        if note := self.release.changed(registry, name):
            self.note(f"'{word}' has changed", note, word)
        for row in self.release.renames(registry):
            prefix, _, rest = name.partition(".")
            if rest.startswith("$(") and f"{prefix}.luck" in row.new_by_old:
                return respelled(word, rest)
            if name in row.new_by_old:
                if row.note:
                    raise UnsureError(f"'{name}' was split into several ids", row.note)
                return respelled(word, row.new_by_old[name])
        return word

    def _object(self, value: Obj, type: Struct | Switch) -> Value:
        struct, owners, kind_key = self.release.shape(type, value)
        converters = self.release.converters_of(owners)
        for converter in converters:
            if converter.is_early and _applies(converter, value, kind_key):
                self._run(converter, value, type, struct)
        self._convert_members(value, struct, kind_key, "Marker" in owners)
        rows = [row for row in self.release.rows(owners) if isinstance(row, Removed | Renamed | Replaced)]
        written = _members(value, kind_key) if rows else set()
        for converter in converters:
            if not converter.is_early and _applies(converter, value, kind_key):
                written -= converter.members
                result = self._run(converter, value, type, struct)
                if result is not None:
                    return result
        for row in rows if written else ():
            try:
                self._apply(row, value, written, kind_key, type)
            except UnsureError as error:
                self.leave(error, next(iter(written & old_members(row))))
        if isinstance(type, Switch) and type.kinds.registry and isinstance(value.get(type.key), Word):
            value[type.key] = self.id(value[type.key], type.kinds.registry)
        return value

    def _convert_members(self, value: Obj, struct: Struct, kind_key: str, is_marker: bool) -> None:
        for key, part in list(value.items()):
            if key == kind_key:
                continue
            self.around.append((value, key))
            if key == "data" and is_marker and (kept := self.storages.get(ENTITY_DATA)):
                value[key] = self.convert(Obj({key: part}), kept)[key]
            elif field := struct.field(key):
                if isinstance(part, Hole) and isinstance(field.type, Mixed) and key in self.release.changed_keys:
                    self.leave(UnsureError(field.type.reason, _KEEP_APART))
                value[key] = self.convert(part, field.type)
            elif struct.rest:
                value[key] = self.convert(part, struct.rest[1])
                if (new := self.convert(Word.of(f'"{key}"'), struct.rest[0])) != key:
                    value.rename(key, str(new))
            self.around.pop()

    def _run(self, converter: Converter, value: Obj, type: Type, struct: Struct) -> Value:
        before = dict(value)
        try:
            if not converter.is_early and not self.release.concerns(type, value, converter.owners, converter.members):
                return None
            self.knows_kind = struct not in self.release.any_kinds
            return converter.convert(value, self)
        except (UnsureError, *_MISSHAPEN) as fault:
            error = fault if isinstance(fault, UnsureError) else UnsureError(_WRONG_BEFORE)
            value.clear()
            value.update(before)
            self.leave(error, next((key for key in value if short(key) in converter.members), ""))
            return None

    def _apply(
        self, row: Removed | Renamed | Replaced, value: Obj, written: set[str], kind_key: str, type: Type
    ) -> None:
        for member in sorted(written & old_members(row)):
            if not self.release.concerns(type, value, frozenset(row.owner.split()), [member]):
                continue
            if isinstance(row, Removed):
                raise UnsureError(f"'{member}' was removed", row.note)
            if isinstance(row, Replaced):
                raise UnsureError(f"'{member}' gave way to {listed(map(repr, row.by.split()), 'and')}", row.note)
            if row.was or row.note:
                raise UnsureError(f"'{member}' is now '{row.new}', in another form", row.note)
            if (key := key_of(value, member)) in value:
                value.rename(key, row.new if key == member else namespaced(row.new))
            elif kind_key in value:
                value[kind_key] = respelled(value[kind_key], row.new)


def _members(value: Obj, kind_key: str) -> set[str]:
    return {short(key.lstrip("! ")) for key in value} | {short(value.get(kind_key))}


def _applies(converter: Converter, value: Obj, kind_key: str) -> bool:
    return (
        not converter.members or "*" in converter.members or not converter.members.isdisjoint(_members(value, kind_key))
    )


def _likeliest(union: Union, value: Value) -> Type | None:
    shape: Any = dict if isinstance(value, dict) else list if isinstance(value, list) else str
    options = [option for option in union.options if shape in option.shapes]
    if len(options) < 2:
        return options[0] if options else None
    if shape is str:
        return next((option for option in options if option.fits(str(value))), options[0])
    if shape is list:
        first = dict if value and isinstance(value[0], dict) else str
        return next((each for each in options if first in getattr(each, "element", each).shapes), options[0])
    plain = {key: str(part) if isinstance(part, str) else part for key, part in value.items()}

    def keys_known(option: Type) -> tuple[int, bool]:
        structs = [form for form in option.forms(plain) if isinstance(form, Struct)]
        counts = (sum(1 if form.field(key) else 0.5 * bool(form.rest) for key in plain) for form in structs)
        return int(2 * max(counts, default=0)), option.fits(plain)

    return max(options, key=keys_known)
