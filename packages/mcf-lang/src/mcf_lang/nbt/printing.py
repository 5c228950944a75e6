"""Tags as SNBT text, exactly as the game's `toString` gives them: macro arguments depend on every character."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TYPE_CHECKING

from mcf_lang.nbt.numbers import java_double, java_float
from mcf_lang.nbt.tags import Byte, ByteArray, Float, IntArray, Long, LongArray, Short, Tag

if TYPE_CHECKING:
    from mcf_lang.game import Game

_OLD_BARE_KEY = re.compile(r"[A-Za-z0-9._+-]+").fullmatch
_BARE_KEY = re.compile(r"(?!(?i:true|false)\Z)[A-Za-z._][A-Za-z0-9._+-]*").fullmatch
_BARE_PATH_KEY = re.compile(r"""[^\s"'\\\[\].{}]+""").fullmatch
_NEEDS_ESCAPING = re.compile(r"""["'\\\x00-\x1f]""").search
_FIRST_QUOTE = re.compile(r"""["']""").search
_CONTROLS = {code: f"\\x{code:02X}" for code in range(32)} | {8: r"\b", 9: r"\t", 10: r"\n", 12: r"\f", 13: r"\r"}
_FLAT: dict[type, Callable[[Tag], str]] = {
    int: str,
    Byte: "{}b".format,
    Short: "{}s".format,
    Long: "{}L".format,
    Float: lambda tag: java_float(tag) + "f",
    float: lambda tag: java_double(tag) + "d",
    ByteArray: lambda tag: f"[B;{','.join(map('{}B'.format, tag))}]",
    IntArray: lambda tag: f"[I;{','.join(map(str, tag))}]",
    LongArray: lambda tag: f"[L;{','.join(map('{}L'.format, tag))}]",
}


def has_modern_snbt(game: Game | None) -> bool:
    """1.21.5 brought escapes, hexadecimal, mixed lists and operations. No game means the newest."""
    return game is None or game.at_least("1.21.5")


def to_snbt(tag: Tag, game: Game | None = None) -> str:
    return _print(tag, has_modern_snbt(game))


def to_nbt_path(steps: Iterable[str | int]) -> str:
    """Keys and list indexes as a path that `data get` takes in every version."""
    return "".join(f"[{step}]" if isinstance(step, int) else f".{_path_key(step)}" for step in steps).removeprefix(".")


def _path_key(key: str) -> str:
    return key if _BARE_PATH_KEY(key) else '"' + key.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _print(tag: Tag, modern: bool) -> str:
    kind = type(tag)
    if kind is str:
        return _quote(tag, modern) if _NEEDS_ESCAPING(tag) else f'"{tag}"'
    parts = []
    if kind is dict:
        for key in sorted(tag):
            member = tag[key]
            parts.append(f"{_key(key, modern)}:{member if type(member) is int else _print(member, modern)}")
        return f"{{{','.join(parts)}}}"
    if kind is list:
        for element in tag:
            parts.append(f"{element}" if type(element) is int else _print(element, modern))
        return f"[{','.join(parts)}]"
    return _FLAT[kind](tag)


@lru_cache(maxsize=1024)
def _key(key: str, modern: bool) -> str:
    return key if (_BARE_KEY if modern else _OLD_BARE_KEY)(key) else _quote(key, modern)


def _quote(text: str, modern: bool) -> str:
    first = _FIRST_QUOTE(text)
    quote = "'" if first and first[0] == '"' else '"'
    text = text.replace("\\", "\\\\").replace(quote, "\\" + quote)
    return quote + (text.translate(_CONTROLS) if modern else text) + quote
