"""Vanilla's enchantments with no client JAR, before and after they became data. The answers are model-labelled."""

import pytest

from mcf_lang.game import load_game
from serve_engine.rules.enchantments.definitions import Definition, enchantments_on
from serve_engine.rules.nbt import stacks
from support.playing import ERAS, Game

IT = "@e[tag=it,limit=1]"
HIT, SHOOT = f"> attack {IT}", "> use item; + 20; > release; + 3"


def start(version, item, levels, script, slot="weapon", **triggers):
    game = Game(version, **triggers)
    if not game.sim.game.at_least("1.20.5"):
        listed = ",".join(f"{{id:'{id.removesuffix('_edge')}',lvl:{level}}}" for id, level in levels.items())
        item += f"{{Enchantments:[{listed}]}}"
    else:
        item += f"[enchantments={levels}]"
    return game.play(f"item replace entity @s {slot} with {item}; + 40; {script}")


def mob(type, z=2.5, nbt="NoAI:1b"):
    return f"summon {type} 0.5 0 {z} {{Tags:[it],{nbt}}}"


def has(nbt, who="@e[tag=it,"):
    return f"? entity {who}nbt={{{nbt}}}]"


def mine(nbt):
    return has(nbt, "@s[")


@pytest.mark.parametrize("version", [*ERAS, "1.20.6", "26.3"])
@pytest.mark.parametrize(
    ("item", "levels", "script"),
    [
        ("stick", {"sharpness": 5}, f"{mob('cow')}; {HIT}; {has('Health:6f')}"),
        ("stick", {"smite": 2}, f"{mob('skeleton')}; {HIT}; {has('Health:14f')}"),
        ("stick", {"smite": 2}, f"{mob('cow')}; {HIT}; {has('Health:9f')}"),
        ("stick", {"bane_of_arthropods": 1}, f"{mob('spider')}; {HIT}; {has('Health:12.5f')}; "
         + has("active_effects:[{id:'minecraft:slowness',amplifier:3b,duration:30}]")),
        ("stick", {"fire_aspect": 2}, f"{mob('cow')}; {HIT}; {has('Fire:160s')}"),
        ("stick", {"knockback": 2}, f"{mob('cow', nbt='Age:0')}; + 2; {HIT}; + 25; ? entity @e[tag=it,distance=7..]"),
        ("iron_sword", {"sweeping_edge": 1}, f"{mob('cow')}; summon pig 1.5 0 2.5; {HIT}"
         "; ? entity @e[type=pig,nbt={Health:6f}]"),
        ("bow", {"infinity": 1}, f"give @s arrow; {SHOOT}; clear @s arrow"),
        ("bow", {"infinity": 1}, f"give @s spectral_arrow; {SHOOT}; ? unless data entity @s Inventory[1]"),
        ("bow", {"flame": 1}, f"give @s arrow; {mob('iron_golem', 4.5)}; {SHOOT}; ? unless entity @e[nbt={{Fire:0s}},"
         "tag=it]; ? unless entity @e[nbt={Fire:-1s},tag=it]"),
        ("bow", {"power": 5}, f"give @s arrow; {mob('cow', 4.5)}; > look 0 8; {SHOOT}"
         f"; ? unless entity {IT}"),
        ("crossbow", {"multishot": 1, "quick_charge": 3, "piercing": 2}, "give @s arrow; > use item"
         "; > use item; execute store result score n fired if entity @e[type=arrow,nbt={PierceLevel:2b}]"
         "; ? score n fired matches 3"),
        ("trident", {"impaling": 2}, f"{mob('elder_guardian', 4.5)}; > use item; + 11; > release; + 3"
         f"; {has('Health:67f')}"),
        ("trident", {"loyalty": 3}, "> look 0 30; > use item; + 11; > release; + 60; ? data entity @s SelectedItem"),
        ("trident", {"channeling": 1}, f"weather thunder; + 100; {mob('creeper', 4.5)}; > use item; + 11; > release"
         f"; + 3; {has('powered:1b')}"),
        ("iron_pickaxe", {"silk_touch": 1}, "setblock 0 0 1 diamond_ore; > mine 0 0 1"
         "; ? unless entity @e[type=experience_orb]"),
    ],
)  # fmt: skip
def test_in_the_hand(version, item, levels, script):
    assert start(version, item, levels, script).warnings == []


@pytest.mark.parametrize("version", ERAS)
@pytest.mark.parametrize(
    ("levels", "script"),
    [
        ({"protection": 5}, f"damage @s 10 magic; {mine('Health:12f')}"),
        ({"feather_falling": 5}, f"damage @s 10 fall; {mine('Health:16f')}"),
        ({"feather_falling": 5}, f"damage @s 10 magic; {mine('Health:10f')}"),
        ({"protection": 20}, f"damage @s 10 out_of_world; {mine('Health:10f')}"),
        ({"frost_walker": 1}, "fill -4 -1 2 4 -1 20 water; > walk 0 0 9; ? block 2 -1 9 frosted_ice"
         "; ? block 4 -1 9 water; ? entity @s[y=0,dy=0]"),
        ({"binding_curse": 1}, "hold iron_boots; ! use item => cannot"),
        ({"binding_curse": 1}, "setblock 0 0 2 chest; > use block 0 0 2; ! put armor.feet => cannot take off"),
        ({"vanishing_curse": 1}, "kill @s; ? unless entity @e[type=item]"),
    ],
)  # fmt: skip
def test_on_the_feet(version, levels, script):
    start(version, "golden_boots", levels, script, "armor.feet")


def test_armour_in_the_hand_protects_nobody():
    start("26.2", "golden_boots", {"protection": 5}, f"damage @s 10 magic; {mine('Health:10f')}")


@pytest.mark.parametrize("version", ERAS)
def test_depth_strider_works_before_it_was_an_attribute(version):
    def distance(levels):
        script = "fill -1 0 -1 1 1 9 water; > input forward; + 20"
        return start(version, "golden_boots", levels, script, "armor.feet").steve.pos[2]

    assert distance({"depth_strider": 3}) > distance({"protection": 1}) * 1.5


def test_soul_speed_lasts_while_on_soul_soil():
    speed = "execute store result score n fired run attribute @s movement_speed get 1000; ? score n fired matches"
    script = f"setblock 0 -1 3 soul_soil; tp @s 0.5 0 3.5; + 3; {speed} 140; tp @s 0.5 0 6.5; + 3; tp @s ~1 ~ ~; + 3"
    start("26.2", "golden_boots", {"soul_speed": 1}, f"{script}; {speed} 100", "armor.feet")


@pytest.mark.parametrize("version", ERAS)
def test_unbreaking_saves_most_wear(version):
    game = start(version, "iron_pickaxe", {"unbreaking": 3}, "setblock 0 0 1 stone; > mine 0 0 1; " * 60)
    assert 5 < stacks.durability(game.sim, game.steve.data["Inventory"][0])[0] < 28


def test_mending_takes_what_it_needs_of_an_orb():
    Game().play(
        "hold iron_pickaxe[damage=6,enchantments={mending:1}]; summon experience_orb ~ ~ ~ {Value:5}; + 2"
        f"; {mine('XpTotal:2')}; ? items entity @s weapon *[damage=0]"
    )


def test_thorns_pricks_and_wears():
    boots = "equipment:{feet:{id:iron_boots,components:{enchantments:{thorns:7}}}}"
    worn = has("equipment:{feet:{components:{'minecraft:damage':2}}}")
    game = Game().play(f"{mob('zombie', nbt=boots)}; {HIT}; {worn}")
    assert 15 <= game.steve.data["Health"] <= 19


def test_a_mace_and_a_spear():
    armoured = mob("iron_golem", nbt="NoAI:1b,attributes:[{id:armor,base:10}]")
    start("26.2", "mace", {"breach": 4}, f"{armoured}; {HIT}; {has('Health:94f')}")
    falling = f"{mob('iron_golem')}; tp @s ~ 5 ~; + 8; {HIT}"
    plain, dense, windy = (start("26.2", "mace", {id: 2}, falling) for id in ("mending", "density", "wind_burst"))
    health = [float(game.snbt(f"entity {IT} Health").rstrip("f")) for game in (plain, dense)]
    assert health[1] < health[0] - 2
    assert windy.steve.data["Motion"][1] > 1 > plain.steve.data["Motion"][1]
    lunged = start("26.2", "iron_spear", {"lunge": 2}, f"{mob('cow')}; {HIT}")
    assert lunged.steve.data["Motion"][2] == pytest.approx(0.916, abs=1e-3)


def test_channeling_has_its_trigger():
    script = f"weather thunder; + 100; {mob('villager', 4.5)}; > use item; + 11; > release; + 5"
    script += "; ? score channeled_lightning fired matches 1.."
    start("26.2", "trident", {"channeling": 1}, script, channeled_lightning={"victims": [{}]})


@pytest.mark.parametrize("version", [*ERAS, "1.20.6", "1.21.11", "26.3"])
def test_each_has_effects_but_those_of_loot_and_fishing(version):
    sim = Game(version).sim
    stack = stacks.with_enchantments(sim, stacks.make(sim, "minecraft:stick"), dict.fromkeys(sim.game.enchantments, 1))
    found = enchantments_on(sim, {"": stack})
    idle = {it.id for it in found if it.definition == Definition(it.definition.slots)}
    assert len(found) == len(load_game(version).enchantments)
    assert idle == {"minecraft:fortune", "minecraft:luck_of_the_sea", "minecraft:lure"}


@pytest.mark.parametrize(("version", "fire"), [("1.20.6", 88), ("1.21.1", 64)])
def test_fire_protection_adds_up_only_from_1_21(version, fire):
    worn = (f"item replace entity @s armor.{slot} with {item}[enchantments={{fire_protection:{level}}}]"
            for slot, item, level in [("head", "iron_helmet", 3), ("feet", "iron_boots", 1)])  # fmt: skip
    game = Game(version).play(f"{'; '.join(worn)}; + 2; setblock 0 0 0 fire; + 21; setblock 0 0 0 air; + 1")
    assert game.steve.data["Fire"] == pytest.approx(fire, abs=3)
