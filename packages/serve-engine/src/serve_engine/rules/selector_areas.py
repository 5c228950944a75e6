"""The selector options that depend on where the source is."""

from __future__ import annotations

from collections.abc import Iterable
from math import inf

from mcf_lang.arguments.values import Selector
from mcf_lang.game.facts import Box
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import bounding_box
from serve_engine.state.entities import Entity, Vector

PLACE_OPTIONS = frozenset(("x", "y", "z", "dx", "dy", "dz", "distance"))
_REACH = 4.0
"""The game too looks only this far beyond a volume for entities whose boxes reach into it."""
_ROUNDING = 0.001


class Area:
    __slots__ = ("_fixed", "_furthest", "_is_volume", "_nearest", "_ranged", "_sim", "box", "is_everywhere", "span")

    def __init__(self, sim: Simulation, selector: Selector) -> None:
        self._sim = sim
        options = {option.name: option.value for option in selector.options}
        self._fixed = options.get("x"), options.get("y"), options.get("z")
        distance = options.get("distance")
        self._ranged = distance is not None
        self._nearest = (distance.min or 0.0) ** 2 if distance else 0.0
        radius = inf if distance is None or distance.max is None else distance.max
        self._furthest = radius * radius
        self._is_volume = not options.keys().isdisjoint(("dx", "dy", "dz"))
        self.is_everywhere = not (self._ranged or self._is_volume)
        """Packs write `x=0` alone, to search one dimension."""
        self.box: Box | None = None
        self.span: tuple[float, float, float, float] | None = None
        """West, north, east and south of the origin: where the positions of its entities can be."""
        if self._is_volume:
            x, y, z = (options.get(name, 0.0) for name in ("dx", "dy", "dz"))
            self.box = min(x, 0), min(y, 0), min(z, 0), max(x, 0) + 1, max(y, 0) + 1, max(z, 0) + 1
            self.span = self.box[0] - _REACH, self.box[2] - _REACH, self.box[3] + _REACH, self.box[5] + _REACH
        elif radius < inf:
            self.box = -radius, -radius, -radius, radius + 1, radius + 1, radius + 1
            self.span = -radius - _ROUNDING, -radius - _ROUNDING, radius + _ROUNDING, radius + _ROUNDING

    def origin(self, source: Source) -> Vector:
        (x, y, z), pos = self._fixed, source.pos
        return pos[0] if x is None else x, pos[1] if y is None else y, pos[2] if z is None else z

    def within(self, entities: Iterable[Entity], origin: Vector) -> list[Entity]:
        x, y, z = origin
        ranged, nearest, furthest, box = self._ranged, self._nearest, self._furthest, self.box
        found = []
        for entity in entities:
            if ranged:
                ex, ey, ez = entity.pos
                ex, ey, ez = ex - x, ey - y, ez - z
                square = ex * ex + ey * ey + ez * ez
                if not furthest >= square >= nearest:
                    continue
                # A distance implies its box, except on the very edge: `distance=0` misses an entity without size.
                if square < furthest and not self._is_volume:
                    found.append(entity)
                    continue
            if box is None or self.touches(box, entity, x, y, z):
                found.append(entity)
        return found

    def touches(self, box: Box, entity: Entity, x: float, y: float, z: float) -> bool:
        x1, y1, z1, x2, y2, z2 = bounding_box(self._sim, entity)
        return (
            box[0] + x < x2 and box[3] + x > x1
            and box[1] + y < y2 and box[4] + y > y1
            and box[2] + z < z2 and box[5] + z > z1
        )  # fmt: skip


def area_of(sim: Simulation, selector: Selector) -> Area | None:
    for option in selector.options:
        if option.name in PLACE_OPTIONS:
            return Area(sim, selector)
    return None
