"""Which way a block faces when a player places it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from math import floor

from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.positions import ANTICLOCKWISE, AXIS_OF, BY_YAW, CLOCKWISE, OPPOSITE, STEPS, beside
from serve_engine.rules.core.tables import table
from serve_engine.rules.interactions.clicks import BlockClick
from serve_engine.state.blocks import BlockPos, BlockState

Properties = Mapping[str, object]
Rule = Callable[[BlockClick, BlockPos], Iterable[Properties]]
"""The ways to place it, best first. The first that can stay there is taken."""

_MOUNTS = {"up": "ceiling", "down": "floor"}


def _by_view(click: BlockClick) -> list[str]:
    """The six sides, beginning with the one that the player looks at most."""
    ahead = local_axes(click.player.yaw, click.player.pitch, click.sim.game)[2]
    return sorted(STEPS, key=lambda side: -sum(step * part for step, part in zip(STEPS[side], ahead, strict=True)))


def supports(click: BlockClick, pos: BlockPos) -> list[str]:
    """The sides to which a block tries to fix itself: the clicked block first."""
    return _by_view(click) if pos == click.pos else list(dict.fromkeys([OPPOSITE[click.face], *_by_view(click)]))


def is_upper(click: BlockClick, pos: BlockPos) -> bool:
    return click.face == "down" or (click.face != "up" and click.point[1] - pos[1] > 0.5)


def _facing(find: Callable[[BlockClick], str]) -> Rule:
    return lambda click, _: [{"facing": find(click)}]


def _sixteenths(shift: float) -> Rule:
    return lambda click, _: [{"rotation": floor((click.player.yaw + shift) / 22.5 + 0.5) % 16}]


def _on_wall(click: BlockClick, pos: BlockPos) -> Iterator[Properties]:
    return ({"facing": OPPOSITE[side]} for side in supports(click, pos) if side in BY_YAW)


def _mounted(click: BlockClick, pos: BlockPos) -> Iterator[Properties]:
    for side in supports(click, pos):
        yield {"face": _MOUNTS.get(side, "wall"), "facing": click.facing if side in _MOUNTS else OPPOSITE[side]}


def _bell(click: BlockClick, _: BlockPos) -> Iterator[Properties]:
    if click.face in BY_YAW:
        yield {"attachment": "single_wall", "facing": OPPOSITE[click.face]}
    yield {"attachment": "ceiling" if click.face == "down" else "floor", "facing": click.facing}


def _trapdoor(click: BlockClick, pos: BlockPos) -> Iterator[Properties]:
    on_side = click.face in BY_YAW and pos != click.pos
    top = is_upper(click, pos) if on_side else click.face != "up"
    yield {"facing": click.face if on_side else OPPOSITE[click.facing], "half": "top" if top else "bottom"}


def _door(click: BlockClick, pos: BlockPos) -> Iterator[Properties]:
    """It hinges away from a door beside it, else on the side with more wall, else on the side that was clicked."""
    level, left, right = click.level, ANTICLOCKWISE[click.facing], CLOCKWISE[click.facing]
    walls = {
        side: sum(level.material_beside(at, side).cube for at in (pos, beside(pos, "up"))) for side in (left, right)
    }
    doors = {side: level.material_beside(pos, side).kind == "door" for side in walls}
    lean = walls[right] - walls[left]
    if (doors[left] and not doors[right]) or lean > 0:
        is_right = True
    elif (doors[right] and not doors[left]) or lean < 0:
        is_right = False
    else:
        is_right = (
            sum(step * (at - low - 0.5) for step, at, low in zip(STEPS[right], click.point, pos, strict=True)) > 0
        )
    yield {"facing": click.facing, "hinge": "right" if is_right else "left"}


def _chest(click: BlockClick, pos: BlockPos) -> Iterator[Properties]:
    """It joins a single chest beside it. A sneaking player joins only the one that was clicked."""
    facing = OPPOSITE[click.facing]

    def single_at(side: str) -> str | None:
        other = click.level.beside(pos, side)
        is_single = other.id == click.stack["id"] and other.properties["type"] == "single"
        return other.properties["facing"] if is_single else None

    if click.is_sneaking:
        towards = OPPOSITE[click.face]
        if click.face in BY_YAW and (partner := single_at(towards)) and AXIS_OF[partner] != AXIS_OF[towards]:
            yield {"facing": partner, "type": "left" if CLOCKWISE[partner] == towards else "right"}
    else:
        halves = (("left", CLOCKWISE[facing]), ("right", ANTICLOCKWISE[facing]))
        yield from ({"facing": facing, "type": half} for half, side in halves if single_at(side) == facing)
    yield {"facing": facing}


def _jigsaw(front: str, click: BlockClick) -> list[Properties]:
    top = {"down": OPPOSITE[click.facing], "up": click.facing}.get(front, "up")
    return [{"orientation": f"{front}_{top}"}]


def _hanging(key: str, values: Mapping[str, object]) -> Rule:
    return lambda click, pos: ({key: values[side]} for side in supports(click, pos) if side in values)


_TOWARDS_THE_PLAYER = _facing(lambda click: OPPOSITE[click.facing])
# By the block's kind. Any other with a `facing` faces the player, and one with an `axis` follows the clicked face.
_RULES: dict[str, Rule] = table(
    {
        "bed calibrated_sculk_sensor campfire decorated_pot fence_gate": _facing(lambda click: click.facing),
        "anvil": _facing(lambda click: CLOCKWISE[click.facing]),
        "barrel command dispenser dropper piston_base": _facing(lambda click: OPPOSITE[_by_view(click)[0]]),
        "observer": _facing(lambda click: _by_view(click)[0]),
        "amethyst_cluster end_rod lightning_rod shulker_box": _facing(lambda click: click.face),
        "hopper": _facing(lambda click: OPPOSITE[click.face] if click.face in BY_YAW else "down"),
        "base_coral_wall_fan coral_wall_fan ladder piglinwallskull player_wall_head redstone_wall_torch": _on_wall,
        "trip_wire_hook wall_banner wall_sign wall_skull wall_torch wither_wall_skull": _on_wall,
        "wall_hanging_sign": lambda click, pos: (
            {"facing": OPPOSITE[side]}
            for side in _by_view(click)
            if side in BY_YAW and AXIS_OF[side] != AXIS_OF[click.face]
        ),
        "cocoa": lambda click, pos: ({"facing": side} for side in supports(click, pos) if side in BY_YAW),
        "button grindstone lever": _mounted,
        "bell": _bell,
        "banner ceiling_hanging_sign standing_sign": _sixteenths(180),
        "player_head skull wither_skull": _sixteenths(0),
        "stair": lambda click, pos: [{"facing": click.facing, "half": "top" if is_upper(click, pos) else "bottom"}],
        "slab": lambda click, pos: [{"type": "top" if is_upper(click, pos) else "bottom"}],
        "trapdoor": _trapdoor,
        "door": _door,
        "chest copper_chest trapped_chest": _chest,
        "crafter": lambda click, _: _jigsaw(OPPOSITE[_by_view(click)[0]], click),
        "jigsaw": lambda click, _: _jigsaw(click.face, click),
        "lantern": _hanging("hanging", {"up": True, "down": False}),
        "pointed_dripstone sulfur_spike": _hanging("vertical_direction", {"up": "down", "down": "up"}),
        "glow_lichen multiface sculk_vein": lambda click, pos: ({side: True} for side in supports(click, pos)),
        "vine": lambda click, pos: ({side: True} for side in supports(click, pos) if side != "down"),
        "detector_rail powered_rail rail": lambda click, _: [
            {"shape": "east_west" if AXIS_OF[click.facing] == "x" else "north_south"}
        ],
        "leaves": lambda *_: [{"persistent": True}],
        "mangrove_propagule": lambda *_: [{"age": 4}],
    }
)


def orientations(click: BlockClick, pos: BlockPos, plain: BlockState) -> Iterator[BlockState]:
    level, has = click.level, plain.properties
    rule = _RULES.get(level.materials[plain].kind) or (_TOWARDS_THE_PLAYER if "facing" in has else None)
    for properties in rule(click, pos) if rule else [{"axis": AXIS_OF[click.face]} if "axis" in has else {}]:
        yield level.having_all(plain, properties)
