"""A pack that several paths lead to is checked once."""

import pytest

from mcf_lang.lint.checking import check_paths
from support.packs import write_pack
from support.serves import needs_links

FILE = "data/a/function/f.mcfunction"


@needs_links
@pytest.mark.parametrize(
    ("targets", "libraries", "reported"),
    [
        (["."], [], "pack"),
        (["pack", "a_world"], [], "pack"),
        (["a_world", "pack"], [], "a_world/pack"),
        (["pack"], ["a_world/pack"], "pack"),
        (["pack/pack.mcmeta", "a_world"], [], "pack"),
        (["pack/pack.mcmeta", f"a_world/pack/{FILE}"], [], "pack"),
    ],
)
def test_one_finding(tmp_path, targets, libraries, reported):
    write_pack(tmp_path / "pack", {FILE: "sya"})
    (tmp_path / "a_world").mkdir()
    (tmp_path / "a_world/pack").symlink_to("../pack")
    report = check_paths([tmp_path / each for each in targets], "26.2", [tmp_path / each for each in libraries])
    assert [item.file for item in report.items] == [str(tmp_path / reported / FILE)]
