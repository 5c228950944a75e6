import json
import re
from pathlib import Path
from random import Random

import pytest

from mcf_lang.game import load_game
from mcf_lang.index.document import Document
from mcf_lang.index.model import Options, Range
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.codes import CODES
from mcf_lang.lint.diagnostics import diagnose
from mcf_lang.lint.fixes import quick_fixes
from support.analysis import apply, entry, indexed, marked

ROOT = Path(__file__).parents[3]
LIBRARY = {
    "load": 'scoreboard objectives add kills dummy\nteam add red\nbossbar add demo:bar ""\ntag @a add hunter',
    "plain": "say hi",
    "greet": "$say $(who) $(how)",
    "dynamic": "$scoreboard objectives add slot_$(n) dummy",
    "tags/function/macros.json": {"values": ["demo:plain", "demo:greet"]},
    "predicate/day.json": {"condition": "time_check", "value": 1},
    "data/minecraft/tags/function/load.json": {"values": ["demo:load"]},
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return indexed(tmp_path_factory.mktemp("pack"), LIBRARY)


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [
        ("function demo:plian", "unknown-function", "demo:plian"),
        ("schedule function #demo:none 1t", "unknown-tag", "#demo:none"),
        ("execute if block ~ ~ ~ #other:wol", "unknown-tag", "#other:wol"),
        ("kill @e[predicate=!demo:night]", "unknown-predicate", "demo:night"),
        ("kill @e[scores={kils=1}]", "unknown-objective", "kils"),
        ('tellraw @a {score:{name:"@s",objective:"kils"}}', "unknown-objective", "kils"),
        ('execute if predicate {condition:"reference",name:"demo:night"}', "unknown-predicate", "demo:night"),
        ("scoreboard objectives add own dummy\nscoreboard players set @s owned 1", "unknown-objective", "owned"),
        ("team join blue", "unknown-team", "blue"),
        ("bossbar get demo:other max", "unknown-bossbar", "demo:other"),
        ("kill @e[tag=hutner]", "unknown-entity-tag", "hutner"),
        ("loot give @s loot chests/nowhere", "unknown-resource", "chests/nowhere"),
        ("function demo:greet", "missing-macro-arguments", "demo:greet"),
        ("function demo:greet {who:1}", "missing-macro-arguments", "demo:greet"),
        ("$function demo:greet {who:$(x)}", "missing-macro-arguments", "demo:greet"),
        ("execute if function #demo:macros run say x", "missing-macro-arguments", "#demo:macros"),
        ("schedule function demo:greet 1t", "missing-macro-arguments", "demo:greet"),
        ("return 1\n# why\nsay a\nsay b", "unreachable-code", "say a\nsay b"),
        ("summon pig ~ ~ ~ {NoGravty:1b}", "unknown-key", "NoGravty"),
        ("summon pig ~ ~ ~ {Fuse:1}", "unknown-key", "Fuse"),
        ("data get entity @s Helth", "unknown-key", "Helth"),
        ("setblock ~ ~ ~ chest{Itms:[]}", "unknown-key", "Itms"),
        ("give @s apple[food={nutrition:1,saturation:1,always:1}]", "unknown-key", "always"),
        ('summon item ~ ~ ~ {Item:{id:"stone",components:{custom_nam:"x"}}}', "unknown-key", "custom_nam"),
        ('summon item ~ ~ ~ {Item:{id:"stoen"}}', "unknown-id", '"stoen"'),
        ("scoreboard players get * kills", "wildcard-holder", "*"),
        ("attribute @n[type=marker] scale get", "wrong-target", "@n[type=marker]"),
        ("data merge entity @p {Health:1}", "wrong-target", "@p"),
        ("kill @e[tag=a,tag=!a]", "futile-command", "@e[tag=a,tag=!a]"),
        ("schedule function demo:plain 0t", "futile-command", "0t"),
        ("$sya $(x)", "invalid-macro-line", "sya"),
        ("$execute $(condition) run sya hi", "invalid-macro-line", "sya"),
        ("$execute as $(who) rnu say hi", "invalid-macro-line", "rnu"),
        ("$function demo:$(name) wiht storage a:b", "invalid-macro-line", "wiht"),
        ("$give $(who) stoen", "invalid-macro-line", "stoen"),
        ("$kill @e[tag=$(tag),limt=1]", "invalid-macro-line", "limt"),
        ("$scoreboard players set $(who) kills one", "invalid-macro-line", "one"),
        ("$data merge storage a:b {a:$(a),b:1,,}", "invalid-macro-line", ","),
        ("$execute positioned $(pos) run function demo:none", "unknown-function", "demo:none"),
        ("$summon pig ~ ~ ~ {Health:$(health),NoGravty:1b}", "unknown-key", "NoGravty"),
        ("# dps: ignore unknown-functon\nsay hi", "unknown-code", "unknown-functon"),
    ],
)
def test_what_loads_but_cannot_work_is_a_warning(workspace, text, code, word):
    document = workspace.cell(text)
    assert marked(workspace, document) == [(code, word)]
    assert diagnose(workspace, document)[0].severity == "warning"


@pytest.mark.parametrize(
    "text",
    [
        "function demo:greet {who:1,how:2,more:3}",
        "function demo:greet with storage demo:s",
        "$function demo:greet $(arguments)",
        "$function demo:greet {$(pairs)}",
        "$function demo:$(name)",
        "scoreboard players set @s slot_4 1",
        "scoreboard objectives add own dummy\nscoreboard players set @s own 1",
        "scoreboard objectives remove legacy",
        "scoreboard players reset * kills",
        "kill @e[tag=set_by_hand]",
        'summon item ~ ~ ~ {Item:{id:":stone"}}',
        "playsound custom:sound master @a",
        "execute if entity @s run return 1\nsay reached",
        "return 1\n$scoreboard objectives add $(checked) dummy",
        "summon marker ~ ~ ~ {data:{anything:{goes:1}}}",
        "give @s stick[custom_data={anything:1}]",
        "data get entity @s SelectedItem.components.minecraft:custom_data.a",
        'tellraw @s {text:"",click_event:{action:"suggest_command",command:"/function demo:"}}',
        "$$(command)",
        "$data modify storage $(id) run set from $(source) path",
        "$tp @s $(position) $(rotation)",
        "$fill $(from) $(to) $(block) replace $(filter) $(mode)",
        "$setblock ~ ~ ~ $(block)[facing=up]",
        "$setblock ~ ~ ~ minecraft:$(color)_wool keep",
        "$data modify $(target) set value 1",
        "$execute $(subcommands)run say hi",
        "$execute if score @s kills $(operator) @s kills",
        "$kill @e[$(option)=Name,type=$(type)]",
        "$tellraw @a {text:$(text),color:$(color)}",
        "$gamerule $(rule) 5",
    ],
)
def test_what_can_work_is_left_alone(workspace, text):
    assert marked(workspace, workspace.cell(text)) == []


def test_every_broken_line_is_reported_at_its_place(workspace):
    findings = diagnose(workspace, workspace.cell("sya 1\r\n\tsetblock 0 0 0 \\\r\n    stoen\r\nsay \\"))
    assert [(finding.severity, finding.code, finding.range) for finding in findings][:2] == [
        ("error", "unknown-command", Range(0, 0, 0, 3)),
        ("error", "unknown-id", Range(2, 4, 2, 9)),
    ]
    assert "line-continuation" in {finding.code for finding in findings}


def test_newer_syntax_names_its_version():
    workspace = Workspace(load_game("1.21.1"))
    assert "valid from 1.21.5" in diagnose(workspace, workspace.cell('tellraw @a {text:"a"}'))[0].message


def test_silencing(tmp_path):
    workspace = indexed(tmp_path, {}, options=Options(frozenset({"unknown-team"}), frozenset({"carpet"})))
    text = (
        "# dps: ignore-file unknown-bossbar\nbossbar get a:b max\nteam join x\ncarpet on\nexecute as @a run carpet on\n"
        "# dps: ignore unknown-function -- optional\nfunction a:b\nfunction a:c\n# dps: ignore\nmodded\ntime carpet"
    )
    assert marked(workspace, workspace.cell(text)) == [("unknown-function", "a:c"), ("unknown-argument", "carpet")]


@pytest.mark.parametrize(
    ("name", "content", "expected"),
    [
        (
            "tags/function/t.json",
            {"values": ["demo:none", {"id": "a:b", "required": False}]},
            [("unknown-function", "demo:none")],
        ),
        ("tags/function/t.json", {"values": ["#demo:t"]}, [("broken-tag", "#demo:t")]),
        ("tags/function/t.json", {"values": ["demo:Go"]}, [("invalid-id", '"demo:Go"')]),
        ("tags/function/t.json", {"value": []}, [("invalid-tag", "{"), ("unknown-key", '"value"')]),
        ("tags/block/t.json", {"values": ["stone", "#wool", "stoen"]}, [("unknown-resource", "stoen")]),
        (
            "data/minecraft/tags/function/tick.json",
            {"values": ["demo:greet"]},
            [("missing-macro-arguments", "demo:greet")],
        ),
        (
            "advancement/a.json",
            {"parent": "story/root", "criteria": {"a": {"trigger": "tick"}}, "rewards": {"function": "demo:none"}},
            [("unknown-function", "demo:none")],
        ),
        ("predicate/p.json", [{"name": "demo:none", "condition": "reference"}], [("unknown-predicate", "demo:none")]),
        (
            "predicate/p.json",
            {"condition": "entity_scores", "entity": "this", "scores": {"kils": 1}},
            [("unknown-objective", "kils")],
        ),
        (
            "loot_table/l.json",
            {"pools": [{"rolls": 1, "entries": [{"type": "loot_table", "value": "demo:x"}]}]},
            [("unknown-resource", "demo:x")],
        ),
        (
            "recipe/r.json",
            {"type": "crafting_shaped", "key": {"#": "#demo:none"}, "pattern": ["##"], "result": "stone"},
            [("unknown-tag", "#demo:none")],
        ),
        ("predicate/p.json", '{\r\n "a": 1\r\n "b": 2}', [("json-syntax", '"')]),
        ("test/t.mcfunction", "# @dummy\n# @Timeout 5\nreturn 1\nassert entity @s\n# @note", []),
        (
            "test/t.mcfunction",
            "# @timout 5\n# @padding -1",
            [("unknown-directive", "timout"), ("invalid-directive", "-1")],
        ),
        (
            "test/t.mcfunction",
            "# @environment demo:none\nsucceed\n# @optional",
            [("unknown-resource", "demo:none"), ("misplaced-directive", "# @optional")],
        ),
        ("test/t.mcfunction", "$say $(a)", [("invalid-directive", "$")]),
        ("test/t.mcfunction", "# @cases [{a:1}]\n$assert result $(a) run return 1", []),
        ("go", "assert entity @s", [("unknown-command", "assert")]),
        ("go", "say hi".encode("utf-16"), [("not-utf8", "")]),
    ],
)
def test_resources_and_tests(tmp_path, name, content, expected):
    workspace = indexed(tmp_path, {**LIBRARY, name: content})
    assert marked(workspace, workspace.document(tmp_path / entry(name))) == expected


@pytest.mark.parametrize(
    ("text", "title"),
    [
        ("/say hi", "Remove '/'"),
        ("function demo:plian", "Change to 'demo:plain'"),
        ("function #demo:macro {who:1,how:1}", "Change to '#demo:macros'"),
        ("$give $(who) stoen", "Change to 'stone'"),
        ("function demo:new/one", "Create the function 'demo:new/one'"),
        ("function #demo:hooks", "Create the function tag '#demo:hooks'"),
        ("scoreboard players set @s mana 1", "Add the objective 'mana' in 'demo:load'"),
        ("  team join blue", "Ignore 'unknown-team' on this line"),
    ],
)
def test_a_quick_fix_removes_its_finding(tmp_path, text, title):
    workspace = indexed(tmp_path, {**LIBRARY, "go": text})
    document = workspace.document(tmp_path / entry("go"))
    [finding] = diagnose(workspace, document)
    apply(workspace, {fix.title: fix.edit for fix in quick_fixes(workspace, document, finding)}[title])
    assert workspace.index and workspace.indexed
    assert marked(workspace, workspace.document(document.file)) == []


def test_no_fix_creates_a_file_outside_the_pack(tmp_path):
    workspace = indexed(tmp_path, {"go": "function demo:../../../../out"})
    document = workspace.document(tmp_path / entry("go"))
    [finding] = diagnose(workspace, document)
    assert [fix.edit.new_files for fix in quick_fixes(workspace, document, finding)] == [()]


def test_damaged_text_never_crashes_and_every_range_lies_inside_it(workspace):
    seeds = [
        'execute as @e[tag=a,scores={kills=1}] run tellraw @a {score:{name:"@s",objective:"kills"}}',
        '$execute $(a) run data modify entity @s[type=$(b)] Tags append value "x\\\n$(c)"',
        'function demo:greet {run:\'execute if predicate {condition:"reference",name:"a:b"}\'}',
        "# @environment demo:x\n# dps: ignore a\nassert score @s kills matches 1",
        '{"values": ["#demo:a", {"id": "demo:b", "required": false}], "nbt": "{Tags:[\\"a\\u00e9\\"]}"}',
    ]
    random = Random(1)
    for _ in range(250):
        text = random.choice(seeds)
        for _ in range(random.randrange(4)):
            start = random.randrange(len(text) + 1)
            text = (
                text[:start] + random.choice(["", "$(v)", *"\"'\\{}[]:# \n\r$😀"]) + text[start + random.randrange(6) :]
            )
        kind = random.choice(["tags/function", "predicate"] if text.startswith("{") else ["function", "test"])
        document = Document(text, workspace.game, kind)
        findings = diagnose(workspace, document)
        for where in [each.range for each in (*findings, *document.occurrences())]:
            assert (0, 0) <= where[:2] <= where[2:], text
            assert where.end_column <= len(document.rows[where.end_line]), text
        for finding in findings:
            quick_fixes(workspace, document, finding)


def test_the_model_labelled_syntax_cases():
    cases = ROOT / "tests/cases/syntax.json"
    for case in json.loads(cases.read_text(encoding="utf-8")):
        workspace = Workspace(load_game(case["version"]))
        workspace.index_all()
        severities = {finding.severity for finding in diagnose(workspace, workspace.cell(case["text"]))}
        assert min(severities, default="ok") == case["expect"], case


def test_the_manual_lists_every_code():
    manual = (ROOT / "docs/diagnostics.md").read_text(encoding="utf-8").partition("## Codes")[2]
    assert sorted(re.findall(r"^\| `([a-z0-9-]+)` \|", manual, re.M)) == sorted(CODES)
