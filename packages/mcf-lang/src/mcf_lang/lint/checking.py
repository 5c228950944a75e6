"""Checking files and packs on disk, all at once."""

import os
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import NamedTuple

from mcf_lang.game import VERSIONS, load_game
from mcf_lang.index.model import FILE_START, WORLD_KINDS, Options
from mcf_lang.index.workspace import AnyPath, Workspace
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.jobs import run_passes
from mcf_lang.lint.passes import Item, Pass, Scope
from mcf_lang.packs import Pack, choose_version, enclosing_pack, find_packs, guess_version
from mcf_lang.packs.discovery import PackPaths, declared_versions
from mcf_lang.packs.formats import game_format
from mcf_lang.packs.sources import METADATA
from mcf_lang.wording import counted

_TEXT_SUFFIXES = (".mcfunction", ".json", ".mcmeta")


class NothingToCheckError(ValueError):
    """A path that would otherwise pass as clean without anything having been read."""


class Report(NamedTuple):
    items: list[Item]
    files: int
    versions: list[str]


def check_paths(
    paths: Iterable[AnyPath],
    version: str | None = None,
    libraries: Iterable[AnyPath] = (),
    options: Options | None = None,
    jobs: int | Callable[[], int] = 1,
) -> Report:
    """Check what lies at or under the paths. All packs see each other, the libraries, and the packs around the paths.

    Without a version, each pack is checked for one that it declares, and then at both ends of its range.
    `jobs` is the number of processes, or gives the most that fit.
    """
    names = PackPaths()
    packs, lone_files, named = _named(paths, names)
    used = (names.root(Path(os.path.abspath(each))) for each in libraries)
    context = [*(path for path in used if path not in packs), *packs]
    common = choose_version(version, packs or context).version
    groups: dict[str, list[Path]] = {common: list(lone_files)}
    for pack in packs:
        own = common if version or len(packs) == 1 else guess_version([pack], prefer=common) or common
        groups.setdefault(own, []).append(pack)
    main = [
        Pass(name, context, Scope(members), named, options, lone_files if name == common else ())
        for name, members in groups.items()
    ]
    ends = [] if version else [Pass(name, context, Scope(folders), named, options) for name, folders in _ends(main)]
    found = dict(zip([*main, *ends], run_passes([*main, *ends], jobs), strict=True))
    items: list[Item] = []
    for each in main:
        items += found[each] if version else [*found[each], *_outdated_formats(each.workspace, found[each])]
    for each in ends:
        items += _new_in(each.version, found[each], items)
    return Report(_counted(_in_order(items)), len({file for each in found for file in each.checked}), list(groups))


def _named(paths: Iterable[AnyPath], names: PackPaths) -> tuple[list[Path], list[Path], Scope]:
    """The packs, the files in no pack, and all that is to be reported on."""
    packs, lone_files, targets = list[Path](), list[Path](), list[Path]()
    names_in = cache(os.listdir)
    for typed in (Path(os.path.abspath(path)) for path in paths):
        target = _as_its_pack_spells(typed, names_in)
        found, loose = _contents(target)
        packs += map(names.root, found)
        lone_files += map(names.file, loose)
        targets += (typed, target, names.file(target))
        targets += (names.root(pack) for pack in found if pack.is_relative_to(target))
    return list(dict.fromkeys(packs)), lone_files, Scope(targets)


def _as_its_pack_spells(typed: Path, names_in: Callable[[Path], list[str]]) -> Path:
    """Windows and macOS find a path in any case, but a pack lists its files in one."""
    with suppress(OSError):
        if (path := enclosing_pack(typed)) and typed.exists():
            for part in typed.relative_to(path).parts:
                listed = names_in(path)
                path /= part if part in listed else next((it for it in listed if it.lower() == part.lower()), part)
            return path
    return typed


def _new_in(version: str, found: list[Item], earlier: list[Item]) -> list[Item]:
    reported, new = set(map(_identity, earlier)), []
    for item in found:
        if _identity(item) not in reported:
            reported.add(_identity(item))
            new.append(_reworded(item, f"In {version}, which the pack also declares: {item.finding.message}"))
    return new


def _reworded(item: Item, message: str) -> Item:
    return item._replace(finding=item.finding._replace(message=message))


def _in_order(items: list[Item]) -> list[Item]:
    """A file that links lead to has each finding once."""
    real = {file: os.path.realpath(file) for file in {item.file for item in items}}
    distinct = {(real[item.file], item.finding.range[:2], item.finding.message): item for item in reversed(items)}
    return sorted(distinct.values(), key=lambda item: (item.file, item.finding.range[:2], item.finding.message))


def _identity(item: Item) -> tuple[object, ...]:
    return item.file, item.finding.range[:2], item.finding.code, item.finding.severity


def _ends(main: list[Pass]) -> list[tuple[str, list[Path]]]:
    """The further versions to check for, oldest first, each with its folders."""
    ends: dict[str, list[Path]] = {}
    for each in main:
        own = (pack for pack in each.workspace.index.packs if str(pack.path) in each.members.paths)
        for version, folder in (end for pack in own for end in _other_ends(pack, each.version)):
            ends.setdefault(version, []).append(folder)
    return [(version, ends[version]) for version in VERSIONS if version in ends]


def _other_ends(pack: Pack, checked: str) -> Iterator[tuple[str, Path]]:
    """The oldest and the newest version that a pack, or an overlay of it, declares, each with that folder."""
    formats = pack.metadata.formats
    declared = [each for each in declared_versions(pack.path) if formats and formats.covers(load_game(each))]
    layers = [(pack.path, declared)]
    for overlay in pack.metadata.overlays:
        versions = [version for version in declared if overlay.formats.covers(load_game(version))]
        layers.append((Path(pack.file(overlay.directory)), versions))
    for path, versions in layers:
        # Releases that share a format read a pack alike, so the newest stands for them.
        by_format = {game_format(load_game(version)): version for version in versions}
        for format in {min(by_format), max(by_format)} - {game_format(load_game(checked))} if versions else ():
            yield by_format[format], path


def _counted(items: list[Item]) -> list[Item]:
    """One missing objective, team or bossbar is one fault, however often it is used."""
    uses: dict[object, list[Item]] = {}
    for index, item in enumerate(items):
        missing = item.finding.missing
        uses.setdefault(missing if missing and missing.kind in WORLD_KINDS else index, []).append(item)
    firsts = []
    for first, *others in uses.values():
        if others:
            files = counted(len({item.file for item in (first, *others)}), "file")
            first = _reworded(first, f"{first.finding.message} (used {len(others) + 1:,} times in {files})")
        firsts.append(first)
    return firsts


def _contents(target: Path) -> tuple[list[Path], list[Path]]:
    """The packs that a path names or lies in, and the files there that belong to no pack."""
    if target.is_dir():
        packs = find_packs(target) or list(filter(None, [enclosing_pack(target)]))
        loose = [] if str(target) in Scope(packs) else sorted(_loose_functions(target, frozenset(map(str, packs))))
        if not packs and not loose:
            raise NothingToCheckError(f"{target} holds no pack and no .mcfunction file")
        return packs, loose
    if target.suffix.lower() == ".zip":
        return [target], []
    if target.suffix.lower() not in _TEXT_SUFFIXES:
        raise NothingToCheckError(f"{target} is not a pack, a zip, or a .mcfunction or .json file")
    return list(filter(None, [enclosing_pack(target)])), [target]


def _loose_functions(target: Path, packs: frozenset[str]) -> Iterator[Path]:
    for folder, subfolders, names in os.walk(target):
        subfolders[:] = [name for name in subfolders if _is_shown(name) and os.path.join(folder, name) not in packs]
        yield from (Path(folder, name) for name in names if name.endswith(".mcfunction") and _is_shown(name))


def _is_shown(name: str) -> bool:
    return not name.startswith(".") and name not in ("__MACOSX", "node_modules")


def _outdated_formats(workspace: Workspace, items: list[Item]) -> Iterator[Item]:
    """Many packs declare an older format than their commands need, and that one cause then has many errors."""
    for pack in () if "pack-format" in workspace.options.ignore else workspace.index.packs:
        inside = Scope([pack.path])
        later = {item.finding.valid_from for item in items if item.file in inside}
        needed = next((version for version in reversed(VERSIONS) if version in later), None)
        if needed and pack.metadata.formats:
            message = (
                f"The pack declares format {pack.metadata.formats}, so it was checked for Minecraft "
                f"{workspace.game.version}, but it has commands that need {needed} or later. "
                f"Declare format {load_game(needed).pack_format}, or check with --version {needed}."
            )
            yield Item(pack.file(METADATA), Finding(FILE_START, "warning", "pack-format", message), "")
