"""1.20.5: item components."""

import re
from collections.abc import Iterator

from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import (
    Converters,
    UnsureError,
    entity_test,
    flag,
    is_number,
    is_variable,
    known,
    number,
    position,
    reshaped,
    respelled,
    short,
    split_id,
    typed,
)
from mcf_lang.upgrade.item_tags import (
    OPERATIONS,
    banner_patterns,
    bees,
    components_of,
    item_tests,
    profile,
    stand_in_name,
)
from mcf_lang.upgrade.particles import particle_options
from mcf_lang.upgrade.paths import path_keys, rewrite_path
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Hole, Obj, Several, Style, Value, Word, read_whole, write

converts = Converters()

_FLAGS = ("ambient", "show_particles", "show_icon", "has_trail", "has_twinkle", "resolved")
_EFFECT_DEFAULTS = {"amplifier": ("amplifier", 0), "ambient": ("ambient", False), "show_particles": ("visible", True)}
_CUSTOM = NAMESPACE + "custom_data"
_OF_BLOCKS = {
    **dict.fromkeys(("LootTable", "LootTableSeed"), "container_loot"),
    "Bees": "bees",
    "Items": "container",
    "Lock": "lock",
    "Patterns": "banner_patterns",
    "SkullOwner": "profile",
    "note_block_sound": "note_block_sound",
    "sherds": "pot_decorations",
}
_MAY_DIFFER = re.compile("random|table_bonus|reference|survives|value_check").search


def _as_json(value: Value, key: str = "") -> Value:
    """A value that was read from SNBT, for a JSON file. Only a string keeps the types of a pack's own data."""
    if key == _CUSTOM:
        return write(value)
    if isinstance(value, dict):
        return {name: _as_json(part, name) for name, part in value.items()}
    if isinstance(value, list):
        return list(map(_as_json, value))
    if not isinstance(value, Word):
        return value
    if value.quote or not is_number(value):
        return str(value)
    amount = number(value)
    return bool(amount) if key in _FLAGS or value in ("true", "false") else amount if "." in value else int(amount)


def _tag_in(text: Value) -> Obj:
    tag: Obj = known(read_whole(known(text)), Obj)
    return tag


@converts("ItemStack", "tag", early=True)
def remember_item(stack: Obj, step: Step) -> None:
    if isinstance(stack["tag"], Obj):
        stack["tag"].item = stack.get("id") or (stack.match or Obj()).get("id", "")


@converts("ItemTag")
def item_tag(tag: Obj, step: Step) -> None:
    components = components_of(tag, tag.item, step)
    tag.clear()
    tag.layout, tag.end = {}, ""
    tag.update(components)


@converts("ItemStack", "Count tag")
def item_stack(stack: Obj, step: Step) -> None:
    if "Count" in stack:
        count = stack["Count"]
        is_written = step.mode == "whole" and "id" in stack and not is_variable(count)
        if is_written and not 0 < number(count) < 100:
            raise UnsureError(f"An item's count is now 1 to 99, and not {count}", "For no item, leave it out.")
        stack.swap("Count", {"count": typed(count, "int")})
    stack.rename("tag", "components")


@converts("ItemStack", "id", early=True)
def no_count(stack: Obj, step: Step) -> None:
    if step.mode == "whole" and stack.layout and "Count" not in stack and short(stack["id"]) != "air":
        step.note("An item without 'Count' was no item, and is now one", "Remove it, if that was meant.")


@converts("Offer", "buyB", early=True)
def no_second_cost(trade: Obj, step: Step) -> None:
    cost = trade["buyB"]
    is_written = not step.is_looking and isinstance(cost, Obj) and len(trade) > 1
    if is_written and (not cost or short(cost.get("id")) == "air" or cost.get("Count") in ("0", "0b")):
        del trade["buyB"]


@converts("ItemHover", "tag")
def item_hover(item: Obj, step: Step) -> None:
    item.swap("tag", {"components": _as_json(components_of(_tag_in(item["tag"]), item.get("id", ""), step))})


@converts("AdvancementDisplay", "icon")
def icon(display: Obj, step: Step) -> None:
    item = known(display["icon"], Obj)
    if "nbt" in item:
        item.swap("nbt", {"components": _as_json(components_of(_tag_in(item["nbt"]), item.get("item", ""), step))})
    item.rename("item", "id")


def _tag_as(value: Obj, key: str) -> None:
    if "tag" in value:
        if key in value:
            raise UnsureError(f"'tag' and '{key}' are now one key", "Use two conditions.")
        value.swap("tag", {key: "#" + known(value["tag"])})


@converts("ItemPredicate", "tag durability potion enchantments stored_enchantments nbt")
def item_predicate(value: Obj, step: Step) -> None:
    items = value.get("items")
    id = items[0] if isinstance(items, list) and len(items) == 1 else ""
    _tag_as(value, "items")
    exact, tests = map(_as_json, item_tests(_tag_in(value["nbt"]), id, step)) if "nbt" in value else ({}, {})
    value.pop("nbt", None)
    for key, name in (("enchantments",) * 2, ("stored_enchantments",) * 2, ("potion", "potion_contents")):
        if key in value and NAMESPACE + name in tests:
            raise UnsureError(f"'{key}' is tested twice", "Join the tests.")
        if key in value:
            tests[NAMESPACE + name] = value.pop(key)
    if "durability" in value:
        tests[NAMESPACE + "damage"] = {"durability": value.pop("durability")}
    value.update({key: part for key, part in (("components", exact), ("predicates", tests)) if part})


converts("BlockPredicate", "tag")(lambda value, step: _tag_as(value, "blocks"))
converts.member("LocationPredicate", "biome", "biomes")
converts.member("LocationPredicate", "structure", "structures")
converts.member("LootTablePoolEntry", "name", "value")


@converts("FluidPredicate", "fluid tag")
def fluid(value: Obj, step: Step) -> None:
    value.rename("fluid", "fluids")
    _tag_as(value, "fluids")


@converts("LootFunction", "set_nbt")
def set_nbt(function: Obj, step: Step) -> Value:
    with step.reading("whole"):
        components = _as_json(components_of(_tag_in(function.get("tag")), step.loot_item, step))
    custom = components.pop(_CUSTOM, None)
    if custom and components and _MAY_DIFFER(write(function.get("conditions", []))):
        raise UnsureError("'set_nbt' becomes two functions, whose conditions could differ", "Split it by hand.")
    has_potion = not step.loot_item or "set_potion" in write(step.around[-1][0])
    if "potion" not in components.get(NAMESPACE + "potion_contents", ["potion"]) and has_potion:
        step.note("'set_components' replaces all of 'potion_contents'", "Put any 'set_potion' after it.", "set_nbt")
    second = function.clone()
    second.swap("tag", {"components": components})
    second["function"] = respelled(function["function"], "set_components")
    function["function"] = respelled(function["function"], "set_custom_data")
    if not components:
        return None
    function["tag"] = custom
    if "conditions" in function:
        second["conditions"] = read_whole(write(function["conditions"]))
    return Several([function, second]) if custom else second


@converts("ItemPoolEntry", "functions", early=True)
def remember_loot(entry: Obj, step: Step) -> None:
    step.loot_item = entry.get("name", "")


@converts("ItemPoolEntry", "functions")
def forget_loot(entry: Obj, step: Step) -> None:
    step.loot_item = ""


def _copied_component(operation: Value) -> str:
    """The component that a block's key is, if the operation copies that key to its place in the item."""
    source, target = known(operation, Obj).get("source"), operation.get("target")
    is_in_place = target == (source if source == "SkullOwner" else f"BlockEntityTag.{source}")
    return _OF_BLOCKS.get(str(source), "") if is_in_place else ""


@converts("LootFunction", "copy_nbt", early=True)
def copy_of_a_block(function: Obj, step: Step) -> None:
    """It looks at the sources before they get their new names."""
    source = function.get("source")
    if (source.get("target") if isinstance(source, Obj) else source) == "block_entity":
        names = [_copied_component(operation) for operation in known(function.get("ops"), list)]
        if any(names) and (all(names) or not _MAY_DIFFER(write(function.get("conditions", [])))):
            function["ops"][:] = [each for each, name in zip(function["ops"], names, strict=True) if not name]
            function["include"] = [NAMESPACE + name for name in dict.fromkeys(names) if name]


@converts("LootFunction", "copy_nbt")
def copy_nbt(function: Obj, step: Step) -> Value:
    """It is renamed even if it is listed: a file that does not load takes the functions that name it along."""
    for operation in known(function.get("ops"), list):
        target = known(known(operation, Obj).get("target"))
        new = rewrite_path(step, step.release.type("ItemTag"), target, "write").text
        if path_keys(new)[:1] != (_CUSTOM,):
            what = f"'{target}' is now a component" if path_keys(new) else "The game's own keys are now components"
            reason = f"{what}, so this copies only into the item's custom data"
            step.leave(UnsureError(reason, "Pass the value to 'set_components' by a macro."), target)
    function["function"] = respelled(function["function"], "copy_custom_data")
    if "include" not in function:
        return None
    second = read_whole(write(function, Style(True)))
    del second["ops"], function["include"]
    second.update(function=respelled(function["function"], "copy_components"), source="block_entity")
    return Several([function, second]) if function["ops"] else second


@converts("LootFunction", "set_lore")
def set_lore(function: Obj, step: Step) -> None:
    function["mode"] = "replace_all" if flag(function.pop("replace", 0)) else "append"


@converts("SetAttributes")
def set_attributes(function: Obj, step: Step) -> None:
    function["replace"] = False


@converts("SetContents", "type")
def set_contents(function: Obj, step: Step) -> None:
    function.swap("type", {"component": NAMESPACE + "container"})


converts("RecipeResult", "item")(lambda result, step: result.rename("item", "id"))


@converts("Smelting Stonecutting", "result count")
def cooked(recipe: Obj, step: Step) -> None:
    count = {"count": recipe.pop("count")} if "count" in recipe and "cookingtime" not in recipe else {}
    recipe["result"] = {"id": known(recipe.get("result")), **count}


@converts("TypedIntProvider TypedFloatProvider", "value")
def provider(value: Obj, step: Step) -> None:
    if isinstance(value["value"], Obj):
        value.swap("value", value["value"])


@converts("AreaEffectCloud", "Particle")
def cloud_particle(cloud: Obj, step: Step) -> None:
    def convert(old: Value) -> Value:
        id, rest = split_id(known(old))
        return {"type": namespaced(id), **particle_options(id, rest.strip(), step)}

    if short(cloud["Particle"]) == "entity_effect" and step.mode == "whole":
        del cloud["Particle"]  # the default
    else:
        cloud["Particle"] = reshaped(cloud["Particle"], convert, "particle")


def _potion(value: Obj, effects: str) -> dict[str, Value]:
    names = {"Potion": "potion", "Color": "custom_color", effects: "custom_effects"}
    contents = {new: value.pop(old) for old, new in names.items() if old in value}
    return {key: part for key, part in contents.items() if short(part) != "empty"}


@converts("AreaEffectCloud", "Potion Color effects")
def cloud_potion(cloud: Obj, step: Step) -> None:
    cloud["potion_contents"] = _potion(cloud, "effects")


@converts("Arrow", "Potion Color custom_potion_effects")
def arrow_potion(arrow: Obj, step: Step) -> None:
    if "item" in arrow:
        raise UnsureError("An arrow's potion is now in its 'item', which is written too", "Join them.")
    item = {"id": NAMESPACE + "tipped_arrow", "count": 1} if step.mode == "whole" else {}
    arrow["item"] = {**item, "components": {NAMESPACE + "potion_contents": _potion(arrow, "custom_potion_effects")}}


def _position(owners: str, old: str, new: str) -> None:
    @converts(owners, old)
    def convert(value: Obj, step: Step) -> None:
        def array(part: Value) -> Value:
            return part if "UUID" in known(part, Obj) else position(part, list("XYZ"), step)

        value.swap(old, {new: reshaped(value[old], array, "position")})


_position("Beehive Bee", "FlowerPos", "flower_pos")
_position("EndGateway", "ExitPortal", "exit_portal")
_position("Bee", "HivePos", "hive_pos")
_position("EndCrystal", "BeamTarget", "beam_target")
_position("RaiderBase", "PatrolTarget", "patrol_target")
_position("WanderingTrader", "WanderTarget", "wander_target")
_position("MobBase", "Leash", "leash")
converts.member("Horse", "ArmorItem", "body_armor_item")
converts.member("Llama", "DecorItem", "body_armor_item")
converts.member("BlockParticle", "value", "block_state")
converts.translations(item="item.minecraft.", enchantment="enchantment.minecraft.", attribute="attribute.name.")
converts.unused("EffectDetails", "factor_calculation_data")


@converts("ChestedHorse", "Items", early=True)
def saddlebags(animal: Obj, step: Step) -> None:
    """Their slots began at 2. Where the type is not known, 'Items' is more likely a minecart's."""
    items = animal["Items"] if step.knows_kind and isinstance(animal["Items"], list) else ()
    for item in (each for stack in items if isinstance(stack, Obj) for each in (stack, stack.match)):
        if item and "Slot" in item:
            item["Slot"] = typed(number(item["Slot"]) - 2, "byte")


@converts("Beehive", "Bees")
def hive(value: Obj, step: Step) -> None:
    is_counted = step.wants_number and isinstance(value["Bees"], Hole)
    new = value["Bees"] if is_counted else reshaped(value["Bees"], lambda old: bees(old, step), "Bees")
    value.swap("Bees", {"bees": new})


@converts("ItemParticle", "value")
def item_particle(particle: Obj, step: Step) -> None:
    particle["value"].pop("count", None)
    particle.rename("value", "item")


@converts("Banner", "Patterns")
def banner(value: Obj, step: Step) -> None:
    value.swap(
        "Patterns", {"patterns": reshaped(value["Patterns"], lambda old: banner_patterns(old, step), "Patterns")}
    )


@converts("Skull", "SkullOwner")
def skull(value: Obj, step: Step) -> None:
    value.swap("SkullOwner", {"profile": reshaped(value["SkullOwner"], lambda old: profile(old, step), "SkullOwner")})


@converts.command("particle ")
def coloured_by_offsets(line: Line, clause: Clause) -> None:
    """With a count of 0 the offsets, times the speed, were the colour. With a speed of 0 it was black."""
    name, delta, speed, count = clause.parts[1], clause.part("delta"), clause.part("speed"), clause.part("count")
    if short(name.text) not in ("entity_effect", "ambient_entity_effect"):
        return
    color = [0.0] * 3
    if delta and speed and count and flag(speed.text):
        if flag(count.text):
            return
        color = [round(number(axis.lstrip("~") or "0") * number(speed.text), 6) for axis in delta.text.split()]
    if all(0 <= part <= 1 for part in color):
        options = {"color": [*color, 0.15 if "ambient" in name.text else 1.0]}
        line.put(name, name.text.replace("ambient_", "") + write(options))


@converts("EffectDetails", "amplifier")
def amplifier(effect: Obj, step: Step) -> None:
    if effect["amplifier"].startswith("-"):
        raise UnsureError("An amplifier no longer wraps round to a negative one", "Use an attribute, such as gravity.")


def _unsaved(effect: Obj) -> list[str]:
    """The keys whose value is the default, which an effect no longer saves."""
    return [
        key for key, (_, value) in _EFFECT_DEFAULTS.items() if effect.get(key) in (f"{value:d}b", write(bool(value)))
    ]


@converts("EffectDetails", " ".join(_EFFECT_DEFAULTS))
def effect_defaults(effect: Obj, step: Step) -> None:
    if step.mode == "pattern" and (keys := _unsaved(effect)):
        raise UnsureError(f"An effect no longer saves this '{keys[0]}', its default", "Test it with a predicate.")


def effects_as_predicate(text: str, step: Step) -> tuple[str, str]:
    nbt, tests = read_whole(text), {}
    effects = nbt.get("active_effects") if isinstance(nbt, Obj) and "$(" not in text else None
    for effect in effects if isinstance(effects, list) else ():
        if isinstance(effect, Obj) and "id" in effect and (keys := _unsaved(effect)):
            tests[namespaced(known(effect["id"]))] = dict(_EFFECT_DEFAULTS[key] for key in keys)
            for key in keys:
                del effect[key]
    if not tests:
        return text, ""
    name = "/".join(re.sub(r"\W+", "_", f"{short(id)} {write(test)}").strip("_") for id, test in tests.items())
    return write(nbt), step.add("predicate", f"effects/{name}", entity_test({"effects": tests}))


converts.selector_nbt = effects_as_predicate


def _conditions(value: Value) -> Iterator[Obj]:
    """Each condition of a list, and those that it is made of."""
    for condition in value if isinstance(value, list) else [value]:
        if isinstance(condition, Obj):
            yield condition
            yield from _conditions(condition.get("terms") or condition.get("term"))


@converts("AdvancementCriterion", "item_used_on_block")
def block_use(criterion: Obj, step: Step) -> None:
    """It also fired when the block did the work, as a door does. 'any_block_use' sees the item only after its use."""
    kinds = {short(each.get("condition")) for each in _conditions(criterion.get("conditions", {}).get("location"))}
    if kinds.isdisjoint(("match_tool", "reference")):
        criterion["trigger"] = respelled(criterion["trigger"], "any_block_use")
    else:
        reason = "'item_used_on_block' no longer fires when the block does the work, as a door or a chest does"
        step.note(reason, "For such a block, use 'any_block_use'.", "item_used_on_block")


@converts("AdvancementCriterion", "placed_block", early=True)
def placed_head(criterion: Obj, step: Step) -> None:
    """No test of an item matches a part of its profile. The head that was placed has the same one, as NBT."""
    for condition in list(_conditions(criterion.get("conditions", {}).get("location"))):
        item = condition.get("predicate") if short(condition.get("condition")) == "match_tool" else None
        if isinstance(item, Obj) and "nbt" in item and "SkullOwner" in (tag := _tag_in(item["nbt"])):
            head = {"block": {"nbt": write({"SkullOwner": tag.pop("SkullOwner")})}}
            item.swap("nbt", {"nbt": write(tag)} if tag else {})
            terms = [condition, {"condition": NAMESPACE + "location_check", "predicate": head}]
            both = read_whole(write({"condition": NAMESPACE + "all_of", "terms": terms}, Style(True)))
            condition.clear()
            condition.update(both)


@converts("PlayerName")
def player_name(name: Value, step: Step) -> Value:
    return stand_in_name(name, step)


@converts.command("effect give")
def wrapped_amplifier(line: Line, clause: Clause) -> None:
    level, effect = clause.part("amplifier"), clause.part("effect")
    is_reversed = effect and short(effect.text) in ("levitation", "jump_boost", "haste", "mining_fatigue")
    if is_reversed and level and level.text.isdecimal() and int(level.text) > 127:
        line.step.note("An amplifier over 127 no longer acts as a negative one", "Use an attribute, such as gravity.")


@converts.command("attribute <target> <attribute> modifier add")
def modifier_operation(line: Line, clause: Clause) -> None:
    last = clause.parts[-1]
    line.put(last, dict(zip(("add", "multiply_base", "multiply"), OPERATIONS, strict=True))[known(last.text)])
