"""A hand, and the block or entity that it clicks."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from math import floor
from typing import Any, TypeVar

from mcf_lang.nbt import Compound, Tag
from mcf_lang.palette import DYES
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.core.positions import BY_YAW, beside, centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.drops import throw
from serve_engine.rules.entities.equipment import OLD_PLAYER_SLOTS, slot_name, worn
from serve_engine.rules.entities.status import has_ability
from serve_engine.rules.items import slots
from serve_engine.rules.items.inventory import carried, give
from serve_engine.rules.items.traits import is_tagged, trait
from serve_engine.rules.items.wear import wear
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.players import sounds
from serve_engine.rules.players.statistics import award_custom, award_statistic, criterion_of
from serve_engine.state.blocks import BlockPos, BlockState
from serve_engine.state.entities import Entity, Vector

T = TypeVar("T")
HANDS = ("mainhand", "offhand")


class Refused(Exception):
    """This hand can do nothing, and why. The other hand still gets its turn."""


@dataclass(slots=True)
class Hand:
    sim: Simulation
    player: Entity
    slot: str
    stack: Stack
    """As it was when the click began. An empty hand has `{}`."""
    entry: Compound | None
    """The object that held it in the player's data, which shows whether a reward has replaced it since."""

    @property
    def name(self) -> str:
        return str(self.stack.get("id", "")).removeprefix("minecraft:")

    @property
    def level(self) -> Level:
        return level_of(self.sim, self.player.dimension)

    @property
    def is_creative(self) -> bool:
        return has_ability(self.player, "instabuild")

    @property
    def is_sneaking(self) -> bool:
        return "sneaking" in self.player.hidden

    @property
    def facing(self) -> str:
        return BY_YAW[floor(self.player.yaw / 90 + 0.5) % 4]

    @property
    def dye(self) -> str | None:
        color = self.trait("dye") if self.sim.game.at_least("26.1") else self.name.removesuffix("_dye")
        return color if isinstance(color, str) and color in DYES else None

    def trait(self, name: str) -> Compound | None:
        return trait(self.sim, self.stack or None, name)

    def holds(self, tag: str) -> bool:
        return is_tagged(self.sim, self.stack or None, tag)

    def one(self) -> Stack:
        return stacks.with_count(self.stack, 1)

    def new(self, name: str) -> Stack:
        return stacks.make(self.sim, f"minecraft:{name}")

    def set(self, stack: Stack | None) -> None:
        slots.set_item(self.sim, self.player, slot_name(self.slot), stack)

    def spend(self) -> bool:
        """Take one, unless creative mode or a reward that has replaced the stack spares it."""
        now = worn(self.player).get(self.slot)
        if self.is_creative or now is None or not stacks.same_kind(now, self.stack):
            return False
        if _entry(self.player, self.slot) is not self.entry and stacks.count(now) == stacks.count(self.stack):
            return False
        self.set(stacks.with_count(now, stacks.count(now) - 1))
        return True

    def exchange(self, made: Stack) -> None:
        """One of the stack turns into something else, as a bucket does."""
        if self.is_creative:
            if not any(stacks.same_kind(made, each) for each in carried(self.player.data).values()):
                give(self.sim, self.player, made)
        elif self.spend():
            self.receive(made)

    def receive(self, stack: Stack) -> None:
        if self.slot not in worn(self.player):
            self.set(stack)
        elif left := give(self.sim, self.player, stack):
            throw(self.sim, self.player, left)

    def wear(self, points: int = 1) -> None:
        if worn(self.player).get(self.slot, {}).get("id") == self.stack["id"]:
            wear(self.sim, self.player, self.slot, points)

    def count_use(self) -> None:
        award_statistic(self.sim, self.player, criterion_of("used", self.stack["id"]))

    def count(self, custom: str) -> None:
        award_custom(self.sim, self.player, custom)

    def trigger(self, name: str, **facts: Any) -> None:
        self.sim.trigger(self.player, f"minecraft:{name}", **facts)

    def sound(self, sound: Tag, category: str = "player") -> None:
        sounds.play(self.sim, self.player.dimension, self.player.pos, sound, category)


@dataclass(slots=True)
class BlockClick(Hand):
    pos: BlockPos
    face: str
    point: Vector

    @property
    def state(self) -> BlockState:
        return self.level.get(self.pos)

    @property
    def block(self) -> str:
        return self.level.materials[self.state].name

    @property
    def kind(self) -> str:
        return self.level.materials[self.state].kind

    @property
    def front(self) -> BlockPos:
        return beside(self.pos, self.face)

    def is_on(self, name: str) -> bool:
        return self.state.properties.get(name) == "true"

    def number(self, name: str) -> int:
        return int(self.state.properties.get(name, 0))

    def change(self, **properties: object) -> None:
        self.level.set(self.pos, self.level.having_all(self.state, properties))

    def turn_into(self, name: str, **properties: object) -> None:
        """It keeps the properties that the two blocks share."""
        self.level.set(self.pos, self.level.having_all(self.level.turned_into(self.state, name), properties))

    def sound(self, sound: Tag, category: str = "block") -> None:
        sounds.play(self.sim, self.player.dimension, centre_of(self.pos), sound, category)


@dataclass(slots=True)
class EntityClick(Hand):
    target: Entity
    point: Vector | None

    @property
    def kind(self) -> str:
        return self.target.type.removeprefix("minecraft:")

    def sound(self, sound: Tag, category: str = "neutral") -> None:
        sounds.play(self.sim, self.target.dimension, self.target.pos, sound, category)


def _entry(player: Entity, slot: str) -> Compound | None:
    number = OLD_PLAYER_SLOTS.get(slot, player.data["SelectedItemSlot"])
    listed = next((item for item in player.data["Inventory"] if item["Slot"] == number), None)
    entry: Compound | None = listed or player.data.get("equipment", {}).get(slot)
    return entry


def hand_of(sim: Simulation, player: Entity, slot: str) -> Hand:
    return Hand(sim, player, slot, worn(player).get(slot, {}), _entry(player, slot))


def on_block(hand: Hand, pos: BlockPos, face: str, point: Vector) -> BlockClick:
    return BlockClick(hand.sim, hand.player, hand.slot, hand.stack, hand.entry, pos, face, point)


def on_entity(hand: Hand, target: Entity, point: Vector | None) -> EntityClick:
    return EntityClick(hand.sim, hand.player, hand.slot, hand.stack, hand.entry, target, point)


def look_up(rows: Mapping[str, T], name: str) -> T | None:
    """By the whole name, or else by a row such as "*_boat"."""
    if name in rows:
        return rows[name]
    return next((value for key, value in rows.items() if key[0] == "*" and name.endswith(key[1:])), None)


def with_either_hand(sim: Simulation, player: Entity, use: Callable[[Hand], object]) -> str | None:
    """The main hand, and then the other, until `use` answers yes. If neither does: the first reason, or ""."""
    reason = ""
    for slot in HANDS:
        try:
            if use(hand_of(sim, player, slot)):
                return None
        except Refused as refusal:
            reason = reason or str(refusal)
    return reason
