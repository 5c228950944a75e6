"""The output formats of `dps test`."""

from collections.abc import Callable, Iterator
from pathlib import Path

from dps.ci_logs import annotate
from dps.output import echo, warn
from dps.paths import with_local_paths
from dps.reports.coverage import to_lcov
from dps.reports.junit import to_junit
from dps.reports.repository import in_repository, place_in, with_short_paths
from serve_client.protocol import TestRun
from serve_client.test_summaries import describe_test


def _print_text(run: TestRun, verbose: bool) -> None:
    for problem in run.problems:
        warn(with_local_paths(problem))
    for error in run.errors:
        echo(f"ERROR {with_local_paths(error)}\n", color="red")
    for result in run.tests:
        if result.status != "passed":
            label = f"{result.status.upper()}{' (optional)' if result.optional else ''}"
            echo(f"{label} {result.id}", color="yellow" if result.optional else "red")
            echo(f"{with_local_paths(describe_test(result))}\n")
        elif verbose:
            echo(f"PASSED {result.id}", color="green")
            for entry in result.log:
                echo(f"  {with_local_paths(entry)}")


def _print_github(run: TestRun, verbose: bool) -> None:
    """GitHub shows only a step's first annotations of each level, so the log gets the whole text too."""
    _print_text(run, verbose)
    for error in run.errors:
        annotate("error", with_short_paths(error), **place_in(error), title="Loading the packs")
    for test in sorted(run.tests, key=lambda test: test.optional):
        if test.status != "passed":
            level, message = "warning" if test.optional else "error", with_short_paths(describe_test(test))
            annotate(level, message, file=in_repository(test.file), line=test.line or None, title=test.id)
    for problem in run.problems:
        annotate("warning", with_short_paths(problem), **place_in(problem), title="dps test")


FORMATS: dict[str, Callable[[TestRun, bool], None]] = {"text": _print_text, "github": _print_github}


def report_files(run: TestRun, junit: Path | None, lcov: Path | None) -> Iterator[tuple[Path, bytes | str]]:
    if junit:
        yield junit, to_junit(run)
    if lcov and run.coverage:
        yield lcov, to_lcov(run.coverage)
