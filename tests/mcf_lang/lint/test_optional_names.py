"""Names that need not exist."""

import pytest

from support.analysis import entry, indexed, marked

SUGGESTED = 'tellraw @s {{text:"",click_event:{{command:"{}",action:"suggest_command"}}}}'


def found(folder, text, name="go", version="26.2"):
    workspace = indexed(folder, {name: text, "load": "team add red\nscoreboard objectives add vote trigger"}, version)
    return marked(workspace, workspace.document(folder / entry(name)))


@pytest.mark.parametrize(
    "text",
    [
        "kill @e[team=!no_such_team]",
        "kill @e[team = ! none,team=!red]",
        'summon pig ~ ~ ~ {DeathLootTable:"minecraft:empty"}',
        'data merge entity @s {DeathLootTable:"empty"}',
        "$kill @e[team=!none,tag=$(tag)]",
        'tellraw @a {selector:"@e[team=!none]"}',
        *map(SUGGESTED.format, ["/trigger vo", "/team join r", "/execute as @a run function demo:mode/"]),
    ],
)
def test_no_warning(tmp_path, text):
    assert found(tmp_path, text) == []


def test_a_prefix_in_json_text_and_in_a_resource(tmp_path):
    old = 'tellraw @s {"text":"","clickEvent":{"action":"suggest_command","value":"/trigger vo"}}'
    assert found(tmp_path / "old", old, version="1.21.1") == []
    dialog = '{"type":"notice","title":"","action":{"label":"","action":{"type":"%s","command":"function demo:mode/"}}}'
    assert found(tmp_path / "a", dialog % "suggest_command", "dialog/d.json") == []
    assert found(tmp_path / "b", dialog % "run_command", "dialog/d.json") == [("unknown-function", "demo:mode/")]


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [
        ("kill @e[team=no_such_team]", "unknown-team", "no_such_team"),
        ("loot give @s loot minecraft:empty", "unknown-resource", "minecraft:empty"),
        ("kill @e[team=!Red]", "unknown-team", "Red"),
        ("kill @e[team=!redd]", "unknown-team", "redd"),
        (SUGGESTED.format("/trigger vot set 1"), "unknown-objective", "vot"),
        (
            'tellraw @s [{text:"",click_event:{action:"suggest_command",command:"/function demo:"}},'
            '{text:"",click_event:{action:"run_command",command:"/function demo:none"}}]',
            "unknown-function",
            "demo:none",
        ),
    ],
)
def test_what_cannot_be_meant_is_still_reported(tmp_path, text, code, word):
    assert found(tmp_path, text) == [(code, word)]
