"""A left click on an entity."""

from __future__ import annotations

from math import dist, hypot

from mcf_lang.nbt import f32, uuid_to_tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.angles import local_axes
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import attribute_value
from serve_engine.rules.entities.body import bounding_box, is_a
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.enchanted_values import Attacked, Pierced, enchanted
from serve_engine.rules.entities.equipment_modifiers import renew_modifiers
from serve_engine.rules.entities.impulses import BLOW_KNOCKBACK, knock_back
from serve_engine.rules.entities.kinds import ITEM, ORB
from serve_engine.rules.entities.nearby import grown, living_touching
from serve_engine.rules.entities.status import fall_field
from serve_engine.rules.entities.teams import team_of
from serve_engine.rules.environment.clocks import TICKS_PER_SECOND
from serve_engine.rules.interactions.clicks import Hand, hand_of
from serve_engine.rules.interactions.entity_use import stamp
from serve_engine.rules.interactions.limits import require_entity_in_reach, require_free_hands
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.rules.physics.bodies import Body
from serve_engine.rules.physics.travel import is_climbing
from serve_engine.rules.players import combat_statistics
from serve_engine.rules.players.hunger import exhaust
from serve_engine.rules.players.statistics import award_damage
from serve_engine.state.entities import Entity

_UNATTACKABLE = frozenset({ITEM, ORB})
_STRONG, _SMASH_HEIGHT = 0.9, 1.5


def attack(sim: Simulation, player: Entity, target: Entity) -> None:
    require_free_hands(player)
    require_entity_in_reach(sim, player, target)
    strike(sim, player, target)


def charge_of(sim: Simulation, player: Entity) -> float:
    """From 0 right after a blow, to 1."""
    if (last := player.hidden.get("swung")) is None:
        return 1.0
    speed = attribute_value(sim, player, "attack_speed")
    return min(f32((sim.world.time - last + 0.5) * speed / TICKS_PER_SECOND), 1.0)


def strike(sim: Simulation, player: Entity, target: Entity) -> None:
    """A blow that does no harm is no refusal: the player has swung."""
    if target.type in _UNATTACKABLE:
        raise CommandFailed(f"A player cannot attack a {target.type}")
    if target.type == "minecraft:interaction":
        target.update(attack=stamp(sim.world, player))
        combat_statistics.count_click(sim, player, target)
        return
    renew_modifiers(sim, player)
    hand, charge = hand_of(sim, player, "mainhand"), charge_of(sim, player)
    if charge < (least := stacks.component(sim, hand.stack, "minecraft:minimum_attack_charge") or 0):
        raise CommandFailed(f"The {hand.name} is charged to {charge:.0%}, and needs {least:.0%}")
    player.update_hidden(swung=sim.world.time)
    if is_a(sim, target, "redirectable_projectile"):
        target.update(Motion=list(local_axes(player.yaw, player.pitch, sim.game)[2]), Owner=uuid_to_tag(player.uuid))
    else:
        _land(hand, target, charge)
    if hand.stack and stacks.component(sim, hand.stack, "minecraft:piercing_weapon") is not None:
        sim.announce(Pierced(player, hand.stack))


def _land(hand: Hand, target: Entity, charge: float) -> None:
    sim, player, body = hand.sim, hand.player, Body(hand.sim, hand.player)
    smashes = hand.name == "mace" and body.fall > _SMASH_HEIGHT
    damage = Damage(_damage_type(hand, smashes), player, player)
    plain = f32(attribute_value(sim, player, "attack_damage"))
    bonus = f32((enchanted(sim, "damage", hand.stack, plain, target, damage) - plain) * charge)
    amount = f32(plain * f32(0.2 + charge * charge * 0.8))
    if amount <= 0 and bonus <= 0:
        return
    if smashes:
        per_block = enchanted(sim, "smash_damage_per_fallen_block", hand.stack, 0, target, damage)
        amount += 2 * min(body.fall, 3) + min(body.fall, 8) + body.fall * (1 + per_block)
    is_strong, is_living = charge > _STRONG, sim.game.entities[target.type].living
    rams = is_strong and "sprinting" in player.hidden
    is_critical = is_strong and is_living and _is_falling_freely(body)
    amount = f32(amount * 1.5) if is_critical else amount
    sweeps = is_strong and not (is_critical or rams) and body.on_ground and _stands_still(hand) and hand.holds("swords")
    health = target.data.get("Health", 0)
    if not hurt(sim, target, f32(amount + bonus), damage):
        hand.sound("entity.player.attack.nodamage")
        return
    knockback = attribute_value(sim, player, "attack_knockback")
    _knock(hand, target, enchanted(sim, "knockback", hand.stack, knockback, target, damage) + rams)
    if sweeps:
        _sweep(hand, target, amount, charge, damage)
    kind = "knockback" if rams else "crit" if is_critical else "sweep" if sweeps else "strong" if is_strong else "weak"
    hand.sound(f"entity.player.attack.{kind}")
    if smashes:
        player.update(Motion=[body.vx, 0.01, body.vz])
    sim.announce(Attacked(target, damage, hand.stack or None))
    if smashes:
        player.update(**fall_field(player, 0.0))
    if is_living:
        if (weapon := hand.trait("weapon")) is not None:
            hand.count_use()
            hand.wear(weapon.get("item_damage_per_attack", 1))
        award_damage(sim, player, "damage_dealt", f32(health - target.data["Health"]))
    exhaust(player, f32(0.1))


def _damage_type(hand: Hand, smashes: bool) -> str:
    own = stacks.component(hand.sim, hand.stack, "minecraft:damage_type")
    usual = "mace_smash" if smashes and hand.sim.game.at_least("1.21.2") else "player_attack"
    return own if isinstance(own, str) else f"minecraft:{usual}"


def _is_falling_freely(body: Body) -> bool:
    player = body.entity
    is_hindered = "sprinting" in player.hidden or player.vehicle or "minecraft:blindness" in active_effects(player)
    return body.fall > 0 and not (body.on_ground or body.water or is_hindered or is_climbing(body))


def _stands_still(hand: Hand) -> bool:
    x, _, z = hand.player.hidden.get("moved", (0.0, 0.0, 0.0))
    return hypot(x, z) < attribute_value(hand.sim, hand.player, "movement_speed") * 2.5


def _away(hand: Hand, target: Entity, strength: float) -> None:
    x, _, z = local_axes(hand.player.yaw, 0.0, hand.sim.game)[2]
    knock_back(hand.sim, target, strength, -x, -z)


def _knock(hand: Hand, target: Entity, strength: float) -> None:
    if strength > 0:
        _away(hand, target, strength / 2)
        x, y, z = hand.player.data["Motion"]
        hand.player.update(Motion=[x * 0.6, y, z * 0.6])
        hand.player.update_hidden(sprinting=None)


def _sweep(hand: Hand, target: Entity, amount: float, charge: float, damage: Damage) -> None:
    sim, player, team = hand.sim, hand.player, team_of(hand.sim, hand.player)
    swept = f32(1 + attribute_value(sim, player, "sweeping_damage_ratio") * amount)
    for other in living_touching(sim, target.dimension, grown(bounding_box(sim, target), 1, 0.25, 1)):
        is_spared = other in (player, target) or other.data.get("Marker") or (team and team_of(sim, other) == team)
        if not is_spared and dist(other.pos, player.pos) < 3:
            points = f32(enchanted(sim, "damage", hand.stack, swept, other, damage) * charge)
            if hurt(sim, other, points, damage):
                _away(hand, other, BLOW_KNOCKBACK)
                sim.announce(Attacked(other, damage, hand.stack))
