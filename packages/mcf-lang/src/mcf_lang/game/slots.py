"""The slot names of ``item``, ``loot`` and ``execute if items``, with the game's slot numbers."""

from __future__ import annotations

from collections.abc import Callable

MAINHAND, OFFHAND, FEET, LEGS, CHEST, HEAD, BODY, SADDLE = 98, 99, 100, 101, 102, 103, 105, 106


def slot_ranges(at_least: Callable[[str], bool]) -> dict[str, tuple[int, ...]]:
    modern = at_least("1.20.5")
    single = {"weapon": MAINHAND, "weapon.mainhand": MAINHAND, "weapon.offhand": OFFHAND, "horse.chest": 499}
    single |= {"armor.head": HEAD, "armor.chest": CHEST, "armor.legs": LEGS, "armor.feet": FEET}
    single |= {"saddle": SADDLE} if at_least("1.21.5") else {"horse.saddle": 400}
    single |= {"contents": 0, "armor.body": BODY, "player.cursor": 499} if modern else {"horse.armor": 401}
    series = {
        "container": range(54),
        "hotbar": range(9),
        "inventory": range(9, 36),
        "enderchest": range(200, 227),
        "mob.inventory" if at_least("26.1") else "villager": range(300, 308),
        "horse": range(500, 515),
    }
    slots: dict[str, tuple[int, ...]] = {name: (number,) for name, number in single.items()}
    if modern:
        series["player.crafting"] = range(500, 504)
        slots |= {"weapon.*": (MAINHAND, OFFHAND), "armor.*": (HEAD, CHEST, LEGS, FEET, BODY)}
        slots |= {f"{prefix}.*": tuple(numbers) for prefix, numbers in series.items()}
    for prefix, numbers in series.items():
        slots |= {f"{prefix}.{index}": (number,) for index, number in enumerate(numbers)}
    return slots
