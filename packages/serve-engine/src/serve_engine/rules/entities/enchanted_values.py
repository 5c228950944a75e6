"""The numbers that enchantments may change, and the moments at which they act."""

from __future__ import annotations

from mcf_lang.nbt import Compound, Tag
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.damage_sources import Damage
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.nbt.stacks import enchantments
from serve_engine.rules.nbt.values import EQUIPMENT_SLOTS
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, Vector


class ValueAsked(Event, frozen=True):
    effect: str
    """The name of an enchantment's effect component, such as "item_damage"."""
    gear: dict[str, Compound]
    """By slot. Under "" is a stack whose enchantments count wherever it is."""
    values: list[float]
    """The last one counts. A listener appends what it makes of it."""
    subject: Entity | None
    """What requirements call `this`."""
    damage: Damage | None = None
    ammunition: Compound | None = None


class SoundAsked(Event, frozen=True):
    effect: str
    stack: Compound
    sounds: list[Tag | None]


class OrbTaken(Event, frozen=True):
    """A listener appends the points that it leaves for the player."""

    player: Entity
    points: list[int]


class Attacked(Event, frozen=True):
    """A blow or a shot has landed: the moment of `post_attack`."""

    victim: Entity
    damage: Damage
    weapon: Compound | None


class Pierced(Event, frozen=True):
    """A jab with a spear is over: the moment of `post_piercing_attack`."""

    attacker: Entity
    weapon: Compound


class BlockHit(Event, frozen=True):
    """A player starts to mine, or an arrow strikes: the moment of `hit_block`."""

    striker: Entity
    tool: Compound | None
    pos: BlockPos
    state: BlockState
    point: Vector


class ProjectileSpawned(Event, frozen=True):
    projectile: Entity
    ammunition: Compound
    weapon: Compound | None


class Landed(Event, frozen=True):
    """An entity with enchanted gear, after a fall: a moment of `location_changed`."""

    entity: Entity


def only_enchanted(sim: Simulation, gear: dict[str, Compound]) -> dict[str, Compound]:
    """In the game's order of slots."""
    found = [slot for slot, it in gear.items() if ("components" in it or "tag" in it) and enchantments(sim, it)]
    return {slot: gear[slot] for slot in EQUIPMENT_SLOTS if slot in found} if found else {}


def enchanted_gear(sim: Simulation, entity: Entity) -> dict[str, Compound]:
    return only_enchanted(sim, worn(entity)) if sim.game.entities[entity.type].living else {}


def weapon_of(damage: Damage) -> Compound | None:
    """What a blow was dealt with: the item in the hand, a thrown trident, or an arrow's bow."""
    striker = damage.direct
    if striker is None:
        return None
    if striker.type == "minecraft:trident":
        return striker.data.get("item")
    return striker.data.get("weapon") or striker.hidden.get("weapon") or worn(striker).get("mainhand")


def enchanted(
    sim: Simulation,
    effect: str,
    stack: Compound | None,
    value: float,
    subject: Entity | None = None,
    damage: Damage | None = None,
    ammunition: Compound | None = None,
) -> float:
    """The value after the stack's enchantments have had their say. With a `damage`, the subject is its victim."""
    if not stack or not enchantments(sim, stack):
        return value
    values = [value]
    sim.announce(ValueAsked(effect, {"": stack}, values, subject, damage, ammunition))
    return values[-1]


def enchanted_by_gear(
    sim: Simulation, effect: str, wearer: Entity | None, value: float, subject: Entity, damage: Damage | None = None
) -> float:
    """The same for all that an entity holds and wears, each in the slots where it works."""
    values = [value]
    if wearer and (gear := enchanted_gear(sim, wearer)):
        sim.announce(ValueAsked(effect, gear, values, subject, damage))
    return values[-1]


def enchanted_sound(sim: Simulation, effect: str, stack: Compound, usual: str) -> Tag | None:
    sounds: list[Tag | None] = [usual]
    if enchantments(sim, stack):
        sim.announce(SoundAsked(effect, stack, sounds))
    return sounds[-1]


def cannot_take_off(sim: Simulation, player: Entity, armour: Compound | None) -> bool:
    return not has_ability(player, "instabuild") and bool(enchanted(sim, "prevent_armor_change", armour, 0))


def has_enchantment_in(sim: Simulation, stack: Compound | None, tag: str) -> bool:
    levels = enchantments(sim, stack)
    return bool(levels) and not sim.vanilla_tag("enchantment", tag).isdisjoint(levels)
