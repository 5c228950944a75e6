"""`read_back` gives what printing a tag and parsing the text gives."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mcf_lang.game import load_game
from mcf_lang.nbt import MAX_DEPTH, Byte, ByteArray, Float, IntArray, Long, equal, parse_snbt, to_snbt
from mcf_lang.nbt.reading_back import read_back

TEXTS = st.lists(st.sampled_from([*"aB1 \n'\"\\é", "true", "\ud83d", "\ude00"]), max_size=3).map("".join)
BYTES, INTS = st.integers(-128, 127).map(Byte), st.integers(-(2**31), 2**31 - 1)
TAGS = st.recursive(
    st.one_of(
        TEXTS, BYTES, INTS, INTS.map(Long), st.floats(), st.floats(width=32).map(Float),
        st.lists(BYTES, max_size=2).map(ByteArray), st.lists(INTS, max_size=2).map(IntArray),
    ),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(TEXTS, inner, max_size=3),
    max_leaves=6,
)  # fmt: skip


@settings(derandomize=True, deadline=None, database=None, max_examples=200)
@given(TAGS, st.booleans())
def test_any_tag(tag, modern):
    game = load_game("26.2" if modern else "1.20.4")
    if (quick := read_back(tag, modern, MAX_DEPTH)) is not None:
        parsed = parse_snbt(to_snbt(tag, game), game)
        assert equal(quick, parsed)
        assert repr(quick) == repr(parsed)


@pytest.mark.parametrize(
    ("tag", "expected"),
    [({"b": -0.0, "a": [1]}, {"a": [1], "b": 0.0}), ([float("nan")], None), ({"": 1}, None), ([[[]]], None)],
)
def test_what_it_leaves_to_the_parser(tag, expected):
    assert repr(read_back(tag, True, 2)) == repr(expected)
