"""Answering the single-value queries from a whole snapshot, for a Serve that has no such methods."""

from collections.abc import Callable
from typing import Any

from mcf_lang.game.ids import namespaced
from serve_client import protocol as p
from serve_client.errors import SandboxError


def _score(snapshot: p.Json, params: p.ScoreParams) -> p.ScoreValue:
    return p.ScoreValue(snapshot["scores"].get(params.objective, {}).get(params.holder))


def _symbols(snapshot: p.Json, _: p.NoParams) -> p.WorldSymbols:
    return p.WorldSymbols(
        objectives=list(snapshot["objectives"]),
        holders=sorted({holder for scores in snapshot["scores"].values() for holder in scores}),
        teams=list(snapshot["teams"]),
        tags=sorted({tag for entity in snapshot["entities"] for tag in entity["tags"]}),
        bossbars=list(snapshot["bossbars"]),
        storages=list(snapshot["storage"]),
        players=list(snapshot["players"]),
    )


def _data(snapshot: p.Json, params: p.DataParams) -> p.DataValue:
    """A snapshot has lost the types of its numbers, so the value comes without SNBT."""
    value = _root(snapshot, params)
    if params.path:
        value = _follow(value, params.path, snapshot["version"])
    return p.DataValue(value is not None, value)


def _keys(snapshot: p.Json, params: p.DataParams) -> p.DataKeys:
    value = _data(snapshot, params).value
    return p.DataKeys(sorted(value) if isinstance(value, dict) else [])


def _follow(value: Any, path: str, version: str) -> Any:
    from mcf_lang.arguments.values import Index, Key
    from mcf_lang.game import load_game
    from mcf_lang.syntax import parse_argument

    try:
        steps = parse_argument("minecraft:nbt_path", path, load_game(version)).steps
    except ValueError as error:
        raise SandboxError("INPUT_FORMAT", str(error)) from error
    for step in steps:
        if isinstance(step, Key):
            value = value.get(step.name) if isinstance(value, dict) else None
        elif isinstance(step, Index):
            value = value[step.index] if isinstance(value, list) and -len(value) <= step.index < len(value) else None
        else:
            raise SandboxError("UNSUPPORTED_FEATURE", "The Java Serve can only be queried by keys and indexes.")
    return value


def _root(snapshot: p.Json, params: p.DataParams) -> Any:
    if params.storage is not None:
        return snapshot["storage"].get(namespaced(params.storage), {})
    if params.block is not None:
        return next((b["nbt"] for b in snapshot["blocks"] if (b["x"], b["y"], b["z"]) == tuple(params.block)), None)
    if params.entity is None:
        raise SandboxError("INPUT_FORMAT", "Name a storage, an entity or a block")
    if params.entity.startswith("@"):
        raise SandboxError("UNSUPPORTED_FEATURE", "The Java Serve can only be queried by a player's name or a UUID.")
    if player := snapshot["players"].get(params.entity):
        return player["nbt"]
    return next((entity["nbt"] for entity in snapshot["entities"] if entity["uuid"] == params.entity), None)


QUERIES: dict[p.Method[Any, Any], Callable[[p.Json, Any], p.Message]] = {
    p.GET_SCORE: _score,
    p.GET_DATA: _data,
    p.DATA_KEYS: _keys,
    p.WORLD_SYMBOLS: _symbols,
}
