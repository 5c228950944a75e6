import os

import pytest

from mcf_lang.game import load_game
from mcf_lang.packs import PackError, enclosing_pack, find_packs, guess_version, load_packs, resource_path, sources
from support.packs import METADATA, write_pack, zip_pack

GAME = load_game("26.2")
GO = "data/demo/function/go.mcfunction"


def load(*paths, version="26.2"):
    return load_packs(paths, load_game(version))


def text(index, id="demo:go"):
    resource = index.get("function", id)
    return resource and resource.read_text()


def messages(index):
    return "\n".join(problem.message for problem in index.problems)


def test_later_packs_win_and_earlier_ones_stay_listed(tmp_path):
    index = load(write_pack(tmp_path / "a", {GO: "say a"}), zip_pack(tmp_path / "b.zip", {GO: "say b"}))
    assert text(index) == "say b"
    assert [resource.pack.name for resource in index.entries()] == ["a", "b.zip"]
    assert index.problems == []


def test_kinds_with_nested_folders(tmp_path):
    names = ["tags/worldgen/biome/a/b.json", "worldgen/biome/c.json", "structure/d.nbt", "test/e.mcfunction"]
    index = load(write_pack(tmp_path, {f"data/demo/{name}": "{}" for name in names}))
    assert {(resource.kind, resource.id) for resource in index.entries()} == {
        ("tags/worldgen/biome", "demo:a/b"),
        ("worldgen/biome", "demo:c"),
        ("structure", "demo:d"),
        ("test", "demo:e"),
    }


@pytest.mark.parametrize(
    ("version", "winner"), [("1.21.1", "old"), ("1.21.5", "base"), ("1.21.10", "new"), ("26.2", "last")]
)
def test_overlays_apply_by_format_and_in_order(tmp_path, version, winner):
    entries = [
        {"directory": "old", "formats": {"min_inclusive": 48, "max_inclusive": 57}},
        {"directory": "new", "min_format": 88, "max_format": 999},
        {"directory": "last", "min_format": [94, 1], "max_format": [999, 0]},
    ]
    files = {f"{name}/{GO}": name for name in ("old", "new", "last")}
    pack = write_pack(tmp_path, {"pack.mcmeta": {**METADATA, "overlays": {"entries": entries}}, GO: "base", **files})
    index = load(pack, version=version)
    assert text(index) == winner
    assert len(index.packs[0].dormant) == 3


def test_a_filter_hides_earlier_packs_only(tmp_path):
    metadata = {
        **METADATA,
        "filter": {"block": [{"namespace": "demo|minecraft", "path": "function/g|tags/block/wool"}]},
    }
    lower = write_pack(tmp_path / "a", {GO: "say a", "data/demo/function/stay.mcfunction": ""})
    index = load(lower, write_pack(tmp_path / "b", {"pack.mcmeta": metadata, "data/demo/function/gone.mcfunction": ""}))
    assert set(index.ids("function")) == {"demo:stay", "demo:gone"}
    assert index.tag("block", "minecraft:wool") is None


def tags(**by_name):
    files = {f"data/demo/function/{name}.mcfunction": "" for name in "abc"}
    return files | {f"data/demo/tags/function/{name}.json": value for name, value in by_name.items()}


def test_tags_nest_merge_and_replace(tmp_path):
    optional = {"id": "demo:missing", "required": False}
    first = tags(outer={"values": ["demo:c", "#demo:inner", optional]}, inner={"values": ["demo:missing"]})
    second = tags(outer={"values": ["demo:a", "demo:c"]}, inner={"replace": True, "values": [{"id": "demo:b"}]})
    index = load(write_pack(tmp_path / "a", first), write_pack(tmp_path / "b", second))
    assert index.tag("function", "demo:outer") == ("demo:c", "demo:b", "demo:a")
    assert index.tag("function", "demo:none") is None


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ({"values": ["demo:a", "demo:missing"]}, "'demo:missing' does not exist"),
        ({"values": ["#demo:t"]}, "leads back"),
        ({"value": []}, "'values'"),
        ('{"values": ["demo:a",]}', "','"),
        ("[" * 100_000, "too deep"),
        ('{"values": []}'.encode("utf-16"), "UTF-16"),
    ],
    ids=range(6),
)
def test_a_broken_tag_is_dropped_with_its_cause(tmp_path, content, cause):
    index = load(write_pack(tmp_path, tags(t=content)))
    index.resolve_tags()
    assert cause in messages(index)
    assert index.tag("function", "demo:t") is None


def test_packs_extend_built_in_tags(tmp_path):
    index = load(write_pack(tmp_path, {"data/minecraft/tags/block/wool.json": {"values": ["stone"]}}))
    assert {"minecraft:stone", "minecraft:red_wool"} < set(index.tag("block", "minecraft:wool"))


def test_a_client_jar_is_the_lowest_layer(tmp_path):
    files = {"pack.mcmeta": None, "data/minecraft/tags/block/wool.json": {"values": ["dirt"]}}
    index = load_packs([], GAME, vanilla=zip_pack(tmp_path / "client.jar", files))
    assert index.tag("block", "minecraft:wool") == ("minecraft:dirt",)


def test_put_lays_text_on_top_until_removed(tmp_path):
    index = load(write_pack(tmp_path, {GO: "say disk", **tags(t={"values": ["demo:new"]})}))
    assert index.tag("function", "demo:t") is None
    index.put("function", "demo:new", "", "cell")
    index.put("function", "demo:go", "say one", "cell")
    index.put("function", "demo:go", "say two", "cell")
    assert (text(index), index.tag("function", "demo:t")) == ("say two", ("demo:new",))
    index.remove("function", "demo:go")
    index.remove("function", "demo:new")
    assert (text(index), text(index, "demo:new")) == ("say disk", None)


def test_folder_names_follow_the_version(tmp_path):
    old = write_pack(tmp_path / "old", {"data/demo/functions/go.mcfunction": "say old"})
    assert text(load(old, version="1.20.4")) == "say old"
    assert text(load(old)) is None
    assert "since 1.21 the folder is named 'function/'" in messages(load(old))
    assert "before 1.21" in messages(load(write_pack(tmp_path / "new", {GO: ""}), version="1.20.4"))
    assert load(write_pack(old, {GO: ""})).problems == []


@pytest.mark.parametrize(
    ("rename", "cause"),
    [
        (lambda name: f"My Pack/{name}", "inside the folder 'My Pack/'"),
        (lambda name: name.replace("/", "\\"), "backslashes"),
    ],
)
def test_zips_as_people_make_them(tmp_path, rename, cause):
    files = {GO: "say hi", "__MACOSX/pack.mcmeta": b"\0", "data/demo/function/._go.mcfunction": b"\0"}
    index = load(zip_pack(tmp_path / "包 1.zip", files, rename))
    assert text(index) == "say hi"
    assert [cause in problem.message for problem in index.problems] == [True]


@pytest.mark.parametrize(
    ("files", "cause"),
    [
        ({"pack.mcmeta": b'\xef\xbb\xbf{"pack":{"description":"\xa77","min_format":88,"max_format":999}}'}, ""),
        ({"pack.mcmeta": {"pack": {"description": ""}}}, "no valid format"),
        ({"pack.mcmeta": {"pack": {"description": "", "pack_fromat": 48}}}, "Did you mean 'pack_format'?"),
        ({"pack.mcmeta": {"pack": {"description": "", "pack_format": 48}}}, "declares format 48"),
        ({"pack.mcmeta": "{"}, "Invalid JSON"),
        ({"pack.mcmeta": None, "pack.mcmeta.txt": "{}"}, "Rename 'pack.mcmeta.txt'"),
        ({GO: b"\xef\xbb\xbfsay hi"}, "byte order mark"),
        ({"data/demo/function/go - Copy.mcfunction": "say copy"}, "'demo:go - Copy'"),
        ({"data/demo/function/b.mcfunction.txt": ""}, "must end in '.mcfunction'"),
        ({"data/demo/b.mcfunction": ""}, "data/<namespace>/function/"),
        ({"data/function/b.mcfunction": ""}, "namespace folder is missing"),
        ({"data/data/demo/function/b.mcfunction": ""}, "one 'data' folder too many"),
        ({"data/minecraft/tags/load.json": "{}"}, "'tags/function/load.json'"),
        ({"data/demo/predicat/b.json": "{}"}, "Did you mean 'predicate/'?"),
        ({"data/demo/function/.ipynb_checkpoints/go-checkpoint.mcfunction": ""}, ""),
        ({"data/demo/function/README.md": "", "data/demo/modded/a.json": "{}"}, ""),
    ],
)
def test_files_as_people_save_them(tmp_path, files, cause):
    index = load(write_pack(tmp_path, {GO: "say hi", **files}))
    assert (text(index), list(index.ids("function"))) == ("say hi", ["demo:go"])
    assert cause in messages(index)
    assert bool(cause) == bool(index.problems)


@pytest.mark.parametrize(
    ("path", "cause"),
    [("", "lies deeper"), ("pack/data", "inside a pack"), ("gone", "no such"), (f"pack/{GO}", "folder or a zip")],
)
def test_a_path_that_is_no_pack_names_the_cause(tmp_path, path, cause):
    write_pack(tmp_path / "pack", {GO: ""})
    with pytest.raises(PackError, match=cause):
        load(tmp_path / path)


def test_oversized_archives_are_refused(tmp_path, monkeypatch):
    pack = zip_pack(tmp_path / "big.zip", {GO: b" " * (sources.MAX_FILE_BYTES + 1)})
    with pytest.raises(PackError, match="limit of 32 MiB"):
        text(load(pack))
    for limit in ("MAX_UNPACKED_BYTES", "MAX_FILES", "MAX_ARCHIVE_BYTES"):
        with monkeypatch.context() as patch, pytest.raises(PackError, match="over the limit"):
            patch.setattr(sources, limit, 1)
            load(pack)


def test_nothing_outside_the_pack_is_reached(tmp_path):
    write_pack(tmp_path, {GO: "say outside"})
    links = [] if os.name == "nt" else ["link"]
    overlays = {
        "entries": [
            {"directory": name, "formats": [1, 81], "min_format": 1, "max_format": 999}
            for name in ("..", str(tmp_path), *links)
        ]
    }
    pack = write_pack(
        tmp_path / "pack", {"pack.mcmeta": {**METADATA, "overlays": overlays}, "data/demo/function/a.mcfunction": ""}
    )
    if links:
        (pack / GO).symlink_to(tmp_path / GO)
        (pack / "link").symlink_to(tmp_path)
        (pack / "data/demo/function/loop").symlink_to(pack / "data")
    archive = zip_pack(tmp_path / "a.zip", {"data/demo/function/../../../../go.mcfunction": "", f"/{GO}": ""})
    index = load(pack, archive)
    assert list(index.ids("function")) == ["demo:a"]
    assert {problem.code for problem in index.problems} == {"pack-escape"}
    with pytest.raises(ValueError, match="cannot name a file"):
        resource_path("function", "demo:../../go", GAME)


def test_finding_packs(tmp_path):
    folder = write_pack(tmp_path / "world/datapacks/a", {GO: ""})
    archive = zip_pack(folder.parent / "b.zip", {GO: ""})
    write_pack(tmp_path / "textures", {"assets/demo/a.json": "{}"})
    (tmp_path / "broken.zip").write_text("no zip")
    assert find_packs(tmp_path) == [archive, folder]
    assert enclosing_pack(folder / GO) == folder
    assert enclosing_pack(archive) is None


@pytest.mark.parametrize(
    ("declared", "folder", "version"),
    [
        ({"pack_format": 26}, "functions", "1.20.4"),
        ({"pack_format": 15}, "functions", "1.20.4"),
        ({"pack_format": 16}, "function", "1.21.1"),
        ({"pack_format": 71}, "functions", "1.21.5"),
        ({"pack_format": 20, "supported_formats": [20, 61]}, "function", "1.21.4"),
        ({"min_format": 88, "max_format": [94, 1]}, "function", "1.21.11"),
        ({"min_format": 88, "max_format": 999}, "function", "26.2"),
        ({}, "function", None),
    ],
)
def test_guessing_the_version(tmp_path, declared, folder, version):
    pack = write_pack(tmp_path, {"pack.mcmeta": {"pack": declared}, f"data/demo/{folder}/go.mcfunction": ""})
    assert guess_version([pack]) == version


def test_an_overlay_without_a_folder_is_reported(tmp_path):
    overlays = {"entries": [{"directory": "newer", "min_format": 100, "max_format": 999}]}
    metadata = {"pack": {"description": "", "min_format": 100, "max_format": 999}, "overlays": overlays}
    files = {
        "pack.mcmeta": metadata,
        "data/demo/function/a.mcfunction": "",
        "neewer/data/demo/function/a.mcfunction": "",
    }
    [problem] = load_packs([write_pack(tmp_path, files)], load_game("26.2")).problems
    assert "overlay 'newer' has no files" in problem.message
