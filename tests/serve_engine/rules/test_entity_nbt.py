import random
from array import array

import numpy as np
import pytest

from mcf_lang.game import VERSIONS, load_game
from mcf_lang.nbt import equal, f32
from serve_engine.rules.entities.entity_nbt import read_nbt, write_field, write_nbt
from serve_engine.rules.entities.spawning import spawn
from serve_engine.rules.nbt.decomposition import decompose
from support.engine import World

IT = "0-0-0-0-1"


def summoned(kind, nbt="", version="26.2"):
    world = World(version=version)
    assert world.result(f"summon {kind} 0.0 0.0 0.0 {{UUID:[I;0,0,0,1],{nbt}}}") == 1
    return world


def field(world, path):
    return None if world.fails(f"data get entity {IT} {path}") else world.snbt(f"entity {IT} {path}")


@pytest.mark.parametrize(
    ("version", "kind", "nbt", "path", "saved"),
    [
        ("26.2", "pig", "Foo:1b", "Foo", None),
        ("26.2", "pig", "Health:99", "Health", "10.0f"),
        ("26.2", "pig", "attributes:[{id:max_health,base:40}]", "Health", "40.0f"),
        ("26.2", "pig", "NoAI:0b", "NoAI", None),
        ("26.2", "pig", "NoAI:7", "NoAI", "1b"),
        ("26.2", "pig", "Air:70000", "Air", "4464s"),
        ("26.2", "pig", "Age:-1.5d", "Age", "-2"),
        ("26.2", "pig", "Motion:[11d,1d,0d]", "Motion", "[0.0d,1.0d,0.0d]"),
        ("26.2", "pig", "Rotation:[370,100]", "Rotation", "[10.0f,90.0f]"),
        ("1.21.1", "pig", "Rotation:[370f,100f]", "Rotation", "[10.0f,100.0f]"),
        ("1.21.1", "pig", "Rotation:[10,20]", "Rotation", "[0.0f,0.0f]"),
        ("26.2", "pig", "data:{a:1}", "data", "{a:1}"),
        ("1.21.4", "pig", "data:{a:1}", "data", None),
        ("26.2", "marker", "", "data", None),
        ("1.21.4", "marker", "", "data", "{}"),
        ("26.2", "marker", "Tags:[q,b,a,b,o,p]", "Tags", '["p","q","a","b","o"]'),
        ("26.2", "marker", "CustomName:{text:a}", "CustomName", '"a"'),
        ("26.2", "marker", "CustomName:[a,b]", "CustomName", '{extra:["b"],text:"a"}'),
        ("1.21.4", "marker", """CustomName:'{"text":"a"}'""", "CustomName", """'"a"'"""),
        ("26.2", "zombie", "HandItems:[{id:stick}]", "HandItems", None),
        ("26.2", "zombie", "equipment:{head:{id:stick},hat:{}}", "equipment", '{head:{count:1,id:"minecraft:stick"}}'),
        ("1.21.4", "zombie", "HandItems:[{id:stick}]", "HandItems", '[{count:1,id:"minecraft:stick"},{}]'),
        ("1.21.4", "zombie", "equipment:{head:{id:stick}}", "equipment", None),
        ("1.20.4", "zombie", "HandItems:[{id:stick,Count:2}]", "HandItems[0]", '{Count:2b,id:"minecraft:stick"}'),
        ("26.2", "armor_stand", "NoAI:1b", "NoAI", None),
        ("26.2", "armor_stand", "Pose:{Head:[0f,0f,0f],Body:[1f,2f,3f]}", "Pose", "{Body:[1.0f,2.0f,3.0f]}"),
        ("26.2", "slime", "Size:3", "Health", "16.0f"),
        ("26.2", "block_display", "block_state:{Name:oak_log}", "block_state.Properties", '{axis:"y"}'),
        ("26.2", "block_display", "teleport_duration:100", "teleport_duration", "59"),
        ("26.2", "block_display", "transformation:{scale:[2f,2f,2f]}", "transformation.scale", "[1.0f,1.0f,1.0f]"),
        ("26.2", "text_display", "text:{score:{name:nobody,objective:none}}", "text", '""'),
        ("26.2", "item_frame", "Facing:1b", "Pos", "[0.5d,0.03125d,0.5d]"),
        ("26.2", "pig", "Passengers:[{id:cow},{id:nothing}]", "Passengers[-1].id", '"minecraft:cow"'),
    ],
)
def test_what_is_saved(version, kind, nbt, path, saved):
    assert field(summoned(kind, nbt, version), path) == saved


@pytest.mark.parametrize(("version", "left"), [("1.21.4", '["a"]'), ("26.2", None)])
def test_removing_a_key_resets_the_field_only_in_later_versions(version, left):
    world = summoned("marker", "Tags:[a]", version)
    world.run(f"data remove entity {IT} Tags")
    assert field(world, "Tags") == left


def test_position_is_clamped_and_uuid_kept():
    world = summoned("marker")
    world.sim.world.chunks.keep(("minecraft:overworld", 30_000_512 >> 4, 0))
    world.run(f"data merge entity {IT} {{Pos:[1e9d,-1e9d,2.5d],UUID:[I;0,0,0,2]}}")
    assert field(world, "Pos") == "[3.0000512E7d,-2.0E7d,2.5d]"


def test_a_taken_uuid_adds_nothing():
    world = summoned("marker")
    assert world.fails("summon pig ~ ~ ~ {Passengers:[{id:cow,UUID:[I;0,0,0,1]}]}")
    assert world.fails("execute if entity @e[type=pig]")


def test_players_are_read_only_and_show_their_selected_item():
    world = World()
    assert world.fails("data modify entity Steve Health set value 5f")
    world.run("give Steve stick 2")
    assert world.snbt("entity Steve SelectedItem") == '{count:2,id:"minecraft:stick"}'
    assert world.snbt("entity Steve Dimension") == '"minecraft:overworld"'


@pytest.mark.parametrize("version", [VERSIONS[0], "1.20.5", "1.21.4", "1.21.5", VERSIONS[-1]])
def test_every_type_loads_what_it_saved_and_survives_odd_values(version):
    world = World(version=version)
    sim = world.sim
    for kind, facts in load_game(version).entities.items():
        if not facts.summonable or kind == "minecraft:item":
            continue
        entity = spawn(sim, kind, "minecraft:overworld", (0.5, 0.0, 0.5))
        saved = read_nbt(sim, entity)
        twin = spawn(sim, kind, "minecraft:overworld", entity.pos, {**saved, "UUID": ""})
        assert equal(read_nbt(sim, twin) | {"UUID": saved["UUID"]}, saved), kind
        for odd in ("x", [{}], {"a": [1]}, 1e300):
            write_nbt(sim, twin, dict.fromkeys(saved, odd))
        assert read_nbt(sim, twin).keys() >= saved.keys(), kind
    world.tick(2)


@pytest.mark.parametrize("version", ["1.21.1", "26.2"])
@pytest.mark.parametrize("tag", [None, 3, "x", [1.0, 2.0, 3.0], ["t"], {"a": 1}])
def test_writing_one_field_is_the_same_as_loading_all(version, tag):
    sim = World(version=version).sim
    for kind in ("minecraft:zombie", "minecraft:text_display"):
        start = {"Tags": ["a"], "Glowing": 1}
        for key in [*read_nbt(sim, spawn(sim, kind, "minecraft:overworld", (1.0, 2.0, 3.0), start)), "data"]:
            one, whole = (spawn(sim, kind, "minecraft:overworld", (1.0, 2.0, 3.0), start) for _ in range(2))
            write_field(sim, one, key, tag)
            write_nbt(sim, whole, {k: v for k, v in (read_nbt(sim, whole) | {key: tag}).items() if v is not None})
            assert equal(read_nbt(sim, one) | {"UUID": 0}, read_nbt(sim, whole) | {"UUID": 0}), key


def test_a_matrix_divides_by_multiplying_with_a_32_bit_reciprocal():
    world = summoned("item_display", "transformation:[0f,0f,0f,5f,0f,0f,0f,0f,0f,0f,0f,0f,0f,0f,0f,3f]")
    assert field(world, "transformation.translation[0]") == "1.6666667f"
    assert f32(5 / 3) != f32(1.6666667)


def test_a_column_gives_its_length():
    world = summoned("item_display", "transformation:[3f,0f,0f,0f,4f,0f,0f,0f,12f,0f,0f,0f,0f,0f,0f,1f]")
    assert float(field(world, "transformation.scale[0]")[:-1]) == pytest.approx(13, rel=1e-6)


def test_dividing_by_zero_gives_infinity():
    world = summoned("item_display", "transformation:[1f,0f,0f,5f,0f,0f,0f,0f,0f,0f,0f,0f,0f,0f,0f,0f]")
    assert field(world, "transformation.translation[0]") == "Infinityf"


def rotation_matrix(quaternion):
    x, y, z, w = quaternion
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    return np.eye(3) + 2 * w * cross + 2 * cross @ cross


def test_the_parts_multiply_back_to_the_matrix():
    chance = random.Random(1)
    for _ in range(50):
        matrix = array("f", [chance.uniform(-4, 4) for _ in range(9)])
        left, scale, right = decompose(matrix.tobytes())
        product = rotation_matrix(left) @ np.diag(scale) @ rotation_matrix(right)
        assert product.flatten() == pytest.approx(list(matrix), abs=0.02)


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
def test_a_plain_horse_has_a_health_that_the_game_could_give_it(version):
    world = World(version)
    world.run("summon horse 0 0 0\nsummon mule 5 0 0 {Tame:1b}")
    assert [world.snbt(f"entity @e[type={type},limit=1] Health") for type in ("horse", "mule")] == ["22.0f", "53.0f"]
