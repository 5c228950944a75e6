"""1.21.6: dialogs."""

from mcf_lang.changes.rows import Added, Change, Changed, Renamed, RenamedIds, Reshaped

CHANGES: list[Change] = [
    Added("Resources", "dialog"),
    Added("ClickEvent", "custom show_dialog"),
    Added("AdvancementCriterion", "player_sheared_equipment"),
    Added("DimensionType", "cloud_height"),
    Added("Equippable", "can_be_sheared shearing_sound"),
    Added("ItemAttributeModifier", "display"),
    Reshaped("Components", "painting/variant?", "id(painting_variant) | PaintingVariant", "It is the id of a variant."),
    Reshaped("Painting", "variant?", "id(painting_variant) | PaintingVariant", "It is the id of a variant."),
    Renamed("AreaEffectCloud", "Particle", "custom_particle"),
    Added("LivingEntity", "locator_bar_icon"),
    Added("MobBase", "home_pos home_radius"),
    Added("Tnt Vex", "owner"),
    # Commands, ids and meanings
    RenamedIds("tags/block", {"plays_ambient_desert_block_sounds": "triggers_ambient_desert_sand_block_sounds"}),
    RenamedIds(
        "sound_event",
        {
            "block.sand.wind": "block.dry_grass.ambient",
            "entity.leash_knot.break": "item.lead.untied",
            "entity.leash_knot.place": "item.lead.tied",
        },
    ),
    Changed("EntityBase", "Fire", "It is 0, and not -1, for what does not burn. A player keeps -20."),
    Changed("tags/block", "plays_ambient_desert_block_sounds", "Terracotta has left it."),
]
