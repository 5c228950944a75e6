"""What each projectile does where it hits."""

from __future__ import annotations

from collections.abc import Callable
from math import ceil, dist, sqrt

from mcf_lang.nbt import Byte, Compound, Float, f32
from serve_engine.rules.blocks.behaviours.fire import light_burner, light_tnt, start_fire
from serve_engine.rules.blocks.changes import break_block, level_of
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.positions import STEPS, beside
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box, is_a, is_alive, size_of
from serve_engine.rules.entities.damage import Damage, heal, hurt
from serve_engine.rules.entities.drops import scatter_orbs
from serve_engine.rules.entities.effects import give_effect
from serve_engine.rules.entities.enchanted_values import Attacked
from serve_engine.rules.entities.impulses import ignite
from serve_engine.rules.entities.kinds import NEWBORN_AGE
from serve_engine.rules.entities.nearby import grown, living_touching
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.riding import dismount
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.entities.status import fall_field
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import Effect
from serve_engine.rules.physics.explosions import Explosion, explode
from serve_engine.rules.physics.rays import Hit, along, between, first_block
from serve_engine.rules.physics.splashes import break_potion, leave_cloud
from serve_engine.rules.physics.terrain import terrain_of
from serve_engine.rules.players.statistics import award_custom
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import PLAYER, Entity

_WITHER_TICKS = {"normal": 200, "hard": 800}
_BRITTLE = ("chorus_flower", "decorated_pot")
_ROCKET_RANGE = 5.0


class BlockStruck(Event, frozen=True):
    projectile: Entity
    dimension: str
    pos: BlockPos
    state: BlockState
    signal: int
    """From 1 at the rim of the face to 15 at its middle, as a target block gives it."""


def strike_block(sim: Simulation, projectile: Entity, hit: Hit) -> None:
    assert hit.block
    assert hit.state
    state, dimension, owner = hit.state, projectile.dimension, origin(sim, projectile)
    kind, burns = sim.game.blocks[state.id].kind, projectile.data["Fire"] > 0
    off_centre = max(abs(part % 1 - 0.5) for part, step in zip(hit.pos, STEPS[hit.face], strict=True) if not step)
    signal = max(1, ceil(15 * (1 - off_centre * 2)))
    sim.announce(BlockStruck(projectile, dimension, hit.block, state, signal))
    if kind == "target" and owner and owner.type == PLAYER:
        award_custom(sim, owner, "target_hit")
        sim.trigger(owner, "minecraft:target_hit", entity=projectile, amount=signal)
    elif kind == "tnt" and burns:
        light_tnt(level_of(sim, dimension), hit.block, owner)
    elif kind in _BRITTLE and sim.rule("projectiles_can_break_blocks") and is_a(sim, projectile, "impact_projectiles"):
        break_block(sim, dimension, hit.block)
    elif burns:
        light_burner(level_of(sim, dimension), hit.block)


def _wound(sim: Simulation, projectile: Entity, hit: Hit, points: float, type: str) -> bool:
    damage = Damage(f"minecraft:{type}", projectile, origin(sim, projectile))
    if hit.entity is None or not hurt(sim, hit.entity, points, damage):
        return False
    if type not in ("thrown", "fireworks"):
        sim.announce(Attacked(hit.entity, damage, None))
    return True


def _fireball_damage(sim: Simulation, fireball: Entity) -> str:
    return "fireball" if origin(sim, fireball) else "unattributed_fireball"


def _blast(sim: Simulation, projectile: Entity, power: float) -> Explosion:
    return Explosion(projectile.dimension, projectile.pos, power, projectile, origin(sim, projectile), "mob")


def _snowball(sim: Simulation, snowball: Entity, hit: Hit) -> None:
    _wound(sim, snowball, hit, 3.0 if hit.entity and hit.entity.type == "minecraft:blaze" else 0.0, "thrown")


def _egg(sim: Simulation, egg: Entity, hit: Hit) -> None:
    _wound(sim, egg, hit, 0.0, "thrown")
    if sim.world.random.randrange(8) == 0:
        for _ in range(4 if sim.world.random.randrange(32) == 0 else 1):
            spawn(sim, "minecraft:chicken", egg.dimension, egg.pos, {"Age": NEWBORN_AGE})


def _pearl(sim: Simulation, pearl: Entity, hit: Hit) -> None:
    _wound(sim, pearl, hit, 0.0, "thrown")
    owner = origin(sim, pearl)
    if owner is None or not is_alive(owner) or owner.dimension != pearl.dimension:
        return
    if owner.type == PLAYER and sim.world.random.random() < 0.05 and sim.rule("spawn_mobs"):
        spawn(sim, "minecraft:endermite", owner.dimension, owner.pos)
    dismount(sim, owner)
    owner.move(hit.approach or pearl.pos)
    owner.update(**fall_field(owner, 0.0))
    if owner.type == PLAYER:
        hurt(sim, owner, 5.0, Damage("minecraft:ender_pearl" if sim.game.at_least("1.21.2") else "minecraft:fall"))


def _bottle(sim: Simulation, bottle: Entity, _: Hit) -> None:
    random = sim.world.random
    scatter_orbs(sim, bottle.dimension, bottle.pos, 3 + random.randrange(5) + random.randrange(5))


def _spit(sim: Simulation, spit: Entity, hit: Hit) -> None:
    if origin(sim, spit):
        _wound(sim, spit, hit, 1.0, "spit" if sim.game.at_least("1.20.5") else "mob_projectile")


def _bullet(sim: Simulation, bullet: Entity, hit: Hit) -> None:
    if _wound(sim, bullet, hit, 4.0, "mob_projectile") and hit.entity:
        give_effect(sim, hit.entity, "minecraft:levitation", Effect(200), origin(sim, bullet) or bullet)


def _small_fireball(sim: Simulation, fireball: Entity, hit: Hit) -> None:
    owner = origin(sim, fireball)
    if _wound(sim, fireball, hit, 5.0, _fireball_damage(sim, fireball)) and hit.entity:
        ignite(sim, hit.entity, 100)
    elif hit.block and (not (owner and sim.game.entities[owner.type].mob) or sim.rule("mob_griefing")):
        start_fire(level_of(sim, fireball.dimension), beside(hit.block, hit.face))


def _fireball(sim: Simulation, fireball: Entity, hit: Hit) -> None:
    _wound(sim, fireball, hit, 6.0, _fireball_damage(sim, fireball))
    explode(sim, _blast(sim, fireball, fireball.data["ExplosionPower"])._replace(fire=bool(sim.rule("mob_griefing"))))


def _wither_skull(sim: Simulation, skull: Entity, hit: Hit) -> None:
    owner, victim = origin(sim, skull), hit.entity
    if victim and (
        _wound(sim, skull, hit, 8.0, "wither_skull") if owner else hurt(sim, victim, 5.0, Damage("minecraft:magic"))
    ):
        if owner and not is_alive(victim) and sim.game.entities[owner.type].living:
            heal(sim, owner, 5.0)
        elif ticks := _WITHER_TICKS.get(sim.world.level["difficulty"]):
            give_effect(sim, victim, "minecraft:wither", Effect(ticks, 1), owner or skull)
    blast = _blast(sim, skull, 1.0)
    explode(sim, blast._replace(most_resistance=0.8) if skull.data["dangerous"] else blast)


def _dragon_fireball(sim: Simulation, fireball: Entity, _: Hit) -> None:
    breath = {"custom_effects": [{"id": "minecraft:instant_damage", "amplifier": Byte(1), "duration": 1}]}
    shape = {"Radius": Float(3), "RadiusPerTick": Float(f32(4 / 600))}
    leave_cloud(sim, fireball, breath, shape, origin(sim, fireball))


def _wind_charge(sim: Simulation, charge: Entity, hit: Hit) -> None:
    _wound(sim, charge, hit, 1.0, "wind_charge")
    by_hand = charge.type == "minecraft:wind_charge" and sim.game.at_least("1.20.5")
    power, knockback = (f32(1.2), f32(1.22)) if by_hand else (3.0, 1.0)
    centre = along(hit.pos, STEPS[hit.face], 0.25) if hit.block else charge.pos
    burst = _blast(sim, charge, power)._replace(pos=centre, interaction="trigger", hurts=False, knockback=knockback)
    explode(sim, burst)


def fireworks_of(sim: Simulation, stack: Compound) -> Compound:
    fireworks = stacks.component(sim, stack or None, "minecraft:fireworks") or stack.get("tag", {}).get("Fireworks")
    return fireworks if type(fireworks) is dict else {}


def stars_of(sim: Simulation, rocket: Entity) -> int:
    fireworks = fireworks_of(sim, rocket.data.get("FireworksItem", {}))
    stars = fireworks.get("explosions", fireworks.get("Explosions"))
    return len(stars) if type(stars) is list else 0


def burst_rocket(sim: Simulation, rocket: Entity, _: Hit | None = None) -> None:
    stars, terrain = stars_of(sim, rocket), terrain_of(sim, rocket.dimension)
    around = grown(bounding_box(sim, rocket), _ROCKET_RANGE, _ROCKET_RANGE, _ROCKET_RANGE)
    for entity in living_touching(sim, rocket.dimension, around) if stars else ():
        (x, y, z), nearness = entity.pos, 1 - dist(entity.pos, rocket.pos) / _ROCKET_RANGE
        lines = (between(rocket.pos, (x, y + rise, z)) for rise in (0.0, size_of(sim, entity)[1] / 2))
        if nearness >= 0 and not all(first_block(terrain, rocket.pos, line) for line in lines):
            _wound(sim, rocket, Hit(entity.pos, entity), f32((5 + 2 * stars) * sqrt(nearness)), "fireworks")
    discard(sim, rocket)


_IMPACTS: dict[str, Callable[[Simulation, Entity, Hit], None]] = {
    **dict.fromkeys(("potion", "splash_potion", "lingering_potion"), break_potion),
    **dict.fromkeys(("wind_charge", "breeze_wind_charge"), _wind_charge),
    "dragon_fireball": _dragon_fireball,
    "egg": _egg,
    "ender_pearl": _pearl,
    "experience_bottle": _bottle,
    "fireball": _fireball,
    "firework_rocket": burst_rocket,
    "llama_spit": _spit,
    "shulker_bullet": _bullet,
    "small_fireball": _small_fireball,
    "snowball": _snowball,
    "wither_skull": _wither_skull,
}


def impact(sim: Simulation, projectile: Entity, hit: Hit) -> None:
    """The projectile is spent."""
    if hit.block:
        strike_block(sim, projectile, hit)
    _IMPACTS[projectile.type.removeprefix("minecraft:")](sim, projectile, hit)
    discard(sim, projectile)
