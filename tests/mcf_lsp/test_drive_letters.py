"""The server spells a drive as the editor does. On Linux these URIs name a folder `c:`, which serves as well."""

import pytest

from mcf_lsp.uris import Uris
from support.editor import start_editor
from support.packs import write_pack
from support.serves import windows_only


@pytest.mark.parametrize("drive", ["C:", "c:", "c%3A", "C%3a"])
def test_a_file_that_is_not_open_gets_the_spelling_of_one_that_is(drive):
    uris = Uris()
    uris.remember(f"file:///{drive}/my%20pack/open.mcfunction")
    assert uris.uri("c:/my pack/other.mcfunction") == f"file:///{drive}/my%20pack/other.mcfunction"
    assert uris.file(f"file:///{drive}/my%20pack/a") == uris.file("file:///C:/my%20pack/a")


@windows_only
async def test_an_open_file_is_the_packs_own_however_its_drive_is_spelt(tmp_path):
    write_pack(tmp_path, {"data/a/function/f.mcfunction": "function a:g", "data/a/function/g.mcfunction": "sai"})
    async with start_editor(tmp_path) as editor:
        await editor.indexed()
        await editor.shows("data/a/function/g.mcfunction", "unknown-command")
        as_vs_code = editor.uri("data/a/function/g.mcfunction").replace(
            tmp_path.drive, f"{tmp_path.drive[0].lower()}%3A"
        )
        await editor.open(as_vs_code, "say mended")
        await editor.shows("data/a/function/g.mcfunction")
