"""Arrows and tridents: they fly, wound, stick in blocks and fall out of them."""

from __future__ import annotations

from math import copysign, hypot

from mcf_lang.nbt import Byte, Short, f32
from serve_engine.rules.core.java_numbers import floor_int, to_int
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import at_eyes, is_alive
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.entities.effects import give_effect
from serve_engine.rules.entities.enchanted_values import Attacked, BlockHit, enchanted, weapon_of
from serve_engine.rules.entities.impulses import ignite, push
from serve_engine.rules.entities.kinds import TRIDENT
from serve_engine.rules.entities.nearby import grown
from serve_engine.rules.entities.potions import contents_of, doses_in, old_contents
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.block_states import state_tag
from serve_engine.rules.nbt.effects import Effect
from serve_engine.rules.nbt.values import FALSE, TRUE
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.hits import strike_block
from serve_engine.rules.physics.projectiles import (
    AIR_DRAG,
    entities_ahead,
    gravity_of,
    is_deflected,
    mark_shot,
    turn_along,
)
from serve_engine.rules.physics.rays import Hit, along, between, first_block
from serve_engine.rules.physics.splashes import duration_scale
from serve_engine.state.entities import PLAYER, Entity

_LIFE_IN_GROUND = 1200
_SHAKE = Byte(7)
_SETBACK = f32(0.05)
_TRIDENT_DAMAGE = 8.0


def loyalty(sim: Simulation, arrow: Entity) -> int:
    item = arrow.data.get("item") if arrow.type == TRIDENT else None
    return min(max(to_int(enchanted(sim, "trident_return_acceleration", item, 0, arrow)), 0), 127)


def fly_arrow(body: Body) -> None:
    sim, arrow = body.sim, body.entity
    mark_shot(body)
    if arrow.data["shake"] > 0:
        arrow.update(shake=Byte(arrow.data["shake"] - 1))
    if arrow.data.get("DealtDamage") and loyalty(sim, arrow) and (owner := origin(sim, arrow)):
        _return_to(body, owner)
        return
    if not arrow.data["inGround"] and body.inside and not body.terrain.is_free(body.pos + body.pos):
        body.scale(*(0.0, 0.0) if sim.game.at_least("1.21.2") else (1.0, 1.0))
        arrow.update(inGround=TRUE)
    if arrow.data["inGround"]:
        _stay_in_ground(body)
        return
    turn_along(body, 0.2 if arrow.yaw or arrow.pitch else 1.0)
    block = first_block(body.terrain, body.pos, body.motion)
    for hit in entities_ahead(body, between(body.pos, block.pos) if block else body.motion):
        if hit.entity and hit.entity.uuid not in arrow.hidden.get("pierced", ()) and not _passes(body, hit, hit.entity):
            block = None
            break
    if block and arrow.present:
        _stick(body, block)
        return
    body.x, body.y, body.z = along(body.pos, body.motion, 1.0)
    _slow_and_sink(body)


def _slow_and_sink(body: Body) -> None:
    drag = f32(0.6) if body.water and body.entity.type != TRIDENT else AIR_DRAG
    body.scale(drag, drag)
    body.pull_down(gravity_of(body.sim.game, 0.05))


def _passes(body: Body, hit: Hit, target: Entity) -> bool:
    """Wound the target, and tell whether the arrow flies on through it."""
    sim, arrow = body.sim, body.entity
    if target.type == "minecraft:enderman" or arrow.data.get("DealtDamage"):
        return True
    if is_deflected(body, hit):
        return False
    owner = origin(sim, arrow)
    damage = Damage(TRIDENT if arrow.type == TRIDENT else "minecraft:arrow", arrow, owner or arrow)
    weapon = weapon_of(damage)
    if arrow.type == TRIDENT:
        arrow.update(DealtDamage=TRUE)
        if hurt(sim, target, enchanted(sim, "damage", weapon, _TRIDENT_DAMAGE, target, damage), damage):
            sim.announce(Attacked(target, damage, weapon))
        body.scale(-0.01, -0.1)
        return False
    strength = enchanted(sim, "damage", arrow.data.get("weapon"), arrow.data["damage"], target, damage)
    points = max(-floor_int(-f32(hypot(*body.motion)) * strength), 0)
    if arrow.data["crit"]:
        points += sim.world.random.randrange(points // 2 + 2)
    fire = target.data["Fire"]
    if arrow.data["Fire"] > 0:
        ignite(sim, target, 100)
    if not hurt(sim, target, float(points), damage):
        target.update(Fire=fire)
        body.scale(-0.1, -0.1)
        return False
    if sim.game.entities[target.type].living:
        _punch(body, target, enchanted(sim, "knockback", weapon, 0, target, damage))
        sim.announce(Attacked(target, damage, weapon))
    _after_wound(sim, arrow, target, owner)
    pierced = [*arrow.hidden.get("pierced", ()), target.uuid]
    arrow.update_hidden(pierced=pierced)
    if len(pierced) > arrow.data["PierceLevel"]:
        discard(sim, arrow)
    return arrow.present


def _punch(body: Body, target: Entity, knockback: float) -> None:
    force = knockback * 0.6 * (1 - attribute_value(body.sim, target, "knockback_resistance"))
    if force > 0 and (speed := hypot(body.vx, body.vz)):
        push(target, (body.vx / speed * force, 0.1, body.vz / speed * force))


def _after_wound(sim: Simulation, arrow: Entity, target: Entity, owner: Entity | None) -> None:
    stack = arrow.data.get("item")
    if arrow.type == "minecraft:spectral_arrow":
        doses = [("minecraft:glowing", Effect(arrow.data["Duration"]))]
    elif sim.game.at_least("1.21.5"):
        usual = 0.125 if stack and stack["id"] == "minecraft:tipped_arrow" else 1.0
        doses = doses_in(sim, contents_of(sim, stack), duration_scale(sim, stack, usual))
    else:
        doses = doses_in(sim, old_contents(arrow.data) or contents_of(sim, stack), 0.125, 1.0)
    for id, effect in doses if is_alive(target) else ():
        give_effect(sim, target, id, effect, owner or arrow)
    if owner and owner.type == PLAYER and sim.game.entities[target.type].living and not is_alive(target):
        victims = [*arrow.hidden.get("killed", ()), target.uuid]
        arrow.update_hidden(killed=victims)
        dead = [it for uuid in victims if (it := sim.world.entities.by_uuid.get(uuid))]
        if sim.game.at_least("1.21.2"):
            sim.trigger(owner, "minecraft:killed_by_arrow", victims=dead, item=arrow.data.get("weapon"))
        elif arrow.data.get("ShotFromCrossbow") or arrow.data.get("weapon", {}).get("id") == "minecraft:crossbow":
            sim.trigger(owner, "minecraft:killed_by_crossbow", victims=dead)


def _stick(body: Body, hit: Hit) -> None:
    sim, arrow = body.sim, body.entity
    assert hit.state
    if sim.game.at_least("1.21.2"):
        back = [copysign(_SETBACK, speed) if speed else 0.0 for speed in body.motion]
        body.scale(0.0, 0.0)
    else:
        body.vx, body.vy, body.vz = between(body.pos, hit.pos)
        back = [speed / (hypot(*body.motion) or 1.0) * _SETBACK for speed in body.motion]
        _slow_and_sink(body)
    body.x, body.y, body.z = (part - setback for part, setback in zip(hit.pos, back, strict=True))
    block = state_tag(sim.game, hit.state)
    arrow.update(inGround=TRUE, shake=_SHAKE, crit=FALSE, PierceLevel=Byte(0), inBlockState=block)
    arrow.update_hidden(pierced=None, killed=None, stuck_at=sim.world.time)
    if body.commit():
        strike_block(sim, arrow, hit)
        if hit.block and stacks.enchantments(sim, weapon := weapon_of(Damage(direct=arrow))):
            x, y, z = (min(max(at, low + 1e-5), low + 1 - 1e-5) for at, low in zip(hit.pos, hit.block, strict=True))
            sim.announce(BlockHit(arrow, weapon, hit.block, hit.state, (x, y, z)))


def _stay_in_ground(body: Body) -> None:
    sim, arrow = body.sim, body.entity
    if body.terrain.is_free(grown(body.pos + body.pos, 0.06, 0.06, 0.06)):
        body.vx, body.vy, body.vz = (speed * sim.world.random.random() * 0.2 for speed in body.motion)
        arrow.update(inGround=FALSE, life=Short(0))
        return
    if arrow.type == TRIDENT and not arrow.data["DealtDamage"]:
        body.restless = True
        if sim.world.time - arrow.hidden.get("stuck_at", 0) > 5:
            arrow.update(DealtDamage=TRUE)
    if arrow.data["life"] + 1 >= _LIFE_IN_GROUND:
        discard(sim, arrow)
    elif not (arrow.data["pickup"] == 1 and loyalty(sim, arrow)):
        arrow.update(life=Short(arrow.data["life"] + 1))


def _return_to(body: Body, owner: Entity) -> None:
    sim, trident = body.sim, body.entity
    if not is_alive(owner):
        if trident.data["pickup"] == 1:
            drop(sim, trident.dimension, trident.pos, trident.data["item"])
        discard(sim, trident)
        return
    level, toward = loyalty(sim, trident), between(body.pos, at_eyes(sim, owner, owner.pos))
    trident.update_hidden(returning=1)
    body.y += toward[1] * 0.015 * level
    body.scale(0.95, 0.95)
    body.accelerate(toward, 0.05 * level / (hypot(*toward) or 1.0))
    body.x, body.y, body.z = along(body.pos, body.motion, 1.0)
    body.scale(AIR_DRAG, AIR_DRAG)
