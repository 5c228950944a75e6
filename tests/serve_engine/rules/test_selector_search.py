"""A search, with its indices and what it remembers, finds those who pass each of the selector's steps."""

from random import Random

from mcf_lang.syntax import parse_argument
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.selector_steps import Steps
from serve_engine.rules.selectors import entity_query
from support.engine import World

OPTIONS = [
    "tag=a", "tag=!a", "tag=b", "tag=!b", "tag=", "type=!cow", "type=#skeletons", "type=!#skeletons", "type=pig",
    "scores={v=1}", "nbt={Glowing:1b}", "distance=..30",
]  # fmt: skip
SOMEONE = "@e[type=!player,sort=random,limit=1]"
CHANGES = [
    f"tag {SOMEONE} add a", f"tag {SOMEONE} remove a", f"tag {SOMEONE} add b", f"kill {SOMEONE}",
    f"data merge entity {SOMEONE} {{Tags:[b],Glowing:1b}}", f"scoreboard players set {SOMEONE} v 1",
    f"tp {SOMEONE} 50 0 0", "summon stray 1 0 1 {Tags:[a]}", "summon pig 2 0 1",
]  # fmt: skip


def test_searches_follow_changes_and_restores():
    world, chance = World(), Random(1)
    sim, kinds = world.sim, ["pig", "pig", "cow", "skeleton"] * 7
    world.run("\n".join(f"summon {kind} 0 0 0 {{Tags:[{tag}]}}" for kind in kinds for tag in ("a", "")))
    world.run("scoreboard objectives add v dummy")
    written = [f"@e[{','.join(chance.sample(OPTIONS, chance.randint(1, 3)))}]" for _ in range(60)]
    selectors = [
        parse_argument("minecraft:entity", text, sim.game, type="entities", amount="multiple")
        for text in written
        if text.count("type=") < 2
    ]
    searches = [(entity_query(sim, selector), Steps(sim, selector, False)) for selector in selectors]
    start, source = sim.world.save(), sim.server_source()
    for turn in range(30):
        if turn % 12 == 11:
            sim.world.restore(start)
        else:
            world.run(chance.choice(CHANGES))
        for query, steps in searches:
            passing = [it for it in steps.pool(source) if is_alive(it) and all(test(it) for _, test in steps.options)]
            wanted = steps.area.within(passing, source.pos) if steps.area else passing
            for _ in range(3):
                assert query.find(source) == wanted, query.text
            assert bool(query.exists(source)) == bool(wanted)
            assert query.need.key in query.need.groups or not wanted
