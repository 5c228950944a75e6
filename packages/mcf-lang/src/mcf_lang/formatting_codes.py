"""The `§` codes in text, which a player sees as colours and styles."""

import re
from collections.abc import Iterator
from typing import Any

from mcf_lang.palette import COLOR_VALUES

SIGN = "§"
_FORMATS = {"k": "obfuscated", "l": "bold", "m": "strikethrough", "n": "underlined", "o": "italic"}
_COLORS = {f"{number:x}": name for number, name in enumerate(COLOR_VALUES)}
_CODE = re.compile(f"{SIGN}(.?)", re.DOTALL)


def coded_runs(text: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The stretches between codes, each with the keys of its component's style that the codes override.

    A colour ends the formats before it, `§r` goes back to the component's style, and an unknown code is dropped.
    """
    style: dict[str, Any] = {}
    pieces = _CODE.split(text)
    for code, piece in zip(["", *map(str.lower, pieces[1::2])], pieces[::2], strict=True):
        if code in _COLORS:
            style = {"color": _COLORS[code], **dict.fromkeys(_FORMATS.values(), False)}
        elif code in _FORMATS:
            style = style | {_FORMATS[code]: True}
        elif code == "r":
            style = {}
        if piece:
            yield piece, style


def without_codes(text: str) -> str:
    return _CODE.sub("", text)
