"""The Jupyter debug protocol, as a front end speaks it."""

import pytest

from support.kernels import TIMEOUT, Notebook
from support.serves import fake_java, has_ended, posix_only, serves_under, wait_until

ADD = "scoreboard players add #n v 1"


class Panel:
    def __init__(self, notebook):
        self.notebook, self.printed = notebook, ""
        self.ask("initialize")
        self.ask("attach")

    def ask(self, command, **arguments):
        client = self.notebook.client
        content = {"type": "request", "seq": 1, "command": command, "arguments": arguments}
        client.control_channel.send(client.session.msg("debug_request", content))
        reply = client.get_control_msg(timeout=TIMEOUT)["content"]
        assert reply["success"], reply
        return reply["body"]

    def break_in(self, code, *lines):
        path = self.ask("dumpCell", code=code)["sourcePath"]
        self.ask("setBreakpoints", source={"path": path}, breakpoints=[{"line": line} for line in lines])
        return path

    def start(self, code):
        self.request = self.notebook.start(code)
        return self.stop()

    def stop(self):
        for kind, content in self.notebook.published(self.request):
            self.printed += content["text"] if kind == "stream" else ""
            if kind == "debug_event" and content["event"] == "stopped":
                return [(each["source"]["path"], each["line"]) for each in self.ask("stackTrace")["stackFrames"]]
        pytest.fail("The cell ended without stopping")

    def step(self, command):
        self.ask(command)
        return self.stop()

    def finish(self, command="continue", **arguments):
        self.ask(command, **arguments)
        return self.notebook.finish(self.request)

    def value(self, expression):
        return self.ask("evaluate", expression=expression)["result"]


@pytest.fixture
def panel(notebook):
    yield (panel := Panel(notebook))
    for each in panel.ask("debugInfo")["breakpoints"]:
        panel.ask("setBreakpoints", source={"path": each["source"]}, breakpoints=[])
    panel.ask("setExceptionBreakpoints", filters=[])
    panel.ask("disconnect")


def test_steps_go_across_magics_and_into_what_other_cells_defined(notebook, panel):
    definition = f"say defining\n%%dps function cell:add\n{ADD}"
    panel.ask("disconnect")
    notebook.run(definition)
    panel.ask("attach")
    code = "function cell:add\n%dps tick 2\nsay 😀"
    defined, cell = panel.break_in(definition, 2), panel.break_in(code)
    assert panel.start(code) == [(defined, 3), (cell, 1)]
    assert panel.ask("debugInfo")["stoppedThreads"] == [1]
    assert panel.step("next") == [(str(notebook.folder / "demo/data/demo/function/tick.mcfunction"), 1)]
    assert panel.step("nextTick")[0][1] == 1
    assert panel.step("next") == [(cell, 3)]
    assert panel.value("score #ticks v") == "2"
    assert panel.step("reverseContinue") == [(defined, 3), (cell, 1)]
    assert panel.value("score #ticks v") == "unset"
    assert "'sya'" in panel.value("sya")
    assert "😀" in panel.finish("disconnect").text
    assert notebook.value("sandbox.score('#n', 'v')") == 1


def test_a_step_off_the_end_of_a_cell_does_not_stop_the_next(panel):
    panel.break_in("say one", 1)
    panel.start("say one")
    assert panel.finish("next").reply["status"] == "ok"
    assert "two" in panel.notebook.run("say two").text


def test_options_outlast_the_panels_bare_lines(panel):
    code = (
        "%%dps function cell:loop\n"
        + f"{ADD}\nexecute if score #n v matches ..9 run function cell:loop\n%dps tick\nfunction cell:loop"
    )
    path = panel.break_in(code, 2, 3)
    options = [
        {"line": 2, "logMessage": "n={score #n v}", "hitCondition": "% 2"},
        {"line": 3, "condition": "if score #n v matches 5"},
    ]
    panel.ask("setBreakpointOptions", lines={path: options}, watches=[])
    panel.break_in(code, 2, 3)
    assert len(panel.start(code)) == 6
    assert panel.printed == "n=1\nn=3\n"
    assert panel.finish().reply["status"] == "ok"


def test_a_packs_test_is_listed_and_a_failed_one_stops(panel):
    paths = {each["name"]: each["path"] for each in panel.ask("modules")["modules"]}
    panel.ask("setExceptionBreakpoints", filters=["fatal"])
    assert panel.start("%dps test fails") == [(paths["demo:fails"], 2)]
    assert "assert" in panel.ask("source", source={"path": paths["demo:fails"]})["content"]
    panel.finish()


def test_magics_give_what_they_give_without_a_debugger(panel):
    cell = (
        "%dps reset --apply\n%dps load\n%dps watch score #ticks v\n%dps checkpoint save a\n%dps tick 3\n%dps traces\n"
    )
    cell += "%dps checkpoint restore a\n%dps why function demo:inner\n%dps profile demo:greet\n%dps unwatch"
    debugged = panel.notebook.run(cell).text
    panel.ask("disconnect")
    assert debugged == panel.notebook.run(cell).text


def test_an_interrupt_ends_a_paused_cell_where_it_is(panel):
    panel.break_in(code := f"{ADD}\n{ADD}", 2)
    panel.start(code)
    panel.notebook.manager.interrupt_kernel()
    assert panel.notebook.finish(panel.request).error == "EXECUTION_INTERRUPTED"
    assert panel.ask("debugInfo")["stoppedThreads"] == []
    assert panel.notebook.value("sandbox.score('#n', 'v')") == 1


def test_a_restart_while_paused_leaves_no_serve(tmp_path):
    with Notebook(tmp_path) as notebook:
        panel = Panel(notebook)
        panel.break_in("say one", 1)
        panel.start("say one")
        old = [notebook.process.pid, *serves_under(notebook.process.pid)]
        notebook.manager.restart_kernel()
        assert len(old) == 2
        wait_until(lambda: all(map(has_ended, old)))


@posix_only
def test_the_java_serve_is_refused_in_one_line(tmp_path):
    (tmp_path / ".dps-kernel.json").write_text('{"autoRender": false}')
    with Notebook(tmp_path, **fake_java(tmp_path)) as notebook:
        Panel(notebook).break_in("say one", 1)
        assert notebook.run("say one").text.count("The Java Serve cannot pause or step. Unset DPS_CLI_JAR") == 1
