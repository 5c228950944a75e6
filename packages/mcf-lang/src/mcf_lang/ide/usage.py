"""How a command is written, from the command tree: usage lines and signature help."""

from __future__ import annotations

from typing import NamedTuple

from mcf_lang.game import CommandNode
from mcf_lang.ide.cursor import Reading, text_before
from mcf_lang.index.document import Document

_MOST_CHOICES = 8


class Signature(NamedTuple):
    words: tuple[str, ...]
    active: int  # the index of the word being typed
    description: str  # of that word


def usage(node: CommandNode) -> list[str]:
    """One line for each way to go on from a node."""
    node = _without_alias(node)
    if node.executable and len(node.children) == 1:
        return [" ".join([node.path, *_rest(node)])]
    forms = [" ".join([child.path, *_rest(child)]) for child in node.children.values()]
    return [node.path, *forms] if node.executable else forms or [" ".join([node.path, *_rest(node)])]


def following(node: CommandNode) -> str:
    """What comes after a node, in short."""
    return " ".join(_rest(_without_alias(node)))


def describe(node: CommandNode) -> str:
    """An argument's type and bounds, in words."""
    if node.literal:
        return ""
    properties = node.properties
    words = str(properties.get("registry", node.parser)).partition(":")[2].replace("_", " ")
    if "amount" in properties:
        subject = {"players": "player", "entities": "entity"}.get(properties.get("type", ""), words)
        words = f"one {subject}" if properties["amount"] == "single" else f"any number of {subject} targets"
    bounds = [
        f"{label} {properties[key]:,}" for key, label in (("min", "at least"), ("max", "at most")) if key in properties
    ]
    return f"{node.name}: {', '.join([words, *bounds])}"


def signatures(document: Document, row: int, column: int) -> list[Signature]:
    """The forms that the command could still take at a cursor."""
    before = "" if document.is_json else text_before(document, row, column)
    if " " not in before or before.startswith("#"):
        return []
    command = Reading.of_unfinished(before, document.game, document.uses_dialect_so_far).command
    candidates: dict[CommandNode, None] = {}
    for expected in command.expected:
        if expected.node is not None and expected.kind != "literal":
            candidates[expected.node] = None
        elif expected.node is not None and expected.node.parent is not None:
            typed = command.text[expected.start :]
            candidates.update((child, None) for name, child in expected.node.literals.items() if name.startswith(typed))
    return [Signature((*node.path.split(), *_rest(node)), node.path.count(" "), describe(node)) for node in candidates]


def _without_alias(node: CommandNode) -> CommandNode:
    return node.redirect if node.redirect and node.parent is node.root else node


def _word(node: CommandNode) -> str:
    return node.name if node.literal else f"<{node.name}>"


def _rest(node: CommandNode) -> list[str]:
    """The words after a node, as far as the first choice."""
    words = []
    while children := list(node.children.values()):
        choices = "|".join([*map(_word, children[:_MOST_CHOICES]), *"…" * (len(children) > _MOST_CHOICES)])
        words.append(f"[{choices}]" if node.executable else f"({choices})" if len(children) > 1 else choices)
        if len(children) > 1:
            return [*words, "…"] if any(child.children or child.redirect for child in children) else words
        node = children[0]
    if node.redirect:
        words.append("<command>" if node.redirect is node.root else "…")
    return words
