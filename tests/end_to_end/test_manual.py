"""The manual's examples run, and its links lead somewhere. The task pages and the magics have tests of their own."""

import json
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from serve_client import Sandbox
from support.kernels import clean_environment
from support.manual import ROOT, examples, read
from support.packs import write_pack

PAGES = sorted([*ROOT.glob("*.md"), *ROOT.glob("docs/**/*.md")])


def python(folder, *arguments):
    command = [sys.executable, *arguments]
    return subprocess.run(command, cwd=folder, env=clean_environment(folder), capture_output=True, encoding="utf-8")


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text(encoding="utf-8"), flags=re.DOTALL)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links(page):
    for file, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]*))?\)", re.sub(r"`[^`\n]*`", "", prose(page))):
        target = page.parent / file if file else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{file}#{anchor}"


def test_the_readme_leads_to_every_page():
    assert [page.name for page in ROOT.glob("docs/**/*.md") if f"{page.name})" not in read("README.md")] == []


@pytest.mark.parametrize("page", ["docs/game-data.md", "docs/rendering.md"])
def test_python_examples(page, tmp_path):
    for code in examples(page, "python"):
        done = python(tmp_path, "-c", code)
        assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize("page", ["README.md", "docs/items.md", "docs/blocks.md"])
def test_command_examples(page):
    with Sandbox() as sandbox:
        results = [line for code in examples(page, "mcfunction") for line in sandbox.run(code).results]
    assert [(line.command, line.error) for line in results if not line.success] == []


def test_the_readmes_terminal_examples(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    for line in examples("README.md", "sh")[1].splitlines():
        done = python(tmp_path, "-m", "dps", *shlex.split(line)[1:])
        assert (line, done.returncode, done.stderr) == (line, 0, "")
    assert (tmp_path / "beacon.png").read_bytes().startswith(b"\x89PNG")


def test_the_example_of_a_test(tmp_path):
    [text] = examples("docs/testing.md", "mcfunction")
    with Sandbox(packs=[write_pack(tmp_path, {"data/demo/test/example.mcfunction": text})]) as sandbox:
        assert [(test.status, test.message) for test in sandbox.run_tests().tests] == [("passed", None)]


def test_the_example_of_settings(tmp_path):
    [text] = examples("docs/settings.md", "json")
    (tmp_path / ".dps-kernel.json").write_text(text, encoding="utf-8")
    for pack in json.loads(text)["packs"]:
        write_pack(tmp_path / pack, {"data/demo/function/f.mcfunction": "say hi"})
    done = python(tmp_path, "-m", "dps", "run", "demo:f")
    assert (done.returncode, done.stderr) == (0, "")
