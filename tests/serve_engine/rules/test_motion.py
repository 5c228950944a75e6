"""What moving entities do. The answers are model-labelled, and were not run in the game."""

import pytest

from support.engine import World

STONE = "Item:{id:stone,count:1,Count:1b}"
PIG = "summon pig 8.5 0 8.5 {NoAI:1b}"
OWNED = "data modify entity @e[tag=p,limit=1] Owner set from entity Steve UUID"
POISON = "Item:{id:splash_potion,components:{potion_contents:{potion:poison}}}"
RAILS = "fill 4 0 8 30 0 8 rail[shape=east_west]"
POOL = "fill 6 -3 6 10 -1 10 water"


def played(lines, ticks, version="26.2", **options):
    world = World(version, **options)
    assert [result.error for result in world.run(lines) if not result.success] == []
    world.tick(ticks)
    return world


def first(world, type):
    return next(iter(world.sim.world.entities.by_type.get(f"minecraft:{type}")))


# Lines, ticks, then a type with the x and y at which it must be.
PLACES = {
    "an item lies on a slab": (f"setblock 8 0 8 oak_slab\nsummon item 8 3 8 {{{STONE}}}", 40, "item", 8.5, 0.5),
    "a fence is taller than its block": ("setblock 8 0 8 oak_fence\nsummon pig 8 3 8", 40, "pig", 8.5, 1.5),
    "a wall stops": ("fill 10 0 8 10 2 8 stone\nsummon pig 8 0 8 {Motion:[3d,0d,0d]}", 9, "pig", 9.55, 0),
    "a slab is stepped onto": (
        "fill 9 0 8 14 0 8 oak_slab\nsetblock 10 1 8 stone\nsummon pig 8 0 8 {OnGround:1b,Motion:[2d,-0.1d,0d]}",
        20, "pig", 9.55, 0.5,
    ),
    "a long diagonal step": ("summon armor_stand 8 5 8 {Motion:[9d,-9d,9d]}", 1, "armor_stand", 17.5, 0),
    "NoAI hangs": ("summon pig 8 5 8 {NoAI:1b,Motion:[1d,0d,0d]}", 9, "pig", 8.5, 5),
    "NoGravity drifts": ("summon pig 8 5 8 {NoGravity:1b,Motion:[1d,0d,0d]}", 2, "pig", 10.41, 5),
    "a stand without gravity ignores Motion": (
        "summon armor_stand 8 5 8 {NoGravity:1b,Motion:[1d,0d,0d]}", 9, "armor_stand", 8.5, 5,
    ),
    "a marker stand hangs": ("summon armor_stand 8 5 8 {Marker:1b}", 9, "armor_stand", 8.5, 5),
    "a marker ignores Motion": ("summon marker 8 5 8 {Motion:[1d,0d,0d]}", 9, "marker", 8.5, 5),
    "a ghast hovers": ("summon ghast 8 5 8", 20, "ghast", 8.5, 5),
    "a fish hangs in water": (f"{POOL}\nsummon cod 8 -2 8", 20, "cod", 8.5, -2),
    "a zombie sinks": (f"{POOL}\nsummon zombie 8 -1 8", 150, "zombie", 8.5, -3),
    "no gravity by attribute": ("tp Steve 8 5 8\nattribute Steve gravity base set 0", 9, "player", 8.5, 5),
    "a spectator hangs": ("gamemode spectator Steve\ntp Steve 8 5 8", 9, "player", 8.5, 5),
    "a rider falls with its vehicle": ("summon armor_stand 8 5 8 {Passengers:[{id:marker}]}", 40, "marker", 8.5, 1.975),
    "an arrow sticks in a wall": (
        "fill 12 0 8 12 3 8 stone\nsummon arrow 8 2 8 {NoGravity:1b,Motion:[1d,0d,0d]}", 20, "arrow", 11.95, 2,
    ),
    "an unpowered rail brakes": (
        "fill 8 0 8 12 0 8 powered_rail[shape=east_west]\nsummon minecart 8 0 8 {Motion:[0.02d,0d,0d]}",
        20, "minecart", 8.5, 0.0625,
    ),
    "a cart's top speed": (f"{RAILS}\nsummon minecart 8 0 8 {{Motion:[2d,0d,0d]}}", 10, "minecart", 12.5, 0.0625),
    "a cart takes a curve": (
        "fill 4 0 8 9 0 8 rail[shape=east_west] strict\nsetblock 10 0 8 rail[shape=south_west] strict\n"
        "fill 10 0 9 10 0 40 rail strict\nsummon minecart 8 0 8 {Motion:[0.4d,0d,0d]}", 30, "minecart", 10.5, 0.0625,
    ),
}  # fmt: skip


@pytest.mark.parametrize(("lines", "ticks", "type", "x", "y"), PLACES.values(), ids=PLACES)
def test_where_it_ends_up(lines, ticks, type, x, y):
    assert first(played(lines, ticks), type).pos[:2] == pytest.approx((x, y), abs=1e-5)


# Lines, ticks, and the health of the pig.
HEALTHS = {
    "a fall of three is safe": ("summon pig 8 3 8", 40, 10),
    "a fall of seven": ("summon pig 8 7 8", 40, 6),
    "hay cushions": ("setblock 8 -1 8 hay_block\nsummon pig 8 13 8", 40, 8),
    "slime bounces": ("setblock 8 -1 8 slime_block\nsummon pig 8 13 8", 200, 10),
    "water breaks a fall": (f"{POOL}\nsummon pig 8 40 8", 600, 10),
    "a web breaks a fall": ("setblock 8 0 8 cobweb\nsetblock 8 1 8 cobweb\nsummon pig 8 13 8", 600, 10),
    "slow falling": ("summon pig 8 13 8\neffect give @e slow_falling 60", 200, 10),
    "a safe distance": ("summon pig 8 7 8 {attributes:[{id:safe_fall_distance,base:6}]}", 40, 9),
    "magma": ("setblock 8 -1 8 magma_block\nsummon pig 8 0 8", 25, 7),
    "a cactus": ("setblock 8 -1 8 sand\nsetblock 8 0 8 cactus\nsummon pig 8 1 8", 9, 9),
    "a campfire": ("setblock 8 0 8 soul_campfire\nsummon pig 8 0.5 8", 9, 8),
    "lava": (f"setblock 8 0 8 lava\n{PIG}", 5, 6),
    "fire": (f"setblock 8 0 8 fire\n{PIG}", 5, 9),
    "drowning": ("fill 8 0 8 8 1 8 water\nsummon pig 8 0 8 {NoAI:1b,Air:0s}", 45, 6),
    "freezing": (f"setblock 8 0 8 powder_snow\n{PIG}", 165, 9),
    "glass does not suffocate": (f"setblock 8 0 8 glass\n{PIG}", 5, 10),
    "an arrow wounds by its speed": (f"{PIG}\nsummon arrow 5 0.5 8 {{NoGravity:1b,Motion:[2d,0d,0d]}}", 5, 6),
    "a trident": (f"{PIG}\nsummon trident 5 0.5 8 {{Motion:[2d,0d,0d]}}", 20, 2),
    "a small fireball": (f"{PIG}\nsummon small_fireball 5 0.5 8 {{Motion:[1d,0d,0d]}}", 6, 5),
    "an anvil": (
        f"{PIG}\nsummon falling_block 8 3.5 8 {{BlockState:{{Name:anvil}},HurtEntities:1b,FallHurtAmount:2}}", 30, 4,
    ),
    "TNT seven blocks away": (f"{PIG}\nsummon tnt 1.5 0 8.5 {{fuse:1,NoGravity:1b}}", 1, 5.064),
    "a wall shields": (f"{PIG}\nfill 5 0 5 5 3 11 obsidian\nsummon tnt 1.5 0 8.5 {{fuse:1}}", 1, 9),
    "lightning on peaceful": (f"difficulty peaceful\n{PIG}\nsummon lightning_bolt 8 0 8", 4, 5),
    "fangs": (f"{PIG}\nsummon evoker_fangs 8 0 8", 10, 4),
    "a splash of harming": (f"{PIG}\nsummon splash_potion 8 3 8 {{{POISON.replace('poison', 'harming')}}}", 20, 4),
}  # fmt: skip


@pytest.mark.parametrize(("lines", "ticks", "health"), HEALTHS.values(), ids=HEALTHS)
def test_what_hurts(lines, ticks, health):
    assert first(played(lines, ticks), "pig").data["Health"] == pytest.approx(health, abs=0.01)


# Lines, ticks, and the conditions of an `execute` that must then succeed.
OUTCOMES = {
    "items merge": (
        f"summon item 8 0 8 {{{STONE}}}\nsummon item 8.9 0 8 {{{STONE}}}", 40, "if entity @e[nbt={Item:{count:2}}]",
    ),
    "unlike items do not": (
        f"summon item 8 0 8 {{{STONE}}}\nsummon item 8 0 8 {{{STONE},Owner:[I;1,2,3,4]}}", 40,
        "unless entity @e[nbt={Item:{count:2}}]",
    ),
    "an item floats": (f"{POOL}\nsummon item 8 -3 8 {{{STONE}}}", 300, "as @e[type=item] at @s if block ~ ~0.5 ~ air"),
    "an item is squeezed out": (
        f"summon item 8 -0.5 8 {{{STONE}}}", 60, "if entity @e[x=8.5,y=0,z=8.5,distance=..0.01]",
    ),
    "an item burns": (f"setblock 8 0 8 lava\nsummon item 8 0 8 {{{STONE}}}", 5, "unless entity @e[type=item]"),
    "an orb comes to a player": ("summon experience_orb 4 0 0 {Value:3}", 60, "if data entity Steve {XpTotal:3}"),
    "a boat floats": (f"{POOL}\nsummon oak_boat 8 1 8", 200, "if entity @e[x=8.5,y=-0.48,z=8.5,distance=..0.03]"),
    "a falling block breaks on a torch": (
        "setblock 8 0 8 torch\nsummon falling_block 8 3 8", 30, 'if entity @e[nbt={Item:{id:"minecraft:sand"}}]',
    ),
    "a falling block keeps its data": (
        "summon falling_block 8 3 8 {BlockState:{Name:barrel},TileEntityData:{CustomName:a}}", 30,
        "if block 8 0 8 barrel{CustomName:a}",
    ),
    "TNT digs": ("setblock 9 0 8 obsidian\nsummon tnt 8 0 8", 80, "if block 8 -1 8 air if block 9 0 8 obsidian"),
    "TNT in water does not": (f"{POOL}\nsummon tnt 8 -3 8", 80, "if block 5 -3 8 dirt unless entity @e[type=tnt]"),
    "a creeper heeds the rule": (
        "gamerule mob_griefing false\nsummon creeper 8 0 8 {ignited:1b}", 30,
        "if block 8 -1 8 grass_block unless entity @e[type=creeper]",
    ),
    "a blast breaks a stand": (
        "summon armor_stand 9 0 8\nsummon tnt 8 0 8 {fuse:1}", 1, "unless entity @e[type=armor_stand]",
    ),
    "wind lifts": (
        "tp Steve 8 0 8\nsummon wind_charge 9 0.5 8 {Motion:[0d,-1d,0d]}", 4, "at Steve if block ~ ~-0.3 ~ air",
    ),
    "a pearl teleports": (
        f"summon ender_pearl 8 2 8 {{Tags:[p]}}\n{OWNED}", 20,
        "if entity @a[x=8,y=0,z=8,dx=0] unless data entity Steve {Health:20f}",
    ),
    "a bottle gives orbs": ("summon experience_bottle 12 1 12", 9, "if entity @e[type=experience_orb]"),
    "a splash poisons": (
        f"{PIG}\nsummon splash_potion 9.5 1 8 {{{POISON}}}", 9, "if data entity @n[type=pig] active_effects[0]",
    ),
    "a lingering potion leaves a cloud": (
        f"summon lingering_potion 8 1 8 {{{POISON}}}", 9, "if entity @e[type=area_effect_cloud,nbt={Radius:3f}]",
    ),
    "an arrow is picked up": ("summon arrow 1.0 1 0.0 {pickup:1b}", 30, "if items entity Steve container.* arrow"),
    "an arrow's time ends": ("summon arrow 8 1 8 {life:1190}", 30, "unless entity @e[type=arrow]"),
    "water puts out": (f"{POOL}\nsummon pig 8 -1 8 {{Fire:99}}", 1, "if entity @e[type=pig,nbt={Fire:0s}]"),
    "a frame drops off": ("summon item_frame 8 5 8", 101, 'if entity @e[nbt={Item:{id:"minecraft:item_frame"}}]'),
    "a frame on the floor stays": ("summon item_frame 8 0 8 {Facing:1b}", 250, "if entity @e[type=item_frame]"),
    "lightning turns a pig": (f"{PIG}\nsummon lightning_bolt 8 0 8", 1, "if entity @e[type=zombified_piglin]"),
    "a piglin turns": ("summon piglin 8 0 8 {Tags:[a]}", 301, "if entity @e[type=zombified_piglin,tag=a]"),
    "a zombie drowns": (f"{POOL}\nsummon zombie 8 -3 8", 905, "if entity @e[type=drowned]"),
    "a skeleton freezes": ("fill 8 0 8 8 1 8 powder_snow\nsummon skeleton 8 0 8", 445, "if entity @e[type=stray]"),
    "a tadpole grows": (f"{POOL}\nsummon tadpole 8 -2 8 {{Age:23995}}", 5, "if entity @e[type=frog]"),
    "a chicken lays": ("summon chicken 8 0 8 {EggLayTime:3}", 3, 'if entity @e[nbt={Item:{id:"minecraft:egg"}}]'),
    "a bee dies of its sting": ("summon bee 8 2 8 {HasStung:1b}", 1225, "unless entity @e[type=bee]"),
    "gliding needs wings": ("summon pig 8 9 8 {FallFlying:1b}", 1, "if entity @e[type=pig,nbt={FallFlying:0b}]"),
    "a creeper without a fuse": ("summon creeper 8 0 8 {Fuse:0}", 1, "unless entity @e[type=creeper]"),
    "a heap merges as far as it stacks": (
        "summon item 8 0 8 {Item:{id:stone,count:30}}\n" * 3, 40,
        "if entity @e[nbt={Item:{count:60}}] if entity @e[nbt={Item:{count:30}}]",
    ),
    "a fish chokes": ("summon cod 8 0 8 {Air:0}", 25, "if entity @e[type=cod,nbt={Health:1f}]"),
    "mobs push apart": (
        "summon pig 8.4 0 8\nsummon cow 8.6 0 8", 40, "at @n[type=pig] unless entity @e[type=cow,distance=..0.9]",
    ),
    "a cart rolls down a slope": (
        f"{RAILS}\nsetblock 3 0 8 rail[shape=ascending_west] strict\nsummon minecart 3 0.5 8", 40,
        "if entity @e[type=minecart,x=5,y=0,z=8,dx=9]",
    ),
    "a powered rail boosts": (
        f"{RAILS}\nfill 8 0 8 10 0 8 powered_rail[shape=east_west,powered=true] strict\n"
        "summon minecart 8 0 8 {Motion:[0.02d,0d,0d]}", 60, "if entity @e[type=minecart,x=15,y=0,z=8,dx=15]",
    ),
    "beyond the border": ("worldborder set 10\ntp Steve 20 0 0", 1, "if data entity Steve {Health:18f}"),
}  # fmt: skip


@pytest.mark.parametrize(("lines", "ticks", "conditions"), OUTCOMES.values(), ids=OUTCOMES)
def test_what_follows(lines, ticks, conditions):
    assert played(lines, ticks).fails(f"execute {conditions}") is None


# A trigger's conditions, lines and ticks.
TRIGGERS = {
    "target_hit": ({"signal_strength": 15}, f"setblock 8 0 8 target\nsummon arrow 8 3 8 {{Tags:[p]}}\n{OWNED}", 20),
    "fall_from_height": ({"distance": {"y": {"min": 4.5}}}, "tp Steve 0 5 0", 30),
    "levitation": ({"distance": {"y": {"min": 1}}, "duration": {"min": 20}}, "effect give Steve levitation", 40),
    "lightning_strike": (
        {"bystander": {"nbt": "{Tags:[b]}"}}, "summon cow 16 0 8 {Tags:[b]}\nsummon lightning_bolt 8 0 8", 5,
    ),
    "killed_by_arrow": (
        {"unique_entity_types": 1, "victims": [{"nbt": "{NoAI:1b}"}]},
        f"gamerule mob_drops false\n{PIG}\nsummon arrow 8 3 8 {{Tags:[p],damage:99}}\n{OWNED}", 20,
    ),
    "cured_zombie_villager": (
        {"villager": {"nbt": "{NoAI:1b}"}},
        "summon zombie_villager 8 0 8 {NoAI:1b,ConversionTime:3}\n"
        "data modify entity @n[type=zombie_villager] ConversionPlayer set from entity Steve UUID", 5,
    ),
}  # fmt: skip


@pytest.mark.parametrize("trigger", TRIGGERS)
def test_triggers(trigger):
    conditions, lines, ticks = TRIGGERS[trigger]
    criteria = {"criteria": {"it": {"trigger": trigger, "conditions": conditions}}}
    world = played(lines, 1, resources={"advancement/d:it": criteria})
    assert world.fails("execute if entity @a[advancements={d:it=true}]")
    world.tick(ticks)
    assert world.fails("execute if entity @a[advancements={d:it=true}]") is None
    assert world.warnings == []


@pytest.mark.parametrize(("version", "fire"), [("1.20.4", -1), ("1.21.5", -1), ("26.2", 0)])
def test_a_mob_at_rest_costs_nothing_until_its_floor_goes(version, fire):
    world = played("setblock 8 2 8 stone\nsummon pig 8 3 8", 5, version)
    pig, entities = first(world, "pig"), world.sim.world.entities
    assert (pig.data["Motion"], pig.data["OnGround"], pig.data["Fire"]) == ([0, -0.0784000015258789, 0], 1, fire)
    assert not entities.awake
    world.run("setblock 8 2 8 air")
    world.tick(30)
    assert (pig.pos[1], entities.awake) == (0, {})
    world.run("tp @e[type=pig] 8 2 8")
    world.tick(30)
    assert pig.pos[1] == 0


def test_the_void_takes_what_falls_into_it():
    world = played(f"summon item 8 0 8 {{{STONE}}}", 200, ground="void")
    assert world.fails("execute if entity @e")


def test_the_nethers_own_border_hurts():
    world = World()
    world.run("execute in the_nether run worldborder set 2\nexecute in the_nether run tp Steve 30 80 0")
    world.tick()
    assert world.snbt("entity Steve Health") == "16.0f"
