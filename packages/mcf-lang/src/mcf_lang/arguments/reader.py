"""A cursor over one command, with the small steps that the argument readers share."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Iterable
from typing import TYPE_CHECKING, Any, Literal, NoReturn, TypeAlias

from mcf_lang.diagnostics import Diagnostic
from mcf_lang.nbt import Compound, Tag
from mcf_lang.nbt.snbt import QUOTED, Mark, read_snbt
from mcf_lang.nbt.snbt_scalars import SnbtError, excerpt, unescape
from mcf_lang.spelling import close_matches
from mcf_lang.wording import with_article

if TYPE_CHECKING:
    from mcf_lang.game import Game

Kind: TypeAlias = Literal[
    "literal",  # a word of the command tree; only in Expected, since parsed ones are in Stage.nodes
    "symbol",  # punctuation; only in Expected
    "id",  # scope: the registry or resource kind ("block", "function", "storage", "bossbar", "predicate"...), or ""
    "id_tag",  # the same for `#id`; the span includes the "#" and the value does not
    "objective",
    "team",
    "tag",  # an entity tag
    "holder",  # a score holder's name, or "*"
    "player",  # a player's name
    "uuid",
    "selector",  # the `@e` alone
    "option",  # a selector option's name
    "keyword",  # one of a fixed set of words; scope: which set ("gamemode", "color", "slot", "criterion", "sort"...)
    "operator",
    "property",  # of a block state; scope: the block's id, or "" for a tag
    "property_value",  # scope: as for property
    "key",  # of a compound or in an NBT path; see Token for scope and path
    "string",  # in NBT it has scope and path too, and the span includes any quotes
    "number",  # in NBT likewise; also ranges and times
    "boolean",
    "coordinate",  # one axis; scope: the argument type ("vec3", "block_pos", "rotation"...)
    "text",  # a message's free text
]

Scanner: TypeAlias = Callable[[str, int], "re.Match[str]"]


def scanner(pattern: str) -> Scanner:
    """The `match` of a pattern that can match nothing, and so never fails."""
    return re.compile(pattern, re.S).match  # type: ignore[return-value]


WORD = scanner(r"[A-Za-z0-9_.+-]*")
NUMBER = scanner(r"[0-9.-]*")
UP_TO_SPACE = scanner(r"[^ ]*")
_SPACE = scanner(r"\s*")
_QUOTED = scanner(f"{QUOTED}|")
_OFFENDER = scanner(r"[^\s,=\[\]{}]+|.?")
_INT_RANGE = range(-(1 << 31), 1 << 31)


class ParseError(ValueError):
    def __init__(self, diagnostic: Diagnostic) -> None:
        super().__init__(diagnostic.message)
        self.diagnostic = diagnostic


def fail(start: int, end: int, code: str, message: str, suggestions: Iterable[str] = ()) -> NoReturn:
    raise ParseError(Diagnostic(start, end, "error", code, message, tuple(suggestions)))


class Reader:
    """Readers mark each word before they judge it, so that a word cut short at the end still says what was wanted."""

    __slots__ = ("arguments", "findings", "game", "marks", "modern", "position", "references", "text")

    def __init__(self, text: str, game: Game, modern: bool) -> None:
        self.text = text
        self.game = game
        self.modern = modern  # which generation of SNBT
        self.position = 0
        self.marks: list[Mark] = []
        self.findings: list[Diagnostic] = []  # those that do not stop the reading
        self.references: list[tuple[int, list[Any]]] = []  # of the decoded values, each with its start
        self.arguments: dict[str, Any] = {}  # of the stage so far

    def peek(self) -> str:
        return self.text[self.position : self.position + 1]

    def skip_space(self) -> str:
        """Returns the character that follows."""
        char = self.text[self.position : self.position + 1]
        if char.isspace():
            self.position = _SPACE(self.text, self.position).end()
            return self.peek()
        return char

    def take(self, char: str) -> bool:
        if self.text.startswith(char, self.position):
            self.position += 1
            return True
        return False

    def offer(self, *symbols: str) -> None:
        if self.position == len(self.text):
            self.marks.append((self.position, self.position, "symbol", "", "", symbols))

    def expect(self, symbol: str, *others: str) -> None:
        """Step over `symbol`. `others` would have been right too, had they been there."""
        if not self.take(symbol):
            self.offer(*others, symbol)
            self.refuse(" or ".join(map(repr, (*others, symbol))))

    def refuse(self, wanted: str, start: int | None = None, code: str = "invalid-argument") -> NoReturn:
        found = _OFFENDER(self.text, self.position if start is None else start)
        instead = f"not {excerpt(found[0])}" if found[0] else "but the command ends"
        fail(found.start(), found.end(), code if found[0] else "incomplete-command", f"Expected {wanted}, {instead}")

    def warn(self, start: int, end: int, code: str, message: str, suggestions: Iterable[str] = ()) -> None:
        self.findings.append(Diagnostic(start, end, "warning", code, message, tuple(suggestions)))

    def scan(self, scan: Scanner, kind: Kind, scope: str = "", words: tuple[str, ...] = ()) -> str:
        start = self.position
        word = scan(self.text, start)[0]
        self.position = end = start + len(word)
        self.marks.append((start, end, kind, word, scope, words))
        return word

    def string(self, kind: Kind, scope: str = "", words: tuple[str, ...] = ()) -> str:
        """A word, or any text in quotes."""
        start = self.position
        quote = self.text[start : start + 1]
        if quote != '"' and quote != "'":
            return self.scan(WORD, kind, scope, words)
        value = self.quoted()
        self.marks.append((start, self.position, kind, value, scope, words))
        return value

    def quoted(self) -> str:
        start = self.position
        quoted = _QUOTED(self.text, start)[0]
        if not quoted:
            message = f"The string {excerpt(self.text[start:])} has no closing quote"
            fail(start, len(self.text), "invalid-argument", message)
        self.position += len(quoted)
        try:
            return unescape(quoted[1:-1], start + 1, quoted[0], modern=False)
        except SnbtError as error:
            fail(error.start, error.end, "invalid-argument", str(error))

    def choice(self, words: tuple[str, ...], scope: str, scan: Scanner = WORD, kind: Kind = "keyword") -> str:
        start = self.position
        word = self.scan(scan, kind, scope, words)
        if word not in words:
            self.unknown(scope.replace("_", " "), word, start, words)
        return word

    def unknown(self, what: str, word: str, start: int, known: Collection[str], code: str = "") -> NoReturn:
        code = code or "invalid-argument"
        if not word:
            self.refuse(with_article(what), start, code)
        listing = f": there is {', '.join(known)}" if 0 < len(known) <= 10 else ""
        fail(start, self.position, code, f"Unknown {what} {excerpt(word)}{listing}", close_matches(word, known))

    def boolean(self) -> bool:
        start = self.position
        word = self.string("boolean", "", ("true", "false"))
        if word not in ("true", "false"):
            self.refuse("'true' or 'false'", start)
        return word == "true"

    def integer(self, kind: Kind = "number", scope: str = "") -> int:
        return self.to_integer(self.position, self.scan(NUMBER, kind, scope))

    def to_integer(self, start: int, digits: str) -> int:
        try:
            value = int(digits)
        except ValueError:
            self.refuse("a whole number", start, "invalid-number")
        if value not in _INT_RANGE:
            message = f"{excerpt(digits)} is outside the range of whole numbers, -2147483648 to 2147483647"
            fail(start, start + len(digits), "out-of-range", message)
        return value

    def decimal(self, kind: Kind = "number", scope: str = "") -> float:
        return self.to_decimal(self.position, self.scan(NUMBER, kind, scope))

    def to_decimal(self, start: int, digits: str) -> float:
        try:
            return float(digits)
        except ValueError:
            self.refuse("a number", start, "invalid-number")

    def tag(self, scope: str = "", path: tuple[str, ...] = ()) -> Tag:
        try:
            value, self.position = read_snbt(self.text, self.position, self.modern, self.marks, scope, path)
        except SnbtError as error:
            fail(error.start, error.end, error.code, str(error))
        return value

    def compound(self, scope: str = "", path: tuple[str, ...] = ()) -> Compound:
        if self.skip_space() != "{":
            self.offer("{")
            self.refuse("a compound in '{' and '}'", code="invalid-snbt")
        value: Compound = self.tag(scope, path)
        return value


Read: TypeAlias = Callable[[Reader], Any]
