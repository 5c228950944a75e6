"""A folder on Windows forgives these names. A zip and a Linux server do not, so every system must say so."""

import pytest

from mcf_lang.game import load_game
from mcf_lang.packs import load_packs
from support.packs import METADATA, write_pack, zip_pack

OVERLAYS = {"entries": [{"directory": "newer", "formats": [26, 81], "min_format": 26, "max_format": 999}]}
WITH_OVERLAY = {"pack.mcmeta": {**METADATA, "overlays": OVERLAYS}}


@pytest.mark.parametrize("write", [write_pack, zip_pack])
@pytest.mark.parametrize(
    ("files", "name"),
    [
        ({"Data/demo/function/a.mcfunction": ""}, "Data"),
        ({"pack.mcmeta": None, "Pack.mcmeta": METADATA, "data/demo/function/a.mcfunction": ""}, "Pack.mcmeta"),
        ({**WITH_OVERLAY, "Newer/data/demo/function/a.mcfunction": ""}, "Newer"),
        ({**WITH_OVERLAY, "newer/DATA/demo/function/a.mcfunction": ""}, "DATA"),
        ({"data/demo/Function/a.mcfunction": ""}, "Function"),
        ({"data/demo/Structure/a.nbt": ""}, "Structure"),
        ({"data/demo/Dialog/a.json": "{}"}, "Dialog"),
        ({"data/minecraft/Tags/function/load.json": {"values": []}}, "Tags"),
        ({"data/minecraft/tags/Function/load.json": {"values": []}}, "tags/Function"),
    ],
)
def test_the_name_is_reported(tmp_path, write, files, name):
    problems = load_packs([write(tmp_path / "pack", files)], load_game("26.2")).problems
    assert sum(f"Rename '{name}' to '{name.lower()}'" in problem.message for problem in problems) == 1
