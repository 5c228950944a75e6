"""Values that the game decodes as it parses a command: text, components, item tests, particles and inline resources.

A value that it refuses is an error of the command, but the rest of the line is still read.
"""

from __future__ import annotations

import re
from typing import TYPE_CHECKING

from msgspec.structs import replace

from mcf_lang import schema
from mcf_lang.arguments.ids import read_id
from mcf_lang.arguments.json_text import read_json
from mcf_lang.arguments.reader import UP_TO_SPACE, Reader
from mcf_lang.arguments.values import Inline, ItemInput, SlotRange
from mcf_lang.arguments.words import read_slots
from mcf_lang.diagnostics import Diagnostic
from mcf_lang.game import Game
from mcf_lang.game.ids import parse_id
from mcf_lang.nbt import Tag
from mcf_lang.schema import stack_limits as limits

if TYPE_CHECKING:
    from mcf_lang.schema import Decoded

_TEXT_CODES = {"error": "invalid-text", "unknown-key": "ignored-text-key"}
_COMPONENT_CODES = {"error": "invalid-component"}
_PARTICLE_CODES = {"missing-key": "invalid-argument"}
_TEXT_COMPONENTS = ("minecraft:custom_name", "minecraft:item_name", "minecraft:lore")


def _report(reader: Reader, start: int, decoded: Decoded, codes: dict[str, str]) -> None:
    """`codes` replaces the code of every problem of a severity, or one code by another."""
    if decoded.references:
        reader.references.append((start, decoded.references))
    if decoded.problems:
        from mcf_lang.schema.placing import placed
        from mcf_lang.schema.tree import Source

        for found in placed(decoded.problems, Source(reader.text, start)):
            code = codes.get(found.severity) or codes.get(found.code, found.code)
            reader.findings.append(replace(found, code=code))


def read_text(reader: Reader) -> Tag:
    start = reader.position
    text = reader.tag("text") if reader.modern else read_json(reader)
    if text.__class__ is not str or "{" in text:
        type = "StoredText" if reader.modern else "Text"
        _report(reader, start, schema.decode(reader.game, type, text, "The text"), _TEXT_CODES)
    return text


def is_text(tag: Tag, game: Game) -> bool:
    return schema.decode(game, "Text", tag).value is not None


def read_style(reader: Reader) -> Tag:
    start = reader.position
    style = reader.compound("text") if reader.modern else read_json(reader)
    _report(reader, start, schema.decode(reader.game, "Style", style, "The style"), _TEXT_CODES)
    return style


def read_component_value(reader: Reader, id: str) -> Tag:
    reader.skip_space()
    start = reader.position
    value = reader.tag(f"component {id}")
    if id == "minecraft:count":
        decoded = schema.decode(reader.game, "Bounds<int>", value, "The count")
    else:
        decoded = schema.decode_component(reader.game, id, value)
    _report(reader, start, decoded, _TEXT_CODES if id in _TEXT_COMPONENTS else _COMPONENT_CODES)
    return value


def check_stack(reader: Reader, item: ItemInput, start: int) -> None:
    game = reader.game
    if limits.LIMITING_COMPONENTS.isdisjoint(item.components):
        return
    patch: dict[str, Tag] = {"!" + id: {} for id in item.removed}
    for id in limits.LIMITING_COMPONENTS.intersection(item.components):
        patch[id] = schema.decode_component(game, id, item.components[id]).value
    if None not in patch.values() and (fault := limits.component_fault(game, {"id": item.id, "components": patch})):
        message = f"The item '{item.id.removeprefix('minecraft:')}' {fault}"
        if limits.is_checked_on_load(game):
            reader.findings.append(Diagnostic(start, reader.position, "error", "invalid-component", message))
        else:
            reader.warn(start, reader.position, "futile-command", message)


def read_item_test(reader: Reader, id: str) -> Tag:
    reader.skip_space()
    start = reader.position
    value = reader.tag(f"item_predicate {id}")
    type = "Bounds<int>" if id == "minecraft:count" else schema.schemas(reader.game).item_test(id) or "any"
    subject = f"The test '{id.removeprefix('minecraft:')}'"
    _report(reader, start, schema.decode(reader.game, type, value, subject), _COMPONENT_CODES)
    return value


def check_particle(reader: Reader, id: str, options: Tag, start: int) -> None:
    """The options start at `start`, or else the particle's id does."""
    subject = f"The particle '{id.removeprefix('minecraft:')}'"
    decoded = schema.decode(reader.game, schema.schemas(reader.game).particle(id), options, subject)
    _report(reader, start, decoded, _PARTICLE_CODES)


def read_id_or_inline(reader: Reader, registry: str) -> str | Inline:
    start = reader.position
    if reader.peek() not in ("{", "[", '"', "'"):
        return read_id(reader, registry)
    tag = reader.tag(f"inline {registry}")
    if type(tag) is str:
        return parse_id(tag) or reader.refuse("an id or a compound", start, "invalid-id")
    _report(reader, start, schema.decode_resource(reader.game, registry, tag, json=False), {})
    return Inline(tag)


def read_slot_source(reader: Reader) -> SlotRange | str | Inline:
    start = reader.position
    word = UP_TO_SPACE(reader.text, start)[0]
    if word in reader.game.slots:
        return SlotRange(read_slots(reader, single=False))
    if not re.search(r"[:{\[]", word):
        # No vanilla slot source has an id, so a word without a namespace is a misspelt slot.
        read_slots(reader, single=False)
    return read_id_or_inline(reader, "slot_source")
