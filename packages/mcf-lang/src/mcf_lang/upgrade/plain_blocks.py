"""The blocks of a structure that have no NBT. No release changes them, and they are nearly all of a large file."""

import gzip
import re

from mcf_lang.nbt import Compound
from mcf_lang.nbt.binary import read_binary, unpacked, write_binary

_POS, _STATE = rb"\x09\x00\x03pos\x03\x00\x00\x00\x03.{12}", rb"\x03\x00\x05state.{4}"
_BLOCK_BYTES = 36
_RUN = re.compile(rb"(?<=\x00)(?:(?:%b%b|%b%b)\x00){16,}" % (_POS, _STATE, _STATE, _POS), re.S)
_LENGTH = re.compile(rb"(?<=\x09\x00\x06blocks\x0a).{4}", re.S)
_STAND_IN = b"\x01\x00\x03run\x01\x00"  # {run: 1b}


def _with_more_blocks(data: bytes, count: int) -> bytes:
    return _LENGTH.sub(lambda found: (int.from_bytes(found[0], "big") + count).to_bytes(4, "big"), data, 1)


def _hidden(runs: list[bytes]) -> int:
    return sum(len(run) // _BLOCK_BYTES - 1 for run in runs)


def read_structure(data: bytes) -> tuple[Compound, list[bytes]]:
    """The root, with one stand-in for each run of plain blocks, and the bytes of these runs."""
    data = unpacked(data)
    runs = _RUN.findall(data)
    # A pack's own data in the file could have the same keys.
    lengths = [int.from_bytes(length, "big") for length in _LENGTH.findall(data)]
    if len(lengths) != 1 or _STAND_IN in data or data.count(b"\x03\x00\x05state") != lengths[0]:
        return read_binary(data), []
    return read_binary(_with_more_blocks(_RUN.sub(_STAND_IN, data), -_hidden(runs))), runs


def write_structure(root: Compound, runs: list[bytes]) -> bytes:
    if not runs:
        return write_binary(root)
    first, *others = _with_more_blocks(unpacked(write_binary(root)), _hidden(runs)).split(_STAND_IN)
    return gzip.compress(first + b"".join(map(bytes.__add__, runs, others)), 6, mtime=0)
