"""Loot tables, item modifiers and the loot command."""

import json
import re
from zipfile import ZipFile

import pytest

from mcf_lang.nbt import matches, parse_snbt
from mcf_lang.packs import load_packs
from serve_engine.errors import LimitExceeded
from serve_engine.rules.core.plain_text import plain
from support.engine import World

NEVER = [{"condition": "random_chance", "chance": 0}]


def item(name, *functions, **more):
    return {"type": "item", "name": name, "functions": list(functions), **more}


def table(*entries, rolls=1, **more):
    return {"pools": [{"rolls": rolls, "entries": list(entries)}], **more}


def count(amount, **more):
    return {"function": "set_count", "count": amount, **more}


def barrel_world(tables, version="26.2", **resources):
    world = World(version, resources={f"loot_table/{id}": content for id, content in tables.items()} | resources)
    world.run("setblock 0 0 0 barrel")
    return world


def barrel(world):
    return world.engine.world.block_entities["minecraft:overworld", (0, 0, 0)]["Items"]


def contents(world):
    return " ".join(f"{stack['id'][10:]}*{stack.get('count') or stack['Count']}" for stack in barrel(world))


@pytest.mark.parametrize(
    ("content", "drops"),
    [
        (table(item("egg", count(40))), "egg*16 egg*16 egg*8"),
        (table(item("egg", count(0))), ""),
        (table(item("egg", count(0), count(2, add=True)), functions=[count(1, add=True)]), "egg*3"),
        (table(item("egg", count(9), {"function": "limit_count", "limit": {"max": 4}}), rolls=2), "egg*4 egg*4"),
        (table(item("egg", weight=0), item("stick"), item("stone", conditions=NEVER)), "stick*1"),
        (
            table({"type": "alternatives", "children": [item("egg", conditions=NEVER), item("stick"), item("stone")]}),
            "stick*1",
        ),
        (
            table({"type": "sequence", "children": [item("egg"), item("stick", conditions=NEVER), item("stone")]}),
            "egg*1",
        ),
        (table({"type": "tag", "name": "coals", "expand": False, "functions": [count(2)]}), "coal*2 charcoal*2"),
        (table({"type": "loot_table", "value": "d:other", "functions": [count(5)]}), "stone*5"),
        (
            table({"type": "loot_table", "value": table(item("egg", {"function": "set_item", "item": "stick"}))}),
            "stick*1",
        ),
        (
            table(
                item(
                    "egg", {"function": "filtered", "item_filter": {"items": "egg"}, "on_pass": {"function": "discard"}}
                )
            ),
            "",
        ),
        (table({"type": "loot_table", "value": "d:t"}), ""),
    ],
)
def test_tables(content, drops):
    world = barrel_world({"d:t": content, "d:other": table(item("stone"))})
    placed = world.result("loot replace block 0 0 0 container.0 loot d:t")
    assert placed == len(drops.split()) or (placed, drops) == (1, ""), "an empty stack counts too"
    assert contents(world) == drops


def test_other_versions():
    old = barrel_world(
        {"d:t": table({"type": "loot_table", "name": "d:u"}), "d:u": table(item("stone", count(130)))}, "1.20.4"
    )
    old.result("loot insert 0 0 0 loot d:t")
    assert contents(old) == "stone*64 stone*64 stone*2"
    entry = {"type": "item", "name": "egg", "modifier": "d:m"}
    new = barrel_world({"d:t": table(entry)}, "26.3", **{"item_modifier/d:m": {"type": "set_count", "count": 3}})
    new.result("loot insert 0 0 0 loot d:t")
    assert contents(new) == "egg*3"


def test_a_table_draws_from_its_random_sequence():
    world = barrel_world({"d:t": table(item("stone", count({"min": 1, "max": 60})), rolls=3, random_sequence="d:dice")})
    expected = [world.result("random value 1..60 d:dice") for _ in range(3)]
    world.run("random reset d:dice\nloot replace block 0 0 0 container.0 loot d:t")
    assert [stack["count"] for stack in barrel(world)] == expected


def test_weights():
    world = barrel_world({"d:t": table(item("stone", weight=9), item("dirt"), rolls=1000)})
    world.result("loot insert 0 0 0 loot d:t")
    assert 60 < sum(stack["count"] for stack in barrel(world) if stack["id"] == "minecraft:dirt") < 140


def test_places():
    world = barrel_world({"d:t": table(item("stone", count(2)), rolls=2)})
    assert world.result("loot give Steve loot d:t") == 2
    assert world.result("clear Steve stone 0") == 4
    assert world.result("loot replace entity Steve hotbar.0 3 loot d:t") == 3
    assert world.result("execute if items entity Steve hotbar.1 stone") == 2
    assert world.result("loot spawn 0 5 0 loot d:t") == 2
    assert world.result("execute if entity @e[type=item,nbt={Item:{count:2}}]") == 2
    assert "not a container" in world.fails("loot insert 0 1 0 loot d:t")
    assert "no slot 30" in world.fails("loot replace block 0 0 0 container.30 loot d:t")


def test_mining_and_killing_fill_the_context():
    ripe = {"condition": "block_state_property", "block": "wheat", "properties": {"age": "7"}}
    fortunate = {"function": "apply_bonus", "enchantment": "fortune", "formula": "binomial_with_bonus_count"}
    fortunate["parameters"] = {"extra": 1, "probability": 1}
    looting = {"function": "enchanted_count_increase", "enchantment": "looting", "count": 2}
    world = barrel_world(
        {
            "minecraft:blocks/wheat": table(item("wheat", fortunate, conditions=[ripe])),
            "minecraft:entities/pig": table(item("porkchop", looting, conditions=[{"condition": "killed_by_player"}])),
        }
    )
    world.run("fill 1 -1 0 2 -1 0 farmland\nsetblock 1 0 0 wheat\nsetblock 2 0 0 wheat[age=7]\nsummon pig")
    world.run("item replace entity Steve weapon with iron_sword[enchantments={looting:3}]")
    assert world.result("loot insert 0 0 0 mine 1 0 0") == world.result("loot insert 0 0 0 kill @n[type=pig]") == 0
    world.result("loot insert 0 0 0 mine 2 0 0 iron_hoe[enchantments={fortune:2}]")
    world.result("execute as Steve run loot insert 0 0 0 kill @n[type=pig]")
    assert contents(world) == "wheat*4 porkchop*7"
    assert "no loot table" in world.fails("loot insert 0 0 0 mine 9 0 0")


def test_a_shulker_box_gives_its_contents_or_keeps_them():
    keep = item("shulker_box", {"function": "copy_components", "source": "block_entity", "include": ["container"]})
    spill = {"type": "dynamic", "name": "contents"}
    world = barrel_world({"minecraft:blocks/shulker_box": {"pools": table(spill)["pools"] + table(keep)["pools"]}})
    world.run('setblock 1 0 0 shulker_box{Items:[{Slot:4b,id:"egg",count:2}]}\nloot insert 0 0 0 mine 1 0 0')
    assert contents(world) == "egg*2 shulker_box*1"
    assert barrel(world)[1]["components"]["minecraft:container"][0]["slot"] == 4


def test_endless_rolls_meet_a_limit():
    with pytest.raises(LimitExceeded):
        barrel_world({"d:t": table({"type": "empty"}, rolls=2_000_000_000)}).run("loot insert 0 0 0 loot d:t")


def edit(function, **fields):
    return {"function": function, **fields}


SCORE = {"score": {"name": "#a", "objective": "v"}}
COPIES = [{"source": "a[]", "target": "x.list", "op": "append"}, {"source": "b", "target": "x", "op": "merge"}]
SPEED = {"attribute": "movement_speed", "id": "d:m", "amount": 0.5, "operation": "add_value", "slot": "hand"}
# The version, the item, the modifier, and what the result's components (or tag) include. `m:` is `minecraft:`.
MODIFIERS = [
    (
        "26.2",
        "stick[custom_data={a:{b:1}}]",
        edit("set_custom_data", tag={"a": {"c": 2, "d": 300, "e": 0.5}}),
        '{"m:custom_data":{a:{b:1,c:2b,d:300s,e:0.5f}}}',
    ),
    (
        "26.2",
        "stick",
        edit("copy_custom_data", source={"type": "storage", "source": "d:s"}, ops=COPIES),
        '{"m:custom_data":{x:{list:[1,2],c:3}}}',
    ),
    (
        "26.2",
        "stick",
        edit("set_components", components={"repair_cost": 2, "!lore": {}}),
        '{"m:repair_cost":2,"!m:lore":{}}',
    ),
    ("26.2", "stick", edit("set_name", name=SCORE, target="item_name"), '{"m:item_name":{score:{name:"#a"}}}'),
    (
        "26.2",
        "stick[lore=[a,b,c]]",
        edit("set_lore", lore=["x"], mode="replace_section", offset=1, size=2),
        '{"m:lore":[a,x]}',
    ),
    ("26.2", "iron_sword[damage=50]", edit("set_damage", damage=-0.5, add=True), '{"m:damage":175}'),
    (
        "26.2",
        "book",
        edit("set_enchantments", enchantments={"mending": 300}),
        '{"m:stored_enchantments":{"m:mending":255}}',
    ),
    ("26.2", "bow", edit("enchant_randomly", options=["flame", "aqua_affinity"]), '{"m:enchantments":{"m:flame":1}}'),
    ("26.2", "bow", edit("enchant_with_levels", levels=30, options="infinity"), '{"m:enchantments":{"m:infinity":1}}'),
    ("26.2", "stick", edit("set_attributes", modifiers=[SPEED]), '{"m:attribute_modifiers":[{amount:0.5d,slot:hand}]}'),
    (
        "26.2",
        "stick",
        edit("set_custom_model_data", floats={"values": [1], "mode": "append"}),
        '{"m:custom_model_data":{floats:[1f]}}',
    ),
    ("26.2", "player_head", edit("fill_player_head", entity="this"), '{"m:profile":{name:Steve}}'),
    ("26.2", "potion", edit("set_potion", id="luck"), '{"m:potion_contents":{potion:"m:luck"}}'),
    (
        "26.2",
        "suspicious_stew",
        edit("set_stew_effect", effects=[{"type": "speed", "duration": 2}]),
        '{"m:suspicious_stew_effects":[{duration:40}]}',
    ),
    (
        "26.2",
        "written_book",
        edit("set_written_book_pages", pages=["a"], mode="append"),
        '{"m:written_book_content":{pages:[{raw:a}]}}',
    ),
    (
        "26.2",
        "firework_star",
        edit("set_firework_explosion", colors=[1], trail=True),
        '{"m:firework_explosion":{shape:small_ball,has_trail:1b}}',
    ),
    (
        "26.2",
        "stick",
        edit("toggle_tooltips", toggles={"lore": False}),
        '{"m:tooltip_display":{hidden_components:["m:lore"]}}',
    ),
    (
        "26.2",
        "chest",
        [
            edit("set_contents", component="container", entries=[item("egg")]),
            edit("modify_contents", component="container", modifier=[edit("set_name", name="a"), count(99)]),
        ],
        '{"m:container":[{slot:0,item:{count:16}}]}',
    ),
    (
        "1.21.4",
        "stick",
        edit("set_name", name={"text": "a", "bold": True}),
        """{"m:custom_name":'{"bold":true,"text":"a"}'}""",
    ),
    (
        "1.20.4",
        "stick{a:1}",
        [edit("set_nbt", tag="{b:2}"), edit("set_lore", lore=["x"])],
        """{a:1,b:2,display:{Lore:['"x"']}}""",
    ),
]


@pytest.mark.parametrize(("version", "stack", "modifier", "expected"), MODIFIERS)
def test_modifiers(version, stack, modifier, expected):
    world = barrel_world({}, version, **{"item_modifier/d:m": modifier})
    world.run(
        "scoreboard objectives add v dummy\nscoreboard players set #a v 7\ndata merge storage d:s {a:[1,2],b:{c:3}}"
    )
    world.result(f"item replace block 0 0 0 container.0 with {stack}")
    world.result("execute as Steve run item modify block 0 0 0 container.0 d:m")
    (result,) = barrel(world)
    assert matches(parse_snbt(re.sub(r"\bm:", "minecraft:", expected)), result.get("components") or result["tag"]), (
        result
    )


def test_a_name_is_resolved_as_the_named_entity():
    world = barrel_world({"d:t": table(item("egg", edit("set_name", name={"selector": "@s"}, entity="this")))})
    world.result("execute as Steve run loot insert 0 0 0 loot d:t")
    assert plain(barrel(world)[0]["components"]["minecraft:custom_name"]) == "Steve"


@pytest.mark.parametrize(("version", "function"), [("1.20.4", "set_custom_data"), ("1.21.4", "set_nbt")])
def test_a_function_of_another_version_is_refused(version, function):
    world = barrel_world({"d:t": table(item("egg", edit(function, tag="{}")))}, version)
    assert f'cannot be "{function}" in {version}' in world.fails("loot insert 0 0 0 loot d:t")


def test_smelting_uses_the_packs_recipes():
    recipe = {"type": "smelting", "ingredient": "dirt", "result": {"id": "brick"}}
    smelt = edit("furnace_smelt")
    world = barrel_world(
        {"d:t": table(item("dirt", count(3), smelt)), "d:u": table(item("beef", smelt))}, **{"recipe/d:r": recipe}
    )
    world.run("loot insert 0 0 0 loot d:t\nloot insert 0 0 0 loot d:u")
    assert contents(world) == "brick*3 cooked_beef*1"


def test_a_slots_entry_copies_an_inventory():
    source = {"type": "slot_range", "source": "this", "slots": "hotbar.*"}
    world = barrel_world({"d:t": table({"type": "slots", "slot_source": source})})
    world.result("give Steve egg 20\nexecute as Steve run loot insert 0 0 0 loot d:t")
    assert contents(world) == "egg*16 egg*4"


def test_vanillas_tables_come_from_the_client_jar(tmp_path):
    with ZipFile(tmp_path / "client.jar", "w") as jar:
        jar.writestr("data/minecraft/loot_table/blocks/barrel.json", json.dumps(table(item("barrel"))))
    world = barrel_world({})
    world.engine.set_index(load_packs([], world.engine.game, vanilla=tmp_path / "client.jar"))
    world.result("loot insert 0 0 0 mine 0 0 0")
    assert contents(world) == "barrel*1"


@pytest.mark.parametrize(
    ("block", "name", "amount", "slots"),
    [
        ("furnace", "stone", 64, [0]),
        ("furnace", "oak_planks", 64, [0, 1]),
        ("smoker", "crimson_planks", 64, [0]),
        ("brewing_stand", "potion", 1, [0, 1, 2]),
        ("brewing_stand", "blaze_powder", 64, [3, 4]),
        ("brewing_stand", "apple", 1, []),
        ("chiseled_bookshelf", "book", 1, [0, 1, 2, 3]),
        ("chiseled_bookshelf", "book", 2, []),
        ("crafter{disabled_slots:[I;1]}", "stone", 1, [0, 2, 3, 4]),
    ],
)
@pytest.mark.parametrize("verb", ["insert 0 0 0", "replace block 0 0 0 container.0"])
def test_loot_goes_only_into_slots_that_accept_it(block, name, amount, slots, verb):
    world = barrel_world({"t:t": table(item(name, count(amount)), rolls=4 if "insert" in verb else 3)})
    world.result(f"setblock 0 0 0 {block}")
    expected = slots if "insert" in verb else [slot for slot in slots if slot < 3]
    assert world.result(f"loot {verb} loot t:t") == len(expected)
    assert [stack["Slot"] for stack in barrel(world)] == expected


def test_a_stack_that_fits_only_in_part_is_not_counted_as_given():
    world = barrel_world({"t:t": table(item("stone", count(2)))})
    world.result("give Steve stone 2303")
    assert (world.result("loot give Steve loot t:t"), world.result("clear Steve")) == (0, 2304)


@pytest.mark.parametrize("version", ["1.20.4", "1.21.4", "26.2"])
def test_a_shulker_box_gives_its_contents_slot_by_slot(version):
    contents = table({"type": "dynamic", "name": "contents"}, type="block")
    world = World(version, resources={"loot_table/minecraft:blocks/yellow_shulker_box": contents})
    world.run(
        "setblock 0 0 0 yellow_shulker_box\nitem replace block 0 0 0 container.4 with egg\n"
        "item replace entity Steve container.20 with dirt"
    )
    assert world.result("loot replace entity Steve container.0 mine 0 0 0") == 27
    assert world.snbt("entity @s Inventory[].Slot") == "4b"
    assert world.result("loot give Steve mine 0 0 0") == 1


def test_empty_stacks_leave_gaps():
    entries = [item("air"), item("egg", count(0)), {"type": "empty"}, item("dirt")]
    world = World(
        "1.21.1", resources={"loot_table/d:row": {"pools": [{"rolls": 1, "entries": [entry]} for entry in entries]}}
    )
    world.run("setblock 0 0 0 barrel\nloot replace block 0 0 0 container.0 loot d:row")
    assert world.snbt("block 0 0 0 Items") == '[{Slot:2b,count:1,id:"minecraft:dirt"}]'
    assert world.result("loot insert 0 0 0 loot d:row") == 1
    assert world.result("loot spawn 9 9 9 loot d:row\nexecute if entity @e[type=item]") == 1


def test_the_empty_table_is_built_in_until_1_21_1():
    world = barrel_world({"t:outer": table({"type": "loot_table", "name": "minecraft:empty"})}, "1.20.4")
    for id in ("minecraft:empty", "t:outer"):
        assert world.result(f"loot insert 0 0 0 loot {id}") == 0 and not world.activity.outputs
    assert "no loot table" in barrel_world({}, "1.21.2").run("loot insert 0 0 0 loot minecraft:empty")[0].error


def test_a_monster_gives_more_experience_for_what_it_wears():
    def points(equipment):
        world = World()
        world.run(f"summon zombie 0 0 5 {{equipment:{{{equipment}}},drop_chances:{{head:0f,feet:0f}}}}")
        world.run("damage @n[type=zombie] 99 player_attack by Steve")
        return sum(it.data["Value"] for it in world.engine.world.entities if it.type == "minecraft:experience_orb")

    assert points("") == 5 and 7 <= points("head:{id:iron_helmet},feet:{id:iron_boots}") <= 11
