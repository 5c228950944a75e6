"""The generated types and the table of changes fit together in every version."""

import subprocess
import sys

import pytest

from mcf_lang.changes import RELEASES, changes_in
from mcf_lang.changes.rows import Added, Removed, Renamed, RenamedIds, Replaced, Reshaped, member_name
from mcf_lang.game import VERSIONS, load_game
from mcf_lang.schema import schemas
from mcf_lang.schema.definitions import definition
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import Wrapper
from mcf_lang.schema.rules import RULES
from mcf_lang.schema.saved_forms import SAVED_FORMS
from mcf_lang.schema.structs import Struct, Switch
from mcf_lang.schema.unions import Union

ROOTS = ("Resources", "AnyEntity", "AnyBlockEntity", "Particle", "ComponentTests", "Style")


def parts(type):
    match type:
        case Struct():
            assert all(field.default is not None for field in type.fields.values() if field.has_default)
            return [*(field.type for field in type.fields.values()), *(type.rest or ())]
        case Switch():
            return [type.case(kind) for kind in type.kinds.words]
        case List():
            return [type.element]
        case Wrapper():
            return [type.inner]
        case Union():
            return type.options
    return []


def members(version, owner):
    """With those of the structs that it extends, and the key of a switch."""
    built = schemas(load_game(version)).type(owner)
    if isinstance(built, Switch):
        return {built.key, *map(member_name, definition(version, owner)), *built.any_case.fields}
    if isinstance(built, Struct):
        return {key.removeprefix("minecraft:") for key in built.fields} | set(
            map(member_name, definition(version, owner))
        )
    return set(built.choices())


@pytest.mark.parametrize("version", VERSIONS)
def test_every_type_builds(version):
    pending, seen = [schemas(load_game(version)).type(name) for name in ROOTS], set()
    while pending:
        type = pending.pop()
        if type not in seen:
            seen.add(type)
            assert type.describe() and type.shapes
            pending += parts(type)
    assert len(seen) > 1000


def ids(game, registry):
    return {f"minecraft:{slot}" for slot in game.slots} if registry == "slot" else game.registry(registry)


@pytest.mark.parametrize("release", [release for release in RELEASES if release in VERSIONS])
def test_each_row_names_what_the_release_has_and_what_the_one_before_it_had(release):
    before = VERSIONS[VERSIONS.index(release) - 1]
    wrong = []
    for change in changes_in(release):
        for owner in change.owner.split():
            match change:
                case RenamedIds(new_by_old=names):
                    old, new = (ids(load_game(version), owner) for version in (before, release))
                    if not load_game(before).knows_vanilla(owner) and owner in ("recipe", "loot_table", "advancement"):
                        old |= {f"minecraft:{name}" for name in names}  # Its ids are those of a later version.
                    new -= {"minecraft:dirt"}  # The tag stays, with other members.
                    wrong += [pair for pair in names.items() if f"minecraft:{pair[0]}" not in old - new]
                    wrong += [pair for pair in names.items() if f"minecraft:{pair[1]}" not in new]
                case Added():
                    wrong += [(owner, name) for name in set(change.members.split()) - members(release, owner)]
                case Renamed() | Replaced():
                    new = getattr(change, "new", None) or change.by
                    wrong += [(owner, name) for name in set(new.split()) - members(release, owner)]
                case Removed() | Reshaped():
                    wrong += [owner] * (definition(release, owner) is None)
    assert wrong == []


def test_every_rule_follows_a_type():
    assert [name for name in RULES | SAVED_FORMS if not any(definition(version, name) for version in VERSIONS)] == []


@pytest.mark.parametrize("version", VERSIONS[1:])
def test_every_component_and_entity_has_a_type(version):
    game = load_game(version)
    assert [id for id in game.registry("data_component_type") if not schemas(game).component(id)] == []
    assert [id for id in game.entities if schemas(game).entity(id) is schemas(game).entity()] == []


def test_a_valid_value_of_a_generated_version_does_not_load_the_table_of_changes():
    script = """
import sys
from mcf_lang.game import load_game
from mcf_lang.schema import decode_component
assert decode_component(load_game("26.2"), "minecraft:food", {"nutrition": 1, "saturation": 2}).value
assert "mcf_lang.changes.rows" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
