"""The examples in the pages about the client work as they are printed."""

import json

import pytest

from serve_client import Sandbox, load_settings
from serve_client.protocol import METHODS
from support.manual import examples, read
from support.serves import start


@pytest.mark.parametrize("code", examples("docs/embedding.md", "python"), ids=["tour", "errors"])
def test_the_python_examples(code, monkeypatch):
    monkeypatch.delenv("DPS_CLI_JAR", raising=False)
    exec(code, {})


def test_the_settings_example(tmp_path):
    (tmp_path / ".dps-kernel.json").write_text(*examples("docs/settings.md", "json"))
    settings = load_settings(tmp_path, {})
    assert (settings.warnings, settings.render.width, settings.lint.allowed_commands) == ((), 1280, ("carpet",))


def test_the_fixture_and_the_manifest(tmp_path):
    fixture, manifest = examples("docs/scenarios.md", "json")
    (tmp_path / "a.dps.json").write_text(manifest)
    with Sandbox(serve=start("embedded")) as sandbox:
        sandbox.apply_world_fixture(json.loads(fixture))
        assert sandbox.score("Alex", "coins") == 4
        assert sandbox.run_manifest(tmp_path / "a.dps.json").messages == []


def test_every_method_is_documented():
    page = read("docs/protocol.md")
    assert [method for method in METHODS if f"`{method}`" not in page] == []
