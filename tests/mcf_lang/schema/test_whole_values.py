"""Faults that lie between the parts of a value, and what the messages say of other versions."""

import json

import pytest

from mcf_lang.changes import RELEASES, changes_in
from mcf_lang.game import load_game
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.diagnostics import diagnose
from mcf_lang.schema import decode_component, decode_resource
from mcf_lang.syntax import parse_command


def findings(line, version):
    return [(each.severity, each.message) for each in parse_command(line, load_game(version)).diagnostics]


def problems(kind, value, version):
    return decode_resource(load_game(version), kind, value).problems


BOWS = 'chest[container=[{slot:3,item:{id:"bow",count:2%s}}]]'


@pytest.mark.parametrize(("version", "severity"), [("1.21", "error"), ("1.21.11", "error"), ("26.2", "warning")])
@pytest.mark.parametrize(
    ("item", "mended", "complaint"),
    [
        ("apple[max_damage=10]", "apple[max_damage=10,max_stack_size=1]", "cannot both stack"),
        ("apple[max_damage=10]", "apple[max_damage=10,!max_stack_size]", "cannot both stack"),
        ("bow[max_stack_size=5]", "bow[!max_damage,max_stack_size=5]", "cannot both stack"),
        (BOWS % "", BOWS % ",components:{max_stack_size:2}", "too many in slot 3"),
    ],
)
def test_an_item_that_cannot_exist(item, mended, complaint, version, severity):
    [(found, message)] = findings(f"give @s {item}", version)
    assert found == severity
    assert complaint in message
    assert findings(f"give @s {mended}", version) == []


@pytest.mark.parametrize(
    "stack",
    [
        {"id": "bow", "count": 2},
        {"id": "stick", "count": 2, "components": {"!max_stack_size": {}}},
        {"id": "stick", "components": {"max_damage": 5}},
    ],
)
def test_results_and_icons_are_possible_stacks(stack):
    recipe = {"type": "stonecutting", "ingredient": "stone", "result": stack}
    display = {"icon": stack, "title": "a", "description": "b"}
    advancement = {"criteria": {"a": {"trigger": "tick"}}, "display": display}
    for kind, value in (("recipe", recipe), ("advancement", advancement)):
        assert [each.severity for each in problems(kind, value, "1.21.4")] == ["error"]
        assert [each.severity for each in problems(kind, value, "26.2")] == ["warning"]


@pytest.mark.parametrize(
    ("version", "written", "meant"),
    [("1.21.4", "a:block/b", "a:textures/block/b.png"), ("1.21.5", "a:textures/block/b.png", "a:block/b")],
)
def test_a_background_in_the_form_of_other_versions(version, written, meant):
    def check(background):
        display = {"icon": {"id": "bow"}, "title": "a", "description": "b", "background": background}
        return problems("advancement", {"criteria": {"a": {"trigger": "tick"}}, "display": display}, version)

    assert [(each.severity, each.suggestions) for each in check(written)] == [("warning", (meant,))]
    assert check(meant) == []


def test_an_alternative_without_a_condition_hides_the_later_ones():
    def check(type, *children):
        entry = {"type": type, "children": list(children)}
        return problems("loot_table", {"pools": [{"rolls": 1, "entries": [entry]}]}, "1.21.8")

    always = {"type": "item", "name": "stone"}
    sometimes = {**always, "conditions": [{"condition": "random_chance", "chance": 0.5}]}
    assert [each.steps[-1] for each in check("alternatives", sometimes, always, always)] == [1]
    assert check("alternatives", sometimes, always) == check("group", always, always) == []


def test_a_blank_pattern_is_refused():
    recipe = {"type": "crafting_shaped", "pattern": [" "], "key": {}, "result": {"id": "dirt"}}
    assert [each.steps for each in problems("recipe", recipe, "1.21.8")] == [("pattern",)]


def test_an_amplifier_has_no_sign():
    def check(amplifier):
        potion = {"custom_effects": [{"id": "speed", "amplifier": amplifier}]}
        return decode_component(load_game("1.21.8"), "minecraft:potion_contents", potion).problems

    assert check(255) == []
    assert "too large" in check(256)[0].message


def test_a_missing_id_of_entity_data_is_reported_once():
    assert [severity for severity, _ in findings("give @s egg[entity_data={NoAI:1b}]", "1.21.8")] == ["error"]


@pytest.mark.parametrize(
    ("version", "line", "ending"),
    [
        ("26.2", "gamerule spawnChunkRadius 0", "'spawnChunkRadius' was removed in 1.21.9"),
        ("26.2", "gamerule doFireTick false", "'doFireTick' was removed in 1.21.11. Set 'fire_spread_radius"),
        ("1.21.4", "gamerule pvp false", "'pvp' came in 1.21.9."),
        ("26.2", "give @s bow[enchantments={power:0}]", "not 0. That was allowed before"),
        ("1.21.4", "give @s bow[consumable={animation:chew}]", ': it takes "'),
    ],
)
def test_what_a_message_goes_on_to_say(version, line, ending):
    [(_, message)] = findings(line, version)
    assert ending in message


def test_a_stray_word_is_not_called_the_form_of_another_version():
    [problem] = problems("loot_table", {"pools": [{"rolls": "many", "entries": []}]}, "26.2")
    assert not problem.hint


@pytest.mark.parametrize("release", [release for release in RELEASES if load_game("1.20.4").at_least(release)])
def test_ids_from_before_the_data_lead_to_ids_that_exist(release):
    game = load_game("1.20.4")
    for change in changes_in(release):
        for registry in {"block", "item", "entity_type"}.intersection(change.owner.split()):
            for old, new in getattr(change, "new_by_old", {}).items():
                assert game.has_id(registry, f"minecraft:{new}")
                assert not game.has_id(registry, f"minecraft:{old}")


@pytest.mark.parametrize(("version", "severity"), [("1.21.8", "warning"), ("1.21.9", "error")])
def test_swapped_bounds(version, severity):
    assert [found for found, _ in findings("clear @s *[count~{min:5,max:2}]", version)] == [severity]


@pytest.mark.parametrize("version", ["1.21.1", "26.2"])
def test_a_tag_without_its_hash_is_found_even_where_the_ids_are_not_all_known(version):
    def codes(structures):
        workspace = Workspace(load_game(version))
        test = {"condition": "location_check", "predicate": {"structures": structures}}
        return [each.code for each in diagnose(workspace, workspace.cell(json.dumps(test), kind="predicate"))]

    assert codes("village") == ["unknown-resource"]
    assert codes("#village") == codes("mineshaft") == []
