"""Every faster way to run a line gives what the general model in `forking` gives."""

from contextlib import contextmanager

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from serve_engine.commands import compiling
from serve_engine.interpreter import fast_paths, nesting
from serve_engine.interpreter.coverage import clear_coverage, coverage_of
from serve_engine.interpreter.flow import Line
from serve_engine.interpreter.machine import Machine
from support.engine import World

FUNCTIONS = {
    "d:nothing": "scoreboard players add #calls v 1",
    "d:five": "scoreboard players add #calls v 1\nreturn 5\nscoreboard players add #calls v 100",
    "d:zero": "return 0",
    "d:macro": "$return $(x)",
    "d:setup": "scoreboard objectives add v dummy\nscoreboard objectives add hp health\n"
    'scoreboard players set #r v -1\nsummon marker 0 0 0 {Tags:["a"]}\nsummon marker 4 0 0',
}
TAGS = {"tags/function/d:all": {"values": ["d:nothing", "d:five", "d:zero"]}}


@contextmanager
def general_model():
    def join_parts(machine, parts, text, site):
        bare = [part.through(part.run) for part in parts]
        cost = fast_paths.join_parts(machine, parts, text, site).cost
        return Line(nesting.in_full(machine, bare, 0, None), cost, text, site)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(compiling, "join_parts", join_parts)
        patch.setattr(Machine, "fails_again", lambda machine: None)
        yield


def outcome(lines, traced, chain_limit):
    """Of two runs, since the second finds its functions compiled and its scores ready."""
    world = World(functions=FUNCTIONS | {"d:t": "\n".join(lines)}, resources=TAGS)
    engine, seen = world.engine, []
    world.run("function d:setup")
    world.run(f"gamerule max_command_sequence_length {chain_limit}")
    with engine.request(traced=traced) as activity:
        for _ in range(2):
            seen.append(engine.interpreter.call("d:t", world.sim.server_source()))
            seen.append({name: dict(values) for name, values in engine.world.scoreboard.save().items()})
    return (
        seen,
        activity.commands,
        [(failure.message, failure.count, failure.source) for failure in activity.failures],
        [(output.text, output.source) for output in activity.outputs],
        [(trace.line.text, trace.success, trace.result, trace.error_message) for trace in activity.traces],
        coverage_of(engine.functions, lambda id: id in ("d:t", "d:nothing", "d:five")),
    )


def agree(*case):
    fast = outcome(*case)
    with general_model():
        assert outcome(*case) == fast


STAGES = st.sampled_from([
    "if score #r v matches ..0", "unless score #calls v matches 1..", "if score #r missing matches 1",
    "unless score #unset v matches 1", "if entity @s[tag=a]", "unless entity @e[type=pig]", "if entity @e[type=marker]",
    "as Steve", "as @n[type=pig]", "as @n[tag=a]", "positioned ~1 ~ ~", "as @a", "as @e[type=pig]", "on passengers",
    "as @e[type=marker]", "at @e[type=marker]", "at @s", "if function d:five", "if function d:zero",
    "unless function d:nothing", "if function d:missing", "if function #d:all", "store result score #s v",
    "store success score #s v", "store success score #t v", "store result score @s v", "store result score #s hp",
    "run return run execute", "as @e[type=marker] at @s", "as @n[tag=a] at @s", "unless entity @s[tag=a]",
    "if score @s v matches 1..", "if entity @e[distance=..1]", "if score #r v < #calls v",
    "if data entity @s Air", "unless data storage d:s none",
])  # fmt: skip
TAILS = st.sampled_from([
    "run scoreboard players add #r v 3", "run function d:five", "run function d:nothing", "run function d:missing",
    "run return 4", "run return fail", "run return run function d:nothing", "run return run function d:five",
    "run return run scoreboard players get #none v", "if entity @s", "run tp @s ~ ~ ~", "run say hi",
    "run return run function d:macro", "run function d:macro {x:3}", "run function #d:all",
    "unless score #r v matches -1", "if entity @e[type=marker]", "run scoreboard players get #r v",
    "run tag @s remove b", "run data remove storage d:s none", "run scoreboard players reset @e[type=pig] v",
    "run scoreboard players reset #s",
])  # fmt: skip


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(STAGES, max_size=4), TAILS, st.booleans(), st.sampled_from([1000, 1000, 1000, 2, 3, 4, 5, 6, 7]))
def test_nested_closures_agree_with_the_general_model(stages, tail, traced, chain_limit):
    line = f"execute {' '.join([*stages, tail])}"
    agree([line, "scoreboard players add #after v 1", "return 77"], traced, chain_limit)


HOLDERS = st.sampled_from(["#a v", "#b v", "#r v", "#a v", "#b v", "#a hp", "#a missing"])
VERBS, AMOUNTS = st.sampled_from(["set", "add", "remove"]), st.sampled_from([0, 7, 2147483647])
OPERATIONS = st.sampled_from(["=", "+=", "-=", "*=", "/=", "%=", "<", ">", "><"])
ARITHMETIC = st.one_of(
    st.builds("scoreboard players {} {} {}".format, VERBS, HOLDERS, AMOUNTS),
    st.builds("scoreboard players operation {} {} {}".format, HOLDERS, OPERATIONS, HOLDERS),
    st.builds("scoreboard players reset {}".format, HOLDERS),
)


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(ARITHMETIC, min_size=2, max_size=7), st.booleans(), st.sampled_from([1000, 1000, 2, 4]))
def test_score_lines_that_run_as_one_agree_with_single_lines(lines, traced, chain_limit):
    agree(lines, traced, chain_limit)


def test_failures_past_the_room_of_the_log_are_counted_as_dropped():
    world = World(functions={"d:t": "\n".join(["tag Steve remove none"] * 120)})
    with world.engine.request(traced=False) as activity:
        for _ in range(3):
            world.engine.interpreter.call("d:t", world.sim.server_source())
    assert ([failure.count for failure in activity.failures], activity.dropped.failures) == ([3] * 100, 60)


def test_hits_of_lines_that_run_as_one_outlast_recompiling_and_can_be_reset():
    world = World(functions={"d:t": "scoreboard players add #a v 1\nscoreboard players add #a v 2"})
    engine = world.engine

    def hits_after_a_run(traced):
        with engine.request(traced=traced):
            engine.interpreter.call("d:t", world.sim.server_source())
        return [line.hits for line in coverage_of(engine.functions, lambda id: id == "d:t")[0].lines]

    assert (hits_after_a_run(False), hits_after_a_run(True)) == ([1, 1], [2, 2])
    engine.functions.forget()
    assert hits_after_a_run(False) == [3, 3]
    clear_coverage(engine.functions)
    assert hits_after_a_run(False) == [1, 1]
