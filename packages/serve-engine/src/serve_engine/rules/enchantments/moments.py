"""The effects that follow a blow, a hit on a block and a shot."""

from __future__ import annotations

from serve_engine.errors import CommandFailed
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.enchantments.definitions import ConditionalEffect, enchantments_on
from serve_engine.rules.enchantments.occasions import EnchantedItem, Occasion, context_of
from serve_engine.rules.entities.damage_sources import Damage
from serve_engine.rules.entities.enchanted_values import (
    Attacked,
    BlockHit,
    Pierced,
    ProjectileSpawned,
    enchanted,
    enchanted_gear,
)
from serve_engine.rules.entities.kinds import ARROWS, TRIDENT
from serve_engine.rules.entities.relations import origin
from serve_engine.rules.nbt import stacks
from serve_engine.rules.predicates.context import Context
from serve_engine.state.entities import Entity


def apply_effect(conditional: ConditionalEffect, occasion: Occasion) -> None:
    """An effect that cannot be done does not undo what set it off."""
    try:
        conditional.run(occasion)
    except CommandFailed as failure:
        occasion.sim.skipped(failure)


def run_effects(
    sim: Simulation, component: str, item: EnchantedItem, slot: str, context: Context, damage: Damage | None = None
) -> None:
    """They affect the context's `this`, unless they name a party to the `damage`. In the slot "", all of them work."""
    parties = {"victim": context.entities["this"]}
    if damage:
        parties |= {role: it for role, it in (("attacker", damage.cause), ("damaging_entity", damage.direct)) if it}
    for each in enchantments_on(sim, {slot: item.stack}):
        context.level = each.level
        for conditional in each.definition.entity_effects.get(component, ()):
            if conditional.holds(context) and (entity := parties.get(conditional.affected)):
                pos = entity.pos if context.block is None else context.pos
                apply_effect(conditional, Occasion(sim, each.level, item, entity, pos))


def after_attack(sim: Simulation, event: Attacked) -> None:
    victim, damage = event.victim, event.damage
    context = context_of(sim, victim, damage)
    for slot, stack in enchanted_gear(sim, victim).items():
        run_effects(sim, "post_attack/victim", EnchantedItem(stack, victim, slot), slot, context, damage)
    if event.weapon:
        owner = damage.cause if damage.cause and sim.game.entities[damage.cause.type].living else None
        in_hand = damage.direct is owner
        item = EnchantedItem(event.weapon, owner, "mainhand" if in_hand else None, None if in_hand else damage.direct)
        run_effects(sim, "post_attack/attacker", item, "mainhand" if owner else "", context, damage)


def after_piercing_attack(sim: Simulation, event: Pierced) -> None:
    item = EnchantedItem(event.weapon, event.attacker, "mainhand")
    run_effects(sim, "post_piercing_attack", item, "mainhand", context_of(sim, event.attacker))


def on_block_hit(sim: Simulation, event: BlockHit) -> None:
    if event.tool:
        striker, context = event.striker, context_of(sim, event.striker)
        context.pos, context.block, context.block_pos = event.point, event.state, event.pos
        if striker.type in ARROWS:
            item = EnchantedItem(event.tool, origin(sim, striker), projectile=striker)
        else:
            item = EnchantedItem(event.tool, striker, "mainhand")
        run_effects(sim, "hit_block", item, "", context)


def on_projectile_spawned(sim: Simulation, event: ProjectileSpawned) -> None:
    projectile = event.projectile
    shot_from = event.weapon if projectile.type in ARROWS and projectile.type != TRIDENT else None
    if shot_from and stacks.enchantments(sim, shot_from) and not sim.game.at_least("1.21"):
        _take_on_bow(sim, projectile, shot_from)
    for stack in filter(None, (event.ammunition, shot_from)):
        item = EnchantedItem(stack, origin(sim, projectile), projectile=projectile)
        run_effects(sim, "projectile_spawned", item, "", context_of(sim, projectile))


def _take_on_bow(sim: Simulation, arrow: Entity, bow: stacks.Stack) -> None:
    """Before 1.21 an arrow saved no weapon. Only a bow's own enchantments counted, and Power went into `damage`."""
    known = sim.game.enchantments
    levels = stacks.enchantments(sim, bow).items()
    own = {id: level for id, level in levels if id in known and bow["id"] in known[id].supported_items}
    bow = stacks.with_enchantments(sim, bow, own)
    arrow.update(damage=enchanted(sim, "damage", bow, arrow.data["damage"], damage=Damage("minecraft:arrow", arrow)))
    arrow.update_hidden(weapon=bow)
