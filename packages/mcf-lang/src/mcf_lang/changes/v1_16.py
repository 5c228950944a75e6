"""1.16, which is before our oldest version."""

from mcf_lang.changes.rows import Change, RenamedIds

CHANGES: list[Change] = [RenamedIds("entity_type", {"zombie_pigman": "zombified_piglin"})]
