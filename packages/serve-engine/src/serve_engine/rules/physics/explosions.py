"""Explosions, and the bursts of wind charges."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from itertools import product
from math import dist, floor, hypot, inf
from typing import NamedTuple

from mcf_lang.game import Box
from mcf_lang.nbt import f32
from serve_engine.rules.blocks.behaviours.fire import start_fire
from serve_engine.rules.blocks.changes import explode_block, level_of, press
from serve_engine.rules.blocks.materials import FULL_CUBE
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import at_eyes, bounding_box
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.impulses import push
from serve_engine.rules.entities.kinds import INERT_TYPES
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.physics.journeys import note_blast
from serve_engine.rules.physics.rays import between, first_block
from serve_engine.rules.physics.terrain import Terrain, terrain_of
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import PLAYER, Entity, Vector

MAX_POWER = 128.0
_STRIDE, _LOSS_PER_STRIDE = f32(0.3), f32(0.225)
_MOST_SAMPLES = 8
"""Along one side of a hitbox. The game has no such bound, which only giants reach."""
_LIQUID_RESISTANCE = 100.0
INTANGIBLE = INERT_TYPES | ids("area_effect_cloud lightning_bolt")


class Explosion(NamedTuple):
    dimension: str
    pos: Vector
    power: float
    source: Entity | None = None
    """What exploded."""
    cause: Entity | None = None
    interaction: str = "tnt"
    """What it does to blocks: "none", "block", "mob", "tnt" or "trigger", as in an enchantment's `explode`."""
    fire: bool = False
    hurts: bool = True
    knockback: float = 1.0
    damage_type: str | None = None
    most_resistance: float = float("inf")
    """Any block that can be broken at all resists no more than this."""
    immune_blocks: frozenset[str] | None = None
    """If it is given, these stop the blast, and no other block weakens it."""


def explode(sim: Simulation, blast: Explosion) -> None:
    if not blast.power > 0:
        return
    blast = blast._replace(power=min(blast.power, MAX_POWER))
    sim.runner.check_interrupt()
    terrain = terrain_of(sim, blast.dimension)
    breaks = blast.interaction in ("block", "tnt") or (blast.interaction == "mob" and sim.rule("mob_griefing"))
    reached = _reached_blocks(sim, terrain, blast) if breaks or blast.fire or blast.interaction == "trigger" else []
    _strike_entities(sim, terrain, blast)
    if breaks:
        decay = blast.power if sim.rule(f"{blast.interaction}_explosion_drop_decay") else None
        for pos in reached:
            sim.runner.check_interrupt()
            if terrain.at(*pos).state.index:
                explode_block(sim, blast.dimension, pos, decay, blast.cause)
    elif blast.interaction == "trigger":
        for pos in reached:
            properties = terrain.at(*pos).state.properties
            if properties.get("half") != "upper" and not ("open" in properties and properties.get("powered") == "true"):
                press(sim, blast.dimension, pos)
    if blast.fire:
        _start_fires(sim, terrain, blast.dimension, reached)


@cache
def _strides() -> list[Vector]:
    """Toward each point on the surface of a 16x16x16 grid."""
    points = [[part / 15 * 2 - 1 for part in it] for it in product(range(16), repeat=3) if 0 in it or 15 in it]
    return [(x * scale, y * scale, z * scale) for x, y, z in points for scale in [_STRIDE / hypot(x, y, z)]]


def _reached_blocks(sim: Simulation, terrain: Terrain, blast: Explosion) -> list[BlockPos]:
    @cache
    def loss(pos: BlockPos) -> float:
        matter = terrain.at(*pos)
        if matter.kind == "air":
            return 0.0
        if blast.immune_blocks is not None:
            return inf if matter.state.id in blast.immune_blocks else 0.0
        resistance = max(sim.game.blocks[matter.state.id].blast_resistance, _LIQUID_RESISTANCE * bool(matter.water))
        if resistance > blast.most_resistance and matter.state.id not in sim.tag("block", "minecraft:wither_immune"):
            resistance = blast.most_resistance
        return (resistance + 0.3) * 0.3

    reached: dict[BlockPos, None] = {}
    for dx, dy, dz in _strides():
        (x, y, z), strength = blast.pos, blast.power * (0.7 + sim.world.random.random() * 0.6)
        while strength > 0 and (pos := (floor(x), floor(y), floor(z)))[1] in terrain.heights:
            strength -= loss(pos)
            if strength > 0:
                reached[pos] = None
            x, y, z, strength = x + dx, y + dy, z + dz, strength - _LOSS_PER_STRIDE
    return list(reached)


def exposure(terrain: Terrain, centre: Vector, box: Box) -> float:
    """The share of a grid of points on a hitbox from which the centre can be seen."""
    axes = []
    for axis in range(3):
        size = box[axis + 3] - box[axis]
        spacing = 1 / min(size * 2 + 1, _MOST_SAMPLES)
        count = floor(1 / spacing)
        offset = 0.0 if axis == 1 else (1 - count * spacing) / 2
        axes.append([box[axis] + size * spacing * index + offset for index in range(count + 1)])
    seen = [first_block(terrain, (x, y, z), between((x, y, z), centre)) is None for x, y, z in product(*axes)]
    return sum(seen) / len(seen)


def _is_untouched(entity: Entity, blast: Explosion) -> bool:
    if entity.type == "minecraft:armor_stand":
        return bool(entity.data.get("Marker") or entity.data["Invisible"])
    return entity is blast.source or entity.type in INTANGIBLE or not entity.present


def _strike_entities(sim: Simulation, terrain: Terrain, blast: Explosion) -> None:
    reach = blast.power * 2
    blamed = blast.source is not None and blast.cause is not None
    type = blast.damage_type or ("minecraft:player_explosion" if blamed else "minecraft:explosion")
    for entity in touching(sim, blast.dimension, grown(blast.pos + blast.pos, reach + 1, reach + 1, reach + 1)):
        nearness = 1 - dist(entity.pos, blast.pos) / reach
        if nearness < 0 or _is_untouched(entity, blast):
            continue
        target = entity.pos if entity.type == "minecraft:tnt" else at_eyes(sim, entity, entity.pos)
        away = between(blast.pos, target)
        force = nearness * exposure(terrain, blast.pos, bounding_box(sim, entity))
        if blast.hurts:
            hurt(sim, entity, f32((force * force + force) / 2 * 7 * reach + 1), Damage(type, blast.source, blast.cause))
        force *= blast.knockback * (1 - attribute_value(sim, entity, "explosion_knockback_resistance"))
        if (length := hypot(*away)) and not has_ability(entity, "flying"):
            push(entity, (away[0] / length * force, away[1] / length * force, away[2] / length * force))
        if entity.type == PLAYER and sim.game.at_least("1.20.5"):
            note_blast(entity, blast.source)
        if entity.type == PLAYER and blast.source and blast.source.type == "minecraft:wind_charge":
            entity.update_hidden(blown_from=entity.pos[1])


def _start_fires(sim: Simulation, terrain: Terrain, dimension: str, reached: Iterable[BlockPos]) -> None:
    for x, y, z in reached:
        if sim.world.random.randrange(3) == 0 and terrain.at(x, y - 1, z).boxes == FULL_CUBE:
            start_fire(level_of(sim, dimension), (x, y, z))
