"""Traces that are made when the log is read are those that the requests would have made at once."""

from contextlib import suppress
from unittest.mock import Mock

import pytest

from serve_engine.interpreter.tracing import Tracer
from serve_engine.session import replays
from support.random_commands import FUNCTIONS, SCENE
from support.served import Refused, Served

SOURCES = FUNCTIONS | {
    "t:loop": """scoreboard players remove #n v 1
        scoreboard players operation #a v += #n v
        execute store result storage t:s b.a int 1 run random value 1..100
        execute if score #n v matches ..3 run function t:m with storage t:s b
        execute if score #n v matches 1.. run function t:loop""",
    "t:tick": "execute as @e[sort=random,limit=2] at @s store result score @s v run function t:f\nsetblock 3 0 0 sand",
    "t:grow": "data modify storage t:s list append value 1",
}


def sandbox(**create):
    served = Served(functionSources=[{"id": id, "text": text} for id, text in SOURCES.items()], **create)
    served.upsertResource(type="tags/function", id="minecraft:tick", text='{"values":["t:tick"]}')
    return served


def play(served, traced):
    """Gives the count of traces after each request."""
    counts = []

    def send(method, **params):
        try:
            counts.append(getattr(served, method)(includeTraces=traced, **params)["state"]["traces"])
        except Refused as refusal:
            counts.append(refusal.error["partial"]["state"]["traces"])

    def loop(count):
        send("runCommands", commands=[f"scoreboard players set #n v {count}", "function t:loop"])

    send("runCommands", commands=SCENE.splitlines())
    send("tick", count=3)
    loop(7)
    served.saveCheckpoint(name="a")
    send("runCommands", commands=["kill @e[tag=a]", "data get storage t:s nothing", "say never"])
    served.restoreCheckpoint(name="a")
    for text in ("say one\nreturn run function t:f", "fill 0 5 0 1 5 1 glass"):
        served.upsertFunctionSource(id="t:f", text=text.replace("t:f", "t:grow"))
        send("playerAction", player="Steve", action="jump")
        send("tick", count=2)
    loop(300)
    send("runCommand", command="gamerule max_command_sequence_length 11")
    loop(50)
    send("runFunction", id="t:loop")
    send("runCommands", commands=["setblock 0 9 0 repeating_command_block{auto:1b,Command:'function t:f'}"])
    send("tick", count=2)
    return counts


@pytest.mark.parametrize("limits", [{}, {"maxTraces": 4}, {"maxCommands": 30}])
def test_the_log_is_the_same_either_way(limits):
    at_once, later = (sandbox(version="26.2", limits=limits) for _ in range(2))
    counts = play(at_once, True)
    assert play(later, False) == counts and counts[-1] > 30
    for start in (counts[-1] + 5, counts[-1] - 3, counts[3] + 1, 0):
        assert later.traces(**{"from": start}) == at_once.traces(**{"from": start})
    for served in (at_once, later):
        served.tick(count=2)
    assert later.snapshot() == at_once.snapshot()


def test_nothing_is_traced_until_the_log_is_read(monkeypatch):
    served, enter = sandbox(), Mock(side_effect=Tracer.enter)
    monkeypatch.setattr(Tracer, "enter", lambda *arguments: enter(*arguments))
    commands = ["scoreboard objectives add v dummy", "scoreboard players set #n v 400", "function t:loop"]
    reply = served.runCommands(commands=commands, includeTraces=False)
    assert (enter.call_count, reply["state"]["traces"]) == (0, 1000)
    assert 1000 < reply["dropped"]["traces"] < reply["commands"] - 1000
    assert served.traces(**{"from": 999})["traces"][0]["command"] == "function t:loop"
    assert enter.call_count == 1000


def test_a_long_list_is_not_copied_for_each_late_trace():
    served, doubling = sandbox(), "data modify storage t:s list append from storage t:s list[]"
    served.run("function t:grow", *[doubling] * 16)
    start = served.state()["traces"]
    served.runCommands(commands=["function t:grow"] * 200, includeTraces=False)
    first, *_, last = traces = served.traces(**{"from": start})["traces"]
    assert len(traces) == 400 and first["snapshotDiffs"][0]["after"] == 1
    assert (last["snapshotDiffs"], last["droppedDiffs"]) == ([], 1)


@pytest.mark.parametrize("turns", [20, 500])
def test_an_interrupted_request_ends_where_it_did(turns, monkeypatch):
    def logged(traced):
        served = sandbox()
        served.upsertFunctionSource(id="t:forever", text="say hi\nexecute if entity @s run say no\nfunction t:forever")
        output = served.service._session.engine.sim.output
        emit = output.emit

        def emit_and_interrupt(*arguments, **named):
            emit(*arguments, **named)
            served.service.set_interrupted(output.log.total == turns)

        monkeypatch.setattr(output, "emit", emit_and_interrupt)
        with suppress(Refused):
            served.runCommand(command="function t:forever", includeTraces=traced)
        served.service.set_interrupted(False)
        return [(trace["command"], trace["success"], trace["commandsExecuted"]) for trace in served.traces()["traces"]]

    assert logged(False) == logged(True) != []


def test_the_log_holds_few_checkpoints():
    served = sandbox()
    for number in range(600):
        served.runCommand(command=f"say {number}", includeTraces=False)
    entries = served.service._session.engine.traces.entries
    assert len({entry.series for entry in entries if isinstance(entry, replays.Postponed)}) == 8
    assert [trace["command"] for trace in served.traces()["traces"]] == [f"say {number}" for number in range(600)]


def test_traces_that_cannot_be_made_again_are_gone():
    served = sandbox()
    served.runCommand(command="say older", includeTraces=False)
    served.service._session.engine.world.storage.set("t:s", {"behind": "the back of the log"})
    served.runCommand(command="execute if data storage t:s behind run function t:grow", includeTraces=False)
    served.runCommand(command="say newer")
    page = served.traces()
    assert (page["from"], [trace["command"] for trace in page["traces"]]) == (3, ["say newer"])
