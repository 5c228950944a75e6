import threading

import pytest

from serve_client.protocol import Limits
from serve_engine.errors import RequestFailed
from serve_engine.interpreter.coverage import coverage_of
from support.engine import World

FUNCTIONS = {
    "d:nothing": "scoreboard players add #calls v 1",
    "d:five": "scoreboard players add #calls v 1\nreturn 5\nscoreboard players add #calls v 100",
    "d:zero": "return 0",
    "d:fail": "return fail",
    "d:macro": "$return $(x)",
    "d:forward": "return run function d:nothing\nreturn 9",
    "d:count": "scoreboard players add #calls v 1\nexecute if score #calls v < #until v run function d:count",
}
TAGS = {"tags/function/d:all": {"values": ["d:nothing", "d:five", "d:zero"]}}


def fresh(functions=None, **options):
    world = World(functions=FUNCTIONS | (functions or {}), resources=TAGS, **options)
    world.run("scoreboard objectives add v dummy\nscoreboard players set #r v -1\nsummon marker\nsummon marker 4 0 0")
    return world


@pytest.mark.parametrize(
    ("command", "stored", "calls"),
    [
        ("result score #r v run function d:nothing", -1, 1),
        ("success score #r v run function d:fail", 0, None),
        ("success score #r v run function d:zero", 1, None),
        ("success score #r v run function d:forward", 0, 1),
        ("success score #r v run function d:missing", 0, None),
        ("success score #r v run function d:macro", 0, None),
        ("result score #r v run function #d:all", 5, 2),
        ("result score #r v if function #d:all run function d:macro {x:3}", 3, 2),
        ("result score #r v unless function d:nothing run function d:macro {x:3}", 3, 1),
        ("result score #r v if function d:zero run function d:five", -1, None),
        ("result score #r v as @e[type=marker] run scoreboard players add #calls v 2", 4, 4),
        ("success score #r v as @e[type=pig] run say never", -1, None),
        ("success score #r v if entity @e[type=pig]", 0, None),
        ("success score #r v if score #a missing matches 1 run say never", -1, None),
        ("result score #r v unless entity @e[type=pig]", 1, None),
        ("result score #r v as @e[type=marker] run return run function d:five", 5, 1),
    ],
)
def test_what_is_stored(command, stored, calls):
    world = fresh()
    world.run(f"execute store {command}")
    assert (world.score("#r", "v"), world.score("#calls", "v")) == (stored, calls)


def test_a_function_without_a_result_succeeds_only_if_it_ran():
    results = fresh().run("function d:nothing\nexecute unless function d:five run function d:nothing")
    assert [(line.success, line.result, line.error) for line in results] == [(True, None, None), (False, None, None)]


def test_each_stage_runs_over_all_contexts_before_the_next():
    world = fresh({"d:m": "$data modify storage d:s seen append value $(n)\ndata modify storage d:s n set value 2"})
    world.run("execute as @e[type=marker] if score #r v matches -1 run scoreboard players add #r v 1")
    assert world.score("#r", "v") == 1
    world.run("data modify storage d:s n set value 1\nexecute as @e[type=marker] run function d:m with storage d:s")
    assert world.snbt("storage d:s seen") == "[1,1]"


def test_return_run_without_contexts_ends_the_function_and_a_false_condition_before_it_does_not():
    world = fresh({"d:a": "execute if entity @e[type=pig] run return 1\nreturn run execute as @e[type=pig] run say x\nreturn 3"})  # fmt: skip  # noqa: E501
    assert world.fails("function d:a") == "false"


def test_thirty_thousand_nested_calls():
    down = "scoreboard players add #r v 1\nexecute if score #r v matches ..29999 run function d:down\n"
    world = fresh({"d:down": down + "scoreboard players add #calls v 1"})
    world.run("gamerule max_command_sequence_length 1000000")
    world.run("scoreboard players set #r v 0\nfunction d:down")
    assert (world.score("#r", "v"), world.score("#calls", "v")) == (30000, 30000)


@pytest.mark.parametrize(("call", "answer"), [("return run function", 7), ("function", None)])
def test_deep_tail_calls_keep_their_meaning(call, answer):
    loop = f"execute if score #r v matches 2000 run return 7\nscoreboard players add #r v 1\n{call} d:loop"
    assert fresh({"d:loop": loop}).run("function d:loop")[-1].result == answer


def test_the_chain_limit_counts_as_the_game_does_and_is_told():
    world = fresh({"d:loop": "scoreboard players add #calls v 1\nfunction d:loop"})
    with world.engine.request() as activity:
        world.engine.run_commands([(1, "function d:loop")], "<console>", False)
    assert world.score("#calls", "v") == 32768
    assert [output.payload["code"] for output in activity.outputs] == ["CHAIN_LIMIT"]
    assert world.result("scoreboard players get #r v") == -1


@pytest.mark.parametrize("limits", [Limits(max_commands=50), Limits(max_function_depth=10)])
def test_a_limit_ends_only_its_request(limits):
    world = fresh(limits=limits)
    with pytest.raises(RequestFailed, match=r"\b[15]0\b"):
        world.run("scoreboard players set #until v 1000\nfunction d:count")
    assert not world.fails("function d:five")


def test_an_interrupt_stops_a_run_and_keeps_its_work():
    world = fresh({"d:loop": "scoreboard players add #calls v 1\nfunction d:loop"})
    world.run("gamerule max_command_sequence_length 2147483647")
    threading.Timer(0.05, world.engine.machine.interrupt).start()
    with pytest.raises(RequestFailed) as raised:
        world.run("function d:loop")
    assert raised.value.code == "EXECUTION_INTERRUPTED"
    assert [change[3] for change in world.activity.changes] == [world.score("#calls", "v")]


def test_a_failure_names_its_line_and_callers_and_the_function_goes_on():
    world = fresh({"d:outer": "function d:inner\nfunction d:inner", "d:inner": "# note\nkill @e[type=pig]\nsay on"})
    assert world.run("function d:outer")[0].error is None
    [failure] = world.activity.failures
    assert (failure.count, failure.source.line) == (2, 2)
    assert [frame.id for frame in failure.source.function_stack] == ["test:cell", "d:outer", "d:inner"]
    assert world.chat == ["[Server] on"] * 2


@pytest.mark.parametrize(
    ("value", "text"),
    [("1.0d", "1"), ("0.5d", ".5"), ("-0.25f", "-.25"), ("0.1f", ".100000001490116"), ("1e20d", "1" + "0" * 20),
     ("1e-20d", "0"), ("3b", "3"), ("4L", "4"), ("'a b'", "a b"), ("{b:1b,a:[1.0f]}", "{a:[1.0f],b:1b}")],
)  # fmt: skip
def test_how_macros_print(value, text):
    world = fresh({"d:say": "$say $(x)"})
    world.run(f"function d:say {{x:{value}}}")
    assert world.chat == [f"[Server] {text}"]


def test_a_macro_with_a_bad_line_runs_none_of_its_lines():
    world = fresh({"d:m": "say first\n$scoreboard players set #r v $(x)"})
    assert "Line 2" in world.fails("function d:m {x:'no'}")
    assert world.chat == []


def test_schedules():
    world = fresh({"d:a": "say a", "d:b": "say b"})
    assert world.result("schedule function d:b 2t\nschedule function d:a 2t\nschedule function d:a 1s append") == 20
    assert "macro" in world.fails("schedule function d:macro 1t")
    assert "current tick" in world.fails("schedule function d:a 0t")
    world.tick(2)
    assert world.chat == ["[Server] b", "[Server] a"]
    assert world.result("schedule clear d:a") == 1


def test_traces_are_bounded_and_coverage_is_not():
    world = fresh()
    world.run("scoreboard players set #until v 2000\nfunction d:count")
    assert (len(world.activity.traces), world.activity.dropped.traces > 0) == (1000, True)
    [coverage] = coverage_of(world.engine.functions, lambda id: id == "d:count")
    assert (coverage.invocations, [line.hits for line in coverage.lines]) == (2000, [2000, 2000])


@pytest.mark.parametrize(
    ("typo", "meant"),
    [
        ("scoreboard players add #a rnus 1", "runs"),
        ("function d:helo", "d:hello"),
        ("team join bleu", "blue"),
        ("bossbar get d:timr value", "d:timer"),
    ],
)
def test_a_misspelt_name_gets_the_nearest_that_exists(typo, meant):
    world = World(functions={"d:hello": "say hello"})
    world.run('scoreboard objectives add runs dummy\nteam add blue\nbossbar add d:timer "Timer"')
    assert world.fails(f"execute as Steve run {typo}").endswith(f". Did you mean '{meant}'?")


def test_the_server_is_told_that_it_is_no_entity():
    assert "execute as" in World().fails("tp @s 1 2 3")
    assert World().fails("execute as Steve run kill @s[tag=none]") == "Nothing matches @s[tag=none]"


def test_tracing_gives_way_when_lines_change_very_much():
    world = fresh()
    world.run("summon marker\n" * 998)
    world.run("scoreboard players add @e[type=marker] v 1\n" * 100)
    assert (len(world.activity.traces), world.activity.dropped.traces) == (22, 78)
    assert {change[3] for change in world.activity.changes} == {100}
