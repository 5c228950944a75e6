import shutil

from mcf_lang.game import load_game
from mcf_lang.ide import call_hierarchy, navigation
from mcf_lang.index.model import Range, Symbol
from mcf_lang.index.workspace import Workspace
from mcf_lang.packs import Pack
from support.analysis import cursor, entry, indexed, marked
from support.packs import METADATA, write_pack, zip_pack

GAME = load_game("26.2")
ADD = "scoreboard objectives add kills dummy"
USE = "scoreboard players set @s kills 1"
PACK = {
    "load": f"# Sets up.\n{ADD}\nfunction demo:go",
    "go": f"{USE}\n$execute if score $(who) kills matches 1 run function #demo:all\nfunction #demo:all",
    "tags/function/all.json": {"values": ["demo:go"]},
    "advancement/win.json": {"rewards": {"function": "demo:go"}},
}


def codes(workspace, file):
    return [code for code, _ in marked(workspace, workspace.document(file))]


def places(workspace, occurrences):
    return [(workspace.document(found.file).id, found.range.line) for found in occurrences]


def test_names_are_not_called_unknown_before_all_is_read(tmp_path):
    workspace = Workspace(GAME, [write_pack(tmp_path, {entry("go"): USE, entry("other"): ""})])
    assert codes(workspace, tmp_path / entry("go")) == []
    workspace.index_all()
    assert codes(workspace, tmp_path / entry("go")) == ["unknown-objective"]


def test_unsaved_text_wins_until_it_is_closed(tmp_path):
    workspace = indexed(tmp_path, {"go": f"{USE}\nfunction demo:new"})
    workspace.open(tmp_path / entry("new"), ADD)
    assert codes(workspace, tmp_path / entry("go")) == []
    workspace.close(tmp_path / entry("new"))
    assert codes(workspace, tmp_path / entry("go")) == ["unknown-objective", "unknown-function"]


def test_an_edit_keeps_the_other_lines_and_the_revision(tmp_path):
    long_line = "say " + "x" * 200 + "\ndata merge storage a:b {a:[" + "1," * 2000 + "1]}"
    workspace = indexed(tmp_path, {"go": long_line})
    before, revision = workspace.document(tmp_path / entry("go")), workspace.revision
    after = workspace.open(before.file, f"say new\n{long_line}")
    assert after.lines[-1].facts is before.lines[-1].facts
    assert workspace.revision == revision
    workspace.open(before.file, ADD)
    assert workspace.revision > revision


def test_changes_on_disk_are_followed(tmp_path):
    workspace = indexed(tmp_path, {"go": "function demo:sub/a"})
    go, callee = tmp_path / entry("go"), tmp_path / entry("sub/a")
    write_pack(tmp_path, {entry("sub/a"): "$say $(a)"})
    workspace.changed_on_disk(callee)
    assert codes(workspace, go) == ["missing-macro-arguments"]
    callee.write_text("say a")
    workspace.changed_on_disk(callee)
    assert codes(workspace, go) == []
    shutil.rmtree(callee.parent)
    workspace.changed_on_disk(callee.parent)
    assert codes(workspace, go) == ["unknown-function"]


def test_a_zipped_dependency_can_be_replaced(tmp_path):
    library = zip_pack(tmp_path / "library.zip", {entry("load"): ADD})
    workspace = Workspace(GAME, [library, write_pack(tmp_path / "pack", {entry("go"): USE})])
    for text, expected in ((ADD, []), ("", ["unknown-objective"])):
        workspace.changed_on_disk(zip_pack(library, {entry("load"): text}))
        workspace.index_all()
        assert codes(workspace, tmp_path / "pack" / entry("go")) == expected


def test_an_overlay_for_another_version_is_checked_for_that_version(tmp_path):
    metadata = {**METADATA, "overlays": {"entries": [{"directory": "old", "formats": 26}]}}
    old = "old/data/demo/functions/go.mcfunction"
    workspace = indexed(tmp_path, {"pack.mcmeta": metadata, old: "give @s stick{a:1}\nsya"})
    assert (workspace.files(), codes(workspace, tmp_path / old)) == ([], ["unknown-command"])


def test_a_cell_sees_the_world_and_earlier_cells():
    class World:
        def names(self, kind):
            return ["kills"] if kind == "objective" else []

    workspace = Workspace(GAME, world=World())
    workspace.put("function", "notebook:greet", "$say $(who)")
    cell = workspace.cell(f"{USE}\nfunction notebook:greet\nteam join red")
    assert marked(workspace, cell) == [("missing-macro-arguments", "notebook:greet"), ("unknown-team", "red")]


def test_definitions_references_and_highlights(tmp_path):
    workspace = indexed(tmp_path, PACK)
    at = cursor(workspace, tmp_path, "go", "@s ki")
    assert places(workspace, navigation.definitions(workspace, *at)) == [("demo:load", 1)]
    assert places(workspace, navigation.references(workspace, *at, False)) == [("demo:go", 0), ("demo:go", 1)]
    assert [found.range for found in navigation.highlights(*at)] == [Range(0, 26, 0, 31), Range(1, 25, 1, 30)]
    at = cursor(workspace, tmp_path, "tags/function/all.json", "demo:g")
    assert places(workspace, navigation.references(workspace, *at)) == [
        ("demo:go", 0),
        ("demo:win", 2),
        ("demo:load", 2),
        ("demo:all", 2),
    ]


def test_symbols_and_links(tmp_path):
    workspace = indexed(tmp_path, PACK)
    load = workspace.document(tmp_path / entry("load"))
    assert [str(found.symbol) for found in navigation.document_symbols(load)] == ["demo:load", "kills"]
    assert [str(found.symbol) for found in navigation.workspace_symbols(workspace, "Ll")] == ["kills", "#demo:all"]
    [link] = navigation.links(workspace, load)
    assert (load.slice(link.range), link.file) == ("demo:go", str(tmp_path / entry("go")))


def test_call_hierarchy(tmp_path):
    workspace = indexed(tmp_path, PACK)
    go = call_hierarchy.callable_at(workspace, *cursor(workspace, tmp_path, "load", "function de")).symbol
    assert go == Symbol("function", "demo:go")
    assert [str(sites.other.symbol) for sites in call_hierarchy.incoming(workspace, go)] == [
        "demo:win",
        "demo:load",
        "#demo:all",
    ]
    assert [(str(sites.other.symbol), len(sites.ranges)) for sites in call_hierarchy.outgoing(workspace, go)] == [
        ("#demo:all", 2)
    ]


def test_a_definition_is_found_before_the_indexing_has_ended(tmp_path):
    write_pack(tmp_path, {"data/demo/function/load.mcfunction": "scoreboard objectives add kills dummy"})
    workspace = Workspace(GAME, [tmp_path])
    (found,) = navigation.definitions(workspace, workspace.cell("scoreboard players get @s kills"), 0, 28)
    assert found.file.endswith("load.mcfunction")
    assert navigation.workspace_symbols(Workspace(GAME, [tmp_path]), "kills") == [found]


def test_a_pack_that_is_handed_over_is_not_listed_again(tmp_path):
    game = indexed(tmp_path, {"go": "team add old"}).game
    workspace = Workspace(game, [Pack(tmp_path, game)])
    workspace.index_all()
    for name in ("go", "new"):
        (tmp_path / entry(name)).write_text("team add new")
        workspace.changed_on_disk(tmp_path / entry(name))
    assert (workspace.names("function"), workspace.names("team")) == ({"demo:go"}, {"new"})
    workspace.set_packs([Pack(tmp_path, game)])
    assert workspace.names("function") == {"demo:go", "demo:new"}
