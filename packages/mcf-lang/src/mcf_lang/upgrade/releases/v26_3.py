"""26.3: the parts of loot, block states, and what spawns in a biome."""

import re

from mcf_lang.upgrade.converters import Converters, UnsureError, known, number, renamed, respelled, short, typed
from mcf_lang.upgrade.environments import add_attributes
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, Word, write

converts = Converters()

_NEEDS_AN_OPERATOR = re.compile(r"""\b(?:click_event|selector|score|nbt)["']?\s*:""").search


def _one_condition(conditions: Value) -> Value:
    if not isinstance(conditions, list):
        return conditions
    return conditions[0] if len(conditions) == 1 else {"type": "minecraft:all_of", "terms": conditions}


@converts("InlinePredicate AdvancementLocationPredicate")
def conditions_as_one(old: Value, step: Step) -> Value:
    return _one_condition(old)


@converts("Predicate")
def predicate_file(old: Value, step: Step) -> Value:
    return {"type": "minecraft:all_of", "terms": [old]} if isinstance(old, str) else None


@converts("ItemModifierRoot")
def modifier_file(old: Value, step: Step) -> Value:
    return {"type": "minecraft:sequence", "functions": old} if isinstance(old, list) else None


@converts("AdvancementEntityPredicate")
def entity_condition(old: Value, step: Step) -> Value:
    if isinstance(old, list):
        return _one_condition(old)
    return {"type": "minecraft:entity_properties", "entity": "this", "predicate": old}


@converts("Conditions LootPool LootPoolEntryBase", "conditions")
def conditions(value: Obj, step: Step) -> None:
    value.swap("conditions", {"condition": _one_condition(value["conditions"])} if value["conditions"] else {})


@converts("LootCondition LootFunction", "reference")
def reference(value: Obj, step: Step) -> Value:
    if "function" in value and "condition" in value:
        return {"type": "minecraft:sequence", "functions": [value["name"]], "condition": value["condition"]}
    return known(value.get("name"))


@converts("LootCondition", "block_state_property")
def match_block(condition: Obj, step: Step) -> None:
    condition["condition"] = respelled(condition["condition"], "match_block")
    renamed(condition, block="blocks", properties="state")


@converts("LootCondition", "value_check")
def value_check(condition: Obj, step: Step) -> None:
    value = condition.get("value")
    if isinstance(value, dict) and (
        short(value.get("type")) not in ("score", "binomial", "uniform") or "scale" in value
    ):
        raise UnsureError("'value_check' rounded its number", "Choose 'int_value_check' or 'float_value_check'.")
    condition["condition"] = respelled(condition["condition"], "int_value_check")
    condition.rename("range", "test")


@converts("TypedNumberProvider")
def uniform(provider: Obj, step: Step) -> Value:
    return None if "type" in provider else {"type": "minecraft:uniform", **provider}


converts.member("TagPoolEntry", "name", "items", lambda tag: "#" + known(tag))
converts.member("DamageTagPredicate", "id", convert=lambda tag: "#" + known(tag))
converts.member("ExplorationMap", "destination", convert=lambda tag: "#" + known(tag).removeprefix("#"))
converts.member("BrewedPotionTriggerTypeArg", "potion", convert=lambda potion: {"potions": potion})
converts.member("ComponentTests", "potion_contents", convert=lambda potions: potions and {"potions": potions})


@converts("SetLootTable", "name")
def set_loot_table(function: Obj, step: Step) -> None:
    function.pop("type", None)
    function.rename("name", "loot_table_id")


@converts("BlockState FluidState", "Name Properties")
def block_state(state: Obj, step: Step) -> None:
    if step.is_looking:
        advice = "The game saves a default state as its id alone, and any other with 'id' and 'properties'."
        raise UnsureError("A block state is saved in a new form", advice)
    renamed(state, Name="id", Properties="properties")


@converts("Sign", "front_text back_text")
def sign(value: Obj, step: Step) -> None:
    if not _NEEDS_AN_OPERATOR(write([value.get("front_text"), value.get("back_text")])) or step.is_looking:
        return
    if value.layout:
        value["allow_op_features"] = Word.of("true")
    else:  # A path leads here, and can set only one key.
        reason = "A sign runs commands, and fills in names, scores and NBT, only if it has 'allow_op_features'"
        step.note(reason, "Place it with {allow_op_features:true}.")


@converts("Recipe", "blasting smoking")
def cooking_time(recipe: Obj, step: Step) -> None:
    if "cookingtime" in recipe:
        recipe["cookingtime"] = typed(2 * number(recipe["cookingtime"]), "int")


_TIMERS = "cooking_time_spent cooking_total_time lit_time_remaining lit_total_time"


@converts("Furnace", _TIMERS)
def timers(furnace: Obj, step: Step) -> None:
    furnace.update({key: typed(furnace[key], "int") for key in _TIMERS.split() if key in furnace})


def _sides(sherds: Value) -> Value:
    sides = zip(("back", "left", "right", "front"), known(sherds, list), strict=False)
    return {side: {"id": known(item)} for side, item in sides}


converts.member("DecoratedPot", "sherds", convert=_sides)
converts.member("Components", "pot_decorations", convert=lambda sherds: sherds and _sides(sherds))
converts.member("BedRule", "explodes", "destroy_on_use")


@converts("SpawnerData", "minCount maxCount")
def group_size(spawn: Obj, step: Step) -> None:
    least, most = spawn["minCount"], spawn.pop("maxCount")
    uniform = {"type": "minecraft:uniform", "min_inclusive": least, "max_inclusive": most}
    spawn.swap("minCount", {"count": least if number(least) == number(most) else uniform})


@converts("Biome", "spawners spawn_costs creature_spawn_probability")
def spawns(biome: Obj, step: Step) -> None:
    mobs = {"spawns_by_category": biome.pop("spawners"), "spawn_costs": biome.pop("spawn_costs")}
    new = {"gameplay/natural_mob_spawns": mobs}
    if "creature_spawn_probability" in biome:
        new["gameplay/creature_world_gen_spawn_probability"] = biome.pop("creature_spawn_probability")
    add_attributes(biome, new)
