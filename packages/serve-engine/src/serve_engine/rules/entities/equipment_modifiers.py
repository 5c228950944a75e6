"""The attribute modifiers that come from equipment and stance. The game renews them on a tick and never saves them."""

from __future__ import annotations

from collections.abc import Iterator

from mcf_lang import schema
from mcf_lang.game import Game, load_game, namespaced
from mcf_lang.nbt import Compound, f32
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import ADD, MULTIPLY_TOTAL, Modifier, read_modifier
from serve_engine.rules.entities.enchanted_values import only_enchanted
from serve_engine.rules.entities.equipment import is_in_group, worn
from serve_engine.rules.nbt.stacks import component
from serve_engine.state.entities import Entity

_COMPONENT = "minecraft:attribute_modifiers"


class ModifiersAsked(Event, frozen=True):
    """A listener appends the attribute, the id and the modifier of each that the enchanted gear gives."""

    entity: Entity
    gear: dict[str, Compound]
    modifiers: list[tuple[str, str, Modifier]]


def renew_modifiers(sim: Simulation, entity: Entity) -> bool:
    """Tells whether the entity has enchanted gear."""
    modifiers: Compound = {}
    found, enchanted = list(_of_stance(sim.game, entity)), None
    if gear := worn(entity):
        found[:0] = _of_equipment(sim, gear)
        if enchanted := only_enchanted(sim, gear):
            sim.announce(ModifiersAsked(entity, enchanted, found))
    for attribute, id, modifier in found:
        modifiers.setdefault(attribute, {})[id] = {"amount": modifier.amount, "operation": modifier.operation}
    if modifiers != entity.hidden.get("modifiers", {}):
        entity.update_hidden(modifiers=modifiers or None)
    return bool(enchanted)


def _of_stance(game: Game, entity: Entity) -> Iterator[tuple[str, str, Modifier]]:
    found = []
    if entity.hidden.get("sprinting"):
        found.append(("movement_speed", "sprinting", Modifier(f32(0.3), MULTIPLY_TOTAL)))
    if entity.hidden.get("sneaking"):
        found.append(("waypoint_transmit_range", "waypoint_transmit_range_crouch", Modifier(-1.0, MULTIPLY_TOTAL)))
    if entity.data.get("playerGameType") == 1:
        found.append(("block_interaction_range", "creative_mode_block_range", Modifier(0.5, ADD)))
        found.append(("entity_interaction_range", "creative_mode_entity_range", Modifier(2.0, ADD)))
    for name, id, modifier in found:
        if attribute := game.attribute(name):
            yield attribute.id, f"minecraft:{id}", modifier


def _of_equipment(sim: Simulation, gear: dict[str, Compound]) -> Iterator[tuple[str, str, Modifier]]:
    for slot, stack in gear.items():
        for entry in _entries(sim, stack):
            group = entry.get("slot", entry.get("Slot", "any"))
            attribute = entry.get("type", entry.get("AttributeName"))
            if is_in_group(slot, str(group)) and type(attribute) is str and (read := read_modifier(sim, entry)):
                yield namespaced(attribute), *read


def _entries(sim: Simulation, stack: Compound) -> list[Compound]:
    if sim.game.at_least("1.20.5"):
        entries = component(sim, stack, _COMPONENT)
    elif (entries := stack.get("tag", {}).get("AttributeModifiers")) is None:
        # Items had the same modifiers before those became a component.
        later = load_game("1.20.5")
        defaults = schema.schemas(later).item_defaults
        entries = defaults.component(stack["id"], _COMPONENT) if stack["id"] in later.items else None
    if type(entries) is dict:
        entries = entries.get("modifiers")
    return [entry for entry in entries if type(entry) is dict] if type(entries) is list else []
