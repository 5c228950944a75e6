import pytest

from mcf_lang.game import VERSIONS
from mcf_lang.nbt import equal, parse_snbt
from mcf_lang.schema import schemas
from serve_engine.errors import RequestFailed
from serve_engine.rules.items import slots
from serve_engine.rules.nbt import stacks
from support.engine import World


def held(w, slot="weapon", name="steve"):
    return slots.get_item(w.sim, w.engine.world.entities.players[name], slot)


def assert_tag(w, tag, snbt):
    assert equal(tag, parse_snbt(snbt, w.engine.game)), tag


@pytest.mark.parametrize(
    ("version", "item", "saved"),
    [
        ("26.2", "stick[max_stack_size=64,rarity=common,lore=[]]", None),
        ("26.2", "stick[custom_data='{a:1b}']", '{"minecraft:custom_data":{a:1b}}'),
        ("26.2", "stick[custom_name={text:'A'}]", '{"minecraft:custom_name":"A"}'),
        (
            "26.2",
            "stick[item_name={text:'A',italic:0,color:'#ff00aa'}]",
            '{"minecraft:item_name":{text:"A",italic:0b,color:"#FF00AA"}}',
        ),
        ("26.2", "stick[enchantments={sharpness:2s}]", '{"minecraft:enchantments":{"minecraft:sharpness":2}}'),
        ("26.2", "stick[dyed_color=[1,0,0]]", '{"minecraft:dyed_color":-65536}'),
        ("26.2", "stick[profile=Al]", '{"minecraft:profile":{name:"Al"}}'),
        ("26.2", "stick[potion_contents=water]", '{"minecraft:potion_contents":{potion:"minecraft:water"}}'),
        ("26.2", "stick[custom_model_data={floats:[1],flags:[]}]", '{"minecraft:custom_model_data":{floats:[1f]}}'),
        ("26.2", "stick[consumable={consume_seconds:1.6,nonsense:1}]", '{"minecraft:consumable":{}}'),
        ("26.2", "stick[can_break={blocks:[stone]}]", '{"minecraft:can_break":{blocks:"minecraft:stone"}}'),
        ("26.2", "apple[!food,!damage]", '{"!minecraft:food":{}}'),
        ("26.2", "book[writable_book_content={pages:[a]}]", '{"minecraft:writable_book_content":{pages:[{raw:"a"}]}}'),
        (
            "1.21.4",
            "bundle[bundle_contents=[{id:egg}]]",
            '{"minecraft:bundle_contents":[{id:"minecraft:egg",count:1}]}',
        ),
        ("1.21.1", "stick[enchantments={smite:2}]", '{"minecraft:enchantments":{levels:{"minecraft:smite":2}}}'),
        ("1.21.1", "stick[dyed_color=5]", '{"minecraft:dyed_color":{rgb:5}}'),
        ("1.21.1", "stick[custom_model_data=5b]", '{"minecraft:custom_model_data":5}'),
        ("1.21.1", "stick[unbreakable={show_in_tooltip:false}]", '{"minecraft:unbreakable":{show_in_tooltip:0b}}'),
        ("1.21.1", """stick[custom_name='{"text":"A"}']""", """{"minecraft:custom_name":'"A"'}"""),
    ],
)
def test_components_are_saved_in_the_games_form(version, item, saved):
    w = World(version)
    w.result(f"give Steve {item}")
    assert_tag(w, held(w).get("components", {}), saved or "{}")


@pytest.mark.parametrize("version", VERSIONS)
def test_every_items_defaults_can_be_read(version):
    sim = World(version).sim
    for id, item in sim.game.items.items():
        assert schemas(sim.game).item_defaults.components(id).keys() >= item.components.keys()


@pytest.mark.parametrize(
    ("item", "complaint"),
    [
        ("stick[enchantments={smite:256}]", "must be 1 to 255"),
        ("stick[food={nutrition:1}]", "lacks the key 'saturation'"),
        ("stick[enchantments={sharpnes:1}]", "no enchantment minecraft:sharpnes"),
        ("stick[equippable={slot:nose}]", 'must be "mainhand"'),
        ("stick[max_damage=5]", "cannot both stack"),
    ],
)
def test_a_malformed_component_is_refused(item, complaint):
    w = World()
    try:
        refusal = w.fails(f"give Steve {item}")
    except RequestFailed as error:  # what the game finds as it parses
        refusal = str(error)
    assert complaint in refusal
    assert held(w) is None


def test_item_nbt_loses_only_its_malformed_component_and_says_so():
    w = World()
    w.run('summon item_display 0 0 0 {item:{id:"egg",components:{rarity:1,custom_data:{a:1}}}}')
    assert w.result("execute if items entity @n[type=item_display] contents egg[custom_data={a:1}]") == 1
    assert "components.rarity" in w.warnings[0]


@pytest.mark.parametrize("version", ["1.20.4", "1.21.1", "26.3"])
def test_give_tops_up_the_hands_first_and_drops_the_overflow(version):
    w = World(version)
    w.run("item replace entity Steve weapon.offhand with egg 10\nitem replace entity Steve hotbar.3 with egg 15")
    assert w.result("give Steve egg 8") == 1
    assert [stacks.count(held(w, slot)) for slot in ("weapon.offhand", "hotbar.3", "hotbar.0")] == [16, 16, 1]
    w.run("give Steve iron_sword 36")
    assert w.result("execute if entity @e[type=item]") == 2
    assert w.result("clear Steve iron_sword 0") == 34
    assert w.result("clear Steve egg 20") == 20
    assert stacks.count(held(w, "weapon.offhand")) == 13
    assert w.result("clear Steve") == 34 + 13
    assert "no items" in w.fails("clear Steve")


def test_creative_players_drop_nothing_and_give_has_a_limit():
    w = World()
    w.run("gamemode creative Steve\ngive Steve iron_sword 40")
    assert w.fails("execute if entity @e[type=item]")
    assert w.result("give Steve iron_sword 101") == 0
    assert "at most 100" in w.warnings[0]


def test_old_items_have_a_tag():
    w = World("1.20.4")
    w.run("give Steve iron_sword{a:1b}\nenchant Steve smite 2")
    wanted = '{id:"minecraft:iron_sword",Count:1b,tag:{a:1b,Damage:0,Enchantments:[{id:"minecraft:smite",lvl:2s}]}}'
    assert_tag(w, held(w), wanted)
    assert w.fails("clear Steve iron_sword{a:1}")
    assert w.result("clear Steve iron_sword{a:1b}") == 1


@pytest.mark.parametrize(
    ("version", "entity", "slot", "item", "path"),
    [
        ("26.2", "zombie", "armor.chest", "iron_chestplate", "equipment.chest"),
        ("1.21.4", "zombie", "armor.chest", "iron_chestplate", "ArmorItems[2]"),
        ("1.20.4", "armor_stand", "weapon.offhand", "egg", "HandItems[1]"),
        ("1.20.4", "horse", "horse.armor", "iron_horse_armor", "ArmorItem"),
        ("1.21.1", "horse", "horse.saddle", "saddle", "SaddleItem"),
        ("1.21.1", "wolf", "armor.body", "wolf_armor", "body_armor_item"),
        ("26.2", "pig", "saddle", "saddle", "equipment.saddle"),
        ("26.2", "mule ~ ~ ~ {ChestedHorse:1b}", "horse.14", "egg", "Items[{Slot:14b}]"),
        ("26.2", "villager", "mob.inventory.5", "egg", "Inventory[0]"),
        ("26.2", "item_frame", "contents", "egg", "Item"),
        ("1.20.4", "item_display", "container.0", "egg", "item"),
        ("26.3", "chest_minecart", "container.26", "egg", "Items[{Slot:26b}]"),
    ],
)
def test_slots_of_entities(version, entity, slot, item, path):
    w, it = World(version), "@e[type=!player,limit=1]"
    w.run(f"summon {entity}")
    assert w.result(f"item replace entity {it} {slot} with {item}") == 1
    assert f"minecraft:{item}" in w.snbt(f"entity {it} {path}.id")
    w.result(f"item replace entity Steve enderchest.2 from entity {it} {slot}")
    assert held(w, "enderchest.2")["id"] == f"minecraft:{item}"
    w.result(f"item replace entity {it} {slot} with air")
    assert w.snbt(f"entity {it} {path}.id") is None


def test_slots_refuse_what_the_game_refuses():
    w = World()
    w.run("setblock 0 0 0 hopper\nsummon marker")
    assert "does not take" in w.fails("item replace entity Steve armor.chest with stone")
    assert w.result("item replace entity Steve armor.head with stone") == 1
    assert w.result("item replace entity Steve saddle with stone[equippable={slot:saddle}]") == 1
    assert "stacks up to 16" in w.fails("item replace entity Steve weapon with egg 17")
    assert "no slot" in w.fails("item replace block 0 0 0 container.5 with egg")
    assert "no slot" in w.fails("item replace block 0 0 0 container.0 from entity @n[type=marker] weapon")
    assert "not a container" in w.fails("execute if items block 0 1 0 container.* *")
    assert w.result("item replace entity @e player.cursor with egg 3") == 1
    assert w.result("clear Steve egg") == 3


def test_containers_hold_items_and_roll_their_loot():
    table = {"pools": [{"rolls": 5, "entries": [{"type": "item", "name": "egg"}]}]}
    w = World(resources={"loot_table/d:t": table})
    w.run('setblock 0 0 0 chest{LootTable:"d:t"}\nsetblock 1 0 0 chiseled_bookshelf\nsetblock 2 0 0 decorated_pot')
    assert w.result("execute if items block 0 0 0 container.* egg") == 5
    assert w.snbt("block 0 0 0 LootTable") is None
    w.run("item replace block 1 0 0 container.4 with book\nitem replace block 2 0 0 container.0 with egg 2")
    assert w.result("execute if block 1 0 0 chiseled_bookshelf[slot_4_occupied=true]") == 1
    assert w.result("item modify block 2 0 0 container.0 {function:set_count,count:99}") == 1
    assert w.result("data get block 2 0 0 item.count") == 16


@pytest.mark.parametrize(
    ("mode", "result", "row"), [("replace", 2, "egg bow map"), ("fill", 9, "egg bow egg"), ("override", 9, "egg bow -")]
)
def test_many_slots_at_once(mode, result, row):
    w = World("26.3")
    w.run("item fill entity Steve hotbar.* with map\nsetblock 0 0 0 chest{Items:[{Slot:0,id:egg},{Slot:1,id:bow}]}")
    first_two = '{type:limit_slots,limit:2,slot_source:{type:slot_range,slots:"container.*"}}'
    assert w.result(f"item {mode} entity Steve hotbar.* from block 0 0 0 {first_two}") == result
    assert [(held(w, f"hotbar.{n}") or {"id": ":-"})["id"].partition(":")[2] for n in range(3)] == row.split()


def test_slot_sources_reach_inside_items():
    hands = {"type": "slot_range", "slots": "weapon.*"}
    inside = {"type": "contents", "component": "bundle_contents", "slot_source": hands}
    eggs = {"type": "filtered", "item_filter": {"items": "egg"}, "slot_source": inside}
    w = World("26.3", resources={"slot_source/d:inside": inside, "slot_source/d:eggs": eggs})
    w.run("give Steve bundle[bundle_contents=[{id:egg,count:2},{id:bow},{id:egg}]]")
    assert w.result("execute if slots entity Steve container.*") == 36
    assert w.result("execute if items entity Steve d:eggs *") == 3
    assert w.result("item fill entity Steve d:eggs with air") == 2
    assert w.result("execute if items entity Steve d:inside bow") == w.result("execute if slots entity Steve d:inside")


SWORD = "iron_sword[damage=50,enchantments={smite:3},custom_data={a:{b:1,c:2}},trim={material:gold,pattern:eye}]"


@pytest.mark.parametrize("version", ["1.21.1", "26.2"])
@pytest.mark.parametrize(
    ("item", "accepted", "refused"),
    [
        (SWORD, "#swords[damage=50]", "#axes[damage=50]"),
        (SWORD, "*[custom_data~{a:{b:1}}]", "*[custom_data={a:{b:1}}]"),
        (SWORD, "*[damage~{durability:200}]", "*[damage~{damage:{max:49}}]"),
        (SWORD, "*[enchantments~[{enchantments:smite,levels:{min:3}}]]", "*[enchantments~[{levels:2}]]"),
        (SWORD, "*[food|max_damage=250,!food]", "*[food|!max_damage]"),
        (SWORD, "*[trim~{material:[gold,iron]}]", "*[trim~{pattern:rib}]"),
        (
            SWORD,
            "*[attribute_modifiers~{modifiers:{contains:[{amount:5}]}}]",
            "*[attribute_modifiers~{modifiers:{size:1}}]",
        ),
        ("egg 5", "*[count~{min:5}]", "*[count=4]"),
        ("potion[potion_contents=water]", "*[potion_contents~water]", "*[potion_contents~luck]"),
        (
            "chest[container=[{slot:3,item:{id:egg}}]]",
            "*[container~{items:{count:[{test:{items:egg,count:1},count:1}]}}]",
            "*[container~{items:{contains:[{items:bow}]}}]",
        ),
        (
            "firework_rocket[fireworks={flight_duration:2,explosions:[{shape:star}]}]",
            "*[fireworks~{flight_duration:2,explosions:{contains:[{shape:star,has_trail:false}]}}]",
            "*[fireworks~{explosions:{size:0}}]",
        ),
    ],
)
def test_item_predicates(version, item, accepted, refused):
    w = World(version)
    w.result(f"give Steve {item}")
    assert w.result(f"execute if items entity Steve weapon {accepted}") == stacks.count(held(w))
    assert w.fails(f"execute if items entity Steve weapon {refused}") == "false"
    assert not w.warnings


def test_a_default_that_is_not_known_is_reported():
    w = World("26.3")
    w.run("give Steve wheat\nexecute if items entity Steve weapon *[compostable]")
    assert "minecraft:compostable" in w.warnings[0]


@pytest.mark.parametrize(
    ("version", "predicate"),
    [
        ("1.20.4", {"items": ["bow"], "durability": 384, "enchantments": [{"enchantment": "power", "levels": 2}]}),
        ("1.20.6", {"items": "bow", "predicates": {"enchantments": [{"enchantment": "power", "levels": 2}]}}),
        ("26.2", {"items": "bow", "components": {"enchantments": {"power": 2}, "damage": 0}}),
    ],
)
def test_json_predicates_see_enchantments(version, predicate):
    test = {"condition": "entity_properties", "entity": "this", "predicate": {"equipment": {"mainhand": predicate}}}
    w = World(version, resources={"predicate/d:p": test})
    w.run("give Steve bow")
    assert w.fails("execute as Steve if predicate d:p")
    assert w.result("enchant Steve power 2") == 1
    assert w.result("execute as Steve if predicate d:p") == 1


def test_enchant_follows_the_rules():
    w = World()
    assert "holds nothing" in w.fails("enchant Steve smite")
    w.run("give Steve iron_sword\nenchant Steve smite")
    assert "does not go with" in w.fails("enchant Steve sharpness")
    assert "does not go with" in w.fails("enchant Steve smite 2")
    assert "does not go on" in w.fails("enchant Steve power")
    assert "up to level 3" in w.fails("enchant Steve looting 4")


@pytest.mark.parametrize(
    ("item", "test", "holds"),
    [
        ("iron_pickaxe", "tool,weapon,repairable,!blocks_attacks", True),
        ("iron_pickaxe[!tool]", "tool", False),
        ("bow", "tool|weapon|repairable", False),
        ("iron_spear", "piercing_weapon,!tool", True),
        ("popped_chorus_fruit", "use_cooldown", False),
    ],
)
def test_gear_has_its_components_by_default(item, test, holds):
    w = World()
    assert w.run(f"give Steve {item}\nexecute if items entity Steve weapon *[{test}]")[-1].success is holds
    assert not w.warnings
