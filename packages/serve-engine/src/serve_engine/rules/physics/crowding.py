"""Entities that overlap push each other apart, and too many in one place are crushed."""

from __future__ import annotations

from collections import defaultdict
from itertools import product
from math import floor, sqrt

from mcf_lang.game import Box
from mcf_lang.nbt import f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities.body import bounding_box, is_alive, size_of
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.impulses import push
from serve_engine.rules.entities.nearby import overlap
from serve_engine.state.entities import Entity

_UNPUSHABLE = ids("armor_stand bat ender_dragon shulker vex")
_SHOVE, _LEAST_OFFSET = f32(0.05), f32(0.01)
_REACH = 4.0
_FEW = 4

Spot = tuple[str, Box]
"""A dimension and a hitbox. Those that share one do not push each other, so they are looked at together."""


def _is_pushable(entity: Entity) -> bool:
    return is_alive(entity) and not entity.vehicle and not is_spectator(entity)


def _yields(entity: Entity) -> bool:
    return not (entity.passengers or entity.data.get("NoAI") or entity.data.get("immovable"))


def _collide(sim: Simulation, one: Entity, other: Entity) -> bool:
    teams = [sim.world.team_of.get(entity.holder) for entity in (one, other)]
    rules = {sim.world.teams[team].options.get("collisionRule") for team in teams if team}
    # As in the game, "pushOwnTeam" keeps team-mates from pushing, and "pushOtherTeams" keeps the others from it.
    allied = teams[0] is not None and teams[0] == teams[1]
    return rules.isdisjoint(("never", "pushOwnTeam" if allied else "pushOtherTeams"))


def _middle(span: range) -> range:
    cut = max(len(span) // 2 - 2 * int(_REACH), 0)
    return span[cut : len(span) - cut]


def _columns(x1: float, z1: float, x2: float, z2: float) -> list[tuple[int, int]]:
    west, north, east, south = floor(x1), floor(z1), floor(x2), floor(z2)
    if west == east and north == south:
        return [(west, north)]
    xs, zs = range(west, east + 1), range(north, south + 1)
    return list(product(_middle(xs), _middle(zs)) if x2 - x1 > _REACH else product(xs, zs))


def _close_together(sim: Simulation, entities: list[Entity]) -> list[Entity]:
    """Of the living, those whose hitbox reaches into a column of blocks with another's. Most stand alone."""
    types, first, close = sim.game.entities, dict[tuple[int, int], Entity](), set[Entity]()
    pushing = {type for type in sim.world.entities.by_type.groups if types[type].living} - _UNPUSHABLE
    for entity in entities:
        if entity.type in pushing:
            (x, _, z), half = entity.pos, (entity.size or size_of(sim, entity))[0] / 2
            for column in _columns(x - half, z - half, x + half, z + half):
                if (other := first.setdefault(column, entity)) is not entity:
                    close.update((entity, other))
    return [entity for entity in entities if entity in close] if close else []


def _stands_alone(sim: Simulation, entity: Entity) -> bool:
    (x, _, z), width = entity.pos, size_of(sim, entity)[0]
    for other in sim.world.entities.around([entity.pos], 2 * _REACH):
        gap = (width + (other.size or size_of(sim, other))[0]) / 2
        if (
            -gap < other.pos[0] - x < gap
            and -gap < other.pos[2] - z < gap
            and other is not entity
            and sim.game.entities[other.type].living
            and other.type not in _UNPUSHABLE
        ):
            return False
    return True


def jostle(sim: Simulation, not_at_rest: list[Entity]) -> None:
    """For the living entities that were not at rest in this tick, and whatever they overlap."""
    active = {entity for entity in not_at_rest if entity.type not in _UNPUSHABLE}
    spots: dict[Spot, list[Entity]] = defaultdict(list)
    if len(active) <= _FEW and all(_stands_alone(sim, entity) for entity in active):
        return
    for entity in _close_together(sim, sim.world.entities.around((it.pos for it in active), 2 * _REACH)):
        if _is_pushable(entity) and entity.ticking:
            spots[entity.dimension, bounding_box(sim, entity)].append(entity)
    columns: dict[tuple[int, int], list[Spot]] = {}
    covered = [_columns(x1, z1, x2, z2) for _, (x1, _, z1, x2, _, z2) in spots]
    for spot, own in zip(spots, covered, strict=True):
        for column in own:
            columns.setdefault(column, []).append(spot)
    shared = {column for column, over in columns.items() if len(over) > 1}
    lively = {spot for spot, members in spots.items() if not active.isdisjoint(members)}
    for (spot, members), own in zip(spots.items(), covered, strict=True):
        if len(members) == 1 and shared.isdisjoint(own):
            continue
        near = {
            other for column in own for other in columns[column] if other[0] == spot[0] and overlap(spot[1], other[1])
        }
        if not lively.isdisjoint(near):
            others = sorted((it for other in near if other != spot for it in spots[other]), key=lambda it: it.serial)
            for member in members:
                _be_jostled(sim, member, others, len(members) - 1 + len(others))


def _be_jostled(sim: Simulation, entity: Entity, others: list[Entity], crowd: int) -> None:
    if 0 < sim.rule("max_entity_cramming") <= crowd:
        sim.world.entities.wake(entity)
        if sim.world.random.randrange(4) == 0:
            hurt(sim, entity, 6.0, Damage("minecraft:cramming"))
    east = south = 0.0
    for other in others if _yields(entity) else ():
        dx, dz = entity.pos[0] - other.pos[0], entity.pos[2] - other.pos[2]
        if (offset := max(abs(dx), abs(dz))) >= _LEAST_OFFSET:
            sim.world.entities.wake(entity)
            if not sim.world.team_of.rows or _collide(sim, entity, other):
                # Twice: each of the two pushes both in its own tick.
                strength = 2 * _SHOVE / sqrt(offset) * min(1 / sqrt(offset), 1.0)
                east, south = east + dx * strength, south + dz * strength
    if east or south:
        push(entity, (east, 0.0, south))
