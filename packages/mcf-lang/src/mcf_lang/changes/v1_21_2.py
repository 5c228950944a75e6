"""1.21.2: attributes lose their prefixes, ingredients become ids, and each boat gets a type of its own."""

from mcf_lang.changes.rows import (
    Added,
    Change,
    Changed,
    Removed,
    Renamed,
    RenamedIds,
    Replaced,
    Reshaped,
    Retired,
    keys,
)

_PREFIXED = {
    "generic": """armor armor_toughness attack_damage attack_knockback attack_speed burning_time
        explosion_knockback_resistance fall_damage_multiplier flying_speed follow_range gravity jump_strength
        knockback_resistance luck max_absorption max_health movement_efficiency movement_speed oxygen_bonus
        safe_fall_distance scale step_height water_movement_efficiency""",
    "player": """block_break_speed block_interaction_range entity_interaction_range mining_efficiency sneaking_speed
        submerged_mining_speed sweeping_damage_ratio""",
    "zombie": "spawn_reinforcements",
}
_BOAT = "Each wood has its own type, such as 'oak_boat'."

CHANGES: list[Change] = [
    Added("Resources", "instrument trial_spawner"),
    RenamedIds(
        "attribute", {f"{prefix}.{name}": name for prefix, names in _PREFIXED.items() for name in names.split()}
    ),
    RenamedIds("entity_type", {"boat": "oak_boat", "chest_boat": "oak_chest_boat"}, _BOAT),
    # Predicates, advancements, loot and enchantments
    Removed("EntitySubPredicate", {"boat": "{variant: string}"}, _BOAT),
    Added("EntitySubPredicate", "salmon sheep"),
    Added("PlayerPredicate", "input"),
    Renamed("AdvancementCriterion", "killed_by_crossbow", "killed_by_arrow"),
    Added("KilledByArrowTriggerTypeArg", "fired_from_weapon"),
    Reshaped("ItemPoolEntry", "name", "id(item)", "An entry that gives nothing has the type 'empty'."),
    Reshaped("SetItem", "item", "id(item)"),
    Renamed("EntityEffect LocationBasedEffect", "damage_item", "change_item_damage"),
    # Recipes
    Retired("IngredientValue", "{item: not_air<id(item)>} | {tag: bare_tag(item)}"),
    Reshaped(
        "Ingredient",
        "",
        "IngredientValue | [IngredientValue](1..)",
        'An ingredient is an id such as "minecraft:stone", a #tag, or a list of ids.',
    ),
    Added("Recipe", "crafting_transmute"),
    Removed("Recipe", keys("crafting_special_shulkerboxcoloring crafting_special_suspiciousstew", "CraftingBookInfo")),
    *(
        Reshaped("SmithingTransform SmithingTrim", key, "Ingredient | [any](0)")
        for key in ("addition", "base", "template")
    ),
    # Other resources
    Added("PaintingVariant", "author title"),
    Reshaped("Biome", "carvers", '{["air" | "liquid"]: CarverListRef}', "It is the list that was under 'air'."),
    Removed("PlacementModifier", {"carving_mask": '{step: "air" | "liquid"}'}),
    Added("TreeDecorator", "creaking_heart pale_moss"),
    Reshaped("FlatGeneratorPreset", "display", "id(item)"),
    Reshaped("DustColor", "", "[float](3)"),
    # Components
    Replaced("Components", {"fire_resistant?": "{}"}, "damage_resistant", 'It takes {types:"#minecraft:is_fire"}.'),
    Reshaped("Components", "lock?", "string", "A lock is an item predicate."),
    Removed(
        "Food",
        {
            "eat_seconds?": "float(0<..) = 1.6",
            "effects?": "[{effect: MobEffectInstance, probability?: float(0..1)}] = []",
        },
        "It is in the component 'consumable'.",
    ),
    Removed("Food", {"using_converts_to?": "SingleItem"}, "It is the component 'use_remainder'."),
    Reshaped("EnchantmentLevels", "", "{[id(enchantment)]: int(0..255)}", "A level is at least 1."),
    Added("PotionContents", "custom_name"),
    # Block entities and entities
    Renamed("Lockable", "Lock", "lock", "string", "A lock is an item predicate."),
    Reshaped("TrialSpawner", "normal_config?", "TrialSpawnerConfig"),
    Reshaped("TrialSpawner", "ominous_config?", "TrialSpawnerConfig"),
    Removed("AnyEntity", {"boat": "Boat", "chest_boat": "ChestBoat"}, _BOAT),
    Removed("Boat", {"Type?": "string"}, _BOAT),
    Added("Minecart", "FlippedRotation HasTicked"),
    Added("Tnt TntMinecart", "explosion_power"),
    Reshaped("Dolphin GlowSquid Squid", "...", "MobBase"),
    Added("Salmon", "type"),
    Added("Player", "ender_pearls"),
    # Commands, ids and meanings
    Changed("Components", "food", "Only 'consumable' lets an item be eaten."),
]
