"""Walking the command tree as the game's dispatcher does."""

from __future__ import annotations

import re
from collections.abc import Collection
from functools import cache, lru_cache, partial
from typing import Any, NoReturn

from mcf_lang.arguments.reader import UP_TO_SPACE, ParseError, Read, Reader, fail
from mcf_lang.diagnostics import Diagnostic
from mcf_lang.game import CommandNode, Game
from mcf_lang.game.consensus import DisputedError, Undecided
from mcf_lang.game.guesses import guess_name
from mcf_lang.nbt.printing import has_modern_snbt
from mcf_lang.nbt.snbt_scalars import excerpt
from mcf_lang.spelling import close_matches
from mcf_lang.syntax.argument_table import reader_for
from mcf_lang.syntax.dialect import ONLY_IN_TESTS, TEST_COMMANDS, command_root
from mcf_lang.syntax.game_rules import rule_of_other_version
from mcf_lang.syntax.known_words import KNOWN, LONGEST, KnownWord, extent_of
from mcf_lang.syntax.nodes import Expected, Node, Stage

_MOST_KNOWN = 50_000
_LONGEST_SLIP = 200
_ODD_SPACE = re.compile(r"[\w.:@~^-]*([^\S ])").match
_TAKES_WORDS = frozenset(("literal", "symbol", "selector", "option", "keyword", "operator", "boolean"))
_TAKES_WORDS |= {"property", "property_value"}


class Branch:
    """A node of the tree, with what the walk needs of it worked out. Its children are added at its first visit."""

    __slots__ = (
        "arguments",
        "extent",
        "is_alias",
        "known",
        "literals",
        "name",
        "node",
        "only_argument",
        "read",
        "redirect",
    )

    def __init__(self, node: CommandNode) -> None:
        self.node = node
        self.name = node.name
        self.read: Read = reader_for(node) if node.parser else _read_nothing
        self.extent = extent_of(node)
        self.known: dict[str, KnownWord] = {}
        self.redirect: Branch | None = None
        self.is_alias = node.redirect is not None and node.path == node.name
        self.literals: dict[str, Branch] | None = None
        self.arguments: tuple[Branch, ...] = ()
        self.only_argument: Branch | None = None


def _read_nothing(_: Reader) -> None:
    """A literal has no value."""


class Grammar:
    def __init__(self, game: Game, tests: bool, level: int) -> None:
        self.game = game
        self.level = level
        self.modern: Any = has_modern_snbt(game) if len(set(map(has_modern_snbt, game.games))) == 1 else Undecided()
        self.root = Branch(command_root(game, tests=tests))
        self._branches = {game.commands: self.root, self.root.node: self.root}
        self._known = 0

    def _branch(self, node: CommandNode) -> Branch:
        branch = self._branches.get(node)
        if branch is None:
            branch = Branch(node)
            branch.redirect = self._branch(node.redirect) if node.redirect else None
            self._branches[node] = branch
        return branch

    def expand(self, branch: Branch) -> dict[str, Branch]:
        usable = [self._branch(node) for node in branch.node.children.values() if node.permission_level <= self.level]
        branch.arguments = tuple(child for child in usable if child.node.parser)
        branch.only_argument = branch.arguments[0] if len(branch.arguments) == 1 else None
        branch.literals = {child.name: child for child in usable if not child.node.parser}
        return branch.literals

    def remember(self, branch: Branch, text: str, word: KnownWord) -> None:
        self._known += 1
        if self._known > _MOST_KNOWN:
            self._known = 0
            for each in list(self._branches.values()):
                each.known = {}
        branch.known[text] = word


grammar_for = cache(Grammar)


class Walk(Reader):
    """One pass over a command. With `expected`, it also tries every branch and gathers what could stand at the end."""

    __slots__ = ("expected", "grammar", "last", "nodes", "stages")

    def __init__(self, text: str, grammar: Grammar, expected: list[Expected] | None = None) -> None:
        Reader.__init__(self, text, grammar.game, grammar.modern)
        self.grammar = grammar
        self.expected = expected
        self.stages: list[Stage] = []
        self.nodes: list[Node] = []
        self.last = grammar.root

    def run(self) -> Diagnostic | None:
        error = self._attempt(self.grammar.root, 0, None)
        if self.nodes:
            self.stages.append(Stage(self.last.node.path, self.arguments, tuple(self.nodes)))
        if error:
            if len(self.game.games) > 1:
                raise DisputedError  # Where and how a command fails depends on all that could have stood there.
            # An empty argument is legal, but when the command then fails, the doubled space is the likely cause.
            for node in self.nodes:
                if node.start == node.end < len(self.text):
                    return _doubled_space(node.start)
            if odd := _ODD_SPACE(self.text, error.start, error.end + 1):
                message = f"Only a plain space can stand between words, and {odd[1]!r} here only looks like one"
                return Diagnostic(*odd.span(1), "error", "extra-space", message, (" ",))
        return error

    def _attempt(self, branch: Branch, position: int, chosen: Branch | None) -> Diagnostic | None:
        try:
            self._follow(branch, position, chosen)
        except ParseError as error:
            return error.diagnostic
        return None

    def _follow(self, branch: Branch, position: int, chosen: Branch | None) -> None:
        text, nodes, marks, completing = self.text, self.nodes, self.marks, self.expected is not None
        length, child = len(text), self.last
        while True:
            end = text.find(" ", position)
            if end < 0:
                end = length
            word = text[position:end]
            literals = branch.literals
            if literals is None:
                literals = self.grammar.expand(branch)
            if completing and literals and end == length:
                self._expect(Expected(position, "literal", "", (), tuple(literals), branch.node))
            # A literal that matches hides every argument beside it.
            if word in literals:
                child = literals[word]
                nodes.append(Node(position, end, child.node))
            else:
                self.last = child
                argument = branch.only_argument or chosen
                if argument is None:
                    if not branch.arguments:
                        self._refuse_word(branch, position)
                    return self._choose(branch, position)
                if argument.extent is not UP_TO_SPACE:
                    word = argument.extent(text, position)[0] if argument.extent else ""
                known = None if completing else argument.known.get(word)
                if known is None:
                    value = self._read_argument(branch, argument, position, word)
                    end = self.position
                else:
                    end, value = position + len(word), known.value
                    marks.append((position, end, KNOWN, known, self.arguments, ()))  # type: ignore[arg-type]
                child, chosen = argument, None
                nodes.append(Node(position, end, child.node, value))
                self.arguments[child.name] = value
            if end == length:
                self.last = child
                if child.node.executable:
                    return None
                self._refuse_end(child.redirect or child)
            position, branch = end + 1, child.redirect or child
            if branch is not child and not child.is_alias:
                self.stages.append(Stage(child.node.path, self.arguments, tuple(nodes)))
                self.arguments = {}
                nodes.clear()

    def _read_argument(self, branch: Branch, child: Branch, start: int, word: str) -> Any:
        text, marks = self.text, self.marks
        self.position, first, noted = start, len(marks), len(self.findings) + len(self.references)
        try:
            value = child.read(self) if self.expected is None else self._read_noting(child)
        except ParseError as error:
            self._explain(error.diagnostic, branch, start)
        end = self.position
        if start == len(text):
            self._refuse_end(branch)
        if end < len(text) and text[end] != " ":
            self._refuse_trailing(branch, child, start)
        if 0 < len(word) == end - start < LONGEST and len(self.findings) + len(self.references) == noted:
            known = KnownWord(child.node, value, marks[first:], start)
            self.grammar.remember(child, word, known)
            marks[first:] = [(start, end, KNOWN, known, self.arguments, ())]  # type: ignore[list-item]
        return value

    def _choose(self, branch: Branch, position: int) -> None:
        """The first argument that leads to a whole command wins; failing that, the one that got furthest."""
        state = self._state()
        outcomes = []
        for candidate in branch.arguments:
            self._restore(state)
            error = self._attempt(branch, position, candidate)
            if error is None and self.expected is None:
                return
            outcomes.append((error, self._state()))
        error, state = max(outcomes, key=lambda outcome: _progress(outcome[0]))
        self._restore(state)
        if error:
            raise ParseError(error)

    def _state(self) -> tuple[Any, ...]:
        return (
            self.last,
            dict(self.arguments),
            self.nodes[:],
            self.stages[:],
            self.marks[:],
            self.findings[:],
            self.references[:],
        )

    def _restore(self, state: tuple[Any, ...]) -> None:
        self.last, arguments, self.nodes[:], self.stages[:], self.marks[:], self.findings[:], self.references[:] = state
        self.arguments = dict(arguments)

    def _expect(self, expected: Expected) -> None:
        if self.expected is not None:
            self.expected.append(expected)

    def _read_noting(self, child: Branch) -> Any:
        first = len(self.marks)
        try:
            return child.read(self)
        finally:
            for start, end, kind, _, scope, path in self.marks[first:]:
                if end == len(self.text):
                    path, words = ((), path) if kind in _TAKES_WORDS else (path, ())
                    self._expect(Expected(start, kind, scope, path, words, child.node))

    def _explain(self, error: Diagnostic, branch: Branch, position: int) -> NoReturn:
        """An argument failed. If it did so at once, a misspelt literal or a stray space says more than its message."""
        if error.start == position:
            word = UP_TO_SPACE(self.text, position)[0]
            if not word or word in branch.node.literals or _resembles_a_literal(word[:_LONGEST_SLIP], branch):
                self._refuse_word(branch, position)
        raise ParseError(error)

    def _refuse_word(self, branch: Branch, start: int) -> NoReturn:
        text, node = self.text, branch.node
        word = UP_TO_SPACE(text, start)[0]
        end = start + len(word)
        if not node.children:
            rest = text[start:]
            message = f"The command is complete before {excerpt(rest)}" if rest else "The command ends in a space"
            hint = "; a comment needs a line of its own" if rest.lstrip().startswith("#") else ""
            fail(start if rest.strip() else start - 1, len(text), "trailing-text", message + hint)
        if start == len(text):
            self._refuse_end(branch)
        if not word:
            raise ParseError(_doubled_space(start))
        hidden = node.literals.get(word)
        if hidden and hidden.permission_level > self.grammar.level:
            message = (
                f"'{hidden.path}' needs permission level {hidden.permission_level}, "
                f"and functions run at level {self.grammar.level}"
            )
            fail(start, end, "permission-level", message)
        if node.name == "gamerule" and (fault := rule_of_other_version(text, start, end, self.game)):
            raise ParseError(fault)
        suggestions = _literals_meant(word[:_LONGEST_SLIP], branch, self.grammar)
        if branch is not self.grammar.root:
            fail(start, end, "unknown-argument", f"Expected {_choices(branch)}, not {excerpt(word)}", suggestions)
        if word.startswith("//"):
            fail(start, start + 2, "leading-slash", "A comment starts with '#', not '//'", ["#"])
        if word.startswith("/"):
            fail(start, start + 1, "leading-slash", f"In a function, write {excerpt(word)} without its '/'", [""])
        if word in TEST_COMMANDS:
            fail(start, end, "unknown-command", f"Unknown command {excerpt(word)}: {ONLY_IN_TESTS}")
        fail(start, end, "unknown-command", f"Unknown command {excerpt(word)}", suggestions)

    def _refuse_end(self, branch: Branch) -> NoReturn:
        length = len(self.text)
        if self.last.node.executable:
            fail(length - 1, length, "trailing-text", "The command ends in a space")
        if branch.literals is None:
            self.grammar.expand(branch)
        wanted = "a command" if branch is self.grammar.root else _choices(branch)
        start = self.nodes[-1].start if self.nodes else max(length - 1, 0)
        after = f" after {excerpt(self.text[start:].strip())}" if self.nodes else ""
        fail(start, length, "incomplete-command", f"The command is incomplete: expected {wanted}{after}")

    def _refuse_trailing(self, branch: Branch, child: Branch, start: int) -> NoReturn:
        end = self.position
        extra = UP_TO_SPACE(self.text, end)[0]
        if start == end:
            message = f"Expected <{child.name}>, not {excerpt(extra)}"
        else:
            message = f"Expected a space after {excerpt(self.text[start:end])}, not {excerpt(extra)}"
        self._explain(Diagnostic(end, end + len(extra), "error", "invalid-argument", message), branch, start)


# The search for a macro line's arguments fails on the same few words again and again.
@lru_cache(maxsize=1024)
def _resembles_a_literal(word: str, branch: Branch) -> bool:
    return bool(close_matches(word, branch.literals or ()))


@lru_cache(maxsize=1024)
def _literals_meant(word: str, branch: Branch, grammar: Grammar) -> tuple[str, ...]:
    """Only a likeness is worth reading the other versions' commands."""
    if not _resembles_a_literal(word, branch):
        return ()
    return guess_name(word, grammar.game, partial(_words_after, branch, grammar)).matches


def _words_after(branch: Branch, grammar: Grammar, game: Game) -> Collection[str]:
    """The literals that a version takes at the same place."""
    if game is grammar.game:
        return branch.literals or ()
    node = game.commands
    for word in branch.node.path.split():
        if (child := node.children.get(word.strip("<>"))) is None:
            return ()
        node = child
    return [name for name, child in node.literals.items() if child.permission_level <= grammar.level]


def _doubled_space(position: int) -> Diagnostic:
    message = "There is a space too many here: the game takes exactly one between words"
    return Diagnostic(position, position + 1, "error", "extra-space", message, ("",))


def _progress(error: Diagnostic | None) -> tuple[float, bool]:
    if error is None:
        return float("inf"), True
    if error.code == "incomplete-command":
        return error.end, False
    return error.start, error.code != "trailing-text"


def _choices(branch: Branch) -> str:
    names = [*(branch.literals or ()), *(f"<{child.name}>" for child in branch.arguments)]
    if len(names) > 16:
        return f"one of {', '.join(names[:6])} and {len(names) - 6} more"
    return " or ".join(filter(None, (", ".join(names[:-1]), *names[-1:])))
