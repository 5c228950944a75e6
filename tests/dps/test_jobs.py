"""A run of tests gives one report, however its files are shared out."""

import os
import re
import subprocess
import sys

import pytest

from serve_client import Sandbox
from serve_client import protocol as p
from serve_client.coverage_sums import add_coverage
from support.kernels import clean_environment
from support.packs import write_pack
from support.serves import has_ended, serves_under, wait_until
from support.terminals import press_ctrl_c, python_in_terminal

COUNT = 12


def pack_with(folder, wait):
    files = {
        "data/minecraft/tags/function/load.json": {"values": ["app:load"]},
        "data/minecraft/tags/function/tick.json": {"values": ["app:tick"]},
        "data/app/function/load.mcfunction": "scoreboard objectives add v dummy",
        "data/app/function/tick.mcfunction": "execute if score on v matches 1 run function app:absent",
        "data/app/function/roll.mcfunction": "execute store result score roll v run random value 1..99999",
        "data/app/advancement/broken.json": {"criteria": {"a": {"trigger": "absent"}}},
    }
    lines = [
        "scoreboard players set on v 1",
        "setblock 0 0 0 water",
        f"await delay {wait}t",
        "function app:roll",
        "dummy Bob spawn",
        "await delay 1t",
    ]
    for number in range(COUNT):
        check = ["assert score roll v matches 0"] if number % 3 == 0 else []
        files[f"data/app/test/t{number:02}.mcfunction"] = "\n".join([f"# @timeout {wait + 9}", *lines, *check])
    write_pack(folder, files)
    return folder


def timeless(run):
    for test in run.tests:
        test.seconds = 0
    return run


@pytest.mark.parametrize("left_to_first", [[], [0], [1, 2, 7], list(range(COUNT))])
def test_any_sharing_gives_the_report_of_one_serve(tmp_path, left_to_first):
    pack, claims = pack_with(tmp_path / "app", 8), tmp_path / "claims"
    claims.mkdir()
    with Sandbox(packs=[pack]) as sandbox:
        whole, ids = sandbox.run_tests(coverage=True), sandbox.list_tests()
        for number in left_to_first:
            (claims / str(number)).touch()
        second = sandbox.share_tests(p.TestShareParams(coverage=True, claims=str(claims), job=1))
        for number in left_to_first:
            (claims / str(number)).unlink()
        first = sandbox.share_tests(p.TestShareParams(coverage=True, claims=str(claims)))
    assert list(first.files) == [ids[number] for number in left_to_first]
    coverage = p.CoverageReport.of(add_coverage(first.coverage.functions, second.coverage.functions))
    assert timeless(p.TestRun.of(ids, [first, second], coverage)) == timeless(whole)
    assert sum("app:absent" in problem for problem in whole.problems) == 1
    assert sum("broken.json" in problem for problem in whole.problems) == 1


def test_the_command_prints_the_same_for_any_number_of_jobs(tmp_path):
    pack_with(tmp_path / "app", 3000)

    def report(*options):
        command = [sys.executable, "-m", "dps", "test", "app", "-v", "--lcov", "r.info", *options]
        done = subprocess.run(command, cwd=tmp_path, env=clean_environment(tmp_path), capture_output=True, text=True)
        warnings = re.sub(r"\d+/\d+ tests\n", "", done.stderr)
        return done.returncode, re.sub(r"in [\d.]+ s", "", done.stdout), warnings, (tmp_path / "r.info").read_text()

    alone = report("--jobs", "1")
    assert "8 passed, 4 failed" in alone[1]
    assert f"\n{os.path.join('app', 'data', 'app', 'test', 't00.mcfunction')}:8: " in alone[1]
    assert report("--jobs", "3") == report() == alone


def test_ctrl_c_ends_the_command_and_its_jobs(tmp_path):
    pack_with(tmp_path / "app", 100_000_000)
    with python_in_terminal(tmp_path, "-m", "dps", "test", "app", "--jobs", "2") as command:
        while not (line := command.stdout.readline()).startswith(f"2/{COUNT} tests"):
            assert line
        serves = serves_under(command.pid)
        assert len(serves) == 2
        press_ctrl_c(command)
        assert (re.sub(r"\d+/\d+ tests\n", "", command.stdout.read()), command.wait()) == ("\nAborted!\n", 1)
    wait_until(lambda: all(map(has_ended, serves)))


def test_a_warning_about_a_file_is_told_once_with_the_run(tmp_path):
    files = {f"data/app/tests/{name}.mcfunction": "execute if predicate app:p" for name in "ab"}
    files["data/app/predicates/p.json"] = {"condition": "match_tool", "predicate": {"tag": "app:absent"}}
    files["data/app/tests/c.mcfunction"] = "say last"
    write_pack(tmp_path, files)
    with Sandbox(version="1.20.4", packs=[tmp_path]) as sandbox:
        run = sandbox.run_tests()
    assert [test.warnings for test in run.tests] == [[], [], []]
    assert sum("#app:absent" in problem for problem in run.problems) == 1


@pytest.mark.parametrize(("version", "ticks"), [("1.20.4", 21), ("1.21.4", 21), ("1.21.5", 1)])
def test_the_ticks_that_a_server_runs_before_its_first_test(tmp_path, version, ticks):
    folder = "tests" if version == "1.20.4" else "test"
    write_pack(tmp_path, {f"data/app/{folder}/a.mcfunction": f"assert result {ticks} run time query gametime"})
    with Sandbox(version=version, packs=[tmp_path]) as sandbox:
        assert [test.status for test in sandbox.run_tests().tests] == ["passed"]
