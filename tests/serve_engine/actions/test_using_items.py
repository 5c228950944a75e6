"""`use item` and `release`."""

import pytest

from support.playing import ERAS, Game

HUNGRY = "effect give @s hunger 5 255; + 30; effect clear @s"


def holds(id):
    return f'? entity @s[nbt={{SelectedItem:{{id:"minecraft:{id}"}}}}]'


@pytest.mark.parametrize("version", ERAS)
@pytest.mark.parametrize(
    "script",
    [
        "hold apple; ! use item => not hungry; = used:apple 0",
        "hold stick; ! use item => does nothing; @ using_item 0",
        f"{HUNGRY}; hold mushroom_stew; > use item; {holds('bowl')}; = used:mushroom_stew 1; @ consume_item 1"
        f"; @ using_item 32",
        'hold golden_apple; > use item; ? entity @s[nbt={active_effects:[{id:"minecraft:regeneration",amplifier:1b}]}]',
        f"effect give @s speed; hold milk_bucket; > use item; ? unless data entity @s active_effects"
        f"; {holds('bucket')}",
        "effect give @s poison 99; hold honey_bottle; > use item; ? unless data entity @s active_effects"
        "; @ using_item 40",
        "hold golden_apple; > use item for 31t; @ consume_item 0; + 5; @ using_item 31",
        "hold chorus_fruit 2; > use item; ? unless entity @s[x=0.5,y=0,z=0.5,distance=..0.01]; ! use item => cooldown",
        "hold snowball 2; > use item; + 3; ? entity @e[type=snowball,z=4,dz=2,dy=2]; = used:snowball 1",
        "hold ender_pearl 2; > use item; ! use item => cooldown; + 20; > use item; ? entity @s[z=8,dz=99,x=-2,dx=4]",
        "hold bow; ! use item => no arrow; give @s arrow; > use item for 20t"
        "; ? entity @e[type=arrow,nbt={crit:1b,pickup:1b}]"
        "; = used:bow 1; ! use item => no arrow",
        "hold bow; give @s arrow; ! use item for 1t => too briefly; ! release => not using",
        "hold crossbow; give @s arrow; > use item; ? unless entity @e[type=arrow]; > use item; ? entity @e[type=arrow]"
        "; @ shot_crossbow 1; @ item_durability_changed 1",
        "hold trident; > use item; > release; ? entity @e[type=trident]; ? unless data entity @s SelectedItem",
        f"item replace entity @s armor.head with iron_helmet; hold golden_helmet; > use item; {holds('iron_helmet')}",
        f"hold water_bucket; > look 0 45; > use item; ? block 0 0 2 water; {holds('bucket')}; > use item"
        "; ? block 0 0 2 air; @ filled_bucket 1; = used:bucket 1",
        f"setblock 0 -1 2 water; hold glass_bottle; > look 0 40; > use item; {holds('potion')}",
        "hold bucket; ! use item => looks at nothing",
        "item replace entity @s weapon.offhand with carrot_on_a_stick; hold stick; > use; = used:carrot_on_a_stick 1",
        "gamemode creative; hold snowball; > use item; > use item; = used:snowball 2",
        "hold map; ! use item => not modelled",
    ],
)
def test_in_every_era(version, script):
    triggers = ("using_item", "consume_item", "shot_crossbow", "filled_bucket", "item_durability_changed")
    Game(version, **{name: {} for name in triggers}).play(script)


@pytest.mark.parametrize(
    ("version", "script"),
    [
        ("1.20.4", 'hold potion{Potion:"swiftness"}; > use item; ? data entity @s active_effects[{duration:3600}]'),
        ("1.21.1",
         "hold stick[food={nutrition:1,saturation:0,eat_seconds:0.5,can_always_eat:true}]; > use item"
         "; @ using_item 10"),
        ("26.2",
         f"hold potion[potion_contents={{potion:harming}}]; > use item; = custom:damage_taken 60"
         f"; {holds('glass_bottle')}"),
        ("26.2", "hold stick[consumable={consume_seconds:0},use_remainder={id:egg}] 2; > use item; @ using_item 0"
         "; ? items entity @s hotbar.1 egg"),
        ("26.2", 'hold stick[consumable={consume_seconds:0},use_cooldown={seconds:1,cooldown_group:"t:g"}]; > use item'
         '; hold egg[use_cooldown={seconds:1,cooldown_group:"t:g"}]; ! use item => 20 more ticks'),
        ("26.2", "hold stick[equippable={slot:head}] 3; > use item; ? items entity @s armor.head stick[count=1]"),
        ("26.2", "hold stick[blocks_attacks={}]; > use item; + 4; @ using_item 5; > mainhand 1; + 4; @ using_item 5"),
    ],
)  # fmt: skip
def test_what_an_items_own_data_does(version, script):
    Game(version, using_item={}).play(script)


def test_a_reward_that_replaces_the_food_keeps_it_from_being_eaten():
    refill = {"t:consume_item": "item replace entity @s weapon with golden_apple"}
    Game(functions=refill, consume_item={}).play(f"hold golden_apple; > use item; {holds('golden_apple')}")


@pytest.mark.parametrize("version", ERAS)
def test_a_shield_stops_blows_from_the_front_until_an_axe_strikes_it(version):
    game = Game(version, entity_hurt_player={"damage": {"blocked": True}})
    game.play("hold shield; summon husk 0.5 0 2 {NoAI:1b}; > use item")
    blow = "damage Steve 6 player_attack by @e[type=husk,limit=1]"
    game.run(blow)
    game.play("= custom:damage_taken 0; = custom:damage_blocked_by_shield 60; @ entity_hurt_player 1; > look 180 0")
    game.run(blow)
    game.play(
        "@ entity_hurt_player 1; ? unless entity @s[nbt={Health:20f}]; + 20; > look at entity @e[type=husk,limit=1]"
    )
    game.run(f"item replace entity @e[type=husk] weapon with iron_axe\n{blow}")
    game.play("! use item => cooldown")
