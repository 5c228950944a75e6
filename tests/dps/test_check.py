import json
import shutil

import pytest
from click.testing import CliRunner

from dps.main import dps
from mcf_lang.game import load_game
from mcf_lang.ide.navigation import occurrences_of
from mcf_lang.ide.rename import rename
from mcf_lang.index.model import Symbol
from mcf_lang.index.workspace import Workspace
from support.analysis import apply, entry
from support.bookshelf import failures_of_complete_modules
from support.packs import write_pack, zip_pack

GO = entry("go")
BROKEN = {GO: "say fine\n  function demo:tik\nsetblock 0 0 0 stoen", entry("tick"): ""}


@pytest.fixture(autouse=True)
def _in_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def check(*arguments):
    return CliRunner().invoke(dps, ["check", *map(str, arguments)], catch_exceptions=False)


def findings(*arguments):
    return json.loads(check(*arguments, "--format", "json").stdout)


def codes(*arguments):
    return [finding["code"] for finding in findings(*arguments)]


def test_the_three_formats(tmp_path):
    write_pack(tmp_path / "a,b", BROKEN)
    file = str((tmp_path / "a,b" / GO).relative_to(tmp_path))
    message = "Unknown function 'demo:tik'. Did you mean 'demo:tick'?"
    place = {"file": file, "line": 2, "column": 12, "endLine": 2, "endColumn": 20}
    assert findings("a,b")[0] == {**place, "severity": "warning", "code": "unknown-function", "message": message}
    text = check("a,b").stdout.splitlines()
    assert text[:3] == [
        f"{file}:2:12: warning: {message} [unknown-function]",
        "     2 |   function demo:tik",
        "       |            ^^^^^^^^",
    ]
    assert text[-1] == "1 error and 1 warning in 2 files, checked for Minecraft 26.2."
    assert check("a,b", "--format", "github").stdout.splitlines()[0] == (
        f"::warning file=a%2Cb/{GO},line=2,endLine=2,title=unknown-function,col=12,endColumn=20::{message}"
    )


@pytest.mark.parametrize(
    ("text", "arguments", "status"),
    [
        ("say hi", ["pack"], 0),
        ("function a:b", ["pack"], 1),
        ("function a:b", ["pack", "--fail-on", "error"], 0),
        ("function a:b", ["pack", "--ignore", "unknown-function"], 0),
        ("carpet", ["pack", "--fail-on", "error"], 1),
        ("carpet", ["pack", "--allow-command", "carpet"], 0),
        ("", ["pack", "--version", "1.8"], 2),
        ("", ["missing"], 2),
        ("", ["empty"], 2),
        ("", [], 2),
    ],
)
def test_exit_status(tmp_path, text, arguments, status):
    write_pack(tmp_path / "pack", {GO: text})
    (tmp_path / "empty").mkdir()
    assert check(*arguments).exit_code == status


def test_a_file_is_checked_against_its_pack_and_alone(tmp_path):
    write_pack(tmp_path / "pack", {GO: "function demo:other\nfunction demo:none", entry("other"): "sya"})
    (tmp_path / "lone.mcfunction").write_text("team add red\nteam join red\n/say hi")
    assert codes(f"pack/{GO}") == ["unknown-function"]
    assert codes("lone.mcfunction") == ["leading-slash"]
    assert codes(".") == ["leading-slash", "unknown-function", "unknown-command"]


def test_libraries_are_used_but_not_checked(tmp_path):
    write_pack(tmp_path / "pack", {GO: "function demo:library"})
    zip_pack(tmp_path / "library.zip", {entry("library"): "sya"})
    assert codes("pack", "--pack", "library.zip") == []
    assert codes("library.zip") == ["unknown-command"]


def test_the_version_comes_from_the_option_then_the_settings_then_each_pack(tmp_path):
    old = {"pack.mcmeta": {"pack": {"pack_format": 41, "description": ""}}, "data/a/functions/go.mcfunction": "kill @n"}
    write_pack(tmp_path / "project/old", old)
    write_pack(tmp_path / "project/new", {GO: "kill @n"})
    assert codes("project") == ["invalid-selector", "pack-format"]
    (tmp_path / "project/.dps-kernel.json").write_text('{"version": "26.2", "lint": {"ignore": ["pack-format"]}}')
    assert codes("project/old") == ["pack-layout"]
    assert codes("project/old", "--version", "1.20.6") == ["invalid-selector"]


def test_files_as_people_save_them(tmp_path):
    clean = findings(write_pack(tmp_path / "clean", BROKEN))
    saved = {GO: "\ufeff" + BROKEN[GO].replace("\n", " \t\r\n"), entry("tick"): "", entry("go - Copy"): "sya"}
    archive = zip_pack(tmp_path / "我的 pack.zip", saved, lambda name: f"My Pack/{name}".replace("/", "\\"))
    found = findings(archive)
    about_files = ("byte-order-mark", "invalid-file-name", "pack-layout")
    assert [{**each, "file": ""} for each in found if each["code"] not in about_files] == [
        {**each, "file": ""} for each in clean
    ]
    assert {each["code"] for each in found} >= set(about_files)


def test_a_damaged_zip_is_an_error(tmp_path):
    (tmp_path / "pack.zip").write_text("not a zip")
    assert codes("pack.zip") == ["unreadable"]


@pytest.mark.parametrize("form", ["text", "json", "github"])
def test_pack_text_cannot_act_on_the_terminal(tmp_path, form):
    write_pack(tmp_path / "pack", {GO: "x\x1b[2J\u202e", "data/demo/function/a\u202e.mcfunction": ""})
    assert {"\x1b", "\u202e"}.isdisjoint(check("pack", "--format", form).stdout)


def test_renames_across_bookshelf_break_nothing(tmp_path, bookshelf):
    pack = shutil.copytree(bookshelf, tmp_path / "bookshelf")
    before = findings(pack)
    # Bookshelf's build fills in four predicates, which are empty here.
    assert [finding["code"] for finding in before if finding["severity"] == "error"] == ["missing-key"] * 4
    workspace = Workspace(load_game("26.2"), [pack])
    renames = {
        Symbol("objective", "bs.out"): "bs.result",
        Symbol("storage", "bs:out"): "bs:result",
        Symbol("tag", "bs.persistent"): "bs.kept",
        Symbol("function", "bs.bitwise:and/and"): "bs.bitwise:both",
        Symbol("tags/function", "bs.bitwise:or"): "bs.bitwise:either",
    }
    for symbol, name in renames.items():
        uses = occurrences_of(workspace, symbol)
        apply(workspace, rename(workspace, workspace.document(uses[0].file), *uses[0].range[:2], name))
        assert occurrences_of(workspace, symbol) == []
        assert len(occurrences_of(workspace, Symbol(symbol.kind, name))) == len(uses)
    assert [(each["code"], each["line"]) for each in findings(pack)] == [
        (each["code"], each["line"]) for each in before
    ]
    assert failures_of_complete_modules(pack) == {}


def test_a_format_older_than_the_commands_is_named_as_the_cause(tmp_path):
    metadata = {"pack": {"description": "", "pack_format": 48}}
    write_pack(tmp_path / "pack", {"pack.mcmeta": metadata, GO: "rotate @s 0 0\ntellraw @a {text:hi}\nsya"})
    *errors, cause = findings("pack")
    assert (len(errors), cause["code"]) == (3, "pack-format")
    assert "checked for Minecraft 1.21.1" in cause["message"]
    assert cause["message"].endswith("Declare format 71, or check with --version 1.21.5.")
    assert "pack-format" not in codes("pack", "--version", "1.21.1") + codes("pack", "--ignore", "pack-format")


def test_a_warning_that_repeats_is_counted_and_hides_no_error(tmp_path):
    write_pack(tmp_path / "p", {GO: "function demo:absent\n" * 23, entry("bad"): "setblock 0 0 0 stoen\n" * 22})
    text = check("p").stdout
    assert (text.count(": warning: "), text.count(": error: ")) == (20, 22)
    assert text.splitlines()[-2].startswith("In 3 more places, which '--format json' lists: Unknown function")
    assert "22 errors and 23 warnings" in text
    assert codes("p").count("unknown-function") == 23
