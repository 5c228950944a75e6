"""Did-you-mean for the game's own names. A name of another version is no slip: `boat` does not mean `bat`."""

import sys
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from mcf_lang.game.game import Game, load_game
from mcf_lang.game.versions import VERSIONS
from mcf_lang.spelling import close_matches

Names = Callable[[Game], Collection[str]]


class Guess(NamedTuple):
    matches: tuple[str, ...] = ()  # best first
    note: str = ""  # goes on from the message


def guess_name(word: str, game: Game, names: Names, retired: Collection[str] = ()) -> Guess:
    """For a word that is not among `names(game)`. `retired` has names of versions that `names` knows nothing of."""
    holders = [other for other in _games() if word in names(other)]
    if holders:
        older = [other.version for other in holders if game.at_least(other.version)]
        return Guess(note=f": it exists up to {older[-1]}" if older else "")
    if word in retired:
        return Guess(note=": it is from an older version")
    own = names(game)
    if matches := close_matches(word, own):
        foreign = set(retired).union(*map(names, _games())).difference(own)
        if close_matches(word, [*sorted(foreign), *matches])[0] in foreign:
            return Guess()
    return Guess(matches)


def guess_slot(name: str, game: Game) -> Guess:
    return guess_name(name, game, lambda each: each.slots)


def guess_property(name: str, game: Game, block: str) -> Guess:
    return guess_name(name, game, lambda each: _properties(each, block))


def guess_property_value(value: str, game: Game, block: str, name: str) -> Guess:
    return guess_name(value, game, lambda each: _properties(each, block).get(name, ()))


def other_version_has(id: str, registry: str) -> bool:
    return any(game.has_id(registry, id) for game in _games())


def _properties(game: Game, block: str) -> Mapping[str, tuple[str, ...]]:
    return game.blocks[block].properties if block in game.blocks else {}


@cache
def _games() -> tuple[Game, ...]:
    return tuple(map(load_game, VERSIONS))


class BareIds(Collection[str]):
    """A registry's ids without "minecraft:". Most guesses ask every version for one id, and list only one version."""

    def __init__(self, game: Game, registry: str) -> None:
        self._game, self._registry = game, registry

    def __contains__(self, id: object) -> bool:
        return self._game.has_id(self._registry, str(id))

    def __iter__(self) -> Iterator[str]:
        return iter(_without_namespace(self._game.registry(self._registry)))

    def __len__(self) -> int:
        return len(self._game.registry(self._registry))


@cache
def _without_namespace(ids: frozenset[str]) -> frozenset[str]:
    return frozenset(sys.intern(id.removeprefix("minecraft:")) for id in ids)
