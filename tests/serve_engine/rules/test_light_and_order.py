"""Daylight detectors, redstone ore, lambs and the order of tags. The answers are model-labelled."""

import pytest

from support.engine import World


@pytest.mark.parametrize(
    ("setup", "inverted", "power"),
    [
        ("time set 6000", "false", 15),
        ("time set 0", "false", 7),
        ("time set 18000", "false", 0),
        ("time set 18000", "true", 11),
        ("time set 6000\nweather rain", "false", 12),
        ("time set 6000\nsetblock 5 6 5 stone\nsetblock 5 5 6 glowstone", "false", 14),
        ("time set 6000\nfill 4 4 4 6 6 6 stone", "false", 0),
    ],
)
def test_a_daylight_detector(setup, inverted, power):
    world = World()
    world.run(f"{setup}\nsetblock 5 4 5 redstone_lamp\nsetblock 5 5 5 daylight_detector[inverted={inverted}]")
    world.tick(100)
    assert world.result(f"execute if block 5 5 5 daylight_detector[power={power}]")
    assert world.result(f"execute if block 5 4 5 redstone_lamp[lit={str(power > 0).lower()}]")
    assert not world.warnings


def test_redstone_ore_lights_up_under_a_step():
    world = World()
    world.run("fill 5 -1 5 9 -1 5 redstone_ore\nsummon pig 5 0 5")
    world.tick(3)
    assert world.result("execute if block 5 -1 5 redstone_ore[lit=true] if block 9 -1 5 redstone_ore[lit=false]")


def test_a_lamb_mixes_the_colours_of_its_parents():
    world = World()
    world.run("summon sheep 5 0 5 {Color:14,InLove:500}\nsummon sheep 7 0 5 {Color:4,InLove:500}")
    world.tick(2)
    assert world.result("execute if entity @e[type=sheep,nbt={Color:1b}]") == 1


@pytest.mark.parametrize(("first", "second"), [("a", "q"), ("q", "a")])
def test_tags_in_one_hash_bucket_come_oldest_first(first, second):
    world, wanted = World(), f'["{first}","{second}","b"]'
    world.run(f"tag Steve add b\ntag Steve add {first}\ntag Steve add {second}")
    world.run(f"summon marker 0 0 0 {{Tags:[{second},{first}]}}")
    world.run("data modify entity @n[type=marker] Tags set from entity Steve Tags")
    assert world.snbt("entity Steve Tags") == world.snbt("entity @n[type=marker] Tags") == wanted
