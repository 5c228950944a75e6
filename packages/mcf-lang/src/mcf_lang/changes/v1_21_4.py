"""1.21.4: custom model data becomes lists, and furnaces rename their timers."""

from mcf_lang.changes.rows import Added, Change, Changed, Removed, Renamed, Replaced, Reshaped

_LISTS = "It holds lists, as in {floats:[1]}."

CHANGES: list[Change] = [
    Added("TextStyle", "shadow_color"),
    Reshaped("Components", "custom_model_data?", "int", _LISTS),
    Replaced("SetCustomModelData", {"value": "NumberProvider"}, "floats flags strings colors"),
    Renamed("Equippable", "model", "asset_id"),
    Added("ItemUseAnimation", "bundle"),
    Removed("TrimMaterial", {"item_model_index": "float"}),
    Renamed("TrimMaterial", "override_armor_materials", "override_armor_assets"),
    Reshaped("BiomeEffects", "music?", "BiomeMusic", "It is a weighted list."),
    Added("BiomeEffects", "music_volume"),
    Added("SimpleBlockConfig", "schedule_tick"),
    Added("TrailParticle", "duration"),
    Renamed("Furnace", "BurnTime", "lit_time_remaining"),
    Renamed("Furnace", "CookTime", "cooking_time_spent"),
    Renamed("Furnace", "CookTimeTotal", "cooking_total_time"),
    Added("Furnace", "lit_total_time"),
    Added("CreakingHeart", "creaking"),
    Removed("AnyEntity", {"creaking_transient": "Creaking"}),
    Added("Creaking", "home_pos"),
    Renamed("TntMinecart", "TNTFuse", "fuse"),
    Added("TntMinecart", "explosion_speed_factor"),
    # Commands, ids and meanings
    Changed("tags/block", "tall_flowers", "It was removed."),
    Changed("tags/item", "flowers tall_flowers trim_templates", "It was removed."),
    Changed("tags/block", "incorrect_for_gold_tool incorrect_for_wooden_tool", "Copper doors have left it."),
    Changed("tags/block", "needs_stone_tool", "Copper doors have left it."),
    Changed("tags/block", "sword_efficient", "Small flowers have left it."),
    Changed(
        "game", "custom_model_data", "A resource pack picks an item's model in 'items/', and no longer by 'overrides'."
    ),
]
