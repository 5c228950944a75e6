"""From a method's name and raw params to its result or its error."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING, Any

import msgspec

from mcf_lang.game import DEFAULT_VERSION, VERSIONS, UnknownVersionError, load_game
from mcf_lang.packs import PackError
from mcf_lang.spelling import did_you_mean
from serve_client import protocol as p
from serve_engine.errors import CommandFailed, RequestFailed, explain_unexpected
from serve_engine.server import memory
from serve_engine.session.replays import Postponed, Run
from serve_engine.session.session import Session
from serve_engine.session.tracking import Recording

if TYPE_CHECKING:
    from serve_engine.debug.debugger import Client, Debugger

_ABILITIES = {name: True for name in p.Capabilities.__struct_fields__ if name != "render_mime_type"}
HELLO = p.Hello(p.PROTOCOL, DEFAULT_VERSION, p.Capabilities(render_mime_type="image/png", **_ABILITIES), list(VERSIONS))

# The handler of `runCommand` is `run_command(session, params)`, in its topic's module, which loads when first needed.
_MODULES = {
    "lifecycle": "server.lifecycle",
    "running": "session.running",
    "tests": "server.tests",
    "fixtures": "scenarios.fixtures",
    "events": "scenarios.events",
    "players": "scenarios.players",
    "manifests": "scenarios.manifests",
    "queries": "server.queries",
    "coverage": "session.coverage",
    "snapshots": "session.snapshot",
    "completions": "server.completions",
    "checks": "server.checks",
    "pictures": "server.pictures",
    "viewing": "server.viewing",
    "profiles": "server.profiles",
    "explanations": "debug.why",
    "replays": "debug.latest_run",
    "watches": "debug.watching",
    "debug": "server.debugging",
}


class Service:
    def __init__(self) -> None:
        self._session: Session | None = None
        self._client: Client | None = None
        self._debugger: Debugger | None = None

    def connect(self, client: "Client") -> None:
        self._client = client

    def answer(self, method: str, params: msgspec.Raw) -> object:
        """The result, or a `protocol.Error`. Nothing that a request does ends the Serve."""
        recording = None
        try:
            if method not in p.METHODS:
                raise RequestFailed("INPUT_FORMAT", f"Unknown method {method!r}.{did_you_mean(method, p.METHODS)}")
            declared = p.METHODS[method]
            session, request = self._session, _decode(params, declared.params)
            with _noted_for_replay(session, declared, request) if session else nullcontext():
                if not session or not issubclass(declared.result, p.Tracked | p.Animation):
                    return self._call(declared, request)
                with (recording := Recording(session, traced=request.include_traces or _logged(session, declared))):
                    recording.include_traces = request.include_traces
                    finish = self._call(declared, request)
            return finish(recording.tracked()) if finish else recording.tracked()
        except Exception as exception:
            error = _to_error(exception)
        if self._session and method != p.CREATE_SANDBOX.name:
            error.version = self._session.engine.game.version
        try:
            error.partial = recording.partial() if recording else None
        except Exception as exception:
            error.message += f" (What had run cannot be described: {_to_error(exception).message})"
        return error

    def set_interrupted(self, interrupted: bool) -> None:
        if self._session:
            self._session.set_interrupted(interrupted)

    def wind_down(self) -> None:
        if self._session:
            self._session.engine.interpreter.tracer.trace_the_end()

    def call_in(self, visitor: Callable[[], None]) -> None:
        if self._session:
            self._session.engine.machine.call_in(visitor)

    def blame_memory(self, interrupted: p.Error) -> None:
        if self._session:
            memory.blame_memory(interrupted, self._session.engine.world)

    def progress(self) -> p.Progress:
        return self._session.progress() if self._session else p.Progress()

    def _call(self, method: p.Method[Any, Any], params: Any) -> Any:
        """A tracked method returns None, or a function that makes its result out of the tracked one."""
        if method is p.HELLO:
            return HELLO
        if method is p.VERSIONS:
            return p.Versions(DEFAULT_VERSION, [_profile(version) for version in VERSIONS])
        if method is p.CREATE_SANDBOX:
            self._session = Session(params, self._session)
            if self._debugger:
                self._debugger.move_to(self._session)
            return self._session.state()
        if method is p.CHECK_COMMAND and not params.command.strip():
            return p.Check(True, "ok", "There is no command to check")
        if self._session is None:
            raise RequestFailed("INPUT_FORMAT", "No sandbox has been created")
        if method is p.VIEW:
            shown = self._debugger.shown_world() if self._debugger else self._session.engine.sim
            return handler_of(method)((self._session, shown), params)
        if method.name in p.DEBUGGING:
            return handler_of(method)(self._debugger_of(self._session), params)
        return handler_of(method)(self._session, params)

    def _debugger_of(self, session: Session) -> "Debugger":
        from serve_engine.debug.debugger import Debugger

        assert self._client
        self._debugger = self._debugger or Debugger(session, self._client)
        return self._debugger


@cache
def handler_of(method: p.Method[Any, Any]) -> Callable[[Any, Any], Any]:
    module = import_module(f"serve_engine.{_MODULES[method.topic]}")
    handler: Callable[[Any, Any], Any] = getattr(module, re.sub("(?=[A-Z])", "_", method.name).lower())
    return handler


def _noted_for_replay(session: Session, method: p.Method[Any, Any], params: Any) -> AbstractContextManager[None]:
    if method is p.PROFILE and params.tests is not None:
        method, params = p.RUN_TESTS, p.TestParams(pattern=params.tests)
    elif method is p.ANIMATE:
        method, params = p.TICK, p.TickParams(params.ticks)
    elif method is p.RUN_MANIFEST:
        session.runs.forget()
    if method is not p.RUN_TESTS and not issubclass(method.result, p.Tracked):
        return nullcontext()
    run = Run(lambda again: handler_of(method)(again, params), session.engine.sim.index, session.upserts.copy())
    run.in_other_worlds = method is p.RUN_TESTS
    return session.runs.noting(run, reads_files=method is p.APPLY_WORLD_FIXTURE)


def _logged(session: Session, method: p.Method[Any, Any]) -> bool | Postponed:
    """How a request that asks for no traces gets into their log."""
    return session.keeps_traces and ((method.topic == "running" and session.runs.postpone_traces()) or True)


def _decode(raw: msgspec.Raw, shape: type[p.Message]) -> Any:
    try:
        given = msgspec.json.decode(raw, type=p.Json | None) or {}
        return msgspec.convert({key: value for key, value in given.items() if value is not None}, shape, strict=False)
    except (ValueError, RecursionError) as error:
        raise RequestFailed("INPUT_FORMAT", f"Bad params: {str(error).replace('`$.', '`')}") from error


def _profile(version: str) -> p.VersionProfile:
    game = load_game(version)
    minor = f".{game.pack_format_minor}" if game.pack_format_minor else ""
    return p.VersionProfile(version, game.java_major, game.data_version, f"{game.pack_format}{minor}")


def _to_error(exception: Exception) -> p.Error:
    match exception:
        case RequestFailed(code=code, location=location, suggestions=suggestions):
            return p.Error(str(exception), code, location=location, suggestions=list(suggestions))
        case CommandFailed(code=code):
            return p.Error(str(exception), code)
        case PackError(problem=problem):
            return p.Error(str(exception), "INPUT_FORMAT", location=p.Location(problem.file))
        case UnknownVersionError():
            return p.Error(str(exception), "INPUT_FORMAT")
    return p.Error(explain_unexpected(exception), "COMMAND_ERROR")
