"""What a living entity holds and wears, whichever layout its version saves."""

from __future__ import annotations

from mcf_lang.nbt import Compound
from serve_engine.rules.nbt.values import DEFAULT_DROP_CHANCE, EQUIPMENT_SLOTS
from serve_engine.state.entities import PLAYER, Entity, EntityState

OLD_PLAYER_SLOTS = {"offhand": -106, "feet": 100, "legs": 101, "chest": 102, "head": 103}
"""Before 1.21.5 a player's equipment is in `Inventory`, under these numbers."""
_OLD_PLAYER_NAMES = {number: slot for slot, number in OLD_PLAYER_SLOTS.items()}
_SLOT_GROUPS = {"hand": ("mainhand", "offhand"), "armor": ("feet", "legs", "chest", "head", "body")}


def without_slot(item: Compound) -> Compound:
    stack = item.copy()
    stack.pop("Slot", None)
    return stack


def selected_item(player: Entity | EntityState) -> Compound | None:
    selected = player.data["SelectedItemSlot"]
    return next((without_slot(item) for item in player.data["Inventory"] if item["Slot"] == selected), None)


def slot_name(slot: str) -> str:
    """The name by which commands know an equipment slot."""
    return slot if slot == "saddle" else f"weapon.{slot}" if slot.endswith("hand") else f"armor.{slot}"


def is_in_group(slot: str, group: str) -> bool:
    return group in ("any", slot) or slot in _SLOT_GROUPS.get(group, ())


def worn(entity: Entity) -> dict[str, Compound]:
    """The stack in each equipment slot that has one. The result is shared."""
    if entity.gear is None or entity.gear[0] is not entity.data:
        entity.gear = entity.data, _read_gear(entity)
    return entity.gear[1]


def _read_gear(entity: Entity) -> dict[str, Compound]:
    data = entity.data
    stacks = dict(data.get("equipment", ()))
    if entity.type == PLAYER:
        stacks["mainhand"] = selected_item(entity)
        for item in data["Inventory"]:
            if item["Slot"] in _OLD_PLAYER_NAMES:
                stacks[_OLD_PLAYER_NAMES[item["Slot"]]] = without_slot(item)
    elif "HandItems" in data:
        row = [*data["HandItems"], *data["ArmorItems"], data.get("body_armor_item"), data.get("SaddleItem")]
        stacks = dict(zip(EQUIPMENT_SLOTS, row, strict=True))
    return {slot: stack for slot, stack in stacks.items() if stack}


def is_captain(mob: Entity) -> bool:
    return bool(mob.data.get("PatrolLeader")) and worn(mob).get("head", {}).get("id") == "minecraft:white_banner"


def drop_chance(mob: Entity, slot: str) -> float:
    data = mob.data
    chances = data.get("drop_chances", {})
    if "HandDropChances" in data:
        chances = dict(zip(("mainhand", "offhand"), data["HandDropChances"], strict=False))
        chances |= zip(("feet", "legs", "chest", "head"), data["ArmorDropChances"], strict=False)
        chances |= {"body": data.get("body_armor_drop_chance"), "saddle": 2.0}
    chance = chances.get(slot)
    return chance if isinstance(chance, float) else DEFAULT_DROP_CHANCE
