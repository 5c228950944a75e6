"""Before 1.21.6 the game reads some kinds of JSON file with comments, bare words and single quotes."""

import pytest

from serve_client import Sandbox
from support.analysis import entry, indexed, marked

TAG = """{ // "demo:old" isn't used
  values: ['demo:go', /* "demo:absent", */ "demo:a//b"]  # the end
}"""
PREDICATE = '/* always */ {"condition": "random_chance", "chance": 1}'
TEST = "execute if predicate demo:p run say yes"


@pytest.mark.parametrize(
    ("version", "name", "text", "expected"),
    [
        ("1.21.1", "tags/function/t.json", TAG, [("unknown-function", "demo:a//b")]),
        ("1.21.5", "tags/function/t.json", TAG.replace("\n", "\r\n"), [("unknown-function", "demo:a//b")]),
        ("1.21.6", "tags/function/t.json", TAG, [("json-syntax", "/")]),
        ("1.21.5", "tags/function/t.json", '// a\n{"values": [],}', [("json-syntax", "")]),
        ("1.21.1", "predicate/p.json", PREDICATE, [("json-syntax", "/")]),
        ("1.21.2", "predicate/p.json", PREDICATE, []),
    ],
)
def test_findings(tmp_path, version, name, text, expected):
    workspace = indexed(tmp_path, {name: text, "go": ""}, version)
    found = marked(workspace, workspace.document(tmp_path / entry(name)))
    assert [(code, word.strip(",}")) for code, word in found] == expected


def test_the_engine_loads_them(tmp_path):
    indexed(tmp_path, {"tags/function/t.json": TAG.replace("a//b", "go"), "predicate/p.json": PREDICATE, "go": TEST})
    with Sandbox(packs=[tmp_path], version="1.21.4") as sandbox:
        assert [output.text for output in sandbox.run("function #demo:t").outputs] == ["[Server] yes"]
