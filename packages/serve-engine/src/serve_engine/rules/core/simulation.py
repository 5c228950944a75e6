"""What a rule works with: the game's facts, the world, the packs, and a way to run their code."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Sequence
from copy import copy
from typing import Any, Literal, Protocol, TypeVar

from mcf_lang.game import Game, load_game
from mcf_lang.packs import ResourceIndex
from mcf_lang.syntax import Command
from serve_client.protocol import Limits, Location
from serve_engine.errors import CommandFailed, NotDone, NotModelled, RequestFailed, ResourceMissing
from serve_engine.rules.core.costs import Meter
from serve_engine.rules.core.events import Event, Trigger
from serve_engine.rules.core.output import OutputLog
from serve_engine.rules.core.source import Source
from serve_engine.rules.core.terms import TermRecorder
from serve_engine.state.chunks import Chunk
from serve_engine.state.entities import Entity
from serve_engine.state.world import OVERWORLD, World

T = TypeVar("T")
Policy = Literal["warn", "ignore", "error"]
_RULES_VERSION = "26.1"
"""Rules call tags by the names that they have in this version."""
_AT_THE_ORIGIN = Source()
_UNBUILT: Any = object()


def _game_rule(game: Game, stable_name: str) -> tuple[str, bool | int, bool]:
    """Its name in this version, which is empty if it has none, its default, and whether it says the opposite."""
    if facts := game.game_rule(stable_name):
        return facts.name, facts.default, facts.inverted
    return "", load_game().game_rules[stable_name].default, False


class Runner(Protocol):
    """The interpreter, as far as rules know it."""

    fails_again: Callable[..., int | None]
    """For a command that is about to raise a `NothingToDo`, or with `is_routine=False` a plain `CommandFailed`. If this
    gives a value, it may return that instead."""

    def call(self, function: str, source: Source) -> object:
        """Run a function as the game does by itself. One that is missing or broken gives a warning."""

    def run_command(self, command: Command, place: str, source: Source) -> tuple[int, CommandFailed | None]:
        """In how many contexts it succeeded, and its first failure."""

    def report(self, failure: CommandFailed) -> None:
        """A part of the running command failed, and the command goes on."""

    def location(self) -> Location | None: ...

    @property
    def typed_feedback(self) -> list[str] | None:
        """The feedback of the running line, if an author typed it directly."""

    @property
    def interrupted(self) -> bool: ...

    def check_interrupt(self) -> None: ...

    def after_tick(self) -> None: ...


class Wiring(Protocol):
    """The calls that run against the order of the rules."""

    def listeners(self, event: type[Event]) -> Sequence[Callable[[Simulation, Any], None]]: ...

    def nested(self, kind: str) -> Callable[..., Any]: ...


class Simulation:
    runner: Runner
    """Set by the interpreter, which is built on this."""

    def __init__(
        self, game: Game, index: ResourceIndex, world: World, wiring: Wiring, policy: Policy, limits: Limits
    ) -> None:
        self.game = game
        self.index = index
        self.world = world
        self.policy = policy
        self.limits = limits
        self.mixed_lists: bool = game.at_least("1.21.5")
        self.output = OutputLog(world, game.version, limits.max_output_events, lambda: self.runner.location())
        self.on_not_done: Callable[[NotDone], None] | None = None
        self.on_unloaded: Callable[[Chunk], bool] | None = None
        """Told of a chunk that a command finds unloaded. It answers whether it has loaded it."""
        self.meter: Meter | None = None
        """Set while a profile is taken."""
        self.terms: TermRecorder | None = None
        """With one, conditions are compiled so that they record how they came out."""
        self.on_empty_text: Callable[[Any], None] | None = None
        """Told of each part of a text that resolves to nothing, as an `EmptyPart`."""
        self.ticks_run = 0
        """In the current request."""
        self.nested = wiring.nested
        """Gives the reader of a kind of value that nests in a lower one, such as a condition in a number provider."""
        self._listeners = wiring.listeners
        self._cache: dict[Hashable, Any] = {}
        self._rules: dict[str, tuple[str, bool | int, bool]] = {}

    def announce(self, event: Event) -> None:
        for listener in self._listeners(event.__class__):
            listener(self, event)

    def trigger(self, player: Entity, name: str, **facts: Any) -> None:
        if self.index.ids("advancement"):
            self.announce(Trigger(player, name, facts))

    def cached(self, key: Hashable, build: Callable[[], T]) -> T:
        """Build something from the packs once, until they change."""
        value: T = self._cache.get(key, _UNBUILT)
        if value is _UNBUILT:
            with self.output.compiling():
                value = self._cache[key] = build()
        return value

    def explaining(self) -> Simulation:
        """A silent twin over the same world and packs, whose conditions record their terms."""

        def twin() -> Simulation:
            sim = copy(self)
            sim.terms, sim._cache, sim.policy = TermRecorder(), {}, "ignore"
            sim.meter = sim.on_not_done = sim.on_empty_text = None
            sim.output = OutputLog(self.world, self.game.version, None, lambda: None)
            return sim

        return self.cached(TermRecorder, twin)

    def forget_cached(self) -> None:
        self._cache.clear()
        self.world.blocks.forget_loaded()  # The packs set the heights of dimensions.

    def tag(self, registry: str, id: str) -> frozenset[str]:
        def members() -> frozenset[str]:
            found = self.index.tag(registry, id)
            if found is None:
                raise ResourceMissing(f"There is no {registry.replace('_', ' ')} tag #{id}, or it does not load")
            return frozenset(found)

        return self.cached(("tag", registry, id), members)

    def vanilla_tag(self, registry: str, name: str) -> frozenset[str]:
        """One that the game's own rules go by. A version without it has much the same in its code, or by
        another name."""

        def members() -> frozenset[str]:
            found = self.index.tag(registry, id := f"minecraft:{name}")
            if found is None and id not in self.game.tags(registry):
                return frozenset(load_game(_RULES_VERSION).tags(registry).get(id, ()))
            return frozenset(found or ())

        return self.cached(("vanilla tag", registry, name), members)

    def rule(self, stable_name: str) -> bool | int:
        """A game rule's value in any version, by its name since 1.21.11. A rule that came later has its default."""
        try:
            name, default, inverted = self._rules[stable_name]
        except KeyError:
            name, default, inverted = self._rules[stable_name] = _game_rule(self.game, stable_name)
        value = self.world.gamerules.rows.get(name, default)
        return not value if inverted else value

    def server_source(self) -> Source:
        spawn = self.world.level.rows.get("worldSpawn")
        if spawn is None:
            return _AT_THE_ORIGIN
        pos = float(spawn["x"]), float(spawn["y"]), float(spawn["z"])
        return Source(pos=pos, dimension=spawn.get("dimension", OVERWORLD))

    def unsupported(self, what: str) -> None:
        """Something was asked for, and is not modelled."""
        self.notice(NotModelled(what))
        if self.policy == "error":
            raise RequestFailed("UNSUPPORTED_FEATURE", what)
        self._warn_unsupported(what)

    def left_out(self, what: str, kind: str | None = None) -> None:
        """The game would have done something by itself here. Said once in a world for each kind, and never an error."""
        if (kind or what) not in self.world.left_out.rows:
            self.world.left_out[kind or what] = True
            self._warn_unsupported(what)

    def _warn_unsupported(self, what: str) -> None:
        if self.policy != "ignore":
            at = self.runner.location()
            place = {} if at is None else {"command": at.command, "file": at.file, "line": at.line}
            self.output.warn("UNSUPPORTED_FEATURE", what, "unsupported", **place)

    def skipped(self, failure: CommandFailed) -> None:
        """Something that the game would start by itself is missing or broken."""
        self.notice(failure)
        self.output.warn(failure.code, str(failure))

    def notice(self, failure: CommandFailed) -> None:
        if self.on_not_done and isinstance(failure, NotDone):
            self.on_not_done(failure)
