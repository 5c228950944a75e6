"""Biomes, in cells of 4x4x4 blocks. The game blurs the edges between cells by its seed; here they are sharp."""

from __future__ import annotations

from contextlib import suppress
from itertools import product

from mcf_lang.arguments.values import IdOrTag
from serve_engine.errors import BrokenResource, ResourceMissing
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.environment.dimensions import default_biome, dimension_type, own_file
from serve_engine.state.blocks import BlockPos
from serve_engine.state.world import World
from serve_engine.wording import coordinates

_HOT = ids(
    "badlands basalt_deltas crimson_forest desert eroded_badlands nether_wastes savanna savanna_plateau"
    " soul_sand_valley warped_forest windswept_savanna wooded_badlands"
)
SNOWY = ids(
    "frozen_ocean frozen_peaks frozen_river grove ice_spikes jagged_peaks snowy_beach snowy_plains snowy_slopes"
    " snowy_taiga"
)
_RAINLESS = _HOT | SNOWY | ids("end_barrens end_highlands end_midlands small_end_islands the_end the_void")
_SNOWS_BELOW = 0.15


def cell_of(pos: BlockPos) -> BlockPos:
    return pos[0] & ~3, pos[1] & ~3, pos[2] & ~3


def biome_ids(sim: Simulation, biome: IdOrTag) -> frozenset[str]:
    """Fails when there is no such biome or tag."""
    if biome.is_tag:
        return sim.tag("worldgen/biome", biome.id)
    if not sim.index.may_exist("worldgen/biome", biome.id):
        raise ResourceMissing(f"There is no biome {biome.id}")
    return frozenset([biome.id])


def biome_at(sim: Simulation, dimension: str, pos: BlockPos) -> str:
    facts = dimension_type(sim, dimension)
    y = min(max(pos[1], facts.min_y), facts.min_y + facts.height - 1)
    return sim.world.biomes.rows.get((dimension, cell_of((pos[0], y, pos[2])))) or default_biome(sim, dimension)


def is_in_biome(sim: Simulation, dimension: str, pos: BlockPos, biomes: frozenset[str]) -> bool:
    holds = biome_at(sim, dimension, pos) in biomes
    if sim.world.biomes.rows:
        near = product(*((at - 2, at + 2) for at in pos))
        if any((biome_at(sim, dimension, (x, y, z)) in biomes) != holds for x, y, z in near):
            where = f"{coordinates(pos)} is within two blocks of one, so its answer depends on the seed"
            sim.left_out(f"The edges of biomes are sharp here. The game blurs them, and {where}", "biome edges")
    return holds


def is_hot_at(sim: Simulation, dimension: str, pos: BlockPos) -> bool:
    return biome_at(sim, dimension, pos) in _HOT


def can_rain_at(sim: Simulation, dimension: str, pos: BlockPos) -> bool:
    """False where it snows, or stays dry."""
    biome = biome_at(sim, dimension, pos)
    with suppress(BrokenResource):
        if own := own_file(sim, "worldgen/biome", biome):
            return bool(own["has_precipitation"] and own["temperature"] >= _SNOWS_BELOW)
    return biome not in _RAINLESS


def set_biome(world: World, dimension: str, pos: BlockPos, biome: str) -> None:
    world.biomes[dimension, cell_of(pos)] = biome
    for golem in world.entities.by_type.get("minecraft:snow_golem"):  # It may begin to melt.
        world.entities.wake(golem)
