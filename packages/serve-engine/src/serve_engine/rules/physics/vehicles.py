"""Minecarts on and off rails, and boats as far as floating. Nobody steers."""

from __future__ import annotations

from math import floor, hypot

from mcf_lang.nbt import Short, f32
from serve_engine.rules.blocks.behaviours.rails import ends
from serve_engine.rules.blocks.materials import FULL_CUBE
from serve_engine.rules.core.positions import STEPS
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.nearby import touching
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.values import TRUE
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.loose_objects import come_to_rest
from serve_engine.rules.physics.terrain import Cell
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity

_RAIL_KINDS = ("rail", "powered_rail", "detector_rail")
_RAIL_HEIGHT, _SLOPE_PULL, _BOOST = 0.0625, 0.0078125, 0.06
_TNT_FUSE, _CRASH_SPEED = 80, 0.1


def rail_exits(rail: BlockState) -> tuple[BlockPos, BlockPos]:
    """The steps to a rail's two ends. The lower end of a slope has a y of -1."""
    low, high = ends(rail)
    x, _, z = STEPS[low]
    return (x, -rail.properties["shape"].startswith("ascending"), z), STEPS[high]


def _rail_at(body: Body, x: float, y: float, z: float) -> Cell | None:
    for level in (floor(y) - 1, floor(y)):
        if (matter := body.terrain.at(floor(x), level, floor(z))).kind in _RAIL_KINDS:
            return floor(x), level, floor(z), matter
    return None


def _track_height(body: Body, x: float, y: float, z: float) -> float | None:
    if (rail := _rail_at(body, x, y, z)) is None:
        return None
    low, high = rail_exits(rail[3].state)
    climbed = (x - rail[0] - 0.5) * high[0] + (z - rail[2] - 0.5) * high[2] + 0.5 if low[1] else 0.0
    return rail[1] + _RAIL_HEIGHT + climbed


def _top_speed(body: Body) -> float:
    top = 0.2 if body.entity.type == "minecraft:furnace_minecart" else 0.4
    return top / 2 if body.water else top


def roll(body: Body) -> None:
    cart, speed = body.entity, hypot(body.vx, body.vz)
    if cart.data.get("HasTicked") == 0:
        cart.update(HasTicked=TRUE)
    body.pull_down(0.005 if body.water else 0.04)
    if rail := _rail_at(body, *body.pos):
        _follow_rail(body, rail)
        if rail[3].state.id == "minecraft:activator_rail" and rail[3].state.properties["powered"] == "true":
            body.commit()
            _activate(body)
    else:
        top = _top_speed(body)
        body.vx, body.vz = (min(max(part, -top), top) for part in (body.vx, body.vz))
        if body.on_ground:
            body.scale(0.5, 0.5)
        body.move()
        if not body.on_ground:
            body.scale(0.95, 0.95)
    come_to_rest(body)
    body.drift()
    if speed >= _CRASH_SPEED:
        _run_into_things(body)


def _run_into_things(body: Body) -> None:
    cart = body.entity
    if body.hit_wall and cart.type == "minecraft:tnt_minecart":
        light_cart(cart, 0)
    for other in touching(body.sim, cart.dimension, body.box):
        facts = body.sim.game.entities[other.type]
        if other is not cart and not other.vehicle and (facts.mob or facts.category in ("vehicle", "player")):
            body.sim.left_out("A minecart went through an entity: that it pushes it or takes it in is not modelled")


def _activate(body: Body) -> None:
    cart = body.entity
    if cart.type == "minecraft:minecart":
        for rider in riding.riders(body.sim.world, cart):
            riding.step_off(body.sim, rider, cart)
    elif cart.type == "minecraft:tnt_minecart":
        light_cart(body.entity, _TNT_FUSE)
    elif cart.data.get("Command"):
        body.sim.left_out(
            "A command block minecart is on a powered activator rail: running its command is not modelled"
        )


def fuse_key(cart: Entity) -> str:
    return "fuse" if "fuse" in cart.data else "TNTFuse"


def light_cart(cart: Entity, ticks: int) -> None:
    if cart.data[fuse_key(cart)] < 0:
        cart.update(**{fuse_key(cart): ticks})


def _follow_rail(body: Body, rail: Cell) -> None:
    x, y, z, matter = rail
    properties = matter.state.properties
    powered = properties["powered"] == "true" if matter.state.id == "minecraft:powered_rail" else None
    exits = first, second = rail_exits(matter.state)
    height_before = _track_height(body, *body.pos)
    if first[1]:
        body.accelerate((first[0], 0.0, first[2]), _SLOPE_PULL * (0.2 if body.water else 1.0))
    dx, dz = second[0] - first[0], second[2] - first[2]
    speed = min(2.0, hypot(body.vx, body.vz)) / hypot(dx, dz) * (-1 if body.vx * dx + body.vz * dz < 0 else 1)
    body.vx, body.vz = speed * dx, speed * dz
    if powered is False:
        body.scale(0.0 if hypot(body.vx, body.vz) < 0.03 else 0.5, 0.0)
    # Onto the line between the two ends.
    start_x, start_z = x + 0.5 + first[0] / 2, z + 0.5 + first[2] / 2
    share = ((body.x - start_x) * dx + (body.z - start_z) * dz) / (dx * dx + dz * dz)
    body.x, body.y, body.z = start_x + dx * share, float(y - first[1]), start_z + dz * share
    load, top = 0.75 if body.entity.passengers else 1.0, _top_speed(body)
    body.fall = 0.0
    body.move_by(min(max(body.vx * load, -top), top), 0.0, min(max(body.vz * load, -top), top))
    left_by = floor(body.x) - x, floor(body.z) - z
    body.y += sum(end[1] for end in exits if (end[0], end[2]) == left_by)
    _slow_naturally(body)
    height = _track_height(body, *body.pos)
    if height is not None and height_before is not None:
        if speed := hypot(body.vx, body.vz):
            body.scale((speed + (height_before - height) * 0.05) / speed, 1.0)
        body.y = height
    if left_by != (0, 0):
        speed = hypot(body.vx, body.vz)
        body.vx, body.vz = speed * left_by[0], speed * left_by[1]
    if powered:
        _boost(body, rail, exits)


def _slow_naturally(body: Body) -> None:
    cart = body.entity
    if cart.type == "minecraft:furnace_minecart":
        push_x, push_z = cart.data["PushX"], cart.data["PushZ"]
        if cart.data["Fuel"] > 0 and (length := hypot(push_x, push_z)) > 1e-3:
            body.scale(0.8, 0.0)
            body.accelerate((push_x, 0.0, push_z), 1 / length)
        else:
            body.scale(0.98, 0.0)
    if "Items" in cart.data:
        drag = f32(0.98) if "LootTable" in cart.data else f32(0.98 + 0.001 * (15 - _fullness(body)))
    else:
        drag = 0.997 if cart.passengers else 0.96
    body.scale(drag * (f32(0.95) if body.water else 1.0), 0.0)


def _fullness(body: Body) -> int:
    """From 0 to 15, as a comparator would read it."""
    items, slots = body.entity.data["Items"], 5 if body.entity.type == "minecraft:hopper_minecart" else 27
    filled = sum(stacks.count(item) / stacks.max_stack_size(body.sim, item) for item in items)
    return floor(filled / slots * 14) + 1 if items else 0


def _boost(body: Body, rail: Cell, exits: tuple[BlockPos, BlockPos]) -> None:
    """A cart that stands still starts away from a solid block at one end."""
    if (speed := hypot(body.vx, body.vz)) > 0.01:
        body.accelerate((body.vx, 0.0, body.vz), _BOOST / speed)
        return
    for x, _, z in sorted(exits) if not exits[0][1] else ():
        if body.terrain.at(rail[0] + x, rail[1], rail[2] + z).boxes == FULL_CUBE:
            body.vx, body.vz = -0.02 * x, -0.02 * z
            return


def burn_fuel(cart: Entity) -> None:
    if cart.data["Fuel"] > 0:
        cart.update(Fuel=Short(cart.data["Fuel"] - 1))
    elif cart.data["PushX"] or cart.data["PushZ"]:
        cart.update(PushX=0.0, PushZ=0.0)


def float_boat(body: Body) -> None:
    boat = body.entity
    if body.water and "airborne" in boat.hidden:  # It does not plunge, however fast it comes down.
        body.y, body.vy = body.y + body.water - body.height + 0.102, 0.0
        body.sense()
    if ("airborne" in boat.hidden) != (airborne := not (body.water or body.on_ground)):
        boat.update_hidden(airborne=1 if airborne else None)
    body.drift()
    body.pull_down(0.04)
    if body.water > body.height:
        body.scale(f32(0.45), 1.0)
        lift = 0.01
    else:
        body.scale(body.friction() if body.on_ground and not body.water else f32(0.9), 1.0)
        lift = (body.water + 0.001) / body.height if body.water else 0.0
    if lift:
        body.vy = (body.vy + lift * 0.04 / 0.65) * 0.75
        if abs(body.vy) < 1e-6:
            body.vy = 0.0
    come_to_rest(body)
    body.move()
