"""Where the types of JSON files differ from the models: what their generator lost, and what the game does not enforce.

A key is one or more names, and then perhaps a span of releases. The notation is that of `mcf_lang.schema.notation`.
"""

from mcf_lang.changes.rows import keys

_STATE = "{[string]: string | {min?: string, max?: string}}"
_ATTRIBUTES = {
    "Boolean": """audio/firefly_bush_sounds gameplay/bees_stay_in_hive gameplay/can_pillager_patrol_spawn
        gameplay/can_start_raid gameplay/creaking_active gameplay/fast_lava gameplay/increased_fire_burnout
        gameplay/monsters_burn gameplay/nether_portal_spawns_piglin gameplay/piglins_zombify
        gameplay/respawn_anchor_works gameplay/snow_golem_melts gameplay/water_evaporates""",
    "Float<float>": """visual/cloud_height visual/fog_start_distance visual/moon_angle visual/star_angle
        visual/sun_angle visual/water_fog_start_distance""",
    "Float<float(0..)>": """visual/cloud_fog_end_distance visual/fog_end_distance visual/sky_fog_end_distance
        visual/water_fog_end_distance""",
    "Float<float(0..1)>": """audio/music_volume gameplay/cat_waking_up_gift_chance gameplay/surface_slime_spawn_chance
        gameplay/turtle_egg_hatch_chance gameplay/creature_world_gen_spawn_probability visual/sky_light_factor
        visual/star_brightness""",
    "Float<float(0..15)>": "gameplay/sky_light_level",
    "Color<StringRGB>": """visual/ambient_light_color visual/block_light_tint visual/fog_color visual/night_vision_color
        visual/sky_color visual/sky_light_color visual/water_fog_color""",
    "Color<StringARGB | StringRGB>": "visual/cloud_color visual/sunrise_sunset_color",
    "Plain<AmbientSounds>": "audio/ambient_sounds",
    "Plain<BackgroundMusic>": "audio/background_music",
    "Plain<BedRule>": "gameplay/bed_rule gameplay/straw_bed_rule",
    "Plain<MoonPhase>": "visual/moon_phase",
    "Plain<Particle>": "visual/default_dripstone_particle",
    "Plain<TriState>": "gameplay/eyeblossom_open",
    "Plain<id(activity)>": "gameplay/baby_villager_activity gameplay/villager_activity",
    "List<[AmbientParticle]>": "visual/ambient_particles",
    "Mergeable<NaturalMobSpawns>": "gameplay/natural_mob_spawns",
}
# For each family of attributes: its modifiers, its plain value, and what a modifier takes.
_MODIFIERS = {
    "Boolean": ("BooleanModifierType", "bool", "bool"),
    "Color": ("ColorModifierType", "$T", "StringRGB | StringARGB | BlendToGray"),
    "Float": ("FloatModifierType", "$T", "float | FloatWithAlpha"),
    "List": ("ListModifierType", "$T", "$T"),
    "Mergeable": ("MergeableModifierType", "$T", "$T"),
    "Plain": ('"override"', "$T", "$T"),
}


def _by_attribute(prefix: str) -> dict[str, str]:
    return {f"{name}?": prefix + type for type, names in _ATTRIBUTES.items() for name in names.split()}


REDEFINED = {
    "Bounds": "$T | {min?: $T, max?: $T}",
    "InclusiveRange": "$T | [$T](2) | UniformIntProvider<$T>",
    "FlatWeightedEntry": {"...": "$T", "weight": "int(0..)"},
    "TagFile": {"replace?": "bool", "values": "[$T | OptionalTagEntry<$T>]"},
    "OptionalTagEntry": {"id": "$T", "required?": "bool"},
    "SoundEventRefStruct": {"sound_id": "id()", "range??": "float"},
    # Predicates and loot
    "BlockPredicateState": _STATE,
    "EntityEquipmentPredicate": keys("mainhand? offhand? head? chest? legs? feet? body?", "ItemPredicate"),
    "EntitySlotsPredicate": "{[SlotRange]: ItemPredicate}",
    "SlotRange": "string",
    "NbtTest": "snbt<pattern<$T>> | pattern<$T>",
    "EntityTagPredicate": keys("any_of? all_of? none_of?", "[name(tag)]"),
    "InlinePredicate ..26.3": "LootCondition | [InlinePredicate]",
    "InlineModifier ..26.3": "LootFunction | [InlineModifier]",
    "Predicate ..26.3": "InlinePredicate",
    "ItemModifier ..26.3": "InlineModifier",
    "LootTableFile": "LootTable",
    "KilledByPlayer": {},
    "ItemChanges": {"count?": "int(1..99)", "components?": "ComponentPatch", "id?": "not_air<id(item)>"},
    # Dialogs
    "Dialog": {
        "%switch": "type",
        "%ids": "",
        "...": "DialogBase",
        "confirmation": "{yes: Button, no: Button}",
        "dialog_list": "ButtonColumns & {dialogs: DialogListRef, button_width?: int(1..1024)}",
        "multi_action": "ButtonColumns & {actions: [Button](1..)}",
        "notice": "{action?: Button}",
        "server_links": "ButtonColumns & {button_width?: int(1..1024)}",
    },
    "DialogBase": {
        "title": "Text",
        "external_title?": "Text",
        "body?": "DialogBody | [DialogBody]",
        "inputs?": "[InputControl]",
        "after_action?": '"close" | "none" | "wait_for_response"',
        **keys("can_close_with_escape? pause?", "bool"),
    },
    "ButtonColumns": {"exit_action?": "Button", "columns?": "int(1..)"},
    "DialogListRef": "Dialog | id_or_tag(dialog) | [id(dialog) | Dialog]",
    "InputControl.common": {"key": r'matching("\\w*", "a name made of letters, digits and _")'},
    "DynamicRunCommand": {"template": "code(macro)"},
    "UnknownDynamicAdditions": "compound",
    # World generation
    "IntProvider": "$T | TypedIntProvider<$T>",
    "TypedIntProvider": {
        "%switch": "type",
        "%ids": "",
        "constant": "{value: $T}",
        **keys("uniform biased_to_bottom very_biased_to_bottom", "UniformIntProvider<$T>"),
        "clamped": "UniformIntProvider<int> & {source: IntProvider<int>}",
        "clamped_normal": "UniformIntProvider<$T> & {mean: float, deviation: float}",
        "trapezoid": "{min: $T, max: $T, plateau: int}",
        "weighted_list": "{distribution: NonEmptyWeightedList<IntProvider<$T>>}",
    },
    "FloatProvider": "$T | TypedFloatProvider<$T>",
    "TypedFloatProvider": {
        "%switch": "type",
        "%ids": "",
        "constant": "{value: $T}",
        "uniform": "FloatRangeProvider<$T>",
        "clamped_normal": "{min: $T, max: $T, mean: float, deviation: float}",
        "trapezoid": "{min: $T, max: $T, plateau: float}",
    },
    "FloatRangeProvider": keys("min_inclusive max_exclusive", "$T"),
    "VerticalAnchorStruct1": {"absolute": "int(-2032..2031)"},
    "VerticalAnchorStruct2": {"above_bottom": "int(-2032..2031)"},
    "VerticalAnchorStruct3": {"below_top": "int(-2032..2031)"},
    "MultiNoise": {"preset?": "id(worldgen/multi_noise_biome_source_parameter_list)", "biomes?": "[BiomesStruct](1..)"},
    "ClimateParameter": "float(-2..2) | [float(-2..2)](2) | {min: float(-2..2), max: float(-2..2)}",
    "NoiseGeneratorSettingsRef": "id(worldgen/noise_settings) | NoiseGeneratorSettings",
    "DimensionTypeRef": "id(dimension_type) | DimensionType",
    "CarverListRef ..26.3": "ConfiguredCarver | id_or_tag(worldgen/configured_carver)"
    " | [id(worldgen/configured_carver) | ConfiguredCarver]",
    "PlacedFeatureListRef": "PlacedFeature | id_or_tag(worldgen/placed_feature) | [PlacedFeatureRef]",
    "StringRGB": 'RGB | matching("#[0-9a-fA-F]{6}", "a colour such as #ff8800")',
    "StringARGB": 'RGBA | matching("#[0-9a-fA-F]{8}", "a colour such as #80ff8800")',
    "GlobalEnvironmentAttributeMap PositionalEnvironmentAttributeMap": "EnvironmentAttributes",
    "EnvironmentAttributeTrackMap": "EnvironmentTracks",
    "EnvironmentAttributes": _by_attribute("Attribute"),
    "EnvironmentTracks": _by_attribute("Track"),
    **{
        f"Attribute{family}": f"{{modifier: {modifier}, argument: {argument}}} | {value}"
        for family, (modifier, value, argument) in _MODIFIERS.items()
    },
    **{
        f"Track{family}": {
            "...": "AttributeTrackBase",
            "modifier?": modifier,
            "keyframes": f"[{{ticks: int(0..), value: {argument}}}](1..)",
        }
        for family, (modifier, _, argument) in _MODIFIERS.items()
    },
    "IntegerEnvironmentAttribute NumericalEnvironmentAttribute": "id(environment_attribute)",
}

AMENDED = {
    # Advancements and predicates
    "Advancement": {"display?": "AdvancementDisplay", "requirements?": "[[string]]"},
    "AdvancementDisplay": {"background?": "id()"},
    "BeeNestDestroyedTriggerTypeArg": {"num_bees_inside?": "Bounds<int>"},
    "BlockStateConditions": {"state?": _STATE},
    "RecipeCraftedTriggerTypeArg": {"ingredients?": "[ItemPredicate]"},
    "BlockPredicate": {"nbt?": "NbtTest<AnyBlockEntity>"},
    "FluidPredicate": {"state?": _STATE},
    "LightStruct": {"light?": "Bounds<int>"},
    "EntityPredicate": {"nbt?": "NbtTest<AnyEntity>", "team?": "name(team)"},
    # Loot
    "BlockStateProperty ..26.3": {"properties?": _STATE},
    "CompositePoolEntry": {"children?": "[LootPoolEntry]"},
    "Conditions ..26.3": {"conditions?": "[InlinePredicate]"},
    "DamageSourceProperties": {"predicate?": "DamageSourcePredicate"},
    "DynamicPoolEntry": {"name": "id()"},
    "EntityProperties": {"predicate?": "EntityPredicate"},
    "EntityScores": {"scores": "{[name(objective)]: IntRange}"},
    "EnvironmentAttributeCheck": {"value": "any"},
    "FixedScoreProvider": {"name": "name(holder)"},
    "LocationCheck": {"predicate?": "LocationPredicate"},
    "LootAttributeModifier": {"slot": "EquipmentSlotGroup | [EquipmentSlotGroup](1..)"},
    "LootTable": {"type??": "namespaced<LootContextParamSets>"},
    "MatchTool": {"predicate?": "ItemPredicate"},
    "OpsStruct": keys("source target", "code(nbt_path)"),
    "RandomChanceWithEnchantedBonus": {"unenchanted_chance": "float(0..1)"},
    "RangeSlotSource": {"slots": "SlotRange"},
    "ScoreNumberProvider ScoreboardValue": {"score": "name(objective)"},
    "SetEnchantments": {"enchantments?": "{[id(enchantment)]: IntNumberProviderRef}"},
    "SetName": {"name?": "Text"},
    "SingletonPoolEntry": {"weight?": "int"},
    "StorageNumberProvider ContextFloatProviderStruct.storage ContextIntProviderStruct.storage": {
        "path": "code(nbt_path)"
    },
    "TableBonus": {"chances": "[float](1..)"},
    "BinomialWithBonusCountFormula.ParametersStruct": {"probability": "float"},
    # Recipes, enchantments and others
    "Recipe": {
        "crafting_decorated_pot": "CraftingDecoratedPot",
        "crafting_special_bannerduplicate": "CraftingSpecialBannerDuplicate",
        "crafting_special_bookcloning": "CraftingSpecialBookCloning",
        "crafting_special_firework_rocket": "CraftingSpecialFireworkRocket",
        "crafting_special_firework_star": "CraftingSpecialFireworkStar",
        "crafting_special_firework_star_fade": "CraftingSpecialFireworkStarFade",
        "crafting_special_mapextending": "CraftingSpecialMapExtending",
        "crafting_special_shielddecoration": "CraftingSpecialShieldDecoration",
    },
    "CraftingSpecialMapExtending CraftingTransmute 26.3..": {"result": "ItemStackTemplate | ItemChanges"},
    "TrimMaterial 26.3..": {"palette_id": "id()"},
    "WolfSounds": {"step_sound": "SoundEventRef"},
    "GameRulesTestEnvironment.RulesStruct": {"show_advancement_messages?": "bool"},
    "Smelting": {"experience??": "float", "cookingtime??": "int"},
    "LocationBasedEffect": {"attribute": "AttributeEffect"},
    "EnchantmentEffectComponentMap": {"smash_damage_per_fallen_block?": "[DamageEnchantmentEffect]"},
    "SpawnParticlesEntityEffect": {
        "speed?": "FloatProvider<float>",
        **keys("horizontal_velocity vertical_velocity", "ParticleVelocity"),
    },
    "ParticleVelocity": {"base?": "FloatProvider<float>"},
    "DamageType": {"exhaustion": "float"},
    "AllOffTestEnvironment": {"definitions": "[id(test_environment) | TestEnvironment]"},
    # World generation
    "AppendStatic": {"data": "compound"},
    "Biome": {"features": "[PlacedFeatureListRef]"},
    "BaseNoiseProvider": {"seed": "long"},
    "BiomeCondition ..26.2": {"biome_is": "[id(worldgen/biome, late)]"},
    "NoiseThresholdCondition": {"noise": "id(worldgen/noise, late)"},
    "DirectPoolAlias": {"target": "id(worldgen/template_pool, late)"},
    "RandomPoolAlias": {"targets": "NonEmptyWeightedList<id(worldgen/template_pool, late)>"},
    "BiomeSource": {"multi_noise": "MultiNoise"},
    "BlockCondition": keys("replaceable solid", "PredicateOffset"),
    "CarverDebugSettings": keys("air_state? water_state? lava_state? barrier_state?", "BlockState"),
    "EndSpike": keys("centerX? centerZ? radius? height?", "int"),
    "FlatGeneratorLayer": {"height": "int(0..4064)", "block??": "id(block)"},
    "FlatGeneratorSettings": {"layers": "[FlatGeneratorLayer]"},
    "Gravity": {"heightmap?": "HeightmapType", "offset?": "int"},
    "JigsawStructure": {
        "size": "int(0..20)",
        "max_distance_from_center": "int(1..128) | JigsawDistanceLimits<int(1..128)>",
    },
    "MultifaceGrowthConfig": {"can_be_placed_on": "ids(block)"},
    "RandomBlockMatch RandomBlockStateMatch": {"probability": "float"},
    "RarityFilter": {"chance": "int(1..)"},
    "ThreeLayersFeatureSize TwoLayersFeatureSize": {"min_clipped_height?": "int(0..80)"},
    "TreeConfig": {"ignore_vines??": "bool"},
    "LinearPos": {**keys("min_dist? max_dist?", "int"), **keys("min_chance? max_chance?", "float")},
}
