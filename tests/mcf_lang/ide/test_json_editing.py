"""Completion, hover, navigation and rename in JSON resources, and typed completion in commands."""

import json

import pytest

from mcf_lang.game import load_game
from mcf_lang.ide.completion import complete
from mcf_lang.ide.cursor import place
from mcf_lang.ide.hover import hover
from mcf_lang.ide.navigation import definitions, references
from mcf_lang.ide.rename import rename
from mcf_lang.index.workspace import Workspace
from mcf_lang.schema import schemas
from support.analysis import apply, cursor, entry, indexed


def at(workspace, kind, marked):
    text = marked.replace("|", "")
    return workspace, workspace.cell(text, kind=kind), *place(text, marked.index("|"))


def offers(kind, marked, version="26.2", workspace=None):
    return [item.text for item in complete(*at(workspace or Workspace(load_game(version)), kind, marked)).items]


@pytest.mark.parametrize(
    ("kind", "marked", "first"),
    [
        ("recipe", '{"|"}', "type"),
        ("recipe", '{"type": "crafting_shapel|"}', "crafting_shapeless"),
        ("recipe", '{"type": "smelting",\n  |}', '"ingredient"'),
        ("recipe", '{"type": "smelting", "ingredient": "stone", "|', "result"),
        ("recipe", '{"type": "smelting", "ingredient": "#plank|"}', "#planks"),
        ("loot_table", '{"pools": [{"entries": [{"type": "tag", "expand": |}]}]}', "true"),
        ("loot_table", '{"pools": [{"entries": [{"type": "tag", "name": "plank|"}]}]}', "planks"),
        ("predicate", '{"condition": "entity_properties", "predicate": {"entity_ty|": 1}}', "minecraft:entity_type"),
        ("predicate", '{"condition": "entity_properties", "predicate": {"nbt": "{OnGr|}"}}', "OnGround"),
        ("predicate", '{"condition": "block_state_property", "block": "furnace", "properties": {"li|"}}', "lit"),
        ("predicate", '{"condition": "block_state_property", "properties": {"axis": "|"}, "block": "oak_log"}', "x"),
        ("advancement", '{"criteria": {"ate": {"trigger": "tick"}}, "requirements": [["|"]]}', "ate"),
        ("worldgen/biome", '{"effects": {"grass_color_modifier": "sw|"}}', "swamp"),
        ("function", 'execute if predicate {condition:"random_chance",|', "chance"),
        ("function", "tellraw @a {text:a,click_event:{action:open_url,|", "url"),
        ("function", "clear @s *[damage~{dur|", "durability"),
    ],
)
def test_the_best_offer(kind, marked, first):
    assert offers(kind, marked)[0] == first


def test_offers_are_those_of_the_version():
    assert "HandItems" in offers("function", "summon zombie ~ ~ ~ {|", "1.21.4")
    assert "HandItems" not in offers("function", "summon zombie ~ ~ ~ {|", "1.21.5")
    assert "killer" in offers("predicate", '{"condition": "entity_properties", "entity": "k|"}', "1.20.4")


def test_the_packs_own_names_are_offered(tmp_path):
    workspace = indexed(tmp_path, {"reward": "scoreboard objectives add points dummy"})
    assert offers("advancement", '{"rewards": {"function": "|"}}', workspace=workspace) == ["demo:reward"]
    assert offers("predicate", '{"condition": "entity_scores", "scores": {"|"}}', workspace=workspace) == ["points"]


@pytest.mark.parametrize("version", ["1.20.4", "1.21.4", "26.2", "26.3"])
def test_an_empty_file_gets_a_skeleton(version):
    kinds = [*schemas(load_game(version)).type("Resources").fields, "tags/function"]
    assert [kind for kind in kinds if not offers(kind, "\n|", version)] == []


def test_a_skeleton_for_each_kind():
    skeletons = {each["type"]: each for each in map(json.loads, offers("recipe", "|"))}
    assert skeletons["minecraft:crafting_shaped"] == {
        "type": "minecraft:crafting_shaped",
        "pattern": ["#"],
        "key": {"#": "minecraft:stone"},
        "result": "minecraft:stone",
    }


@pytest.mark.parametrize(
    ("version", "kind", "marked", "text"),
    [
        ("26.2", "enchantment", '{"wei|ght": 1}', "weight: a whole number (1 to 1024)\nRequired"),
        (
            "1.21.8",
            "predicate",
            '{"condition":"entity_properties","predicate":{"ty|pe":"pig"}}',
            "'entity_type' from 26.2",
        ),
        ("26.2", "function", "give @s stick[food={can_al|ways_eat:true}]", "can_always_eat: bool\nDefault: false"),
        ("26.2", "function", "give @s stick[fo|od={}]", "Keys: nutrition, saturation, can_always_eat?"),
    ],
)
def test_hover_tells_a_keys_type(version, kind, marked, text):
    assert text in hover(*at(Workspace(load_game(version)), kind, marked)).plain


FILES = {
    "worldgen/configured_feature/rock.json": {"type": "no_op", "config": {}},
    "worldgen/placed_feature/rocks.json": {"feature": "demo:rock", "placement": []},
    "go": "place feature demo:rock",
}


def test_names_are_followed_through_any_json(tmp_path):
    workspace = indexed(tmp_path, FILES)
    here = cursor(workspace, tmp_path, "worldgen/placed_feature/rocks.json", "demo:ro")
    assert [each.file for each in definitions(workspace, *here)] == [str(tmp_path / entry(next(iter(FILES))))]
    assert len(references(workspace, *here, include_definitions=False)) == 2
    apply(workspace, rename(workspace, *here, "demo:boulder"))
    assert "demo:boulder" in (tmp_path / entry("worldgen/placed_feature/rocks.json")).read_text()
    assert (tmp_path / entry("go")).read_text() == "place feature demo:boulder"
    assert (tmp_path / entry("worldgen/configured_feature/boulder.json")).exists()
