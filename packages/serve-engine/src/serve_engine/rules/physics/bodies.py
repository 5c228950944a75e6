"""A working copy of an entity's motion, and moving it against blocks."""

from __future__ import annotations

from math import hypot

from mcf_lang.game import Box
from mcf_lang.nbt import f32
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import size_of
from serve_engine.rules.entities.status import fall_field, has_ability
from serve_engine.rules.environment.border import has_border
from serve_engine.rules.nbt.values import FALSE, TRUE
from serve_engine.rules.physics.collision import (
    SKIN,
    SOLID_TYPES,
    border_walls,
    obstacles,
    slide,
    solid_entities,
    step_up,
    swept,
)
from serve_engine.rules.physics.rays import blocks_along
from serve_engine.rules.physics.terrain import Cell, Terrain, terrain_of
from serve_engine.state.entities import PLAYER, Entity, Vector
from serve_engine.state.world import NETHER

_LARGEST = 16.0
"""A larger hitbox meets blocks as if it were this size, which bounds the cost of a tick."""
_INSET = 1e-5
_LIQUID_INSET = 0.001
_WATER_CURRENT, _LAVA_CURRENT, _NETHER_LAVA_CURRENT = 0.014, 0.007 / 3, 0.007
_SNARES = {"web": (0.25, f32(0.05), 0.25), "powder_snow": (f32(0.9), 1.5, f32(0.9))}
_BED_BOUNCE = f32(0.66)


class Body:
    """Rules change it freely, and `commit` writes it to the entity. What could run a pack's code comes after that."""

    __slots__ = (
        "bounciness", "entity", "fall", "half", "height", "hit_wall", "impact", "inside", "landed", "lava", "on_ground",
        "origin", "restless", "sim", "snares", "start", "step_height", "terrain", "vx", "vy", "vz", "walks_on_snow",
        "water", "x", "y", "z",
    )  # fmt: skip

    def __init__(self, sim: Simulation, entity: Entity, terrain: Terrain | None = None) -> None:
        data = entity.data
        self.sim, self.entity, self.terrain = sim, entity, terrain or terrain_of(sim, entity.dimension)
        self.start = self.origin = self.x, self.y, self.z = entity.pos
        self.vx: float = data["Motion"][0]
        self.vy: float = data["Motion"][1]
        self.vz: float = data["Motion"][2]
        self.on_ground = bool(data["OnGround"])
        self.fall: float = data["fall_distance"] if "fall_distance" in data else data["FallDistance"]
        width, height, _ = entity.size or size_of(sim, entity)
        self.half = (width if width < _LARGEST else _LARGEST) / 2
        self.height = height if height < _LARGEST else _LARGEST
        self.snares = _SNARES
        """By the kind of block: what remains of a step in it."""
        self.step_height = self.bounciness = 0.0
        self.landed = 0.0
        """From what height, if it has just landed."""
        self.impact = (0.0, 0.0)
        """Its downward speed as it met the ground, and the share of the step that it had made by then."""
        self.hit_wall = self.walks_on_snow = False
        self.restless = False
        """Whether it needs the next tick even if nothing has changed."""
        self.sense()

    @property
    def pos(self) -> Vector:
        return self.x, self.y, self.z

    @property
    def motion(self) -> Vector:
        return self.vx, self.vy, self.vz

    @property
    def box(self) -> Box:
        x, z, half = self.x, self.z, self.half
        return x - half, self.y, z - half, x + half, self.y + self.height, z + half

    def scale(self, level: float, upright: float) -> None:
        self.vx *= level
        self.vy *= upright
        self.vz *= level

    def accelerate(self, direction: Vector, amount: float = 1.0) -> None:
        self.vx += direction[0] * amount
        self.vy += direction[1] * amount
        self.vz += direction[2] * amount

    def pull_down(self, gravity: float) -> None:
        if "NoGravity" not in self.entity.data:
            self.vy -= gravity

    def sense(self) -> None:
        """Find the blocks that it is in, and how deep it stands in water and in lava."""
        x, y, z, reach = self.x, self.y, self.z, self.half - _INSET
        self.inside = self.terrain.cells(
            x - reach, y + _INSET, z - reach, x + reach, y + self.height - _INSET, z + reach
        )
        self.water = self.lava = 0.0
        for cell in self.inside:
            if cell[3].water:
                self.water = max(self.water, self.terrain.liquid_top(cell) - y - _LIQUID_INSET)
            elif cell[3].lava:
                self.lava = max(self.lava, self.terrain.liquid_top(cell) - y - _LIQUID_INSET)

    def drift(self, carried: bool = True) -> None:
        """Liquids break a fall, and carry along what is in them."""
        if not (self.water or self.lava):
            return
        self.fall = 0.0 if self.water else self.fall / 2
        currents = [self.terrain.current(cell) for cell in self.inside if cell[3].water or cell[3].lava]
        east, south = sum(it[0] for it in currents), sum(it[2] for it in currents)
        if carried and (length := hypot(east, south)) > 1e-4:
            in_nether = self.entity.dimension == NETHER
            strength = _WATER_CURRENT if self.water else _NETHER_LAVA_CURRENT if in_nether else _LAVA_CURRENT
            if self.entity.type == PLAYER:
                length = len(currents) / min(self.water or self.lava, 1.0) if self.water < 0.4 else len(currents)
            self.accelerate((east, 0.0, south), strength / length)

    def under(self, depth: float) -> Cell:
        """The block that far below its feet, in the column that bears it."""
        x, y, z, terrain = self.x, self.y, self.z, self.terrain
        if self.on_ground and not terrain.at_point(x, y - 1e-6, z).boxes:
            reach = self.half - SKIN
            bearing = [
                cell
                for cell in terrain.cells(x - reach, y - 0.500001, z - reach, x + reach, y - 1e-6, z + reach)
                if any(cell[1] + box[4] > y - 1e-6 for box in cell[3].boxes)
            ]
            if bearing:
                x, _, z, _ = min(bearing, key=lambda cell: hypot(cell[0] + 0.5 - self.x, cell[2] + 0.5 - self.z))
        return int(x // 1), int((y - depth) // 1), int(z // 1), terrain.at_point(x, y - depth, z)

    def friction(self) -> float:
        return self.under(0.500001)[3].friction if self.on_ground else 1.0

    def move(self) -> None:
        """One tick's step at its speed."""
        step = self.vx, self.vy, self.vz
        for cell in self.inside:
            if snare := self.snares.get(cell[3].kind):
                step = step[0] * snare[0], step[1] * snare[1], step[2] * snare[2]
                self.vx = self.vy = self.vz = self.fall = 0.0
                break
        self.move_by(*step)

    def move_by(self, dx: float, dy: float, dz: float) -> None:
        box = self.box
        solids: list[Box] = []
        if not SOLID_TYPES.isdisjoint(self.sim.world.entities.by_type.groups):
            solids = solid_entities(self.sim, self.entity, box, (dx, dy, dz))
            self.restless |= bool(solids)
        if (dx or dz) and has_border(self.sim, self.entity.dimension):
            solids += border_walls(self.sim, self.entity)
        x, y, z = self._clear_step(box, (dx, dy, dz), solids)
        if self.fall and y * y >= 1 and self._dives((x, y, z)):
            self.fall = 0.0
        self.x, self.y, self.z = self.x + x, self.y + y, self.z + z
        self.on_ground = y != dy and dy < 0
        self._count_fall(y)
        if x != dx or z != dz:
            if abs(x - dx) >= _INSET:
                self.vx, self.hit_wall = -self.vx * self.bounciness, True
            if abs(z - dz) >= _INSET:
                self.vz, self.hit_wall = -self.vz * self.bounciness, True
        if y != dy:
            self.impact = self.vy, y / dy if dy else 0.0
            self.vy = -self.vy * (self._rebound() if self.on_ground else self.bounciness)
        if (self.on_ground or self.inside) and (self.vx or self.vz):
            self._slow_down()

    def _dives(self, step: Vector) -> bool:
        pos, terrain = self.pos, self.terrain
        is_clear = terrain.is_untouched_air(*swept(pos + pos, step))
        return not is_clear and any(terrain.at(*it).water for it in blocks_along(pos, step))

    def _clear_step(self, box: Box, step: Vector, solids: list[Box]) -> Vector:
        boxes = obstacles(self.terrain, box, step, self.walks_on_snow) + solids
        if not boxes:
            return step
        made = slide(boxes, box, step)
        grounded = self.on_ground or (made[1] != step[1] and step[1] < 0)
        if self.step_height and grounded and (made[0] != step[0] or made[2] != step[2]):
            boxes += obstacles(self.terrain, box, (step[0], self.step_height, step[2]), self.walks_on_snow)
            return step_up(boxes, box, step, made, self.step_height)
        return made

    def _count_fall(self, dy: float) -> None:
        # The last, shortened step of a fall has counted since 1.21.5.
        if dy < 0 and not self.water and (not self.on_ground or "fall_distance" in self.entity.data):
            self.fall -= f32(dy)
        if self.on_ground:
            self.landed, self.fall = self.fall, 0.0

    def _rebound(self) -> float:
        kind = self.under(0.2)[3].kind
        if (kind != "slime" and kind != "bed") or "sneaking" in self.entity.hidden:
            return self.bounciness
        springiness = 1.0 if kind == "slime" else _BED_BOUNCE
        return max(self.bounciness, springiness * (1.0 if self.sim.game.entities[self.entity.type].living else 0.8))

    def _slow_down(self) -> None:
        here = self.terrain.at_point(self.x, self.y, self.z)
        below = self.under(0.500001)[3]
        factor = here.speed_factor if here.speed_factor != 1 or here.water else below.speed_factor
        if factor != 1:
            factor += (1 - factor) * attribute_value(self.sim, self.entity, "movement_efficiency")
        if below.kind == "slime" and self.on_ground and abs(self.vy) < 0.1 and "sneaking" not in self.entity.hidden:
            factor *= 0.4 + abs(self.vy) * 0.2
        if factor != 1 and not has_ability(self.entity, "flying"):
            self.scale(factor, 1.0)

    def commit(self) -> bool:
        """False if something else has moved or removed the entity meanwhile, which then stands."""
        entity = self.entity
        if entity.pos is not self.origin or not entity.present:
            return False
        data, pos, motion = entity.data, (self.x, self.y, self.z), [self.vx + 0.0, self.vy + 0.0, self.vz + 0.0]
        if pos != self.origin:
            entity.move(pos)
            self.origin = pos
        fields = fall_field(entity, self.fall)
        fields["Motion"], fields["OnGround"] = motion, TRUE if self.on_ground else FALSE
        if motion != data["Motion"] or not fields.items() <= data.items():
            entity.advance(data | fields)
        return True


def shove(sim: Simulation, entity: Entity, step: Vector) -> None:
    """Move an entity as far as blocks allow, as a piston does."""
    body = Body(sim, entity)
    body.move_by(*step)
    body.commit()
