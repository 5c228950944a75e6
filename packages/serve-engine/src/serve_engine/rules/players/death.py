"""What a player's death says, and what it leaves behind."""

from __future__ import annotations

from math import floor

from mcf_lang.nbt import IntArray, Short
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.damage import PlayerDeath
from serve_engine.rules.entities.drops import drop_experience, throw, vanishes_on_death
from serve_engine.rules.entities.names import name_of
from serve_engine.rules.players.experience import xp_level
from serve_engine.rules.players.statistics import reset_custom
from serve_engine.state.entities import Entity
from serve_engine.state.world import World


def player_dies(sim: Simulation, death: PlayerDeath) -> None:
    player, killer = death.victim, death.killer
    if sim.rule("show_death_messages"):
        blame = f" at the hands of {name_of(sim, killer)}" if killer else ""
        if readers := _told_of_death(sim.world, player):
            sim.output.emit("chat", "death", f"{player.holder} met their end{blame}", targets=readers)
    if not sim.rule("keep_inventory") and not is_spectator(player):
        carried = [*player.data["Inventory"], *player.data.get("equipment", {}).values()]
        for stack in carried:
            if not vanishes_on_death(sim, stack):
                throw(sim, player, stack, scattered=True)
        drop_experience(sim, player, min(7 * xp_level(player), 100))
        player.update(Inventory=[], equipment=None)
    place = {"dimension": player.dimension, "pos": IntArray(map(floor, player.pos))}
    player.update(LastDeathLocation=place, Fire=Short(0))
    if sim.rule("immediate_respawn"):  # The rule counts now. The player's client answers on the next tick.
        player.update_hidden(respawning=1)
    for name in ("time_since_death", "time_since_rest"):
        reset_custom(sim, player, name)


def _told_of_death(world: World, player: Entity) -> list[str]:
    everyone, team = [it.holder for it in world.entities.players.values()], world.team_of.get(player.holder)
    visibility = "always" if team is None else world.teams[team].options.get("deathMessageVisibility", "always")
    if visibility in ("always", "never"):
        return everyone if visibility == "always" else []
    to_own_team = visibility == "hideForOtherTeams"
    return [name for name in everyone if name != player.holder and (world.team_of.get(name) == team) == to_own_team]
