"""1.21.9: sprites in text, and more sources in loot."""

from mcf_lang.changes.rows import Added, Change, Changed, Renamed, RenamedIds, Replaced, Reshaped, Retired

_NEAR_SPAWN = r"\b(?:setblock|fill|clone|block|positioned|summon \S+) -?1?\d?\d(?:\.\d*)? \S+ -?1?\d?\d\b"
_SUMMONED_MONSTER = (
    r"\bsummon (?:minecraft:)?(?:blaze|bogged|breeze|cave_spider|creaking|creeper|drowned|elder_guardian|enderman|"
    r"endermite|evoker|ghast|giant|guardian|husk|illusioner|magma_cube|phantom|piglin_brute|pillager|ravager|"
    r"silverfish|skeleton|slime|spider|stray|vex|vindicator|warden|witch|wither|wither_skeleton|zoglin|zombie|"
    r"zombie_villager|zombified_piglin)\b"
)

CHANGES: list[Change] = [
    RenamedIds("block item", {"chain": "iron_chain"}),
    RenamedIds("recipe", {"chain": "iron_chain"}),
    RenamedIds("loot_table", {"blocks/chain": "blocks/iron_chain"}),
    RenamedIds("advancement", {"recipes/decorations/chain": "recipes/decorations/iron_chain"}),
    Added("TextObject", "object"),
    Added("ProfileStruct", "cape elytra model texture"),
    Added("EntityTarget", "interacting_entity target_entity"),
    Added("LootContextParamSets", "block_interact entity_interact"),
    Retired("NameSource", ["this", "attacking_entity", "last_damage_player", "block_entity"]),
    Reshaped("CopyName", "source", "NameSource", "The entities are called 'attacker' and 'attacking_player'."),
    Reshaped("CopyComponents", "source", "BlockEntityTarget"),
    Added("ExplodeEntityEffect", "block_particles"),
    Added("DensityFunctionStruct", "find_top_surface invert"),
    Renamed(
        "NoiseRouter",
        "initial_density_without_jaggedness",
        "preliminary_surface_level",
        "DensityFunctionRef",
        "It gives a height, and not a density.",
    ),
    Reshaped("JigsawStructure", "max_distance_from_center", "int(1..128)"),
    Added("DragonBreathParticle", "power"),
    Added("EffectParticle", "color power"),
    Added("FlashParticle", "color"),
    Added("ItemDisplayContext", "on_shelf"),
    Added("TestInstanceBlock", "errors"),
    Replaced("Respawn", {"angle?": "float"}, "yaw pitch"),
    Reshaped("Respawn", "dimension?", "id(dimension)"),
    # Commands, ids and meanings
    Changed("command", "spawnpoint setworldspawn", "The angle is a yaw and a pitch."),
    Changed("game_rule", "spawnChunkRadius", "Keep chunks loaded with 'forceload'."),
    Changed("FlashParticle", "", "It needs a colour."),
    Changed("game", _NEAR_SPAWN, "The chunks at the world's spawn no longer stay loaded: use 'forceload'."),
    Changed("game", _SUMMONED_MONSTER, "'summon' fails for a monster while the difficulty is peaceful."),
    Changed("game", r"\bworldborder [a-z]", "Each dimension has a world border of its own."),
]
