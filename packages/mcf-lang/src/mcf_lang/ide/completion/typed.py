"""The keys and values that a type takes, in JSON and in NBT alike. The caller quotes them."""

from collections.abc import Callable, Collection, Iterable, Iterator

from mcf_lang.ide.completion.choices import Completion
from mcf_lang.ide.completion.words import ids, name_choices, styled_ids
from mcf_lang.ide.schema_lookup import type_name
from mcf_lang.index.model import WORLD_KINDS
from mcf_lang.index.workspace import Workspace
from mcf_lang.schema import Type
from mcf_lang.schema.embedded import Code
from mcf_lang.schema.ids import Id, Name
from mcf_lang.schema.scalars import Boolean, Words
from mcf_lang.schema.structs import Struct

Names = Callable[[str], Collection[str]]
"""Gives the known names of a kind, such as "objective"."""


def key_choices(
    workspace: Workspace, forms: Iterable[Type], present: Collection[str], typed: str, names: Names, json: bool
) -> Iterator[Completion]:
    """The needed keys come first, and those that are `present` not at all."""
    structs = [form for form in forms if isinstance(form, Struct)]
    taken = {field.key for struct in structs for key in present if (field := struct.field(key))}
    fields = {field.key: field for struct in reversed(structs) for field in struct.fields.values()}
    for key, field in sorted(fields.items(), key=lambda item: (not item[1].required, item[0])):
        if key not in taken:
            yield Completion(key, "property", type_name(field.type, json))
    for struct in structs:
        if struct.rest:
            found = string_choices(workspace, struct.rest[0].forms(), typed, names)
            yield from (each for each in found if each.text not in present)


def string_choices(workspace: Workspace, forms: Iterable[Type], typed: str, names: Names) -> Iterator[Completion]:
    for form in forms:
        if isinstance(form, Words) and form.are_ids:
            yield from styled_ids(list(form.choices()), "value", "", typed)
        elif isinstance(form, Words):
            yield from (Completion(word, "value") for word in form.words if word)
        elif isinstance(form, Name | Code) and form.kind in WORLD_KINDS:
            yield from name_choices(form.kind, names(form.kind), typed)
        elif isinstance(form, Id) and form.spelling == "bare_tag":
            found = ids(workspace, form.registry, typed, tags=True)
            yield from (each._replace(text=each.text.removeprefix("#")) for each in found)
        elif isinstance(form, Id) and form.registry:
            wants_tags = form.spelling == "tag" or typed.startswith("#")
            if form.spelling != "id" or not wants_tags:
                yield from ids(workspace, form.registry, typed, tags=wants_tags)


def boolean_choices(forms: Iterable[Type]) -> list[Completion]:
    takes_one = any(isinstance(form, Boolean) for form in forms)
    return [Completion("true", "value"), Completion("false", "value")] if takes_one else []
