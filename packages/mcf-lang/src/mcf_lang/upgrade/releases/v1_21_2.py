"""1.21.2: ingredients, food, locks and boats."""

import json

from mcf_lang.game.ids import NAMESPACE, namespaced
from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import Converters, UnsureError, key_of, known, reshaped, respelled, short
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value, Word, read_whole, write

converts = Converters()

converts.translations(attribute="attribute.name.")


@converts("Ingredient", cues="ingredient ingredients key base")
def ingredient(old: Value, step: Step) -> Value:
    def id(choice: Value) -> Value:
        return choice if isinstance(choice, str) else choice.get("item") or "#" + known(choice.get("tag"))

    if not isinstance(old, list):
        return id(old)
    ids = [id(choice) for choice in old]
    if len(ids) > 1 and any(each.startswith("#") for each in ids):
        raise UnsureError("A list of ingredients can no longer hold a tag", "Make one item tag of them all.")
    return ids[0] if len(ids) == 1 else ids


@converts("SmithingTransform SmithingTrim", "addition base template", early=True)
def empty_slot(recipe: Obj, step: Step) -> None:
    for key in ("addition", "base", "template"):
        if recipe.get(key) == []:
            del recipe[key]


@converts("ItemPoolEntry", "name")
def air(entry: Obj, step: Step) -> None:
    """Unlike an entry of the type 'empty', a stack of none takes up a slot in `loot replace`, as air did."""
    if short(entry["name"]) == "air":
        entry["name"] = respelled(entry["name"], "stone")
        entry["functions"] = [{"function": NAMESPACE + "set_count", "count": 0}]


@converts.command("loot ")
def no_loot(line: Line, clause: Clause) -> None:
    if (table := clause.part("loot_table")) and short(table.text) == "empty":
        line.put(table, "{}")


@converts("LootTablePoolEntry", "value", cues="empty")
def no_table(entry: Obj, step: Step) -> None:
    if short(entry["value"]) == "empty":
        entry["value"] = {}


def _lock(name: Value) -> Value:
    return {"components": {NAMESPACE + "custom_name": json.dumps(str(known(name)), ensure_ascii=False)}}


@converts("Lockable", "Lock")
def lock(value: Obj, step: Step) -> None:
    if type(value["Lock"]) is Word and not value["Lock"]:
        if step.mode != "whole":
            raise UnsureError("An empty 'Lock' is now no 'lock' at all", "Use 'data remove', or 'unless data'.")
        del value["Lock"]
    else:
        value.swap("Lock", {"lock": reshaped(value["Lock"], _lock, "lock")})
        step.note("A lock now compares the name with its style", "Give the key's whole name, if that has a style.")


converts.member("Components", "lock", convert=_lock)


@converts("Components", "fire_resistant")
def fire_resistant(components: Obj, step: Step) -> None:
    key = key_of(components, "fire_resistant")
    known(components.get(key), Obj)
    components.swap(key, {NAMESPACE + "damage_resistant": {"types": "#minecraft:is_fire"}})


@converts("Food", "eat_seconds effects using_converts_to")
def moved_out_of_food(food: Obj, step: Step) -> None:
    if step.is_looking:
        raise UnsureError("How food is eaten is now in other components", "Use 'consumable' or 'use_remainder'.")


@converts("Components", "food")
def food(components: Obj, step: Step) -> None:
    key = key_of(components, "food")
    if step.is_looking or components.get(key) is None:
        if "!food" in components or "!minecraft:food" in components:
            components["!minecraft:consumable"] = None if components.brackets == "[]" else {}
        return
    old, consumable = known(components[key], Obj), {}
    if "eat_seconds" in old:
        consumable["consume_seconds"] = old.pop("eat_seconds")
    if effects := old.pop("effects", None):
        consumable["on_consume_effects"] = [
            {"type": "apply_effects", "effects": [known(each, Obj).pop("effect", {})], **each} for each in effects
        ]
    components[NAMESPACE + "consumable"] = consumable
    if "using_converts_to" in old:
        components[NAMESPACE + "use_remainder"] = old.pop("using_converts_to")


@converts("Components", "enchantments stored_enchantments")
def level_zero(components: Obj, step: Step) -> None:
    """Such an enchantment gave only the glint."""
    for kind in () if step.is_looking else ("enchantments", "stored_enchantments"):
        value = components.get(key_of(components, kind))
        levels = value.get("levels", value) if isinstance(value, dict) else None
        if not isinstance(levels, dict):
            continue
        zeros = [name for name in levels if levels[name] in ("0", "0s", "0b") and name != "show_in_tooltip"]
        for name in zeros:
            del levels[name]
        if zeros and not levels and kind == "enchantments":
            components.setdefault(key_of(components, "enchantment_glint_override"), True)


def _boat(id: str, wood: Value) -> str:
    name = f"{known(wood)}_{short(id)}"
    return name.replace("boat", "raft") if wood == "bamboo" else name


@converts("AnyEntity", "boat chest_boat", early=True)
def boat(entity: Obj, step: Step) -> None:
    if step.is_looking and "Type" not in entity:
        raise UnsureError("Each wood's boat is now a type of its own", "Use the tag #minecraft:boat.")
    entity["id"] = respelled(entity["id"], _boat(entity["id"], entity.pop("Type", "oak")))


@converts.command("summon ", "execute summon ")
def summon_boat(line: Line, clause: Clause) -> None:
    id, nbt = clause.part("entity"), clause.part("nbt")
    if id and short(id.text) in ("boat", "chest_boat"):
        data = known(read_whole(nbt.text), Obj) if nbt else Obj()
        line.put(id, id.text.removesuffix(short(id.text)) + _boat(id.text, data.pop("Type", "oak")))
        if nbt:
            line.put(nbt, line.step.text(write(data), line.step.release.schemas.entity(namespaced(id.text))))


converts.member("Biome", "carvers", convert=lambda old: known(old, Obj).get("air", []))
