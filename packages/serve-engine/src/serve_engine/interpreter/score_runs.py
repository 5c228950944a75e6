"""Running neighbouring lines of score arithmetic as one step, which is counted once for all of them.

Such lines call nothing, so nobody can tell, until a limit, an interrupt or a watcher has to come between two of them.
The machine then runs the members one by one.
"""

from __future__ import annotations

from itertools import groupby

from serve_engine.errors import CommandFailed
from serve_engine.interpreter.flow import Line, Site
from serve_engine.interpreter.machine import Machine
from serve_engine.rules.core.source import Source


def join_score_lines(machine: Machine, lines: tuple[Line, ...]) -> tuple[Line, ...] | None:
    joined: list[Line] = []
    for is_arithmetic, group in groupby(lines, lambda line: line.update is not None):
        members = tuple(group)
        joined += [_as_one(machine, members)] if is_arithmetic and len(members) > 1 else members
    return tuple(joined) if len(joined) < len(lines) else None


def _as_one(machine: Machine, members: tuple[Line, ...]) -> Line:
    shared = Site(None, "", None, "")
    for line in members:
        line.site.hits, line.site.shared = line.site.all_hits, shared
    updates = [(it.target, it.combine, it.operand, line) for line in members if (it := line.update)]

    def run(source: Source) -> int:
        for target, combine, operand, line in updates:
            try:
                value = operand.value
                if target.ready and value is not None:
                    if combine is None:
                        target.value = value
                        continue
                    value = combine(target.value, value)  # type: ignore[arg-type]
                    if -2147483648 <= value <= 2147483647:
                        target.value = value
                        continue
                line.step(source)
            except CommandFailed as failure:
                machine.line = line
                machine.failed(failure)
        return 0

    return Line(run, len(members), members[0].text, shared, None, members)
