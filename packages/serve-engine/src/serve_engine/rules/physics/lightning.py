"""What a bolt of lightning does in the few ticks that it lasts."""

from __future__ import annotations

import re
from collections.abc import Callable
from math import dist

from mcf_lang.nbt import Short
from serve_engine.rules.blocks.behaviours.fire import spreads_at, start_fire
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.entities.conversion import convert
from serve_engine.rules.entities.damage import MOST, Damage, hurt
from serve_engine.rules.entities.hanging import HANGING
from serve_engine.rules.entities.impulses import ignite
from serve_engine.rules.entities.nearby import grown, touching
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.status import ticks_lived
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.values import TRUE
from serve_engine.rules.physics.explosions import INTANGIBLE
from serve_engine.state.entities import Entity

_LIFE = 2
_SIGHT = 256
_CONDUCTORS = re.compile(r"lightning_rod|:(exposed|weathered|oxidized)_")
_DAMAGE = Damage("minecraft:lightning_bolt")


def tick_lightning(sim: Simulation, bolt: Entity) -> None:
    sim.world.entities.wake(bolt)
    age, (x, y, z) = ticks_lived(sim, bolt), bolt.pos
    if age > _LIFE:
        _show_players(sim, bolt)
        discard(sim, bolt)
        return
    if age <= 1 and sim.world.level["difficulty"] in ("normal", "hard") and spreads_at(sim, bolt.dimension, bolt.pos):
        _scorch(sim, bolt)
    if age <= 1 and _CONDUCTORS.search((hit := sim.world.blocks[bolt.dimension].get(*block_of((x, y - 1e-6, z)))).id):
        sim.left_out(f"Lightning powers no rod and cleans no copper here, as it would the {hit.id}", "struck copper")
    victims = []
    for entity in touching(sim, bolt.dimension, (x - 3, y - 3, z - 3, x + 3, y + 9, z + 3)):
        if is_alive(entity) and entity.type not in INTANGIBLE:
            struck = bolt.hidden.get("struck", [])
            if entity.uuid not in struck:
                bolt.update_hidden(struck=[*struck, entity.uuid])
            elif entity.type == "minecraft:mooshroom":
                continue
            _STRIKES.get(entity.type, _shock)(sim, entity)
            victims.append(entity)
    if player := sim.world.entities.by_uuid.get(bolt.hidden.get("channeled_by", "")):
        sim.trigger(player, "minecraft:channeled_lightning", victims=victims)


def _scorch(sim: Simulation, bolt: Entity) -> None:
    (x, y, z), random, level = block_of(bolt.pos), sim.world.random, level_of(sim, bolt.dimension)
    start_fire(level, (x, y, z))
    for _ in range(4):
        start_fire(level, (x + random.randint(-1, 1), y + random.randint(-1, 1), z + random.randint(-1, 1)))


def _show_players(sim: Simulation, bolt: Entity) -> None:
    near = touching(sim, bolt.dimension, grown(bolt.pos + bolt.pos, 15.0, 21.0, 15.0))
    unharmed = [it for it in near if is_alive(it) and it is not bolt and it.uuid not in bolt.hidden.get("struck", ())]
    for player in list(sim.world.entities.players.values()):
        if player.dimension == bolt.dimension and dist(player.pos, bolt.pos) < _SIGHT:
            sim.trigger(player, "minecraft:lightning_strike", entity=bolt, victims=unharmed)


def _shock(sim: Simulation, entity: Entity) -> None:
    entity.update(Fire=Short(min(entity.data["Fire"] + 1, 32767)))
    if entity.data["Fire"] == 0:
        ignite(sim, entity, 160)
    hurt(sim, entity, 5.0, _DAMAGE)


def _charge(sim: Simulation, creeper: Entity) -> None:
    _shock(sim, creeper)
    creeper.update(powered=TRUE)


def _transform(type: str, weapon: str | None = None) -> Callable[[Simulation, Entity], None]:
    def strike(sim: Simulation, mob: Entity) -> None:
        if sim.world.level["difficulty"] == "peaceful":
            _shock(sim, mob)
            return
        held = [stacks.make(sim, weapon), {}] if weapon else [{}, {}]
        gear = {"equipment": {"mainhand": held[0]}, "HandItems": held}
        convert(sim, mob, type, {"PersistenceRequired": TRUE, **gear}, with_gear=False)

    return strike


def _smite(sim: Simulation, turtle: Entity) -> None:
    hurt(sim, turtle, MOST, _DAMAGE)


_STRIKES: dict[str, Callable[[Simulation, Entity], None]] = {
    **dict.fromkeys((*HANGING, "minecraft:armor_stand"), lambda _sim, _entity: None),
    "minecraft:creeper": _charge,
    "minecraft:mooshroom": lambda _, cow: cow.update(Type="brown" if cow.data["Type"] == "red" else "red"),
    "minecraft:pig": _transform("zombified_piglin", "minecraft:golden_sword"),
    "minecraft:turtle": _smite,
    "minecraft:villager": _transform("witch"),
}
