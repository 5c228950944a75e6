"""Which packs, settings and paths a command line stands for, and where its reports go."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from support.kernels import clean_environment
from support.packs import write_pack
from support.serves import posix_only, windows_only

DPS = [sys.executable, "-m", "dps"]
LIBRARY = {
    "data/lib/function/set.mcfunction": "data modify storage lib:s n set value 1",
    "data/lib/test/own.mcfunction": "fail",
}
APP = {
    "data/app/function/main.mcfunction": "function lib:set\nsay from app",
    "data/app/test/my_test.mcfunction": "function app:main\nassert data storage lib:s n",
    "data/app/test/other.mcfunction": "function app:main",
}


@pytest.fixture
def project(tmp_path):
    write_pack(tmp_path / "project/lib", LIBRARY)
    write_pack(tmp_path / "project/app", APP)
    (tmp_path / "project/.dps-kernel.json").write_text(json.dumps({"packs": ["lib"]}))
    return tmp_path / "project"


def dps(folder, *arguments, program=DPS, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
    environment = clean_environment(folder)
    return subprocess.run([*program, *arguments], cwd=folder, env=environment, errors="replace", **options)


@pytest.mark.parametrize(("folder", "app"), [(".", "app"), ("..", "project/app"), ("app", ".")])
def test_a_library_in_the_settings_is_loaded_but_not_tested(project, folder, app):
    done = dps(project / folder, "test", app, "--lcov", project / "r.info", "--jobs", "2")
    assert (done.returncode, done.stdout[:9]) == (0, "2 passed ")
    assert [row for row in (project / "r.info").read_text().splitlines() if row[:3] == "FN:"] == ["FN:1,app:main"]


def test_a_library_on_the_command_line(project):
    (project / ".dps-kernel.json").unlink()
    assert dps(project, "test", "app", "--pack", "lib").stdout[:9] == "2 passed "
    assert dps(project, "test", "--pack", "lib").returncode == 2


def test_without_a_name_the_configured_packs_are_tested(project):
    (project / ".dps-kernel.json").write_text(json.dumps({"packs": ["lib", "app"]}))
    assert "2 passed, 1 failed in" in dps(project / "app/data", "test").stdout
    assert "2 passed in" in dps(project, "test", "--pack", "lib").stdout


@pytest.mark.parametrize(
    "source", [["project/app/data/app/function/main.mcfunction"], ["app:main", "--pack", "project/app"]]
)
def test_run_finds_the_project(project, source):
    done = dps(project.parent, "run", *source, "--strict")
    assert (done.returncode, done.stderr, "from app" in done.stdout) == (0, "", True)


def test_on_windows_only_paths_are_wildcards(project):
    (project / "latest.log").touch()
    as_on_windows = (
        "import click.core, os, types, dps.main as cli;"
        "click.core.os = types.SimpleNamespace(**{**vars(os), 'name': 'nt'}); cli.main()"
    )
    program = [sys.executable, "-c", as_on_windows]
    done = dps(project, "test", "ap*", "--pack", "l?b", "-k", "*test*", "-v", program=program)
    assert (done.returncode, done.stdout.splitlines()[:-1]) == (0, ["PASSED app:my_test"])
    assert dps(project, "run", "app/*/*/function/*.mcfunction", program=program).returncode == 0
    assert dps(project, "run", "app/*/*/test/*.mcfunction", program=program).returncode == 2


@windows_only
def test_a_folder_with_a_space_as_powershell_completes_it(project):
    (project / "app").rename(project / "my app")
    done = subprocess.run(f'"{sys.executable}" -m dps check ".\\my app\\"', cwd=project, capture_output=True)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.parametrize("typed", ["app[1]", "$PROJECT/app[1]"])
def test_a_name_with_brackets_is_no_wildcard(project, monkeypatch, typed):
    monkeypatch.setenv("PROJECT", str(project))
    (project / "app").rename(project / "app[1]")
    write_pack(project / "app1", LIBRARY)
    assert dps(project, "test", typed).returncode == 0


@posix_only
@pytest.mark.parametrize("name", ["/dev/stdout", "/dev/stderr", "/dev/fd/3", "log"])
def test_reports_are_appended_to_a_log(project, name):
    (project / "log").write_text("earlier\n")
    shell = ["sh", "-c", '"$@" >>log 2>>log 3>>log', "sh", *DPS]
    dps(project, "test", "app", "--junit", name, "--lcov", name, program=shell)
    log = (project / "log").read_text()
    assert log.startswith("earlier\n") and " passed" in log and "</testsuites>\nSF:" in log


@posix_only
def test_a_picture_on_standard_output_stands_alone(project):
    (project / "log").write_text("earlier\n")
    with (project / "log").open("ab") as log:
        done = dps(project, "run", "--render", "/dev/stdout", input="say hello", stdout=log)
    assert (project / "log").read_bytes().startswith(b"earlier\n\x89PNG") and "hello" in done.stderr


@pytest.fixture
def closed_pipe():
    reading, writing = os.pipe()
    os.close(reading)
    yield {"stdout": writing, "stderr": writing}
    os.close(writing)


@pytest.mark.parametrize(("pack", "status"), [("app", 0), ("lib", 1)])
def test_reports_and_the_verdict_outlast_the_reader(project, closed_pipe, pack, status):
    done = dps(project, "test", pack, "-v", "--junit", "r.xml", "--lcov", "r.info", **closed_pipe)
    assert (done.returncode, ElementTree.parse(project / "r.xml").getroot().get("failures")) == (status, str(status))
    assert "end_of_record" in (project / "r.info").read_text()


@posix_only
def test_a_report_that_nobody_reads_costs_no_other(project, closed_pipe):
    done = dps(project, "test", "app", "--junit", "/dev/stdout", "--lcov", "r.info", **closed_pipe)
    assert (done.returncode, (project / "r.info").exists()) == (0, True)


def test_run_and_check_outlast_the_reader(project, closed_pipe):
    done = dps(project, "run", "--render", "a.png", input="say hello", **closed_pipe)
    assert (done.returncode, (project / "a.png").exists()) == (0, True)
    assert dps(project, "check", "app", **closed_pipe).returncode == 0


def test_a_report_that_cannot_be_written_costs_no_other(project):
    done = dps(project, "test", "app", "--junit", "app/pack.mcmeta/r.xml", "--lcov", "r.info")
    assert (done.returncode, "cannot be written" in done.stderr, (project / "r.info").exists()) == (1, True, True)


@pytest.mark.parametrize("jobs", ["1", "2"])
def test_faults_outside_a_test_and_inside_a_called_function(project, jobs):
    faults = {
        "data/minecraft/tags/function/tick.json": {"values": ["app:tick"]},
        "data/app/function/tick.mcfunction": "say fine\nsya broken",
        "data/app/function/check.mcfunction": "say fine\n\nassert data storage lib:s absent",
        "data/app/test/calls.mcfunction": "function app:check",
    }
    write_pack(project / "app", faults)
    done = dps(project, "test", "app", "--jobs", jobs, "--junit", "r.xml")
    [error] = [row for row in done.stdout.splitlines() if row.startswith("ERROR") and "tick.mcfunction:2" in row]
    assert (done.returncode, "1 error outside the tests" in done.stdout) == (1, True)
    report = ElementTree.parse(project / "r.xml").getroot()
    assert [case.text for case in report.iter("error")] == [
        error.removeprefix("ERROR ").replace(f"{project}{os.sep}", "")
    ]
    for text in (done.stdout, report.find("*/*/failure").text):
        assert "calls.mcfunction:1: " in text and "check.mcfunction:3: assert data storage lib:s absent" in text


def test_run_counts_routine_failures_and_lists_the_others(project):
    routine = "scoreboard objectives add t trigger\n" + "scoreboard players enable Steve t\n" * 3
    write_pack(project / "app", {"data/app/function/routine.mcfunction": routine})
    write_pack(project / "app", {"data/app/function/typo.mcfunction": "data get storage lib:s typo"})
    done = dps(project, "run", "--pack", "app", "--strict", input="function app:routine")
    assert (done.returncode, done.stderr) == (0, "2 commands found nothing to do\n")
    done = dps(project, "run", "--pack", "app", "--strict", input="function app:typo")
    assert (done.returncode, "typo.mcfunction:1: " in done.stderr) == (1, True)


@pytest.mark.parametrize("command", [["test"], ["run", "old:f", "--pack"]])
def test_a_version_that_the_pack_chose_is_said(tmp_path, command):
    files = {"data/old/functions/f.mcfunction": "say hi", "data/old/tests/t.mcfunction": "function old:f"}
    write_pack(tmp_path / "old", {"pack.mcmeta": {"pack": {"description": "", "pack_format": 26}}, **files})
    done = dps(tmp_path, *command, "old")
    assert (done.returncode, "Minecraft 1.20.4 is used, going by pack.mcmeta" in done.stderr) == (0, True)
    assert dps(tmp_path, *command, "old", "--version", "1.20.4").stderr == ""
