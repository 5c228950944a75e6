"""1.13, long before our oldest version. Tutorials still teach the ids that it replaced."""

from mcf_lang.changes.rows import Change, RenamedIds

_COLOURED = ("banner", "bed", "carpet", "concrete", "wool")
_WOODEN = ("fence", "leaves", "log", "planks", "sapling", "trapdoor")
_EACH = "Each kind has its own id."

CHANGES: list[Change] = [
    RenamedIds("block item", {name: f"white_{name}" for name in _COLOURED}, "Each colour has its own id."),
    RenamedIds("block item", {name: f"oak_{name}" for name in _WOODEN}, "Each wood has its own id."),
    RenamedIds("block item", {"skull": "skeleton_skull"}, _EACH),
    RenamedIds("block item", {"web": "cobweb"}),
    RenamedIds("block", {"flowing_lava": "lava", "flowing_water": "water", "portal": "nether_portal"}),
    RenamedIds("item", {"boat": "oak_boat", "dye": "ink_sac", "fish": "cod", "spawn_egg": "pig_spawn_egg"}, _EACH),
    RenamedIds(
        "entity_type",
        {
            "ender_crystal": "end_crystal",
            "evocation_illager": "evoker",
            "snowman": "snow_golem",
            "villager_golem": "iron_golem",
            "xp_bottle": "experience_bottle",
            "xp_orb": "experience_orb",
        },
    ),
]
