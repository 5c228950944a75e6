"""What each kind of work is worth, in plain commands. docs/profiling.md gives the sources."""

from collections.abc import Mapping
from typing import Literal

Kind = Literal[
    "steps", "entities_scanned", "entity_saves", "entity_loads", "player_saves", "block_entity_saves",
    "block_entity_loads", "macro_lines_parsed", "blocks_changed",
]  # fmt: skip
"""A field of `protocol.Costs`."""

WEIGHTS: dict[Kind, float] = {
    "steps": 1,
    "entities_scanned": 0.1,
    "entity_saves": 20,
    "entity_loads": 20,
    "player_saves": 60,
    "block_entity_saves": 20,
    "block_entity_loads": 20,
    "macro_lines_parsed": 15,
    "blocks_changed": 20,
}


def estimate(counts: Mapping[Kind, int]) -> float:
    return round(sum(WEIGHTS[kind] * count for kind, count in counts.items()), 1)
