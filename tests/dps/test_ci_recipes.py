"""The commands of docs/tasks/set-up-ci.md and of its workflow."""

import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support.kernels import clean_environment
from support.manual import ROOT, examples
from support.packs import write_pack

WORKFLOW, BEET = examples("docs/tasks/set-up-ci.md", "sh")


def run(folder, line):
    command = [*([sys.executable, "-m"] if line.startswith("dps") else []), *shlex.split(line)]
    return subprocess.run(command, cwd=folder, env=clean_environment(folder), capture_output=True, encoding="utf-8")


def test_the_workflow(tmp_path):
    steps = re.findall(r"run: (dps .*)", (ROOT / "examples/ci/datapack.yml").read_text("utf-8"))
    assert steps == WORKFLOW.splitlines()
    shutil.copytree(ROOT / "examples/beacon", tmp_path / "my pack")
    assert [run(tmp_path, step.replace("$PACK", "my pack")).returncode for step in steps] == [0, 0]
    assert (tmp_path / "reports/lcov.info").read_text().startswith("SF:my pack/data/")


@pytest.mark.beet
def test_the_beet_recipe(tmp_path):
    project = shutil.copytree(ROOT / "examples/beet", tmp_path / "project")
    for line in BEET.splitlines():
        done = run(project, line)
        assert done.returncode == 0, done.stdout + done.stderr
    assert done.stdout.startswith("1 passed in")


@pytest.mark.parametrize(("name", "text"), [("beet.json", "{}"), ("pyproject.toml", "[project]\r\n[tool.beet]\r\n")])
def test_sources_for_beet_are_not_called_wrong(tmp_path, name, text):
    source = write_pack(tmp_path / "project/src", {"data/demo/function/f.mcfunction": "for n in range(3):\n  say n"})
    (tmp_path / "project" / name).write_text(text)
    done = run(tmp_path, "dps check . --format github")
    assert (done.returncode, done.stdout, "Run `beet build`" in done.stderr) == (2, "", True)
    assert run(tmp_path, "dps check project/src").returncode == 1
    write_pack(source, {"data/demo/function/f.mcfunction": "function demo:generated"})
    assert [run(tmp_path, f"dps check . --fail-on {level}").returncode for level in ("warning", "error")] == [2, 0]
    write_pack(source, {"data/demo/function/f.mcfunction": "say plain"})
    assert run(tmp_path, "dps check project").returncode == 0


def test_nothing_installs_this_project_by_its_name():
    """The name is not ours on PyPI."""
    patterns = ("*.md", "docs/**/*.md", "examples/*/*.*", "editors/*/*.md", "editors/*/*.js", "packages/**/*.py")
    by_name = re.compile(rb"(install|uvx|uv add|pipx run|--from|--with)( -\S+)* \\?[\"']?datapack[-_]sandbox")
    files = [file for pattern in patterns for file in ROOT.glob(pattern) if file.is_file()]
    assert ROOT / "README.md" in files
    assert [file for file in files if by_name.search(file.read_bytes())] == []
