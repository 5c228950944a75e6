"""What follows from an action besides its plain result, and what keeps a player from it."""

import pytest

from mcf_lang.game import load_game
from serve_engine.rules.advancements.definitions import NEVER_FIRED
from serve_engine.rules.triggers.conditions import _TRIGGERS
from support.playing import ERAS, Game

COW = "summon cow 0 0 2 {NoAI:1b}"
HIT = "> attack @e[type=cow,limit=1]"
MEAL = "hold bone_meal 9; > use block 0 0 2"


def cow_health(game):
    return next(it for it in game.engine.world.entities if it.type == "minecraft:cow").data["Health"]


def said(game, words):
    return [it.text for it in game.sim.output.log.entries if words in it.text]


@pytest.mark.parametrize("version", ERAS)
@pytest.mark.parametrize(
    ("steps", "ticks"),
    [
        ("hold iron_sword; + 1", 0),
        ("hold iron_sword; + 6", 5),
        ("hold iron_sword; + 30", 30),
        ("item replace entity @s hotbar.1 with iron_sword; + 30; > mainhand 1", 0),
        ("item replace entity @s weapon.offhand with iron_sword; + 30; > swap; + 4", 4),
        ("hold iron_sword; item replace entity @s hotbar.1 with iron_sword; + 30; > mainhand 1", 30),
    ],
)
def test_a_change_of_weapon_starts_the_cooldown(version, steps, ticks):
    charge = min((ticks + 0.5) / 12.5, 1)
    game = Game(version).play(f"{COW}; {steps}; {HIT}")
    assert 10 - cow_health(game) == pytest.approx(6 * (0.2 + 0.8 * charge**2), abs=1e-4)


@pytest.mark.parametrize(
    "script",
    [
        "hold stone; gamemode spectator; ! drop => spectator; ! swap => spectator",
        f"{COW}; hold shield; > use item; ! mine 0 -1 1 => release; ! attack @e[type=cow,limit=1] => release; "
        f"! use block 0 -1 1 => release; > release; {HIT}",
        "time set midnight; hold red_bed 1; > use block 0 -1 1; > use block 0 0 1; ! mine 1 -1 1 => in bed; "
        "! jump => in bed; ! walk 4 0 4 => in bed; ! mainhand 3 => in bed; > wake; > mine 1 -1 1",
        "worldborder set 4; ! mine 2 -1 0 => border; ! use block 0 -1 -3 => border; > mine 1 -1 0",
        "item replace entity @s armor.chest with elytra; tp @s 0 30 0; + 2; ! jump => glide",
        "hold brush; setblock 0 0 2 suspicious_sand; ! use block 0 0 2 => not modelled",
    ],
)
def test_refusals(script):
    Game().play(script)


@pytest.mark.parametrize(
    "script",
    [
        "hold carrot_on_a_stick; > use block 0 -1 2; = used:carrot_on_a_stick 1",
        f"{COW}; hold snowball; > use entity @e[type=cow,limit=1]; = used:snowball 1",
        "hold stick[consumable={consume_seconds:9999}]; > use block 0 -1 2; > use block 0 -1 2; @ using_item 2",
        "hold carrot; ! use block 0 -1 2 => would hold; gamemode creative; > use block 0 -1 2; = used:carrot 1",
        "hold snowball; setblock 0 0 2 barrel; > use block 0 0 2; = used:snowball 0",
        "hold brush; > use block 0 -1 2; @ using_item 1; = used:brush 1",
    ],
)
def test_a_click_that_nothing_takes_goes_to_the_item(script):
    Game(using_item={}).play(script)


def test_a_note_block_sounds_when_tuned_and_when_struck():
    game = Game().play("setblock 0 0 2 note_block; > use block 0 0 2; > mine 0 0 2; = custom:play_noteblock 1")
    assert len(said(game, "record:minecraft:block.note_block.harp")) == 2


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
@pytest.mark.parametrize(
    ("setting", "result"),
    [
        ("setblock 0 0 2 fern", "block 0 1 2 large_fern[half=upper] if block 0 0 2 large_fern[half=lower]"),
        ("setblock 0 0 2 pink_petals", "block 0 0 2 pink_petals[flower_amount=2]"),
        ("setblock 0 -1 2 farmland; setblock 0 0 2 torchflower_crop[age=1]", "block 0 0 2 torchflower"),
        (
            "setblock 0 -1 2 farmland; setblock 0 0 2 pitcher_crop[age=2]",
            "block 0 1 2 pitcher_crop[age=3,half=upper] if block 0 0 2 pitcher_crop[age=3]",
        ),
        ("setblock 0 1 2 stone; setblock 0 0 2 cave_vines", "block 0 0 2 cave_vines[berries=true]"),
        ("setblock 0 0 2 twisting_vines", "block 0 0 2 twisting_vines_plant"),
        ("setblock 0 1 2 water; setblock 0 0 2 kelp", "block 0 1 2 kelp"),
        ("setblock 0 1 2 water; setblock 0 0 2 seagrass", "block 0 1 2 tall_seagrass"),
        ("setblock 0 -1 2 air; setblock 0 0 2 rooted_dirt", "block 0 -1 2 hanging_roots"),
        ("setblock 0 -1 2 air; setblock 0 0 2 mangrove_leaves", "block 0 -1 2 mangrove_propagule[hanging=true]"),
        ("setblock 1 0 2 warped_nylium; setblock 0 0 2 netherrack", "block 0 0 2 warped_nylium"),
        ("setblock 0 0 2 bamboo_sapling", "block 0 1 2 bamboo"),
    ],
)
def test_bone_meal_grows(version, setting, result):
    Game(version, item_used_on_block={}).play(f"{setting}; {MEAL}; ? {result}; @ item_used_on_block 1")


def test_bone_meal_on_newer_plants():
    Game().play(f"setblock 0 0 2 short_dry_grass; {MEAL}; ? block 0 0 2 tall_dry_grass")
    Game().play(
        f"fill -1 0 1 1 0 2 stone; setblock 0 0 2 bush; {MEAL}; ? block 0 0 3 bush; ! use block 0 0 2 => nothing"
    )


def test_bone_meal_says_what_does_not_grow():
    game = Game().play("setblock 0 0 2 oak_sapling; hold bone_meal 64" + "; > use block 0 0 2" * 20)
    game.play("? block 0 0 2 oak_sapling[stage=1]; = used:bone_meal 20")
    assert len(said(game, "What would grow of it is not modelled")) == 1


def test_a_dispenser_spends_bone_meal_only_on_what_grows():
    fire = "setblock 3 1 0 redstone_block; + 6; setblock 3 1 0 air"
    Game().play(
        'setblock 3 0 0 dispenser[facing=east]{Items:[{Slot:0b,id:"bone_meal",count:2}]}; '
        f"{fire}; ? items block 3 0 0 container.0 *[count=2]; setblock 4 0 0 fern; "
        f"{fire}; ? items block 3 0 0 container.0 *[count=1]; ? block 4 0 0 large_fern"
    )


def test_what_a_dispenser_shoots_runs_its_enchantments():
    arrow = '{Slot:0b,id:"arrow",components:{enchantments:{flame:1}}}'
    Game().play(
        f"setblock 3 0 0 dispenser[facing=up]{{Items:[{arrow}]}}; setblock 4 0 0 redstone_block; + 6; "
        "execute as @e[type=arrow] if predicate {condition:entity_properties,entity:this,"
        "predicate:{flags:{is_on_fire:true}}}"
    )


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
def test_a_beacon_is_constructed_once(version):
    Game(version, construct_beacon={"level": 1}).play(
        "setblock 3 1 3 beacon; setblock 3 5 3 stone; fill 2 0 2 4 0 4 iron_block; + 81; @ construct_beacon 0; "
        "setblock 3 5 3 glass; + 161; @ construct_beacon 1; ? data block 3 1 3 {Levels:1}"
    )


@pytest.mark.parametrize(("cause", "times"), [("wind_charge", 1), ("tnt", 0)])
def test_a_fall_after_a_blast(cause, times):
    conditions = {"cause": {"type": cause}, "distance": {"y": {"min": 3}}}
    Game("1.21.4", fall_after_explosion=conditions).play(
        f"hold wind_charge; > look 0 90; > use item; + 60; tp @s ~ ~5 ~; + 30; @ fall_after_explosion {times}"
    )


@pytest.mark.parametrize(("x", "times", "orbs"), [(8, 1, "unless"), (9, 0, "")])
def test_a_catalyst_takes_the_experience_of_a_kill(x, times, orbs):
    Game(kill_mob_near_sculk_catalyst={}).play(
        f"setblock {x} 0 2 sculk_catalyst; summon cow 0 0 2 {{Health:1f}}; {HIT}; "
        f"@ kill_mob_near_sculk_catalyst {times}; ? {f'{orbs} entity'.strip()} @e[type=experience_orb]"
    )


def test_a_pack_that_waits_for_a_trigger_that_never_fires_is_told_once():
    game = Game(villager_trade={}, consume_item={}).play("+ 2; > jump; + 2")
    assert len(said(game, "never fires here")) == len(said(game, "t:villager_trade waits")) == 1


def test_every_trigger_is_either_read_or_said_never_to_fire():
    triggers = {id.removeprefix("minecraft:") for id in load_game("26.2").registry("trigger_type")}
    assert triggers - _TRIGGERS.keys() == NEVER_FIRED.keys()


def test_help_lists_what_the_player_may_run():
    game = Game().play("> run help; ! run help give => no command; > run help trigger")
    assert said(game, "/trigger <objective>")
    assert not said(game, "/give")
    assert said(game.play("> op true; > run help"), "/give")


@pytest.mark.parametrize(("victim", "times"), [("cow", 1), ("villager", 0)])
def test_channeled_lightning_minds_its_victims(victim, times):
    game = Game("1.21.4", channeled_lightning={"victims": [{"type": victim}]}).play(
        "summon cow 0 0 6 {NoAI:1b}; weather thunder; + 120; hold trident[enchantments={channeling:1}]; "
        "> look at 0.5 1 6.5; > use item for 11t; + 10"
    )
    assert min(game.score("channeled_lightning", "fired") or 0, 1) == times
