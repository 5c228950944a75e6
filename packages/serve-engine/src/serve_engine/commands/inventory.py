"""Giving, clearing and enchanting."""

from __future__ import annotations

from mcf_lang.arguments.values import ItemInput, ItemPredicate
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, NothingToDo, ResourceMissing
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.names import entity_name, names_of
from serve_engine.rules.items import inventory, slots
from serve_engine.rules.items.shown_gifts import note_gift
from serve_engine.rules.nbt import stacks
from serve_engine.rules.selectors import EntityQuery, targets_or_self
from serve_engine.rules.triggers.firing import notice_inventories
from serve_engine.state.entities import Entity

_MAX_STACKS = 100


@command("give <targets> <item> [<amount>]")
def give(sim: Simulation, targets: EntityQuery, item: ItemInput, amount: int = 1) -> Action:
    one = stacks.from_input(sim, item)
    size = stacks.max_stack_size(sim, one)

    def run(source: Source) -> int:
        players = targets.require(source)
        if amount > size * _MAX_STACKS:
            # The game complains, yet the command counts as a success.
            sim.output.warn(CommandFailed.code, f"give hands out at most {size * _MAX_STACKS:,} {item.id} at once")
            return 0
        for player in players:
            for done in range(0, amount, size):
                inventory.give_or_drop(sim, player, stacks.with_count(one, min(size, amount - done)))
            note_gift(sim, player, one)
        if source.feedback is not None:
            source.tell(f"{names_of(sim, players)} received {amount} {item.id}")
        notice_inventories(sim, players)
        return len(players)

    return run


@command("clear [<targets> [<item> [<limit>]]]")
def clear(
    sim: Simulation, targets: EntityQuery | None = None, item: ItemPredicate | None = None, limit: int | None = None
) -> Action:
    from serve_engine.rules.predicates.item_predicates import command_test

    accepts = command_test(sim, item or ItemPredicate(None, False))

    def run(source: Source) -> int:
        players = targets_or_self(targets, source, players=True)
        total = sum(inventory.clear(sim, player, accepts, limit) for player in players)
        if not total:
            raise NothingToDo(f"{names_of(sim, players)} had no {'matching ' if item else ''}items")
        if source.feedback is not None:
            source.tell(f"{names_of(sim, players)} {'had' if limit == 0 else 'lost'} {counted(total, 'item')}")
        notice_inventories(sim, players)
        return total

    return run


@command("enchant <targets> <id> [<level>]")
def enchant(sim: Simulation, targets: EntityQuery, id: str, level: int = 1) -> Action:
    from serve_engine.rules.loot.enchanting import go_together
    from serve_engine.rules.predicates.enchantment_levels import enchantment_facts

    facts = enchantment_facts(sim, id)
    if facts is None:
        raise ResourceMissing(f"There is no enchantment {id}")
    if level > facts.max_level:
        raise CommandFailed(f"{id} goes up to level {facts.max_level}, not {level}")

    def apply(entity: Entity) -> str | None:
        """Tells why it cannot be done."""
        stack = slots.get_item(sim, entity, "weapon.mainhand")
        if stack is None:
            return f"{names_of(sim, [entity])} holds nothing to enchant"
        if stack["id"] not in facts.supported_items:
            return f"{id} does not go on {stack['id']}"
        holder = stacks.enchantment_holder(stack)
        levels = stacks.enchantments(sim, stack, holder)
        for other in levels:
            if (present := enchantment_facts(sim, other)) and not go_together(facts, present):
                return f"{id} does not go with the {other} that {stack['id']} has"
        enchanted = stacks.with_enchantments(sim, stack, {**levels, id: level}, holder)
        slots.set_item(sim, entity, "weapon.mainhand", enchanted)
        return None

    def run(source: Source) -> int:
        refusals = {entity: apply(entity) for entity in targets.require(source)}
        enchanted = [entity for entity, refusal in refusals.items() if refusal is None]
        if not enchanted:
            (entity, refusal), *others = refusals.items()
            failure = CommandFailed(refusal)
            if others:
                raise failure.known_as("commands.enchant.failed")
            # Packs use this failure to flatten a text: the entity's name is in it as one string.
            name = plain(entity_name(sim.game, entity))
            if not sim.game.entities[entity.type].living:
                raise failure.known_as("commands.enchant.failed.entity", name)
            if slots.get_item(sim, entity, "weapon.mainhand") is None:
                raise failure.known_as("commands.enchant.failed.itemless", name)
            raise failure
        source.tell(f"The item held by {names_of(sim, enchanted)} now has {id} {level}")
        return len(enchanted)

    return run
