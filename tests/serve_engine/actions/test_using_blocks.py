"""`use block` and `mine`."""

import pytest

from support.playing import ERAS, Game

ON_GROUND = "> use block 0 -1 2"
WALL = "setblock 0 0 3 stone"
ON_WALL = "> use block 0.5 0.75 3.0 north"


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
@pytest.mark.parametrize(
    ("item", "click", "placed"),
    [
        ("furnace", ON_GROUND, "furnace[facing=north]"),
        ("oak_stairs", ON_GROUND, "oak_stairs[facing=south,half=bottom]"),
        ("oak_stairs", ON_WALL, "oak_stairs[half=top]"),
        ("oak_log", ON_WALL, "oak_log[axis=z]"),
        ("oak_slab", ON_WALL, "oak_slab[type=top]"),
        ("oak_slab 2", f"{ON_GROUND}; > use block 0 0 2", "oak_slab[type=double]"),
        ("torch", ON_GROUND, "torch"),
        ("torch", ON_WALL, "wall_torch[facing=north]"),
        ("oak_sign", ON_GROUND, "oak_sign[rotation=8]"),
        ("player_head", ON_WALL, "player_wall_head[facing=north]"),
        ("lever", ON_GROUND, "lever[face=floor,facing=south]"),
        ("hopper", ON_WALL, "hopper[facing=south]"),
        ("piston", f"> look 0 80; {ON_GROUND}", "piston[facing=up]"),
        ("observer", ON_GROUND, "observer[facing=south]"),
        ("oak_door", f"{ON_GROUND}; ? block 0 1 2 oak_door[half=upper]", "oak_door[facing=south,half=lower]"),
        ("red_bed", f"> look 90 0; {ON_GROUND}; ? block -1 0 2 red_bed[part=head]", "red_bed[part=foot,facing=west]"),
        ("chest 2", f"> use block 1 -1 2; {ON_GROUND}; ? block 1 0 2 chest[type=right]", "chest[type=left]"),
        ("oak_fence", ON_GROUND, "oak_fence[south=true]"),
        ("oak_leaves", ON_GROUND, "oak_leaves[persistent=true]"),
        ("wheat_seeds", f"! use block 0 -1 2 => would hold; setblock 0 -1 2 farmland; {ON_GROUND}", "wheat"),
        ("candle 2", f"{ON_GROUND}; > use block 0 0 2", "candle[candles=2]"),
        ("ladder", f"setblock 0 0 2 water; {ON_WALL}", "ladder[facing=north,waterlogged=true]"),
        ("flint_and_steel", ON_GROUND, "fire"),
    ],
)
def test_a_block_is_placed_as_the_click_says(version, item, click, placed):
    game = Game(version, placed_block={}).play(f"{WALL}; hold {item}; {click}; ? block 0 0 2 {placed}")
    assert game.score("placed_block", "fired") == (2 if item.endswith("2") else 1)


@pytest.mark.parametrize("version", ERAS)
@pytest.mark.parametrize(
    "script",
    [
        "hold stone; summon pig 0.5 0 2.5; ! use block 0 -1 2 => pig is in the way; ! use block 9 -1 0 => reaches 4.5",
        "hold stone; gamemode adventure; ! use block 0 -1 2 => adventure mode; ! mine 0 -1 2 => adventure mode",
        f"hold pig_spawn_egg; {ON_GROUND}; ? entity @e[type=pig,x=0.5,y=0,z=2.5,distance=0]; @ item_used_on_block 1",
        "hold minecart; ! use block 0 -1 2 => needs a rail; setblock 0 0 2 rail; > use block 0 0 2"
        "; ? entity @e[type=minecart]",
        f"{WALL}; hold item_frame 2; {ON_WALL}; ? entity @e[nbt={{Facing:2b}}]; ! {ON_WALL[2:]} => cannot hang",
        f"hold armor_stand; {ON_GROUND}; ? entity @e[type=armor_stand,y_rotation=180]",
        f"hold oak_boat; {ON_GROUND}; > use entity @e[type=!player,limit=1]; @ started_riding 1",
        f"hold oak_door; {ON_GROUND}; > use block 0 1 2; ? block 0 0 2 oak_door[open=true]",
        "setblock 0 0 2 iron_trapdoor; ! use block 0 0 2 => does nothing",
        "setblock 0 0 2 redstone_lamp; setblock 0 1 2 stone_button[face=floor]; > use block 0 1 2"
        "; ? block 0 0 2 redstone_lamp[lit=true]; + 30; ? block 0 0 2 redstone_lamp[lit=false]",
        "setblock 0 0 2 bell; ! use block 0 0 2 east => does nothing; > use block 0 0 2 north; = custom:bell_ring 1",
        "setblock 0 0 2 barrel; > use block 0 0 2; ? block 0 0 2 barrel[open=true]; = custom:open_barrel 1"
        "; tp @s 30 0 0"
        "; + 1; ? block 0 0 2 barrel[open=false]",
        "fill 0 0 2 0 1 2 stone; setblock 0 0 2 chest; ! use block 0 0 2 => block on top",
        "setblock 0 0 2 cauldron; hold water_bucket; > use block 0 0 2; hold glass_bottle; > use block 0 0 2"
        "; ? block 0 0 2 water_cauldron[level=2]; = custom:fill_cauldron 1; = custom:use_cauldron 1",
        "setblock 0 0 2 lectern; hold writable_book; > use block 0 0 2; ? data block 0 0 2 Book; > use block 0 0 2"
        "; = custom:interact_with_lectern 1",
        "setblock 0 0 2 jukebox; hold music_disc_cat; > use block 0 0 2; = custom:play_record 1; > use block 0 0 2"
        "; ? entity @e[type=item]",
        "setblock 0 0 2 campfire; hold beef; > use block 0 0 2; + 601"
        "; ? entity @e[nbt={Item:{id:'minecraft:cooked_beef'}}]",
        "setblock 0 0 2 flower_pot; hold poppy; > use block 0 0 2; ? block 0 0 2 potted_poppy",
        "setblock 0 0 2 oak_log[axis=x]; hold iron_axe; > use block 0 0 2; ? block 0 0 2 stripped_oak_log[axis=x]"
        "; = used:iron_axe 1; @ item_durability_changed 1",
        f"hold iron_hoe; {ON_GROUND}; hold carrot; {ON_GROUND}; hold bone_meal; > use block 0 0 2"
        f"; ? unless block 0 0 2 carrots[age=0]",
        "fill 0 0 2 0 1 2 snow_block; hold carved_pumpkin; > use block 0 1 2; ? entity @e[type=snow_golem]"
        "; @ summoned_entity 1",
        f"hold red_bed; {ON_GROUND}; time set noon; > use block 0 0 2; @ slept_in_bed 0; time set midnight"
        f"; > use block 0 0 2"
        "; @ slept_in_bed 1; + 101; ? block 0 0 2 red_bed[occupied=false]; > use block 0 0 2; @ slept_in_bed 1",
        "setblock 0 0 2 stone; > mine 0 0 2; ? unless entity @e[type=item]; = mined:stone 0",
        "setblock 0 0 2 iron_ore; hold wooden_pickaxe; > mine 0 0 2; ? unless entity @e[type=item]"
        "; = used:wooden_pickaxe 1",
        "setblock 0 0 2 diamond_ore; hold iron_pickaxe; > mine 0 0 2; ? entity @e[nbt={Item:{id:'minecraft:diamond'}}]"
        "; ? entity @e[type=experience_orb]; = mined:diamond_ore 1; @ item_durability_changed 1",
        "setblock 0 0 2 torch; hold iron_axe; > mine 0 0 2; = used:iron_axe 1; @ item_durability_changed 0",
        "setblock 0 0 2 bedrock; ! mine 0 0 2 => outside creative; gamemode creative; > mine 0 0 2"
        "; ! mine 0 0 2 => no block",
        f"gamemode creative; hold oak_door; {ON_GROUND}; > mine 0 1 2; ? block 0 0 2 air"
        f"; ? unless entity @e[type=item]",
    ],
)  # fmt: skip
def test_in_every_era(version, script):
    triggers = ("item_used_on_block", "started_riding", "item_durability_changed", "summoned_entity", "slept_in_bed")
    Game(version, **{name: {} for name in triggers}).play(script)


@pytest.mark.parametrize(
    ("version", "script"),
    [
        ("26.2", "hold stone[can_place_on={blocks:grass_block}]; gamemode adventure; > use block 0 -1 2"),
        ("1.20.4", "hold stick{CanDestroy:['#dirt']}; gamemode adventure; > mine 0 -1 2"),
        ("26.2", "setblock 0 0 2 chest{lock:{items:egg}}; ! use block 0 0 2 => locked; hold egg; > use block 0 0 2"),
        ("26.2",
         "hold golden_axe[damage=31]; > mine 0 -1 2; = broken:golden_axe 1; ? unless data entity @s SelectedItem"),
        ("26.2",
         f"hold pig_spawn_egg[entity_data={{id:marker,Tags:[a]}}]; {ON_GROUND}; ? entity @e[type=marker,tag=a]"),
        ("1.20.4",
         f"hold pig_spawn_egg{{EntityTag:{{id:marker,Tags:[a]}}}}; {ON_GROUND}; ? entity @e[type=marker,tag=a]"),
        ("26.2", "setblock 0 0 2 oak_sign[rotation=8]{front_text:{messages:[{text:a,click_event:{action:run_command,"
         "command:'setblock ~ ~1 ~ dirt'}},{text:b},{text:c},{text:d}]}}; > use block 0 0 2; ? block 0 1 2 dirt"),
        ("1.20.4", """setblock 0 0 2 oak_sign{back_text:{messages:['{"text":"a","clickEvent":{"action":"run_command","""
         """"value":"/tag @s add a"}}','""','""','""']}}; > use block 0 0 2; ? entity @s[tag=a]"""),
    ],
)  # fmt: skip
def test_what_the_data_of_an_item_or_a_block_does(version, script):
    Game(version).play(script)


def test_opening_a_chest_rolls_its_loot_for_the_player():
    is_steve = {"condition": "entity_properties", "entity": "this", "predicate": {}}
    table = {"pools": [{"rolls": 1, "conditions": [is_steve], "entries": [{"type": "item", "name": "egg"}]}]}
    game = Game(resources={"loot_table/t:eggs": table}, player_generates_container_loot={"loot_table": "t:eggs"})
    game.play("setblock 0 0 2 chest{LootTable:'t:eggs'}; > use block 0 0 2; ? data block 0 0 2 Items[0]")
    game.play("> use block 0 0 2; @ player_generates_container_loot 1; = custom:open_chest 2")


def test_a_block_that_takes_the_click_fires_its_own_trigger():
    game = Game(default_block_use={}, any_block_use={}, item_used_on_block={})
    game.play("setblock 0 0 2 lever[face=floor]; hold stone; > use block 0 0 2")
    game.play("@ default_block_use 1; @ any_block_use 1; @ item_used_on_block 0; > sneak true; > use block 0 0 2")
    game.play("@ default_block_use 1; @ any_block_use 2; @ item_used_on_block 1; ? block 0 1 2 stone")


def test_the_lore_that_a_mined_block_drops_with_is_written_in_the_games_order():
    lore = {"function": "set_lore", "lore": [{"color": "gray", "italic": False, "extra": ["b"], "text": "a"}]}
    table = {"pools": [{"rolls": 1, "entries": [{"type": "item", "name": "egg", "functions": [lore]}]}]}
    game = Game("1.20.4", resources={"loot_table/minecraft:blocks/grass_block": table}).play("> mine 0 -1 2")
    written = game.snbt("entity @e[type=item,limit=1] Item.tag.display.Lore[0]")
    assert '{"text":"a","extra":["b"],"italic":false,"color":"gray"}' in written


def test_a_player_who_works_a_crafter_sees_what_it_makes():
    game = Game(crafter_recipe_crafted={"recipe_id": "oak_planks"})
    game.play("setblock 0 0 2 crafter{Items:[{Slot:0b,id:oak_log}]}; setblock 0 1 2 lever[face=floor]")
    game.play("> use block 0 1 2; + 5; @ crafter_recipe_crafted 1")
