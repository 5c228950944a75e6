"""Sharing the files of a large check among processes.

Each job reads its own files, and tells the others what they name. Then it finds the faults of its own files.
"""

from __future__ import annotations

import gc
import pickle
import signal
import sys
from collections.abc import Callable, Sequence
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING

from mcf_lang.lint.passes import Item, Pass, Summaries, find_faults, summarize

if TYPE_CHECKING:
    from multiprocessing.connection import Connection

_Found = list[dict[str, list[Item]]]

START_METHOD = "fork" if sys.platform == "linux" else "spawn"
# Work is counted as the characters of commands that take as long. A job must have enough to pay for its start.
_WORK_FOR_A_JOB = {"fork": 200_000, "spawn": 1_500_000}
_WORK_FOR_A_FILE = 200
_JSON_SHARE = 4
_STRETCHES_FOR_A_JOB = 8


def run_passes(passes: Sequence[Pass], jobs: int | Callable[[], int]) -> list[list[Item]]:
    """What each pass finds. `jobs` is their number, or gives the most that fit if the work is large."""
    files = list(passes[0].files)
    shares = [files] if jobs == 1 else _shares(passes, files, jobs)
    parts = None
    if len(shares) > 1:
        with suppress(OSError, EOFError):  # A job could not start, or was killed.
            parts = _in_processes(passes, shares)
    parts = parts or [find_faults(passes, files, summarize(passes, files))]
    merged = []
    for own in zip(*parts, strict=True):
        by_file = {file: items for part in own for file, items in part.items()}
        of_packs = dict.fromkeys(item for part in own for item in part[""])
        merged.append([*(item for file in files for item in by_file.get(file, ())), *of_packs])
    return merged


def _shares(passes: Sequence[Pass], files: list[str], jobs: int | Callable[[], int]) -> list[list[str]]:
    """Neighbours are alike, so they are dealt out in stretches."""
    work = [_work(passes, file) for file in files]
    total = sum(work)
    if not isinstance(jobs, int):
        useful = total // _WORK_FOR_A_JOB[START_METHOD]
        jobs = min(useful, jobs()) if useful > 1 else 1
    shares, loads, stretch = [list[str]() for _ in range(jobs)], [0] * jobs, total // (jobs * _STRETCHES_FOR_A_JOB)
    job, room = 0, stretch
    for file, cost in zip(files, work, strict=True):
        if room < 0:
            job, room = loads.index(min(loads)), stretch
        shares[job].append(file)
        loads[job] += cost
        room -= cost
    return list(filter(None, shares))


def _work(passes: Sequence[Pass], file: str) -> int:
    resource = passes[0].workspace.resource(file)
    size = resource.pack.size(resource.entry) if resource and resource.pack else 0
    times = sum([file in each.checked for each in passes]) or 1
    return times * (_WORK_FOR_A_FILE + size // (_JSON_SHARE if file.endswith(".json") else 1))


def _in_processes(passes: Sequence[Pass], shares: list[list[str]]) -> list[_Found]:
    from multiprocessing import get_context

    context, pipes = get_context(START_METHOD), []
    with ExitStack() as stack:
        for share in shares[1:]:
            ours, theirs = context.Pipe()
            pipes.append(stack.enter_context(ours))
            process = context.Process(target=_job, args=(passes, share, theirs, ours), daemon=True)  # type: ignore[attr-defined]
            with theirs:
                process.start()
            stack.callback(process.kill)
        own = summarize(passes, shares[0])
        told = [pickle.dumps(own), *(pipe.recv_bytes() for pipe in pipes)]
        for job, pipe in enumerate(pipes, 1):
            pipe.send(told[:job] + told[job + 1 :])
        return [find_faults(passes, shares[0], _with(own, told[1:])), *(pipe.recv() for pipe in pipes)]


def _job(passes: Sequence[Pass], files: list[str], pipe: Connection, other_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The first process ends this one.
    gc.disable()
    other_end.close()  # Else this would wait for ever once the first process has been killed.
    with suppress(OSError, EOFError):
        own = summarize(passes, files)
        pipe.send_bytes(pickle.dumps(own))
        pipe.send(find_faults(passes, files, _with(own, pipe.recv())))


def _with(own: Summaries, told: list[bytes]) -> Summaries:
    for each in told:
        own |= pickle.loads(each)
    return own
