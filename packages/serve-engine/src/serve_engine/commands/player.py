"""Commands on a player's own state: `experience`, `gamemode`, `spawnpoint` and `spectate`."""

from __future__ import annotations

from mcf_lang.arguments.values import Angle
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed
from serve_engine.rules.coordinates import BlockPosition, Rotation, yaw_of
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.movement import Teleporter, require_in_bounds
from serve_engine.rules.entities.names import name_of, names_of
from serve_engine.rules.entities.riding import dismount
from serve_engine.rules.nbt.values import FALSE
from serve_engine.rules.players import experience
from serve_engine.rules.players.game_modes import game_mode, set_game_mode
from serve_engine.rules.players.respawning import set_spawn_point
from serve_engine.rules.selectors import EntityQuery, targets_or_self


@command("experience add <targets> <amount> [unit=*]")
def add_experience(sim: Simulation, targets: EntityQuery, amount: int, unit: str = "points") -> Action:
    give = experience.give_levels if unit == "levels" else experience.give_experience

    def run(source: Source) -> int:
        found = targets.require(source)
        for player in found:
            give(sim, player, amount)
        if source.feedback is not None:
            source.tell(f"Added {amount} {unit} to the experience of {names_of(sim, found)}")
        return len(found)

    return run


@command("experience set <targets> <amount> [unit=*]")
def set_experience(sim: Simulation, targets: EntityQuery, amount: int, unit: str = "points") -> Action:
    assign = experience.set_levels if unit == "levels" else experience.set_points

    def run(source: Source) -> int:
        found = targets.require(source)
        changed = sum(assign(player, amount) for player in found)
        if not changed:
            raise CommandFailed(f"{amount} points would fill the current level: set the level instead")
        if source.feedback is not None:
            source.tell(f"Set the experience of {names_of(sim, found)} to {amount} {unit}")
        return changed if sim.game.at_least("26.3") else len(found)

    return run


@command("experience query <target> unit=*")
def query_experience(target: EntityQuery, unit: str) -> Action:
    def run(source: Source) -> int:
        player = target.one(source)
        amount = experience.xp_level(player) if unit == "levels" else experience.xp_points(player)
        source.tell(f"{player.holder} has {amount} {unit} of experience", f"experience.query.{unit}", player, amount)
        return amount

    return run


@command("gamemode <mode> [<targets>]")
def change_game_mode(sim: Simulation, mode: str, targets: EntityQuery | None = None) -> Action:
    def run(source: Source) -> int:
        found = targets_or_self(targets, source, players=True)
        changed = [player for player in found if set_game_mode(sim, player, mode)]
        for player in changed:
            if mode == "spectator":
                dismount(sim, player)
            elif player.data["abilities"].get("flying") and sim.game.at_least("1.21.11"):
                from serve_engine.rules.physics.terrain import terrain_of

                # Less than a block above the ground, the flight ends.
                terrain, box = terrain_of(sim, player.dimension), bounding_box(sim, player)
                if terrain.is_free(box) and not terrain.is_free((box[0], box[1] - 1, *box[2:])):
                    player.update(abilities=player.data["abilities"] | {"flying": FALSE})
            source.tell(f"{player.holder} is now in {mode} mode")
        return len(changed)

    return run


@command("spawnpoint [<targets> [<pos> [<angle:angle>|<rotation>]]]")
def set_spawn(
    sim: Simulation,
    targets: EntityQuery | None = None,
    pos: BlockPosition | None = None,
    angle: Angle | None = None,
    rotation: Rotation | None = None,
) -> Action:
    def run(source: Source) -> int:
        found = targets_or_self(targets, source, players=True)
        x, y, z = pos(source) if pos else block_of(source.pos)
        require_in_bounds((x, y, z))
        yaw, pitch = rotation(source) if rotation else (0.0, 0.0)
        if angle:
            yaw = yaw_of(angle, source)
        for player in found:
            set_spawn_point(sim.game, player, source.dimension, (x, y, z), wrap_degrees(yaw), max(-90, min(pitch, 90)))
        source.tell(f"The spawn point of {names_of(sim, found)} is now {x} {y} {z} in {source.dimension}")
        return len(found)

    return run


@command("spectate [<target> [<spectator>]]")
def spectate(sim: Simulation, target: EntityQuery | None = None, spectator: EntityQuery | None = None) -> Action:
    def run(source: Source) -> int:
        camera = target.one(source) if target else None
        player = spectator.one(source) if spectator else source.require_player()
        if camera is player:
            raise CommandFailed("A player cannot spectate themselves")
        if game_mode(player) != "spectator":
            raise CommandFailed(f"{player.holder} is not a spectator")
        player.update_hidden(camera=camera.uuid if camera else None)
        if camera:
            Teleporter(sim).send(player, camera.dimension, camera.pos, None)
            sim.world.entities.awake[player.uuid] = player
        source.tell(f"{player.holder} now spectates {name_of(sim, camera) if camera else 'nothing'}")
        return 1

    return run
