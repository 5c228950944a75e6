"""The type at a place in a command's NBT, and how to word a type."""

import re
from json import dumps
from typing import Any, NamedTuple

from mcf_lang.changes import hints
from mcf_lang.game import Game
from mcf_lang.index.nbt_arguments import type_in_scope
from mcf_lang.nbt import to_json
from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.schema import Field, Type, schemas
from mcf_lang.schema.cursor import type_under
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import COMPOUNDS, NUMBERS, STRINGS
from mcf_lang.schema.scalars import Boolean, Number
from mcf_lang.schema.structs import Struct
from mcf_lang.schema.tree import read_tree

_BRACKETS = re.compile(rf"{QUOTED}|[\[\]{{}}]", re.S).finditer
_MOST_CHOICES_SHOWN = 24
_NAMES_BY_SHAPES = {STRINGS: "string", COMPOUNDS: "compound", NUMBERS: "number"}


class Place(NamedTuple):
    type: Type | None
    value: Any
    """The top of the compound that is written there, for `Type.forms`."""

    @property
    def forms(self) -> tuple[Type, ...]:
        return self.type.forms(self.value) if self.type else ()


def root_type(game: Game, scope: str) -> Type | None:
    """By the scope of a `Token`. None where anything goes."""
    kind, _, id = scope.partition(" ")
    types = schemas(game)
    match kind:
        case "component" | "item_predicate":
            field = (types.component if kind == "component" else types.item_test)(id)
            return field.type if field else None
        case "particle":
            return types.particle(id)
        case "inline":
            return types.resource(id)
        case "text":
            return types.type("Text")
        case "item":
            return None if game.at_least("1.20.5") else types.type("ItemTag")
    return type_in_scope(game, scope)


def place_in_command(game: Game, scope: str, path: tuple[str, ...], text: str, position: int, on_key: bool) -> Place:
    """The type of the value at a position, or of a key's compound. The compounds around it tell their kinds."""
    opened: list[int] = []
    for found in _BRACKETS(text, 0, position):
        if found[0] in "[{":
            opened.append(found.start())
        elif found[0] in "]}" and opened:
            opened.pop()
    levels = len(path) + on_key
    starts = [*([None] * levels), *opened][len(opened) :] + [None] * (not on_key)
    values = [read_tree(text, start).plain() if start is not None and text[start] == "{" else None for start in starts]
    place = Place(root_type(game, scope), values[0])
    for key, value in zip(path, values[1:], strict=True):
        place = Place(type_under(place.forms, 0 if key == "[]" else key), value)
    return place


def type_name(type: Type, json: bool = False) -> str:
    """In NBT by its tags, whose widths matter."""
    return type.describe() if json else " or ".join(dict.fromkeys(map(_tag_name, type.forms())))


def _tag_name(form: Type) -> str:
    if isinstance(form, Number):
        return form.kind
    if isinstance(form, List):
        elements = {_tag_name(each) if not isinstance(each, List) else "" for each in form.element.forms()}
        element = elements.pop() if len(elements) == 1 else ""
        return f"{element} array" if form.array else f"list of {element}" if element else "list"
    return "bool" if isinstance(form, Boolean) else _NAMES_BY_SHAPES.get(form.shapes, "any")


def about_field(game: Game, field: Field, json: bool) -> str:
    """A few lines on a key."""
    key, type = field.key.removeprefix("minecraft:"), field.type
    lines = [f"{key}: {type_name(type, json)}"]
    words = [word.removeprefix("minecraft:") for word in type.choices()]
    if not json and any(isinstance(form, Number) and form.span.describe() for form in type.forms()):
        lines.append(type.describe(json).capitalize())
    if words and len(words) <= _MOST_CHOICES_SHOWN and not all(f'"{word}"' in lines[0] for word in words):
        lines.append("One of: " + ", ".join(words))
    structs = [form for form in type.forms() if isinstance(form, Struct) and form.fields]
    if len(structs) == 1 and len(structs[0].fields) <= _MOST_CHOICES_SHOWN:
        lines.append("Keys: " + ", ".join(name + "?" * (not each.required) for name, each in structs[0].fields.items()))
    if field.required:
        lines.append("Required")
    elif field.has_default:
        default = bool(field.default) if isinstance(type, Boolean) else to_json(field.default)
        lines.append(f"Default: {dumps(default)}")
    return "\n".join([*lines, *hints.of_field(game, field.owner, key)])
