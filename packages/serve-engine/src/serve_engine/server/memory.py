"""The last line of defence against a runaway pack: whatever it piles up, the request ends before the memory does."""

import threading
import time
from collections import Counter
from collections.abc import Callable

from mcf_lang.wording import counted
from serve_client.protocol import Error
from serve_engine.session.shapes import weigh
from serve_engine.state.world import World

MAX_BYTES = 1 << 30
_HEADROOM = 128 << 20
"""What a request may add to a world that is near the limit or past it, so that later requests still run."""
_FIRST_LOOK_SECONDS = 0.15
_LOOK_SECONDS = 0.03
_MAX_WEIGHED = 1_000_000


class MemoryWatch:
    """Calls `interrupt`, from a thread of its own, when the request between `begin` and `end` takes too much."""

    def __init__(self, interrupt: Callable[[], None]) -> None:
        self._interrupt = interrupt
        self._lock = threading.Lock()
        self._busy = threading.Event()
        self._request: object | None = None
        self._exceeded = False
        threading.Thread(target=self._watch, name="memory", daemon=True).start()

    def begin(self) -> None:
        self._request = object()
        if not self._busy.is_set():
            self._busy.set()

    def end(self) -> bool:
        """Whether it was this watch that interrupted the request."""
        with self._lock:
            exceeded, self._exceeded, self._request = self._exceeded, False, None
        return exceeded

    def _watch(self) -> None:
        while self._busy.wait():
            self._busy.clear()
            request, ceiling = self._request, 0
            time.sleep(_FIRST_LOOK_SECONDS)
            while request is not None and request is self._request:
                used = _resident_bytes()
                ceiling = ceiling or max(MAX_BYTES, used + _HEADROOM)
                with self._lock:
                    if used > ceiling and request is self._request:
                        self._exceeded = True
                        self._interrupt()
                time.sleep(_LOOK_SECONDS)


def _resident_bytes() -> int:
    import psutil  # only a slow request pays for this import

    return int(psutil.Process().memory_info().rss)


def blame_memory(interrupted: Error, world: World) -> None:
    """Say what there is to go by. A long run can fill the memory as well as an endless one."""
    stack = Counter(frame.id for frame in interrupted.location.function_stack) if interrupted.location else Counter()
    values = weigh(list(world.storage.roots.values()), _MAX_WEIGHED) - 1
    held = (
        counted(len(world.entities), "entity"),
        counted(sum(map(len, world.scoreboard.holders.values())), "score"),
        counted(sum(len(each.sections) for each in world.blocks.dimensions.values()), "section") + " of blocks",
        f"{'over' if values >= _MAX_WEIGHED else 'about'} {counted(min(values, _MAX_WEIGHED), 'value')} in storage",
    )
    interrupted.code = "COMMAND_ERROR"
    interrupted.message = (
        f"The sandbox reached its limit of {MAX_BYTES >> 30} GiB of memory. The world has {', '.join(held)}"
    )
    for id, depth in stack.most_common(1):
        if depth > 1:
            interrupted.message += f". {id} was calling itself: see that this comes to an end"
