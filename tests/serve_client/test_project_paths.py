import os
from pathlib import Path

from serve_client.project_paths import ProjectPaths
from support.serves import windows_only


def test_the_project_is_left_out_in_each_spelling(tmp_path):
    (project := tmp_path / "project").mkdir()
    if os.name == "nt":
        started_in = Path(project.drive.lower() + str(project)[2:])
    else:
        (started_in := tmp_path / "link").symlink_to(project)
    paths = ProjectPaths(started_in)
    assert [paths.shorten(f"in {folder / 'pack'}") for folder in (project, started_in)] == ["in pack"] * 2


@windows_only
def test_a_pack_beside_the_project_is_relative_however_the_drive_is_spelt(tmp_path):
    started_in = Path(tmp_path.drive.lower() + str(tmp_path)[2:], "project")
    assert ProjectPaths(started_in, [tmp_path / "lib"]).shorten(str(tmp_path / "lib")) == "..\\lib"


def test_a_path_that_only_holds_the_projects_stays_whole(tmp_path):
    other = f"backup{tmp_path}{os.sep}a and {tmp_path}-old{os.sep}a"
    assert ProjectPaths(tmp_path).shorten(other) == other
