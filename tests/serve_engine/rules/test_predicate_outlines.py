"""A selector that leaves out the types which its predicate refuses finds what testing every entity finds."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from serve_engine.rules.predicates import conditions, outlines
from support.engine import World


def properties(entity="this", **predicate):
    return {"condition": "entity_properties", "entity": entity, "predicate": predicate}


PIG, COW = properties(type="pig"), properties(type="cow", nbt="{Tags:[a]}")
LEAVES = st.sampled_from([
    PIG, COW, properties(type="#skeletons"), properties(nbt="{Tags:[a]}"), properties("attacker", type="pig"),
    {"condition": "random_chance", "chance": 0.5}, {"condition": "entity_scores", "entity": "this", "scores": {"v": 1}},
    {"condition": "entity_scores", "entity": "this", "scores": {"v": {"min": {"min": 0, "max": 2}}}},
    *({"condition": "reference", "name": name} for name in ("d:pig", "d:p")),
])  # fmt: skip
CONDITIONS = st.recursive(
    LEAVES,
    lambda inner: (
        st.builds(lambda term: {"condition": "inverted", "term": term}, inner)
        | st.builds(
            lambda kind, terms: {"condition": kind, "terms": terms},
            st.sampled_from(["all_of", "any_of"]),
            st.lists(inner, max_size=5),
        )
    ),
    max_leaves=8,
)


@pytest.fixture(scope="module")
def world():
    world = World("1.21.4", resources={"predicate/d:pig": PIG})
    kinds = ["pig", "cow", "skeleton", "stray", *["marker"] * 7]
    world.run("\n".join(f"summon {kind} 0 0 0 {{Tags:[{tag}]}}" for tag in "ab" for kind in kinds))
    world.run("scoreboard objectives add v dummy\nscoreboard players set @e[tag=a] v 1")
    return world


def outcome(world, predicate):
    world.engine.put_resource("predicate", "d:p", json.dumps(predicate), "<p>")
    world.sim.world.random.seed(1)
    world.engine.put_resource("function", "d:t", "say @e[predicate=d:p] @e[predicate=!d:p,type=#skeletons]", "<t>")
    with world.engine.request() as activity:
        world.engine.interpreter.call("d:t", world.sim.server_source())
    return activity.outputs[-1].text, world.sim.world.random.random()


@settings(max_examples=120, derandomize=True, deadline=None)
@given(st.lists(CONDITIONS, min_size=1, max_size=2))
def test_outlines_change_neither_the_matches_nor_the_random_numbers(world, predicate):
    short = outcome(world, predicate)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(outlines, "_MAX_TERMS", 0)
        patch.setattr(conditions, "_FEW_TERMS", 100)
        assert outcome(world, predicate) == short


def test_an_outline_follows_references_and_stops_at_chance(world):
    either = {"condition": "any_of", "terms": [{"condition": "reference", "name": "d:pig"}, COW]}
    outcome(world, [either, {"condition": "random_chance", "chance": 0.5}, PIG])
    assert outlines.outline_of(world.sim, "d:p") == ({"minecraft:pig", "minecraft:cow"}, True)
