"""The types of entities that several rules single out, and the items that stand for them."""

from __future__ import annotations

from mcf_lang.game import Game
from mcf_lang.nbt import Compound
from serve_engine.rules.core.tables import ids

ITEM, ORB, TRIDENT = "minecraft:item", "minecraft:experience_orb", "minecraft:trident"
ROCKET = "minecraft:firework_rocket"
ARROWS = ("minecraft:arrow", "minecraft:spectral_arrow", TRIDENT)
DISPLAYS = ids("block_display item_display text_display")
INERT_TYPES = DISPLAYS | ids("interaction marker")
"""They do nothing by themselves, and nothing pushes or hurts them."""
_WOODS = ("acacia", "birch", "cherry", "dark_oak", "jungle", "mangrove", "oak", "pale_oak", "poplar", "spruce")
BOATS = frozenset(
    f"minecraft:{chest}"
    for plain in ("boat", "bamboo_raft", *(f"{wood}_boat" for wood in _WOODS))
    for chest in (plain, f"{plain[:-4]}chest_{plain[-4:]}")
)
NEWBORN_AGE = -24_000
DESPAWN_AGE, NEVER_AGES, NEVER_PICKED_UP = 6000, -32768, 32767


def boat_of_item(game: Game, id: str) -> tuple[str, Compound]:
    """Its type and data. Before 1.21.2 all woods shared two types."""
    if id in game.entities:
        return id, {}
    wood = id.removeprefix("minecraft:").rsplit("_", 1)[0].removesuffix("_chest")
    return "minecraft:chest_boat" if "_chest_" in id else "minecraft:boat", {"Type": wood}


def projectile_type(game: Game, name: str) -> str:
    """Before 1.21.5 splash and lingering potions shared one type."""
    return f"minecraft:{name}" if f"minecraft:{name}" in game.entities else "minecraft:potion"
