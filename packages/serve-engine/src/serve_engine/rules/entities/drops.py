"""Dropping items and experience into the world."""

from __future__ import annotations

from collections.abc import Iterable
from math import cos, sin, tau

from mcf_lang.nbt import Compound, Short, f32
from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import eye_height
from serve_engine.rules.entities.enchanted_values import enchanted
from serve_engine.rules.entities.equipment import without_slot
from serve_engine.rules.entities.kinds import ITEM, ORB
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.state.entities import Entity, Vector

_THROW_DEPTH = f32(0.3)
_SPILL_SCATTER = 0.11485
_ORB_SIZES = (2477, 1237, 617, 307, 149, 73, 37, 17, 7, 3, 1)


def drop(
    sim: Simulation, dimension: str, pos: Vector, stack: Stack, pickup_delay: int = 10, motion: Vector | None = None
) -> Entity:
    """Unless it is given a motion, it is tossed up and a little to one side."""
    if motion is None:
        random = sim.world.random.random
        motion = random() * 0.2 - 0.1, 0.2, random() * 0.2 - 0.1
    nbt = {"Item": without_slot(stack), "PickupDelay": Short(pickup_delay), "Motion": list(motion)}
    return spawn(sim, ITEM, dimension, pos, nbt)


def spill(sim: Simulation, dimension: str, pos: Vector, contents: Iterable[Stack]) -> None:
    """What falls out of a container can be picked up at once."""
    random = sim.world.random.random
    for stack in contents:
        x, y, z = (middle + _SPILL_SCATTER * (random() - random()) for middle in (0.0, 0.2, 0.0))
        drop(sim, dimension, pos, stack, 0, (x, y, z))


def packed_in(sim: Simulation, stack: Stack | None) -> list[Stack]:
    """What a shulker box or a bundle lets out when it is destroyed as an item."""
    if not stack or not (stack["id"] in sim.game.blocks or stack["id"].endswith("bundle")):
        return []
    tag, components = stack.get("tag", {}), stack.get("components", {})
    held = tag.get("BlockEntityTag", tag) if stack["id"].endswith(("shulker_box", "bundle")) else {}
    listed = held.get("Items") if isinstance(held, dict) else None
    old = filter(None, (stacks.normalise(sim, item) for item in listed)) if isinstance(listed, list) else ()
    boxed = [entry["item"] for entry in components.get("minecraft:container", ())]
    return [*old, *boxed, *components.get("minecraft:bundle_contents", ())]


def throw(sim: Simulation, player: Entity, stack: Stack, pickup_delay: int = 40, scattered: bool = False) -> Entity:
    """From the hand along the player's view, or to any side, as at a death."""
    random = sim.world.random.random
    angle = random() * tau
    if scattered:
        speed = random() * 0.5
        motion = -sin(angle) * speed, f32(0.2), cos(angle) * speed
    else:
        (x, y, z), stray = local_axes(player.yaw, player.pitch, sim.game)[2], random() * 0.02
        motion = x * 0.3 + cos(angle) * stray, y * 0.3 + 0.1 + (random() - random()) * 0.1, z * 0.3 + sin(angle) * stray
    return drop(sim, player.dimension, thrown_from(sim, player), stack, pickup_delay, motion)


def thrown_from(sim: Simulation, player: Entity) -> Vector:
    x, y, z = player.pos
    return x, y + eye_height(sim, player) - _THROW_DEPTH, z


def vanishes_on_death(sim: Simulation, stack: Compound) -> bool:
    return bool(enchanted(sim, "prevent_equipment_drop", stack, 0))


def drop_at_entity(sim: Simulation, entity: Entity, items: Iterable[Compound]) -> None:
    for item in items:
        drop(sim, entity.dimension, entity.pos, item)


def drop_experience(sim: Simulation, entity: Entity, points: int) -> None:
    scatter_orbs(sim, entity.dimension, entity.pos, points)


def scatter_orbs(sim: Simulation, dimension: str, pos: Vector, points: int) -> None:
    random = sim.world.random.random
    for size in _ORB_SIZES:
        orbs, points = divmod(points, size)
        for _ in range(orbs):
            motion = [random() * 0.4 - 0.2, random() * 0.4, random() * 0.4 - 0.2]
            spawn(sim, ORB, dimension, pos, {"Value": Short(size), "Motion": motion})
