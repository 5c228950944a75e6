"""Players collect the items, experience orbs and arrows that lie around them."""

from __future__ import annotations

from mcf_lang.game import Box
from mcf_lang.nbt import Byte
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.body import bounding_box, is_alive
from serve_engine.rules.entities.enchanted_values import OrbTaken, enchanted_gear
from serve_engine.rules.entities.entity_nbt import named_by
from serve_engine.rules.entities.kinds import ARROWS, ITEM, ORB, TRIDENT
from serve_engine.rules.entities.nearby import touching
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.riding import vehicle_of
from serve_engine.rules.items import inventory
from serve_engine.rules.nbt import stacks
from serve_engine.rules.players.experience import give_experience
from serve_engine.rules.players.game_modes import game_mode
from serve_engine.rules.players.statistics import award_statistic, criterion_of
from serve_engine.state.entities import Entity

PICKED_UP = frozenset({ITEM, ORB, *ARROWS})
ANYONE, CREATIVE_ONLY = Byte(1), Byte(2)
_TICKS_FOR_AN_ORB = 2


def pick_up(sim: Simulation) -> None:
    for player in list(sim.world.entities.players.values()):
        if is_alive(player) and not is_spectator(player):
            near = touching(sim, player.dimension, _reach(sim, player), PICKED_UP, reach=0.5)
            for item in [it for it in near if it.type == ITEM]:
                _take_item(sim, player, item)
            if orb := next((it for it in near if it.type == ORB and it.present), None):
                _take_orb(sim, player, orb)
            for arrow in [it for it in near if it.type in ARROWS and it.present]:
                _take_arrow(sim, player, arrow)


def _reach(sim: Simulation, player: Entity) -> Box:
    x1, y1, z1, x2, y2, z2 = own = bounding_box(sim, player)
    vehicle = vehicle_of(sim, player)
    if vehicle is None:
        return x1 - 1, y1 - 0.5, z1 - 1, x2 + 1, y2 + 0.5, z2 + 1
    carrier = bounding_box(sim, vehicle)
    x1, y1, z1, x2, y2, z2 = *map(min, own[:3], carrier[:3]), *map(max, own[3:], carrier[3:])
    return x1 - 1, y1, z1 - 1, x2 + 1, y2, z2 + 1


def _take_item(sim: Simulation, player: Entity, item: Entity) -> None:
    data = item.data
    if not item.present or data["PickupDelay"]:
        return
    if "Owner" in data and named_by(sim.world, data["Owner"]) is not player:
        return
    stack = data["Item"]
    if left := inventory.give(sim, player, stack):
        # Only the pickup that finishes a stack counts towards statistics.
        if not stacks.same(left, stack):
            item.update(Item=left)
        return
    discard(sim, item)
    award_statistic(sim, player, criterion_of("picked_up", stack["id"]), stacks.count(stack))
    if thrower := named_by(sim.world, data.get("Thrower")):
        sim.trigger(player, "minecraft:thrown_item_picked_up_by_player", item=stack, entity=thrower)


def _take_arrow(sim: Simulation, player: Entity, arrow: Entity) -> None:
    data, returning = arrow.data, "returning" in arrow.hidden
    if not (data["inGround"] or returning) or data["shake"] > 0:
        return
    if arrow.type == TRIDENT and named_by(sim.world, data.get("Owner")) not in (None, player):
        return
    if data["pickup"] == ANYONE:
        taken = not inventory.give(sim, player, data["item"])
    else:
        taken = returning or (data["pickup"] == CREATIVE_ONLY and game_mode(player) == "creative")
    if taken:
        discard(sim, arrow)


def _take_orb(sim: Simulation, player: Entity, orb: Entity) -> None:
    if sim.world.time < player.hidden.get("next_orb", 0):
        return
    player.update_hidden(next_orb=sim.world.time + _TICKS_FOR_AN_ORB)
    points = [max(int(orb.data["Value"]), 0)]
    if enchanted_gear(sim, player):
        sim.announce(OrbTaken(player, points))
    give_experience(sim, player, points[-1])
    if orb.data["Count"] > 1:
        orb.update(Count=orb.data["Count"] - 1)
    else:
        discard(sim, orb)
