"""Cutting a structured result down to size."""

from pathlib import Path

from datapack_sandbox_kernel.output_metadata import shareable
from serve_client.project_paths import ProjectPaths


def test_a_world_of_many_wide_maps_keeps_a_part_of_each_kind():
    scores = {f"objective{n}": {f"#holder{k}": k for k in range(100)} for n in range(100)}
    storage = {f"demo:s{n}": {f"k{k}": {f"v{v}": v for v in range(50)} for k in range(50)} for n in range(5)}
    cut = shareable({"gameTime": 7, "scores": scores, "storage": storage}, ProjectPaths(Path.cwd(), ()))
    assert (cut["gameTime"], cut["scores"]["objective0"]["#holder1"], cut["storage"]["demo:s0"]["k0"]["v2"]) == (
        7,
        1,
        2,
    )
    assert cut["omitted"]["/scores"] == 100 - len(cut["scores"])
