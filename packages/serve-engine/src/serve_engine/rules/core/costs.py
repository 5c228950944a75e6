"""What rules tell a profile of the work that the game would do."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from typing import Any, Protocol

from mcf_lang.arguments.values import Selector
from serve_engine.rules.core.source import Source
from serve_engine.state.entities import Entity

Finder = Callable[[Source], list[Entity]]


class Meter(Hashable, Protocol):
    def stepping(self, run: Callable[[Source], Any]) -> Callable[[Source], Any]:
        """The same stage or command, which also counts each context that reaches it."""

    def saved(self, entity: Entity | None) -> None:
        """The game writes out a whole entity here, or with None a block entity."""

    def loaded(self, entity: Entity | None) -> None: ...

    def macro_called(self, function: str, arguments: Sequence[str], macro_lines: int) -> None: ...

    def counting(self, selector: Selector, players: bool, find: Finder) -> Finder:
        """The same search, which also counts."""
