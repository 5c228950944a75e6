"""How a player joins the world, and leaves it."""

from __future__ import annotations

from hashlib import md5
from uuid import UUID

from msgspec import structs

from mcf_lang.nbt import f32
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.drops import throw
from serve_engine.rules.entities.entity_nbt import finish_loading
from serve_engine.rules.entities.equipment_modifiers import renew_modifiers
from serve_engine.rules.entities.layouts import layout_of
from serve_engine.rules.entities.removal import PlayerLeft, discard
from serve_engine.rules.items.slots import LOOSE
from serve_engine.rules.players.game_modes import set_game_mode
from serve_engine.rules.players.screen import clear_screen
from serve_engine.rules.players.statistics import award_custom, stop_clocks
from serve_engine.state.entities import PLAYER, Entity, EntityState, Vector

_STANDING = [0.0, -0.08 * f32(0.98), 0.0]
"""Gravity leaves whoever stands on the ground with this speed."""
_SAVED = ("advancements", "statistics", "operator", "post_effects", "entered_nether", "dummy", "home")
"""What the game keeps of a player besides the NBT."""


def offline_uuid(name: str) -> str:
    """The UUID that a server without accounts gives a player."""
    return str(UUID(bytes=md5(f"OfflinePlayer:{name}".encode(), usedforsecurity=False).digest(), version=3))


def add_player(
    sim: Simulation,
    name: str,
    pos: Vector | None = None,
    dimension: str | None = None,
    *,
    uuid: str | None = None,
    game_mode: str | None = None,
) -> Entity:
    """Let a player join, by default at the world spawn and in the default game mode."""
    world, layout, start = sim.world, layout_of(sim.game, PLAYER), sim.server_source()
    uuid = uuid or offline_uuid(name)
    if name.lower() in world.entities.players or uuid in world.entities.by_uuid:
        raise CommandFailed(f"The player {name!r} is already in the world")
    state = EntityState(uuid, PLAYER, dimension or start.dimension, pos or start.pos, name=name, data=layout.defaults)
    world.offline.remove(name.lower())
    player = world.entities.add(state)
    finish_loading(sim, player, layout, {}, {})
    set_game_mode(sim, player, game_mode or world.level["defaultGameMode"])
    player.update(previousPlayerGameType=None)
    player.update_hidden(joined=world.time)
    x, y, z = block_of(player.pos)
    if y == player.pos[1] and sim.game.blocks[world.blocks[player.dimension].get(x, y - 1, z).id].full_cube:
        player.update(Motion=_STANDING)
    return player


def join(sim: Simulation, name: str) -> Entity:
    """A player who has been here comes back as they left."""
    world = sim.world
    saved = world.offline.remove(name.lower())
    if saved is None:
        return add_player(sim, name)
    own, *mounts = saved
    if any(mount.uuid in world.entities.by_uuid for mount in mounts):
        own, mounts = structs.replace(own, vehicle=None, passengers=()), []
    kept = {key: own.hidden[key] for key in _SAVED if key in own.hidden}
    player = world.entities.add(structs.replace(own, hidden=kept | {"joined": world.time}))
    for mount in mounts:
        world.entities.add(mount)
    renew_modifiers(sim, player)
    return player


def leave(sim: Simulation, player: Entity) -> None:
    """A mount that carries no other player leaves too, with all that is on it."""
    world = sim.world
    for key in LOOSE.values():
        if key in player.hidden:
            throw(sim, player, player.hidden[key])
    mounts = [member for member in riding.party_of(sim, player) if member is not player]
    if any(member.type == PLAYER for member in mounts):
        mounts = []
    states, links = [mount.state() for mount in mounts], (player.vehicle, player.passengers) if mounts else (None, ())
    stop_clocks(sim, player)
    discard(sim, player)
    for mount in mounts:
        world.entities.remove(mount)
    player.set_riding(*links)
    world.offline[player.holder.lower()] = (player.state(), *states)
    player.set_riding(None, ())
    clear_screen(world, player.holder)


def count_leaving(sim: Simulation, event: PlayerLeft) -> None:
    award_custom(sim, event.player, "leave_game")
