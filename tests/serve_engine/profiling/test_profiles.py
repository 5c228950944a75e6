"""A profile counts what the game would do."""

import json
import re

import pytest

from serve_engine.profiling.weights import WEIGHTS
from support.manual import read
from support.served import Refused, Served

NBT = {"condition": "entity_properties", "entity": "this", "predicate": {"nbt": "{Glowing:1b}"}}


def crowded():
    """Steve, 10 tagged pigs near him, and 300 markers 100 blocks away."""
    served = Served()
    pigs = ['summon pig 1 0 1 {Tags:["a"],NoAI:1b}'] * 10
    served.run("scoreboard objectives add v dummy", "setblock 3 0 3 chest", *pigs, *["summon marker 100 0 0"] * 300)
    served.upsertResource(type="predicate", id="d:nbt", text=json.dumps(NBT))
    served.upsertFunctionSource(id="d:macro", text="$say $(n)\nsay plain\n$say again $(n)")
    return served


@pytest.fixture(scope="module")
def served():
    return crowded()


def profile(served, text):
    served.upsertFunctionSource(id="d:main", text=text)
    return served.profile(id="d:main")


@pytest.mark.parametrize(
    ("command", "costs"),
    [
        ("execute if entity @e[tag=none]", {"entitiesScanned": 311}),
        ("execute if entity @e[type=bat]", {"entitiesScanned": 311}),
        ("execute if entity @e[tag=a,distance=..5]", {"entitiesScanned": 11}),
        ("execute if entity @e[tag=a,limit=1]", {"entitiesScanned": 2}),
        ("execute in the_end if entity @e[distance=0..]", {}),
        ("execute if entity @a", {"entitiesScanned": 1}),
        (
            "execute if entity @e[nbt={Glowing:1b},tag=a]",
            {"entitiesScanned": 311, "entitySaves": 310, "playerSaves": 1},
        ),
        ("execute if entity @e[tag=a,nbt={Glowing:1b}]", {"entitiesScanned": 311, "entitySaves": 10}),
        ("execute if entity @e[nbt={Glowing:1b},type=pig]", {"entitiesScanned": 311, "entitySaves": 10}),
        ("execute if entity @e[tag=a,predicate=d:nbt]", {"entitiesScanned": 311, "entitySaves": 10}),
        ("execute as Steve if entity @s[nbt={OnGround:1b}]", {"playerSaves": 1}),
        ("execute as Steve if predicate d:nbt", {"playerSaves": 1}),
        ("data modify storage d:s pos set from entity Steve Pos", {"playerSaves": 1}),
        ('tellraw Steve {nbt:"Health",entity:"Steve"}', {"playerSaves": 1}),
        (
            "execute as @e[tag=a] run data modify entity @s Silent set value 1b",
            {"entitiesScanned": 311, "entitySaves": 10, "entityLoads": 10},
        ),
        ("data get block 3 0 3 Items", {"blockEntitySaves": 1}),
        ('data modify block 3 0 3 CustomName set value "a"', {"blockEntitySaves": 1, "blockEntityLoads": 1}),
        ("execute if block 3 0 3 chest{Items:[]}", {"blockEntitySaves": 1}),
        ("fill 0 -1 8 3 0 9 grass_block", {"blocksChanged": 8}),
        ("setblock 0 9 0 stone\nsetblock 0 9 0 air", {"blocksChanged": 2}),
        ("\n".join(f"function d:macro {{n:{n % 8}}}" for n in range(80)), {"macroLinesParsed": 16}),
        ("\n".join(f"function d:macro {{n:{n % 9}}}" for n in range(90)), {"macroLinesParsed": 180}),
        ("\n".join(f"function d:macro {{n:{n % 2 and n}}}" for n in range(40)), {"macroLinesParsed": 42}),
    ],
    ids=lambda value: value[:60] if isinstance(value, str) else "",
)
def test_counts(served, command, costs):
    run = profile(served, command)
    assert run["costs"] == {"steps": run["costs"]["steps"], **costs}


def test_steps_are_those_that_a_context_reaches(served):
    run = profile(served, "execute as @e[tag=a] if score @s v matches 1 at @s if block ~ ~ ~ air run say x\nreturn 1")
    assert [line["costs"]["steps"] for line in run["profile"][0]["lines"]] == [11, 1]
    run = profile(served, "execute if score #none v matches 1 as @e[nbt={Glowing:1b}] run say x")
    assert run["estimate"] == 1 and "hint" not in run["profile"][0]["lines"][0]


def test_one_nbt_selector_outranks_many_scores(served):
    served.upsertFunctionSource(id="d:scores", text="scoreboard players add #n v 1\n" * 40)
    served.upsertFunctionSource(id="d:scan", text="execute as @e[nbt={Glowing:1b}] run say hi")
    run = profile(served, "function d:scores\nfunction d:scan")
    assert [function["id"] for function in run["profile"]] == ["d:scan", "d:scores", "d:main"]
    assert [(flame["id"], flame["depth"]) for flame in run["flames"]] == [("d:main", 0), ("d:scan", 1), ("d:scores", 1)]
    assert run["flames"][0]["estimate"] == run["estimate"] and "nbt=" in run["profile"][0]["lines"][0]["hint"]


def test_recursion_is_counted_once(served):
    served.upsertFunctionSource(id="d:ping", text="scoreboard players add #i v 1\nfunction d:pong")
    served.upsertFunctionSource(id="d:pong", text="execute if score #i v matches ..9 run function d:ping")
    run = profile(served, "scoreboard players reset #i\nfunction d:ping")
    totals = {each["id"]: (each["calls"], each["commands"], each["totalCommands"]) for each in run["profile"]}
    assert totals == {"d:main": (1, 2, 41), "d:ping": (10, 20, 39), "d:pong": (10, 19, 37)}
    assert [(flame["depth"], flame["estimate"]) for flame in run["flames"]] == [(0, 41), (1, 39), (2, 19)]
    assert len(run["traces"]) == 32


def test_ticks_tags_tests_and_advancements():
    served = Served()
    served.upsertFunctionSource(id="d:tick", text="say a")
    served.upsertResource(type="tags/function", id="minecraft:tick", text=json.dumps({"values": ["d:tick"]}))
    served.upsertResource(type="test", id="d:t", text="data get storage d:s\nawait delay 3t")
    assert served.profile(id="#minecraft:tick")["costs"] == {"steps": 1}
    tested = served.profile(tests="d:t")
    assert tested["tests"]["passed"] and {each["id"]: each["calls"] for each in tested["profile"]} == {
        "d:tick": 3,
        "<test:d:t>": 1,
    }
    advancement = {"criteria": {"c": {"trigger": "tick", "conditions": {"player": [NBT]}}}}
    served.upsertResource(type="advancement", id="d:a", text=json.dumps(advancement))
    run = served.profile(ticks=5)
    assert (run["ticks"], run["costs"]) == (5, {"steps": 5, "playerSaves": 5})
    for params in ({}, {"id": "d:tick", "ticks": 1}, {"id": "#d:none"}, {"tests": "none"}, {"ticks": -1}):
        with pytest.raises(Refused, match=r"INPUT_FORMAT|RESOURCE_NOT_FOUND"):
            served.profile(**params)


def test_a_profile_leaves_the_world_as_a_plain_run_does():
    coin = json.dumps({"condition": "random_chance", "chance": 0.5})
    text = "execute as @e[predicate=d:coin,tag=a,nbt={NoAI:1b}] store result score @s v run random value 1..999"
    worlds = []
    for method in ("profile", "runFunction"):
        served = crowded()
        served.upsertResource(type="predicate", id="d:coin", text=coin)
        served.upsertFunctionSource(id="d:main", text=text)
        getattr(served, method)(id="d:main")
        served.runFunction(id="d:main")
        worlds.append(served.world())
    assert worlds[0] == worlds[1]


def test_the_manual_gives_the_weights():
    manual = read("docs/profiling.md")
    rows = dict(re.findall(r"^\| ([A-Z][a-z ]+) \|.*\| ([0-9.]+) \|$", manual, re.M))
    for kind, weight in WEIGHTS.items():
        name = (
            "Block entity saves and loads" if kind.startswith("block_entity") else kind.replace("_", " ").capitalize()
        )
        assert float(rows[name]) == weight
