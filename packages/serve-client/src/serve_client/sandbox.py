"""`Sandbox`: one world in one Serve, with a typed method for each method of the protocol."""

import os
from collections.abc import Callable, Iterable, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar

from msgspec import structs

from serve_client import protocol as p
from serve_client.launch import start_serve
from serve_client.player import Player
from serve_client.settings import Settings
from serve_client.transport.connection import Connection, read_greeting
from serve_client.transport.process import ServeProcess

PathLike = str | os.PathLike[str]
Packs = PathLike | Iterable[PathLike]
_Tracked = TypeVar("_Tracked", bound=p.TrackedParams)


class Sandbox:
    """A Minecraft world that persists from call to call. Threads may share one; their calls take turns.

    A refused or failed request raises `SandboxError` and leaves the world usable; `SessionLostError` means that the
    Serve is gone. Replies carry traces only if `traces` is set, here or in the call.

    `serve` is a process from `start_serve()`, which the sandbox then owns. After `timeout` seconds without a reply,
    the Serve is stopped. `#minecraft:load` runs only when `load()` is called.

    Without a `version`, the packs' `pack.mcmeta` decides, and `version_note` says so.
    """

    def __init__(
        self,
        version: str | None = None,
        packs: Packs = (),
        *,
        default_player: str | None = "Steve",
        unsupported: str = "warn",
        seed: int | None = None,
        ground: p.Ground = "flat",
        client_jar: PathLike | None = None,
        limits: p.Limits | None = None,
        function_sources: Iterable[p.FunctionSource] = (),
        traces: bool = False,
        trace_log: bool = True,
        reasons: bool = False,
        timeout: float | None = None,
        serve: ServeProcess | None = None,
    ) -> None:
        self.include_traces = traces
        self._trace_log, self._reasons = trace_log, reasons
        self.render_defaults = p.RenderParams()
        params = _create_params(version, packs, default_player, unsupported, seed, ground, client_jar)
        params.function_sources = [structs.replace(source, path=_path(source.path)) for source in function_sources]
        params.limits = limits or p.Limits()
        process = serve or start_serve()
        try:
            self._connection = _connect(process, timeout)
            self.create(params)
        except BaseException:
            process.close(kill=True)
            raise

    @classmethod
    def from_settings(cls, settings: Settings, **options: Any) -> "Sandbox":
        """Open the world that `settings` describes, with its camera and assets. `options` override them."""
        sandbox = cls(**_configured(settings) | options)
        sandbox.render_defaults = settings.render_params()
        return sandbox

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<Sandbox {self.version}{' by pack.mcmeta' * bool(self.version_note)}{', closed' * (not self.alive)}>"

    # The session

    @property
    def capabilities(self) -> p.Capabilities:
        return self._connection.hello.capabilities

    @property
    def alive(self) -> bool:
        return self._connection.process.running

    @property
    def pid(self) -> int:
        return self._connection.process.pid

    def close(self) -> None:
        self._connection.close()

    def interrupt(self) -> bool:
        """From another thread, make the running call raise EXECUTION_INTERRUPTED at its next command.

        Returns at once, with False if nothing was running. No later call is affected.
        """
        return self._connection.interrupt()

    def exclusive(self) -> AbstractContextManager[None]:
        """Make several calls one turn: other threads wait, and an interrupt between two calls stops the next."""
        return self._connection.exclusive()

    def progress(self) -> p.Progress:
        """From another thread, see how far the running call has come."""
        return self._connection.progress()

    def debug(self, method: p.Method[p.ParamsT, p.ResultT], params: p.ParamsT) -> p.ResultT:
        """Send one of the `DEBUG_` methods, which are answered while another thread's call runs or is paused."""
        return self._connection.overtake(method, params)

    def on_debug_event(self, listener: Callable[[p.DebugEvent], None] | None) -> None:
        """The listener runs on the thread that reads replies, so it must not wait for one."""
        self._connection.listener = listener

    def hello(self) -> p.Hello:
        return self._connection.hello

    def versions(self) -> p.Versions:
        return self._get(p.VERSIONS)

    def create(self, params: p.CreateParams) -> p.State:
        """Replace the world and its configuration, in the same Serve."""
        version, note = params.version, None
        if params.packs and not version:
            from mcf_lang.packs import choose_version

            choice = choose_version(None, p.as_list(params.packs))
            version, note = choice.version, choice.note
        state = self._connection.call(
            p.CREATE_SANDBOX,
            structs.replace(
                params,
                version=version,
                trace_log=params.trace_log and self._trace_log,
                reasons=params.reasons or self._reasons,
            ),
        )
        self.version, self.version_note = state.version, note
        self.upserts: dict[tuple[str, str], str] = {}
        """The texts given to `upsert_function` and `upsert_resource`, by type and id. A file's is empty."""
        return state

    def apply_settings(self, settings: Settings) -> p.State:
        """Replace the world with the one that `settings` describes, in the same Serve."""
        state = self.create(_create_params(**_configured(settings)))
        self.render_defaults = settings.render_params()
        return state

    def reload(self, *, keep_world: bool = True, only_changed: bool = False) -> p.State:
        """Read the packs again. Until then they run as they were loaded, whatever happens on disk."""
        return self._connection.call(p.RELOAD, p.ReloadParams(keep_world, only_changed))

    def reset_world(self) -> p.State:
        return self._get(p.RESET_WORLD)

    def upsert_function(
        self, id: str, text: str | None = None, *, path: PathLike | None = None, source_name: str | None = None
    ) -> p.State:
        """Add or replace a function, given as text or as a file."""
        state = self._connection.call(
            p.UPSERT_FUNCTION_SOURCE, p.UpsertFunctionParams(id, text, _path(path), source_name)
        )
        self.upserts[_key("function", id)] = text or ""
        return state

    def upsert_resource(self, type: str, id: str, text: str) -> p.State:
        """Add or replace a resource. `type` is its folder, such as "predicate" or "tags/function"."""
        state = self._connection.call(p.UPSERT_RESOURCE, p.UpsertResourceParams(type, id, text))
        self.upserts[_key(type, id)] = text
        return state

    def drop_resource(self, type: str, id: str) -> p.State:
        """Undo an upsert, so that the packs' own resource counts again if there is one."""
        state = self._connection.call(p.DROP_RESOURCE, p.ResourceParams(type, id))
        self.upserts.pop(_key(type, id), None)
        return state

    # Running

    def run(
        self, text: str, *, id: str = "sandbox:run", source_name: str | None = None, traces: bool | None = None
    ) -> p.Tracked:
        """Run `text` as the function `id`.

        With a syntax error nothing runs. As in the game, a command that fails ends only itself: it is reported in
        the `results` or the `failures` of the reply.
        """
        source = p.UpsertFunctionParams(id, text, source_name=source_name)
        return self._connection.run_source(source, self._traced(traces))

    def run_function(self, id: str, *, traces: bool | None = None) -> p.Tracked:
        return self._track(p.RUN_FUNCTION, p.FunctionParams(id), traces)

    def run_command(
        self,
        command: str,
        *,
        file: str = "<serve>",
        line: int | None = None,
        allow_failure: bool = False,
        traces: bool | None = None,
    ) -> p.Tracked:
        """Run one command. If it fails, COMMAND_ERROR is raised unless `allow_failure`."""
        return self._track(p.RUN_COMMAND, p.CommandParams(command, file, line, allow_failure), traces)

    def run_commands(
        self, commands: Sequence[str], *, file: str = "<serve>", allow_failure: bool = False, traces: bool | None = None
    ) -> p.Tracked:
        return self._track(p.RUN_COMMANDS, p.CommandsParams(_strings(commands), file, allow_failure), traces)

    def load(self, *, traces: bool | None = None) -> p.Tracked:
        return self._track(p.LOAD, p.TrackedParams(), traces)

    def tick(self, count: int = 1, *, traces: bool | None = None) -> p.Tracked:
        return self._track(p.TICK, p.TickParams(count), traces)

    def apply_world_fixture(
        self, fixture: PathLike | p.Json, *, base: PathLike | None = None, traces: bool | None = None
    ) -> p.Tracked:
        """Lay a fixture, given as a file or as its JSON, over the world."""
        if isinstance(fixture, dict):
            params = p.FixtureParams(world=fixture, base=_path(base or "."))
        else:
            params = p.FixtureParams(path=_path(fixture), base=_path(base))
        return self._track(p.APPLY_WORLD_FIXTURE, params, traces)

    def inject_player_event(self, event: str, *, traces: bool | None = None) -> p.Tracked:
        """`event` reads as in "player Steve item_used minecraft:stick"."""
        return self._track(p.INJECT_PLAYER_EVENT, p.EventParams(event), traces)

    def player(self, name: str, *, traces: bool | None = None) -> Player:
        """A player to act as, as in `sandbox.player("Steve").mine(1, 0, 0)`."""
        return Player(name, lambda action: self._track(p.PLAYER_ACTION, p.ActionParams(name, action), traces))

    def profile(
        self, id: str | None = None, *, ticks: int | None = None, tests: str | None = None, traces: bool | None = None
    ) -> p.Profiled:
        """Run a function or a #tag, some ticks, or the tests that match, and count what the game would pay for."""
        return self._track(p.PROFILE, p.ProfileParams(id, ticks, tests), traces)

    def explain(self, command: str) -> p.Explanation:
        """What each stage of a command would find. The world stays as it is."""
        return self._connection.call(p.EXPLAIN, p.ExplainParams(command))

    def trace_run(
        self,
        *,
        functions: Sequence[str] = (),
        first_tick: int | None = None,
        last_tick: int | None = None,
        executor: str | None = None,
        limit: int = 250,
    ) -> p.RunTraces:
        """The last lines of the latest run that pass the filters. It is run again, and the world stays as it is."""
        params = p.TraceParams(_strings(functions), first_tick, last_tick, executor, limit)
        return self._connection.call(p.TRACE_RUN, params)

    def watch(self, target: str | None = None) -> dict[str, str]:
        """Have later replies list the changes of a value, such as "score #n v". Returns each watch and its value."""
        return _watches(self._connection.call(p.WATCH, p.WatchParams(target)))

    def unwatch(self, target: str | None = None) -> dict[str, str]:
        """Stop watching one value, or all."""
        return _watches(self._connection.call(p.UNWATCH, p.WatchParams(target)))

    def list_tests(self, pattern: str | None = None, *, packs: Packs | None = None) -> list[str]:
        params = p.TestParams(pattern=pattern, packs=None if packs is None else _paths(packs))
        return self._connection.call(p.LIST_TESTS, params).ids

    def run_tests(
        self,
        ids: Sequence[str] | None = None,
        *,
        pattern: str | None = None,
        coverage: bool = False,
        packs: Packs | None = None,
    ) -> p.TestRun:
        """Run the tests of all packs, or of those in `packs`, each in a world of its own."""
        chosen = None if ids is None else _strings(ids)
        params = p.TestParams(chosen, pattern, coverage, None if packs is None else _paths(packs))
        return self._connection.call(p.RUN_TESTS, params)

    def share_tests(self, params: p.TestShareParams) -> p.TestShare:
        """Run those of the tests that no other sandbox with the same `claims` has begun."""
        return self._connection.call(p.SHARE_TESTS, params)

    def run_manifest(self, path: PathLike, *, strict: bool = False) -> p.ManifestRun:
        return self._connection.call(p.RUN_MANIFEST, p.ManifestParams(_paths(path)[0], strict))

    # Looking

    def score(self, holder: str, objective: str) -> int | None:
        """The score, or None if it is not set."""
        return self._connection.call(p.GET_SCORE, p.ScoreParams(holder, objective)).value

    def storage(self, id: str, path: str | None = None) -> Any:
        """A storage as plain Python values; with `path`, the value there, or None."""
        return self.get_data(storage=id, path=path).value

    def get_data(
        self,
        *,
        storage: str | None = None,
        entity: str | None = None,
        block: tuple[int, int, int] | None = None,
        path: str | None = None,
    ) -> p.DataValue:
        return self._connection.call(p.GET_DATA, p.DataParams(storage, entity, block, path))

    def data_keys(
        self,
        *,
        storage: str | None = None,
        entity: str | None = None,
        block: tuple[int, int, int] | None = None,
        path: str | None = None,
    ) -> list[str]:
        return self._connection.call(p.DATA_KEYS, p.DataParams(storage, entity, block, path)).keys

    def world_symbols(self) -> p.WorldSymbols:
        return self._get(p.WORLD_SYMBOLS)

    def state(self) -> p.State:
        return self._get(p.STATE)

    def latest_state(self) -> p.State:
        """The same, with no request if the latest reply had it."""
        return self._connection.state or self.state()

    def snapshot(self) -> p.Json:
        return self._get(p.SNAPSHOT)

    def snapshot_string(self) -> str:
        return self._get(p.SNAPSHOT_STRING).snapshot

    def outputs(self, start: int = 0) -> p.OutputPage:
        return self._connection.call(p.OUTPUTS, p.PageParams(start))

    def traces(self, start: int = 0) -> p.TracePage:
        return self._connection.call(p.TRACES, p.PageParams(start))

    def event_traces(self, start: int = 0) -> p.EventTracePage:
        return self._connection.call(p.EVENT_TRACES, p.PageParams(start))

    def resources(self) -> p.Resources:
        return self._get(p.RESOURCES)

    def function_source(self, id: str) -> p.FunctionText:
        return self._connection.call(p.FUNCTION_SOURCE, p.IdParams(id))

    def coverage(
        self,
        *,
        minimum_line: float | None = None,
        minimum_function: float | None = None,
        include: Sequence[str] = (),
        exclude: Sequence[str] = (),
    ) -> p.CoverageReport:
        params = p.CoverageParams(minimum_line, minimum_function, _strings(include), _strings(exclude))
        return self._connection.call(p.COVERAGE, params)

    def reset_coverage(self) -> p.CoverageReset:
        return self._get(p.RESET_COVERAGE)

    def render(self, params: p.RenderParams | None = None, **changes: Any) -> p.Picture:
        """Draw the world. Keywords are fields of `RenderParams`; the PNG is the picture's `data`."""
        return self._connection.call(p.RENDER, self._view(params, changes))

    def animate(
        self, ticks: int, params: p.RenderParams | None = None, *, every: int = 1, **changes: Any
    ) -> p.Animation:
        """Run `ticks` ticks and draw every `every`th as a frame of a GIF."""
        view = structs.asdict(self._view(params, changes))
        request = p.AnimateParams(ticks=ticks, every=every, include_traces=self.include_traces, **view)
        return self._connection.call(p.ANIMATE, request)

    def view(self, params: p.ViewParams) -> p.ViewFrame:
        """A frame for a live view. It is answered while another thread's call runs or is paused."""
        if not self.capabilities.view:
            return self._connection.call(p.VIEW, params)  # which says why not
        return self._connection.overtake(p.VIEW, params)

    # Checkpoints

    def checkpoints(self) -> list[str]:
        return self._get(p.CHECKPOINTS).names

    def save_checkpoint(self, name: str = "default") -> p.CheckpointChange:
        return self._connection.call(p.SAVE_CHECKPOINT, p.CheckpointParams(name))

    def restore_checkpoint(self, name: str = "default") -> p.CheckpointChange:
        return self._connection.call(p.RESTORE_CHECKPOINT, p.CheckpointParams(name))

    def delete_checkpoint(self, name: str = "default") -> p.CheckpointChange:
        return self._connection.call(p.DELETE_CHECKPOINT, p.CheckpointParams(name))

    # Editing

    def completions(self, buffer: str, cursor: int | None = None) -> p.Completions:
        """The Serve's own completions. Offsets, given and returned, index the Python string."""
        units = None if cursor is None else p.to_utf16(buffer, cursor)
        completions = self._connection.call(p.COMPLETIONS, p.CompletionParams(buffer, units))
        for item in completions.suggestions:
            item.start, item.end = p.from_utf16(buffer, item.start), p.from_utf16(buffer, item.end)
        return completions

    def check_command(self, command: str) -> p.Check:
        return self._connection.call(p.CHECK_COMMAND, p.CheckParams(command))

    def check_commands(self, commands: Sequence[str]) -> list[p.Check]:
        return self._connection.call(p.CHECK_COMMANDS, p.ChecksParams(_strings(commands))).checks

    def _get(self, method: p.Method[p.NoParams, p.ResultT]) -> p.ResultT:
        return self._connection.call(method, p.NoParams())

    def _traced(self, traces: bool | None) -> bool:
        return self.include_traces if traces is None else traces

    def _track(self, method: p.Method[_Tracked, p.ResultT], params: _Tracked, traces: bool | None) -> p.ResultT:
        params.include_traces = self._traced(traces)
        return self._connection.call(method, params)

    def _view(self, params: p.RenderParams | None, changes: dict[str, Any]) -> p.RenderParams:
        cameras = dict.fromkeys(("camera_player", "camera_entity", "position", "camera_from"))
        if cameras.keys() & changes:  # a camera chosen in the call replaces the configured one
            changes = cameras | changes
        view = structs.replace(params or self.render_defaults, **changes)
        view.minecraft_assets = _path(view.minecraft_assets)
        view.resource_packs = _paths(view.resource_packs)
        view.player_skins = {player: _paths(skin)[0] for player, skin in view.player_skins.items()}
        return view


def _configured(settings: Settings) -> dict[str, Any]:
    return {
        "version": settings.version,
        "packs": settings.packs,
        "default_player": settings.default_player,
        "unsupported": "error" if settings.strict else "warn",
        "seed": settings.seed,
        "ground": settings.ground,
        "client_jar": settings.client_jar,
    }


def _create_params(
    version: str | None,
    packs: Packs,
    default_player: str | None,
    unsupported: str,
    seed: int | None,
    ground: p.Ground,
    client_jar: PathLike | None,
) -> p.CreateParams:
    return p.CreateParams(
        version,
        _paths(packs),
        default_player_name=default_player,
        unsupported=unsupported,
        seed=seed,
        ground=ground,
        client_jar=_path(client_jar),
    )


def _connect(process: ServeProcess, timeout: float | None) -> Connection:
    hello = read_greeting(process)
    if hello.capabilities.keeps_checkpoints:
        return Connection(process, hello, timeout)
    from serve_client.java.connection import JavaConnection

    return JavaConnection(process, hello, timeout)


def _key(type: str, id: str) -> tuple[str, str]:
    from mcf_lang.game.ids import namespaced

    return type.replace("tag/", "tags/"), namespaced(id.removeprefix("#"))


def _watches(found: p.Watches) -> dict[str, str]:
    return dict(zip(found.targets, found.values, strict=True))


def _strings(strings: Sequence[str]) -> list[str]:
    return [strings] if isinstance(strings, str) else list(strings)


def _paths(paths: PathLike | Iterable[PathLike]) -> list[str]:
    # The Serve's working directory is the one that it started in, and ours may have changed since.
    several = [paths] if isinstance(paths, str | os.PathLike) else paths
    return [os.path.abspath(os.path.expanduser(path)) for path in several]


def _path(path: PathLike | None) -> str | None:
    return None if path is None else _paths(path)[0]
