"""Namespaced ids."""

import re

NAMESPACE = "minecraft:"
RELOADED_KINDS = ("advancement", "item_modifier", "loot_table", "predicate", "recipe")
"""The JSON resources, but for tags, that `/reload` reads. Older versions read them more strictly than the others."""
_REGISTRY_WORDS = {
    "mob_effect": "effect",
    "data_component_type": "item component",
    "data_component_predicate_type": "item predicate",
    "particle_type": "particle",
    "sound_event": "sound",
}
_VALID = re.compile(r"(?:([a-z0-9_.-]*):)?([a-z0-9_./-]*)").fullmatch


def namespaced(name: str) -> str:
    """The game takes an empty namespace, as in ":stone", for its own too."""
    return name if name.find(":") > 0 else NAMESPACE + name.removeprefix(":")


def parse_id(text: str) -> str | None:
    """The id with its namespace, or None if the game would refuse it."""
    found = _VALID(text)
    return found and (text if found[1] else NAMESPACE + found[2])


def is_valid_id(id: str) -> bool:
    """Whether it is valid and has its namespace."""
    found = _VALID(id)
    return bool(found and found[1])


def registry_words(registry: str) -> str:
    return _REGISTRY_WORDS.get(registry) or registry.removeprefix("worldgen/").replace("_", " ")
