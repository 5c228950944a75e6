"""The one line that says what the game would have done by itself."""

import pytest

from support.engine import World


def test_it_is_said_once_in_a_world_and_again_after_a_restore():
    world = World(unsupported="error")
    world.run("setblock 0 -1 0 farmland[moisture=7]\nsetblock 0 0 0 wheat")
    saved = world.sim.world.save()
    world.tick(50)
    world.tick(50)
    [said] = world.warnings
    assert "Random ticks" in said and "0 0 0" in said
    world.sim.world.restore(saved)
    world.tick(50)
    assert world.warnings == [said, said]


@pytest.mark.parametrize(
    "setup",
    [
        "setblock 0 -1 0 farmland\nsetblock 0 0 0 wheat[age=7]",
        "setblock 0 0 0 oak_sapling\ngamerule random_tick_speed 0",
        "setblock 0 0 0 oak_sapling\nsetblock 0 0 0 air",
        "setblock 0 0 0 oak_leaves[persistent=true]",
        "execute in the_nether run setblock 0 5 0 stone\nexecute in the_nether if block 0 5 0 stone",
    ],
)
def test_nothing_is_said_where_it_would_not_have_mattered(setup):
    world = World()
    world.run(setup)
    world.tick(50)
    assert not world.warnings


@pytest.mark.parametrize("line", ["if block 0 30 0 netherrack", "run tp Steve 0 64 0"])
def test_missing_terrain_is_mentioned_when_it_is_looked_at_or_stood_on(line):
    for ground, lines in (("flat", 1), ("void", 0)):
        world = World(ground=ground)
        world.run(f"execute in the_nether {line}")
        world.tick(2)
        assert sum("terrain" in warning for warning in world.warnings) == lines


@pytest.mark.parametrize(
    ("setup", "said"),
    [
        ("setblock 5 0 5 stone", "grass_block at 5 -1 5 would turn bare"),
        ("setblock 5 -1 5 air", "dirt at 5 -2 5 would be overgrown"),
        ("setblock 5 -1 5 farmland", "farmland at 5 -1 5 would dry"),
        ("setblock 5 3 5 ice\nsetblock 7 3 5 glowstone", "ice at 5 3 5 would melt"),
        ("fill 4 2 4 6 3 6 glass\nsetblock 5 3 5 lava\nsetblock 7 4 5 oak_log", "oak_log at 7 4 5 would catch fire"),
        ("fillbiome 0 0 0 4 4 4 snowy_plains", "No snow settles"),
        ("setblock 5 3 5 cut_copper_slab", "cut_copper_slab at 5 3 5 would oxidise"),
        ("setblock 5 3 5 redstone_ore[lit=true]", "redstone_ore at 5 3 5 would stop glowing"),
    ],
)
@pytest.mark.parametrize(("speed", "ticks"), [(3, 1200), (1000, 3)])
def test_what_builds_are_full_of_is_mentioned_once_it_is_likely(setup, said, speed, ticks):
    world = World()
    world.run(f"gamerule random_tick_speed {speed}\n{setup}")
    world.tick(ticks - 1)
    assert not world.warnings
    world.tick(ticks + 1)
    [warning] = world.warnings
    assert said in warning


@pytest.mark.parametrize(
    "setup",
    [
        "setblock 5 0 5 glass\nsetblock 5 3 5 waxed_copper_block\nsetblock 5 4 5 oxidized_copper",
        "setblock 5 3 5 ice\nsetblock 10 3 5 glowstone\nsetblock 5 4 5 packed_ice",
        "setblock 5 -1 5 farmland\nsetblock 5 0 5 wheat[age=7]",
        "setblock 50 3 5 sculk_sensor\nsetblock 5 3 5 conduit[waterlogged=false]",
    ],
)
def test_blocks_that_would_stay_as_they_are_get_no_word(setup):
    world = World()
    world.run(f"gamerule random_tick_speed 4096\n{setup}")
    world.tick(3)
    assert not world.warnings


@pytest.mark.parametrize(("weather", "warns"), [("rain", True), ("clear", False)])
def test_a_cauldron_in_the_rain(weather, warns):
    world = World()
    world.run(f"gamerule random_tick_speed 4096\nsetblock 5 3 5 cauldron\nweather {weather}")
    world.tick(25)
    assert ["cauldron" in warning for warning in world.warnings] == [True] * warns


def test_a_change_is_noticed_after_a_look_that_found_nothing():
    world = World()
    world.run("gamerule random_tick_speed 4096\nsetblock 15 3 5 glowstone")
    world.tick(2)
    world.run("setblock 16 3 5 ice")
    world.tick(1)
    assert ["16 3 5 would melt" in warning for warning in world.warnings] == [True]


def test_a_sculk_sensor_speaks_up_when_someone_comes_near():
    world = World()
    world.run("setblock 30 3 0 sculk_sensor")
    world.tick(30)
    world.run("tp Steve 25 0 0")
    world.tick(30)
    assert ["Sculk sensors" in warning for warning in world.warnings] == [True]


@pytest.mark.parametrize(("setup", "warns"), [("say on", True), ("gamerule advance_weather false", False)])
def test_a_check_of_weather_that_might_have_changed(setup, warns):
    world, check = World(), "execute if predicate {condition:weather_check,raining:true}"
    world.run(f"{setup}\n{check}")
    world.tick(12_000)
    assert not world.warnings
    world.run(check)
    assert ["weather" in warning for warning in world.warnings] == [True] * warns


@pytest.mark.parametrize(
    ("selector", "warns"),
    [
        ("@e[type=item]", True),
        ("@e[type=item,distance=..3,nbt={Item:{id:'minecraft:stick'}}]", True),
        ("@e[type=item,nbt={Item:{id:'minecraft:stone'}}]", False),
        ("@e[type=item,nbt={PickupDelay:0s}]", False),
        ("@e[type=item,distance=5..]", False),
    ],
)
def test_a_selector_that_would_find_the_item_that_give_shows(selector, warns):
    look = f"execute as {selector} run say found"
    world = World(functions={"d:give": "give Steve stick", "d:look": look})
    world.run("give Steve stick\nfunction d:look\nfunction d:give")
    world.tick()
    world.run("function d:look")
    assert not world.warnings
    world.run("function d:give\nfunction d:look")
    assert ["32767" in warning for warning in world.warnings] == [True] * warns


@pytest.mark.parametrize(
    ("setup", "warns"),
    [
        ("say on", True),
        ("time set 14000", False),
        ("setblock 5 4 5 stone", False),
        ("item replace entity @n[type=zombie] armor.head with iron_helmet", False),
        ("weather rain", False),
    ],
)
def test_a_zombie_in_the_sun(setup, warns):
    world = World()
    world.run(f"summon zombie 5 0 5\nsummon husk 9 0 9\n{setup}")
    world.tick(99)
    assert not world.warnings
    world.tick(1)
    assert ["burn by day" in warning for warning in world.warnings] == [True] * warns


@pytest.mark.parametrize(
    ("setup", "warns"), [("say on", True), ("time set 0", False), ("gamerule spawn_mobs false", False)]
)
def test_a_night_without_monsters(setup, warns):
    world = World()
    world.run(f"time set 14000\n{setup}")
    world.tick(1200)
    assert ["monsters would come" in warning for warning in world.warnings] == [True] * warns


def test_lightning_on_a_rod():
    world = World()
    world.run("setblock 20 0 20 lightning_rod\nsummon lightning_bolt 20 1 20")
    world.tick(3)
    assert ["Lightning powers" in warning for warning in world.warnings] == [True]


def test_a_sky_of_a_packs_own():
    track = {"keyframes": [{"ticks": 0, "value": 0.5}], "modifier": "multiply"}
    dusk = {"clock": "overworld", "tracks": {"minecraft:gameplay/sky_light_level": track}}
    world = World(resources={"timeline/minecraft:day": dusk})
    world.run("execute if predicate {condition:location_check,predicate:{light:{light:15}}}")
    assert ["usual day" in warning for warning in world.warnings] == [True]


@pytest.mark.parametrize(("mob", "warns"), [("villager", False), ("goat", True)])
def test_a_memory_of_another_kind_of_mob(mob, warns):
    world = World()
    world.run(f"summon {mob} 5 0 5 {{Brain:{{memories:{{'minecraft:last_slept':{{value:5L}}}}}}}}")
    assert ["last_slept" in warning for warning in world.warnings] == [True] * warns
