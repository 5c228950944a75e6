"""Hurting and healing."""

from __future__ import annotations

from math import ceil, isfinite

from mcf_lang.nbt import Compound, Float, Short, f32, uuid_to_tag
from serve_engine.errors import BrokenResource
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.resources import resolve, whole_value
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import ids
from serve_engine.rules.entities import defences
from serve_engine.rules.entities.attributes import attribute_value, max_health
from serve_engine.rules.entities.body import is_a
from serve_engine.rules.entities.damage_sources import Damage as Damage
from serve_engine.rules.entities.drops import packed_in, spill
from serve_engine.rules.entities.enchanted_values import enchanted, enchanted_by_gear, weapon_of
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.impulses import knock_back_from
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.status import has_ability, ticks_lived
from serve_engine.rules.entities.teams import owner_of
from serve_engine.rules.nbt.effects import active_effects
from serve_engine.state.entities import PLAYER, Entity
from serve_engine.state.world import World

MOST = 3.4028234663852886e38
MEMORY_TICKS = 100
"""How long an entity remembers who hurt it."""
_COOLDOWN_TICKS = 10
_DYING_PHASE = 9
_GUARDIAN_SPIKES = 2.0
FIREPROOF = ids(
    "area_effect_cloud blaze end_crystal ender_dragon ghast magma_cube shulker strider tnt vex warden wither"
    " wither_skeleton zoglin zombified_piglin"
)
_PLAYER_RULES = {
    "is_drowning": "drowning_damage", "is_fall": "fall_damage",
    "is_fire": "fire_damage", "is_freezing": "freeze_damage",
}  # fmt: skip
_ALWAYS_SCALED = ids("bad_respawn_point explosion player_explosion sonic_boom")
_BREAKABLE = ids("armor_stand end_crystal glow_item_frame item_frame leash_knot painting shulker_bullet")


class Blow(Event, frozen=True):
    """It has landed, and all that followed from it has happened."""

    victim: Entity
    damage: Damage
    dealt: float
    taken: float
    blocked: bool = False


class BlowComing(Event, frozen=True):
    """At a player who is using an item. A shield appends what gets past it to `amounts`."""

    victim: Entity
    damage: Damage
    amounts: list[float]


class ArmourStruck(Event, frozen=True):
    victim: Entity
    damage: Damage
    slots: tuple[str, ...]
    points: int


class DamageTaken(Event, frozen=True):
    """Where the points of a blow went, once armour had taken its share."""

    victim: Entity
    damage: Damage
    resisted: float
    absorbed: float
    taken: float


class ObjectHit(Event, frozen=True):
    """A blow that an armour stand, a vehicle, an end crystal or a hanging thing is not proof against."""

    victim: Entity
    damage: Damage
    amount: float


class LethalBlow(Event, frozen=True):
    """The victim dies unless a listener gives it health."""

    victim: Entity
    damage: Damage


class Death(Event, frozen=True):
    victim: Entity
    killer: Entity | None
    damage: Damage


class MobDeath(Death, frozen=True):
    pass


class PlayerDeath(Death, frozen=True):
    pass


def heal(sim: Simulation, entity: Entity, amount: float) -> None:
    health, limit = entity.data["Health"], max_health(sim, entity)
    if health > 0 and health != limit:
        entity.update(Health=Float(min(f32(health + amount), limit)))


def hurt(sim: Simulation, entity: Entity, amount: float, damage: Damage) -> bool:
    """Whether the blow landed, even if armour or an effect took all of it."""
    if not entity.present or _is_immune(sim, entity, damage):
        return False
    facts = sim.game.entities[entity.type]
    if entity.type == "minecraft:ender_dragon":
        return _hurt_dragon(sim, entity, amount, damage)
    if entity.type in _BREAKABLE or facts.category == "vehicle":
        if breaks := _can_break(sim, entity, damage):
            sim.announce(ObjectHit(entity, damage, amount))
        return breaks
    if facts.living:
        return entity.data["Health"] > 0 and _hurt_living(sim, entity, amount, damage)
    if "Health" not in entity.data:
        return False
    entity.update(Health=Short(max(entity.data["Health"] - amount, 0)))
    if not entity.data["Health"]:
        spill(sim, entity.dimension, entity.pos, packed_in(sim, entity.data.get("Item")))
        discard(sim, entity)
    return True


def _hurt_dragon(sim: Simulation, dragon: Entity, amount: float, damage: Damage) -> bool:
    """Every blow lands on its body, and only a player's or an explosion's counts."""
    amount = f32(amount / 4 + min(amount, 1))
    if dragon.data["DragonPhase"] == _DYING_PHASE or amount < 0.01:
        return False
    if (damage.cause and damage.cause.type == PLAYER) or damage.tagged(sim, "always_hurts_ender_dragons"):
        _hurt_living(sim, dragon, amount, damage)
        if dragon.data["Health"] <= 0:
            dragon.update(Health=Float(1), DragonPhase=_DYING_PHASE)
            sim.left_out("The ender dragon is beaten, and stays: its flight to the portal and its end are not modelled")
    return True


def _can_break(sim: Simulation, entity: Entity, damage: Damage) -> bool:
    data, cause = entity.data, damage.cause
    if damage.tagged(sim, "bypasses_invulnerability"):
        return True
    if entity.type != "minecraft:armor_stand":
        return not data.get("Fixed")
    if data["Invisible"] or data.get("Marker") or (cause and not cause.data.get("abilities", {}).get("mayBuild", 1)):
        return False
    tags = ("is_explosion", "ignites_armor_stands", "burns_armor_stands", "always_kills_armor_stands")
    punched = damage.type == "minecraft:player_attack" or damage.tagged(sim, "can_break_armor_stand")
    return punched or any(damage.tagged(sim, tag) for tag in tags)


def _is_immune(sim: Simulation, entity: Entity, damage: Damage) -> bool:
    cause = damage.cause
    if entity.type == PLAYER and cause and cause.type == PLAYER and not _may_fight(sim, entity, cause):
        return True
    if (shrugs_off := defences.IMMUNITIES.get(entity.type)) and shrugs_off(sim, entity, damage):
        return True
    if enchanted_by_gear(sim, "damage_immunity", entity, 0, entity, damage):
        return True
    if damage.tagged(sim, "bypasses_invulnerability"):
        return False
    if entity.data["Invulnerable"] and not (cause and has_ability(cause, "instabuild")):
        return True
    if damage.tagged(sim, "is_fire") and (
        entity.type in FIREPROOF or "minecraft:fire_resistance" in active_effects(entity)
    ):
        return True
    if entity.type == PLAYER:
        return has_ability(entity, "invulnerable") or any(
            damage.tagged(sim, tag) and not sim.rule(name) for tag, name in _PLAYER_RULES.items()
        )
    return damage.tagged(sim, "is_fall") and is_a(sim, entity, "fall_damage_immune")


def _may_fight(sim: Simulation, victim: Entity, attacker: Entity) -> bool:
    team = sim.world.team_of.get(victim.holder)
    if team is not None and team == sim.world.team_of.get(attacker.holder):
        return bool(sim.world.teams[team].options.get("friendlyFire", True) and sim.rule("pvp"))
    return bool(sim.rule("pvp"))


def damage_type_of(sim: Simulation, damage: Damage) -> Compound:
    """A pack's own damage type, or as much of a vanilla one as matters here."""
    if sim.index.get("damage_type", damage.type):
        try:
            return resolve(sim, "damage_type", damage.type, whole_value)
        except BrokenResource as error:
            sim.output.warn(error.code, str(error))
            return {}
    return {
        "scaling": "always" if damage.type in _ALWAYS_SCALED else "when_caused_by_living_non_player",
        "exhaustion": 0.0 if damage.tagged(sim, "bypasses_armor") else 0.1,
    }


def _by_difficulty(sim: Simulation, amount: float, damage: Damage) -> float:
    scaling, cause = damage_type_of(sim, damage).get("scaling"), damage.cause
    by_mob = cause and cause.type != PLAYER and sim.game.entities[cause.type].living
    if scaling == "always" or (scaling != "never" and by_mob):
        scaled = {"peaceful": 0.0, "easy": min(f32(amount / 2 + 1), amount), "hard": f32(f32(amount * 3) / 2)}
        return scaled.get(sim.world.level["difficulty"], amount)
    return amount


def _hurt_living(sim: Simulation, entity: Entity, amount: float, damage: Damage) -> bool:

    if entity.type == PLAYER and not (amount := _by_difficulty(sim, amount, damage)):
        return False
    if damage.direct and defences.prickles(sim, entity, damage):
        hurt(sim, damage.direct, _GUARDIAN_SPIKES, Damage("minecraft:thorns", entity, entity))
    defences.startle(entity)
    amounts = [amount]
    if "using" in entity.hidden:
        sim.announce(BlowComing(entity, damage, amounts))
    if (blocked := len(amounts) > 1) and amounts[-1] <= 0:
        sim.announce(Blow(entity, damage, amount, 0.0, blocked))
        return False
    amount = amounts[-1]
    if entity.type == PLAYER and damage.tagged(sim, "damages_helmet"):
        _strike_armour(sim, entity, damage, amount, ("head",))
    amount = defences.before_armour(sim, entity, damage, amount)
    amount = max(amount, 0.0) if isfinite(amount) else MOST
    now, last = sim.world.time, entity.hidden.get("last_blow")
    if last and now - last["time"] < _COOLDOWN_TICKS and not damage.tagged(sim, "bypasses_cooldown"):
        # Soon after a blow, only a harder one counts, and only by how much harder it is.
        if amount <= last["amount"]:
            return False
        entity.update_hidden(last_blow=last | {"amount": amount})
        taken = _take(sim, entity, f32(amount - last["amount"]), damage)
    else:
        entity.update_hidden(last_blow={"time": now, "amount": amount})
        entity.update(HurtTime=Short(10))
        taken = _take(sim, entity, amount, damage)
        if (striker := damage.direct or damage.cause) and not damage.tagged(sim, "no_knockback"):
            knock_back_from(sim, entity, striker, damage.cause)
    _remember(sim, entity, damage)
    if entity.data["Health"] <= 0:
        sim.announce(LethalBlow(entity, damage))
    if entity.data["Health"] <= 0:
        die(sim, entity, damage)
    sim.announce(Blow(entity, damage, amounts[0] if blocked else amount, taken, blocked))
    return True


def die(sim: Simulation, entity: Entity, damage: Damage) -> None:
    killer = remembered(sim.world, entity, "attacking_player") or remembered(sim.world, entity, "attacker")
    sim.announce((PlayerDeath if entity.type == PLAYER else MobDeath)(entity, killer, damage))


def _remember(sim: Simulation, entity: Entity, damage: Damage) -> None:
    cause, now = damage.cause, sim.world.time
    if cause is None or not sim.game.entities[cause.type].living:
        return
    if not damage.tagged(sim, "no_anger"):
        entity.update_hidden(attacker={"uuid": cause.uuid, "time": now})
        if sim.game.at_least("1.21.5"):
            entity.update(last_hurt_by_mob=uuid_to_tag(cause.uuid), ticks_since_last_hurt_by_mob=0)
        if "HurtByTimestamp" in entity.data:
            entity.update(HurtByTimestamp=ticks_lived(sim, entity))
    if cause.type == "minecraft:wolf":  # Its owner gets the credit.
        cause = owner_of(sim, cause) or cause
    if cause.type == PLAYER:
        entity.update_hidden(attacking_player={"uuid": cause.uuid, "time": now})
        if sim.game.at_least("1.21.5"):
            entity.update(last_hurt_by_player=uuid_to_tag(cause.uuid), last_hurt_by_player_memory_time=MEMORY_TICKS)


def remembered(world: World, entity: Entity, role: str) -> Entity | None:
    """The recent "attacker" or "attacking_player"."""
    memory = entity.hidden.get(role)
    if memory is None or world.time - memory["time"] > MEMORY_TICKS:
        return None
    return world.entities.by_uuid.get(memory["uuid"])


def _take(sim: Simulation, entity: Entity, amount: float, damage: Damage) -> float:
    """Lower absorption and then health, and return the health lost."""
    if defences.taken_by_wolf_armour(sim, entity, damage):
        sim.announce(ArmourStruck(entity, damage, ("body",), ceil(amount)))
        return 0.0
    if not damage.tagged(sim, "bypasses_armor"):
        if entity.type == PLAYER:
            _strike_armour(sim, entity, damage, amount, ("feet", "legs", "chest", "head"))
        amount = _after_armor(sim, entity, amount, damage)
    resisted = 0.0
    if not damage.tagged(sim, "bypasses_effects"):
        left = amount if damage.tagged(sim, "bypasses_resistance") else _after_resistance(entity, amount)
        resisted, amount = f32(amount - left), _after_protection(sim, entity, left, damage)
    amount = defences.after_armour(sim, entity, damage, amount)
    absorption = entity.data["AbsorptionAmount"]
    taken = max(f32(amount - absorption), 0.0)
    absorbed = f32(amount - taken)
    entity.update(
        Health=Float(max(f32(entity.data["Health"] - taken), 0)),
        AbsorptionAmount=Float(max(f32(absorption - absorbed), 0)),
    )
    sim.announce(DamageTaken(entity, damage, resisted, absorbed, taken))
    return taken


def _strike_armour(sim: Simulation, entity: Entity, damage: Damage, amount: float, slots: tuple[str, ...]) -> None:
    if amount > 0 and not worn(entity).keys().isdisjoint(slots):
        sim.announce(ArmourStruck(entity, damage, slots, int(max(amount / 4, 1))))


def _after_armor(sim: Simulation, entity: Entity, amount: float, damage: Damage) -> float:
    armor = int(attribute_value(sim, entity, "armor"))
    toughness = f32(2 + f32(attribute_value(sim, entity, "armor_toughness")) / 4)
    effective = min(max(f32(armor - f32(amount / toughness)), f32(armor * f32(0.2))), 20)
    share = enchanted(sim, "armor_effectiveness", weapon_of(damage), f32(effective / 25), entity, damage)
    return f32(amount * f32(1 - min(max(share, 0), 1)))


def _after_resistance(entity: Entity, amount: float) -> float:
    resistance = active_effects(entity).get("minecraft:resistance")
    return max(f32(f32(amount * (20 - 5 * resistance.amplifier)) / 25), 0.0) if resistance else amount


def _after_protection(sim: Simulation, entity: Entity, amount: float, damage: Damage) -> float:
    if amount <= 0 or damage.tagged(sim, "bypasses_enchantments"):
        return amount
    points = max(enchanted_by_gear(sim, "damage_protection", entity, 0, entity, damage), 0)
    return f32(amount * f32(1 - f32(min(points, 20) / 25)))


_VANISHING = frozenset({"minecraft:armor_stand", "minecraft:ender_dragon"})


def kill(sim: Simulation, entity: Entity) -> None:
    """Do what the command does: the living die, which takes 20 ticks, and the others vanish."""
    if type(entity.data.get("Health")) is Float and entity.type not in _VANISHING:
        hurt(sim, entity, MOST, Damage("minecraft:generic_kill"))
        return
    if entity.data.get("Items") and entity.present:
        spill(sim, entity.dimension, entity.pos, entity.data["Items"])
    discard(sim, entity)
