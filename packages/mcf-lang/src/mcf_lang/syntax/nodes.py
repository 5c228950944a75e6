"""What parsing a command gives. Every span is a pair of `str` offsets into the command's text, end exclusive."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from msgspec import Struct

if TYPE_CHECKING:
    from mcf_lang.arguments.reader import Kind
    from mcf_lang.game import CommandNode


class Token(Struct, frozen=True, gc=False):
    """A word inside an argument. `value` is decoded: an id has its namespace, a string or key has no quotes.

    Inside NBT, `scope` says what the data describes, with an id after a space when the command gives one: "entity",
    "entity minecraft:pig", "block", "block minecraft:chest", "storage demo:s", "item minecraft:stick" (before 1.20.5),
    "component minecraft:food", "item_predicate minecraft:damage", "particle minecraft:dust", "text",
    "inline predicate",
    or "". `path` leads from that data's root to the key's compound, or to the value itself; "[]" is a list's element.

    Names inside NBT strings (`Tags`, `Team`, and a text component's scores, selectors, storages and commands) come as
    tokens of their own kind, in place of the string.
    """

    start: int
    end: int
    kind: Kind
    value: str
    scope: str = ""
    path: tuple[str, ...] = ()


class Expected(Struct, frozen=True, gc=False):
    """Something that could stand from `start` to the end of the text.

    When `words` is not empty it lists every choice, not filtered by what has been typed. Otherwise `kind`, `scope` and
    `path` (as in Token) say where the choices come from.
    """

    start: int
    kind: Kind
    scope: str = ""
    path: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    node: CommandNode | None = None  # the argument being read; for literals, their parent


class Node(Struct, frozen=True, gc=False):
    """A literal or an argument as it was written."""

    start: int
    end: int
    definition: CommandNode
    value: Any = None  # None for a literal


class Stage(Struct, frozen=True, gc=False):
    """A stretch of a command between redirects, such as "execute as <targets>" or "say <message>"."""

    path: str  # with aliases resolved; in a broken command the last stage's path is as far as parsing got
    arguments: dict[str, Any]
    nodes: tuple[Node, ...]
