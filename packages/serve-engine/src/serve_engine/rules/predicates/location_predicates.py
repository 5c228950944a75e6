"""Tests of a place: its position, biome, block and fluid."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import cache, partial

from mcf_lang.nbt import matches
from serve_engine.rules.blocks.block_entities import read_block_nbt
from serve_engine.rules.blocks.light import Lighting
from serve_engine.rules.blocks.placing import build_heights, holds_water
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.environment.biomes import biome_at, is_in_biome
from serve_engine.rules.environment.chunks import reach
from serve_engine.rules.nbt.mismatches import first_difference
from serve_engine.rules.predicates import found
from serve_engine.rules.predicates.checks import Builders, Check, by_key, every, flag, record, showing, term, within
from serve_engine.rules.predicates.entity_components import block_components
from serve_engine.rules.predicates.item_predicates import components_test
from serve_engine.rules.predicates.sight import is_smokey
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Vector

_AXES: Builders = {axis: within(lambda _, pos, index=index: pos[index]) for index, axis in enumerate("xyz")}


def location_predicate(field: Field) -> Callable[[str, Vector], bool]:
    sim = field.sim
    builders: Builders = {
        "position": record(_AXES),
        "dimension": _dimension,
        **dict.fromkeys(("biome", "biomes"), _biomes),
        **dict.fromkeys(("structure", "structures"), lambda _: lambda *_: False),  # this world generates none
        "block": lambda block: _at_block(sim, block_predicate(block)),
        "fluid": lambda fluid: _at_block(sim, _fluid_predicate(fluid)),
        "light": _light,
        "smokey": flag(lambda dimension, pos: is_smokey(sim, dimension, block_of(pos))),
        "can_see_sky": flag(
            lambda dimension, pos: reach(sim, dimension, pos) and Lighting(sim, dimension).sees_sky(block_of(pos))
        ),
    }
    return every(by_key(field, builders))


@showing(lambda dimension, _: f"it is {dimension}")
def _dimension(field: Field) -> Check:
    wanted = field.string()
    return lambda dimension, _: dimension == wanted


def _light(field: Field) -> Check:
    sim = field.sim
    in_bounds = within(lambda dimension, pos: Lighting(sim, dimension).level(pos))
    holds = every(by_key(field, {"light": in_bounds}))
    return _at_block(sim, lambda _, dimension, pos: holds(dimension, pos))


def _biomes(field: Field) -> Check:
    biomes = frozenset(field.ids("worldgen/biome"))

    def holds(dimension: str, pos: Vector) -> bool:
        block = block_of(pos)
        return reach(field.sim, dimension, block) and is_in_biome(field.sim, dimension, block, biomes)

    return term(field, holds, lambda dimension, pos: f"it is {biome_at(field.sim, dimension, block_of(pos))}")


def _at_block(sim: Simulation, accepts: Check) -> Check:
    blocks, heights = sim.world.blocks, cache(partial(build_heights, sim))

    def holds(dimension: str, pos: Vector) -> bool:
        block = block_of(pos)
        # Above and below the world nothing counts as loaded, so no block matches, not even air.
        loaded = block[1] in heights(dimension) and reach(sim, dimension, block)
        return loaded and accepts(blocks[dimension].get(*block), dimension, block)

    return holds


def block_predicate(
    field: Field, *, beside: tuple[str, ...] = ()
) -> Callable[[BlockState, str, BlockPos | None], bool]:
    builders: Builders = {
        "blocks": lambda blocks: _block_among(blocks.ids("block")),
        "state": state_test,
        "nbt": _block_nbt,
        "tag": lambda tag: _block_among(tag.tag_members("block")),
        **dict.fromkeys(("components", "predicates"), lambda _: _block_components(field)),
    }
    return term(field, every(by_key(field, builders, beside=beside)), _the_block_at)


def _the_block_at(state: BlockState, dimension: str, pos: BlockPos | None) -> str:
    return found.the_block(state) + (f", at {found.point(pos)}" if pos else "")


def _block_among(ids: tuple[str, ...]) -> Check:
    wanted = frozenset(ids)
    return lambda state, *_: state.id in wanted


def state_test(field: Field) -> Check:
    accepts = _properties_test(field)
    accepts_state = cache(lambda state: accepts(state.properties, field.sim.game.blocks[state.id].properties))
    return lambda state, *_: accepts_state(state)


def _block_nbt(field: Field) -> Check:
    sim, pattern = field.sim, field.value
    return term(
        field,
        lambda _, dimension, pos: pos is not None and matches(pattern, read_block_nbt(sim, dimension, pos)),
        lambda _, dimension, pos: first_difference(sim.game, pattern, pos and read_block_nbt(sim, dimension, pos)),
    )


def _block_components(field: Field) -> Check:
    accepts = components_test(field)

    def holds(_: BlockState, dimension: str, pos: BlockPos | None) -> bool:
        components = pos and block_components(field.sim, dimension, pos)
        return components is not None and accepts(components.get)

    return holds


def _properties_test(field: Field) -> Check:
    """Tests properties, given the values that each may take in the order in which ranges compare them."""
    wanted = {}
    for name, value in field.members():
        ends = (value.get("min"), value.get("max")) if isinstance(value.value, dict) else (value, value)
        wanted[name] = [end and end.value for end in ends]

    def holds(properties: Mapping[str, str], orders: Mapping[str, tuple[str, ...]]) -> bool:
        for name, (low, high) in wanted.items():
            if name not in properties:
                return False
            value = properties[name]
            order = ("false", "true") if value in ("true", "false") else orders[name]
            if any(end is not None and end not in order for end in (low, high)):
                return False
            if not order.index(low or value) <= order.index(value) <= order.index(high or value):
                return False
        return True

    return holds


def fluid_in(state: BlockState) -> tuple[str, dict[str, str]]:
    """The id and the properties of the fluid in a block."""
    name = "lava" if state.id == "minecraft:lava" else "water" if holds_water(state) else None
    if name is None:
        return "minecraft:empty", {}
    level = int(state.properties.get("level", 0)) if state.id == "minecraft:" + name else 0
    if level == 0:
        return "minecraft:" + name, {"falling": "false"}
    return "minecraft:flowing_" + name, {
        "falling": str(level >= 8).lower(),
        "level": str(8 - level if level < 8 else 8),
    }


def _fluid_predicate(field: Field) -> Check:
    def among(ids: tuple[str, ...]) -> Check:
        return lambda state, *_: fluid_in(state)[0] in ids

    def properties(wanted: Field) -> Check:
        accepts = _properties_test(wanted)
        return lambda state, *_: accepts(fluid_in(state)[1], {"level": tuple("12345678")})

    builders: Builders = {
        **dict.fromkeys(("fluid", "fluids"), lambda ids: among(ids.ids("fluid"))),
        "state": properties,
        "tag": lambda tag: among(tag.tag_members("fluid")),
    }
    return term(field, every(by_key(field, builders)), _the_block_at)
