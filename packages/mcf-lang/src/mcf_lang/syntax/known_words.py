"""A pack repeats its selectors, names and paths on line after line, so the parser reads each of them only once."""

from typing import Any

from msgspec import Struct

from mcf_lang.arguments.reader import UP_TO_SPACE, Scanner, scanner
from mcf_lang.game import CommandNode
from mcf_lang.nbt.snbt import Mark

KNOWN = "known"
"""The kind of a mark that stands for all those of a `KnownWord`. It has that as its value, and then its stage's
arguments."""
LONGEST = 500

# The readers of these types never look past the space that ends the argument.
_ONE_WORD = """block_predicate block_state bool dimension double entity entity_anchor float float_range function
    gamemode int_range integer item_slot item_slots loot_predicate loot_table nbt_path objective operation resource
    resource_location score_holder swizzle team time"""
_EXTENTS: dict[str, Scanner] = {
    **dict.fromkeys(_ONE_WORD.split(), UP_TO_SPACE),
    **dict.fromkeys(("column_pos", "rotation", "vec2"), scanner(r"[^ ]* ?[^ ]*")),
    **dict.fromkeys(("block_pos", "vec3"), scanner(r"[^ ]* ?[^ ]* ?[^ ]*")),
}


class KnownWord(Struct, gc=False):
    """An argument that was read without a finding at one place of the command tree."""

    node: CommandNode
    value: Any
    marks: list[Mark]
    start: int  # in the text from which the marks are
    names: Any = None  # the index keeps here what the word names


def extent_of(node: CommandNode) -> Scanner | None:
    """Finds the text of an argument that can be known by that text alone."""
    return UP_TO_SPACE if node.properties.get("type") == "word" else _EXTENTS.get(node.parser.rpartition(":")[2])
