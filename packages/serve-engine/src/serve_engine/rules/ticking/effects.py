"""What status effects do on each tick, and how they end."""

from __future__ import annotations

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import attributes
from serve_engine.rules.entities.damage import Damage, heal, hurt
from serve_engine.rules.entities.effects import notice_effects, set_effect_modifiers
from serve_engine.rules.entities.potions import INSTANT, apply_instant
from serve_engine.rules.nbt.effects import INFINITE, active_effects, saved_effects
from serve_engine.rules.players import hunger
from serve_engine.state.entities import PLAYER, Entity

_REFRESH_TICKS = 600
"""The game treats an effect as changed whenever this divides its remaining time."""
_PERIODS = {"minecraft:regeneration": 50, "minecraft:poison": 25, "minecraft:wither": 40}
_ACTIVE = frozenset(
    {*_PERIODS, "minecraft:instant_health", "minecraft:instant_damage", "minecraft:hunger", "minecraft:saturation"}
)


def tick_effects(sim: Simulation, entity: Entity) -> bool:
    """Whether an effect needs the next tick even if nothing changes."""
    for tag in entity.data["active_effects"]:
        id, duration = tag["id"], tag.get("duration", 0)
        if id in _ACTIVE and (duration > 0 or duration == INFINITE):
            amplifier = tag.get("amplifier", 0) & 255
            period = _PERIODS.get(id, 0) >> (amplifier & 31)
            if not period or (sim.world.time if duration == INFINITE else duration) % period == 0:
                _act(sim, entity, id, amplifier)
    before = entity.data.get("active_effects", ())  # Read again: dying, or a totem, clears effects.
    tags = [_a_tick_later(tag) for tag in before]
    if tags and tags != before:
        entity.advance({**entity.data, "active_effects": tags})
    is_active = False
    for tag in tags:
        id, duration = tag["id"], tag.get("duration", 0)
        if duration % _REFRESH_TICKS == 0 or duration < INFINITE or _is_spent(sim.game, entity, id):
            return _end_or_refresh(sim, entity)
        is_active |= id in _ACTIVE
    return is_active


def _a_tick_later(tag: Compound) -> Compound:
    later = tag.copy()
    if tag.get("duration", 0) > 0:
        later["duration"] -= 1
    if "hidden_effect" in tag:
        later["hidden_effect"] = _a_tick_later(tag["hidden_effect"])
    return later


def _end_or_refresh(sim: Simulation, entity: Entity) -> bool:
    effects = active_effects(entity)
    for id, effect in list(effects.items()):
        if effect.duration == 0 and effect.hidden:
            effects[id] = effect.hidden
            set_effect_modifiers(sim, entity, id, effect.hidden)
        elif (effect.duration <= 0 and effect.duration != INFINITE) or _is_spent(sim.game, entity, id):
            del effects[id]
            set_effect_modifiers(sim, entity, id, None)
    entity.update(active_effects=saved_effects(sim.game, effects))
    attributes.enforce_limits(sim, entity)
    notice_effects(sim, entity)
    return not _ACTIVE.isdisjoint(effects)


def _is_spent(game: Game, entity: Entity, id: str) -> bool:
    return id == "minecraft:absorption" and entity.data["AbsorptionAmount"] <= 0 and game.at_least("1.20.5")


def _act(sim: Simulation, entity: Entity, id: str, amplifier: int) -> None:

    if id == "minecraft:regeneration":
        heal(sim, entity, 1.0)
    elif id == "minecraft:wither":
        hurt(sim, entity, 1.0, Damage("minecraft:wither"))
    elif id == "minecraft:poison":
        if entity.data["Health"] > 1:
            hurt(sim, entity, 1.0, Damage("minecraft:magic"))
    elif id in INSTANT:
        apply_instant(sim, entity, id, amplifier)
    elif entity.type == PLAYER and id == "minecraft:hunger":
        hunger.exhaust(entity, f32(f32(0.005) * (amplifier + 1)))
    elif entity.type == PLAYER:
        hunger.feed(entity, amplifier + 1, 2.0 * (amplifier + 1))
