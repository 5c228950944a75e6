"""Which behaviour each block has."""

from __future__ import annotations

from collections.abc import Callable

from serve_engine.rules.blocks.behaviours import (
    circuits,
    devices,
    falling,
    fire,
    halves,
    joining,
    liquids,
    plants,
    rails,
    switches,
)
from serve_engine.rules.blocks.behaviours.plants import rooted_in
from serve_engine.rules.blocks.behaviours.support import (
    Bell,
    Clinging,
    Standing,
    Supported,
    Trodden,
    Vine,
    against_solid,
    behind,
    fixed_to,
    hangs,
    lantern,
    on_anything,
    snow_lies,
)
from serve_engine.rules.blocks.level import INERT, Behaviour, Level
from serve_engine.rules.blocks.materials import CENTRE
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.core.tables import table
from serve_engine.rules.nbt.values import TRUE
from serve_engine.state.blocks import BlockState


def _own_soil(state: BlockState) -> Behaviour:
    return Standing(rooted_in(state.id.replace("minecraft:", "supports_")))


def _propagule(state: BlockState) -> Behaviour:
    if state.properties["hanging"] == "true":
        return Supported(rooted_in("supports_hanging_mangrove_propagule", "up"))
    return _own_soil(state)


def _pitcher_crop(state: BlockState) -> Behaviour:
    return halves.Tall(plants.crop_stands) if int(state.properties["age"]) >= 3 else Supported(plants.crop_stands)


def _facing(state: BlockState) -> str:
    return state.properties["facing"]


# A row names blocks by their own name, or else by their kind. Its value is the behaviour, or makes it for a state.
_ROWS: dict[str, Behaviour | Callable[[BlockState], Behaviour]] = {
    # Joining
    "fence": joining.Fence(),
    "iron_bars": joining.Pane(),
    "wall": joining.Wall(),
    "stair": joining.Stairs(),
    "chest trapped_chest copper_chest": joining.Chest(),
    "grass mycelium snowy_dirt": joining.Snowy(),
    "huge_mushroom": joining.HugeMushroom(),
    "campfire": joining.Campfire(),
    # Support
    "torch candle": fixed_to("down", CENTRE),
    "leaf_litter base_coral_fan base_coral_plant": fixed_to("down"),
    "hanging_roots": fixed_to("up"),
    "spore_blossom ceiling_hanging_sign": Supported(hangs, ["up"]),
    "wall_torch ladder amethyst_cluster base_coral_wall_fan shelf_mushroom": lambda state: fixed_to(behind(state)),
    "standing_sign banner cake candle_cake": against_solid("down"),
    "wall_sign wall_banner": lambda state: against_solid(behind(state)),
    "carpet wool_carpet mossy_carpet": Standing(on_anything),
    "snow_layer": Standing(snow_lies),
    "lantern": lantern,
    "bell": Bell,
    "glow_lichen multiface sculk_vein": Clinging(),
    "vine": Vine(),
    "farmland dirt_path": Trodden(),
    # Plants
    "sapling flower tall_grass bush firefly_bush flower_bed eyeblossom sweet_berry_bush": Standing(
        rooted_in("supports_vegetation")
    ),
    "azalea": Standing(rooted_in("supports_azalea")),
    "dry_vegetation short_dry_grass tall_dry_grass": Standing(rooted_in("supports_dry_vegetation")),
    "wither_rose nether_fungus nether_roots nether_sprouts nether_wart stem": _own_soil,
    "crop carrot potato beetroot torchflower_crop": plants.Crop(plants.crop_stands),
    "attached_stem": plants.AttachedStem(),
    "mangrove_propagule": _propagule,
    "mushroom": Supported(plants.mushroom_stands),
    "cactus": Supported(plants.cactus_stands, slow=True),
    "cactus_flower": Supported(plants.cactus_flower_stands),
    "sugar_cane": Supported(plants.cane_stands, slow=True),
    "bamboo_stalk": Supported(rooted_in("supports_bamboo"), slow=True),
    "bamboo_sapling": plants.Topped(rooted_in("supports_bamboo"), "bamboo", "bamboo"),
    "big_dripleaf": plants.Dripleaf(),
    "big_dripleaf_stem": Supported(plants.dripleaf_stands, ["down", "up"], slow=True),
    "cocoa": lambda state: Supported(rooted_in("supports_cocoa", _facing(state)), [_facing(state)]),
    "lily_pad frogspawn": Supported(plants.floats),
    "seagrass": Supported(plants.on_sea_floor),
    "sea_pickle": Supported(plants.pickle_stands),
    "chorus_plant": plants.ChorusPlant(),
    "chorus_flower": Supported(plants.chorus_stands, slow=True),
    "kelp kelp_plant": plants.Strand("kelp", "up"),
    "twisting_vines twisting_vines_plant": plants.Strand("twisting_vines", "up"),
    "weeping_vines weeping_vines_plant": plants.Strand("weeping_vines", "down"),
    "cave_vines cave_vines_plant": plants.Strand("cave_vines", "down"),
    "hanging_moss": plants.HangingMoss(),
    "coral": plants.Coral(None),
    "coral_fan coral_plant": plants.Coral("down"),
    "coral_wall_fan": lambda state: plants.Coral(behind(state)),
    "leaves": plants.Leaves,
    # Two parts
    "door": halves.Door(),
    "bed": halves.Bed,
    "double_plant tall_flower": halves.Tall(rooted_in("supports_vegetation")),
    "tall_seagrass": halves.Tall(plants.on_sea_floor),
    "small_dripleaf": halves.Tall(plants.dripleaf_stands),
    "pitcher_crop": _pitcher_crop,
    # Falling
    "sand colored_falling anvil": falling.Falling(),
    "brushable": falling.Falling(nbt={"CancelDrop": TRUE}),
    "dragon_egg": falling.Falling(delay=5),
    "concrete_powder": falling.ConcretePowder(),
    "scaffolding": falling.Scaffolding(),
    "pointed_dripstone sulfur_spike": falling.Spike(),
    # Liquids and fire
    "water bubble_column": liquids.Liquid(liquids.Water()),
    "lava": liquids.Liquid(liquids.Lava()),
    "sponge": liquids.Sponge(),
    "wet_sponge": liquids.WetSponge(),
    "fire soul_fire": fire.Fire(),
    "nether_portal": fire.Portal,
    # Power
    "redstone_block": switches.RedstoneBlock(),
    "lever": switches.Lever,
    "button": switches.Button,
    "pressure_plate weighted_pressure_plate": switches.Plate(),
    "redstone_torch redstone_wall_torch": switches.RedstoneTorch,
    "trip_wire_hook": lambda state: switches.Switch(behind(state)),
    "observer": switches.Observer,
    "target": switches.Target(),
    "daylight_detector": switches.Source(),
    "redstone_ore": switches.RedstoneOre(),
    "redstone_lamp": devices.Lamp(),
    "copper_bulb_block": devices.Bulb(),
    "trapdoor": devices.Trapdoor(),
    "fence_gate": devices.Gate,
    "note": devices.NoteBlock(),
    "skull wall_skull wither_skull wither_wall_skull player_head player_wall_head piglinwallskull shelf": (
        devices.Indicator()
    ),
    "jack_o_lantern": devices.Pumpkin(),
    "composter": devices.Composter(),
    "tnt": devices.Tnt(),
    "hopper": devices.Hopper(),
    "dispenser dropper crafter": devices.Dispenser(),
    "command": devices.CommandBlock(),
    "structure": devices.StructureBlock(),
    "piston_base": devices.Piston(),
    "piston_head": devices.PistonHead,
    "rail": rails.Rail(),
    "powered_rail": rails.PoweredRail(),
    "detector_rail": rails.DetectorRail(),
    "redstone_wire": circuits.Dust(),
    "repeater comparator": circuits.Diode(),
    "sculk_sensor calibrated_sculk_sensor jukebox": circuits.Sensor(),
    "tripwire": circuits.Tripwire(),
}
BEHAVIOURS = table(_ROWS)


def behaviour_of(level: Level, state: BlockState) -> Behaviour:
    material = level.materials[state]
    found = BEHAVIOURS.get(material.name) or BEHAVIOURS.get(material.kind, INERT)
    behaviour = found if isinstance(found, Behaviour) else found(state)
    return liquids.Wet(behaviour) if holds_water(state) and not isinstance(behaviour, liquids.Wet) else behaviour
