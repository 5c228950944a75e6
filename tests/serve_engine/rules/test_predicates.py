"""Predicates and number providers, through commands."""

import json

import pytest

from support.engine import World

SCENE = """
scoreboard objectives add v dummy
scoreboard players set #big v 16777217
scoreboard players set #three v 3
data merge storage d:s {n:16777217,f:-2.5f,list:[1,2]}
tp Steve 0.5 0.0 0.5 0 0
summon pig 0.5 1.0 4.5 {Tags:["pig"],Age:-100,Fire:50s,Motion:[0.1d,0d,0d],Passengers:[{id:"marker"}]}
effect give @e[type=pig] speed 10 2
scoreboard players set @e[type=pig] v 3
setblock 5 -1 0 farmland
setblock 5 0 0 wheat[age=3]
setblock 6 0 0 oak_slab[waterlogged=true]
setblock 7 0 0 chest{Items:[{Slot:0b,id:"stone",count:1}]}
setblock 8 0 0 campfire
item replace entity Steve weapon.mainhand with stick 3
time set 24100
"""


def score(name, **more):
    return {"type": "score", "target": {"type": "fixed", "name": name}, "score": "v", **more}


def value(number, expected):
    return {"condition": "value_check", "value": number, "range": expected}


def this(**predicate):
    return {"condition": "entity_properties", "entity": "this", "predicate": predicate}


def at(x, y=0, **predicate):
    return {"condition": "location_check", "offsetX": x, "offsetY": y, "predicate": predicate}


def player(**predicate):
    return this(**{"type_specific/player": predicate})


@pytest.fixture(scope="module")
def world():
    world = World()
    assert all(line.success for line in world.run(SCENE))
    return world


def holds(world, predicate, who="Steve"):
    world.engine.put_resource("predicate", "d:p", json.dumps(predicate), "p.json")
    reason = world.fails(f"execute as {who} at Steve if predicate d:p")
    assert reason in (None, "false"), reason
    return reason is None


PIG = "@e[type=pig]"
CASES = [
    (value(score("#three"), {"min": 3, "max": score("#big")}), "Steve", True),
    (value(score("#three", scale=0.5), 2), "Steve", True),
    (value(score("#big"), 16777216), "Steve", True),  # a score passes through a float
    (value({"type": "storage", "storage": "d:s", "path": "n"}, 16777217), "Steve", True),
    (value({"type": "storage", "storage": "d:s", "path": "f"}, -2), "Steve", True),
    (value({"type": "storage", "storage": "d:s", "path": "list[]"}, 0), "Steve", True),
    (value(-2.5, -2), "Steve", True),
    (value({"type": "sum", "summands": [0.9, 0.9]}, 1), "Steve", True),
    (value({"min": 4, "max": 2}, 4), "Steve", True),
    (value({"type": "binomial", "n": 7, "p": 1}, 7), "Steve", True),
    ({"condition": "entity_scores", "entity": "this", "scores": {"v": 3}}, PIG, True),
    ({"condition": "entity_scores", "entity": "this", "scores": {"v": {}}}, "Steve", False),
    ({"condition": "time_check", "clock": "overworld", "value": 100, "period": 24000}, "Steve", True),
    ({"condition": "weather_check", "raining": True}, "Steve", False),
    ({"condition": "any_of", "terms": []}, "Steve", False),
    ([{"condition": "inverted", "term": {"condition": "random_chance", "chance": 0}}], "Steve", True),
    ({"condition": "match_tool", "predicate": {}}, "Steve", False),
    (at(5, block={"blocks": "#crops", "state": {"age": {"min": "2", "max": "3"}}}), "Steve", True),
    (at(5, block={"state": {"age": {"min": "4"}}}), "Steve", False),
    (at(7, block={"nbt": "{Items:[{id:'minecraft:stone'}]}"}), "Steve", True),
    (at(0, -100, block={"blocks": "air"}), "Steve", False),
    (at(6, fluid={"fluids": "#water"}), "Steve", True),
    (at(6, -1, can_see_sky=True), "Steve", False),
    (at(5, 0, can_see_sky=True), "Steve", True),
    (at(8, 5, smokey=True), "Steve", True),
    (at(8, 6, smokey=True), "Steve", False),
    (at(1, position={"x": 1.5}, dimension="overworld", biomes="plains"), "Steve", True),
    (this(entity_type="pig", flags={"is_baby": True, "is_on_fire": True, "is_sneaking": False}), PIG, True),
    (this(entity_tags={"all_of": ["pig"], "none_of": ["cow"]}, nbt="{Age:-100}"), PIG, True),
    (this(nbt={"Age": -100}), PIG, False),  # JSON's -100 is a byte
    (this(distance={"horizontal": 4, "y": {"max": 1}}, movement={"speed": 2}), PIG, True),
    (this(effects={"speed": {"amplifier": 2, "duration": {"min": 200}}}), PIG, True),
    (this(effects={"haste": {}}), PIG, False),
    (this(passenger={"entity_type": "marker", "vehicle": {"entity_type": "pig"}}), PIG, True),
    (this(components={"pig/variant": "minecraft:temperate"}), PIG, True),
    (this(vehicle={}), PIG, False),
    (
        this(equipment={"mainhand": {"items": "stick", "count": 3}}, slots={"hotbar.*": {"items": "stick"}}),
        "Steve",
        True,
    ),
    (player(level=0, food={"level": 20}, input={"jump": False}), "Steve", True),
    (player(looking_at={"entity_type": "pig"}), "Steve", False),  # the view passes over the piglet
    (player(), PIG, False),
]


@pytest.mark.parametrize(("predicate", "who", "expected"), CASES)
def test_verdicts(world, predicate, who, expected):
    assert holds(world, predicate, who) is expected
    assert world.warnings == []


@pytest.mark.parametrize(
    ("scene", "level"),
    [
        ("time set noon", 15),
        ("time set midnight", 4),
        ("fill -1 3 -1 1 3 1 stone_slab", 13),
        ("fill -3 -3 -3 3 3 3 stone hollow", 0),
        ("fill -3 -3 -3 3 3 3 stone hollow\nsetblock 3 1 0 glowstone\nsetblock 1 0 0 furnace", 11),
        ("time set midnight\nsetblock 2 0 0 furnace[lit=true]", 11),
    ],
)
def test_light(scene, level):
    world = World()
    assert all(line.success for line in world.run(f"tp Steve 0 0 0\ntime set 5000\n{scene}"))
    assert holds(world, at(0, light={"light": level}))


def test_rain_dims_the_sky_as_it_comes():
    world = World()
    world.run("tp Steve 0 0 0\ntime set 5000\nweather rain")
    assert holds(world, at(0, light={"light": 15}))
    world.tick(101)
    assert holds(world, at(0, light={"light": 12}))


def test_looking_at_needs_a_line_of_sight():
    world = World()
    world.run("tp Steve 0.5 0.0 0.5 0 0\nsummon zombie 0.5 0.0 9.5\nsummon husk 0.5 0.0 5.5")
    looking = player(looking_at={"entity_type": "husk"})
    assert holds(world, looking)
    world.run("setblock 0 1 3 stone_slab")
    assert holds(world, looking)
    world.run("setblock 0 1 3 stone_slab[type=top]")
    assert not holds(world, looking)


@pytest.mark.parametrize(
    ("version", "predicate"),
    [
        ("1.20.4", this(type="player", type_specific={"type": "player", "gamemode": "creative"})),
        ("1.21.4", this(type=["player"], type_specific={"type": "player", "gamemode": ["creative"]})),
        ("26.3", {"type": "all_of", "terms": {"type": "float_value_check", "value": 0.5, "test": {"min": 0.25}}}),
    ],
)
def test_other_versions(version, predicate):
    world = World(version)
    world.run("gamemode creative Steve")
    assert holds(world, predicate)


def test_a_selector_tests_each_entity_at_its_own_place():
    world = World(resources={"predicate/d:high": at(0, position={"y": {"min": 50}})})
    world.run("summon pig 0 60 0\nsummon pig 0 70 0\nsummon pig 0 0 0")
    assert world.result("execute if entity @e[type=pig,predicate=d:high]") == 2
    assert world.result("execute if entity @e[type=pig,predicate=!d:high]") == 1
    assert world.fails("execute if entity @e[predicate=!d:hihg]") == "false"
    assert "did you mean d:high" in world.warnings[0]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ({"condition": "any_of", "terms": [{"condition": "invertd"}]}, "'terms[0].condition' cannot be"),
        (this(type="pig"), "'type' is called 'entity_type' from 26.2 on"),
        (at(0, block={"state": {"lit": True}}), "'predicate.block.state.lit' must be a string"),
        ({"condition": "inverted"}, "lacks the key 'term'"),
        ("{oops", "<predicate/d:p>"),
    ],
)
def test_a_broken_predicate_is_reported_with_its_place(content, message):
    assert message in World(resources={"predicate/d:p": content}).fails("execute if predicate d:p")


def test_what_the_game_only_logs_is_a_warning():
    resources = {"predicate/d:loop": {"condition": "reference", "name": "d:loop"}, "predicate/d:typo": at(0, blok={})}
    world = World(resources=resources)
    assert world.fails("execute if predicate d:loop") == "false"
    assert world.fails("execute if predicate d:typo") is None
    assert (
        world.fails('execute if predicate {condition:environment_attribute_check,attribute:"visual/sun_angle",value:1}')
        == "false"
    )
    for warning, words in zip(
        world.warnings, ("refers to itself", "ignores the key 'blok'", "not modelled"), strict=True
    ):
        assert words in warning


@pytest.mark.parametrize(
    ("arguments", "result"),
    [
        ("integer {type:add,inputs:[1,'d:seven',{type:negate,input:3}]}", 5),
        ("integer {type:div,left:-7,right:2}", -3),
        ("integer {type:floor_div,left:-7,right:2}", -4),
        ("integer {type:mod,left:-7,right:2}", -1),
        ("integer {type:score,target:this,score:v,fallback:9}", 9),
        ("integer {type:conditional,condition:{type:random_chance,chance:0},on_true:1,on_false:2}", 2),
        ("integer {type:pow,base:2,exponent:31}", None),
        ("integer {type:div,left:1,right:0}", None),
        ("float {type:length,inputs:[3,{type:from_int,input:4}]} 10", 50),
        ("float {type:sub,left:0,right:0.5}", -1),
        ("float {type:sqrt,input:-1}", None),
    ],
)
def test_compute(arguments, result):
    world = World("26.3", resources={"context_int_provider/d:seven": 7})
    (line,) = world.run("compute default " + arguments)
    assert (line.result if line.success else None) == result


def test_compute_as_a_source_of_data():
    world = World("26.3")
    world.run("data modify storage d:s x set compute entity Steve float {type:div,left:1,right:3}")
    assert world.snbt("storage d:s x") == "0.33333334f"


@pytest.mark.parametrize("line", ["function t:summon", "schedule function t:summon 1"])
def test_periodic_tick_counts_the_ticks_of_any_entity_from_its_first(line):
    third = {"condition": "entity_properties", "entity": "this", "predicate": {"periodic_tick": 3}}
    world = World(functions={"t:summon": "summon marker"}, resources={"predicate/t:third": third})
    world.tick(7)
    world.run(line)
    seen = []
    for _ in range(6):
        world.tick()
        seen.append(world.fails("execute if entity @e[type=marker,predicate=t:third]") is None)
    assert seen == [False, False, True] * 2


@pytest.mark.parametrize(("mob", "burns"), [("pig", True), ("blaze", False)])
def test_a_fireproof_mob_is_never_on_fire(mob, burns):
    flags = {"condition": "entity_properties", "entity": "this", "predicate": {"flags": {"is_on_fire": True}}}
    world = World(resources={"predicate/t:burning": flags})
    world.result(f"summon {mob} 0 0 0 {{Fire:100}}")
    assert (world.fails("execute if entity @e[predicate=t:burning]") is None) == burns
