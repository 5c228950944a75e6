"""The ticks between a death and the removal or respawn."""

from __future__ import annotations

from mcf_lang.nbt import Short
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities.attributes import SLIMES
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.players.respawning import respawn
from serve_engine.state.entities import PLAYER, Entity

_DEATH_TICKS = 20
_PARTING_EFFECTS = ids("oozing weaving wind_charged")


def tick_dying(sim: Simulation, entity: Entity) -> bool:
    """Whether it needs the next tick even if nothing changes. A dead player stays until a respawn."""
    if "respawning" in entity.hidden:
        respawn(sim, entity)
        return False
    ticks = entity.data["DeathTime"] + 1
    if ticks <= _DEATH_TICKS:
        entity.update(DeathTime=Short(ticks))
    if ticks >= _DEATH_TICKS and entity.type != PLAYER:
        if not _PARTING_EFFECTS.isdisjoint(active_effects(entity)):
            sim.left_out("What oozing, weaving and wind charged leave behind at a death is not modelled")
        discard(sim, entity)
        if entity.type in SLIMES and entity.data["Size"] > 0:
            _split(sim, entity)
    return entity.type == PLAYER


def _split(sim: Simulation, slime: Entity) -> None:
    size, (x, y, z) = slime.data["Size"] + 1, slime.pos
    inherited = {key: slime.data.get(key) for key in ("CustomName", "NoAI", "Invulnerable", "PersistenceRequired")}
    inherited["Tags"] = list(slime.tags) if sim.game.at_least("1.21.2") else None
    nbt = {key: tag for key, tag in inherited.items() if tag} | {"Size": size // 2 - 1}
    for index in range(sim.world.random.randint(2, 4)):
        pos = x + (index % 2 - 0.5) * size / 4, y + 0.5, z + (index // 2 - 0.5) * size / 4
        spawn(sim, slime.type, slime.dimension, pos, nbt)
