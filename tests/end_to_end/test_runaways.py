"""Packs that never stop, on a real Serve: each meets a stated limit, and the world can be used afterwards."""

import sys

import pytest

from serve_client import Sandbox, SandboxError, ServeProcess
from serve_engine.rules.core.output import MAX_LOG_LENGTH, MAX_REPLY_OUTPUTS

NO_CHAIN_LIMIT = "gamerule max_command_sequence_length 2147483647"
NO_BLOCK_LIMIT = "gamerule max_block_modifications 2147483647"
COUNT = "scoreboard players add #n v 1"
MARKER = "entity @e[type=marker,limit=1]"
TOO_MUCH_NBT, TOO_MUCH_TEXT = "4,000,000 NBT values", "draws in at most 500,000"


def loop(sandbox, line, setup=""):
    """Repeat a line for ever. One that starts with `$` gets the storage `t:s`, where `i` counts the rounds."""
    sandbox.upsert_function("t:line", line)
    counted = f"execute store result storage t:s i int 1 run {COUNT}"
    sandbox.upsert_function("t:loop", f"{counted}\nfunction t:line with storage t:s\nfunction t:loop")
    return sandbox.run(f"{setup}\nfunction t:loop")


def refusal(sandbox, action):
    with pytest.raises(SandboxError) as caught:
        action()
    assert caught.value.code == "COMMAND_ERROR" and caught.value.partial is not None
    assert sandbox.run("say still here").outputs[0].raw_text == "still here"
    return caught.value.message


def stored(snbt):
    return f"data modify storage t:s a set value {snbt}"


@pytest.mark.parametrize(
    "body", ["function t:f", "function t:f\nfunction t:f", "execute if function t:f run say never"], ids=repr
)
def test_recursion_ends_at_the_chain_limit(sandbox, body):
    sandbox.upsert_function("t:f", body)
    [warning] = sandbox.run("function t:f").outputs
    assert warning.payload["code"] == "CHAIN_LIMIT" and "65,536" in warning.text


def test_branching_recursion_without_a_chain_limit(sandbox):
    sandbox.upsert_function("t:f", f"{COUNT}\nfunction t:f\nfunction t:f")
    sandbox.run(NO_CHAIN_LIMIT)
    assert "nested more than 500,000 deep" in refusal(sandbox, lambda: sandbox.run("function t:f"))
    assert sandbox.score("#n", "v") == 500_000


def test_endless_recursion_without_a_chain_limit(sandbox):
    # Stages count as commands even where a false condition skips them, so this reaches the limit quickly.
    sandbox.upsert_function("t:f", f"execute if score #n v matches 1 {'at @s ' * 50}run say never\nfunction t:f")
    sandbox.run(NO_CHAIN_LIMIT)
    assert "at most 20,000,000 commands" in refusal(sandbox, lambda: sandbox.run("function t:f"))


DOUBLINGS = {
    "a list": (stored(f'["{"x" * 16_000}"]'), "data modify storage t:s a append from storage t:s a[]", TOO_MUCH_NBT),
    "a tree": (stored("[[]]"), "data modify storage t:s a append from storage t:s a", TOO_MUCH_NBT),
    "long keys": (
        stored(f"[{{{'k' * 50_000}:1}}]"),
        "data modify storage t:s a append from storage t:s a[]",
        TOO_MUCH_NBT,
    ),
    "every element": (
        stored(f"[{'{},' * 3000}]"),
        "data modify storage t:s a[].b set from storage t:s a",
        TOO_MUCH_NBT,
    ),
    "a long path": (
        stored(f"[{'{},' * 9000}]"),
        f"data modify storage t:s a[].{'b.' * 500}b set value 1",
        TOO_MUCH_NBT,
    ),
    "an entity": (
        "summon marker 0 0 0 {data:{a:[[]]}}",
        f"data modify {MARKER} data.a append from {MARKER} data.a",
        TOO_MUCH_NBT,
    ),
    "an item": (
        "give Steve stone",
        "execute as Steve run item modify entity @s weapon "
        '{function:"copy_custom_data",source:"this",ops:[{source:"SelectedItem",target:"a",op:"append"}]}',
        TOO_MUCH_NBT,
    ),
    "a string": (stored('"a"'), "$" + stored('"$(a)$(a)"'), "grew past 2,000,000 characters"),
    "a team's prefix": (
        "team add a\nteam join a Steve",
        'team modify a prefix [{selector:"Steve"},{selector:"Steve"}]',
        TOO_MUCH_TEXT,
    ),
    "a prefix in depth": (
        "team add a\nteam join a Steve",
        'team modify a prefix {selector:"Steve"}',
        "nested 512 deep",
    ),
    "a sign": (
        "setblock 0 0 0 oak_sign",
        "data modify block 0 0 0 front_text.messages[0] set value ["
        + '{block:"0 0 0",nbt:"front_text.messages[0]"},' * 2
        + "]",
        TOO_MUCH_TEXT,
    ),
    "text that quotes itself": (
        stored("[" + '{storage:"t:s",nbt:"a",interpret:true},' * 2 + "]"),
        'tellraw @a {storage:"t:s",nbt:"a",interpret:true}',
        "at most 100,000 parts",
    ),
}


@pytest.mark.parametrize("name", DOUBLINGS)
def test_what_doubles_for_ever(sandbox, name):
    setup, line, limit = DOUBLINGS[name]
    assert limit in refusal(sandbox, lambda: loop(sandbox, line, setup))


def test_a_translation_that_doubles_is_cut_and_says_so(sandbox):
    [output] = sandbox.run("tellraw @a " + '{translate:"%1$s%1$s",with:[' * 60 + '"a"' + "]}" * 60).outputs
    assert output.text.startswith("aaaa") and output.text.endswith("more characters)")


def test_summoning_for_ever(sandbox):
    sandbox.run(NO_CHAIN_LIMIT)
    assert "at most 100,000 entities" in refusal(sandbox, lambda: loop(sandbox, "summon marker\n" * 100))
    assert sandbox.state().entities == 100_000
    assert "refused forks" in refusal(sandbox, lambda: loop(sandbox, "execute as @e run summon marker"))


@pytest.mark.parametrize(
    "line",
    [
        "$scoreboard players set h$(i) v 1",
        "$scoreboard objectives add o$(i) dummy",
        "$schedule function t:loop $(i) append",
    ],
)
def test_a_reply_counts_the_changes_that_it_leaves_out(sandbox, line):
    sandbox.run("gamerule max_command_sequence_length 10001")
    result = loop(sandbox, line)
    assert len(result.snapshot_diffs) < 1010 and result.dropped.diffs >= 900


def test_chat_for_ever_keeps_the_reply_and_the_log_small(sandbox):
    result = loop(sandbox, "say again")
    assert len(result.outputs) == MAX_REPLY_OUTPUTS + 1 and result.outputs[-1].channel == "warning"
    sandbox.run("gamerule max_command_sequence_length 15000")
    result = loop(sandbox, f'tellraw @a "{"x" * 32_000}"')
    assert len(result.outputs) < 200 and result.dropped.outputs > 2000
    kept = len(sandbox.outputs(0).outputs)
    assert 0 < kept * 32_000 < 2 * MAX_LOG_LENGTH


def with_little_memory():
    lowered = "from serve_engine.server import memory; memory.MAX_BYTES = 1; memory._HEADROOM = 8 << 20"
    # The watch would import psutil during the request, and on a slow disk another limit would come first.
    start = f"import psutil; {lowered}; import serve_engine.__main__ as serve; serve.main(['--exit-on-eof'])"
    return Sandbox(serve=ServeProcess([sys.executable, "-c", start]))


def test_memory_that_fills_tick_by_tick_is_not_blamed_on_a_loop():
    with with_little_memory() as sandbox:
        sandbox.upsert_function("t:f", "summon marker\n" * 40 + "schedule function t:f 1t")
        sandbox.run("function t:f")
        message = refusal(sandbox, lambda: sandbox.tick(5000))
        assert f"GiB of memory. The world has {sandbox.state().entities:,} entities" in message
        assert "itself" not in message and "loop" not in message


def test_anything_else_meets_the_limit_on_memory():
    with with_little_memory() as sandbox:
        sandbox.upsert_function("t:f", "execute as @e at @s run function t:f")
        sandbox.run(NO_CHAIN_LIMIT + "\nsummon marker" * 1000)
        message = refusal(sandbox, lambda: sandbox.run("function t:f"))
        assert "GiB of memory" in message and "t:f was calling itself" in message


@pytest.mark.parametrize("command", ["fill {} stone", "clone {} 0 -64 100000", "fillbiome {} desert"])
def test_a_huge_region(sandbox, command):
    command = command.format("0 -64 0 999 319 999")
    assert "max_block_modifications allows 32,768" in sandbox.run(command).results[0].error
    sandbox.run(NO_BLOCK_LIMIT)
    assert "at most 16,777,216 blocks" in refusal(sandbox, lambda: sandbox.run(command))


def test_an_execute_chain_of_ten_thousand_stages(sandbox):
    stages = "as @a at @s if entity @s store result score #n v " * 2500
    assert sandbox.run(f"execute {stages}run random value 7..8").results[0].result == sandbox.score("#n", "v")
    assert sandbox.run("execute run return run " * 5000 + "return 4").returned == 4


def test_forks_multiply_up_to_their_game_rule(sandbox):
    result = sandbox.run("summon marker\n" * 100 + "execute as @e as @e as @e as @e run say never")
    assert "too many contexts" in result.results[-1].error and not result.outputs
