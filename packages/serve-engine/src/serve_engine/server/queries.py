"""The methods that only look."""

from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from mcf_lang.nbt import Tag, to_json, to_snbt
from mcf_lang.syntax import split_lines
from serve_client import protocol as p
from serve_engine.errors import LimitExceeded, ResourceMissing
from serve_engine.rules.blocks.block_entities import read_block_nbt
from serve_engine.rules.core.output import Ring
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.entity_nbt import read_nbt
from serve_engine.rules.nbt.paths import Path
from serve_engine.session.inputs import BadInput, resource_id
from serve_engine.session.lookups import find_entity, parsed
from serve_engine.session.session import Session
from serve_engine.session.shapes import weigh
from serve_engine.session.trace_log import traces_since
from serve_engine.state.world import OVERWORLD

MAX_SYMBOLS = 2_000
MAX_VALUE_WEIGHT = 2_000_000
_Entry = TypeVar("_Entry")


def state(session: Session, _: p.NoParams) -> p.State:
    return session.state()


def outputs(session: Session, params: p.PageParams) -> p.OutputPage:
    return p.OutputPage(*_page(session.engine.sim.output.log, params))


def traces(session: Session, params: p.PageParams) -> p.TracePage:
    total, found = session.engine.traces.total, traces_since(session, params.from_)
    return p.TracePage(max(params.from_, total - len(found)), total, found)


def event_traces(session: Session, params: p.PageParams) -> p.EventTracePage:
    return p.EventTracePage(*_page(session.event_traces, params))


def _page(log: Ring[_Entry], params: p.PageParams) -> tuple[int, int, list[_Entry]]:
    """A page that would begin at an entry which is no longer kept begins at the oldest that is."""
    start = max(params.from_, log.total - len(log.entries))
    return start, log.total, log.since(start)


def resources(session: Session, _: p.NoParams) -> p.Resources:
    return session.catalog.listing()


def function_source(session: Session, params: p.IdParams) -> p.FunctionText:
    id = resource_id(params.id)
    if (resource := session.engine.sim.index.get("function", id)) is None:
        raise ResourceMissing(f"There is no function {id}")
    lines = (line.text for line in split_lines(resource.read_text()) if line.kind != "comment")
    return p.FunctionText(id, "\n".join(lines), resource.file)


def world_symbols(session: Session, _: p.NoParams) -> p.WorldSymbols:
    world = session.engine.world
    return p.WorldSymbols(
        objectives=_some(world.scoreboard.objectives),
        holders=_some(world.scoreboard.holders),
        teams=_some(world.teams),
        tags=_some(world.entities.by_tag.groups),
        bossbars=_some(world.bossbars),
        storages=_some(world.storage.roots),
        players=_some(player.holder for player in world.entities.players.values()),
    )


def _some(names: Iterable[str]) -> list[str]:
    return sorted(islice(names, MAX_SYMBOLS))


def get_score(session: Session, params: p.ScoreParams) -> p.ScoreValue:
    holder = params.holder
    if holder.startswith("@"):
        entity = find_entity(session.engine.sim, holder)
        holder = entity.holder if entity else ""
    return p.ScoreValue(session.engine.world.scoreboard.objective(params.objective).get(holder))


def get_data(session: Session, params: p.DataParams) -> p.DataValue:
    """A path that matches several values gives them as a list."""
    found = _find_data(session.engine.sim, params)
    if not found:
        return p.DataValue(False)
    tag = found[0] if len(found) == 1 else found
    if weigh(tag, MAX_VALUE_WEIGHT) > MAX_VALUE_WEIGHT:
        raise LimitExceeded(f"The data holds more than {MAX_VALUE_WEIGHT:,} values. Ask for a part of it with a path")
    return p.DataValue(True, to_json(tag), to_snbt(tag, session.engine.game))


def data_keys(session: Session, params: p.DataParams) -> p.DataKeys:
    compounds = (tag for tag in _find_data(session.engine.sim, params)[:MAX_SYMBOLS] if isinstance(tag, dict))
    return p.DataKeys(_some({key for compound in compounds for key in islice(compound, MAX_SYMBOLS)}))


def _find_data(sim: Simulation, params: p.DataParams) -> list[Tag]:
    root: Tag | None
    if sum(target is not None for target in (params.storage, params.entity, params.block)) != 1:
        raise BadInput("Name one storage, entity or block")
    if params.storage is not None:
        root = sim.world.storage.get(resource_id(params.storage))
    elif params.block is not None:
        root = read_block_nbt(sim, OVERWORLD, params.block)
    else:
        entity = find_entity(sim, params.entity or "")
        root = read_nbt(sim, entity) if entity else None
    if root is None:
        return []
    return Path(parsed(sim.game, "minecraft:nbt_path", params.path)).find(root) if params.path else [root]
