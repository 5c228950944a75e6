"""Sharing the files of a large check among processes.

Each job claims stretches of files, reads them, and tells the others what they name. Then it finds the faults of its own
files. The first process is a job too, and does all the work again if another fails.
"""

from __future__ import annotations

import gc
import os
import pickle
import signal
import sys
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from functools import cache
from itertools import accumulate
from typing import TYPE_CHECKING, NamedTuple

from mcf_lang.lint.passes import Item, Pass, Summaries, find_faults, summarize

if TYPE_CHECKING:
    from ctypes import Array, c_ubyte
    from multiprocessing.connection import Connection

_Found = list[dict[str, list[Item]]]

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# Work is counted as the characters of commands that take as long. A job must have enough to pay for its start.
_WORK_FOR_A_JOB = {"fork": 100_000, "spawn": 400_000}
_WORK_FOR_A_FILE = 200
_JSON_SHARE = 4
_STRETCHES_FOR_A_JOB = 256
_FIRST_JOB = 1


class _Plan(NamedTuple):
    jobs: int
    checksum: int  # of the files' names
    claims: Array[c_ubyte]
    """The job that has each stretch of the files, or 0. It needs no lock: two that claim one find the same."""


def run_passes(passes: Sequence[Pass], jobs: int | Callable[[], int]) -> list[list[Item]]:
    """What each pass finds. `jobs` is their number, or gives the most that fit if the work is large."""
    files, parts = list(passes[0].files), None
    jobs = jobs if isinstance(jobs, int) else _useful_jobs(passes, files, cache(jobs))
    if (jobs := min(jobs, len(files))) > 1:
        with suppress(OSError, EOFError):  # A job could not start, or has failed.
            parts = _in_processes(passes, jobs, files)
    parts = parts or [find_faults(passes, files, summarize(passes, files))]
    merged = []
    for own in zip(*parts, strict=True):
        by_file = {file: items for part in own for file, items in part.items()}
        of_packs = dict.fromkeys(item for part in own for item in part[""])
        merged.append([*(item for file in files for item in by_file.get(file, ())), *of_packs])
    return merged


def _useful_jobs(passes: Sequence[Pass], files: list[str], most: Callable[[], int]) -> int:
    """The sizes of files are asked for only until it is clear that all jobs have enough."""
    useful, least = 1, _WORK_FOR_A_JOB[START_METHOD]
    for work in accumulate((_work(passes, file) for file in files), initial=len(files) * _WORK_FOR_A_FILE):
        useful = max(work // least, 1)
        if useful > 1 and useful >= most():
            return most()
    return useful


def _work(passes: Sequence[Pass], file: str) -> int:
    resource = passes[0].workspace.resource(file)
    size = resource.pack.size(resource.entry) if resource and resource.pack else 0
    return size // (_JSON_SHARE if file.endswith(".json") else 1)


def _checksum(passes: Sequence[Pass]) -> int:
    return zlib.crc32("\0".join(passes[0].files).encode(errors="surrogatepass"))


def _claimed(plan: _Plan, job: int, files: list[str]) -> Iterator[str]:
    """Neighbours repeat each other's words, so a job starts on a part of its own. Then it helps from the far end."""
    count = len(plan.claims)
    start, end = ((job - each) * count // plan.jobs for each in (1, 0))
    for number in (*range(start, end), *reversed(range(start)), *reversed(range(end, count))):
        if not plan.claims[number]:
            plan.claims[number] = job
            yield from files[number * len(files) // count : (number + 1) * len(files) // count]


def _in_processes(passes: Sequence[Pass], jobs: int, files: list[str]) -> list[_Found]:
    from multiprocessing import get_context

    context, pipes = get_context(START_METHOD), {}
    plan = _Plan(jobs, _checksum(passes), context.RawArray("B", min(len(files), jobs * _STRETCHES_FOR_A_JOB)))
    with ExitStack() as stack:
        for job in range(_FIRST_JOB + 1, jobs + 1):
            ours, theirs = context.Pipe()
            pipes[job] = stack.enter_context(ours)
            process = context.Process(target=_job, args=(passes, plan, job, theirs, ours), daemon=True)  # type: ignore[attr-defined]
            with theirs, _away_from_the_project(), _deaf_to_ctrl_c():
                process.start()
                stack.callback(process.kill)
        own = summarize(passes, _claimed(plan, _FIRST_JOB, files))
        # A job that came too late for any work is not waited for.
        busy = [pipes[job] for job in set(plan.claims) - {_FIRST_JOB}]
        told = [pickle.dumps(own), *(pipe.recv_bytes() for pipe in busy)]
        for number, pipe in enumerate(busy, 1):
            pipe.send(told[:number] + told[number + 1 :])
        return [_find_faults(passes, own, told[1:]), *(pipe.recv() for pipe in busy)]


@contextmanager
def _away_from_the_project() -> Iterator[None]:
    """A spawned Python imports from its working directory first, and a stranger's project may hold a `pickle.py`."""
    project = os.getcwd()
    os.chdir(os.path.dirname(pickle.__file__))
    try:
        yield
    finally:
        os.chdir(project)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that starts meanwhile stays deaf, even while it loads. The first process ends it."""
    if sys.platform == "win32":
        from ctypes import windll

        windll.kernel32.SetConsoleCtrlHandler(None, True)
        try:
            yield
        finally:
            windll.kernel32.SetConsoleCtrlHandler(None, False)
    else:
        if START_METHOD == "spawn":
            from multiprocessing.resource_tracker import ensure_running

            ensure_running()  # Its own start lets the signal through again.
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _job(passes: Sequence[Pass], plan: _Plan, job: int, pipe: Connection, other_end: Connection) -> None:
    gc.disable()
    other_end.close()  # Else this would wait for ever once the first process has been killed.
    with suppress(Exception):  # The first process meets the same fault, and reports it once.
        if _checksum(passes) == plan.checksum:  # A spawned process has listed the packs for itself.
            own = summarize(passes, _claimed(plan, job, list(passes[0].files)))
            pipe.send_bytes(pickle.dumps(own))
            pipe.send(_find_faults(passes, own, pipe.recv()))


def _find_faults(passes: Sequence[Pass], own: Summaries, told: list[bytes]) -> _Found:
    others = {file: summaries for each in told for file, summaries in pickle.loads(each).items()}
    return find_faults(passes, list(own), others | own)
