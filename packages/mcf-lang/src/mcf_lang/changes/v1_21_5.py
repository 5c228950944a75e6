"""1.21.5: text is NBT and not JSON, tooltips get a component, and entities rename their equipment and positions."""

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

_TOOLTIP = "The component 'tooltip_display' hides it."
_SHOWN = {"show_in_tooltip?": "bool = true"}
_VARIANT = "Test the entity's 'components', such as \"minecraft:cat/variant\"."
_SLOTS = "It has a key for each slot, such as 'mainhand' and 'head'."


def _unwrapped(components: str, name: str, key: str, type: str, bare: str) -> list[Change]:
    """Components whose value was under a key, beside `show_in_tooltip`. `bare` could stand for the whole."""
    old = name + (f" | under({key})<{bare}>" if bare else "")
    note = f"The value stands alone, without '{key}'. 'show_in_tooltip' gave way to the component 'tooltip_display'."
    return [
        Retired(name, {key: type, **_SHOWN}),
        *(Reshaped("Components", f"{id}?", old, note) for id in components.split()),
    ]


def _position(owner: str, prefix: str, new: str) -> Change:
    return Replaced(owner, {f"{prefix}{axis}?": "int" for axis in "XYZ"}, new, "It is an int array, as in [I;1,2,3].")


CHANGES: list[Change] = [
    Added("Resources", "cat_variant chicken_variant cow_variant frog_variant pig_variant wolf_sound_variant"),
    Added("Resources", "test_environment test_instance"),
    RenamedIds("entity_type", {"potion": "splash_potion"}, "One that lingers is a 'lingering_potion'."),
    # Text
    Reshaped("StoredText", "", "json<whole<Text>>", "Text is written directly, and not as JSON in a string."),
    Reshaped("StoredName", "", "json_in_order<whole<Text>>", "Text is written directly, and not as JSON in a string."),
    Renamed("TextStyle", "clickEvent", "click_event", "ClickEvent", "Its 'value' is 'command', 'url' or 'page'."),
    Renamed(
        "TextStyle", "hoverEvent", "hover_event", "HoverEvent", "Its 'contents' are 'value', or stand beside 'action'."
    ),
    Renamed("OpenUrl", "value", "url", "string"),
    Renamed("RunCommand SuggestCommand", "value", "command"),
    Renamed("ChangePage", "value", "page", "string"),
    Retired("OldHoverEvent", {"value?": "Text"}),
    Retired("ItemHover", {"...": "ItemStack"}),
    Replaced("ShowText", {"...": "OldHoverEvent", "contents?": "Text"}, "value"),
    Replaced("ShowItem", {"...": "OldHoverEvent", "contents?": "ItemHover | id(item)"}, "id"),
    Replaced(
        "ShowEntity",
        {"...": "OldHoverEvent", "contents?": "{type: id(entity_type), id: Uuid | UuidString, name?: Text}"},
        "id uuid name",
    ),
    # Components
    *_unwrapped("attribute_modifiers", "ShownModifiers", "modifiers", *["[ItemAttributeModifier]"] * 2),
    *_unwrapped("enchantments stored_enchantments", "ShownEnchantments", "levels", *["EnchantmentLevels"] * 2),
    *_unwrapped(
        "can_break can_place_on", "ShownBlocks", "predicates", "[BlockPredicate](1..)", "alone<BlockPredicate>"
    ),
    *_unwrapped("dyed_color", "ShownColor", "rgb", "int", "int"),
    *_unwrapped("jukebox_playable", "ShownSong", "song", "id(jukebox_song, late)", ""),
    Removed("Trim Unbreakable", _SHOWN, _TOOLTIP),
    Replaced("Components", keys("hide_tooltip? hide_additional_tooltip?", "{}"), "tooltip_display"),
    Added("Equippable", "equip_on_interact"),
    Added("Tool", "can_destroy_blocks_in_creative"),
    Added("EquipmentSlot EquipmentSlotGroup", "saddle"),
    # Predicates, advancements and recipes
    Added("BlockPredicate EntityPredicate", "components predicates"),
    Removed(
        "EntitySubPredicate",
        {
            "axolotl": "{variant: AxolotlVariant}",
            "cat": "{variant: ids(cat_variant)}",
            "fox": "{variant: FoxType}",
            "frog": "{variant: ids(frog_variant)}",
            "horse": "{variant: HorseVariant}",
            "llama": "{variant: LlamaVariant}",
            "mooshroom": "{variant: MooshroomType}",
            "painting": "{variant: ids(painting_variant)}",
            "parrot": "{variant: ParrotVariant}",
            "rabbit": "{variant: RabbitVariant}",
            "salmon": "{variant: SalmonType}",
            "tropical_fish": "{variant: TropicalFishPattern}",
            "villager": "{variant: id(villager_type)}",
            "wolf": "{variant: ids(wolf_variant)}",
        },
        _VARIANT,
    ),
    Removed("SheepPredicate", {"color?": "DyeColor"}, _VARIANT),
    Reshaped("CraftingTransmute", "result", "not_air<id(item)>"),
    Added("SmithingTrim", "pattern", "It names the trim pattern."),
    Removed("TrimMaterial", {"ingredient": "id(item)"}, "Items have the component 'provides_trim_material'."),
    Removed("TrimPattern", {"template_item": "id(item)"}, "The recipe names the pattern."),
    Replaced("WolfVariant", keys("wild_texture tame_texture angry_texture", "id()"), "assets"),
    Replaced("WolfVariant", {"...": "{}", "biomes": "ids(worldgen/biome)"}, "spawn_conditions"),
    # World generation
    Added("BiomeEffects", "dry_foliage_color"),
    Added("ConfiguredFeature", "fallen_tree"),
    Added("TreeDecorator", "attached_to_logs place_on_ground"),
    # Block entities
    Reshaped("BrushableBlock", "hit_direction?", "int"),
    Reshaped("MovingPiston", "facing?", "int"),
    Added("StructureBlock", "strict"),
    # Entities
    Renamed("EntityBase", "FallDistance", "fall_distance", "float"),
    Reshaped("EntityBase", "Rotation?", "[exact<float>](0..)", "It needs both angles."),
    *(
        Reshaped("EntityBase", key, "[exact<double>](0..)", "It needs all three numbers.")
        for key in ("Pos?", "Motion?")
    ),
    Reshaped("Pose", "", keys("Head? Body? LeftArm? RightArm? LeftLeg? RightLeg?", "[exact<float>](0..)")),
    Added("EntityBase", "data", "Before that only markers have it."),
    Reshaped("Marker", "data?", "compound"),
    Retired("ItemOrNone", "empty | ItemStack"),
    Replaced("MobBase ArmorStand", {"HandItems?": "[ItemOrNone]", "ArmorItems?": "[ItemOrNone]"}, "equipment", _SLOTS),
    Replaced("MobBase", {"body_armor_item?": "ItemStack"}, "equipment", "Its key there is 'body'."),
    Replaced(
        "MobBase",
        {**keys("HandDropChances? ArmorDropChances?", "[exact<float>](0..)"), "body_armor_drop_chance?": "float"},
        "drop_chances",
        _SLOTS,
    ),
    Removed("HorseBase", {"SaddleItem?": "ItemStack"}, "It is 'saddle' in 'equipment'."),
    Removed("Saddled", {"Saddle?": "bool"}, "It is the item 'saddle' in 'equipment'."),
    Added("Player", "equipment", "Before that armour and the off hand are slots of 'Inventory'."),
    Reshaped(
        "PlayerSlot", "", "byte(0..35) | byte(100..103) | byte(-106)", "Armour and the off hand are in 'equipment'."
    ),
    Replaced(
        "Player",
        {
            **keys("SpawnX? SpawnY? SpawnZ?", "int"),
            "SpawnAngle?": "float",
            "SpawnDimension?": "id()",
            "SpawnForced?": "bool",
        },
        "respawn",
    ),
    Renamed("Player", "enteredNetherPosition", "entered_nether_pos", "{x?: double, y?: double, z?: double}"),
    Added("LivingEntity", "last_hurt_by_mob last_hurt_by_player last_hurt_by_player_memory_time"),
    Added("LivingEntity", "ticks_since_last_hurt_by_mob"),
    _position("LivingEntity", "Sleeping", "sleeping_pos"),
    _position("BlockAttachedEntity", "Tile", "block_pos"),
    _position("Phantom", "A", "anchor_pos"),
    _position("Turtle", "HomePos", "home_pos"),
    _position("Vex", "Bound", "bound_pos"),
    Renamed("Phantom", "Size", "size"),
    Renamed("Turtle", "HasEgg", "has_egg"),
    Renamed("Vex", "LifeTicks", "life_ticks"),
    Removed("Turtle", keys("TravelPosX? TravelPosY? TravelPosZ?", "int")),
    Removed("Dolphin", keys("TreasurePosX? TreasurePosY? TreasurePosZ?", "int")),
    Removed("Allay", {"CanDuplicate?": "bool"}),
    Removed("Minecart", {"CustomDisplayTile?": "bool"}, "'DisplayState' is enough."),
    Removed("AnyEntity", {"potion": "Potion"}),
    Added("AreaEffectCloud", "potion_duration_scale"),
    Added("Chicken Cow Pig", "variant"),
    Added("Wolf", "sound_variant"),
    # Commands, ids and meanings
    RenamedIds("slot", {"horse.saddle": "saddle"}),
    RenamedIds("tags/block", {"dead_bush_may_place_on": "dry_vegetation_may_place_on"}),
    Changed("tags/block", "big_dripleaf_placeable", "Pale moss has left it."),
    Changed("tags/block", "mineable/axe mineable/hoe sword_efficient", "Plants that break at once have left it."),
    Changed("AreaEffectCloud", "", "By default it stays for ever, has a radius of 3 and waits for 20 ticks."),
    Changed("Tnt", "", "By default its fuse is 80 ticks, and not 0."),
    Changed("EntityPredicate", "stepping_on", "It holds only for an entity that is on the ground."),
    Changed("TextNbtBase", "interpret", "It reads NBT, and not JSON in a string."),
    Changed("command", "summon", "A cloud without a 'Duration' stays for ever."),
    Changed("game", r"@e\[[^]\n]*\bteam=(?:!\w|[],])", "'team=' and 'team=!NAME' now also find what is not alive."),
    Changed("AdvancementDisplay", "background", "It has no 'textures/' and no '.png'."),
    Changed(
        "game",
        r"(?m)\b(?:setblock|fill) [^{\n]*"
        r"(?:chest|barrel|shulker_box|hopper|dropper|dispenser|furnace)\b[^{\n]*(?<!keep)$",
        "'setblock' and 'fill' keep the items of a container that is already there, unless {} follows it.",
    ),
]
