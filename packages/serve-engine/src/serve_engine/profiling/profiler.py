"""Counting the game's work by line and by chain of callers."""

from __future__ import annotations

from collections import Counter, OrderedDict, defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from operator import ne
from typing import Any, NamedTuple

from mcf_lang.arguments.values import Selector
from serve_engine.interpreter.flow import Line, Settled, Site
from serve_engine.interpreter.runner import Interpreter
from serve_engine.profiling.scanning import Scan
from serve_engine.profiling.weights import Kind
from serve_engine.rules.core.costs import Finder
from serve_engine.rules.core.source import Source
from serve_engine.state.entities import Entity
from serve_engine.state.journal import Change

MACRO_CACHE = 8
OUTSIDE_FUNCTIONS = "(advancements)"


@dataclass(slots=True, eq=False)
class Branch:
    """A function under one chain of callers. A recursive call stays in the branch where the function began."""

    id: str
    caller: Branch | None
    counts: Counter[Kind] = field(default_factory=Counter)
    calls: dict[str, Branch] = field(default_factory=dict)

    def to(self, id: str) -> Branch:
        branch = self.calls.get(id)
        if branch is None:
            branch = self
            while branch and branch.id != id:
                branch = branch.caller
            branch = self.calls[id] = branch or Branch(id, self)
        return branch


@dataclass(slots=True, eq=False)
class LineTally:
    site: Site
    text: str
    """Of a macro line, its first expansion."""
    counts: Counter[Kind] = field(default_factory=Counter)
    hits: int = 0
    commands: int = 0
    """As the game counts them toward its chain limit, which includes the stages that nothing reaches."""
    commands_with_callees: int = 0
    running: int = 0


class _Running(NamedTuple):
    tally: LineTally | None
    branch: Branch
    started: int
    caller: Any


def name_of(site: Site) -> str:
    """A test's lines are in no function."""
    return site.function or site.file


class Profiler:
    def __init__(self) -> None:
        self.root = Branch("", None)
        self.lines: dict[tuple[str, int | None], LineTally] = {}
        self.commands_with_callees: Counter[str] = Counter()
        self._functions_running: Counter[str] = Counter()
        self._now = _Running(None, self.root, 0, None)
        self._macro_caches: defaultdict[str, OrderedDict[tuple[str, ...], None]] = defaultdict(OrderedDict)
        self._muted = False
        self._counted = self._examined = self.ticks = 0

    @contextmanager
    def following(self, interpreter: Interpreter) -> Iterator[None]:
        """Lines are compiled anew on both sides, so that only a profile pays for counting."""
        self._sim, self._machine, self._world = interpreter.sim, interpreter.machine, interpreter.sim.world
        self._sim.meter, self._counted, self._examined = self, self._machine.spent, 0
        interpreter.functions.forget()
        self._world.journal.observers.append(self._closed)
        self._machine.watch(self)
        try:
            yield
        finally:
            self._world.journal.observers.remove(self._closed)
            self._sim.meter = None
            interpreter.functions.forget()
            self.ticks += self._sim.ticks_run

    def enter(self, line: Line, source: Source) -> _Running:
        site, started = line.site, self._machine.spent - line.cost
        self._catch_up(started)
        name = name_of(site)
        tally = self.lines.get((name, site.number))
        if tally is None:
            tally = self.lines[name, site.number] = LineTally(site, line.text)
        tally.hits += 1
        tally.running += 1
        self._functions_running[name] += 1
        running = self._now = _Running(tally, self._now.branch.to(name), started, self._now)
        self._add("steps")
        return running

    def leave(self, token: _Running, settled: Settled | None, failure: Exception | None) -> None:
        self._catch_up(self._machine.spent)
        self._now, tally, name, spent = token.caller, token.tally, token.branch.id, self._machine.spent - token.started
        assert tally
        tally.running -= 1
        tally.commands_with_callees += 0 if tally.running else spent
        self._functions_running[name] -= 1
        self.commands_with_callees[name] += 0 if self._functions_running[name] else spent

    def _catch_up(self, spent: int) -> None:
        if self._now.tally:
            self._now.tally.commands += spent - self._counted
        self._counted = spent
        journal = self._world.journal
        if len(journal.noted) > self._examined:
            journal.flush_only(lambda store, key: store == "blocks", self._examined)
            self._examined = len(journal.noted)

    def _add(self, kind: Kind, count: int = 1) -> None:
        if count and not self._muted and (tally := self._now.tally):
            tally.counts[kind] += count
            self._now.branch.counts[kind] += count

    def _closed(self, changes: list[Change]) -> None:
        blocks, self._examined = self._world.blocks, 0
        for store, key, old, new in changes if self._now.tally else ():
            if store is blocks:
                ground = blocks[key[0]].untouched(key[1])
                self._add("blocks_changed", sum(map(ne, old or ground, new or ground)))

    def stepping(self, run: Callable[[Source], Any]) -> Callable[[Source], Any]:
        def count_and_run(source: Source) -> Any:
            self._add("steps")
            return run(source)

        return count_and_run

    def saved(self, entity: Entity | None) -> None:
        kind: Kind = "block_entity_saves" if entity is None else "player_saves" if entity.name else "entity_saves"
        if self._now.tally:
            self._add(kind)
        elif entity:  # Between lines, only the conditions of advancements and loot look at an entity's NBT.
            self.root.to(OUTSIDE_FUNCTIONS).counts[kind] += 1

    def loaded(self, entity: Entity | None) -> None:
        self._add("block_entity_loads" if entity is None else "entity_loads")

    def macro_called(self, function: str, arguments: Sequence[str], macro_lines: int) -> None:
        """The game keeps each macro's latest sets of arguments, and parses its `$` lines again for any other."""
        cache, key = self._macro_caches[function], tuple(arguments)
        if key in cache:
            cache.move_to_end(key)
            return
        self._add("macro_lines_parsed", macro_lines)
        cache[key] = None
        if len(cache) > MACRO_CACHE:
            cache.popitem(last=False)

    def counting(self, selector: Selector, players: bool, find: Finder) -> Finder:
        scan = Scan(self._sim, selector, players)

        def count_and_find(source: Source) -> list[Entity]:
            self._add("entities_scanned", scan.count(source))
            self._muted = True  # The engine's own search tests other entities than the game's would.
            try:
                return find(source)
            finally:
                self._muted = False

        return count_and_find
