"""Where a debugged run stops: lines, watched values and failures."""

from __future__ import annotations

import operator
import re
from array import array
from bisect import bisect_left
from collections.abc import Callable, Iterator
from functools import cache

from mcf_lang.files import same_spelling
from mcf_lang.syntax import parse_command
from serve_client import protocol as p
from serve_engine.debug.console import as_test, uses_arguments
from serve_engine.debug.history import Moment
from serve_engine.debug.watches import Watch, parse_watch
from serve_engine.errors import CommandFailed, RequestFailed
from serve_engine.rules.core.simulation import Simulation
from serve_engine.session.inputs import BadInput

_HIT_CONDITION = re.compile(r"\s*(==|>=|<=|[=<>%])?\s*([0-9]{1,18})\s*")
_COMPARISONS: dict[str, Callable[[int, int], bool]] = {
    "=": operator.eq, "==": operator.eq, ">": operator.gt, ">=": operator.ge, "<": operator.lt, "<=": operator.le,
    "%": lambda hits, every: hits % every == 0,
}  # fmt: skip


@cache
def file_key(file: str) -> str:
    """The same for every spelling of a path. A name in angle brackets is no path."""
    return file if file.startswith("<") else same_spelling(file)


def written(watch: Watch, moment: Moment) -> str | None:
    """How the changes that led to a moment changed a watched value."""
    differences = [found for change in moment.changes if (found := watch.difference(change))]
    return f"{watch.text}: {differences[0][0]} → {differences[-1][1]}" if differences else None


class Breakpoint:
    def __init__(self, given: p.Breakpoint, sim: Simulation) -> None:
        """Raises RequestFailed for one that cannot work."""
        self.given = given
        self.files = frozenset(map(file_key, given.files))
        self.watch = None if given.watch is None else parse_watch(sim, given.watch, sim.server_source())
        self.hits = array("q")
        """The moments at which it was reached, so that going over them again counts none twice."""
        self._wants_hit = _hit_test(given.hit_condition) if given.hit_condition else None
        if given.condition and not uses_arguments(given.condition):
            command = parse_command(as_test(given.condition), sim.game)
            if not command.ok:
                raise BadInput(
                    f"{command.diagnostics[0].message.rstrip('.')}. "
                    "A condition is what follows 'execute', such as: if score #n v matches 50"
                )

    def counts(self, moment: int) -> bool:
        """Whether the hit count lets it stop. Moments from before it was set are no hits."""
        if self._wants_hit is None:
            return True
        index = bisect_left(self.hits, moment)
        return index < len(self.hits) and self.hits[index] == moment and self._wants_hit(index + 1)

    def note_hit(self, moment: int) -> None:
        if self._wants_hit and not (self.hits and moment <= self.hits[-1]):
            self.hits.append(moment)


def _hit_test(text: str) -> Callable[[int], bool]:
    found = _HIT_CONDITION.fullmatch(text)
    if not found or (found[1] == "%" and not int(found[2])):
        raise BadInput(f"A hit count is like 5, >= 5 or % 5, not {text!r}")
    compare, count = _COMPARISONS[found[1] or "="], int(found[2])
    return lambda hits: compare(hits, count)


class Breakpoints:
    def __init__(self) -> None:
        self.failures: frozenset[p.FailureKind] = frozenset()
        self._all: dict[int, Breakpoint] = {}
        self._on_lines: dict[int | None, list[Breakpoint]] = {}
        self._on_data: list[Breakpoint] = []

    def replace(self, params: p.BreakpointParams, sim: Simulation) -> dict[int, str]:
        """Returns why some of them cannot work, by id. One that stays as it was keeps its count."""
        known, self._all, problems = self._all, {}, {}
        for given in params.breakpoints:
            try:
                old = known.get(given.id)
                self._all[given.id] = old if old and old.given == given else Breakpoint(given, sim)
            except (RequestFailed, CommandFailed) as problem:
                problems[given.id] = str(problem)
        self.failures = frozenset(params.failures)
        self._on_data = [each for each in self._all.values() if each.watch]
        self._on_lines = {}
        for each in self._all.values():
            self._on_lines.setdefault(each.given.line, []).append(each)
        return problems

    def forget_hits(self) -> None:
        for each in self._all.values():
            del each.hits[:]

    def may_be_at(self, moment: Moment) -> bool:
        """A quick look, for the many moments at which there is none."""
        if moment.kind == "after":
            return bool(self._on_data or moment.failure)
        line = moment.place.line
        return line is not None and line.site.number in self._on_lines

    def at(self, moment: Moment) -> Iterator[tuple[Breakpoint, str]]:
        """Before their conditions and counts, each with what it has to say."""
        place = moment.place
        if moment.kind == "after":
            for each in self._on_data:
                if each.watch and (text := written(each.watch, moment)):
                    yield each, text
        elif place.line and not place.context and not moment.changes:  # With changes, it is a line that came again.
            for each in self._on_lines.get(place.line.site.number, ()):
                if file_key(place.line.site.file) in each.files:
                    yield each, ""
