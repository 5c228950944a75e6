"""Opening and closing containers and work blocks."""

from __future__ import annotations

from math import dist

from mcf_lang.nbt import Compound
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.behaviours.joining import chest_halves
from serve_engine.rules.blocks.block_entities import stored_data
from serve_engine.rules.blocks.changes import level_of
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.entities.equipment import selected_item
from serve_engine.rules.interactions.clicks import BlockClick, EntityClick, Hand
from serve_engine.rules.items import slots
from serve_engine.rules.items.traits import custom_name
from serve_engine.rules.loot.container_loot import opened_by
from serve_engine.rules.nbt.saved_text import stored_component
from serve_engine.rules.players import sounds
from serve_engine.rules.predicates.item_predicates import item_test
from serve_engine.state.entities import Entity

# By the block's kind: the statistic that opening it counts.
STATISTICS = {
    **table({"chest copper_chest": "open_chest", "trapped_chest": "trigger_trapped_chest"}),
    **dict.fromkeys(("crafter", "enchantment_table"), ""),
    **{kind: f"open_{kind}" for kind in ("barrel", "shulker_box")},
    **{kind: f"inspect_{kind}" for kind in ("dispenser", "dropper", "hopper")},
    **{
        kind: f"interact_with_{kind}"
        for kind in (
            "anvil", "beacon", "blast_furnace", "cartography_table", "crafting_table", "furnace", "grindstone",
            "lectern", "loom", "smithing_table", "smoker", "stonecutter",
        )
    },
    "brewing_stand": "interact_with_brewingstand",
    "ender_chest": "open_enderchest",
}  # fmt: skip
_LIDS = table({"chest copper_chest trapped_chest": "chest"}) | {
    it: it for it in ("barrel", "ender_chest", "shulker_box")
}
_FARTHEST = 8.0


def open_block(click: BlockClick) -> bool:
    sim, level, kind, places = click.sim, click.level, click.kind, chest_halves(click.level, click.pos)
    if click.block == "fletching_table":
        return False
    if kind.endswith("chest") and any(level.material_beside(pos, "up").conducts for pos in places):
        raise CommandFailed(f"The {click.state.id} cannot open: there is a block on top of it")
    contents = {pos: stored_data(sim, level.dimension, pos) or {} for pos in places}
    if not all(_unlocks(click, data) for data in contents.values()):
        click.sound("block.chest.locked")
        raise CommandFailed(f"The {click.state.id} is locked, and {click.player.holder} does not hold its key")
    for pos, data in contents.items():
        if "LootTable" in data:
            click.trigger("player_generates_container_loot", loot_table=data["LootTable"])
            with opened_by(click.player):
                slots.container_slots(sim, level.dimension, pos)
    _open(click, {"kind": kind, "dimension": level.dimension, "pos": list(click.pos)})
    if kind == "barrel":
        click.change(open=True)
    if kind in _LIDS:
        click.sound(f"block.{_LIDS[kind]}.open")
    if kind == "trapped_chest":
        sim.left_out("A trapped chest is open. The signal that it gives is not modelled")
    if STATISTICS[kind]:
        click.count(STATISTICS[kind])
    return True


def open_entity(click: EntityClick) -> bool:
    if table_id := click.target.data.get("LootTable"):
        click.trigger("player_generates_container_loot", loot_table=table_id)
        with opened_by(click.player):
            slots.entity_slot(click.sim, click.target, 0)
    _open(click, {"kind": click.kind, "entity": click.target.uuid})
    return True


def _open(hand: Hand, menu: Compound) -> None:
    close_menu(hand.sim, hand.player)
    hand.player.update_hidden(menu=menu)


def _unlocks(hand: Hand, data: Compound) -> bool:
    key = selected_item(hand.player)
    if lock := data.get("lock"):
        return item_test(Field(hand.sim, lock, "lock", is_nbt=True))(key)
    name = key and custom_name(key)
    return not data.get("Lock") or (name is not None and plain(stored_component(hand.sim.game, name)) == data["Lock"])


def close_menu(sim: Simulation, player: Entity) -> bool:
    """Whether one was open."""
    menu = player.hidden.get("menu")
    if menu is None:
        return False
    player.update_hidden(menu=None)
    if menu["kind"] in _LIDS and not any(it.hidden.get("menu") == menu for it in sim.world.entities.players.values()):
        level, pos = level_of(sim, menu["dimension"]), tuple(menu["pos"])
        if (state := level.get(pos)).id == "minecraft:barrel":
            level.set(pos, level.having(state, "open", False))
        sounds.play(sim, level.dimension, centre_of(pos), f"block.{_LIDS[menu['kind']]}.close", "block")
    return True


def close_if_out_of_reach(sim: Simulation, player: Entity) -> None:
    """The game closes a menu whose block or entity is gone, or far away."""
    menu = player.hidden["menu"]
    if "entity" in menu:
        holder = sim.world.entities.by_uuid.get(menu["entity"])
        place = holder and (holder.dimension, holder.pos)
    else:
        level, pos = level_of(sim, menu["dimension"]), tuple(menu["pos"])
        place = (level.dimension, centre_of(pos)) if level.materials[level.get(pos)].kind == menu["kind"] else None
    is_near = (
        place and place[0] == player.dimension and ("dummy" in player.hidden or dist(place[1], player.pos) <= _FARTHEST)
    )
    if not (is_near and is_alive(player)):
        close_menu(sim, player)
