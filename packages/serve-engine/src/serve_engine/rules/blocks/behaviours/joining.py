"""Blocks whose looks follow their neighbours."""

from __future__ import annotations

from serve_engine.rules.blocks.behaviours.support import ALL_SIDES
from serve_engine.rules.blocks.level import INERT, Behaviour, Level
from serve_engine.rules.blocks.materials import CENTRE, patch
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import samples
from serve_engine.rules.core.positions import ANTICLOCKWISE, BY_YAW, CLOCKWISE, OPPOSITE, beside
from serve_engine.state.blocks import BlockPos, BlockState

LEVEL_SIDES = frozenset(BY_YAW)
_NEVER_JOINED = frozenset({"leaves", "barrier", "jack_o_lantern", "melon", "pumpkin", "shulker_box"})
_OVER_WALL = {
    "north": patch(7, 0, 9, 9), "south": patch(7, 7, 9, 16), "west": patch(0, 7, 9, 9), "east": patch(7, 7, 16, 9),
}  # fmt: skip


def _is_firm(level: Level, other: BlockState, side: str) -> bool:
    material = level.materials[other]
    return material.holds(OPPOSITE[side]) and not material.is_among(_NEVER_JOINED)


def _is_gate_in_line(level: Level, other: BlockState, side: str) -> bool:
    return level.materials[other].kind == "fence_gate" and other.properties["facing"] not in (side, OPPOSITE[side])


class Fence(Behaviour):
    shaped_by, fills_evenly = LEVEL_SIDES, True

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        alike = level.tagged(other, "fences") and (
            level.tagged(other, "wooden_fences") == level.tagged(state, "wooden_fences")
        )
        return level.having(state, side, alike or _is_firm(level, other, side) or _is_gate_in_line(level, other, side))


def _joins_pane(level: Level, other: BlockState, side: str) -> bool:
    return level.materials[other].kind == "iron_bars" or level.tagged(other, "walls") or _is_firm(level, other, side)


class Pane(Behaviour):
    shaped_by, fills_evenly = LEVEL_SIDES, True

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        return level.having(state, side, _joins_pane(level, other, side))


class Wall(Behaviour):
    """A side is tall where the block above covers it."""

    shaped_by = LEVEL_SIDES | {"up"}
    fills_evenly = follows_above = True

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return side in LEVEL_SIDES or (side == "up" and self._under(level, state, side, other, other) is not state)

    def among_its_like(self, level: Level, pos: BlockPos, state: BlockState) -> BlockState:
        return level.palette.state(state.id, {**state.properties, **dict.fromkeys(BY_YAW, "tall"), "up": "false"})

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        key = state, side, other, (above := level.beside(pos, "up"))
        if key not in level.shapes:
            level.shapes[key] = self._under(level, state, side, other, above)
        return level.shapes[key]

    @staticmethod
    def _under(level: Level, state: BlockState, side: str, other: BlockState, above: BlockState) -> BlockState:
        cover = level.materials[above].collision["down"]
        for arm, area in _OVER_WALL.items():
            joined = state.properties[arm] != "none"
            if arm == side:
                joined = _joins_pane(level, other, side) or _is_gate_in_line(level, other, side)
            state = level.having(state, arm, "none" if not joined else "tall" if cover & area == area else "low")
        north, south, west, east = (state.properties[arm] for arm in _OVER_WALL)
        is_straight = (north == "none") == (south == "none") and (west == "none") == (east == "none")
        under_post = level.materials[above].kind == "wall" and above.properties["up"] == "true"
        if under_post or not is_straight or north == west == "none":
            return level.having(state, "up", True)
        is_tall = north == south == "tall" or west == east == "tall"
        carries = level.tagged(above, "wall_post_override") or cover & CENTRE == CENTRE
        return level.having(state, "up", carries and not is_tall)


class Stairs(Behaviour):
    shaped_by = LEVEL_SIDES

    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        """Only other stairs make them turn a corner."""
        others = (it for it in samples(level, region.grown(1, 0)) if it is not state)
        is_alone = not any(level.materials[other].kind == "stair" for other in others)
        return INERT if is_alone and state.properties["shape"] == "straight" else None

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        facing = state.properties["facing"]

        def facing_at(side: str) -> str | None:
            other = level.beside(pos, side)
            alike = level.materials[other].kind == "stair" and other.properties["half"] == state.properties["half"]
            return other.properties["facing"] if alike else None

        for corner, look in (("outer", facing), ("inner", OPPOSITE[facing])):
            turn = facing_at(look)
            is_across = turn and turn not in (facing, OPPOSITE[facing])
            if turn and is_across and facing_at(OPPOSITE[turn] if corner == "outer" else turn) != facing:
                return level.having(state, "shape", f"{corner}_{'left' if turn == ANTICLOCKWISE[facing] else 'right'}")
        return level.having(state, "shape", "straight")


def other_half_of_chest(state: BlockState) -> str | None:
    """The side on which it is."""
    turn = {"left": CLOCKWISE, "right": ANTICLOCKWISE}.get(state.properties.get("type", ""))
    return turn[state.properties["facing"]] if turn else None


def chest_halves(level: Level, pos: BlockPos) -> list[BlockPos]:
    """Both of a double chest, in the order of their slots. Any other block is alone."""
    state = level.get(pos)
    side = other_half_of_chest(state) if state.id.endswith("chest") else None
    if side is None or level.beside(pos, side).id != state.id:
        return [pos]
    return [pos, beside(pos, side)] if state.properties["type"] == "right" else [beside(pos, side), pos]


class Chest(Behaviour):
    """A single chest completes a half that points at it. Two single ones join only when a player places one."""

    shaped_by = LEVEL_SIDES

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        is_copper = level.materials[state].kind == level.materials[other].kind == "copper_chest"
        if other.id != state.id and not is_copper:
            return level.having(state, "type", "single") if other_half_of_chest(state) == side else state
        in_line = other.properties["facing"] == state.properties["facing"]
        if state.properties["type"] == "single" and in_line and other_half_of_chest(other) == OPPOSITE[side]:
            state = level.having(state, "type", "left" if other.properties["type"] == "right" else "right")
        return level.turned_into(state, level.materials[other].name) if other_half_of_chest(state) == side else state


class Snowy(Behaviour):
    shaped_by, fills_evenly = frozenset({"up"}), True

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        return side == "up" and (state.properties["snowy"] == "true") != level.tagged(other, "snow")

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        return level.having(state, "snowy", level.tagged(other, "snow"))


class HugeMushroom(Behaviour):
    shaped_by, fills_evenly = ALL_SIDES, True

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        return level.having(state, side, False) if other.id == state.id else state


class Campfire(Behaviour):
    shaped_by = frozenset({"down"})

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        return level.having(state, "signal_fire", other.id == "minecraft:hay_block")
