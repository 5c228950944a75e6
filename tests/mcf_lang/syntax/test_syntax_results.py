"""What parsing gives: stages, values, tokens, expectations and lines."""

from uuid import UUID

import pytest

from mcf_lang.arguments import values as v
from mcf_lang.game import load_game
from mcf_lang.nbt import f32
from mcf_lang.syntax import parse_argument, parse_command, parse_function, parse_macro, split_lines

GAME = load_game("26.2")


@pytest.mark.parametrize(
    ("text", "paths"),
    [
        ("execute as @e run tp @s ~ ~1 ~", "execute as <targets>; execute run; teleport <targets> <location>"),
        ("return run say x", "return run; say <message>"),
        ("tp 1 2 3", "teleport <location>"),
        ("tp 1 2", "teleport <targets> <destination>"),
        ("tp 1 2 3 4", "teleport <targets> <location>"),
        ("time set 5", "time set <time>"),
        ("assert result 1 run execute run fail", "assert result <range> run; execute run; fail"),
        ("await not entity @e inside", "await not entity <entities> inside"),
    ],
)
def test_stages(text, paths):
    command = parse_command(text, GAME, tests=True)
    assert command.ok
    assert "; ".join(stage.path for stage in command.stages) == paths


@pytest.mark.parametrize(
    ("parser", "text", "value"),
    [
        ("vec3", "1 2 -3", v.Coordinates(1.5, 2, -2.5, (False, False, False))),
        ("vec3", "1. ~ ~-.5", v.Coordinates(1, 0, -0.5, (False, True, True))),
        ("block_pos", "^ ^1 ^", v.Coordinates(0, 1, 0, (True, True, True), True)),
        ("vec2", "1 ~2", v.Coordinates(1.5, 0, 2, (False, True, True))),
        ("rotation", "90 ~", v.Rotation(90, 0, (False, True))),
        ("float", "0.1", f32(0.1)),
        ("time", "0.025s", 1),
        ("time", "1.5d", 36000),
        ("int_range", "..-1", v.Range(None, -1)),
        ("float_range", "1.5..", v.Range(1.5, None)),
        ("int_range", "3", v.Range(3, 3)),
        ("hex_color", "f80", 0xFF8800),
        ("entity", "0-0-0-0-1", UUID(int=1)),
        ("entity", '"a b"', v.PlayerName("a b")),
        ("function", "#:load", v.IdOrTag("minecraft:load", True)),
        ("block_state", "wheat[age=03]{a:1}", v.BlockInput("minecraft:wheat", {"age": "3"}, {"a": 1})),
        (
            "item_stack",
            "stick[damage=1,!food]",
            v.ItemInput("minecraft:stick", {"minecraft:damage": 1}, ("minecraft:food",)),
        ),
        (
            "nbt_path",
            "{a:1}.b{c:2}[-1][][{d:3}].'e.f'",
            v.NbtPath(
                (
                    *(v.RootMatch({"a": 1}), v.KeyMatch("b", {"c": 2}), v.Index(-1)),
                    *(v.AllElements(), v.ElementMatch({"d": 3}), v.Key("e.f")),
                ),
                "{a:1}.b{c:2}[-1][][{d:3}].'e.f'",
                (0, 6, 12, 16, 18, 26),
            ),
        ),
    ],
)
def test_values(parser, text, value):
    assert parse_argument("minecraft:" + parser, text, GAME) == value


def test_an_argument_must_fill_its_text():
    with pytest.raises(ValueError, match="end of the text"):
        parse_argument("minecraft:entity", "@s x", GAME)


def test_selector_options_keep_their_order():
    selector = parse_argument("minecraft:entity", "@n[tag=!a,scores={b=1..},limit=3,type=player]", GAME)
    assert (selector.limit, selector.sort, selector.players_only) == (3, "nearest", True)
    assert selector.options[:2] == (
        v.SelectorOption("tag", "a", True),
        v.SelectorOption("scores", {"b": v.Range(1, None)}),
    )


def test_item_tests_group_by_comma_then_bar():
    predicate = parse_argument("minecraft:item_predicate", "*[!food|count=2,damage~{}]", GAME)
    assert [[(test.kind, test.negated) for test in group] for group in predicate.tests] == [
        [("has", True), ("equals", False)],
        [("matches", False)],
    ]


def test_a_message_keeps_its_selectors_apart():
    parts = parse_argument("minecraft:message", "hi @apple @home", GAME).parts
    assert (parts[0], parts[1].variable, parts[2]) == ("hi ", "a", "pple @home")


def test_json_text_becomes_a_tag():
    text = parse_argument("minecraft:component", '{"text":"a\\n","bold":true}', load_game("1.20.4"))
    assert (text, type(text["bold"]).__name__) == ({"text": "a\n", "bold": 1}, "Byte")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("tag @e[tag=a,team=b,scores={c=1}] add d", "tag a; team b; objective c; tag d"),
        ("execute store result bossbar a:b max run function #c:d", "id bossbar a:b; id_tag function #c:d"),
        ("summon pig ~ ~ ~ {Tags:['a'],Team:b}", "id entity_type pig; tag a; team b"),
        ("tellraw @a [{score:{name:'#a',objective:b}},{selector:'@e[tag=c]'}]", "holder #a; objective b; tag c"),
        ("tellraw @a {text:a,click_event:{action:run_command,command:'/function a:b'}}", "id function a:b"),
        ("tellraw @a {nbt:a,storage:'b:c'}", "id storage b:c"),
    ],
)
def test_names_have_spans(text, names):
    found = [
        " ".join(filter(None, (token.kind, token.scope, text[token.start : token.end])))
        for token in parse_command(text, GAME).tokens
        if token.kind in ("id", "id_tag", "tag", "team", "objective", "holder")
    ]
    assert "; ".join(found) == names


def test_keys_know_what_they_belong_to():
    tokens = parse_command("data modify entity @n[type=pig] Passengers append value {a:{b:1}}", GAME).tokens
    assert [(token.value, token.scope, token.path) for token in tokens if token.kind == "key"] == [
        ("Passengers", "entity minecraft:pig", ()),
        ("a", "entity minecraft:pig", ("Passengers", "[]")),
        ("b", "entity minecraft:pig", ("Passengers", "[]", "a")),
    ]


@pytest.mark.parametrize(
    ("marked", "kind", "detail"),
    [
        ("|", "literal", "execute"),
        ("|tp", "literal", "teleport"),
        ("execute as @s |", "literal", "run"),
        ("execute run |sa", "literal", "say"),
        ("tp |", "coordinate", "vec3"),
        ("tp |", "selector", "@s"),
        ("tp @s ~ ~ |", "coordinate", "vec3"),
        ("kill @e|", "symbol", "["),
        ("kill @e[tag=a,|ty", "option", "type"),
        ("kill @e[type=!|", "id", "entity_type"),
        ("kill @e[type=|#sk", "id_tag", "entity_type"),
        ("kill @e[scores={a=1,|", "objective", ""),
        ("kill @e[gamemode=|cr", "keyword", "creative"),
        ("setblock ~ ~ ~ |stone", "id", "block"),
        ("setblock ~ ~ ~ furnace[|", "property", "lit"),
        ("setblock ~ ~ ~ furnace[facing=|n", "property_value", "north"),
        ("give @s stick[damage=1,|", "id", "data_component_type"),
        ("give @s stick[food={|nu", "key", "component minecraft:food"),
        ("summon pig ~ ~ ~ {a:[{|", "key", "a/[]"),
        ("summon pig ~ ~ ~ {a:|'x", "string", "a"),
        ("data get storage a:b c[0].|", "key", "c/[]"),
        ("data get storage a:b |", "key", "storage a:b"),
        ("item replace entity @s |", "keyword", "weapon.mainhand"),
        ("function |", "id", "function"),
    ],
)
def test_expected_at_the_end(marked, kind, detail):
    expected = parse_command(marked.replace("|", ""), GAME).expected
    matching = [item for item in expected if (item.start, item.kind) == (marked.index("|"), kind)]
    assert any(detail in (item.scope, "/".join(item.path), *item.words) for item in matching), expected


def test_options_that_are_used_up_are_not_expected():
    (expected,) = parse_command("kill @s[x=1,", GAME).expected
    assert {"x", "limit", "y"} & set(expected.words) == {"y"}


def test_line_rules():
    lines = split_lines("\t say a \r\n\r\n# note \\\nswallowed\r$say $(b) \\\n   c\\\n d\nsay \u2028\x0c e\n")
    assert [(line.number, line.kind, line.text) for line in lines] == [
        (1, "command", "say a"),
        (3, "comment", "# note swallowed"),
        (5, "macro", "$say $(b) cd"),
        (8, "command", "say \u2028\x0c e"),
    ]
    assert lines[2].position(10) == (6, 3)
    assert lines[2].offset(7, 1) == 11


def test_diagnostics_map_back_through_continuations():
    function = parse_function("say a\n  setblock 0 0 0 \\\n    sto\\\n  en\nsay b \\\n", GAME)
    assert [(d.code, d.line, d.column, d.end_line, d.end_column) for d in function.diagnostics] == [
        ("unknown-id", 3, 4, 4, 4),
        ("line-continuation", 5, 6, 5, 7),
    ]


def test_macros():
    macro = parse_macro("$say $$(a)$(b) $(a)$")
    assert (macro.variables, macro.spans[0]) == (("a", "b", "a"), (6, 10))
    assert macro.expand({"a": "1", "b": "$(a)"}) == "say $1$(a) 1$"
    codes = [parse_macro(text).diagnostics[0].code for text in ("$say a", "$say $(a", "$say $(a.b)")]
    assert codes == ["macro-without-variable", "macro-variable", "macro-variable"]
