"""A macro line that has been filled many times does what its expanded text does, and fails as that does."""

from random import Random
from unittest.mock import Mock

import pytest

from mcf_lang.nbt import parse_snbt
from mcf_lang.syntax import parse_command
from serve_engine.interpreter import macros
from support.engine import World
from support.macro_lines import LINES, ODD_VALUES, with_random_holes
from support.random_commands import FUNCTIONS, SCENE

TAGS = ["7", "-3b", "0.5d", "2f", "9L", "{b:[1.5f,-0.0d],a:'q\"'}", "[I;1,2]", "[[],[{}]]", "[B;1b]", '["é"]']


def outcome(world, arguments):
    world.engine.world.storage.set("t:call", {"with": arguments})
    last = world.run("function t:line with storage t:call with")[-1]
    state, failures = world.engine.world, [failure.message for failure in world.activity.failures]
    entities = [entity.state() for entity in state.entities]
    return last.success, last.result, last.error, failures, repr(state.storage.roots), state.scoreboard.save(), entities


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
def test_random_holes_with_random_values(version):
    filled, parsed = (World(version, FUNCTIONS) for _ in range(2))
    parsed.engine.functions.compile_holed = lambda holed, site: None
    chance, game, successes = Random(version), filled.sim.game, 0
    tags = [parse_snbt(text) for text in TAGS]
    for world in (filled, parsed):
        world.run("\n".join(line for line in SCENE.splitlines() if parse_command(line, game).ok))
    for text in [line for line in LINES if parse_command(line, game).ok] * 2:
        line, first = with_random_holes(text, chance)
        shown = f"$execute store result score #result v run {line[1:]}" if chance.random() < 0.5 else line
        for world in (filled, parsed):
            world.engine.put_resource("function", "t:line", shown, "<line>")
        numbers = [first | {name: chance.randint(0, 3) for name in first if first[name].isdigit()} for _ in range(4)]
        others = [first | {chance.choice(list(first)): chance.choice(pool)} for pool in [tags, ODD_VALUES] * 3]
        for arguments in (first, first, *numbers, *others, *numbers):
            parsed.engine.functions.expansions.forget()
            found = outcome(filled, arguments)
            assert found == outcome(parsed, arguments), (line, arguments)
            successes += found[0]
    assert successes > 300


def test_the_lines_of_a_library_are_not_parsed_again(monkeypatch):
    line = '$execute if data storage d:s all[{id:$(n)}] run data modify storage d:s out.k$(n) set value [$(tag),"$(n)"]'
    world, parsed = World("26.2", {"d:m": line}), Mock(wraps=parse_command)
    monkeypatch.setattr(macros, "parse_command", parsed)
    world.run("data modify storage d:s all set value [{id:40}]")
    world.run("\n".join(f"function d:m {{n:{n},tag:{{z:{n}b,a:[]}}}}" for n in range(50)))
    assert world.snbt("storage d:s out") == '{k40:[{a:[],z:40b},"40"]}'
    assert parsed.call_count == 2


@pytest.mark.parametrize("holes", ["$(a)", "$(a)$(b)"])
def test_arguments_that_python_finds_equal_keep_their_own_texts(holes):
    texts = {
        "1": "1", "1b": "1", "1d": "1", '"1"': "1", '"1b"': "1b", "[1]": "[1]", "[1b]": "[1b]", '"[1]"': "[1]",
        "[I;1]": "[I;1]", "0": "0", "-0d": "0", "4611686018427387904L": "4611686018427387904",
        "4611686018427387904d": "4611686018427388000", "0.1f": ".100000001490116", "0.1d": ".1",
    }  # fmt: skip
    world = World(functions={"d:m": f"$data modify storage d:s out append value '{holes}'"})
    written = [*texts, *reversed(texts), *texts]
    world.run("\n".join(f'function d:m {{a:{tag},b:""}}' for tag in written))
    assert world.engine.world.storage.get("d:s")["out"] == [texts[tag] for tag in written]


def test_an_emoji_that_was_cut_in_two_is_whole_again():
    world = World(functions={"d:join": '$data modify storage d:s whole set value "$(a)$(b)"'})
    for emoji in "😀😁😂😃":
        world.run(f"""data modify storage d:s text set value "{emoji}"
            data modify storage d:s a set string storage d:s text 0 1
            data modify storage d:s b set string storage d:s text 1
            function d:join with storage d:s""")
        assert world.result(f'execute if data storage d:s {{whole:"{emoji}"}}')


def test_what_macros_keep_is_bounded(monkeypatch):
    monkeypatch.setattr(macros, "_MAX_KEPT_CHARACTERS", 5000)
    world = World(functions={"d:m": "$scoreboard players add #sum v $(n)"})
    world.run("scoreboard objectives add v dummy\n" + "\n".join(f"function d:m {{n:{n // 3}}}" for n in range(900)))
    assert world.score("#sum", "v") == 3 * sum(range(300))
    assert 0 < len(world.engine.functions["d:m"].macro._bodies) < 50
