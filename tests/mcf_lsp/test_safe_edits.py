"""An edit reaches each real file once, fits the text on disk, and is refused where it cannot be applied whole."""

from pathlib import Path

import pytest
import pytest_lsp
from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.uris import to_fs_path

from mcf_lsp.jupyter import language_server_spec
from support.editor import span, start_editor, to_range
from support.packs import write_pack
from support.serves import needs_links

LOAD, USE = "data/a/function/load.mcfunction", "data/a/function/use.mcfunction"
FILES = {LOAD: "scoreboard objectives add kills dummy", USE: "scoreboard players add @s kills 1"}
AT_KILLS = "scoreboard objectives add ki‸lls dummy"
LINK = "world/datapacks/pack"


def link(path, target):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.symlink_to(target)


def apply(edit):
    for uri, changes in edit.changes.items():
        file = Path(to_fs_path(uri))
        rows = file.read_text().split("\n")
        for change in sorted(changes, key=lambda change: span(change.range), reverse=True):
            line, start, _, end = span(change.range)
            rows[line] = rows[line][:start] + change.new_text + rows[line][end:]
        file.write_text("\n".join(rows))


async def rename(editor, at, name="player_kills"):
    return await editor.client.text_document_rename_async(lsp.RenameParams(**at, new_name=name))


def assert_renamed(pack, files=FILES):
    expected = {name: text.replace("kills", "player_kills") for name, text in files.items()}
    assert {name: (pack / name).read_text() for name in files} == expected


@needs_links
@pytest.mark.parametrize("opened", ["pack", LINK])
@pytest.mark.parametrize("settings", [None, {"packs": [LINK]}])
async def test_a_linked_pack_is_edited_once(tmp_path, opened, settings):
    link(tmp_path / LINK, write_pack(tmp_path / "pack", FILES))
    async with start_editor(tmp_path, settings=settings) as editor:
        edit = await rename(editor, await editor.open(f"{opened}/{LOAD}", AT_KILLS))
    assert set(edit.changes) == {editor.uri(f"{opened}/{LOAD}"), editor.uri(f"pack/{USE}")}
    apply(edit)
    assert_renamed(tmp_path / "pack")


@needs_links
async def test_a_file_that_is_open_under_two_paths(tmp_path):
    link(tmp_path / LINK, write_pack(tmp_path / "pack", FILES))
    real, linked = f"pack/{LOAD}", f"{LINK}/{LOAD}"
    async with start_editor(tmp_path) as editor:
        at = await editor.open(real, AT_KILLS)
        await editor.open(linked)
        await editor.edit(linked, (0, 0, 0, 0), "sya\n")
        assert (editor.codes(real), editor.codes(linked)) == ([], ["unknown-command"])
        with pytest.raises(JsonRpcException, match="open under two paths"):
            await rename(editor, at)
        editor.close(linked)
        await editor.shows(linked)
        apply(await rename(editor, at))
    assert_renamed(tmp_path / "pack")


@needs_links
async def test_links_inside_a_pack(tmp_path):
    write_pack(tmp_path, FILES)
    link(tmp_path / "data/a/functions", "function")
    link(tmp_path / "data/a/function/alias.mcfunction", "use.mcfunction")
    async with start_editor(tmp_path) as editor:
        edit = await rename(editor, await editor.open(LOAD, AT_KILLS))
        with pytest.raises(JsonRpcException, match="a move would break it"):
            await rename(editor, await editor.open(LOAD, "function a:u‸se"))
        moved = await rename(editor, await editor.open(LOAD, "function a:l‸oad"))
        assert [type(each) for each in moved.document_changes] == [lsp.TextDocumentEdit, lsp.RenameFile]
    apply(edit)
    assert_renamed(tmp_path)


@needs_links
async def test_a_pack_that_is_linked_in_from_outside_is_polled(tmp_path):
    link(tmp_path / LINK, write_pack(tmp_path / "pack", {USE: "sya"}))
    async with start_editor(tmp_path / "world") as editor:
        await editor.shows(f"datapacks/pack/{USE}", "unknown-command")
        (tmp_path / "pack" / USE).write_text("say mended")
        await editor.shows(f"datapacks/pack/{USE}")


async def test_a_rename_takes_up_changes_that_nobody_reported(tmp_path):
    gone = "data/a/function/gone.mcfunction"
    pack = write_pack(tmp_path / "pack", {**FILES, gone: FILES[USE]})
    async with start_editor(tmp_path) as editor:
        await editor.indexed()
        at = await editor.open(f"pack/{LOAD}", AT_KILLS)
        files = {
            **FILES,
            USE: f"say a first line that is long enough\n{FILES[USE]}",
            "data/b/function/new.mcfunction": FILES[USE],
        }
        write_pack(pack, files)
        write_pack(tmp_path / "new", {USE: FILES[USE]})
        (pack / gone).unlink()
        apply(await rename(editor, at))
    assert_renamed(pack, files)
    assert_renamed(tmp_path / "new", {USE: FILES[USE]})


async def test_a_quick_fix_in_another_file_fits_the_disk(tmp_path):
    write_pack(
        tmp_path, {**FILES, LOAD: "# One\nsay a", "data/minecraft/tags/function/load.json": {"values": ["a:load"]}}
    )
    async with start_editor(tmp_path) as editor:
        await editor.indexed()
        await editor.open(USE)
        (tmp_path / LOAD).write_bytes(b"say a \\\n  b")
        params = lsp.CodeActionParams(editor.id(USE), to_range(0, 0, 0, 0), lsp.CodeActionContext([]))
        apply((await editor.client.text_document_code_action_async(params))[0].edit)
    assert (tmp_path / LOAD).read_text() == f"{FILES[LOAD]}\nsay a \\\n  b"


async def test_jupyterlab_renames_only_what_one_file_holds(tmp_path):
    write_pack(tmp_path, FILES)
    command = language_server_spec(None)["mcf-lsp"]["argv"]
    async with start_editor(tmp_path, command=command, capabilities=lsp.ClientCapabilities()) as editor:
        with pytest.raises(JsonRpcException, match=r"also in .*use\.mcfunction, and JupyterLab"):
            await rename(editor, await editor.open(LOAD, AT_KILLS))
        edit = await rename(editor, await editor.open(LOAD, "team add r‸ed\nteam empty red"))
        assert [(uri, len(changes)) for uri, changes in edit.changes.items()] == [(editor.uri(LOAD), 2)]
        cells = "team add b‸lue\n\n\n%%python\nsandbox.run('team empty blue')"
        with pytest.raises(JsonRpcException, match="a cell that is not checked"):
            await rename(editor, await editor.open(".virtual_documents/tour.ipynb", cells))


async def test_an_editor_without_file_operations_cannot_rename_a_function(tmp_path):
    write_pack(tmp_path, FILES)
    capabilities = pytest_lsp.client_capabilities("neovim")
    capabilities.workspace.workspace_edit.resource_operations = None
    async with start_editor(tmp_path, capabilities=capabilities) as editor:
        with pytest.raises(JsonRpcException, match="Nothing was renamed: a file has to move"):
            await rename(editor, await editor.open(LOAD, "function a:u‸se"))
