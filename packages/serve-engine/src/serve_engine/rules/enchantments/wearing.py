"""What enchantments do while they are held or worn: `attributes`, `tick` and `location_changed`.

An entity with enchanted gear has the hidden field "enchanted": its `gear` and its `block` at the last tick, and for
each slot the `active` location effects, as "id index".
"""

from __future__ import annotations

from collections.abc import Mapping

from mcf_lang.nbt import Compound
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.core.spectators import is_spectator
from serve_engine.rules.enchantments.definitions import enchantments_on
from serve_engine.rules.enchantments.moments import apply_effect, run_effects
from serve_engine.rules.enchantments.occasions import EnchantedItem, Occasion, context_of
from serve_engine.rules.entities.attributes import Modifier
from serve_engine.rules.entities.enchanted_values import Landed, enchanted_gear
from serve_engine.rules.entities.equipment_modifiers import ModifiersAsked, renew_modifiers
from serve_engine.rules.entities.status import ticks_lived
from serve_engine.rules.players.game_modes import SpectatingChanged
from serve_engine.state.entities import Entity


def add_modifiers(sim: Simulation, asked: ModifiersAsked) -> None:
    active = _memory(asked.entity).get("active", {})
    worn = list(enchantments_on(sim, asked.gear))
    if not sim.game.at_least("1.21"):  # Only the best piece counted.
        worn = list({each.id: each for each in sorted(worn, key=lambda each: each.level)}.values())
    for each in worn:
        effects = list(each.definition.attributes)
        for index, conditional in enumerate(each.definition.entity_effects.get("location_changed", ())):
            if f"{each.id} {index}" in active.get(each.slot, ()):
                effects += conditional.modifiers
        for attribute, id, amount, operation in effects:
            asked.modifiers.append((attribute, f"{id}/{each.slot}", Modifier(amount(each.level), operation)))


def tick_enchantments(sim: Simulation, entity: Entity) -> bool:
    """Whether it needs the next tick."""
    gear = enchanted_gear(sim, entity)
    ticking = {each.slot: each.stack for each in enchantments_on(sim, gear) if "tick" in each.definition.entity_effects}
    for slot, stack in ticking.items():
        run_effects(sim, "tick", EnchantedItem(stack, entity, slot), slot, context_of(sim, entity))
    block = list(block_of(entity.pos))
    last_block = _memory(entity).get("block", block if ticks_lived(sim, entity) > 1 else None)
    if block != last_block and entity.data["Health"] > 0 and not is_spectator(entity):
        _change_location(sim, entity, enchanted_gear(sim, entity))
    gear, memory = enchanted_gear(sim, entity), _memory(entity)
    changed = {slot: stack for slot, stack in gear.items() if stack != memory.get("gear", {}).get(slot)}
    active = {slot: it for slot, it in memory.get("active", {}).items() if slot in gear and slot not in changed}
    _remember(sim, entity, {"gear": gear, "block": block, "active": active} if gear else {})
    _change_location(sim, entity, changed)
    return bool(ticking)


def on_landing(sim: Simulation, event: Landed) -> None:
    _change_location(sim, event.entity, enchanted_gear(sim, event.entity))


def on_spectating_changed(sim: Simulation, event: SpectatingChanged) -> None:
    player = event.player
    if not is_spectator(player):
        queued: list[tuple[str, Source]] = []
        _change_location(sim, player, enchanted_gear(sim, player), queued)
        for function, source in queued:
            sim.runner.call(function, source)
    elif memory := _memory(player):
        _remember(sim, player, memory | {"active": {}})


def _change_location(
    sim: Simulation, entity: Entity, gear: Mapping[str, Compound], queued: list[tuple[str, Source]] | None = None
) -> None:
    before = _memory(entity).get("active", {})
    active = {slot: it for slot, it in before.items() if slot not in gear}
    for each in enchantments_on(sim, gear):
        for index, conditional in enumerate(each.definition.entity_effects.get("location_changed", ())):
            context, name = context_of(sim, entity), f"{each.id} {index}"
            context.level, context.active = each.level, name in before.get(each.slot, ())
            if conditional.holds(context):
                active.setdefault(each.slot, []).append(name)
                item = EnchantedItem(each.stack, entity, each.slot)
                apply_effect(conditional, Occasion(sim, each.level, item, entity, entity.pos, queued))
    if active != before:
        _remember(sim, entity, _memory(entity) | {"active": active})


def _memory(entity: Entity) -> Compound:
    memory: Compound = entity.hidden.get("enchanted", {})
    return memory


def _remember(sim: Simulation, entity: Entity, memory: Compound) -> None:
    before = _memory(entity)
    if memory != before and entity.present:
        entity.update_hidden(enchanted=memory or None)
        if memory.get("active") != before.get("active"):
            renew_modifiers(sim, entity)
