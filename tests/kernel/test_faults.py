"""Interrupts, dead processes and bad settings, on real processes."""

import json
import os
import random
import signal
import time

import psutil
import pytest

from support.kernels import Notebook
from support.serves import has_ended, posix_only, wait_until

ENDLESS = "say started\n%dps tick 100000"
SPIN = "%%dps function demo:tick\nscoreboard players set #i v 0\nscoreboard players add #ticks v 1\nfunction demo:loop"


@pytest.fixture
def spinning(notebook):
    """Each tick runs some thousands of commands."""
    notebook.run(f"scoreboard players set #end v 2000\n{SPIN}")
    return notebook


def interrupt(notebook):
    """Jupyter's message, waiting for its reply."""
    notebook.client.control_channel.send(notebook.client.session.msg("interrupt_request", {}))
    assert notebook.client.get_control_msg(timeout=30)["content"]["status"] == "ok"


def test_an_interrupt_shows_progress_then_what_had_run(spinning):
    request = spinning.start(ENDLESS)
    progress = next(content for kind, content in spinning.published(request) if kind == "update_display_data")
    interrupt(spinning)
    cell = spinning.finish(request)
    assert "commands" in progress["data"]["text/plain"]
    assert cell.error == "EXECUTION_INTERRUPTED"
    assert [kind for kind, _ in cell.messages][-3:] == ["clear_output", "display_data", "error"]
    ticks = spinning.value("sandbox.score('#ticks', 'v')")
    for shown in ("started", f"#ticks v unset → {ticks}", "run function demo:loop"):
        assert shown in cell.text


def test_interrupts_at_random_moments(spinning):
    moments = random.Random(8)
    known = {"#ticks": None, "#i": None}
    for round in range(200):
        endless = round % 2
        request = spinning.start(ENDLESS if endless else "say short\n%dps tick 1")
        time.sleep(moments.random() ** 3 * 0.02)
        interrupt(spinning)
        cell = spinning.finish(request)
        assert cell.error == "EXECUTION_INTERRUPTED" or (cell.error is None and not endless)
        for part in cell.metadata.get("results", [cell.metadata]) if cell.html else []:
            scores = [diff for diff in part["snapshotDiffs"] if diff["path"].startswith("/scores/v/")]
            known |= {diff["path"].rpartition("/")[2]: diff["after"] for diff in scores}
        asked = spinning.run("scoreboard players get #ticks v\nscoreboard players get #i v").metadata["lines"]
        assert [None if "error" in line else line["result"] for line in asked] == list(known.values())


def test_an_interrupt_while_idle_reaches_no_cell(either):
    interrupt(either)
    assert "unharmed" in either.run("say unharmed").text


def test_an_interrupt_stops_either_serve(either):
    request = either.start("%dps tick 100000\n" * 20)
    time.sleep(0.05)
    interrupt(either)
    assert either.finish(request).error == "EXECUTION_INTERRUPTED"
    either.run("say usable")


@pytest.mark.parametrize("code", ["import time; time.sleep(100)", "while True: pass", "sandbox.tick(100000)"])
def test_an_interrupt_stops_python(spinning, code):
    request = spinning.start(f"%%python\nprint(flush=True)\n{code}")
    next(kind for kind, _ in spinning.published(request) if kind == "stream")
    time.sleep(0.05)
    interrupt(spinning)
    assert spinning.finish(request).error == "EXECUTION_INTERRUPTED"
    spinning.run("say usable")


def test_interrupts_of_python_at_random_moments_spare_the_world(notebook):
    moments = random.Random(4)
    for round in range(40):
        request = notebook.start("%%python\nwhile True: sandbox.tick()")
        time.sleep(moments.random() * 0.02)
        interrupt(notebook)
        assert notebook.finish(request).error == "EXECUTION_INTERRUPTED"
        assert f"round {round}" in notebook.run(f"say round {round}").text


@posix_only
def test_a_signal_interrupts_too(spinning):
    request = spinning.start(ENDLESS)
    next(kind for kind, _ in spinning.published(request) if kind == "execute_input")
    os.killpg(spinning.process.pid, signal.SIGINT)
    assert spinning.finish(request).error == "EXECUTION_INTERRUPTED"
    spinning.run("say usable")


@pytest.mark.parametrize("during_a_cell", [False, True])
def test_a_killed_serve_is_never_replaced_in_silence(either, during_a_cell):
    serve = psutil.Process(either.value("sandbox.pid"))
    request = either.start("%dps tick 100000\n" * 20) if during_a_cell else None
    serve.kill()
    first = either.finish(request) if request else either.attempt("say anyone")
    for cell in (first, either.attempt("say again"), either.attempt("%dps render"), either.attempt("%dps reset-world")):
        assert cell.error == "SESSION_LOST" and ("SIGKILL" in cell.reply["evalue"] or os.name != "posix")
    assert either.run("%dps status").metadata["pendingReset"] is True
    assert either.complete("scoreb") == ["scoreboard"]
    assert "back" in either.run("%dps reset --apply\nsay back").text


@pytest.mark.parametrize("moment", ["before any cell", "during a cell", "shutdown"])
def test_a_kernel_that_ends_leaves_no_orphan(tmp_path, moment):
    with Notebook(tmp_path) as notebook:
        if moment != "before any cell":
            notebook.run("say open")
        if moment == "during a cell":
            notebook.start("%dps tick 100000\n" * 200)
        children = notebook.process.children(recursive=True)
        assert children
        if moment == "shutdown":
            notebook.client.shutdown()
            wait_until(lambda: not notebook.manager.is_alive())
        else:
            notebook.process.kill()
        wait_until(lambda: all(has_ended(child.pid) for child in children))


def test_bad_settings_are_explained_and_can_be_mended(tmp_path):
    settings = tmp_path / ".dps-kernel.json"
    settings.write_text("{")
    (tmp_path / "markupsafe.py").write_text("raise SystemExit('a project file stood in for a module')")
    with Notebook(tmp_path) as notebook:
        for text, cause in {
            "{": ".dps-kernel.json is not",
            "[]": "JSON object",
            '{"packs": "one"}': "packs",
            '{"render": {"width": 1}}': "render.width",
            '{"version": "9.9"}': "'version'",
        }.items():
            settings.write_text(text)
            cell = notebook.attempt("say hi")
            assert (cell.error, cause in cell.reply["evalue"]) == ("INPUT_FORMAT", True), cell.traceback
        mended = {"version": "1.21", "strict": True, "autoRender": False, "pakcs": []}
        settings.write_bytes(json.dumps(mended, indent=1).replace("\n", "\r\n").encode("utf-8-sig"))
        status = notebook.run("%dps status")
        assert "Did you mean 'packs'" in status.text
        assert (status.metadata["version"], status.metadata["state"]) == ("1.21", {})

        notebook.run("%dps version 26.2\nexecute if entity @e[type=pig] run say a false condition is no failure")
        strict = notebook.attempt("scoreboard players add #a nope 1\nsay the cell runs on")
        assert strict.error == "COMMAND_ERROR" and "the cell runs on" in strict.text


def test_a_missing_jar_is_named(tmp_path):
    with Notebook(tmp_path, DPS_CLI_JAR="absent.jar") as notebook:
        assert [notebook.attempt("say hi").error for _ in range(2)] == ["CLI_JAR_MISSING"] * 2
        notebook.run("%dps help")


def test_a_request_that_crosses_a_reply_is_answered(tmp_path):
    """Each second request is sent at some moment of the first one's handling, and nothing comes after it."""
    with Notebook(tmp_path) as notebook:
        notebook.completeness("")  # After a slow start, replies to repeated greetings are still unread.
        client, pauses = notebook.client, random.Random(0)
        for _ in range(1000):
            sent = [client.comm_info()]
            time.sleep(pauses.uniform(0, 0.002))
            sent.append(client.comm_info())
            assert [client.get_shell_msg(timeout=20)["parent_header"]["msg_id"] for _ in sent] == sent
