"""How ids and tags differed before 26.1, the oldest version whose tags are published."""

# New id -> the id that an older version may have in its place.
FORMER_IDS = {
    "iron_chain": "chain",
    "turtle_scute": "scute",
    "splash_potion": "potion",
    "oak_boat": "boat",
}

_CATS = "black british_shorthair calico jellie persian ragdoll red siamese tabby white"
_COPPER_AGE = "bars chains copper copper_chests copper_golem_statues lanterns lightning_rods wooden_shelves"
_FED = """armadillo axolotl bee camel cat chicken cow frog goat hoglin horse llama ocelot panda parrot parrot_poisonous
    pig rabbit sheep strider turtle wolf"""
_PLANTS = """#saplings attached_melon_stem attached_pumpkin_stem melon_stem pumpkin_stem beetroots carrots potatoes
    wheat brown_mushroom red_mushroom crimson_fungus warped_fungus nether_wart cave_vines cave_vines_plant
    twisting_vines twisting_vines_plant weeping_vines weeping_vines_plant dead_bush fern large_fern
    short_grass tall_grass hanging_roots lily_pad small_dripleaf spore_blossom sugar_cane sweet_berry_bush"""
_SOILS = "grass_blocks moss_blocks mud"
_TRIMS = "bolt coast dune eye flow host raiser rib sentry shaper silence snout spire tide vex ward wayfinder wild"

# (registry, tag, span): its values then. These replace the values of 26.1, or add a tag that is gone.
FORMER_TAGS = {
    **{
        (registry, name, span): values
        for registry in ("block", "item")
        for (name, span), values in {
            ("dirt", "..26.1"): """dirt grass_block podzol coarse_dirt mycelium rooted_dirt moss_block pale_moss_block
                mud muddy_mangrove_roots""",
            ("tall_flowers", "..1.21.4"): "sunflower lilac peony rose_bush pitcher_plant",
        }.items()
    },
    ("block", "bamboo_plantable_on", "..26.1"): "#sand #dirt bamboo bamboo_sapling gravel suspicious_gravel",
    ("block", "sniffer_diggable_block", "..26.1"): """dirt grass_block podzol coarse_dirt rooted_dirt moss_block
        pale_moss_block mud muddy_mangrove_roots""",
    ("block", "mushroom_grow_block", "..26.1"): "mycelium podzol crimson_nylium warped_nylium",
    ("block", "small_dripleaf_placeable", "..26.1"): "clay moss_block",
    ("block", "big_dripleaf_placeable", "..26.1"): """#small_dripleaf_placeable dirt grass_block podzol coarse_dirt
        mycelium rooted_dirt moss_block mud muddy_mangrove_roots farmland""",
    ("block", "dead_bush_may_place_on", "..1.21.5"): "#sand #terracotta #dirt",
    ("block", "dry_vegetation_may_place_on", "1.21.5..26.1"): "#sand #terracotta #dirt farmland",
    ("block", "snow_layer_can_survive_on", "..26.1"): "honey_block soul_sand mud",
    ("block", "snow_layer_cannot_survive_on", "..26.1"): "ice packed_ice barrier",
    ("damage_type", "no_knockback", "..1.20.5"): "explosion player_explosion bad_respawn_point",
    ("item", "tools", "..1.20.5"): "#axes #hoes #pickaxes #shovels #swords trident",
    ("item", "axolotl_tempt_items", "..1.20.5"): "tropical_fish_bucket",
    ("item", "music_discs", "..1.21"): """#creeper_drop_music_discs music_disc_pigstep music_disc_otherside
        music_disc_5 music_disc_relic""",
    ("item", "enchantable/sword", "1.20.5..1.21.11"): "#swords",
    ("item", "dyeable", "1.20.5..26.1"): """leather_helmet leather_chestplate leather_leggings leather_boots
        leather_horse_armor wolf_armor""",
    ("block", "plays_ambient_desert_block_sounds", "1.21.5..1.21.6"): "#terracotta sand red_sand",
    ("item", "trim_templates", "..1.21.4"): " ".join(f"{name}_armor_trim_smithing_template" for name in _TRIMS.split()),
    ("cat_variant", "default_spawns", "..1.21.5"): _CATS,
    ("cat_variant", "full_moon_spawns", "..1.21.5"): "#default_spawns all_black",
    **{
        ("worldgen/biome", name, "..1.21.11"): values
        for name, values in {
            "has_closer_water_fog": "swamp mangrove_swamp",
            "increased_fire_burnout": """bamboo_jungle frozen_peaks jagged_peaks jungle mangrove_swamp mushroom_fields
                snowy_slopes swamp""",
            "plays_underwater_music": "#is_ocean #is_river",
            "snow_golem_melts": "#is_badlands #is_nether #is_savanna desert",
            "without_patrol_spawns": "mushroom_fields",
        }.items()
    },
}

# For each registry, the release in which each tag came, if that is after 1.20.4. A `*` stands for any letters.
TAGS_SINCE = {
    "banner_pattern": {
        "1.20.5": "pattern_item/flow pattern_item/guster",
        "1.21.2": "pattern_item/bordure_indented pattern_item/field_masoned",
    },
    "block": {
        "1.20.5": """armadillo_spawnable_on badlands_terracotta blocks_wind_charge_explosions does_not_block_hoppers
            incorrect_for_*_tool""",
        "1.21": "air mob_interactable_doors",
        "1.21.2": "bats_spawnable_on",
        "1.21.4": "bee_attractive pale_oak_logs",
        "1.21.5": "camels_spawnable_on edible_for_sheep replaceable_by_mushrooms sword_instantly_mines",
        "1.21.6": "happy_ghast_avoids triggers_ambient_*",
        "1.21.9": f"{_COPPER_AGE} incorrect_for_copper_tool",
        "1.21.11": "can_glide_through",
        "26.1": f"""{_SOILS} supports_* support_override_* cannot_support_* beneath_*_podzol_replaceable
            enables_bubble_column_* *_can_place_on cannot_replace_below_tree_trunk grows_crops ice_spike_replaceable
            overrides_mushroom_light_requirement prevents_nearby_leaf_decay substrate_overworld""",
    },
    "damage_type": {
        "1.20.5": "bypasses_wolf_armor is_player_attack",
        "1.21": "burn_from_stepping panic_*",
        "1.21.2": "mace_smash",
    },
    "enchantment": {"1.21": "*"},
    "entity_type": {
        "1.20.5": """aquatic arthropod can_turn_in_boats deflects_projectiles ignores_poison_and_regen illager*
            immune_to_* inverted_healing_and_harm no_anger_from_wind_charge not_scary_for_pufferfish
            redirectable_projectile sensitive_to_* wither_friends""",
        "1.21.2": "boat",
        "1.21.5": "can_equip_saddle can_wear_horse_armor",
        "1.21.6": "can_equip_harness followable_friendly_mobs",
        "1.21.9": "*_iron_golem_gift cannot_be_pushed_onto_boats",
        "1.21.11": "burn_in_daylight can_float_while_ridden *nautilus*",
        "26.1": "cannot_be_age_locked",
    },
    "fluid": {"26.1": "bubble_column_can_occupy supports_*"},
    "item": {
        "1.20.5": f"""enchantable/* chest_armor foot_armor head_armor leg_armor meat skulls horse_tempt_items
            llama_tempt_items strider_tempt_items {" ".join(f"{animal}_food" for animal in _FED.split())}""",
        "1.21.2": """diamond_tool_materials gold_tool_materials iron_tool_materials netherite_tool_materials
            wooden_tool_materials repairs_* brewing_fuel bundles duplicates_allays furnace_minecart_fuel
            gaze_disguise_equipment map_invisibility_equipment panda_eats_from_ground piglin_safe_armor shulker_boxes
            villager_picks_up""",
        "1.21.4": "*_preferred_weapons wither_skeleton_disliked_weapons pale_oak_logs",
        "1.21.5": "book_cloning_target eggs",
        "1.21.6": "happy_ghast_* harnesses",
        "1.21.9": f"{_COPPER_AGE} copper_tool_materials repairs_copper_armor shearable_from_copper_golem",
        "1.21.11": """nautilus_* spears camel_husk_food zombie_horse_food enchantable/lunge enchantable/melee_weapon
            enchantable/sweeping""",
        "26.1": f"{_SOILS} dyes *_dyes cauldron_can_remove_dye loom_patterns metal_nuggets",
    },
    "potion": {"26.1": "*"},
    "worldgen/biome": {
        "1.21": "has_structure/trial_chambers",
        "1.21.5": "spawns_*_variant_farm_animals",
        "1.21.11": "spawns_coral_variant_zombie_nautilus",
    },
    "worldgen/configured_feature": {"26.1": "*"},
    "worldgen/structure": {
        "1.21": "on_trial_chambers_maps",
        "1.21.5": "on_*_village_maps on_jungle_explorer_maps on_swamp_explorer_maps",
    },
}
ABSENT_FOR_A_WHILE = {("item", "flowers"): "1.21.4..1.21.5"}

# (registry, tag, span): the values that it had besides those of 26.1, and with "-" those that it lacked.
FORMER_MEMBERS = {
    ("banner_pattern", "no_item_required", "..1.21.2"): "bricks curly_border",
    ("block", "big_dripleaf_placeable", "1.21.4..1.21.5"): "pale_moss_block",
    ("block", "impermeable", "..1.21.9"): "-barrier",
    ("block", "maintains_farmland", "..26.1"): "-#fence_gates -moving_piston",
    ("block", "mineable/axe", "..1.21.5"): f"{_PLANTS} scaffolding",
    ("block", "mineable/hoe", "..1.21.5"): "pink_petals",
    ("block", "needs_stone_tool", "1.21..1.21.4"): " ".join(
        f"{wax}{age}copper_door" for wax in ("", "waxed_") for age in ("", "exposed_", "weathered_", "oxidized_")
    ),
    ("block", "overworld_carver_replaceables", "..1.21.4"): "-#snow snow",
    ("block", "replaceable_by_trees", "..1.21.4"): "-#small_flowers",
    ("block", "sword_efficient", "..1.21.4"): "#small_flowers moss_carpet",
    ("block", "sword_efficient", "..1.21.5"): f"""{_PLANTS} crimson_roots warped_roots nether_sprouts lilac peony
        rose_bush sunflower pink_petals pitcher_crop pitcher_plant torchflower_crop""",
    ("block", "wolves_spawnable_on", "..1.20.5"): "-coarse_dirt -podzol",
    ("damage_type", "always_kills_armor_stands", "..1.20.5"): "mob_projectile",
    ("damage_type", "bypasses_shield", "..1.21.5"): """-cactus -campfire -dry_out -hot_floor -in_fire -lava
        -lightning_bolt -sweet_berry_bush""",
    ("entity_type", "can_wear_horse_armor", "..1.21.11"): "-zombie_horse",
    ("item", "horse_food", "..1.21.6"): "-carrot",
    (
        "item",
        "wolf_food",
        "..1.21.2",
    ): "-cod -cooked_cod -cooked_salmon -pufferfish -rabbit_stew -salmon -tropical_fish",
    ("worldgen/biome", "has_structure/woodland_mansion", "..1.21.5"): "-pale_garden",
    ("worldgen/biome", "stronghold_biased_to", "..1.21.9"): "-cherry_grove",
}
