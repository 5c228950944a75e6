"""The types of one version, each built when it is first needed."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, partial, reduce
from typing import Any

from mcf_lang.game import Game
from mcf_lang.game.consensus import disputed
from mcf_lang.game.ids import namespaced
from mcf_lang.nbt import ByteArray, IntArray, LongArray, Tag, parse_snbt
from mcf_lang.schema import embedded, wrappers
from mcf_lang.schema.definitions import DISPUTED, definition_in
from mcf_lang.schema.ids import Id, Name
from mcf_lang.schema.item_defaults import ItemDefaults
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import UNLIMITED, Finisher, Span, Type
from mcf_lang.schema.notation import Expression, parse, split_default, substitute
from mcf_lang.schema.reading import Reading
from mcf_lang.schema.rules import RULES, rules_with_types
from mcf_lang.schema.saved_forms import SAVED_FORMS, single_if_one, stack_forms
from mcf_lang.schema.scalars import (
    NUMBER_CLASSES,
    AnyCompound,
    AnyNumber,
    Anything,
    Boolean,
    Matching,
    Number,
    String,
    Words,
)
from mcf_lang.schema.structs import Empty, Field, Struct, Switch
from mcf_lang.schema.unions import either

ANYTHING = Anything()

_ARRAYS = {"byte_array": ByteArray, "int_array": IntArray, "long_array": LongArray}
_PLAIN: dict[str, Callable[..., Type]] = {
    "any": lambda: ANYTHING,
    "compound": AnyCompound,
    "any_number": AnyNumber,
    "bool": Boolean,
    "empty": lambda: Empty({}),
    "matching": Matching,
    "name": Name,
    "code": embedded.Code,
    DISPUTED: disputed,
}
_WRAPPERS: dict[str, Callable[..., Type]] = {
    "whole": wrappers.Whole,
    "kept": wrappers.Kept,
    "pattern": wrappers.Pattern,
    "clamped": wrappers.Clamped,
    "exact": wrappers.Exact,
    "under": wrappers.Shorthand,
    "alone": wrappers.Alone,
    "not_air": wrappers.NotAir,
    "snbt": embedded.QuotedSnbt,
    "json": embedded.QuotedJson,
    "json_in_order": embedded.QuotedJsonInOrder,
}


class Schemas:
    """Get one from :func:`schemas`. A method gives None where this version has no such type."""

    def __init__(self, game: Game) -> None:
        self.game = game
        self._types: dict[Expression, Type] = {}
        self.item_defaults = ItemDefaults(game, self._saved_component)
        self._finishers = RULES | rules_with_types(self), SAVED_FORMS | stack_forms(self.item_defaults)

    def of(self, game: Game) -> Schemas:
        return schemas(game)

    def type(self, notation: str) -> Type:
        """A type by its name, such as "Text" or "ItemStack", or any expression of `notation.py`."""
        return self._build(parse(notation))

    def resource(self, kind: str) -> Type | None:
        """The type of the JSON files of a kind, such as "loot_table" or "worldgen/biome"."""
        if kind.startswith("tags/"):
            return self.type(f"TagFile<member({kind.removeprefix('tags/')})>")
        field = self._struct("Resources").field(kind)
        return field.type if field else None

    def entity(self, id: str | None = None) -> Type:
        """The NBT of a type of entity. Without a known type, that of any entity."""
        return self._case("AnyEntity", id)

    def block_entity(self, id: str | None = None) -> Type:
        """By the type of the block entity, which `Block.block_entity` gives."""
        return self._case("AnyBlockEntity", id)

    def particle(self, id: str) -> Type:
        return self._case("Particle", id)

    def component(self, id: str) -> Field | None:
        return self._struct("Components").field(id)

    def item_test(self, id: str) -> Field | None:
        """What follows `id~` in an item predicate."""
        return self._struct("ComponentTests").field(id)

    def _saved_component(self, id: str, tag: Tag) -> Tag | None:
        field = self.component(id)
        return field.type.decode(tag, (), Reading(self.game)) if field else tag

    def _struct(self, name: str) -> Struct:
        struct = self.type(name)
        assert isinstance(struct, Struct)
        return struct

    def _case(self, name: str, id: str | None) -> Type:
        switch = self.type(name)
        assert isinstance(switch, Switch)
        return (id and switch.case(id)) or switch.any_case

    def _build(self, expression: Expression) -> Type:
        found = self._types.get(expression)
        if found is None:
            found = self._types[expression] = self._new(expression)
        return found

    def _later(self, expression: Expression) -> Callable[[], Type]:
        return partial(self._build, expression)

    def _new(self, expression: Expression) -> Type:
        match expression:
            case ("word", word):
                return Words([word])
            case ("list", element, limits):
                return List(self._later(element), _span(*limits))
            case ("struct", members):
                return Struct(dict(self._field(key, type, "") for key, type in members))
            case ("map", key, value):
                return Struct({}, rest=lambda: (self._build(key), self._build(value)))
            case ("|", *options):
                return either(map(self._build, options))
            case ("&", *parts):
                return reduce(_joined, map(self._build, parts))
        _, name, arguments, parameter = expression
        return self._built_in(name, arguments, parameter) or self._named(name, parameter)

    def _built_in(self, name: str, arguments: tuple[Any, ...], parameter: Expression) -> Type | None:
        if name in NUMBER_CLASSES:
            return Number(name, _span(*arguments))
        if name == "string":
            return String(_span(*arguments))
        if name in _ARRAYS:
            return List(self._later(parse(name.removesuffix("_array"))), _span(*arguments), _ARRAYS[name])
        if name in ("id", "id_or_tag", "tag", "bare_tag", "member"):
            return Id(self.game, arguments[0] if arguments else "", name, *arguments[1:])  # type: ignore[arg-type]
        if name == "ids":
            return wrappers.Finished(self._later(parse("id_or_tag({0}) | [id({0})]".format(*arguments))), single_if_one)
        if name == "namespaced":
            words = self._build(parameter)
            assert isinstance(words, Words)
            return Words(words.words, words.owners, are_ids=True)
        if name in _WRAPPERS:
            return _WRAPPERS[name](self._later(parameter), *arguments)
        return _PLAIN[name](*arguments) if name in _PLAIN else None

    def _named(self, name: str, parameter: Expression | None) -> Type:
        def expression(text: str) -> Expression:
            return parse(text) if parameter is None else substitute(parse(text), parameter)

        found = definition_in(self.game, name)
        finishers = tuple(table[name] for table in self._finishers if name in table)
        if found is None:
            raise KeyError(f"{self.game.version} has no type {name}")
        if isinstance(found, list):
            return Words(found, (name,))
        if isinstance(found, dict):
            build = self._switch if "%switch" in found else self._defined_struct
            return build(name, found, expression, finishers)
        type = self._build(expression(found))
        for finish in finishers:
            type = wrappers.Finished(partial(lambda inner: inner, type), finish)
        return type

    def _defined_struct(
        self, name: str, members: Mapping[str, str], read: Callable[[str], Expression], finishers: tuple[Finisher, ...]
    ) -> Type:
        ids = members.get("%ids")
        fields: dict[str, Field] = {}
        for key in _members(members):
            text, sign, default = split_default(members[key])
            fields.update([self._field(key if ids is None else namespaced(key), read(text), name, sign, default)])
        own = Struct(fields, (name,), None, ids, "%removable" in members, finishers)
        return _joined(self._build(read(members["..."])), own) if "..." in members else own

    def _field(
        self, key: str, type: Expression, owner: str, sign: str | None = None, default: str | None = None
    ) -> tuple[str, Field]:
        name = key.rstrip("?")
        read_default = partial(self._default, type, default) if default else None
        return name, Field(
            name, self._later(type), owner, type, key == name, key.endswith("??"), read_default, sign == ":=", self
        )

    def _default(self, type: Expression, snbt: str) -> Tag:
        return self._build(type).decode(parse_snbt(snbt), (), Reading(self.game))

    def _switch(
        self, name: str, cases: Mapping[str, str], read: Callable[[str], Expression], finishers: tuple[Finisher, ...]
    ) -> Type:
        common = _joined(self._build(read(cases.get("...", "{}"))), Struct({}, finishers=finishers))
        assert isinstance(common, Struct)
        kinds = Words(_members(cases), (name,), "%ids" in cases, cases.get("%ids", ""))
        kinds.disputed = {kind for kind, type in cases.items() if type == DISPUTED}
        return Switch(
            cases["%switch"],
            kinds,
            lambda kind: self._build(read(cases[kind])),
            common,
            self._later(read(cases["%default"])) if "%default" in cases else None,
            "%infer" in cases,
        )


def _members(definition: Mapping[str, str]) -> list[str]:
    return [key for key in definition if key[0] not in "%."]


def _joined(first: Type, second: Type) -> Type:
    if isinstance(first, Switch):
        first, second = second, first
    assert isinstance(first, Struct)
    assert isinstance(second, Struct | Switch)
    return second.extending(first)


def _span(limits: str = "") -> Span:
    if not limits:
        return UNLIMITED
    low, dots, high = limits.partition("..")
    numbers = (float(text) if text else None for text in (low.rstrip("<"), high if dots else low))
    return Span(next(numbers), next(numbers), low.endswith("<"))


@cache
def schemas(game: Game) -> Schemas:
    return Schemas(game)
