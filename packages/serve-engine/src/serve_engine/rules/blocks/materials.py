"""What a block offers its neighbours: faces to hold on to, and a body that carries power."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from math import ceil, floor
from typing import NamedTuple

from mcf_lang.game import Game
from mcf_lang.game.facts import Box
from serve_engine.rules.core.positions import STEPS
from serve_engine.rules.core.tables import names
from serve_engine.state.blocks import BlockState

FULL_CUBE = ((0.0, 0.0, 0.0, 1.0, 1.0, 1.0),)
_SAME_KIND = {
    "weathering_copper_bar": "iron_bars", "stained_glass_pane": "iron_bars", "weathering_copper_door": "door",
    "weathering_copper_trapdoor": "trapdoor", "weathering_copper_stair": "stair", "weathering_lantern": "lantern",
    "weathering_copper_bulb": "copper_bulb_block", "weathering_copper_chest": "copper_chest",
    "weathering_lightning_rod": "lightning_rod", "weathering_copper_grate": "waterlogged_transparent",
    "weathering_copper_golem_statue": "copper_golem_statue", "weathering_copper_slab": "slab",
    "mangrove_leaves": "leaves", "tinted_particle_leaves": "leaves", "untinted_particle_leaves": "leaves",
}  # fmt: skip
_INSULATORS = names(
    "beacon chorus_flower copper_bulb_block frosted_ice glowstone ice leaves observer piston_base powered"
    " sea_lantern stained_glass tinted_glass tnt transparent waterlogged_transparent"
)


def patch(left: int, top: int, right: int, bottom: int) -> int:
    """A rectangle of a face, with a bit for each of the face's 16x16 pixels."""
    row = (1 << max(right - left, 0)) - 1 << left
    return sum(row << 16 * line for line in range(top, bottom))


FULL, CENTRE = patch(0, 0, 16, 16), patch(7, 7, 9, 9)
RIM = FULL ^ patch(2, 2, 14, 14)


class Material(NamedTuple):
    name: str
    """The id, without `minecraft:`."""
    kind: str
    solid: bool
    """Whether a sign or a cake can stand on it."""
    cube: bool
    conducts: bool
    support: Mapping[str, int]
    collision: Mapping[str, int]
    """These two give the pixels that it covers of each face."""

    def holds(self, side: str, area: int = FULL) -> bool:
        return self.support[side] & area == area

    def is_among(self, table: frozenset[str]) -> bool:
        """Tables name a block by its own name, or by its kind."""
        return self.name in table or self.kind in table


def material(game: Game, state: BlockState) -> Material:
    facts, name = game.blocks.get(state.id), state.id.removeprefix("minecraft:")
    kind = _SAME_KIND.get(facts.kind, facts.kind) if facts else "block"
    boxes = facts.collision_boxes(state.properties) if facts else FULL_CUBE
    collision = {side: _covered(boxes, side) for side in STEPS}
    cube = boxes == FULL_CUBE
    sunken = kind in ("soul_sand", "mud")
    if sunken or (kind == "snow_layer" and state.properties["layers"] == "8"):
        support = dict.fromkeys(STEPS, FULL)
    elif kind == "leaves":
        support = dict.fromkeys(STEPS, 0)
    elif kind == "chorus_flower":
        support = dict.fromkeys(STEPS, 0) | {"down": patch(1, 1, 15, 15)}
    elif kind == "ceiling_hanging_sign":
        support = collision | {"down": CENTRE}
    else:
        support = collision
    solid = not facts or facts.blocks_motion or kind in ("web", "bamboo_sapling")
    conducts = sunken or (cube and _INSULATORS.isdisjoint((name, kind)))
    return Material(name, kind, solid, cube, conducts, support, collision)


def _covered(boxes: Iterable[Box], side: str) -> int:
    axis = next(axis for axis, step in enumerate(STEPS[side]) if step)
    across, along = (other for other in range(3) if other != axis)
    depth = 0.999 if STEPS[side][axis] > 0 else 0.001
    pixels = 0
    for box in boxes:
        if box[axis] < depth < box[axis + 3]:
            low = (max(ceil(16 * box[other]), 0) for other in (across, along))
            high = (min(floor(16 * box[other + 3]), 16) for other in (across, along))
            pixels |= patch(*low, *high)
    return pixels
