"""A large pack is not asked about file by file, and no way to edit it is missed."""

import os
import shutil
import sys

import pytest

from datapack_sandbox_kernel.session import quiet_files
from datapack_sandbox_kernel.session.pack_files import PackFiles
from mcf_lang.game import load_game
from mcf_lang.packs import held
from support.packs import write_pack

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="Only Linux has inotify")

FUNCTIONS = "data/e/function"
FILES = {f"{FUNCTIONS}/deep/f{number}.mcfunction": "say one" for number in range(2 * quiet_files.FEW_FILES)}
FIRST = next(iter(FILES))


class Watched:
    def __init__(self, folder, monkeypatch):
        self.folder, self.files, self.stats = folder, PackFiles(), 0
        stamp = held._stamp

        def counted(file):
            self.stats += 1
            return stamp(file)

        monkeypatch.setattr(held, "_stamp", counted)
        monkeypatch.setattr(held, "_FINE_STEP", 0)  # The files need not age first.
        monkeypatch.setattr(held, "_COARSE_STEP", 0)
        monkeypatch.setattr(quiet_files, "_is_local", lambda root: True)

    def texts(self, times=1):
        for _ in range(times):
            self.files.look_again()
            self.stats = 0
            [pack] = self.files.read([str(self.folder)], load_game())
        return {each.id: each.read_text() for each in pack.entries()}


@pytest.fixture
def pack(tmp_path, monkeypatch):
    folder = write_pack(tmp_path / "above/pack", FILES | {"lib/v1/a.mcfunction": "say one"})
    (folder / FUNCTIONS / "linked.mcfunction").symlink_to(folder / "lib/v1/a.mcfunction")
    return Watched(folder, monkeypatch)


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


@pytest.mark.parametrize("looks", [2, 3, 4])
@pytest.mark.parametrize(
    "edit", [in_place, by_renaming, under_another_name, in_a_new_folder, by_swapping_a_folder_above, behind_a_link]
)
def test_an_edit_is_seen_by_the_next_look(pack, edit, looks):
    assert set(pack.texts(looks).values()) == {"say one"}
    assert (pack.stats == 0) == (looks == 4)
    edit(pack.folder)
    assert "say two!" in pack.texts().values()
    pack.texts(3)
    assert pack.stats == 0
    (pack.folder / FIRST).unlink()
    assert "e:deep/f0" not in pack.texts()


def test_an_event_reaches_its_own_pack_whichever_looks_first(pack, tmp_path, monkeypatch):
    other = Watched(write_pack(tmp_path / "other", FILES), monkeypatch)
    pack.texts(4), other.texts(4)
    in_place(pack.folder)
    assert "say two!" not in other.texts().values() and other.stats == 0
    assert "say two!" in pack.texts().values()


def test_a_pack_that_cannot_be_watched_is_asked_about(pack, monkeypatch):
    monkeypatch.setattr(quiet_files._inotify(), "_room", 10)
    pack.texts(4)
    assert pack.stats > len(FILES)


def test_a_file_system_that_may_be_written_from_elsewhere_is_not_watched():
    assert not quiet_files._is_local("/proc")
