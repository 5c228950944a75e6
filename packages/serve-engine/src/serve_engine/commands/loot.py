"""`loot`: one of four sources of items, and one of five places to put them."""

from __future__ import annotations

from collections.abc import Callable
from itertools import chain, repeat

from mcf_lang.arguments.values import Inline, ItemInput
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.placing import require_in_world
from serve_engine.rules.coordinates import BlockPosition, Position
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.entities.names import name_of
from serve_engine.rules.items import inventory, slots
from serve_engine.rules.items.slot_rules import Container
from serve_engine.rules.loot.block_drops import block_table_id
from serve_engine.rules.loot.mob_drops import entity_table_id
from serve_engine.rules.loot.tables import has_table, loot_table_with_gaps
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.selectors import EntityQuery
from serve_engine.rules.triggers.firing import notice_inventories
from serve_engine.state.entities import PLAYER

Drops = list[Stack | None]
"""None is an empty stack."""
Draw = Callable[[Source], Drops]
# Gives what it placed: one entry for each stack and receiver, with None for a slot that it emptied.
Delivery = Callable[[Source, Drops], Drops]

_TOOL = "[<tool>|hand=(mainhand|offhand)]"
_PLACES = (
    "give <players>|insert <container>|spawn <spawn>|replace (block <container>|entity <entities>) <slot> [<count>]"
)
_SOURCES = f"loot <table>|kill <victim>|fish <table> <at> {_TOOL}|mine <at> {_TOOL}"
_HIGHEST_SLOT = 600


@command(f"loot ({_PLACES}) ({_SOURCES})")
def loot(
    sim: Simulation,
    players: EntityQuery | None = None,
    container: BlockPosition | None = None,
    spawn: Position | None = None,
    entities: EntityQuery | None = None,
    slot: str | None = None,
    count: int | None = None,
    table: str | Inline | None = None,
    victim: EntityQuery | None = None,
    at: BlockPosition | None = None,
    tool: ItemInput | None = None,
    hand: str | None = None,
) -> Action:
    draw = _kill(sim, victim) if victim else _roll(sim, table, at, _tool(sim, tool, hand))
    if slot:
        deliver = _replace(sim, container, entities, sim.game.slots[slot][0], count)
    else:
        deliver = _add(sim, players, container, spawn)

    def run(source: Source) -> int:
        placed = deliver(source, draw(source))
        if source.feedback is not None:
            source.tell(f"Placed {stacks.describe(placed[0]) if len(placed) == 1 else counted(len(placed), 'stack')}")
        return len(placed)

    return run


def _tool(sim: Simulation, tool: ItemInput | None, hand: str | None) -> Callable[[Source], Stack]:
    named = stacks.from_input(sim, tool) if tool else {}

    def held(source: Source) -> Stack:
        entity = source.require_entity()
        if not sim.game.entities[entity.type].living:
            raise CommandFailed(f"{name_of(sim, entity)} has no hands")
        return worn(entity).get(hand or "", {})

    return held if hand else lambda _: named


def _roll_own(sim: Simulation, table: str | None, context: Context, owner: str) -> Drops:
    if table is None and sim.game.at_least("1.21.2"):
        raise CommandFailed(f"{owner} has no loot table")
    return loot_table_with_gaps(sim, table)(context) if table and has_table(sim, table) else []


def _roll(
    sim: Simulation, table: str | Inline | None, at: BlockPosition | None, tool: Callable[[Source], Stack]
) -> Draw:
    roll = None if table is None else loot_table_with_gaps(sim, table)

    def draw(source: Source) -> Drops:
        context = Context.of(sim, source)
        if at:
            pos = require_in_world(sim, source.dimension, at(source))
            context.pos, context.tool = centre_of(pos), tool(source)
        if roll:
            return roll(context)
        context.block_pos = pos
        context.block = state = sim.world.blocks[source.dimension].get(*pos)
        id = block_table_id(state)
        return _roll_own(sim, id if has_table(sim, id) else None, context, state.id)

    return draw


def _kill(sim: Simulation, victim: EntityQuery) -> Draw:
    def draw(source: Source) -> Drops:
        target, killer = victim.one(source), source.entity
        context = Context(sim, source.pos, source.dimension, {"this": target}, damage_type="minecraft:magic")
        if killer:
            roles = ("attacker", "direct_attacker", "attacking_player")
            context.entities |= dict.fromkeys(roles if killer.type == PLAYER else roles[:2], killer)
        if not sim.game.entities[target.type].living:
            raise CommandFailed(f"{name_of(sim, target)} has no loot table")
        return _roll_own(sim, entity_table_id(target), context, target.type)

    return draw


def _container(sim: Simulation, source: Source, pos: BlockPosition) -> Container:
    return Container(sim, source.dimension, require_in_world(sim, source.dimension, pos(source)))


def _add(
    sim: Simulation, players: EntityQuery | None, container: BlockPosition | None, spawn: Position | None
) -> Delivery:
    def deliver(source: Source, drops: Drops) -> Drops:
        if container:
            block = _container(sim, source, container)
            return [stack for stack in drops if stack and block.insert(stack)]
        if spawn:
            for stack in filter(None, drops):
                drop(sim, source.dimension, spawn(source), stack)
            return drops
        receivers = players.require(source) if players else []
        # What does not fit is lost, unlike with `give`, and a stack counts only if all of it went in.
        offers = [(player, stack) for stack in drops if stack for player in receivers]
        given: Drops = [stack for player, stack in offers if inventory.give(sim, player, stack) is None]
        notice_inventories(sim, receivers)
        return given

    return deliver


def _replace(
    sim: Simulation, container: BlockPosition | None, entities: EntityQuery | None, first: int, count: int | None
) -> Delivery:
    def deliver(source: Source, drops: Drops) -> Drops:
        numbers = range(first, min(first + (len(drops) if count is None else count), _HIGHEST_SLOT))
        wanted = list(zip(numbers, chain(drops, repeat(None)), strict=False))
        if container:
            block = _container(sim, source, container)
            size = len(block.slots)
            placed = [stack for number, stack in wanted if number < size and block.put(number, stack)]
            if first >= size or numbers.stop > size:
                raise CommandFailed(f"The container has no slot {max(first, size)}")
            return placed
        targets = entities.require(source) if entities else []
        placed = [
            stack
            for entity in targets
            for number, stack in wanted
            if (slot := slots.entity_slot(sim, entity, number)) and slot.set(stack)
        ]
        notice_inventories(sim, targets)
        return placed

    return deliver
