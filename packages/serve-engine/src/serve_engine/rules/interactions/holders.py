"""Blocks that a click fills or empties: cauldrons, pots, lecterns, jukeboxes and their kind."""

from __future__ import annotations

from mcf_lang.nbt import IntArray
from serve_engine.rules.core.positions import ANTICLOCKWISE, STEPS, centre_of
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.interactions import buckets, menus
from serve_engine.rules.interactions.clicks import BlockClick
from serve_engine.rules.interactions.tools import pop_out
from serve_engine.rules.items.fuels import compost_chance
from serve_engine.rules.items.holders import BlockData, ListSlot, Slot
from serve_engine.rules.items.recipes import cooking_recipe
from serve_engine.rules.items.slots import container_slots
from serve_engine.rules.items.traits import item_data
from serve_engine.rules.machines.inventories import RIPE_COMPOSTER, insert, ports_at
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack

_FULL_CAULDRON, _FULL_HIVE = 3, 5
_POURED = ("water_bucket", "lava_bucket", "powder_snow_bucket")


def _data(click: BlockClick) -> BlockData:
    return BlockData(click.sim, click.player.dimension, click.pos)


def _slots(click: BlockClick) -> list[Slot]:
    return container_slots(click.sim, click.player.dimension, click.pos)


def use_cauldron(click: BlockClick) -> bool:
    liquid = click.block.removesuffix("cauldron").rstrip("_")
    depth = _FULL_CAULDRON if liquid == "lava" else click.number("level")
    statistic = "use_cauldron"
    if click.name in _POURED:
        statistic, liquid = "fill_cauldron", click.name.removesuffix("_bucket")
        buckets.empty_bucket(click, liquid)
        depth = _FULL_CAULDRON
    elif click.name == "bucket" and depth == _FULL_CAULDRON:
        buckets.take_bucket_of(click, liquid)
        depth = 0
    elif click.name == "glass_bottle" and liquid == "water":
        click.sound("item.bottle.fill")
        click.exchange(buckets.water_bottle(click))
        depth -= 1
    elif buckets.holds_water_bottle(click) and liquid in ("", "water") and depth < _FULL_CAULDRON:
        click.sound("item.bottle.empty")
        click.exchange(click.new("glass_bottle"))
        liquid, depth = "water", depth + 1
    elif liquid == "water" and (washed := _washed(click)):
        statistic, depth = washed[0], depth - 1
        click.exchange(washed[1])
    else:
        return False
    click.count(statistic)
    if statistic.endswith("cauldron"):
        click.count_use()
    click.turn_into(
        f"{liquid}_cauldron" if depth else "cauldron", **({"level": depth} if depth and liquid != "lava" else {})
    )
    return True


def _washed(click: BlockClick) -> tuple[str, Stack] | None:
    """The statistic, and the clean item."""
    sim, stack = click.sim, click.one()
    if click.name.endswith("_shulker_box"):
        return "clean_shulker_box", stack | {"id": "minecraft:shulker_box"}
    if patterns := click.name.endswith("_banner") and item_data(stack, "banner_patterns", ""):
        return "clean_banner", stacks.with_component(sim, stack, "minecraft:banner_patterns", patterns[:-1])
    if not click.holds("cauldron_can_remove_dye"):
        return None
    if item_data(stack, "dyed_color", "") is not None:
        return "clean_armor", stacks.with_component(sim, stack, "minecraft:dyed_color", None)
    if type(display := stack.get("tag", {}).get("display")) is dict and "color" in display:
        plain = {key: tag for key, tag in display.items() if key != "color"}
        return "clean_armor", stacks.with_tag(sim, stack, stack["tag"] | {"display": plain})
    return None


def lay_book(click: BlockClick) -> bool:
    if takes := not click.is_on("has_book") and click.holds("lectern_books"):
        click.change(has_book=True)
        _data(click).update(Book=click.one(), Page=0)
        click.sound("item.book.put")
        click.spend()
    return takes


def read_lectern(click: BlockClick) -> bool:
    return menus.open_block(click) if click.is_on("has_book") else True


def put_disc(click: BlockClick) -> bool:
    if takes := not click.is_on("has_record") and click.trait("jukebox_playable") is not None:
        _slots(click)[0].set(click.one())
        click.count("play_record")
        click.spend()
    return takes


def eject_disc(click: BlockClick) -> bool:
    if disc := (slot := _slots(click)[0]).get():
        slot.set(None)
        x, y, z = centre_of(click.pos)
        drop(click.sim, click.player.dimension, (x, y + 0.51, z), disc)
    return disc is not None


def pot_flower(click: BlockClick) -> bool:
    potted = f"potted_{click.name}{'_bush' * click.name.endswith('azalea')}"
    if takes := click.block == "flower_pot" and f"minecraft:{potted}" in click.sim.game.blocks:
        click.turn_into(potted)
        click.count("pot_flower")
        click.spend()
    return takes


def unpot_flower(click: BlockClick) -> bool:
    if click.block != "flower_pot":
        click.receive(click.new(click.block.removeprefix("potted_").replace("azalea_bush", "azalea")))
        click.turn_into("flower_pot")
    return True


def fill_pot(click: BlockClick) -> bool:
    if takes := not insert(click.sim, ports_at(click.level, click.pos, "up") or [], click.one()):
        click.sound("block.decorated_pot.insert")
        click.count_use()
        click.spend()
    return takes


def compost(click: BlockClick) -> bool:
    if click.number("level") == RIPE_COMPOSTER or not compost_chance(click.sim, click.stack):
        return False
    if not insert(click.sim, ports_at(click.level, click.pos, "up") or [], click.one()):
        click.count_use()
        click.spend()
    return True


def empty_composter(click: BlockClick) -> bool:
    if is_ripe := click.number("level") == RIPE_COMPOSTER:
        click.change(level=0)
        pop_out(click, "bone_meal", side="up")
        click.sound("block.composter.empty")
    return is_ripe


def roast(click: BlockClick) -> bool:
    if (recipe := cooking_recipe(click.sim, "campfire_cooking", click.stack)) is None:
        return False
    fire = _data(click)
    if (number := next((n for n in range(4) if not ListSlot(fire, "Items", n).get()), None)) is not None:
        ListSlot(fire, "Items", number).set(click.one())
        for key, ticks in (("CookingTimes", 0), ("CookingTotalTimes", recipe.ticks)):
            old = [*fire.data[key], 0, 0, 0, 0][:4]
            fire.update(**{key: IntArray([*old[:number], ticks, *old[number + 1 :]])})
        click.count("interact_with_campfire")
        click.spend()
    return True


def harvest_honey(click: BlockClick) -> bool:
    if click.number("honey_level") < _FULL_HIVE or click.name not in ("shears", "glass_bottle"):
        return False
    if click.name == "shears":
        click.sound("block.beehive.shear")
        pop_out(click, "honeycomb", 3, click.face)
        click.wear()
    else:
        click.sound("item.bottle.fill")
        click.exchange(click.new("honey_bottle"))
    click.count_use()
    click.change(honey_level=0)
    return True


def _shelf_slot(click: BlockClick) -> Slot | None:
    """Of a chiseled bookshelf, by where its front was clicked."""
    if click.face != click.state.properties["facing"]:
        return None
    offsets = [at - low - 0.5 for at, low in zip(click.point, click.pos, strict=True)]
    across = sum(step * offset for step, offset in zip(STEPS[ANTICLOCKWISE[click.face]], offsets, strict=True))
    return _slots(click)[min(int((across + 0.5) * 3), 2) + 3 * (offsets[1] < 0)]


def shelve_book(click: BlockClick) -> bool:
    slot = _shelf_slot(click)
    if slot is None or slot.get() or not click.holds("bookshelf_books"):
        return False
    slot.set(click.one())
    click.count_use()
    click.spend()
    return True


def take_book(click: BlockClick) -> bool:
    if (slot := _shelf_slot(click)) and (book := slot.get()):
        slot.set(None)
        click.receive(book)
    return slot is not None
