"""The effects that change blocks, and the providers of their states."""

from __future__ import annotations

from collections.abc import Callable
from itertools import product
from typing import TypeAlias

from serve_engine.errors import LimitExceeded
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import shifted_by
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.java_numbers import to_int
from serve_engine.rules.core.positions import AXIS_OF, SIDES, block_of
from serve_engine.rules.core.resources import not_modelled, resolve
from serve_engine.rules.enchantments.block_conditions import (
    block_condition,
    block_state,
    offset_of,
    with_properties,
)
from serve_engine.rules.enchantments.occasions import EntityEffect, Occasion
from serve_engine.rules.enchantments.samples import sample_int, sample_weighted
from serve_engine.rules.predicates.provider_inputs import level_value
from serve_engine.state.blocks import BlockPos, BlockState

MAX_RADIUS = 128

StateProvider: TypeAlias = Callable[[Level, BlockPos], BlockState | None]
"""None leaves the block as it is."""


def replace_block(field: Field) -> EntityEffect:
    replace, offset = _replacer(field), offset_of(field)
    return lambda it: replace(level_of(it.sim, it.entity.dimension), shifted_by(block_of(it.pos), offset))


def replace_disk(field: Field) -> EntityEffect:
    replace, offset = _replacer(field), offset_of(field)
    radius_at, height_at = level_value(field["radius"]), level_value(field["height"])

    def run(it: Occasion) -> None:
        level, (x, y, z) = level_of(it.sim, it.entity.dimension), shifted_by(block_of(it.pos), offset)
        radius = abs(to_int(radius_at(it.level)))
        # In the game a height above 1 adds nothing, and one below 1 reaches down.
        depth = min(max(1 - to_int(height_at(it.level)), 0), len(level.heights))
        if radius > MAX_RADIUS:
            raise LimitExceeded(f"{field.where}: the radius of a disk may be at most {MAX_RADIUS}, not {radius}")
        for at_z in range(z - radius, z + radius + 1):
            it.sim.runner.check_interrupt()
            for at_y, at_x in product(range(y - depth, y + 1), range(x - radius, x + radius + 1)):
                if (at_x + 0.5 - it.pos[0]) ** 2 + (at_z + 0.5 - it.pos[2]) ** 2 < radius**2:
                    replace(level, (at_x, at_y, at_z))

    return run


def set_block_properties(field: Field) -> EntityEffect:
    offset, properties = offset_of(field), field["properties"].value

    def run(it: Occasion) -> None:
        level, pos = level_of(it.sim, it.entity.dimension), shifted_by(block_of(it.pos), offset)
        level.set(pos, with_properties(field, level.get(pos), properties))

    return run


def _replacer(field: Field) -> Callable[[Level, BlockPos], None]:
    provide = _provider(field["block_state"])
    holds = block_condition(field.default("predicate", {"type": "true"}))

    def replace(level: Level, pos: BlockPos) -> None:
        if holds(level, pos) and (state := provide(level, pos)) is not None:
            level.set(pos, state)

    return replace


def _provider(field: Field) -> StateProvider:
    if isinstance(field.value, str):
        return lambda *place: resolve(field.sim, "worldgen/block_state_provider", field.value, _provider)(*place)
    if "type" not in field.value:
        return _simple(field)
    # 26.3 shortened the names.
    kind = field["type"].name().removesuffix("_provider").removesuffix("_state").replace("rotated_block", "rotated")
    if kind not in _PROVIDERS:
        return not_modelled(field, "block states that come from noise", None)
    return _PROVIDERS[kind](field)


def _simple(field: Field) -> StateProvider:
    state = block_state(field)
    return lambda *_: state


def _varied(field: Field, source: StateProvider, choose: Callable[..., dict[str, str]]) -> StateProvider:
    def provide(level: Level, pos: BlockPos) -> BlockState | None:
        state = source(level, pos)
        return None if state is None else with_properties(field, state, choose(level, pos))

    return provide


def _rotated(field: Field) -> StateProvider:
    def turn(*_: object) -> dict[str, str]:
        side = field.value.get("direction") or field.sim.world.random.choice(SIDES)
        return {"axis": AXIS_OF[side], **({"facing": side} if field.since("26.3") else {})}

    return _varied(field, _provider(field["state"]), turn)


def _rule_based(field: Field) -> StateProvider:
    rules = [(block_condition(rule["if_true"]), _provider(rule["then"])) for rule in field["rules"].elements()]
    fallback = _provider(given) if (given := field.get("fallback")) else lambda *_: None
    return lambda *place: next((provide for holds, provide in rules if holds(*place)), fallback)(*place)


def _random_block(field: Field) -> StateProvider:
    blocks, world = field["blocks"].ids("block"), field.sim.world
    return lambda *_: world.blocks.palette.state(world.random.choice(blocks)) if blocks else None


_PROVIDERS: dict[str, Callable[[Field], StateProvider]] = {
    "copy_properties": lambda field: _varied(
        field, _provider(field["source"]), lambda level, pos: level.get(pos).properties
    ),
    "random_block": _random_block,
    "randomized_int": lambda field: _varied(
        field, _provider(field["source"]), lambda *_: {field["property"].string(): str(sample_int(field["values"]))}
    ),
    "rotated": _rotated,
    "rule_based": _rule_based,
    "simple": lambda field: _simple(field["state"]),
    "weighted": lambda field: lambda *_: block_state(sample_weighted(field["entries"])),
}
