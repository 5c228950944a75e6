"""An argument that the parser has met before must read as it does the first time."""

import pytest

from mcf_lang.game import load_game
from mcf_lang.index.line_facts import line_facts
from mcf_lang.syntax import Command
from mcf_lang.syntax.walk import Grammar

GAME = load_game("26.2")


@pytest.mark.parametrize(
    ("earlier", "line"),
    [
        ("execute as @e[type=pig,tag=a] run seed", "execute at @s as @e[type=pig,tag=a] run say hi"),
        ("data get storage a:b list[0].x", "data get storage other:place list[0].x"),
        ("data get entity @n[type=pig] Tags[{a:1}]", "data get entity @n[type=cow] Tags[{a:1}]"),
        ("tp @s 1 2 3", "tp @s 1 2 3 facing 1 2 3"),
        ("tp @s 1 2 3", "tp @s 1 2 3.5"),
        ("tp @s 1 2 3", "tp @s 1 2"),
        ("execute as @e run seed", "damage @e 1"),
        ("kill @e[tag=a]", "kill @e[tag=a]x"),
        ("kill @e[tag=a]", "kill @e[tag=a] "),
        ("clear @s stone", "clear @s stone [count=1]"),
        ("say hi", "say hi there"),
        ("data modify storage a:b c set value bool", "data modify storage a:b c set value bool (1)"),
    ],
)
def test_an_earlier_line_changes_nothing(earlier, line):
    def parsed(*texts):
        grammar = Grammar(GAME, False, 2)
        *_, last = (Command(text, grammar) for text in texts)
        return last.stages, last.diagnostics, last.tokens, last.expected

    assert parsed(earlier, line) == parsed(line)


def test_the_same_path_leads_into_the_data_of_its_own_line():
    grammar = Grammar(GAME, False, 2)
    lines = (Command(f"data get storage {id} list[0]", grammar) for id in ("a:b", "longer:id"))
    assert [[token.scope for token in line.tokens[1:]] for line in lines] == [
        ["storage a:b", ""],
        ["storage longer:id", ""],
    ]


def test_a_name_keeps_its_place_and_role_on_each_line():
    def names(line):
        return [(line[use.start : use.end], use.role) for use in line_facts(line, GAME, False).uses]

    assert names("scoreboard players get #a v") == [("#a", "use"), ("v", "use")]
    assert names("execute as @a[tag=x] run scoreboard players set #a v 1") == [
        ("x", "use"),
        ("#a", "define"),
        ("v", "use"),
    ]
    assert names("execute at @s as @a[tag=x] run scoreboard players get #a v") == [
        ("x", "use"),
        ("#a", "use"),
        ("v", "use"),
    ]
