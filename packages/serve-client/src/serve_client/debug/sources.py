"""Between the paths that an editor knows and the files that the engine names."""

import os
from collections.abc import Iterator
from pathlib import Path

from mcf_lang.files import same_spelling
from mcf_lang.game import load_game
from mcf_lang.packs import Resource, load_packs
from mcf_lang.packs.contents import decode
from mcf_lang.syntax import split_lines
from serve_client.debug.messages import Source
from serve_client.errors import SandboxError
from serve_client.protocol import Json


class Sources:
    """Files on disk, and in zipped packs."""

    def __init__(self) -> None:
        self._references: dict[str, int] = {}
        self._spellings: dict[str, str] = {}
        self.pack_files: dict[str, Resource] = {}
        """The functions and tests that the packs run, by `same_spelling`."""

    def use_packs(self, packs: tuple[str, ...], version: str) -> None:
        index = load_packs([Path(pack) for pack in packs], load_game(version))
        found = (index.get(kind, id) for kind in ("function", "test") for id in sorted(index.ids(kind)))
        self.pack_files = {same_spelling(resource.file): resource for resource in found if resource}

    def path_of(self, source: Source) -> str:
        if source.source_reference:
            return next((path for path, known in self._references.items() if known == source.source_reference), "")
        self._spellings[same_spelling(source.path)] = source.path
        return source.path

    def in_engine(self, path: str, line: int) -> tuple[list[str], int]:
        """The files as part of which the engine may know a line, and its number there."""
        return [path], line

    def lines_above(self, file: str) -> int:
        """How far down in its source an engine's file begins."""
        return 0

    def describe(self, file: str) -> Json | None:
        """An engine's file as a source. None for one that has no text, such as a command block."""
        if file.startswith("<"):
            return None
        source: Json = {"name": os.path.basename(file), "path": self._spellings.get(same_spelling(file), file)}
        if not os.path.isfile(file):
            source["sourceReference"] = self._references.setdefault(file, len(self._references) + 1)
        return source

    def text(self, path: str) -> str:
        if os.path.isfile(path):
            return decode(Path(path).read_bytes())
        if resource := self.pack_files.get(same_spelling(path)):
            return resource.read_text()
        raise SandboxError("RESOURCE_NOT_FOUND", f"There is no file {path}")

    def commands(self, path: str) -> Iterator[tuple[int, int]]:
        """The first and the last line of each."""
        return command_lines(self.text(path))

    def why_unused(self, path: str) -> str | None:
        return None


def command_lines(text: str) -> Iterator[tuple[int, int]]:
    return ((line.number, line.last_number) for line in split_lines(text) if line.kind != "comment")
