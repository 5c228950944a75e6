"""Looking inside a macro line, by searching for arguments that make it a valid command."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from mcf_lang.game import Game
from mcf_lang.index.macro_samples import DEFAULT_SAMPLE, FRAGMENTS, WHOLE_COMMAND, phrases_after, words_for
from mcf_lang.syntax import Command, Diagnostic, Expected, MacroTemplate, parse_command

# Both bound the search, so that a long line costs no more than a short one.
_MAX_ATTEMPTS = 250
_MAX_CHARACTERS = 60_000

_WORD = re.compile(r"(?:\$\([^)]*\)|[\w:./#+-])+")


class Filling(NamedTuple):
    """What stands for a span of the template: a variable, or the whole word around it."""

    start: int
    end: int
    text: str


class Probe:
    """A macro line with its variables filled in. `spans` says where the fillings lie in `command.text`."""

    def __init__(self, template: MacroTemplate, fillings: tuple[Filling, ...], game: Game, tests: bool) -> None:
        self.template, self.fillings, self._game = template, fillings, game
        self.spans: list[tuple[int, int]] = []
        self.searched_all = False
        text, position = "", 1
        for filling in fillings:
            text += template.text[position : filling.start]
            self.spans.append((len(text), len(text) + len(filling.text)))
            text += filling.text
            position = filling.end
        self.command: Command = parse_command(text + template.text[position:], game, tests=tests)

    @property
    def error(self) -> Diagnostic | None:
        """A sample that a component or a text does not take is no reason to try another."""
        return self.command.syntax_error

    def template_span(self, start: int, end: int) -> tuple[int, int]:
        """Where a span of the command lies in the macro line. It grows to hold each variable that it cuts."""
        first, last = start + 1, end + 1
        for filling, (low, high) in zip(self.fillings, self.spans, strict=True):
            if low <= start:
                first = filling.end + start - high if high <= start and low < start else filling.start
            if low < end or low == high == end:
                last = filling.end + max(end - high, 0)
        return first, max(first, last)

    def filled_offset(self, offset: int) -> int:
        """Where an offset of the macro line lies in the command."""
        filled = max(offset - 1, 0)
        for filling, (_, high) in zip(self.fillings, self.spans, strict=True):
            if filling.start < offset:
                filled = high + max(offset - filling.end, 0)
        return filled

    def has_variable(self, start: int, end: int) -> bool:
        """Whether a variable lies in, or next to, a span of the command."""
        for low, high in self.spans:  # noqa: SIM110 (this runs for every name in a macro line)
            if low <= end and start <= high:
                return True
        return False

    def is_made_up(self, start: int, end: int) -> bool:
        """Whether a span is only a part of one filling."""
        return any(low <= start and end <= high and (low, high) != (start, end) for low, high in self.spans)

    def is_certain(self, start: int, end: int) -> bool:
        """Whether a span means the same whatever the arguments: none is in it, or was guessed earlier in its stage."""
        for filling, (_, high) in zip(self.fillings, self.spans, strict=True):
            is_guess = high <= start and filling.text != DEFAULT_SAMPLE
            if is_guess and not any(high < stage.nodes[0].start <= start for stage in self.command.stages):
                return False
        return not self.has_variable(start, end)

    def certain(self, faults: Iterable[Diagnostic]) -> Iterator[Diagnostic]:
        """The command's faults that no arguments change, as warnings at their place in the macro line."""
        for found in faults:
            if self.is_certain(found.start, found.end):
                span = self.template_span(found.start, found.end)
                yield Diagnostic(*span, "warning", found.code, found.message, found.suggestions)

    @property
    def certain_error(self) -> Diagnostic | None:
        """The error that stays whatever sensible arguments are given."""
        error, text = self.error, self.command.text
        if error is None or self.has_variable(error.start, error.end):
            return None
        # What follows a written `run` is a command of its own, whatever came before.
        nodes = [(stage, node) for stage in self.command.stages for node in stage.nodes]
        runs = (node for _, node in nodes if node.definition.redirect is node.definition.root)
        command_start = max((node.start for node in runs if not self.has_variable(node.start, node.end)), default=-1)
        pairs = zip(self.fillings, self.spans, strict=True)
        earlier = [(filling, span) for filling, span in pairs if command_start < span[1] and span[0] < error.start]
        if not earlier:
            return error
        argument = max((node.end + 1 for _, node in nodes), default=0)
        inside = [span for _, span in earlier if span[0] >= argument]
        if any(text[high : high + 1] in "=:" or not re.search(r"[\[{]", text[argument:low]) for low, high in inside):
            return None  # The variable says what follows it, as in `$(block)[facing=up]` and `@s[$(option)=1]`.
        is_guessed = any(filling.text != DEFAULT_SAMPLE for filling, _ in earlier)
        last_end = earlier[-1][1][1]
        if _is_misspelt(error, text, self._game) and (not is_guessed or text[last_end : error.start].strip()):
            return error
        # In `execute` a variable can stand for any number of subcommands, which no search covers.
        is_open_ended = any(stage.path.startswith("execute") and node.end >= last_end for stage, node in nodes)
        is_independent = error.code == "invalid-snbt" if inside else not is_open_ended
        return error if self.searched_all and is_independent and not is_guessed else None


def _is_misspelt(error: Diagnostic, text: str, game: Game) -> bool:
    """A word that some command takes is more likely out of step with the fillings than misspelt."""
    word = text[error.start : error.end]
    return bool(error.suggestions) and not any(node.literal and node.name == word for node in game.commands.walk())


def probe(template: MacroTemplate, game: Game, tests: bool) -> Probe:
    """The first filling that is valid, or else the one that parses furthest."""
    fillings = [Filling(start, end, DEFAULT_SAMPLE) for start, end in template.spans]
    if fillings and template.text.endswith(" run ", 0, fillings[-1].start) and fillings[-1].end == len(template.text):
        likely = Probe(template, (*fillings[:-1], Filling(*template.spans[-1], WHOLE_COMMAND)), game, tests)
        if likely.error is None and likely.command.stages[-1].path == WHOLE_COMMAND:
            return likely
    first = Probe(template, tuple(fillings), game, tests)
    return _Search(first, game, tests).run() if first.error else first


class _Search:
    def __init__(self, first: Probe, game: Game, tests: bool) -> None:
        self._template, self._game, self._tests = first.template, game, tests
        self._attempts_left = min(_MAX_ATTEMPTS, _MAX_CHARACTERS // len(first.template.text) + 4)
        self._best = first
        self._tried: set[object] = set()

    def run(self) -> Probe:
        first = self._best
        self._improve(first, 0)
        self._best.searched_all = self._attempts_left > 0
        # A guess can parse past a misspelt word by taking it for a name.
        is_plain_slip = self._best.error and first.certain_error and not self._best.certain_error
        return first if is_plain_slip else self._best

    def _improve(self, current: Probe, first_open: int) -> None:
        """Try other fillings for the variables before the error, the nearest first."""
        if current.error is None:
            return
        reached, error = _reach(current), current.error
        before = [index for index in range(first_open, len(current.spans)) if current.spans[index][0] <= error.end]
        for index in sorted(before, key=lambda index: (max(error.start - current.spans[index][1], 0), index)):
            for fillings, next_open in self._alternatives(current, index):
                if self._best.error is None or self._attempts_left <= 0:
                    return
                self._attempts_left -= 1
                attempt = Probe(self._template, fillings, self._game, self._tests)
                if _reach(attempt) > _reach(self._best):
                    self._best = attempt
                if self._is_new_start(attempt, next_open) or _reach(attempt) > reached:
                    self._improve(attempt, next_open)

    def _is_new_start(self, attempt: Probe, next_open: int) -> bool:
        """Whether the next variable is reached at a place in the grammar from which it has not been tried."""
        error, end = attempt.error, attempt.spans[next_open - 1][1]
        if not error or next_open == len(attempt.spans) or error.start < end or error.end < attempt.spans[next_open][0]:
            return False
        nodes = [node for stage in attempt.command.stages for node in stage.nodes if node.end <= end]
        place = (next_open, nodes[-1].definition, end - nodes[-1].end) if nodes else None
        is_new = place not in self._tried
        self._tried.add(place)
        return is_new

    def _alternatives(self, current: Probe, index: int) -> Iterator[tuple[tuple[Filling, ...], int]]:
        text, fillings = self._template.text, current.fillings
        start, end, _ = fillings[index]
        word = next(found for found in _WORD.finditer(text, 1) if found.end() >= end)
        # An id that is known only in part is replaced whole.
        whole_first = current.error is not None and current.error.code == "unknown-id"
        for low, high in sorted({(start, end), word.span()}, key=lambda span: (span == word.span()) != whole_first):
            before = tuple(filling for filling in fillings if filling.end <= low)
            after = tuple(filling for filling in fillings if filling.start >= high)
            prefix = _last_stage(current.command, current.filled_offset(low))
            is_glued = text[high : high + 1].isalpha()  # `$(subcommands)run`
            for sample in chain([""] * is_glued, self._samples(prefix)):
                yield (*before, Filling(low, high, sample), *after), len(before) + 1

    def _samples(self, prefix: str) -> Iterator[str]:
        expected = _expected_after(prefix, self._game, self._tests)
        starting = [each for each in expected if each.start == len(prefix) and prefix[-1:] in ("", " ")]
        parents = (each.node if each.kind == "literal" else each.node.parent for each in starting if each.node)
        phrases = (
            phrase for parent in dict.fromkeys(parents) if parent for phrase in phrases_after(parent, self._game)
        )
        fragments = dict.fromkeys([*words_for(expected, self._game), *FRAGMENTS])
        is_literal = any(each.kind == "literal" for each in starting)
        return chain(phrases, fragments) if is_literal else chain(fragments, phrases)


def _last_stage(command: Command, end: int) -> str:
    """The text up to `end`, less the stages before it, which have no bearing on what may follow."""
    for stage in reversed(command.stages):
        last = stage.nodes[-1]
        if last.end < end and (target := last.definition.redirect) and last.definition.path != last.definition.name:
            return f"{target.path} {command.text[last.end + 1 : end]}".removeprefix(" ")
    return command.text[:end]


@lru_cache(maxsize=256)
def _expected_after(prefix: str, game: Game, tests: bool) -> tuple[Expected, ...]:
    return parse_command(prefix, game, tests=tests).expected


def _reach(attempt: Probe) -> float:
    """How far into the macro line an attempt parsed. A guess that makes a name of the `run` after it got nowhere."""
    text = attempt.command.text
    for filling, (_, end) in zip(attempt.fillings, attempt.spans, strict=True):
        if filling.text != DEFAULT_SAMPLE and text.startswith(" run ", end):
            nodes = (node for stage in attempt.command.stages for node in stage.nodes)
            if any(node.value is not None and node.start <= end + 1 < node.end for node in nodes):
                return 0
    error = attempt.error
    return float("inf") if error is None else attempt.template_span(error.start, error.end)[0]
