"""Blocks: states, looks, block entities and collision boxes."""

from __future__ import annotations

from functools import partial
from itertools import product
from typing import Any

from tools.game_data.output import Pool, share_rows
from tools.game_data.registries import registries
from tools.game_data.sources import Sources
from tools.game_data.tables.blocks import BLOCK_ENTITY_OF_KIND, COLORS, SHAPE_MODELS
from tools.game_data.versions import VERSIONS, at_least, bare, oak_form

Properties = dict[str, list[str]]
FULL_CUBE = [[0.0, 0.0, 0.0, 1.0, 1.0, 1.0]]


def blocks(sources: Sources) -> dict[str, Any]:
    """The files "blocks" and "shapes". A row refers to its states and its collision table by number."""
    states, tables, shapes = Pool(), Pool(), Pool()

    def rows(version: str) -> dict[str, Any]:
        published = {row["name"]: row for row in sources.minecraft_data(version, "blocks")}
        result = {}
        for name in sorted(registries(sources, version)["block"].ids):
            looks = _looks(sources, name)
            properties, defaults = _states(published[name]) if name in published else _newer_states(looks)
            model = published.get(name) or _shape_model(sources, name, published)
            names, boxes = _collision(sources, version, model, properties) if model else ([], [FULL_CUBE])
            result[name] = [
                states.add([properties, defaults]),
                tables.add([names, [shapes.add(shape) for shape in boxes]]),
                looks["color"] or next((rgb for start, rgb in COLORS.items() if name.startswith(start)), (0, 0, 0)),
                int(looks["transparent"]),
                int(looks["full_cube"]),
                int("minecraft:blocks_motion" in looks["tags"]),
                looks["emit_light"],
                bare(looks["kind"]),
                block_entity(sources, name, version),
            ]
        return result

    shared = share_rows(rows)
    return {
        "blocks": shared,
        "block_states": states.values,
        "blast_resistance": _blast_resistances(sources),
        "mining": share_rows(partial(_mining, sources)),
        "shapes": {"tables": tables.values, "boxes": shapes.values},
    }


def _blast_resistances(sources: Sources) -> dict[str, float]:
    """The newest published figure of each block. A block that is newer still has that of one of its kind."""
    figures = {row["name"]: row["resistance"] for it in VERSIONS for row in sources.minecraft_data(it, "blocks")}
    by_kind = {
        sources.newest_blocks[name]["kind"]: figures[name]
        for name in reversed(figures)
        if name in sources.newest_blocks
    }
    for name, looks in sources.newest_blocks.items():
        figures.setdefault(name, figures.get(oak_form(name), by_kind.get(looks["kind"], 6.0)))
    return dict(sorted(figures.items()))


def _mining(sources: Sources, version: str) -> dict[str, str]:
    """The blocks that break at a touch, and those that never do."""
    hardness = {row["name"]: row["hardness"] for row in sources.minecraft_data(version, "blocks")}
    names = sorted(registries(sources, version)["block"].ids)
    figures = {name: hardness.get(name, hardness.get(oak_form(name), 1)) for name in names}
    return {name: "instant" if it == 0 else "unbreakable" for name, it in figures.items() if it is None or it <= 0}


def _looks(sources: Sources, name: str) -> Any:
    return sources.newest_blocks["iron_chain" if name == "chain" else name]


def block_entity(sources: Sources, name: str, version: str) -> str:
    looks = _looks(sources, name)
    kind = bare(looks["kind"])
    if kind == "bed" and not at_least(version, "26.2"):
        return kind
    return BLOCK_ENTITY_OF_KIND.get(kind, kind) if looks["has_block_entity"] else ""


def _states(row: Any) -> tuple[Properties, dict[str, str]]:
    properties = {state["name"]: state.get("values", ["true", "false"]) for state in row["states"]}
    default = list(product(*properties.values()))[row["defaultState"] - row["minStateId"]]
    return properties, dict(zip(properties, default, strict=True))


def _newer_states(looks: Any) -> tuple[Properties, dict[str, str]]:
    properties = {
        name: ["true", "false"] if values == ["false", "true"] else values
        for name, values in sorted(looks["properties"].items())
    }
    return properties, dict(sorted(looks["default_state"].items()))


def _shape_model(sources: Sources, name: str, published: dict[str, Any]) -> Any:
    looks = sources.newest_blocks[name]
    if looks["full_cube"]:
        return None
    if name in SHAPE_MODELS:
        return published[SHAPE_MODELS[name]]
    return published.get(oak_form(name)) or next(
        row for other, row in published.items() if sources.newest_blocks[other]["kind"] == looks["kind"]
    )


def _collision(sources: Sources, version: str, row: Any, own: Properties) -> tuple[list[str], list[Any]]:
    """The properties that change the shape, and the boxes for each combination of their values."""
    published = sources.minecraft_data(version, "blockCollisionShapes")
    numbers = published["blocks"][row["name"]]
    if isinstance(numbers, int):
        return [], [published["shapes"][str(numbers)]]
    properties, defaults = _states(row)
    by_state = dict(zip(product(*properties.values()), numbers, strict=True))
    names = [
        name
        for index, (name, values) in enumerate(properties.items())
        if any(shape != by_state[(*state[:index], values[0], *state[index + 1 :])] for state, shape in by_state.items())
    ]
    states = (defaults | dict(zip(names, values, strict=True)) for values in product(*(own[name] for name in names)))
    return names, [published["shapes"][str(by_state[tuple(state.values())])] for state in states]
