import os

from serve_client.project_paths import ProjectPaths


def test_the_project_is_left_out_in_each_spelling(tmp_path):
    (project := tmp_path / "project").mkdir()
    if os.name == "nt":
        started_in = type(project)(project.drive.lower() + str(project)[2:])
    else:
        (started_in := tmp_path / "link").symlink_to(project)
    paths = ProjectPaths(started_in)
    assert [paths.shorten(f"in {folder / 'pack'}") for folder in (project, started_in)] == ["in pack"] * 2


def test_a_path_that_only_holds_the_projects_stays_whole(tmp_path):
    other = f"backup{tmp_path}{os.sep}a and {tmp_path}-old{os.sep}a"
    assert ProjectPaths(tmp_path).shorten(other) == other
