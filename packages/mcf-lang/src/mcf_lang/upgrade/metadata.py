"""The formats in `pack.mcmeta`."""

from __future__ import annotations

from collections.abc import Collection

from mcf_lang.game import Game
from mcf_lang.packs.contents import first_value
from mcf_lang.packs.formats import FIRST_WITH_MINOR, FORMAT_KEYS
from mcf_lang.upgrade.values import Obj, Style, Value, read_whole, write

_KEYS = ("pack_format", "supported_formats", "formats", *FORMAT_KEYS)


def upgrade_metadata(text: str, game: Game, overlays: Collection[str]) -> str:
    """The pack, and the overlays that were upgraded with it, are now for this version alone."""
    read = first_value(text).strip()
    root, format = read_whole(read), game.pack_format
    has_minor = format >= FIRST_WITH_MINOR
    lowest: Value = [format, game.pack_format_minor] if game.pack_format_minor else format
    limits = {"min_format": lowest, "max_format": format} if has_minor else {}
    _declare(root["pack"], limits or {"pack_format": format})
    entries = root.get("overlays", {}).get("entries", [])
    is_old_key_needed = not has_minor or any(
        "formats" in each and each["directory"] not in overlays for each in entries
    )
    for entry in entries:
        if entry.get("directory") in overlays:
            _declare(entry, ({"formats": format} if is_old_key_needed else {}) | limits)
    return text.replace(read, write(root, Style(json=True)), 1)


def _declare(section: Obj, formats: dict[str, Value]) -> None:
    first, *others = [key for key in section if key in _KEYS] or [""]
    for key in others:
        del section[key]
    section.swap(first, formats)
    section.update(formats)
