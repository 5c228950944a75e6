"""Deciding what becomes of each file, and writing them."""

import json
import os
from collections.abc import Mapping
from dataclasses import dataclass
from enum import Enum
from itertools import count
from pathlib import Path

from datapack_sandbox_kernel.export.record import RECORD_FILE, Record, fingerprint, read_record
from datapack_sandbox_kernel.export.tags import ExportedTag, Tag, merge_tag
from mcf_lang.files import write_file
from mcf_lang.game import Game
from mcf_lang.packs import PackError, locate, resource_path
from mcf_lang.packs.contents import decode
from mcf_lang.packs.formats import FormatRange, game_format
from mcf_lang.packs.metadata import Metadata, read_metadata
from mcf_lang.packs.sources import METADATA
from serve_client import SandboxError

_BACKUPS = ".dps-backup"
_DESCRIPTION = "Exported from a notebook"


class Fate(Enum):
    """In the order of their interest to the author."""

    CONFLICT = "replaced"
    DELETED = "deleted on disk and left so; --force writes it again"
    KEPT = "changed on disk and kept"
    MERGED = "merged with the entries on disk"
    WRITTEN = "written"
    UNCHANGED = "unchanged"


@dataclass(frozen=True)
class Export:
    files: dict[str, Fate]
    """By path in the pack."""
    backup: Path | None
    overridden: list[str]
    """The files in overlays that the game reads in place of exported ones."""


def export_pack(folder: Path, definitions: Mapping[tuple[str, str], str], game: Game, *, force: bool) -> Export:
    """Every file is checked before the first is written."""
    texts = {resource_path(kind, id, game): text for (kind, id), text in definitions.items()}
    for name in (METADATA, RECORD_FILE, *texts):
        _check_place(folder, name)
    metadata_text = _read(folder / METADATA)
    metadata = Metadata() if metadata_text is None else _checked_metadata(folder, metadata_text, game)
    plan = _Plan(folder, definitions, force, metadata_text)
    if metadata_text is None:
        plan.write(METADATA, _new_metadata(game))
    elif _DESCRIPTION in metadata_text:
        plan.fates[METADATA] = Fate.UNCHANGED
    overridden: list[str] = []
    for (kind, _), (name, text) in zip(definitions, texts.items(), strict=True):
        if kind.startswith("tags/"):
            plan.add_tag(name, kind, text)
            continue
        plan.add_file(name, text)
        places = (f"{overlay.directory}/{name}" for overlay in metadata.overlays if overlay.formats.covers(game))
        overridden += (place for place in places if (folder / place).is_file())
    conflicts = [name for name, fate in plan.fates.items() if fate is Fate.CONFLICT]
    if conflicts and not force:
        listing = "".join(f"\n  {name}" for name in conflicts)
        raise _refusal(
            f"the notebook and {folder} each have their own version of{listing}\n"
            "Make the cells match the files, or add --force to replace the files and keep a copy of them."
        )
    backup = _back_up(folder, [name for name in conflicts if (folder / name).exists()])
    for name, text in {**plan.texts, RECORD_FILE: plan.record.to_text()}.items():
        if _read(folder / name) != text:
            write_file(folder / name, text)
    return Export(plan.fates, backup, overridden)


class _Plan:
    """Compares each definition with its file, and with what the last export saw of it."""

    def __init__(
        self, folder: Path, definitions: Mapping[tuple[str, str], str], force: bool, metadata_text: str | None
    ) -> None:
        self._folder, self._force = folder, force
        self._made_by_export = _DESCRIPTION in (metadata_text or "")
        # `rm -r pack/*` leaves the record behind.
        self.record = Record() if metadata_text is None else read_record(folder)
        recorded = (*self.record.fingerprints, *self.record.tags)
        exported = (locate(name.removeprefix("data/")) for name in recorded if (folder / name).exists())
        self._not_defined_here = {resource for resource in exported if resource and resource not in definitions}
        self.fates: dict[str, Fate] = {}
        self.texts: dict[str, str] = {}

    def write(self, name: str, text: str, fate: Fate = Fate.WRITTEN) -> None:
        self.fates[name], self.texts[name] = fate, text

    def add_file(self, name: str, text: str) -> None:
        cell, before = fingerprint(name, text), self.record.fingerprints.get(name)
        self.record.fingerprints[name] = cell
        if (on_disk := _read(self._folder / name)) is None:
            self._add_missing(name, text, is_new=before is None, is_changed=cell != before)
        elif (disk := fingerprint(name, on_disk)) == cell:
            self.fates[name] = Fate.UNCHANGED
        elif cell == before:
            self.fates[name] = Fate.KEPT
        else:
            self.write(name, text, Fate.WRITTEN if disk == before else Fate.CONFLICT)

    def _add_missing(self, name: str, text: str, *, is_new: bool, is_changed: bool) -> None:
        if is_new or self._force:
            self.write(name, text)
        else:
            self.fates[name] = Fate.CONFLICT if is_changed else Fate.DELETED

    def add_tag(self, name: str, kind: str, text: str) -> None:
        cell, before = Tag.parse(text), self.record.tags.get(name)
        whole = self.record.tags[name] = cell.as_exported(sorted(cell.values))
        if (on_disk := _read(self._folder / name)) is None:
            is_changed = before is None or cell.as_exported(before.added) != before
            self._add_missing(name, text, is_new=before is None, is_changed=is_changed)
            return
        try:
            disk = Tag.parse(on_disk)
        except PackError:
            self.write(name, text, Fate.CONFLICT)
            return
        if before is None:  # An export that kept no record wrote the cell's text as it was.
            before = whole if self._made_by_export and disk == cell else ExportedTag()
        prefixes = {kind: "#", kind.removeprefix("tags/"): ""}
        foreign = {prefixes[its_kind] + id for its_kind, id in self._not_defined_here if its_kind in prefixes}
        merged_text, exported = merge_tag(cell, disk, before, foreign)
        merged = Tag.parse(merged_text)
        if cell.replace and not before.replace and merged.values.keys() - cell.values.keys():
            self.write(name, text, Fate.CONFLICT)  # The cell asks for its entries alone.
            return
        self.record.tags[name] = exported
        if merged == disk:
            self.fates[name] = Fate.UNCHANGED if disk == cell else Fate.KEPT
        elif merged == cell:
            self.write(name, text)
        else:
            self.write(name, merged_text, Fate.MERGED)


def _back_up(folder: Path, names: list[str]) -> Path | None:
    if not names:
        return None
    backup = next(place for n in count(1) if not os.path.lexists(folder / (place := f"{_BACKUPS}/{n}")))
    for name in names:
        copy = f"{backup}/{name}.bak"  # With this ending no tool takes it for a part of the pack.
        _check_place(folder, copy)
        write_file(folder / copy, (folder / name).read_bytes())
    return folder / backup


def _read(file: Path) -> str | None:
    return decode(file.read_bytes()) if file.is_file() else None


def _refusal(reason: str) -> SandboxError:
    return SandboxError("INPUT_FORMAT", f"Nothing was written: {reason}")


def _check_place(folder: Path, name: str) -> None:
    file = folder / name
    for part in name.split("/"):  # Windows takes `nul.json` and `aux` for devices, and drops a dot at the end.
        if os.path.abspath(folder / part) != os.path.join(os.path.abspath(folder), part):
            raise _refusal(f"this system allows no file or folder to be called '{part}', as in {name}")
    if not Path(os.path.realpath(file)).is_relative_to(os.path.realpath(folder)):
        raise _refusal(f"a link leads {name} out of {folder}")
    blocking = [parent for parent in file.parents if os.path.lexists(parent) and not parent.is_dir()]
    if blocking or (os.path.lexists(file) and not file.is_file()):
        raise _refusal(f"{[*blocking, file][0]} is in the way of {name}")


def _checked_metadata(folder: Path, text: str, game: Game) -> Metadata:
    metadata = read_metadata(text, METADATA)
    if metadata.formats is None:
        raise _refusal(f"{folder / METADATA} gives no format. {metadata.problems[-1].message}")
    if not metadata.formats.covers(game):
        needed = FormatRange(game_format(game), game_format(game))
        raise _refusal(
            f"{folder} has format {metadata.formats}, and Minecraft {game.version} has format {needed}. "
            "Export to another folder, or choose the pack's version with %dps version."
        )
    return metadata


def _new_metadata(game: Game) -> str:
    formats: dict[str, object] = {"pack_format": game.pack_format}
    if game.at_least("1.21.9"):
        formats = {"min_format": [game.pack_format, game.pack_format_minor], "max_format": game.pack_format}
    return json.dumps({"pack": {"description": _DESCRIPTION, **formats}}, indent=2) + "\n"
