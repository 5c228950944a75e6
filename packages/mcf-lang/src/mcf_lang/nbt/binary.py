"""Reading and writing binary NBT: structure files and the chunks of saves."""

import gzip
import io
import struct
import zlib
from functools import cache
from typing import Any

from mcf_lang.nbt.numbers import f32
from mcf_lang.nbt.tags import (
    ARRAY_ELEMENTS,
    MAX_DEPTH,
    Byte,
    ByteArray,
    Compound,
    Float,
    IntArray,
    Long,
    LongArray,
    Short,
    Tag,
)

MAX_BINARY_BYTES = 64 << 20

_BY_TAG_ID: dict[int, type] = {
    1: Byte,
    2: Short,
    3: int,
    4: Long,
    5: Float,
    6: float,
    7: ByteArray,
    8: str,
    9: list,
    10: dict,
    11: IntArray,
    12: LongArray,
}


def unpacked(data: bytes) -> bytes:
    """The bytes of an NBT file, gzipped or not. Raises ValueError as `read_binary` does."""
    try:
        if data[:2] == b"\x1f\x8b":
            data = gzip.GzipFile(fileobj=io.BytesIO(data)).read(MAX_BINARY_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        raise ValueError(f"Not a readable NBT file: {error}") from error
    if len(data) > MAX_BINARY_BYTES:
        raise ValueError(f"Not a readable NBT file: it unpacks to more than {MAX_BINARY_BYTES >> 20} MiB")
    return data


def read_binary(data: bytes) -> Compound:
    """The root compound of an NBT file, gzipped or not. Raises ValueError when the file is damaged or too large."""
    import nbtlib  # type: ignore[import-untyped]

    data = unpacked(data)
    try:
        root: Compound = _from_nbtlib(nbtlib.File.parse(_ExactReads(data)))
    except RecursionError:
        raise ValueError(f"Not a readable NBT file: it is nested more than {MAX_DEPTH} levels deep") from None
    except (ValueError, KeyError, TypeError, RuntimeError, OSError, EOFError, struct.error) as error:
        raise ValueError(f"Not a readable NBT file: {error}") from error
    return root


def write_binary(root: Compound) -> bytes:
    """A gzipped NBT file. The same data gives the same bytes."""
    import nbtlib

    stream = io.BytesIO()
    nbtlib.File(_to_nbtlib(root, nbtlib)).write(stream)
    return gzip.compress(stream.getvalue(), mtime=0)


class _JavaText(str):
    """Makes nbtlib write modified UTF-8."""

    def encode(self, encoding: str = "", errors: str = "") -> bytes:
        if self.isascii() and "\0" not in self:
            return str.encode(self)
        # Java encodes each half of a surrogate pair by itself, and NUL as two bytes.
        units = memoryview(str.encode(self, "utf-16", "surrogatepass")).cast("H")[1:]
        return "".join(map(chr, units)).encode("utf-8", "surrogatepass").replace(b"\0", b"\xc0\x80")


def _to_nbtlib(tag: Tag, nbtlib: Any) -> Any:
    if type(tag) is dict:
        return nbtlib.Compound({_JavaText(key): _to_nbtlib(value, nbtlib) for key, value in tag.items()})
    if type(tag) is list:
        is_mixed = len(set(map(type, tag))) > 1
        elements = [{"": item} if is_mixed and type(item) is not dict else item for item in tag]
        return nbtlib.List([_to_nbtlib(element, nbtlib) for element in elements])
    if type(tag) is str:
        return _string_class(nbtlib)(tag)
    return nbtlib.Base.get_tag(next(id for id, kind in _BY_TAG_ID.items() if kind is type(tag)))(tag)


@cache
def _string_class(nbtlib: Any) -> Any:
    return type("JavaString", (nbtlib.String,), {"encode": _JavaText.encode, "__slots__": ()})


class _JavaBytes(bytes):
    """nbtlib decodes text as UTF-8 and has no setting for it. The game writes Java's modified UTF-8."""

    def decode(self, encoding: str = "", errors: str = "") -> str:
        if self.isascii():
            return str(self, "ascii")
        halves = str(self.replace(b"\xc0\x80", b"\0"), "utf-8", "surrogatepass")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")


class _ExactReads(io.BytesIO):
    """nbtlib reads zeros past the end of its input, which would turn a cut-off file into wrong data."""

    def read(self, size: int | None = -1) -> bytes:
        data = io.BytesIO.read(self, size)
        if len(data) != size:
            raise EOFError("it ends too early")
        return data if data.isascii() else _JavaBytes(data)


def _from_nbtlib(tag: Any, depth: int = 0) -> Tag:
    if depth > MAX_DEPTH:
        raise RecursionError
    kind = _BY_TAG_ID[tag.tag_id]
    if kind is dict:
        return {str(key): _from_nbtlib(value, depth + 1) for key, value in dict.items(tag)}
    if kind is list:
        # A mixed list is saved as compounds, with each other element wrapped under the empty key.
        elements = [_from_nbtlib(element, depth + 1) for element in tag]
        return [item[""] if type(item) is dict and item.keys() == {""} else item for item in elements]
    if kind in ARRAY_ELEMENTS:
        return kind(map(ARRAY_ELEMENTS[kind], tag.tolist()))
    return Float(f32(tag)) if kind is Float else kind(tag)
