"""Items that become an entity: spawn eggs, minecarts, boats, stands, frames, paintings and crystals."""

from __future__ import annotations

from math import floor

from mcf_lang.game import Box
from mcf_lang.nbt import Byte, Compound
from serve_engine.rules.blocks.block_entities import read_block_nbt, write_block_nbt
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.positions import BY_YAW, SIDES, beside
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.hanging import HANGING
from serve_engine.rules.entities.kinds import boat_of_item
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import birth_gifts, is_monster, spawn
from serve_engine.rules.interactions.clicks import BlockClick, Hand, Refused
from serve_engine.rules.items.spawn_items import egg_type, entity_data, spawn_from
from serve_engine.rules.items.traits import item_data
from serve_engine.rules.nbt.values import FALSE
from serve_engine.rules.physics.breaking import is_held_up
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity, Vector
from serve_engine.wording import coordinates


def bring_forth(hand: Hand, type: str, pos: Vector, yaw: float, nbt: Compound | None = None) -> Entity:
    return spawn_from(hand.sim, hand.stack, type, hand.player.dimension, pos, yaw, nbt)


def _floor_of(click: BlockClick, pos: BlockPos) -> Vector:
    """On a slab, that is half a block lower."""
    below = click.level.get(beside(pos, "down"))
    boxes = click.sim.game.blocks[below.id].collision_boxes(below.properties)
    sunk = max((box[4] for box in boxes), default=1.0) - 1 if click.face == "up" and pos != click.pos else 0.0
    return pos[0] + 0.5, pos[1] + sunk, pos[2] + 0.5


def hatch(click: BlockClick) -> bool:
    sim, type, dimension = click.sim, egg_type(click.sim, click.stack), click.player.dimension
    if click.kind == "spawner":
        spawner = read_block_nbt(sim, dimension, click.pos) or {}
        write_block_nbt(sim, dimension, click.pos, spawner | {"SpawnData": {"entity": {"id": type}}})
    elif sim.world.level["difficulty"] == "peaceful" and sim.game.at_least("1.21.9") and is_monster(sim.game, type):
        raise Refused(f"{type} cannot be spawned while the difficulty is peaceful")
    else:
        is_open = not sim.game.blocks[click.state.id].collision_boxes(click.state.properties)
        place = _floor_of(click, click.pos if is_open else click.front)
        bring_forth(click, type, place, wrap_degrees(sim.world.random.random() * 360), birth_gifts(sim.game, type))
    click.spend()
    return True


def put_on_rails(click: BlockClick) -> bool:
    if not click.level.tagged(click.state, "rails"):
        raise Refused(f"A minecart needs a rail, and at {coordinates(click.pos)} there is {click.state.id}")
    (x, y, z), is_slope = click.pos, click.state.properties["shape"].startswith("ascending")
    bring_forth(click, click.stack["id"], (x + 0.5, y + 0.0625 + 0.5 * is_slope, z + 0.5), 0.0)
    click.spend()
    return True


def launch_boat(click: BlockClick) -> bool:
    type, nbt = boat_of_item(click.sim.game, click.stack["id"])
    x, y, z = click.point
    bring_forth(click, type, (x, click.pos[1] + 1.0 if click.face == "up" else y, z), click.player.yaw, nbt)
    click.spend()
    return True


def _require_room(click: BlockClick, box: Box, what: str) -> None:
    sim, dimension = click.sim, click.player.dimension
    if not terrain_of(sim, dimension).is_free(box) or touching(sim, dimension, box):
        raise Refused(f"There is no room for {what} at {coordinates(click.front)}")


def set_up_stand(click: BlockClick) -> bool:
    if click.face == "down":
        raise Refused("An armour stand cannot hang under a block")
    pos = click.pos if click.level.tagged(click.state, "replaceable") else click.front
    x, y, z = pos
    _require_room(click, (x + 0.25, y, z + 0.25, x + 0.75, y + 1.975, z + 0.75), "an armour stand")
    yaw = floor((wrap_degrees(click.player.yaw - 180) + 22.5) / 45) * 45.0
    bring_forth(click, "minecraft:armor_stand", _floor_of(click, pos), yaw).turn(yaw, 0.0)
    click.sound("entity.armor_stand.place")
    click.spend()
    return True


def set_up_crystal(click: BlockClick) -> bool:
    if click.block not in ("obsidian", "bedrock"):
        raise Refused("An end crystal needs obsidian or bedrock")
    x, y, z = click.pos
    _require_room(click, (x, y + 1, z, x + 1, y + 3, z + 1), "an end crystal")
    spawn(
        click.sim, "minecraft:end_crystal", click.player.dimension, (x + 0.5, y + 1.0, z + 0.5), {"ShowBottom": FALSE}
    )
    click.spend()
    return True


def hang_up(click: BlockClick) -> bool:
    sim, (x, y, z) = click.sim, click.front
    if click.name != "painting":
        nbt = {"Facing": Byte(SIDES.index(click.face))}
    elif click.face in BY_YAW:
        nbt = {"facing": Byte(BY_YAW.index(click.face))}
        if not ("variant" in entity_data(click.stack) or item_data(click.stack, "painting/variant", "")):
            sim.left_out("A painting gets the smallest picture: the game picks one of the largest that fit")
    else:
        raise Refused("A painting needs a wall")
    hung = bring_forth(click, click.stack["id"], (x + 0.5, y + 0.5, z + 0.5), 0.0, nbt)
    box = grown(bounding_box(sim, hung), -0.01, -0.01, -0.01)
    if not is_held_up(sim, hung) or touching(sim, hung.dimension, box, HANGING) != [hung]:
        discard(sim, hung)
        raise Refused(f"The {click.name} cannot hang at {coordinates(click.front)}")
    click.sound(f"entity.{click.name}.place", "neutral")
    click.spend()
    return True
