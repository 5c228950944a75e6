"""`craft`."""

import pytest

from support.dummies import passes, refusal

WAND = {
    "recipe/d:wand": {
        "type": "crafting_shapeless",
        "ingredients": ["#planks", "oak_planks"],
        "result": {"id": "stick"},
    },
    "recipe/d:cut": {"type": "stonecutting", "ingredient": "dirt", "result": {"id": "mud", "count": 2}},
    "recipe/d:gild": {"type": "smithing_transform", "base": "stick", "addition": "dirt", "result": {"id": "blaze_rod"}},
    "advancement/d:made": {
        "criteria": {
            "a": {
                "trigger": "recipe_crafted",
                "conditions": {"recipe_id": "d:wand", "ingredients": [{"items": "birch_planks"}]},
            }
        }
    },
}


@pytest.mark.parametrize("version", ["1.20.4", "26.2"])
def test_it_takes_the_ingredients_counts_and_unlocks(version):
    passes(
        """scoreboard objectives add made minecraft.crafted:minecraft.stick
give @s oak_planks 5
dummy @s craft stick 2
assert result 8 run clear @s stick 0
assert result 1 run clear @s oak_planks 0
assert score @s made matches 8
assert data entity @s recipeBook{recipes:["minecraft:stick"]}""",
        version,
    )


def test_buckets_come_back():
    passes("""give @s milk_bucket 3
give @s sugar 2
give @s egg
give @s wheat 3
dummy @s craft cake
assert result 3 run clear @s bucket 0
assert result 1 run clear @s cake 0""")


def test_the_trigger_sees_the_ingredients_and_a_choice_leaves_what_another_cell_needs():
    passes(
        """give @s oak_planks 3
dummy @s craft d:wand
assert entity @s[advancements={d:made=false}]
give @s birch_planks
dummy @s craft d:wand
assert entity @s[advancements={d:made=true}]""",
        resources=WAND,
    )


def test_a_packs_stonecutting_and_smithing():
    passes(
        """give @s stick[custom_data={mine:1}]
give @s dirt 2
dummy @s craft d:cut
dummy @s craft d:gild
assert result 2 run clear @s mud 0
assert items entity @s container.* blaze_rod[custom_data={mine:1}]""",
        resources=WAND,
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("give @s iron_ingot 2\ndummy @s craft bucket", "takes 3 minecraft:iron_ingot"),
        ("give @s oak_log\ngamerule limited_crafting true\ndummy @s craft oak_planks", "has not unlocked"),
        ("dummy @s craft cooked_beef", "cooked, not crafted"),
        ("dummy @s craft d:wnad", "did you mean d:wand"),
    ],
)
def test_refusals(text, reason):
    assert reason in refusal(text, resources=WAND)
