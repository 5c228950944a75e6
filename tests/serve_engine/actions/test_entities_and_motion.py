"""`use entity`, `attack`, and the keys."""

import pytest

from support.playing import ERAS, Game

IT = "@e[tag=it,limit=1]"
USE, HIT = f"> use entity {IT}", f"> attack {IT}"


def mob(type, nbt=""):
    return f"summon {type} 0.5 0 2.5 {{Tags:[it]{nbt and ','}{nbt}}}"


def has(nbt):
    return f"? entity @e[tag=it,nbt={{{nbt}}}]"


@pytest.mark.parametrize("version", ERAS)
@pytest.mark.parametrize(
    "script",
    [
        f"{mob('pig')}; ! use entity {IT} => does nothing; @ player_interacted_with_entity 0",
        f"{mob('sheep', 'Color:14b')}; hold shears; {USE}; ? entity @e[nbt={{Item:{{id:'minecraft:red_wool'}}}}]"
        f"; @ player_interacted_with_entity 1; ! use entity {IT} => nothing to shear",
        f"{mob('sheep')}; hold blue_dye; {USE}; {has('Color:11b')}",
        f"{mob('cow')}; hold bucket; {USE}; ? entity @s[nbt={{SelectedItem:{{id:'minecraft:milk_bucket'}}}}]",
        f"{mob('cow')}; summon cow 2.5 0 2.5; hold wheat 2; {USE}; > use entity @e[type=cow,tag=!it,limit=1]; + 61"
        f"; = custom:animals_bred 1; @ bred_animals 1; {has('InLove:0')}",
        f"{mob('cow', 'Age:-2000')}; hold wheat; {USE}; {has('Age:-1800')}",
        f"{mob('pig')}; hold saddle; {USE}; {USE}; ? entity @s[nbt={{RootVehicle:{{}}}}]; > sneak true"
        f"; ? unless data entity @s RootVehicle",
        f"{mob('cod')}; hold water_bucket; {USE}; ? unless entity {IT}; > use block 0 -1 2"
        f"; ? entity @e[type=cod,nbt={{FromBucket:1b}}]",
        f"{mob('item_frame', 'Facing:1b')}; hold egg; {USE}; {USE}; {has('ItemRotation:1b,Item:{}')}",
        f"{mob('armor_stand')}; hold iron_boots; {USE}; ? unless data entity @s SelectedItem; {USE}"
        f"; ? data entity @s SelectedItem",
        f"{mob('pig')}; hold lead; {USE}; setblock 1 0 1 oak_fence; > use block 1 0 1"
        f"; > use entity @e[type=leash_knot,limit=1]"
        "; ? entity @e[nbt={Item:{id:'minecraft:lead'}}]",
        f"{mob('cow', 'NoAI:1b')}; hold iron_sword; {HIT}; {has('Health:4f')}; = used:iron_sword 1"
        f"; = custom:damage_dealt 60",
        f"{mob('iron_golem', 'NoAI:1b')}; hold diamond_axe; + 21; {HIT}; + 10; {HIT}; = custom:damage_dealt 128",
        f"{mob('cow', 'NoAI:1b')}; hold iron_sword; + 14; > jump; + 9; {HIT}; {has('Health:1f')}",
        f"{mob('cow')}; summon pig 1.5 0 2.5; hold iron_sword; {HIT}; ? entity @e[type=pig,nbt={{Health:9f}}]",
        f"{mob('cow')}; + 2; {HIT}; + 20; ? entity @e[tag=it,z=4.3,dz=0,dy=1,x=0.5,dx=0]",
        "item replace entity @s armor.chest with iron_chestplate; + 1; damage @s 8 cactus; @ item_durability_changed 1",
        "> walk 10 0 0; ? entity @s[x=10.5,y=0,z=0.5,distance=..0.001]; ? entity @s[y_rotation=-90]",
        "fill 3 0 -1 3 1 1 stone; ! walk 10 0 0 => at 2 0 0, and gets no further",
        "fill 3 0 -1 6 0 1 stone; > walk 5 1 0; ? entity @s[x=5.5,y=1,z=0.5,distance=..0.001]",
        "! walk 5 9 0 => below the goal",
        "fill 0 0 0 2 4 0 stone; tp @s ~ 5 ~; + 1; > sneak true; ! walk 5 5 0 => no further"
        "; ? entity @s[y=5,dy=0,dx=3]",
        "> jump; = custom:jump 1; + 5; ? entity @s[y=2.9,dy=0]; ! jump => not on the ground; + 10; > jump",
        "> input jump; + 25; = custom:jump 3",
        "> look at 0.5 1.62 -5; ? entity @s[y_rotation=179..-179,x_rotation=-1..1]; > look ~90 ~10"
        "; ? entity @s[y_rotation=-91..-89]",
    ],
)  # fmt: skip
def test_in_every_era(version, script):
    triggers = ("player_interacted_with_entity", "bred_animals", "item_durability_changed")
    Game(version, **{name: {} for name in triggers}).play(script)


@pytest.mark.parametrize(
    ("stance", "statistic", "blocks_a_second"),
    [("", "walk", 4.317), ("> sprint true", "sprint", 5.612), ("> sneak true", "crouch", 1.295)],
)
def test_a_player_has_the_games_speeds(stance, statistic, blocks_a_second):
    game = Game().play(f"scoreboard objectives add cm custom:{statistic}_one_cm; {stance}; > input forward; + 20")
    start, counted = game.steve.pos[2], game.score("Steve", "cm")
    game.tick(20)
    assert game.steve.pos[2] - start == pytest.approx(blocks_a_second, abs=0.002)
    assert game.score("Steve", "cm") - counted == pytest.approx(blocks_a_second * 100, abs=10)


def test_the_input_predicate_sees_the_keys():
    def pressing(key):
        player = f"{{type_specific:{{type:player,input:{{{key}:true}}}}}}"
        return f"predicate {{condition:entity_properties,entity:this,predicate:{player}}}"

    game = Game("1.21.5").play(f"> input left; ? {pressing('left')}; ? unless {pressing('forward')}; > input none")
    game.play(f"? unless {pressing('left')}; > jump; ? {pressing('jump')}; + 1; ? unless {pressing('jump')}")


def test_a_name_tag_names_and_a_bone_tames():
    game = Game(tame_animal={}).play(f"{mob('wolf')}; hold name_tag[custom_name=Rex]; {USE}; ? entity @e[name=Rex]")
    game.play("hold bone 64")
    while not game.score("tame_animal", "fired"):
        game.play(USE)
    game.play(f"{has('Sitting:1b,Health:40f')}; {USE}; {has('Sitting:0b')}")


def test_a_ride_counts_its_distance():
    game = Game().play("fill 0 0 2 0 0 30 rail; summon minecart 0.5 0 2.5 {Tags:[it]}")
    game.play(
        f"scoreboard objectives add cm custom:minecart_one_cm; {USE}; data merge entity {IT} {{Motion:[0d,0d,0.4d]}}"
        f"; + 10"
    )
    assert game.score("Steve", "cm") == pytest.approx((game.steve.pos[2] - 2.5) * 100, abs=6)
    assert game.score("Steve", "cm") > 100


def test_the_way_through_the_nether_is_measured():
    game = Game(nether_travel={"distance": {"horizontal": {"min": 50}}})
    trip = "execute in the_nether run tp @s 0 70 0; execute in overworld run tp @s {} 0 0"
    game.play(f"{trip.format(20)}; @ nether_travel 0; {trip.format(90)}; @ nether_travel 1")


@pytest.mark.parametrize("version", ERAS)
def test_a_rod_hooks_and_pulls_and_its_bobber_goes_with_it(version):
    game = Game(version, fishing_rod_hooked={}).play("summon husk 0.5 0 4.5 {Tags:[it]}; hold fishing_rod; > use item")
    game.play("+ 10; > use item; @ fishing_rod_hooked 1; + 10; ? entity @e[tag=it,distance=..3.5]; kill @e[tag=it]")
    game.play("> look 90 0; > use item; + 40; ? entity @e[type=fishing_bobber,distance=5..12,nbt={OnGround:1b}]")
    game.play("= used:fishing_rod 2; > mainhand 1; + 1; ? unless entity @e[type=fishing_bobber]")


def test_shears_take_a_saddle_off():
    game = Game(player_sheared_equipment={"item": {"items": "saddle"}}).play(f"{mob('pig')}; hold saddle; {USE}")
    game.play(f"hold shears; {USE}; @ player_sheared_equipment 1; ? items entity @e[type=item] contents saddle")


def test_a_frame_hangs_on_a_sign():
    Game().play("setblock 0 0 2 oak_sign; hold item_frame; > sneak true; > use block 0 0 2 north; + 120").play(
        "? entity @e[type=item_frame]"
    )


def test_a_ride_through_lava_is_followed():
    game = Game(ride_entity_in_lava={}).play(f"{mob('strider')}; ride @s mount {IT}; + 3; @ ride_entity_in_lava 0")
    game.play(f"gamemode creative; fill -2 0 0 3 0 5 lava; data merge entity {IT} {{Motion:[0.3d,0d,0d]}}; + 4")
    assert game.score("ride_entity_in_lava", "fired")
