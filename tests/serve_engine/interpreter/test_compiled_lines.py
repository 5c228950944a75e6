"""What is kept of compiled lines, and what is dropped, never shows in an answer."""

from serve_engine.interpreter import functions
from support.engine import World

LINES = """\
$execute if score #on v matches 1 store result score #$(n) v run data get storage d:s list[$(n)] $(scale)
$data modify storage d:s rows.k$(n) set value {n:$(n),s:"$(scale)"}
$execute positioned $(n) 0 0 run summon marker ~ ~$(n) ~ {Tags:["t$(n)"]}
$teleport @e[tag=t$(n)] ~$(n) 5 0"""


def test_each_expansion_does_what_its_text_does():
    macros, written = World(functions={"d:m": LINES}), World()
    for world in (macros, written):
        world.run("scoreboard objectives add v dummy\nscoreboard players set #on v 1")
        world.run(f"data modify storage d:s list set value {list(range(10, 22))}")
    for n in range(12):
        macros.run(f"function d:m {{n:{n},scale:{n * 7}}}")
        written.run(LINES.replace("$(n)", str(n)).replace("$(scale)", str(n * 7)).replace("$", ""))
        assert macros.score(f"#{n}", "v") == (10 + n) * n * 7
        for place in ("storage d:s", f"entity @e[tag=t{n},limit=1] Pos"):
            assert macros.snbt(place) == written.snbt(place) is not None
    assert "Line 1 of the macro d:m became" in macros.fails('function d:m {n:"x",scale:1}')


def test_the_frames_of_an_animation_make_room_for_each_other(monkeypatch):
    monkeypatch.setattr(functions, "_MAX_COMPILED_CHARACTERS", 1000)
    world = World(functions={f"d:{n}": f"scoreboard players add #sum v {n}" for n in range(100)})
    world.run("scoreboard objectives add v dummy")
    for _ in range(2):
        world.run("\n".join(f"function d:{n}" for n in range(100)))
    frames = [world.engine.functions[f"d:{n}"] for n in range(100)]
    assert world.score("#sum", "v") == 2 * sum(range(100))
    assert 0 < sum(frame.plain is not None for frame in frames) < 20
    assert [site.hits for frame in frames for site in frame.sites.values()] == [2] * 100


def test_a_function_that_does_not_load_is_parsed_once_until_it_changes(monkeypatch):
    world, parsed, parse = World(), [], functions.Functions.parse
    monkeypatch.setattr(functions.Functions, "parse", lambda self, id: parsed.append(id) or parse(self, id))
    world.sim.index.put("function", "d:f", "sayy hi", "<f>")
    errors = [line.error for line in world.run("function d:f\nfunction d:f")]
    assert errors[0] == errors[1] and "d:f does not load: <f>:1" in errors[0]
    assert parsed.count("d:f") == 1
    world.engine.put_resource("function", "d:f", "return 4", "<f>")
    assert world.result("function d:f") == 4
