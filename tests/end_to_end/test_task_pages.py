"""Follows each task page of the manual from top to bottom, and compares what it prints with what the page shows."""

import shlex
import shutil
import subprocess
import sys

import pytest

from support.kernels import Notebook, clean_environment
from support.manual import ROOT, all_examples, first_missing_line

# The workflow of the page on CI has a test of its own.
PAGES = sorted(page.name for page in ROOT.glob("docs/tasks/*.md") if page.stem != "set-up-ci")


def in_terminal(folder, session):
    """What each command printed, and what the page shows under it."""
    for part in f"\n{session}".split("\n$ ")[1:]:
        line, _, shown = part.partition("\n")
        command = [sys.executable, "-m", *shlex.split(line)]
        done = subprocess.run(command, cwd=folder, env=clean_environment(folder), capture_output=True, encoding="utf-8")
        yield done.stdout + done.stderr, shown


@pytest.mark.parametrize("page", PAGES)
def test_a_task_page(page, tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    outputs = []
    with Notebook(tmp_path, DPS_AUTO_RENDER="false") as notebook:
        for example in all_examples(f"docs/tasks/{page}"):
            if example.file:
                (tmp_path / example.file).write_text(example.text, encoding="utf-8")
            elif example.language == "mcfunction":
                cell = notebook.run(example.text)
            elif example.language == "text":
                outputs.append((cell.text, example.text))
            else:
                assert example.language == "console"
                outputs += in_terminal(tmp_path, example.text)
    assert outputs
    for printed, shown in outputs:
        assert shown.strip()
        assert first_missing_line(printed, shown) is None, printed


def test_a_page_may_leave_out_lines_but_not_change_or_swap_them():
    printed = "a  1\nb 2\ndone in 3.5 s"
    assert first_missing_line(printed, "a 1\n...\ndone in 0.2 s") is None
    assert first_missing_line(printed, "b ...\na 1") == "a 1"
    assert first_missing_line(printed, "a 2") == "a 2"
