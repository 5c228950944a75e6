"""Arguments that are one word: colours, slots, criteria and the like."""

import re
from uuid import UUID

from mcf_lang.arguments.reader import UP_TO_SPACE, WORD, Reader, fail
from mcf_lang.game.guesses import guess_slot
from mcf_lang.game.scoreboard import TEAM_COLORS
from mcf_lang.nbt import parse_uuid
from mcf_lang.nbt.snbt_scalars import excerpt

OPERATIONS = ("=", "+=", "-=", "*=", "/=", "%=", "<", ">", "><")

_FORMATS = (*TEAM_COLORS, "reset")
_FORMATS_BY_LETTERS = {name.replace("_", ""): name for name in _FORMATS}
_SWIZZLES = ("x", "y", "z", "xy", "xz", "yz", "xyz")


def read_color(reader: Reader) -> str:
    """The game compares only the letters, in any case."""
    start = reader.position
    word = reader.scan(WORD, "keyword", "color", _FORMATS)
    color = _FORMATS_BY_LETTERS.get(re.sub("[^a-z]", "", word.lower()))
    return color or reader.unknown("color", word, start, _FORMATS)


def read_hex_color(reader: Reader) -> int:
    start = reader.position
    word = reader.scan(WORD, "number", "hex_color")
    if not re.fullmatch("(?:[0-9a-fA-F]{3}){1,2}", word):
        reader.refuse("a color of 3 or 6 hexadecimal digits", start)
    return int(word if len(word) == 6 else "".join(digit * 2 for digit in word), 16)


def read_swizzle(reader: Reader) -> str:
    start = reader.position
    axes = reader.scan(UP_TO_SPACE, "keyword", "axes", _SWIZZLES)
    if "".join(sorted(axes)) not in _SWIZZLES:
        reader.refuse("some of the axes x, y and z, each at most once", start)
    return axes


def read_uuid(reader: Reader) -> UUID:
    start = reader.position
    return parse_uuid(reader.scan(UP_TO_SPACE, "uuid")) or reader.refuse("a UUID", start)


def read_slots(reader: Reader, single: bool) -> str:
    start, slots = reader.position, reader.game.slots
    name = reader.scan(UP_TO_SPACE, "keyword", "slot")
    if reader.position == len(reader.text):
        usable = tuple(slot for slot, numbers in slots.items() if not single or len(numbers) == 1)
        reader.marks[-1] = (start, reader.position, "keyword", name, "slot", usable)
    if name not in slots:
        if not name:
            reader.refuse("a slot", start)
        matches, note = guess_slot(name, reader.game)
        fail(start, reader.position, "invalid-argument", f"Unknown slot {excerpt(name)}{note}", matches)
    if single and len(slots[name]) != 1:
        fail(start, reader.position, "invalid-argument", f"Only one slot is allowed here, not {excerpt(name)}")
    return name


def read_display_slot(reader: Reader) -> str:
    return reader.choice(reader.game.display_slots, "display_slot")


def read_criterion(reader: Reader) -> str:
    start, game = reader.position, reader.game
    criterion = reader.scan(UP_TO_SPACE, "keyword", "criterion", tuple(game.criteria))
    if criterion not in game.criteria and game.statistic(criterion) is None:
        reader.unknown("criterion", criterion, start, game.criteria)
    return criterion
