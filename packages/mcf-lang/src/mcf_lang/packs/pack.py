"""One pack, listed for one game version, and its files."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from mcf_lang.game import VERSIONS, Game, load_game
from mcf_lang.game.ids import is_valid_id
from mcf_lang.packs.contents import decode, parse_json, parse_resource
from mcf_lang.packs.discovery import why_no_pack
from mcf_lang.packs.held import Held, open_held
from mcf_lang.packs.layout import GROUPS, folder_name, locate, split_path, why_misplaced, why_skipped, wrong_case
from mcf_lang.packs.metadata import Metadata, read_metadata
from mcf_lang.packs.problems import PackError, Problem
from mcf_lang.packs.sources import METADATA, Archive, Source, open_source


@dataclass(slots=True, eq=False)
class Resource:
    """A file of a pack, or text held in memory (then `pack` is None unless it stands in for a pack's file)."""

    kind: str
    id: str
    file: str
    pack: Pack | None = None
    entry: str = ""
    text: str | None = None

    def read_bytes(self) -> bytes:
        """Raises PackError when the file has gone, is damaged or is too large."""
        if self.text is not None or self.pack is None:
            return (self.text or "").encode(errors="replace")
        return self.pack.read(self.entry)

    def read_text(self) -> str:
        return decode(self.read_bytes()) if self.text is None else self.text

    def read_json(self) -> Any:
        if self.pack is None:
            return parse_json(self.read_text(), self.file)
        return parse_resource(self.read_text(), self.file, self.kind, self.pack.game)[0]


class Pack:
    """Lists the files at once and reads them on demand. Raises PackError when the path is no pack.

    `resources` holds what this version loads, by kind and id. `dormant` holds the files meant for other versions:
    those in other overlays, those that an overlay replaces, and those in the folders of the other naming.
    """

    def __init__(self, path: Path, game: Game, *, vanilla: bool = False, source: Source | None = None) -> None:
        self.path = path
        self.game = game
        self.resources: dict[str, dict[str, Resource]] = {}
        self.dormant: list[Resource] = []
        self._source = source or open_source(path)
        self.problems = self._source.problems
        self.metadata = Metadata() if vanilla else self._read_metadata()
        self._check_case("", METADATA, "data", *(overlay.directory for overlay in self.metadata.overlays))
        self._list("data", active=True)
        for overlay in self.metadata.overlays:
            active, before = overlay.formats.covers(game), len(self.problems)
            self._check_case(overlay.directory, "data")
            self._list(f"{overlay.directory}/data", active=active)
            if active and next(self._source.walk(overlay.directory), None) is None and len(self.problems) == before:
                message = f"The overlay '{overlay.directory}' has no files, so the game skips it. Is its name right?"
                self._warn("pack-layout", METADATA, message)
        if not (self.resources or self.dormant or self.metadata.blocked_paths or self.problems):
            self._warn("pack-layout", "", "The pack is empty: its files belong in 'data/<namespace>/'.")

    @property
    def name(self) -> str:
        return self.path.absolute().name

    @property
    def is_archive(self) -> bool:
        return isinstance(self._source, Archive)

    def file(self, entry: str) -> str:
        return self._source.file(entry)

    def read(self, entry: str) -> bytes:
        """Reading a function may add to `problems`."""
        return self._source.read(entry)

    def size(self, entry: str) -> int:
        return self._source.size(entry)

    def forget(self, file: str) -> None:
        """Drop what reading a file has added to `problems`, once the file has changed."""
        if self.problems:
            self.problems[:] = [each for each in self.problems if (each.file, each.code) != (file, "byte-order-mark")]

    def entries(self) -> list[Resource]:
        """All resources, dormant ones included."""
        return [*(resource for by_id in self.resources.values() for resource in by_id.values()), *self.dormant]

    def version_that_loads(self, resource: Resource) -> Game | None:
        """The newest version that the pack declares and under which a dormant file counts."""
        directory, _, path = f"/{resource.entry}".partition("/data/")
        for game in map(load_game, reversed(VERSIONS)):
            if self.metadata.formats and self.metadata.formats.covers(game):
                layers = ["", *(f"/{each.directory}" for each in self.metadata.overlays if each.formats.covers(game))]
                holders = [layer for layer in layers if self._source.has(f"{layer}/data/{path}"[1:])]
                if holders[-1:] == [directory] and split_path(path)[1] == folder_name(resource.kind, game):
                    return game
        return None

    def _read_metadata(self) -> Metadata:
        if self._source.has(METADATA):
            metadata = read_metadata(decode(self._source.read(METADATA)), self.file(METADATA), self.game)
            self.problems += metadata.problems
            return metadata
        if next(self._source.walk("data"), None) is None:
            raise PackError(why_no_pack(self.path), str(self.path))
        hint = f" Rename '{METADATA}.txt'." if self._source.has(f"{METADATA}.txt") else ""
        self._warn("pack-metadata", "", f"There is no {METADATA}, so the game will not list this pack.{hint}")
        return Metadata()

    def _check_case(self, folder: str, *wanted: str) -> None:
        names = self._source.names_in(folder)
        absent = {name.lower(): name for name in wanted if name not in names}
        for name in sorted(names.difference(wanted)):
            if right := absent.get(name.lower()):
                self._warn("pack-layout", f"{folder}/{name}".lstrip("/"), wrong_case(name, right))

    def _list(self, data: str, *, active: bool) -> None:
        game = self.game
        skipped: dict[str, tuple[Resource, str]] = {}
        misplaced: dict[str, str] = {}
        kind_folder = namespace = folder = "/"
        for entry in sorted(self._source.walk(data)):
            path = entry[len(data) + 1 :]
            located = locate(path)
            if located is None:
                if fault := why_misplaced(path, game):
                    misplaced[f"{data}/{fault[0]}"] = fault[1]
                continue
            kind, id = located
            if not is_valid_id(id):
                message = f"The game skips this file: its id '{id}' may hold only a-z, 0-9, '_', '-', '.' and '/'."
                self._warn("invalid-file-name", entry, message)
                continue
            resource = Resource(kind, id, self.file(entry), self, entry)
            if folder in GROUPS or not path.startswith(kind_folder):
                namespace, folder, _ = split_path(path)
                kind_folder = f"{namespace}/{folder}/"
            if not active:
                self.dormant.append(resource)
            elif reason := why_skipped(folder, game):
                self.dormant.append(resource)
                skipped.setdefault(f"{data}/{namespace}/{folder}", (resource, reason))
            else:
                self._add(resource)
        for entry, (resource, reason) in skipped.items():
            # A pack for both sides of 1.21 keeps both folders on purpose.
            twin = f"{data}/{resource.id.partition(':')[0]}/{folder_name(resource.kind, game)}"
            if twin == entry or resource.id not in self.resources.get(resource.kind, ()):
                misplaced[entry] = reason
        self.problems += (Problem("pack-layout", reason, self.file(entry)) for entry, reason in misplaced.items())

    def _add(self, resource: Resource) -> None:
        by_id = self.resources.setdefault(resource.kind, {})
        if replaced := by_id.get(resource.id):
            self.dormant.append(replaced)
        by_id[resource.id] = resource

    def _warn(self, code: str, entry: str, message: str) -> None:
        self.problems.append(Problem(code, message, self.file(entry) if entry else str(self.path)))


class HeldPack(Pack):
    """Reads its files at once, so that later changes on disk never mix with them."""

    def __init__(self, path: Path, game: Game, earlier: HeldPack | None = None) -> None:
        self.held: Held = open_held(path, earlier.held if earlier else None)
        super().__init__(path, game, source=self.held)
        self.held.hold(resource.entry for resource in self.entries())

    def refreshed(self) -> HeldPack:
        """The pack as it is on disk now, which is this one if nothing has been touched."""
        return self if self.held.is_current() else HeldPack(self.path, self.game, self)
