"""Completions, from the same analysis that serves the notebook and the language server."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from mcf_lang.ide.completion import complete
from mcf_lang.ide.cursor import place
from mcf_lang.ide.usage import usage
from mcf_lang.index.live_world import DataSource
from mcf_lang.index.workspace import Workspace
from serve_client import protocol as p
from serve_engine.errors import CommandFailed, RequestFailed
from serve_engine.server import queries
from serve_engine.session.session import Session

_MAX_SUGGESTIONS = 100
_MAX_HINTED = 6


def completions(session: Session, params: p.CompletionParams) -> p.Completions:
    buffer = params.buffer
    cursor = len(buffer) if params.cursor is None else p.from_utf16(buffer, params.cursor)
    workspace = _workspace(session)
    found = complete(workspace, workspace.cell(buffer), *place(buffer, cursor))
    start = cursor - len(found.typed)
    before = buffer[:start].rpartition("\n")[2].strip().removeprefix("/")
    span = p.to_utf16(buffer, start), p.to_utf16(buffer, cursor)
    suggestions = [
        p.Suggestion(item.text, item.detail or item.kind, "value" if before else "commands", not before, *span)
        for item in found.items[:_MAX_SUGGESTIONS]
    ]
    hint = " ".join(suggestion.value for suggestion in suggestions[:_MAX_HINTED])
    root = session.engine.game.commands.literals.get((before or found.typed).partition(" ")[0])
    return p.Completions(suggestions, f"[{hint}]" if hint else "", usage(root) if root else [])


def _workspace(session: Session) -> Workspace:
    if session.workspace is None:
        session.workspace = Workspace(session.engine.game, session.engine.sim.index.packs, world=_LiveFacts(session))
        for (kind, id), upsert in session.upserts.items():
            session.workspace.put(kind, id, upsert.text)
    return session.workspace


class _LiveFacts:
    def __init__(self, session: Session) -> None:
        self._session = session

    def names(self, kind: str) -> Collection[str]:
        return getattr(queries.world_symbols(self._session, p.NoParams()), f"{kind}s", ())

    def score(self, holder: str, objective: str) -> int | None:
        return self._session.engine.world.scoreboard.objective(objective).get(holder)

    def data(self, source: DataSource, path: str) -> str | None:
        with suppress(CommandFailed, RequestFailed):
            return queries.get_data(self._session, _params(source, path)).snbt
        return None

    def data_keys(self, source: DataSource, path: str) -> Collection[str]:
        with suppress(CommandFailed, RequestFailed):
            return queries.data_keys(self._session, _params(source, path)).keys
        return ()


def _params(source: DataSource, path: str) -> p.DataParams:
    target: dict[str, Any] = {source.kind: source.target}
    return p.DataParams(path=path, **target)
