"""An enchantment's effect components, compiled."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from mcf_lang.nbt import Compound, Tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.resources import resolve
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.enchantments.entity_effects import entity_effect
from serve_engine.rules.enchantments.occasions import EntityEffect
from serve_engine.rules.enchantments.value_effects import ValueEffect, value_effect
from serve_engine.rules.enchantments.vanilla import vanilla_effects
from serve_engine.rules.entities.attributes import OPERATIONS
from serve_engine.rules.entities.equipment import is_in_group
from serve_engine.rules.nbt.stacks import enchantments
from serve_engine.rules.predicates.conditions import compile_condition
from serve_engine.rules.predicates.context import Test
from serve_engine.rules.predicates.enchantment_levels import enchantment_facts
from serve_engine.rules.predicates.provider_inputs import level_value

_MOMENTS = frozenset(
    {"hit_block", "location_changed", "post_attack", "post_piercing_attack", "projectile_spawned", "tick"}
)
_FLAGS = frozenset({"damage_immunity", "prevent_armor_change", "prevent_equipment_drop"})
_SOUNDS = frozenset({"crossbow_charging_sounds", "trident_sound"})
_WITHOUT_REQUIREMENTS = frozenset(
    {"attributes", "crossbow_charge_time", "trident_spin_attack_strength", *_SOUNDS, *_FLAGS - {"damage_immunity"}}
)


class AttributeEffect(NamedTuple):
    attribute: str
    id: str
    amount: Callable[[int], float]
    operation: int


class Change(NamedTuple):
    holds: Test
    apply: ValueEffect


class ConditionalEffect(NamedTuple):
    holds: Test
    run: EntityEffect
    affected: str
    modifiers: list[AttributeEffect]
    """For as long as a `location_changed` effect is active."""


@dataclass(slots=True)
class Definition:
    """Where an effect says who must be `enchanted`, its component's name ends in "/attacker" or "/victim"."""

    slots: tuple[str, ...] = ()
    attributes: list[AttributeEffect] = field(default_factory=list)
    changes: dict[str, list[Change]] = field(default_factory=dict)
    entity_effects: dict[str, list[ConditionalEffect]] = field(default_factory=dict)
    sounds: dict[str, list[Tag]] = field(default_factory=dict)
    """One for each level."""

    def add(self, component: str, effect: Field, holds: Test, affected: str = "victim") -> None:
        kind = component.partition("/")[0]
        if kind == "attributes":
            self.attributes.append(_attribute_effect(effect))
        elif kind in _SOUNDS:
            self.sounds.setdefault(kind, []).append(
                effect.value.get("end") if kind != "trident_sound" else effect.value
            )
        elif kind in _MOMENTS:
            conditional = ConditionalEffect(holds, entity_effect(effect), affected, list(_lasting(effect)))
            self.entity_effects.setdefault(component, []).append(conditional)
        else:
            apply = (lambda *_: 1.0) if kind in _FLAGS else value_effect(effect)
            self.changes.setdefault(component, []).append(Change(holds, apply))


class Enchanted(NamedTuple):
    id: str
    level: int
    definition: Definition
    slot: str
    stack: Compound


def enchantments_on(sim: Simulation, gear: Mapping[str, Compound]) -> list[Enchanted]:
    """Those that work in the slot where they are. Under the slot "", all of a stack's do."""
    return [
        Enchanted(id, level, definition, slot, stack)
        for slot, stack in gear.items()
        for id, level in enchantments(sim, stack).items()
        for definition in [_definition(sim, id)]
        if level > 0 and (not slot or any(is_in_group(slot, group) for group in definition.slots))
    ]


def _definition(sim: Simulation, id: str) -> Definition:
    def load() -> Definition:
        try:
            facts = enchantment_facts(sim, id)
            definition = (
                resolve(sim, "enchantment", id, _from_file) if sim.index.get("enchantment", id) else _own(sim, id)
            )
        except CommandFailed as error:
            sim.output.warn(error.code, str(error))
            return Definition()
        definition.slots = facts.slots if facts else ()
        return definition

    return sim.cached((Definition, id), load)


def _own(sim: Simulation, id: str) -> Definition:
    definition = Definition()
    for row in vanilla_effects(sim, id):
        definition.add(row.component, Field(sim, row.effect, id), row.holds, row.affected)
    return definition


def _from_file(enchantment: Field) -> Definition:
    definition = Definition()
    for key, listed in enchantment.default("effects", {}).members():
        component = key.removeprefix("minecraft:")
        for entry in listed.one_or_many():
            if component in _WITHOUT_REQUIREMENTS:
                definition.add(component, entry, lambda _: True)
                continue
            holds = compile_condition(entry.default("requirements", []))
            wearer = f"/{entry['enchanted'].string()}" if "enchanted" in entry.value else ""
            definition.add(component + wearer, entry["effect"], holds, entry.default("affected", "victim").string())
    return definition


def _attribute_effect(effect: Field) -> AttributeEffect:
    operation = OPERATIONS.index(effect["operation"].string())
    return AttributeEffect(
        effect["attribute"].string(), effect["id"].string(), level_value(effect["amount"]), operation
    )


def _lasting(effect: Field) -> Iterator[AttributeEffect]:
    kind = effect["type"].name()
    if kind == "attribute":
        yield _attribute_effect(effect)
    parts: Iterable[Field] = effect["effects"].elements() if kind == "all_of" else ()
    for part in parts:
        yield from _lasting(part)
