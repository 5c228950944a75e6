"""The directives at the top of tests."""

from __future__ import annotations

import json
import re

from mcf_lang.syntax.directives import directive_name
from mcf_lang.upgrade.converters import short_hash
from mcf_lang.upgrade.step import ADDED_NAMESPACE, Added

_PHASES = {"beforebatch": "setup", "afterbatch": "teardown"}
_ROWS = re.compile(r"[^\r\n]+")


def upgrade_directives(tests: list[str], release: str) -> tuple[list[str], list[Added]]:
    """The new text of a pack's tests, and the files that they need, in the form of the version before."""
    if release == "1.20.5":
        return list(map(_without_ceiling, tests)), []
    return _with_environments(tests) if release == "1.21.5" else (tests, [])


def _header(test: str) -> dict[str, str]:
    """The line of each directive."""
    rows = (row[0].strip() for row in _ROWS.finditer(test))
    header = {}
    for row in filter(None, rows):
        if not row.startswith("#"):
            break
        if name := directive_name(row):
            header[name] = row
    return header


def _value(row: str) -> str:
    return "".join(row.partition("@")[2].split(maxsplit=1)[1:])


def _without_ceiling(test: str) -> str:
    """A test's area had none, and now has one unless the test says so."""
    if "skyaccess" in _header(test):
        return test
    return "# @skyaccess true" + ("\r\n" if "\r\n" in test else "\n") + test


def _with_environments(tests: list[str]) -> tuple[list[str], list[Added]]:
    """The commands around a named batch become those of an environment, which each test of the batch names."""
    tests, headers, additions = list(tests), list(map(_header, tests)), []
    for batch in dict.fromkeys(_value(header["batch"]) for header in headers if "batch" in header):
        members = {index: each for index, each in enumerate(headers) if _value(each.get("batch", "")) == batch}
        hooks = {(name, _value(each[name])) for each in members.values() for name in _PHASES if name in each}
        if not hooks or len(dict(hooks)) < len(hooks) or any("environment" in each for each in members.values()):
            continue  # Rewriting the lines lists them.
        mark = short_hash(repr((batch, sorted(hooks))))  # Another pack may use the same name.
        id = f"{ADDED_NAMESPACE}:{re.sub(r'[^a-z0-9_]', '_', batch.lower())}_{mark}"
        functions = {
            name: Added("function", f"{id}/{_PHASES[name]}", command + "\n") for name, command in sorted(hooks)
        }
        environment = {"type": "minecraft:function", **{_PHASES[name]: each.id for name, each in functions.items()}}
        additions += [*functions.values(), Added("test_environment", id, json.dumps(environment, indent=2) + "\n")]
        for index, header in members.items():
            tests[index] = tests[index].replace(header["batch"], f"# @environment {id}", 1)
            for name in functions.keys() & header:
                tests[index] = tests[index].replace(header[name], f"# It runs the function {functions[name].id}", 1)
    return tests, additions
