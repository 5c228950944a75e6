"""1.20.2, which is before our oldest version: effects are named by ids."""

from mcf_lang.changes.rows import Change, Changed, RenamedIds

_EFFECTS = "The key is in snake case, and an effect is an id."

CHANGES: list[Change] = [
    RenamedIds("display_slot", {"belowName": "below_name"}),
    Changed("LivingEntity", "ActiveEffects", _EFFECTS),
    Changed("ItemTag Arrow", "CustomPotionEffects", _EFFECTS),
    Changed("ItemTag AreaEffectCloud", "Effects", _EFFECTS),
    Changed("Beacon", "Primary Secondary", _EFFECTS),
    Changed("Mooshroom", "EffectId EffectDuration", _EFFECTS),
]
