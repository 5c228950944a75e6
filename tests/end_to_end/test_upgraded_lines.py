"""Each old case runs on its own version, and its rewrite on later ones.

We run no version before 1.20.4, so of earlier cases only the rewrites run. World generation is only linted and loaded.
"""

import re
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcf_lang.game import VERSIONS
from mcf_lang.game.versions import release_order
from mcf_lang.index.model import Options
from mcf_lang.lint.checking import check_paths
from mcf_lang.upgrade.clauses import Parsed
from mcf_lang.upgrade.packs import source_version, upgrade_packs
from mcf_lang.upgrade.release import Release, releases_between
from mcf_lang.upgrade.writing import write_copy
from serve_client import Sandbox
from serve_client.errors import SandboxError
from support.packs import write_pack
from support.upgrade_cases import FILES, cases, lines_of, namespace, pack_files, renamed_ids

FOR_THEIR_OWN_CASES = ("1.20.5", "1.21.2", "1.21.5")
RUN_ON = sorted({*FILES, "26.2", VERSIONS[-1]} & {*VERSIONS}, key=release_order)


@pytest.fixture(scope="module")
def old(tmp_path_factory):
    @cache
    def pack(source, left=False):
        return write_pack(tmp_path_factory.mktemp("old") / source, pack_files(source, cases(source, left)))

    return pack


def upgraded(pack, source, target, folders):
    (result,) = upgrade_packs([(pack, source)], target)
    left = [f"{each.entry}:{each.line}: {each.remark.reason}" for each in result.listed if each.remark.is_left]
    assert not left, "\n".join(left)
    write_copy(result, copy := folders.mktemp("new") / pack.name)
    return copy


def contents(folder):
    return {file.relative_to(folder): file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def failed_checks(sandbox, source, name):
    sandbox.restore_checkpoint()
    sandbox.run("forceload add 0 0\nscoreboard objectives add t dummy\nscoreboard objectives add held dummy")
    sandbox.run_function(function := f"{namespace(source)}:{name}")
    lines = lines_of(source, name, cases(source)[name])
    for index, action in enumerate((line[2:] for line in lines if line.startswith("! ")), 1):
        try:
            sandbox.tick(1) if action == "tick" else sandbox.player("Steve").do(renamed_since(source, sandbox, action))
        except SandboxError as error:
            yield f"{name}: {action}: {error.message}"
        sandbox.run_function(f"{function}-{index}")
    checks = {number: line for number, line in enumerate(lines) if line.startswith("? ")}
    assert checks, name
    yield from (f"{name}: {line}" for number, line in checks.items() if sandbox.score(f"line{number}", "held") != 1)


def renamed_since(source, sandbox, action):
    """An action is no part of the pack, so a recipe that it names gets its new id here."""
    for release in releases_between(source, sandbox.version):
        for row in release.renames("recipe"):
            action = " ".join(row.new_by_old.get(word, word) for word in action.split(" "))
    return action


@pytest.mark.parametrize("version", RUN_ON)
def test_every_case_is_right_and_holds_before_and_after(old, version, tmp_path_factory):
    sources = [source for source in FILES if release_order(source) <= release_order(version)]
    sources = [version] if version in FOR_THEIR_OWN_CASES else sources
    packs = {source: upgraded(old(source), source, version, tmp_path_factory) for source in sources}
    findings = check_paths(
        list(packs.values()), version, [], Options(frozenset({"unknown-objective"}), frozenset())
    ).items
    faults = [
        f"{Path(each.file).name}: {each.finding.message}"
        for each in findings
        if each.finding.severity in ("error", "warning")
    ]
    with Sandbox(version=version, packs=list(packs.values())) as sandbox:
        sandbox.save_checkpoint()  # A reset would read all packs again for each case.
        faults += [each for source in packs for name in cases(source) for each in failed_checks(sandbox, source, name)]
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("source", [source for source in FILES if cases(source, left=True)])
def test_the_cases_without_a_rewrite_are_listed(old, source):
    (result,) = upgrade_packs([(old(source, True), source)], VERSIONS[-1])
    assert {Path(each.entry).stem for each in result.listed if each.remark.is_left} == set(cases(source, left=True))


def test_no_renamed_id_is_left_in_its_case(old):
    packs = upgrade_packs([(old(source), source) for source in FILES], VERSIONS[-1])
    texts = {Path(file.new_entry).stem: file.text for pack in packs for file in pack.files if file.function}
    named = (
        (name, re.findall(r"[#\w./*]+", texts[name]), "#" * ("/" in registry) + id)
        for name, _, registry, id in renamed_ids()
        if registry != "recipe"
    )
    assert [name for name, words, id in named if id in words] == []


def test_every_converter_has_a_case(old, monkeypatch):
    unused = set()

    def watched(convert, name):
        unused.add(name)
        return lambda *arguments: (unused.discard(name), convert(*arguments))[1]

    for release in releases_between("1.20", VERSIONS[-1]):
        converters, spies = release.converters, {}
        for owner, listed in list(converters.by_owner.items()):
            for each in listed:
                name = f"{release.name} {each.convert.__name__}: {sorted(each.owners)} {sorted(each.members)}"
                spies[each] = spies.get(each) or each._replace(convert=watched(each.convert, name))
            monkeypatch.setitem(converters.by_owner, owner, [spies[each] for each in listed])
        for start, convert in list(converters.by_command.items()):
            monkeypatch.setitem(converters.by_command, start, watched(convert, f"{release.name} {start}"))
        monkeypatch.setattr(release, "converters_of", release.converters_of.__wrapped__)
    for source in FILES:
        upgrade_packs([(old(source), source), (old(source, True), source)], VERSIONS[-1])
    assert not unused, "\n".join(sorted(unused))


def test_no_line_is_passed_over_that_a_release_would_change(old, monkeypatch):
    def results():
        packs = [(old(source, left), source) for source in FILES for left in (False, True)]
        return [(file.new, file.remarks) for pack in upgrade_packs(packs, VERSIONS[-1]) for file in pack.files]

    quick = results()
    monkeypatch.setattr(Parsed, "needs", lambda parsed, step: True)
    monkeypatch.setattr(Release, "passes_over", lambda release, *text: False)
    assert results() == quick


@settings(max_examples=8, deadline=None)
@given(st.data())
def test_two_upgrades_give_what_one_gives_and_a_third_changes_nothing(old, tmp_path_factory, data):
    first = data.draw(st.sampled_from(["1.20.4", *(each for each in FILES if each not in VERSIONS[-2:])]))
    later = [each for each in VERSIONS if release_order(each) > release_order(first)]
    versions = data.draw(st.lists(st.sampled_from(later), min_size=2, max_size=2, unique=True))
    middle, last = sorted(versions, key=VERSIONS.index)
    direct = upgraded(old(first), first, last, tmp_path_factory)
    stepwise = upgraded(upgraded(old(first), first, middle, tmp_path_factory), middle, last, tmp_path_factory)
    assert contents(stepwise) == contents(direct)
    assert upgrade_packs([(direct, source_version(direct, last))], last)[0].changed == []
