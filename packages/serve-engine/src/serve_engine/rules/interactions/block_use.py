"""A right click on a block. The block has its turn before the item in the hand."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from serve_engine.errors import CommandFailed, NotModelled
from serve_engine.rules.blocks.behaviours.fire import light_tnt
from serve_engine.rules.blocks.changes import press
from serve_engine.rules.core.positions import OPPOSITE, block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.interactions import beds, holders, leads, menus, signs, tools
from serve_engine.rules.interactions.building import block_of_item
from serve_engine.rules.interactions.clicks import HANDS, BlockClick, on_block, with_either_hand
from serve_engine.rules.interactions.consuming import is_hungry
from serve_engine.rules.interactions.item_use import click_or_use
from serve_engine.rules.interactions.items_on_blocks import use_on
from serve_engine.rules.interactions.limits import may_build, require_block_in_reach, require_free_hands
from serve_engine.rules.interactions.materials import play_note, switch_sound
from serve_engine.rules.players.hunger import feed
from serve_engine.state.entities import Entity, Vector
from serve_engine.wording import coordinates

Use = Callable[[BlockClick], bool]
_LAST_SLICE, _NOTES = 6, 25


def use_block(sim: Simulation, player: Entity, point: Vector, face: str) -> None:
    pos = block_of(point)
    require_free_hands(player)
    require_block_in_reach(sim, player, pos)
    reason = with_either_hand(
        sim, player, lambda hand: click_or_use(hand, lambda: click_block(on_block(hand, pos, face, point)))
    )
    if reason is not None:
        held, block = worn(player).get("mainhand", {}).get("id"), sim.world.blocks[player.dimension].get(*pos).id
        raise CommandFailed(
            reason or f"Using {held or 'an empty hand'} on the {block} at {coordinates(pos)} does nothing"
        )


def click_block(click: BlockClick) -> bool:
    """A player who sneaks with something in a hand passes the block by."""
    passes_by = click.is_sneaking and not worn(click.player).keys().isdisjoint(HANDS)
    with_item, bare = (None, None) if passes_by else (_WITH_ITEM.get(click.kind), _BARE.get(click.kind))
    if with_item and click.stack and with_item(click):
        trigger = "item_used_on_block"
    elif bare and click.slot == "mainhand" and bare(click):
        trigger = "default_block_use" if click.sim.game.at_least("1.20.5") else "item_used_on_block"
    elif click.stack and use_on(click):
        trigger = None
    else:
        return False
    if trigger:
        click.trigger(trigger, item=click.stack if trigger == "item_used_on_block" else {}, block=click.pos)
    click.trigger("any_block_use", item=click.stack, block=click.pos)
    return True


def _swing(click: BlockClick) -> bool:
    """A door, a trapdoor or a gate. A gate opens away from the player."""
    if click.block.startswith("iron_"):
        return False
    opens = not click.is_on("open")
    turned = opens and click.kind == "fence_gate" and click.state.properties["facing"] == OPPOSITE[click.facing]
    click.change(open=opens, **({"facing": click.facing} if turned else {}))
    if sound := switch_sound(click.level, click.state, "open" if opens else "close"):
        click.sound(sound)
    return True


def _press(click: BlockClick) -> bool:
    if sound := "block.lever.click" if click.kind == "lever" else switch_sound(click.level, click.state, "click_on"):
        click.sound(sound)
    return press(click.sim, click.player.dimension, click.pos)


def _cycle(name: str) -> Use:
    def use(click: BlockClick) -> bool:
        values = click.sim.game.blocks[click.state.id].properties[name]
        if may_build(click):
            click.change(**{name: values[(values.index(click.state.properties[name]) + 1) % len(values)]})
        return may_build(click)

    return use


def _tune(click: BlockClick) -> bool:
    if click.face == "up" and click.holds("noteblock_top_instruments"):
        return False
    click.change(note=(click.number("note") + 1) % _NOTES)
    play_note(click)
    click.count("tune_noteblock")
    return True


def _ring(click: BlockClick) -> bool:
    """It rings only when it is struck the way that it swings."""
    facing, attachment = click.state.properties["facing"], click.state.properties["attachment"]
    head_on = click.face in (facing, OPPOSITE[facing])
    swings = attachment == "ceiling" or head_on == (attachment == "floor")
    if click.face in ("up", "down") or click.point[1] % 1 > 0.8124 or not swings:
        return False
    click.sound("block.bell.use")
    click.count("bell_ring")
    return True


def _eat_cake(click: BlockClick) -> bool:
    if not is_hungry(click.player):
        return False
    click.count("eat_cake_slice")
    feed(click.player, 2, 0.4)
    if click.kind == "candle_cake":
        tools.pop_out(click, click.block.removesuffix("_cake"))
        click.turn_into("cake", bites=1)
    elif click.number("bites") < _LAST_SLICE:
        click.change(bites=click.number("bites") + 1)
    else:
        click.level.set(click.pos, click.level.air)
    return True


def _add_candle(click: BlockClick) -> bool:
    if takes := click.holds("candles") and not click.number("bites"):
        click.turn_into(f"{click.name}_cake")
        click.count_use()
        click.spend()
    return takes


def _blow_out(click: BlockClick) -> bool:
    if blows := not click.stack and click.is_on("lit") and may_build(click):
        click.change(lit=False)
        click.sound("block.candle.extinguish")
    return blows


def _light_tnt(click: BlockClick) -> bool:
    if click.name not in ("flint_and_steel", "fire_charge") or not light_tnt(click.level, click.pos, click.player):
        return False
    tools.use_up_lighter(click)
    click.count_use()
    return True


def _pick_sweet_berries(click: BlockClick) -> bool:
    age = click.number("age")
    if is_ripe := age == 3 or (age == 2 and click.name != "bone_meal"):
        tools.pop_out(click, "sweet_berries", age - 1 + click.sim.world.random.randrange(2))
        click.sound("block.sweet_berry_bush.pick_berries")
        click.change(age=1)
    return is_ripe


def _pick_glow_berries(click: BlockClick) -> bool:
    if is_ripe := click.is_on("berries"):
        tools.pop_out(click, "glow_berries")
        click.sound("block.cave_vines.pick_berries")
        click.change(berries=False)
    return is_ripe


def _light_ore(click: BlockClick) -> bool:
    """A block in the hand is still placed."""
    click.change(lit=True)
    return block_of_item(click) is None


def _not_modelled(click: BlockClick) -> NoReturn:
    raise NotModelled(f"Using {click.state.id} is not modelled")


# Both by the block's kind.
_WITH_ITEM: dict[str, Use] = table(
    {
        signs.KINDS: signs.treat,
        "beehive": holders.harvest_honey,
        "cake": _add_candle,
        "campfire": holders.roast,
        "cauldron lava_cauldron layered_cauldron": holders.use_cauldron,
        "chiseled_book_shelf": holders.shelve_book,
        "composter": holders.compost,
        "decorated_pot": holders.fill_pot,
        "flower_pot": holders.pot_flower,
        "jukebox": holders.put_disc,
        "lectern": holders.lay_book,
        "pumpkin": tools.carve,
        "respawn_anchor": beds.charge_anchor,
        "tnt": _light_tnt,
        "vault": lambda click: click.name.endswith("trial_key") and _not_modelled(click),
    }
)
_BARE: dict[str, Use] = dict.fromkeys(menus.STATISTICS, menus.open_block) | table(
    {
        signs.KINDS: signs.read,
        "bed": beds.lie_down,
        "bell": _ring,
        "button lever": _press,
        "cake": _eat_cake,
        "candle": _blow_out,
        "candle_cake": lambda click: _blow_out(click) or (click.name != "flint_and_steel" and _eat_cake(click)),
        "cave_vines cave_vines_plant": _pick_glow_berries,
        "chiseled_book_shelf": holders.take_book,
        "comparator": _cycle("mode"),
        "composter": holders.empty_composter,
        "daylight_detector": _cycle("inverted"),
        "door fence_gate trapdoor": _swing,
        "fence": leads.tie_to_fence,
        "flower_pot": holders.unpot_flower,
        "jukebox": holders.eject_disc,
        "lectern": holders.read_lectern,
        "note": _tune,
        "redstone_ore": _light_ore,
        "repeater": _cycle("delay"),
        "respawn_anchor": beds.use_anchor,
        "sweet_berry_bush": _pick_sweet_berries,
        "copper_golem_statue dragon_egg shelf": _not_modelled,
        "command jigsaw structure": lambda click: click.is_creative and _not_modelled(click),
    }
)
