"""Beds and respawn anchors."""

from __future__ import annotations

from mcf_lang.nbt import IntArray, Short
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.behaviours.halves import other_half
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.light import is_day
from serve_engine.rules.core.positions import beside, block_of, centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.status import SLEEP_KEYS, is_sleeping
from serve_engine.rules.environment import clocks
from serve_engine.rules.interactions.clicks import BlockClick
from serve_engine.rules.nbt.values import STILL
from serve_engine.rules.physics.explosions import Explosion, explode
from serve_engine.rules.players.respawning import set_spawn_point
from serve_engine.rules.players.statistics import reset_custom
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity
from serve_engine.state.world import END, NETHER, OVERWORLD

_TICKS_TO_SLEEP, _FULL_ANCHOR = 100, 4
_NO_THREAT = ("ghast", "hoglin", "magma_cube", "phantom", "piglin", "shulker", "slime", "zombified_piglin")


def _blow_up(click: BlockClick, pos: BlockPos) -> bool:
    click.level.set(pos, click.level.air)
    blast = Explosion(click.player.dimension, centre_of(pos), 5.0, interaction="block", fire=True)
    explode(click.sim, blast._replace(damage_type="minecraft:bad_respawn_point"))
    return True


def _make_home(click: BlockClick, pos: BlockPos) -> None:
    player = click.player
    set_spawn_point(click.sim.game, player, player.dimension, pos, player.yaw, player.pitch, forced=False)


def lie_down(click: BlockClick) -> bool:
    """A player who cannot sleep has still used the bed, and is told why."""
    sim, player = click.sim, click.player
    head = click.pos if click.state.properties["part"] == "head" else beside(click.pos, other_half(click.state))
    if click.level.get(head).id != click.state.id:
        return True
    if player.dimension in (NETHER, END):
        return _blow_up(click, head)
    if click.is_on("occupied") or click.level.material_beside(head, "up").conducts:
        raise CommandFailed(f"The bed is {'occupied' if click.is_on('occupied') else 'obstructed'}")
    _make_home(click, head)
    if reason := _keeps_awake(click, head):
        sim.output.emit("title", "bed", f"{player.holder} cannot sleep: {reason}", targets=[player.holder])
        return True
    riding.dismount(sim, player)
    click.level.set(head, click.level.having(click.level.get(head), "occupied", True))
    key, *old_keys = SLEEP_KEYS
    place = {key: IntArray(head)} if sim.game.at_least("1.21.5") else dict(zip(old_keys, head, strict=True))
    player.update(SleepTimer=Short(0), Motion=STILL, **place)
    player.move((head[0] + 0.5, head[1] + 0.6875, head[2] + 0.5))
    player.update_hidden(bed=list(head))
    reset_custom(sim, player, "time_since_rest")
    click.count("sleep_in_bed")
    click.trigger("slept_in_bed")
    return True


def _keeps_awake(click: BlockClick, head: BlockPos) -> str | None:
    sim, (x, _, z) = click.sim, centre_of(head)
    if is_day(sim, OVERWORLD):
        return "it is day"
    near = touching(sim, click.player.dimension, grown((x, head[1], z, x, head[1], z), 8, 5, 8))
    monsters = (it for it in near if sim.game.entities[it.type].category == "hostile" and is_alive(it))
    is_threatened = any(it.type.removeprefix("minecraft:") not in _NO_THREAT for it in monsters)
    return "monsters are near" if is_threatened and not click.is_creative else None


def wake(sim: Simulation, player: Entity) -> None:
    level, head = level_of(sim, player.dimension), tuple(player.hidden["bed"])
    player.update_hidden(bed=None)
    player.update(SleepTimer=Short(0), **dict.fromkeys(SLEEP_KEYS))
    if "occupied" in (bed := level.get(head)).properties:
        level.set(head, level.having(bed, "occupied", False))


def tick_sleep(sim: Simulation, player: Entity) -> None:
    world, head = sim.world, tuple(player.hidden["bed"])
    in_bed = "occupied" in world.blocks[player.dimension].get(*head).properties and block_of(player.pos) == head
    if not (is_sleeping(player) and in_bed) or is_day(sim, OVERWORLD):
        wake(sim, player)
        return
    player.update(SleepTimer=Short(min(player.data["SleepTimer"] + 1, _TICKS_TO_SLEEP)))
    present = [
        it for it in world.entities.players.values() if it.dimension == player.dimension and not is_spectator(it)
    ]
    asleep = sum(it.data["SleepTimer"] >= _TICKS_TO_SLEEP for it in present)
    if asleep >= max(len(present) * sim.rule("players_sleeping_percentage") / 100, 1):
        if sim.rule("advance_time"):
            clocks.set_total_ticks(world, OVERWORLD, (clocks.total_ticks(world) // clocks.DAY + 1) * clocks.DAY)
        if sim.rule("advance_weather"):
            world.level["weather"] = "clear"
        for sleeper in (it for it in present if "bed" in it.hidden):
            wake(sim, sleeper)


def charge_anchor(click: BlockClick) -> bool:
    if takes := click.name == "glowstone" and click.number("charges") < _FULL_ANCHOR:
        click.change(charges=click.number("charges") + 1)
        click.sound("block.respawn_anchor.charge")
        click.spend()
    return takes


def use_anchor(click: BlockClick) -> bool:
    if not click.number("charges"):
        return False
    if click.player.dimension != NETHER:
        return _blow_up(click, click.pos)
    _make_home(click, click.pos)
    click.sound("block.respawn_anchor.set_spawn")
    return True
