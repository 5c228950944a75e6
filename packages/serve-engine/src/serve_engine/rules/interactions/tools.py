"""What an axe, a shovel, a hoe, shears, fire, wax and bone meal do to a block."""

from __future__ import annotations

from itertools import pairwise

from serve_engine.rules.blocks.behaviours.fire import light_burner, start_fire
from serve_engine.rules.core.positions import BY_YAW, OPPOSITE, STEPS, centre_of
from serve_engine.rules.core.tables import table
from serve_engine.rules.entities.drops import drop
from serve_engine.rules.interactions.buckets import holds_water_bottle
from serve_engine.rules.interactions.clicks import BlockClick, Refused
from serve_engine.rules.items import bone_meal
from serve_engine.rules.nbt import stacks
from serve_engine.rules.physics.rays import along
from serve_engine.wording import coordinates

_PATINA = ("", "exposed_", "weathered_", "oxidized_")
_TRODDEN = ("coarse_dirt", "dirt", "grass_block", "mycelium", "podzol", "rooted_dirt")
_TILLED = table({"dirt dirt_path grass_block": "farmland", "coarse_dirt rooted_dirt": "dirt"})


def pop_out(click: BlockClick, name: str, count: int = 1, side: str | None = None) -> None:
    """Drop items from the clicked block: from its middle, or from one of its faces."""
    place = along(centre_of(click.pos), STEPS[side], 0.65) if side else centre_of(click.pos)
    drop(click.sim, click.player.dimension, place, stacks.with_count(click.new(name), count))


def _work(click: BlockClick, result: str | None, sound: str) -> bool:
    if not result or f"minecraft:{result}" not in click.sim.game.blocks:
        return False
    click.sound(sound)
    click.turn_into(result)
    return True


def _less_patina(name: str) -> str | None:
    for fresher, stage in pairwise(_PATINA):
        if name.startswith(stage):
            scraped = fresher + name.removeprefix(stage)
            return "copper_block" if scraped == "copper" else scraped
    return None


def use_axe(click: BlockClick) -> bool:
    name = click.block
    unwaxed = name.removeprefix("waxed_") if name.startswith("waxed_") else None
    ways = (f"stripped_{name}", "strip"), (_less_patina(name), "scrape"), (unwaxed, "wax_off")
    if done := any(_work(click, result, f"item.axe.{sound}") for result, sound in ways):
        click.wear()
    return done


def _is_open_above(click: BlockClick) -> bool:
    return click.face != "down" and click.level.material_beside(click.pos, "up").kind == "air"


def use_shovel(click: BlockClick) -> bool:
    if click.kind == "campfire" and click.is_on("lit"):
        click.change(lit=False)
    elif not (click.block in _TRODDEN and _is_open_above(click) and _work(click, "dirt_path", "item.shovel.flatten")):
        return False
    click.wear()
    return True


def use_hoe(click: BlockClick) -> bool:
    is_rooted = click.block == "rooted_dirt"
    if not ((is_rooted or _is_open_above(click)) and _work(click, _TILLED.get(click.block), "item.hoe.till")):
        return False
    if is_rooted:
        pop_out(click, "hanging_roots", side=click.face)
    click.wear()
    return True


def wax(click: BlockClick) -> bool:
    if done := _work(click, f"waxed_{click.block}", "item.honeycomb.wax_on"):
        click.spend()
    return done


def make_mud(click: BlockClick) -> bool:
    soaks = click.face != "down" and holds_water_bottle(click) and click.level.tagged(click.state, "convertable_to_mud")
    if soaks and _work(click, "mud", "item.bottle.empty"):
        click.exchange(click.new("glass_bottle"))
    return soaks


def trim(click: BlockClick) -> bool:
    is_tip = click.kind in ("cave_vines", "kelp", "twisting_vines", "weeping_vines") and click.number("age") < 25
    if is_tip:
        click.sound("block.growing_plant.crop")
        click.change(age=25)
        click.wear()
    return is_tip


def carve(click: BlockClick) -> bool:
    if click.name != "shears":
        return False
    side = click.face if click.face in BY_YAW else OPPOSITE[click.facing]
    click.sound("block.pumpkin.carve")
    click.turn_into("carved_pumpkin", facing=side)
    pop_out(click, "pumpkin_seeds", 4, side)
    click.wear()
    click.count_use()
    return True


def use_up_lighter(click: BlockClick) -> None:
    click.sound("item.firecharge.use" if click.name == "fire_charge" else "item.flintandsteel.use")
    if click.name == "fire_charge":
        click.spend()
    else:
        click.wear()


def kindle(click: BlockClick) -> bool:
    if not light_burner(click.level, click.pos):
        pos = click.pos if click.kind == "air" else click.front
        if not start_fire(click.level, pos):
            raise Refused(f"No fire can burn at {coordinates(pos)}")
        if click.name == "flint_and_steel":
            click.trigger("placed_block", item=click.stack, block=pos)
    use_up_lighter(click)
    return True


def fertilise(click: BlockClick) -> bool:
    if takes := bone_meal.fertilise(click.level, click.pos):
        click.spend()
    elif click.level.tagged(click.state, "crops") and click.kind != "pitcher_crop":
        raise Refused(f"The {click.state.id} is fully grown")
    elif click.level.get(click.front).id == "minecraft:water" and click.level.materials[click.state].holds(click.face):
        click.sim.left_out("Bone meal is used under water. The seagrass and coral that would grow are not modelled")
        click.spend()
        return True
    return takes


def set_eye(click: BlockClick) -> bool:
    if click.kind != "end_portal_frame" or click.is_on("eye"):
        return False
    click.change(eye=True)
    click.sim.left_out("An eye is in a portal frame. That a full ring of them opens the portal is not modelled")
    click.spend()
    return True
