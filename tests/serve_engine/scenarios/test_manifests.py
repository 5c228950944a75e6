import json

import pytest

from support.packs import write_pack
from support.served import Refused, Served

PACK = {
    "data/t/function/f.mcfunction": 'scoreboard players add #a v 1\ntellraw Steve {text: "hi   there", color: red}',
    "data/t/predicate/rain.json": {"condition": "weather_check", "raining": True},
    "data/t/loot_table/gift.json": {"pools": [{"rolls": 2, "entries": [{"type": "item", "name": "apple"}]}]},
    "data/t/advancement/a.json": {"criteria": {"ate": {"trigger": "consume_item"}}},
}
PIG = {"type": "pig", "tags": ["pet"], "health": 5, "effects": ["speed"], "equipment": {"armor.head": {"id": "apple"}}}
WORLD = {
    "weather": "rain",
    "gamerules": {"keepInventory": True},
    "randomSequences": {"t:dice": -5},
    "forcedChunks": [[1, 2]],
    "teams": [{"name": "red", "members": ["Steve"], "options": {"color": "red"}}],
    "bossbars": [{"id": "t:bar", "value": 3}],
    "scores": [{"target": "#a", "objective": "v", "value": 1}],
    "storage": {"t:s": {"list": [1, {"name": "lamp"}]}},
    "entities": [PIG],
    "players": [{"name": "Steve", "stats": {"jump": 2}}],
}
STEPS = [
    {"function": "t:f"},
    {"functionText": "# a note\nscoreboard objectives setdisplay \\\n sidebar v\nschedule function t:f 5"},
    {"player": {"name": "Steve", "xp": 4, "inventory": [{"id": "stick", "count": 3}]}},
    {"block": {"pos": [1, 2, 3], "id": "stone"}},
    {"event": {"player": "Steve", "type": "item_consumed", "item": "apple"}},
    {"command": "function t:absent", "allowFailure": True},
    {"ticks": 2},
]
# Each holds, and no longer does with the change that follows it.
ASSERTIONS = [
    ("score", {"target": "#a", "objective": "v", "min": 2}, {"max": 1}),
    ("score", {"target": "#a", "objective": "v", "equals": 2}, {"target": "#unset", "equals": 0}),
    ("storage", {"id": "t:s", "path": "list[1].name", "matches": "^la"}, {"contains": "x"}),
    ("player", {"name": "Steve", "nbt": {"path": "Inventory[{Slot:0b}].count", "equals": 3}}, {"xp": 5}),
    ("storage", {"id": "t:s", "path": "none", "missing": True}, {"path": "list"}),
    ("world", {"gameTime": 2, "forcedChunk": [1, 2], "worldBorder": {"centerX": 0}}, {"weather": "clear"}),
    ("gamerule", {"name": "keepInventory", "value": "true"}, {"value": False}),
    ("randomSequence", {"name": "t:dice", "state": -5}, {"exists": False}),
    ("forcedChunk", {"x": 1, "z": 2}, {"z": 1}),
    ("block", {"pos": [1, 2, 3], "id": "stone"}, {"pos": [0, 0, 0]}),
    ("block", {"pos": [0, 0, 0], "exists": False}, {"pos": [1, 2, 3]}),
    ("entityCount", {"type": "pig", "equals": 1}, {"tag": "wild"}),
    ("entity", {"tag": "pet", "effect": "speed", "nbt": {"path": "Health", "equals": 5}}, {"passengerCount": 1}),
    (
        "entity",
        {"equipment": {"slot": "armor.head", "id": "apple"}, "count": 1},
        {"attribute": {"id": "max_health", "min": 11}},
    ),
    (
        "player",
        {"name": "Steve", "xp": 4, "inventoryCount": 1, "stat": {"id": "jump", "equals": 2}},
        {"position": [1, 0, 0]},
    ),
    ("item", {"player": "Steve", "id": "stick", "minCount": 3, "slot": 0}, {"container": "enderItems"}),
    ("team", {"name": "red", "member": "Steve", "option": {"name": "color", "equals": "red"}}, {"memberCount": 2}),
    ("bossbar", {"id": "t:bar", "value": 3}, {"visible": False}),
    ("scheduled", {"id": "t:f", "dueTick": 5}, {"count": 2}),
    ("scoreboardObjective", {"name": "v", "criteria": "dummy"}, {"renderType": "hearts"}),
    ("scoreboardDisplay", {"slot": "sidebar", "objective": "v"}, {"slot": "list"}),
    ("advancement", {"player": "Steve", "id": "t:a", "criterion": "ate"}, {"done": False}),
    ("predicate", {"id": "t:rain"}, {"equals": False}),
    ("loot", {"table": "t:gift", "item": "apple", "count": 2, "seed": 1}, {"item": "stick"}),
    (
        "output",
        {"normalizedText": "hi there", "target": "Steve", "segment": {"color": "red", "bold": False}},
        {"order": 2},
    ),
    ("output", {"payloadPath": "color", "payloadEquals": "red"}, {"payloadEquals": "blue"}),
    ("trace", {"function": "t:f", "diffPath": "/scores/v/#a", "count": 1}, {"outputContains": "hi"}),
    ("eventTrace", {"type": "item_consumed", "item": "apple", "advancement": "t:a"}, {"success": False}),
    ("diagnostic", {"step": 6, "code": "RESOURCE_NOT_FOUND", "root": "function"}, {"count": 2}),
    ("snapshot", {"path": "scores.v", "equals": {"#a": 2}}, {"equals": {}}),
    ("snapshotDiff", {"path": "/scores/v/#a", "before": 1, "after": 2}, {"kind": "added"}),
    ("snapshotDiff", {"path": "/blocks/0", "contains": "stone"}, {"path": "/blocks/1"}),
]


@pytest.fixture
def served(tmp_path):
    return Served(packs=[write_pack(tmp_path / "pack", PACK)])


@pytest.fixture
def run(served, tmp_path):
    def write_and_run(**manifest):
        (tmp_path / "a.dps.json").write_text(json.dumps(manifest))
        return served.runManifest(path=tmp_path / "a.dps.json")

    return write_and_run


def test_every_kind_of_assertion_can_hold_and_can_fail(run):
    assertions = [{kind: spec} for kind, good, change in ASSERTIONS for spec in (good, good | change)]
    messages = run(packs=["pack"], world=WORLD, steps=STEPS, assertions=assertions)["messages"]
    assert [int(message.split()[1]) for message in messages] == list(range(2, len(assertions) + 1, 2)), messages
    assert all(" expected " in message for message in messages)
    assert messages[0] == "assertion 2 (/assertions/1/score): score #a v expected max 1 but was 2"


@pytest.mark.parametrize(
    ("assertion", "message"),
    [
        ({"scroe": {}}, "Did you mean 'score'"),
        ({"entity": {"typ": "pig", "exists": False}}, "Did you mean 'type'"),
        ({"player": {"name": "Steve", "nbt": {"equal": 1}}}, "Did you mean 'equals'"),
        ({"score": {"target": "#a"}}, "'objective' is required"),
        ({"player": {"name": "Steve", "position": 3}}, "wrong form"),
    ],
)
def test_an_assertion_that_makes_no_sense_fails(run, assertion, message):
    assert message in run(assertions=[assertion])["messages"][0]


def test_other_versions_run_in_sandboxes_of_their_own(served, run, tmp_path):
    (tmp_path / "shared.json").write_text(json.dumps({"version": "1.21.4", "steps": [{"ticks": 1}]}))
    assertion = {"snapshot": {"path": "version", "equals": "1.21"}}
    result = run(include="shared.json", versions=["1.21", "26.1"], assertions=[assertion])
    assert [(a["version"], a["passed"], a["snapshot"]["gameTime"]) for a in result["attempts"]] == [
        ("1.21", True, 1),
        ("26.1", False, 1),
    ]
    assert (result["passed"], served.state()["gameTime"]) == (False, 0)


def test_a_failed_step_is_an_error(run):
    with pytest.raises(Refused, match="RESOURCE_NOT_FOUND: Step 2 failed"):
        run(steps=[{"ticks": 1}, {"function": "t:absent"}])


def test_a_step_writes_only_under_the_manifests_folder(run, tmp_path):
    run(steps=[{"snapshot": "out/world.json"}])
    assert json.loads((tmp_path / "out/world.json").read_bytes())["version"] == "26.2"
    for file in ("../world.json", "notes.txt", ".dps-kernel.json"):
        with pytest.raises(Refused, match="INPUT_FORMAT: Step 1 failed: A manifest"):
            run(steps=[{"snapshot": file}])
