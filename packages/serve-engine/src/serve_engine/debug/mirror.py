"""A second world, which shows any moment of a run. The run's own world stays where the run is held."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from serve_engine.debug.history import History
from serve_engine.debug.recording import Recorder
from serve_engine.engine import Engine
from serve_engine.rules.core.source import Source
from serve_engine.state.entities import Entity
from serve_engine.state.journal import Change, Store


class Mirror:
    """It is made at the latest moment. Moving costs as much as the changes in between."""

    def __init__(self, live: Engine, recorder: Recorder, history: History) -> None:
        sim = live.sim
        self.engine = Engine(live.game, sim.index, unsupported=sim.policy, limits=sim.limits, ground=live.world.ground)
        self._live, self._history = live, history
        self._share_block_states()
        self.engine.world.restore(live.world.save())
        self._recorder = Recorder(self.engine.world)
        self._own = dict(zip(recorder.stores, self._recorder.stores, strict=True))
        self._own.update((store, store) for store in self._recorder.stores)
        self.moment = history.last

    def show(self, moment: int) -> None:
        if moment != self.moment:
            self._share_block_states()
            self._apply(self._history.changes(*sorted((self.moment, moment))), backwards=moment < self.moment)
            self.moment = moment

    def source(self, live: Source) -> Source:
        """The same context in this world."""
        entities, entity = self.engine.world.entities, live.entity
        if entity is not None:
            own = entities.by_uuid.get(entity.uuid)
            if own is None or own.serial != entity.serial:  # `@s` still finds an executor that has been removed.
                own = Entity(entities, entity.state(), entity.serial)
                own.present = False
            entity = own
        return live.for_function().replace(entity=entity)

    @contextmanager
    def trying(self) -> Iterator[list[Change]]:
        """Whatever runs in the block is undone. Afterwards the list has what it had changed."""
        engine, changes = self.engine, list[Change]()
        self._share_block_states()
        engine.machine.begin_request()
        engine.machine.clear_interrupt()
        engine.sim.output.begin_request()
        try:
            with self._live.machine.forwarding_interrupts(engine.machine):
                yield changes
        finally:
            changes += self._recorder.take()
            self._share_block_states()
            self._apply(changes, backwards=True)

    def _apply(self, changes: Sequence[Change], *, backwards: bool) -> None:
        values: dict[Store, dict[Any, Any]] = defaultdict(dict)
        if backwards:
            for store, key, old, _ in reversed(changes):
                values[store][key] = old
        else:
            for store, key, _, new in changes:
                values[store][key] = new
        if values:
            self._recorder.overwrite((self._own[store], rows) for store, rows in values.items())

    def _share_block_states(self) -> None:
        self.engine.world.blocks.palette.align(self._live.world.blocks.palette)
