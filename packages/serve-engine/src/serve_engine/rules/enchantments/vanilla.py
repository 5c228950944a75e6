"""What vanilla's enchantments add, for a world with no client JAR and for the versions in which they were not yet data.

Fortune, and what Looting and Silk Touch do to drops, are asked about by loot tables and have no row.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, NamedTuple

from mcf_lang.game import load_game
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import is_a
from serve_engine.rules.environment.weather import weather_in
from serve_engine.rules.items.traits import is_tagged
from serve_engine.rules.predicates.context import Context, Test
from serve_engine.rules.predicates.entity_predicates import entity_predicate
from serve_engine.rules.predicates.location_predicates import location_predicate
from serve_engine.state.entities import PLAYER

Effect = dict[str, Any]


class Row(NamedTuple):
    component: str
    effect: Any
    holds: Test = lambda _: True
    affected: str = "victim"


def vanilla_effects(sim: Simulation, id: str) -> list[Row]:
    namespace, _, name = id.partition(":")
    if namespace != "minecraft" or id not in sim.game.enchantments:
        return []
    name = "sweeping_edge" if name == "sweeping" else name
    rows = list(_ROWS.get(name, ()))
    if name in _ATTRIBUTES:
        rows.append(Row("attributes", _modifier(sim, name, *_ATTRIBUTES[name])))
    return rows + (_BY_VERSION[name](sim) if name in _BY_VERSION else [])


def _grows(first: float, further: float | None = None) -> Effect:
    return {"type": "linear", "base": first, "per_level_above_first": first if further is None else further}


def _ratio(above: Effect, below: Effect) -> Effect:
    return {"type": "fraction", "numerator": above, "denominator": below}


def _adds(first: float, further: float | None = None) -> Effect:
    return {"type": "add", "value": _grows(first, further)}


def _together(*effects: Effect) -> Effect:
    return {"type": "all_of", "effects": list(effects)}


def _wears(points: int) -> Effect:
    return {"type": "change_item_damage", "amount": points}


def _sound(sound: Any, volume: float = 1.0, pitch: Any = 1.0) -> Effect:
    return {"type": "play_sound", "sound": sound, "volume": volume, "pitch": pitch}


def _modifier(sim: Simulation, enchantment: str, name: str, amount: Any, operation: str = "add_value") -> Effect:
    """An attribute that the version lacks is no command's to see, but the rules that ask for it feel the modifier."""
    facts = sim.game.attribute(name) or load_game("1.21").attribute(name)
    return {
        "type": "attribute", "attribute": facts.id if facts else name, "id": f"minecraft:enchantment.{enchantment}",
        "amount": amount, "operation": operation,
    }  # fmt: skip


def _damage_is(tag: str | None = None) -> Test:
    def holds(context: Context) -> bool:
        type, tagged = context.damage_type, context.sim.vanilla_tag
        return type not in tagged("damage_type", "bypasses_invulnerability") and (
            tag is None or type in tagged("damage_type", tag)
        )

    return holds


def _tagged(role: str, tag: str) -> Test:
    return lambda it: role in it.entities and is_a(it.sim, it.entities[role], tag)


def _is(role: str, type: str) -> Test:
    return lambda it: role in it.entities and it.entities[role].type == type


def _is_direct(context: Context) -> bool:
    return context.entities.get("attacker") is context.entities.get("direct_attacker")


def _is_armour(context: Context) -> bool:
    return is_tagged(context.sim, context.tool, "enchantable/armor")


def _fits(sim: Simulation, role: str = "this", **predicate: Any) -> Test:
    holds = entity_predicate(Field(sim, predicate, "vanilla"))
    return lambda it: holds(it.entities.get(role), it)


def _blocks(sim: Simulation, tag: str) -> list[str]:
    return sorted(sim.vanilla_tag("block", tag))


def _on_foot(context: Context) -> bool:
    return not context.entities["this"].vehicle


def _channeling(sim: Simulation) -> list[Row]:
    bolt = _together({"type": "summon_entity", "entity": "minecraft:lightning_bolt"}, _sound("item.trident.thunder", 5))
    rods = sim.vanilla_tag("block", "lightning_rods")
    under_sky = location_predicate(Field(sim, {"can_see_sky": True}, "vanilla"))

    def strikes(role: str) -> Test:
        by_trident = _is(role, "minecraft:trident")
        return lambda it: (
            by_trident(it) and weather_in(sim, it.dimension) == "thunder" and under_sky(it.dimension, it.pos)
        )

    at_rod = strikes("this")
    return [
        Row("post_attack/attacker", bolt, strikes("direct_attacker")),
        Row("hit_block", bolt, lambda it: it.block is not None and it.block.id in rods and at_rod(it)),
    ]


def _frost_walker(sim: Simulation) -> list[Row]:
    still_water = [
        {"type": "matching_blocks", "blocks": _blocks(sim, "air"), "offset": [0, 1, 0]},
        {"type": "matching_blocks", "blocks": "minecraft:water"},
        {"type": "matching_fluids", "fluids": "minecraft:water"},
        {"type": "unobstructed"},
    ]
    freeze = {
        "type": "replace_disk", "block_state": {"id": "minecraft:frosted_ice"}, "offset": [0, -1, 0], "height": 1,
        "radius": {"type": "clamped", "value": _grows(3, 1), "min": 0, "max": 16},
        "predicate": {"type": "all_of", "predicates": still_water},
    }  # fmt: skip
    return [Row("location_changed", freeze, lambda it: _on_foot(it) and bool(it.entities["this"].data["OnGround"]))]


def _lunge(sim: Simulation) -> list[Row]:
    unhindered = _fits(sim, flags={"is_fall_flying": False, "is_in_water": False})

    def may_lunge(it: Context) -> bool:
        data = it.entities["this"].data
        is_fed = data.get("foodLevel", 20) > 6 or data["abilities"].get("instabuild")
        return _on_foot(it) and unhindered(it) and bool(is_fed)

    leap = _together(
        _wears(1),
        {"type": "apply_exhaustion", "amount": _grows(4)},
        {"type": "apply_impulse", "direction": [0, 0, 1], "coordinate_scale": [1, 0, 1], "magnitude": _grows(0.458)},
        _sound([f"item.spear.lunge_{level}" for level in "123"]),
    )
    return [Row("post_piercing_attack", leap, may_lunge)]


def _soul_speed(sim: Simulation) -> list[Row]:
    """Its wisps and their sound are left out."""
    over_souls = _fits(sim, movement_affected_by={"block": {"blocks": _blocks(sim, "soul_speed_blocks")}})
    flies, stands = _fits(sim, flags={"is_flying": True}), _fits(sim, flags={"is_on_ground": True})
    speed = _together(
        _modifier(sim, "soul_speed", "movement_speed", _grows(0.0405, 0.0105)),
        _modifier(sim, "soul_speed", "movement_efficiency", 1),
    )

    def is_sped(it: Context) -> bool:
        return _on_foot(it) and not flies(it) and (over_souls(it) or (bool(it.active) and not stands(it)))

    return [
        Row("location_changed", speed, is_sped),
        Row("location_changed", _wears(1), lambda it: stands(it) and over_souls(it) and it.chance.next_float() < 0.04),
    ]


def _thorns(sim: Simulation) -> list[Row]:
    most = 5 if sim.game.at_least("1.21") else 4
    prick = {"type": "damage_entity", "damage_type": "minecraft:thorns", "min_damage": 1, "max_damage": most}
    effect = _together(prick, _wears(2))
    return [Row("post_attack/victim", effect, lambda it: it.chance.next_float() < 0.15 * (it.level or 0), "attacker")]


def _wind_burst(sim: Simulation) -> list[Row]:
    burst = {
        "type": "explode", "radius": 3.5, "block_interaction": "trigger", "sound": "entity.wind_charge.wind_burst",
        "knockback_multiplier": {"type": "lookup", "values": [1.2, 1.75, 2.2], "fallback": _grows(1.5, 0.35)},
        "immune_blocks": _blocks(sim, "blocks_wind_charge_explosions"),
    }  # fmt: skip
    falls = _fits(sim, "direct_attacker", flags={"is_flying": False}, movement={"fall_distance": {"min": 1.5}})
    return [Row("post_attack/attacker", burst, falls, "attacker")]


_NONE = {"type": "set", "value": 0}
_IS_ARTHROPOD = _tagged("this", "sensitive_to_bane_of_arthropods")
_SLOWS = {
    "type": "apply_mob_effect", "to_apply": "minecraft:slowness", "min_amplifier": 3, "max_amplifier": 3,
    "min_duration": 1.5, "max_duration": _grows(1.5, 0.5),
}  # fmt: skip

_ATTRIBUTES: dict[str, tuple[Any, ...]] = {
    "aqua_affinity": ("submerged_mining_speed", _grows(4), "add_multiplied_total"),
    "blast_protection": ("explosion_knockback_resistance", _grows(0.15)),
    "depth_strider": ("water_movement_efficiency", _grows(1 / 3)),
    "efficiency": ("mining_efficiency", {"type": "levels_squared", "added": 1}),
    "fire_protection": ("burning_time", _grows(-0.15), "add_multiplied_base"),
    "respiration": ("oxygen_bonus", _grows(1)),
    "sweeping_edge": ("sweeping_damage_ratio", _ratio(_grows(1), _grows(2, 1))),
    "swift_sneak": ("sneaking_speed", _grows(0.15)),
}

_ROWS: dict[str, list[Row]] = {
    "bane_of_arthropods": [
        Row("damage", _adds(2.5), _IS_ARTHROPOD),
        Row("post_attack/attacker", _SLOWS, lambda it: _IS_ARTHROPOD(it) and _is_direct(it)),
    ],
    "binding_curse": [Row("prevent_armor_change", {})],
    "blast_protection": [Row("damage_protection", _adds(2), _damage_is("is_explosion"))],
    "breach": [Row("armor_effectiveness", _adds(-0.15))],
    "density": [Row("smash_damage_per_fallen_block", _adds(0.5))],
    "feather_falling": [Row("damage_protection", _adds(3), _damage_is("is_fall"))],
    "fire_aspect": [Row("post_attack/attacker", {"type": "ignite", "duration": _grows(4)}, _is_direct)],
    "fire_protection": [Row("damage_protection", _adds(2), _damage_is("is_fire"))],
    "flame": [Row("projectile_spawned", {"type": "ignite", "duration": 100})],
    "frost_walker": [Row("damage_immunity", {}, _damage_is("burn_from_stepping"))],
    "impaling": [Row("damage", _adds(2.5), _tagged("this", "sensitive_to_impaling"))],
    "infinity": [Row("ammo_use", _NONE, lambda it: (it.tool or {}).get("id") == "minecraft:arrow")],
    "knockback": [Row("knockback", _adds(1))],
    "looting": [Row("equipment_drops/attacker", _adds(0.01), _is("attacker", PLAYER))],
    "loyalty": [Row("trident_return_acceleration", _adds(1))],
    "mending": [Row("repair_with_xp", {"type": "multiply", "factor": 2})],
    "multishot": [Row("projectile_count", _adds(2)), Row("projectile_spread", _adds(10))],
    "piercing": [Row("projectile_piercing", _adds(1))],
    "power": [Row("damage", _adds(1, 0.5), _tagged("direct_attacker", "arrows"))],
    "projectile_protection": [Row("damage_protection", _adds(2), _damage_is("is_projectile"))],
    "protection": [Row("damage_protection", _adds(1), _damage_is())],
    "punch": [Row("knockback", _adds(1), _tagged("direct_attacker", "arrows"))],
    "quick_charge": [Row("crossbow_charge_time", _adds(-0.25))],
    "riptide": [
        Row("trident_spin_attack_strength", _adds(1.5, 0.75)),
        *(Row("trident_sound", f"item.trident.riptide_{level}") for level in "123"),
    ],
    "sharpness": [Row("damage", _adds(1, 0.5))],
    "silk_touch": [Row("block_experience", _NONE)],
    "smite": [Row("damage", _adds(2.5), _tagged("this", "sensitive_to_smite"))],
    "unbreaking": [
        Row("item_damage", {"type": "remove_binomial", "chance": _ratio(_grows(2), _grows(10, 5))}, _is_armour),
        Row(
            "item_damage",
            {"type": "remove_binomial", "chance": _ratio(_grows(1), _grows(2, 1))},
            lambda it: not _is_armour(it),
        ),
    ],
    "vanishing_curse": [Row("prevent_equipment_drop", {})],
}

_BY_VERSION: dict[str, Callable[[Simulation], list[Row]]] = {
    "channeling": _channeling,
    "frost_walker": _frost_walker,
    "lunge": _lunge,
    "soul_speed": _soul_speed,
    "thorns": _thorns,
    "wind_burst": _wind_burst,
}
