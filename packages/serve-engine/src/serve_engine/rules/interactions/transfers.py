"""Moving items between a player's inventory and the container that is open, as a shift-click does."""

from __future__ import annotations

from contextlib import suppress
from functools import partial

from mcf_lang.nbt import f32
from serve_engine.errors import CommandFailed, NotModelled
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.entities.drops import drop_experience
from serve_engine.rules.entities.enchanted_values import cannot_take_off
from serve_engine.rules.entities.potions import contents_of
from serve_engine.rules.interactions.menus import close_if_out_of_reach
from serve_engine.rules.items import slots
from serve_engine.rules.items.holders import BlockData
from serve_engine.rules.items.inventory import give
from serve_engine.rules.items.recipes import recipe_named
from serve_engine.rules.items.slot_rules import Container
from serve_engine.rules.machines.inventories import Port, insert, ports_at, take_from, vehicle_ports
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.players.crafting import recipe_used
from serve_engine.rules.players.statistics import award_statistic, criterion_of
from serve_engine.state.entities import Entity

_FURNACES = ("furnace", "blast_furnace", "smoker")
_RESULT, _BOTTLES = 2, range(3)


def take(sim: Simulation, player: Entity, slot_name: str, count: int | None) -> None:
    ports, menu = _open_ports(sim, player), player.hidden["menu"]
    number = _number(sim, slot_name, ports)
    stack = _part_of(ports[number].slot.get(), count, f"{slot_name} of the {menu['kind']}")
    moved = stacks.count(stack) - stacks.count(give(sim, player, stack))
    if not moved:
        raise CommandFailed(f"The inventory of {player.holder} is full")
    take_from(ports[number].slot, moved)
    if menu["kind"] in _FURNACES and number == _RESULT:
        award_statistic(sim, player, criterion_of("crafted", stack["id"]), moved)
        _pay_for_cooking(sim, player, BlockData(sim, menu["dimension"], tuple(menu["pos"])))
    elif menu["kind"] == "brewing_stand" and number in _BOTTLES and (potion := contents_of(sim, stack).get("potion")):
        sim.trigger(player, "minecraft:brewed_potion", potion=potion)


def put(sim: Simulation, player: Entity, slot_name: str, target: str | None, count: int | None) -> None:
    ports, kind = _open_ports(sim, player), player.hidden["menu"]["kind"]
    held = None if slot_name.startswith("enderchest") else slots.get_item(sim, player, slot_name)
    stack = _part_of(held, count, f"{slot_name} of {player.holder}")
    if slot_name.startswith("armor.") and cannot_take_off(sim, player, stack):
        raise CommandFailed(f"{player.holder} cannot take off the cursed {stack['id']}")
    if target:
        ports = [ports[_number(sim, target, ports)]]
    elif kind in _FURNACES:
        raise CommandFailed("Say where it goes: `into container.0` to cook it, or `into container.1` to burn it")
    else:
        ports.sort(key=lambda port: port.slot.get() is None)  # Stacks are topped up first.
    moved = stacks.count(stack) - stacks.count(insert(sim, ports, stack))
    if not moved:
        raise CommandFailed(f"The {kind} has no room for {stack['id']} there, or does not take it")
    slots.set_item(sim, player, slot_name, stacks.with_count(stack, stacks.count(held) - moved))


def _open_ports(sim: Simulation, player: Entity) -> list[Port]:
    if "menu" in player.hidden:
        close_if_out_of_reach(sim, player)
    if (menu := player.hidden.get("menu")) is None:
        raise CommandFailed(f"{player.holder} has no container open: `use block` or `use entity` opens one")
    if is_spectator(player):
        raise CommandFailed(f"{player.holder} is a spectator, and can only look")
    if menu["kind"] == "ender_chest":
        return [Port(slot) for number in slots.ENDER_CHEST if (slot := slots.entity_slot(sim, player, number))]
    ports = None
    if "entity" in menu:
        ports = vehicle_ports(sim, sim.world.entities.by_uuid[menu["entity"]])
    elif menu["kind"] in (*_FURNACES, "brewing_stand"):  # A hopper reaches only some of their slots.
        container = Container(sim, menu["dimension"], tuple(menu["pos"]))
        ports = [Port(slot, partial(container.accepts, number)) for number, slot in enumerate(container.slots)]
    elif slots.container_size(sim, menu["dimension"], tuple(menu["pos"])):
        ports = ports_at(level_of(sim, menu["dimension"]), tuple(menu["pos"]), "up")
    if not ports:
        raise NotModelled(f"The slots of the {menu['kind']} are not modelled. `craft` makes a recipe")
    return ports


def _number(sim: Simulation, slot_name: str, ports: list[Port]) -> int:
    number = sim.game.slots[slot_name][0]
    if not slot_name.startswith("container.") or number >= len(ports):
        raise CommandFailed(f"The open container has container.0 to container.{len(ports) - 1}, and no {slot_name}")
    return number


def _part_of(stack: Stack | None, count: int | None, where: str) -> Stack:
    if stack is None or stacks.count(stack) < (count or 0):
        raise CommandFailed(f"There is {'only ' + stacks.describe(stack) if stack else 'nothing'} in {where}")
    return stacks.with_count(stack, count) if count else stack


def _pay_for_cooking(sim: Simulation, player: Entity, furnace: BlockData) -> None:
    """For all that it has cooked since the last taking. A fraction of a point is a chance of one more."""
    used, contents = furnace.data["RecipesUsed"], furnace.data.get("Items", [])
    furnace.update(RecipesUsed={})
    for id, times in used.items():
        with suppress(CommandFailed):  # The recipe may no longer load.
            if recipe := recipe_named(sim, id):
                points, fraction = divmod(f32(times * recipe.experience), 1)
                drop_experience(sim, player, int(points) + (sim.world.random.random() < fraction))
                recipe_used(sim, player, id, contents)
