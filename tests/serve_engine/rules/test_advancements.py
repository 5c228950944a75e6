import json
import zipfile

import pytest

from mcf_lang.packs import load_packs
from serve_engine.rules.interactions.attacking import attack
from serve_engine.rules.interactions.entity_use import use_entity
from serve_engine.rules.triggers.attempts import listening
from serve_engine.rules.triggers.firing import fire
from support.engine import World

COUNT = "scoreboard players add @s n 1\nadvancement revoke @s only d:a"


def manual(*names, **rest):
    return {"criteria": {name: {"trigger": "impossible"} for name in names}, **rest}


def counting(trigger, conditions=None, version="26.2"):
    """Steve's score `n` counts how often the criterion is met."""
    criteria = {"c": {"trigger": trigger, "conditions": conditions or {}}}
    w = World(version, {"d:f": COUNT}, {"advancement/d:a": {"criteria": criteria, "rewards": {"function": "d:f"}}})
    w.run("scoreboard objectives add n dummy\nscoreboard players set Steve n 0")
    return w


def steve(w):
    return w.engine.world.entities.players["steve"]


def test_modes_follow_the_tree():
    parents = {"root": None, "mid": "d:root", "leaf": "d:mid", "side": "d:root"}
    w = World(resources={f"advancement/d:{id}": manual("c", parent=parent) for id, parent in parents.items()})
    for mode, count in {"only": 1, "until": 2, "from": 2, "through": 3}.items():
        assert w.result(f"advancement grant Steve {mode} d:mid") == count
        assert "already" in w.fails(f"advancement grant Steve {mode} d:mid")
        assert w.result("advancement revoke Steve everything") == count
    assert not w.warnings
    assert w.result("advancement grant Steve everything") == 4
    assert "clientJar" in w.warnings[0]


def test_requirements_rewards_and_selectors():
    rewards = {"experience": 7, "loot": ["d:t"], "recipes": ["stick"], "function": "d:f"}
    display = {"icon": {"id": "egg"}, "title": "Hatched", "description": ""}
    resources = {
        "advancement/d:a": manual("x", "y", "z", requirements=[["x", "y"], ["z"]], rewards=rewards, display=display),
        "loot_table/d:t": {"pools": [{"rolls": 2, "entries": [{"type": "item", "name": "egg"}]}]},
    }
    w = World(functions={"d:f": "say done"}, resources=resources)
    w.result("advancement grant Steve only d:a y")
    assert w.result("execute if entity @a[advancements={d:a={x=false,y=true}}]") == 1
    assert w.fails("execute if entity @a[advancements={d:a=true}]")
    w.run("advancement grant Steve only d:a z\nadvancement grant Steve only d:a x")
    assert w.chat == ["Steve has earned the advancement [Hatched]", "[Steve] done"]
    assert (w.result("xp query Steve levels"), w.result("clear Steve egg")) == (1, 2)
    assert "already" in w.fails("recipe give Steve stick")
    assert "no criterion" in w.fails("advancement grant Steve only d:a w")
    assert w.fails("execute if entity @a[advancements={d:nothing=false}]")


def test_a_reward_function_runs_after_the_whole_command():
    either = manual("x", "y", requirements=[["x", "y"]], rewards={"function": "d:f"})
    w = World(functions={"d:f": COUNT}, resources={"advancement/d:a": either})
    w.run("scoreboard objectives add n dummy\nadvancement grant Steve only d:a")
    assert w.score("Steve", "n") == 1
    assert w.fails("advancement revoke Steve only d:a")


@pytest.mark.parametrize(("trigger", "count"), [("tick", 40), ("location", 2), ("enter_block", 40), ("impossible", 0)])
def test_triggers_of_a_tick(trigger, count):
    w = counting(trigger)
    w.run("setblock 0 1 0 cobweb\ntp Steve 0.5 0 0.5")
    w.tick(40)
    assert w.score("Steve", "n") == count


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
def test_inventory_changed_looks_at_the_slot_that_changed(version):
    w = counting("inventory_changed", {"items": [{"items": ["egg"]}]}, version)
    w.run("give Steve egg 40")
    assert w.score("Steve", "n") == 1
    w.run("give Steve stone\nitem replace entity Steve enderchest.0 with egg")
    w.tick(2)
    assert w.score("Steve", "n") == 1
    w.run("item replace entity Steve weapon.offhand with egg")
    assert w.score("Steve", "n") == 2


def test_what_was_carried_before_an_advancement_existed_is_no_change():
    w = World()
    w.run("give Steve egg")
    criteria = {"c": {"trigger": "inventory_changed"}}
    w.engine.put_resource("advancement", "d:a", json.dumps({"criteria": criteria}), "<a>")
    w.tick()
    assert w.result("execute if entity @a[advancements={d:a=false}]") == 1


@pytest.mark.parametrize(
    ("trigger", "act", "conditions"),
    [
        ("player_interacted_with_entity", use_entity, {"entity": {"nbt": "{Tags:[yes]}"}}),
        ("player_hurt_entity", attack, {"entity": {"nbt": "{Tags:[yes]}"}, "damage": {"dealt": 1}}),
    ],
)
def test_clicks_give_reasons(trigger, act, conditions):
    w = counting(trigger, conditions, "1.21.4")
    w.run("summon interaction 0 0 0\nsummon interaction 0 0 0 {Tags:[yes]}")
    with listening(w.sim) as attempts:
        for target in w.engine.world.entities.by_type.get("minecraft:interaction"):
            act(w.sim, steve(w), target)
    assert [(it.matched, it.completed) for it in attempts] == [(False, False), (True, True)]
    assert attempts[0].reason == "The condition 'entity' does not hold for minecraft:interaction"
    assert w.score("Steve", "n") == 1


@pytest.mark.parametrize(
    ("trigger", "conditions", "miss", "hit"),
    [
        ("player_killed_entity", {"entity": {"type": "pig"}}, "damage @n[type=cow] 99 player_attack by Steve",
         "damage @n[type=pig] 99 player_attack by Steve"),
        ("entity_hurt_player", {"damage": {"type": {"tags": [{"id": "is_fire", "expected": True}]}}},
         "damage Steve 1", "damage Steve 5 lava"),
        ("effects_changed", {"effects": {"speed": {"amplifier": 1}}}, "effect give Steve speed",
         "effect give Steve speed 9 1"),
        ("recipe_unlocked", {"recipe": "stick"}, "recipe give Steve torch", "recipe give Steve stick"),
        ("changed_dimension", {"to": "the_end"}, "execute in the_nether run tp Steve 0 0 0",
         "execute in the_end run tp Steve 0 0 0"),
        ("started_riding", {"player": {"vehicle": {"type": "pig"}}},
         "ride Steve mount @n[type=cow]\nride Steve dismount", "ride Steve mount @n[type=pig]"),
    ],
)  # fmt: skip
def test_commands_fire_triggers(trigger, conditions, miss, hit):
    w = counting(trigger, conditions, "1.21.4")
    w.run("summon pig\nsummon cow")
    w.result(miss)
    assert w.score("Steve", "n") == 0
    w.result(hit)
    assert w.score("Steve", "n") == 1


def test_block_triggers_test_the_block_and_the_tool():
    location = [
        {"condition": "block_state_property", "block": "stone"},
        {"condition": "match_tool", "predicate": {"items": "egg"}},
    ]
    w = counting("item_used_on_block", {"location": location})
    w.run("setblock 5 5 5 stone")
    for pos, item in (((5, 5, 5), "bow"), ((5, 6, 5), "egg"), ((5, 5, 5), "egg")):
        assert w.score("Steve", "n") == 0
        fire(w.sim, steve(w), "item_used_on_block", block=pos, item={"id": f"minecraft:{item}", "count": 1})
    assert w.score("Steve", "n") == 1


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        ("{", "<advancement/d:bad>"),
        ("[]", "must be an object"),
        ({"criteria": {}}, "'criteria' cannot be empty"),
        ({"criteria": {"c": {"trigger": "tik"}}}, "did you mean 'tick'"),
        ({"criteria": {"c": {"trigger": "consume_item", "conditions": {"item": 3}}}}, "criteria.c.conditions.item"),
        (manual("c", "d", requirements=[["c"]]), 'leaves out "d"'),
        (manual("c", parent="d:bad"), "its parent d:bad"),
        (manual("c", display={"title": ""}), "lacks the keys 'icon'"),
    ],
)
def test_a_broken_advancement_is_reported_and_the_rest_work(broken, complaint):
    w = World(resources={"advancement/d:bad": broken, "advancement/d:good": manual("c", parent="story/root")})
    assert complaint in w.fails("advancement grant Steve only d:bad")
    assert complaint in w.warnings[0]
    assert w.result("advancement grant Steve only d:good") == 1


def test_vanillas_own_come_from_the_client_jar(tmp_path):
    w, jar = World(), tmp_path / "client.jar"
    assert "clientJar" in w.fails("advancement grant Steve only story/root")
    stick = {"type": "crafting_shapeless", "ingredients": ["bamboo"], "result": {"id": "stick"}}
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("data/minecraft/advancement/story/root.json", json.dumps(manual("c")))
        archive.writestr("data/minecraft/recipe/stick.json", json.dumps(stick))
        archive.writestr("data/minecraft/recipe/repair_item.json", '{"type": "crafting_special_repairitem"}')
    w.engine.set_index(load_packs([], w.engine.game, vanilla=jar))
    assert w.result("advancement grant Steve only story/root") == 1
    assert w.result("recipe give Steve *") == w.result("recipe take Steve *") == 1
    assert "no recipe" in w.fails("recipe give Steve d:none")
