"""The block predicates of `replace_block` and `replace_disk`, which are those of world generation."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TypeAlias

from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import shifted_by
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import not_modelled
from serve_engine.rules.entities.nearby import standing_in
from serve_engine.rules.predicates.location_predicates import fluid_in
from serve_engine.state.blocks import BlockPos, BlockState

BlockCondition: TypeAlias = Callable[[Level, BlockPos], bool]


def offset_of(field: Field) -> BlockPos:
    x, y, z = map(int, field.default("offset", (0, 0, 0)).value)
    return x, y, z


def block_state(field: Field) -> BlockState:
    """The game passes over a property or a value that the block does not have."""
    given = field.value if isinstance(field.value, dict) else {"id": field.value}
    id, properties = given.get("id") or given["Name"], given.get("properties") or given.get("Properties", {})
    return with_properties(field, field.sim.world.blocks.palette.state(id), properties)


def with_properties(field: Field, state: BlockState, properties: dict[str, str]) -> BlockState:
    facts = field.sim.game.blocks.get(state.id)
    valid = {name: value for name, value in properties.items() if facts and value in facts.properties.get(name, ())}
    return field.sim.world.blocks.palette.state(state.id, {**state.properties, **valid})


def block_condition(field: Field) -> BlockCondition:
    kind = field["type"].name()
    if kind not in _CONDITIONS:
        return not_modelled(field, f"block predicates of the type {kind}", False)
    holds, offset = _CONDITIONS[kind](field), offset_of(field)
    return lambda level, pos: holds(level, shifted_by(pos, offset))


def _combined(verdict: Callable[..., bool]) -> Callable[[Field], BlockCondition]:
    def build(field: Field) -> BlockCondition:
        parts = [block_condition(each) for each in field["predicates"].elements()]
        return lambda level, pos: verdict(holds(level, pos) for holds in parts)

    return build


def _not(field: Field) -> BlockCondition:
    holds = block_condition(field["predicate"])
    return lambda level, pos: not holds(level, pos)


def _among(blocks: tuple[str, ...]) -> BlockCondition:
    wanted = frozenset(blocks)
    return lambda level, pos: level.get(pos).id in wanted


def _fluids(field: Field) -> BlockCondition:
    fluids = field["fluids"].ids("fluid")
    return lambda level, pos: fluid_in(level.get(pos))[0] in fluids


def _sturdy(field: Field) -> BlockCondition:
    side = field["direction"].string()
    return lambda level, pos: level.materials[level.get(pos)].holds(side)


def _would_survive(field: Field) -> BlockCondition:
    state = block_state(field["state"])
    return lambda level, pos: level.behaviours[state].survives(level, pos, state)


def _unobstructed(level: Level, pos: BlockPos) -> bool:
    return standing_in(level.sim, level.dimension, (*pos, *shifted_by(pos, (1, 1, 1)))) is None


def _volume(field: Field) -> BlockCondition:
    holds = block_condition(field["match"])
    ranges = [range(low, high + 1) for low, high in zip(field["min"].value, field["max"].value, strict=True)]
    return lambda level, pos: all(holds(level, shifted_by(pos, (x, y, z))) for x, y, z in product(*ranges))


_CONDITIONS: dict[str, Callable[[Field], BlockCondition]] = {
    "all_of": _combined(all),
    "any_of": _combined(any),
    "has_sturdy_face": _sturdy,
    "inside_world_bounds": lambda _: lambda level, pos: pos[1] in level.heights,
    "matching_block_tag": lambda field: _among(field["tag"].tag_members("block")),
    "matching_blocks": lambda field: _among(field["blocks"].ids("block")),
    "matching_fluids": _fluids,
    "not": _not,
    "replaceable": lambda _: lambda level, pos: level.tagged(level.get(pos), "replaceable"),
    "solid": lambda _: lambda level, pos: level.materials[level.get(pos)].solid,
    "true": lambda _: lambda *_: True,
    "unobstructed": lambda _: _unobstructed,
    "volume_match": _volume,
    "would_survive": _would_survive,
}
