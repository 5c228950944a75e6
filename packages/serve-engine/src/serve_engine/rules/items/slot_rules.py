"""What the slots of a container accept from `loot` and from hoppers. `item` ignores these rules."""

from __future__ import annotations

from collections.abc import Callable

from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.items.fuels import burn_ticks, is_brewing_fuel
from serve_engine.rules.items.holders import BlockData, Slot
from serve_engine.rules.items.potion_recipes import is_bottle, is_ingredient
from serve_engine.rules.items.slots import container_slots
from serve_engine.rules.items.traits import is_tagged
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.state.blocks import BlockPos

_BUCKET = "minecraft:bucket"


class Container:
    """Fails if the block is none."""

    def __init__(self, sim: Simulation, dimension: str, pos: BlockPos) -> None:
        self.sim = sim
        self.slots: list[Slot] = container_slots(sim, dimension, pos)
        self.block = BlockData(sim, dimension, pos)

    def put(self, number: int, stack: Stack | None) -> bool:
        """Replace what the slot holds, if it accepts the stack."""
        return self.accepts(number, stack) and self.slots[number].set(stack)

    def insert(self, stack: Stack) -> bool:
        """Fill the slots from the first on. Tells whether any of the stack went in."""
        left, most = stacks.count(stack), stacks.max_stack_size(self.sim, stack)
        for number, slot in enumerate(self.slots):
            there = slot.get()
            added = min(left, most - stacks.count(there)) if there is None or stacks.same_kind(there, stack) else 0
            if added > 0 and self.accepts(number, stacks.with_count(stack, left)):
                slot.set(stacks.with_count(stack, stacks.count(there) + added))
                left -= added
        return left < stacks.count(stack)

    def accepts(self, number: int, stack: Stack | None) -> bool:
        rule = _RULES.get(self.block.type or "")
        return rule is None or rule(self, number, stack or {"id": stacks.AIR})


def _furnace(furnace: Container, number: int, stack: Stack) -> bool:
    """Its slots are for what cooks, for fuel or one empty bucket, and for the result."""
    if number != 1:
        return number == 0
    if stack["id"] == _BUCKET:
        return (furnace.slots[1].get() or {}).get("id") != _BUCKET
    return burn_ticks(furnace.sim, stack) > 0


def _brewing_stand(stand: Container, number: int, stack: Stack) -> bool:
    """Its slots are for three bottles, the ingredient and fuel."""
    if number < 3:
        return is_bottle(stand.sim, stack) and stand.slots[number].get() is None
    return is_ingredient(stand.sim, stack) if number == 3 else is_brewing_fuel(stand.sim, stack)


def _bookshelf(shelf: Container, number: int, stack: Stack) -> bool:
    is_one_book = stacks.count(stack) == 1 and is_tagged(shelf.sim, stack, "bookshelf_books")
    return is_one_book and shelf.slots[number].get() is None


def _jukebox(jukebox: Container, number: int, stack: Stack) -> bool:
    plays = stacks.has(stack, "minecraft:jukebox_playable", stack["id"].startswith("minecraft:music_disc"))
    return plays and jukebox.slots[number].get() is None


def _crafter(crafter: Container, number: int, _: Stack) -> bool:
    """It spreads its items: a stack grows only when no later slot is empty or has fewer of the same."""
    disabled, there = crafter.block.data["disabled_slots"], crafter.slots[number].get()
    if number in disabled or there is None:
        return number not in disabled
    later = [slot.get() for index, slot in enumerate(crafter.slots) if index > number and index not in disabled]
    return stacks.count(there) < stacks.max_stack_size(crafter.sim, there) and all(
        other and not (stacks.same_kind(other, there) and stacks.count(other) < stacks.count(there)) for other in later
    )


_RULES: dict[str, Callable[[Container, int, Stack], bool]] = {
    **dict.fromkeys(("minecraft:furnace", "minecraft:blast_furnace", "minecraft:smoker"), _furnace),
    "minecraft:brewing_stand": _brewing_stand,
    "minecraft:chiseled_bookshelf": _bookshelf,
    "minecraft:crafter": _crafter,
    "minecraft:jukebox": _jukebox,
}
