"""Where the system ignores case, so does the choice of what to check."""

import pytest

from mcf_lang.lint.checking import check_paths
from support.packs import write_pack

FILE = "data/a/function/f.mcfunction"


@pytest.mark.parametrize("typed", ["", "DATA", "data/A", "data/a/Function", "DATA/A/FUNCTION/F.MCFUNCTION"])
def test_a_path_in_another_case_has_the_same_findings(tmp_path, typed):
    pack = write_pack(tmp_path / "pack", {FILE: "sya"})
    if not (other := tmp_path / "PACK").exists():
        pytest.skip("this file system tells cases apart")
    report = check_paths([other / typed], "26.2")
    assert [(item.file, item.finding.code) for item in report.items] == [(str(other / FILE), "unknown-command")]
    assert report.files == check_paths([pack / typed.lower()], "26.2").files
