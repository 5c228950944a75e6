"""1.17, which is before our oldest version."""

from mcf_lang.changes.rows import Change, RenamedIds

CHANGES: list[Change] = [RenamedIds("block item", {"grass_path": "dirt_path"})]
