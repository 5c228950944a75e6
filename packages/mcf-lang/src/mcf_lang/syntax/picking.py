"""Finding a command's arguments of some types, without a look at each of its words."""

from collections.abc import Mapping
from typing import Generic, TypeVar

from mcf_lang.game import CommandNode

_T = TypeVar("_T")


class ByParser(dict[CommandNode, tuple[tuple[int, _T], ...]], Generic[_T]):
    """Index it with the definition of a stage's last node.

    For each argument whose parser is in `table`, it gives the index in `Stage.nodes` and what the table has.
    """

    def __init__(self, table: Mapping[str, _T]) -> None:
        self._table = table

    def __missing__(self, last: CommandNode) -> tuple[tuple[int, _T], ...]:
        found, node, index = [], last, -1
        while node.parent:
            if node.parser in self._table:
                found.append((index, self._table[node.parser]))
            node, index = node.parent, index - 1
        self[last] = places = tuple(reversed(found))
        return places
