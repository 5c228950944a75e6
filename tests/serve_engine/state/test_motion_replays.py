"""A moving world runs the same from the same seed, and from a checkpoint, whichever entities were asleep."""

from hypothesis import given, settings
from hypothesis import strategies as st

from support.engine import World

THINGS = [
    "item {Item:{id:stone}", "item {Item:{id:stone,count:9}", "experience_orb {Value:1", "pig {", "pig {NoAI:1b",
    "zombie {Fire:30", "chicken {EggLayTime:9", "armor_stand {", "falling_block {", "tnt {fuse:12,explosion_power:2",
    "arrow {crit:1b", "egg {", "wind_charge {", "minecart {", "oak_boat {", "creeper {ignited:1b,ExplosionRadius:1",
    "lightning_bolt {", "horse {Passengers:[{id:villager}]", "item_frame {Facing:1b",
    "cow {Age:-9", "husk {active_effects:[{id:levitation,duration:9},{id:speed,duration:30}]", "slime {Size:1",
]  # fmt: skip
BLOCKS = ["air", "stone", "water", "lava", "slime_block", "cobweb", "rail", "powder_snow", "magma_block", "ice"]
near, speeds = st.integers(0, 30).map(lambda tenths: tenths / 10), st.sampled_from([0.0, 0.0, 0.3, -0.5])


@st.composite
def steps(draw):
    place = f"{draw(near)} {draw(near)} {draw(near)}"
    name, nbt = draw(st.sampled_from(THINGS)).split(" ")
    summon = f"summon {name} {place} {{Motion:{[draw(speeds) for _ in 'xyz']},{nbt[1:]}}}"
    x, y, z = (draw(st.integers(-1, 2)) for _ in "xyz")
    edit = f"fill {x} {y} {z} {x + 1} {y} {z + 1} {draw(st.sampled_from(BLOCKS))}"
    return draw(st.sampled_from([summon, summon, summon, edit, f"tp @e[limit=1,sort=random] {place}", 3, 25]))


def play(world, script):
    for step in [*script, 20]:
        world.tick(step) if isinstance(step, int) else world.run(step)
    state = world.sim.world
    blocks = [(pos, str(block)) for pos, block in state.blocks["minecraft:overworld"]]
    return [entity.state() for entity in state.entities], sorted(blocks), state.random.getstate()


@settings(max_examples=40, deadline=None)
@given(st.lists(steps(), min_size=4, max_size=12), st.lists(steps(), max_size=6))
def test_a_run_repeats(before, after):
    world, twin = World(), World()
    assert play(world, before) == play(twin, before)
    checkpoint = world.sim.world.save()
    outcome = play(world, after)
    assert play(twin, after) == outcome
    world.sim.world.restore(checkpoint)
    assert play(world, after) == outcome
