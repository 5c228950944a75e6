"""Long work, a slice at a time, with the editor's messages in between."""

import asyncio
from collections.abc import Callable
from typing import TypeVar

from mcf_lang.index.pacing import Job

_T = TypeVar("_T")

_SLICE_SECONDS = 0.01
_ROUNDS_FOR_A_MESSAGE = 8  # of the event loop, from its arrival to the reply


class Turns:
    def __init__(self) -> None:
        self._changes = 0
        self._turn = asyncio.Lock()

    def note_change(self) -> None:
        """Texts, files or settings have changed, so work that has begun may have seen the old ones."""
        self._changes += 1

    async def run(
        self, work: Callable[[], _T], *, between: Callable[[], None] = lambda: None, pause_seconds: float = 0
    ) -> _T:
        """After a change the work starts again, `pause_seconds` later. What it has indexed stays."""
        while True:
            job, began = Job(work), None
            try:
                while not job.done:
                    async with self._turn:
                        if began not in (None, self._changes):
                            break
                        began = self._changes
                        if job.advance(_SLICE_SECONDS):
                            return job.result()
                        between()
                        for _ in range(_ROUNDS_FOR_A_MESSAGE):
                            await asyncio.sleep(0)
            finally:
                job.cancel()
            await asyncio.sleep(pause_seconds)
