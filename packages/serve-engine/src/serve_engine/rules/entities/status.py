"""Small facts that an entity's data holds, under whichever keys its version saves."""

from __future__ import annotations

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Float, Tag, f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.entities import Entity

SLEEP_KEYS = ("sleeping_pos", "SleepingX", "SleepingY", "SleepingZ")
LEAD_KEYS = ("leash", "Leash")


def ticks_lived(sim: Simulation, entity: Entity) -> int:
    return int(sim.world.time - entity.hidden.get("joined", 0))


def has_ability(entity: Entity, name: str) -> bool:
    """False for all but players."""
    return "abilities" in entity.data and bool(entity.data["abilities"].get(name))


def is_sleeping(entity: Entity) -> bool:
    return "sleeping_pos" in entity.data or "SleepingX" in entity.data


def lead_key(game: Game) -> str:
    return "leash" if game.at_least("1.20.5") else "Leash"


def lead_of(entity: Entity) -> Tag | None:
    """What names the holder or the fence."""
    return entity.data.get("leash", entity.data.get("Leash"))


def fall_field(entity: Entity, distance: float) -> Compound:
    return {"fall_distance": distance} if "fall_distance" in entity.data else {"FallDistance": Float(f32(distance))}
