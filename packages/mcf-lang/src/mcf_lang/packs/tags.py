"""Reading a tag's file."""

from msgspec import Struct

from mcf_lang.game import namespaced
from mcf_lang.packs.pack import Resource
from mcf_lang.packs.problems import PackError


class TagEntry(Struct, frozen=True, gc=False):
    id: str
    is_tag: bool
    required: bool
    file: str


def read_tag(resource: Resource) -> tuple[bool, list[TagEntry]]:
    """Whether the file replaces earlier ones, and its entries. Raises PackError when the game would skip the file."""
    match resource.read_json():
        case {"values": list(values), **rest} if isinstance(rest.get("replace", False), int):
            return bool(rest.get("replace")), [_entry(value, resource.file) for value in values]
    raise PackError("A tag is an object with a list of 'values'.", resource.file, code="invalid-tag")


def _entry(value: object, file: str) -> TagEntry:
    match value:
        case str(name):
            required = True
        case {"id": str(name), **rest} if isinstance(rest.get("required", True), int):
            required = bool(rest.get("required", True))
        case _:
            raise PackError("A tag's entry is an id, or an object with an 'id'.", file, code="invalid-tag")
    return TagEntry(namespaced(name.removeprefix("#")), name.startswith("#"), required, file)
