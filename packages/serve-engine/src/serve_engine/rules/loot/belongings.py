"""What a mob drops that is in no loot table: what it carries, and what only some deaths give."""

from __future__ import annotations

from mcf_lang.nbt import Short
from serve_engine.rules.blocks.changes import can_survive, set_block
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.drops import drop, drop_at_entity, vanishes_on_death
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.items import slots
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.block_states import written_state
from serve_engine.state.entities import Entity

_HEADS = {
    "minecraft:creeper": "creeper_head", "minecraft:piglin": "piglin_head", "minecraft:skeleton": "skeleton_skull",
    "minecraft:wither_skeleton": "wither_skeleton_skull", "minecraft:zombie": "zombie_head",
}  # fmt: skip
_LETS_GO = ("minecraft:allay", "minecraft:fox")
_ITEM_BY_FLAG = {"ChestedHorse": "minecraft:chest", "Saddle": "minecraft:saddle"}
_STAR_AGE = Short(-6000)


def drop_trophies(sim: Simulation, mob: Entity, killer: Entity | None) -> None:
    """These follow the game rule for mob drops."""
    if mob.type == "minecraft:wither":
        star = drop(sim, mob.dimension, mob.pos, stacks.make(sim, "minecraft:nether_star"))
        star.update(Age=_STAR_AGE)
    if mob.type == "minecraft:piglin":
        drop_at_entity(sim, mob, mob.data.get("Inventory", ()))
        mob.update(Inventory=[])
    block, _ = written_state(mob.data.get("carriedBlockState", stacks.AIR))
    if block != stacks.AIR and block in sim.game.items:
        drop_at_entity(sim, mob, [stacks.make(sim, block)])
    is_charged = killer and killer.type == "minecraft:creeper" and killer.data.get("powered")
    if killer and is_charged and mob.type in _HEADS and "took_head" not in killer.hidden:
        killer.update_hidden(took_head=1)
        drop_at_entity(sim, mob, [stacks.make(sim, f"minecraft:{_HEADS[mob.type]}")])


def drop_belongings(sim: Simulation, mob: Entity, killer: Entity | None) -> None:
    """These drop whatever the game rule says."""
    data = mob.data
    carried = [*data.get("Items", ()), *(data[key] for key in ("SaddleItem", "ArmorItem", "DecorItem") if key in data)]
    carried += [stacks.make(sim, id) for flag, id in _ITEM_BY_FLAG.items() if data.get(flag)]
    if mob.type == "minecraft:allay":
        carried += data.get("Inventory", ())
    if mob.type in _LETS_GO and (held := worn(mob).get("mainhand")):
        carried.append(held)
        slots.set_item(sim, mob, "weapon.mainhand", None)
    if ("leash" in data or "Leash" in data) and sim.rule("entity_drops"):
        carried.append(stacks.make(sim, "minecraft:lead"))
    drop_at_entity(sim, mob, [stack for stack in carried if stack and not vanishes_on_death(sim, stack)])
    if killer and killer.type == "minecraft:wither":
        _leave_rose(sim, mob)


def _leave_rose(sim: Simulation, mob: Entity) -> None:
    blocks, pos = sim.world.blocks, block_of(mob.pos)
    rose = blocks.palette.state("minecraft:wither_rose")
    is_free = blocks[mob.dimension].get(*pos) is blocks.palette.states[0]
    if sim.rule("mob_griefing") and is_free and can_survive(sim, mob.dimension, pos, rose):
        set_block(sim, mob.dimension, pos, rose)
    else:
        drop_at_entity(sim, mob, [stacks.make(sim, rose.id)])
