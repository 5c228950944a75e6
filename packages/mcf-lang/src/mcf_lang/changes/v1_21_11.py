"""1.21.11: environment attributes take over from biomes' effects and dimension types' switches."""

from mcf_lang.changes.rows import Added, Change, Changed, Removed, Renamed, RenamedIds, Replaced, Reshaped, keys

_ATTRIBUTE = "It is one of the 'attributes'."
_RULE = "[{{rule: string, value: {}}}]"

CHANGES: list[Change] = [
    Added("Resources", "timeline zombie_nautilus_variant"),
    # Predicates, loot and enchantments
    Added("EntityFlagsPredicate", "is_fall_flying is_in_water"),
    Reshaped("ComponentTests", "...", "{}"),
    Added("AdvancementCriterion", "spear_mobs"),
    Added("LootFunction", "discard"),
    Added("LootPoolEntry", "slots"),
    Replaced("Filtered", {"modifier": "ItemModifier"}, "on_pass"),
    Added("Filtered", "on_fail"),
    Added("EntityEffect LocationBasedEffect", "apply_exhaustion apply_impulse"),
    Added("EnchantmentEffectComponentMap", "post_piercing_attack"),
    Added("LevelBasedValueMap", "exponent"),
    Added("ValueEffect", "exponential"),
    Reshaped("PlaySoundEntityEffect", "sound", "SoundEventRef"),
    Replaced(
        "GameRulesTestEnvironment", {"bool_rules": _RULE.format("bool"), "int_rules": _RULE.format("int")}, "rules"
    ),
    # World generation
    Added("Biome", "attributes"),
    Reshaped("StringRGB", "", "int"),
    Removed(
        "BiomeEffects",
        {
            **keys("fog_color sky_color water_fog_color", "int"),
            "ambient_sound?": "SoundEventRef",
            "mood_sound?": "MoodSound",
            "additions_sound?": "BiomeSoundAdditions",
            "music?": "WeightedList<BiomeMusic>",
            "music_volume?": "float",
            "particle?": "{options: Particle, probability: float}",
        },
        _ATTRIBUTE,
    ),
    Reshaped("BiomeMusic", "replace_current_music", "bool"),
    Added("DimensionType", "attributes timelines"),
    Removed(
        "DimensionType",
        {
            **keys("bed_works has_raids natural piglin_safe respawn_anchor_works ultrawarm", "bool"),
            "cloud_height?": "int(-2032..2031)",
        },
        _ATTRIBUTE,
    ),
    Replaced("DimensionType", {"fixed_time??": "long"}, "has_fixed_time"),
    Replaced("DimensionType", {"effects??": "id()"}, "skybox cardinal_light"),
    # Components and entities
    Added("ItemUseAnimation", "trident", "Before that it is called 'spear'."),
    Reshaped("ProfileProperty", "", {**keys("name value", "string"), "signature?": "string"}),
    Renamed("NeutralMob", "AngryAt", "angry_at"),
    Replaced("NeutralMob", {"AngerTime?": "int"}, "anger_end_time", "It is the game time at which the anger ends."),
    # Commands, ids and meanings
    RenamedIds("tags/item", {"enchantable/sword": "enchantable/sweeping"}),
    Changed(
        "tags/worldgen/biome",
        "has_closer_water_fog increased_fire_burnout plays_underwater_music snow_golem_melts without_patrol_spawns",
        _ATTRIBUTE,
    ),
    Changed("ItemUseAnimation", "spear", "What it was is called 'trident'."),
    Changed("command", "worldborder", "A time is in ticks, unless it ends in 's'."),
    Changed("command", "gamerule", "Rules have the names that the game data gives, and three mean the opposite."),
    Changed(
        "game_rule",
        "doFireTick allowFireTicksAwayFromPlayer",
        "Set 'fire_spread_radius_around_player': 0 is no fire, and -1 is fire anywhere.",
    ),
]
