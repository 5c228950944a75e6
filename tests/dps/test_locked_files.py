"""Files that are read-only, or open in another program. Windows refuses to move or delete those."""

import os
import stat
from pathlib import Path

import pytest
from click.testing import CliRunner

from dps.main import dps
from support.packs import write_pack

OLD = b"give @s scute"


@pytest.fixture
def pack(tmp_path):
    files = {f"data/t/functions/{name}.mcfunction": OLD for name in "ab"}
    return write_pack(tmp_path / "pack", {"pack.mcmeta": {"pack": {"pack_format": 26, "description": ""}}, **files})


def upgrade(pack):
    return CliRunner().invoke(dps, ["upgrade", str(pack), "--to", "1.20.6", "--no-run", "--in-place"])


def contents(pack):
    return {file.relative_to(pack).as_posix(): file.read_bytes() for file in pack.rglob("*") if file.is_file()}


def test_an_upgrade_of_read_only_files_leaves_nothing_behind(pack):
    before = contents(pack)
    for name in before:
        (pack / name).chmod(stat.S_IREAD)
    assert upgrade(pack).exit_code == 0
    assert contents(pack).keys() == before.keys()


def test_an_upgrade_with_an_open_file_is_whole_or_not_at_all(pack):
    before = contents(pack)
    with (pack / "data/t/functions/b.mcfunction").open():
        result = upgrade(pack)
    if os.name == "nt":
        assert ("Nothing was written" in result.output, contents(pack)) == (True, before)
    else:
        assert (result.exit_code, list(contents(pack).values()).count(b"give @s turtle_scute")) == (0, 2)


def test_an_upgrade_that_cannot_be_undone_loses_no_file(pack, monkeypatch):
    rename = Path.rename

    def locking(old, new):
        if pack in new.parents and (old.suffix == ".old" or old.name == "1.new"):
            raise PermissionError(13, "Permission denied")
        return rename(old, new)

    monkeypatch.setattr(Path, "rename", locking)
    output = upgrade(pack).output
    assert "not wholly undone" in output and "Nothing was written" not in output
    assert list(contents(pack).values()).count(OLD) == 2


def test_a_fix_of_a_read_only_file_leaves_no_draft(tmp_path):
    name = "data/t/function/a.mcfunction"
    pack = write_pack(tmp_path, {name: "give @s stone{a:1}"})
    (pack / name).chmod(stat.S_IREAD)
    result = CliRunner().invoke(dps, ["check", str(pack), "--fix"], catch_exceptions=False)
    assert contents(pack).keys() == {name, "pack.mcmeta"}
    assert (result.exit_code == 0) == (b"custom_data" in contents(pack)[name])
