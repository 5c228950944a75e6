"""What mobs count towards by themselves: going off, turning into another mob, laying an egg, leaving."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from mcf_lang.nbt import Float, f32
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import max_health
from serve_engine.rules.entities.body import at_eyes, is_baby
from serve_engine.rules.entities.conversion import convert
from serve_engine.rules.entities.damage import Damage, heal, hurt
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.entities.effects import give_effect
from serve_engine.rules.entities.entity_nbt import named_by
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.status import ticks_lived
from serve_engine.rules.environment.biomes import is_hot_at
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import Effect
from serve_engine.rules.nbt.values import TRUE
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.explosions import Explosion, explode
from serve_engine.rules.physics.exposure import has_eyes_in_water, is_in_powder_snow
from serve_engine.rules.physics.splashes import leave_cloud
from serve_engine.state.entities import PLAYER, Entity
from serve_engine.state.world import NETHER

_NAUSEA = "minecraft:nausea", Effect(200)
_CONVERSION_TICKS = 300
_ENDERMITE_LIFE, _STUNG_BEE_LIFE, _TADPOLE_LIFE = 2400, 1200, 24000
_EGGS = {"minecraft:warm": "minecraft:brown_egg", "minecraft:cold": "minecraft:blue_egg"}
_TRADES = ("VillagerData", "Offers", "Gossips", "Xp")

Timer = Callable[[Simulation, Entity], None]


def _swell(sim: Simulation, creeper: Entity) -> None:
    if not creeper.data["ignited"] and creeper.data["Fuse"] > 0:  # With no fuse it needs no lighting.
        return
    swell = creeper.hidden.get("swell", 0) + 1
    if swell < creeper.data["Fuse"]:
        creeper.update_hidden(swell=swell)
        sim.world.entities.wake(creeper)
        return
    power = creeper.data["ExplosionRadius"] * (2.0 if creeper.data.get("powered") else 1.0)
    explode(sim, Explosion(creeper.dimension, creeper.pos, power, creeper, creeper, "mob"))
    if effects := creeper.data.get("active_effects"):
        shape = {"Radius": Float(2.5), "RadiusOnUse": Float(-0.5), "RadiusPerTick": Float(f32(-2.5 / 300))}
        times = {"WaitTime": 10, "Duration": 300, "potion_duration_scale": Float(0.25)}
        leave_cloud(sim, creeper, {"custom_effects": effects}, shape | times)
    discard(sim, creeper)


def _age_endermite(sim: Simulation, mite: Entity) -> None:
    if not mite.data["PersistenceRequired"]:
        mite.update(Lifetime=mite.data["Lifetime"] + 1)
    if mite.data["Lifetime"] >= _ENDERMITE_LIFE:
        discard(sim, mite)


def _leave(sim: Simulation, trader: Entity) -> None:
    delay = trader.data.get("DespawnDelay", 0)
    if delay > 0 and not trader.data.get("Tame"):
        trader.update(DespawnDelay=delay - 1)
        if delay == 1:
            discard(sim, trader)


def _cure(sim: Simulation, zombie: Entity) -> None:
    left = zombie.data["ConversionTime"]
    if left > 1:
        zombie.update(ConversionTime=left - 1)
    elif left >= 0:
        healer = named_by(sim.world, zombie.data.get("ConversionPlayer"))
        trades = {key: zombie.data[key] for key in _TRADES if key in zombie.data}
        villager = convert(sim, zombie, "villager", trades, with_gear=False)
        give_effect(sim, villager, *_NAUSEA)
        if healer and healer.type == PLAYER:
            sim.trigger(healer, "minecraft:cured_zombie_villager", entity=villager, source=zombie)


@dataclass(frozen=True)
class _Drowning:
    becomes: str

    def __call__(self, sim: Simulation, zombie: Entity) -> None:
        if zombie.data.get("NoAI"):
            return
        left, soaked = zombie.data["DrownedConversionTime"], zombie.data["InWaterTime"]
        if left == 0:
            convert(sim, zombie, self.becomes)
        elif left > 0:
            zombie.update(DrownedConversionTime=left - 1)
        elif has_eyes_in_water(sim, zombie):
            zombie.update(InWaterTime=soaked + 1, DrownedConversionTime=_CONVERSION_TICKS if soaked >= 599 else -1)
        elif soaked != -1:
            zombie.update(InWaterTime=-1)


def _turn_stray(sim: Simulation, skeleton: Entity) -> None:
    if skeleton.data.get("NoAI"):
        return
    left, chilled = skeleton.data["StrayConversionTime"], skeleton.hidden.get("chilled", 0)
    if "minecraft:powder_snow" not in sim.world.blocks.palette.ids or not is_in_powder_snow(Body(sim, skeleton)):
        if left != -1 or chilled:
            skeleton.update(StrayConversionTime=-1)
            skeleton.update_hidden(chilled=None)
    elif left == 0:
        convert(sim, skeleton, "stray")
    else:
        skeleton.update_hidden(chilled=chilled + 1)
        skeleton.update(StrayConversionTime=left - 1 if left > 0 else _CONVERSION_TICKS if chilled >= 139 else -1)


@dataclass(frozen=True)
class _Zombifying:
    becomes: str

    def __call__(self, sim: Simulation, mob: Entity) -> None:
        ticks = mob.data["TimeInOverworld"]
        if mob.data.get("NoAI"):
            return
        if mob.dimension == NETHER or mob.data.get("IsImmuneToZombification"):
            if ticks:
                mob.update(TimeInOverworld=0)
        elif ticks < _CONVERSION_TICKS:
            mob.update(TimeInOverworld=ticks + 1)
        else:
            give_effect(sim, convert(sim, mob, self.becomes), *_NAUSEA)


def _grow_tadpole(sim: Simulation, tadpole: Entity) -> None:
    if not tadpole.data.get("AgeLocked"):
        tadpole.update(Age=tadpole.data.get("Age", 0) + 1)
    if tadpole.data.get("Age", 0) >= _TADPOLE_LIFE:
        convert(sim, tadpole, "frog", {"PersistenceRequired": TRUE}, with_gear=False)


def _fade_vex(sim: Simulation, vex: Entity) -> None:
    if "NoGravity" not in vex.data:
        vex.update(NoGravity=TRUE)
    for key in ("life_ticks", "LifeTicks"):
        if (left := vex.data.get(key)) is not None:
            vex.update(**{key: left - 1 if left > 1 else 20})
            if left <= 1:
                hurt(sim, vex, 1.0, Damage("minecraft:starve"))


def _lay_egg(sim: Simulation, chicken: Entity) -> None:
    if is_baby(chicken) or chicken.data["IsChickenJockey"]:
        return
    left = chicken.data["EggLayTime"] - 1
    chicken.advance({**chicken.data, "EggLayTime": left if left > 0 else _next_laying(sim)})
    if left <= 0:
        egg = _EGGS.get(chicken.data.get("variant", ""), "minecraft:egg")
        drop(sim, chicken.dimension, chicken.pos, stacks.make(sim, egg))


def _rouse_wither(sim: Simulation, wither: Entity) -> None:
    left = wither.data["Invul"]
    if wither.data.get("NoAI"):
        return
    if wither.data["Health"] < max_health(sim, wither):
        sim.world.entities.wake(wither)
        if ticks_lived(sim, wither) % (10 if left > 0 else 20) == 0:
            heal(sim, wither, 10.0 if left > 0 else 1.0)
    if left > 0:
        wither.update(Invul=left - 1)
    if left == 1:
        explode(sim, Explosion(wither.dimension, at_eyes(sim, wither, wither.pos), 7.0, wither, wither, "mob"))


def _tire_bee(sim: Simulation, bee: Entity) -> None:
    """Once it has stung, it is ever more likely to die."""
    if bee.data.get("NoAI"):
        return
    if not bee.data["HasNectar"]:
        bee.update(TicksSincePollination=bee.data["TicksSincePollination"] + 1)
    if bee.data["HasStung"]:
        since = bee.hidden.get("since_sting", 0) + 1
        bee.update_hidden(since_sting=since)
        sim.world.entities.wake(bee)
        if since % 5 == 0 and sim.world.random.randrange(max(_STUNG_BEE_LIFE - since, 1)) == 0:
            hurt(sim, bee, bee.data["Health"], Damage())


def _shed_scute(sim: Simulation, armadillo: Entity) -> None:
    left = armadillo.data.get("scute_time")
    if left is not None and not (is_baby(armadillo) or armadillo.data.get("NoAI")):
        armadillo.update(scute_time=left - 1 if left > 1 else _next_laying(sim))
        if left <= 1:
            drop(sim, armadillo.dimension, armadillo.pos, stacks.make(sim, "minecraft:armadillo_scute"))


def _next_laying(sim: Simulation) -> int:
    return 6000 + sim.world.random.randrange(6000)


def _melt(sim: Simulation, golem: Entity) -> None:
    if is_hot_at(sim, golem.dimension, block_of(golem.pos)):
        sim.world.entities.wake(golem)
        hurt(sim, golem, 1.0, Damage("minecraft:on_fire"))


def _note_ground(_: Simulation, slime: Entity) -> None:
    if slime.data["wasOnGround"] != slime.data["OnGround"]:
        slime.update(wasOnGround=slime.data["OnGround"])


MOB_TIMERS: dict[str, Timer] = {
    f"minecraft:{name}": timer
    for name, timer in dict[str, Timer](
        armadillo=_shed_scute,
        bee=_tire_bee,
        chicken=_lay_egg,
        creeper=_swell,
        endermite=_age_endermite,
        hoglin=_Zombifying("zoglin"),
        husk=_Drowning("zombie"),
        magma_cube=_note_ground,
        piglin=_Zombifying("zombified_piglin"),
        piglin_brute=_Zombifying("zombified_piglin"),
        skeleton=_turn_stray,
        slime=_note_ground,
        snow_golem=_melt,
        tadpole=_grow_tadpole,
        trader_llama=_leave,
        vex=_fade_vex,
        wandering_trader=_leave,
        wither=_rouse_wither,
        zombie=_Drowning("drowned"),
        zombie_villager=_cure,
    ).items()
}
