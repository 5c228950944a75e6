"""1.20.2: effects are named by ids, under keys in snake case."""

from mcf_lang.game.ids import NAMESPACE
from mcf_lang.upgrade.converters import Converters, each, known, number, renamed, reshaped, word_at, words
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Hole, Obj, Value

converts = Converters()

_EFFECTS = words("""speed slowness haste mining_fatigue strength instant_health instant_damage jump_boost nausea
    regeneration resistance fire_resistance water_breathing invisibility blindness night_vision
    hunger weakness poison wither health_boost absorption saturation glowing levitation luck unluck
    slow_falling conduit_power dolphins_grace bad_omen hero_of_the_village darkness""")
_KEYS = {
    **dict.fromkeys(("Id", "EffectId"), "id"),
    **dict.fromkeys(("Duration", "EffectDuration"), "duration"),
    "Ambient": "ambient",
    "Amplifier": "amplifier",
    "ShowParticles": "show_particles",
    "ShowIcon": "show_icon",
    "HiddenEffect": "hidden_effect",
    "FactorCalculationData": "factor_calculation_data",
}


def _id(old: Value) -> str:
    return NAMESPACE + word_at(_EFFECTS, number(old) - 1)


def _effect(old: Value) -> Value:
    for effect in filter(None, (known(old, Obj), old.match)):
        renamed(effect, **_KEYS)
        for key, convert in (("id", _id), ("hidden_effect", _effect)):
            if key in effect:
                effect[key] = reshaped(effect[key], convert, key)
    return old


def _effects(old: Value) -> Value:
    return each(old, _effect)


converts.member("LivingEntity", "ActiveEffects", "active_effects", _effects)
converts.member("ItemTag Arrow", "CustomPotionEffects", "custom_potion_effects", _effects)
converts.member("AreaEffectCloud", "Effects", "effects", _effects)


@converts("ItemTag", "Effects")
def stew(tag: Obj, step: Step) -> None:
    effects = tag["Effects"]
    if isinstance(effects, list) and any(isinstance(effect, dict) and "EffectId" in effect for effect in effects):
        tag.swap("Effects", {"effects": _effects(effects)})


@converts("Beacon", "Primary Secondary")
def beacon(value: Obj, step: Step) -> None:
    for key in ("Primary", "Secondary"):
        if key in value:
            is_set = isinstance(value[key], Hole) or number(value[key]) > 0
            value.swap(key, {f"{key.lower()}_effect": reshaped(value[key], _id, key)} if is_set else {})


@converts("Mooshroom", "EffectId EffectDuration")
def mooshroom(value: Obj, step: Step) -> None:
    effect = Obj({key: value.pop(key) for key in ("EffectId", "EffectDuration") if key in value})
    value["stew_effects"] = [_effect(effect)]
