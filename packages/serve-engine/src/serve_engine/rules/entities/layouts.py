"""The NBT fields of each type of entity, and those among them whose loading depends on each other."""

from __future__ import annotations

from functools import cache

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Float, IntArray
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.tables import names, table
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.block_states import written_state
from serve_engine.rules.nbt.layouts import Layout, Link, Links
from serve_engine.rules.nbt.links import COMMAND_BLOCK, LOOT, SPAWNER, only_with
from serve_engine.rules.nbt.values import TRUE

POCKET_SIZES = {"allay": 1, "piglin": 8, "pillager": 5, "villager": 8, "wandering_trader": 8}
MADE_FOR_PLAYERS = ("Dimension", "DataVersion", "SelectedItem", "RootVehicle")
OUTSIDE_DATA = frozenset(("Pos", "Rotation", "UUID", "Tags", "Passengers", *MADE_FOR_PLAYERS))
"""The keys of an entity's NBT that are not in its `data`."""
_WITH_MEMORIES = names(
    "allay armadillo axolotl breeze camel camel_husk copper_golem creaking frog goat happy_ghast hoglin nautilus"
    " piglin piglin_brute sniffer tadpole villager warden zoglin zombie_nautilus"
)
_OWN_MEMORIES = table(
    {
        "villager": names(
            "golem_detected_recently home job_site last_slept last_woken last_worked_at_poi meeting_point"
            " potential_job_site"
        ),
        "piglin": names("admiring_disabled admiring_item angry_at hunted_recently universal_anger"),
        "piglin_brute": names("angry_at home"),
        "allay": names("item_pickup_cooldown_ticks liked_noteblock liked_noteblock_cooldown_ticks liked_player"),
        "axolotl": names("has_hunting_cooldown play_dead_ticks"),
        "frog": names("is_in_water is_pregnant long_jump_cooling_down"),
        "goat": names("long_jump_cooling_down ram_cooldown_ticks"),
        "sniffer": names("sniff_cooldown sniffer_explored_positions"),
        "warden": names(
            "dig_cooldown is_emerging is_sniffing recent_projectile roar_sound_cooldown roar_sound_delay sniff_cooldown"
            " sonic_boom_cooldown sonic_boom_sound_cooldown sonic_boom_sound_delay touch_cooldown vibration_cooldown"
        ),
    }
)
"""Those that a mob is known to keep. It may keep more."""
_DISPLAY_OFFSETS = {"chest_minecart": 8, "hopper_minecart": 1}


def _single_item(_: Simulation, data: Compound, __: Compound) -> None:
    if stacks.count(data.get("Item")) > 1:
        data["Item"] = stacks.with_count(data["Item"], 1)


def _pockets(size: int) -> Link:
    """The stacks are put in one by one, so like ones merge, and what does not fit is lost."""

    def settle(sim: Simulation, data: Compound, _: Compound) -> None:
        held: list[Compound] = []
        for stack in data["Inventory"]:
            left, most = stacks.count(stack), stacks.max_stack_size(sim, stack)
            for index, other in enumerate(held):
                if stacks.same_kind(other, stack) and (moved := min(left, most - stacks.count(other))):
                    held[index], left = stacks.with_count(other, stacks.count(other) + moved), left - moved
            if left and len(held) < size:
                held.append(stacks.with_count(stack, min(left, most)))
        data["Inventory"] = held

    return Link(("Inventory",), settle)


def _saddlebags(sim: Simulation, data: Compound, _: Compound) -> None:
    items = data.pop("Items", ())
    if data["ChestedHorse"]:
        first = 0 if sim.game.at_least("1.20.5") else 2
        data["Items"] = [stack for stack in items if 0 <= stack["Slot"] - first < 3 * data.get("Strength", 5)]


def _only_a_saddle(_: Simulation, data: Compound, __: Compound) -> None:
    if "SaddleItem" in data and data["SaddleItem"]["id"] != "minecraft:saddle":
        del data["SaddleItem"]


def _falling_block(sim: Simulation, data: Compound, nbt: Compound) -> None:
    block, _ = written_state(data["BlockState"])
    if not sim.game.at_least("1.21.5") and block in ("minecraft:air", "minecraft:cave_air", "minecraft:void_air"):
        data["BlockState"] = {"Name": "minecraft:sand"}
    if "HurtEntities" not in nbt and not sim.game.at_least("1.21.5"):
        data.update(FallHurtAmount=Float(0), FallHurtMax=40)
    if "HurtEntities" not in nbt and block in sim.tag("block", "minecraft:anvil"):
        data["HurtEntities"] = TRUE


def _body_armor(_: Simulation, data: Compound, __: Compound) -> None:
    chance = data.pop("body_armor_drop_chance", Float(0))
    if "body_armor_item" in data:
        data["body_armor_drop_chance"] = chance


def _home(_: Simulation, data: Compound, __: Compound) -> None:
    place = data.pop("home_pos", None)
    if "home_radius" in data:
        data["home_pos"] = place if place and data["home_radius"] >= 0 else IntArray((0, 0, 0))


def _two_trusted(_: Simulation, data: Compound, __: Compound) -> None:
    """Once the first place is taken, each newcomer takes the second."""
    data["Trusted"] = data["Trusted"][:1] + data["Trusted"][1:][-1:]


def _no_memories(_: Simulation, data: Compound, __: Compound) -> None:
    data["Brain"] = {"memories": {}}


def _doubted_memories(name: str) -> Link:
    def settle(sim: Simulation, data: Compound, _: Compound) -> None:
        for id in data["Brain"].get("memories", ()):
            if id.removeprefix("minecraft:") not in _OWN_MEMORIES.get(name, ()):
                what = f"The game drops those that are not of its kind, as it may the {name}'s {id}"
                sim.left_out(f"A mob keeps any memory here. {what}", "memories")

    return Link(("Brain",), settle)


def _shown_block(usual_offset: int) -> Link:
    def settle(sim: Simulation, data: Compound, _: Compound) -> None:
        if sim.game.at_least("1.21.5"):
            if data.get("DisplayOffset") == usual_offset:
                del data["DisplayOffset"]
        elif "CustomDisplayTile" in data:
            data.setdefault("DisplayState", {"Name": "minecraft:air"})
            data.setdefault("DisplayOffset", 0)
        else:
            data.pop("DisplayState", None)
            data.pop("DisplayOffset", None)

    return Link(("CustomDisplayTile", "DisplayState", "DisplayOffset"), settle)


_LINKS: Links = {
    "LivingEntity": (
        only_with("last_hurt_by_player", "last_hurt_by_player_memory_time"),
        only_with("last_hurt_by_mob", "ticks_since_last_hurt_by_mob"),
    ),
    "MobBase": [Link(("body_armor_item", "body_armor_drop_chance"), _body_armor)],
    "HorseBase": [Link(("SaddleItem",), _only_a_saddle)],
    "ChestedHorse": [Link(("ChestedHorse", "Items", "Strength"), _saddlebags)],
    "Fox": [Link(("Trusted",), _two_trusted)],
    "FallingBlock": [Link(("BlockState", "FallHurtAmount", "FallHurtMax"), _falling_block)],
    **{owner: [Link(("Item",), _single_item)] for owner in ("ItemFrame", "Throwable", "FireballBase", "EyeOfEnder")},
    **dict.fromkeys(("ChestBoat", "ContainerMinecart"), (LOOT,)),
    "SpawnerMinecart": [SPAWNER],
    "BaseCommandBlock": COMMAND_BLOCK,
}


def _own_links(name: str) -> list[Link]:
    links = [_pockets(POCKET_SIZES[name])] if name in POCKET_SIZES else []
    if name.endswith("minecart"):
        return [_shown_block(_DISPLAY_OFFSETS.get(name, 6))]
    if name not in ("creaking", "turtle"):  # Their homes need no radius.
        links.append(Link(("home_pos", "home_radius"), _home))
    return [*links, _doubted_memories(name) if name in _WITH_MEMORIES else Link(("Brain",), _no_memories)]


class EntityLayout(Layout):
    def __init__(self, game: Game, type: str) -> None:
        name = type.removeprefix("minecraft:")
        super().__init__(game, "AnyEntity", type, {**_LINKS, name: _own_links(name)}, OUTSIDE_DATA | {"id"})
        self.facts = game.entities[type]


layout_of = cache(EntityLayout)
