"""NBT tags as plain Python values.

`int` is an Int, `float` a Double, and `str`, `list` and `dict` are what they seem. The other types are subclasses, so
tell them apart with `type(tag) is ...`. A tag is never a `bool`. Tags are shared: treat them as immutable.
"""

from typing import Any, TypeAlias

Tag: TypeAlias = Any
Compound: TypeAlias = dict[str, Tag]

MAX_DEPTH = 512


class Byte(int):
    __slots__ = ()


class Short(int):
    __slots__ = ()


class Long(int):
    __slots__ = ()


class Float(float):
    """Holds a value that is already rounded to 32 bits: build it as `Float(f32(x))`."""

    __slots__ = ()


class ByteArray(list[Byte]):
    __slots__ = ()


class IntArray(list[int]):
    __slots__ = ()


class LongArray(list[Long]):
    __slots__ = ()


TYPE_NAMES: dict[type, str] = {
    Byte: "byte",
    Short: "short",
    int: "int",
    Long: "long",
    Float: "float",
    float: "double",
    str: "string",
    list: "list",
    dict: "compound",
    ByteArray: "byte array",
    IntArray: "int array",
    LongArray: "long array",
}
INTEGER_BITS: dict[type, int] = {Byte: 8, Short: 16, int: 32, Long: 64}
ARRAY_ELEMENTS: dict[type, type] = {ByteArray: Byte, IntArray: int, LongArray: Long}
CONTAINERS: frozenset[type] = frozenset((dict, list, *ARRAY_ELEMENTS))


# The functions below loop rather than call all() or any(), so that a level of nesting costs one Python frame.
def equal(a: Tag, b: Tag) -> bool:
    """Whether two tags have the same types and values throughout: 1b is not 1."""
    if a is b:
        return True
    kind = type(a)
    if kind is not type(b):
        return False
    if kind is dict:
        if len(a) != len(b):
            return False
        for key, value in a.items():  # noqa: SIM110
            if not equal(value, b.get(key)):
                return False
        return True
    if kind is list:
        if len(a) != len(b):
            return False
        for left, right in zip(a, b, strict=True):  # noqa: SIM110
            if not equal(left, right):
                return False
        return True
    return bool(a == b)


def matches(pattern: Tag, tag: Tag) -> bool:
    """The game's partial match: extra keys and list elements are ignored, but `[]` matches only an empty list."""
    kind = type(pattern)
    if kind is not type(tag):
        return False
    if kind is dict:
        for key in pattern:
            if key not in tag:
                return False
            wanted, found = pattern[key], tag[key]
            kind = type(wanted)
            if kind is not type(found):
                return False
            if not (matches(wanted, found) if kind is dict or kind is list else wanted == found):
                return False
        return True
    if kind is list:
        if not pattern:
            return not tag
        if len(tag) < len(pattern):
            return False
        for wanted in pattern:
            for element in tag:
                if matches(wanted, element):
                    break
            else:
                return False
        return True
    return bool(pattern == tag)
