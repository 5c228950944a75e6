"""Blocks whose work is not modelled. Each says so when it is set up to do some."""

from __future__ import annotations

from itertools import permutations
from re import fullmatch

from mcf_lang.nbt import Compound, Tag
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import samples
from serve_engine.rules.core.positions import block_of, centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import names
from serve_engine.rules.entities.nearby import grown, living_touching
from serve_engine.rules.items.holders import BlockData
from serve_engine.rules.nbt.stacks import Stack, durability
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity
from serve_engine.wording import coordinates

_BEES, _OLD_BEES = ("bees", "ticks_in_hive", "min_ticks_in_hive"), ("Bees", "TicksInHive", "MinOccupationTicks")
_CONDUIT_FRAME = names("dark_prismarine prismarine prismarine_bricks sea_lantern")
_SPECIAL = (
    ("gunpowder", r"paper|\w+_dye"),
    (r"\w+_dye", r"firework_star|leather_\w+|wolf_armor|\w*shulker_box"),
    ("written_book", "writable_book"),
    ("filled_map", "map|paper"),
    ("lingering_potion", "arrow"),
    (r"\w+_banner", r"\w+_banner|shield"),
    (r"\w+_sherd", r"\w+_sherd|brick"),
    ("bowl", "red_mushroom"),
)
"""Two ingredients by which each special recipe is known."""


def _names_a_mob(spawn: Tag) -> bool:
    match spawn:
        case {"data": {"entity": {"id": str()}}}:
            return True
    return False


def _spawns(data: Compound) -> bool:
    spawns = [{"data": data.get("SpawnData")}, *data["SpawnPotentials"]]
    return bool(data["RequiredPlayerRange"]) and any(map(_names_a_mob, spawns))


def _report_spawning(sim: Simulation, pos: BlockPos) -> None:
    sim.left_out(f"Spawners spawn nothing here, as the one at {coordinates(pos)} would", "spawners")


def report_spawner(level: Level, block: BlockData) -> None:
    if _spawns(block.data):
        _report_spawning(level.sim, block.pos)


def report_trial_spawner(level: Level, block: BlockData) -> None:
    if "spawn_data" in block.data or block.data.get("normal_config"):
        _report_spawning(level.sim, block.pos)


def report_spawner_minecart(sim: Simulation, cart: Entity) -> None:
    if _spawns(cart.data):
        _report_spawning(sim, block_of(cart.pos))


def report_beacon(level: Level, block: BlockData) -> None:
    if "primary_effect" in block.data:
        level.sim.left_out(f"Beacons give no effects here, as the one at {coordinates(block.pos)} would", "beacons")


def report_jukebox(level: Level, block: BlockData) -> None:
    if "RecordItem" in block.data and level.get(block.pos).properties["has_record"] == "true":
        what = f"the one at {coordinates(block.pos)} would count its song's ticks and give power"
        level.sim.left_out(f"Jukeboxes do not play here. In the game, {what}", "jukeboxes")


def _report_visitor(level: Level, block: BlockData, reach: float, what: str) -> None:
    """It stays on the lookout until something alive comes near."""
    sim, kind = level.sim, str(block.type)
    if kind in sim.world.left_out.rows:
        return
    if living_touching(
        sim, level.dimension, grown((*centre_of(block.pos), *centre_of(block.pos)), reach, reach, reach)
    ):
        sim.left_out(what.format(coordinates(block.pos)), kind)
    else:
        sim.world.busy_blocks[level.dimension, block.pos] = True


def report_sculk_sensor(level: Level, block: BlockData) -> None:
    reach = 16 if block.type == "minecraft:calibrated_sculk_sensor" else 8
    _report_visitor(level, block, reach, "Sculk sensors hear nothing here, as the one at {} would when something moves")


def report_shrieker(level: Level, block: BlockData) -> None:
    _report_visitor(level, block, 0.5, "Sculk shriekers stay silent here, as the one at {} would not under a player")


def report_conduit(level: Level, block: BlockData) -> None:
    if level.get(block.pos).properties["waterlogged"] == "true" and any(
        level.materials[other].is_among(_CONDUIT_FRAME)
        for other in samples(level, Region(block.pos, block.pos).grown(2, 2))
    ):
        level.sim.left_out(f"Conduits give no effect here, as the one at {coordinates(block.pos)} might", "conduits")


def tick_hive(level: Level, block: BlockData) -> None:
    """Its bees count their time inside, up to the moment at which the first would leave."""
    key, spent, needed = _BEES if level.sim.game.at_least("1.20.5") else _OLD_BEES
    bees = block.data.get(key, ())
    if any(bee.get(spent, 0) > bee.get(needed, 0) for bee in bees):
        what = f"one would leave the hive at {coordinates(block.pos)} on a dry day"
        level.sim.left_out(f"Bees stay inside here. In the game, {what}", "hives")
    elif bees:
        block.update(**{key: [bee | {spent: bee.get(spent, 0) + 1} for bee in bees]})


def report_special_recipe(level: Level, pos: BlockPos, grid: list[Stack]) -> None:
    """For a crafter's grid that holds no ordinary recipe."""
    names = [stack["id"].removeprefix("minecraft:") for stack in grid]
    repairs = len(names) == 2 and names[0] == names[1] and durability(level.sim, grid[0])[1]
    pairs = list(permutations(names, 2))
    if repairs or any(fullmatch(a, one) and fullmatch(b, other) for a, b in _SPECIAL for one, other in pairs):
        what = f"The crafter at {coordinates(pos)} made nothing"
        level.sim.left_out(
            f"{what}: special recipes, such as fireworks and dyeing, are not modelled", "special recipes"
        )
