"""What a potion holds, and giving it to an entity."""

from __future__ import annotations

from msgspec.structs import replace

from mcf_lang.nbt import Compound, Tag, f32, wrap
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import is_a
from serve_engine.rules.entities.damage import Damage, heal, hurt
from serve_engine.rules.entities.effects import give_effect
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import INFINITE, Effect, effects_in
from serve_engine.rules.nbt.values import read_id
from serve_engine.state.entities import Entity

Doses = list[tuple[str, Effect]]

_STRONG_TURTLE = {"slowness": Effect(400, 5), "resistance": Effect(400, 3)}
_BREWS = {
    # The effect, then its ticks when plain, long and strong, and the strong one's amplifier.
    "fire_resistance": ("fire_resistance", 3600, 9600, 0, 0), "harming": ("instant_damage", 1, 0, 1, 1),
    "healing": ("instant_health", 1, 0, 1, 1), "infested": ("infested", 3600, 0, 0, 0),
    "invisibility": ("invisibility", 3600, 9600, 0, 0), "leaping": ("jump_boost", 3600, 9600, 1800, 1),
    "luck": ("luck", 6000, 0, 0, 0), "night_vision": ("night_vision", 3600, 9600, 0, 0),
    "oozing": ("oozing", 3600, 0, 0, 0), "poison": ("poison", 900, 1800, 432, 1),
    "regeneration": ("regeneration", 900, 1800, 450, 1), "slow_falling": ("slow_falling", 1800, 4800, 0, 0),
    "slowness": ("slowness", 1800, 4800, 400, 3), "strength": ("strength", 3600, 9600, 1800, 1),
    "swiftness": ("speed", 3600, 9600, 1800, 1), "water_breathing": ("water_breathing", 3600, 9600, 0, 0),
    "weakness": ("weakness", 1800, 4800, 0, 0), "weaving": ("weaving", 3600, 0, 0, 0),
    "wind_charged": ("wind_charged", 3600, 0, 0, 0),
}  # fmt: skip
_POTIONS = {
    **{
        prefix + name: {effect: Effect(ticks, level)}
        for name, (effect, plain, long, strong, amplifier) in _BREWS.items()
        for prefix, ticks, level in (("", plain, 0), ("long_", long, 0), ("strong_", strong, amplifier))
        if ticks
    },
    "turtle_master": {"slowness": Effect(400, 3), "resistance": Effect(400, 2)},
    "long_turtle_master": {"slowness": Effect(800, 3), "resistance": Effect(800, 2)},
    "strong_turtle_master": _STRONG_TURTLE,
}
INSTANT = ("minecraft:instant_health", "minecraft:instant_damage")


def contents_of(sim: Simulation, stack: Compound | None) -> Compound:
    """An item's potion in the form of `potion_contents`, whatever the version."""
    if sim.game.at_least("1.20.5"):
        return as_contents(stacks.component(sim, stack, "minecraft:potion_contents"))
    return old_contents((stack or {}).get("tag", {}))


def as_contents(tag: Tag) -> Compound:
    return tag if type(tag) is dict else {"potion": tag} if tag else {}


def old_contents(nbt: Compound) -> Compound:
    """From the keys that items, arrows and clouds had before 1.20.5."""
    found = {"potion": nbt.get("Potion"), "custom_effects": nbt.get("custom_potion_effects", nbt.get("effects"))}
    return {key: tag for key, tag in found.items() if tag}


def doses_in(sim: Simulation, contents: Compound, scale: float = 1.0, custom_scale: float | None = None) -> Doses:
    """With their durations scaled: the potion's own, and those of `custom_effects`."""
    brewed = _POTIONS.get((read_id(sim, contents.get("potion")) or "").removeprefix("minecraft:"), {})
    custom = effects_in(sim, contents.get("custom_effects"))
    return [
        *((f"minecraft:{name}", _scaled(effect, scale)) for name, effect in brewed.items()),
        *((id, _scaled(effect, scale if custom_scale is None else custom_scale)) for id, effect in custom.items()),
    ]


def _scaled(effect: Effect, scale: float) -> Effect:
    return (
        effect if effect.duration in (INFINITE, 0) else replace(effect, duration=max(int(effect.duration * scale), 1))
    )


def apply_instant(
    sim: Simulation, entity: Entity, id: str, amplifier: int, strength: float = 1.0, damage: Damage | None = None
) -> None:
    # The shift wraps as Java's does, which is why amplifiers 29 to 31 do nothing.
    if (id == "minecraft:instant_health") != is_a(sim, entity, "inverted_healing_and_harm"):
        heal(sim, entity, max(int(strength * wrap(4 << (amplifier & 31), 32) + 0.5), 0))
    else:
        points = f32(int(strength * wrap(6 << (amplifier & 31), 32) + 0.5))
        hurt(sim, entity, points, damage or Damage("minecraft:magic"))


def dose(sim: Simulation, entity: Entity, doses: Doses, strength: float, source: Entity, owner: Entity | None) -> None:
    """`strength` scales what acts at once."""
    for id, effect in doses:
        if id in INSTANT:
            apply_instant(
                sim, entity, id, effect.amplifier, strength, Damage("minecraft:indirect_magic", source, owner)
            )
        else:
            give_effect(sim, entity, id, effect, owner or source)
