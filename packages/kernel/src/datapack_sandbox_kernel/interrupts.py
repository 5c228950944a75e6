"""Delivers an interrupt to the cell that it was meant for, and to no other."""

import asyncio
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager


class Interrupts:
    """Commands are stopped by the Serve, between two of them. Only Python code gets a KeyboardInterrupt."""

    def __init__(self, stop_commands: Callable[[], None]) -> None:
        self._stop_commands = stop_commands
        self._lock = threading.Lock()
        self._in_cell = False
        self._in_python = False
        self._requested = False
        self._own_signal = False
        self._task: asyncio.Task[object] | None = None

    @property
    def in_cell(self) -> bool:
        return self._in_cell

    def begin_cell(self) -> None:
        with self._lock:
            self._in_cell, self._requested = True, False

    def end_cell(self) -> None:
        with self._lock:
            self._in_cell = self._in_python = False

    def request(self) -> None:
        """Called on any thread but the main one."""
        with self._lock:
            if not self._in_cell:
                return
            self._requested = True
            if not self._in_python:
                self._stop_commands()
                return
            self._own_signal = True
            # Unlike `_thread.interrupt_main`, a real signal also ends a sleep.
            if sys.platform == "win32":
                signal.raise_signal(signal.SIGINT)
            else:
                signal.pthread_kill(threading.main_thread().ident or 0, signal.SIGINT)

    def catch_signal(self) -> None:
        """Some clients send SIGINT whatever the kernelspec says."""
        signal.signal(signal.SIGINT, self._on_signal)

    def _on_signal(self, *_: object) -> None:
        own, self._own_signal = self._own_signal, False
        if self._in_python:
            task = self._task
            if task is None or task is asyncio.current_task(task.get_loop()):
                raise KeyboardInterrupt
            task.get_loop().call_soon_threadsafe(task.cancel)  # The cell awaits, and raising would end the event loop.
        elif self._in_cell and not own:  # This thread may be in the middle of writing to the Serve.
            threading.Thread(target=self.request, daemon=True).start()

    @contextmanager
    def python_running(self) -> Iterator[None]:
        try:
            self._task, self._in_python = asyncio.current_task(), True
            if self._requested:
                raise KeyboardInterrupt
            yield
        finally:
            self._in_python = False
