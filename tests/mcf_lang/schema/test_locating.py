"""A search for a referred string must agree with the tree, or leave it to the tree."""

import json

import pytest

from mcf_lang.game import load_game
from mcf_lang.index.json_facts import json_facts

GAME = load_game("26.2")


@pytest.mark.parametrize(
    "marked",
    [
        '{"values": ["<a:b>", "<a:b/c>", "<#a:b>"]}',
        '{"values": ["<a:b>", "<a:b>"]}',
        '{"comment": "a:b", "values": ["<a:b>"]}',
        '{"comment": "a:b", "values": ["<a:\\u0062>"]}',
        '{"comment": "a:b/c", "values": ["<a:b\\/c>"]}',
        '{"values": ["a:b"], "values": ["<a:b>"]}',
        '{"values": ["<values>"]}',
    ],
)
def test_each_entry_is_found_where_it_stands(marked):
    text = marked.replace("<", "").replace(">", "")
    uses = json_facts(text, "tags/function", GAME).uses
    for use in sorted(uses, key=lambda use: -use.start):
        text = f"{text[: use.start]}<{text[use.start : use.end]}>{text[use.end :]}"
    assert text == marked


def test_equal_strings_keep_their_own_meaning():
    text = json.dumps({"values": [{"id": "a:b", "required": False}, "a:b"]})
    uses = json_facts(text, "tags/function", GAME).uses
    assert sorted((use.start, use.role) for use in uses) == [
        (text.index("a:b"), "mention"),
        (text.rindex("a:b"), "use"),
    ]
