"""How many processes a subcommand may share its work among."""

import os
from contextlib import suppress

import click

MAX_JOBS = 64
_BYTES_FOR_A_JOB = 512 << 20

jobs_option = click.option(
    "-j", "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Processes. Default: all cores."
)


def jobs_that_fit() -> int:
    import psutil

    cores = os.cpu_count() or 1
    with suppress(AttributeError):  # macOS has no affinity
        cores = len(psutil.Process().cpu_affinity() or range(cores))
    return max(1, min(cores, MAX_JOBS, int(psutil.virtual_memory().available) // _BYTES_FOR_A_JOB))
