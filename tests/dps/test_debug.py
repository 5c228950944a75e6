"""`dps debug`, through a client of the Debug Adapter Protocol."""

import signal

import pytest

from support.dap import PATIENCE, Editor, Refused
from support.packs import write_pack, zip_pack
from support.serves import fake_java, has_ended, posix_only, wait_until

FILES = {
    "data/minecraft/tags/function/load.json": {"values": ["game:load"]},
    "data/minecraft/tags/function/tick.json": {"values": ["game:earn"]},
    "data/game/function/load.mcfunction": "scoreboard objectives add v dummy\nscoreboard players set #gold v 1\n",
    "data/game/function/main.mcfunction": "# Pay\r\n\r\nsay \\\r\n  paying\r\nfunction game:earn\r\nsay paid\r\n",
    "data/game/function/earn.mcfunction": "scoreboard players add #gold v 5\nscoreboard players add #gold v 10\n",
    "data/game/function/greet.mcfunction": "$say hello $(who)\n",
    "data/game/test/rich.mcfunction": "function game:earn\nassert score #gold v matches 1000..\n",
}


@pytest.fixture
def functions(tmp_path):
    write_pack(tmp_path / "my pack", FILES)
    return tmp_path / "my pack/data/game/function"


@pytest.fixture
def editor(tmp_path, functions):
    with Editor(tmp_path) as editor:
        yield editor


def test_stop_step_in_read_a_score_step_back_and_go_on(editor, functions):
    assert editor.capabilities["supportsStepBack"]
    editor.launch({functions / "main.mcfunction": [5]}, packs=["my pack"], function="game:main")
    assert editor.stop() == ("game:main", 5)
    assert editor.stopped["reason"] == "breakpoint"
    assert editor.output == "[Server] paying\n"
    assert editor.step("stepIn") == ("game:earn", 1)
    assert editor.step("next") == ("game:earn", 2)
    assert [frame["source"]["path"] for frame in editor.frames()] == [
        str(functions / "earn.mcfunction"),
        str(functions / "main.mcfunction"),
    ]
    assert editor.variables("Scores", "v") == {"#gold": "6"}
    assert editor.step("stepBack") == ("game:earn", 1)
    assert editor.variables("Scores", "v") == {"#gold": "1"}
    editor.ask("continue", threadId=1)
    assert editor.wait_for("exited")["exitCode"] == 0
    editor.wait_for("terminated")
    assert editor.output == "[Server] paying\n[Server] paid\ngame:main ran 5 commands\n"
    assert editor.serves() == []
    editor.ask("disconnect")
    assert editor.process.wait(PATIENCE) == 0


def test_breakpoints_move_to_a_command_or_say_why_they_cannot_work(editor, functions, tmp_path):
    (other := tmp_path / "other.mcfunction").write_text("say hi")
    [early] = editor.set_breakpoints(functions / "earn.mcfunction", {"line": 1, "condition": "gold > 3"})
    editor.ask("launch", packs="my pack", function="game:main")
    changed = editor.wait_for("breakpoint")["breakpoint"]
    assert (changed["id"], changed["verified"]) == (early["id"], False)
    placed = editor.set_breakpoints(functions / "main.mcfunction", 1, 4, 7)
    assert [(each["line"], each["verified"]) for each in placed] == [(3, True), (3, True), (7, False)]
    assert "No pack" in editor.set_breakpoints(other, 1)[0]["message"]
    editor.ask("configurationDone")
    assert editor.stop() == ("game:main", 3)


def test_data_breakpoints_ticks_and_the_console(editor):
    editor.launch(packs=["my pack"], ticks=5, stopOnEntry=True)
    assert (editor.stop(), editor.stopped["reason"]) == (("game:earn", 1), "entry")
    scores = editor.reference("Scores", "v")
    assert editor.ask("setVariable", variablesReference=scores, name="#gold", value="100")["value"] == "100"
    data = editor.ask("dataBreakpointInfo", variablesReference=scores, name="#gold")["dataId"]
    wanted = {"dataId": data, "condition": "if score #gold v matches 130"}
    assert editor.ask("setDataBreakpoints", breakpoints=[wanted])["breakpoints"][0]["verified"]
    assert editor.step("continue") == ("game:earn", 2)
    assert editor.stopped["text"] == "score #gold v: 120 → 130"
    assert editor.step("nextTick") == ("game:earn", 1)
    assert editor.variables("Context")["tick"] == "2"
    editor.evaluate("scoreboard players reset #gold", context="hover")
    assert editor.step("lastWrite", expression="score #gold v") == ("game:earn", 2)
    assert editor.evaluate("#gold", context="hover") == "v: 120"
    with pytest.raises(Refused, match="past"):
        editor.ask("setVariable", variablesReference=editor.reference("Scores", "v"), name="#gold", value="1")
    with pytest.raises(Refused, match="One can watch"):
        editor.evaluate("%last gold")
    assert editor.evaluate("%watch entity @p Health") == "Watching entity Steve Health"
    editor.evaluate("%back")
    assert editor.stop() == ("game:earn", 1)
    assert (editor.step("reverseContinue"), editor.stopped["reason"]) == (("game:earn", 1), "entry")
    assert editor.evaluate("score #gold v") == "1"


def test_a_failed_test_opens_at_its_line(editor, functions):
    editor.launch(file=str(functions.parent / "test/rich.mcfunction"))
    assert editor.stop() == ("rich.mcfunction", 2)
    assert "matches 1000.." in editor.ask("exceptionInfo", threadId=1)["description"]
    assert editor.step("stepBack") == ("rich.mcfunction", 2)
    editor.ask("setExceptionBreakpoints", filters=[])
    editor.ask("continue", threadId=1)
    assert editor.wait_for("exited")["exitCode"] == 1
    assert "game:rich: 1 failed" in editor.output


def test_a_macro_in_a_zip(editor, tmp_path):
    zip_pack(tmp_path / "lib.zip", FILES)
    editor.launch(packs=["lib.zip"], function='game:greet {who:"Alex"}', stopOnEntry=True)
    assert editor.stop() == ("game:greet · say hello Alex", 1)
    source = editor.frames()[0]["source"]
    assert editor.ask("source", sourceReference=source["sourceReference"])["content"] == "$say hello $(who)\n"
    assert editor.ask("setBreakpoints", source=source, breakpoints=[{"line": 1}])["breakpoints"][0]["verified"]


def test_a_launch_that_cannot_work_is_refused_and_leaves_no_process(editor):
    for arguments, words in [
        ({"packs": ["my pack"]}, "Name one of"),
        ({"packs": ["my pack"], "function": "game:mian"}, "Did you mean"),
        ({"packs": ["my pack"], "test": "#game:rich"}, "There is no test"),
        ({"packs": ["my pack"], "test": "game:rich {}"}, "There is no test"),
        ({"packs": ["gone"], "ticks": 1}, "no file or folder"),
        ({"ticks": "many"}, "ticks"),
        ({"ticks": 1, "version": "0.0"}, "0.0"),
    ]:
        with pytest.raises(Refused, match=words):
            editor.ask("launch", **arguments)
    with pytest.raises(Refused, match="Nothing is paused"):
        editor.frames()
    assert editor.serves() == []


@posix_only
def test_the_java_serve_is_refused_in_one_line(tmp_path):
    with Editor(tmp_path, **fake_java(tmp_path)) as editor:
        with pytest.raises(Refused, match=r"The Java Serve cannot pause or step. Unset DPS_CLI_JAR[^\n]*$"):
            editor.ask("launch", ticks=1)
        assert editor.serves() == []


def test_pause_restart_after_an_edit_and_stop(editor, functions):
    editor.launch(packs=["my pack"], ticks=1_000_000)
    assert editor.step("pause")[0].startswith("game:")
    [first] = editor.serves()
    (functions / "earn.mcfunction").write_text("\n\nsay edited\n")
    editor.set_breakpoints(functions / "earn.mcfunction", 1)
    editor.ask("restart")
    assert editor.stop() == ("game:earn", 3)
    wait_until(lambda: has_ended(first))
    editor.ask("terminate")
    editor.wait_for("terminated")
    assert editor.serves() == []


@pytest.mark.parametrize("how", ["disconnect", "close", "kill", pytest.param("signal", marks=posix_only)])
def test_an_editor_that_goes_while_the_run_is_paused_leaves_no_process(editor, how):
    editor.launch(packs=["my pack"], function="game:main", stopOnEntry=True)
    editor.stop()
    [serve] = editor.serves()
    if how == "disconnect":
        editor.ask("disconnect")
    elif how == "signal":
        editor.process.send_signal(signal.SIGINT)
    else:
        editor.process.stdin.close() if how == "close" else editor.process.kill()
    assert editor.process.wait(PATIENCE) == 0 or how == "kill"
    wait_until(lambda: has_ended(serve))
