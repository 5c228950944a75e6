"""What crafts, cooks and brews into what. A row is the kind, the result, its count, the ingredients and any more."""

from __future__ import annotations

from typing import Any

from tools.game_data.drops import present_name
from tools.game_data.registries import registries
from tools.game_data.sources import Sources
from tools.game_data.tags import members, tags
from tools.game_data.versions import at_least, bare

_COOKING_TICKS = {"smelting": 200, "blasting": 100, "smoking": 100, "campfire_cooking": 600}


def recipes(sources: Sources, version: str) -> dict[str, Any]:
    items = set(registries(sources, version)["item"].ids)
    rows = {}
    for name, recipe in sources.vanilla(version, "recipe").items():
        row = _row(_without_later_tags(recipe, sources, version), items)
        if row and row[1] in items and None not in row[3]:
            rows[present_name(name, items)] = row
    rows = rows if at_least(version, "26.1") else _as_published(sources, version, rows)
    return {name: _with_pattern(*row) if row[0] == "shaped" else row for name, row in rows.items()}


def _without_later_tags(value: Any, sources: Sources, version: str) -> Any:
    """An ingredient's tag that is yet to come gives way to a list of its items."""
    if isinstance(value, dict):
        return {key: _without_later_tags(part, sources, version) for key, part in value.items()}
    if isinstance(value, list):
        return [_without_later_tags(part, sources, version) for part in value]
    if (
        isinstance(value, str)
        and value.startswith("#minecraft:")
        and bare(value)[1:] not in tags(sources, version)["item"]
    ):
        return sorted(members(tags(sources, "26.1")["item"], bare(value)))
    return value


def _with_pattern(kind: str, result: str, count: int, cells: list[str], width: int) -> list[Any]:
    """Each ingredient is listed once, and the pattern has its number."""
    listed = list(dict.fromkeys(filter(None, cells)))
    signs = "".join(str(listed.index(cell)) if cell else " " for cell in cells)
    return [kind, result, count, listed, "/".join(signs[at : at + width] for at in range(0, len(signs), width))]


def _ingredient(written: Any, items: set[str]) -> str | None:
    """Choices are joined by `|`. None if the version has none of them."""
    listed = written if isinstance(written, list) else [written]
    choices = [present_name(bare(choice), items) for choice in listed]
    return "|".join(choice for choice in choices if choice[0] == "#" or choice in items) or None


def _row(recipe: Any, items: set[str]) -> list[Any] | None:
    kind, result = bare(recipe["type"]).removeprefix("crafting_"), recipe.get("result", {})
    more: list[Any] = []
    if kind == "shaped":
        written = [recipe["key"].get(cell) for row in recipe["pattern"] for cell in row]
        more = [len(recipe["pattern"][0])]
    elif kind == "shapeless":
        written = recipe["ingredients"]
        more = [result["components"]] if "components" in result else []
    elif kind in _COOKING_TICKS:
        written, more = [recipe["ingredient"]], [_COOKING_TICKS[kind], recipe.get("experience", 0)]
    elif kind == "transmute" and "material_count" not in recipe:
        written = [recipe["input"], recipe["material"]]
    else:
        return None
    ingredients = [_ingredient(each, items) if each else "" for each in written]
    return [kind, present_name(bare(result["id"]), items), result.get("count", 1), ingredients, *more]


def _as_published(sources: Sources, version: str, rows: dict[str, Any]) -> dict[str, Any]:
    """The rows are from 26.1. Leave out what could not yet be crafted, and go back to a recipe that has changed."""
    names = {item["id"]: item["name"] for item in sources.minecraft_data(version, "items")}
    published = {names[int(id)]: ways for id, ways in sources.minecraft_data(version, "recipes").items()}
    kept = {}
    for name, row in rows.items():
        ways = published.get(row[1], [])
        if row[0] in ("shaped", "shapeless") and not ways:
            continue
        if row[0] == "shaped" and name == row[1] and len(ways) == 1 and "inShape" in ways[0]:
            shape = ways[0]["inShape"]
            cells = [names[id] if id else "" for line in shape for id in line]
            if not any("#" in cell or "|" in cell for cell in row[3]):
                row = ["shaped", name, ways[0]["result"]["count"], cells, len(shape[0])]
        kept[name] = row
    return kept


def brewing(sources: Sources, version: str) -> dict[str, str]:
    """From "BOTTLE POTION INGREDIENT" to "BOTTLE POTION". Only 26.3 has these as recipes."""
    potions = set(registries(sources, version)["potion"].ids)
    rows = {}
    for recipe in sources.vanilla("26.3", "recipe").values():
        if bare(recipe["type"]) == "brewing":
            before = bare(recipe["input"]["potion_contents"]["potions"])
            after = bare(recipe["output"]["components"]["potion_contents"]["potion"])
            reagent = bare(recipe["reagent"]["item"])
            is_known = reagent not in ("breeze_rod", "cobweb", "slime_block", "stone") or at_least(version, "1.21")
            if {before, after} <= potions and is_known:
                rows[f"{bare(recipe['input']['item'])} {before} {reagent}"] = f"{bare(recipe['output']['id'])} {after}"
    return rows
