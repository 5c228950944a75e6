"""Forms of a command that are well known to be slow in the game."""

from collections.abc import Iterator
from math import prod

from mcf_lang.arguments.values import Coordinates, Key, KeyMatch, NbtPath, RootMatch, Selector
from mcf_lang.game import Game
from mcf_lang.syntax import Command, Diagnostic, Node, Stage

CODE = "slow-every-tick"
_MANY_BLOCKS = 500
_CHEAP_OPTIONS = ("tag", "team", "scores", "gamemode")
_PLACE_OPTIONS = ("distance", "dx", "dy", "dz")
_ITEM_KEYS = ("SelectedItem", "Inventory", "EnderItems")


def slow_forms(command: Command, game: Game) -> Iterator[Diagnostic]:
    """At most one for each argument."""
    for stage in command.stages if command.ok else ():
        for node in stage.nodes:
            if message := _slow_selector(node.value, game) or _slow_path(stage, node, game):
                yield Diagnostic(node.start, node.end, "hint", CODE, message)
        if (volume := _volume(stage)) >= _MANY_BLOCKS:
            message = f"This goes through {volume:,} blocks. Run it when they need to change"
            yield Diagnostic(stage.nodes[0].start, stage.nodes[-1].end, "hint", CODE, message)


def _instead_of_nbt(keys: list[str], game: Game) -> str:
    if any(key in _ITEM_KEYS for key in keys):
        return "`if items` does not" if game.at_least("1.20.5") else "A predicate on `equipment` does not"
    return "Test it once and keep the answer as a tag, or use a predicate without `nbt`"


def _slow_selector(selector: object, game: Game) -> str | None:
    if not isinstance(selector, Selector):
        return None
    names = [option.name for option in selector.options]
    if "nbt" in names:
        first = names.index("nbt")
        if later := next((name for name in names[first:] if name in _CHEAP_OPTIONS), None):
            return f"`nbt=` saves all the data of each entity that gets that far. Write it after `{later}=`"
        keys = list(selector.options[first].value)
        if selector.players_only or any(key in _ITEM_KEYS for key in keys):
            return f"`nbt=` saves all of a player's data. {_instead_of_nbt(keys, game)}"
        if selector.variable != "s":
            return f"`nbt=` saves all the data of each entity that it tests. {_instead_of_nbt(keys, game)}"
    narrows = any(option.name == "type" and not option.negated for option in selector.options)
    if selector.variable in "en" and not (narrows or selector.players_only or set(names) & set(_PLACE_OPTIONS)):
        return "This looks at every loaded entity in every dimension. Add `type=`, and `distance=` if they are near"
    return None


def _slow_path(stage: Stage, node: Node, game: Game) -> str | None:
    if not isinstance(node.value, NbtPath) or not stage.path.startswith(
        ("execute if data entity", "execute unless data entity")
    ):
        return None
    first = node.value.steps[0]
    keys = (
        [first.name]
        if isinstance(first, Key | KeyMatch)
        else list(first.pattern)
        if isinstance(first, RootMatch)
        else []
    )
    if any(key in _ITEM_KEYS for key in keys):
        return f"`data entity` saves all of a player's data. {_instead_of_nbt(keys, game)}"
    return None


def _volume(stage: Stage) -> int:
    corners = [node.value for node in stage.nodes if isinstance(node.value, Coordinates)]
    if not stage.path.startswith(("fill ", "clone ")) or len(corners) < 2:
        return 0
    low, high = corners[:2]
    if low.relative != high.relative or low.local or high.local:
        return 0
    return prod(int(abs(a - b)) + 1 for a, b in ((low.x, high.x), (low.y, high.y), (low.z, high.z)))
