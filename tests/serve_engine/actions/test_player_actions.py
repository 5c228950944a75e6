"""One set of actions: the grammar, its handlers, and the way in from Python."""

import pytest

from mcf_lang.game import VERSIONS, load_game
from mcf_lang.syntax import parse_command
from mcf_lang.syntax.player_actions import ACTIONS, as_command
from serve_client import Sandbox, SandboxError
from serve_engine.actions.registry import handler_of


@pytest.fixture(scope="module")
def shared():
    with Sandbox() as sandbox:
        yield sandbox


@pytest.fixture
def sandbox(shared):
    shared.reset_world()
    return shared


@pytest.mark.parametrize("action", ACTIONS, ids=lambda action: action.example)
def test_each_example_is_a_form_of_its_action_and_each_form_has_a_handler(action):
    for version in (VERSIONS[0], VERSIONS[-1]):
        command = parse_command(as_command("Steve", action.example), load_game(version), tests=True)
        assert command.ok and command.stages[0].path.removeprefix("dummy <dummy> ") in action.forms()
    assert all(callable(handler_of(form.split())) for form in action.forms())


def test_coordinates_are_relative_to_the_player(sandbox):
    sandbox.run("tp Steve 20 0 20\nsetblock 21 0 20 dirt")
    sandbox.player("Steve").mine("~1", "~", "~")
    assert sandbox.run("execute if block 21 0 20 air").results[0].success


@pytest.mark.parametrize(
    ("name", "action", "code", "reason"),
    [
        ("Steve", "drop", "COMMAND_ERROR", "nothing to drop"),
        ("Stve", "jump", "COMMAND_ERROR", "not in the world. Did you mean"),
        ("Steve", "jmup", "INPUT_FORMAT", "jmup"),
        ("Steve jump", "", "INPUT_FORMAT", "one word"),
    ],
)
def test_a_refusal_gives_the_reason(sandbox, name, action, code, reason):
    with pytest.raises(SandboxError, match=reason) as refusal:
        sandbox.player(name).do(action)
    assert refusal.value.code == code


def test_the_dead_can_only_respawn(sandbox):
    steve = sandbox.player("Steve")
    sandbox.run("kill Steve")
    with pytest.raises(SandboxError, match="must respawn"):
        steve.sneak()
    steve.respawn()
    assert steve.sneak().event_traces[0].success


def test_ticks_run_until_the_action_is_done_and_no_longer(sandbox):
    steve = sandbox.player("Steve")
    sandbox.run("give Steve golden_apple")
    assert steve.use_item().state.game_time == 32
    sandbox.run("give Steve stick[consumable={consume_seconds:1000000}]")
    assert [steve.use_item().state.game_time, steve.use_item(5).state.game_time] == [33, 38]
    sandbox.run_command("tick freeze")
    with pytest.raises(SandboxError, match="frozen"):
        steve.walk(5, 0, 0)


def test_a_checkpoint_brings_back_a_drawn_bow(sandbox):
    steve = sandbox.player("Steve")
    sandbox.run("give Steve bow\ngive Steve arrow")
    steve.use_item()
    sandbox.save_checkpoint()
    first = steve.release().snapshot_diffs
    sandbox.restore_checkpoint()
    assert first
    assert steve.release().snapshot_diffs == first


FED, HOLDS = "give @s golden_apple\ndummy @s", "items entity @s weapon *"


@pytest.mark.parametrize(
    ("lines", "status"),
    [
        (f"{FED} use\nassert {HOLDS}\nawait delay 31\nassert {HOLDS}\nawait delay 1\nassert not {HOLDS}", "passed"),
        (f"{FED} use item for 40t\nassert not {HOLDS}", "passed"),
        ("dummy @s walk ~4.5 ~ ~0.5\nexecute positioned ~4.5 ~ ~0.5 run assert entity @s[distance=..0.01]", "passed"),
        ("# @timeout 5\ndummy @s walk ~4.5 ~ ~0.5", "failed"),
    ],
)
def test_a_test_waits_for_our_own_words_and_not_for_wards(sandbox, lines, status):
    sandbox.upsert_resource("test", "t:t", f"# @dummy\n# @template ward:empty/5x5x5\n{lines}")
    (result,) = sandbox.run_tests().tests
    assert result.status == status, result


def test_a_reward_that_revokes_a_missing_advancement_leaves_the_verdict_as_in_the_game():
    with Sandbox() as sandbox:
        sandbox.upsert_function("t:fed", "advancement revoke @s only t:gone\ntag @s add fed")
        fed = '{"criteria": {"a": {"trigger": "consume_item"}}, "rewards": {"function": "t:fed"}}'
        sandbox.upsert_resource("advancement", "t:fed", fed)
        sandbox.upsert_resource("test", "t:t", f"# @dummy\n{FED} use\nawait entity @s[tag=fed]")
        run = sandbox.run_tests()
    assert run.tests[0].status == "passed"
    assert "t:gone" in str(run)
