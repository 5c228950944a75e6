"""Published packs, beside our last release, since no peer can run them."""

import json
import os
import random
import re
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from benchmarks import libraries, peers
from benchmarks.measuring import expect, require, seconds
from benchmarks.rows import Race, Row
from support.bookshelf import bookshelf_pack
from support.kernels import clean_environment

Steps = list[int | list[str] | dict[str, str]]
"""Each is a number of ticks, the commands of one request, or functions to add, by id."""

_TURNS = 3
_MOBS = [
    f"summon {mob} {n % 10 * 2} 0 {n // 10 * 2 + 4}" for n, mob in enumerate(["zombie", "cow", "pig", "sheep"] * 25)
]


def _packs(name: str) -> list[str]:
    """The packs at or in that folder of `DPS_BENCH_PACKS`. They are other people's work, so none comes with us."""
    if not (corpus := os.environ.get("DPS_BENCH_PACKS")):
        return []
    folder = Path(corpus, name).absolute()
    return [str(file.parent) for file in sorted([*folder.glob("pack.mcmeta")] or folder.glob("*/pack.mcmeta"))]


def _race(work: str, unit: str, target: float, measure: Callable[[str | Path], float]) -> Row:
    """The sides take turns, so that both meet the same machine."""
    release = peers.last_release()
    turns = [[measure(python) for python in (sys.executable, release) if python] for _ in range(_TURNS)]
    ours, *theirs = map(statistics.median, zip(*turns, strict=True))
    return Race(work, unit, ours, peers.RELEASE, next(iter(theirs), None), target)


def _rounds(
    packs: list[str], version: str, setup: Steps, rounds: list[Steps], answers: Sequence[object], at: Sequence[str] = ()
) -> Callable[[str | Path], float]:
    """Measures the median round, in ms. Its answer is in the storage `at`, or else is the game time."""
    job = {"packs": packs, "version": version, "setup": setup, "rounds": rounds, "answer": at}

    def measure(python: str | Path) -> float:
        with TemporaryDirectory() as folder:
            file = Path(folder, "job.json")
            file.write_text(json.dumps(job), "utf-8")
            found = peers.run_alone(python, "sandbox_rounds.py", file)
        expect("The rounds' answers", found["answers"], answers)
        return 1000 * float(statistics.median(found["seconds"]))

    return measure


def _dps(python: str | Path, *arguments: str) -> tuple[float, str]:
    with TemporaryDirectory() as folder, Path(folder, "output").open("w+", encoding="utf-8") as output:
        command, variables = [Path(python).with_name("dps"), *arguments], clean_environment(folder)
        duration = seconds(lambda: subprocess.run(command, stdout=output, cwd=folder, env=variables))
        output.seek(0)
        return duration, output.read()


def macros() -> Iterator[Row]:
    for name, packs, version, calls in (
        ("StringLib", _packs("StringLib"), "1.21.5", libraries.stringlib),
        ("Bookshelf", [str(bookshelf_pack())], "26.2", libraries.bookshelf),
        ("gu", _packs("gu"), "1.21.1", libraries.gu),
        ("gm", _packs("gm"), "1.21.1", libraries.gm),
    ):
        for work, requests, answers, at, functions in calls(random.Random(1)) if packs else ():
            measure = _rounds(packs, version, [1, functions], [[request] for request in requests], answers, at)
            yield _race(f"{name}: {work}", "ms", 4, measure)


def ticks() -> Iterator[Row]:
    for name in ("TheSkyBlessing", "Gamemode 4"):
        if packs := _packs(name):
            measure = _rounds(packs, "1.20.4", [5, _MOBS, 95], [[100]] * 5, [200, 300, 400, 500, 600])
            yield _race(f"{name}: 100 ticks with a player and 100 mobs", "ms", 2, measure)


def tests() -> Iterator[Row]:
    def measure(python: str | Path) -> float:
        duration, report = _dps(python, "test", *packs, "--version", "1.20.4")
        passed = re.search(r"^(\d+) passed", report, re.MULTILINE)
        require(passed and int(passed[1]) >= (72 if python == sys.executable else 36), "Too few tests passed")
        return duration

    if packs := _packs("Gamemode 4"):
        yield _race("Gamemode 4: `dps test` on its 75 tests", "s", 3, measure)


def checks() -> Iterator[Row]:
    for name in ("RocketRiders", "TheSkyBlessing", "Incendium"):
        if packs := _packs(name):

            def measure(python: str | Path, packs: list[str] = packs) -> float:
                duration, report = _dps(python, "check", *packs)
                require(re.search(r" in \d,?\d{3} files", report), "The check did not finish")
                return duration

            yield _race(f"{name}: `dps check`", "s", 2, measure)
