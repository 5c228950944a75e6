"""Which use each item has on a block, when the block itself has not taken the click."""

from __future__ import annotations

from collections.abc import Callable
from typing import NoReturn

from serve_engine.errors import NotModelled
from serve_engine.rules.core.positions import beside
from serve_engine.rules.core.tables import table
from serve_engine.rules.interactions import buckets, entity_items, holding, tools
from serve_engine.rules.interactions.building import block_of_item, build
from serve_engine.rules.interactions.clicks import BlockClick, look_up, on_block
from serve_engine.rules.interactions.limits import require_cooled, require_permit
from serve_engine.rules.interactions.shooting import set_off_rocket

Use = Callable[[BlockClick], bool]


def _float_on_water(click: BlockClick) -> bool:
    return build(on_block(click, beside(click.pos, "up"), "up", click.point))


def _not_modelled(click: BlockClick) -> NoReturn:
    raise NotModelled(f"Using {click.stack['id']} on {click.state.id} is not modelled")


def _brush(click: BlockClick) -> bool:
    if click.kind == "brushable":
        _not_modelled(click)
    return holding.start_holding(click)


AIMED: dict[str, Use] = table(
    {
        "bucket": buckets.scoop,
        "water_bucket lava_bucket axolotl_bucket cod_bucket pufferfish_bucket salmon_bucket": buckets.pour,
        "tadpole_bucket tropical_fish_bucket": buckets.pour,
        "glass_bottle": buckets.fill_bottle,
        "*_boat *_raft": entity_items.launch_boat,
        "lily_pad frogspawn": _float_on_water,
        "*_spawn_egg": lambda click: click.kind == "liquid" and entity_items.hatch(click),
    }
)
"""These work on whatever the player looks at, so `use item` finds their block by itself."""

_USES: dict[str, Use] = table(
    {
        "*_spawn_egg": entity_items.hatch,
        "*minecart": entity_items.put_on_rails,
        "armor_stand": entity_items.set_up_stand,
        "end_crystal": entity_items.set_up_crystal,
        "item_frame glow_item_frame painting": entity_items.hang_up,
        "*_axe": tools.use_axe,
        "*_shovel": tools.use_shovel,
        "*_hoe": tools.use_hoe,
        "shears": tools.trim,
        "honeycomb": tools.wax,
        "potion": tools.make_mud,
        "bone_meal": tools.fertilise,
        "ender_eye": tools.set_eye,
        "flint_and_steel fire_charge": tools.kindle,
        "firework_rocket": set_off_rocket,
        "compass": lambda click: click.block == "lodestone" and _not_modelled(click),
        "filled_map": lambda click: click.kind in ("banner", "wall_banner") and _not_modelled(click),
        "brush": _brush,
        "debug_stick sulfur_cube_bucket *_cushion": _not_modelled,
    }
)


def use_on(click: BlockClick) -> bool:
    """With the statistic and the trigger that any item's use has."""
    require_cooled(click)
    own, aimed = look_up(_USES, click.name), look_up(AIMED, click.name)
    if own or (not aimed and block_of_item(click)):
        require_permit(click, click.pos)
    if used := (own or aimed or build)(click):
        click.count_use()
        if own or not aimed:
            click.trigger("item_used_on_block", item=click.stack, block=click.pos)
    return used
