"""The entity that an item becomes, whether a hand or a dispenser sets it down."""

from __future__ import annotations

from mcf_lang.nbt import Compound, Float
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.entity_nbt import write_field
from serve_engine.rules.entities.layouts import layout_of
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.items.traits import custom_name, item_data
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.nbt.values import read_id
from serve_engine.state.entities import Entity, Vector


def entity_data(stack: Stack) -> Compound:
    data = item_data(stack, "entity_data", "EntityTag")
    return data if type(data) is dict else {}


def egg_type(sim: Simulation, stack: Stack) -> str:
    named = read_id(sim, entity_data(stack).get("id"))
    facts = sim.game.entities.get(named or "")
    return facts.id if facts and facts.summonable else str(stack["id"]).removesuffix("_spawn_egg")


def spawn_from(
    sim: Simulation, stack: Stack, type: str, dimension: str, pos: Vector, yaw: float, nbt: Compound | None = None
) -> Entity:
    """With the name and the data that the item carries. A `Pos` in that data wins, as in the game."""
    name, own = custom_name(stack), entity_data(stack)
    data = {"Rotation": [Float(yaw), Float(0)], **(nbt or {}), **({"CustomName": name} if name else {})}
    data |= {key: tag for key, tag in own.items() if key not in ("id", "UUID", "Passengers")}
    if sim.game.at_least("1.21.5") and (custom := item_data(stack, "custom_data", "")):
        data.setdefault("data", custom)
    for id, value in stack.get("components", {}).items():
        if id.startswith(f"{type}/"):
            if id.endswith("/variant") and "variant" in layout_of(sim.game, type).defaults:
                data["variant"] = value
            else:
                sim.unsupported(f"The component {id} is not given to the entity that an item becomes")
    entity = spawn(sim, type, dimension, pos, data)
    if "Pos" in own:
        write_field(sim, entity, "Pos", own["Pos"])
    return entity
