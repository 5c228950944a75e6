"""Fire, and the portals that it lights."""

from __future__ import annotations

from math import dist

from serve_engine.rules.blocks.behaviours.support import ALL_SIDES
from serve_engine.rules.blocks.level import Behaviour, Level
from serve_engine.rules.blocks.placing import AIRS, holds_water
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.core.positions import OPPOSITE, SIDES, beside, centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import names
from serve_engine.rules.entities.launching import prime_tnt
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, Vector
from serve_engine.state.world import NETHER, OVERWORLD
from serve_engine.wording import coordinates

_PORTAL = "minecraft:nether_portal"
_ALONG = {"x": "east", "z": "south"}
_LARGEST_PORTAL = 21
_BURNING_TAGS = ("logs_that_burn", "leaves", "wool", "wool_carpets", "flowers", "bamboo_blocks", "beehives")
_WOODEN_TAGS = ("planks", "wooden_fences", "wooden_slabs", "wooden_stairs", "fence_gates", "wooden_shelves")
_BURNING = names(
    "azalea bamboo_stalk bamboo_mosaic big_dripleaf bookshelf bush coal_block composter double_plant"
    " dried_kelp_block dry_vegetation glow_lichen hay leaf_litter lectern mangrove_roots scaffolding"
    " sweet_berry_bush tall_grass target tnt vine"
)


def burns(level: Level, state: BlockState) -> bool:
    material = level.materials[state]
    if state.properties.get("waterlogged") == "true" or material.name.startswith(("crimson", "warped")):
        return False
    return material.is_among(_BURNING) or any(level.tagged(state, tag) for tag in (*_BURNING_TAGS, *_WOODEN_TAGS))


def spreads_at(sim: Simulation, dimension: str, pos: Vector) -> bool:
    """Whether the game rules let fire spread and burn out there."""
    if not sim.game.at_least("1.21.11"):
        return bool(sim.rule("doFireTick"))
    radius, players = sim.rule("fire_spread_radius_around_player"), sim.world.entities.players.values()
    return radius == -1 or any(it.dimension == dimension and dist(it.pos, pos) < radius for it in players)


def light_tnt(level: Level, pos: BlockPos, owner: Entity | None = None) -> bool:
    if explodes := bool(level.sim.rule("tnt_explodes")):
        prime_tnt(level.sim, level.dimension, pos, owner)
        level.set(pos, level.air)
    return explodes


def light_burner(level: Level, pos: BlockPos) -> bool:
    """False unless it is a campfire or a candle that is out, and dry."""
    state = level.get(pos)
    is_burner = level.materials[state].kind in ("campfire", "candle", "candle_cake")
    return is_burner and not holds_water(state) and level.set(pos, level.having(state, "lit", True))


def start_fire(level: Level, pos: BlockPos) -> bool:
    """False unless there is air, with a floor or fuel."""
    fire = level.fitted(pos, level.palette.state("minecraft:fire"))
    return level.get(pos).id in AIRS and fire is not level.air and level.set(pos, fire)


class Fire(Behaviour):
    """It needs a floor or fuel. It neither spreads nor burns out, and says so when it would have begun to."""

    shaped_by, fragile = ALL_SIDES, True

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        if state.id == "minecraft:soul_fire":
            return level.tagged(level.beside(pos, "down"), "soul_fire_base_blocks")
        return level.is_held(pos, "down") or any(burns(level, level.beside(pos, side)) for side in SIDES)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        below = level.beside(pos, "down")
        if not self.survives(level, pos, state):
            return level.air
        if level.tagged(below, "soul_fire_base_blocks"):
            return level.palette.state("minecraft:soul_fire")
        clings = not level.is_held(pos, "down") and not burns(level, below)
        for face in ALL_SIDES - {"down"}:
            state = level.having(state, face, clings and burns(level, level.beside(pos, face)))
        return state

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        if old.id == state.id or _light_portal(level, pos):
            return
        if not self.survives(level, pos, state):
            level.set(pos, level.air)
        elif state.id == "minecraft:fire":
            level.schedule(pos, state, 30)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        sim = level.sim
        has_fuel = any(burns(level, level.beside(pos, side)) for side in SIDES)
        is_endless = not has_fuel and level.tagged(level.beside(pos, "down"), "infiniburn_overworld")
        if not is_endless and spreads_at(sim, level.dimension, centre_of(pos)):
            sim.left_out(f"Fire neither spreads nor burns out here, as the one at {coordinates(pos)} would", "fire")


def _opening(level: Level, pos: BlockPos, axis: str) -> Region | None:
    """The inside of the whole obsidian frame around a place."""

    def is_open(place: BlockPos) -> bool:
        return level.materials[level.get(place)].kind in ("air", "fire", "soul_fire", "nether_portal")

    def farthest(place: BlockPos, side: str) -> BlockPos:
        for _ in range(_LARGEST_PORTAL):
            if not is_open(beside(place, side)):
                break
            place = beside(place, side)
        return place

    along = _ALONG[axis]
    low = farthest(farthest(pos, "down"), OPPOSITE[along])
    if level.beside(low, OPPOSITE[along]).id != "minecraft:obsidian":
        return None
    inside = Region(low, farthest(farthest(low, along), "up"))
    height = inside.high[1] - low[1] + 1
    if not (3 <= height <= _LARGEST_PORTAL and 2 <= inside.volume // height <= _LARGEST_PORTAL):
        return None
    places = set(inside.positions())
    frame = {beside(place, side) for place in places for side in ("up", "down", along, OPPOSITE[along])} - places
    is_whole = all(level.get(place).id == "minecraft:obsidian" for place in frame)
    return inside if is_whole and all(map(is_open, places)) else None


def _light_portal(level: Level, pos: BlockPos) -> bool:
    for axis in _ALONG if level.dimension in (OVERWORLD, NETHER) else ():
        if inside := _opening(level, pos, axis):
            for place in inside.positions():
                level.set(place, level.palette.state(_PORTAL, {"axis": axis}), notify=False, shapes=False)
            return True
    return False


class Portal(Behaviour):
    fragile = True

    def __init__(self, state: BlockState) -> None:
        along = _ALONG[state.properties["axis"]]
        self.shaped_by = frozenset({"up", "down", along, OPPOSITE[along]})

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if other.id == _PORTAL:
            return state
        inside = _opening(level, pos, state.properties["axis"])
        return state if inside and all(level.get(place).id == _PORTAL for place in inside.positions()) else level.air
