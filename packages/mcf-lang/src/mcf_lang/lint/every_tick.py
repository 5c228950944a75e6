"""Hints at slow forms, in the functions that run every tick."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from weakref import WeakKeyDictionary

from mcf_lang.arguments.values import IdOrTag, Selector
from mcf_lang.index.document import Document, Line
from mcf_lang.index.model import CALLABLE_KINDS, Facts, Symbol
from mcf_lang.index.pacing import apart
from mcf_lang.index.workspace import Workspace
from mcf_lang.lint.findings import Finding
from mcf_lang.lint.slow_forms import CODE, slow_forms
from mcf_lang.syntax import Command, LogicalLine, Node, Stage, parse_command

_TICK = Symbol("tags/function", "minecraft:tick")
_WORTH_A_LOOK = ("@e", "@n", "nbt=", "entity @s ", "fill ", "clone ")
_MAY_BE_SLOW = re.compile(r"@[en]|nbt|entity |fill |clone ").search
_MAY_CALL = re.compile(r"(?!execute (?:unless|if(?! function)) ).*function ", re.S).match
_REPEATS = 3
_MOST_CALLERS = 200
_GATES = ("scores", "nbt", "predicate", "advancements")
"""Options with which packs wait for something to happen."""
_CALLS: WeakKeyDictionary[Document, set[tuple[str, bool]]] = WeakKeyDictionary()
"""A caller is asked about once for each function that it leads to, and a document never changes."""


def every_tick_hints(workspace: Workspace, document: Document) -> Iterator[Finding]:
    symbol = document.symbol
    if symbol is None or symbol.kind != "function" or not workspace.indexed:
        return
    if not any(map(document.text.__contains__, _WORTH_A_LOOK)) or not _runs_every_tick(workspace, symbol):
        return
    scans: defaultdict[str, list[tuple[Line, Node]]] = defaultdict(list)
    saves: list[tuple[Line, Node]] = []
    for source, command, stages in _always_reached(document, _MAY_BE_SLOW):
        line = Line(source, Facts())
        for found in slow_forms(command, document.game):
            if found.start < stages[-1].nodes[-1].end:
                yield Finding(line.range(found.start, found.end), "hint", CODE, f"{found.message}. It runs every tick")
        for node in (node for node in stages[0].nodes if isinstance(node.value, Selector)):
            if node.value.variable == "e":
                scans[node.value.text].append((line, node))
        for stage in stages if not command.text.startswith("execute as") else ():
            saves += ((line, node) for node in _own_nbt_read(stage))
    for places in scans.values():
        yield from _repeated(places, "look for these entities", "`execute as ... run function` looks once")
    yield from _repeated(saves, "save all of this entity's data", "Copy it to a storage once, and read that")


def _repeated(places: list[tuple[Line, Node]], what: str, remedy: str) -> Iterator[Finding]:
    if len(places) >= _REPEATS:
        line, node = places[_REPEATS - 1]
        yield Finding(
            line.range(node.start, node.end), "hint", CODE, f"{len(places)} commands {what} every tick. {remedy}"
        )


def _own_nbt_read(stage: Stage) -> list[Node]:
    is_read = stage.path.startswith(("data get entity", "execute if data entity", "execute unless data entity"))
    is_copy = stage.path.startswith("data modify storage") and " from entity " in stage.path
    own = [node for node in stage.nodes if isinstance(node.value, Selector) and node.value.text == "@s"]
    return own if is_read or is_copy else []


def _is_gate(stage: Stage) -> bool:
    options = (option for node in stage.nodes if isinstance(node.value, Selector) for option in node.value.options)
    return stage.path.startswith(("execute if", "execute unless")) or any(option.name in _GATES for option in options)


def _always_reached(
    document: Document, matters: Callable[[str], object]
) -> Iterator[tuple[LogicalLine, Command, tuple[Stage, ...]]]:
    """Each line down to the first that may return, with its stages up to the first that waits for something."""
    for line in document.sources():
        is_wanted = line.kind == "command" and (matters(line.text) or "return " in line.text)
        if is_wanted and (command := apart(len(line.text), parse_command, line.text, document.game)).ok:
            gate = next((index for index, stage in enumerate(command.stages) if _is_gate(stage)), len(command.stages))
            yield line, command, command.stages[: gate + 1]
            if any(stage.path.startswith("return") for stage in command.stages):
                return


def _always_calls(document: Document, callee: Symbol, *, by_schedule: bool = False) -> bool:
    if document not in _CALLS:
        _CALLS[document] = set(_unguarded_calls(document))
    return (str(callee), by_schedule) in _CALLS[document]


def _unguarded_calls(document: Document) -> Iterator[tuple[str, bool]]:
    """Each function or tag, and whether it is scheduled for the next tick and not called."""
    for _, _, stages in _always_reached(document, _MAY_CALL):
        last = stages[-1]
        by_schedule = last.path.startswith("schedule function") and last.arguments.get("time") == 1
        if by_schedule or last.path.startswith(("function", "execute if function")):
            yield from ((str(node.value), by_schedule) for node in last.nodes if isinstance(node.value, IdOrTag))


def _runs_every_tick(workspace: Workspace, start: Symbol) -> bool:
    """Whether calls that no condition guards lead to it from #minecraft:tick, or from a loop that is scheduled."""
    reached = [start]
    for symbol in reached:
        if symbol == _TICK:
            return True
        for file in workspace.symbols.named.files(symbol)[:_MOST_CALLERS]:
            document = workspace.document(file)
            caller = document.symbol
            if caller == symbol and not document.is_json and _always_calls(document, symbol, by_schedule=True):
                return True
            is_new = caller is not None and caller.kind in CALLABLE_KINDS and caller not in reached
            if caller and is_new and (document.is_json or _always_calls(document, symbol)):
                reached.append(caller)
    return False
