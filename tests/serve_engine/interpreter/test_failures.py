"""Which command is blamed for a failure, and which failures are routine."""

import pytest

from serve_client import protocol
from serve_engine.interpreter.coverage import coverage_of
from serve_engine.testing.runner import run_tests
from support.engine import World

SET_UP = """
scoreboard objectives add t trigger
scoreboard players enable Steve t
data merge storage d:s {a:1}
team add red
setblock 0 0 0 stone
"""


@pytest.mark.parametrize(
    ("command", "routine"),
    [
        ("scoreboard players enable @a t", True),
        ("scoreboard objectives add t trigger", True),
        ("data merge storage d:s {a:1}", True),
        ("kill @e[type=pig]", True),
        ("clear Steve stick", True),
        ("fill 0 0 0 0 0 0 stone", True),
        ("team add red", True),
        ("data get storage d:s typo", False),
        ("data modify storage d:s b set from storage d:s typo", False),
        ("kill @s", False),
        ("function d:absent", False),
        ("team join already Steve", False),
        ('execute summon pig run data get entity @s " already"', False),
    ],
)
def test_routine_is_decided_by_the_kind_of_failure(command, routine):
    world = World(functions={"d:f": command})
    world.run(SET_UP + "function d:f")
    assert [failure.routine for failure in world.activity.failures] == [routine]


def test_routine_failures_leave_room_for_a_real_one():
    world = World(functions={"d:f": "kill @e[type=pig]\n" * 150 + "function d:absent"})
    world.run("function d:f")
    assert [each.source.line for each in world.activity.failures if not each.routine] == [151]


@pytest.mark.parametrize("command", ["give Steve stick", "advancement grant Steve only d:a"])
def test_a_reward_that_fails_is_not_the_fault_of_the_command_that_earned_it(command):
    criteria = {"c": {"trigger": "inventory_changed", "conditions": {"items": [{"items": "stick"}]}}}
    advancement = {"criteria": criteria, "rewards": {"function": "d:reward"}}
    world = World(
        functions={"d:reward": "say got\ndata get storage d:s typo"}, resources={"advancement/d:a": advancement}
    )
    [line] = world.run(command)
    assert (line.success, line.error) == (True, None)
    assert [each.source.line for each in world.activity.failures] == [2]


@pytest.mark.parametrize(
    "data", ["{foo:1}", "[1]", "{text:1,extra:2}", "{score:3}", "{nbt:'x'}", "[]", "{selector:[]}"]
)
def test_data_that_is_no_text_is_left_out_when_interpreted(data):
    part = {"nbt": "x", "storage": "a:b", "interpret": True}
    world = World(
        resources={"item_modifier/d:m": {"function": "set_lore", "entity": "this", "mode": "append", "lore": [part]}}
    )
    world.run(f"data modify storage a:b x set value {data}\ngive Steve stick")
    assert world.result("execute as Steve run item modify entity @s weapon d:m") == 1
    assert world.snbt('entity @s SelectedItem.components."minecraft:lore"') == '[""]'
    world.run('tellraw Steve ["<", {nbt:"x",storage:"a:b",interpret:true}, ">"]')
    assert world.chat == ["<>"]


def hits(world):
    [function] = coverage_of(world.engine.functions, lambda id: id == "d:f")
    return [line.hits for line in function.lines]


def test_coverage_starts_again_after_an_edit():
    world = World(functions={"d:f": "say a\nsay b"})
    world.run("function d:f")
    world.engine.put_resource("function", "d:f", "say a\nsay b", "<d:f>")
    assert hits(world) == [1, 1]
    world.engine.put_resource("function", "d:f", "say a\nreturn 1\nsay b", "<d:f>")
    assert hits(world) == [0, 0, 0]
    world.run("function d:f")
    assert hits(world) == [1, 1, 0]


def test_tests_count_towards_the_coverage_of_the_live_world():
    world = World(functions={"d:f": "return 1\nsay b"}, resources={"test/d:t": "function d:f"})
    run_tests(world.engine, protocol.TestParams(), protocol.Progress())
    assert hits(world) == [1, 0]
    world.run("function d:f")
    assert hits(world) == [2, 0]
