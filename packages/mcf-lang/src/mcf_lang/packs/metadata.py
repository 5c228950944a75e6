"""`pack.mcmeta`: formats, overlays and filters."""

import re
from dataclasses import dataclass, field
from typing import Any, Literal

from mcf_lang.game import Game
from mcf_lang.packs.contents import first_value, parse_json
from mcf_lang.packs.formats import (
    FORMAT_KEYS,
    FormatRange,
    declared_formats,
    format_faults,
    game_format,
)
from mcf_lang.packs.problems import PackError, Problem
from mcf_lang.spelling import did_you_mean

_OVERLAY_NAME = re.compile(r"(?!\.+$)[-_a-zA-Z0-9.]+")
_SECTIONS = ("pack", "overlays", "filter", "features", "language")


@dataclass(frozen=True, slots=True)
class Overlay:
    directory: str
    formats: FormatRange


@dataclass(slots=True)
class Metadata:
    formats: FormatRange | None = None
    overlays: list[Overlay] = field(default_factory=list)
    blocked_namespaces: list[re.Pattern[str]] = field(default_factory=list)
    blocked_paths: list[re.Pattern[str]] = field(default_factory=list)
    problems: list[Problem] = field(default_factory=list)

    def blocks(self, namespace: str, path: str) -> bool:
        """Whether the filter hides a file of an earlier pack. The game does not pair a namespace with its own path."""
        return any(pattern.search(namespace) for pattern in self.blocked_namespaces) and any(
            pattern.search(path) for pattern in self.blocked_paths
        )


def read_metadata(text: str, file: str, game: Game | None = None) -> Metadata:
    """Whatever can be understood of the text. With a game, the formats are checked against it."""
    return _Reader(text, file).read(game)


class _Reader:
    def __init__(self, text: str, file: str) -> None:
        self._text, self._file = text, file
        self._metadata = Metadata()

    def read(self, game: Game | None) -> Metadata:
        try:
            root = parse_json(first_value(self._text), self._file)  # The game reads no further.
        except PackError as error:
            self._metadata.problems.append(error.problem)
            return self._metadata
        if not isinstance(root, dict) or not isinstance(root.get("pack"), dict):
            self._warn("pack", "There is no 'pack' object, so the game will not list this pack.")
            return self._metadata
        for key in root.keys() - _SECTIONS:
            if hint := did_you_mean(key, _SECTIONS):  # Mods and tools add sections of their own.
                self._warn(key, f"The game ignores the key '{key}'.{hint}")
        self._read_pack(root["pack"], game)
        overlays = self._objects(root, "overlays", "entries")
        for entry in overlays:
            self._read_overlay(entry)
        for key, message in format_faults(root["pack"], overlays, game) if game else ():
            self._report(key, message, "pack-format", "error")
        for entry in self._objects(root, "filter", "block"):
            self._read_filter(entry)
        return self._metadata

    def _read_pack(self, section: dict[str, Any], game: Game | None) -> None:
        self._check_keys(section, "description", "pack_format", "supported_formats", *FORMAT_KEYS)
        formats = self._metadata.formats = declared_formats(section, "supported_formats")
        if "description" not in section:
            self._warn("pack", "The pack has no 'description', so the game will not list it.")
        if formats is None:
            self._warn("pack", "The pack declares no valid format, which the game requires.", "pack-format")
        elif game is not None:
            key = next(key for key in ("max_format", "supported_formats", "pack_format") if key in section)
            wanted = FormatRange(game_format(game), game_format(game))
            if not formats.covers(game):
                message = f"The pack declares format {formats}, but Minecraft {game.version} has format {wanted}."
                self._warn(key, message, "pack-format")

    def _read_overlay(self, entry: dict[str, Any]) -> None:
        self._check_keys(entry, "directory", "formats", *FORMAT_KEYS)
        directory, formats = entry.get("directory"), declared_formats(entry, "formats")
        if not isinstance(directory, str) or not _OVERLAY_NAME.fullmatch(directory):
            message = f"Skipped the overlay {directory!r}: 'directory' must name a folder directly in the pack."
            self._warn(str(directory), message, "pack-escape")
        elif formats is None:
            self._warn(directory, f"Skipped the overlay '{directory}', which declares no valid formats.")
        else:
            self._metadata.overlays.append(Overlay(directory, formats))

    def _read_filter(self, entry: dict[str, Any]) -> None:
        self._check_keys(entry, "namespace", "path")
        try:
            namespace, path = (re.compile(entry.get(key, "")) for key in ("namespace", "path"))
        except (re.error, TypeError, OverflowError, RecursionError) as error:
            self._warn("block", f"Skipped a filter whose pattern is not valid: {error}.")
        else:
            self._metadata.blocked_namespaces.append(namespace)
            self._metadata.blocked_paths.append(path)

    def _objects(self, root: dict[str, Any], name: str, key: str) -> list[dict[str, Any]]:
        section = root.get(name, {key: []})
        entries = section.get(key) if isinstance(section, dict) else None
        if isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries):
            return entries
        self._warn(name, f"Skipped '{name}', which needs a list of objects under '{key}'.")
        return []

    def _check_keys(self, section: dict[str, Any], *known: str) -> None:
        for key in section:
            if key not in known and (hint := did_you_mean(key, known)):
                self._warn(key, f"The game ignores the key '{key}'.{hint}")

    def _warn(self, word: str, message: str, code: str = "pack-metadata") -> None:
        self._report(word, message, code, "warning")

    def _report(self, word: str, message: str, code: str, severity: Literal["error", "warning"]) -> None:
        offset = max(self._text.find(f'"{word}"'), 0)
        line, column = self._text.count("\n", 0, offset) + 1, offset - self._text.rfind("\n", 0, offset)
        self._metadata.problems.append(Problem(code, message, self._file, line, column, severity))
