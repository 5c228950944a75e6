"""The things that go off, or go, when their time is up."""

from __future__ import annotations

from collections.abc import Callable
from math import hypot

from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.body import bounding_box
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.entities.hanging import HANGING
from serve_engine.rules.entities.nearby import grown, living_touching
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.status import ticks_lived
from serve_engine.rules.machines.left_out import report_spawner_minecart
from serve_engine.rules.physics.breaking import is_held_up, shatter
from serve_engine.rules.physics.explosions import Explosion, explode
from serve_engine.rules.physics.hits import burst_rocket
from serve_engine.rules.physics.lightning import tick_lightning
from serve_engine.rules.physics.loose_objects import age, burn_fuse
from serve_engine.rules.physics.splashes import tick_cloud
from serve_engine.rules.physics.vehicles import burn_fuel, fuse_key
from serve_engine.state.entities import Entity

_EYE_LIFE = 80
_BITE, _FANGS_GONE = -8, -22
_SUPPORT_PERIOD = 101


def _age_firework(sim: Simulation, rocket: Entity) -> None:
    rocket.update(Life=rocket.data["Life"] + 1)
    if rocket.data["Life"] > rocket.data["LifeTime"]:
        burst_rocket(sim, rocket)


def _close_fangs(sim: Simulation, fangs: Entity) -> None:
    fangs.update(Warmup=fangs.data["Warmup"] - 1)
    if fangs.data["Warmup"] == _BITE:
        owner = origin(sim, fangs)
        damage = Damage("minecraft:indirect_magic", fangs, owner) if owner else Damage("minecraft:magic")
        for victim in living_touching(sim, fangs.dimension, grown(bounding_box(sim, fangs), 0.2, 0.0, 0.2)):
            if victim is not owner:
                hurt(sim, victim, 6.0, damage)
    elif fangs.data["Warmup"] < _FANGS_GONE:
        discard(sim, fangs)


def _age_eye(sim: Simulation, eye: Entity) -> None:
    sim.world.entities.wake(eye)
    if ticks_lived(sim, eye) > _EYE_LIFE:
        discard(sim, eye)


def _burn_cart_fuse(sim: Simulation, cart: Entity) -> None:
    fuse = cart.data[fuse_key(cart)]
    if fuse > 0:
        cart.update(**{fuse_key(cart): fuse - 1})
    elif fuse == 0:
        x, _, z = cart.data["Motion"]
        extra = cart.data.get("explosion_speed_factor", 1.0) * sim.world.random.random() * 1.5 * min(hypot(x, z), 5)
        discard(sim, cart)
        if sim.rule("tnt_explodes"):
            explode(sim, Explosion(cart.dimension, cart.pos, cart.data.get("explosion_power", 4.0) + extra, cart))


def _check_support(sim: Simulation, hanging: Entity) -> None:
    if not is_held_up(sim, hanging):
        sim.world.entities.wake(hanging)
        if ticks_lived(sim, hanging) % _SUPPORT_PERIOD == 0:
            shatter(sim, hanging)


def _release_item(sim: Simulation, spawner: Entity) -> None:
    sim.world.entities.wake(spawner)
    if ticks_lived(sim, spawner) >= spawner.data.get("spawn_item_after_ticks", 0):
        if stack := spawner.data.get("item"):
            drop(sim, spawner.dimension, spawner.pos, stack, pickup_delay=0)
        discard(sim, spawner)


TIMERS: dict[str, Callable[[Simulation, Entity], None]] = {
    **dict.fromkeys(HANGING, _check_support),
    "minecraft:area_effect_cloud": tick_cloud,
    "minecraft:evoker_fangs": _close_fangs,
    "minecraft:experience_orb": age,
    "minecraft:eye_of_ender": _age_eye,
    "minecraft:firework_rocket": _age_firework,
    "minecraft:furnace_minecart": lambda _, cart: burn_fuel(cart),
    "minecraft:item": age,
    "minecraft:lightning_bolt": tick_lightning,
    "minecraft:ominous_item_spawner": _release_item,
    "minecraft:spawner_minecart": report_spawner_minecart,
    "minecraft:tnt": burn_fuse,
    "minecraft:tnt_minecart": _burn_cart_fuse,
}
