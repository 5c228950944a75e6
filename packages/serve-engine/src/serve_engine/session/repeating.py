"""Running logged requests again, in a session that is thrown away."""

from __future__ import annotations

from contextlib import suppress
from copy import copy

from serve_engine.engine import Engine
from serve_engine.errors import CommandFailed, RequestFailed
from serve_engine.rules.core.output import Ring
from serve_engine.session.replays import Run
from serve_engine.session.session import Session
from serve_engine.state.world import World


def double_of(live: Session, world: World) -> Session:
    """It has an engine of its own, so the logs, the coverage and the compiled lines of the live one stay."""
    sim, double = live.engine.sim, copy(live)
    double.engine = Engine(sim.game, sim.index, world=world, unsupported=sim.policy, limits=sim.limits)
    double.event_traces = Ring()
    return double


class Repeater:
    def __init__(self, double: Session) -> None:
        self._session, self._engine = double, double.engine
        self._engine.probe = lambda line: None
        self._last: Run | None = None

    def repeat(self, run: Run) -> bool:
        """Whether it took as many commands as before."""
        self._use_packs_of(run)
        if run.in_other_worlds:
            run.again(self._session)
            return True
        with suppress(RequestFailed, CommandFailed), self._engine.request(traced=False):  # It fails as it did before.
            run.again(self._session)
        return self._engine.activity.commands == run.commands

    def _use_packs_of(self, run: Run) -> None:
        engine, last, self._last = self._engine, self._last, run
        if last and last.index is run.index and last.upserts.keys() <= run.upserts.keys():
            changed = run.upserts.items() - last.upserts.items()
            # Text that is put over a pack's file would show in the live index too.
            if not any(resource.pack for key, _ in changed for resource in run.index.stack(*key)):
                for (kind, id), (text, name, _) in changed:
                    engine.put_resource(kind, id, text, name)
                return
        engine.set_index(run.index.with_texts({key: (text, name) for key, (text, name, _) in run.upserts.items()}))
