"""What random ticks would make of a block in time. They do not happen here, so this only names the change."""

from __future__ import annotations

import re
from collections.abc import Callable
from itertools import product
from typing import NamedTuple

from serve_engine.rules.blocks.behaviours.fire import burns, spreads_at
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.light import glow_of, shades_below
from serve_engine.rules.blocks.placing import holds_water
from serve_engine.rules.core.positions import SIDES, beside, centre_of
from serve_engine.rules.core.tables import ids, names
from serve_engine.state.blocks import BlockPos, BlockState

_RIPENS = re.compile(r"wheat|carrots|potatoes|beetroots|\w+_crop|nether_wart|cocoa|sweet_berry_bush|frosted_ice")
_GROWS = re.compile(
    r"(?!potted)\w+_sapling|mangrove_propagule|(melon|pumpkin)_stem|sugar_cane|cactus|bamboo|kelp"
    r"|(cave|twisting|weeping)_vines|chorus_flower|budding_amethyst|turtle_egg|sniffer_egg|frogspawn|dried_ghast"
)
_TURF = names("grass mycelium nylium")
_SPREADING_TURF = ids("grass_block mycelium")
_MELTS_ABOVE = {"minecraft:ice": 10, "minecraft:snow": 11}
_FARMLAND_REACH = range(-4, 5)


class SlowChange(NamedTuple):
    what: str
    """It follows "would"."""
    applies: Callable[[Level, BlockState], bool]
    changed: Callable[[Level, BlockPos], BlockPos | None] = lambda level, pos: pos
    """Given a block to which it applies: the one that would change, if any."""
    is_common: bool = True
    """Whether ordinary builds are full of such blocks."""


def _grows(level: Level, state: BlockState) -> bool:
    name, properties = state.id.removeprefix("minecraft:"), state.properties
    if _RIPENS.fullmatch(name):
        return properties["age"] != level.sim.game.blocks[state.id].properties["age"][-1]
    if name.endswith("_leaves"):
        return properties["persistent"] == "false" and properties["distance"] == "7"
    return _GROWS.fullmatch(name) is not None


def _is_smothered(level: Level, pos: BlockPos) -> bool:
    above = level.beside(pos, "up")
    return bool(above.index) and (holds_water(above) or shades_below(level.sim.game, above))


def _bare_beside_turf(level: Level, pos: BlockPos) -> BlockPos | None:
    x, y, z = pos
    around = product(range(x - 1, x + 2), range(y - 1, y + 4), range(z - 1, z + 2))
    return pos if not _is_smothered(level, pos) and any(level.get(it).id in _SPREADING_TURF for it in around) else None


def _drying_or_soaking(level: Level, pos: BlockPos) -> BlockPos | None:
    (x, y, z), moisture = pos, level.get(pos).properties["moisture"]
    if any(
        holds_water(level.at(x + a, y + b, z + c)) for b in (0, 1) for a in _FARMLAND_REACH for c in _FARMLAND_REACH
    ):
        return pos if moisture != "7" else None
    return pos if moisture != "0" or not level.tagged(level.beside(pos, "up"), "maintains_farmland") else None


def _is_hot(level: Level, state: BlockState) -> bool:
    return state.id in level.sim.game.blocks and glow_of(level.sim.game, state) > min(_MELTS_ABOVE.values()) + 1


def _melted_by(level: Level, lamp: BlockPos) -> BlockPos | None:
    if level.palette.ids.isdisjoint(_MELTS_ABOVE):
        return None
    (x, y, z), glow = lamp, glow_of(level.sim.game, level.get(lamp))
    for a, b, c in _NEAR:
        if glow - abs(a) - abs(b) - abs(c) > _MELTS_ABOVE.get(level.at(x + a, y + b, z + c).id, glow):
            return x + a, y + b, z + c
    return None


def _kindled_by(level: Level, lava: BlockPos) -> BlockPos | None:
    x, y, z = lava
    if level.beside(lava, "up").index or not spreads_at(level.sim, level.dimension, centre_of(lava)):
        return None
    sparks = (it for it in product(range(x - 1, x + 2), (y + 1, y + 2), range(z - 1, z + 2)) if not level.get(it).index)
    return next((beside(it, side) for it in sparks for side in SIDES if burns(level, level.beside(it, side))), None)


def _weathers(level: Level, state: BlockState) -> bool:
    facts = level.sim.game.blocks.get(state.id)
    return facts is not None and facts.kind.startswith("weathering_") and "oxidized" not in state.id


def _of_kind(kinds: frozenset[str], **properties: str) -> Callable[[Level, BlockState], bool]:
    return lambda level, state: (
        level.materials[state].is_among(kinds) and properties.items() <= state.properties.items()
    )


_NEAR = [step for step in product(range(-4, 5), repeat=3) if sum(map(abs, step)) <= 4]
SLOW_CHANGES = (
    SlowChange("grow or decay", _grows, is_common=False),
    SlowChange(
        "turn bare under its cover", _of_kind(_TURF), lambda level, pos: pos if _is_smothered(level, pos) else None
    ),
    SlowChange("be overgrown", _of_kind(names("dirt")), _bare_beside_turf),
    SlowChange("dry out or get wet", _of_kind(names("farmland")), _drying_or_soaking),
    SlowChange("melt", _is_hot, _melted_by),
    SlowChange("catch fire", lambda level, state: state.id == "minecraft:lava", _kindled_by),
    SlowChange("oxidise", _weathers),
    SlowChange("spread", _of_kind(names("mushroom vine"))),
    SlowChange("stop glowing", _of_kind(names("redstone_ore"), lit="true")),
)
