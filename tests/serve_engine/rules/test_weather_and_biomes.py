import pytest

from serve_engine.rules.blocks.light import is_day
from support.engine import World
from support.playing import Game

RAINING = 'predicate {condition:"weather_check",raining:true}'
THUNDERING = 'predicate {condition:"weather_check",thundering:true}'
SWIMMING = 'predicate {condition:"entity_properties",entity:"this",predicate:{flags:{is_swimming:true}}}'


def test_rain_fades_in_and_out():
    game = Game().play(f"weather rain; + 19; ? unless {RAINING}; + 1; ? {RAINING}; + 100; ? unless {THUNDERING}")
    game.play(f"? unless dimension the_nether in the_nether unless {RAINING}")
    game.play(f"weather clear; + 79; ? {RAINING}; + 2; ? unless {RAINING}")


def test_thunder_needs_nearly_full_clouds():
    Game().play(
        f"weather thunder; + 94; ? unless {THUNDERING}; + 1; ? {THUNDERING}; weather rain; + 10; ? unless {THUNDERING}"
    )


@pytest.mark.parametrize(
    ("x", "inside", "warned"), [(2, True, False), (1, True, True), (-2, False, True), (-3, False, False)]
)
def test_a_biome_test_near_an_edge_says_that_the_game_may_differ(x, inside, warned):
    game = Game().play(f"fillbiome 0 0 0 15 15 15 desert; ? {'' if inside else 'unless '}biome {x} 8 8 desert")
    assert any("edges of biomes" in warning for warning in game.warnings) is warned


def test_a_player_who_sprints_under_water_swims():
    Game().play(
        f"> sprint true; ? unless {SWIMMING}; fill 0 0 0 0 2 0 water strict; ? {SWIMMING}; "
        f"> sprint false; ? unless {SWIMMING}"
    )


@pytest.mark.parametrize(("biome", "is_wet"), [("plains", True), ("desert", False), ("snowy_plains", False)])
def test_rain_puts_out_a_fire_only_where_it_falls(biome, is_wet):
    world = World()
    world.run(f"fillbiome 0 -4 0 15 8 15 {biome}\nweather rain")
    world.tick(30)
    world.run("summon pig 8 0 8 {Fire:100s}")
    world.tick(2)
    assert world.snbt("entity @n[type=pig] Fire") == ("0s" if is_wet else "98s")


def test_a_snow_golem_melts_once_its_biome_is_hot():
    world = World()
    world.run("summon snow_golem 8 0 8")
    world.tick(5)
    world.run("fillbiome 0 -4 0 15 8 15 savanna")
    world.tick()
    assert world.snbt("entity @n[type=snow_golem] Health") == "3.0f"


@pytest.mark.parametrize(("time", "day"), [(12_541, True), (12_542, False), (23_459, False), (23_460, True)])
def test_the_ends_of_the_night(time, day):
    world = World()
    world.run(f"time set {time}")
    assert is_day(world.sim, "minecraft:overworld") is day
