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
from typing import TYPE_CHECKING, NamedTuple

from mcf_lang.lint.passes import Item, Pass, Summaries, find_faults, summarize

if TYPE_CHECKING:
    from ctypes import Array, c_ubyte
    from multiprocessing.connection import Connection

_Found = list[dict[str, list[Item]]]

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# Work is counted as the characters of commands that take as long. A job must have enough to pay for its start.
_WORK_FOR_A_JOB = {"fork": 100_000, "spawn": 400_000}
_WORK_FOR_A_STRETCH = 10_000
_WORK_FOR_A_FILE = 200
_JSON_SHARE = 4
_FIRST_JOB = 1


class _Plan(NamedTuple):
    jobs: int
    stretches: list[slice]  # of the files
    checksum: int  # of their names
    claims: Array[c_ubyte]
    """The job that has each stretch, or 0. There is no lock: if two jobs claim one at once, both find the same."""


def run_passes(passes: Sequence[Pass], jobs: int | Callable[[], int]) -> list[list[Item]]:
    """What each pass finds. `jobs` is their number, or gives the most that fit if the work is large."""
    files, parts = list(passes[0].files), None
    work = [] if jobs == 1 else [_work(passes, file) for file in files]
    if not isinstance(jobs, int):
        useful = sum(work) // _WORK_FOR_A_JOB[START_METHOD]
        jobs = min(useful, jobs()) if useful > 1 else 1
    stretches = list(_stretches(work))
    if (jobs := min(jobs, len(stretches))) > 1:
        with suppress(OSError, EOFError):  # A job could not start, or has failed.
            parts = _in_processes(passes, jobs, stretches)
    parts = parts or [find_faults(passes, files, summarize(passes, files))]
    merged = []
    for own in zip(*parts, strict=True):
        by_file = {file: items for part in own for file, items in part.items()}
        of_packs = dict.fromkeys(item for part in own for item in part[""])
        merged.append([*(item for file in files for item in by_file.get(file, ())), *of_packs])
    return merged


def _work(passes: Sequence[Pass], file: str) -> int:
    resource = passes[0].workspace.resource(file)
    size = resource.pack.size(resource.entry) if resource and resource.pack else 0
    times = sum([file in each.checked for each in passes]) or 1
    return times * (_WORK_FOR_A_FILE + size // (_JSON_SHARE if file.endswith(".json") else 1))


def _stretches(work: list[int]) -> Iterator[slice]:
    start = total = 0
    for end, cost in enumerate(work, 1):
        if (total := total + cost) >= _WORK_FOR_A_STRETCH or end == len(work):
            yield slice(start, end)
            start, total = end, 0


def _checksum(passes: Sequence[Pass]) -> int:
    return zlib.crc32("\0".join(passes[0].files).encode(errors="surrogatepass"))


def _claimed(plan: _Plan, job: int, files: list[str]) -> Iterator[str]:
    """Neighbours repeat each other's words, so a job starts on a part of its own. Then it helps from the far end."""
    count = len(plan.stretches)
    start, end = ((job - each) * count // plan.jobs for each in (1, 0))
    for number in (*range(start, end), *reversed(range(start)), *reversed(range(end, count))):
        if not plan.claims[number]:
            plan.claims[number] = job
            yield from files[plan.stretches[number]]


def _in_processes(passes: Sequence[Pass], jobs: int, stretches: list[slice]) -> list[_Found]:
    from multiprocessing import get_context

    context, pipes = get_context(START_METHOD), {}
    plan = _Plan(jobs, stretches, _checksum(passes), context.RawArray("B", len(stretches)))
    with ExitStack() as stack:
        for job in range(_FIRST_JOB + 1, jobs + 1):
            ours, theirs = context.Pipe()
            pipes[job] = stack.enter_context(ours)
            process = context.Process(target=_job, args=(passes, plan, job, theirs, ours), daemon=True)  # type: ignore[attr-defined]
            with theirs, _away_from_the_project():
                process.start()
            stack.callback(process.kill)
        own = summarize(passes, _claimed(plan, _FIRST_JOB, list(passes[0].files)))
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


def _job(passes: Sequence[Pass], plan: _Plan, job: int, pipe: Connection, other_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process ends this one.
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
