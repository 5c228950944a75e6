"""The hints on how other versions differ that need those versions' types. `changes/hints.py` has the others."""

from __future__ import annotations

from functools import lru_cache
from typing import Any

from mcf_lang.changes.hints import Hint, came_or_went, changes_of, of_listed_member
from mcf_lang.game import VERSIONS, Game, load_game
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.schema.definitions import OLDEST_GENERATED, definition
from mcf_lang.schema.model import Catalog
from mcf_lang.schema.notation import names_in, split_default
from mcf_lang.schema.reading import Problem, Reading, Reference


@lru_cache(maxsize=1024)
def of_member(game: Game, owners: tuple[str, ...], name: str) -> Hint:
    """For a key, kind or word that this version does not have."""
    if hint := of_listed_member(game, owners, name):
        return hint
    generated = VERSIONS[VERSIONS.index(OLDEST_GENERATED) :]
    having = [version for version in generated if any(_member(version, owner, name) is not None for owner in owners)]
    return came_or_went(game, name, having)


def _member(version: str, owner: str, name: str) -> str | None:
    found = definition(version, owner)
    if isinstance(found, dict):
        return next((type for member, type in found.items() if member.rstrip("?") == name), None)
    return "" if isinstance(found, list) and name in found else None


def _names_nothing(game: Game, reference: Reference) -> bool:
    """Any word has the form of an id, but it is hardly meant as one if the game has no such thing."""
    kind, name = reference.kind, reference.name
    return name.startswith(NAMESPACE) and game.knows_vanilla(kind) and not game.has_id(kind, name)


def of_form(
    catalog: Catalog, owner: str, key: str, source: object, value: Any, problem: Problem, reading: Reading
) -> str:
    """For a value that a key does not take, if it is what the key takes on the other side of a change."""
    game, name = reading.game, key.removeprefix(NAMESPACE)
    for release, change in changes_of(game, (owner, *names_in(source))):
        member = getattr(change, "member", None)
        if member is None or member.rstrip("?") not in ("", name):
            continue
        is_past = game.at_least(release)
        other = load_game(VERSIONS[VERSIONS.index(release) - is_past])
        written_type = _member(other.version, owner, name)
        if written_type and "$" not in written_type:
            trial = Reading(other, json=reading.json)
            trial.partial, trial.pattern, trial.explains = reading.partial, reading.pattern, False
            catalog.of(other).type(split_default(written_type)[0]).decode(value, (), trial)
            if trial.problems or any(_names_nothing(other, each) for each in trial.references):
                continue
            if problem.code == "out-of-range":  # the form is right, so the note on it would mislead
                return f"That was allowed before {release}." if is_past else f"That is allowed from {release} on."
            when = f"was its form before {release}" if is_past else f"is its form from {release} on"
            return f"That {when}. {change.note if is_past else ''}".strip()
    return ""
