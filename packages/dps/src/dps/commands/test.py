import sys
import time
from pathlib import Path

import click

from dps import project
from dps.cores import jobs_option
from dps.output import echo, save
from dps.paths import existing_paths, output_file
from mcf_lang.files import open_stream


@click.command()
@click.argument("packs", nargs=-1, callback=existing_paths, metavar="PACK...")
@project.pack_option("libraries", "A pack that is used, but whose tests do not run.")
@click.option("-k", "pattern", metavar="PATTERN", help="Only tests whose id contains PATTERN, which may use * and ?.")
@click.option("--junit", callback=output_file, metavar="FILE", help="Write the results as JUnit XML.")
@click.option("--coverage", is_flag=True, help="Show the lines that no test ran.")
@click.option("--lcov", callback=output_file, metavar="FILE", help="Write line coverage as an LCOV tracefile.")
@jobs_option
@click.option("-v", "--verbose", is_flag=True, help="List the tests that pass too.")
@click.option("--format", "form", type=click.Choice(["text", "github"]), default="text", show_default=True)
@click.option("--watch", is_flag=True, help="Run again whenever a pack or the settings change.")
@project.version_option
def test(
    packs: tuple[Path, ...],
    libraries: tuple[Path, ...],
    pattern: str | None,
    junit: Path | None,
    coverage: bool,
    lcov: Path | None,
    jobs: int | None,
    verbose: bool,
    form: str,
    watch: bool,
    version: str | None,
) -> None:
    """Run the tests in data/*/test/ of each PACK.

    #minecraft:load runs first, and each test gets its own copy of that world.
    """
    if junit and lcov and junit.resolve() == lcov.resolve() and open_stream(junit) is None:
        raise click.UsageError("--junit and --lcov name the same file.")

    def run_once() -> bool:
        started = time.monotonic()
        serve = project.launch_serve()
        # These load while the Serve starts.
        from dps.jobs import run_in_jobs
        from dps.reports.coverage import describe_coverage
        from dps.reports.test_results import FORMATS, report_files
        from serve_client import protocol as p
        from serve_client.test_summaries import summarize_tests, why_no_tests

        configured = project.read_settings(packs[0] if packs else Path())
        untested = {library.resolve() for library in libraries}
        own = packs or tuple(pack for pack in map(Path, configured.packs) if pack.resolve() not in untested)
        if not own:
            raise click.UsageError("Name a pack, or list some under 'packs' in .dps-kernel.json.")
        settings = project.with_packs(configured, (*libraries, *own), version)
        tested = [str(pack.resolve()) for pack in own]
        run, game = run_in_jobs(serve, settings, p.TestParams(None, pattern, coverage or bool(lcov), tested), jobs)
        run.passed &= bool(run.tests)
        try:
            FORMATS[form](run, verbose)
            if coverage and run.coverage:
                echo("\n".join(describe_coverage(run.coverage)))
            if not run.tests:
                echo(why_no_tests(pattern, game))
            timing = f"in {time.monotonic() - started:.1f} s (Minecraft {game})"
            echo(f"{summarize_tests(run)} {timing}", color="green" if run.passed else "red")
        finally:
            save(*report_files(run, junit, lcov))
        return run.passed

    if not watch:
        sys.exit(0 if run_once() else 1)
    from dps.watching import repeat_on_change

    repeat_on_change(run_once, lambda: [*packs, *libraries, *project.configured_paths(packs[0] if packs else Path())])
