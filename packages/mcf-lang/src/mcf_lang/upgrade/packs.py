"""Whole packs, upgraded in memory."""

from __future__ import annotations

import codecs
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from mcf_lang.changes.rows import Changed, Renamed
from mcf_lang.game import VERSIONS, Game, load_game
from mcf_lang.game.versions import release_order
from mcf_lang.packs import Pack, PackError, guess_version
from mcf_lang.packs.contents import decode
from mcf_lang.packs.discovery import declared_versions
from mcf_lang.packs.layout import folder_name, is_plural, locate, split_path, was_plural
from mcf_lang.packs.metadata import read_metadata
from mcf_lang.packs.sources import METADATA, open_source
from mcf_lang.upgrade import spawn_chunk
from mcf_lang.upgrade.directives import upgrade_directives
from mcf_lang.upgrade.embedded import new_step
from mcf_lang.upgrade.files import File
from mcf_lang.upgrade.functions import FunctionFile, Lines
from mcf_lang.upgrade.metadata import upgrade_metadata
from mcf_lang.upgrade.release import Release, releases_between
from mcf_lang.upgrade.resources import rewrite_resource
from mcf_lang.upgrade.step import Added, Remark, Step
from mcf_lang.upgrade.storages import Place, blank_places, storage_types
from mcf_lang.upgrade.stored_values import interpreted_strings
from mcf_lang.upgrade.structures import upgrade_structure
from mcf_lang.upgrade.values import UnreadableError

_EARLIER_FORMATS = {"1.20.1": 15, "1.20.2": 18}
_Resources = dict[tuple[str, str, str], tuple[str, list[Remark]]]
"""By a JSON file's kind, id and text, what a release made of it."""


class Listed(NamedTuple):
    entry: str  # under its new name
    line: int
    remark: Remark


@dataclass
class Upgraded:
    path: Path
    source: str
    files: list[File]
    """Those that the pack's version reads. All others stay as they are."""
    renamed_in: Sequence[str] = ()
    """The data folders in which the plural folders take their singular names."""
    reshaped: set[tuple[str, str]] = field(default_factory=set)
    """The storages and keys that hold the game's own data, which is meant to differ. An empty key stands for all."""

    @property
    def changed(self) -> list[File]:
        return [file for file in self.files if (file.entry, file.old) != (file.new_entry, file.new)]

    @property
    def listed(self) -> list[Listed]:
        return [
            Listed(file.new_entry, line, remark)
            for file in self.files
            for (line, _), remark in sorted(file.remarks.items())
        ]


def source_version(path: Path, target: str) -> str:
    """The newest version that a pack declares, up to the target."""
    source = open_source(path)
    formats = read_metadata(decode(source.read(METADATA)), "").formats if source.has(METADATA) else None
    if formats is None or formats.high[0] < min(_EARLIER_FORMATS.values()):
        fault = f"declares the format {formats}, which is from before 1.20" if formats else "declares no format"
        raise PackError(f"The pack {fault}. Name its version with --from", str(path))
    declared = [each for each in declared_versions(path) if release_order(each) <= release_order(target)]
    if formats.high[0] < load_game(VERSIONS[0]).pack_format and VERSIONS[0] in declared:
        return next(name for name, format in reversed(_EARLIER_FORMATS.items()) if format <= formats.high[0])
    return declared[-1] if declared else guess_version([path]) or target


def advice_for(packs: Sequence[Upgraded], target: str) -> Iterator[tuple[Upgraded, Listed]]:
    """What the releases changed that no one line is sure to meet, each at the first line that may."""
    for release in releases_between(min((pack.source for pack in packs), key=release_order), target):
        behind = [pack for pack in packs if release_order(pack.source) < release_order(release.name)]
        for row in (row for row in release.rows(("game",)) if isinstance(row, Changed)):
            concerns = re.compile(row.members).search
            finds = ((pack, file, concerns(file.text)) for pack in behind for file in pack.files)
            for pack, file, found in finds:
                if found:
                    line = file.text.count("\n", 0, found.start()) + 1
                    yield pack, Listed(file.new_entry, line, Remark(release.name, row.note, "", False))
                    break


def upgrade_packs(
    sources: Sequence[tuple[Path, str]], target: str, progress: Callable[[int, int], None] = lambda done, total: None
) -> list[Upgraded]:
    """Each pack comes with its version. They are upgraded together, since they may share storages."""
    packs = [_read(path, source, target) for path, source in sources]
    releases = releases_between(min((pack.source for pack in packs), key=release_order), target)
    lines, done, total = Lines(), 0, len(releases) * sum(len(pack.files) for pack in packs)
    functions = (file.function for pack in packs for file in pack.files if file.function)
    blanks = blank_places(line.text for function in functions for line in function.lines)
    for release in releases:
        behind = [pack for pack in packs if release_order(pack.source) < release_order(release.name)]
        for pack in behind:
            _upgrade_tests(pack, release)
        files = [file for pack in behind for file in pack.files]
        step = _prepared(release, files, lines, blanks)
        for storage, type in step.storages.items():
            keys = [""] if getattr(type, "owners", True) else getattr(type, "fields", ())
            packs[0].reshaped.update((storage, key) for key in keys)
        resources: _Resources = {}
        for file in files:
            _upgrade_file(file, step, lines, resources)
            progress(done := min(done + 1, total), total)
        lines.finish(release)
        if release.name == spawn_chunk.KEPT.release:
            _keep_spawn_loaded(behind, release.new)
        for pack in behind:
            for added in sorted(step.added or ()):
                if any(added.id in file.text for file in pack.files):
                    _add(pack, added, release.new)
    for pack in packs:
        for file in pack.files:
            _finish(file, target)
        _refuse_collisions(pack)
    return packs


def _add(pack: Upgraded, added: Added, game: Game) -> None:
    namespace, _, path = added.id.partition(":")
    is_function = added.kind == "function"
    entry = f"data/{namespace}/{folder_name(added.kind, game)}/{path}.{'mcfunction' if is_function else 'json'}"
    if all(file.new_entry != entry for file in pack.files):
        function = FunctionFile(added.text) if is_function else None
        pack.files.append(File("", added.kind, added.id, b"", entry, text=added.text, function=function))


def _keep_spawn_loaded(packs: list[Upgraded], game: Game) -> None:
    """Each pack's load tag gets the call, since whichever is first may start the others."""
    lines = list(spawn_chunk.lines_at_spawn([file for pack in packs for file in pack.files]))
    for file, line in lines:
        file.remarks[line, spawn_chunk.KEPT.reason] = spawn_chunk.KEPT
    for pack in packs if lines else ():
        if any(spawn_chunk.KEPT in file.remarks.values() for file in pack.files):
            _add(pack, spawn_chunk.LOAD_TAG, game)
        for tag in [file for file in pack.files if (file.kind, file.id) == spawn_chunk.LOAD_TAG[:2]]:
            spawn_chunk.call_keeper_first(tag)
            _add(pack, spawn_chunk.KEEPER, game)


def _upgrade_tests(pack: Upgraded, release: Release) -> None:
    tests = [file for file in pack.files if file.kind == "test"]
    texts, additions = upgrade_directives([file.text for file in tests], release.name)
    for file, text in zip(tests, texts, strict=True):
        if text != file.text:
            shift = len(text.splitlines()) - len(file.text.splitlines())
            file.added_lines += shift
            file.remarks = {(line + shift, key): remark for (line, key), remark in file.remarks.items()}
            file.text, file.function = text, FunctionFile(text)
    for added in additions:
        _add(pack, added, release.old)


def _text(data: bytes) -> str:
    return data.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")


def _read(path: Path, source: str, target: str) -> Upgraded:
    if release_order(source) > release_order(target):
        raise PackError(f"The pack is for {source}, which is later than {target}", str(path))
    game, new = load_game(source if source in VERSIONS else VERSIONS[0]), load_game(target)
    pack, files = Pack(path, game), []
    if source == target:
        return Upgraded(path, source, [])
    disk = open_source(path)
    own = (_EARLIER_FORMATS["1.20.2" if source == "1.20.2" else "1.20.1"], 0) if source < "1.20.3" else None
    overlays = pack.metadata.overlays
    active = [each.directory for each in overlays if (own in each.formats if own else each.formats.covers(game))]
    folders = ("data", *(f"{directory}/data" for directory in dict.fromkeys(active)))
    for data in folders:
        for entry in sorted(disk.walk(data)):
            inner = entry[len(data) + 1 :]
            folder, (kind, id) = split_path(inner)[1], locate(inner) or ("", "")
            if not (is_plural(folder) if game.at_least("1.21") else was_plural(folder)):
                files.append(file := File(entry, kind, id, disk.read(entry), entry))
                file.text = "" if kind in ("", "structure") else _text(file.old)
                file.function = FunctionFile(file.text) if kind in ("function", "test") else None
    if disk.has(METADATA):
        files.append(file := File(METADATA, METADATA, "", disk.read(METADATA), METADATA))
        try:
            file.text = upgrade_metadata(_text(file.old), new, active)
        except (UnreadableError, KeyError, TypeError, AttributeError):
            raise PackError("The file cannot be read", pack.file(METADATA)) from None
        for problem in disk.problems:
            file.remarks[1, problem.message] = Remark(target, problem.message, "It was not upgraded.", True)
        later = [
            load_game(each) for each in VERSIONS if release_order(source) < release_order(each) <= release_order(target)
        ]
        for overlay in overlays:
            if overlay.directory not in active and any(map(overlay.formats.covers, later)):
                reason = f"The overlay '{overlay.directory}' is for a later version than {source}, and was left"
                file.remarks[1, reason] = Remark(target, reason, "Check its files and its formats.", True)
    return Upgraded(path, source, files, folders if new.at_least("1.21") and not game.at_least("1.21") else ())


def _prepared(release: Release, files: list[File], lines: Lines, blanks: Collection[Place]) -> Step:
    step = new_step(release)
    step.added = set()
    functions = {file.entry + file.id: (file.id, file.function) for file in files if file.function}.values()
    step.parameters = {id: function.parameters for id, function in functions if "$(" in function.text}
    texts = dict.fromkeys(line.text for file in files if file.function for line in file.function.lines)
    copies = dict.fromkeys(copy for text in texts if " from " in text for copy in lines.copies(text, step))
    step.blanks, step.lines = blanks, texts
    step.biome_tags = [(file.id, file.text) for file in files if file.kind == "tags/worldgen/biome"]
    if release.changed("TextNbtBase", "interpret"):
        text = Place(release.type("StoredText"), ())
        copies |= dict.fromkeys((place, text) for place in interpreted_strings((file.text for file in files), step))
    step.storages = storage_types((copy for copy in copies if not step.is_blank(*copy[0])), release)
    return step


def _upgrade_file(file: File, step: Step, lines: Lines, resources: _Resources) -> None:
    remarks: list[tuple[int, Remark]] = []
    if file.function:
        remarks = list(file.function.upgrade(lines, step))
        file.text = file.function.text
    elif file.kind not in ("", "structure", METADATA):
        if (key := (file.kind, file.id, file.text)) not in resources:  # Packs often share libraries.
            step.remarks = []
            resources[key] = rewrite_resource(file.text, file.kind, file.id, step), step.remarks
        file.text, remarks = resources[key][0], [(0, remark) for remark in resources[key][1]]
    for line, remark in remarks:
        # A line is listed for its first cause, since the later ones follow from it.
        file.remarks.setdefault((line, "" if line and remark.is_left else remark.reason), remark)
    _move(file, step)


def _move(file: File, step: Step) -> None:
    head, data, inner = f"/{file.new_entry}".partition("/data/")
    namespace, folder, rest = split_path(inner)
    new = folder_name(folder.removesuffix("s"), step.release.new) if is_plural(folder) else folder
    for row in step.release.rows(("Resources",)):
        if isinstance(row, Renamed) and folder.removeprefix("tags/") == row.old:
            new = folder.replace(row.old, row.new)
    if namespace == "minecraft" and rest.endswith(".json"):
        name = rest.removesuffix(".json")
        for renames in step.release.renames(file.kind):
            rest = renames.new_by_old.get(name, name) + ".json"
    if rest:
        file.new_entry = f"{head}{data}{namespace}/{new}/{rest}"[1:]


def _finish(file: File, target: str) -> None:
    file.new = file.old
    if file.kind == "structure":
        file.new, remarks = upgrade_structure(file.old, target)
        file.remarks = {(1, remark.reason): remark for remark in remarks}
    elif file.kind:
        mark = codecs.BOM_UTF8 if file.old.startswith(codecs.BOM_UTF8) else b""
        file.new = mark + file.text.encode(errors="surrogateescape")
    if not file.function:
        file.remarks = {
            (line or _line_of(file.text, each.near), key): each for (line, key), each in file.remarks.items()
        }


def _line_of(text: str, word: str) -> int:
    return text.count("\n", 0, max(text.find(f'"{word}"'), 0) or max(text.find(word), 0)) + 1


def _refuse_collisions(pack: Upgraded) -> None:
    disk, moved = open_source(pack.path), {file.entry for file in pack.changed}
    for file in pack.changed:
        if file.new_entry not in moved and disk.has(file.new_entry):
            message = (
                f"'{file.entry}' would replace '{file.new_entry}'. Remove one, or name a later version with --from"
            )
            raise PackError(message, str(pack.path))
