"""A player who leaves and joins again."""

from serve_client import Sandbox
from support.dummies import passes, refusal


def test_a_player_comes_back_as_they_left_and_the_leaving_counts():
    passes(
        """scoreboard objectives add left minecraft.custom:minecraft.leave_game
give @s apple 3
tag @s add red
xp add @s 4 levels
advancement grant @s only d:one
dummy @s sneak true
title @s title "Hi"
dummy @s leave
assert not entity @a
await delay 3
dummy dummy-1 join
assert entity @s[tag=red,level=4,scores={left=1},advancements={d:one=true},distance=..1]
assert items entity @s hotbar.0 apple[count=3]
assert not title Hi
assert run dummy @s sneak true""",
        resources={"advancement/d:one": {"criteria": {"a": {"trigger": "impossible"}}}},
    )


def test_time_away_is_not_play_time():
    played = '{type:"minecraft:custom",stat:"minecraft:play_time",value:5}'
    player = f'{{type_specific:{{type:"player",stats:[{played}]}}}}'
    check = f'{{condition:"entity_properties",entity:"this",predicate:{player}}}'
    passes(
        f"await delay 2\ndummy @s leave\nawait delay 9\ndummy dummy-1 join\nawait delay 3\nassert predicate {check}",
        "1.21.5",
    )


def test_spawn_makes_a_new_player_and_the_dead_stay_dead():
    passes("tag @s add old\ndummy @s leave\ndummy dummy-1 spawn\nassert entity @a[tag=!old]")
    passes(
        "kill @s\ndummy @s leave\ndummy dummy-1 join\nassert not entity @e[type=player]\nassert run dummy @s respawn"
    )
    assert "already in the world" in refusal("dummy dummy-1 join")


def test_a_mount_leaves_with_its_only_player():
    passes("""summon minecart ~.5 ~ ~.5
scoreboard objectives add v dummy
scoreboard players set @n[type=minecart] v 1
ride @s mount @n[type=minecart]
dummy @s leave
assert not entity @e[type=minecart]
dummy dummy-1 join
assert run execute on vehicle if score @s v matches 1""")


def test_a_checkpoint_keeps_those_who_are_away():
    with Sandbox() as sandbox:
        steve = sandbox.player("Steve")
        sandbox.run("tag Steve add first")
        steve.leave()
        sandbox.save_checkpoint("away")
        steve.join()
        sandbox.run("tag Steve add second")
        steve.leave()
        sandbox.restore_checkpoint("away")
        steve.join()
        assert sandbox.run("execute if entity @a[tag=first,tag=!second]").results[0].success


def test_a_player_respawns_beside_the_bed_while_it_is_there():
    passes("""fill ~-3 ~4 ~-3 ~3 ~4 ~3 stone
setblock ~ ~5 ~ red_bed[part=head,facing=north] strict
setblock ~ ~5 ~1 red_bed[part=foot,facing=north] strict
dummy @s use block ~ ~5 ~
kill @s
dummy @s respawn
execute positioned ~.5 ~5 ~.5 run assert entity @s[distance=0.9..1.1]
setblock ~ ~5 ~ air
kill @s
dummy @s respawn
assert chat "bed or charge is gone"
assert not data entity @s respawn""")
