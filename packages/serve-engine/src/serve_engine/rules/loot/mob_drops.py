"""What a mob leaves behind when it dies."""

from __future__ import annotations

from mcf_lang.game import namespaced
from mcf_lang.nbt import f32
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.java_numbers import to_int
from serve_engine.rules.core.resources import warn_once
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.attributes import SLIMES, attribute_value
from serve_engine.rules.entities.body import is_baby
from serve_engine.rules.entities.damage import Damage, MobDeath, remembered
from serve_engine.rules.entities.drops import drop_at_entity, drop_experience, vanishes_on_death
from serve_engine.rules.entities.enchanted_values import enchanted_by_gear
from serve_engine.rules.entities.equipment import drop_chance, slot_name, worn
from serve_engine.rules.items import slots
from serve_engine.rules.loot.belongings import drop_belongings, drop_trophies
from serve_engine.rules.loot.catalysts import feed_catalyst
from serve_engine.rules.loot.stack_edits import put
from serve_engine.rules.loot.tables import has_table, loot_table
from serve_engine.rules.nbt import stacks
from serve_engine.rules.predicates.context import Context
from serve_engine.state.entities import Entity

_EXPERIENCE = {"blaze": 10, "breeze": 10, "elder_guardian": 10, "evoker": 10, "guardian": 10, "piglin_brute": 20}
_EXPERIENCE |= {"ravager": 20, "wither": 50, "endermite": 3, "vex": 3}


def drop_remains(sim: Simulation, death: MobDeath) -> None:
    mob = death.victim
    if sim.rule("mob_drops"):
        player = remembered(sim.world, mob, "attacking_player")
        roles = {"this": mob, "attacker": death.damage.cause, "direct_attacker": death.damage.direct}
        roles["attacking_player"] = player
        context = Context(sim, mob.pos, mob.dimension, {role: it for role, it in roles.items() if it})
        context.luck = f32(attribute_value(sim, player, "luck")) if player else 0.0
        context.damage_type, context.damage_entities = death.damage.type, death.damage.entities()
        if not is_baby(mob) or sim.game.entities[mob.type].category == "hostile":
            _drop_loot(sim, mob, context)
            _drop_equipment(sim, mob, player is not None, death.damage)
            drop_trophies(sim, mob, death.damage.cause)
        if player:
            points = enchanted_by_gear(sim, "mob_experience", death.damage.cause, _experience(sim, mob), mob)
            if points >= 1 and not feed_catalyst(sim, death):
                drop_experience(sim, mob, to_int(points))
    drop_belongings(sim, mob, death.damage.cause)


def entity_table_id(entity: Entity) -> str:
    return str(entity.data.get("DeathLootTable") or entity.type.replace(":", ":entities/"))


def _drop_loot(sim: Simulation, mob: Entity, context: Context) -> None:
    table = namespaced(entity_table_id(mob))
    try:
        if has_table(sim, table):
            drop_at_entity(sim, mob, loot_table(sim, table)(context))
    except CommandFailed as error:
        warn_once(sim, error.code, str(error))


def _drop_equipment(sim: Simulation, mob: Entity, by_player: bool, damage: Damage) -> None:
    """What drops by luck is worn down, mostly far."""
    random = sim.world.random
    for slot, stack in worn(mob).items():
        chance = drop_chance(mob, slot)
        is_sure = chance > 1
        if chance and (is_sure or by_player) and random.random() < _changed_chance(sim, mob, damage, chance):
            if vanishes_on_death(sim, stack):
                continue
            if (most := stacks.durability(sim, stack)[1]) and not is_sure:
                stack = put(sim, stack, "damage", most - random.randrange(1 + random.randrange(max(most - 3, 1))))
            drop_at_entity(sim, mob, [stack])
            slots.set_item(sim, mob, slot_name(slot), None)


def _changed_chance(sim: Simulation, mob: Entity, damage: Damage, chance: float) -> float:
    chance = enchanted_by_gear(sim, "equipment_drops/victim", mob, chance, mob, damage)
    return enchanted_by_gear(sim, "equipment_drops/attacker", damage.cause, chance, mob, damage)


def _experience(sim: Simulation, mob: Entity) -> int:
    if mob.type in SLIMES:
        return int(mob.data["Size"]) + 1
    if sim.game.entities[mob.type].category == "hostile":
        own = int(_EXPERIENCE.get(mob.type.removeprefix("minecraft:"), 5) * (2.5 if is_baby(mob) else 1))
        gear = [slot for slot in worn(mob) if slot != "saddle" and drop_chance(mob, slot) <= 1]
        return own + sum(sim.world.random.randint(1, 3) for _ in gear)
    return sim.world.random.randint(1, 3) if "InLove" in mob.data and not is_baby(mob) else 0
