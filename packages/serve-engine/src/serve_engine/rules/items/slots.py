"""Finding a slot by its number, on an entity or in a container block."""

from __future__ import annotations

from collections.abc import Iterable

from mcf_lang.game import Game
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.block_entities import block_entity_type
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.layouts import POCKET_SIZES, layout_of
from serve_engine.rules.items.holders import (
    BlockData,
    ChestSlot,
    ContainerSlot,
    FieldSlot,
    Holder,
    ListSlot,
    PackedSlot,
    Slot,
    WornSlot,
)
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.nbt.values import EQUIPMENT_SLOTS
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import PLAYER, Entity, Vector
from serve_engine.wording import coordinates

INVENTORY_SIZE = 36
EQUIPMENT = dict(zip((98, 99, 100, 101, 102, 103, 105, 106), EQUIPMENT_SLOTS, strict=True))
LOOSE = {**{500 + index: f"crafting{index}" for index in range(4)}, 499: "cursor"}
"""A player's slots that are not in the NBT, with their keys in `hidden`."""
_SINCE = {105: "1.20.5", 106: "1.21.5"}
ENDER_CHEST = range(200, 227)


def _table(rows: dict[str, int]) -> dict[str, int]:
    return {f"minecraft:{name}": size for names, size in rows.items() for name in names.split()}


_CONTAINER_SIZES = _table(
    {
        "chest trapped_chest barrel shulker_box": 27,
        "dispenser dropper crafter": 9,
        "chiseled_bookshelf": 6,
        "hopper brewing_stand": 5,
        "furnace blast_furnace smoker shelf": 3,
        "decorated_pot jukebox": 1,
    }
)
_POCKET_SIZES = _table({name: size for name, size in POCKET_SIZES.items() if name != "allay"})
_ALWAYS_WITH_CONTENTS = ("minecraft:item_frame", "minecraft:glow_item_frame", "minecraft:item_display")


class LootContainerOpened(Event, frozen=True):
    """The slots of a container that still has a loot table are about to be used."""

    holder: Holder
    slots: list[Slot]
    dimension: str
    pos: Vector


def entity_slot(sim: Simulation, entity: Entity, number: int) -> Slot | None:
    """None if the entity has no such slot."""
    if number in _SINCE and not sim.game.at_least(_SINCE[number]):
        return None  # `loot replace` counts through slots that the version has no name for.
    if entity.type == PLAYER:
        return _player_slot(sim, entity, number)
    if sim.game.entities[entity.type].living:
        if number in EQUIPMENT:
            return WornSlot(sim, entity, EQUIPMENT[number])
        if 0 <= number - 300 < (size := _POCKET_SIZES.get(entity.type, 0)):
            return PackedSlot(entity, number - 300, size)
        return _horse_slot(sim, entity, number) if "Temper" in entity.data else None
    if size := vehicle_size(entity):
        if "LootTable" in entity.data:
            hold: list[Slot] = [ListSlot(entity, "Items", index) for index in range(size)]
            sim.announce(LootContainerOpened(entity, hold, entity.dimension, entity.pos))
        return ListSlot(entity, "Items", number) if number < size else None
    if number == 0 and (sim.game.at_least("1.20.5") or entity.type in _ALWAYS_WITH_CONTENTS):
        return _contents_slot(sim.game, entity)
    return None


def _player_slot(sim: Simulation, player: Entity, number: int) -> Slot | None:
    if number < INVENTORY_SIZE:
        return ListSlot(player, "Inventory", number)
    if number == 98:
        return ListSlot(player, "Inventory", player.data["SelectedItemSlot"])
    if number in EQUIPMENT:
        return WornSlot(sim, player, EQUIPMENT[number])
    if number in ENDER_CHEST:
        return ListSlot(player, "EnderItems", number - ENDER_CHEST.start)
    if number in LOOSE and sim.game.at_least("1.20.5"):
        return FieldSlot(player, LOOSE[number], hidden=True)
    return None


def _horse_slot(sim: Simulation, horse: Entity, number: int) -> Slot | None:
    is_llama = "Strength" in horse.data
    if number == 400:
        return FieldSlot(horse, "SaddleItem", only=lambda id: id == "minecraft:saddle" and not is_llama)
    if number == 401 and is_llama:
        return FieldSlot(horse, "DecorItem", only=lambda id: id.endswith("_carpet"))
    if number == 401:
        return FieldSlot(horse, "ArmorItem", only=lambda id: id.endswith("horse_armor") and "Variant" in horse.data)
    if number == 499 and "ChestedHorse" in horse.data:
        return ChestSlot(horse, stacks.make(sim, "minecraft:chest"))
    if horse.data.get("ChestedHorse") and 0 <= number - 500 < 3 * horse.data.get("Strength", 5):
        return ListSlot(horse, "Items", number - (500 if sim.game.at_least("1.20.5") else 498))
    return None


def vehicle_size(entity: Entity) -> int:
    if entity.type == "minecraft:hopper_minecart":
        return 5
    return 27 if entity.type.endswith(("chest_minecart", "chest_boat", "chest_raft")) else 0


def _contents_slot(game: Game, entity: Entity) -> Slot | None:
    layout = layout_of(game, entity.type)
    key = next((key for key in ("Item", "item") if layout.field(key)), None)
    return FieldSlot(entity, key, single=entity.type.endswith("item_frame")) if key else None


def container_size(sim: Simulation, dimension: str, pos: BlockPos) -> int:
    """0 for a block that commands cannot put items in."""
    return _CONTAINER_SIZES.get(block_entity_type(sim.game, sim.world.blocks[dimension].get(*pos)) or "", 0)


def container_slots(sim: Simulation, dimension: str, pos: BlockPos, numbers: Iterable[int] | None = None) -> list[Slot]:
    """All, or those of the numbers that it has. Fails if the block is no container."""
    block = BlockData(sim, dimension, pos)
    size = _CONTAINER_SIZES.get(block.type or "")
    if not size:
        raise CommandFailed(f"The block at {coordinates(pos)} is not a container")
    if "LootTable" in block.data:
        sim.announce(LootContainerOpened(block, block.slots(size), dimension, centre_of(pos)))
    return block.slots(size) if numbers is None else [ContainerSlot(block, n) for n in numbers if n < size]


def get_item(sim: Simulation, entity: Entity, slot_name: str) -> Stack | None:
    slot = _named(sim, entity, slot_name)
    return slot.get() if slot else None


def set_item(sim: Simulation, entity: Entity, slot_name: str, stack: Stack | None) -> bool:
    """Whether the entity has the slot, and the slot takes the stack."""
    slot = _named(sim, entity, slot_name)
    return slot is not None and slot.set(stacks.present(stack))


def _named(sim: Simulation, entity: Entity, name: str) -> Slot | None:
    numbers = sim.game.slots.get(name)
    return entity_slot(sim, entity, numbers[0]) if numbers else None


def entity_slots(sim: Simulation, entity: Entity, name: str) -> list[Slot]:
    """Those that the entity has, of a range such as "armor.*"."""
    return [slot for number in sim.game.slots[name] if (slot := entity_slot(sim, entity, number))]


def stacks_on(sim: Simulation, entity: Entity, name: str) -> list[Stack]:
    """What a range of slots holds, in no set order, and perhaps with `Slot` keys. Packs ask this every tick."""
    numbers = sim.game.slots[name]
    if entity.type == PLAYER and numbers[0] < INVENTORY_SIZE:
        return _within(entity.data["Inventory"], numbers)
    return [stack for slot in entity_slots(sim, entity, name) if (stack := slot.get())]


def stacks_in(sim: Simulation, dimension: str, pos: BlockPos, name: str) -> list[Stack]:
    """The same for a container. Fails if the block is none."""
    data = sim.world.block_entities.rows.get((dimension, pos), {})
    if "Items" in data and container_size(sim, dimension, pos):
        return _within(data["Items"], sim.game.slots[name])
    return [stack for slot in block_slots(sim, dimension, pos, name) if (stack := slot.get())]


def _within(items: list[Stack], numbers: tuple[int, ...]) -> list[Stack]:
    """The ranges that begin below the equipment slots have no gaps."""
    first, last = numbers[0], numbers[-1]
    return [item for item in items if first <= item["Slot"] <= last]


def block_slots(sim: Simulation, dimension: str, pos: BlockPos, name: str) -> list[Slot]:
    """The same for a container. Fails if the block is none."""
    return container_slots(sim, dimension, pos, sim.game.slots[name])
