"""Following changes on disk for editors that do not report them."""

import asyncio
import time
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NoReturn

from mcf_lang.files import file_stamps

_INTERVAL_SECONDS = 1.0
_REST_PER_SECOND_OF_WORK = 100


async def poll(roots: Callable[[], Iterable[Path]], on_change: Callable[[list[str]], None]) -> NoReturn:
    """Compare sizes and times. In a larger workspace the pauses grow, so that the cost stays near 1% of a core."""
    began = time.time_ns()
    known, spent = await asyncio.to_thread(_timed_stamps, roots)
    # In a large workspace, a file can be indexed and then changed before the first look gets to it.
    known |= {file: (0, 0) for file, (modified, _) in known.items() if began <= modified <= time.time_ns()}
    while True:
        await asyncio.sleep(max(_INTERVAL_SECONDS, spent * _REST_PER_SECOND_OF_WORK))
        stamps, spent = await asyncio.to_thread(_timed_stamps, roots)
        if changed := {file for file, _ in known.items() ^ stamps.items()}:
            on_change(sorted(changed))
        known = stamps


def _timed_stamps(roots: Callable[[], Iterable[Path]]) -> tuple[dict[str, tuple[int, int]], float]:
    started = time.thread_time()
    return file_stamps(roots()), time.thread_time() - started
