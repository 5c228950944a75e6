"""Most lines mean the same in all the versions that a pack declares, and those are read only once."""

from mcf_lang.game import Game
from mcf_lang.game.consensus import DisputedError, consensus
from mcf_lang.index.line_facts import line_facts
from mcf_lang.index.model import Facts
from mcf_lang.lint.rules import faults_in_line


class SharedLines:
    def __init__(self, games: tuple[Game, ...]) -> None:
        self._consensus = consensus(games)
        self._known: dict[tuple[str, bool], Facts | None] = {}

    def facts(self, text: str, game: Game, tests: bool) -> Facts:
        """As `line_facts`, for one of the games."""
        key = text, tests
        if key not in self._known:
            self._known[key] = self.agreed(text, tests)
        return self._known[key] or line_facts(text, game, tests)

    def agreed(self, text: str, tests: bool) -> Facts | None:
        """None also for a line with a fault, whose message may list what each version takes."""
        try:
            facts = line_facts(text, self._consensus, tests)
            facts.rule_faults = faults_in_line(text, facts, self._consensus, tests)
        except DisputedError:
            return None
        return None if facts.diagnostics or facts.rule_faults else facts
