"""A line that is read once for several versions has the facts that each of them gives it."""

from random import Random

import pytest

from mcf_lang.game import load_game
from mcf_lang.index.line_facts import line_facts
from mcf_lang.lint import passes
from mcf_lang.lint.checking import check_paths
from mcf_lang.lint.rules import faults_in_line
from mcf_lang.lint.shared_lines import SharedLines
from mcf_lang.nbt import from_json, to_snbt
from mcf_lang.schema import schemas
from support.macro_lines import with_random_holes
from support.packs import write_pack
from support.random_commands import RandomCommands
from support.random_values import RandomValues

ROUNDS = 120


def is_shared(text, versions, tests=False):
    games = tuple(map(load_game, versions.split()))
    shared = SharedLines(games).agreed(text, tests)
    for game in games if shared else ():
        own = line_facts(text, game, tests)
        own.rule_faults = faults_in_line(text, own, game, tests)
        assert shared == own, (text, game)
    return bool(shared)


@pytest.mark.parametrize(
    ("versions", "text", "expected"),
    [
        ("1.21.1 26.3", "execute as @e[type=pig,tag=a] if score @s v matches 1.. run function a:b", True),
        ("1.21.1 26.3", "$data modify storage a:b c.$(d) set value {e:1}", True),
        ("1.21.10 26.2", 'tellraw @a {text:"a",click_event:{action:"run_command",command:"function a:b"}}', True),
        ("1.21.10 26.2", "summon marker ~ ~ ~ {Tags:[a]}", True),
        ("1.21.1 1.21.4", "rotate @s 0 0", False),  # a command of one version
        ("1.21.1 1.21.4", "setblock 0 0 0 pale_oak_log", False),  # an id
        ("1.21.4 1.21.5", "data merge storage a:b {c:0x1}", False),  # SNBT
        ("1.21.4 1.21.5", "item replace entity @s saddle with saddle", False),  # a slot
        ("1.21.1 1.21.3", "give @s stone[!glider]", False),  # a component, whose value is not read
        ("1.21.1 1.21.3", 'summon item ~ ~ ~ {Item:{id:"stone",components:{"!glider":{}}}}', False),
        (
            "1.21.1 1.21.3",
            'tellraw @a {"text":"a","clickEvent":{"action":"run_command","value":"/rotate @s 0 0"}}',
            False,
        ),
        ("1.21.1 1.21.3", "execute if block ~ ~ ~ #a:b", False),  # whether a missing tag is an error
        ("26.1.2 26.2", "kill @a[type=player]", False),  # a rule in code
        ("26.2 26.3", 'summon minecart ~ ~ ~ {id:"poplar_boat"}', False),  # a kind
        (
            "26.1.2 26.2",
            'execute if predicate {condition:entity_properties,entity:this,predicate:{":flags":{}}}',
            False,
        ),
        ("26.1.2 26.2", "say", False),
    ],
)
def test_which_lines_are_shared(versions, text, expected):
    assert is_shared(text, versions) == expected


def random_lines(game, chance):
    commands, values, types = RandomCommands(game, chance), RandomValues(chance), schemas(game)
    typed = {"tellraw @a ": types.type("Text"), "execute if predicate ": types.resource("predicate")}
    for _ in range(ROUNDS):
        yield (text := commands.valid())
        yield with_random_holes(text, chance)[0]
        id = chance.choice(sorted(game.entities))
        start, type = chance.choice([*typed.items(), (f"summon {id} ~ ~ ~ ", types.entity(id))])
        if (value := values.of(type)) is not None:
            yield start + to_snbt(from_json(value), game)


@pytest.mark.parametrize("versions", ["1.20.6 1.21.4", "1.21.1 1.21.8 26.2", "1.21.10 26.1.2", "26.2 26.3"])
def test_random_lines(versions):
    chance = Random(versions)
    lines = [text for version in versions.split()[:2] for text in random_lines(load_game(version), chance)]
    assert 0.1 < sum(is_shared(text, versions, chance.random() < 0.1) for text in lines) / len(lines) < 0.9


def test_sharing_leaves_the_report_as_it_is(tmp_path, monkeypatch):
    lines = ["function a:absent", "rotate @s 0 0", "kill @e[type=#boat]", "schedule function a:f 0t"]
    files = {
        "pack.mcmeta": {"pack": {"description": "", "pack_format": 48, "supported_formats": [48, 61]}},
        "data/a/function/f.mcfunction": "\n".join(lines),
    }
    apart = check_paths([write_pack(tmp_path, files)])
    monkeypatch.setattr(passes, "_FILES_WORTH_SHARING", 0)
    assert check_paths([tmp_path]) == apart
    assert [item.finding.message.startswith("In 1.21.1") for item in apart.items] == [False, True, True, False]
