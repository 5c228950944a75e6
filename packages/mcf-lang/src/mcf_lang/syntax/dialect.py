"""The commands that only test files may use, in the dialect of Ward and PackTest.

`assert`, `assert not`, `await` and `await not` are followed by any condition of `execute if`, under the same argument
names, or by one of `_CONDITIONS`. After `run` a new stage starts at the root.
"""

from functools import cache
from typing import Any

from mcf_lang.game import CommandNode, Game
from mcf_lang.syntax.player_actions import ACTIONS, ARGUMENTS
from mcf_lang.syntax.tree import DeclaredNode

_CHECKS = ("assert", "assert not", "await", "await not")
SEEN = ("chat", "title", "subtitle", "actionbar", "sidebar", "bossbar", "sound", "dialog")
"""What players see and hear, in which a check looks for a pattern."""
_CONDITIONS = (
    "entity <entities> inside",
    *(f"{subject} <pattern>{receivers}" for subject in SEEN for receivers in ("", " <receivers>")),
    "run",
    "result <range> run",
    "slots entity <entities> <slots>",
    "slots block <pos> <slots>",
)
_COMMANDS = ("await delay <time>", "fail", "fail <message>", "succeed", "log <message>")
_ARGUMENTS: dict[str, tuple[str, dict[str, Any]]] = {
    **ARGUMENTS,
    "dummy": ("minecraft:entity", {"type": "players", "amount": "single"}),
    "entities": ("minecraft:entity", {"type": "entities", "amount": "multiple"}),
    "message": ("minecraft:component", {}),
    "pattern": ("brigadier:string", {"type": "phrase"}),
    "range": ("minecraft:int_range", {}),
    "receivers": ("minecraft:entity", {"type": "players", "amount": "multiple"}),
    "slots": ("minecraft:item_slots", {}),
}
FUNCTION_PERMISSION_LEVEL = 2
TEST_COMMANDS = frozenset(("assert", "await", "dummy", "fail", "log", "succeed"))
ONLY_IN_TESTS = "it exists only in tests and in functions that only tests reach"


def permission_level(*, is_test: bool) -> int:
    """A test's own lines may do what the console may, such as freezing the game."""
    return 4 if is_test else FUNCTION_PERMISSION_LEVEL


def command_root(game: Game, *, tests: bool = False) -> CommandNode:
    return _root_with_tests(game) if tests else game.commands


@cache
def _root_with_tests(game: Game) -> CommandNode:
    root = DeclaredNode("", None)
    root.adopt(game.commands.children.values())
    conditions = game.commands.find("execute", "if")
    # From 26.3 on the game has a slots condition of its own.
    added = [form for form in _CONDITIONS if not (form.startswith("slots") and "slots" in conditions.children)]
    for check in _CHECKS:
        node = _declare(root, check)
        _copy_conditions(conditions, node)
        for form in added:
            _end(_declare(node, form))
    for form in (*_COMMANDS, *(f"dummy <dummy> {form}" for action in ACTIONS for form in action.forms())):
        _end(_declare(root, form))
    return root


def _declare(node: DeclaredNode, form: str) -> DeclaredNode:
    for word in form.split():
        name = word.strip("<>")
        node = node.child(name) if name == word else node.child(name, *_ARGUMENTS[name])
    return node


def _end(node: DeclaredNode) -> None:
    if node.name == "run":
        node.redirect = node.root
    else:
        node.executable = True


def _copy_conditions(source: CommandNode, target: DeclaredNode) -> None:
    for original in source.children.values():
        if original.is_disputed:
            target.adopt([original])
            continue
        copy = target.child(original.name, original.parser, original.properties)
        copy.executable = original.redirect is not None
        _copy_conditions(original, copy)
