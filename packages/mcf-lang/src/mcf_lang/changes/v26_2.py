"""26.2: an entity predicate is a map of tests, and dripstone features take any blocks."""

from mcf_lang.changes.rows import Added, Change, Removed, Renamed, RenamedIds, Replaced, Reshaped, keys

CHANGES: list[Change] = [
    Renamed("EntityPredicate", "type", "entity_type"),
    Replaced(
        "EntityPredicate",
        keys("type_specific"),
        "type_specific/player",
        "The kind follows the slash, and 'slime' is called 'cube_mob'.",
    ),
    Renamed("ConfiguredFeature", "dripstone_cluster", "speleothem_cluster", note="It names its blocks."),
    Renamed("ConfiguredFeature", "pointed_dripstone", "speleothem", note="It names its blocks."),
    Renamed("SpeleothemConfig", "chance_of_taller_dripstone", "chance_of_taller_generation"),
    Renamed("SpeleothemClusterConfig", "dripstone_block_layer_thickness", "speleothem_block_layer_thickness"),
    Renamed(
        "SpeleothemClusterConfig",
        "chance_of_dripstone_column_at_max_distance_from_center",
        "chance_of_speleothem_at_max_distance_from_center",
    ),
    Renamed(
        "SpeleothemClusterConfig",
        "max_distance_from_edge_affecting_chance_of_dripstone_column",
        "max_distance_from_edge_affecting_chance_of_speleothem",
    ),
    Added("SpeleothemConfig SpeleothemClusterConfig", "base_block pointed_block replaceable_blocks"),
    Added("LargeSpeleothemConfig", "replaceable_blocks"),
    Added("LakeConfig", "can_place_feature can_replace_with_air_or_fluid can_replace_with_barrier"),
    Added("RootSystemConfig", "level_test_distance max_level_deviation"),
    Replaced("DensityFunctionStruct", keys("weird_scaled_sampler"), "interval_select"),
    Reshaped("DimensionType", "infiniburn"),
    Reshaped("BiomeCondition", "biome_is"),
    Removed("LivingEntity", keys("HurtByTimestamp")),
    # Commands, ids and meanings
    RenamedIds("tags/block", {"concrete_powder": "concrete_powders"}),
]
