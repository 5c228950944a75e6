"""Filling the holes of a macro line gives what parsing its expanded text gives."""

import re
from collections import Counter
from random import Random

import pytest
from msgspec import Struct

from mcf_lang.game import load_game
from mcf_lang.syntax import parse_command, parse_macro
from mcf_lang.syntax.holes import with_holes
from support.macro_lines import LINES, ODD_VALUES, with_random_holes
from support.random_commands import RandomCommands

VERSIONS = ["1.20.4", "1.21.4", "26.2"]


def exactly(value):
    """With the types of tags, the order of keys and the sign of zero, which Python's equality ignores."""
    if isinstance(value, Struct):
        return type(value), [exactly(getattr(value, name)) for name in value.__struct_fields__ if name != "starts"]
    if isinstance(value, dict):
        return dict, [(key, exactly(member)) for key, member in value.items()]
    return type(value), [exactly(each) for each in value] if isinstance(value, list | tuple) else repr(value)


def holed(line, game, values):
    macro = parse_macro(line)
    first = parse_command(macro.expand(values), game)
    assert first.ok, first.text
    return macro, with_holes(macro, values, first)


def refill(macro, command, values):
    """The slowest way that an argument took: "fill", "read" or "parse". Each way that gives a value is checked."""
    text, way = macro.expand(values), "fill"
    if not command or not command.fixed.items() <= values.items():
        return "parse"
    stages = [(stage.path, dict(stage.arguments)) for stage in command.first.stages]
    for argument in command.arguments:
        filled, read = argument.fill(values), argument.read_again(values, text)
        if filled is None and read is None:
            return "parse"
        if filled is None:
            way = "read"
        elif read is not None:
            assert exactly(filled) == exactly(read), text
        stages[argument.stage][1][argument.name] = read if filled is None else filled
    parsed = parse_command(text, command.first.grammar.game)
    assert parsed.ok, text
    assert exactly(stages) == exactly([(stage.path, stage.arguments) for stage in parsed.stages]), text
    return way


def try_random_holes(game, chance, text, tries):
    line, values = with_random_holes(text, chance)
    macro, command = holed(line, game, values)
    others = [*ODD_VALUES, *re.findall(r"[\w.-]+|.", text), *text.split()]
    for _ in range(tries if command else 0):
        changed = {name: chance.choice(others) for name in chance.choices(list(values), k=chance.choice([1, 1, 2]))}
        yield refill(macro, command, values | changed)


@pytest.mark.parametrize("version", VERSIONS)
def test_random_holes_in_random_commands(version):
    game, chance = load_game(version), Random(version)
    commands = RandomCommands(game, chance)
    ways = Counter(way for _ in range(500) for way in try_random_holes(game, chance, commands.valid(), 12))
    assert min(ways[way] for way in ("fill", "read", "parse")) > 50


@pytest.mark.parametrize("version", VERSIONS)
def test_random_holes_in_the_lines_of_libraries(version):
    game, chance = load_game(version), Random(version)
    lines = [line for line in LINES if parse_command(line, game).ok]
    ways = Counter(way for line in lines * 15 for way in try_random_holes(game, chance, line, 15))
    assert min(ways[way] for way in ("fill", "read", "parse")) > 100


@pytest.mark.parametrize(
    ("way", "line", "first", "later"),
    [
        ("fill", "$data get storage a:b list[$(x)].k$(x)", "1", "-200"),
        ("fill", '$execute if data storage a:b m[{k:"$(x)"}] run scoreboard players set #$(x) v 1', "a", "longer"),
        ("fill", '$data modify storage a:b s set value "$(x)$(x)"', "", "two words"),
        ("fill", '$data modify storage a:b s set value "$(x)"', "", r"a \"quote\""),
        ("fill", "$data merge storage a:$(x) {a:[I;$(x),2],b:[$(x)f],c:{d:$(x)}}", "1", "22"),
        ("fill", "$data modify storage a:b s set value {a:$(x)}", "1", "{b:[1b]}"),
        ("fill", "$data modify storage a:b s set string storage a:b t $(x) -$(x)", "1", "2"),
        ("fill", "$execute positioned ~$(x) $(x) $(x) rotated $(x) ~ run function a:b/$(x)", "1", "2"),
        ("fill", "$teleport @s ^ ^ ^$(x)", "1", "-.5"),
        ("fill", "$teleport @s $(x) 0 0", "1", "2.5"),
        ("fill", "$kill @e[tag=a$(x),scores={a=1,b=..$(x)},nbt={a:$(x)},distance=..$(x)]", "1", "20"),
        ("fill", "$execute $(shape) if score #a v matches $(x).. run return $(x)", "1", "2"),
        ("read", "$execute positioned $(x) run function a:b", "1 2 3", "~ ~10 ~"),
        ("read", "$data get storage a:b $(x).c", "a", "a[0].b"),
        ("read", "$teleport $(x) ~ ~ ~", "Steve", "0-0-0-0-1"),
        ("parse", "$execute positioned $(x) run say a", "1 2 3", "as @s"),
        ("parse", "$teleport $(x)", "Steve", "1 2 3"),
        ("parse", "$data get storage a:b $(x)", "a", "a 2"),
        ("parse", "$data get storage a:b a[$(x)]", "1", "x"),
        ("parse", "$data modify storage a:b s set value [[$(x)]]", "1", "[" * 511 + "]" * 511),
        ("parse", "$scoreboard players add #a v $(x)", "1", "-1"),
        ("parse", "$$(x)", "say a", "kill @s"),
    ],
    ids=lambda text: text[:40],
)
def test_the_way_that_a_value_takes(way, line, first, later):
    shape = {"shape": "as @a at @s"}
    assert refill(*holed(line, load_game(), shape | {"x": first}), shape | {"x": later}) == way
