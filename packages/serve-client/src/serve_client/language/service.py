"""`LanguageService`: what the notebook, the language server and `dps check` know about datapack text."""

from __future__ import annotations

import weakref
from collections.abc import Collection, Iterable
from typing import TYPE_CHECKING, NamedTuple

from mcf_lang.game import load_game
from mcf_lang.index.model import Options
from mcf_lang.index.pacing import MOMENT_SECONDS, Job, briefly
from mcf_lang.index.workspace import AnyPath, Workspace
from mcf_lang.lint.findings import Finding
from mcf_lang.packs import Pack, choose_version

if TYPE_CHECKING:
    from mcf_lang.ide.completeness import Completeness
    from mcf_lang.ide.completion import Completions
    from mcf_lang.ide.hover import Hover
    from mcf_lang.index.document import Document
    from serve_client.sandbox import Sandbox
    from serve_client.settings import LintSettings, Settings

_UNKNOWN_NAMES = ("unknown-objective", "unknown-team", "unknown-bossbar", "unknown-entity-tag")
_ADDS_A_NAME = ("objectives add", "team add", "bossbar add")
_IDLE_SECONDS = 0.05


class QuickCheck(NamedTuple):
    findings: list[Finding]
    unchecked_names: list[str]
    """Nothing that is indexed so far creates these, and there was no time to read on."""


class LanguageService:
    """Needs no Serve, and reads the packs only when a question calls for them. Not thread-safe.

    `complete` and `inspect` index the packs if they need to. With `at_once` they use what is indexed so far instead,
    and `index_in_background` does the rest between calls.
    The methods take the text of one function, such as a cell, and offsets that index it as a `str`.
    For the packs' own files, pass `workspace` to the functions of `mcf_lang.lint` and `mcf_lang.ide`.
    Raises `UnknownVersionError` for a version that is not supported.
    """

    def __init__(
        self,
        version: str | None = None,
        packs: Iterable[AnyPath | Pack] = (),
        *,
        options: Options | None = None,
        sandbox: Sandbox | None = None,
        at_once: bool = False,
    ) -> None:
        self.packs = tuple(packs)
        choice = choose_version(version, (pack.path if isinstance(pack, Pack) else pack for pack in self.packs))
        self.game = load_game(choice.version)
        self.version_note = choice.note
        self._workspace = Workspace(self.game, self.packs, options=options, at_once=at_once)
        self._defined: set[tuple[str, str]] = set()
        self._indexing: Job[None] | None = None
        self.attach(sandbox)

    @property
    def workspace(self) -> Workspace:
        """Asking for it pauses the indexing thread, so ask again after any other call."""
        self.pause_indexing()
        return self._workspace

    def index_in_background(self) -> None:
        """Until the next call of any kind. It starts after a moment, so that calls in a row do not compete with it."""
        if self._indexing and self._indexing.done:
            finished, self._indexing = self._indexing, None
            finished.result()
        if self._indexing is None and not self._workspace.indexed:
            self._indexing = Job(self._workspace.index_all)
            weakref.finalize(self, self._indexing.cancel).atexit = False
        if self._indexing:
            self._indexing.resume(after_seconds=_IDLE_SECONDS)

    def pause_indexing(self) -> None:
        if self._indexing:
            self._indexing.pause()

    @classmethod
    def from_settings(cls, settings: Settings) -> LanguageService:
        return cls(settings.version, settings.packs, options=lint_options(settings.lint))

    def attach(self, sandbox: Sandbox | None, *, stands_still: bool = False) -> None:
        """Take names and values from a live world too, or with None from none.

        `stands_still` promises that the world will not change before the next `attach`.
        """
        self.workspace.world = None
        if sandbox is not None:
            from serve_client.language.live_world import LiveWorld

            self.workspace.world = LiveWorld(sandbox, stands_still=stands_still)

    def define(self, kind: str, id: str, text: str) -> None:
        """Add or replace a resource that has no file. `kind` is its folder, such as "function" or "tags/block"."""
        self._defined.add((kind, id))
        self.workspace.put(kind, id, text)

    def drop(self, kind: str, id: str) -> None:
        """Undo `define`."""
        if (kind, id) in self._defined and (laid_over := self.workspace.index.get(kind, id)):
            self._defined.remove((kind, id))
            self.workspace.close(laid_over.file)

    def follow(self, packs: Iterable[AnyPath | Pack], changed_files: Iterable[str] = ()) -> None:
        """Take other packs, or a later reading of them. What is known of the other files stays."""
        self.packs = tuple(packs)
        self.workspace.set_packs(self.packs)
        self.workspace.changed_on_disk(*changed_files)

    def reload(self) -> None:
        """Look at the packs' files again. Only what has changed is parsed, and what `define` has added stays."""
        self.workspace.catch_up_with_disk()
        self.workspace.finish_listing()

    def check(self, text: str, *, tests: bool = False) -> list[Finding]:
        """Errors and warnings, once the packs are indexed. Lines and columns count from 0."""
        from mcf_lang.lint.diagnostics import diagnose

        self.workspace.index_all()
        return diagnose(self.workspace, self.workspace.cell(text, tests=tests))

    def check_quickly(self, document: Document) -> QuickCheck:
        """As `check`, but of the packs it parses only the files that could define a name that seems unknown.

        If that takes more than a moment, the names stay unchecked.
        """
        from mcf_lang.lint.diagnostics import diagnose

        def check() -> list[Finding]:
            return diagnose(self.workspace, document, names_known=True)

        def unknown_names(findings: list[Finding]) -> list[str]:
            places = (found.range for found in findings if found.code in _UNKNOWN_NAMES)
            return list(dict.fromkeys(document.slice(at).strip("\"'") for at in places))

        self.workspace.index_briefly(0)
        findings = check()
        if self.workspace.indexed or not unknown_names(findings):
            return QuickCheck(findings, [])
        with briefly(2 * MOMENT_SECONDS):
            for words in (_ADDS_A_NAME, None):
                if (names := unknown_names(findings)) and self._index_files_with(words or names):
                    findings = check()
            return QuickCheck(findings, [])
        findings = check()
        return QuickCheck([found for found in findings if found.code not in _UNKNOWN_NAMES], unknown_names(findings))

    def _index_files_with(self, words: Collection[str]) -> bool:
        """Whether there was any."""
        workspace, found = self.workspace, False
        for file in workspace.unindexed_files:
            if not workspace.resource(file) or any(map(workspace.document(file).text.__contains__, words)):
                workspace.index_file(file)
                found = True
        return found

    def complete(self, text: str, offset: int, *, tests: bool = False, kind: str = "function") -> Completions:
        """What could replace `text[offset - len(result.typed) : offset]`, best first.

        `kind` is that of the resource, such as "predicate", if the text is JSON. With `at_once`, the result is
        `incomplete` if names may be missing from it because the packs are still being indexed.
        """
        from mcf_lang.ide.completion import complete
        from mcf_lang.ide.cursor import place

        workspace = self.workspace
        return complete(workspace, workspace.cell(text, tests=tests, kind=kind), *place(text, offset))

    def inspect(
        self, text: str, offset: int, *, source: bool = True, tests: bool = False, kind: str = "function"
    ) -> Hover | None:
        """What stands at an offset, as `.plain` and `.markdown`. With `source`, a function comes with its body."""
        from mcf_lang.ide.cursor import place
        from mcf_lang.ide.hover import explain

        workspace = self.workspace
        return explain(workspace, workspace.cell(text, tests=tests, kind=kind), *place(text, offset), source=source)

    def is_complete(self, text: str) -> Completeness:
        """Jupyter's "complete", "incomplete" or "invalid"."""
        from mcf_lang.ide.completeness import completeness

        return completeness(text, self.game)


def lint_options(lint: LintSettings) -> Options:
    return Options(frozenset(lint.ignore), frozenset(lint.allowed_commands))
