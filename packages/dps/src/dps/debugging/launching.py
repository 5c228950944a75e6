"""The adapter for an editor that launches a run: a new world, and one function, test or stretch of ticks."""

from __future__ import annotations

import threading
from collections.abc import Callable

from dps.debugging.run import Launch, Run
from mcf_lang.files import same_spelling
from serve_client import protocol as p
from serve_client.debug.adapter import Adapter
from serve_client.debug.endpoint import refused
from serve_client.debug.messages import Arguments
from serve_client.debug.sources import Sources
from serve_client.errors import SandboxError


class _Restart(p.Message):
    arguments: Launch | None = None


class _LaunchedSources(Sources):
    run: Run | None = None

    def why_unused(self, path: str) -> str | None:
        if self.run is None or (file := same_spelling(path)) in self.pack_files:
            return None
        if self.run.lone_file and file == same_spelling(self.run.lone_file):
            return None
        return "No pack of this run loads this file, or a later pack overrides it"


class Launcher(Adapter):
    sources: _LaunchedSources

    def __init__(self, send: Callable[[p.Json], None]) -> None:
        super().__init__(send, _LaunchedSources())
        self.breakpoints.failures = ["fatal"]
        self.disconnected = False
        self._launch: Launch | None = None
        self._configured = False
        self._run: Run | None = None
        self._started = False
        self.answers("launch", self._prepare, Launch)
        self.answers("restart", self._restart, _Restart)
        self.answers("configurationDone", self._configuration_done)
        self.answers("terminate", self._terminate)
        self.answers("disconnect", self._disconnect)

    def interrupt(self) -> None:
        """From any thread: the run is about to be closed, and nobody waits for its end."""
        if run := self._run:
            run.abandon()

    def close(self) -> None:
        run, self._run, self._started = self._run, None, False
        if run:
            run.abandon()
            self.release()

    def _initialize(self, arguments: Arguments) -> p.Json:
        self.event("initialized")
        return super()._initialize(arguments) | {"supportsRestartRequest": True, "supportsTerminateRequest": True}

    def _prepare(self, launch: Launch) -> None:
        self.close()
        self._launch = launch
        self._run = self.sources.run = Run(launch, self.sources, self.show)
        for path, placed in self.breakpoints.on_lines.items():  # The files may have been edited, or lie in a zip.
            self.breakpoints.set_lines(path, [each.wanted for each in placed])
        self._problems = {}
        try:
            self.follow(self._run.sandbox)
        except SandboxError:
            self.close()
            raise
        self._start_if_ready()

    def _configuration_done(self, _: Arguments) -> None:
        self._configured = True
        self._start_if_ready()

    def _start_if_ready(self) -> None:
        if self._run and self._configured and not self._started:
            if self._launch and self._launch.no_debug:
                self.release()
            self._started = True
            threading.Thread(target=self._perform, args=(self._run,), name="run", daemon=True).start()

    def _perform(self, run: Run) -> None:
        passed = run.perform()
        with self._state:
            if not run.abandoned:
                self.close()
                self.event("exited", exitCode=int(not passed))
                self.event("terminated")

    def _restart(self, restart: _Restart) -> None:
        if not (launch := restart.arguments or self._launch):
            raise refused("Nothing has been launched")
        try:
            self._prepare(launch)
        except SandboxError:
            self.event("terminated")
            raise

    def _terminate(self, _: Arguments) -> None:
        self.close()
        self.event("terminated")

    def _disconnect(self, _: Arguments) -> None:
        self.close()
        self.disconnected = True
