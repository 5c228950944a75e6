"""What entities do on a tick. Only those whose data has changed, or that asked for another tick, are looked at."""

from __future__ import annotations

from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field

from mcf_lang.nbt import Compound
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.attributes import enforce_limits
from serve_engine.rules.entities.damage import MEMORY_TICKS, Damage, hurt
from serve_engine.rules.entities.equipment_modifiers import renew_modifiers
from serve_engine.rules.entities.kinds import INERT_TYPES, ITEM, ORB
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import is_monster
from serve_engine.rules.entities.status import lead_of, ticks_lived
from serve_engine.rules.environment.border import has_border
from serve_engine.rules.physics.crowding import jostle
from serve_engine.rules.physics.exposure import hurt_beyond_border
from serve_engine.rules.physics.loose_objects import age, player_near_orb
from serve_engine.rules.physics.merging import merge_items, merge_orbs
from serve_engine.rules.physics.motion import move
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.rules.players import statistics
from serve_engine.rules.players.pickup import PICKED_UP, pick_up
from serve_engine.rules.ticking.dying import tick_dying
from serve_engine.rules.ticking.effects import tick_effects
from serve_engine.rules.ticking.hunger import tick_hunger
from serve_engine.rules.ticking.leads import tick_lead
from serve_engine.rules.ticking.mob_habits import TICKS_BETWEEN_LOOKS, mention_all_habits, mention_habits
from serve_engine.rules.ticking.mob_timers import MOB_TIMERS
from serve_engine.rules.ticking.players import carry_on, follow_move, follow_ride
from serve_engine.rules.ticking.timers import TIMERS
from serve_engine.rules.ticking.waking import (
    due_entities,
    resting_items,
    wake_in_rain,
    wake_near_changed_blocks,
)
from serve_engine.state.entities import PLAYER, Entity
from serve_engine.state.world import World

_COUNTDOWNS = frozenset(
    {
        "AngerTime", "AttackTick", "CannotEnterHiveTicks", "DarkTicksRemaining", "DuplicationCooldown", "HurtTime",
        "InLove", "PortalCooldown", "RoarTick", "SpellTicks", "StunTick",
    }
)  # fmt: skip
_MERGE_PERIOD, _MOVING_MERGE_PERIOD, _ORB_MERGE_PERIOD = 40, 2, 20


@dataclass(slots=True)
class _Meetings:
    """Those that may have come up against their like, which is looked into once all have moved."""

    living: list[Entity] = field(default_factory=list)
    items: list[Entity] = field(default_factory=list)
    orbs: list[Entity] = field(default_factory=list)


def tick_entities(sim: Simulation) -> None:
    world, level = sim.world, sim.world.level.rows
    entities = world.entities
    while world.shown_gifts.rows:
        world.shown_gifts.remove(len(world.shown_gifts) - 1)
    if entities.players:
        statistics.count_tick(sim)
        for player in list(entities.players.values()):
            if has_border(sim, player.dimension):
                hurt_beyond_border(sim, player)
    if level["difficulty"] == "peaceful":
        _remove_monsters(sim)
    if world.blocks.touched:
        wake_near_changed_blocks(sim)
    if world.clouds.rows.get("rain"):
        wake_in_rain(world)
    if entities.awake or ITEM in entities.by_type.groups:
        _tick_awake(sim)
    if not level["gameTime"] % TICKS_BETWEEN_LOOKS:
        mention_all_habits(sim)
    if not PICKED_UP.isdisjoint(entities.by_type.groups):
        pick_up(sim)


def _tick_awake(sim: Simulation) -> None:
    meetings = _Meetings()
    seated: set[Entity] = set()
    lying = resting_items(sim.world)
    try:
        with closing(due_entities(sim)) as due:
            for entity in due:
                lying.pop(entity, None)
                if entity.vehicle or entity.passengers:
                    _tick_mounted(sim, entity, meetings, seated)
                elif entity.type == ITEM:
                    _tick_item(sim, entity, meetings)
                else:
                    _tick(sim, entity, meetings)
    finally:
        _age_resting(sim, lying, meetings)
    if meetings.living:
        last_tick = sim.world.time - 1
        if newcomers := [it for it in meetings.living if it.hidden.get("joined") == last_tick]:
            mention_habits(sim, newcomers)
        jostle(sim, meetings.living)
    if meetings.items:
        merge_items(sim, meetings.items)
    if meetings.orbs:
        merge_orbs(sim, meetings.orbs)


def _remove_monsters(sim: Simulation) -> None:
    by_type = sim.world.entities.by_type
    for type in list(by_type.groups):
        if is_monster(sim.game, type):
            for monster in [each for each in by_type.get(type) if each.ticking]:
                discard(sim, monster)


def _tick_mounted(sim: Simulation, entity: Entity, meetings: _Meetings, seated: set[Entity]) -> None:
    vehicle = riding.vehicle_of(sim, entity) or entity
    if vehicle not in seated:  # Once for all its riders, not once for each.
        seated.add(vehicle)
        riding.seat_riders(sim, vehicle)
    before = entity.pos
    _tick(sim, entity, meetings)
    if entity.pos is not before and entity.present:
        riding.seat_riders(sim, entity)
        for rider in riding.riders(sim.world, entity):
            if rider.type == PLAYER:
                follow_ride(sim, rider, entity, before)


def _age_resting(sim: Simulation, items: Iterable[Entity], meetings: _Meetings) -> None:
    settled, now, at_rest = sim.world.entities.settled, sim.world.time, Entity.advance_at_rest
    for item in items:
        if item.present:
            age(sim, item, at_rest if settled.get(item) is item.data else Entity.advance)
            if (now - item.hidden.get("joined", 0)) % _MERGE_PERIOD == 0:
                meetings.items.append(item)


def _tick_item(sim: Simulation, item: Entity, meetings: _Meetings) -> None:
    x, y, z = item.pos
    _tick(sim, item, meetings)
    moved = item.pos[1] // 1 != y // 1 or item.pos[0] // 1 != x // 1 or item.pos[2] // 1 != z // 1
    period = _MOVING_MERGE_PERIOD if moved else _MERGE_PERIOD
    if ticks_lived(sim, item) % period == 0 and item.present:
        meetings.items.append(item)


def _tick(sim: Simulation, entity: Entity, meetings: _Meetings) -> None:
    type = entity.type
    if type in INERT_TYPES:
        return
    entities, terrain = sim.world.entities, terrain_of(sim, entity.dimension)
    data, hidden, start = entity.data, entity.hidden, entity.pos
    rested = entities.settled.pop(entity, None)
    resting = rested is data or (rested is not None and "active_effects" in data and _only_prolonged(rested, data))
    living, in_void = sim.game.entities[type].living, start[1] < terrain.void
    if in_void and (not living or type == "minecraft:armor_stand"):
        discard(sim, entity)
        return
    was_calm, entity.is_calm = entity.is_calm, True
    counting = not was_calm and _count_down(entity)
    if living:
        if _tick_living(sim, entity, in_void, was_calm):
            entities.awake[entity.uuid] = entity
        resting = resting and entity.pos == start and entity.hidden == hidden and _moves_alike(entity, data)
    elif type == ORB:
        resting = resting and not player_near_orb(sim, entity)
    if entity.present and not resting:
        start, was_on_ground = entity.pos, entity.data["OnGround"]
        resting = move(sim, entity, terrain)
        if living:
            if type == PLAYER:
                follow_move(sim, entity, start, was_on_ground)
            meetings.living.append(entity)
    if not living and entity.present and (timer := TIMERS.get(type)):
        timer(sim, entity)
        if type == ORB and ticks_lived(sim, entity) % _ORB_MERGE_PERIOD == 1:
            meetings.orbs.append(entity)
    if not entity.present:
        return
    if lead_of(entity) is not None:
        tick_lead(sim, entity)
    if not resting or (type == ITEM and (counting or entity.vehicle or entity.passengers)):
        entities.awake[entity.uuid] = entity
        return
    entities.settled[entity] = entity.data
    if type == ITEM:
        entities.awake.pop(entity.uuid, None)


def _count_down(entity: Entity) -> bool:
    running = [key for key in _COUNTDOWNS.intersection(entity.data) if entity.data[key] > 0]
    for key in running:
        entity.update(**{key: type(entity.data[key])(entity.data[key] - 1)})
    return bool(running)


def _only_prolonged(before: Compound, data: Compound) -> bool:
    """Whether nothing has changed but how long its effects last. Packs give the same effects in every tick."""
    old, new = before.get("active_effects", ()), data["active_effects"]
    if len(old) != len(new) or before | {"active_effects": new} != data:
        return False
    return all(was | {"duration": now.get("duration")} == now for was, now in zip(old, new, strict=True))


def _moves_alike(entity: Entity, before: Compound) -> bool:
    """Whether its own timers have changed nothing that bears on its motion."""
    data = entity.data
    return data is before or (
        data["Motion"] == before["Motion"]
        and data["Health"] == before["Health"]
        and len(data.get("active_effects", ())) == len(before.get("active_effects", ()))
        and data.get("attributes") == before.get("attributes")
        and (data.get("Age", 0) < 0) == (before.get("Age", 0) < 0)
    )


def _tick_living(sim: Simulation, entity: Entity, in_void: bool, was_calm: bool) -> bool:
    """Whether it needs the next tick even though its data has not changed."""
    if in_void:
        hurt(sim, entity, 4.0, Damage("minecraft:out_of_world"))
    if not (was_calm and entity.is_calm):
        _forget(entity)
    awake = "active_effects" in entity.data and tick_effects(sim, entity)
    if not (was_calm and entity.is_calm):
        if renew_modifiers(sim, entity) or "enchanted" in entity.hidden:
            from serve_engine.rules.enchantments.wearing import tick_enchantments

            entity.is_calm = False
            awake |= tick_enchantments(sim, entity)
            if not entity.present:
                return False
        enforce_limits(sim, entity)
    if entity.type == PLAYER:
        awake |= entity.data["Health"] > 0 and tick_hunger(sim, entity)
        awake |= carry_on(sim, entity)
        awake |= _follow_camera(sim.world, entity)
        statistics.report_vitals(sim, entity)
    elif (age := entity.data.get("Age")) and "ForcedAge" in entity.data and not entity.data.get("AgeLocked"):
        entity.update(Age=age - 1 if age > 0 else age + 1)
    if entity.data.get("InLove"):
        from serve_engine.rules.interactions.animals import tick_love

        tick_love(sim, entity)
    if entity.data["Health"] <= 0:
        awake |= tick_dying(sim, entity)
    elif timer := MOB_TIMERS.get(entity.type):
        timer(sim, entity)
    return awake or in_void


def _forget(entity: Entity) -> None:
    since, left = entity.data.get("ticks_since_last_hurt_by_mob"), entity.data.get("last_hurt_by_player_memory_time")
    if since is not None:
        entity.update(ticks_since_last_hurt_by_mob=since + 1)
        if since >= MEMORY_TICKS:
            entity.update(ticks_since_last_hurt_by_mob=None, last_hurt_by_mob=None)
    if left is not None:
        entity.update(last_hurt_by_player_memory_time=left - 1)
        if left <= 0:
            entity.update(last_hurt_by_player_memory_time=None, last_hurt_by_player=None)


def _follow_camera(world: World, player: Entity) -> bool:
    if "camera" not in player.hidden:
        return False
    camera = world.entities.by_uuid.get(player.hidden["camera"])
    if camera is None:
        player.update_hidden(camera=None)
    elif (player.pos, player.yaw, player.pitch) != (camera.pos, camera.yaw, camera.pitch):
        player.move(camera.pos, camera.dimension)
        player.turn(camera.yaw, camera.pitch)
    return camera is not None
