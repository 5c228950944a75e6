"""The conditions that predicates, loot tables and advancements are made of."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache

from mcf_lang.nbt import f32, wrap
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import kind_of, listed, not_modelled
from serve_engine.rules.environment.clocks import total_ticks
from serve_engine.rules.environment.weather import weather_for_check
from serve_engine.rules.predicates import found
from serve_engine.rules.predicates.checks import by_key, every, flag, showing, some, term
from serve_engine.rules.predicates.context import Context, Test, entity_role
from serve_engine.rules.predicates.enchantment_levels import attacker_level, tool_level
from serve_engine.rules.predicates.entity_predicates import entity_predicate
from serve_engine.rules.predicates.item_predicates import item_test
from serve_engine.rules.predicates.location_predicates import block_predicate, location_predicate, state_test
from serve_engine.rules.predicates.outlines import outlines_of
from serve_engine.rules.predicates.provider_inputs import level_value, of_enchantment
from serve_engine.rules.predicates.providers import float_provider, int_provider, range_test
from serve_engine.rules.predicates.references import reference
from serve_engine.state.world import OVERWORLD

_FEW_TERMS = 3


def compile_condition(field: Field) -> Test:
    """A list holds when all of its conditions do."""
    if isinstance(field.value, list):
        return term(field, every([compile_condition(each) for each in field.elements()]))
    if isinstance(field.value, str):
        return _reference(field)
    return term(field, _CONDITIONS[kind_of(field, "condition")](field))


def own_condition(field: Field) -> Test | None:
    """What guards a pool, an entry or a function."""
    condition = field.get("condition" if field.since("26.3") else "conditions")
    return term(condition, compile_condition(condition), guards=True) if condition and condition.value != [] else None


def _reference(name: Field) -> Test:
    return reference(name, "predicate", compile_condition, lambda _: False)


def _terms(field: Field) -> list[Test]:
    return [compile_condition(each) for each in listed(field["terms"], "predicate")]


def _any_of(field: Field) -> Test:
    """Packs list dozens of kinds of entity here. Each type gets the terms that can hold for it."""
    terms = _terms(field)
    if len(terms) <= _FEW_TERMS or field.sim.terms:
        return some(terms)
    types = [outline.types for outline in outlines_of(listed(field["terms"], "predicate"))]
    if not any(types):
        return some(terms)

    @cache
    def for_type(type: str | None) -> Test:
        return some([holds for holds, only in zip(terms, types, strict=True) if only is None or type in only])

    return lambda context: for_type((this := context.entities.get("this")) and this.type)(context)


def _inverted(field: Field) -> Test:
    holds = compile_condition(field["term"])
    return lambda context: not holds(context)


def _entity_properties(field: Field) -> Test:
    role, predicate = entity_role(field["entity"]), field.get("predicate")
    if predicate is None:
        return lambda _: True
    holds = entity_predicate(predicate)
    return lambda context: holds(context.entities.get(role), context)


def _entity_scores(field: Field) -> Test:
    role, board = entity_role(field["entity"]), field.sim.world.scoreboard
    wanted = [(board.objective(name), range_test(bounds)) for name, bounds in field["scores"].members()]

    def holds(context: Context) -> bool:
        entity = context.entities.get(role)
        if entity is None:
            return False
        for objective, in_range in wanted:
            score = objective.get(entity.holder)
            if score is None or not in_range(context, score):
                return False
        return True

    def describe(context: Context) -> str:
        if (entity := context.entities.get(role)) is None:
            return found.the_entity(None)
        return ", ".join(found.score_of(found.who(entity), each.name, each.get(entity.holder)) for each, _ in wanted)

    return term(field["scores"], holds, describe)


def _value_check(key: str, *, whole: bool) -> Callable[[Field], Test]:
    def build(field: Field) -> Test:
        value = (int_provider if whole else float_provider)(field["value"])
        in_range = range_test(field[key], whole=whole)
        last = [0.0]  # A provider may be random, so asking again could give another value.

        def holds(context: Context) -> bool:
            last[0] = value(context)
            return in_range(context, last[0])

        return term(field[key], holds, lambda _: f"the value is {found.number(last[0])}")

    return build


def _location_check(field: Field) -> Test:
    holds = location_predicate(field.default("predicate", {}))
    dx, dy, dz = (field.default("offset" + axis, 0).integer() for axis in "XYZ")

    def at_offset(context: Context) -> bool:
        x, y, z = context.pos
        return holds(context.dimension, (x + dx, y + dy, z + dz))

    return at_offset


def _time_check(field: Field) -> Test:
    clock = field["clock"].string() if field.since("26.1") else OVERWORLD
    in_range, period = range_test(field["value"]), field.get("period")
    length = (abs(period.integer()) if period else 0) or 1 << 64

    def time(context: Context) -> int:
        ticks = total_ticks(context.sim.world, clock)
        return wrap(ticks % length if ticks >= 0 else -(-ticks % length), 32)

    return term(field["value"], lambda it: in_range(it, time(it)), lambda it: f"the time is {time(it)}")


_WEATHER = {
    "raining": flag(lambda context: weather_for_check(context.sim, context.dimension) != "clear"),
    "thundering": flag(lambda context: weather_for_check(context.sim, context.dimension) == "thunder"),
}


def _with_chance(field: Field, probability: Callable[[Context], float]) -> Test:
    last = [0.0, 0.0]

    def holds(context: Context) -> bool:
        last[:] = chance, roll = probability(context), context.chance.next_float()
        return chance > roll

    return term(field, holds, lambda _: f"the roll is {found.number(last[1])} at a chance of {found.number(last[0])}")


def _chance_with_looting(field: Field) -> Test:
    base, step = field["chance"].float32(), field["looting_multiplier"].float32()
    return _with_chance(field, lambda context: f32(base + f32(attacker_level(context, "minecraft:looting") * step)))


def _chance_with_bonus(field: Field) -> Test:
    plain, enchanted = field["unenchanted_chance"].float32(), level_value(field["enchanted_chance"])
    enchantment = field["enchantment"].string()
    return _with_chance(field, lambda it: enchanted(level) if (level := attacker_level(it, enchantment)) else plain)


def _table_bonus(field: Field) -> Test:
    enchantment = field["enchantment"].string()
    chances = [chance.float32() for chance in field["chances"].elements()]
    return _with_chance(field, lambda context: chances[min(tool_level(context, enchantment), len(chances) - 1)])


@showing(lambda _: "there is no tool here")
def _match_tool(field: Field) -> Test:
    accepts = item_test(field.default("predicate", {}))
    return lambda context: context.tool is not None and accepts(context.tool or None)


@showing(lambda context: found.the_block(context.block))
def _block_state_property(field: Field) -> Test:
    block, properties = field["block"].string(), field.default("properties", {})
    accepts = state_test(properties)
    return lambda context: context.block is not None and context.block.id == block and accepts(context.block)


@showing(lambda context: found.the_block(context.block))
def _match_block(field: Field) -> Test:
    accepts = block_predicate(field, beside=("type",))
    return lambda context: context.block is not None and accepts(context.block, context.dimension, context.block_pos)


def _damage_tag(field: Field) -> Test:
    id = field["id"]
    types = id.ids("damage_type") if field.since("26.3") else id.tag_members("damage_type")
    expected = field["expected"].boolean()
    return lambda context: (context.damage_type in types) == expected


def _damage_entity(role: str) -> Callable[[Field], Test]:
    def build(field: Field) -> Test:
        holds = entity_predicate(field)
        return lambda context: holds(context.damage_entities.get(role), context)

    return build


_DAMAGE_SOURCE: dict[str, Callable[[Field], Test]] = {
    "tags": lambda field: every([_damage_tag(tag) for tag in field.elements()]),
    "source_entity": _damage_entity("source"),
    "direct_entity": _damage_entity("direct"),
    "is_direct": flag(lambda context: context.damage_entities.get("source") is context.damage_entities.get("direct")),
}


@showing(lambda context: f"the damage is {context.damage_type or 'none'}")
def damage_source_predicate(field: Field) -> Test:
    return every([lambda context: context.damage_type is not None, *by_key(field, _DAMAGE_SOURCE)])


@showing(lambda context: f"{'a' if 'attacking_player' in context.entities else 'no'} player killed it")
def _killed_by_player(_: Field) -> Test:
    return lambda context: "attacking_player" in context.entities


_CONDITIONS: dict[str, Callable[[Field], Test]] = {
    "all_of": lambda field: every(_terms(field)),
    "any_of": _any_of,
    "block_state_property": _block_state_property,
    "damage_source_properties": lambda field: damage_source_predicate(field.default("predicate", {})),
    "enchantment_active_check": lambda field: (
        lambda context: of_enchantment(context.active) == field["active"].boolean()
    ),
    "entity_properties": _entity_properties,
    "entity_scores": _entity_scores,
    "environment_attribute_check": lambda field: not_modelled(field, "environment attributes", False),
    "float_value_check": _value_check("test", whole=False),
    "int_value_check": _value_check("test", whole=True),
    "inverted": _inverted,
    "killed_by_player": _killed_by_player,
    "location_check": _location_check,
    "match_block": _match_block,
    "match_tool": _match_tool,
    "random_chance": lambda field: _with_chance(field, float_provider(field["chance"])),
    "random_chance_with_enchanted_bonus": _chance_with_bonus,
    "random_chance_with_looting": _chance_with_looting,
    "reference": lambda field: _reference(field["name"]),
    "survives_explosion": lambda _: Context.survives_explosion,
    "table_bonus": _table_bonus,
    "time_check": _time_check,
    "value_check": _value_check("range", whole=True),
    "weather_check": lambda field: every(by_key(field, _WEATHER, beside=("condition", "type"))),
}
