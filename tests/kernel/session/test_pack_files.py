"""No way to edit a pack is missed by the next cell, however soon it follows."""

import os
import shutil
import sys
import time

import pytest

from datapack_sandbox_kernel.session.pack_files import PackFiles
from mcf_lang.game import load_game
from support.packs import write_pack

FIRST = "data/e/function/deep/first.mcfunction"


def in_place(folder):
    before = (folder / FIRST).stat()
    (folder / FIRST).write_text("say two!")
    os.utime(folder / FIRST, ns=(before.st_atime_ns, before.st_mtime_ns))


def by_renaming(folder):
    (folder.parent / "draft").write_text("say two!")
    (folder.parent / "draft").replace(folder / FIRST)


def under_another_name(folder):
    os.link(folder / FIRST, folder.parent / "twin")
    (folder.parent / "twin").write_text("say two!")


def in_a_new_folder(folder):
    write_pack(folder, {"data/new/function/a/b.mcfunction": "say two!"})


def swap(place, file):
    place.rename(old := place.with_name("old"))
    shutil.copytree(old, place, symlinks=True)
    file.write_text("say two!")


def by_swapping_a_folder_above(folder):
    swap(folder.parent, folder / FIRST)


def behind_a_link(folder):
    swap(folder / "lib/v1", folder / "lib/v1/a.mcfunction")


@pytest.mark.parametrize("has_aged", [False, True])
@pytest.mark.parametrize(
    "edit", [in_place, by_renaming, under_another_name, in_a_new_folder, by_swapping_a_folder_above, behind_a_link]
)
def test_an_edit_is_seen_by_the_next_look(tmp_path, edit, has_aged):
    folder = write_pack(tmp_path / "above/pack", {FIRST: "say one", "lib/v1/a.mcfunction": "say one"})
    if edit is behind_a_link:
        if sys.platform == "win32":
            pytest.skip("A link needs a privilege on Windows")
        (folder / "data/e/function/linked.mcfunction").symlink_to(folder / "lib/v1/a.mcfunction")
    if has_aged:
        time.sleep(0.05)  # Files that were written a moment ago are read again in any case.
    files = PackFiles()

    def texts():
        files.look_again()
        [pack] = files.read([str(folder)], load_game())
        return {each.read_text() for each in pack.entries()}

    assert texts() == texts() == {"say one"}
    edit(folder)
    assert "say two!" in texts()
