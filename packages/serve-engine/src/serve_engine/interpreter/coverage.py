"""How often each function and each of its lines has run."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.packs import PackError
from mcf_lang.syntax import split_lines
from serve_client.protocol import FunctionCoverage, LineCoverage
from serve_engine.interpreter.flow import Site
from serve_engine.interpreter.functions import Functions


def clear_coverage(functions: Functions) -> None:
    for function in functions:
        function.calls = 0
        for site in function.sites.values():
            site.hits = 0
            if site.shared:
                site.shared.hits = 0


def add_coverage(functions: Functions, other: Functions) -> None:
    """Count what ran in another world with the same packs."""
    for theirs in other:
        if theirs.text_hash is not None:
            function = functions[theirs.id]
            function.count_for(theirs.text_hash)
            function.calls += theirs.calls
            for number, site in theirs.sites.items():
                own = function.sites.setdefault(number, Site(theirs.id, site.file, number, site.text))
                own.hits += site.all_hits


def coverage_of(functions: Functions, wanted: Callable[[str], bool]) -> list[FunctionCoverage]:
    return [_of_one(functions, id) for id in sorted(filter(wanted, functions.sim.index.ids("function")))]


def _of_one(functions: Functions, id: str) -> FunctionCoverage:
    function, resource = functions[id], functions.sim.index.get("function", id)
    assert resource is not None
    try:
        text = resource.read_text()
    except PackError:
        text = ""
    function.count_for(hash(text))
    lines = []
    for line in split_lines(text):
        if line.kind != "comment":
            site = function.sites.get(line.number)
            hits = site.all_hits if site else 0
            lines.append(LineCoverage(line.number, line.text, hits > 0, hits))
    return FunctionCoverage.of(id, resource.file, function.calls, lines)
