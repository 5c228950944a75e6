"""Tests of an entity. Each check takes the entity and the context, whose position `distance` measures from."""

from __future__ import annotations

import math
from collections.abc import Callable
from functools import partial

from mcf_lang.nbt import f32
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.positions import block_of, centre_of
from serve_engine.rules.entities import relations
from serve_engine.rules.entities.body import at_eyes, is_baby
from serve_engine.rules.entities.damage import FIREPROOF
from serve_engine.rules.entities.entity_nbt import nbt_test
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.teams import team_of
from serve_engine.rules.environment.clocks import TICKS_PER_SECOND
from serve_engine.rules.items.slots import entity_slot
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.nbt.values import EQUIPMENT_SLOTS
from serve_engine.rules.predicates import found
from serve_engine.rules.predicates.checks import (
    TYPE_KEYS,
    Builders,
    Check,
    by_key,
    every,
    flag,
    of_entity,
    record,
    showing,
    term,
    types_named,
    within,
)
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.entity_components import entity_component
from serve_engine.rules.predicates.item_predicates import components_test, item_test
from serve_engine.rules.predicates.location_predicates import location_predicate
from serve_engine.rules.predicates.type_specific import KINDS, type_specific, variant_test
from serve_engine.state.entities import PLAYER, Entity, Vector


def entity_predicate(field: Field) -> Callable[[Entity | None, Context], bool]:
    """As in the game, the type is tested first and the NBT last."""
    types = None if field.sim.terms else types_named(field)
    keys = [key for key in field.value if types is None or key not in TYPE_KEYS]
    checks = dict(zip(keys, by_key(field, _TESTS, beside=field.value.keys() - keys), strict=True))
    keys.sort(key=lambda key: 0 if key in TYPE_KEYS else 2 if key.endswith("nbt") else 1)
    return term(field, of_entity([checks[key] for key in keys], types), found.the_entity)


def _old_type_specific(field: Field) -> Check:
    name = field["type"].name()
    if name == "any":
        return lambda *_: True
    return type_specific(name, field) if name in KINDS else variant_test(name, field)


def _type(field: Field) -> Check:
    types = frozenset(field.ids("entity_type"))
    return lambda entity, _: entity.type in types


@showing(lambda entity, context: f"the team is {context.sim.world.team_of.get(entity.holder, 'none')}")
def _team(field: Field) -> Check:
    team = field.string()
    return lambda entity, _: team_of(field.sim, entity) == team


@showing(found.its_tags)
def _tags(field: Field) -> Check:
    def among(verdict: Callable[[frozenset[str], frozenset[str]], bool]) -> Callable[[Field], Check]:
        def build(listed: Field) -> Check:
            tags = frozenset(tag.string() for tag in listed.elements())
            return lambda entity, _: verdict(tags, frozenset(entity.tags))

        return build

    builders = {
        "all_of": among(frozenset.issubset),
        "any_of": among(lambda tags, own: not tags.isdisjoint(own)),
        "none_of": among(frozenset.isdisjoint),
    }
    return every(by_key(field, builders))


def _nbt(field: Field) -> Check:
    sim, pattern = field.sim, field.value
    holds = nbt_test(sim, pattern)
    return term(field, lambda entity, _: holds(entity), lambda entity, _: found.its_nbt(sim, pattern, entity))


def _components(field: Field, key: str) -> Check:
    accepts = components_test(field.holding({key: field.value}, written={key: field.written}))
    return lambda entity, _: accepts(partial(entity_component, entity))


def _offsets(entity: Entity, context: Context) -> list[float]:
    return [f32(origin - own) for origin, own in zip(context.pos, entity.pos, strict=True)]


_DISTANCES: Builders = {
    **{axis: within(lambda *pair, at=index: abs(_offsets(*pair)[at])) for index, axis in enumerate("xyz")},
    "horizontal": within(lambda *pair: math.hypot(*_offsets(*pair)[::2])),
    "absolute": within(lambda *pair: math.hypot(*_offsets(*pair))),
}
distance_test = record(_DISTANCES)


def _velocity(entity: Entity) -> list[float]:
    """A player's is the step of the last tick."""
    step = entity.hidden.get("moved") if entity.name else entity.data.get("Motion")
    return [part * TICKS_PER_SECOND for part in step or (0.0, 0.0, 0.0)]


_MOVEMENT: Builders = {
    **{axis: within(lambda entity, _, at=index: _velocity(entity)[at]) for index, axis in enumerate("xyz")},
    "speed": within(lambda entity, _: math.hypot(*_velocity(entity))),
    "horizontal_speed": within(lambda entity, _: math.hypot(*_velocity(entity)[::2])),
    "vertical_speed": within(lambda entity, _: abs(_velocity(entity)[1])),
    "fall_distance": within(lambda entity, _: entity.data.get("fall_distance", entity.data.get("FallDistance", 0))),
}


def _is_in_water(entity: Entity, context: Context) -> bool:
    from serve_engine.rules.physics.bodies import Body

    return Body(context.sim, entity).water > 0


@showing(lambda entity, _: f"{found.who(entity)} is {'a' if is_baby(entity) else 'no'} baby")
def _baby(field: Field) -> Check:
    wanted, entities = field.boolean(), field.sim.game.entities
    # What does not live passes either way, and a small armor stand is a baby.
    return lambda entity, _: (
        not entities[entity.type].living or (is_baby(entity) or bool(entity.data.get("Small"))) == wanted
    )


def _is_swimming(entity: Entity, context: Context) -> bool:
    if "sprinting" not in entity.hidden or entity.vehicle:
        return False
    from serve_engine.rules.physics.terrain import terrain_of

    return terrain_of(context.sim, entity.dimension).is_under_water(*at_eyes(context.sim, entity, entity.pos))


_FLAGS: Builders = {
    "is_baby": _baby,
    "is_fall_flying": flag(lambda entity, _: entity.data.get("FallFlying")),
    "is_flying": flag(
        lambda entity, _: entity.data.get("FallFlying") or entity.data.get("abilities", {}).get("flying")
    ),
    "is_in_water": flag(_is_in_water),
    "is_on_fire": flag(lambda entity, _: entity.data.get("Fire", 0) > 0 and entity.type not in FIREPROOF),
    "is_on_ground": flag(lambda entity, _: entity.data.get("OnGround")),
    "is_sneaking": flag(lambda entity, _: entity.hidden.get("sneaking")),
    "is_sprinting": flag(lambda entity, _: entity.hidden.get("sprinting")),
    "is_swimming": flag(_is_swimming),
}
_EFFECT: Builders = {
    "ambient": flag(lambda effect: effect.ambient),
    "amplifier": within(lambda effect: effect.amplifier),
    "duration": within(lambda effect: effect.duration),
    "visible": flag(lambda effect: effect.show_particles),
}


@showing(lambda entity, _: f"it has {found.some_of(map(found.short, active_effects(entity)), 'no effect')}")
def effects_test(field: Field) -> Check:
    wanted = [(id, every(by_key(test, _EFFECT))) for id, test in field.members()]

    def holds(entity: Entity, _: Context) -> bool:
        active = active_effects(entity)
        return all(id in active and accepts(active[id]) for id, accepts in wanted)

    return holds


def _equipment(field: Field) -> Check:
    def in_slot(slot: str, item: Field) -> Check:
        accepts = item_test(item)
        return lambda stacks: accepts(stacks.get(slot))

    holds = every(by_key(field, {slot: partial(in_slot, slot) for slot in EQUIPMENT_SLOTS if slot != "saddle"}))
    return lambda entity, context: context.sim.game.entities[entity.type].living and holds(worn(entity))


def _slots(field: Field) -> Check:
    sim = field.sim

    def in_some(name: str, item: Field) -> Check:
        numbers, accepts = sim.game.slots[name], item_test(item)
        return lambda entity, _: any(accepts(slot.get()) for n in numbers if (slot := entity_slot(sim, entity, n)))

    return every([term(item, in_some(name, item)) for name, item in field.members()])


def _at(place: Callable[[Entity], Vector | None]) -> Callable[[Field], Check]:
    def build(field: Field) -> Check:
        holds = location_predicate(field)
        return lambda entity, _: (pos := place(entity)) is not None and holds(entity.dimension, pos)

    return build


def _below(entity: Entity, depth: float) -> Vector:
    x, y, z = entity.pos
    return centre_of(block_of((x, y - depth, z)))


def _stepping_on(field: Field) -> Check:
    needs_ground = field.since("1.21.5")
    return _at(lambda entity: _below(entity, 1e-5) if entity.data.get("OnGround") or not needs_ground else None)(field)


def _related(find: Callable[[Entity, Context], list[Entity | None]]) -> Callable[[Field], Check]:
    def build(field: Field) -> Check:
        holds = entity_predicate(field)
        return lambda entity, context: any(holds(other, context) for other in find(entity, context))

    return build


def _by_uuid(context: Context, *uuids: str | None) -> list[Entity | None]:
    return [context.sim.world.entities.by_uuid.get(uuid or "") for uuid in uuids]


def _target(entity: Entity, context: Context) -> list[Entity | None]:
    is_mob = entity.type != PLAYER and context.sim.game.entities[entity.type].mob
    return [relations.target(context.sim, entity)] if is_mob else []


@showing(lambda entity, context: f"it is {context.sim.world.time - entity.hidden.get('joined', 0)} ticks old")
def _periodic_tick(field: Field) -> Check:
    period, world = field.integer(), field.sim.world
    return lambda entity, _: (world.time - entity.hidden.get("joined", 0)) % period == 0


_TESTS: Builders = {
    "distance": distance_test,
    "effects": effects_test,
    "equipment": _equipment,
    "flags": record(_FLAGS),
    "location": _at(lambda entity: entity.pos),
    "nbt": _nbt,
    "passenger": _related(lambda entity, context: _by_uuid(context, *entity.passengers)),
    "stepping_on": _stepping_on,
    "targeted_entity": _related(_target),
    "team": _team,
    "vehicle": _related(lambda entity, context: _by_uuid(context, entity.vehicle)),
    "slots": _slots,
    "movement": record(_MOVEMENT),
    "movement_affected_by": _at(lambda entity: _below(entity, 0.500001)),
    "periodic_tick": _periodic_tick,
    "entity_tags": _tags,
    **dict.fromkeys(TYPE_KEYS, _type),
    **{key: partial(_components, key=key) for key in ("components", "predicates")},
    "type_specific": _old_type_specific,
    **{f"type_specific/{name}": partial(type_specific, name) for name in KINDS},
}
