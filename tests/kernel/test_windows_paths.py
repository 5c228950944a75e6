import os

import pytest

from datapack_sandbox_kernel.session.project_paths import ProjectPaths
from support.serves import windows_only


def test_the_project_is_left_out_in_each_spelling(tmp_path):
    (project := tmp_path / "project").mkdir()
    if os.name == "nt":
        started_in = type(project)(project.drive.lower() + str(project)[2:])
    else:
        (started_in := tmp_path / "link").symlink_to(project)
    paths = ProjectPaths(started_in, [])
    assert [paths.shorten(f"in {folder / 'pack'}") for folder in (project, started_in)] == ["in pack"] * 2


@windows_only
@pytest.mark.parametrize(("id", "part"), [("t:nul", "nul.mcfunction"), ("t:aux/go", "aux"), ("t:old./go", "old.")])
def test_an_export_refuses_a_name_that_windows_takes_for_another(notebook, scratch, id, part):
    notebook.run(f"%%dps function {id}\nsay a")
    assert f"called '{part}'" in notebook.attempt(f"%dps export {scratch.name}").reply["evalue"]
    assert list(scratch.iterdir()) == []
