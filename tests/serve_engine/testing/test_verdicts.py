"""A test passes only if all that it asked for was done, and held."""

import json

import pytest

from serve_client import protocol
from serve_engine.rules.players import joining
from serve_engine.testing.runner import run_tests
from support.engine import World


def outcome(folder, *tests, functions=None, load=None, tick=None, **options):
    files = {f"d/test/t{number}.mcfunction": text for number, text in enumerate(tests)}
    files |= {f"d/function/{name}.mcfunction": text for name, text in (functions or {}).items()}
    for name, text in (("load", load), ("tick", tick)):
        if text is not None:
            files[f"d/function/{name}.mcfunction"] = text
            files[f"minecraft/tags/function/{name}.json"] = json.dumps({"values": [f"d:{name}"]})
    return run_tests(World(packs=[pack(folder, files)], **options).engine, protocol.TestParams(), protocol.Progress())


def pack(folder, files):
    for name, text in files.items():
        (folder / "data" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "data" / name).write_text(text)
    (folder / "pack.mcmeta").write_text('{"pack":{"description":"","min_format":107,"max_format":107}}')
    return folder


@pytest.mark.parametrize(
    "check", ["assert block ~ ~ ~ stone", "fail 'no'", "execute as @s run fail", "$assert block ~ ~ ~ $(id)",
              "await block ~ ~ ~ stone", "assert not run say x", "return run fail"],
)  # fmt: skip
def test_a_called_function_can_fail_the_test(tmp_path, check):
    functions = {"outer": "function d:inner {id:'stone'}", "inner": f"say first\n{check}"}
    [result] = outcome(tmp_path, "# @dummy\nsay x\nfunction d:outer", functions=functions).tests
    assert (result.status, result.line, result.inside.line) == ("failed", 3, 2)
    assert [frame.id for frame in result.inside.function_stack] == ["d:outer", "d:inner"]


def test_a_called_function_serves_each_test_that_calls_it(tmp_path):
    functions = {"said": "log 'looking'\nassert chat hello", "finish": "succeed\nfail"}
    tests = "say hello\nfunction d:said", "function d:said", "function d:finish\nfail"
    results = outcome(tmp_path, *tests, functions=functions).tests
    assert [(each.status, each.log) for each in results] == [
        ("passed", ["looking"]), ("failed", ["looking"]), ("passed", []),
    ]  # fmt: skip


def test_the_test_waits_for_what_a_called_function_awaits(tmp_path):
    [result] = outcome(tmp_path, "function d:wait", functions={"wait": "await delay 7"}).tests
    assert (result.status, result.ticks) == ("passed", 7)


@pytest.mark.parametrize(
    ("later", "status"), [("fail", "failed"), ("succeed", "error"), ("assert dimension overworld", "passed")]
)
def test_a_scheduled_function_can_check_but_not_finish_the_test(tmp_path, later, status):
    [result] = outcome(tmp_path, "schedule function d:later 2t\nawait delay 3", functions={"later": later}).tests
    assert result.status == status


@pytest.mark.parametrize("policy", ["warn", "ignore", "error"])
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("function d:absent", "There is no function d:absent"),
        ("function #d:absent", "#d:absent"),
        ("assert not run function d:absent", "d:absent"),
        ("execute unless function d:absent run say x", "d:absent"),
        ("schedule function d:absent 1t", "d:absent"),
        ("function d:calls_absent", "d:absent"),
        ("schedule function d:calls_absent 1t\nawait delay 2", "d:absent"),
        ("function d:broken", "broken.mcfunction:2"),
        ("execute if predicate d:absent run fail", "d:absent"),
        ("loot spawn ~ ~ ~ loot minecraft:chests/igloo_chest", "clientJar"),
        ("assert run locate biome plains", "not modelled"),
        ("assert not run locate biome plains", "not modelled"),
        ("place feature oak\nassert not block ~ ~ ~ oak_log", "not modelled"),
        ("function d:locates", "not modelled"),
    ],
)
def test_what_was_not_done_is_no_pass(tmp_path, text, cause, policy):
    functions = {"calls_absent": "function d:absent", "broken": "say x\nsya y", "locates": "locate biome plains"}
    run = outcome(tmp_path, text, functions=functions, unsupported=policy)
    assert (run.passed, run.tests[0].status) == (False, "error")
    assert cause in run.tests[0].message


def test_a_macro_may_try_a_name_that_does_not_exist(tmp_path):
    assert outcome(tmp_path, "function d:try {id:'x'}", functions={"try": "$function d:table/$(id)"}).passed


@pytest.mark.parametrize("hook", ["load", "tick"])
@pytest.mark.parametrize(
    ("text", "place"), [("say x\nsya y", ".mcfunction:2"), ("function d:broken", "broken.mcfunction:1")]
)
def test_a_load_or_tick_function_that_does_not_load_fails_the_run_once(tmp_path, hook, text, place):
    run = outcome(tmp_path, "await delay 2", "await delay 2", functions={"broken": "sya"}, **{hook: text})
    [error] = run.errors
    assert place in error
    assert (run.passed, run.problems, {each.status for each in run.tests}) == (False, [], {"passed"})


def test_a_tick_tag_that_the_game_drops_fails_the_run(tmp_path):
    pack(tmp_path, {"minecraft/tags/function/tick.json": '{"values": ["d:absent"]}'})
    run = outcome(tmp_path, "succeed")
    [error] = run.errors
    assert not run.passed and "tick.json" in error and "d:absent" in error


@pytest.mark.parametrize("tick", ["locate biome plains", "execute if entity @a run function other:hook"])
def test_what_a_pack_does_by_itself_is_a_warning(tmp_path, tick):
    run = outcome(tmp_path, "# @dummy\nawait delay 2", tick=tick)
    [problem] = run.problems
    assert run.passed and "tick.mcfunction:1" in problem


def test_a_test_that_makes_a_clock_reach_what_is_not_modelled_is_no_pass(tmp_path):
    run = outcome(tmp_path, "# @dummy\nawait delay 2", tick="execute at @a run place feature oak")
    assert (run.tests[0].status, run.tests[0].inside.line) == ("error", 1)


def test_an_internal_error_costs_one_test(tmp_path, monkeypatch):
    monkeypatch.setattr(joining, "add_player", lambda *arguments, **keywords: 1 / 0)
    results = outcome(tmp_path, "succeed", "dummy Bob spawn", "succeed").tests
    assert [each.status for each in results] == ["passed", "error", "passed"]
    assert "Internal error" in results[1].message and results[1].line == 1


def test_routine_failures_of_functions_stay_out_of_a_report(tmp_path):
    load, tick = "scoreboard objectives add t trigger", "scoreboard players enable @a t\ndata get storage d:s typo"
    [result] = outcome(tmp_path, "# @dummy\nawait delay 3\nfail", load=load, tick=tick).tests
    [entry] = result.log
    assert "tick.mcfunction:2" in entry


def test_only_the_named_packs_are_tested_and_covered(tmp_path):
    library = pack(tmp_path / "lib", {"lib/test/t.mcfunction": "fail", "lib/function/f.mcfunction": "say lib"})
    app = pack(tmp_path / "app", {"d/test/t.mcfunction": "function d:f", "d/function/f.mcfunction": "function lib:f"})
    params = protocol.TestParams(coverage=True, packs=[str(app)])
    run = run_tests(World(packs=[library, app]).engine, params, protocol.Progress())
    assert [each.id for each in run.tests] == ["d:t"]
    assert [(each.id, each.covered_lines) for each in run.coverage.functions] == [("d:f", 1)]


@pytest.mark.parametrize(
    "text",
    [
        "assert not items entity @e[tag=none] container.* stick\nassert not slots entity @e[tag=none] container.*",
        "say to nobody\nassert chat nobody",
        "# @dummy\nassert not chat joined\ndummy Bob spawn\nassert chat 'Bob joined' @s\n"
        "assert result 1 run assert chat Bob",
        "# @dummy\ndummy Bob spawn\ndummy Bob leave\nassert chat 'Bob left' @s",
        "execute in the_nether positioned 5 70 5 rotated 90 0 run dummy Bob spawn\ntp Bob 0 9 0 0 0\nkill Bob\n"
        "dummy Bob respawn\nexecute in the_nether run assert entity @a[x=5.5,y=70,z=5.5,distance=..0.1,y_rotation=90]",
        "# @dummy\ngamerule immediate_respawn true\nkill @s\ngamerule immediate_respawn false\n"
        "assert data entity @s {Health:0f}\nawait data entity @s {Health:20f}",
        "# @dummy\nkill @s\ngamerule immediate_respawn true\nawait delay 5\nassert data entity @s {Health:0f}",
    ],
)
@pytest.mark.parametrize("version", ["26.2", "26.3"])
def test_wards_rules(text, version):
    engine = World(version, resources={"test/d:t": text}).engine
    [result] = run_tests(engine, protocol.TestParams(), protocol.Progress()).tests
    assert (result.status, result.message, result.line) == ("passed", None, None)


def test_each_test_is_told_what_was_left_out_whether_it_passes_or_not(tmp_path):
    sapling = "setblock ~5 ~-1 ~ oak_sapling\nawait delay 25"
    run = outcome(tmp_path, sapling, f"{sapling}\nfail", sapling)
    assert [test.status for test in run.tests] == ["passed", "failed", "passed"]
    assert all(any("Random ticks" in line for line in test.log) for test in run.tests)
    assert any("Random ticks" in problem for problem in run.problems)


def test_mobs_standing_still_are_mentioned_only_beside_a_failure(tmp_path):
    cow = "summon cow ~ ~ ~ {%s}\nawait delay 2"
    run = outcome(tmp_path, cow % "", cow % "" + "\nfail", cow % "NoAI:1b" + "\nfail")
    assert [any("Mobs decide nothing" in line for line in test.log) for test in run.tests] == [False, True, False]


def test_only_its_area_is_loaded_for_a_test(tmp_path):
    near, far = "assert loaded ~ ~ ~\nassert not loaded 0 0 0", "function d:far\nassert not entity @e[type=marker]"
    origin = "summon marker 0 0 0\nassert entity @e[type=marker]"
    run = outcome(tmp_path, near, far, origin, functions={"far": "summon marker 0 0 0"})
    assert [(test.status, len(test.warnings)) for test in run.tests] == [("passed", 0), ("passed", 0), ("passed", 1)]
    assert "forceload add 0 0" in run.tests[2].warnings[0]


def test_a_directive_that_comes_too_late_is_told_beside_the_pass(tmp_path):
    run = outcome(tmp_path, "# @timeout 5\nsay x\n# @dummy\nexecute as @a run fail")
    [problem] = run.problems
    assert run.passed and problem.startswith("d:t0 passed with a warning: ")
    assert problem.endswith("t0.mcfunction:3: '@dummy' is ignored here: directives go before the first command")
