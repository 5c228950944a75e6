"""The whole world as one JSON value."""

import msgspec

from mcf_lang.nbt import to_json
from serve_client import protocol as p
from serve_engine.errors import LimitExceeded
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.border import border
from serve_engine.session.encoding import to_json_bytes
from serve_engine.session.entity_json import entity_json, player_json
from serve_engine.session.session import Session
from serve_engine.session.shapes import block_json, table_entries, weigh
from serve_engine.session.trace_log import traces_since
from serve_engine.state.journal import Table
from serve_engine.state.world import OVERWORLD, World

DEFAULT_MAX_BYTES = 50_000_000
_LEAST_BLOCK_BYTES = 60
_BYTES_FOR_A_VALUE = 50
_MAPS = ("objectives", "bossbars", "gamerules", "randomSequences", "teams")
# These are lists on the wire, in the order of these fields.
_LISTS = {
    "objectiveDetails": ("name",),
    "scheduled": ("dueTick", "function"),
    "forcedChunks": ("z", "x"),
    "biomes": ("y", "z", "x"),
}


def snapshot(session: Session, _: p.NoParams) -> msgspec.Raw:
    return msgspec.Raw(_encoded(session))


def snapshot_string(session: Session, _: p.NoParams) -> p.SnapshotString:
    return p.SnapshotString(msgspec.json.format(_encoded(session), indent=2).decode())


def _encoded(session: Session) -> bytes:
    encoded = to_json_bytes(with_logs(session, world_json(session.engine.sim)))
    _require_fit(session.engine.sim, len(encoded))
    return encoded


def with_logs(session: Session, world: p.Json) -> p.Json:
    engine = session.engine
    logs = {
        "outputs": list(engine.sim.output.log.entries),
        "traces": traces_since(session, 0),
        "playerEventTraces": list(session.event_traces.entries),
    }
    return world | logs


def world_json(sim: Simulation) -> p.Json:
    world, board = sim.world, sim.world.scoreboard
    _require_small_world(sim)
    tables = _tables(sim.world)
    for team in tables["teams"].values():
        team["members"] = []
    for holder, team in tables.pop("teamMembers", {}).items():
        tables["teams"][team]["members"].append(holder)
    scores = {name: board.objective(name).scores for name in sorted(board.objectives)}
    entities = sorted(world.entities, key=lambda entity: (entity.type, entity.uuid))
    return {
        "worldSpawn": {"x": 0, "y": 0, "z": 0, "dimension": OVERWORLD, "forced": False},
        **tables,
        "worldBorder": border(sim, OVERWORLD),
        "scoreboardDisplays": [{"slot": slot, "objective": name} for slot, name in sorted(board.displays.items())],
        "scores": {
            name: {holder: held[holder].value for holder in sorted(held)} for name, held in scores.items() if held
        },
        "storage": {id: to_json(root) for id, root in sorted(world.storage.roots.items()) if root},
        "entities": [entity_json(sim, entity) for entity in entities],
        "players": {entity.name: player_json(sim, entity) for entity in entities if entity.name},
        "blocks": _blocks(sim.world),
        "version": sim.game.version,
    }


def _tables(world: World) -> p.Json:
    tables: p.Json = {name: {} for name in (*_MAPS, *_LISTS)}
    for table in world.stores:
        if isinstance(table, Table) and table.journal and table is not world.block_entities:
            for key, value in sorted(table.rows.items(), key=lambda row: row[0]):
                for (first, *rest), entry in table_entries(table.name, key, value).items():
                    if rest:
                        tables.setdefault(first, {})[rest[0]] = entry
                    else:
                        tables[first] = entry
    for name, order in _LISTS.items():
        tables[name] = sorted(tables[name].values(), key=lambda row: [row[field] for field in order])
    return tables


def _blocks(world: World) -> list[p.Json]:
    """Only a block outside the overworld names its dimension."""
    data, blocks = world.block_entities.rows, []
    for name, dimension in sorted(world.blocks.dimensions.items(), key=lambda item: (item[0] != OVERWORLD, item[0])):
        elsewhere = {} if name == OVERWORLD else {"dimension": name}
        for pos, state in sorted(dimension, key=lambda block: (block[0][1], block[0][2], block[0][0])):
            blocks.append({**block_json(pos, state), "nbt": to_json(data.get((name, pos), {})), **elsewhere})
    return blocks


def _require_small_world(sim: Simulation) -> None:
    """Refuse a world that cannot fit before taking the time to spell it out."""
    world = sim.world
    sections = (section for dimension in world.blocks.dimensions.values() for section in dimension.sections.values())
    _require_fit(sim, sum(len(section) - section.count(0) for section in sections) * _LEAST_BLOCK_BYTES)
    tags = [*world.storage.roots.values(), *world.block_entities.rows.values(), *(it.data for it in world.entities)]
    most = max(_limit(sim), DEFAULT_MAX_BYTES) // _BYTES_FOR_A_VALUE
    if weigh(tags, most) > most:
        raise LimitExceeded(f"A snapshot holds at most {most:,} NBT values. Ask for single values instead")


def _limit(sim: Simulation) -> int:
    return sim.limits.max_snapshot_bytes or DEFAULT_MAX_BYTES


def _require_fit(sim: Simulation, size: int) -> None:
    if size > _limit(sim):
        raise LimitExceeded(
            f"A snapshot of this world is larger than the limit of {_limit(sim):,} bytes (maxSnapshotBytes). "
            "Ask for single values instead"
        )
