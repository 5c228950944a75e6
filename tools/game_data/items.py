"""Items and enchantments."""

from __future__ import annotations

from typing import Any

from tools.game_data.gear import equipment_slot, gear_components
from tools.game_data.registries import registries
from tools.game_data.sources import Sources, modern_release
from tools.game_data.tables import items as table
from tools.game_data.tags import members, tags
from tools.game_data.versions import at_least, bare, oak_form, within


def items(sources: Sources, version: str) -> dict[str, Any]:
    """Stack size, durability, the slot it is worn in, and the components that not every item has."""
    published = {row["name"]: row for row in sources.minecraft_data(version, "items")}
    # Its release for 1.20.5 gives nearly everything that wears out a durability of 1.
    wearing = sources.minecraft_data("1.21" if version in ("1.20.5", "1.20.6") else version, "items")
    durabilities = {row["name"]: row.get("maxDurability", 0) for row in wearing}
    # Older releases of minecraft-data give the saturation in another unit.
    foods = {row["name"]: row for row in sources.minecraft_data("26.1", "foods")}
    components = registries(sources, version).get("data_component_type")
    result = {}
    for name in registries(sources, version)["item"].ids:
        row = published.get(oak_form(name)) or {"stackSize": _newer_stack_size(name)}
        own = _own_components(name, foods.get(name), version) if components else {}
        result[name] = [
            row["stackSize"],
            durabilities.get(name, 0),
            equipment_slot(name, version),
            {key: value for key, value in own.items() if components and key in components.ids},
        ]
    return result


def _newer_stack_size(name: str) -> int:
    return next((size for end, size in table.NEWER_STACK_SIZES.items() if name.endswith(end)), 64)


def _own_components(name: str, food: Any, version: str) -> dict[str, Any]:
    own: dict[str, Any] = {
        key: empty for key, (empty, names) in table.EMPTY_COMPONENTS.items() if name in names.split()
    }
    if "stored_enchantments" in own and not at_least(version, "1.21.5"):
        own["stored_enchantments"] = {"levels": {}}
    if at_least(version, "1.21.2") and (rarity := _rarity(name, version)):
        own["rarity"] = rarity
    if name in table.GLINTING:
        own["enchantment_glint_override"] = True
    if name in table.CONTAINERS or name.endswith(("shulker_box", "_shelf")):
        own["container"] = []
    if name.endswith("bundle"):
        own["bundle_contents"] = []
    if name.endswith("_banner") or name == "shield":
        own["banner_patterns"] = []
    if name.endswith("_dye"):
        own["dye"] = name.removesuffix("_dye")
    if name.startswith("music_disc_"):
        song = f"minecraft:{name.removeprefix('music_disc_')}"
        own["jukebox_playable"] = song if at_least(version, "1.21.5") else {"song": song}
    if (name.startswith("netherite_") and not name.endswith("template")) or name == "ancient_debris":
        own |= {"fire_resistant": {}, "damage_resistant": {"types": "#minecraft:is_fire"}}
    if name.endswith("_spawn_egg") and at_least(version, "1.21.9"):
        own["entity_data"] = {"id": f"minecraft:{name.removesuffix('_spawn_egg')}"}
    if name.endswith("_banner_pattern"):
        own["provides_banner_patterns"] = f"#minecraft:pattern_item/{name.removesuffix('_banner_pattern')}"
    if name.endswith("copper_golem_statue"):
        own["block_state"] = {"copper_golem_pose": "standing"}
    if name == "totem_of_undying":
        steps = [{"type": "minecraft:clear_all_effects"}, _applying(1.0, table.TOTEM_EFFECTS)]
        own["death_protection"] = {"death_effects": steps}
    for (key, span), values in table.PARTICULARS.items():
        if name in values and within(version, span):
            own[key] = values[name]
    return own | _when_consumed(name, food, version) | gear_components(name, version)


def _when_consumed(name: str, food: Any, version: str) -> dict[str, Any]:
    own: dict[str, Any] = {}
    if name in table.REMAINDERS:
        count = {} if at_least(version, "26.1") else {"count": 1}
        own["use_remainder"] = {"id": f"minecraft:{table.REMAINDERS[name]}", **count}
    if name in table.FOOD_EFFECTS:
        own["consumable"] = {"on_consume_effects": [_applying(*table.FOOD_EFFECTS[name])]}
    elif name in table.CONSUMABLES or (food and not name.endswith("bucket")):
        own["consumable"] = table.CONSUMABLES.get(name, {})
    if not food or (name.endswith("bucket") and not at_least(version, "1.21.11")):
        return own
    own["food"] = {"nutrition": int(food["foodPoints"]), "saturation": food["saturation"]}
    if name in table.ALWAYS_EDIBLE or (name == "honey_bottle" and at_least(version, "1.21.2")):
        own["food"]["can_always_eat"] = True
    if not at_least(version, "1.21.2"):  # `food` then held what became `consumable` and `use_remainder`.
        chance, effects = table.FOOD_EFFECTS.get(name, (1.0, []))
        if effects:
            own["food"]["effects"] = [{"effect": _effect(*effect), **_chance(chance)} for effect in effects]
        if name == "dried_kelp":
            own["food"]["eat_seconds"] = own["consumable"]["consume_seconds"]
        if table.REMAINDERS.get(name) == "bowl" and at_least(version, "1.21"):
            own["food"]["using_converts_to"] = {"id": "minecraft:bowl"}
    return own


def _effect(name: str, ticks: int, amplifier: int) -> dict[str, Any]:
    return {"id": f"minecraft:{name}", "duration": ticks, "show_icon": True} | (
        {"amplifier": amplifier} if amplifier else {}
    )


def _chance(probability: float) -> dict[str, float]:
    return {"probability": probability} if probability < 1 else {}


def _applying(chance: float, effects: list[tuple[str, int, int]]) -> dict[str, Any]:
    return {"type": "minecraft:apply_effects", "effects": [_effect(*effect) for effect in effects], **_chance(chance)}


def _rarity(name: str, version: str) -> str:
    if name == "enchanted_book" and not at_least(version, "1.21.9"):
        return "uncommon"
    uncommon = name.startswith("music_disc_") or name.endswith(("_pottery_sherd", "_smithing_template"))
    return table.RARITIES.get(name, "uncommon" if uncommon else "")


def enchantments(sources: Sources, version: str) -> dict[str, Any]:
    """Item sets stay tag references, which are resolved against the version's tags when read."""
    definitions = sources.vanilla(version, "enchantment")
    modern = tags(sources, modern_release(version))
    exclusive_sets = modern["enchantment"]
    ids = registries(sources, version)["enchantment"].ids
    names = {"sweeping_edge" if id == "sweeping" else id: id for id in ids}

    def items_in(tag: str) -> str:
        """The tag itself, or its items where it is yet to come."""
        if tag[1:] in tags(sources, version)["item"]:
            return tag
        return " ".join(sorted(members(modern["item"], tag) & registries(sources, version)["item"].ids))

    def excluded(name: str) -> set[str]:
        values = definitions[name].get("exclusive_set", [])
        values = [values] if isinstance(values, str) else values
        return {id for value in values for id in members(exclusive_sets, bare(value))}

    result = {}
    for name, id in names.items():
        row = definitions[name]
        # The game refuses a pair when either side excludes the other.
        others = [other for other in names if other != name and (other in excluded(name) or name in excluded(other))]
        result[id] = [
            row["max_level"],
            row["weight"],
            *([row[cost]["base"], row[cost]["per_level_above_first"]] for cost in ("min_cost", "max_cost")),
            items_in(bare(row["supported_items"])),
            items_in(bare(row.get("primary_items", row["supported_items"]))),
            sorted(names[other] for other in others),
            row["slots"],
        ]
    return result
