"""Reading cells and magics needs no kernel, so it is tried on far more input."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from datapack_sandbox_kernel import completion_and_help
from datapack_sandbox_kernel.errors import CellSyntaxError, error_content
from datapack_sandbox_kernel.magics import MAGICS
from datapack_sandbox_kernel.magics.help import PYTHON_SUMMARY, PYTHON_USAGE, help_rows
from datapack_sandbox_kernel.planning import plan
from datapack_sandbox_kernel.session.session import Session
from mcf_lang.magic_words import quote, split_words
from support.manual import read

SEEDED = settings(derandomize=True, deadline=None, database=None, max_examples=300)
VOCABULARY = [
    *(word for magic in MAGICS for word in (*magic.name.split(), *magic.flags)),
    *(
        "1",
        "-1",
        "1e999",
        "٣",
        "9" * 30,
        "26.2",
        "a:b",
        "#",
        "true",
        '"',
        "'",
        "\\",
        "--",
        "=",
        "\0",
        "~x/",
        "{",
        "say",
    ),
]
words = st.lists(st.sampled_from(VOCABULARY) | st.text(max_size=4), max_size=6).map(" ".join)
starts = st.sampled_from(["", "%", "%dps", " %%dps ", *(f"{magic.prefix} {magic.name} " for magic in MAGICS)])
cells = st.lists(st.builds(str.__add__, starts, words), min_size=1, max_size=3).map("\n".join)


@pytest.fixture(scope="module")
def session(tmp_path_factory):
    return Session(tmp_path_factory.mktemp("project"))


@pytest.mark.parametrize(
    ("line", "expected"),
    [
        (r"C:\packs\new\tools", [r"C:\packs\new\tools"]),
        (r'"C:\My Packs\" --force', ["C:\\My Packs\\", "--force"]),
        (r"C:\packs\ --force", ["C:\\packs\\", "--force"]),
        (r"\\server\share", [r"\\server\share"]),
        (r"my\ own\ pack", ["my own pack"]),
        ("\"Bob's pack\"\t'a \"b\"' c'd e'", ["Bob's pack", 'a "b"', "cd e"]),
        ("#minecraft:load", ["#minecraft:load"]),
    ],
)
def test_words(line, expected):
    assert [word.text for word in split_words(line)] == expected


@SEEDED
@given(st.text(" \t\"'\\a:/"))
def test_quoting_gives_one_word(text):
    assert [word.text for word in split_words(quote(text))] == [text]


@SEEDED
@given(cell=cells)
def test_a_cell_is_planned_or_refused_with_a_place_inside_it(session, cell):
    try:
        plan(cell, session)
    except CellSyntaxError as error:
        assert error_content(error, session.paths)["ename"] == "INPUT_FORMAT"
        for place in (fault.location for fault in error.faults):
            assert 1 <= place.line <= len(re.split(r"\r\n?|\n", cell))
            assert place.column is None or 1 <= place.column <= len(place.command) + 1


@SEEDED
@given(cell=cells, share=st.floats(0, 1))
def test_assistance_copes_anywhere_in_a_cell(session, cell, share):
    offset = round(share * len(cell))
    assert 0 <= completion_and_help.complete(session, cell, offset)[0] <= offset
    assert completion_and_help.inspect(session, cell, offset).keys() <= {"text/plain"}
    assert completion_and_help.completeness(session, cell) in ("complete", "incomplete", "invalid")


def test_the_manual_lists_the_table_of_magics():
    manual = read("docs/magics.md")
    listed = [
        (usage, summary.replace("`", "")) for usage, summary in re.findall(r"^\| `(%.*?)` \| (.*) \|$", manual, re.M)
    ]
    assert listed == [*help_rows(MAGICS), (PYTHON_USAGE, PYTHON_SUMMARY)]
