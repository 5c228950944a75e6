"""Which entities a tick looks at.

One at rest is left alone until its data changes, it is moved, or a block near it changes. That saves work and changes
no result: a restore wakes all, and they must then do as they would have done asleep.
"""

from __future__ import annotations

from collections.abc import Generator
from heapq import heapify, heappop, heappush

from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.kinds import INERT_TYPES, ITEM
from serve_engine.rules.entities.nearby import grown, overlap
from serve_engine.state.entities import Entity
from serve_engine.state.world import World

_FELT = (1.1, 1.1, 1.1)
"""How far from its hitbox a block may matter to an entity, as one that makes a current does."""
_FARTHEST = 4.0


def wake_near_changed_blocks(sim: Simulation) -> None:
    entities, touched = sim.world.entities, sim.world.blocks.touched
    for dimension, x, y, z, size in touched if entities.settled else ():
        cube = x, y, z, x + size, y + size, z + size
        x1, _, z1, x2, _, z2 = grown(cube, _FARTHEST, 0.0, _FARTHEST)
        near = entities.near(x1, z1, x2, z2, len(entities.settled))
        for entity in list(entities.settled) if near is None else near:
            at_x, at_y, at_z = entity.pos
            if not (x1 < at_x < x2 and z1 < at_z < z2 and at_y < y + size + 2) or entity.dimension != dimension:
                continue
            box = bounding_box(sim, entity) if entity in entities.settled else None
            if box and overlap(cube, grown(box, *_FELT)):
                entities.wake(entity)
    touched.clear()


def wake_in_rain(world: World) -> None:
    from serve_engine.rules.physics.exposure import RAIN_SENSITIVE

    for type in RAIN_SENSITIVE:
        for entity in world.entities.by_type.get(type):
            world.entities.wake(entity)


def wake_enchanted(world: World) -> None:
    """The packs have changed, and with them perhaps what an enchantment does."""
    for entity in [it for it in world.entities.settled if "enchanted" in it.hidden]:
        world.entities.wake(entity)


def resting_items(world: World) -> dict[Entity, None]:
    """They only count their age, and are not awake for that. Whatever disturbs one wakes it."""
    settled = world.entities.settled
    return {it: None for it in world.entities.by_type.get(ITEM) if settled.get(it) is it.data and it.ticking}


def due_entities(sim: Simulation) -> Generator[Entity]:
    """Oldest first. One that an older one wakes has its turn in the same tick, and a new one waits for the next."""
    world, now = sim.world, sim.world.time
    awake, touched, newest = world.entities.awake, world.blocks.touched, world.entities.newest
    for entity in awake.values():
        # What a schedule or a command block summons comes after the clock has moved, yet still gets this tick.
        if entity.hidden.get("joined") == now:
            entity.update_hidden(joined=now - 1)
    due = {it.serial: it for it in awake.values() if it.type not in INERT_TYPES or it.vehicle or it.passengers}
    queue, later = list(due), dict[str, Entity]()
    heapify(queue)
    awake.clear()
    try:
        while queue:
            entity = due[serial := heappop(queue)]
            if entity.present and entity.ticking:
                yield entity
            del due[serial]
            if touched:
                wake_near_changed_blocks(sim)
            while awake:
                uuid, woken = awake.popitem()
                if not serial < woken.serial <= newest:
                    later[uuid] = woken
                elif woken.serial not in due:
                    due[woken.serial] = woken
                    heappush(queue, woken.serial)
    finally:
        awake.update((it.uuid, it) for it in (*later.values(), *due.values()) if it.present)
