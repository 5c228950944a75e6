"""Buckets and bottles."""

from __future__ import annotations

from mcf_lang.nbt import Compound
from serve_engine.rules.blocks.behaviours.liquids import pour_into, source_at, take_source
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.core.positions import centre_of
from serve_engine.rules.entities.entity_nbt import read_nbt
from serve_engine.rules.entities.potions import contents_of
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.interactions.clicks import BlockClick, EntityClick, Hand, Refused
from serve_engine.rules.interactions.limits import require_permit
from serve_engine.rules.items.traits import custom_name, item_data, with_item_data
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.nbt.values import TRUE
from serve_engine.state.world import NETHER
from serve_engine.wording import coordinates

_WATER = "minecraft:water"
_KEPT_IN_A_BUCKET = ("NoAI", "Silent", "NoGravity", "Glowing", "Invulnerable", "Health", "Age", "Variant")
_SUFFIXES = {"water": "", "lava": "_lava", "powder_snow": "_powder_snow"}


def water_bottle(hand: Hand) -> Stack:
    contents = {"potion": _WATER} if hand.sim.game.at_least("1.20.5") else _WATER
    return with_item_data(hand.sim, hand.new("potion"), "potion_contents", "Potion", contents)


def holds_water_bottle(hand: Hand) -> bool:
    return hand.name == "potion" and contents_of(hand.sim, hand.stack).get("potion") in (_WATER, "water")


def fill_bottle(click: BlockClick) -> bool:
    if not holds_water(click.state):
        return False
    click.sound("item.bottle.fill", "neutral")
    click.exchange(water_bottle(click))
    return True


def take_bucket_of(hand: Hand, liquid: str) -> Stack:
    hand.sound(f"item.bucket.fill{_SUFFIXES[liquid]}")
    hand.exchange(filled := hand.new(f"{liquid}_bucket"))
    return filled


def empty_bucket(hand: Hand, liquid: str) -> None:
    hand.sound(f"item.bucket.empty{_SUFFIXES[liquid]}")
    if not hand.is_creative:
        hand.exchange(hand.new("bucket"))


def scoop(click: BlockClick) -> bool:
    if (liquid := source_at(click.level, click.pos)) is None:
        raise Refused(f"There is no source of water, lava or powder snow at {coordinates(click.pos)}")
    require_permit(click, click.pos)
    take_source(click.level, click.pos)
    click.trigger("filled_bucket", item=take_bucket_of(click, liquid))
    return True


def pour(click: BlockClick) -> bool:
    sim, level, content = click.sim, click.level, click.name.removesuffix("_bucket")
    liquid = "lava" if content == "lava" else "water"
    require_permit(click, click.pos)
    soaks = liquid == "water" and "waterlogged" in click.state.properties and not click.is_sneaking
    pos = click.pos if soaks or level.tagged(click.state, "replaceable") else click.front
    if not pour_into(level, pos, liquid):
        raise Refused(f"There is no room for {liquid} at {coordinates(pos)}")
    if liquid == "water" and level.dimension == NETHER:
        click.sound("block.fire.extinguish")
    if content not in _SUFFIXES:
        x, _, z = centre_of(pos)
        spawn(sim, f"minecraft:{content}", level.dimension, (x, float(pos[1]), z), _let_out(click.stack))
    click.trigger("placed_block", item=click.stack, block=pos)
    empty_bucket(click, liquid)
    return True


def _let_out(bucket: Stack) -> Compound:
    kept, name = item_data(bucket, "bucket_entity_data", "") or bucket.get("tag", {}), custom_name(bucket)
    own = {key: kept[key] for key in _KEPT_IN_A_BUCKET if key in kept}
    variant = {"Variant": kept["BucketVariantTag"]} if "BucketVariantTag" in kept else {}
    return {**own, **variant, "FromBucket": TRUE, **({"CustomName": name} if name else {})}


def catch(click: EntityClick) -> bool:
    sim, id = click.sim, f"{click.target.type}_bucket"
    if click.name != "water_bucket" or id not in sim.game.items or "FromBucket" not in click.target.data:
        return False
    saved, bucket = read_nbt(sim, click.target), stacks.make(sim, id)
    kept = {key: saved[key] for key in _KEPT_IN_A_BUCKET if saved.get(key)}
    name = saved.get("CustomName")
    if not sim.game.at_least("1.20.5"):
        bucket = stacks.with_tag(sim, bucket, kept | ({"display": {"Name": name}} if name else {}))
    else:
        bucket = stacks.with_component(sim, bucket, "minecraft:bucket_entity_data", kept)
        bucket = stacks.with_component(sim, bucket, "minecraft:custom_name", name)
    click.sound("item.bucket.fill_fish")
    click.exchange(bucket)
    click.trigger("filled_bucket", item=bucket)
    discard(sim, click.target)
    return True
