"""1.21: enchantments become data, and attribute modifiers get ids."""

from mcf_lang.changes.rows import Added, Change, Changed, Renamed, Replaced, Reshaped, keys

_BY_ID = "A modifier is known by its 'id', such as \"example:boost\"."

CHANGES: list[Change] = [
    Added("Resources", "enchantment enchantment_provider jukebox_song painting_variant"),
    # Predicates and loot
    Renamed("EnchantmentPredicate", "enchantment", "enchantments", "id(enchantment)"),
    Added("LocationPredicate", "can_see_sky"),
    Added("EntityPredicate", "movement movement_affected_by periodic_tick"),
    Added("EntityFlagsPredicate", "is_flying is_on_ground"),
    Reshaped("PlayerPredicate", "gamemode?", "GameMode", "It is a list of game modes."),
    Added("DamageSourcePredicate", "is_direct"),
    Renamed("EntityTarget", "killer", "attacker"),
    Renamed("EntityTarget", "direct_killer", "direct_attacker"),
    Renamed("EntityTarget", "killer_player", "attacking_player"),
    Renamed("NameSource", "killer", "attacking_entity"),
    Renamed("NameSource", "killer_player", "last_damage_player"),
    Reshaped("RandomChance", "chance", "float"),
    Added("LootCondition", "enchantment_active_check"),
    Replaced(
        "LootCondition",
        {"random_chance_with_looting": "{chance: float, looting_multiplier: float}"},
        "random_chance_with_enchanted_bonus",
    ),
    Renamed(
        "LootFunction",
        "looting_enchant",
        "enchanted_count_increase",
        "Conditions & EnchantedCountBase",
        'It needs "enchantment": "minecraft:looting".',
    ),
    Renamed("EnchantRandomly", "enchantments", "options", "[id(enchantment)]"),
    Added("EnchantRandomly", "only_compatible"),
    Replaced("EnchantWithLevels", {"treasure?": "bool"}, "options"),
    Replaced("LootAttributeModifier", {"name": "string", "id?": "UuidString"}, "id", _BY_ID),
    Added("TypedNumberProvider", "enchantment_level"),
    Added("LootContextParamSets", "enchanted_damage enchanted_entity enchanted_item enchanted_location hit_block"),
    # World generation
    Added("BlockCondition", "unobstructed"),
    Added("ConfiguredFeature", "end_platform"),
    Added("PlacementModifier", "fixed_placement"),
    Added("JigsawStructure", "dimension_padding liquid_settings"),
    Added("SingleElement", "override_liquid_settings"),
    # Components
    Replaced("ItemAttributeModifier", {"uuid": "Uuid | UuidString", "name": "string"}, "id", _BY_ID),
    Replaced("AttributeModifiersPredicateEntry", {"uuid?": "Uuid | UuidString", "name?": "string"}, "id", _BY_ID),
    Added("Food", "using_converts_to"),
    # Block entities and entities
    Replaced(
        "Jukebox", {**keys("TickCount? RecordStartTick?", "long"), "IsPlaying?": "bool"}, "ticks_since_song_started"
    ),
    Renamed("LivingEntity", "Attributes", "attributes", note="Its keys are 'id', 'base' and 'modifiers'."),
    Renamed("Attribute", "Name", "id"),
    Renamed("Attribute", "Base", "base"),
    Renamed("Attribute", "Modifiers", "modifiers"),
    Replaced("EntityAttributeModifier", {"Name?": "string", "UUID": "Uuid"}, "id", _BY_ID),
    Replaced("EntityAttributeModifier", {"Amount?": "double"}, "amount"),
    Replaced("EntityAttributeModifier", {"Operation?": "int(0..2)"}, "operation"),
    Added("FallDamageLogicData", "current_impulse_context_reset_grace_time"),
    Replaced("ArrowBase", {"ShotFromCrossbow?": "bool"}, "weapon"),
    Replaced(
        "AcceleratingProjectileBase", {"power?": "[double](3)"}, "acceleration_power", "'Motion' gives the direction."
    ),
    Added("Boat", "leash"),
    # Commands, ids and meanings
    Changed("tags/item", "music_discs", "It was removed."),
    Changed("command", "attribute", _BY_ID),
    Changed("EnchantRandomly EnchantWithLevels", "", "Without 'options' it picks from all enchantments."),
]
