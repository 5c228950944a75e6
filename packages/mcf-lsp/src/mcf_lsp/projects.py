"""Which packs, settings and game version apply to each file."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

from msgspec import structs

from mcf_lang.game import DEFAULT_VERSION, VERSIONS, UnknownVersionError, load_game
from mcf_lang.index.workspace import Workspace
from mcf_lang.packs import enclosing_pack, find_packs, guess_version, is_pack
from mcf_lang.packs.discovery import PackPaths
from mcf_lang.packs.sources import METADATA
from mcf_lsp.configuration import EditorSettings
from mcf_lsp.notebooks import Notebooks, is_notebook, notebook_folder
from mcf_lsp.uris import canonical, has_file
from serve_client.errors import SettingsError
from serve_client.language.service import lint_options
from serve_client.settings import Settings, load_settings
from serve_client.settings_files import PROJECT_FILE, project_folder

# Each project indexes all packs, so those beyond the largest few wait until one of their files is opened.
_EAGER_PROJECTS = 3
_MOST_STRAY_FILES = 100  # Beyond this, one search for packs costs less than a look at each.


class _Key(NamedTuple):
    settings_folder: Path
    version: str
    notebook_packs: tuple[str, ...] = ()


class Project:
    """The packs that share their settings and version. It sees all other packs too, and reports on its `own`."""

    def __init__(self, settings: Settings, own: list[Path], earlier: Project | None) -> None:
        """It takes over the index of an earlier project for the same version."""
        self.settings, self.own = settings, own
        self._prefixes = tuple(f"{root}{os.sep}" for root in own)
        game = load_game(str(settings.version))
        self.workspace: Workspace = earlier.workspace if earlier else Workspace(game, at_once=True)
        self.workspace.options = lint_options(settings.lint)
        self.workspace.set_packs(settings.packs)

    def owns(self, file: str) -> bool:
        return (file + os.sep).startswith(self._prefixes)


class Projects:
    def __init__(self, warn: Callable[[str], None]) -> None:
        self.folders: list[Path] = []
        self.editor = EditorSettings()
        self.paths = PackPaths()
        self.texts: dict[str, str] = {}  # as the editor has them
        self.notebooks = Notebooks()
        self._warn = warn
        self._guess = cache(guess_version)  # It walks through all the files of the packs.
        self._common_version = DEFAULT_VERSION
        self._found: list[Path] = []
        self._packs: dict[Path, _Key] = {}
        self._roots: dict[str, Path] = {}  # the same by their text, which is faster to look up
        self._projects: dict[_Key, Project] = {}
        self._project_of: dict[str, Project] = {}
        self._settings: dict[Path, Settings] = {}

    def __iter__(self) -> Iterator[Project]:
        return iter(list(self._projects.values()))

    def discover(self) -> list[Path]:
        return [pack for folder in self.folders for pack in self._packs_of_folder(folder)]

    def everything(self) -> set[Path]:
        """What lies behind the projects on disk, and any new pack. Another thread may call this."""
        return {*self._sources(), *self.discover()}

    def outside_folders(self) -> set[Path]:
        """The part of that which an editor does not watch. A watcher need not follow a link."""
        watched = [os.path.realpath(folder) for folder in self.folders]
        return {path for path in self._sources() if not any(map(Path(os.path.realpath(path)).is_relative_to, watched))}

    def _sources(self) -> list[Path]:
        packs = [Path(pack) for project in self for pack in project.settings.packs]
        return [*packs, *(folder / PROJECT_FILE for folder in [*self._settings, *self.folders])]

    def plan(self) -> None:
        """Look for packs and settings again. A project that has not changed keeps its index."""
        self._found = self.discover()
        self._settings.clear()
        self._regroup()

    def project(self, file: str) -> Project:
        return self._project_of.get(file) or self._start(self._key_of_file(file))

    def open(self, file: str, text: str) -> None:
        """Set a file's text, at opening and after each edit."""
        is_new = file not in self.texts
        self.texts[file] = text
        if is_notebook(file):
            is_new = self.notebooks.put(file, text)
        if is_new and (file in self.notebooks or self._is_in_unknown_pack(file)):
            self._regroup()
        self._project_of[file] = self.project(file)
        for project in self:
            self._show(project, file)

    def close(self, file: str) -> None:
        for table in (self.texts, self._project_of):
            table.pop(file, None)
        for project in self:
            project.workspace.close(file)
        if self.notebooks.drop(file):
            self._regroup()

    def changed_on_disk(self, files: list[str]) -> bool:
        """Returns whether any of the files or folders matters."""
        roots = [f"{root}{os.sep}" for root in self._sources()]
        inside = {file for file in files if file.startswith(tuple(roots))}
        above = {str(folder) for root in roots for folder in (Path(root), *Path(root).parents)}
        setup = {file for file in files if os.path.basename(file) in (PROJECT_FILE, METADATA) or file in above}
        stray = set(files) - inside - setup
        if len(stray) > _MOST_STRAY_FILES:
            has_new_packs = self.discover() != self._found
        else:
            has_new_packs = any(map(self._may_be_new_pack, stray))
        for project in self:
            project.workspace.changed_on_disk(*inside, *setup)
        if setup or has_new_packs:
            self._guess.cache_clear()
            self.plan()
        return bool(inside or setup or has_new_packs)

    def _may_be_new_pack(self, file: str) -> bool:
        return file.lower().endswith(".zip") or self._is_in_unknown_pack(file) or bool(find_packs(Path(file), depth=2))

    def _packs_of_folder(self, folder: Path) -> list[Path]:
        outer = enclosing_pack(folder / METADATA)
        return find_packs(folder) or ([outer] if outer else [])

    def _is_in_unknown_pack(self, file: str) -> bool:
        return self._pack_of(file) is None and enclosing_pack(Path(file)) is not None

    def _pack_of(self, file: str) -> Path | None:
        folder = os.path.dirname(file)
        while folder not in self._roots and folder != (folder := os.path.dirname(folder)):
            pass
        return self._roots.get(folder)

    def _regroup(self) -> None:
        opened = (enclosing_pack(Path(file)) for file in self.texts if file not in self.notebooks)
        roots = list(dict.fromkeys(map(self.paths.root, [*self._found, *filter(None, opened)])))
        common = self._common_version = self._guess(tuple(roots)) or DEFAULT_VERSION
        guesses = {root: self._guess((root,), common) for root in roots if len(roots) > 1}
        self._packs = {root: self._key(root, guesses.get(root) or common) for root in roots}
        self._roots = {str(root): root for root in roots}
        previous, self._projects, self._project_of = self._projects, {}, {}
        keys = [key for root, key in self._packs.items() if root.is_dir()]
        for key in sorted(dict.fromkeys(keys), key=keys.count, reverse=True)[:_EAGER_PROJECTS]:
            self._start(key, previous.get(key))
        for file in self.texts:
            key = self._key_of_file(file)
            self._project_of[file] = self._start(key, previous.get(key))
            self._show(self._project_of[file], file)

    def _show(self, project: Project, file: str) -> None:
        if file not in self.notebooks:
            project.workspace.open(file, self.texts[file])
        elif self._project_of.get(file) is project:
            project.workspace.open(file, self.notebooks[file].commands)

    def _start(self, key: _Key, previous: Project | None = None) -> Project:
        if key in self._projects:
            return self._projects[key]
        own = [root for root, its_key in self._packs.items() if its_key == key and root.is_dir()]
        settings = self._read_settings(key.settings_folder)
        base = self.folders[0] if self.folders else key.settings_folder
        named = [self._name(base / os.path.expanduser(pack)) for pack in (*self.editor.packs, *settings.packs)]
        # Later packs win, and a pack's first place counts: those only seen, then the named ones, then its own.
        seen = [str(root) for root in self._packs if root not in own and str(root) not in named]
        ordered = [*seen, *named, *map(str, own), *key.notebook_packs]
        settings = structs.replace(
            settings,
            version=key.version,
            packs=tuple(dict.fromkeys(ordered)),
            lint=settings.lint.extended(self.editor.ignore, self.editor.allowed_commands),
        )
        unchanged = previous is not None and (previous.settings, previous.own) == (settings, own)
        project = self._projects[key] = previous if previous and unchanged else Project(settings, own, previous)
        for file in self.texts:
            self._show(project, file)
        return project

    def _name(self, pack: Path) -> str:
        return str(self.paths.root(Path(canonical(str(pack)))))

    def _key_of_file(self, file: str) -> _Key:
        if notebook := self.notebooks.get(file):
            folder = Path(notebook_folder(file))
            packs = [folder / os.path.expanduser(pack) for pack in notebook.packs]
            known = [self._name(pack) for pack in packs if pack.suffix == ".zip" or is_pack(pack)]
            named = self._read_settings(Path(project_folder(folder) or folder.anchor)).packs
            # As in the kernel, only the packs that the notebook loads have a say in its version.
            key = self._key(folder, self._guess((*named, *known)) or DEFAULT_VERSION)
            outside = tuple(pack for pack in known if Path(pack) not in self._packs)
            return _Key(key.settings_folder, notebook.version or key.version, outside)
        root = self._pack_of(file)
        if root is not None and root.is_dir():
            return self._packs[root]
        place = Path(file).parent if has_file(file) or not self.folders else self.folders[0]
        return self._key(place, self._common_version)

    def _key(self, place: Path, guess: str) -> _Key:
        # All places with no settings file above them share the root, and so can share a project.
        folder = Path(project_folder(place) or place.anchor)
        for version in (self.editor.version, self._read_settings(folder).version):
            if version in VERSIONS:
                return _Key(folder, str(version))
            if version:
                self._warn(str(UnknownVersionError(version)))
        return _Key(folder, guess)

    def _read_settings(self, folder: Path) -> Settings:
        if folder not in self._settings:
            try:
                self._settings[folder] = load_settings(folder)
            except SettingsError as error:
                self._settings[folder] = Settings(warnings=(error.message,))
            for warning in self._settings[folder].warnings:
                self._warn(warning)
        return self._settings[folder]
