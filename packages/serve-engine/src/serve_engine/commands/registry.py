"""Handlers, each registered under a pattern for its paths in the command tree.

A pattern has literals, `<parameter>` for any argument at that place, `<parameter:parser>` for one type of argument,
`[optional]`, `(one|another)`, `parameter=(a|b)` and `parameter=*` to bind a literal, and `...` for any rest.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cache
from importlib import import_module
from typing import Any, Literal, TypeVar

from mcf_lang.game import CommandNode
from mcf_lang.syntax import Stage
from serve_engine.commands import modules_for
from serve_engine.commands.arguments import CONVERTERS
from serve_engine.errors import CommandFailed
from serve_engine.interpreter.functions import Functions
from serve_engine.rules.core.source import Source

Action = Callable[[Source], int]
Test = Callable[[Source], int]
Kind = Literal["command", "condition", "move", "fork", "store", "control"]
F = TypeVar("F", bound=Callable[..., Any])

_TOKEN = re.compile(r"<(\w+)(?::(\w+))?>|(\w+)=(\*|\([^)]*\))|\.\.\.|[()\[\]|]|[^\s()\[\]|]+")
_PUNCTUATION = {"(": "(?:", ")": ")", "[": "(?:", "]": ")?", "|": "|", "...": ".*"}
_SERVICES: dict[str, Callable[[Functions, Stage], object]] = {
    "game": lambda functions, _: functions.sim.game,
    "world": lambda functions, _: functions.sim.world,
    "sim": lambda functions, _: functions.sim,
    "functions": lambda functions, _: functions,
    "stage": lambda _, stage: stage,
}
"""What a handler gets by naming it as a parameter, beside the words of its pattern."""


@dataclass(slots=True)
class Handler:
    kind: Kind
    pattern: str
    build: Callable[..., Any]
    _regex: re.Pattern[str] | None = None
    _groups: list[str] = field(default_factory=list)

    def bind(self, words: Sequence[CommandNode]) -> Form | None:
        if self._regex is None:
            self._regex = re.compile("".join(map(self._translate, _TOKEN.finditer(self.pattern))))
        shape = "".join(f"{word.name} " if word.literal else f"<{word.parser.partition(':')[2]}> " for word in words)
        found = self._regex.fullmatch(shape)
        if found is None:
            return None
        code = self.build.__code__
        wanted = code.co_varnames[: code.co_argcount + code.co_kwonlyargcount]
        form = Form(self.kind, self.build, [name for name in wanted if name in _SERVICES])
        for group, parameter in enumerate(self._groups, 1):
            if found[group] is not None and parameter in wanted:
                word = words[shape.count(" ", 0, found.start(group))]
                if word.literal:
                    form.literals[parameter] = word.name
                else:
                    form.arguments.append((parameter, word, CONVERTERS.get(word.parser)))
        return form

    def _translate(self, token: re.Match[str]) -> str:
        argument, parser, parameter, choices = token.groups()
        if argument:
            self._groups.append(argument)
            return f"(<{parser or '[a-z0-9_]+'}>) "
        if parameter:
            self._groups.append(parameter)
            words = "|".join(map(re.escape, choices[1:-1].split("|")))
            return r"((?!<\w)\S+) " if choices == "*" else f"({words}) "
        return _PUNCTUATION.get(token[0]) or re.escape(token[0]) + " "


@dataclass(slots=True)
class Form:
    """A handler bound to one path of one version's tree."""

    kind: Kind
    build: Callable[..., Any]
    services: list[str]
    literals: dict[str, str] = field(default_factory=dict)
    arguments: list[tuple[str, CommandNode, Callable[..., Any] | None]] = field(default_factory=list)

    def values(self, functions: Functions, stage: Stage) -> dict[str, Any]:
        """What `build` takes."""
        values: dict[str, Any] = {**self.literals}
        for name in self.services:
            values[name] = _SERVICES[name](functions, stage)
        for parameter, node, convert in self.arguments:
            value = stage.arguments[node.name]
            values[parameter] = value if convert is None else convert(functions.sim, value, node)
        return values

    def compile(self, functions: Functions, stage: Stage) -> Any:
        try:
            return self.build(**self.values(functions, stage))
        except CommandFailed as failure:
            return failing(failure)


def failing(failure: CommandFailed) -> Action:
    """Stands for what could not be compiled."""
    kind, message = type(failure), str(failure)

    def run(source: Source) -> int:
        raise kind(message)

    return run


_handlers: dict[str, list[Handler]] = {}
"""By subject: "say", "execute as", "if block"."""


def _register(kind: Kind, prefix: str, pattern: str) -> Callable[[F], F]:
    def decorate(build: F) -> F:
        head = re.match(r"(?:\w+=)?\(([^)]*)\)|\S+", pattern)
        assert head is not None
        handler = Handler(kind, pattern, build)
        for choice in (head[1] or head[0]).split("|"):
            _handlers.setdefault(prefix + choice.split()[0], []).append(handler)
        return build

    return decorate


def command(pattern: str) -> Callable[[F], F]:
    """The handler returns an Action."""
    return _register("command", "", pattern)


def control(pattern: str) -> Callable[[F], F]:
    """The handler returns a part that the interpreter runs itself: a function call or a return."""
    return _register("control", "", pattern)


def condition(pattern: str) -> Callable[[F], F]:
    """What follows `execute if`. The handler returns a Test, which gives 0 for false and else a count."""
    return _register("condition", "if ", pattern)


def modifier(pattern: str, *, forks: bool = False) -> Callable[[F], F]:
    """What follows `execute`. The handler's closure gives a Source or None, or with `forks` a list of them."""
    return _register("fork" if forks else "move", "execute ", pattern)


def store(pattern: str) -> Callable[[F], F]:
    """What follows `execute store result|success`. The handler's closure gives a function that takes the value."""
    return _register("store", "store ", pattern)


def _words(node: CommandNode) -> list[CommandNode]:
    return [] if node.parent is None else [*_words(node.parent), node]


def _subject(words: list[CommandNode]) -> tuple[str, list[CommandNode]]:
    """The name under which a path's handlers are listed, and the words that their patterns describe."""
    match [word.name for word in words[:4]]:
        case ["execute", "if" | "unless", subject, *_] | ["assert" | "await", "not", subject, *_]:
            return f"if {subject}", words[2:]
        case ["execute", "store", _, subject]:
            return f"store {subject}", words[3:]
        case ["execute", subject, *_]:
            return f"execute {subject}", words[1:]
        case ["assert" | "await", subject, *_]:
            return f"if {subject}", words[1:]
    return words[0].name, words


@cache
def form_for(node: CommandNode) -> Form | None:
    """The handler of the path that ends at a node."""
    name, words = _subject(_words(node))
    for module in modules_for(name):
        import_module(f"serve_engine.commands.{module}")
    return next(filter(None, (handler.bind(words) for handler in _handlers.get(name, ()))), None)
