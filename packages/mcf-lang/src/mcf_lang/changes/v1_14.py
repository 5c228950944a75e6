"""1.14, which is before our oldest version."""

from mcf_lang.changes.rows import Change, RenamedIds

CHANGES: list[Change] = [
    RenamedIds("block item", {"sign": "oak_sign"}, "Each wood has its own id."),
    RenamedIds("block", {"wall_sign": "oak_wall_sign"}, "Each wood has its own id."),
    RenamedIds("item", {"cactus_green": "green_dye", "dandelion_yellow": "yellow_dye", "rose_red": "red_dye"}),
]
