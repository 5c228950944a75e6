import gzip
import io
import json
import struct
import zlib

import lz4.block
import nbtlib
import pytest

from support.served import Refused, Served

BOAT, ZOMBIE = (f"00000000-0000-0000-0000-00000000000{n}" for n in (1, 2))


@pytest.mark.parametrize("version", ["1.20.4", "1.21.4", "26.2"])
def test_commands_see_what_a_fixture_built(version):
    served = Served(version=version)
    zombie = {"type": "zombie", "uuid": ZOMBIE, "vehicle": BOAT, "health": 25, "attributes": {"max_health": 30}}
    zombie |= {"equipment": {"armor.head": {"id": "apple", "nbt": {"mark": 1}}}, "effects": ["speed"], "tags": ["z"]}
    served.applyWorldFixture(
        world={
            "dayTime": 30_000,
            "gamerules": {"keepInventory": True, "disableRaids": "true"},
            "teams": [{"name": "red", "members": ["Mira"], "options": {"color": "red", "friendlyFire": False}}],
            "scores": [{"target": "Mira", "objective": "v", "value": 4}],
            "storage": {"t:s": "{a: 1b}"},
            "regions": [{"from": [3, 0, 3], "to": [0, 0, 0], "id": "oak_log", "properties": {"axis": "x"}}],
            "structures": [
                {"origin": [9, 9, 9], "entities": [{"type": "minecart", "uuid": BOAT, "offset": [1, 0, 0]}]}
            ],
            "blocks": [{"pos": [0, 0, 0], "id": "chest", "nbt": '{Items: [{Slot: 0b, id: "apple", Count: 1b}]}'}],
            "entities": [zombie],
            "players": [{"name": "Mira", "gameMode": "creative", "xpLevels": 3, "inventory": [{}, {"id": "stick"}]}],
        }
    )
    for condition in [
        "if entity @a[team=red,scores={v=4},gamemode=creative,level=3]",
        "if data entity Mira Inventory[{Slot: 1b, id: 'minecraft:stick'}]",
        "if data storage t:s {a: 1b}",
        "if block 3 0 3 oak_log[axis=x] if data block 0 0 0 Items[0]",
        f"as {BOAT} on passengers if entity @s[tag=z,nbt={{Health: 25f, active_effects: [{{duration: -1}}]}}]",
    ]:
        assert served.run(f"execute {condition}")["results"][0]["success"], condition
    world = served.world()
    raids = {"raids": "false"} if version == "26.2" else {"disableRaids": "true"}
    assert (world["dayTime"], raids.items() < world["gamerules"].items()) == (6000, True)
    assert world["teams"]["red"]["options"] == {"color": "red", "friendlyFire": "false"}
    assert world["entities"][-1]["equipment"]["armor.head"]["nbt"] == {"mark": 1}


def test_includes_come_first_and_are_relative_to_their_file(tmp_path):
    (tmp_path / "部分").mkdir()
    (tmp_path / "部分/floor.json").write_bytes(b'\xef\xbb\xbf{"world": {"gameTime": 1,\r\n"seed": 5}}\r\n')
    (tmp_path / "部分/room.json").write_text(json.dumps({"$schema": "x", "extends": "floor.json", "gameTime": 2}))
    served = Served()
    served.applyWorldFixture(fixture={"fixtures": ["部分\\room.json"]}, base=tmp_path)
    assert (served.world()["gameTime"], served.world()["seed"]) == (2, 5)
    (tmp_path / "部分/floor.json").write_text(json.dumps({"extends": "room.json"}))
    with pytest.raises(Refused, match=r"room\.json -> floor\.json -> room\.json"):
        served.applyWorldFixture(path=tmp_path / "部分/room.json")


@pytest.mark.parametrize(
    ("bad", "message"),
    [
        ({"blokcs": []}, "Did you mean 'blocks'"),
        ({"players": [{"name": "Mira", "blokcs": 1}]}, r"Unknown key `blokcs` - at `players\[0\]`.$"),
        ({"players": [{"name": "Mira", "helth": 1}]}, r"`players\[0\]`. Did you mean 'health'"),
        ({"blocks": [{"pos": [0, 0], "id": "stone"}]}, r"blocks\[0\].pos"),
        ({"blocks": [{"pos": [0, 0, 0], "id": "stoen"}]}, "Did you mean 'minecraft:stone'"),
        ({"blocks": [{"pos": [0, 0, 0], "id": "oak_log", "properties": {"axis": "w"}}]}, "axis .* 'w'"),
        ({"blocks": [{"pos": [0, 999, 0], "id": "stone"}]}, "outside"),
        ({"regions": [{"from": [0, 0, 0], "to": [9999, 99, 9999], "id": "stone"}]}, "at most 4,194,304"),
        ({"entities": [{"type": "pig", "nbt": {"NoAi": 1}}]}, "Did you mean 'NoAI'"),
        ({"entities": [{"type": "pig", "nbt": "{a:"}]}, "Bad NBT"),
        ({"entities": [{"type": "pig", "health": 11}]}, "from 0 to 10"),
        ({"players": [{"name": "Mira", "health": -1}]}, "from 0 to 20"),
        ({"entities": [{"type": "pig", "uuid": BOAT, "vehicle": BOAT}]}, "cannot ride"),
        ({"entities": [{"type": "pig", "uuid": BOAT}] * 2}, "already exists"),
        ({"gamerules": {"keep_inventory": "yes"}}, "keep_inventory yes"),
        ({"teams": [{"name": "a", "options": {"colour": "red"}}]}, "colour"),
        ({"save": {"path": "absent", "chunk": [0, 0]}}, "no saved world"),
    ],
)
def test_a_bad_fixture_is_explained_and_changes_nothing(bad, message):
    served = Served()
    before = served.world()
    with pytest.raises(Refused, match=f"INPUT_FORMAT.*{message}") as caught:
        served.applyWorldFixture(world={"gameTime": 9, "storage": {"t:s": {"a": 1}}, **bad})
    assert (served.world(), caught.value.error["partial"]["snapshotDiffs"]) == (before, [])


def lz4_blocks(data):
    packed = lz4.block.compress(data, store_size=False)
    header = struct.Struct("<8sBIII").pack
    return header(b"LZ4Block", 0x26, len(packed), len(data), 0) + packed + header(b"LZ4Block", 0x16, 0, 0, 0)


def write_region(folder, snbt, compression):
    """A region file whose only chunk is -1 0."""
    nbtlib.File(nbtlib.parse_nbt(snbt)).write(raw := io.BytesIO())
    packed = {1: gzip.compress, 2: zlib.compress, 3: bytes, 4: lz4_blocks}[compression](raw.getvalue())
    folder.mkdir(parents=True)
    header = (bytes(31 * 4) + b"\0\0\2\1").ljust(8192, b"\0")
    (folder / "r.-1.0.mca").write_bytes(header + struct.pack(">IB", len(packed) + 1, compression) + packed)


@pytest.mark.parametrize(
    ("compression", "folder"), [(1, "."), (2, "."), (3, "."), (4, "dimensions/minecraft/overworld")]
)
def test_a_save_is_imported(tmp_path, compression, folder):
    # With 17 states an index has 5 bits, so a long holds 12 and the 13th starts the next.
    palette = ", ".join(
        ["{Name: 'minecraft:air'}"] * 15
        + ["{Name: 'mod:odd'}", "{Name: 'minecraft:barrel', Properties: {facing: 'up'}}"]
    )
    data = ", ".join(["15L", "16L", *["0L"] * 340])
    section = f"{{Y: -1b, block_states: {{palette: [{palette}], data: [L; {data}]}}}}"
    barrel = "{x: -4, y: -16, z: 0, Items: [{Slot: 0b, id: 'minecraft:apple', count: 2}]}"
    write_region(tmp_path / folder / "region", f"{{sections: [{section}], block_entities: [{barrel}]}}", compression)
    pig = "{id: 'minecraft:pig', Pos: [-1.5d, 2d, 3d], UUID: [I; 0, 0, 0, 1], Tags: ['saved']}"
    write_region(tmp_path / folder / "entities", f"{{Entities: [{pig}]}}", compression)
    served = Served(defaultPlayerName=None)
    for _ in range(2):
        result = served.applyWorldFixture(world={"save": {"path": tmp_path, "from": [-3, 0, 0], "to": [20, 0, 1]}})
    ((block,), (entity,)) = served.world()["blocks"], served.world()["entities"]
    assert (block["x"], block["y"], block["properties"]["facing"], block["nbt"]["Items"][0]["count"]) == (
        -4,
        -16,
        "up",
        2,
    )
    assert (entity["uuid"], entity["x"], entity["tags"]) == (BOAT, -1.5, ["saved"])
    assert "mod:odd was left out" in result["outputs"][0]["text"]


def test_a_saves_chunks_have_their_own_ground(tmp_path):
    write_region(tmp_path / "region", "{sections: []}", 2)
    served = Served()
    served.runCommand(command="setblock -1 -2 0 gold_block")
    served.applyWorldFixture(world={"save": {"path": tmp_path, "chunk": [-1, 0]}})
    served.runCommand(command="execute if block -1 -1 0 air if block -1 -2 0 gold_block if block 0 -1 0 grass_block")


def test_a_damaged_save_is_named(tmp_path):
    write_region(tmp_path / "region", "{sections: []}", 2)
    file = tmp_path / "region/r.-1.0.mca"
    file.write_bytes(file.read_bytes()[:-12])
    with pytest.raises(Refused, match=r"Chunk -1 0 of .*r\.-1\.0\.mca cannot be read"):
        Served().applyWorldFixture(world={"save": {"path": tmp_path, "chunk": [-1, 0]}})


def test_a_criterion_counts_in_its_short_spelling():
    served = Served()
    served.applyWorldFixture(world={"objectiveDetails": [{"name": "jumps", "criteria": "custom:jump"}]})
    served.playerAction(player="Steve", action="jump")
    assert served.getScore(holder="Steve", objective="jumps")["value"] == 1
