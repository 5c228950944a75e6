"""What the cases in cases/blocks.json cannot say: warnings, rest, checkpoints, and that shortcuts change nothing."""

from random import Random

import pytest

from mcf_lang.game import VERSIONS, load_game
from serve_engine.errors import LimitExceeded
from serve_engine.rules.blocks import editing
from serve_engine.rules.blocks.behaviours.kinds import BEHAVIOURS
from serve_engine.rules.blocks.changes import level_of, press
from serve_engine.rules.blocks.region import Region
from support.engine import World

OVERWORLD = "minecraft:overworld"


def blocks_of(world):
    level = level_of(world.sim, OVERWORLD)
    return {pos: str(level.get(pos)) for pos in Region((-2, -2, -2), (9, 9, 9)).positions()}


@pytest.mark.parametrize(
    ("commands", "said"),
    [
        ("setblock 8 0 8 water", "Liquids do not flow"),
        ("fill 6 -1 6 9 -1 9 water\nsetblock 5 -1 7 air", "Liquids do not flow"),
        ("setblock 8 0 8 oak_fence[waterlogged=true]", "Liquids do not flow"),
        ("fill 4 0 8 8 0 8 redstone_wire\nsetblock 3 0 8 redstone_block", "Redstone circuits"),
        ("setblock 8 0 8 repeater[facing=west]\nsetblock 7 0 8 redstone_block", "Redstone circuits"),
        ("setblock 8 0 8 comparator\nsetblock 8 0 7 chest\nitem replace block 8 0 7 container.0 with egg", "circuits"),
        ("setblock 8 0 8 fire", "Fire neither spreads"),
        ('setblock 8 0 8 spawner{SpawnData:{entity:{id:"pig"}}}', "Spawners"),
    ],
)
def test_what_is_left_out_is_said_once(commands, said):
    world = World()
    for _ in range(2):
        world.run(commands)
        world.tick(40)
    assert [said in warning for warning in world.warnings] == [True]


@pytest.mark.parametrize(
    "commands",
    [
        "fill 5 0 5 9 3 9 water\nfill 4 0 4 10 3 10 glass keep",
        "fill 5 -1 5 9 -1 9 lava",
        "fill 4 0 8 8 0 8 redstone_wire\nsetblock 9 0 8 repeater\nsetblock 3 0 8 lever[face=floor]",
        "setblock 8 -1 8 netherrack\nsetblock 8 0 8 fire",
        "setblock 8 0 8 observer\nsetblock 9 0 8 jukebox\nsetblock 7 0 8 daylight_detector",
    ],
)
def test_an_ordinary_build_gets_no_warning(commands):
    world = World()
    world.run(commands)
    world.tick(60)
    assert world.warnings == []


@pytest.mark.parametrize(("button", "ticks"), [("stone_button", 20), ("oak_button", 30)])
def test_a_button_powers_through_its_block_for_its_time(button, ticks):
    world = World()
    world.run(f"setblock 8 0 8 stone\nsetblock 8 0 9 iron_trapdoor\nsetblock 8 0 7 {button}[facing=north]")
    assert press(world.sim, OVERWORLD, (8, 0, 7)) and not press(world.sim, OVERWORLD, (8, 0, 9))
    world.tick(ticks - 1)
    assert world.result("execute if block 8 0 9 iron_trapdoor[open=true]")
    world.tick()
    assert world.result("execute if block 8 0 9 iron_trapdoor[open=false]")


FACTORY = """setblock 0 0 0 chest
setblock 0 1 0 hopper
setblock 0 2 0 furnace
setblock 0 3 0 hopper{Items:[{Slot:0b,id:"sand",count:2}]}
setblock 1 2 0 hopper[facing=west]{Items:[{Slot:0b,id:"oak_log",count:2}]}
setblock 4 0 0 sticky_piston[facing=up]
setblock 4 1 0 gravel
setblock 5 0 0 redstone_block
setblock 6 0 0 dispenser[facing=up]{Items:[{Slot:0b,id:"stone",count:1},{Slot:1b,id:"dirt",count:1}]}
setblock 7 0 0 stone
setblock 4 6 4 sand
"""


def test_a_checkpoint_restores_machines_at_work_and_they_come_to_rest():
    world = World()
    state = world.engine.world
    world.run(FACTORY)
    world.tick(2)
    checkpoint, runs = state.save(), []
    for _ in range(2):
        world.tick(700)
        runs.append((blocks_of(world), dict(state.block_entities), [entity.state() for entity in state.entities]))
        assert world.result("execute if items block 0 0 0 container.0 glass") == 2
        assert not (state.busy_blocks or state.block_ticks or state.piston_moves)
        state.restore(checkpoint)
    assert runs[0] == runs[1]


CLUTTER = [
    "stone", "air", "air", "air", "oak_fence", "glass_pane", "torch", "poppy", "rail", "sand", "water", "lava", "snow",
    "grass_block", "redstone_block", "oak_log", "redstone_lamp", "oak_leaves[persistent=true]", "cobblestone_wall",
    "oak_stairs", "red_concrete_powder", "ladder",
]  # fmt: skip


@pytest.mark.parametrize("seed", range(66))
def test_a_large_fill_ends_as_it_would_block_by_block(seed, monkeypatch):
    random = Random(seed)
    spots = [" ".join(str(random.randrange(7)) for _ in "xyz") for _ in range(60)]
    commands = [f"setblock {spot} {random.choice(CLUTTER)}" for spot in spots]
    mode = random.choice(["", "", " keep", " replace stone", " hollow"])
    outcomes = []
    for few in (0, 10**9):
        monkeypatch.setattr(editing, "_FEW", few)
        world = World(player=None)
        world.run("\n".join(commands))
        last = world.run(f"fill 1 1 1 5 5 5 {CLUTTER[seed % len(CLUTTER)]}{mode}")[-1]
        world.tick(2)
        outcomes.append((last.result, blocks_of(world), sorted(entity.type for entity in world.engine.world.entities)))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("seed", range(12))
def test_walls_end_as_they_would_block_by_block(seed, monkeypatch):
    random = Random(seed)
    around = [f"{random.randrange(7)} 6 {random.randrange(7)}" for _ in range(8)]
    around += [f"{random.choice([0, 6])} {random.randrange(7)} {random.randrange(7)}" for _ in range(12)]
    commands = [f"setblock {spot} {random.choice(['stone', 'torch', 'brick_wall', 'glass_pane'])}" for spot in around]
    fills = [f"fill 1 1 1 5 5 {random.choice([1, 2, 5])} cobblestone_wall" for _ in range(1 + seed % 2)]
    outcomes = []
    for few in (0, 10**9):
        monkeypatch.setattr(editing, "_FEW", few)
        world = World(player=None)
        outcomes.append(([it.result for it in world.run("\n".join(commands + fills))], blocks_of(world)))
    assert outcomes[0] == outcomes[1]


LAYERS = ["wheat", "poppy", "torch", "red_carpet", "snow", "oak_stairs", "redstone_lamp", "water", "lava"]
LAYERS += ["farmland", "oak_trapdoor"]


@pytest.mark.parametrize("seed", range(66))
@pytest.mark.parametrize("cleared", [False, True])
def test_a_layer_ends_as_it_would_block_by_block(seed, cleared, monkeypatch):
    random, block = Random(seed), LAYERS[seed % len(LAYERS)]
    spots = [
        f"{random.randrange(7)} {random.randrange(-1, 2)} {random.randrange(7)}" for _ in range(seed // len(LAYERS) * 2)
    ]
    commands = ["fill 0 -1 0 6 -1 6 farmland"] * (block == "wheat") + ["fill 0 0 0 6 0 6 stone"] * (seed == 43)
    commands += [f"setblock {spot} {random.choice([*CLUTTER, 'oak_stairs[facing=east]'])}" for spot in spots]
    commands.append(f"fill 1 0 1 5 0 5 {block}{random.choice(['', '', ' keep'])}")
    commands += [f"fill 1 0 1 5 {random.randrange(2)} 5 {random.choice(['air', 'stone', 'water'])}"] * cleared
    outcomes = []
    for few in (0, 10**9):
        monkeypatch.setattr(editing, "_FEW", few)
        world = World(player=None)
        last = world.run("\n".join(commands))[-1]
        world.tick(31)
        types = sorted(entity.type for entity in world.engine.world.entities)
        outcomes.append((last.result, blocks_of(world), types, set(world.engine.world.left_out)))
    assert outcomes[0] == outcomes[1]


@pytest.mark.parametrize("block", [block for block in LAYERS if block != "snow"])
def test_a_layer_is_written_and_cleared_at_once(block, monkeypatch):
    world = World(player=None)
    world.run("fill 0 -1 0 40 -1 40 farmland" if block == "wheat" else "say ready")
    monkeypatch.delattr(editing.Placement, "put")
    assert world.result(f"fill 0 0 0 40 0 40 {block}") == 41 * 41
    assert world.result("fill 0 0 0 40 3 40 air") == 41 * 41


def test_a_pool_that_gets_its_walls_in_time_is_silent():
    for walls, said in (("stone", 0), ("air", 1)):
        world = World(player=None)
        world.run(f"fill 1 0 1 5 0 5 water\nfill 0 0 0 6 0 6 {walls} keep")
        world.tick(10)
        assert sum("do not flow" in warning for warning in world.warnings) == said


@pytest.mark.parametrize("version", [VERSIONS[0], VERSIONS[-1]])
def test_every_block_can_be_placed_powered_and_broken(version):
    world = World(version, player=None)
    world.run("forceload add 0 0 15 15")
    empty = world.engine.world.save()
    for id in world.engine.game.blocks:
        world.run(f"setblock 8 0 8 {id}\nsetblock 9 0 8 {id}\nsetblock 8 1 8 redstone_block")
        world.tick(2)
        assert world.result("fill 8 0 8 9 1 8 stone destroy")
        world.engine.world.restore(empty)


def test_every_behaviour_is_for_a_block_that_exists():
    world = World(VERSIONS[-1])
    level = level_of(world.sim, OVERWORLD)
    materials = [level.materials[level.palette.state(id)] for id in load_game(VERSIONS[-1]).blocks]
    assert set(BEHAVIOURS) - {name for material in materials for name in (material.name, material.kind)} == set()


@pytest.mark.parametrize("version", [VERSIONS[0], "1.21.4", VERSIONS[-1]])
@pytest.mark.parametrize(
    "block",
    [
        'moving_piston{blockState:{Name:"nothing"},progress:1f}',
        'moving_piston{blockState:{Name:"oak_fence",Properties:{east:"maybe"}},extending:1b}',
        "spawner{SpawnData:{entity:3},SpawnPotentials:[1]}",
        'dispenser{LootTable:"chests/jungle_temple_dispenser"}',
        'dispenser{Items:[{id:"pig_spawn_egg",Count:1b,tag:{EntityTag:{id:"nothing"}}}]}',
        'hopper{LootTable:"d:none"}',
        'brewing_stand{Fuel:1b,Items:[{id:"potion",Count:1b,tag:{Potion:[]}},{Slot:3b,id:"sugar",Count:1b}]}',
        'lectern{Book:{id:"written_book",Count:1b,tag:{pages:[1]}}}',
        'structure_block{mode:"LOAD",name:"No such",rotation:3}',
        'furnace{RecipesUsed:{"No such":"x"},CookTime:-5s,BurnTime:-1s}',
        "campfire{CookingTimes:[I;1]}",
    ],
)
def test_odd_data_does_not_stop_a_tick(version, block):
    world = World(version)
    world.run(f"setblock 8 0 8 {block}\nsetblock 8 1 8 redstone_block")
    world.tick(5)
    assert world.result("setblock 8 0 8 stone destroy") == 1


def test_a_fill_with_too_many_updates_is_refused_before_it_begins(monkeypatch):
    monkeypatch.setattr(editing, "MAX_UPDATED_BLOCKS", 100)
    world = World()
    with pytest.raises(LimitExceeded, match="at most 100 blocks"):
        world.run("fill 0 0 0 9 9 9 torch")
    assert world.result("execute if block 0 0 0 air") == 1


def test_a_fill_of_whole_sections_counts_and_clears_what_they_held():
    world = World()
    world.run("setblock 3 5 3 chest\nsetblock 20 20 20 stone\nsetblock 20 4 20 dirt")
    assert world.result("fill 0 0 0 31 31 31 stone") == 32**3 - 1
    assert not world.engine.world.block_entities
    assert world.result("fill 0 0 0 31 31 31 dirt replace stone") == 32**3


def test_an_observer_gives_a_pulse_of_two_ticks():
    world, seen = World(), []
    world.run("setblock 8 0 8 observer[facing=north]\nsetblock 8 0 9 stone\nsetblock 8 0 10 iron_trapdoor")
    world.tick(10)
    world.run("setblock 8 0 7 dirt")
    for _ in range(5):
        world.tick()
        seen.append(
            not world.fails("execute if block 8 0 8 observer[powered=true] if block 8 0 10 iron_trapdoor[open=true]")
        )
    assert seen == [False, True, True, False, False]
    assert not world.warnings


def test_a_dispenser_uses_items_as_a_hand_does():
    world = World()
    world.run("setblock 8 0 8 dispenser\nitem replace block 8 0 8 container.0 with flint_and_steel[unbreakable={}]")
    world.run("setblock 8 0 10 dispenser[facing=south]\nitem replace block 8 0 10 container.0 with stray_spawn_egg")
    world.run("setblock 8 0 9 redstone_block")
    world.tick(5)
    assert world.result("execute if block 8 0 7 fire if items block 8 0 8 container.0 *[damage=0]")
    assert world.result("execute if items entity @n[type=stray] weapon bow")
