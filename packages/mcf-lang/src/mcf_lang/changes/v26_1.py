"""26.1: clocks, trades as data, and special recipes that name their ingredients."""

from mcf_lang.changes.rows import Added, Change, Changed, Removed, RenamedIds, Replaced, Reshaped, keys

_SPECIAL = """crafting_decorated_pot crafting_special_bannerduplicate crafting_special_bookcloning
    crafting_special_firework_rocket crafting_special_firework_star crafting_special_firework_star_fade
    crafting_special_mapextending crafting_special_shielddecoration"""
_PATCH = "{config: RandomPatchConfig}"
_CUT = {
    "chiseled_stone_bricks_stone_from_stonecutting": "chiseled_stone_bricks_from_stone_stonecutting",
    "quartz_slab_from_stonecutting": "quartz_slab_from_quartz_block_stonecutting",
    "stone_brick_walls_from_stone_stonecutting": "stone_brick_wall_from_stone_stonecutting",
    **{
        f"{stone}_brick_{shape}_from_{source}_stonecutting": f"{stone}_brick_{shape}_from_{stone}_bricks_stonecutting"
        for stone, source, shapes in (
            ("end_stone", "end_stone_brick", "slab stairs wall"),
            ("mossy_stone", "mossy_stone_brick", "slab stairs wall"),
            ("prismarine", "prismarine", "slab stairs"),
        )
        for shape in shapes.split()
    },
}


def _unlocking(recipe: str) -> str:
    return f"recipes/{'decorations' if '_wall' in recipe else 'building_blocks'}/{recipe}"


CHANGES: list[Change] = [
    Added("Resources", "cat_sound_variant chicken_sound_variant cow_sound_variant pig_sound_variant"),
    Added("Resources", "trade_set villager_trade world_clock"),
    # Text and items
    Added("ObjectTextConfig", "fallback"),
    Added("TextNbtBase", "plain"),
    Reshaped("ItemStackTemplate", "", "ItemStack"),
    Reshaped("ItemParticle", "item", "SingleItem | under(id)<not_air<id(item)>>"),
    Reshaped("BlocksAttacks", "bypassed_by?", "tag(damage_type)"),
    Reshaped("DamageResistant", "types", "tag(damage_type)"),
    Reshaped("Components", "provides_banner_patterns?", "tag(banner_pattern)"),
    Reshaped("Components", "damage_type?", "id(damage_type, late) | DamageType"),
    Reshaped("Components", "jukebox_playable?", "id(jukebox_song, late)"),
    Reshaped("Components", "provides_trim_material?", "id(trim_material, late) | TrimMaterial"),
    Reshaped("Components", "instrument?", "id(instrument, late) | Instrument"),
    # Predicates and loot
    Added("PlayerPredicate", "food"),
    Added("LootCondition", "environment_attribute_check"),
    Added("TimeCheck", "clock", 'The time of day is that of "minecraft:overworld".'),
    Added("LootFunction", "set_random_dyes set_random_potion"),
    Added("EnchantRandomly EnchantWithLevels", "include_additional_cost_component"),
    Reshaped("SetInstrument", "options", "tag(instrument)"),
    Added("TypedNumberProvider", "environment_attribute sum"),
    Added("LootContextParamSets", "villager_trade"),
    # Recipes
    *(
        Reshaped("Recipe", kind, "CraftingBookInfo", "It names its ingredients and result.")
        for kind in _SPECIAL.split()
    ),
    Replaced("Recipe", {"crafting_special_armordye": "CraftingBookInfo"}, "crafting_dye"),
    Replaced("Recipe", {"crafting_special_tippedarrow": "CraftingBookInfo"}, "crafting_imbue"),
    Removed("Recipe", {"crafting_special_mapcloning": "CraftingBookInfo"}, "A 'crafting_transmute' recipe does that."),
    Reshaped("Recipe", "crafting_special_repairitem", "CraftingBookInfo"),
    Reshaped("CraftingShapeless CraftingTransmute", "...", "CraftingBookInfo"),
    Reshaped("Smelting", "...", "CookingBookInfo"),
    Reshaped("SmithingTransform SmithingTrim Stonecutting", "...", "{group?: string}"),
    Reshaped("Smelting", "result", "SingleItem"),
    Added("CraftingTransmute", "add_material_count_to_result material_count"),
    # Other resources
    Added("TestData", "padding"),
    Replaced("TestEnvironment", {"time_of_day": "{time: int(0..)}"}, "clock_time"),
    Added("TestEnvironment", "timeline_attributes"),
    Added("Timeline", "clock time_markers", 'The time of day is that of "minecraft:overworld".'),
    Added("CatVariant ChickenVariant CowVariant PigVariant", "baby_asset_id"),
    Added("WolfSounds", "step_sound"),
    Added("WolfVariant", "baby_assets"),
    Reshaped("WolfSoundVariant", "", "WolfSounds", "The sounds are under 'adult_sounds' and 'baby_sounds'."),
    # World generation
    Added("DimensionType", "default_clock has_ender_dragon_fight"),
    Added("EnvironmentAttributes EnvironmentTracks", "visual/ambient_light_color visual/block_light_tint"),
    Added("EnvironmentAttributes EnvironmentTracks", "visual/night_vision_color"),
    Added("TypedIntProvider", "trapezoid"),
    Added("TypedBlockStateProvider", "rule_based_state_provider"),
    Reshaped("RuleBasedBlockStateProvider", "fallback", "BlockStateProviderRef"),
    Reshaped("DiskConfig", "state_provider", "RuleBasedBlockStateProvider", "It needs a 'type'."),
    Replaced("ConfiguredFeature", {"forest_rock": "{config: {state: BlockState}}"}, "block_blob"),
    Replaced("ConfiguredFeature", {"ice_spike": "{config: {}}"}, "spike"),
    Removed(
        "ConfiguredFeature", keys("flower no_bonemeal_flower random_patch", _PATCH), "Placement modifiers do that."
    ),
    Added("HugeMushroomConfig", "can_place_on"),
    Replaced("TreeConfig", {"dirt_provider": "BlockStateProviderRef", "force_dirt??": "bool"}, "below_trunk_provider"),
    Reshaped("CountModifier", "count", "IntProvider<int(0..256)>"),
    # Entities
    Added("AgeableMob Tadpole", "AgeLocked"),
    Added("Cat Chicken Cow Pig", "sound_variant"),
    Added("Villager ZombieVillager", "VillagerDataFinalized"),
    Reshaped("LivingEntity", "...", "EntityBase"),
    Reshaped("Player", "...", "LivingEntity & FallDamageLogicData"),
    Removed("Player", {"ignore_fall_damage_from_current_explosion?": "bool"}),
    # Commands, ids and meanings
    RenamedIds("slot", {f"villager.{slot}": f"mob.inventory.{slot}" for slot in "01234567*"}),
    RenamedIds(
        "tags/block",
        {
            "bamboo_plantable_on": "supports_bamboo",
            "big_dripleaf_placeable": "supports_big_dripleaf",
            "dry_vegetation_may_place_on": "supports_dry_vegetation",
            "mushroom_grow_block": "overrides_mushroom_light_requirement",
            "small_dripleaf_placeable": "supports_small_dripleaf",
            "snow_layer_can_survive_on": "support_override_snow_layer",
            "snow_layer_cannot_survive_on": "cannot_support_snow_layer",
        },
    ),
    RenamedIds("tags/block", {"dirt": "substrate_overworld"}),  # 'dirt' itself lost grass, mud and moss
    Changed("tags/item", "dirt", "Grass, mud and moss have left it for '#grass_blocks', '#mud' and '#moss_blocks'."),
    Changed("tags/item", "dyeable", "It was removed."),
    RenamedIds("recipe", _CUT),
    RenamedIds("advancement", {_unlocking(old): _unlocking(new) for old, new in _CUT.items()}),
    Changed("command", "setblock fill", "A sign or a banner with no 'rotation' faces the other way."),
    Changed("command", "time", "It works on a clock."),
    Changed("TextNbtBase", "nbt", "Without 'interpret' it is shown with colours and quotes."),
    Changed("TimeCheck Timeline", "", "It names its clock."),
]
