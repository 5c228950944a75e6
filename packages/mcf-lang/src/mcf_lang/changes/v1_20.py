"""1.20, which is before our oldest version."""

from mcf_lang.changes.rows import Change, RenamedIds

CHANGES: list[Change] = [RenamedIds("loot_condition_type", {"alternative": "any_of"})]
