"""Doing something again whenever packs change. It polls, which also follows a folder that a build replaces."""

import os
import time
from collections.abc import Callable, Collection
from contextlib import suppress
from pathlib import Path

import click

from dps.output import echo, reported_errors
from dps.streams import output_is_lost
from mcf_lang.files import file_stamps
from mcf_lang.packs.sources import METADATA

_INTERVAL_SECONDS = 0.3
_REST_PER_SECOND_OF_WORK = 10


def repeat_on_change(action: Callable[[], object], watched: Callable[[], Collection[Path]]) -> None:
    """Run until Ctrl+C, or until nobody can read it. `watched` gives packs and files, and is asked before each run."""
    outer = click.get_current_context()
    with suppress(KeyboardInterrupt):
        while True:
            paths = watched()
            known = _stamps(paths)  # Taken first, so that an edit during the run is not missed.
            try:
                with reported_errors(), click.Context(outer.command, outer.parent, outer.info_name):
                    action()  # Its Serves end with this context.
            except click.ClickException as error:
                error.show()
            if output_is_lost():
                return
            echo("Waiting for a change. Ctrl+C stops.", err=True, color="bright_black")
            _wait_for_change(paths, known)
            echo(err=True)


def _wait_for_change(paths: Collection[Path], known: dict[str, tuple[int, int]]) -> None:
    """Returns once the files differ and have come to rest, so that a build gives one run."""
    previous, pause = known, _INTERVAL_SECONDS
    while True:
        time.sleep(pause)
        started = time.thread_time()
        stamps = _stamps(paths)
        if stamps == previous != known:
            return
        previous = stamps
        pause = max(_INTERVAL_SECONDS, (time.thread_time() - started) * _REST_PER_SECOND_OF_WORK * (stamps == known))


def _stamps(paths: Collection[Path]) -> dict[str, tuple[int, int]]:
    """Only what the game reads: a report or a log that is written into a pack's folder must not start a run."""
    stamps = file_stamps(path for path in paths if not os.path.isdir(path))
    for pack in filter(os.path.isdir, paths):
        found = file_stamps([pack / METADATA, pack / "data", *pack.glob("*/data")])
        stamps |= {file: stamp for file, stamp in found.items() if not os.path.basename(file).startswith(".")}
    return stamps
