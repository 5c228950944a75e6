"""The examples run, and show what their text says that they show."""

import subprocess
import sys
from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient
from nbconvert import HTMLExporter

from support.kernels import clean_environment
from support.manual import all_examples

EXAMPLES = Path(__file__).parents[2] / "examples"
EXPECTED = {
    "datapack-sandbox-demo": [
        "notebook ready",
        "The door is open",
        "no effect",
        "About as much work",
        "Welcome home, Steve",
        "The beacon is lit",
        "2 passed",
        "image/gif",
    ],
    "raycast": ["at 0.5 1.5 4.5", "at 0.5 1.5 6.5", "Hit!", "0 1 5 bricks → gold_block"],
    "debugging": ["is `at @s` missing?", "It would succeed", "unset → 1", "shrine:take line 1 ←", "scanned"],
    "duel": [
        "[Join]  (to Alex)",
        "Team [Red]",
        "Alex met their end",
        "Your kills: 1  (to Steve)",
        "Steve wins",
        "1 passed",
    ],
    "grenade": ["Landed at [8.", "image/gif", "The hay is gone"],
    "loot-drops": ["Counter({'coal': 2", "image/png"],
}


@pytest.mark.parametrize("file", sorted(EXAMPLES.glob("jupyter/*.ipynb")), ids=lambda file: file.stem)
def test_notebook(file, tmp_path):
    notebook = nbformat.read(file, as_version=4)
    assert not any(cell.get("outputs") for cell in notebook.cells), "commit the examples without their outputs"
    NotebookClient(notebook, resources={"metadata": {"path": file.parent}}).execute(env=clean_environment(tmp_path))
    nbformat.validate(notebook)
    bundles = [output.get("data", {}) for cell in notebook.cells for output in cell.get("outputs", [])]
    shown = "\n".join(f"{bundle.get('text/plain')} {' '.join(bundle)}" for bundle in bundles)
    assert [text for text in EXPECTED[file.stem] if text not in shown] == []
    assert "✗" not in shown and "\n! " not in shown
    assert "hl-mcfunction" in HTMLExporter().from_notebook_node(notebook)[0]


def test_the_embedding_script(tmp_path):
    command = [sys.executable, EXAMPLES / "embed.py", tmp_path / "beacon.png"]
    printed = subprocess.run(command, env=clean_environment(tmp_path), capture_output=True, text=True, check=True)
    assert printed.stdout == "Tick 20: The beacon is lit\n"
    assert (tmp_path / "beacon.png").read_bytes().startswith(b"\x89PNG")


def test_the_manuals_examples(notebook):
    defining, python = (notebook.run(example.text) for example in all_examples("docs/magics.md"))
    assert "thump" in defining.text and python.text == "100"
