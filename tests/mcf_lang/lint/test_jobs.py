"""A check gives one report, however its files are shared out and whatever becomes of its jobs."""

import multiprocessing
import os
import signal
import sys

import psutil
import pytest

from mcf_lang.lint import jobs
from mcf_lang.lint.checking import check_paths
from support.packs import write_pack, zip_pack
from support.serves import has_ended, wait_until
from support.terminals import press_ctrl_c, python_in_terminal

METHODS = [method for method in ("fork", "spawn") if method == "spawn" or sys.platform == "linux"]
needs_fork = pytest.mark.skipif("fork" not in METHODS, reason="Only a forked job takes the test's patches along")
pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded.*fork:DeprecationWarning")

# Most of these findings need two files.
APP = {
    "pack.mcmeta": {"pack": {"description": "", "pack_format": 48, "supported_formats": [48, 71]}},
    "data/minecraft/tags/function/tick.json": {"values": ["app:tick", "app:needs"]},
    "data/app/function/a.mcfunction": "function app:needs {y:1}\nscoreboard players get #cuont v\nfunction lib:hlep",
    "data/app/function/b.mcfunction": "kill @e[type=pig,tag=mraked]\nscoreboard players set @s absent 1",
    "data/app/function/bom.mcfunction": "\ufeffsay hi",
    "data/app/function/helper.mcfunction": "assert entity @s",
    "data/app/function/load.mcfunction": "scoreboard objectives add v dummy\nscoreboard players set #count v 1",
    "data/app/function/needs.mcfunction": "$say $(x)",
    "data/app/function/old.mcfunction": "attribute @s armor get\nscoreboard players set @s absent 2",
    "data/app/function/slow.mcfunction": "tag @e add marked",
    "data/app/function/tick.mcfunction": "function app:slow\nfunction app:helper",
    "data/app/predicate/broken.json": "{",
}
LIBRARY = {"data/lib/function/help.mcfunction": "summon pgi"}
CODES = """byte-order-mark json-syntax missing-macro-arguments slow-every-tick unknown-command unknown-entity-tag
    unknown-function unknown-id unknown-objective unwritten-score"""


@pytest.fixture
def packs(tmp_path):
    yield [write_pack(tmp_path / "app", APP), zip_pack(tmp_path / "lib.zip", LIBRARY)]
    wait_until(lambda: not multiprocessing.active_children())


@pytest.fixture
def read_here(monkeypatch):
    """The first job takes one file, and leaves the rest to the others. This lists what it goes on to check."""
    claimed, find_faults, first, files = jobs._claimed, jobs.find_faults, os.getpid(), []

    def slowly(plan, job, all_files):
        for file in claimed(plan, job, all_files):
            yield file
            wait_until(lambda: os.getpid() != first or all(plan.claims) or not multiprocessing.active_children())

    monkeypatch.setattr(jobs, "_claimed", slowly)
    monkeypatch.setattr(jobs, "find_faults", lambda *given: files.extend(given[1]) or find_faults(*given))
    return files


@pytest.mark.parametrize("method", METHODS)
def test_several_jobs_give_the_report_of_one(packs, read_here, monkeypatch, method):
    monkeypatch.setattr(jobs, "START_METHOD", method)
    shared = check_paths(packs, jobs=3)
    assert len(read_here) <= 1
    assert shared == check_paths(packs)
    assert {item.finding.code for item in shared.items} == set(CODES.split())
    assert any("which the pack also declares" in item.finding.message for item in shared.items)


def fail():
    raise MemoryError


@needs_fork
@pytest.mark.parametrize("stage", ["summarize", "find_faults"])
@pytest.mark.parametrize("end", [fail, lambda: os.kill(os.getpid(), signal.SIGKILL)], ids=["raises", "killed"])
def test_the_work_of_a_job_that_fails_is_done_again_in_silence(packs, read_here, monkeypatch, capfd, stage, end):
    whole, first, work = check_paths(packs), os.getpid(), getattr(jobs, stage)
    read_here.clear()
    monkeypatch.setattr(jobs, stage, lambda *given: (work(*given), os.getpid() == first or end())[0])
    assert check_paths(packs, jobs=2) == whole
    assert len(set(read_here)) == whole.files
    assert capfd.readouterr() == ("", "")


def test_a_spawned_job_that_finds_other_files_stands_aside(packs, read_here, monkeypatch):
    whole, checksum = check_paths(packs, "1.21.5"), jobs._checksum
    monkeypatch.setattr(jobs, "START_METHOD", "spawn")
    new_file = packs[0] / "data/app/function/0.mcfunction"
    monkeypatch.setattr(jobs, "_checksum", lambda passes: new_file.touch() or checksum(passes))
    assert check_paths(packs, "1.21.5", jobs=2) == whole


def test_a_spawned_job_imports_nothing_from_the_project(packs, read_here, monkeypatch, tmp_path):
    for module in ("pickle", "multiprocessing"):
        (tmp_path / f"{module}.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(jobs, "START_METHOD", "spawn")
    check_paths(["app"], jobs=2)
    assert len(read_here) <= 1
    assert not (tmp_path / "ran").exists()
    assert tmp_path.samefile(".")


def test_a_small_pack_starts_no_job(packs):
    assert check_paths(packs, jobs=lambda: pytest.fail("Even asking costs time")).files == len(APP)


@pytest.mark.parametrize(("lines", "most", "expected"), [(1000, 8, []), (4000, 8, [4]), (4000, 3, [3]), (4000, 1, [])])
def test_the_number_of_jobs_follows_the_work(tmp_path, monkeypatch, lines, most, expected):
    write_pack(tmp_path, {f"data/a/function/f{n}.mcfunction": "# comment\n" * lines for n in range(10)})
    started = []
    monkeypatch.setitem(jobs._WORK_FOR_A_JOB, jobs.START_METHOD, 100_000)
    monkeypatch.setattr(jobs, "_in_processes", lambda passes, count, files: started.append(count))
    check_paths([tmp_path], "26.2", jobs=lambda: most)
    assert started == expected


STUCK_CHECK = """
import os, sys, time
from dps.main import main
from mcf_lang.lint import jobs

def stuck(plan, job, files, claimed=jobs._claimed):
    if job > 1:
        return claimed(plan, job, files)
    while not all(plan.claims):
        time.sleep(0.01)
    os.write(1, b"stuck\\n")
    time.sleep(600)

jobs.START_METHOD, jobs._claimed = sys.argv.pop(), stuck
main()
"""


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize("how", ["interrupted", "killed"])
def test_jobs_end_with_the_command(packs, tmp_path, how, method):
    with python_in_terminal(tmp_path, "-c", STUCK_CHECK, "check", "app", "--jobs", "2", method) as check:
        assert check.stdout.readline() == "stuck\n"
        pids = [child.pid for child in psutil.Process(check.pid).children(recursive=True)]
        press_ctrl_c(check) if how == "interrupted" else check.kill()
        assert check.communicate()[0].strip() == ("Aborted!" if how == "interrupted" else "")
    assert check.returncode
    wait_until(lambda: all(map(has_ended, pids)))


SLOW_START = """
import os, pathlib, sys, time
here = pathlib.Path(__file__).parent
if "--multiprocessing-fork" in sys.orig_argv:
    (here / "starting").touch()
    while not (here / "pressed").exists():
        time.sleep(0.01)
    os._exit(7)
"""
EXIT_AS_THE_JOB_DOES = """
import multiprocessing, pathlib, signal, sys
from mcf_lang.lint import checking, jobs

def wait_for_the_job(*_):
    [job] = multiprocessing.active_children()
    pathlib.Path("waiting").touch()
    while job.is_alive():
        job.join(0.01)
    sys.exit(job.exitcode)

pressed = pathlib.Path("pressed").absolute()
signal.signal(signal.SIGINT, lambda *_: pressed.touch())
jobs.START_METHOD, jobs.summarize = "spawn", wait_for_the_job
checking.check_paths(["app"], jobs=2)
"""


def test_a_spawned_job_that_is_still_starting_does_not_hear_ctrl_c(packs, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(SLOW_START)
    with python_in_terminal(tmp_path, "-c", EXIT_AS_THE_JOB_DOES, PYTHONPATH=str(tmp_path)) as check:
        wait_until(lambda: (tmp_path / "starting").exists() and (tmp_path / "waiting").exists())
        press_ctrl_c(check)
        assert (check.communicate()[0], check.returncode) == ("", 7)
