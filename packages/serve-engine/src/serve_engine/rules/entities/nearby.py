"""Finding the entities in a box."""

from __future__ import annotations

from collections.abc import Container, Iterable
from operator import attrgetter

from mcf_lang.game import Box, Game
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities.body import bounding_box
from serve_engine.state.entities import Entity

_REACH = 4.0
"""How far to the side of its position an entity is looked for."""
_FEW = 24
_MOST_CELLS = 256
_BULKY = ids("end_crystal falling_block tnt")


class LivingTypes:
    def __init__(self, game: Game) -> None:
        self._types = game.entities

    def __contains__(self, type: object) -> bool:
        return self._types[str(type)].living


def grown(box: Box, x: float, y: float, z: float) -> Box:
    return box[0] - x, box[1] - y, box[2] - z, box[3] + x, box[4] + y, box[5] + z


def overlap(a: Box, b: Box) -> bool:
    return a[0] < b[3] and a[3] > b[0] and a[1] < b[4] and a[4] > b[1] and a[2] < b[5] and a[5] > b[2]


def touching(
    sim: Simulation, dimension: str, box: Box, types: Container[str] | None = None, reach: float = _REACH
) -> list[Entity]:
    """Those whose hitbox overlaps the box, oldest first. Spectators touch nothing. Small types need less `reach`."""
    entities = sim.world.entities
    x1, _, z1, x2, top, z2 = grown(box, reach, 0.0, reach)
    groups = [group for type, group in entities.by_type.groups.items() if types is None or type in types]
    candidates: Iterable[Entity]
    if sum(map(len, groups)) <= _FEW:
        candidates = sorted((it for group in groups for it in group.values()), key=attrgetter("serial"))
    else:
        near = entities.near(x1, z1, x2, z2, _MOST_CELLS)
        candidates = [it for it in (entities if near is None else near) if types is None or it.type in types]
    return [
        it
        for it in candidates
        if x1 <= it.pos[0] <= x2
        and z1 <= it.pos[2] <= z2
        and it.pos[1] < top + reach
        and it.dimension == dimension
        and overlap(box, bounding_box(sim, it))
        and not is_spectator(it)
    ]


def living_touching(sim: Simulation, dimension: str, box: Box) -> list[Entity]:
    return touching(sim, dimension, box, LivingTypes(sim.game))


def standing_in(sim: Simulation, dimension: str, box: Box) -> Entity | None:
    """One that keeps a block from being placed there."""
    for entity in touching(sim, dimension, box):
        facts = sim.game.entities[entity.type]
        if (facts.living or facts.category == "vehicle" or entity.type in _BULKY) and not entity.data.get("Marker"):
            return entity
    return None
