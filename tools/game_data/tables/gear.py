"""Figures of armour, tools and weapons."""

from typing import Any

ARMOR_SLOTS = {"helmet": "head", "chestplate": "chest", "leggings": "legs", "boots": "feet"}

# Material -> armor of the helmet, chestplate, leggings and boots; toughness; enchantability; name of its sound.
ARMOR = {
    "leather": ((1, 3, 2, 1), 0, 15, "leather"),
    "copper": ((2, 4, 3, 1), 0, 8, "copper"),
    "chainmail": ((2, 5, 4, 1), 0, 12, "chain"),
    "iron": ((2, 6, 5, 2), 0, 9, "iron"),
    "golden": ((2, 5, 3, 1), 0, 25, "gold"),
    "diamond": ((3, 8, 6, 3), 2, 10, "diamond"),
    "netherite": ((3, 8, 6, 3), 3, 15, "netherite"),
    "turtle": ((2, 0, 0, 0), 0, 9, "turtle"),
}

# Material -> enchantability; added attack damage; the axe's damage and speed; the hoe's speed; mining speed.
TOOLS = {
    "wooden": (15, 0, (6, -3.2), -3.0, 2.0),
    "stone": (5, 1, (8, -3.2), -2.0, 4.0),
    "copper": (13, 1, (8, -3.2), -2.0, 5.0),
    "iron": (14, 2, (8, -3.1), -1.0, 6.0),
    "golden": (22, 0, (6, -3.0), -3.0, 12.0),
    "diamond": (10, 3, (8, -3.0), 0.0, 8.0),
    "netherite": (15, 4, (9, -3.0), 0.0, 9.0),
}
# Attack damage before the material's, and attack speed.
TOOL_ATTACKS = {"sword": (3, -2.4), "pickaxe": (1, -2.8), "shovel": (1.5, -3.0)}
OTHER_ATTACKS = {"trident": (8, -2.9), "mace": (5, -3.4)}
OTHER_ENCHANTABILITY = {"book": 1, "bow": 1, "crossbow": 1, "fishing_rod": 1, "trident": 1, "mace": 15}
OTHER_REPAIRS = {
    "elytra": "phantom_membrane",
    "mace": "breeze_rod",
    "shield": "#wooden_tool_materials",
    "wolf_armor": "#repairs_wolf_armor",
}

# Material -> armor and toughness, for a wolf, a horse or a nautilus.
BODY_ARMOR = {
    "wolf": (11, 0), "leather": (3, 0), "copper": (4, 0), "iron": (5, 0), "golden": (7, 0), "diamond": (11, 2),
    "netherite": (19, 3),
}  # fmt: skip

# Where the name of a material's equipment asset is not its own.
ASSETS = {"golden": "gold", "turtle": "turtle_scute", "wolf": "armadillo_scute"}


def _on_animals(slot: str, wearers: str | list[str], asset: str, on: str, off: str, **flags: bool) -> dict[str, Any]:
    sounds = {"equip_sound": on, "shearing_sound": off}
    return {"slot": slot, "asset_id": asset, "allowed_entities": wearers, "can_be_sheared": True, **sounds, **flags}


# The end of an item's name -> its `equippable`.
WORN: dict[str, dict[str, Any]] = {
    "carved_pumpkin": {"slot": "head", "swappable": False, "camera_overlay": "misc/pumpkinblur"},
    "_head": {"slot": "head", "swappable": False},
    "_skull": {"slot": "head", "swappable": False},
    "shield": {"slot": "offhand", "swappable": False},
    "elytra": {
        "slot": "chest", "equip_sound": "item.armor.equip_elytra", "asset_id": "elytra", "damage_on_hurt": False,
    },
    "wolf_armor": _on_animals("body", "wolf", "{material}", "item.armor.equip_wolf", "item.armor.unequip_wolf"),
    "_carpet": _on_animals(
        "body", ["llama", "trader_llama"], "{name}", "entity.llama.swag", "item.llama_carpet.unequip"
    ),
    "_harness": _on_animals(
        "body", "#can_equip_harness", "{name}", "entity.happy_ghast.equip", "entity.happy_ghast.unequip",
        equip_on_interact=True,
    ),
    "saddle": _on_animals(
        "saddle", "#can_equip_saddle", "saddle", "entity.horse.saddle", "item.saddle.unequip", equip_on_interact=True
    ),
    "_horse_armor": _on_animals(
        "body", "#can_wear_horse_armor", "{material}", "entity.horse.armor", "item.horse_armor.unequip",
        damage_on_hurt=False,
    ),
    "_nautilus_armor": _on_animals(
        "body", "#can_wear_nautilus_armor", "{material}", "item.armor.equip_nautilus", "item.armor.unequip_nautilus",
        damage_on_hurt=False, equip_on_interact=True,
    ),
}  # fmt: skip
LATER_FIELDS = {"equip_on_interact": "1.21.5", "can_be_sheared": "1.21.6", "shearing_sound": "1.21.6"}

# Span -> what shears cut besides cobwebs, and how fast.
SHEARS: dict[str, list[tuple[Any, float]]] = {
    "..26.2": [
        ("#minecraft:leaves", 15.0),
        ("#minecraft:wool", 5.0),
        (["minecraft:vine", "minecraft:glow_lichen"], 2.0),
    ],
    "26.2..": [
        (f"#minecraft:shears_{degree}_breaking_speed", speed)
        for degree, speed in (("extreme", 15.0), ("major", 5.0), ("minor", 2.0))
    ],
}

# Material -> ticks of a jab; damage multiplier and delay of a charge; how long it dismounts, knocks back and hurts;
# the speed that dismounts, before 26.1 and since.
SPEARS = {
    "wooden": (13, 0.7, 15, (100, 200, 300), (14.0, 14.0)),
    "stone": (15, 0.82, 14, (90, 180, 275), (10.0, 13.0)),
    "copper": (17, 0.82, 13, (80, 165, 250), (9.0, 12.0)),
    "iron": (19, 0.95, 12, (50, 135, 225), (8.0, 11.0)),
    "golden": (19, 0.7, 14, (70, 170, 275), (10.0, 13.0)),
    "diamond": (21, 1.075, 10, (60, 130, 200), (7.5, 10.0)),
    "netherite": (23, 1.2, 8, (50, 110, 175), (7.0, 9.0)),
}
SPEAR_COMPONENTS = {
    "attack_range": {
        "min_reach": 2.0, "max_reach": 4.5, "min_creative_reach": 2.0, "max_creative_reach": 6.5,
        "hitbox_margin": 0.125, "mob_factor": 0.5,
    },
    "damage_type": "minecraft:spear",
    "minimum_attack_charge": 1.0,
    "use_effects": {"can_sprint": True, "interact_vibrations": False, "speed_multiplier": 1.0},
}  # fmt: skip

# Before 1.21 a modifier has a UUID and a name in place of its id. Tools say "Tool modifier" in the game.
OLD_MODIFIERS = {
    "base_attack_damage": ("cb3f55d3-645c-4f38-a497-9c13a33db5cf", "Weapon modifier"),
    "base_attack_speed": ("fa233e1c-4180-4865-b01b-bcce9785aca3", "Weapon modifier"),
    "armor.boots": ("845db27c-c624-495f-8c9f-6020a9a58b6b", "Armor modifier"),
    "armor.leggings": ("d8499b04-0e66-4726-ab29-64469d734e0d", "Armor modifier"),
    "armor.chestplate": ("9f3d476d-c118-4544-8365-64846904b48e", "Armor modifier"),
    "armor.helmet": ("2ad3f246-fee1-4e67-b886-69fd380bb150", "Armor modifier"),
    "armor.body": ("c1c72771-8b8e-ba4a-ace0-81a93c8928b2", "Armor modifier"),
}
