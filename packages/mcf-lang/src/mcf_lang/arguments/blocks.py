"""Block states and block predicates."""

import re

from mcf_lang.arguments.ids import read_id_or_tag, read_known_id
from mcf_lang.arguments.reader import Reader, fail
from mcf_lang.arguments.values import BlockInput, BlockPredicate
from mcf_lang.game.guesses import guess_property, guess_property_value
from mcf_lang.nbt import Compound
from mcf_lang.nbt.snbt_scalars import excerpt

_PADDED_NUMBER = re.compile(r"\A\+?0*(?=[0-9]{1,9}\Z)")


def read_block(reader: Reader) -> BlockInput:
    id = read_known_id(reader, "block")
    return BlockInput(id, *_read_details(reader, id))


def read_block_predicate(reader: Reader) -> BlockPredicate:
    block = read_id_or_tag(reader, "block")
    return BlockPredicate(block.id, block.is_tag, *_read_details(reader, "" if block.is_tag else block.id))


def _read_details(reader: Reader, id: str) -> tuple[dict[str, str], Compound | None]:
    reader.offer("[", "{")
    properties = _read_properties(reader, id) if reader.take("[") else {}
    return properties, reader.compound(f"block {id}".strip()) if reader.peek() == "{" else None


def _read_properties(reader: Reader, id: str) -> dict[str, str]:
    """A tag's properties can be anything: they are compared when the command runs."""
    block = reader.game.blocks.get(id)
    known = block.properties if block else {}
    properties: dict[str, str] = {}
    reader.skip_space()
    while not reader.take("]"):
        reader.skip_space()
        start = reader.position
        name = reader.string("property", id, tuple(name for name in known if name not in properties))
        if not name:
            reader.refuse("a block property", start, "invalid-block-state")
        if block and name not in known:
            listing = f"it has {', '.join(known)}" if known else "it has none"
            message = f"{id} has no property {excerpt(name)}: {listing}"
            guess = guess_property(name, reader.game, id)
            fail(start, reader.position, "invalid-block-state", message, guess.matches)
        if name in properties:
            fail(start, reader.position, "invalid-block-state", f"The property {excerpt(name)} is already set")
        reader.skip_space()
        reader.expect("=")
        reader.skip_space()
        start = reader.position
        values = known.get(name, ())
        value = reader.string("property_value", id, values)
        if value not in values:
            value = _PADDED_NUMBER.sub("", value)
        if block and value not in values:
            message = f"The property '{name}' of {id} cannot be {excerpt(value)}: it can be {', '.join(values)}"
            guess = guess_property_value(value, reader.game, id, name)
            fail(start, reader.position, "invalid-block-state", message, guess.matches)
        properties[name] = value
        if reader.skip_space() != ",":
            reader.expect("]", ",")
            break
        reader.position += 1
    return properties
