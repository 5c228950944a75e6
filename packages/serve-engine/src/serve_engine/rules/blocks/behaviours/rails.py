"""Rails turn towards each other as they are placed, and powered ones pass their power on."""

from __future__ import annotations

from itertools import permutations

from serve_engine.rules.blocks.behaviours.switches import entities_in, is_on
from serve_engine.rules.blocks.level import Behaviour, Level
from serve_engine.rules.blocks.materials import RIM
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, beside
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity

_POWER_REACH = 8
_CURVES = ("south_east", "south_west", "north_east", "north_west")
"""At a junction the first that fits is taken, and with power the last."""
_ENDS = {
    **{f"{first}_{second}": (first, second) for first, second in permutations(BY_YAW, 2)},
    **{f"ascending_{top}": (OPPOSITE[top], top) for top in BY_YAW},
}


def ends(state: BlockState) -> tuple[str, str]:
    return _ENDS[state.properties["shape"]]


def _next_rail(level: Level, pos: BlockPos, side: str) -> BlockPos | None:
    """Level with this one, a block higher or a block lower."""
    x, y, z = beside(pos, side)
    y += level.get(pos).properties.get("shape") == f"ascending_{side}"
    for height in (y, y + 1, y - 1):
        if (state := level.at(x, height, z)).index and level.tagged(state, "rails"):
            return x, height, z
    return None


def _linked_sides(level: Level, pos: BlockPos) -> set[str]:
    """Its ends at which another rail points back."""
    rails = {side: _next_rail(level, pos, side) for side in ends(level.get(pos))}
    return {side for side, rail in rails.items() if rail and OPPOSITE[side] in ends(level.get(rail))}


def _has_room(level: Level, pos: BlockPos, side: str) -> bool:
    return side in ends(level.get(pos)) or len(_linked_sides(level, pos)) < 2


def _lay(level: Level, pos: BlockPos, sides: set[str]) -> None:
    state = level.get(pos)
    along, across = not sides.isdisjoint(("north", "south")), not sides.isdisjoint(("east", "west"))
    shape = state.properties["shape"]
    if along != across:
        shape = "north_south" if along else "east_west"
    elif along and state.id == "minecraft:rail":
        curves = [curve for curve in _CURVES if sides.issuperset(curve.split("_"))]
        shape = curves[-1 if level.is_powered(pos) else 0]
    if sides and shape in ("north_south", "east_west"):
        for side in shape.split("_"):
            if level.tagged(level.beside(beside(pos, side), "up"), "rails"):
                shape = f"ascending_{side}"
    level.set(pos, level.having(state, "shape", shape))


class Rail(Behaviour):
    listens = fragile = True

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        slope, _, top = state.properties["shape"].partition("_")
        leans = slope != "ascending" or level.material_beside(pos, top).holds("up", RIM)
        return leans and level.is_held(pos, "down", RIM)

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        if old.id == state.id:
            return
        rails = {side: rail for side in BY_YAW if (rail := _next_rail(level, pos, side))}
        _lay(level, pos, {side for side, rail in rails.items() if _has_room(level, rail, OPPOSITE[side])})
        for side in ends(level.get(pos)) if level.get(pos).id == state.id else ():
            rail = rails.get(side)
            if rail and level.tagged(level.get(rail), "rails") and _has_room(level, rail, OPPOSITE[side]):
                _lay(level, rail, _linked_sides(level, rail) | {OPPOSITE[side]})
        if state.id != "minecraft:rail":
            level.notify(pos)

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        if self.survives(level, pos, state):
            self._follow_power(level, pos, state)
        else:
            level.destroy(pos)

    def _follow_power(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        """A junction switches."""
        if level.is_powered(pos) or state.properties["shape"] in _CURVES:
            sides = {side for side in BY_YAW if _next_rail(level, pos, side)}
            if len(sides) == 3:
                _lay(level, pos, sides)


class PoweredRail(Rail):
    """Also the activator rail."""

    def _follow_power(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        powered = level.is_powered(pos) or any(self._is_fed(level, pos, state, side) for side in ends(state))
        if level.set(pos, level.having(state, "powered", powered)):
            level.notify_around(beside(pos, "down"))
            level.notify_around(beside(pos, "up"))

    @staticmethod
    def _is_fed(level: Level, pos: BlockPos, state: BlockState, side: str) -> bool:
        for _ in range(_POWER_REACH):
            rail = _next_rail(level, pos, side)
            if rail is None or (other := level.get(rail)).id != state.id or not is_on(other) or side not in ends(other):
                return False
            if level.is_powered(pos := rail):
                return True
        return False


class DetectorRail(Rail):
    def _follow_power(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        """It only gives power."""

    def signal(self, state: BlockState, side: str) -> bool:
        return is_on(state)

    def strong_signal(self, state: BlockState, side: str) -> bool:
        return side == "down" and is_on(state)

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        if not is_on(state):
            self.tick(level, pos, state)

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        is_loaded = any(entity.type.endswith("minecart") for entity in entities_in(level, pos, 0.2, 0.8))
        if level.set(pos, level.having(state, "powered", is_loaded)):
            level.notify_around(beside(pos, "down"))
        if is_loaded:
            level.schedule(pos, state, 20)
