"""Game rules that belong to other versions, or are written under the name that they have there."""

import re

from mcf_lang.changes import hints
from mcf_lang.diagnostics import Diagnostic
from mcf_lang.game import VERSIONS, Game, load_game
from mcf_lang.nbt.snbt_scalars import excerpt

_FLAG = re.compile(r" (true|false)\Z").match
_OPPOSITE = {"true": "false", "false": "true"}


def rule_of_other_version(text: str, start: int, end: int, game: Game) -> Diagnostic | None:
    """The fault of the word in that span, if it names a rule in another version."""
    word = text[start:end]
    name = word.removeprefix("minecraft:")
    written = next(filter(None, (load_game(version).game_rules.get(name) for version in VERSIONS)), None)
    rule = written and game.game_rule(written.stable_name)
    if not written:
        return None
    if not rule:
        message = f"Unknown game rule {excerpt(word)} in {game.version}. {hints.of_game_rule(game, name)}"
        return Diagnostic(start, end, "error", "unknown-argument", message)
    message = f"In {game.version} the game rule {excerpt(word)} is called '{rule.name}'"
    if rule.inverted == written.inverted:
        return Diagnostic(start, end, "error", "unknown-argument", message, (rule.name,))
    message += ", which means the opposite"
    if flag := _FLAG(text, end):
        return Diagnostic(
            start, flag.end(), "error", "unknown-argument", message, (f"{rule.name} {_OPPOSITE[flag[1]]}",)
        )
    return Diagnostic(start, end, "error", "unknown-argument", message)
