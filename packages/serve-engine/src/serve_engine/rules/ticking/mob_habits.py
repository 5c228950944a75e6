"""Mobs do not spawn, despawn, burn by day, pick things up or get into boats here. This says so when one would."""

from __future__ import annotations

import re
from collections.abc import Iterable
from functools import cache
from itertools import repeat
from math import dist

from mcf_lang.game import Game
from serve_engine.rules.blocks.light import Lighting, is_day
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import at_eyes, bounding_box, is_alive
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.kinds import BOATS, ITEM
from serve_engine.rules.entities.nearby import grown, living_touching, touching
from serve_engine.rules.entities.status import LEAD_KEYS, ticks_lived
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.physics.bodies import Body
from serve_engine.state.entities import Entity, Vector
from serve_engine.state.world import END, OVERWORLD
from serve_engine.wording import coordinates

TICKS_BETWEEN_LOOKS = 20
_DESPAWNING, _PICKING_UP, _BOARDING = "despawning", "mobs picking up", "boarding"
_BURNING, _SPAWNING = "sunburn", "natural spawning"
_TICKS_TO_CATCH_FIRE, _SPAWNING_PERIOD = 100, 1200
_NEAR, _FAR, _IDLE_TICKS = 32, 128, 600
_RANGES = {
    **dict.fromkeys(("cod", "pufferfish", "salmon", "tropical_fish"), 64),
    **dict.fromkeys(("axolotl", "bat", "dolphin", "glow_squid", "squid", "hoglin", "phantom", "slime"), _FAR),
    **dict.fromkeys(("elder_guardian", "ender_dragon", "shulker", "warden", "wither"), 0),
}
"""Where it is not that of the category: monsters despawn, and others stay."""
_KEPT_BY = ("PersistenceRequired", "FromBucket", *LEAD_KEYS, "carriedBlockState", "RaidId")
_WANTS = {
    "minecraft:villager": re.compile(r"minecraft:(bread|potato|carrot|wheat|beetroot|\w+_seeds|pitcher_pod)"),
    "minecraft:panda": re.compile(r"minecraft:(bamboo|cake)"),
}


@cache
def _despawn_range(game: Game, type: str) -> int:
    return _RANGES.get(type.removeprefix("minecraft:"), _FAR if game.entities[type].category == "hostile" else 0)


def _places_of_players(sim: Simulation) -> dict[str, list[Vector]]:
    """By dimension, without spectators."""
    places: dict[str, list[Vector]] = {}
    for player in sim.world.entities.players.values():
        if not is_spectator(player):
            places.setdefault(player.dimension, []).append(player.pos)
    return places


def _would_despawn(sim: Simulation, mob: Entity, places: dict[str, list[Vector]]) -> bool:
    limit = _despawn_range(sim.game, mob.type)
    watchers = places.get(mob.dimension)
    if not limit or mob.vehicle or not watchers:
        return False
    nearest = min(map(dist, watchers, repeat(mob.pos))) if len(watchers) > 1 else dist(watchers[0], mob.pos)
    if nearest <= _NEAR or any(map(mob.data.get, _KEPT_BY)):
        return False
    return nearest > limit or (not mob.data.get("NoAI") and ticks_lived(sim, mob) > _IDLE_TICKS)


def _would_burn(sim: Simulation, mob: Entity) -> bool:
    if ticks_lived(sim, mob) < _TICKS_TO_CATCH_FIRE or not (mob.ticking and is_alive(mob)):
        return False
    if "head" in worn(mob) or mob.data["Invulnerable"] or "minecraft:fire_resistance" in active_effects(mob):
        return False
    if mob.dimension == END or not is_day(sim, mob.dimension):
        return False
    if not Lighting(sim, mob.dimension).sees_sky(block_of(at_eyes(sim, mob, mob.pos))):
        return False
    body = Body(sim, mob)
    return not (body.water or body.terrain.is_rained_on(mob.pos))


def _mention_sunburn(sim: Simulation, mobs: Iterable[Entity]) -> None:
    if mob := next((mob for mob in mobs if _would_burn(sim, mob)), None):
        what = f"{_naming(mob)} would be on fire by now, unless it had a helmet or a roof"
        sim.left_out(f"Mobs do not burn by day here. In the game, {what}", _BURNING)


def _mention_spawning(sim: Simulation) -> None:
    world = sim.world
    may_spawn = sim.rule("spawn_mobs") and world.level["difficulty"] != "peaceful" and world.ground == "flat"
    is_watched = any(it.dimension == OVERWORLD and not is_spectator(it) for it in world.entities.players.values())
    if may_spawn and is_watched and not is_day(sim, OVERWORLD):
        sim.left_out("No mob spawns by itself here. In the game, monsters would come in the dark", _SPAWNING)


def _wants(mob: Entity, id: str) -> bool:
    if mob.type == "minecraft:allay":
        return bool(worn(mob).get("mainhand", {}).get("id") == id)
    return mob.type not in _WANTS or _WANTS[mob.type].fullmatch(id) is not None


def _would_pick_up(sim: Simulation, mob: Entity) -> bool:
    if not (mob.data.get("CanPickUpLoot") and sim.rule("mob_griefing")):
        return False
    items = touching(sim, mob.dimension, grown(bounding_box(sim, mob), 1.0, 0.0, 1.0), [ITEM])
    return any("Item" in it.data and not it.data["PickupDelay"] and _wants(mob, it.data["Item"]["id"]) for it in items)


def mention_habits(sim: Simulation, mobs: Iterable[Entity]) -> None:
    said, has_items = sim.world.left_out.rows, ITEM in sim.world.entities.by_type.groups
    places = _places_of_players(sim)
    for mob in mobs:
        if _DESPAWNING not in said and _would_despawn(sim, mob, places) and mob.ticking:
            why = "is far from every player and would go, unless it had PersistenceRequired"
            sim.left_out(f"Mobs do not despawn here. In the game, {_naming(mob)} {why}", _DESPAWNING)
        if has_items and _PICKING_UP not in said and _would_pick_up(sim, mob) and mob.ticking and is_alive(mob):
            what = f"{_naming(mob)} might take the item beside it"
            sim.left_out(f"Mobs pick nothing up here. In the game, {what}", _PICKING_UP)


def mention_all_habits(sim: Simulation) -> None:
    groups, said, now = sim.world.entities.by_type.groups, sim.world.left_out.rows, sim.world.time
    if not now % _SPAWNING_PERIOD and _SPAWNING not in said:
        _mention_spawning(sim)
    is_time_for_sun = not now % _TICKS_TO_CATCH_FIRE
    for type, group in groups.items():
        if is_time_for_sun and _BURNING not in said and type in sim.vanilla_tag("entity_type", "burn_in_daylight"):
            _mention_sunburn(sim, group.values())
        if sim.game.entities[type].mob and (ITEM in groups or _despawn_range(sim.game, type)):
            mention_habits(sim, group.values())
        elif type in BOATS and _BOARDING not in said:
            for boat in group.values():
                _mention_boarding(sim, boat)


def _mention_boarding(sim: Simulation, boat: Entity) -> None:
    if boat.passengers or not boat.ticking:
        return
    for other in living_touching(sim, boat.dimension, grown(bounding_box(sim, boat), 0.2, -0.01, 0.2)):
        if sim.game.entities[other.type].mob and not other.vehicle:
            sim.left_out(f"Boats take nobody in here. In the game, {_naming(other)} might get in", _BOARDING)


def _naming(mob: Entity) -> str:
    return f"the {mob.type} at {coordinates(block_of(mob.pos))}"
