from pathlib import Path

import click
import msgspec

from dps import project
from dps.ci_logs import defused
from dps.output import echo, warn
from dps.paths import existing_path, with_local_paths
from mcf_lang.wording import clip, counted
from serve_client import protocol as p
from serve_client.profile_summaries import dearest_lines, describe_costs, describe_estimate
from serve_client.run_summaries import SHOWN_FAILURES, describe_failures, describe_unshown

_DEFAULT_TICKS = 20
_MAX_COMMAND = 160


@click.command()
@click.argument("function", required=False)
@project.pack_option("packs", "A folder or zip. Later ones win.")
@click.option(
    "--ticks", type=click.IntRange(min=1), metavar="N", help=f"Profile N ticks (the default is {_DEFAULT_TICKS})."
)
@click.option("--test", "tests", metavar="PATTERN", help="Profile the tests that match.")
@click.option("--world", callback=existing_path, metavar="FIXTURE", help="A world fixture to start from.")
@click.option("--setup", multiple=True, metavar="FUNCTION", help="A function to run after loading, and not to count.")
@click.option(
    "--top", type=click.IntRange(min=1), default=10, metavar="N", help="How many functions and lines to show."
)
@click.option("--json", "as_json", is_flag=True, help="Print every count as JSON.")
@project.version_option
def profile(
    function: str | None,
    packs: tuple[Path, ...],
    ticks: int | None,
    tests: str | None,
    world: Path | None,
    setup: tuple[str, ...],
    top: int,
    as_json: bool,
    version: str | None,
) -> None:
    """Rank functions and lines by what they would cost in the game.

    FUNCTION is an id or a #tag. Without it, ticks are profiled. #minecraft:load runs first, and is not counted.
    """
    if sum(subject is not None for subject in (function, ticks, tests)) > 1:
        raise click.UsageError("Name a function, --ticks or --test, and only one of them.")
    if tests is not None and (world or setup):
        raise click.UsageError("Tests run in worlds of their own, which --world and --setup do not reach.")
    serve = project.launch_serve()
    settings = project.with_packs(project.read_settings(Path(), *packs[-1:]), packs, version, quiet=as_json)
    if not settings.packs:
        raise click.UsageError("There is no pack to profile. Name one with --pack.")
    sandbox = project.open_sandbox(settings, serve)
    if world:
        sandbox.apply_world_fixture(world)
    if tests is None and function not in ("#minecraft:load", "#load"):
        _warn_of_failures(sandbox.load())
    for id in setup:
        _warn_of_failures(sandbox.run_function(id), id)
    if function is None and tests is None:
        ticks = ticks or _DEFAULT_TICKS
    run = sandbox.profile(function, ticks=ticks, tests=tests)
    _warn_of_failures(run, function)
    _warn_of_gaps(sandbox.outputs().outputs, run.tests)
    if as_json:
        fields = {name: getattr(run, name) for name in ("estimate", "costs", "ticks", "profile", "flames")}
        click.echo(defused(msgspec.json.format(msgspec.json.encode(fields)).decode()))
    else:
        _show(run, top)


def _warn_of_failures(run: p.Tracked, function: str | None = None) -> None:
    failures = describe_failures(run, function)
    for text in failures[:SHOWN_FAILURES]:
        warn(with_local_paths(text))
    if more := describe_unshown(failures, run):
        warn(more)


def _warn_of_gaps(outputs: list[p.Output], tests: p.TestRun | None) -> None:
    """What did not run was not counted."""
    warnings = [output.text for output in outputs if output.channel == "warning"]
    for text in dict.fromkeys(warnings + (tests.errors + tests.problems if tests else [])):
        warn(with_local_paths(text))
    for test in tests.tests if tests else ():
        if test.status != "passed":
            warn(f"{test.id} did not pass, so it may have ended early")


def _show(run: p.Profiled, top: int) -> None:
    def share(estimate: float) -> str:
        return f"{estimate / (run.estimate or 1):4.0%} {estimate:11,.0f}"

    echo(describe_estimate(run))
    echo(describe_costs(run.costs), color="bright_black")
    if run.profile:
        echo(f"\n     {'estimate':>11}  function")
    for function in run.profile[:top]:
        echo(f"{share(function.estimate)}  {function.id} ({counted(function.calls, 'call')})")
        echo(f"{'':18}{describe_costs(function.costs)}", color="bright_black")
    if lines := dearest_lines(run)[:top]:
        echo(f"\n     {'estimate':>11}  line")
    for function, line in lines:
        echo(f"{share(line.estimate)}  {function.id}:{line.line}  {clip(line.command, _MAX_COMMAND)}")
        echo(f"{'':18}{counted(line.hits, 'run')}: {describe_costs(line.costs)}", color="bright_black")
        if line.hint:
            echo(f"{'':18}hint: {line.hint}", color="yellow")
