"""What each type's name stands for in each version."""

from __future__ import annotations

from functools import cache
from typing import TYPE_CHECKING

from mcf_lang.changes import RELEASES, changes_by_owner
from mcf_lang.game import Game
from mcf_lang.game.consensus import DisputedError, agreed
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.game.storage import read_rows
from mcf_lang.game.versions import VERSIONS, release_order

if TYPE_CHECKING:
    from mcf_lang.changes.rows import Definition

OLDEST_GENERATED = "26.1"
DISPUTED = "disputed"


@cache
def _generated(version: str) -> dict[str, Definition]:
    return read_rows("types", 1 << VERSIONS.index(version))


@cache
def definition(version: str, name: str) -> Definition | None:
    """Generated from 26.1 on. Before that it is the definition of 26.1, with the changes since undone."""
    order, newest = release_order(version), release_order(OLDEST_GENERATED)
    if order >= newest:
        return _generated(version).get(name)
    found = _generated(OLDEST_GENERATED).get(name)
    for release in reversed(RELEASES):
        if order < release_order(release) <= newest:
            for change in reversed(changes_by_owner(release).get(name, ())):
                found = change.undo(found)
    return found


@cache
def definition_in(game: Game, name: str) -> Definition | None:
    """Without the keys and kinds whose ids the game lacks. For a `Consensus`, some of the rest may be `DISPUTED`."""
    if len(game.games) > 1:
        return _shared([definition_in(each, name) for each in game.games])
    found = definition(game.version, name)
    if not isinstance(found, dict) or not (registry := found.get("%ids")) or not game.knows_vanilla(registry):
        return found
    ids = game.registry(registry)
    return {key: type for key, type in found.items() if key[0] in "%." or NAMESPACE + key.rstrip("?") in ids}


def _shared(definitions: list[Definition | None]) -> Definition | None:
    """A kind or an optional key on which they differ matters only to the values that have it."""
    structs = [each for each in definitions if isinstance(each, dict)]
    if len(structs) < len(definitions):
        return agreed(definitions)
    shared = {}
    for key in dict.fromkeys(key for struct in structs for key in struct):
        type, *others = types = [struct.get(key) for struct in structs]
        is_saved_anyway = any(":=" in each for each in types if each)
        if type is not None and all(other == type for other in others):
            shared[key] = type
        elif key[0] not in "%." and ("%switch" in structs[0] or (key.endswith("?") and not is_saved_anyway)):
            shared[key] = DISPUTED
        else:
            raise DisputedError
    if "%infer" in shared:
        agreed(map(list, structs))  # The first kind that fits is taken.
    return shared


def members_of(version: str, switch: str, kind: str) -> tuple[list[str], frozenset[str]]:
    """The definitions that make up one kind of a switch, its own first, and all of their keys. No type is built."""
    cases = definition(version, switch)
    assert isinstance(cases, dict)
    owners, keys = [], set[str]()
    waiting = [*cases.get(kind, "").split(" & "), cases["..."]]
    for name in waiting:
        if name not in owners and isinstance(found := definition(version, name), dict):
            owners.append(name)
            keys.update(key.rstrip("?") for key in found if key != "...")
            waiting += found.get("...", "").split(" & ")
    return owners, frozenset(keys)
