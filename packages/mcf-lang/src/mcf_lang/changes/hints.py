"""Sentences on how other versions differ, for the message of a problem. The table is read only when one is needed."""

from __future__ import annotations

from collections.abc import Iterator
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from mcf_lang.changes import RELEASES, changes_by_owner
from mcf_lang.game import VERSIONS, Game, load_game
from mcf_lang.game.guesses import BareIds, Guess, guess_name
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.wording import listed

if TYPE_CHECKING:
    from mcf_lang.changes.rows import Change


class Hint(NamedTuple):
    sentence: str = ""
    instead: tuple[str, ...] = ()
    """What this version has in its place, if the value can stay as it is."""
    counterparts: tuple[str, ...] = ()
    """What this version has in its place, in whatever form."""


def changes_of(game: Game, owners: tuple[str, ...]) -> Iterator[tuple[str, Change]]:
    """The past from the latest release back, and then the future."""
    past = [release for release in RELEASES if game.at_least(release)]
    for release in (*reversed(past), *RELEASES[len(past) :]):
        by_owner = changes_by_owner(release)
        yield from ((release, change) for owner in owners for change in by_owner.get(owner, ()))


def _old_and_new(change: Change) -> tuple[list[str], list[str]]:
    from mcf_lang.changes.rows import Added, Removed, Renamed, Replaced, member_name

    match change:
        case Added():
            return [], change.members.split()
        case Removed():
            return list(map(member_name, change.was)), []
        case Replaced():
            return list(map(member_name, change.was)), change.by.split()
        case Renamed():
            return [change.old], [change.new]
    return [], []


def _told(name: str, release: str, is_past: bool, others: list[str], change: Change | None = None) -> Hint:
    note, is_renamed = change.note if change else "", hasattr(change, "old") or hasattr(change, "new_by_old")
    when = f"from {release} on" if is_past else f"before {release}"
    if not others:
        sentence = f"'{name}' {'was removed' if is_past else 'came'} in {release}."
    else:
        sentence = f"'{name}' is {'called' if is_renamed else 'written as'} {listed(map(repr, others), 'and')} {when}."
    is_only_renamed = is_renamed and not note and not getattr(change, "was", "")
    return Hint(f"{sentence} {note}" if note and is_past else sentence, tuple(others * is_only_renamed), tuple(others))


def came_or_went(game: Game, name: str, having: list[str]) -> Hint:
    if not having or game.version in having:
        return Hint()
    later = next((version for version in having if not game.at_least(version)), None)
    return _told(name, later or VERSIONS[VERSIONS.index(having[-1]) + 1], later is None, [])


@lru_cache(maxsize=1024)
def of_id(game: Game, registry: str, name: str) -> Hint:
    """For an id, given without the game's namespace, that this version's registry does not have."""
    for release, change in changes_of(game, (registry,)):
        is_past = game.at_least(release)
        pairs = getattr(change, "new_by_old", {}).items()
        if others := [new if is_past else old for old, new in pairs if name == (old if is_past else new)]:
            return _told(name, release, is_past, others[:1], change)
    games = [other for other in map(load_game, VERSIONS) if other.knows_vanilla(registry)]
    having = [other.version for other in games if other.has_id(registry, NAMESPACE + name)]
    return came_or_went(game, name, having) if game.knows_vanilla(registry) else Hint()


def _former_ids(game: Game, registry: str) -> list[str]:
    """Those that this release or an earlier one renamed, also before the game's data starts."""
    past = (change for release, change in changes_of(game, (registry,)) if game.at_least(release))
    return [old for change in past for old in getattr(change, "new_by_old", ())]


def guess_id(id: str, game: Game, registry: str) -> Guess:
    """The id and the matches are without "minecraft:"."""
    return guess_name(id, game, lambda each: BareIds(each, registry), _former_ids(game, registry))


@lru_cache(maxsize=1024)
def of_unknown_id(game: Game, registry: str, name: str) -> Hint:
    """As `of_id`, but an id that no version has gets the ids that it may be a slip for."""
    hint = of_id(game, registry, name)
    if hint.sentence:
        return hint
    matches, note = guess_id(name, game, registry)
    return Hint(note and f"{note.removeprefix(': ').capitalize()}.", matches)


def of_game_rule(game: Game, name: str) -> str:
    """For a rule that this version has under no name."""
    having = [version for version in VERSIONS if name in load_game(version).game_rules]
    notes = (
        change.note for _, change in changes_of(game, ("game_rule",)) if name in getattr(change, "members", "").split()
    )
    return " ".join((came_or_went(game, name, having).sentence, *notes))


def of_field(game: Game, owner: str, name: str) -> Iterator[str]:
    """For a key that this version has: when it came, and when it goes."""
    for release, change in changes_of(game, (owner,)):
        old, new = _old_and_new(change)
        is_past = game.at_least(release)
        present, absent = (new, old) if is_past else (old, new)
        if name in present and name not in absent:
            yield _told(name, release, not is_past, absent, change).sentence


def of_missing(game: Game, owners: tuple[str, ...], missing: list[str], value: dict[str, Any]) -> str:
    """For needed keys that a value lacks."""
    for release, change in changes_of(game, owners):
        old, new = _old_and_new(change)
        is_past = game.at_least(release)
        absent, present = (old, new) if is_past else (new, old)
        needed = [key for key in missing if key in present]
        if needed and (written := [key for key in absent if key in value]):
            return _told(written[0], release, is_past, present, change).sentence
        if needed and is_past and not absent:
            return f"'{needed[0]}' came in {release}. {change.note}".strip()
    return ""


def of_listed_member(game: Game, owners: tuple[str, ...], name: str) -> Hint | None:
    """For a key, kind or word that this version does not have, if a row names it."""
    for release, change in changes_of(game, owners):
        old, new = _old_and_new(change)
        is_past = game.at_least(release)
        absent, present = (old, new) if is_past else (new, old)
        if name in absent:
            return _told(name, release, is_past, present, change)
    return None
