"""Scoreboard criteria and display slots. They are the same in every version, apart from statistics."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.game.ids import namespaced
from mcf_lang.palette import COLOR_VALUES

TEAM_COLORS = tuple(COLOR_VALUES)
DISPLAY_SLOTS = ("list", "sidebar", "below_name", *(f"sidebar.team.{color}" for color in TEAM_COLORS))

STATISTIC_SUBJECTS = {
    "minecraft:mined": "block",
    **{f"minecraft:{name}": "item" for name in ("crafted", "used", "broken", "picked_up", "dropped")},
    "minecraft:killed": "entity_type",
    "minecraft:killed_by": "entity_type",
    "minecraft:custom": "custom_stat",
}
"""The registry that each type of statistic counts."""


def criteria() -> dict[str, bool]:
    by_team = [f"{kind}.{color}" for kind in ("teamkill", "killedByTeam") for color in TEAM_COLORS]
    writable = ["dummy", "trigger", "deathCount", "playerKillCount", "totalKillCount", *by_team]
    return dict.fromkeys(writable, False) | dict.fromkeys(["health", "food", "air", "armor", "xp", "level"], True)


def statistic(ids_of: Callable[[str], frozenset[str]], criterion: str) -> tuple[str, str] | None:
    # The colon parts the two ids, so each has a dot where its own colon would be.
    kind, _, subject = criterion.partition(":")
    kind, subject = (namespaced(part.replace(".", ":", 1)) for part in (kind, subject))
    registry = STATISTIC_SUBJECTS.get(kind)
    return (kind, subject) if registry and subject in ids_of(registry) else None
