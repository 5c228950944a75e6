"""What blocks and mobs drop, in our own terms. `serve_engine.rules.loot.vanilla_drops` describes the form."""

from __future__ import annotations

from typing import Any

from tools.game_data.registries import registries
from tools.game_data.sources import Sources
from tools.game_data.versions import bare

FORMER_NAMES = {"iron_chain": "chain", "turtle_scute": "scute"}


def drops(sources: Sources, version: str) -> dict[str, Any]:
    known = registries(sources, version)
    reader = _Reader(sources, version, set(known["item"].ids))
    rows = {}
    for folder, registry in (("blocks", "block"), ("entities", "entity_type")):
        for path, table in sources.vanilla(version, f"loot_table/{folder}").items():
            name = present_name(path, set(known[registry].ids) if path in FORMER_NAMES else {path})
            if name.partition("/")[0] in known[registry].ids:
                rolls = reader.rolls(table)
                rows[f"{folder}/{name}"] = "itself" if rolls == [{"if": [["spared"]], "item": name}] else rolls
    return rows


def needs_tool(sources: Sources, version: str) -> dict[str, int]:
    """The blocks that drop nothing without the right tool. One newer than the source needs it if a pickaxe suits it."""
    published = {row["name"]: "harvestTools" in row for row in sources.minecraft_data(version, "blocks")}

    def is_needed(name: str) -> bool:
        return (
            published[name]
            if name in published
            else "minecraft:mineable/pickaxe" in sources.newest_blocks[name]["tags"]
        )

    return dict.fromkeys(filter(is_needed, registries(sources, version)["block"].ids), 1)


def present_name(name: str, ids: set[str]) -> str:
    return name if name in ids else FORMER_NAMES.get(name, name)


def _listed(node: Any, *keys: str) -> list[Any]:
    """26.3 renamed the keys, and lets one value stand for a list."""
    value = next((node[key] for key in keys if key in node), [])
    return value if isinstance(value, list) else [value]


def _amount(count: Any) -> Any:
    if not isinstance(count, dict):
        return int(count)
    return [int(count["n"]), count["p"], "tries"] if "p" in count else [int(count["min"]), int(count["max"])]


class _Reader:
    def __init__(self, sources: Sources, version: str, items: set[str]) -> None:
        self._sources, self._version, self._items = sources, version, items

    def rolls(self, table: Any) -> list[Any]:
        rolls = []
        for pool in table.get("pools", ()):
            choices = [choice for entry in pool["entries"] if (choice := self._choice(entry)) is not None]
            if choices:
                roll = self._guarded(pool, {"one_of": choices})
                roll |= {"times": _amount(pool["rolls"])} if pool["rolls"] != 1 else {}
                if len(choices) == 1 and "times" not in roll and not ("if" in choices[0] and "first_of" in choices[0]):
                    roll = _merged(roll, choices[0])
                rolls.append(roll)
        steps = self._guarded(table, {})
        return [{"all_of": rolls, **steps}] if steps else rolls

    def _guarded(self, node: Any, drop: dict[str, Any]) -> dict[str, Any]:
        tests = [test for condition in _listed(node, "conditions", "condition") for test in self._tests(condition)]
        steps = [self._step(function) for function in _listed(node, "functions", "modifier")]
        return {**({"if": tests} if tests else {}), **drop, **({"then": steps} if steps else {})}

    def _choice(self, entry: Any) -> dict[str, Any] | None:
        drop: dict[str, Any]
        match bare(entry["type"]):
            case "item":
                drop = {"item": present_name(bare(entry["name"]), self._items)}
                if drop["item"] not in self._items:
                    return None
            case "alternatives":
                drop = {"first_of": [it for child in entry["children"] if (it := self._choice(child)) is not None]}
            case "tag":
                drop = {"any_in": bare((entry.get("name") or entry["items"]).lstrip("#"))}
            case "loot_table" if isinstance(entry["value"], str):
                folder, _, name = bare(entry["value"]).partition("/")
                drop = {"all_of": self.rolls(self._sources.vanilla(self._version, f"loot_table/{folder}")[name])}
            case "loot_table":
                drop = {"all_of": self.rolls(entry["value"])}
            case "dynamic":
                drop = {"sherds": 1}
            case kind:
                assert kind == "empty", kind
                drop = {}
        return self._guarded(entry, drop | ({"weight": entry["weight"]} if "weight" in entry else {}))

    def _tests(self, node: Any) -> list[Any]:
        if isinstance(node, str):
            return self._tests(self._sources.vanilla(self._version, "predicate")[bare(node)])
        predicate = node.get("predicate", {})
        match bare(node.get("condition") or node["type"]):
            case "all_of":
                return [test for term in node["terms"] for test in self._tests(term)]
            case "any_of":
                return [["either", *map(self._tests, node["terms"])]]
            case "inverted":
                return [["unless", self._tests(node["term"])]]
            case "survives_explosion":
                return [["spared"]]
            case "killed_by_player":
                return [["by_player"]]
            case "block_state_property" | "match_block":
                return [["state", node.get("properties") or node["state"]]]
            case "location_check":
                return [["other_half", node["offsetY"]]]
            case "match_tool":
                return [["tool", bare(predicate["items"])] if "items" in predicate else ["silk"]]
            case "random_chance":
                return [["chance", node["chance"]]]
            case "table_bonus":
                return [["chance_by_fortune", *node["chances"]]]
            case "random_chance_with_enchanted_bonus":
                bonus = node["enchanted_chance"]
                return [
                    ["chance_by_looting", node["unenchanted_chance"], bonus["base"], bonus["per_level_above_first"]]
                ]
            case "damage_source_properties":
                tags = [["damage", bare(tag["id"].lstrip("#"))] for tag in predicate.get("tags", ())]
                roles = {"direct_entity": "direct_attacker", "source_entity": "attacker"}
                return tags + [
                    it for key, role in roles.items() if key in predicate for it in _is(role, predicate[key])
                ]
            case kind:
                assert kind == "entity_properties", kind
                return _is(node["entity"].replace("directattacker", "direct_attacker"), predicate) or [["by_entity"]]

    def _step(self, node: Any) -> list[Any]:
        step = _bare_step(node)
        tests = self._guarded(node, {}).get("if")
        return ["if", tests, step] if tests else step


def _merged(roll: dict[str, Any], only: dict[str, Any]) -> dict[str, Any]:
    """A roll with one choice is that choice."""
    tests, steps = roll.get("if", []) + only.get("if", []), only.get("then", []) + roll.get("then", [])
    drop = {key: value for key, value in only.items() if key not in ("if", "then", "weight")}
    return {**({"if": tests} if tests else {}), **drop, **({"then": steps} if steps else {})}


def _is(role: str, predicate: Any) -> list[Any]:
    """The source spells the members of an enumeration without their underscores."""
    tests: list[Any] = []
    for key, value in predicate.items():
        if key in ("type", "entity_type"):
            tests.append(["is", role, bare(value)])
        elif key == "flags":
            tests += [[{"is_on_fire": "burning", "is_baby": "baby"}[flag]] for flag in value]
        elif key == "vehicle":
            tests.append(["rides", bare(value.get("type") or value["entity_type"])])
        elif key == "equipment":
            tests.append(["fiery_weapon"])
        elif key == "components":
            tests += [[name, bare(variant).replace("light", "light_")] for name, variant in value.items()]
        elif "size" in value:
            size = value["size"]
            tests.append(["size", *([size["min"], 127] if isinstance(size, dict) else [size, size])])
        else:
            tests += [[{"sheared": "woolly", "is_captain": "captain"}[fact]] for fact in value if fact != "type"]
    return tests


def _bare_step(node: Any) -> list[Any]:
    match bare(node.get("function") or node["type"]):
        case "set_count":
            return ["add" if node.get("add") else "count", _amount(node["count"])]
        case "limit_count":
            return ["between", int(node["limit"].get("min", 0)), int(node["limit"].get("max", 99))]
        case "apply_bonus":
            formula = {"ore_drops": "times", "uniform_bonus_count": "plus"}.get(bare(node["formula"]), "tries")
            return [f"fortune_{formula}", *node.get("parameters", {}).values()]
        case "enchanted_count_increase":
            return ["looting", *_amount(node["count"]), node.get("limit", 0)]
        case "copy_components":
            return ["keep", *map(bare, node["include"])]
        case "copy_state":
            return ["keep_state", *node["properties"]]
        case "set_potion":
            return ["potion", bare(node["id"])]
        case "set_ominous_bottle_amplifier":
            return ["omen", _amount(node["amplifier"])]
        case kind:
            return [{"explosion_decay": "decay", "furnace_smelt": "cook"}[kind]]
