"""Rewrites that span several lines or files. Each case is a pack's test, which must pass before and after."""

import zipfile

import pytest
from click.testing import CliRunner

from dps.main import dps
from mcf_lang.game import load_game
from mcf_lang.schema import decode
from mcf_lang.upgrade.packs import upgrade_packs
from mcf_lang.upgrade.writing import write_copy
from support.packs import write_pack

PLAYER = "# @dummy ~ ~ ~\n"
PIGS = """summon pig ~ ~ ~ {Tags:[weak]}
summon pig ~ ~ ~ {Tags:[strong]}
effect give @e[tag=weak] luck 9 0
effect give @e[tag=strong] luck 9 1
"""
WEAK = 'nbt={active_effects:[{id:"minecraft:luck",amplifier:0b,show_particles:1b}]}'
HEAD = 'player_head{SkullOwner:{Name:"a_name_that_is_too_long",Properties:{textures:[{Value:"e30=",Signature:"%s"}]}}}'
PLACE = PLAYER + "setblock ~ ~2 ~ stone\ngive @s %s\ndummy @s use block ~ ~2 ~ up\n"
TESTS = {
    "no_ceiling": "assert block ~ ~1 ~ air",
    "thrown_potions": """summon potion ~ ~ ~ {Item:{id:"lingering_potion",Count:1b}}
summon potion ~ ~ ~ {Item:{id:"splash_potion",Count:1b}}
execute store result score potions t if entity @e[type=potion]
assert score potions t matches 2""",
    "boats": 'summon boat ~ ~ ~ {Type:"birch"}\nassert entity @e[type=boat]',
    "effect_default": f"{PIGS}assert entity @e[tag=weak,{WEAK}]\nassert not entity @e[tag=strong,{WEAK}]",
    "batch": "# @batch b\n# @beforebatch scoreboard players set ready t 1\nassert score ready t matches 1",
    "same_batch": "# @batch b\nassert score ready t matches 1",
    "marker_data": """summon item ~ ~ ~ {Item:{id:"stick",Count:2b,tag:{a:1}}}
summon marker ~ ~ ~ {Tags:[m]}
data modify entity @e[tag=m,limit=1] data.kept set from entity @e[type=item,limit=1] Item
assert data entity @e[tag=m,limit=1] data.kept.tag.a
assert entity @e[tag=m,nbt={data:{kept:{Count:2b}}}]""",
    "door": f"{PLAYER}setblock ~ ~2 ~ oak_trapdoor\ndummy @s use block ~ ~2 ~\n"
    "assert entity @s[advancements={t:used=true}]",
    "head": PLACE % (HEAD % "mine")
    + """assert entity @s[advancements={t:placed=true}]
data modify storage t:s name set from block ~ ~3 ~ SkullOwner.Name
assert data storage t:s {name:"a_name_that_is_too_long"}
assert not data storage t:s {name:"a_name_that_is_too_long_too"}""",
    "other_head": PLACE % (HEAD % "other") + "assert block ~ ~3 ~ player_head\n"
    "assert entity @s[advancements={t:placed=false}]",
    "spawn": "assert score found t matches 1",
}
MINE = {"condition": "match_tool", "predicate": {"nbt": '{SkullOwner:{Properties:{textures:[{Signature:"mine"}]}}}'}}
TRAPDOOR = {"condition": "location_check", "predicate": {"block": {"blocks": ["oak_trapdoor"]}}}
FORMAT = {"pack.mcmeta": {"pack": {"pack_format": 26, "description": ""}}}


def advancement(trigger, condition):
    return {"criteria": {"only": {"trigger": trigger, "conditions": {"location": [condition]}}}}


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    files = {f"data/t/tests/{name}.mcfunction": text for name, text in TESTS.items()} | {
        "data/t/advancements/used.json": advancement("item_used_on_block", TRAPDOOR),
        "data/t/advancements/placed.json": advancement("placed_block", MINE),
        "data/minecraft/tags/functions/load.json": {"values": ["t:load"]},
        "data/t/functions/load.mcfunction": "scoreboard objectives add t dummy\nfunction t:mark",
        "data/t/functions/mark.mcfunction": "summon marker ~ ~ ~ {Tags:[at_spawn]}\n"
        "execute store result score found t if entity @e[tag=at_spawn]",
    }
    write_pack(folder := tmp_path_factory.mktemp("old") / "pack", files | FORMAT)
    return folder


def upgraded(pack, source, target, copy):
    (result,) = upgrade_packs([(pack, source)], target)
    assert [each for each in result.listed if each.remark.is_left] == []
    write_copy(result, copy)
    return copy


def contents(folder):
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize("version", ["1.20.4", "1.21.1", "26.2"])
def test_every_case_passes_before_and_after(old, version, tmp_path):
    pack = upgraded(old, "1.20.4", version, tmp_path / "new")
    result = CliRunner().invoke(dps, ["test", str(pack), "--version", version, "-j1"])
    assert f"{len(TESTS)} passed in" in result.output, result.output


def test_added_files_are_the_same_by_every_way(old, tmp_path):
    direct = contents(upgraded(old, "1.20.4", "26.2", tmp_path / "direct"))
    middle = upgraded(old, "1.20.4", "1.21.4", tmp_path / "middle")
    with zipfile.ZipFile(tmp_path / "middle.zip", "w") as archive:
        for name, data in contents(middle).items():
            archive.writestr(name, data)
    with zipfile.ZipFile(upgraded(tmp_path / "middle.zip", "1.21.4", "26.2", tmp_path / "new.zip")) as archive:
        assert {name: archive.read(name) for name in archive.namelist()} == direct
    result = CliRunner().invoke(dps, ["upgrade", str(middle), "--to", "26.2", "--in-place", "--no-run"])
    assert (result.exit_code, contents(middle)) == (0, direct), result.output


@pytest.mark.parametrize(
    "line",
    [
        f"kill @e[{WEAK.replace('=', '=!')}]",
        "execute if data entity @s active_effects[{amplifier:0b}]",
        "data modify storage t:s item.tag.old set from storage t:s item.tag",
    ],
)
def test_what_has_no_sure_form_is_listed_alone(tmp_path, line):
    text = f"data modify storage t:s item set from entity @s Item\n{line}\ndata get storage t:s item.Count"
    write_pack(tmp_path, {"data/t/functions/f.mcfunction": text} | FORMAT)
    (result,) = upgrade_packs([(tmp_path, "1.20.4")], "26.2")
    assert [each.line for each in result.listed if each.remark.is_left] == [2]


def test_a_pack_that_builds_elsewhere_holds_no_chunk(tmp_path):
    files = {
        "data/minecraft/tags/functions/tick.json": {"values": ["t:f"]},
        "data/t/functions/f.mcfunction": "execute as @a at @s run function t:g",
        "data/t/functions/g.mcfunction": "summon pig ~ ~ ~",
    }
    write_pack(tmp_path / "old", files | FORMAT)
    assert len(contents(upgraded(tmp_path / "old", "1.20.4", "26.2", tmp_path / "new"))) == 4


def test_only_a_smithing_ingredient_could_be_empty(tmp_path):
    game, stone = load_game("1.21.1"), {"item": "stone"}
    assert decode(
        game, "Recipe", {"type": "crafting_shapeless", "ingredients": [[]], "result": {"id": "stone"}}
    ).problems
    recipe = {"type": "smithing_transform", "template": [], "base": stone, "addition": stone, "result": {"id": "stone"}}
    assert decode(game, "Recipe", recipe).problems == []
    write_pack(tmp_path / "old", {"data/t/recipe/r.json": recipe} | FORMAT)
    new = upgraded(tmp_path / "old", "1.21.1", "1.21.3", tmp_path / "new")
    assert "template" not in (new / "data/t/recipe/r.json").read_text()


def remarks_on(tmp_path, text, source="1.20.4", target="26.2"):
    folder = "functions" if source == "1.20.4" else "function"
    write_pack(tmp_path, {f"data/t/{folder}/f.mcfunction": text} | FORMAT)
    (result,) = upgrade_packs([(tmp_path, source)], target)
    return result.files[0].text, [(each.line, each.remark.is_left, each.remark.reason) for each in result.listed]


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("data modify entity @s HandItems[0] set from entity @s HandItems[1]", "An empty slot"),
        ("execute if data entity @s ArmorItems[3]", "An empty slot"),
        ("execute if entity @p[nbt={Inventory:[]}]", "no longer has the armour"),
        ('data merge entity @s {Item:{tag:{Enchantments:[{id:"mending",lvl:1s}]}}}', "is merged into"),
        ("data merge entity @s {Item:{tag:{Explosion:{Flicker:1b}}}}", "needs a 'shape'"),
        ("summon pig ~ ~ ~ {Motion:[0,1,0]}", "'Motion' was read as zeros"),
        ("summon pig ~ ~ ~ {Rotation:[90.0,0.0]}", "'Rotation' was read as zeros"),
        ("give @s stick{CustomModelData:16777217}", "cannot hold 16777217"),
        ("summon pig ~ ~ ~ {Motion:[0.0,1d,0.0],Rotation:[1f,0f]}", ""),
        ("execute if data entity @s ArmorItems[3].id", ""),
        ('data modify entity @s Item.tag.Enchantments set value [{id:"mending",lvl:1s}]', ""),
        ("give @s stick{CustomModelData:16777216}", ""),
    ],
)
def test_what_may_now_differ_has_a_note(tmp_path, line, reason):
    _, remarks = remarks_on(tmp_path, line)
    assert [(is_left, reason in text) for _, is_left, text in remarks] == [(False, True)] * bool(reason)


def test_what_precedes_a_command_from_a_macro_is_rewritten(tmp_path):
    assert remarks_on(tmp_path, "$execute if entity @s[nbt={Item:{Count:1b}}] run $(a)") == (
        "$execute if entity @s[nbt={Item:{count:1}}] run $(a)",
        [(1, True, "A macro builds this command")],
    )


@pytest.mark.parametrize(
    ("line", "is_left"),
    [
        ('execute if data storage t:s all.Item{id:"minecraft:egg"}', False),
        ("execute store result storage t:s all.Item.count int 1 run random value 1..2", False),
        ('data modify storage t:s all.id set value "minecraft:egg"', False),
        ("data get storage t:s all.HandItems[0].id", True),
        ("""data modify storage t:s all.CustomName set value '{"text":"a"}'""", True),
        ("execute if data storage t:s all.Inventory[{Slot:103b}]", True),
    ],
)
def test_a_place_with_several_kinds_of_data_is_in_doubt_only_where_one_changed(tmp_path, line, is_left):
    copies = "data modify storage t:s all set from entity @s\ndata modify storage t:s all set from block ~ ~ ~\n"
    text, remarks = remarks_on(tmp_path, copies + line, "1.21.4", "1.21.5")
    assert (text, any(number == 3 and left for number, left, _ in remarks)) == (copies + line, is_left)
