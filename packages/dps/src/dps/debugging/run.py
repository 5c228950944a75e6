"""What a `launch` request asks for."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path
from typing import Annotated

from msgspec import Meta, field

from dps import project
from mcf_lang.files import same_spelling
from mcf_lang.game import namespaced
from mcf_lang.packs import enclosing_pack
from mcf_lang.spelling import did_you_mean
from mcf_lang.wording import counted
from serve_client import protocol as p
from serve_client.debug.endpoint import refused
from serve_client.debug.sources import Sources
from serve_client.errors import SandboxError
from serve_client.run_summaries import SHOWN_FAILURES, describe_run, describe_unshown
from serve_client.sandbox import Sandbox
from serve_client.test_summaries import describe_test, summarize_tests


class Launch(p.Message):
    packs: p.Strings = field(default_factory=list)
    version: str | None = None
    world: str | None = None
    stop_on_entry: bool = False
    function: str | None = None
    test: str | None = None
    ticks: Annotated[int, Meta(ge=0)] = 0
    file: str | None = None
    cwd: str = "."
    no_debug: bool = False


class Run:
    """Raises SandboxError for a launch that cannot work, before anything has run."""

    def __init__(self, launch: Launch, sources: Sources, show: Callable[[p.Printed, str | None], None]) -> None:
        self._launch, self._sources, self._show = launch, sources, show
        self._function, self._test = launch.function, launch.test and namespaced(launch.test)
        self.lone_file: str | None = None
        """The launched file, if no pack runs it."""
        self.abandoned = False
        self._failed = False
        named = [key for key in ("function", "test", "file") if getattr(launch, key)]
        if len(named) > 1 or not (named or launch.ticks):
            raise refused("Name one of 'function', 'test', 'ticks' and 'file' to launch")
        file, self._world = self._existing(launch.file), self._existing(launch.world)
        packs = [path for pack in p.as_list(launch.packs) if (path := self._existing(pack))]
        if (
            file
            and (around := enclosing_pack(file))
            and same_spelling(str(around)) not in map(same_spelling, map(str, packs))
        ):
            packs.append(around)
        places = [*filter(None, [file]), Path(launch.cwd), *packs[-1:]]
        settings = project.with_packs(project.read_settings(*places), packs, launch.version, quiet=True)
        self.sandbox = Sandbox.from_settings(settings)
        try:
            sources.use_packs(settings.packs, self.sandbox.version)
            self._choose(file)
        except BaseException:
            self.sandbox.close()
            raise

    def _existing(self, path: str | None) -> Path | None:
        if not path:
            return None
        found = Path(os.path.abspath(os.path.join(self._launch.cwd, os.path.expanduser(path))))
        if not found.exists():
            raise refused(f"There is no file or folder {found}")
        return found

    def _choose(self, file: Path | None) -> None:
        resources = self._sources.pack_files
        if file and (resource := resources.get(same_spelling(str(file)))):
            self._function, self._test = (resource.id, None) if resource.kind == "function" else (None, resource.id)
        elif file:
            self.lone_file = str(file)
        kind, name = ("test", self._test) if self._test else ("function", self._function)
        self._files = {each.id: each.file for each in resources.values() if each.kind == kind}
        if name and (self._test or not name.startswith("#")):  # Only functions have tags and take arguments.
            id = self._test or namespaced(name.partition(" ")[0])
            if id not in self._files:
                raise refused(f"There is no {kind} {id}.{did_you_mean(id, self._files)}")
        if self._test and (self._world or self._launch.ticks):
            raise refused("A test has a world of its own and runs its own ticks: leave out 'world' and 'ticks'")

    def abandon(self) -> None:
        self.abandoned = True
        self.sandbox.close()

    def perform(self) -> bool:
        """Returns whether all went well."""
        try:
            for output in self.sandbox.outputs().outputs:
                self._say(output.text, "stderr")
            self._run_test(self._test) if self._test else self._run_world()
        except (SandboxError, OSError) as error:
            self._failed = True
            where = getattr(error, "location", None) or p.Location(None)
            self._say(str(error), "stderr", where.file, where.line)
        return not self._failed

    def _say(self, text: str, category: str, file: str | None = None, line: int | None = None) -> None:
        if not self.abandoned:
            self._show(p.Printed("note", text, file, line), category)

    def _enter(self, file: str | None = None) -> None:
        if not self._launch.no_debug:
            self.sandbox.debug(p.DEBUG_ENTRY, p.EntryParams(file, self._launch.stop_on_entry))

    def _run_test(self, id: str) -> None:
        self._enter(self._files[id])
        run = self.sandbox.run_tests([id])
        for test in run.tests:
            if test.status != "passed":
                self._say(describe_test(test), "stderr", test.file, test.line)
        for problem in (*run.errors, *run.problems):
            self._say(problem, "stderr")
        self._say(f"{id}: {summarize_tests(run)}", "console")
        self._failed = not run.passed

    def _run_world(self) -> None:
        sandbox, function = self.sandbox, self._function
        if self._world:
            self._report(sandbox.apply_world_fixture(self._world))
        self._report(sandbox.load())
        is_call = function is not None and (function.startswith("#") or " " in function)
        self._enter(self._files.get(namespaced(function.partition(" ")[0])) if function else None)
        if self.lone_file:
            self._report(sandbox.run(self._sources.text(self.lone_file), source_name=self.lone_file), "The file")
        elif is_call:
            self._report(sandbox.run_command(f"function {function}", file="<launch>"), function)
        elif function:
            self._report(sandbox.run_function(function), function)
        if self._launch.ticks:
            self._report(sandbox.tick(self._launch.ticks), counted(self._launch.ticks, "tick"))

    def _report(self, run: p.Tracked, name: str | None = None) -> None:
        file = self.lone_file or self._files.get(namespaced(self._function or ""))
        if self._launch.no_debug:
            for output in run.outputs:
                self._say(output.text, "stdout")
        faults = [(result.error, file, result.line) for result in run.results if result.error]
        self._failed |= bool(faults)
        faults += [(each.message, each.source.file, each.source.line or 0) for each in run.faults]
        for message, where, line in faults[:SHOWN_FAILURES]:
            self._say(f"{os.path.basename(where or '')}:{line}: {message}", "stderr", where, line)
        if more := describe_unshown(faults, run):
            self._say(more, "stderr")
        if name:
            self._say(describe_run(name, run), "console")
