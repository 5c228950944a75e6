"""Containers as hoppers and droppers see them: from one side, and a double chest as one."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from functools import partial
from typing import NamedTuple

from serve_engine.rules.blocks.behaviours.joining import chest_halves
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.nearby import touching
from serve_engine.rules.items.fuels import compost_chance
from serve_engine.rules.items.holders import Slot
from serve_engine.rules.items.recipes import COOKING
from serve_engine.rules.items.slot_rules import Container
from serve_engine.rules.items.slots import container_size, entity_slot, vehicle_size
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity

_FULL_COMPOSTER, RIPE_COMPOSTER = 7, 8
_FURNACE_SLOTS = {"up": (0,), "down": (2, 1), "side": (1,)}
_BREWING_SLOTS = {"up": (3,), "down": (0, 1, 2, 3), "side": (0, 1, 2, 4)}


def _anything(_: Stack) -> bool:
    return True


class Port(NamedTuple):
    """A slot that can be reached from outside."""

    slot: Slot
    takes: Callable[[Stack], bool] = _anything
    gives: Callable[[Stack], bool] = _anything


def vehicle_ports(sim: Simulation, vehicle: Entity) -> list[Port]:
    return [Port(slot) for number in range(vehicle_size(vehicle)) if (slot := entity_slot(sim, vehicle, number))]


def ports_at(level: Level, pos: BlockPos, side: str) -> list[Port] | None:
    """Of the block or the vehicle there, reached through that side of it. None if there is no container."""
    sim, state = level.sim, level.get(pos)
    if state.id == "minecraft:composter":
        composter = _Composter(level, pos, side)
        return [Port(composter, composter.takes)]
    if container_size(sim, level.dimension, pos):
        places = chest_halves(level, pos)
        return [port for place in places for port in _block_ports(Container(sim, level.dimension, place), side)]
    holders = [type for type in sim.world.entities.by_type.groups if "chest_" in type or "hopper_" in type]
    vehicles = touching(sim, level.dimension, (*pos, pos[0] + 1, pos[1] + 1, pos[2] + 1), holders) if holders else []
    return vehicle_ports(sim, sim.world.random.choice(vehicles)) if vehicles else None


def _block_ports(container: Container, side: str) -> list[Port]:
    kind = container.block.type
    numbers: Iterable[int] = range(len(container.slots))
    only: dict[int, tuple[str, ...]] = {}
    if kind in COOKING:
        numbers, only = _FURNACE_SLOTS.get(side, _FURNACE_SLOTS["side"]), {1: ("bucket", "water_bucket")}
    elif kind == "minecraft:brewing_stand":
        numbers, only = _BREWING_SLOTS.get(side, _BREWING_SLOTS["side"]), {3: ("glass_bottle",)}

    def takes(number: int, stack: Stack) -> bool:
        is_nested = kind == "minecraft:shulker_box" and stack["id"].endswith("shulker_box")
        return not is_nested and container.accepts(number, stack)

    def gives(number: int, stack: Stack) -> bool:
        return number not in only or stack["id"].removeprefix("minecraft:") in only[number]

    return [Port(container.slots[number], partial(takes, number), partial(gives, number)) for number in numbers]


class _Composter:
    """It takes scraps from above, and gives bone meal below."""

    def __init__(self, level: Level, pos: BlockPos, side: str) -> None:
        self._level, self._pos, self._side = level, pos, side
        self._filled = int(level.get(pos).properties["level"])

    def takes(self, stack: Stack) -> bool:
        return self._side == "up" and self._filled < _FULL_COMPOSTER and compost_chance(self._level.sim, stack) > 0

    def get(self) -> Stack | None:
        is_ready = self._side == "down" and self._filled == RIPE_COMPOSTER
        return stacks.make(self._level.sim, "minecraft:bone_meal") if is_ready else None

    def set(self, stack: Stack | None) -> bool:
        level = self._level
        if stack is None or not self._filled or level.sim.world.random.random() < compost_chance(level.sim, stack):
            level.set(self._pos, level.having(level.get(self._pos), "level", self._filled + 1 if stack else 0))
        return True


def take_from(slot: Slot, count: int = 1) -> Stack | None:
    """Returns what is left."""
    stack = slot.get()
    left = stack and stacks.present(stacks.with_count(stack, stacks.count(stack) - count))
    slot.set(left)
    return left


def insert(sim: Simulation, ports: list[Port], stack: Stack) -> Stack | None:
    """Returns what did not fit."""
    left, most = stacks.count(stack), stacks.max_stack_size(sim, stack)
    for port in ports:
        there = port.slot.get()
        added = min(left, most - stacks.count(there)) if there is None or stacks.same_kind(there, stack) else 0
        if added > 0 and port.takes(stacks.with_count(stack, added)):
            port.slot.set(stacks.with_count(stack, stacks.count(there) + added))
            left -= added
            if not left:
                return None
    return stacks.with_count(stack, left)


def move_one(sim: Simulation, source: list[Port], target: list[Port]) -> bool:
    """Of the first stack that fits."""
    for port in source:
        stack = port.slot.get()
        if stack and port.gives(stack) and insert(sim, target, stacks.with_count(stack, 1)) is None:
            take_from(port.slot)
            return True
    return False
