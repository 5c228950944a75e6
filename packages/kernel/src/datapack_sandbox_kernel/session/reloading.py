"""Taking up what has changed in the packs on disk, and what a cell says of it."""

from __future__ import annotations

import json
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Protocol

from mcf_lang.packs import HeldPack
from mcf_lang.packs.changes import FileChange, changes_between
from mcf_lang.wording import counted
from serve_client import Sandbox, SandboxError, SessionLostError
from serve_client.protocol import Output, State

if TYPE_CHECKING:
    from datapack_sandbox_kernel.session.pack_files import PackFiles
    from datapack_sandbox_kernel.session.picture_cache import PictureCache
    from mcf_lang.game import Game
    from serve_client import LanguageService, Settings
    from serve_client.project_paths import ProjectPaths

_MAX_NAMED = 3
_CHECKING_SECONDS = 1


class _Session(Protocol):
    """What reloading takes from the session."""

    pack_files: PackFiles
    pictures: PictureCache
    notes: list[str]
    warnings: list[str]

    @property
    def settings(self) -> Settings: ...
    @property
    def game(self) -> Game: ...
    @property
    def paths(self) -> ProjectPaths: ...
    @property
    def sandbox(self) -> Sandbox: ...
    @property
    def language(self) -> LanguageService: ...
    def version_for(self, settings: Settings) -> str: ...


class LoadedPacks:
    """The packs as one world runs them."""

    def __init__(self, session: _Session, paths: tuple[str, ...], packs: list[HeldPack]) -> None:
        self.paths = paths
        self._session = session
        self._packs = packs
        self._told: set[str] = set()

    def reload(self, sandbox: Sandbox, *, keep_world: bool) -> None:
        packs = self._session.pack_files.read(self.paths, self._session.game, afresh=True)
        logged = sandbox.state().outputs if keep_world else 0
        state = sandbox.reload(keep_world=keep_world)
        changes, self._packs, self._told = changes_between(self._packs, packs), packs, set()
        self.report(state, logged, changes)

    def take_up_changes(self, sandbox: Sandbox) -> None:
        session = self._session
        packs = session.pack_files.read(self.paths, session.game)
        if unreadable := session.pack_files.errors(self.paths):
            session.warnings += (f"The packs run as they were last loaded. {error}" for error in unreadable.values())
            return
        if not (changes := changes_between(self._packs, packs)):
            self._packs = packs
            return
        named, logged = _name_changes(session, changes), sandbox.state().outputs
        try:
            state = sandbox.reload(only_changed=True)
        except SessionLostError:
            raise
        except SandboxError as error:
            session.warnings.append(f"The packs run as they were last loaded, without {named}. {error.message}")
            return
        self._packs = packs
        session.notes.append(f"Reloaded from disk: {named}.")
        self.report(state, logged, changes)

    def report(self, state: State, logged_before: int, changes: Sequence[FileChange] = ()) -> None:
        """After the Serve has read the packs: the errors in the changed files, and other problems if they are new."""
        session = self._session
        session.pictures.drop()
        errors = _errors_in(session, changes) if changes else []
        session.warnings += (text for _, text in errors)
        logged = session.sandbox.outputs(logged_before).outputs if state.outputs > logged_before else []
        problems = {output.text: _file_of(output) for output in logged if output.channel == "warning"}
        changed, faulty = {change.file for change in changes}, {file for file, _ in errors}
        session.warnings += (
            text
            for text, file in problems.items()
            if file not in faulty and (file in changed or text not in self._told)
        )
        self._told = set(problems)
        if changes:
            session.warnings += _hidden_files(session, changes)
        if not session.settings.version and any(change.resource is None for change in changes):
            suited = session.version_for(session.settings)
            if suited != state.version:
                session.warnings.append(f"The packs now suit Minecraft {suited}, which %dps reset will switch to.")


def _file_of(problem: Output) -> str | None:
    return problem.payload.get("file") if isinstance(problem.payload, dict) else None


def _name_changes(session: _Session, changes: Sequence[FileChange]) -> str:
    def name(change: FileChange) -> str:
        if not (resource := change.resource):
            return session.paths.shorten(change.file)
        return _name(resource.kind, resource.id)

    named = ", ".join(f"{name(change)} ({change.how})" for change in changes[:_MAX_NAMED])
    more = len(changes) - _MAX_NAMED
    return f"{named} and {counted(more, 'more file')}" if more > 0 else named


def magic_word(kind: str) -> str:
    """What `%%dps` and `%dps drop` call a kind of resource."""
    return "tag" if kind.startswith("tags/") else kind


def _name(kind: str, id: str) -> str:
    if kind.startswith("tags/"):
        return f"#{id}"
    return id if kind == "function" else f"{kind.replace('_', ' ')} {id}"


def _errors_in(session: _Session, changes: Sequence[FileChange]) -> list[tuple[str, str]]:
    """Each with its file."""
    from mcf_lang.index.pacing import briefly
    from mcf_lang.lint.diagnostics import diagnose

    workspace = session.language.workspace
    files = [each.file for each in changes if workspace.resource(each.file) and not workspace.is_dormant(each.file)]
    errors: list[tuple[str, str]] = []
    left = len(files)
    with briefly(_CHECKING_SECONDS):
        for file in files:
            faults = (found for found in diagnose(workspace, workspace.document(file)) if found.severity == "error")
            errors += ((file, f"{file}:{found.range.line + 1}: {found.message}") for found in faults)
            left -= 1
    if left:
        errors.append(("", f"{counted(left, 'changed file')} went unchecked. `dps check` checks them all."))
    return errors


def _hidden_files(session: _Session, changes: Sequence[FileChange]) -> Iterator[str]:
    """The changed files that do not count, because something lies over them."""
    files = {each.file: each.resource for each in changes if each.resource and each.how != "deleted"}
    index = session.language.workspace.index
    for file, resource in files.items():
        kind, id = resource.kind, resource.id
        stack = index.stack(kind, id)
        if resource not in stack:
            continue
        if (text := session.sandbox.upserts.get((kind, id))) is not None:
            adds_to_it = kind.startswith("tags/") and not json.loads(text, strict=False).get("replace")
            if not adds_to_it and text.split() != session.language.workspace.document(file).text.split():
                yield (
                    f"{file} has changed, but a cell's definition of {_name(kind, id)} hides it. "
                    f"To use the file, run %dps drop {magic_word(kind)} {id}"
                )
        elif stack[-1] is not resource and not kind.startswith("tags/"):
            yield f"{file} has changed, but {stack[-1].file} in a later pack hides it."
