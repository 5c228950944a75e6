"""Dust, repeaters, comparators and sensors carry no signal here. They say so when they would have."""

from __future__ import annotations

from serve_engine.rules.blocks.behaviours.support import ALL_SIDES, Supported, behind, held
from serve_engine.rules.blocks.behaviours.switches import Source, is_on
from serve_engine.rules.blocks.block_entities import CONTENT_KEYS, stored_data
from serve_engine.rules.blocks.level import Behaviour, Level
from serve_engine.rules.blocks.materials import RIM
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, SIDES, beside
from serve_engine.rules.core.tables import names
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity
from serve_engine.wording import coordinates

_DUST = "minecraft:redstone_wire"
_SOURCES = names(
    "button calibrated_sculk_sensor comparator daylight_detector detector_rail jukebox lectern lever lightning_rod"
    " powered pressure_plate redstone_torch redstone_wall_torch redstone_wire sculk_sensor target trapped_chest"
    " trip_wire_hook weighted_pressure_plate"
)
_MEASURED = {"composter": "level", "layered_cauldron": "level", "beehive": "honey_level", "respawn_anchor": "charges"}


def report_circuit(level: Level, pos: BlockPos) -> None:
    part = f"{level.materials[level.get(pos)].name} at {coordinates(pos)}"
    level.sim.left_out(f"Redstone circuits do not run here. In the game, the {part} would switch", "circuits")


def _drives_something(level: Level, pos: BlockPos) -> bool:
    places = [beside(pos, side) for side in SIDES]
    places += [beside(place, side) for place in places if level.materials[level.get(place)].conducts for side in SIDES]
    return any(place != pos and level.behaviours[level.get(place)].listens for place in places)


class Dust(Supported):
    """It joins up as in the game, and keeps the `power` that it was given."""

    listens = True

    def __init__(self) -> None:
        super().__init__(lambda level, pos, _: _carries_dust(level, level.beside(pos, "down")))

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        if side == "down":
            return super().shape(level, pos, state, side, other)
        arms = {arm: _arm(level, pos, arm) for arm in BY_YAW}
        joined = [arm for arm in BY_YAW if arms[arm] != "none"]
        if len(joined) == 1:
            arms[OPPOSITE[joined[0]]] = "side"
        elif not joined and any(state.properties[arm] != "none" for arm in BY_YAW):
            arms = dict.fromkeys(BY_YAW, "side")
        return level.palette.state(state.id, {**state.properties, **arms})

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        if old.id != state.id:
            self.removed(level, pos, state)
            self.notice(level, pos, state)

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        for side in BY_YAW:
            for step in ("up", "down"):
                if level.get(place := beside(beside(pos, side), step)).id == _DUST:
                    level.reshape(place, OPPOSITE[side])

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if not self.survives(level, pos, state):
            level.destroy(pos)
        elif level.is_powered(pos) != is_on(state):
            report_circuit(level, pos)


def _carries_dust(level: Level, state: BlockState) -> bool:
    return level.materials[state].holds("up") or state.id == "minecraft:hopper"


def _arm(level: Level, pos: BlockPos, side: str) -> str:
    place = beside(pos, side)
    other = level.get(place)
    material = level.materials[other]
    can_climb = material.kind == "trapdoor" or _carries_dust(level, other)
    if can_climb and level.beside(place, "up").id == _DUST and not level.material_beside(pos, "up").conducts:
        return "up" if material.holds(OPPOSITE[side]) else "side"
    facings = {"repeater": (side, OPPOSITE[side]), "observer": (side,)}.get(material.kind, ())
    descends = not material.conducts and level.beside(place, "down").id == _DUST
    return "side" if descends or material.is_among(_SOURCES) or other.properties.get("facing") in facings else "none"


class Diode(Supported):
    """A repeater or a comparator. Its input is on the side that it faces."""

    listens = True

    def __init__(self) -> None:
        super().__init__(held("down", RIM), ["down"])

    def signal(self, state: BlockState, side: str) -> bool:
        return side == behind(state) and is_on(state)

    strong_signal = signal

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        facing = state.properties["facing"]
        measures = state.id == "minecraft:comparator" and _is_filled(level, beside(pos, facing))
        if not self.survives(level, pos, state):
            level.destroy(pos)
        elif (measures or level.is_powered_from(pos, facing)) != is_on(state):
            report_circuit(level, pos)


def _is_filled(level: Level, pos: BlockPos) -> bool:
    state, data = level.get(pos), stored_data(level.sim, level.dimension, pos) or {}
    amount = state.properties.get(_MEASURED.get(level.materials[state].kind, ""), "0")
    return amount != "0" or any(data.get(key) for key in ("Items", "SuccessCount", *CONTENT_KEYS))


class Sensor(Source):
    """It would react to vibrations or a record. That matters when something is wired to it."""

    shaped_by = ALL_SIDES

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        level.schedule(pos, state, 20)
        return state

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if state.properties.get("has_record") != "false" and _drives_something(level, pos):
            report_circuit(level, pos)


class Tripwire(Behaviour):
    """String joins up and feels entities. Its hooks stay as they are."""

    shaped_by = frozenset(BY_YAW)

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        is_hook = other.id == "minecraft:tripwire_hook" and behind(other) == side
        return level.having(state, side, is_hook or other.id == state.id)

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        report_circuit(level, pos)
