"""Leads, the border and burnout, and the line that is said in place of what mobs, hives and jukeboxes would do."""

import pytest

from serve_engine.rules.physics import motion
from support.engine import World

SWORD = 'summon item 8 0 8 {Item:{id:"iron_sword"}}'
HIVE = 'setblock 8 0 8 beehive{bees:[{entity_data:{id:"bee"},min_ticks_in_hive:30,ticks_in_hive:0}]}'
LED = "summon pig 8 0 8 {UUID:[I;1,1,1,1]}\nsummon cow 10 0 8 {%s:{UUID:[I;1,1,1,1]}}"


def crafter(*items):
    held = ",".join(f'{{Slot:{slot}b,id:"{item}"}}' for slot, item in enumerate(items))
    return f"setblock 8 0 8 crafter{{Items:[{held}]}}\nsetblock 8 1 8 redstone_block"


@pytest.mark.parametrize(
    ("setup", "ticks", "said"),
    [
        ("summon zombie 140 0 0", 1, "despawn"),
        ("summon husk 50 0 0", 640, "despawn"),
        ("summon husk 50 0 0", 500, None),
        ("summon husk 8 0 0", 640, None),
        ("summon zombie 140 0 0 {PersistenceRequired:1b}\nsummon pig 140 0 9", 40, None),
        (f"summon zombie 8 0 8 {{CanPickUpLoot:1b}}\n{SWORD}", 1, "pick nothing up"),
        (f"summon zombie 8 0 8\nsummon villager 8 0 9 {{CanPickUpLoot:1b}}\n{SWORD}", 40, None),
        ("summon zombie 8 0 8\nexecute as @e[type=zombie] on target run say found", 1, "no target"),
        ("summon zombie 8 0 8 {NoAI:1b}\nsummon pig 4 0 4\nexecute as @e on target run say found", 1, None),
        ("summon oak_boat 8 0 8\nsummon pig 8.7 0 8", 20, "Boats"),
        ('summon spawner_minecart 3 0 3 {SpawnData:{entity:{id:"pig"}}}', 1, "Spawners"),
        ('setblock 3 0 3 trial_spawner{spawn_data:{entity:{id:"pig"}}}', 1, "Spawners"),
        ("summon spawner_minecart 3 0 3\nsetblock 6 0 3 trial_spawner\nsummon oak_boat 8 0 8", 20, None),
        ("setblock 3 0 3 sniffer_egg", 20, "would grow"),
        (HIVE, 33, "Bees"),
        (HIVE, 25, None),
        ("setblock 8 0 8 jukebox\nitem replace block 8 0 8 container.0 with music_disc_cat", 1, "Jukeboxes"),
        ("setblock 8 0 8 jukebox\nsetblock 9 0 8 beehive", 5, None),
        (crafter("red_dye", "gunpowder"), 6, "special recipes"),
        (crafter("iron_sword", "iron_sword"), 6, "special recipes"),
        (crafter("dirt", "dirt"), 6, None),
        (LED % "leash", 40, None),
        (LED % "leash" + "\ntp @e[type=pig] 2 0 8", 2, "do not pull"),
        ("worldborder set 20\nsummon snowball 8 5 0 {Motion:[1d,0d,0d]}", 5, "world border"),
    ],
)
def test_it_is_said_once_and_only_when_it_would_matter(setup, ticks, said):
    world = World()
    world.run(setup)
    world.tick(ticks)
    assert [said in warning for warning in world.warnings] == [True] if said else not world.warnings


@pytest.mark.parametrize(("version", "key"), [("1.20.4", "Leash"), ("26.2", "leash")])
@pytest.mark.parametrize("cause", ["tp @e[type=pig] 30 0 8", "kill @e[type=pig]"])
def test_a_lead_snaps(version, key, cause):
    world = World(version)
    world.run(LED % key)
    world.tick(10)
    assert world.snbt(f"entity @e[type=cow,limit=1] {key}")
    world.run(cause)
    world.tick(2)
    assert world.snbt(f"entity @e[type=cow,limit=1] {key}") is None
    assert world.result('execute if entity @e[nbt={Item:{id:"minecraft:lead"}}]') == 1


def test_a_lead_on_a_fence_holds_as_long_as_its_knot():
    for version, lead in (("1.20.4", "Leash:{X:8,Y:0,Z:8}"), ("26.2", "leash:[I;8,0,8]")):
        world = World(version)
        world.run(f"setblock 8 0 8 oak_fence\nsummon cow 10 0 8 {{{lead}}}")
        world.tick(120)
        assert world.fails("execute if entity @e[type=item]") and not world.warnings
        assert world.result("execute as @e[type=cow] on leasher if entity @s[type=leash_knot]") == 1
        world.run("kill @e[type=leash_knot]")
        world.tick(2)
        assert world.result("execute if entity @e[type=item] unless entity @e[type=leash_knot]") == 1


@pytest.mark.parametrize("head", ["setblock 8 2 8 carved_pumpkin", "fill 8 2 8 14 2 8 jack_o_lantern"])
def test_a_command_can_finish_a_golem(head):
    world = World()
    world.run(f"fill 8 0 8 8 1 8 snow_block\n{head}")
    assert world.result("execute if block 8 0 8 air if block 8 2 8 air if entity @e[type=snow_golem]") == 1


@pytest.mark.parametrize(("start", "motion", "end"), [(8, 2, range(954, 956)), (14, -2, range(700, 950))])
def test_the_border_holds_only_what_is_inside(start, motion, end):
    world = World()
    world.run(f"worldborder set 20\nsummon pig {start} 0 0 {{Motion:[{motion}d,0d,0d]}}")
    world.tick(20)
    assert world.result("data get entity @n[type=pig] Pos[0] 100") in end


@pytest.mark.parametrize(("blinks", "burns_out"), [(7, False), (8, True)])
def test_a_torch_burns_out_and_recovers(blinks, burns_out):
    world = World()
    world.run("setblock 8 0 8 stone\nsetblock 8 1 8 redstone_torch")
    for _ in range(blinks):
        for block in ("redstone_block", "stone"):
            world.run(f"setblock 8 0 8 {block}")
            world.tick(3)
    assert bool(world.fails("execute if block 8 1 8 redstone_torch[lit=true]")) == burns_out
    world.tick(160)
    assert world.result("execute if block 8 1 8 redstone_torch[lit=true]")


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
def test_a_teleported_mob_ends_as_if_each_step_were_worked_out(version, monkeypatch):
    mobs = ["pig", "zombie", "bat", "cod", "armor_stand", "chicken", "enderman", "slime"]
    kinds = [(mob, nbt) for mob in mobs for nbt in ("{}", "{NoAI:1b}", "{NoGravity:1b}")]
    runs = []
    for _ in range(2):
        world = World(version, player=None)
        world.run("fill 2 0 0 2 0 80 fire strict" if version == "26.2" else "fill 2 0 0 2 0 80 cobweb")
        world.run("fill 4 0 0 4 1 80 stone\nfill 6 0 0 6 0 80 water\nfill 7 -1 0 7 -1 80 magma_block")
        world.run("\n".join(f"summon {mob} -1 0 {3 * row} {nbt}" for row, (mob, nbt) in enumerate(kinds)))
        runs.append(states := [])
        for _ in range(45):
            world.run("execute as @e[type=!item] at @s run tp @s ~0.2 0 ~")
            world.tick(1)
            states.append([entity.state() for entity in world.engine.world.entities])
        monkeypatch.setattr(motion, "repeat_step", lambda *_: None)
    assert runs[0] == runs[1]
