"""Finding packs on disk, and the game version that they were written for."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from mcf_lang.game import DEFAULT_VERSION, VERSIONS, load_game
from mcf_lang.packs.contents import decode
from mcf_lang.packs.formats import FormatRange, game_format
from mcf_lang.packs.layout import GROUPS, is_plural, split_path, was_plural
from mcf_lang.packs.metadata import read_metadata
from mcf_lang.packs.problems import PackError
from mcf_lang.packs.sources import METADATA, Source, open_source

_NOT_SEARCHED = frozenset({"node_modules", "__MACOSX", "__pycache__", "site-packages"})


def is_pack(folder: Path) -> bool:
    """Whether a folder is the root of a datapack. A resource pack has `assets` and no `data`."""
    if os.path.isfile(folder / METADATA):
        return os.path.isdir(folder / "data") or not os.path.isdir(folder / "assets")
    return any(next(folder.glob(f"data/*/{name}/**/*.mcfunction"), None) for name in ("function", "functions", "test"))


def enclosing_pack(path: Path) -> Path | None:
    """The root of the pack that a file or folder lies in."""
    parents = Path(os.path.abspath(path)).parents
    declared = next((folder for folder in parents if os.path.isfile(folder / METADATA)), None)
    return declared or next(
        (folder.parent for folder in parents if folder.name == "data" and is_pack(folder.parent)), None
    )


def find_packs(folder: Path, depth: int = 6) -> list[Path]:
    """The packs at or under a folder, in the order of their paths. Zips come first, so that sources win over builds.

    A pack that links lead to as well is listed once, where it really lies if that is under the folder.
    """
    found = _search(folder, depth)
    real_folder = Path(os.path.realpath(folder))
    real = {pack: Path(os.path.realpath(pack)) for pack in found}
    chosen: dict[Path, Path] = {}
    for pack in sorted(found, key=lambda pack: real[pack] != real_folder / pack.relative_to(folder)):
        chosen.setdefault(real[pack], pack)
    return [pack for pack in found if chosen[real[pack]] == pack]


def _search(folder: Path, depth: int) -> list[Path]:
    if is_pack(folder):
        return [folder]
    try:
        with os.scandir(folder) as listing:
            children = sorted((child for child in listing if not child.name.startswith(".")), key=lambda c: c.name)
    except OSError:
        return []
    found = []
    for child in children:
        if child.is_dir(follow_symlinks=False):
            if depth > 1 and child.name not in _NOT_SEARCHED:
                found += _search(Path(child), depth - 1)
        elif _is_zipped_pack(Path(child)) if child.name.lower().endswith(".zip") else is_pack(Path(child)):
            found.append(Path(child))
    return sorted(found, key=Path.is_dir)


class PackPaths:
    """One path for each pack and for each file in it, however many links lead there. The first one met stays."""

    def __init__(self) -> None:
        self._by_real: dict[str, Path] = {}

    def root(self, pack: Path) -> Path:
        real = os.path.realpath(pack)
        return self._known(real) or self._by_real.setdefault(real, pack)

    def file(self, path: Path) -> Path:
        """A path in no pack that `root` has met stays as it is."""
        return Path(self.files([str(path)])[0])

    def files(self, paths: Iterable[str]) -> list[str]:
        """As `file`, with one look at each folder that they share."""

        @cache
        def resolve(path: str) -> tuple[str, str]:
            """Where it really lies, and its one name."""
            folder, name = os.path.split(path)
            if not name:
                return os.path.realpath(path), path
            real, named = (os.path.join(each, name) for each in resolve(folder))
            # A folder may be a junction of Windows, or be spelt in another case.
            real = real if os.path.isfile(path) and not os.path.islink(path) else os.path.realpath(path)
            return real, str(self._known(real) or named)

        return [resolve(path)[1] for path in paths]

    def _known(self, real: str) -> Path | None:
        if real in self._by_real and os.path.realpath(self._by_real[real]) != real:  # The link has gone.
            del self._by_real[real]
        return self._by_real.get(real)


def _is_zipped_pack(path: Path) -> bool:
    try:
        source = open_source(path)
    except PackError:
        return False
    return source.has(METADATA) and next(source.walk("data"), None) is not None


def why_no_pack(path: Path) -> str:
    """Why a path that has neither `pack.mcmeta` nor `data` is not a pack, and which path would be."""
    start = f"This is not a pack: it has neither {METADATA} nor a 'data' folder"
    if not os.path.isdir(path):
        return start
    if outer := enclosing_pack(path / METADATA):
        return f"{start}. It lies inside a pack: name '{outer}' instead"
    if inner := find_packs(path, depth=3):
        return f"{start}. The pack lies deeper: name " + " or ".join(f"'{pack}'" for pack in inner[:5]) + " instead"
    return start


def guess_version(paths: Iterable[str | os.PathLike[str]], prefer: str = DEFAULT_VERSION) -> str | None:
    """The version that suits most of the packs, or None when they give no hint.

    Of several, `prefer` wins, and then the newest.
    """
    votes = dict.fromkeys([prefer, *reversed(VERSIONS)], 0)
    for path in paths:
        try:
            for version in _suitable_versions(open_source(Path(path))):
                votes[version] += 1
        except PackError:
            continue  # Loading the pack reports it.
    best = max(votes, key=votes.__getitem__)
    return best if votes[best] else None


def declared_versions(path: Path) -> list[str]:
    """Those that a pack's formats cover and that read its folders, oldest first."""
    try:
        return _suitable_versions(open_source(path))
    except PackError:
        return []


def _suitable_versions(source: Source) -> list[str]:
    # Folder names outweigh the declared format: under the wrong ones nothing loads at all.
    folders = _filled_folders(source)
    old, new = any(map(is_plural, folders)), any(map(was_plural, folders))
    formats = read_metadata(decode(source.read(METADATA)), "").formats if source.has(METADATA) else None
    possible = [version for version in VERSIONS if old == new or load_game(version).at_least("1.21") == new]
    if formats is None:
        return possible if old and not new else []
    declared = [version for version in VERSIONS if formats.covers(load_game(version))]
    if declared and not new:  # A plural folder in a newer pack is a slip, to be reported under the declared version.
        return [version for version in declared if version in possible] or declared
    return _nearest(formats, possible)


def _filled_folders(source: Source) -> set[str]:
    """The folders of kinds, such as "tags/block", that hold a file in some namespace."""
    filled: set[str] = set()
    for entry in source.walk("data", lambda folder: split_path(f"{folder}/".removeprefix("data/"))[1] in filled):
        _, folder, rest = split_path(entry.removeprefix("data/"))
        if rest and folder not in GROUPS:
            filled.add(folder)
    return filled


def _nearest(formats: FormatRange, versions: list[str]) -> list[str]:
    by_version = {version: game_format(load_game(version)) for version in versions}
    if covered := [version for version in versions if formats.covers(load_game(version))]:
        return covered
    # A snapshot's format leads up to the next release.
    nearest = min((format for format in by_version.values() if format > formats.high), default=max(by_version.values()))
    return [version for version, format in by_version.items() if format == nearest]
