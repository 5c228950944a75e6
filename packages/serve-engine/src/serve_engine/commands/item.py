"""The commands that choose slots: `item`, and `execute if items|slots`."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from itertools import chain, cycle, repeat
from typing import NamedTuple, TypeAlias

from mcf_lang.arguments.values import Inline, ItemInput, ItemPredicate, SlotRange
from mcf_lang.game import Game
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, Test, command, condition
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.placing import require_in_world
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.resources import resolve
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.names import names_of
from serve_engine.rules.items import slots
from serve_engine.rules.items.holders import Slot
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.selectors import EntityQuery
from serve_engine.rules.triggers.firing import notice_inventories
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity
from serve_engine.wording import coordinates

Holders: TypeAlias = EntityQuery | BlockPosition
Slots: TypeAlias = SlotRange | Inline | str
Modify: TypeAlias = Callable[[Stack | None, Source], Stack | None]


class _Choice(NamedTuple):
    find: Callable[[Source], list[tuple[Entity | BlockPos, list[Slot]]]]
    """Each holder with its chosen slots."""
    name: str


def _range_name(game: Game, chosen: Slots) -> str:
    """Empty for a slot source."""
    if isinstance(chosen, SlotRange):
        return chosen.name
    return chosen if isinstance(chosen, str) and chosen in game.slots else ""


def _choose(sim: Simulation, holders: Holders, chosen: Slots) -> _Choice:
    if name := _range_name(sim.game, chosen):

        def of(holder: Entity | BlockPos, source: Source) -> list[Slot]:
            if isinstance(holder, Entity):
                return slots.entity_slots(sim, holder, name)
            return slots.block_slots(sim, source.dimension, holder, name)

    else:
        from serve_engine.rules.loot.slot_sources import slot_source
        from serve_engine.rules.predicates.context import Context

        assert not isinstance(chosen, SlotRange)
        name = chosen if isinstance(chosen, str) else "that the slot source chooses"
        select = resolve(sim, "slot_source", chosen, slot_source)

        def of(holder: Entity | BlockPos, source: Source) -> list[Slot]:
            if not isinstance(holder, Entity):
                slots.container_slots(sim, source.dimension, holder)
            context = Context.of(sim, source)
            context.container = holder
            return select(context)

    def find(source: Source) -> list[tuple[Entity | BlockPos, list[Slot]]]:
        if isinstance(holders, EntityQuery):
            return [(entity, of(entity, source)) for entity in holders.require(source)]
        pos = require_in_world(sim, source.dimension, holders(source))
        return [(pos, of(pos, source))]

    return _Choice(find, name)


def _modifier(sim: Simulation, modifier: str | Inline | None) -> Modify:
    if modifier is None:
        return lambda stack, _: stack
    from serve_engine.rules.loot.modifiers import item_modifier

    modify = item_modifier(sim, modifier)
    return lambda stack, source: modify(stack, source) if stack else None


def _write(sim: Simulation, source: Source, choice: _Choice, change: Callable[[list[Slot]], int], what: str) -> int:
    found = choice.find(source)
    if not any(chosen for _, chosen in found):
        raise CommandFailed(f"The target has no slot {choice.name}")
    counts = [(holder, change(chosen)) for holder, chosen in found]
    total = sum(count for _, count in counts)
    if not total:
        raise CommandFailed(f"The slot {choice.name} does not take {what}")
    entities = [holder for holder, count in counts if count and isinstance(holder, Entity)]
    if source.feedback is not None:
        first = counts[0][0]
        owner = names_of(sim, entities) if isinstance(first, Entity) else f"the block at {coordinates(first)}"
        source.tell(f"Put {what} in {counted(total, 'slot')} of {owner}")
    notice_inventories(sim, entities)
    return total


def _deal(mode: str, items: list[Stack | None]) -> Callable[[list[Slot]], int]:
    """When the items run out, `replace` stops, `fill` starts again and `override` empties the remaining slots."""

    def change(chosen: list[Slot]) -> int:
        supply: Iterable[Stack | None] = items
        if mode != "replace":
            supply = cycle(items) if mode == "fill" else chain(items, repeat(None))
        return sum(slot.set(stack) for slot, stack in zip(chosen, supply, strict=False))

    return change


@command("item mode=(replace|fill|override) (block|entity) <holders> <chosen> with <item> [<amount>]")
def put_item(sim: Simulation, mode: str, holders: Holders, chosen: Slots, item: ItemInput, amount: int = 1) -> Action:
    stack = stacks.with_count(stacks.from_input(sim, item), amount)
    if item.id != stacks.AIR and amount > (most := stacks.max_stack_size(sim, stack)):
        raise CommandFailed(f"{item.id} stacks up to {most}, not {amount}")
    choice, change = _choose(sim, holders, chosen), _deal(mode, [stacks.present(stack)])
    what = stacks.describe(stacks.present(stack))
    return lambda source: _write(sim, source, choice, change, what)


@command(
    "item mode=(replace|fill|override) (block|entity) <holders> <chosen> "
    "from (block|entity) <givers> <given> [<modifier>]"
)
def copy_items(
    sim: Simulation,
    mode: str,
    holders: Holders,
    chosen: Slots,
    givers: Holders,
    given: Slots,
    modifier: str | Inline | None = None,
) -> Action:
    choice, origin = _choose(sim, holders, chosen), _choose(sim, givers, given)
    modify = _modifier(sim, modifier)

    def run(source: Source) -> int:
        items = [modify(slot.get(), source) for _, found in origin.find(source) for slot in found]
        if not items:
            raise CommandFailed(f"The source has no slot {origin.name}")
        what = stacks.describe(items[0]) if len(items) == 1 else "the copied items"
        return _write(sim, source, choice, _deal(mode, items), what)

    return run


@command("item modify (block|entity) <holders> <chosen> <modifier>")
def modify_items(sim: Simulation, holders: Holders, chosen: Slots, modifier: str | Inline) -> Action:
    choice, modify = _choose(sim, holders, chosen), _modifier(sim, modifier)

    def run(source: Source) -> int:
        def change(found: list[Slot]) -> int:
            return sum(slot.set(modify(slot.get(), source)) for slot in found)

        return _write(sim, source, choice, change, "the modified item")

    return run


@condition("items (block|entity) <holders> <chosen> <predicate>")
def count_items(sim: Simulation, holders: Holders, chosen: Slots, predicate: ItemPredicate) -> Test:
    from serve_engine.rules.predicates.item_predicates import command_test

    find, name = _choose(sim, holders, chosen).find, _range_name(sim.game, chosen)
    accepts = command_test(sim, predicate)

    def held(source: Source) -> list[Stack]:
        if not name:
            return [stack for _, found in find(source) for slot in found if (stack := slot.get())]
        if isinstance(holders, EntityQuery):
            return [stack for entity in holders.require(source) for stack in slots.stacks_on(sim, entity, name)]
        pos = require_in_world(sim, source.dimension, holders(source))
        return slots.stacks_in(sim, source.dimension, pos, name)

    return lambda source: sum(map(stacks.count, filter(accepts, held(source))))


@condition("slots (block|entity) <holders> <chosen>")
def count_slots(sim: Simulation, holders: Holders, chosen: Slots) -> Test:
    find = _choose(sim, holders, chosen).find
    return lambda source: sum(len(found) for _, found in find(source))
