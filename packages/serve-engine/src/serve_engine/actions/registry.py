"""From a parsed action to the handler that performs it."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from importlib import import_module
from typing import Any, NamedTuple, TypeVar

from mcf_lang.arguments.values import PlayerName
from mcf_lang.syntax import Stage
from serve_engine.errors import CommandFailed, NoTarget
from serve_engine.rules.coordinates import position
from serve_engine.rules.core.positions import block_of
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.selectors import entity_query
from serve_engine.state.blocks import BlockPos
from serve_engine.state.entities import Entity, Vector

_MODULES = {
    "joining": ("spawn", "join", "leave", "respawn"),
    "commanding": ("run", "op", "click", "press", "enter"),
    "containers": ("take", "put", "close"),
    "crafting": ("craft",),
    "clicking": ("use", "release", "mine", "attack"),
    "holding": ("drop", "mainhand", "selectslot", "swap"),
    "moving": ("walk", "look", "jump", "sneak", "sprint", "input", "wake"),
}
"""By their first word. A module is imported when one of its actions is first used."""


class Ongoing(NamedTuple):
    """An action that ticks carry on. Its state is in the world, so that it also goes on when nobody waits for it."""

    is_done: Callable[[], bool]
    """Raises CommandFailed when it has ended badly."""
    test_waits: bool = True
    """A cell always waits. Ward's own words never do, so the next line of a test runs in the same tick."""


@dataclass(slots=True)
class Act:
    """One action, as its handler sees it."""

    sim: Simulation
    source: Source
    """What its coordinates and selectors are relative to."""
    words: list[str]
    """Its form, such as ["use", "block", "<location>", "up"]."""
    arguments: dict[str, Any]

    @property
    def name(self) -> str:
        """For the actions that bring a player into the world."""
        if not isinstance(written := self.arguments["dummy"], PlayerName):
            raise CommandFailed(f"'{self.words[0]}' needs a name, not a selector")
        return written.name

    def find_player(self) -> Entity:
        written = self.arguments["dummy"]
        if isinstance(written, PlayerName) and written.name.lower() not in self.sim.world.entities.players:
            known = [player.holder for player in self.sim.world.entities.players.values()]
            raise NoTarget(f"{written.name} is not in the world").looked_for(written.name, known)
        player = entity_query(self.sim, written, players=True).one(self.source)
        if not player.present:
            raise CommandFailed(f"{player.holder} is not in the world")
        return player

    @property
    def player(self) -> Entity:
        """Who acts. The dead can only respawn or leave, and those handlers use `find_player`."""
        if not is_alive(player := self.find_player()):
            raise CommandFailed(f"{player.holder} is dead, and must respawn first")
        return player

    def entity(self, argument: str = "entity") -> Entity:
        return entity_query(self.sim, self.arguments[argument]).one(self.source)

    def point(self, argument: str = "location") -> Vector:
        return position(self.sim, self.arguments[argument])(self.source)

    def block(self, argument: str = "pos") -> BlockPos:
        return block_of(self.point(argument))


Handler = Callable[[Act], Ongoing | None]
_Handler = TypeVar("_Handler", bound=Handler)
_HANDLERS: dict[str, Handler] = {}


def action(*beginnings: str) -> Callable[[_Handler], _Handler]:
    """Register the handler of the forms that begin with these words. It raises CommandFailed to refuse."""

    def register(handler: _Handler) -> _Handler:
        _HANDLERS.update(dict.fromkeys(beginnings, handler))
        return handler

    return register


def handler_of(words: list[str]) -> Handler:
    """The one with the longest beginning."""
    module = next(module for module, verbs in _MODULES.items() if words[0] in verbs)
    import_module(f"{__package__}.{module}")
    beginnings = (" ".join(words[:length]) for length in range(len(words), 0, -1))
    return next(_HANDLERS[beginning] for beginning in beginnings if beginning in _HANDLERS)


def act_of(sim: Simulation, stage: Stage, source: Source) -> Act:
    return Act(sim, source, stage.path.split()[2:], stage.arguments)


def perform(act: Act) -> Ongoing | None:
    return handler_of(act.words)(act)
