"""`take`, `put` and `close`."""

import pytest

from support.dummies import passes, refusal


def opened(block, items=""):
    return f"setblock ~ ~3 ~ {block}{{Items:[{items}]}}\ndummy @s use block ~ ~3 ~\n"


def test_items_go_both_ways_and_top_up_stacks():
    passes(
        opened("barrel", "{Slot:4b,id:apple,count:5}")
        + """dummy @s take container.4 3
assert items entity @s hotbar.0 apple[count=3]
dummy @s put hotbar.0 2
assert items block ~ ~3 ~ container.4 apple[count=4]
dummy @s put hotbar.0 into container.9
assert items block ~ ~3 ~ container.9 apple[count=1]
assert not items entity @s container.* *
assert block ~ ~3 ~ barrel[open=true]
dummy @s close
assert block ~ ~3 ~ barrel[open=false]"""
    )


def test_a_furnace_pays_for_what_it_cooked():
    passes(
        """# @timeout 500
scoreboard objectives add made minecraft.crafted:minecraft.gold_ingot
"""
        + opened("furnace")
        + """give @s raw_gold 2
give @s coal
dummy @s put hotbar.0 into container.0
dummy @s put hotbar.1 into container.1
await items block ~ ~3 ~ container.2 *[count=2]
dummy @s take container.2
assert score @s made matches 2
await data entity @s {XpTotal:2}
assert not data block ~ ~3 ~ RecipesUsed."minecraft:gold_ingot_from_smelting_raw_gold\""""
    )


def test_taking_a_potion_counts_as_brewing_it():
    brewed = {"criteria": {"a": {"trigger": "brewed_potion", "conditions": {"potion": "swiftness"}}}}
    bottle = '{{Slot:{}b,id:potion,components:{{potion_contents:"{}"}}}}'
    passes(
        opened("brewing_stand", f"{bottle.format(0, 'water')},{bottle.format(1, 'swiftness')}")
        + """dummy @s take container.0
assert entity @s[advancements={d:brew=false}]
dummy @s take container.1
assert entity @s[advancements={d:brew=true}]""",
        resources={"advancement/d:brew": brewed},
    )


def test_ender_chests_and_minecarts():
    passes(
        opened("ender_chest")
        + """give @s apple 2
dummy @s put hotbar.0 1
assert items entity @s enderchest.0 apple
summon chest_minecart ~ ~ ~
dummy @s use entity @n[type=chest_minecart]
dummy @s put weapon.mainhand
assert items entity @n[type=chest_minecart] container.0 apple"""
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("dummy @s take container.0", "no container open"),
        ("dummy @s close", "nothing open"),
        (opened("hopper") + "dummy @s take container.5", "container.0 to container.4"),
        (opened("hopper") + "dummy @s take container.0", "nothing in"),
        (opened("hopper") + "setblock ~ ~3 ~ air\ndummy @s take container.0", "no container open"),
        (opened("furnace") + "give @s dirt\ndummy @s put hotbar.0 into container.1", "does not take it"),
    ],
)
def test_refusals(text, reason):
    assert reason in refusal(text)
