"""Placing the block that is in a hand."""

from __future__ import annotations

from collections.abc import Iterator

from serve_engine.rules.blocks.behaviours.halves import other_half
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.positions import BY_YAW, beside
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities.nearby import standing_in
from serve_engine.rules.interactions.clicks import BlockClick, Refused
from serve_engine.rules.interactions.golems import wake_golem
from serve_engine.rules.interactions.materials import sound_of
from serve_engine.rules.interactions.placement import is_upper, orientations, supports
from serve_engine.rules.items.block_items import chosen_properties, place_item
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity
from serve_engine.wording import coordinates

_PLANTED = {
    "beetroot_seeds": "beetroots", "carrot": "carrots", "cocoa_beans": "cocoa", "glow_berries": "cave_vines",
    "melon_seeds": "melon_stem", "pitcher_pod": "pitcher_crop", "potato": "potatoes", "pumpkin_seeds": "pumpkin_stem",
    "powder_snow_bucket": "powder_snow", "redstone": "redstone_wire", "string": "tripwire", "wheat": "",
    "sweet_berries": "sweet_berry_bush", "torchflower_seeds": "torchflower_crop", "wheat_seeds": "wheat",
}  # fmt: skip
_WALL_FORMS = ("hanging_sign", "sign", "banner", "torch", "head", "skull", "fan")
_HEAPS = table(
    {"candle": "candles", "sea_pickle": "pickles", "turtle_egg": "eggs", "snow_layer": "layers"}
    | {"flower_bed": "flower_amount", "leaf_litter": "segment_amount"}
)
_IN_TWO_PARTS = table(
    {"door double_plant small_dripleaf tall_flower": ("half", "upper"), "bed": ("part", "head")},
)
_NEEDS_OPERATOR = ("command", "jigsaw", "structure", "test", "test_instance")


def block_of_item(click: BlockClick) -> str | None:
    name = _PLANTED.get(click.name, click.name)
    return name if f"minecraft:{name}" in click.sim.game.blocks else None


def build(click: BlockClick) -> bool:
    level, name = click.level, block_of_item(click)
    if name is None:
        return False
    plain = level.palette.state(f"minecraft:{name}")
    if level.materials[plain].kind in _NEEDS_OPERATOR and not click.is_creative:
        raise Refused(f"Only an operator in creative mode can place {plain.id}")
    pos = click.pos if _gives_way(click, click.pos, plain) else click.front
    if pos[1] not in level.heights or not _gives_way(click, pos, plain):
        raise Refused(f"There is no room for a block at {coordinates(pos)}")
    state = _choose(click, pos, plain)
    state = level.having_all(state, chosen_properties(click.sim.game, click.stack, state.id))
    place_item(click.sim, level.dimension, pos, click.stack, state)
    if second := _IN_TWO_PARTS.get(level.materials[state].kind):
        level.set(beside(pos, other_half(state)), level.having(state, *second))
    if level.behaviours[level.get(pos)].listens:
        level.notify(pos)
    if sound := sound_of(level, state, "place"):
        click.sound(sound)
    wake_golem(level, pos)
    click.trigger("placed_block", item=click.stack, block=pos)
    if click.name == "powder_snow_bucket" and not click.is_creative:
        click.exchange(click.new("bucket"))
    else:
        click.spend()
    return True


def _gives_way(click: BlockClick, pos: BlockPos, plain: BlockState) -> bool:
    there = click.level.get(pos)
    if there.id == plain.id:
        return _added_to(click, pos, there) is not None
    return click.level.tagged(there, "replaceable") and there.properties.get("layers", "1") == "1"


def _added_to(click: BlockClick, pos: BlockPos, there: BlockState) -> BlockState | None:
    """A second slab, one more candle, and the like."""
    level, kind = click.level, click.level.materials[there].kind
    if kind == "slab":
        half = there.properties["type"]
        fills = {"bottom": "up", "top": "down"}.get(half) == click.face
        fills |= click.face in BY_YAW and is_upper(click, pos) == (half == "bottom")
        if half != "double" and (fills or pos != click.pos):
            return level.having(level.having(there, "type", "double"), "waterlogged", False)
    elif (key := _HEAPS.get(kind)) and not click.is_sneaking:
        more = str(int(there.properties[key]) + 1)
        return level.having(there, key, more) if more in click.sim.game.blocks[there.id].properties[key] else None
    return None


def _choose(click: BlockClick, pos: BlockPos, plain: BlockState) -> BlockState:
    level, there = click.level, click.level.get(pos)
    heaped = _added_to(click, pos, there) if there.id == plain.id else None
    ways = [heaped] if heaped else _ways(click, pos, plain)
    state = next((way for way in ways if level.behaviours[way].survives(level, pos, way)), None)
    if state is None:
        raise Refused(f"Nothing at {coordinates(pos)} would hold {plain.id}")
    if level.materials[state].kind in _IN_TWO_PARTS:
        rest = beside(pos, other_half(state))
        if rest[1] not in level.heights or not level.tagged(level.get(rest), "replaceable"):
            raise Refused(f"There is no room for the other half of {plain.id} at {coordinates(rest)}")
    if other := _in_the_way(level, pos, state):
        raise Refused(f"There is no room for a block at {coordinates(pos)}: {other.name or other.type} is in the way")
    if "waterlogged" in state.properties and not heaped:
        state = level.having(state, "waterlogged", there.id == "minecraft:water" and there.properties["level"] == "0")
    return state


def _ways(click: BlockClick, pos: BlockPos, plain: BlockState) -> Iterator[BlockState]:
    """A torch, a sign or a head takes its standing or its wall form, whichever the click suits first."""
    level = click.level
    end = next((end for end in _WALL_FORMS if plain.id.endswith(end)), None)
    on_wall = end and f"{plain.id.removesuffix(end)}wall_{end}"
    if on_wall is None or on_wall not in click.sim.game.blocks:
        yield from orientations(click, pos, plain)
        return
    upright = "up" if end == "hanging_sign" else "down"
    for side in supports(click, pos):
        if side == upright:
            yield from orientations(click, pos, plain)
        elif side in BY_YAW and level.material_beside(pos, side).solid:
            yield from orientations(click, pos, level.palette.state(on_wall))


def _in_the_way(level: Level, pos: BlockPos, state: BlockState) -> Entity | None:
    (x, y, z), game = pos, level.sim.game
    for x1, y1, z1, x2, y2, z2 in game.blocks[state.id].collision_boxes(state.properties):
        if entity := standing_in(level.sim, level.dimension, (x + x1, y + y1, z + z1, x + x2, y + y2, z + z2)):
            return entity
    return None
