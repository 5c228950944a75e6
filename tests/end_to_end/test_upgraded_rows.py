"""Each row of the table of changes is met by a case that runs, or else by an example that is made from the row.

An example is decoded on both versions. That is enough only for a row that rewrites nothing, and for world generation,
which the engine does not run.
"""

import json

import pytest

from mcf_lang.changes.rows import Changed, Removed, Renamed, RenamedIds, Replaced, Reshaped, member_name
from mcf_lang.game import VERSIONS
from mcf_lang.schema import decode, schemas
from mcf_lang.schema.embedded import Code, Quoted, QuotedJson
from mcf_lang.schema.ids import Id
from mcf_lang.schema.lists import List
from mcf_lang.schema.model import Wrapper
from mcf_lang.schema.scalars import Anything, Boolean, Number, Words
from mcf_lang.schema.structs import Struct, Switch
from mcf_lang.schema.unions import Union
from mcf_lang.upgrade.converters import short
from mcf_lang.upgrade.embedded import new_step
from mcf_lang.upgrade.packs import upgrade_packs
from mcf_lang.upgrade.release import Release, releases_between
from mcf_lang.upgrade.step import Step
from support.packs import write_pack
from support.upgrade_cases import FILES, cases, pack_files

RELEASES = releases_between("1.20", VERSIONS[-1])
NOT_RUN = {
    *("Constant", "DustColorTransitionParticle", "NoiseGeneratorSettings", "OneArgument", "Shift", "SpeleothemConfig"),
    *("SpeleothemClusterConfig", "TwoArguments", "TypedBlockStateProvider"),  # world generation, and biomes' particles
    *("BiomeEffects", "DiskConfig"),
    *("TrimMaterial", "VillagerTrade"),  # the engine draws no trim and makes no trade
}


@pytest.fixture(scope="module")
def met(tmp_path_factory):
    """The release, the owner and the member of all that the cases show to a release. "" stands for a whole value."""
    seen, shape, convert, split = set(), Release.shape, Step._convert, Release.split_into

    def watched_shape(release, type, value):
        _, owners, kind_key = found = shape(release, type, value)
        members = {"", short(value.get(kind_key)), *map(short, value)}
        seen.update((release.name, owner, member) for owner in owners for member in members)
        return found

    def watched_convert(step, value, type):
        owners = type.owners if isinstance(type, Words) else [getattr(type, "name", "")]
        seen.update((step.release.name, owner, member) for owner in owners for member in ("", short(value)))
        return convert(step, value, type)

    def watched_split(release, registry, id):
        seen.add((release.name, registry, short(id)))
        return split(release, registry, id)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Release, "shape", watched_shape)
        patch.setattr(Step, "_convert", watched_convert)
        patch.setattr(Release, "split_into", watched_split)
        for source in FILES:
            files = pack_files(source, cases(source) | cases(source, left=True))
            upgrade_packs([(write_pack(tmp_path_factory.mktemp("old"), files), source)], VERSIONS[-1])
    return seen


def example(type):
    """The least value of a type."""
    match type:
        case Quoted():
            return '"a"' if isinstance(type, QuotedJson) else "{}"
        case Wrapper():
            return example(type.inner)
        case Union():
            return example(type.options[0])
        case List():
            return [example(type.element) for _ in range(int(type.length.low or 0))]
        case Struct():
            return {key: example(type.fields[key].type) for key in type.required}
        case Switch():
            return of_kind(
                type, min(type.kinds.words, key=lambda kind: len(getattr(type.case(kind), "required", "many")))
            )
        case Id():
            known = [id for id in type.choices() if not id.endswith(":air")]
            return known[0] if known else "#" * (type.spelling == "tag") + "t:a"
        case Number():
            return int(
                next(
                    number
                    for number in (16 if (type.span.high or 0) > 255 else 1, 1, type.span.low, type.span.high)
                    if type.span.holds(number)
                )
            )
        case Words():
            return type.words[0]
    return (
        True
        if isinstance(type, Boolean)
        else {}
        if isinstance(type, Anything)
        else "@s"
        if isinstance(type, Code)
        else "a"
    )


def of_kind(switch, kind):
    return example(switch.case(kind)) | {switch.key: kind}


def with_member(type, member):
    if not member or member == "...":
        return example(type)
    if isinstance(type, Words):
        return member
    if isinstance(type, Switch) and type.case(member):
        return of_kind(type, member)
    value = example(type)
    field = next(field for form in type.forms(value) if (field := form.field(member)))
    return value | {member: value.get(member, example(field.type))}


def members_of(row):
    if isinstance(row, Renamed):
        return [row.old]
    if isinstance(row, RenamedIds):
        return list(row.new_by_old) if row.note else []  # The others have cases that are made from the table.
    if isinstance(row, Changed):
        is_of_values = row.owner[0].isupper()
        return (row.members.split() or [""]) if is_of_values else []
    if isinstance(row, Reshaped):
        return [member_name(row.member).strip(".")]
    return [member_name(member).strip(".") for member in row.was] if isinstance(row, Removed | Replaced) else []


def fault_of_example(release, row, owner, member):
    if isinstance(row, Changed | RenamedIds):
        return "it has no case"
    name = owner + {"IntProvider": "<int>", "FloatProvider": "<float>"}.get(
        owner.removeprefix("Typed"), "<int>" * (owner == "NbtTest")
    )
    old = with_member(schemas(release.old).type(name), member)
    if errors := errors_of(release.old, name, old):
        return f"its example {old} is wrong: {errors}"
    step = new_step(release)
    new = json.loads(step.text(json.dumps(old), name, is_json=True))
    if any(remark.is_left for remark in step.remarks):
        return None
    if new == old:  # The lint of the result lists a value that the new version refuses.
        return None if isinstance(row, Reshaped) else "it is neither rewritten nor listed"
    if owner not in NOT_RUN:
        return "it is rewritten, and no case runs it"
    errors = [
        problem
        for problem in decode(release.new, name, new, json=True).problems
        if problem.steps[:1] == (getattr(row, "new", member),) or problem.steps[:1] == ("type",)
    ]
    return errors and f"{errors[0].message}, in {new}"


def errors_of(game, type, value):
    return [problem.message for problem in decode(game, type, value, json=True).problems if problem.severity == "error"]


@pytest.mark.parametrize("release", RELEASES, ids=lambda release: release.name)
def test_each_row_is_exercised(met, release):
    faults = [
        f"{row.owner} '{member}': {fault}"
        for row in release.rows_of_all_owners
        if row.owner not in ("Resources", "FullBlockState FluidStateStruct")
        for member in members_of(row)
        if not any((release.name, owner, member) in met for owner in row.owner.split())
        and (fault := fault_of_example(release, row, row.owner.split()[0], member))
    ]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("release", [each for each in RELEASES if each.old is not each.new], ids=lambda each: each.name)
def test_each_tag_that_went_or_lost_members_has_a_row(release):
    missing = []
    for registry in ("block", "item", "entity_type", "damage_type", "worldgen/biome"):
        old, new = release.old.tags(registry), release.new.tags(registry)
        names = {
            f"minecraft:{a}": f"minecraft:{b}"
            for row in release.renames(f"tags/{registry}")
            for a, b in row.new_by_old.items()
        }
        for tag in old:
            successor = new.get(names.get(tag, tag))
            is_changed = successor is None or (old[tag] & release.new.registry(registry)) - successor
            if is_changed and not release.changed(f"tags/{registry}", short(tag)):
                missing.append(f"{registry} {tag}")
    assert missing == []
