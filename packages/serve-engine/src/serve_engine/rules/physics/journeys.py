"""The advancement triggers that follow a player's fall or rise."""

from __future__ import annotations

from mcf_lang.nbt import Compound
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.physics.bodies import Body
from serve_engine.state.entities import Entity, EntityState


def note_blast(player: Entity, cause: Entity | None) -> None:
    """What exploded is gone by the time that the player falls, so enough of it is kept to test it."""
    blast: Compound = {"at": list(player.pos)}
    if cause:
        blast["cause"] = {
            "uuid": cause.uuid,
            "type": cause.type,
            "pos": list(cause.pos),
            "tags": list(cause.tags),
            "data": cause.data,
        }
    player.update_hidden(blast=blast)


def _start_falling(body: Body) -> None:
    sim, player = body.sim, body.entity
    if (blast := player.hidden.get("blast")) is None:
        return
    player.update_hidden(blast=None)
    if blast["at"][1] <= body.start[1]:
        cause = None
        if kept := blast.get("cause"):
            state = EntityState(
                kept["uuid"],
                kept["type"],
                player.dimension,
                tuple(kept["pos"]),
                tags=dict.fromkeys(kept["tags"]),
                data=kept["data"],
            )
            cause = sim.world.entities.phantom(state)
        sim.trigger(player, "minecraft:fall_after_explosion", start=tuple(blast["at"]), entity=cause)


def follow_journey(body: Body) -> None:
    """For a body that is committed."""
    sim, player = body.sim, body.entity
    fell_from, rose_from = player.hidden.get("fell_from"), player.hidden.get("rose_from")
    if body.fall > 0 and fell_from is None:
        player.update_hidden(fell_from=list(body.start))
        _start_falling(body)
    elif fell_from is not None and not body.fall:
        player.update_hidden(fell_from=None)
        sim.trigger(player, "minecraft:fall_from_height", start=tuple(fell_from))
    if "minecraft:levitation" in active_effects(player):
        body.restless = True
        if rose_from is None:
            rose_from = {"pos": list(body.start), "time": sim.world.time - 1}
            player.update_hidden(rose_from=rose_from)
        ticks = sim.world.time - rose_from["time"]
        sim.trigger(player, "minecraft:levitation", start=tuple(rose_from["pos"]), amount=ticks)
    elif rose_from is not None:
        player.update_hidden(rose_from=None)
