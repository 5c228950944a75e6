"""What several versions agree on. Text that is read without meeting a dispute reads the same in each of them."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property
from typing import Any, NoReturn, TypeVar

from mcf_lang.game.commands import CommandNode
from mcf_lang.game.game import Game

T = TypeVar("T")


class DisputedError(Exception):
    """The versions of a `Consensus` answer differently, or it does not compare their answers."""


def agreed(answers: Iterable[T]) -> T:
    first, *others = answers
    if others.count(first) < len(others):
        raise DisputedError
    return first


def disputed(*_: object) -> NoReturn:
    raise DisputedError


class Undecided:
    """Stands for a flag that is fetched early, but that matters only to some texts."""

    __bool__ = disputed


class Consensus(Game):
    """Get one from :func:`consensus`. It raises DisputedError for whatever is not listed here, such as `version`."""

    def __init__(self, games: tuple[Game, ...]) -> None:
        self.games = games
        for name in ("at_least", "is_extensible", "knows_vanilla", "statistic"):
            setattr(self, name, cache(_asking([getattr(game, name) for game in games])))
        for name in ("blocks", "criteria", "entities", "items", "slots"):
            setattr(self, name, _Table(games, name))
        self.registry = cache(self._registry)  # type: ignore[method-assign]
        self.registry_names = _Ids([game.registry_names for game in games])  # type: ignore[assignment]
        self.commands = _Node([game.commands for game in games], None)

    def __repr__(self) -> str:
        return f"Consensus{self.games}"

    __getattr__ = disputed

    def _registry(self, name: str) -> Any:
        sets = [game.registry(name) for game in self.games]
        return sets[0] if len(set(sets)) == 1 else _Ids(sets)


consensus = cache(Consensus)


def _asking(methods: list[Callable[[str], T]]) -> Callable[[str], T]:
    return lambda argument: agreed([method(argument) for method in methods])


class _Ids:
    def __init__(self, sets: list[frozenset[str]]) -> None:
        self._sets = sets
        self._shared = frozenset.intersection(*sets)

    def __contains__(self, id: str) -> bool:
        return id in self._shared or agreed(id in ids for ids in self._sets)

    def __bool__(self) -> bool:
        return agreed(map(bool, self._sets))

    __getattr__ = __iter__ = __len__ = disputed


class _Table(Mapping[str, Any]):
    def __init__(self, games: tuple[Game, ...], name: str) -> None:
        self._games, self._name = games, name

    def __getitem__(self, id: str) -> Any:
        if (row := agreed([getattr(game, self._name).get(id) for game in self._games])) is None:
            raise KeyError(id)
        return row

    def __iter__(self) -> Iterator[str]:
        return iter(agreed([list(getattr(game, self._name)) for game in self._games]))

    __len__ = disputed


def _traits(node: CommandNode | None) -> object:
    if node is None:
        return None
    arguments = [(each.name, each.parser, each.properties, each.permission_level) for each in node.arguments]
    return node.parser, node.permission_level, node.executable, node.redirect and node.redirect.path, arguments


class _Node(CommandNode):
    """One that is disputed is still a word of its parent, so that it hides the arguments beside it as in the game."""

    def __init__(self, nodes: Sequence[CommandNode | None], parent: _Node | None) -> None:
        self._nodes = present = [node for node in nodes if node]
        first = present[0]
        self.name, self.parser, self.literal, self.properties = (
            first.name,
            first.parser,
            first.literal,
            first.properties,
        )
        self.permission_level = min(node.permission_level for node in present)
        self.parent, self.root = parent, parent.root if parent else self
        self.is_disputed = any(_traits(node) != _traits(first) for node in nodes if node is not first)
        self._redirect = None if self.is_disputed else first._redirect

    @cached_property
    def executable(self) -> bool:  # type: ignore[override]
        return disputed() if self.is_disputed else self._nodes[0].executable

    @cached_property
    def children(self) -> Mapping[str, CommandNode]:
        names = (
            disputed() if self.is_disputed else dict.fromkeys(name for node in self._nodes for name in node.children)
        )
        return {name: _Node([node.children.get(name) for node in self._nodes], self) for name in names}
