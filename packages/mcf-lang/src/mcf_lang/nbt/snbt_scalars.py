"""The strings and numbers of SNBT, in both of its generations."""

import math
import re
import unicodedata
from functools import lru_cache

from mcf_lang.nbt.numbers import f32, wrap
from mcf_lang.nbt.tags import INTEGER_BITS, TYPE_NAMES, Byte, Float, Long, Short, Tag

_TRUTH = {"true": Byte(1), "false": Byte(0)}
_SUFFIXES: dict[str, type] = {"b": Byte, "s": Short, "i": int, "l": Long}
_LONGEST_INTEGER = 64  # digits, in binary

_OLD_NUMBER = re.compile(
    r"([-+]?(?:0|[1-9][0-9]*))([bsl]?)|([-+]?(?:[0-9]+(?:\.[0-9]*)?|\.[0-9]+)(?:e[-+]?[0-9]+)?)([fd]?)", re.I
).fullmatch
_DIGITS = r"[0-9](?:[0-9_]*[0-9])?"
_DECIMAL = re.compile(
    rf"([-+]?(?:{_DIGITS}(?:\.(?:{_DIGITS})?)?|\.{_DIGITS})(?:e[-+]?{_DIGITS})?)([fd]?)", re.I
).fullmatch
_INTEGER = re.compile(
    r"([-+]?)(?:0x([0-9a-f](?:[0-9a-f_]*[0-9a-f])?)|0b([01](?:[01_]*[01])?)|(0|[1-9](?:[0-9_]*[0-9])?))"
    r"(?:([su]?)([bsil]))?",
    re.I,
).fullmatch

_ESCAPE = re.compile(r"\\(x[0-9a-fA-F]{2}|u[0-9a-fA-F]{4}|U[0-9a-fA-F]{8}|N\{[-a-zA-Z0-9 ]+\}|.)", re.S)
_OLD_ESCAPE = re.compile(r"\\(.)", re.S)
_ESCAPED = {"b": "\b", "s": " ", "t": "\t", "n": "\n", "f": "\f", "r": "\r", "\\": "\\", "'": "'", '"': '"'}
_SURROGATE_PAIR = re.compile("[\ud800-\udbff][\udc00-\udfff]")


class SnbtError(ValueError):
    def __init__(self, message: str, start: int, end: int, code: str = "invalid-snbt") -> None:
        super().__init__(message)
        self.start, self.end, self.code = start, end, code


def excerpt(text: str) -> str:
    """Quote the user's text in a message."""
    return repr(text if len(text) <= 60 else text[:57] + "...")


@lru_cache(maxsize=4096)
def old_scalar(word: str) -> Tag:
    """Before 1.21.5, whatever is not a number in range is a string."""
    found = _OLD_NUMBER(word)
    if not found:
        return _TRUTH.get(word.lower(), word)
    whole, width, decimal, precision = found.groups()
    if whole:
        kind = _SUFFIXES.get(width.lower(), int)
        fits = len(whole) <= _LONGEST_INTEGER and wrap(int(whole), INTEGER_BITS[kind]) == int(whole)
        return kind(whole) if fits else word
    return _decimal(decimal, precision) if precision or "." in decimal else word


def modern_scalar(word: str, start: int, default: type = int) -> Tag:
    """`default` is the type of an integer with no suffix: an array gives it its own."""
    if word[0] not in "0123456789+-.":
        return _TRUTH.get(word.lower(), word)
    try:
        return _modern_number(word, default)
    except SnbtError as error:
        raise SnbtError(str(error), start, start + len(word)) from None


@lru_cache(maxsize=4096)
def _modern_number(word: str, default: type) -> Tag:
    start, end = 0, len(word)
    found = _DECIMAL(word)
    if found and not word.lstrip("+-").replace("_", "").isdigit():
        number = _decimal(found[1].replace("_", ""), found[2])
        if math.isinf(number):
            raise SnbtError(f"{excerpt(word)} is too large for a {TYPE_NAMES[type(number)]}", start, end)
        return number
    found = _INTEGER(word)
    if not found:
        reason = "has a leading zero" if re.match(r"[-+]?0[0-9]", word) else "is not a number"
        raise SnbtError(f"{excerpt(word)} {reason}; if it is text, put it in quotes", start, end)
    sign, hexadecimal, binary, decimal, signedness, width = found.groups("")
    digits = (hexadecimal or binary or decimal).replace("_", "").lstrip("0")[: _LONGEST_INTEGER + 1]
    value = int(sign + "0" + digits, 16 if hexadecimal else 2 if binary else 10)
    kind = _SUFFIXES.get(width.lower(), default)
    bits = INTEGER_BITS[kind]
    unsigned = signedness in "uU" if signedness else not decimal
    if unsigned and sign == "-":
        raise SnbtError(f"{excerpt(word)} is unsigned, so it cannot be negative", start, end)
    if value >> bits if unsigned else wrap(value, bits) != value:
        raise SnbtError(f"{excerpt(word)} is out of range for the type {TYPE_NAMES[kind]}", start, end)
    return kind(wrap(value, bits))


def _decimal(digits: str, precision: str) -> float:
    # Adding zero drops the sign of -0.0: the game has one tag for both zeros.
    return Float(f32(float(digits)) + 0.0) if precision in ("f", "F") else float(digits) + 0.0


def unescape(body: str, start: int, quote: str, modern: bool) -> str:
    """Decode what stands between two quotes, from offset `start`. The old rules are also those of command strings."""
    pieces = [piece.replace("\\" + quote, quote) for piece in body.split("\\\\")]
    if "\\" not in "".join(pieces):  # JSON in a string has many escapes, but only these two.
        return join_surrogates("\\".join(pieces))

    def decode(found: re.Match[str]) -> str:
        escape = found[1]
        if escape in ("\\", quote):
            return escape
        try:
            if modern and len(escape) == 1:
                return _ESCAPED[escape]
            if modern:
                return unicodedata.lookup(escape[2:-1].strip()) if escape[0] == "N" else chr(int(escape[1:], 16))
        except (KeyError, ValueError, OverflowError):
            pass
        raise SnbtError(f"'{found[0]}' is not a valid escape here", start + found.start(), start + found.end())

    return join_surrogates((_ESCAPE if modern else _OLD_ESCAPE).sub(decode, body))


def join_surrogates(text: str) -> str:
    """In Java the two halves of an emoji are the emoji again once they stand side by side."""
    if text.isascii():
        return text
    return _SURROGATE_PAIR.sub(lambda pair: pair[0].encode("utf-16", "surrogatepass").decode("utf-16"), text)
