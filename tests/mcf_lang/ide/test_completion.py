import pytest

from mcf_lang.game import load_game
from mcf_lang.ide.completion import complete
from mcf_lang.ide.cursor import place
from mcf_lang.ide.navigation import workspace_symbols
from mcf_lang.index.workspace import Workspace
from support.analysis import indexed
from support.packs import write_pack

PACK = {
    "data/demo/function/setup.mcfunction": (
        "scoreboard objectives add runs dummy\nscoreboard players set #total runs 0\nteam add blue\ntag @s add hero\n"
        'bossbar add demo:boss "Boss"\ndata modify storage demo:io config set value {speed:1,"odd key":2}\n'
    ),
    "data/demo/function/util/clamp.mcfunction": "",
    "data/demo/tags/function/hooks.json": {"values": []},
    "data/demo/tags/block/soft.json": {"values": []},
    "data/demo/timeline/shifts.json": {"clock": "overworld", "time_markers": {"demo:lunch": 5000}},
    "data/demo/predicate/sneaking.json": {"condition": "random_chance", "chance": 1},
}


@pytest.fixture(scope="module")
def workspace(tmp_path_factory):
    return Workspace(load_game("26.2"), [write_pack(tmp_path_factory.mktemp("pack"), PACK)])


def completed(workspace, marked, *, tests=False):
    """The whole text after each completion. A `‸` marks the cursor, which is else at the end."""
    before, _, after = marked.partition("‸")
    found = complete(workspace, workspace.cell(before + after, tests=tests), *place(before, len(before)))
    assert before.endswith(found.typed)
    assert after.startswith(found.rest)
    return [before.removesuffix(found.typed) + item.text + after.removeprefix(found.rest) for item in found.items]


@pytest.mark.parametrize(
    ("typed", "added"),
    [
        ("scoreb", "oard"),
        ("/scoreb", "oard"),
        ("say hi\r\n\t scoreb", "oard"),
        ("execute as @a \\\n  ru", "n"),
        ("execute as @a \\\n", "align"),
        ("execute as @a run return run scoreboard pl", "ayers"),
        ("gamerule keep", "_inventory"),
        ("setblock ", "~ ~ ~"),
        ("setblock ^ ", "^ ^"),
        ("setblock ~ ~ ~ diamond_b", "lock"),
        ("setblock ~ ~ ~ minecraft:diamond_b", "lock"),
        ("setblock ~ ~ ~ chest[facing=north,", "type"),
        ("setblock ~ ~ ~ chest[facing=n", "orth"),
        ("execute if block ~ ~ ~ #", "demo:soft"),
        ("give @s stick[max_st", "ack_size"),
        ("give @s stick[food={nut", "rition"),
        ('give @s stick[rarity="ep', 'ic"'),
        ('give @s stick[enchantments={"minecraft:sharp', 'ness"'),
        ("kill @e[dist", "ance"),
        ("kill @e[type=!zombie_h", "orse"),
        ("kill @e[sort=f", "urthest"),
        ("kill @e[tag=", "hero"),
        ("kill @e[team=", "blue"),
        ("kill @e[scores={", "runs"),
        ("kill @e[predicate=", "demo:sneaking"),
        ("scoreboard players get #", "total"),
        ("scoreboard objectives add fresh dummy\nscoreboard players get @s f", "resh"),
        ("scoreboard objectives add x minecraft.mined:minecraft.diamond_b", "lock"),
        ("bossbar get ", "demo:boss"),
        ("function ", "demo:setup"),
        ("function #d", "emo:hooks"),
        ("data get storage ", "demo:io"),
        ("data get storage demo:io config.s", "peed"),
        ("data get entity @s Inventory[0].com", "ponents"),
        ("data get block ~ ~ ~ Items[0].cou", "nt"),
        ("summon creeper ~ ~ ~ {Explo", "sionRadius"),
        ("summon pig ~ ~ ~ {NoAI:t", "rue"),
        ('summon pig ~ ~ ~ {Tags:["', 'hero"'),
        ("summon pig ~ ~ ~ {CustomName:{ital", "ic"),
        ('setblock ~ ~ ~ chest{Items:[{id:"minecraft:diamond_sw', 'ord"'),
        ('tellraw @a {color:"dark_p', 'urple"'),
        ('tellraw @a {score:{objective:"', 'runs"'),
        ("$execute as $(who) ru", "n"),
        ("$execute $(condition) run gi", "ve"),
        ("$setblock $(pos) diamond_b", "lock"),
        ("$summon $(type) ~ ~ ~ {NoA", "I"),
        ("$kill @e[tag=$(tag),ty", "pe"),
        ("$say $(name)\n$say $(n", "ame"),
    ],
)
def test_the_best_completion(workspace, typed, added):
    assert completed(workspace, typed)[0] == typed + added


@pytest.mark.parametrize(
    ("marked", "results"),
    [
        ("function clamp", ["function demo:util/clamp"]),
        ("function demo:clamp", ["function demo:util/clamp"]),
        ("data get storage demo:io config.o", ['data get storage demo:io config."odd key"']),
        ('data get storage demo:io config."od', ['data get storage demo:io config."odd key"']),
        ("data get storage demo:io config.'odd k", ["data get storage demo:io config.'odd key'"]),
        ('data get storage demo:io config."od‸".x', ['data get storage demo:io config."odd key".x']),
        ('data modify storage demo:io "co‸ set value 1', ['data modify storage demo:io "config" set value 1']),
        ('data get storage demo:io "con', ['data get storage demo:io "config"']),
        ('data get entity @s "Healt', ['data get entity @s "Health"']),
        ('kill @e[nbt={Tags:["h‸"]}]', ['kill @e[nbt={Tags:["hero"]}]']),
        ("execute as @a ru‸ say hi", ["execute as @a run say hi"]),
        ("tag @s add he", ["tag @s add hero"]),
        ("summon pig ~ ~ ~ {ExplosionR", []),
        ("$setblock ~ ~ ~ $(block)[", []),
        ("# scoreb", []),
        ("say scoreb", []),
        ("sco\\\nreb", []),
        ("asser", []),
    ],
)
def test_all_completions(workspace, marked, results):
    assert completed(workspace, marked) == results


def test_the_test_dialect(workspace):
    assert completed(workspace, "asser", tests=True) == ["assert"]
    assert completed(workspace, "# @time", tests=True) == ["# @timeout"]


def test_completion_follows_the_version():
    old = Workspace(load_game("1.21.1"))
    assert completed(old, "gamerule keep") == ["gamerule keepInventory"]
    assert completed(old, 'tellraw @a {"click') == ['tellraw @a {"clickEvent"']
    assert completed(old, "summon zombie ~ ~ ~ {equip") == []


def test_entries_of_a_tag_file(workspace):
    document = workspace.open("/elsewhere/data/a/tags/function/t.json", '{"values": ["demo:s"]}')
    assert [item.text for item in complete(workspace, document, 0, 19).items] == ["demo:setup"]


@pytest.mark.parametrize(
    "marked",
    [
        "scoreb‸oard players reset @s",
        "kill @e[ty‸pe=pig]",
        "kill @e[type=‸minecraft:pig,limit=1]",
        "kill @‸e[type=pig]",
        "kill @e[scores={ru‸ns=1}]",
        "function demo:u‸til/clamp {a:1}",
        "function #demo:h‸ooks",
        "give @s sti‸ck[max_stack_size=1]",
        'give @s stick[rarity="e‸pic"]',
        "summon pig ~ ~ ~ {Hea‸lth:1f}",
        'tellraw @a {"te‸xt":"a"}',
        "data get storage demo:io con‸fig.speed",
        "scoreboard players operation #total runs +‸= #total runs",
        "scoreboard players get ‸#total runs",
        "execute if score @s runs <‸= @s runs",
        "scoreboard objectives add x minecraft.mi‸ned:minecraft.stone",
        "$say $(name) $(na‸me)",
    ],
)
def test_a_word_with_the_cursor_inside_is_replaced_whole(workspace, marked):
    assert marked.replace("‸", "") in completed(workspace, marked)


def test_what_follows_the_word_stays(workspace):
    assert "kill @e[tag=pig]" in completed(workspace, "kill @e[t‸ype=pig]")
    assert "$function demo:setup$(x)" in completed(workspace, "$function demo:se‸$(x)")
    assert completed(workspace, "setblock ~‸ ~ ~ stone") == []


def test_exact_and_prefix_matches_come_first(workspace):
    names = "scoreboard players set a.Steve runs 0\nscoreboard players set Steven runs 0\nkill Steve\nkill Steve\n"
    teams = "team add a.red\nteam add Redder\nteam add red\nteam join red\n"
    assert [text.split()[-1] for text in completed(workspace, f"{teams}team join red")] == ["red", "Redder", "a.red"]
    assert completed(workspace, f"{names}scoreboard players get Stev")[-1].endswith(" a.Steve")


def test_time_markers(workspace):
    assert {"time set day", "time set midnight", "time set demo:lunch"} <= set(completed(workspace, "time set "))
    assert completed(workspace, "time of overworld set minecraft:d") == ["time of overworld set minecraft:day"]


def test_among_very_many_names_the_best_are_kept(tmp_path):
    holders = [f"#k{number}" for number in range(3000, 0, -1)] + ["#a.k1", "#Other"]
    workspace = indexed(tmp_path, {"go": "\n".join(f"scoreboard players set {each} v 1" for each in holders)})

    def offered(typed):
        text = f"scoreboard players get {typed}"
        return [item.text for item in complete(workspace, workspace.cell(text), 0, len(text)).items]

    assert offered("#k") == sorted(holders[:3000])[:2000]
    assert offered("#k1") == [*sorted(each for each in holders if each.startswith("#k1")), "#a.k1"]
    assert offered("#o") == ["#Other"]
    assert [found.symbol.name for found in workspace_symbols(workspace, "K30")[:3]] == ["#k30", "#k300", "#k301"]
