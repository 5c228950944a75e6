"""How single kinds of entities stand up to a blow, and what it makes them do."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.nbt import Byte, Compound, f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import max_health
from serve_engine.rules.entities.body import WIND_CHARGES, is_a
from serve_engine.rules.entities.damage_sources import Damage
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.kinds import ARROWS
from serve_engine.rules.entities.status import SLEEP_KEYS
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.values import FALSE
from serve_engine.state.entities import PLAYER, Entity

Immunity = Callable[[Simulation, Entity, Damage], bool]
Weighing = Callable[[Simulation, Entity, Damage, float], float]


def _struck_by(damage: Damage, *types: str) -> bool:
    return damage.direct is not None and damage.direct.type in types


def _by_its_own_kind(sim: Simulation, entity: Entity, damage: Damage) -> bool:
    return damage.cause is not None and damage.cause.type == entity.type


def _wither_shrugs_off(sim: Simulation, wither: Entity, damage: Damage) -> bool:
    if damage.tagged(sim, "wither_immune_to") or _by_its_own_kind(sim, wither, damage):
        return True
    if wither.data.get("Invul", 0) > 0 and not damage.tagged(sim, "bypasses_invulnerability"):
        return True
    if wither.data["Health"] <= max_health(sim, wither) / 2 and _struck_by(damage, *ARROWS, *WIND_CHARGES):
        return True
    friends = "wither_friends" if sim.game.at_least("1.20.5") else "undead"
    return damage.cause is not None and is_a(sim, damage.cause, friends)


def _enderman_dodges(sim: Simulation, _: Entity, damage: Damage) -> bool:
    if dodges := damage.tagged(sim, "is_projectile"):
        sim.left_out("An enderman is not hurt by a projectile. That it teleports away is not modelled")
    return dodges


def _item_resists(sim: Simulation, item: Entity, damage: Damage) -> bool:
    stack, cause = item.data["Item"], damage.cause
    if sim.game.at_least("1.21.2"):
        if cause and sim.game.entities[cause.type].mob and not sim.rule("mob_griefing"):
            return True
        return resists(sim, stack, damage)
    return resists(sim, stack, damage) or (
        stack["id"] == "minecraft:nether_star" and damage.tagged(sim, "is_explosion")
    )


def resists(sim: Simulation, stack: Compound, damage: Damage) -> bool:
    """Whether an item is proof against a type of damage."""
    if sim.game.at_least("1.21.2"):
        types = (stacks.component(sim, stack, "minecraft:damage_resistant") or {}).get("types", [])
        if isinstance(types, str):
            types = sim.index.tag("damage_type", types[1:]) or () if types.startswith("#") else [types]
        return damage.type in types
    if sim.game.at_least("1.20.5"):
        fireproof = stacks.component(sim, stack, "minecraft:fire_resistant") is not None
    else:
        name = stack["id"].removeprefix("minecraft:")
        fireproof = name == "ancient_debris" or (name.startswith("netherite_") and not name.endswith("template"))
    return fireproof and damage.tagged(sim, "is_fire")


IMMUNITIES: dict[str, Immunity] = {
    "minecraft:breeze": _by_its_own_kind,
    "minecraft:enderman": _enderman_dodges,
    "minecraft:item": _item_resists,
    "minecraft:shulker": lambda _, shulker, damage: not shulker.data.get("Peek") and _struck_by(damage, *ARROWS),
    "minecraft:wither": _wither_shrugs_off,
}


def _curled_up(_: Simulation, armadillo: Entity, __: Damage, amount: float) -> float:
    return amount if armadillo.data.get("state", "idle") == "idle" else f32(amount - 1) / 2


def _returned_fireball(_: Simulation, __: Entity, damage: Damage, amount: float) -> float:
    by_player = damage.cause is not None and damage.cause.type == PLAYER
    return 1000.0 if by_player and _struck_by(damage, "minecraft:fireball") else amount


def _wolf_before_armour(sim: Simulation, _: Entity, damage: Damage, amount: float) -> float:
    halved = damage.cause and damage.cause.type not in (PLAYER, *ARROWS) and not sim.game.at_least("1.20.5")
    return f32(amount + 1) / 2 if halved else amount


_BEFORE_ARMOUR: dict[str, Weighing] = {
    "minecraft:armadillo": _curled_up,
    "minecraft:ghast": _returned_fireball,
    "minecraft:wolf": _wolf_before_armour,
}


def before_armour(sim: Simulation, entity: Entity, damage: Damage, amount: float) -> float:
    if weigh := _BEFORE_ARMOUR.get(entity.type):
        amount = weigh(sim, entity, damage, amount)
    if damage.tagged(sim, "is_freezing") and is_a(sim, entity, "freeze_hurts_extra_types"):
        amount = f32(amount * 5)
    if damage.tagged(sim, "damages_helmet") and "head" in worn(entity):
        amount = f32(amount * 0.75)
    return amount


def taken_by_wolf_armour(sim: Simulation, entity: Entity, damage: Damage) -> bool:
    wears_it = entity.type == "minecraft:wolf" and worn(entity).get("body", {}).get("id") == "minecraft:wolf_armor"
    return wears_it and not damage.tagged(sim, "bypasses_wolf_armor")


def after_armour(sim: Simulation, entity: Entity, damage: Damage, amount: float) -> float:
    if entity.type != "minecraft:witch":
        return amount
    if damage.cause is entity:
        return 0.0
    return f32(amount * f32(0.15)) if damage.tagged(sim, "witch_resistant_to") else amount


_STARTLED: dict[str, Compound] = {
    "minecraft:bat": {"BatFlags": Byte(0)},
    "minecraft:glow_squid": {"DarkTicksRemaining": 100},
    "minecraft:parrot": {"Sitting": FALSE},
    "minecraft:wolf": {"Sitting": FALSE},
}


def startle(entity: Entity) -> None:
    """What sits gets up, what sleeps wakes, and what is in love thinks again."""
    changes = _STARTLED.get(entity.type, {}) | {key: None for key in SLEEP_KEYS if key in entity.data}
    if entity.data.get("InLove"):
        changes["InLove"] = 0
    if changes:
        entity.update(**changes)


def prickles(sim: Simulation, entity: Entity, damage: Damage) -> bool:
    """Whether whoever struck a guardian is hurt by its spikes. They are out while it does not swim."""
    if not entity.type.endswith("guardian") or damage.direct is None or damage.type == "minecraft:thorns":
        return False
    return sim.game.entities[damage.direct.type].living and not damage.tagged(sim, "avoids_guardian_thorns")
