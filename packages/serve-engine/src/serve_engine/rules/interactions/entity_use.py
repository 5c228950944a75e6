"""A right click on an entity."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from mcf_lang.nbt import Byte, Compound, Long, Short, uuid_to_tag
from serve_engine.errors import CommandFailed, NotModelled
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities.attributes import max_health
from serve_engine.rules.entities.body import is_alive, is_baby
from serve_engine.rules.entities.damage import heal
from serve_engine.rules.entities.drops import drop_at_entity
from serve_engine.rules.entities.effects import clear_effects, give_effect
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.kinds import NEWBORN_AGE
from serve_engine.rules.interactions import animals, buckets, leads, menus, mounts
from serve_engine.rules.interactions.clicks import EntityClick, Refused, look_up, on_entity, with_either_hand
from serve_engine.rules.interactions.entity_items import bring_forth
from serve_engine.rules.interactions.item_use import click_or_use
from serve_engine.rules.interactions.limits import require_entity_in_reach, require_free_hands
from serve_engine.rules.items.holders import WornSlot, equipment_slot
from serve_engine.rules.items.spawn_items import egg_type
from serve_engine.rules.items.traits import custom_name
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.effects import Effect, active_effects
from serve_engine.rules.nbt.values import TRUE
from serve_engine.state.entities import PLAYER, Entity, Vector
from serve_engine.state.world import World

Use = Callable[[EntityClick], bool]
_STAND_BITS = {"mainhand": 0, "feet": 1, "legs": 2, "chest": 3, "head": 4, "offhand": 5}
_STAND_HEIGHTS = {"feet": (0.1, 0.55), "chest": (0.9, 1.6), "legs": (0.4, 1.2), "head": (1.6, 9.0)}
_NO_TAKING, _NO_PUTTING = 8, 16
_FUEL_TICKS, _MOST_FUEL = 3600, 32_000


def use_entity(sim: Simulation, player: Entity, target: Entity, point: Vector | None = None) -> None:
    require_free_hands(player)
    require_entity_in_reach(sim, player, target)
    reason = with_either_hand(
        sim, player, lambda hand: click_or_use(hand, lambda: click_entity(on_entity(hand, target, point)))
    )
    if reason is not None:
        held = worn(player).get("mainhand", {}).get("id", "an empty hand")
        raise CommandFailed(reason or f"Using {held} on the {target.type} does nothing")


def click_entity(click: EntityClick) -> bool:
    own = look_up(_USES, click.kind) or ()
    if click.sim.game.entities[click.target.type].living:
        own = (_name, _hatch_young, animals.feed_animal, mounts.shear_off, mounts.equip, buckets.catch, *own)
    if took := is_alive(click.target) and any(use(click) for use in (leads.tie_or_untie, *own)):
        click.trigger("player_interacted_with_entity", entity=click.target, item=click.stack)
    return took


def stamp(world: World, player: Entity) -> Compound:
    """What an interaction entity keeps of a click."""
    return {"player": uuid_to_tag(player.uuid), "timestamp": Long(world.time)}


def _record(click: EntityClick) -> bool:
    click.target.update(interaction=stamp(click.sim.world, click.player))
    return True


def _name(click: EntityClick) -> bool:
    name, target = custom_name(click.stack), click.target
    if click.name != "name_tag" or name is None or target.type == PLAYER:
        return False
    target.update(CustomName=name, **({"PersistenceRequired": TRUE} if "PersistenceRequired" in target.data else {}))
    click.spend()
    return True


def _hatch_young(click: EntityClick) -> bool:
    parent = click.target
    if not click.name.endswith("_spawn_egg") or egg_type(click.sim, click.stack) != parent.type:
        return False
    if has_young := "ForcedAge" in parent.data or "IsBaby" in parent.data:
        bring_forth(click, parent.type, parent.pos, 0.0, {"Age": NEWBORN_AGE, "IsBaby": TRUE})
        click.spend()
    return has_young


def _use_frame(click: EntityClick) -> bool:
    frame = click.target
    if frame.data["Fixed"] or not (click.stack or "Item" in frame.data):
        return False
    if "Item" in frame.data:
        frame.update(ItemRotation=Byte((frame.data["ItemRotation"] + 1) % 8))
        click.sound(f"entity.{click.kind}.rotate_item")
    else:
        frame.update(Item=click.one())
        click.sound(f"entity.{click.kind}.add_item")
        click.spend()
    return True


def _dress_stand(click: EntityClick) -> bool:
    """An empty hand takes what it points at, or without a point the first thing that the stand has."""
    stand, data, gear = click.target, click.target.data, worn(click.target)
    if data.get("Marker") or click.name == "name_tag":
        return False
    if click.stack:
        slot = equipment_slot(click.sim, click.stack)
        slot = slot if slot in _STAND_BITS else "mainhand"
        if slot.endswith("hand") and not data["ShowArms"]:
            raise Refused("The armour stand has no arms to hold that")
    else:
        height = click.point and (click.point[1] - stand.pos[1]) * (2 if data["Small"] else 1)
        pointed = [slot for slot, (low, top) in _STAND_HEIGHTS.items() if height is None or low <= height < top]
        if (slot := next((slot for slot in (*pointed, "mainhand", "offhand") if slot in gear), "")) == "":
            return False
    old = gear.get(slot)
    if data["DisabledSlots"] >> _STAND_BITS[slot] & (1 | 1 << (_NO_TAKING if old else _NO_PUTTING)):
        raise Refused(f"The armour stand's {slot} slot is disabled")
    if old and stacks.count(click.stack) > 1:
        return False
    WornSlot(click.sim, stand, slot).put(click.one() if click.stack else None)
    if old:
        click.set(old)
    else:
        click.spend()
    return True


def _ignite(click: EntityClick) -> bool:
    if lights := click.holds("creeper_igniters"):
        click.target.update(ignited=TRUE)
        if click.name == "fire_charge":
            click.spend()
        else:
            click.wear()
    return lights


def _mend(click: EntityClick) -> bool:
    golem = click.target
    if mends := click.name == "iron_ingot" and golem.data["Health"] < max_health(click.sim, golem):
        heal(click.sim, golem, 25)
        click.sound("entity.iron_golem.repair")
        click.spend()
    return mends


def _cure(click: EntityClick) -> bool:
    sim, zombie = click.sim, click.target
    if cures := click.name == "golden_apple" and "minecraft:weakness" in active_effects(zombie):
        ticks = sim.world.random.randint(3600, 6000)
        zombie.update(ConversionTime=ticks, ConversionPlayer=uuid_to_tag(click.player.uuid))
        clear_effects(sim, zombie, "minecraft:weakness")
        give_effect(sim, zombie, "minecraft:strength", Effect(ticks))
        click.spend()
    return cures


def _talk(click: EntityClick) -> bool:
    if click.slot == "mainhand" and not is_baby(click.target):
        click.count("talked_to_villager")
        if click.target.data.get("Offers", {}).get("Recipes"):
            menus.open_entity(click)
    return True


def _stoke(click: EntityClick) -> bool:
    cart = click.target
    if click.holds("furnace_minecart_fuel") and cart.data["Fuel"] + _FUEL_TICKS <= _MOST_FUEL:
        cart.update(Fuel=Short(cart.data["Fuel"] + _FUEL_TICKS))
        click.spend()
    if cart.data["Fuel"] > 0:
        cart.update(PushX=cart.pos[0] - click.player.pos[0], PushZ=cart.pos[2] - click.player.pos[2])
    return True


def _brush(click: EntityClick) -> bool:
    if brushes := click.name == "brush" and not is_baby(click.target):
        drop_at_entity(click.sim, click.target, [click.new("armadillo_scute")])
        click.wear(16)
    return brushes


def _not_modelled(click: EntityClick) -> NoReturn:
    raise NotModelled(f"Using {click.stack.get('id', 'an empty hand')} on {click.target.type} is not modelled")


def _not_modelled_with_items(click: EntityClick) -> bool:
    return bool(click.stack) and _not_modelled(click)


# What each type of entity tries, in order.
_USES: dict[str, tuple[Use, ...]] = table(
    {
        "interaction": (_record,),
        "item_frame glow_item_frame": (_use_frame,),
        "armor_stand": (_dress_stand,),
        "leash_knot": (leads.undo_knot,),
        "chest_minecart hopper_minecart": (menus.open_entity,),
        "furnace_minecart": (_stoke,),
        "*chest_boat *chest_raft": (mounts.get_on, menus.open_entity),
        "minecart *boat *raft": (mounts.get_on,),
        "pig strider happy_ghast nautilus zombie_nautilus": (mounts.ride_if_saddled,),
        "*horse donkey mule *llama camel camel_husk": (mounts.ride_horse,),
        "cow goat": (animals.milk,),
        "mooshroom": (animals.milk, animals.shear),
        "sheep": (animals.shear, animals.dye_sheep),
        "bogged snow_golem": (animals.shear,),
        "cat parrot wolf": (animals.handle_pet,),
        "armadillo": (_brush,),
        "creeper": (_ignite,),
        "iron_golem": (_mend,),
        "zombie_villager": (_cure,),
        "villager wandering_trader": (_talk,),
        "copper_golem dolphin piglin sulfur_cube tadpole": (_not_modelled_with_items,),
        "allay command_block_minecart": (_not_modelled,),
    }
)
