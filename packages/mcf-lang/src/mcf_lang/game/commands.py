"""The game's command tree. Nodes are built as they are visited."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any

from mcf_lang.game.storage import read_file


class CommandNode:
    """A word of a command: a literal, or an argument read by ``parser``.

    A node with a ``redirect`` has no children, and parsing goes on among the children of that node:
    the root for ``execute run`` and ``return run``, ``execute`` for its stages, ``teleport`` for ``tp``.
    """

    is_disputed = False
    """Only in the tree of a `Consensus`."""

    def __init__(self, index: int, parent: CommandNode | None = None) -> None:
        name, parser, properties, executable, redirect, level, children = read_file("commands")["nodes"][index]
        self.name: str = name
        self.parser: str = parser
        """Such as "brigadier:integer" or "minecraft:entity"; empty for a literal and for the root."""
        self.literal: bool = parent is not None and not parser
        self.properties: Mapping[str, Any] = properties
        self.executable: bool = bool(executable)
        self.permission_level: int = max(level, parent.permission_level) if parent else 0
        """0 to 4. Functions run at level 2."""
        self.parent = parent
        self.root: CommandNode = parent.root if parent else self
        self._redirect: list[str] | None = redirect
        self._children: list[int] = children

    @cached_property
    def children(self) -> Mapping[str, CommandNode]:
        nodes = [CommandNode(index, self) for index in self._children]
        return {node.name: node for node in nodes}

    @cached_property
    def literals(self) -> Mapping[str, CommandNode]:
        return {name: node for name, node in self.children.items() if node.literal}

    @cached_property
    def arguments(self) -> tuple[CommandNode, ...]:
        return tuple(node for node in self.children.values() if not node.literal)

    @cached_property
    def redirect(self) -> CommandNode | None:
        return None if self._redirect is None else self.root.find(*self._redirect)

    @cached_property
    def path(self) -> str:
        """The way from the root, as in "tag <targets> add <name>"."""
        if self.parent is None:
            return ""
        return f"{self.parent.path} {self.name if self.literal else f'<{self.name}>'}".lstrip()

    def find(self, *names: str) -> CommandNode:
        node = self
        for name in names:
            node = node.children[name]
        return node

    def walk(self) -> Iterator[CommandNode]:
        """This node and all below it, without following redirects."""
        yield self
        for child in self.children.values():
            yield from child.walk()

    def __repr__(self) -> str:
        return f"CommandNode({self.path!r})"


def command_tree(version: str) -> CommandNode:
    return CommandNode(read_file("commands")["roots"][version])
