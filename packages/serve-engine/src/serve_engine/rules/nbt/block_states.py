"""A block state as NBT. From 26.3 its keys have other names, and it may be its id alone."""

from __future__ import annotations

from collections.abc import Mapping

from mcf_lang.game import Game, namespaced
from mcf_lang.nbt import Compound, Tag
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.blocks import BlockState


def state_tag(game: Game, state: BlockState) -> Compound:
    name, properties = ("id", "properties") if game.at_least("26.3") else ("Name", "Properties")
    return {name: state.id, **({properties: dict(state.properties)} if state.properties else {})}


def written_state(tag: Tag) -> tuple[str, Compound]:
    """The id and the properties, whether or not they exist."""
    given = tag if isinstance(tag, dict) else {"id": tag}
    properties = given.get("Properties") or given.get("properties")
    return namespaced(str(given.get("Name") or given.get("id"))), properties if isinstance(properties, dict) else {}


def known_state(sim: Simulation, id: str, properties: Mapping[str, Tag]) -> BlockState:
    """The game passes over a property or a value that the block does not have, and an unknown block is air."""
    palette, facts = sim.world.blocks.palette, sim.game.blocks.get(id)
    if facts is None:
        return palette.states[0]
    return palette.state(
        id, {key: value for key, value in properties.items() if value in facts.properties.get(key, ())}
    )


def read_state(sim: Simulation, tag: Tag) -> BlockState:
    return known_state(sim, *written_state(tag))
