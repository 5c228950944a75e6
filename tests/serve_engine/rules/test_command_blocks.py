import json

import pytest

from support.engine import World


def counters(*blocks):
    world = World()
    world.run("scoreboard objectives add v dummy")
    for x, (block, command) in enumerate(blocks):
        world.run(f'setblock {x} 0 0 {block}{{auto:1b,Command:"{command}"}}')
    return world


def test_an_impulse_block_runs_once_for_each_activation():
    world = counters(("command_block", "/scoreboard players add #a v 1"))
    assert world.score("#a", "v") is None
    world.tick(3)
    assert world.score("#a", "v") == 1
    world.run("data merge block 0 0 0 {auto:0b}\ndata merge block 0 0 0 {auto:1b}")
    world.tick(3)
    assert world.score("#a", "v") == 2


def test_a_repeating_block_drives_its_chain_until_it_is_removed():
    world = counters(
        ("repeating_command_block[facing=east]", "scoreboard players add #a v 1"),
        ("chain_command_block[facing=east]", "execute if score #a v matches 3.."),
        ("chain_command_block[facing=east,conditional=true]", "scoreboard players add #b v 1"),
    )
    world.tick(25)
    assert world.snbt("block 0 0 0 LastOutput.text") == '"[00:00:01] "'
    world.run("setblock 0 0 0 air")
    world.tick(5)
    assert (world.score("#a", "v"), world.score("#b", "v")) == (25, 23)


def output_of(command, setup="", version="26.2"):
    world = World(version)
    world.run(f"{setup}\nsetblock 0 5 0 command_block{{auto:1b,Command:{json.dumps(command)}}}")
    world.tick()
    return world, world.sim.world.block_entities["minecraft:overworld", (0, 5, 0)].get("LastOutput")


def test_a_list_of_tags_is_laid_out_to_the_character():
    setup = """summon marker 0 0 0 {Tags:[b,a],UUID:[I;0,0,0,1],CustomName:'"m"'}"""
    assert output_of("tag @e[type=marker] list", setup, "1.20.4")[1] == (
        '{"text":"[00:00:00] ","extra":[{"translate":"commands.tag.list.single.success","with":[{"text":"m",'
        '"hoverEvent":{"contents":{"type":"minecraft:marker","id":[0,0,0,1],"name":"m"},"action":"show_entity"},'
        '"insertion":"00000000-0000-0000-0000-000000000001"},2,{"text":"","extra":[{"text":"a","color":"green"},'
        '{"text":", ","color":"gray"},{"text":"b","color":"green"}]}]}]}'
    )


@pytest.mark.parametrize(
    ("command", "key", "place", "argument"),
    [
        ("scoreboard players remove Steve v 2", "scoreboard.players.remove.success.single", 3, 5),
        ("data merge storage a:b {x:1}", "data.storage.modified", 0, "a:b"),
        ("data get entity Steve Health", "data.entity.query", 1, "20.0f"),
        ("setblock 1 2 3 stone", "setblock.success", 2, 3),
        ("list", "list.players", 0, 1),
        ("scoreboard players get Steve v", "scoreboard.players.get.success", 1, 7),
        ("scoreboard players list", "scoreboard.players.list.success", 1, {"text": "Steve", "color": "green"}),
        ("scoreboard objectives list", "scoreboard.objectives.list.success", 0, 1),
        ("team list t", "team.list.members.success", 2, {"text": "Steve", "color": "green"}),
        ("team list", "team.list.teams.success", 0, 1),
        ("attribute Steve max_health get", "attribute.value.get.success", 2, 20.0),
        ("bossbar get a:b max", "bossbar.get.max", 1, 100),
        ("bossbar list", "bossbar.list.bars.some", 0, 1),
        ("tp Steve 1.25 0 2.0", "teleport.success.location.single", 1, "1.250000"),
        ("gamerule pvp", "gamerule.query", 1, "true"),
        ("forceload query", "forceload.added.none", 0, "minecraft:overworld"),
        ("execute if entity @a", "execute.conditional.pass_count", 0, 1),
        ("worldborder get", "worldborder.get", 0, "59999968"),
    ],
)
def test_what_a_query_found_is_an_argument_of_the_games_key(command, key, place, argument):
    setup = "scoreboard objectives add v dummy\nscoreboard players set Steve v 7\nteam add t\nteam join t Steve"
    [said] = output_of(command, f'{setup}\nbossbar add a:b "b"')[1]["extra"]
    assert (said["translate"], said["with"][place]) == (f"commands.{key}", argument)


def test_a_failed_enchant_flattens_a_name():
    world, _ = output_of("enchant @n[type=marker] mending", 'summon marker 0 0 0 {CustomName:["a",{text:"b",bold:1b}]}')
    assert world.snbt("block 0 5 0 LastOutput.extra[0].extra[0].with[0]") == '"ab"'
    assert not world.warnings


def test_reading_an_output_in_our_own_words_says_so():
    world, _ = output_of("give Steve stone")
    assert not world.warnings
    world.run("data get block 0 5 0 LastOutput")
    assert "our own words" in world.warnings[0]


def test_a_chain_in_a_circle_runs_each_block_once_a_tick():
    world, add = counters(), 'auto:1b,Command:"scoreboard players add #a v 1"'
    world.run(
        f"setblock 1 0 0 chain_command_block[facing=east]{{{add}}}\n"
        f"setblock 2 0 0 chain_command_block[facing=west]{{{add}}}\n"
        f"setblock 0 0 0 repeating_command_block[facing=east]{{{add}}}"
    )
    world.tick(2)
    assert world.score("#a", "v") == 6


def test_it_waits_in_a_chunk_that_does_not_tick():
    world = counters(("repeating_command_block", "scoreboard players add #a v 1"))
    for x in (5000, 0):
        world.run(f"tp Steve {x} 0 0")
        world.tick(3)
    assert world.score("#a", "v") == 3


@pytest.mark.parametrize(("facing", "ahead"), [("north", "0 0 -2"), ("west", "-2 0 0"), ("up", "2 0 0")])
def test_a_command_looks_the_way_that_its_block_faces(facing, ahead):
    world = counters((f"command_block[facing={facing}]", "setblock ^ ^ ^2 stone"))
    world.tick()
    assert world.result(f"execute if block {ahead} stone")
