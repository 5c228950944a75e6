"""NBT tags, their text form (SNBT) and their conversions."""

from mcf_lang.nbt.convert import from_json, to_json
from mcf_lang.nbt.numbers import f32, java_double, java_float, wrap
from mcf_lang.nbt.printing import to_nbt_path, to_snbt
from mcf_lang.nbt.snbt import parse_snbt
from mcf_lang.nbt.snbt_scalars import SnbtError
from mcf_lang.nbt.tags import (
    ARRAY_ELEMENTS,
    CONTAINERS,
    INTEGER_BITS,
    MAX_DEPTH,
    TYPE_NAMES,
    Byte,
    ByteArray,
    Compound,
    Float,
    IntArray,
    Long,
    LongArray,
    Short,
    Tag,
    equal,
    matches,
)
from mcf_lang.nbt.uuids import parse_uuid, uuid_from_tag, uuid_to_tag

__all__ = [
    "ARRAY_ELEMENTS",
    "CONTAINERS",
    "INTEGER_BITS",
    "MAX_DEPTH",
    "TYPE_NAMES",
    "Byte",
    "ByteArray",
    "Compound",
    "Float",
    "IntArray",
    "Long",
    "LongArray",
    "Short",
    "SnbtError",
    "Tag",
    "equal",
    "f32",
    "from_json",
    "java_double",
    "java_float",
    "matches",
    "parse_snbt",
    "parse_uuid",
    "to_json",
    "to_nbt_path",
    "to_snbt",
    "uuid_from_tag",
    "uuid_to_tag",
    "wrap",
]
