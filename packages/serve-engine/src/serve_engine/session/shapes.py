"""The world's values as JSON. Snapshots and diffs both take their shapes from here, so the two agree."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import fields, is_dataclass
from functools import cache
from typing import Any

from mcf_lang.nbt import Tag, to_json, wrap
from serve_client.protocol import Diff, Json
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.environment.clocks import DAY
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, EntityState

Entries = dict[tuple[str, ...], Any]
"""JSON values by their place in a snapshot."""


def key_text(key: object) -> str:
    return ",".join(map(key_text, key)) if isinstance(key, tuple) else str(key)


def pointer(*keys: object) -> str:
    path = ""
    for key in keys:
        path += "/" + (key if isinstance(key, str) else key_text(key)).replace("~", "~0").replace("/", "~1")
    return path


def diff_of(path: str, before: Any, after: Any) -> Diff:
    return Diff(path, "added" if before is None else "removed" if after is None else "changed", before, after)


def weigh(tag: Tag, limit: int) -> int:
    """Roughly the number of values in a tag. Counting stops past `limit`: shared parts can make a tag immense."""
    weight, pending = 1, [tag]
    while pending and weight <= limit:
        tag = pending.pop()
        if isinstance(tag, str):
            weight += len(tag) >> 4
        elif isinstance(tag, dict | list) and (weight := weight + len(tag)) <= limit:
            pending += (*tag, *tag.values()) if isinstance(tag, dict) else tag
    return weight


def block_json(pos: BlockPos, state: BlockState) -> Json:
    return {"id": state.id, "x": pos[0], "y": pos[1], "z": pos[2], "properties": state.properties}


def entity_outline(entity: Entity | EntityState) -> Json:
    """What an entity has besides its NBT."""
    x, y, z = entity.pos
    outline = {
        "uuid": entity.uuid, "type": entity.type, "name": entity.name, "x": x, "y": y, "z": z,
        "dimension": entity.dimension, "yaw": entity.yaw, "pitch": entity.pitch, "vehicle": entity.vehicle,
        "passengers": list(entity.passengers), "tags": sorted(entity.tags),
    }  # fmt: skip
    return {key: value for key, value in outline.items() if value is not None}


def table_entries(table: str, key: Any, value: Any) -> Entries:
    """One row of one of the world's tables."""
    if value is None:
        return {}
    if table == "level":
        if key == "dayTime":
            return {("dayTime",): value % DAY, **({("day",): value // DAY} if value // DAY else {})}
        return {(key,): _json(value)}
    if table == "objectives":
        details = {"name": key, **_json(value), "displayName": plain(value.display_name)}
        return {(table, key): value.criteria, ("objectiveDetails", key): details}
    return {(table, key_text(key)): _ROWS[table](key, value) if table in _ROWS else _json(value)}


def _json(value: Any) -> Any:
    if type(value) in (str, int, bool):
        return value
    if is_dataclass(value):
        value = {_camel(field.name): getattr(value, field.name) for field in fields(value)}
    if isinstance(value, Mapping):
        return {key: _json(member) for key, member in value.items() if member is not None}
    if isinstance(value, tuple | list):
        return [_json(element) for element in value]
    return to_json(value)


@cache
def _camel(name: str) -> str:
    first, *rest = name.split("_")
    return first + "".join(map(str.title, rest))


def _word(value: Any) -> str:
    return str(value).lower() if isinstance(value, int) else plain(value)


_ROWS: dict[str, Callable[[Any, Any], Any]] = {
    "gamerules": lambda name, value: _word(value),
    "scheduled": lambda key, order: {"function": key[1], "dueTick": key[0]},
    "randomSequences": lambda id, state: wrap(state[0], 64),
    "forcedChunks": lambda key, _: {"x": key[1], "z": key[2], "dimension": key[0]},
    "biomes": lambda key, id: {**dict(zip("xyz", key[1], strict=True)), "biome": id, "dimension": key[0]},
    "bossbars": lambda id, bar: {"id": id, **_json(bar), "name": plain(bar.name)},
    "teams": lambda name, team: {
        "name": name,
        "displayName": plain(team.display_name),
        "options": {option: _word(value) for option, value in team.options.items()},
    },
}
