"""The notebook's world and settings, and the rules for when that world may be used."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from datapack_sandbox_kernel.session.language import FollowingLanguage
from datapack_sandbox_kernel.session.open_views import OpenViews
from datapack_sandbox_kernel.session.pack_files import PackFiles
from datapack_sandbox_kernel.session.picture_cache import PictureCache
from datapack_sandbox_kernel.session.reloading import LoadedPacks
from datapack_sandbox_kernel.session.settings_history import Edit, SettingsHistory, differences
from mcf_lang.game import VERSIONS, Game, UnknownVersionError, load_game
from mcf_lang.packs import VersionChoice, choose_version
from serve_client import Sandbox, SandboxError, ServeProcess, SessionLostError, Settings, SettingsError, load_settings
from serve_client.project_paths import ProjectPaths
from serve_client.protocol import State

if TYPE_CHECKING:
    from serve_client import LanguageService

RESET_HINT = "Run %dps reset --apply to start a new world."


def defined_file(kind: str, id: str) -> str:
    """What the Serve calls the file of a definition."""
    return f"<{'notebook' if kind == 'function' else kind}:{id}>"


class Session:
    def __init__(self, project: Path, serve: ServeProcess | None = None) -> None:
        self.project = project
        self._settings = Settings()
        self.history = SettingsHistory()
        self.pack_files = PackFiles()
        self.pictures = PictureCache()
        self.views = OpenViews()
        self.notes: list[str] = []
        self.warnings: list[str] = []
        """These and the notes go at the top of the cell's output."""
        self.load_hinted = False
        self.interrupted = False
        self.packs_unread = False
        """Whether `language` last had to leave out a pack that is still being read."""
        self.traces_before_run = 0
        self.cell_texts: dict[str, str] = {}
        """The cell from which each function or test came, by the file that the Serve names for it."""
        self.on_use: Callable[[Sandbox], None] | None = None
        """Set by a debugger, which is told whenever the cell takes the sandbox."""
        self._cell_text = ""
        self._settings_read = False
        self._spare_serve = serve
        self._sandbox: Sandbox | None = None
        self._loaded = LoadedPacks(self, (), [])
        self._in_cell = self._cell_used_world = False
        self._choices: dict[tuple[str, ...], VersionChoice] = {}
        self._defined: set[tuple[str, str]] = set()
        self._language = FollowingLanguage()
        self._mentioned_paths: set[Path] = set()
        self._paths: ProjectPaths | None = None
        with suppress(SettingsError):
            self.read_settings()

    @contextmanager
    def cell(self, id: str | None, text: str) -> Iterator[None]:
        """Within a cell, the disk is looked at once."""
        self.pack_files.look_again()
        self._choices.clear()
        self._in_cell, self._cell_used_world, self._cell_text = True, False, text
        try:
            if (settings := self.history.begin_cell(id, text, self.settings)) != self.settings:
                try:
                    self._open(settings)
                except SandboxError as error:
                    self.warnings.append(error.message)
            yield
        finally:
            self._in_cell = False

    # Settings

    @property
    def settings(self) -> Settings:
        return self._settings

    @settings.setter
    def settings(self, settings: Settings) -> None:
        """Unlike after a `change`, no reset goes back to what was before."""
        self._settings = settings
        self.history.forget_resets()

    def read_settings(self) -> None:
        """Until the files can be used, each cell reads them again: mending them needs no restart."""
        if self._settings_read:
            return
        settings = load_settings(self.project)
        if settings.version not in (None, *VERSIONS):
            raise SettingsError("INPUT_FORMAT", f"The setting 'version': {UnknownVersionError(settings.version or '')}")
        self.settings, self._settings_read = settings, True
        self.warnings += settings.warnings
        named = (*settings.packs, *settings.resource_packs, *settings.player_skins.values(), settings.minecraft_assets)
        self._mentioned_paths.update(Path(path) for path in named if path)
        self._paths = None

    def change(self, edit: Edit) -> None:
        """The edit may be made again later, on other settings."""
        self._settings = edit(self.settings)
        self.history.record(edit, needs_reset=self.reset_pending, cell_used_world=self._cell_used_world)
        if self._sandbox:
            self._sandbox.render_defaults = self.settings.render_params()

    def configure(self, **changes: Any) -> None:
        self.change(lambda settings: replace(settings, **changes))

    def configure_render(self, **changes: Any) -> None:
        self.change(lambda settings: replace(settings, render=replace(settings.render, **changes)))

    def version_for(self, settings: Settings) -> str:
        """The version of a new world with these settings."""
        return settings.version or self._choice(settings.packs).version

    def _choice(self, packs: tuple[str, ...]) -> VersionChoice:
        if packs not in self._choices:
            self._choices[packs] = choose_version(None, packs)
        return self._choices[packs]

    @property
    def version(self) -> str:
        return self._sandbox.version if self._sandbox and not self.reset_pending else self.version_for(self.settings)

    @property
    def game(self) -> Game:
        return load_game(self.version)

    @property
    def paths(self) -> ProjectPaths:
        self._paths = self._paths or ProjectPaths(self.project, self._mentioned_paths)
        return self._paths

    def locate(self, typed: str, *, must_exist: bool = True) -> Path:
        """The absolute form of a path in a magic."""
        # A notebook written on Windows travels with its project.
        forms = [self.project / os.path.expanduser(form) for form in (typed, typed.replace("\\", "/"))]
        found = next((form for form in forms if os.path.exists(form)), None)
        if found is None and must_exist:
            raise SandboxError("INPUT_FORMAT", f"There is no file or folder {typed}")
        path = Path(os.path.abspath(found or forms[1]))
        self._mentioned_paths.add(path)
        self._paths = None
        return path

    # The world

    @property
    def live_sandbox(self) -> Sandbox | None:
        """The sandbox if there is one already, whether or not a reset is pending."""
        return self._sandbox if self._sandbox and self._sandbox.alive else None

    @property
    def lost(self) -> bool:
        return self._sandbox is not None and not self._sandbox.alive

    @property
    def reset_pending(self) -> bool:
        if self._sandbox is None:
            return False
        return self.settings.version not in (None, self._sandbox.version) or self.settings.packs != self._loaded.paths

    @property
    def sandbox(self) -> Sandbox:
        """Opens on first need, and has the packs as they are on disk. A lost world is never replaced in silence."""
        sandbox = self._usable_sandbox()
        if not self._cell_used_world:
            self._cell_used_world = True
            self._loaded.take_up_changes(sandbox)
        if self.on_use:
            self.on_use(sandbox)
        return sandbox

    def _usable_sandbox(self) -> Sandbox:
        if self._sandbox is None:
            self._open(self.settings)
        assert self._sandbox
        if self.lost:
            self._sandbox.state()  # Raises, with the cause.
        self.require_no_reset()
        self.history.note_use()
        return self._sandbox

    def require_no_reset(self) -> None:
        if self.reset_pending:
            raise SandboxError("RESET_REQUIRED", f"The version or the packs have changed. {RESET_HINT}")

    @contextmanager
    def running(self) -> Iterator[Sandbox]:
        """The sandbox, for work that an interrupt stops, even one that arrived a moment before."""
        sandbox = self.sandbox
        with sandbox.exclusive():
            self.traces_before_run = sandbox.latest_state().traces
            self.check_interrupt()
            yield sandbox

    def interrupt(self) -> None:
        self.interrupted = True
        if self._sandbox:
            self._sandbox.interrupt()

    def check_interrupt(self) -> None:
        if self.interrupted:
            raise SandboxError("EXECUTION_INTERRUPTED", "Interrupted")

    def reset(self) -> None:
        """A new world, without what the cells below this one have set. If that fails, the old one is as it was."""
        self._open(self.history.rewound(self.settings))
        self.history.note_reset(self.settings)

    def _open(self, settings: Settings) -> None:
        version = self.version_for(settings)
        # Read before the Serve does, so that an edit in between shows as a change.
        packs = self.pack_files.read(settings.packs, load_game(version), afresh=True)
        for path, error in self.pack_files.errors(settings.packs).items():
            advice = f'To go on without it, run %dps pack "{self.paths.shorten(path)}" --remove'
            raise SandboxError("INPUT_FORMAT", f"{error}\n{advice}")
        state = self._create_world(replace(settings, version=version))
        if undone := differences(self.settings, settings):
            self.notes.append(f"What later cells had set is undone until they run again: {', '.join(undone)}.")
        if not settings.version and (note := self._choice(settings.packs).note):
            self.notes.append(note)
        self._settings, self._loaded = settings, LoadedPacks(self, settings.packs, packs)
        self._cell_used_world, self.load_hinted = True, False
        self._defined.clear()
        self._loaded.report(state, 0)

    def _create_world(self, settings: Settings) -> State:
        try:
            if sandbox := self.live_sandbox:
                return sandbox.apply_settings(settings)
            serve, self._spare_serve = self._spare_serve, None
            self._sandbox = Sandbox.from_settings(
                settings, serve=serve if serve and serve.running else None, trace_log=False, reasons=True
            )
            return self._sandbox.state()
        except SessionLostError as error:  # There is no world left to lose.
            raise SandboxError(error.code, error.message) from error
        except SandboxError as error:
            if not (settings.client_jar and error.location and error.location.file == settings.client_jar):
                raise
            self.warnings.append(f"The world has none of the client JAR's data. {error.message}")
            state = self._create_world(replace(settings, data_jar=None, minecraft_assets=None))
            assert self._sandbox
            self._sandbox.render_defaults = settings.render_params()
            return state

    # The packs and the definitions

    def reload(self, *, keep_world: bool) -> None:
        sandbox = self._usable_sandbox()
        self._cell_used_world = True
        self._loaded.reload(sandbox, keep_world=keep_world)
        self.load_hinted = False

    @property
    def definitions(self) -> dict[tuple[str, str], str]:
        """The texts of the `%%dps` magics, by kind and id."""
        upserts = self._sandbox.upserts if self._sandbox else {}
        return {key: text for key, text in upserts.items() if key in self._defined}

    def define(self, kind: str, id: str, text: str) -> State:
        if kind == "function":  # Only this method takes a name for the source.
            state = self.sandbox.upsert_function(id, text, source_name=defined_file(kind, id))
        else:
            state = self.sandbox.upsert_resource(kind, id, text)
        self._defined.add((kind, id))
        self.cell_texts[defined_file(kind, id)] = self._cell_text
        return state

    @property
    def language(self) -> LanguageService:
        """It knows the packs as they are on disk, the definitions, and the world as it is now."""
        game = self.game
        packs = (self.pack_files.read if self._in_cell else self.pack_files.read_briefly)(self.settings.packs, game)
        self.packs_unread = len(packs) < len(self.settings.packs) and self.pack_files.is_looking
        language = self._language.of(self.settings, game, packs, self._sandbox.upserts if self._sandbox else {})
        language.attach(self.live_sandbox, stands_still=True)
        return language

    def index_while_idle(self, *, idle: bool) -> None:
        self._language.index_while_idle(idle=idle)

    def close(self) -> None:
        if self._sandbox:
            self._sandbox.close()
        if self._spare_serve:
            self._spare_serve.close(kill=True)
