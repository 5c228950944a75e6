"""The ways in which saved NBT holds a stack, each behind the same two methods."""

from __future__ import annotations

from collections.abc import Callable
from typing import Protocol

from msgspec import Struct

from mcf_lang.game import Game
from mcf_lang.nbt import Byte, Compound, Tag
from serve_engine.rules.blocks.block_entities import block_entity_type, stored_data
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.equipment import OLD_PLAYER_SLOTS, without_slot, worn
from serve_engine.rules.items.recipes import COOKING, cooking_ticks
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import PLAYER, Entity

_OLD_ROWS = {"HandItems": ("mainhand", "offhand"), "ArmorItems": ("feet", "legs", "chest", "head")}
_UNGUARDED = ("mainhand", "offhand", "head")


class Slot(Protocol):
    def get(self) -> Stack | None: ...

    def set(self, stack: Stack | None) -> bool:
        """False if the slot refuses it. An empty stack must be given as None."""


class Holder(Protocol):
    @property
    def data(self) -> Compound: ...

    def update(self, **fields: Tag | None) -> None: ...


class ListSlot(Struct, frozen=True, gc=False):
    """An entry with a `Slot` key, in a list such as `Items`."""

    holder: Holder
    key: str
    number: int

    def get(self) -> Stack | None:
        number = self.number
        for item in self.holder.data.get(self.key, ()):
            if item["Slot"] == number:
                return without_slot(item)
        return None

    def set(self, stack: Stack | None) -> bool:
        items = [item for item in self.holder.data.get(self.key, ()) if item["Slot"] != self.number]
        if stack:
            items.append({**stack, "Slot": Byte(self.number)})
            items.sort(key=lambda item: item["Slot"] & 255)
        self.holder.update(**{self.key: items})
        return True


class FieldSlot:
    """A field that holds one stack. `only` tests an item's id, and `single` cuts the count to one."""

    def __init__(
        self,
        entity: Entity,
        key: str,
        *,
        hidden: bool = False,
        single: bool = False,
        only: Callable[[str], bool] | None = None,
    ) -> None:
        self._entity, self._key, self._hidden, self._single, self._only = entity, key, hidden, single, only

    def get(self) -> Stack | None:
        return (self._entity.hidden if self._hidden else self._entity.data).get(self._key)

    def set(self, stack: Stack | None) -> bool:
        if stack and self._only and not self._only(stack["id"]):
            return False
        update = self._entity.update_hidden if self._hidden else self._entity.update
        update(**{self._key: stacks.with_count(stack, 1) if stack and self._single else stack})
        return True


class PackedSlot:
    """A villager's pocket. Its NBT leaves out the gaps, so those are remembered beside it."""

    def __init__(self, mob: Entity, index: int, size: int) -> None:
        self._mob, self._index, self._size = mob, index, size

    def _row(self) -> list[Stack]:
        saved, row = self._mob.data.get("Inventory", []), self._mob.hidden.get("pockets", [])
        return [*(row if [stack for stack in row if stack] == saved else saved), *[{}] * self._size][: self._size]

    def get(self) -> Stack | None:
        return self._row()[self._index] or None

    def set(self, stack: Stack | None) -> bool:
        row = self._row()
        row[self._index] = stack or {}
        self._mob.update(Inventory=[stack for stack in row if stack])
        self._mob.update_hidden(pockets=row)
        return True


class ChestSlot:
    """The chest that a donkey or llama carries."""

    def __init__(self, animal: Entity, chest: Stack) -> None:
        self._animal, self._chest = animal, chest

    def get(self) -> Stack | None:
        return self._chest if self._animal.data["ChestedHorse"] else None

    def set(self, stack: Stack | None) -> bool:
        if stack and stack["id"] != self._chest["id"]:
            return False
        self._animal.update(ChestedHorse=Byte(bool(stack)), Items=self._animal.data.get("Items", []) if stack else None)
        return True


def equipment_slot(sim: Simulation, stack: Stack) -> str:
    """Where the stack can be worn, or an empty string."""
    if not sim.game.at_least("1.21.2"):
        return sim.game.items[stack["id"]].equipment_slot
    return str((stacks.component(sim, stack, "minecraft:equippable") or {}).get("slot", ""))


class WornSlot:
    """The hands and the head take anything; the other slots only what is made for them."""

    __slots__ = ("_entity", "_name", "_sim")

    def __init__(self, sim: Simulation, entity: Entity, name: str) -> None:
        self._sim, self._entity, self._name = sim, entity, name

    def get(self) -> Stack | None:
        return worn(self._entity).get(self._name)

    def _takes(self, stack: Stack) -> bool:
        if self._name in _UNGUARDED:
            return True
        if self._name in ("body", "saddle") and self._entity.type == "minecraft:armor_stand":
            return False
        if self._name == "body" and self._entity.type == PLAYER and not self._sim.game.at_least("1.21.5"):
            return False
        return equipment_slot(self._sim, stack) == self._name

    def set(self, stack: Stack | None) -> bool:
        return (stack is None or self._takes(stack)) and self.put(stack)

    def put(self, stack: Stack | None) -> bool:
        """Whether or not it is made for the slot."""
        entity, name = self._entity, self._name
        if self._sim.game.at_least("1.21.5"):
            others = {slot: item for slot, item in entity.data.get("equipment", {}).items() if slot != name}
            entity.update(equipment={**others, name: stack} if stack else others or None)
        elif entity.type == PLAYER:
            return name not in OLD_PLAYER_SLOTS or ListSlot(entity, "Inventory", OLD_PLAYER_SLOTS[name]).set(stack)
        elif name == "body":
            entity.update(body_armor_item=stack)
        else:
            key, names = next(row for row in _OLD_ROWS.items() if name in row[1])
            row = zip(names, entity.data[key], strict=True)
            entity.update(**{key: [stack or {} if slot == name else item for slot, item in row]})
        return True


class BlockData:
    """A container's NBT, written as an entity's is."""

    def __init__(self, sim: Simulation, dimension: str, pos: BlockPos) -> None:
        self.sim, self.dimension, self.pos = sim, dimension, pos
        self.type = block_entity_type(sim.game, sim.world.blocks[dimension].get(*pos))

    @property
    def data(self) -> Compound:
        stored = self.type and self.sim.world.block_entities.rows.get((self.dimension, self.pos))
        return stored or stored_data(self.sim, self.dimension, self.pos) or {}

    def update(self, **fields: Tag | None) -> None:
        if self.type == "minecraft:shulker_box" and fields.get("Items") == []:
            fields["Items"] = None
        data = {key: tag for key, tag in (self.data | fields).items() if tag is not None}
        self.sim.world.block_entities[self.dimension, self.pos] = data

    def set_numbers(self, numbers: dict[str, int]) -> None:
        """Each keeps the type of its field. Nothing is written if all are as they were."""
        data = self.data
        if changed := {key: type(data[key])(value) for key, value in numbers.items() if data[key] != value}:
            self.update(**changed)

    def set_property(self, name: str, on: bool) -> None:
        blocks = self.sim.world.blocks
        state = blocks[self.dimension].get(*self.pos)
        if name in state.properties:
            changed = blocks.palette.state(state.id, {**state.properties, name: str(on).lower()})
            blocks[self.dimension].set(*self.pos, changed)

    def slots(self, size: int) -> list[Slot]:
        return [ContainerSlot(self, number) for number in range(size)]


def furnace_keys(game: Game) -> tuple[str, str, str, str]:
    """The fields for the ticks of fuel that are left and that it began with, and those of cooking done and needed."""
    if game.at_least("1.21.4"):
        return "lit_time_remaining", "lit_total_time", "cooking_time_spent", "cooking_total_time"
    return "BurnTime", "", "CookTime", "CookTimeTotal"


_SINGLE_KEYS: dict[str | None, str] = {"minecraft:decorated_pot": "item", "minecraft:jukebox": "RecordItem"}


class ContainerSlot(Struct, frozen=True, gc=False):
    block: BlockData
    number: int

    def get(self) -> Stack | None:
        key = _SINGLE_KEYS.get(self.block.type)
        return self.block.data.get(key) if key else ListSlot(self.block, "Items", self.number).get()

    def set(self, stack: Stack | None) -> bool:
        block = self.block
        if key := _SINGLE_KEYS.get(block.type):
            block.update(**{key: stack})
            block.set_property("has_record", stack is not None)
            return True
        if block.type == "minecraft:chiseled_bookshelf":
            if stack and stack["id"] not in block.sim.tag("item", "minecraft:bookshelf_books"):
                return True  # The game reports a success, and the shelf stays as it was.
            block.update(last_interacted_slot=self.number)
            block.set_property(f"slot_{self.number}_occupied", stack is not None)
        if (
            self.number == 0
            and block.type in COOKING
            and not (stack and (old := self.get()) and stacks.same_kind(old, stack))
        ):
            _, _, cooked, total = furnace_keys(block.sim.game)
            block.set_numbers({cooked: 0, total: cooking_ticks(block.sim, COOKING[block.type], stack)})
        if stack and stacks.count(stack) > (most := stacks.max_stack_size(block.sim, stack)):
            stack = stacks.with_count(stack, most)
        return ListSlot(block, "Items", self.number).set(stack)
