"""Each magic, through a real kernel."""

import base64
import io
import json
import re

import pytest
from PIL import Image

from support.packs import write_pack, zip_pack

UUID = "00000000-0000-0001-0000-000000000002"


@pytest.mark.parametrize(("change", "packs"), [("%dps version 1.21.4", ["demo"]), ("%dps pack demo --remove", [])])
def test_a_new_version_or_pack_needs_a_reset(either, change, packs):
    assert either.run(change).metadata["pendingReset"] is True
    assert [either.attempt(code).error for code in ("say hi", "%dps tick 1", "%dps render")] == ["RESET_REQUIRED"] * 3
    status = either.run("%dps reset --apply").metadata
    assert (status["pendingReset"], status["packs"], status["state"]["version"]) == (False, packs, status["version"])
    either.run("say hi")


def test_packs_are_added_listed_and_removed(notebook, scratch):
    zip_pack(scratch / "my 包.zip", {"data/demo/function/inner.mcfunction": "say from the zip"})
    path = f"{scratch.name}/my 包.zip"
    assert "from the zip" in notebook.run(f'%dps pack "{path}"\n%dps reset\n%dps function demo:inner').text
    assert [name.replace("\\", "/") for name in notebook.run("%dps PACKS").metadata["packs"]] == ["demo", path]
    assert re.search(r"demo:inner +demo +.*my 包.zip", notebook.run("%dps resources").text)
    assert notebook.run(f'%dps pack --remove "{scratch.name}\\my 包.zip"').metadata["packs"] == ["demo"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("%dps nonsense", "Unknown magic 'nonsense'"),
        ("%dps tick x", "Usage: %dps tick [TICKS]"),
        ("%dps tick -1", "whole number"),
        ("%dps tick 1 2", "Unexpected word '2'"),
        ("%dps function", "ID is missing"),
        ("%dps version 9.9", "1.20.4"),
        ('%dps pack "open', "never closed"),
        (r"%dps pack C:\no\such\pack", r"\no\such\pack"),
        ("%dps pack demo/data", "inside a pack"),
        ("%dps config autoRender maybe", "true, false"),
        ("%dps camera fixed 1 2 nan", "Expected a number"),
        ("%dps camera entity Steve", "a UUID"),
        ("%dps coverage --minimum-line 101", "0 to 100"),
        ("%dps coverage --include", "needs a value"),
        ("%dps reset --aply", "Unknown option"),
        ("%dps checkpoint safe", "%dps checkpoint save [NAME]"),
        ("%dps render demo/pack.mcmeta", "cannot be saved as pack.mcmeta"),
        ("%dps predicate a:b", "written with %%dps"),
        ("%%dps function ../a:b\nsay hi", "Expected an id"),
        ("%%dps function a:../../b\nsay hi", "name a file"),
        ("%%dps tag blocs a:b\n{}", "no registry"),
        ("say hi\n%%python", "first line"),
    ],
)
def test_a_bad_argument_names_its_cause(notebook, line, message):
    cell = notebook.attempt(line)
    assert (cell.error, message in cell.reply["evalue"]) == ("INPUT_FORMAT", True), cell.traceback


def test_help(notebook):
    assert "%dps camera fixed X Y Z [YAW] [PITCH] [DIMENSION]" in notebook.run("%dps").metadata["help"]
    assert [row.split()[1] for row in notebook.run("%dps help tick").text.splitlines()] == ["tick"]


def test_status_and_config(either):
    either.run("%dps config showDebugOverlay TRUE\n%dps config transparentBackground true\n%dps tick 3")
    status = either.run("%dps status  # any words may follow").metadata
    flags = [status[key] for key in ("showDebugOverlay", "transparentBackground", "showHud", "autoRender")]
    assert (flags, status["state"]["gameTime"]) == ([True, True, False, False], 3)


def test_load_tick_and_function(either):
    assert "#ticks v unset → 5" in either.run("%dps tick 5").text
    assert "hello from demo" in either.run("%dps function demo:greet").text


def test_a_function_tag_runs(notebook):
    assert "#ticks v unset → 1" in notebook.run("%dps function #minecraft:tick").text


def test_reload_and_reset_world(notebook, scratch):
    write_pack(scratch, {"data/t/function/f.mcfunction": "say old"})
    notebook.run(f"%dps pack {scratch.name}\n%dps reset\n%dps load\n%dps tick 4")
    write_pack(scratch, {"data/t/function/f.mcfunction": "say new", "data/t/functions/g.mcfunction": "say lost"})
    reloaded = notebook.run("%dps reload")
    assert reloaded.metadata["state"]["gameTime"] == 4
    assert "functions/" in reloaded.text
    assert "new" in notebook.run("%dps function t:f").text
    for magic in ("reload --discard-world", "reset-world"):
        assert notebook.run(f"%dps tick 1\n%dps {magic}").metadata["results"][1]["state"]["gameTime"] == 0


def test_checkpoints_and_coverage_outlive_later_cells(either):
    either.run("function demo:inner\n%dps checkpoint save\n%dps checkpoint save other")
    either.run("scoreboard players set #inner v 0")
    assert either.run("%dps checkpoint restore").metadata["checkpoint"]["action"] == "restored"
    assert either.value("sandbox.score('#inner', 'v')") == 7
    either.run("%dps checkpoint delete other")
    assert (
        either.run("%dps checkpoint").metadata
        == either.run("%dps checkpoint list").metadata
        == {"checkpoints": ["default"]}
    )
    assert either.run("%dps coverage --include demo:inner").metadata["coverage"]["linePercentage"] == 100


def test_coverage(either):
    either.run("function demo:greet")
    cell = either.run("%dps coverage --minimum-line 90 --minimum-function=10 --include demo:g* --include *unused")
    report = cell.metadata["coverage"]
    assert (report["coveredLines"], report["totalLines"], report["passed"], len(report["failures"])) == (2, 3, False, 1)
    assert re.search(r"1 +never +say never.*2 +1. say hello from demo", cell.text, re.DOTALL)
    listed = [
        function["id"] for function in either.run("%dps coverage --exclude *:l*").metadata["coverage"]["functions"]
    ]
    assert listed == ["demo:greet", "demo:inner", "demo:tick", "demo:unused"]
    assert either.run("%dps reset-coverage").metadata == {"coverage": {"reset": True}}
    assert either.run("%dps coverage").metadata["coverage"]["coveredLines"] == 0


def test_world_and_snapshot(either):
    (either.folder / "arena.json").write_text(json.dumps({"scores": [{"target": "a", "objective": "v", "value": 3}]}))
    assert "a v unset → 3" in either.run("%dps world arena.json").text
    cell = either.run("%dps snapshot")
    assert cell.metadata["snapshot"]["scores"] == cell.forms("application/json")[0]["scores"] == {"v": {"a": 3}}


def test_event_and_event_traces(either):
    assert "✓ demo:eat ate" in either.run("%dps event player Steve item_consumed minecraft:apple").text
    either.run('%dps event "player Steve item_used minecraft:stick"')
    cell = either.run("%dps event-traces")
    assert "item_consumed" in cell.text and cell.metadata["event-traces"]["total"] == 2


def test_outputs_traces_resources_and_source(either):
    either.run("function demo:greet")
    assert "hello from demo" in either.run("%dps outputs").metadata["outputs"][-1]["text"]
    traces = either.run("%dps traces")
    calls = r"\n {4}1  function demo:greet.*\n {6}2  say hello.*\n {6}3  function demo:inner.*\n +1  scoreboard"
    assert re.search(calls, traces.text) and "<details" in traces.html
    assert "demo:greet" in either.run("%dps resources").metadata["resources"]["functionIds"]
    assert "say hello from demo" in either.run("%dps function-source demo:greet").metadata["functionSource"]["source"]


def test_cameras(either):
    (either.folder / "pig.json").write_text(json.dumps({"entities": [{"type": "minecraft:pig", "uuid": UUID}]}))
    either.run("%dps world pig.json")
    for words, camera in {
        "Steve": "player:Steve",
        "FIXED 1 2 -3.5 90 10 overworld": "fixed",
        f"entity {UUID}": f"entity:{UUID}",
        "player Steve": "player:Steve",
        UUID.replace("-", ""): f"entity:{UUID}",
        "auto": "auto:",
    }.items():
        either.run(f"%dps camera {words}")
        assert either.run("%dps render").metadata["render"]["camera"].startswith(camera)


def test_render_writes_what_it_shows(either):
    cell = either.run("%dps render pictures/new/world.png")
    assert (either.folder / "pictures/new/world.png").read_bytes() == base64.b64decode(*cell.forms("image/png"))


def test_assets_resource_packs_and_skins(notebook, scratch):
    for pack in ("game", "mine"):
        (scratch / pack / "assets/minecraft/textures/block").mkdir(parents=True)
        Image.new("RGBA", (16, 16), "green").save(scratch / pack / "assets/minecraft/textures/block/dirt.png")
    Image.new("RGBA", (64, 64), "red").save(scratch / "skin.png")
    name = scratch.name
    notebook.run(f"%dps assets {name}/game\n%dps resource-pack {name}/mine\n%dps skin Steve {name}/skin.png")
    assert list(notebook.run("%dps status").metadata["playerSkins"]) == ["Steve"]
    sources = [source.replace("\\", "/") for source in notebook.run("%dps render").metadata["render"]["assetSources"]]
    assert sources[:2] == [f"minecraft-assets:{name}/game", f"resource-pack:{name}/mine"]
    assert notebook.run("%dps render").metadata["render"]["reused"]
    Image.new("RGBA", (16, 16), "blue").save(scratch / "mine/assets/minecraft/textures/block/stone.png")
    assert not notebook.run("%dps render").metadata["render"]["reused"]


@pytest.mark.parametrize(("named", "edited"), [("art", "art/newer/assets"), ("art/assets", "art/assets")])
def test_an_edit_to_any_layer_of_a_resource_pack_is_drawn(notebook, scratch, named, edited):
    overlays = {"entries": [{"directory": "newer", "min_format": 1, "max_format": 999}]}
    files = {
        "pack.mcmeta": {"pack": {"description": "", "min_format": 1, "max_format": 999}, "overlays": overlays},
        "assets/minecraft/blockstates/stone.json": {"variants": {"": {"model": "block/stone"}}},
        "assets/minecraft/models/block/stone.json": {"parent": "block/cube_all", "textures": {"all": "block/stone"}},
    }
    write_pack(scratch / "art", files)
    (texture := scratch / edited / "minecraft/textures/block/stone.png").parent.mkdir(parents=True)
    notebook.run(f"%dps resource-pack {scratch.name}/{named}\nsetblock 0 0 5 stone\n%dps camera fixed 0.5 0.5 3")
    for colour, strongest in (("red", 0), ("blue", 2)):
        Image.new("RGB", (16 + strongest,) * 2, colour).save(texture)
        picture = Image.open(io.BytesIO(base64.b64decode(*notebook.run("%dps render").forms("image/png"))))
        middle = picture.getpixel((64, 36))
        assert middle.index(max(middle)) == strongest


def test_animate(notebook, scratch):
    notebook.run("%%dps function t:move\nexecute as @e[type=pig] at @s run tp @s ~1 ~ ~\nschedule function t:move 1t")
    notebook.run("summon pig 2 0 0\nfunction t:move\n%dps config autoRender true")
    cell = notebook.run(f"%dps animate 4 {scratch.name}/out.gif")
    gif = base64.b64decode(*cell.forms("image/gif"))
    assert gif == (scratch / "out.gif").read_bytes() and Image.open(io.BytesIO(gif)).n_frames >= 4
    assert cell.metadata["state"]["gameTime"] == 4 and not cell.forms("image/png")


def test_test(notebook):
    cell = notebook.run("%dps test")
    assert "1 passed, 1 failed" in cell.text and re.search(
        r"demo/test/fails.mcfunction:2", cell.text.replace("\\", "/")
    )
    notebook.run("%%dps test t:mine\nassert not entity @e[type=pig]")
    assert notebook.run("%dps test t:* --coverage").metadata["tests"]["passed"] is True
    assert notebook.attempt("%dps test nothing-like-it").error == "RESOURCE_NOT_FOUND"


def test_profile(notebook):
    cell = notebook.run("scoreboard players set #end v 50\n%dps profile demo:loop")
    assert re.search(r" 50 +demo:loop +149 steps", cell.text) and "demo:loop:1  scoreboard" in cell.text


DEFINITIONS = """\
%%dps function t:main
$scoreboard players set #n v $(n)
%%dps predicate t:yes
{"condition": "minecraft:random_chance", "chance": 1}
%%dps loot_table t:gem
{"pools": [{"rolls": 1, "entries": [{"type": "minecraft:item", "name": "minecraft:diamond"}]}]}
%%dps item_modifier t:five
{"function": "minecraft:set_count", "count": 5}
%%dps advancement t:root
{"criteria": {"never": {"trigger": "minecraft:impossible"}}}
%%dps tag t:all
{"values": ["t:main"]}
%%dps tag block t:soft
{"values": ["minecraft:sand"]}
"""
USES = """\
function #t:all {n: 9}
execute if predicate t:yes run setblock 0 0 0 sand
loot replace entity Steve weapon.mainhand loot t:gem
item modify entity Steve weapon.mainhand t:five
advancement grant Steve only t:root
execute if score #n v matches 9 if block 0 0 0 #t:soft if items entity Steve weapon.mainhand diamond[count=5] \\
    as @a[advancements={t:root=true}] run say all work
"""


def test_definitions_work_at_once_and_as_an_exported_pack(notebook, scratch):
    notebook.run(DEFINITIONS)
    assert "] all work" in notebook.run(USES).text
    notebook.run(f"%dps export {scratch.name}")
    assert (scratch / "data/t/function/main.mcfunction").read_text() == "$scoreboard players set #n v $(n)\n"
    reset = notebook.run("%dps reset")
    assert "7 definitions" in reset.text and notebook.attempt("%dps function t:main").error == "RESOURCE_NOT_FOUND"
    assert "!" not in notebook.run(f"%dps pack {scratch.name}\n%dps reset\n%dps load").text
    assert "] all work" in notebook.run(USES).text


def test_a_broken_definition_is_refused(notebook):
    assert notebook.attempt('%%dps loot_table t:x\n{"pools": [{"rols": 1}]}').error == "INPUT_FORMAT"
    assert "Nothing has been defined" in notebook.attempt("%dps export anywhere").reply["evalue"]


def test_export_for_an_old_version(notebook, scratch):
    notebook.run(f"%dps version 1.20.4\n%dps reset\n%%dps function t:a\nsay a\n%dps export {scratch.name}")
    assert (scratch / "data/t/functions/a.mcfunction").exists()
    assert json.loads((scratch / "pack.mcmeta").read_text())["pack"]["pack_format"] == 26


def test_export_overwrites_nothing_unasked(notebook, scratch):
    write_pack(scratch, {"data/t/function/b.mcfunction": "say mine"})
    own_metadata, export = (scratch / "pack.mcmeta").read_text(), f"%dps export {scratch.name}"
    notebook.run("%%dps function t:a\nsay a\n%%dps function t:b\nsay b")
    assert "--force" in notebook.attempt(export).reply["evalue"]
    assert {file.name: file.read_text() for file in scratch.glob("data/t/function/*")} == {"b.mcfunction": "say mine"}
    notebook.run(f"{export} --force\n{export}")
    assert (scratch / "data/t/function/b.mcfunction").read_text() == "say b\n"
    assert (scratch / "pack.mcmeta").read_text() == own_metadata


def test_a_test_that_passes_shows_what_it_logged(notebook):
    assert "seen by the author" in notebook.run('%%dps test demo:talks\nlog "seen by the author"\n%dps test talks').text
