import json
import os
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest
from click.testing import CliRunner

from dps.main import dps
from mcf_lang.nbt import Byte
from mcf_lang.nbt.binary import read_binary, write_binary
from support.packs import write_pack, zip_pack
from support.serves import needs_links

OLD, NEW = "data/t/functions/f.mcfunction", "data/t/function/f.mcfunction"


def pack_of(folder, text, format=26, entry=OLD):
    write_pack(folder / "pack", {"pack.mcmeta": {"pack": {"pack_format": format, "description": ""}}, entry: ""})
    (folder / "pack" / entry).write_bytes(text if isinstance(text, bytes) else text.encode())
    return folder / "pack"


def upgrade(pack, *options):
    return CliRunner().invoke(dps, ["upgrade", str(pack), "--to", "26.2", "--no-run", *map(str, options)])


def contents(folder):
    return {file: file.is_file() and file.read_bytes() for file in folder.rglob("*")}


def test_by_default_it_prints_a_diff_and_writes_nothing(tmp_path):
    pack = pack_of(tmp_path, "gamerule disableRaids true\nworldborder set 9 5\nworldborder warning time 5\n")
    before, result = contents(pack), upgrade(pack)
    assert "+gamerule raids false\n+worldborder set 9 5s\n+worldborder warning time 5s" in result.output
    assert (result.exit_code, contents(pack)) == (0, before)


def test_all_that_need_not_change_stays_byte_for_byte(tmp_path):
    text = b"# caf\xe9\r\n\r\n  summon item ~ ~ ~ { Item : {id:'stone', \\\r\n\t%s} }  \r\nsay Count:1b"
    pack = pack_of(tmp_path, text % b"Count: 2b")
    upgrade(pack, "--in-place")
    assert (pack / NEW).read_bytes() == text % b"count: 2"
    assert sorted(each.name for each in (*pack.iterdir(), *(pack / "data/t").iterdir())) == [
        "data",
        "function",
        "pack.mcmeta",
    ]


@pytest.mark.parametrize(
    "line",
    [
        "$give @s stone$(nbt)",
        "$summon zombie ~ ~ ~ $(nbt)",
        "$$(command)",
        "data modify storage t:s hands set from entity @s HandItems",
        "execute store result score a b run data get entity @s Size",
        "gamerule spawnChunkRadius 0",
    ],
)
def test_what_is_not_sure_is_left_and_listed(tmp_path, line):
    result = upgrade(pack_of(tmp_path, f"say a\n{line}"), "--output", tmp_path / "new")
    assert (result.exit_code, (tmp_path / "new" / NEW).read_text()) == (1, f"say a\n{line}")
    assert "f.mcfunction:2: " in result.output.partition("left for you:")[2]


def test_a_failure_half_way_puts_every_file_back(tmp_path, monkeypatch):
    pack, rename = pack_of(tmp_path, "give @s scute"), Path.rename
    before = contents(pack)

    def failing(old, new):
        if old.name == "1.new" and pack in new.parents:
            raise PermissionError(13, "Permission denied")
        return rename(old, new)

    monkeypatch.setattr(Path, "rename", failing)
    assert "Nothing was written" in upgrade(pack, "--in-place").output
    assert contents(pack) == before


def test_a_pack_for_1_20_1(tmp_path):
    pack = pack_of(tmp_path, "setblock 0 0 0 grass\nsummon pig ~ ~ ~ {ActiveEffects:[{Id:1,Duration:5}]}", 15)
    assert upgrade(pack, "--in-place").exit_code == 0
    effects = '{active_effects:[{id:"minecraft:speed",duration:5}]}'
    assert (pack / NEW).read_text() == f"setblock 0 0 0 short_grass\nsummon pig ~ ~ ~ {effects}"


def test_the_items_in_a_structure(tmp_path):
    chest = {"id": "minecraft:chest", "Items": [{"id": "minecraft:stick", "Count": Byte(2), "tag": {"a": "é😀"}}]}
    root = {"DataVersion": 3700, "palette": [{"Name": "minecraft:chest"}], "blocks": [{"state": 0, "nbt": chest}]}
    pack = pack_of(tmp_path, write_binary(root), entry="data/t/structures/s.nbt")
    upgrade(pack, "--in-place")
    (item,) = read_binary((pack / "data/t/structure/s.nbt").read_bytes())["blocks"][0]["nbt"]["Items"]
    assert item == {"id": "minecraft:stick", "count": 2, "components": {"minecraft:custom_data": {"a": "é😀"}}}


def test_it_reports_what_differs_between_the_runs(tmp_path):
    load = "execute summon pig store success score v v if data entity @s variant"
    pack = pack_of(tmp_path, f"forceload add 0 0\nscoreboard objectives add v dummy\n{load}")
    (pack / "data/minecraft/tags/functions").mkdir(parents=True)
    (pack / "data/minecraft/tags/functions/load.json").write_text('{"values":["t:f"]}')
    result = CliRunner().invoke(dps, ["upgrade", str(pack), "--to", "26.2"])
    assert (result.exit_code, "the score v v: 0 → 1" in result.output) == (1, True), result.output


def test_check_fixes_only_what_is_safe(tmp_path):
    unsafe = "give @s stoen\r\ndata merge entity @s {HandItems:[{id:stick,Count:1b},{}]}"
    pack = pack_of(tmp_path, f"give @s stone{{a:1}}\r\n{unsafe}", 107, NEW)
    assert CliRunner().invoke(dps, ["check", str(pack), "--fix"]).exit_code == 1
    assert (pack / NEW).read_bytes().decode() == f"give @s stone[custom_data={{a:1}}]\r\n{unsafe}"


def test_an_item_that_is_copied_into_itself_is_listed(tmp_path):
    copies = [f"data modify storage t:s a.{key} set from storage t:s a" for key in "bcdefgh"]
    lines = ["data modify storage t:s a.item set from entity @s Item", *copies, "data get storage t:s a.b.item.Count"]
    result = upgrade(pack_of(tmp_path, "\n".join(lines)))
    assert "f.mcfunction:9: The data passes through a place in the storage 't:s'" in result.output


@pytest.mark.parametrize(
    "line",
    [
        "$setblock ~ ~ ~ $(block)",
        "$kill @e[tag=a,$(options)]",
        "$particle $(name) ~ ~ ~",
        'function t:give {id:"minecraft:chain"}',
        'execute if data storage t:s {id:"minecraft:chain"}',
        "rotate @s 0 0",
        'function t:set {attribute:"generic.scale"}',
        'data merge entity @s {CustomName:""}',
        'tellraw @a {"nbt":"a","storage":"t:unknown"}',
    ],
)
def test_what_may_need_a_change_stays_and_is_noted(tmp_path, line):
    result = upgrade(pack_of(tmp_path, f"say a\n{line}", 48, NEW), "--output", tmp_path / "new")
    assert (tmp_path / "new" / NEW).read_text() == f"say a\n{line}"
    assert "f.mcfunction:2: " in result.output.partition("differently:")[2].partition("left for you:")[0]


def linked_pack(folder, shared):
    pack = pack_of(folder, "give @s scute")
    (pack / "data/t/functions").rename(folder / shared)
    (pack / "data/t/functions").symlink_to(folder / shared, target_is_directory=True)
    return pack


@needs_links
def test_it_moves_no_file_out_of_a_linked_folder(tmp_path):
    pack = linked_pack(tmp_path, "pack/shared")
    before, result = contents(tmp_path), upgrade(pack, "--in-place")
    assert ("through a link" in result.output, contents(tmp_path)) == (True, before)
    upgrade(pack, "--output", tmp_path / "new")
    assert (tmp_path / "new" / NEW).read_text() == "give @s turtle_scute"
    assert (pack / "shared/f.mcfunction").read_text() == "give @s scute"


@needs_links
def test_a_link_out_of_the_pack_is_listed(tmp_path):
    result = upgrade(linked_pack(tmp_path, "shared"), "--in-place")
    assert "'data/t/functions'" in result.output.partition("left for you:")[2]
    assert (tmp_path / "shared/f.mcfunction").read_text() == "give @s scute"


@pytest.mark.parametrize("place", ["new", "new.zip", "pack.zip"])
def test_a_zip_keeps_all_its_files(tmp_path, place):
    files = {"pack.mcmeta": {"pack": {"pack_format": 26, "description": ""}}, OLD: "give @s scute", "é.png": b"\xff"}
    pack, new = zip_pack(tmp_path / "pack.zip", files), tmp_path / place
    assert upgrade(pack, *(["--in-place"] if new == pack else ["--output", new])).exit_code == 0
    root = zipfile.Path(new) if new.is_file() else new
    assert [(root / name).read_bytes() for name in (NEW, "é.png")] == [b"give @s turtle_scute", b"\xff"]
    assert not (root / OLD).exists()
    assert {each.name for each in tmp_path.iterdir()} == {"pack.zip", place}
    assert "for 26.2 already" in upgrade(new, "--in-place").output


def test_the_tests_run_on_both_versions(tmp_path):
    tests = {
        "holds": "setblock ~ ~ ~ chain\nassert block ~ ~ ~ chain",
        "breaks": "summon pig ~ ~ ~ {Tags:[t]}\nassert not data entity @e[tag=t,limit=1] variant",
        "never": "assert block ~ ~ ~ gold_block",
    }
    pack = pack_of(tmp_path, "say a")
    for name, text in tests.items():
        write_pack(pack, {"pack.mcmeta": None, f"data/t/tests/{name}.mcfunction": text})
    result = CliRunner().invoke(dps, ["upgrade", str(pack), "--to", "26.2"])
    assert "Of 3 tests, 2 passed on 1.20.4 and 1 on 26.2." in result.output
    broken = [line.split()[2] for line in result.output.splitlines() if "no longer passes" in line]
    assert (result.exit_code, broken) == (1, ["t:breaks"])


@pytest.mark.skipif(os.name == "nt" and not shutil.which("git"), reason="Windows comes without git")
def test_the_diff_is_a_patch_that_gives_the_new_pack(tmp_path):
    pack = pack_of(tmp_path, "give @s scute\n\nkill @e[type=boat]\n")
    others = {
        "crlf": "say é\r\ngive @s scute\r\n",
        "open": "give @s scute",
        "same": "say a",
        "bom": "\ufeffsay a\ngive @s scute",
    }
    for name, text in others.items():
        (pack / OLD).with_stem(name).write_bytes(text.encode())
    upgrade(pack, "--output", new := tmp_path / "new")
    result = upgrade(pack)
    subprocess.run(["git", "-c", "core.autocrlf=false", "apply"], input=result.stdout_bytes, cwd=tmp_path, check=True)
    patched, written = ({file.relative_to(root): data for file, data in contents(root).items()} for root in (pack, new))
    assert (patched, result.stderr) == (written, "")


def test_a_change_of_the_game_is_told_only_to_a_pack_that_it_may_concern(tmp_path):
    assert "The game changed" not in upgrade(pack_of(tmp_path, "summon pig\nsetblock ~ ~ ~ chest{}")).output
    output = upgrade(pack_of(tmp_path, "summon zombie\nsetblock ~ ~ ~ chest")).output
    assert "f.mcfunction:1: 'summon' fails for a monster" in output
    assert "f.mcfunction:2: 'setblock' and 'fill' keep the items" in output
    assert "world border" not in output


def test_only_ten_notes_of_a_kind_are_listed_unless_all_are_asked_for(tmp_path):
    pack = pack_of(tmp_path, "effect give @s levitation 1 255\n" * 12)
    assert upgrade(pack).output.count("no longer acts as a negative one (1.20.5)") == 10
    assert upgrade(pack, "--all").output.count("no longer acts as a negative one (1.20.5)") == 12


def test_a_warning_that_the_pack_had_before_is_not_listed(tmp_path):
    result = upgrade(pack_of(tmp_path, "function t:missing\ngive @s scute"))
    assert (result.exit_code, "0 left for you" in result.output) == (0, True), result.output


def test_an_item_without_a_count_is_noted(tmp_path):
    output = upgrade(pack_of(tmp_path, "give @s stick{a:1}\nsummon item ~ ~ ~ {Item:{id:stick}}")).output
    assert ("f.mcfunction:1: " in output, "f.mcfunction:2: An item without 'Count'" in output) == (False, True)


@pytest.mark.parametrize("text", ['{"values": [ // both\n"chain", "stone"]}', "{values: ['chain', stone]}"])
def test_json_that_only_older_versions_took_is_made_strict(tmp_path, text):
    pack = pack_of(tmp_path, text, 61, entry := "data/t/tags/block/a.json")
    assert upgrade(pack, "--to", "1.21.5", "--output", tmp_path / "near").exit_code == 0
    assert (tmp_path / "near" / entry).read_text() == text
    assert upgrade(pack, "--in-place").exit_code == 0
    assert json.loads((pack / entry).read_text()) == {"values": ["iron_chain", "stone"]}


def test_a_changed_key_is_listed_where_a_storage_holds_two_kinds_of_data(tmp_path):
    copies = [f"data modify storage t:s nbt set from {source}" for source in ("entity @s", "block ~ ~ ~")]
    reads = [f"data get storage t:s nbt.{key}" for key in ("SpawnX", "Health")]
    output = upgrade(pack_of(tmp_path, "\n".join(copies + reads))).output
    assert ("f.mcfunction:3: The data passes through" in output, "f.mcfunction:4: " in output) == (True, False)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("time query daytime", "time of minecraft:overworld query minecraft:day"),
        ("playsound entity.leash_knot.place block @a", "playsound item.lead.tied block @a"),
        ("execute if block ~ ~ ~ #concrete_powder", "execute if block ~ ~ ~ #concrete_powders"),
        ("execute if predicate own run gamerule doFireTick false", "execute if predicate own run gamerule fire_spread"),
    ],
)
def test_check_fixes_a_line_whose_only_fault_is_an_old_id(tmp_path, old, new):
    pack = pack_of(tmp_path, old, 107, NEW)
    CliRunner().invoke(dps, ["check", str(pack), "--fix"])
    assert (pack / NEW).read_text().startswith(new)


def test_a_copy_of_a_pack_that_declares_the_new_version_names_the_way_out(tmp_path):
    result = upgrade(pack_of(tmp_path, "give @s stone{a:1}", 107, NEW), "--output", tmp_path / "new")
    assert "pack is for 26.2 already, and was not rewritten" in result.output
    assert "--from" in result.output


def test_text_after_the_metadata_is_passed_over_as_in_the_game(tmp_path):
    pack = pack_of(tmp_path, "say hi")
    (pack / "pack.mcmeta").write_text('\n{"pack": {"pack_format": 26, "description": ""}}\n}\n')
    assert upgrade(pack, "--in-place").exit_code == 0
    assert (pack / "pack.mcmeta").read_text().endswith('"description": ""}}\n}\n')
    checked = CliRunner().invoke(dps, ["check", str(pack)])
    assert checked.output.startswith("No findings") and checked.output.endswith("26.2.\n")
