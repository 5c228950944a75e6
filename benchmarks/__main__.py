"""`python -m benchmarks`: run the groups of rows and print one table."""

import os
import platform
import time
from collections.abc import Callable, Iterable

import click
import psutil

from benchmarks import commands, debugger, kernel, language_server, motion, packs, published, wide, worlds
from benchmarks.rows import Row, table

GROUPS: dict[str, Callable[[], Iterable[Row]]] = {
    "loop": commands.scoreboard_loop,
    "batch": commands.one_request,
    "storage": commands.storage,
    "macros": commands.macros,
    "entities": commands.entities,
    "raycast": commands.raycast,
    "debugger": debugger.step_back,
    "fill": worlds.fill,
    "large-world": worlds.large_world,
    "history": worlds.long_history,
    "ticks": worlds.many_ticks,
    "motion": motion.moving_and_resting,
    "render": worlds.frame,
    "parse": packs.parsing,
    "tests": packs.bookshelf_tests,
    "upgrade": packs.upgrading,
    "published-macros": published.macros,
    "published-ticks": published.ticks,
    "published-tests": published.tests,
    "published-checks": published.checks,
    "kernel": kernel.notebook,
    "language-server": language_server.editing,
    "editor-bursts": language_server.bursts,
    "large-packs": language_server.large_packs,
}


@click.command(epilog=f"Groups: {', '.join(GROUPS)}. With --wide: {', '.join(wide.GROUPS)}.")
@click.option("-k", "names", multiple=True, metavar="NAME", help="Run only the groups whose name contains NAME.")
@click.option("--wide", "every_interface", is_flag=True, help="Time every interface at two sizes instead.")
@click.option("--markdown", is_flag=True, help="Print the figures as Markdown, without the targets.")
def main(names: tuple[str, ...], every_interface: bool, markdown: bool) -> None:
    """Time the product beside each peer that is present. A wrong answer ends the run; a missed target does not."""
    groups = wide.GROUPS if every_interface else GROUPS
    chosen = [group for group in groups if not names or any(name in group for name in names)]
    if not chosen:
        raise click.UsageError(f"No group matches. The groups are: {', '.join(groups)}")
    # An installed package has its bytecode, so no side should compile its source at each start.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    rows: list[Row] = []
    for group in chosen:
        started = time.perf_counter()
        rows += groups[group]()
        click.echo(f"{group}: {time.perf_counter() - started:.1f} s", err=True)
    click.echo(table(rows, markdown=markdown))
    memory = psutil.virtual_memory().total / 2**30
    click.echo(
        f"\nPython {platform.python_version()} on {platform.system()} {platform.machine()}, "
        f"{os.cpu_count()} cores, {memory:.0f} GiB."
    )


if __name__ == "__main__":
    main(prog_name="python -m benchmarks")
