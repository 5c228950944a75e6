"""What a CI runner makes of our output and reports."""

import json
import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest

from support.kernels import clean_environment
from support.packs import write_pack
from support.serves import posix_only

DPS = [sys.executable, "-m", "dps"]
FORGED = "x\n::error::forged\n \t::stop-commands::a\r::error::b ##[error]c ##vso[task.complete]"
SAY = f"tellraw @a {json.dumps(FORGED)}"
FILES = {
    "data/app/function/main.mcfunction": "say 100%",
    "data/app/test/bad.mcfunction": "function app:main\nassert entity @e[type=pig]",
    "data/app/test/good.mcfunction": "function app:main",
    "data/app/test/maybe.mcfunction": "# @optional\nfail",
}


def dps(folder, *arguments, redirect=None):
    program = ["sh", "-c", f'"$@" {redirect}', "sh", *DPS] if redirect else DPS
    environment = clean_environment(folder)
    return subprocess.run([*program, *arguments], cwd=folder, env=environment, capture_output=True, encoding="utf-8")


def commands(done):
    """The lines that GitHub's or Azure's runner would obey."""
    lines = f"{done.stdout}\n{done.stderr}".split("\n")
    return [line for line in lines if line.lstrip().startswith("::") or "##[" in line or "##vso[" in line]


@pytest.fixture
def repository(tmp_path):
    (tmp_path / ".git").mkdir()
    write_pack(tmp_path / "packs/a,b", FILES)
    return tmp_path


@pytest.mark.parametrize(("folder", "pack"), [(".", "packs/a,b"), ("packs/a,b", ".")])
def test_annotations_and_reports_name_files_from_the_repository(repository, folder, pack):
    junit, lcov = repository / "r.xml", repository / "r.info"
    done = dps(repository / folder, "test", pack, "--format", "github", "--junit", junit, "--lcov", lcov)
    assert (done.returncode, [line.split("::")[1] for line in commands(done)]) == (
        1,
        [
            "error file=packs/a%2Cb/data/app/test/bad.mcfunction,line=2,title=app%3Abad",
            "warning file=packs/a%2Cb/data/app/test/maybe.mcfunction,line=2,title=app%3Amaybe",
        ],
    )
    assert "%0A  command:  assert entity @e[type=pig]" in commands(done)[0]
    assert ElementTree.parse(junit).find("*/testcase").get("file") == "packs/a,b/data/app/test/bad.mcfunction"
    assert repository.name not in junit.read_text("utf-8")
    assert lcov.read_text().startswith("SF:packs/a,b/data/app/function/main.mcfunction\n")


def test_check_annotates_from_the_repository(repository):
    write_pack(repository / "packs/app", {"data/app/function/f.mcfunction": "sai hi"})
    [line] = commands(dps(repository / "packs", "check", "app", "--format", "github"))
    assert line.startswith("::error file=packs/app/data/app/function/f.mcfunction,line=1,")


@pytest.fixture
def forging(tmp_path):
    files = {
        "data/app/function/main.mcfunction": SAY,
        "data/app/function/broken.mcfunction": "::error::forged\ngive @s ##[error]x",
        "data/app/test/bad.mcfunction": f"# @dummy\n{SAY}\nfail {json.dumps(FORGED)}",
    }
    return write_pack(tmp_path, files)


@pytest.mark.parametrize(
    ("line", "annotations"),
    [
        ("test . -v", []),
        ("test . --format github", ["::error file=data/app/test/bad.mcfunction,line=3,title=app%3Abad"]),
        ("run app:main --pack .", []),
        ("check .", []),
        ("profile app:main --pack .", []),
        ("profile app:main --pack . --json", []),
    ],
)
def test_a_packs_text_is_never_a_command(forging, line, annotations):
    done = dps(forging, *line.split())
    assert "forged" in done.stdout
    obeyed = [line for line in commands(done) if not line.startswith("::warning title=dps test::")]
    assert [line[: line.find("::", 2)] for line in obeyed] == annotations
    assert "##[" not in done.stdout


@posix_only
def test_reports_in_a_log_keep_their_text_and_hold_no_command(forging):
    done = dps(forging, "test", ".", "--junit", "/dev/stdout")
    failure = ElementTree.fromstring(done.stdout[done.stdout.index("<?xml") :]).find("*/*/failure")
    assert (commands(done), FORGED.replace("\r", "\\r") in failure.text) == ([], True)
    (forging / "##[a].mcfunction").write_text("sai")
    done = dps(forging, "check", "##[a].mcfunction", "--format", "json")
    assert (commands(done), json.loads(done.stdout)[0]["file"]) == ([], "##[a].mcfunction")


@posix_only
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
@pytest.mark.parametrize("line", ["test packs/a,b -k good --junit r.xml", "check packs", "--help"])
def test_a_full_disk_is_one_line_and_a_failure(repository, line):
    done = dps(repository, *line.split(), redirect=">/dev/full")
    assert (done.returncode, done.stderr) == (1, "Error: The output cannot be written: No space left on device\n")
    assert (repository / "r.xml").exists() == ("--junit" in line)


@posix_only
@pytest.mark.parametrize("redirect", [">&-", "<&- >&- 2>&-"])
def test_closed_streams_cost_neither_the_verdict_nor_the_report(repository, redirect):
    done = dps(repository, "test", "packs/a,b", "-k", "good", "--junit", "r.xml", redirect=redirect)
    assert (done.returncode, done.stderr) == (0, "")
    assert ElementTree.parse(repository / "r.xml").getroot().get("tests") == "1"


@pytest.mark.parametrize(("line", "level"), [("sya x", "error"), ("function app:none", "warning")])
def test_what_goes_wrong_in_loading_is_annotated_on_its_line(repository, line, level):
    load = "data/app/function/load.mcfunction"
    files = {load: f"say a\n{line}", "data/minecraft/tags/function/load.json": {"values": ["app:load"]}}
    write_pack(repository / "my pack", FILES | files)
    done = dps(repository, "test", "my pack", "-k", "good", "--format", "github", "--junit", "r.xml")
    assert any(each.startswith(f"::{level} file=my pack/{load},line=2,") for each in commands(done))
    cases = ElementTree.parse(repository / "r.xml").findall("*/testcase[error]")
    assert [(case.get("file"), case.get("line")) for case in cases] == [(f"my pack/{load}", "2")] * (level == "error")


def test_a_pack_that_the_game_cannot_list_fails_the_run(repository):
    (repository / "packs/a,b/pack.mcmeta").write_text("{")
    done = dps(repository, "test", "packs/a,b", "-k", "good", "--format", "github")
    assert (done.returncode, [line.split(",line=")[0] for line in commands(done)]) == (
        1,
        ["::error file=packs/a%2Cb/pack.mcmeta"],
    )


def test_one_report_does_not_replace_the_other(repository):
    done = dps(repository, "test", "packs/a,b", "--junit", "r", "--lcov", "packs/../r")
    assert (done.returncode, "name the same file" in done.stderr) == (2, True)


def test_a_run_without_tests_names_the_folder_of_its_version(repository):
    done = dps(repository, "test", "packs/a,b", "--version", "1.20.4")
    assert "they are data/<namespace>/tests/" in done.stdout


@posix_only
@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a device that is always full")
def test_watching_ends_when_its_output_is_lost(repository):
    done = dps(repository, "test", "packs/a,b", "-k", "good", "--watch", redirect=">/dev/full")
    assert (done.returncode, done.stderr) == (1, "Error: The output cannot be written: No space left on device\n")
