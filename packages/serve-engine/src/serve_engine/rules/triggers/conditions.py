"""What a player did, and the conditions that a criterion may set on it."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from mcf_lang.game import namespaced
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.damage import Damage
from serve_engine.rules.items.inventory import carried
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.checks import Build, Check, flag, record, term, unknown_test, within
from serve_engine.rules.predicates.component_predicates import potion_test
from serve_engine.rules.predicates.conditions import compile_condition, damage_source_predicate
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.entity_predicates import distance_test, effects_test, entity_predicate
from serve_engine.rules.predicates.item_predicates import item_test
from serve_engine.rules.predicates.location_predicates import location_predicate, state_test
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, Vector


class Occasion(Struct, eq=False):
    sim: Simulation
    player: Entity
    entity: Entity | None = None
    source: Entity | None = None
    """Who caused an effect, or a parent."""
    item: Stack | None = None
    damage: Damage | None = None
    dealt: float = 0.0
    taken: float = 0.0
    blocked: bool = False
    block: BlockPos | None = None
    state: BlockState | None = None
    """The block, when it is no longer or not really at `block`."""
    origin: str | None = None
    destination: str | None = None
    recipe: str | None = None
    loot_table: str | None = None
    partner: Entity | None = None
    code: str | None = None
    action: str | None = None
    amount: int = 0
    """A target's signal, the ticks of a levitation, an item's new damage, a beacon's levels, or a nest's bees."""
    start: Vector | None = None
    victims: Sequence[Entity] = ()
    potion: str | None = None
    ingredients: Sequence[Stack] = ()
    of_player: Context | None = None
    """Shared by the conditions on the player, which hundreds of criteria may have."""

    def context(self, entity: Entity | None = None) -> Context:
        """Distances are measured from the player, whoever is tested."""
        return Context(self.sim, self.player.pos, self.player.dimension, {"this": entity or self.player})

    def block_state(self) -> BlockState | None:
        if self.state or self.block is None:
            return self.state
        return self.sim.world.blocks[self.player.dimension].get(*self.block)


def _is_condition(field: Field) -> bool:
    """An entity is tested by a list of conditions or by an entity predicate; from 26.3 also by one condition."""
    if not field.since("26.3") or not isinstance(field.value, dict):
        return not isinstance(field.value, dict)
    return "type" in field.value


def _entity(find: Callable[[Occasion], Entity | None]) -> Build:
    def build(field: Field) -> Check:
        if _is_condition(field):
            holds = compile_condition(field)
            return lambda event: (entity := find(event)) is not None and holds(event.context(entity))
        accepts = entity_predicate(field)
        return lambda event: (entity := find(event)) is not None and accepts(entity, event.context(entity))

    return build


def _player(field: Field) -> Check:
    if not _is_condition(field):
        return _entity(lambda event: event.player)(field)
    holds = compile_condition(field)

    def of_player(event: Occasion) -> bool:
        context = event.of_player
        if context is None:
            context = event.of_player = event.context()
        context.steps = 0
        return holds(context)

    return of_player


def _item(field: Field) -> Check:
    accepts = item_test(field)
    return lambda event: accepts(event.item or None)


def _location(field: Field) -> Check:
    holds = compile_condition(field)

    def at_block(event: Occasion) -> bool:
        context = event.context()
        if event.block is not None:
            context.pos = centre_of(event.block)
        context.block, context.block_pos, context.tool = event.block_state(), event.block, event.item or {}
        return holds(context)

    return at_block


def _block(field: Field) -> Check:
    ids = field.ids("block")
    return lambda event: (state := event.block_state()) is not None and state.id in ids


def _block_state(field: Field) -> Check:
    accepts = state_test(field)
    return lambda event: (state := event.block_state()) is not None and accepts(state)


def _damage_source(field: Field) -> Check:
    holds = damage_source_predicate(field)

    def of_event(event: Occasion) -> bool:
        context = event.context()
        if damage := event.damage:
            context.damage_type, context.damage_entities = damage.type, damage.entities()
        return holds(context)

    return of_event


_DAMAGE: dict[str, Build] = {
    "dealt": within(lambda event: event.dealt),
    "taken": within(lambda event: event.taken),
    "blocked": flag(lambda event: event.blocked),
    "source_entity": _entity(lambda event: event.damage.cause if event.damage else None),
    "type": _damage_source,
}


def _id(find: Callable[[Occasion], str | None]) -> Build:
    def build(field: Field) -> Check:
        id = namespaced(field.value)
        return lambda event: find(event) == id

    return build


def _word(find: Callable[[Occasion], str | None]) -> Build:
    def build(field: Field) -> Check:
        word = field.string().lower()
        return lambda event: (find(event) or "").lower() == word

    return build


def _recipes(field: Field) -> Check:
    ids = field.ids("recipe")
    return lambda event: event.recipe in ids


def _loot_tables(field: Field) -> Check:
    ids = field.ids("loot_table")
    return lambda event: event.loot_table in ids


def _brewed(field: Field) -> Check:
    if not isinstance(field.value, dict):
        return _id(lambda event: event.potion)(field)
    accepts = potion_test(field)
    return lambda event: accepts({"potion": event.potion})


def _effects(field: Field) -> Check:
    holds = effects_test(field)
    return lambda event: holds(event.player, event.context())


def _items(field: Field) -> Check:
    """A lone predicate looks only at the slot that changed."""
    wanted = [item_test(item) for item in field.elements()]
    if len(wanted) == 1:
        return lambda event: bool(event.item) and wanted[0](event.item)
    return lambda event: all(any(map(accepts, carried(event.player.data).values())) for accepts in wanted)


def _ingredients(field: Field) -> Check:
    wanted = [item_test(item) for item in field.elements()]
    return lambda event: _each_finds_one(wanted, event.ingredients)


def _each_finds_one(wanted: Sequence[Check], offered: Sequence[Any]) -> bool:
    """Each check takes the first that it accepts, and leaves the rest to the next."""
    left = list(offered)
    for accepts in wanted:
        found = next((index for index, each in enumerate(left) if accepts(each)), None)
        if found is None:
            return False
        del left[found]
    return True


def _full_slots(event: Occasion) -> int:
    held = carried(event.player.data).values()
    return sum(stacks.count(stack) >= stacks.max_stack_size(event.sim, stack) for stack in held)


def _empty_slots(event: Occasion) -> int:
    return (43 if event.sim.game.at_least("1.21.5") else 41) - len(carried(event.player.data))


_SLOTS: dict[str, Build] = {
    "occupied": within(lambda event: len(carried(event.player.data))),
    "full": within(_full_slots),
    "empty": within(_empty_slots),
}


def _distance(field: Field) -> Check:
    holds = distance_test(field)

    def from_start(event: Occasion) -> bool:
        context = event.context()
        context.pos = event.start or event.player.pos
        return holds(event.player, context)

    return from_start


def _start(field: Field) -> Check:
    holds = location_predicate(field)
    return lambda event: holds(event.player.dimension, event.start or event.player.pos)


def _some_victim(field: Field) -> Check:
    holds = _ENTITY(field)
    return lambda event: any(holds(replace(event, entity=victim)) for victim in event.victims)


def _victims(field: Field) -> Check:
    """Each predicate takes a victim of its own."""
    wanted = [_ENTITY(each) for each in field.elements()]
    return lambda event: _each_finds_one(wanted, [replace(event, entity=victim) for victim in event.victims])


_ENTITY = _entity(lambda event: event.entity)
_DAMAGE_TYPE = _id(lambda event: event.damage.type if event.damage else None)
_KILL = {"entity": _ENTITY, "killing_blow": _damage_source}
_BLOCK = {"block": _block, "blocks": _block}
_AT_BLOCK = {"location": _location}
_INPUT = {**dict.fromkeys(("key", "button", "input"), _word(lambda it: it.code)), "action": _word(lambda it: it.action)}

_AMOUNT = within(lambda event: event.amount)
_SHOT_DEAD = {
    "victims": _victims,
    "unique_entity_types": within(lambda event: len({victim.type for victim in event.victims})),
}
_CRAFTED = {"recipe_id": _id(lambda event: event.recipe), "recipes": _recipes, "ingredients": _ingredients}
_HARM = {"damage": record(_DAMAGE), "damage_source": _DAMAGE_TYPE, "damageType": _DAMAGE_TYPE}

_TRIGGERS: dict[str, Mapping[str, Build]] = {
    **dict.fromkeys(("key_input", "keyboard_input", "mouse_input"), _INPUT),
    **dict.fromkeys(("damage", "death"), _HARM),
    **{name: {} for name in ("tick", "location", "started_riding", "slept_in_bed", "impossible")},
    **{
        name: {"item": _item} for name in ("consume_item", "filled_bucket", "shot_crossbow", "using_item", "used_totem")
    },
    **dict.fromkeys(("placed_block", "item_used_on_block", "any_block_use", "default_block_use"), _AT_BLOCK),
    "bee_nest_destroyed": {
        **_BLOCK,
        "state": _block_state,
        "item": _item,
        "num_bees_inside": _AMOUNT,
    },
    "bred_animals": {
        "child": _ENTITY,
        "parent": _entity(lambda event: event.source),
        "partner": _entity(lambda event: event.partner),
    },
    "item_durability_changed": {
        "item": _item,
        "durability": within(lambda event: stacks.durability(event.sim, event.item)[1] - event.amount),
        "delta": within(lambda event: stacks.durability(event.sim, event.item)[0] - event.amount),
    },
    "fishing_rod_hooked": {"rod": _item, "entity": _ENTITY, "item": lambda _: lambda _: False},  # Nothing bites.
    "player_sheared_equipment": {"item": _item, "entity": _ENTITY},
    "ride_entity_in_lava": {"distance": _distance, "start_position": _start},
    "nether_travel": {"distance": _distance, "start_position": _start},
    "player_generates_container_loot": {"loot_table": _id(lambda event: event.loot_table), "loot_tables": _loot_tables},
    "summoned_entity": {"entity": _ENTITY},
    "tame_animal": {"entity": _ENTITY},
    "brewed_potion": {"potion": _brewed},
    "changed_dimension": {"from": _id(lambda event: event.origin), "to": _id(lambda event: event.destination)},
    "cured_zombie_villager": {"villager": _ENTITY, "zombie": _entity(lambda event: event.source)},
    "channeled_lightning": {"victims": _victims},
    "construct_beacon": {"level": _AMOUNT},
    "fall_after_explosion": {"distance": _distance, "start_position": _start, "cause": _ENTITY},
    "kill_mob_near_sculk_catalyst": _KILL,
    "fall_from_height": {"distance": _distance, "start_position": _start},
    "killed_by_arrow": {**_SHOT_DEAD, "fired_from_weapon": _item},
    "killed_by_crossbow": _SHOT_DEAD,
    "levitation": {"distance": _distance, "duration": _AMOUNT},
    "lightning_strike": {"lightning": _ENTITY, "bystander": _some_victim},
    "slide_down_block": {**_BLOCK, "state": _block_state},
    "target_hit": {"projectile": _ENTITY, "signal_strength": _AMOUNT},
    "effects_changed": {"effects": _effects, "source": _entity(lambda event: event.source)},
    "enter_block": {**_BLOCK, "state": _block_state},
    "entity_hurt_player": {"damage": record(_DAMAGE)},
    "entity_killed_player": _KILL,
    "inventory_changed": {"items": _items, "slots": record(_SLOTS)},
    "player_hurt_entity": {"damage": record(_DAMAGE), "entity": _ENTITY},
    "player_interacted_with_entity": {"item": _item, "entity": _ENTITY},
    "player_killed_entity": _KILL,
    **dict.fromkeys(("recipe_crafted", "crafter_recipe_crafted"), _CRAFTED),
    "recipe_unlocked": {"recipe": _id(lambda event: event.recipe), "recipes": _recipes},
    "thrown_item_picked_up_by_player": {"item": _item, "entity": _ENTITY},
}


def compile_conditions(trigger: str, conditions: Field) -> list[tuple[str, Check]]:
    """Each key with its check, the player's last. Of a trigger that nothing here fires, only that one is read."""
    builders: dict[str, Any] = {**_TRIGGERS.get(trigger, {}), "player": _player}
    if trigger in _TRIGGERS:
        builders = {key: unknown_test for key in conditions.value if key not in builders} | builders
    written = [(key, build, member) for key, build in builders.items() if (member := conditions.get(key))]
    return [(key, term(member, build(member), guards=True)) for key, build, member in written]
