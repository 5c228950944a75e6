"""Where a line stands in a run, and the lines that failed inside called functions."""

from __future__ import annotations

from collections.abc import Callable

from serve_client.protocol import Failure, Frame, Location
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.interpreter.flow import Line, Site

MAX_FAILURES = 100


def locate(line: Line, callers: list[Line]) -> Location:
    sites = [each.site for each in (*callers, line)]
    frames = [Frame(site.function, site.file, site.number) for site in sites if site.function]
    return Location(line.site.file, line.site.number, line.text, frames)


class FailureLog:
    """Of one request. Lines that had nothing to do are kept apart, so that they cannot crowd out the others."""

    __slots__ = ("dropped", "routine", "serious")

    def __init__(self) -> None:
        self.serious: dict[Site, Failure] = {}
        self.routine: dict[Site, Failure] = {}
        self.dropped = 0

    def add(self, failure: CommandFailed, line: Line, callers: Callable[[], list[Line]]) -> None:
        is_routine = isinstance(failure, NothingToDo)
        failures = self.routine if is_routine else self.serious
        if not self.count(failures, line.site):
            failures[line.site] = Failure(str(failure), locate(line, callers()), 1, is_routine)

    def count(self, failures: dict[Site, Failure], site: Site) -> bool:
        """False if a count will not do, since the failure is to be listed."""
        if known := failures.get(site):
            known.count += 1
        elif len(failures) < MAX_FAILURES:
            return False
        else:
            self.dropped += 1
        return True

    def listed(self) -> list[Failure]:
        return [*self.serious.values(), *self.routine.values()]
