"""Parsing one command, or one argument."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

from mcf_lang.arguments.reader import ParseError, Reader
from mcf_lang.diagnostics import Diagnostic
from mcf_lang.game import Game
from mcf_lang.nbt.printing import has_modern_snbt
from mcf_lang.syntax.argument_table import reader_for
from mcf_lang.syntax.dialect import FUNCTION_PERMISSION_LEVEL
from mcf_lang.syntax.nodes import Expected, Stage, Token
from mcf_lang.syntax.tokens import refine_marks
from mcf_lang.syntax.tree import DeclaredNode
from mcf_lang.syntax.walk import Grammar, Walk, grammar_for

if TYPE_CHECKING:
    from mcf_lang.schema import Reference

MAX_COMMAND_LENGTH = 2_000_000

_CACHE_CHARACTERS = 2_000_000
_CACHE_ENTRY_COST = 40


class Command:
    """A parsed command. It is shared through a cache: treat it as immutable."""

    __slots__ = ("_tokens", "diagnostics", "grammar", "marks", "ok", "references", "stages", "syntax_error", "text")

    def __init__(self, text: str, grammar: Grammar) -> None:
        walk = Walk(text, grammar)
        if len(text) <= MAX_COMMAND_LENGTH:
            error = walk.run()
        else:
            message = f"A command has at most {MAX_COMMAND_LENGTH:,} characters, and this one has {len(text):,}"
            error = Diagnostic(0, len(text), "error", "too-long", message)
        self.text = text
        self.stages: tuple[Stage, ...] = tuple(walk.stages)
        """Of a broken command: as far as it was understood."""
        findings = sorted(walk.findings, key=lambda found: found.severity) if walk.findings else ()
        self.diagnostics: tuple[Diagnostic, ...] = (error, *findings) if error else tuple(findings)
        """The errors first, and then any warnings."""
        self.syntax_error = error
        """Where reading stopped. A value that the game refuses, such as a component's, is an error that is not this."""
        self.ok = error is None and not (findings and findings[0].severity == "error")
        self.references: tuple[tuple[int, list[Reference]], ...] = tuple(walk.references)
        """What the values that were decoded refer to, each with the start of its value."""
        self.grammar = grammar
        self.marks = walk.marks
        """What `tokens` are made of."""
        self._tokens: tuple[Token, ...] | None = None

    @property
    def tokens(self) -> tuple[Token, ...]:
        """The words inside arguments, in order and never overlapping."""
        if self._tokens is None:
            self._tokens = tuple(refine_marks(self.text, self.marks, self.grammar))
        return self._tokens

    @property
    def expected(self) -> tuple[Expected, ...]:
        """What could stand at the end of the text. To complete, parse the text up to the cursor."""
        expected: list[Expected] = []
        if len(self.text) <= MAX_COMMAND_LENGTH:
            Walk(self.text, self.grammar, expected).run()
        return tuple(dict.fromkeys(expected))

    def __repr__(self) -> str:
        return f"Command({self.text!r})"


class _Cache:
    """Bounded by the length of its texts. It forgets the older half at once, so a hit needs no bookkeeping."""

    def __init__(self) -> None:
        self.recent: dict[tuple[str, Game, bool, int], Command] = {}
        self.older: dict[tuple[str, Game, bool, int], Command] = {}
        self.size = 0
        self.limit = _CACHE_CHARACTERS


_cache = _Cache()


def limit_cache(characters: int) -> None:
    """For a process that seldom parses a line twice. A command takes about 25 bytes for each character."""
    _cache.limit = characters


def parse_command(text: str, game: Game, *, tests: bool = False, level: int = FUNCTION_PERMISSION_LEVEL) -> Command:
    """Parse one logical line, with the test dialect's commands if `tests`, at a permission level. It never raises."""
    cache, key = _cache, (text, game, tests, level)
    if command := cache.recent.get(key):
        return command
    command = cache.older.get(key) or Command(text, grammar_for(game, tests, level))
    cache.size += len(text) + _CACHE_ENTRY_COST
    if cache.size > cache.limit // 2:
        cache.older, cache.recent, cache.size = cache.recent, {}, len(text)
    cache.recent[key] = command
    return command


def parse_argument(parser_id: str, text: str, game: Game, **properties: Any) -> Any:
    """The value of one whole argument, such as a "minecraft:entity". Raises ValueError."""
    reader = Reader(text, game, has_modern_snbt(game))
    value = reader_for(DeclaredNode("argument", None, parser_id, properties))(reader)
    if reader.position < len(text):
        reader.refuse("the end of the text")
    for found in reader.findings:
        if found.severity == "error":
            raise ParseError(found)
    return value
