"""Explains the place where an author is typing: a block's states, a selector's options, or what may follow."""

from __future__ import annotations

from collections.abc import Iterable

from mcf_lang.arguments.selectors import GAME_MODES, SORTS
from mcf_lang.game import Block, Game
from mcf_lang.ide.usage import describe, usage
from mcf_lang.syntax import Command

_OPTIONS = {
    "advancements": ("{ID=true, ID={CRITERION=false}}", "players who have made these, or have not"),
    "distance": ("RANGE", "this many blocks from the position, such as ..5"),
    **{
        f"d{axis}": ("NUMBER", f"the hitbox touches a box that reaches this far along {axis}, plus 1") for axis in "xyz"
    },
    "gamemode": (f"[!]{'|'.join(GAME_MODES)}", "players in this game mode"),
    "level": ("RANGE", "players of this experience level"),
    "limit": ("NUMBER", "at most this many"),
    "name": ("[!]NAME", "with this name"),
    "nbt": ("[!]{...}", "whose data holds this"),
    "predicate": ("[!]ID", "that pass this predicate"),
    "scores": ("{OBJECTIVE=RANGE}", "with these scores"),
    "sort": ("|".join(SORTS), "the order in which limit takes them"),
    "tag": ("[!]TAG", "with this tag; left empty, with no tags"),
    "team": ("[!]TEAM", "in this team; left empty, in none"),
    "type": ("[!]ID|#TAG", "of this type"),
    **{axis: ("NUMBER", f"the {axis} of the position to measure from") for axis in "xyz"},
    "x_rotation": ("RANGE", "with this pitch: -90 is up and 90 is down"),
    "y_rotation": ("RANGE", "with this yaw: 0 is south and 90 is west"),
}


def about_option(name: str) -> str | None:
    return about_options([name]) if name in _OPTIONS else None


def about_options(names: Iterable[str]) -> str:
    return "\n".join(f"{name}={_OPTIONS[name][0]}: {_OPTIONS[name][1]}" for name in sorted(names))


def about_block(block: Block) -> str:
    states = [
        f"{name} = {' | '.join(values)} (default {block.defaults[name]})" for name, values in block.properties.items()
    ]
    return "\n".join([f"block {block.id}", *(states or ["It has no states."])])


def inside_brackets(game: Game, typed: Command) -> str | None:
    """For a command that ends at the cursor, within the brackets of a block or a selector."""
    for expected in typed.expected:
        if expected.kind in ("property", "property_value") and (block := game.blocks.get(expected.scope)):
            return about_block(block)
        if expected.kind == "option":
            begun = [name for name in expected.words if name.startswith(typed.text[expected.start :])]
            return about_options(begun or expected.words)
    # An option's value is being typed, unless the selector has been closed or a key in its NBT has more to say.
    last = next((token for token in reversed(typed.tokens) if token.kind in ("option", "key")), None)
    is_open = last and last.kind == "option" and typed.text.rfind("]") < last.start
    return about_option(last.value) if last and is_open else None


def what_may_follow(typed: Command) -> list[str]:
    """For a command that ends in a space: the arguments that can come next, and then each way to go on."""
    parents = dict.fromkeys(
        node if expected.kind == "literal" else node.parent
        for expected in typed.expected
        if (node := expected.node) and expected.start == len(typed.text)
    )
    nodes = [node for node in parents if node]
    arguments = dict.fromkeys(
        describe(child) for node in nodes for child in node.children.values() if not child.literal
    )
    forms = [", ".join(sorted(node.literals)) if node is node.root else "\n".join(usage(node)) for node in nodes]
    return [text for text in ("\n".join(arguments), *forms) if text]
