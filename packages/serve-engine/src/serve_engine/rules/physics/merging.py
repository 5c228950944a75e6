"""Items and orbs that lie together become one."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Collection, Hashable
from itertools import product
from math import floor

from mcf_lang.nbt import Short, Tag
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.kinds import ITEM, NEVER_AGES, NEVER_PICKED_UP, ORB
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.nbt import stacks
from serve_engine.state.entities import Entity

_ORB_GROUPS = 40
"""An orb merges only with those whose number in the world leaves the same remainder."""


def _can_merge(sim: Simulation, item: Entity) -> bool:
    data = item.data
    if not item.present or "Item" not in data or data["PickupDelay"] == NEVER_PICKED_UP or data["Age"] == NEVER_AGES:
        return False
    return stacks.count(data["Item"]) < stacks.max_stack_size(sim, data["Item"])


def _likeness(tag: Tag) -> Hashable:
    """Equal for equal tags, and seldom for others."""
    if isinstance(tag, dict):
        return frozenset((key, _likeness(value)) for key, value in tag.items())
    return tuple(map(_likeness, tag)) if isinstance(tag, list) else tag


def _kinds(sim: Simulation, seekers: Collection[Entity]) -> list[list[Entity]]:
    """The items near the seekers that might merge, in groups: unlike ones need not be compared in pairs."""
    ids = {item.data["Item"]["id"] for item in seekers}
    kinds: dict[Hashable, list[Entity]] = defaultdict(list)
    for item in sim.world.entities.around((it.pos for it in seekers), 1.0):
        stack = item.data.get("Item") if item.type == ITEM else None
        if stack and stack["id"] in ids and item.ticking:
            extras = stack.get("components") or stack.get("tag")
            kinds[item.dimension, stack["id"], extras and _likeness(extras)].append(item)
    found = []
    for items in kinds.values():
        counts = [stacks.count(item.data["Item"]) for item in items]
        room = stacks.max_stack_size(sim, items[0].data["Item"]) - min(counts)
        found.append([item for item, count in zip(items, counts, strict=True) if count <= room])
    return [items for items in found if len(items) > 1]


def merge_items(sim: Simulation, seekers: list[Entity]) -> None:
    """Each seeker looks half a block to each side."""
    seeking = {item for item in seekers if item.present and "Item" in item.data}
    for items in _kinds(sim, seeking):
        piles: dict[tuple[int, int, int], list[Entity]] = defaultdict(list)
        for item in items:
            x, y, z = item.pos
            piles[floor(x / 1.5), floor(y), floor(z / 1.5)].append(item)
        for item in items:
            if item in seeking and item.present:
                _gather(sim, item, piles)


def _gather(sim: Simulation, item: Entity, piles: dict[tuple[int, int, int], list[Entity]]) -> None:
    x, y, z = item.pos
    west, north = floor(x / 1.5 - 0.5), floor(z / 1.5 - 0.5)
    for cell in product((west, west + 1), range(floor(y - 0.25), floor(y + 0.25) + 1), (north, north + 1)):
        for other in piles.get(cell, ()):
            there = other.pos
            is_near = abs(there[0] - x) < 0.75 and abs(there[2] - z) < 0.75 and abs(there[1] - y) < 0.25
            if is_near and other is not item and other.present:
                _merge(sim, item, other)
                if not _can_merge(sim, item):
                    return


def _merge(sim: Simulation, item: Entity, other: Entity) -> None:
    own, theirs = item.data["Item"], other.data["Item"]
    if not stacks.same_kind(own, theirs):
        return
    total = stacks.count(own) + stacks.count(theirs)
    if item.data.get("Owner") != other.data.get("Owner") or total > stacks.max_stack_size(sim, own):
        return
    if _can_merge(sim, item) and _can_merge(sim, other):
        kept, gone = (item, other) if stacks.count(theirs) < stacks.count(own) else (other, item)
        kept.update(
            Item=stacks.with_count(own, total),
            PickupDelay=Short(max(item.data["PickupDelay"], other.data["PickupDelay"])),
            Age=Short(min(item.data["Age"], other.data["Age"])),
        )
        discard(sim, gone)


def merge_orbs(sim: Simulation, seekers: list[Entity]) -> None:
    groups: dict[tuple[int, int, str], list[Entity]] = defaultdict(list)
    for orb in sim.world.entities.by_type.get(ORB):
        groups[orb.serial % _ORB_GROUPS, orb.data["Value"], orb.dimension].append(orb)
    for orb in seekers:
        for other in groups[orb.serial % _ORB_GROUPS, orb.data["Value"], orb.dimension]:
            near = all(abs(a - b) < 1 for a, b in zip(orb.pos, other.pos, strict=True))
            if near and other is not orb and orb.present and other.present:
                age = min(orb.data["Age"], other.data["Age"])
                orb.update(Count=orb.data["Count"] + other.data["Count"], Age=Short(age))
                discard(sim, other)
