"""What came of something that a player did: the criteria that it met, and why it missed others."""

from collections.abc import Iterator
from contextlib import contextmanager

from serve_client import protocol as p
from serve_engine.errors import CommandFailed, RequestFailed
from serve_engine.rules.triggers.attempts import listening
from serve_engine.session.session import Session

_AT_ALL_TIMES = ("enter_block", "location", "tick")
"""What misses these misses them in every tick, so only an event of that name reports it."""


@contextmanager
def traced(session: Session, player: str, type: str) -> Iterator[p.EventTrace]:
    trace = p.EventTrace(session.engine.world.time, player, type, True, [], [])
    with listening(session.engine.sim) as attempts:
        try:
            yield trace
        except (CommandFailed, RequestFailed) as error:
            trace.success, trace.error_code, trace.error_message = False, error.code, str(error)
            raise
        finally:
            # An action that takes time may try a criterion in every tick. The last try counts, unless one matched.
            ordered = sorted(attempts, key=lambda each: (each.matched, each.completed))
            for criterion, attempt in sorted({each[:2]: each for each in ordered}.items()):
                if attempt.matched:
                    trace.advancements.append(p.AdvancementProgress(*criterion, attempt.completed))
                elif attempt.trigger not in _AT_ALL_TIMES or type in (*_AT_ALL_TIMES, "moved"):
                    trace.advancement_failures.append(p.AdvancementFailure(*criterion, attempt.reason, attempt.term))
            session.event_traces.append(trace)
