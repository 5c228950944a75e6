"""One world with its packs, and the things that can be asked of it."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass, field

from mcf_lang.game import Game
from mcf_lang.packs import ResourceIndex
from serve_client.protocol import Dropped, Failure, Ground, Limits, LineResult, Output, Watched
from serve_engine.commands.compiling import compile_line
from serve_engine.commands.macro_lines import compile_holed
from serve_engine.errors import CommandFailed, RequestFailed, ResourceMissing
from serve_engine.interpreter.flow import Line, Result
from serve_engine.interpreter.functions import require_callable, require_valid
from serve_engine.interpreter.runner import Interpreter
from serve_engine.interpreter.tracing import TraceLog, Tracer, TraceRecord, Untraced
from serve_engine.interpreter.typed_lines import Probed, TypedLines
from serve_engine.rules import listeners
from serve_engine.rules.core.function_tags import run_tag
from serve_engine.rules.core.simulation import Policy, Simulation
from serve_engine.rules.environment.chunks import catch_up
from serve_engine.rules.ticking.waking import wake_enchanted
from serve_engine.state.journal import Change, net_changes
from serve_engine.state.world import World


@dataclass(slots=True)
class Activity:
    """What one request did."""

    commands: int = 0
    outputs: list[Output] = field(default_factory=list)
    traces: list[TraceRecord] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    results: list[LineResult] = field(default_factory=list)
    failures: list[Failure] = field(default_factory=list)
    dropped: Dropped = field(default_factory=Dropped)
    watched: Watched | None = None


class Engine:
    def __init__(
        self,
        game: Game,
        index: ResourceIndex,
        *,
        seed: int = 0,
        unsupported: Policy = "warn",
        limits: Limits | None = None,
        ground: Ground = "flat",
        world: World | None = None,
    ) -> None:
        self.game = game
        self.world: World = world or World(game, seed, ground)
        self.sim = Simulation(game, index, self.world, listeners, unsupported, limits or Limits())
        self.interpreter = Interpreter(self.sim, compile_line, compile_holed)
        self.machine = self.interpreter.machine
        self.functions = self.interpreter.functions
        self.traces = TraceLog(self.sim.limits.max_traces or 0)
        self.activity = Activity()
        self.debugger: Callable[[Engine], AbstractContextManager[None]] | None = None
        """Follows each request. An engine that works for this one gets the same."""
        self.observers: list[Callable[[Interpreter], AbstractContextManager[None]]] = []
        """Watches, profiles and traces. Each follows every request, also those of this engine's tests."""
        self.probe: Callable[[Line], Probed | None] = self._probe

    def set_index(self, index: ResourceIndex) -> None:
        self.sim.index = index
        self._forget_compiled()

    def put_resource(self, kind: str, id: str, text: str, source_name: str) -> None:
        if kind == "function":
            require_callable(text, self.game, source_name)
        self.sim.index.put(kind, id, text, source_name)
        if kind == "function":
            self.functions.forget(id)
        else:
            self._forget_compiled()

    def _forget_compiled(self) -> None:
        self.sim.forget_cached()
        wake_enchanted(self.world)
        self.functions.forget()

    @contextmanager
    def request(self, *, traced: bool | Untraced = True) -> Iterator[Activity]:
        """Bracket one request. The activity is complete when the block has ended, however it ended."""
        machine, journal = self.machine, self.world.journal
        journal.drain()
        machine.begin_request()
        self.sim.output.begin_request()
        self.sim.ticks_run = 0
        catch_up(self.sim)
        activity = self.activity = Activity()
        tracer = self.interpreter.tracer = Tracer(machine)
        tracer.is_on_duty = True
        count = tracer.only_count() if isinstance(traced, Untraced) else None
        if traced is True:
            machine.watch(tracer)
        try:
            with self.debugger(self) if self.debugger else nullcontext(), ExitStack() as observing:
                for observer in self.observers:
                    observing.enter_context(observer(self.interpreter))
                yield activity
        finally:
            machine.unwatch(*machine.watchers)
            activity.commands = machine.commands
            activity.watched, self.interpreter.watched = self.interpreter.watched, None
            activity.outputs, activity.dropped.outputs = self.sim.output.recent, self.sim.output.dropped
            tracer.is_on_duty = False
            activity.traces = [record for record in tracer.records if not record.is_late]
            activity.dropped.traces = (
                0 if tracer.untraced_from is None else max(machine.spent - tracer.untraced_from, 0)
            )
            journal.seal()
            if count and isinstance(traced, Untraced):
                machine.count, traced.lines = None, count.lines
                self.traces.extend([traced] * count.lines)
            self.traces.extend(tracer.records)
            self.traces.hold(tracer.records, journal.copied)
            activity.changes = net_changes(journal.drain())
            activity.failures = machine.failures.listed()
            activity.dropped.failures = machine.failures.dropped

    def load(self) -> None:
        run_tag(self.sim, "minecraft:load")

    def tick(self, count: int = 1) -> None:
        from serve_engine.rules.ticking.order import advance

        advance(self.sim, count)

    def run_function(self, id: str, *, typed: bool = False) -> Result | None:
        """Run a function as the server, keeping the result of each of its lines."""
        try:
            body = self.functions[id].body()
        except CommandFailed as failure:
            if self.sim.index.get("function", id) and not isinstance(failure, ResourceMissing):
                file, parsed = self.functions.parse(id)
                require_valid(parsed, file)
            raise RequestFailed(failure.code, str(failure)) from None
        return self._typed_lines().run_body(body, typed)

    def run_commands(self, commands: list[tuple[int | None, str]], file: str, allow_failure: bool) -> None:
        self._typed_lines().run_commands(commands, file, allow_failure)

    def _typed_lines(self) -> TypedLines:
        return TypedLines(self.functions, self.activity.results, self.activity.dropped, self.probe)

    def _probe(self, line: Line) -> Probed | None:
        from serve_engine.explaining.lines import probe_line

        return probe_line(self.functions, line)
