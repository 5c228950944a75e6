"""Saddling and mounting."""

from __future__ import annotations

from serve_engine.rules.core.tables import table
from serve_engine.rules.entities import riding
from serve_engine.rules.entities.body import is_baby
from serve_engine.rules.entities.drops import drop_at_entity
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.kinds import BOATS
from serve_engine.rules.entities.relations import owner
from serve_engine.rules.interactions import menus
from serve_engine.rules.interactions.clicks import EntityClick, Refused
from serve_engine.rules.items.holders import WornSlot
from serve_engine.rules.items.traits import members, trait
from serve_engine.rules.nbt.values import TRUE

_SEATS = table({"camel camel_husk": 2, "happy_ghast": 4})
_OLD_ARMOUR = table({"horse": ("_horse_armor", "ArmorItem"), "llama trader_llama": ("_carpet", "DecorItem")})


def get_on(click: EntityClick) -> bool:
    sim, player, vehicle = click.sim, click.player, click.target
    is_boat = vehicle.type in BOATS and "chest_" not in click.kind
    if click.is_sneaking or player.vehicle == vehicle.uuid:
        return False
    if len(vehicle.passengers) >= (2 if is_boat else _SEATS.get(click.kind, 1)):
        raise Refused(f"The {vehicle.type} has no free seat")
    riding.dismount(sim, player)
    riding.mount(sim, player, vehicle)
    riding.seat_riders(sim, vehicle)
    click.trigger("started_riding")
    return True


def ride_if_saddled(click: EntityClick) -> bool:
    gear = worn(click.target)
    return bool(click.target.data.get("Saddle") or "saddle" in gear or "body" in gear) and get_on(click)


def ride_horse(click: EntityClick) -> bool:
    data = click.target.data
    is_tame = data["Tame"] or click.kind.startswith("camel")
    if is_baby(click.target) or (click.stack and not is_tame):
        return False
    if is_tame and click.is_sneaking:
        return menus.open_entity(click)
    if not is_tame:
        click.sim.left_out("A wild mount is ridden. That it throws its rider or becomes tame is not modelled")
    return get_on(click)


def shear_off(click: EntityClick) -> bool:
    """From 1.21.6, shears take off a saddle, a harness or armour."""
    sim, mob = click.sim, click.target
    if click.name != "shears" or click.is_sneaking or mob.passengers or not sim.game.entities[mob.type].mob:
        return False
    for slot, stack in worn(mob).items():
        if (trait(sim, stack, "equippable") or {}).get("can_be_sheared") and sim.game.at_least("1.21.6"):
            WornSlot(sim, mob, slot).put(None)
            drop_at_entity(sim, mob, [stack])
            click.wear()
            click.trigger("player_sheared_equipment", item=stack, entity=mob)
            return True
    return False


def equip(click: EntityClick) -> bool:
    """A saddle, armour, a harness or a chest. From 1.21.5 that is anything with `equip_on_interact`."""
    sim, mob, data = click.sim, click.target, click.target.data
    is_wild = data.get("Tame") == 0 and not click.kind.startswith("camel")
    if not click.stack or is_wild or is_baby(mob):
        return False
    if click.name == "chest" and data.get("ChestedHorse") == 0:
        mob.update(ChestedHorse=TRUE, Items=[])
    elif click.name == "saddle" and not sim.game.at_least("1.21.5"):
        if data.get("Saddle") == 0:
            mob.update(Saddle=TRUE)
        elif "Tame" in data and "SaddleItem" not in data and "llama" not in click.kind:
            mob.update(SaddleItem=click.one())
        else:
            return False
    elif not sim.game.at_least("1.20.5"):
        ending, key = _OLD_ARMOUR.get(click.kind, ("?", ""))
        if key in data or not click.name.endswith(ending):
            return False
        mob.update(**{key: click.one()})
    else:
        fit = click.trait("equippable") or {}
        is_its_own = fit.get("slot") == "body" and ("Tame" in data or owner(sim, mob) is click.player)
        suits = mob.type in members(sim, "entity_type", fit.get("allowed_entities", mob.type))
        if not (suits and (fit.get("equip_on_interact") or is_its_own)) or fit["slot"] in worn(mob):
            return False
        WornSlot(sim, mob, fit["slot"]).put(click.one())
        click.sound(fit.get("equip_sound", "item.armor.equip_generic"))
    click.spend()
    return True
