"""Pushing diagnostics: those of an edited file at once, and all others in the background."""

import asyncio
import os
from collections import defaultdict
from functools import lru_cache
from pathlib import Path

from lsprotocol import types as lsp

from mcf_lang.index.model import FILE_START
from mcf_lang.index.pacing import briefly, step
from mcf_lang.lint.diagnostics import diagnose_with, pack_findings
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.lookups import Lookups
from mcf_lang.lint.rules import rule_faults
from mcf_lsp import convert
from mcf_lsp.buffers import Buffers
from mcf_lsp.connection import Connection
from mcf_lsp.progress import new_token, showing_progress
from mcf_lsp.projects import Project, Projects
from mcf_lsp.turns import Turns
from mcf_lsp.uris import Uris

_TYPING_PAUSE_SECONDS = 0.25
_MOST_IN_A_FILE = 1000


class Publisher:
    def __init__(self, editor: Connection, projects: Projects, buffers: Buffers, uris: Uris, turns: Turns) -> None:
        self._editor, self._projects, self._buffers, self._uris, self._turns = editor, projects, buffers, uris, turns
        self._shown: dict[str, list[Finding]] = {}
        self._shown_under: dict[str, set[str]] = {}  # URIs
        self._of_packs: dict[str, list[Finding]] = {}
        self._checked: list[tuple[Project, int]] = []
        self._overdue: dict[str, bool] = {}  # edited files that take long to check, with their `even_if_unchanged`
        self._queue: dict[str, None] = {}
        self._task: asyncio.Task[None] | None = None

    def findings(self, file: str, shared: Lookups | None = None) -> list[Finding]:
        project, is_open = self._projects.project(file), file in self._projects.texts
        if notebook := self._projects.notebooks.get(file):
            return notebook.findings(project.workspace)
        found = list(self._of_packs.get(file, ()))
        if is_open and file.endswith(".json") and project.workspace.document(file).id is None:
            return found  # An editor may send any JSON file, and only a pack's resources are ours.
        if is_open or (project.owns(file) and project.workspace.resource(file)):
            document = project.workspace.document(file)
            found += diagnose_with(shared or Lookups(project.workspace, document), document)
        if is_open:  # A fault of its folder may keep the file from loading.
            found += (each for folder in Path(file).parents for each in self._of_packs.get(str(folder), ()))
        return list(dict.fromkeys(found))

    def publish(self, file: str, *, even_if_unchanged: bool = False) -> None:
        """At once if that takes only a moment, and else before all other background work."""
        self._overdue[file] = self._overdue.get(file, False) or even_if_unchanged
        if file not in self._projects.texts or self._projects.project(file).workspace.is_indexed(file):
            with briefly():
                self._publish(file)

    def refresh(self, *, force: bool = False) -> None:
        """Check everything again, if what the packs define has changed since the last time."""
        if force:
            self._checked = []
        if self._task is None or (self._task.done() and self._has_work()):
            self._task = self._editor.in_background(self._catch_up(is_first=self._task is None))

    def _publish(self, file: str, shared: Lookups | None = None) -> None:
        workspace = self._projects.project(file).workspace
        was_indexed = workspace.indexed
        # What seems to be missing may be among the files that are still being listed.
        found = _bounded([each for each in self.findings(file, shared) if workspace.is_listed or not each.missing])
        even_if_unchanged = self._overdue.get(file, False)
        if found or even_if_unchanged or self._shown.get(file):
            self._send(file, found, even_if_unchanged)
        self._overdue.pop(file, None)
        if was_indexed and workspace.indexed:
            self._queue.pop(file, None)
        else:
            self._queue[file] = None

    def _send(self, file: str, found: list[Finding], even_if_unchanged: bool) -> None:
        buffers, text = self._buffers.of_file(file), self._projects.texts.get(file)
        versions: dict[str, int | None] = {uri: each.version for uri, each in buffers.items() if each.text == text}
        versions = versions or {self._uris.uri(file): None}
        before = self._shown_under.get(file, versions.keys())
        if found == self._shown.get(file, []) and before == versions.keys() and not even_if_unchanged:
            return
        workspace = self._projects.project(file).workspace
        readable = file in self._projects.texts or (os.path.isfile(file) and not file.lower().endswith(".zip"))
        document = workspace.document(file) if readable and found else workspace.cell("")
        self._shown[file], self._shown_under[file] = found, set(versions)
        diagnostics = [convert.diagnostic(document, finding) for finding in found]
        for uri in before - versions.keys():
            self._editor.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, []))
        for uri, version in versions.items():
            self._editor.text_document_publish_diagnostics(lsp.PublishDiagnosticsParams(uri, diagnostics, version))

    def _state(self) -> list[tuple[Project, int]]:
        notebooks = self._projects.notebooks
        return [(project, project.workspace.revision + notebooks.revision) for project in self._projects]

    def _is_indexed(self) -> bool:
        return all(project.workspace.indexed for project in self._projects)

    def _has_work(self) -> bool:
        return bool(self._overdue or self._queue) or self._checked != self._state() or not self._is_indexed()

    async def _catch_up(self, *, is_first: bool) -> None:
        while self._has_work():
            await asyncio.sleep(0 if is_first else _TYPING_PAUSE_SECONDS)
            token = await new_token(self._editor) if is_first or not self._is_indexed() else None
            with showing_progress(self._editor, self._projects, token) as report:
                await self._turns.run(self._check_all, between=report, pause_seconds=_TYPING_PAUSE_SECONDS)
            is_first = False

    def _check_all(self) -> None:
        for file in list(self._overdue):
            self._projects.project(file).workspace.index_file(file, rule_faults)
            self._publish(file)
        for project in self._projects:
            project.workspace.index_all(rule_faults)
        if self._checked != self._state():
            self._checked = self._state()
            self._of_packs = self._pack_findings()
            own = (file for project in self._projects for file in filter(project.owns, project.workspace.files()))
            shown = (file for file, findings in self._shown.items() if findings)
            self._queue = dict.fromkeys([*self._projects.texts, *self._queue, *own, *self._of_packs, *shown])
        # An edit ends this run. A request only pauses it, but may have met changes on disk.
        lookups = lru_cache(maxsize=1)(lambda workspace, revision: Lookups(workspace))
        for file in list(self._queue):
            step(0)
            workspace = self._projects.project(file).workspace
            workspace.index_all(rule_faults)
            self._publish(file, lookups(workspace, workspace.revision))

    def _pack_findings(self) -> dict[str, list[Finding]]:
        by_file: defaultdict[str, list[Finding]] = defaultdict(list)
        for project in self._projects:
            for file, findings in pack_findings(project.workspace).items():
                if project.owns(file):
                    by_file[file] += findings
                elif file in project.settings.packs:
                    for finding in findings:
                        if finding.severity == "error":
                            self._editor.warn(f"{file}: {finding.message}")
        return dict(by_file)


def _bounded(findings: list[Finding]) -> list[Finding]:
    """Errors are the last to be left out."""
    if len(findings) <= _MOST_IN_A_FILE:
        return findings
    kept = sorted(findings, key=lambda found: found.severity != "error")[:_MOST_IN_A_FILE]
    message = f"{len(findings) - len(kept):,} more findings in this file are not shown. `dps check` lists them all."
    return [Finding(FILE_START, "info", "left-out", message), *sorted(kept, key=lambda found: found.range)]
