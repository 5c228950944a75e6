"""1.21: modifiers get ids."""

import re

from mcf_lang.game.ids import NAMESPACE
from mcf_lang.nbt import IntArray, parse_uuid, uuid_from_tag
from mcf_lang.upgrade.clauses import Clause
from mcf_lang.upgrade.commands import Line
from mcf_lang.upgrade.converters import Converters, UnsureError, flag, known, number, reshaped, respelled, word_at
from mcf_lang.upgrade.item_tags import OPERATIONS
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Obj, Value

converts = Converters()

_OWN_IDS = {
    "cb3f55d3-645c-4f38-a497-9c13a33db5cf": "base_attack_damage",
    "fa233e1c-4180-4865-b01b-bcce9785aca3": "base_attack_speed",
}
_LOOTING = NAMESPACE + "looting"


def _modifier_id(uuid: Value) -> str:
    """The id that the game gives a modifier in a saved world, so that commands still find those."""
    if isinstance(uuid, list) and len(known(uuid, list)) == 4:
        text = uuid_from_tag(IntArray(int(number(part)) for part in uuid))
    elif parsed := parse_uuid(known(uuid)):
        text = str(parsed)
    else:
        raise UnsureError(f"'{uuid[:40]}' is no UUID")
    return NAMESPACE + _OWN_IDS.get(text, text)


def _identify(modifier: Obj, uuid: str, name: str) -> None:
    if uuid not in modifier and name in modifier:
        raise UnsureError("A modifier no longer has a name", "Use its 'id', which is minecraft: and its old UUID.")
    if uuid in modifier:
        modifier.swap(uuid, {"id": reshaped(modifier[uuid], _modifier_id, "uuid")})
        modifier.pop(name, None)


@converts("ItemAttributeModifier AttributeModifiersPredicateEntry", "uuid name")
def item_modifier(modifier: Obj, step: Step) -> None:
    _identify(modifier, "uuid", "name")


@converts("EntityAttributeModifier", "UUID Name Amount Operation")
def entity_modifier(modifier: Obj, step: Step) -> None:
    _identify(modifier, "UUID", "Name")
    modifier.rename("Amount", "amount")
    if "Operation" in modifier or step.mode == "whole":
        modifier.rename("Operation", "operation")
        modifier["operation"] = reshaped(
            modifier.get("operation", 0), lambda old: word_at(OPERATIONS, old), "operation"
        )


@converts("LootAttributeModifier", "name id")
def loot_modifier(modifier: Obj, step: Step) -> None:
    if "id" in modifier:
        return _identify(modifier, "id", "name")
    modifier.swap("name", {"id": NAMESPACE + re.sub(r"[^a-z0-9_./-]", "_", known(modifier["name"]).lower())})
    reason = "This modifier had a new UUID each time, and now has one id, so two of them do not add up"
    return step.note(reason, "Give each item and slot an id of its own.", "modifiers")


@converts.command(*(f"attribute <target> <attribute> modifier {word}" for word in ("add", "remove", "value")))
def modifier_command(line: Line, clause: Clause) -> None:
    if uuid := clause.part("uuid"):
        line.put(uuid, _modifier_id(uuid.text), clause.part("name"))


converts.member("LivingEntity", "Attributes", "attributes")
converts.member("EnchantmentPredicate", "enchantment", "enchantments")
converts.member("EnchantRandomly", "enchantments", "options")
converts.member("PlayerPredicate", "gamemode", convert=lambda mode: [mode])
converts.unused("Jukebox", "TickCount RecordStartTick IsPlaying")


@converts("EnchantRandomly", cues="enchant_randomly")
def enchant_randomly(function: Obj, step: Step) -> None:
    if function.get("options"):
        function["only_compatible"] = False
    else:
        function["options"] = "#minecraft:on_random_loot"


@converts("EnchantWithLevels", "* treasure", cues="enchant_with_levels")
def enchant_with_levels(function: Obj, step: Step) -> None:
    function["options"] = "#minecraft:" + (
        "on_random_loot" if flag(function.pop("treasure", 0)) else "in_enchanting_table"
    )


@converts("LootFunction", "looting_enchant")
def looting(function: Obj, step: Step) -> None:
    function.swap(
        "function", {"function": respelled(function["function"], "enchanted_count_increase"), "enchantment": _LOOTING}
    )


@converts("LootCondition", "random_chance_with_looting")
def chance_with_looting(condition: Obj, step: Step) -> None:
    chance, more = number(condition.get("chance")), number(condition.pop("looting_multiplier", None))
    condition["condition"] = respelled(condition["condition"], "random_chance_with_enchanted_bonus")
    condition.rename("chance", "unenchanted_chance")
    linear = {"type": "minecraft:linear", "base": round(chance + more, 9), "per_level_above_first": more}
    condition.update(enchanted_chance=linear, enchantment=_LOOTING)


@converts("ArrowBase", "ShotFromCrossbow")
def crossbow(arrow: Obj, step: Step) -> None:
    is_shot = flag(arrow["ShotFromCrossbow"])
    if step.is_looking and not is_shot:
        raise UnsureError("'ShotFromCrossbow' gave way to 'weapon'", "Test that 'weapon' is no crossbow.")
    arrow.swap("ShotFromCrossbow", {"weapon": {"id": NAMESPACE + "crossbow"}} if is_shot else {})
