"""A player's spawn point, and the return to it after death."""

from __future__ import annotations

from collections.abc import Iterable
from math import floor

from mcf_lang.game import Game
from mcf_lang.nbt import Byte, Float, IntArray
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import max_health
from serve_engine.rules.entities.effects import clear_effects
from serve_engine.rules.entities.layouts import layout_of
from serve_engine.rules.entities.status import fall_field
from serve_engine.rules.players.spawn_points import arrive
from serve_engine.state.entities import PLAYER, Entity
from serve_engine.wording import coordinates

_LOST_IN_DEATH = (
    "Motion", "Fire", "Air", "HurtTime", "DeathTime", "AbsorptionAmount", "foodLevel", "foodExhaustionLevel",
    "foodSaturationLevel", "foodTickTimer",
)  # fmt: skip
_SPAWN_KEYS = ("respawn", "SpawnX", "SpawnY", "SpawnZ", "SpawnAngle", "SpawnForced", "SpawnDimension")


def respawn(sim: Simulation, player: Entity) -> None:
    if player.data["Health"] > 0:
        raise CommandFailed(f"{player.holder} is not dead")
    riding.dismount(sim, player)
    clear_effects(sim, player)
    defaults = layout_of(sim.game, PLAYER).defaults
    lost: tuple[str, ...] = _LOST_IN_DEATH
    if not sim.rule("keep_inventory") and not is_spectator(player):
        lost += ("XpLevel", "XpP", "XpTotal", "Score")
    player.update(**{key: defaults[key] for key in lost}, **fall_field(player, 0.0), TicksFrozen=None)
    # Attributes keep their bases from 1.21 on, and never their modifiers.
    if sim.game.at_least("1.21"):
        player.update(attributes=[{"id": it["id"], "base": it["base"]} for it in player.data["attributes"]])
    else:
        player.update(Attributes=[])
    player.update_hidden(
        last_blow=None, attacker=None, attacking_player=None, reported=None, modifiers=None, respawning=None
    )
    player.update_hidden(sneaking=None, sprinting=None, cooldowns=None)
    player.update(Health=Float(max_health(sim, player)))
    _go_to_spawn_point(sim, player)


def set_spawn_point(
    game: Game, player: Entity, dimension: str, pos: Iterable[int], yaw: float, pitch: float, *, forced: bool = True
) -> None:
    if not game.at_least("1.21.5"):
        x, y, z = pos
        player.update(
            SpawnX=x, SpawnY=y, SpawnZ=z, SpawnAngle=Float(yaw), SpawnForced=Byte(forced), SpawnDimension=dimension
        )
        return
    turned = {"yaw": Float(yaw), "pitch": Float(pitch)} if game.at_least("1.21.9") else {"angle": Float(yaw)}
    player.update(respawn={"pos": IntArray(pos), "dimension": dimension, "forced": Byte(forced), **turned})


def _go_to_spawn_point(sim: Simulation, player: Entity) -> None:
    data, start = player.data, sim.server_source()
    point = data.get("respawn", {})
    if "SpawnX" in data:
        point = {"pos": [data.get(f"Spawn{axis}", 0) for axis in "XYZ"], "dimension": data.get("SpawnDimension")}
        point |= {"angle": data.get("SpawnAngle", 0.0), "forced": data.get("SpawnForced")}
    dimension, place = point.get("dimension") or start.dimension, None
    if "pos" in point:
        yaw = point.get("yaw", point.get("angle", 0))
        place = arrive(level_of(sim, dimension), tuple(point["pos"]), yaw, forced=bool(point.get("forced")))
        if place is None:
            lost = f"The spawn point at {coordinates(point['pos'])} is obstructed, or its bed or charge is gone"
            sim.output.emit("chat", "respawn", lost, targets=[player.holder])
            player.update(**dict.fromkeys(_SPAWN_KEYS))
            point = {}
    if place:
        player.move(place, dimension)
    elif home := player.hidden.get("home"):  # A dummy returns to where it was spawned.
        player.move(tuple(home[1]), home[0])
        point = {"yaw": home[2], "pitch": home[3]}
    else:
        player.move((floor(start.pos[0]) + 0.5, start.pos[1], floor(start.pos[2]) + 0.5), start.dimension)
    player.turn(float(point.get("yaw", point.get("angle", 0))), float(point.get("pitch", 0)))
