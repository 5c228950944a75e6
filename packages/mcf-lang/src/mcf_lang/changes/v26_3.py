"""26.3: loot names kinds by 'type' and takes ids for its parts, and block states are ids."""

from mcf_lang.changes.rows import Change, Changed, Removed, Renamed, RenamedIds, Replaced, Reshaped, keys

_ONE = "It is one condition or the id of a predicate: join several with 'all_of'."

CHANGES: list[Change] = [
    Renamed("Resources", "worldgen/configured_feature", "worldgen/feature"),
    Renamed("Resources", "worldgen/configured_carver", "worldgen/carver"),
    # Loot and advancements
    Renamed("LootCondition", "condition", "type"),
    Renamed("LootFunction", "function", "type"),
    Replaced("Conditions LootPool LootPoolEntryBase", keys("conditions"), "condition", _ONE),
    Renamed("LootPool LootTable SingletonPoolEntry", "functions", "modifier"),
    Replaced("LootCondition", keys("block_state_property"), "match_block"),
    Replaced("LootCondition", keys("value_check"), "int_value_check float_value_check"),
    Removed("LootCondition LootFunction", keys("reference"), "The id stands alone in its place."),
    Replaced("TagPoolEntry", keys("name"), "items", "A tag has '#' before it."),
    Replaced("SetLootTable", keys("name"), "loot_table_id"),
    Reshaped("AdvancementEntityPredicate AdvancementLocationPredicate", "", note=_ONE),
    Reshaped("ItemModifierRoot", "", note="A file holds one function: join several with 'sequence'."),
    Reshaped("IntNumberProviderRef FloatNumberProviderRef", "", note="A number provider needs its 'type'."),
    Reshaped("DamageTagPredicate", "id", note="A tag has '#' before it."),
    Reshaped("ExplorationMap", "destination", note="A tag has '#' before it."),
    Renamed("BeeNestDestroyedTriggerTypeArg BlockStateConditions", "block", "blocks"),
    Renamed("LootTableTriggerTypeArg", "loot_table", "loot_tables"),
    Renamed("RecipeCraftedTriggerTypeArg", "recipe_id", "recipes"),
    Renamed("RecipeUnlockedTriggerTypeArg", "recipe", "recipes"),
    Reshaped("BrewedPotionTriggerTypeArg", "potion", note="The potion is under 'potions'."),
    Reshaped("ComponentTests", "potion_contents", note="The potions are under 'potions'."),
    Renamed("VillagerTrade", "given_item_modifiers", "given_item_modifier"),
    Replaced("TrimMaterial", keys("asset_name override_armor_assets"), "palette_id"),
    # Blocks and components
    Reshaped("BlockState FluidState", "", note="A state is an id, or has the keys 'id' and 'properties'."),
    Replaced("FullBlockState FluidStateStruct", keys("Name"), "id"),
    Renamed("FullBlockState FluidStateStruct", "Properties", "properties"),
    Replaced("Components", keys("swing_animation"), "attack_animation interact_animation"),
    Reshaped("Components", "pot_decorations", note="It has a key for each side."),
    Reshaped("DecoratedPot", "sherds", note="It has a key for each side."),
    # World generation
    Removed("ConfiguredFeature ConfiguredCarver", keys("config"), "Its keys stand beside 'type'."),
    Removed("Biome", keys("spawners spawn_costs creature_spawn_probability"), "It is one of the 'attributes'."),
    Replaced("SpawnerData", keys("minCount maxCount"), "count"),
    Replaced("BedRule", keys("explodes"), "destroy_on_use"),
    Renamed("OneArgument", "argument", "input"),
    Renamed("Constant", "argument", "value"),
    Renamed("Shift", "argument", "noise"),
    Renamed("TwoArguments", "argument1", "left"),
    Renamed("TwoArguments", "argument2", "right"),
    Replaced("NoiseParameters", keys("firstOctave amplitudes"), "base_octave amplitude_modifiers"),
    Renamed("NoiseGeneratorSettings", "surface_rule", "material_rule"),
    Replaced("PlacementModifier", keys("random_offset"), "offset"),
    *(
        Renamed("TypedBlockStateProvider", f"{kind}{ending}_provider", kind)
        for ending, kinds in (
            ("", "dual_noise noise noise_threshold"),
            ("_block", "rotated"),
            ("_state", "randomized_int rule_based simple weighted"),
        )
        for kind in kinds.split()
    ),
    # Commands, ids and meanings
    Changed("Sign", "front_text back_text", "Commands, names, scores and NBT in it need 'allow_op_features'."),
    Changed("Recipe", "blasting smoking", "The blast furnace and the smoker halve its 'cookingtime'."),
    Changed("game", r"store success .* run (?:gamerule|time) ", "Setting a rule or the time to what it is now fails."),
    Changed("Furnace", "cooking_time_spent cooking_total_time lit_time_remaining lit_total_time", "It is an int."),
    Changed("tags/block", "nether_carver_replaceables overworld_carver_replaceables", "It was removed."),
    Changed("tags/block", "deepslate_ore_replaceables", "Tuff has left it."),
    Changed("tags/item", "brewing_fuel", "It was removed."),
    RenamedIds("tags/block", {"convertable_to_mud": "convertible_to_mud"}),
]
