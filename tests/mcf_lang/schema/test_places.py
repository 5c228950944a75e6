"""From steps to spans, from a cursor to a type, and along NBT paths."""

import pytest

from mcf_lang.arguments.paths import read_path
from mcf_lang.arguments.reader import Reader
from mcf_lang.game import load_game
from mcf_lang.schema import schemas
from mcf_lang.schema.cursor import type_at
from mcf_lang.schema.paths import follow_path
from mcf_lang.schema.tree import Source


@pytest.mark.parametrize(
    ("text", "steps", "on_key", "part"),
    [
        ('{"a": [1, {"b": "x"}]}', ("a", 1, "b"), False, '"x"'),
        ('{"a": [1, {"b": "x"}]}', ("a", 1, "b"), True, '"b"'),
        ("{a:[I;1,-2],b:uuid('1-1-1-1-1')}", ("a", 1), False, "-2"),
        ("{a:[I;1,-2],b:uuid('1-1-1-1-1')}", ("b", 2), False, "uuid('1-1-1-1-1')"),
        ('{"a": 1, "a": 2}', ("a",), False, "2"),
        (r'{"nbt": "{Tags:[\"x\",\"y\"]}"}', ("nbt", "Tags", 1), False, r"\"y\""),
    ],
)
def test_steps_lead_to_a_span(text, steps, on_key, part):
    assert text[slice(*Source(text).find(steps, on_key).span)] == part


def cursor(type, marked, version="26.2"):
    return type_at(schemas(load_game(version)).type(type), marked.replace("|", ""), marked.index("|"))


@pytest.mark.parametrize(
    ("type", "text", "key"),
    [
        ("Recipe", '{"type": "smelting", |}', "ingredient"),
        ("Recipe", '{"ingr|", "type": "smelting"}', "ingredient"),
        ("Recipe", '{"|', "type"),
        ("LootTable", '{"pools": [{"entries": [{"type": "tag",\n "ex|\n}]}]}', "expand"),
        ("AnyEntity", "{id:pig,Passengers:[{id:creeper,|", "Fuse"),
        ("Predicate", '{"condition": "entity_properties", "predicate": {"nbt": "{On|}"}}', "OnGround"),
    ],
)
def test_the_keys_at_a_cursor(type, text, key):
    found = cursor(type, text)
    assert found.on_key
    assert any(key in struct.fields for struct in found.structs)


@pytest.mark.parametrize(
    ("type", "text", "choice"),
    [
        ("Recipe", '{"type": |}', "minecraft:smelting"),
        ("Recipe", '{"type": "crafting_shapeless", "ingredients": ["stone", "|"]}', "#minecraft:planks"),
        ("Text", "{text:a,color:|", "red"),
        ("Text", "[a,{text:a,color:r|e}]", "red"),
    ],
)
def test_the_choices_at_a_cursor(type, text, choice):
    found = cursor(type, text)
    assert not found.on_key
    assert choice in found.type.choices()


def test_every_cursor_in_broken_text_has_an_answer():
    text = '{"pools":[{"rolls":{"min":1,,"entries":[{"type":"item" "name":"a}]]}}, :{"x"'
    table = schemas(load_game()).type("LootTable")
    assert all(type_at(table, text[:end], offset) for end in range(len(text)) for offset in range(end + 1))


def path_problems(version, path):
    game = load_game(version)
    followed = follow_path(game, schemas(game).entity(), read_path(Reader(path, game, True)))
    return [str(problem) for finding in followed.findings for problem in finding.problems]


@pytest.mark.parametrize(
    ("path", "last_version", "message"),
    [
        ("SelectedItem.tag.a", "1.20.4", "'tag' is written as 'components' from 1.20.5 on"),
        ("Inventory[{Slot:-106b}].id", "1.21.4", "never matches"),
        ("HandItems[0].id", "1.21.4", "'equipment'"),
    ],
)
def test_a_path_of_an_older_version(path, last_version, message):
    assert path_problems(last_version, path) == []
    (problem,) = path_problems("26.2", path)
    assert message in problem


@pytest.mark.parametrize(
    "path",
    [
        "Pos[1]",
        "data.a[0].b",
        'Item.components."minecraft:entity_data".mine',
        "CustomName.extra[0].text",
        "{NoAI:1b}.UUID[0]",
    ],
)
def test_a_path_that_can_match(path):
    assert path_problems("26.2", path) == []


@pytest.mark.parametrize("path", ["Pos.x", "Health[0]", "Item.components.custom_data", "Helth"])
def test_a_path_that_finds_nothing(path):
    assert len(path_problems("26.2", path)) == 1
