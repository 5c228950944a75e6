"""Biomes and dimension types. The values are those that the game's own files have, where they say the same."""

import json

import pytest

from mcf_lang.game import load_game
from mcf_lang.schema import decode_resource
from mcf_lang.upgrade.packs import upgrade_packs
from support.packs import write_pack

COMMON = {"coordinate_scale": 1, "has_skylight": True, "has_ceiling": False, "min_y": 0, "height": 64}
COMMON |= {"logical_height": 64, "monster_spawn_light_level": 0, "monster_spawn_block_light_limit": 0}
OVERWORLD = COMMON | {"infiniburn": "#infiniburn_overworld", "ambient_light": 0, "effects": "overworld"}
OVERWORLD |= dict.fromkeys(("natural", "bed_works", "has_raids"), True)
OVERWORLD |= dict.fromkeys(("ultrawarm", "piglin_safe", "respawn_anchor_works"), False)
NETHER = {key: not value if isinstance(value, bool) else value for key, value in OVERWORLD.items()}
NETHER |= {"ambient_light": 0.1, "effects": "the_nether", "fixed_time": 18000}
END = OVERWORLD | {"natural": False, "bed_works": False, "effects": "the_end", "fixed_time": 6000}
MUSIC = {"sound": "music.game", "min_delay": 1, "max_delay": 2, "replace_current_music": False}


def biome(**effects):
    colors = {"fog_color": 0xA080A0, "sky_color": 0x78A7FF, "water_color": 1, "water_fog_color": 0x050533}
    pigs = [{"type": "pig", "weight": 1, "minCount": 2, "maxCount": most} for most in (2, 4)]
    climate = {"temperature": 1, "downfall": 0, "has_precipitation": False, "creature_spawn_probability": 0.5}
    rest = {"spawners": {"creature": pigs}, "spawn_costs": {}, "carvers": [], "features": []}
    return climate | rest | {"effects": colors | effects}


@pytest.fixture
def upgraded(tmp_path):
    def run(kind, id, value, target="1.21.11", tags=(), remarks=()):
        entry = f"data/{id.replace(':', f'/{kind}/')}.json"
        files = {f"data/{tag.replace(':', '/tags/worldgen/biome/')}.json": file for tag, file in dict(tags).items()}
        write_pack(tmp_path, files | {entry: value, "pack.mcmeta": {"pack": {"pack_format": 61, "description": ""}}})
        (pack,) = upgrade_packs([(tmp_path, "1.21.4")], target)
        assert len(pack.listed) == len(remarks), pack.listed
        assert all(words in each.remark.reason for words, each in zip(remarks, pack.listed, strict=True))
        new = json.loads(next(file.text for file in pack.files if file.entry == entry))
        assert decode_resource(load_game(target), kind, new).problems == []
        return new | {name.rpartition("/")[2]: part for name, part in new.get("attributes", {}).items()}

    return run


def test_the_nether(upgraded):
    new = upgraded("dimension_type", "minecraft:the_nether", NETHER, "26.2")
    expected = {
        **dict.fromkeys(("water_evaporates", "fast_lava", "respawn_anchor_works", "snow_golem_melts"), True),
        **dict.fromkeys(("can_start_raid", "piglins_zombify", "has_ender_dragon_fight"), False),
        "bed_rule": {"can_sleep": "never", "can_set_spawn": "never", "explodes": True},
        "skybox": "none",
        "cardinal_light": "nether",
        "has_fixed_time": True,
        "timelines": "#minecraft:in_nether",
        "sky_light_level": 4,
        "fog_end_distance": 96,
        "ambient_light_color": "#302821",
    }
    assert {key: new[key] for key in expected} == expected
    assert new.keys().isdisjoint(("default_clock", "cloud_height", "sun_angle"))


def test_the_overworld_keeps_its_clouds_and_its_day(upgraded):
    assert upgraded("dimension_type", "t:a", OVERWORLD, "1.21.8")["cloud_height"] == 192
    new = upgraded("dimension_type", "t:a", OVERWORLD, "26.3")
    assert (new["cloud_height"], new["cloud_color"], new["bed_rule"]["can_sleep"]) == (192.33, "#ccffffff", "when_dark")
    assert (new["timelines"], new["default_clock"]) == ("#minecraft:in_overworld", "minecraft:overworld")


@pytest.mark.parametrize(("id", "has_dragon"), [("minecraft:the_end", True), ("t:the_end", False)])
def test_only_the_end_itself_has_a_dragon_and_its_music(upgraded, id, has_dragon):
    new = upgraded("dimension_type", id, END, "26.3", remarks=["no longer dims"])
    assert new["has_ender_dragon_fight"] == has_dragon
    assert (new["background_music"]["default"]["sound"] == "minecraft:music.end") == has_dragon
    assert (new["skybox"], new["bed_rule"]["destroy_on_use"], "sky_light_level" in new) == ("end", True, False)


@pytest.mark.parametrize(
    ("time", "sky", "remarks"), [(6000, (0, 180, 0, 15), []), (18000, (180, 0, 0.5, 4), ["no longer darkens"])]
)
def test_a_fixed_time_holds_the_sky_still(upgraded, time, sky, remarks):
    new = upgraded("dimension_type", "t:a", OVERWORLD | {"fixed_time": time}, remarks=remarks)
    assert (new["sun_angle"], new["moon_angle"], new["star_brightness"], new.get("sky_light_level", 15)) == sky
    assert (new["timelines"], new["bed_rule"]["can_sleep"]) == ("#minecraft:universal", "always")


def test_a_biomes_effects_and_spawns(upgraded):
    ash = {"options": {"type": "ash"}, "probability": 0.5}
    old = biome(particle=ash, ambient_sound="ambient.cave", music=[{"data": MUSIC, "weight": 1}], music_volume=0.5)
    new = upgraded("worldgen/biome", "t:a", old, "26.3")
    assert (new["effects"], new["fog_color"], new["sky_color"]) == ({"water_color": 1}, "#a080a0", "#78a7ff")
    assert new["ambient_particles"] == [{"particle": {"type": "ash"}, "probability": 0.5}]
    assert (new["ambient_sounds"], new["background_music"]) == ({"loop": "ambient.cave"}, {"default": MUSIC})
    assert (new["music_volume"], new["creature_world_gen_spawn_probability"]) == (0.5, 0.5)
    counts = [each["count"] for each in new["natural_mob_spawns"]["spawns_by_category"]["creature"]]
    assert counts == [2, {"type": "minecraft:uniform", "min_inclusive": 2, "max_inclusive": 4}]


@pytest.mark.parametrize(
    ("id", "key", "value"),
    [
        ("minecraft:desert", "snow_golem_melts", True),
        ("minecraft:plains", "snow_golem_melts", None),
        ("minecraft:mushroom_fields", "can_pillager_patrol_spawn", False),
        ("minecraft:end_barrens", "fog_color", "#181318"),
        ("minecraft:plains", "ambient_sounds", {}),
    ],
)
def test_a_biome_of_the_game_keeps_what_its_tags_did(upgraded, id, key, value):
    assert upgraded("worldgen/biome", id, biome()).get(key) == value


def test_the_packs_own_tags_count_and_are_no_longer_read(upgraded):
    tags = {"minecraft:plays_underwater_music": {"values": ["#t:seas"]}, "t:seas": {"values": [{"id": "t:a"}]}}
    new = upgraded("worldgen/biome", "t:a", biome(), tags=tags, remarks=["no longer reads the tag"])
    assert list(new["background_music"]) == ["default", "creative", "underwater"]
