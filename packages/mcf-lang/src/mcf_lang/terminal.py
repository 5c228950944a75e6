"""A pack's text on a terminal, where it must not act, and in an XML file, which it must not break."""

import re
import unicodedata

# Control characters but for tab and newline, the overrides that reorder text, and what XML cannot hold.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: str) -> str:
    r"""Return `text` with each character that is not plain text spelled out, as in `\x1b`."""
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def columns(text: str) -> int:
    """How wide `text` is in a fixed-width font, so that a caret can stand under it."""
    if text.isascii():
        return len(text)
    return sum(0 if unicodedata.combining(c) else 1 + (unicodedata.east_asian_width(c) in "WF") for c in text)
