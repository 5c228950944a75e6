"""Run All gives the same result each time, and settings still reach the reset that they are meant for."""

import re
import shutil
import time
from pathlib import Path

import nbformat
import pytest

from datapack_sandbox_kernel.session.settings_history import PAUSE_SECONDS
from support.kernels import Notebook
from support.packs import write_pack

EXAMPLES = Path(__file__).parents[3] / "examples"
OLD = {"pack.mcmeta": {"pack": {"description": "", "pack_format": 26}}, "data/o/functions/f.mcfunction": "say old"}


@pytest.fixture
def fresh(tmp_path):
    write_pack(tmp_path / "extra", {"data/x/function/f.mcfunction": "say extra", "assets/x/lang/en_us.json": {}})
    write_pack(tmp_path / "old", OLD)
    (tmp_path / ".dps-kernel.json").write_text('{"autoRender": false, "render": {"width": 64, "height": 64}}')
    with Notebook(tmp_path) as notebook:
        yield notebook


def run_all(notebook, cells, with_ids=True):
    return [notebook.run(code, f"cell-{number}" if with_ids else None) for number, code in enumerate(cells)]


def shown(cells):
    """Without what a reset says of the earlier run."""
    texts = [re.sub(r"cell_\d+|[\d.]+ s\b|.*(from cells went|is undone).*\n?", "", cell.text) for cell in cells]
    return [(text.split(), cell.forms("image/png")) for text, cell in zip(texts, cells, strict=True)]


@pytest.mark.parametrize("with_ids", [True, False])
def test_the_tour_twice(tmp_path, with_ids):
    folder = shutil.copytree(EXAMPLES, tmp_path / "examples") / "jupyter"
    (folder / ".dps-kernel.json").write_text('{"render": {"width": 64, "height": 64}}')
    tour = nbformat.read(folder / "datapack-sandbox-demo.ipynb", as_version=4)
    cells = [cell.source for cell in tour.cells if cell.cell_type == "code"]
    with Notebook(folder) as notebook:
        first = run_all(notebook, cells, with_ids)
        assert shown(run_all(notebook, cells, with_ids)) == shown(first)


@pytest.mark.parametrize("with_ids", [True, False])
def test_what_later_cells_set_does_not_reach_earlier_ones(fresh, with_ids):
    cells = [
        "%dps reset --apply",
        "%dps status\nsetblock 0 0 0 copper_chest\nfunction x:f\n%dps render",
        "%dps pack extra",
        "%dps reset --apply",
        "function x:f\n%dps camera fixed 3 3 3\n%dps config showHud true\n%dps resource-pack extra\n%dps render",
        "%dps version 1.21.4\n%dps assets extra\n%dps reset --apply\n%dps status",
    ]
    first = run_all(fresh, cells, with_ids)
    assert "no function x:f" in first[1].text and "] extra" in first[4].text
    for _ in range(2):
        again = run_all(fresh, cells, with_ids)
        told_apart = 0 if with_ids else 1  # Without ids, only the next cell shows which reset the first one was.
        assert shown(again)[told_apart:] == shown(first)[told_apart:]
        assert "version, packs, assets, camera, config" in again[0].text + again[1].text


def test_a_reset_takes_what_was_set_for_it(fresh):
    cells = ["%dps config showHud true", "say above", "%dps reset", "say hi"]
    run_all(fresh, cells)
    fresh.run("%dps pack extra", "typed at the bottom")
    assert fresh.run("%dps reset", "cell-2").metadata["packs"] == ["extra"]
    cells[0] = "%dps camera Steve"
    status = run_all(fresh, cells)[2].metadata
    assert (status["packs"], status["cameraPlayer"]) == (["extra"], "Steve")


@pytest.mark.parametrize("with_ids", [True, False])
def test_later_resets_in_one_pass_keep_the_settings(fresh, with_ids):
    reset = "%dps reset --apply"
    cells = ["%dps version 26.2", reset, "say a", "%dps camera Steve\nsay b", reset, "%dps pack extra", reset, "say a"]
    status = run_all(fresh, [*cells, reset], with_ids)[-1].metadata
    assert (status["packs"], status["cameraPlayer"]) == (["extra"], "Steve")


def test_naming_what_is_open_needs_no_reset(notebook):
    notebook.run("scoreboard players set #kept v 5")
    for same in ("%dps version 26.2", "%dps pack demo", "%dps pack ./demo/../demo/"):
        assert notebook.run(same).metadata["pendingReset"] is False
    assert notebook.run("%dps version 1.21.4").metadata["pendingReset"] is True
    assert "has 5" in notebook.run("%dps version 26.2\nscoreboard players get #kept v").text


def test_the_version_goes_by_pack_mcmeta(fresh):
    cell = fresh.run("%dps pack old\ngive Steve stone{a:1b}\nfunction o:f")
    assert "] old" in cell.text and "Minecraft 1.20.4 is used, going by pack.mcmeta" in cell.text
    assert "pack.mcmeta" not in fresh.run("%dps version 1.20.4\nfunction o:f").text
    assert fresh.run("%dps version 26.2\n%dps reset").metadata["results"][1]["state"]["version"] == "26.2"


def test_a_new_format_in_pack_mcmeta_keeps_the_world(fresh):
    fresh.run("%dps pack old\nsay open")
    write_pack(fresh.folder / "old", {"pack.mcmeta": {"pack": {"description": "", "pack_format": 41}}})
    cell = fresh.run("function o:f")
    assert "] old" in cell.text and "now suit Minecraft 1.20.6" in cell.text
    assert fresh.run("%dps reset").metadata["version"] == "1.20.6"


def test_a_last_cell_that_only_sets_the_look_stays_out_of_the_next_run(fresh):
    cells = ["%dps reset", "%dps status\nsay hi", "%dps config showHud true", "%dps size 80 80"]
    first = run_all(fresh, cells)
    assert shown(run_all(fresh, cells)) == shown(first)


@pytest.mark.parametrize("with_ids", [True, False])
def test_a_pause_tells_a_last_cell_from_one_that_is_run_for_the_reset(fresh, with_ids):
    cells = ["%dps reset\n%dps status", "say hi", "%dps pack extra\n%dps config showHud true"]

    def after_a_pause(cells):
        time.sleep(1.2 * PAUSE_SECONDS)
        return [fresh.run(code, code if with_ids else None) for code in cells]

    first = after_a_pause(cells)
    assert shown(after_a_pause(cells[:2])) == shown(first[:2])
    status = after_a_pause([cells[2], cells[0]])[1].metadata["results"][1]
    assert (status["packs"], status["showHud"]) == (["extra"], True)
