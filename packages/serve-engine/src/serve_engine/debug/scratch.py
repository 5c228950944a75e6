"""Working on the live world, and putting it back."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager

from serve_engine.session.repeating import double_of
from serve_engine.session.session import Session


@contextmanager
def scratch_session(live: Session) -> Iterator[Session]:
    world = live.engine.world
    scratch = double_of(live, world)
    checkpoint = world.save()
    try:
        with live.engine.machine.forwarding_interrupts(scratch.engine.machine):
            yield scratch
    finally:
        world.restore(checkpoint)
        world.journal.drain()
