"""1.20.3, which is before our oldest version. Many packs stop at 1.20.1, so their ids get a hint."""

from mcf_lang.changes.rows import Change, Changed, RenamedIds

CHANGES: list[Change] = [
    RenamedIds("block item", {"grass": "short_grass"}),
    RenamedIds("loot_table", {"blocks/grass": "blocks/short_grass"}),
    # Commands, ids and meanings
    Changed("Tnt", "Fuse", "It is called 'fuse'."),
    Changed("Trident", "Trident", "It is called 'item'."),
    Changed("command", "function", "A function has a result only if it returns one."),
]
