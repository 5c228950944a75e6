"""Sharing a run of tests among processes. Each takes the next test that no other has begun."""

import os
import sys
import time
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from functools import reduce
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from dps import project
from dps.cores import MAX_JOBS, jobs_that_fit
from dps.output import BadUsage
from serve_client import protocol as p
from serve_client.coverage_sums import add_coverage
from serve_client.errors import SandboxError
from serve_client.sandbox import Sandbox
from serve_client.settings import Settings
from serve_client.transport.process import ServeProcess

_SECONDS_BEFORE_MORE_JOBS = 0.35
_LOOK_SECONDS = 0.05
_LOG_PROGRESS_SECONDS = 2.0


def run_in_jobs(
    first: ServeProcess, settings: Settings, tests: p.TestParams, jobs: int | None
) -> tuple[p.TestRun, str]:
    """The run, and its game version. Without a number, the jobs double for as long as the run goes on, so a short
    run pays for just one. If the packs are slow to open, a second job starts before the tests are known."""
    with TemporaryDirectory(prefix="dps-test-", ignore_cleanup_errors=True) as claims:
        pool, serves = ThreadPoolExecutor(MAX_JOBS + 1), list[ServeProcess]()
        opened = pool.submit(_open, first, settings, tests)

        def work(job: int) -> p.TestShare:
            sandbox = project.open_sandbox(settings, serves[job - 1]) if job else opened.result().sandbox
            ids = opened.result().ids
            return sandbox.share_tests(p.TestShareParams(ids, None, tests.coverage, tests.packs, claims, job))

        running, progress, grown, most = [pool.submit(work, 0)], _Progress(), time.monotonic(), jobs
        try:
            while (shares := _finished(running, opened)) is None:
                begun, total = len(os.listdir(claims)), len(opened.result().ids) if opened.done() else None
                if jobs or time.monotonic() - grown > _SECONDS_BEFORE_MORE_JOBS:
                    most, grown = most or jobs_that_fit(), time.monotonic()
                    useful = 2 if total is None else total - begun + 1
                    for job in range(len(running), min(jobs or 2 * len(running), most, useful)):
                        serves.append(project.launch_serve())
                        running.append(pool.submit(work, job))
                if not wait([job for job in running if not job.done()], _LOOK_SECONDS, FIRST_COMPLETED).done and total:
                    progress.show(begun, total)
        finally:
            progress.clear()
            for serve in serves:  # One that is still loading is no longer needed.
                serve.close(kill=True)
    sandbox, ids = opened.result()
    covered = [share.coverage.functions for share in shares if share.coverage]
    coverage = p.CoverageReport.of(reduce(add_coverage, covered)) if covered else None
    return p.TestRun.of(ids, shares, coverage), sandbox.version


class _Opened(NamedTuple):
    sandbox: Sandbox
    ids: list[str]


def _open(serve: ServeProcess, settings: Settings, tests: p.TestParams) -> _Opened:
    sandbox = project.open_sandbox(settings, serve)
    try:
        return _Opened(sandbox, sandbox.list_tests(tests.pattern, packs=tests.packs))
    except SandboxError as error:
        raise BadUsage(error.message) from error


def _finished(running: list[Future[p.TestShare]], opened: Future[_Opened]) -> list[p.TestShare] | None:
    """The shares, once they hold the first job's and every test. A job's error is raised."""
    first_is_done = running[0].done()
    shares = [job.result() for job in running if job.done()]
    return shares if first_is_done and sum(len(share.files) for share in shares) == len(opened.result().ids) else None


class _Progress:
    """A terminal gets one line that is rewritten; a log gets a line now and then, once the tests have begun."""

    def __init__(self) -> None:
        self._line, self._shown = "", time.monotonic()
        self._terminal = sys.stderr.isatty()

    def show(self, begun: int, total: int) -> None:
        if not (begun or self._terminal):
            self._shown = time.monotonic()
        elif self._terminal or time.monotonic() - self._shown > _LOG_PROGRESS_SECONDS:
            self._line, self._shown = f"{begun}/{total} tests", time.monotonic()
            click.echo(f"\r{self._line}" if self._terminal else self._line, err=True, nl=not self._terminal)

    def clear(self) -> None:
        if self._terminal and self._line:
            click.echo(f"\r{' ' * len(self._line)}\r", err=True, nl=False)
