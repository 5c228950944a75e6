"""Sounds that a command plays and the game does not have."""

from collections.abc import Iterator

from mcf_lang.changes import hints
from mcf_lang.game import Game
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.spelling import one_edit_apart
from mcf_lang.syntax import Command, Diagnostic


def unknown_sounds(command: Command, game: Game) -> Iterator[Diagnostic]:
    """A resource pack may add any sound, so only a slip, or a sound of another version, is reported."""
    for token in command.tokens if "sound " in command.text and _has_unknown_sound(command, game) else ():
        if token.scope == "sound_event" and token.kind == "id" and _is_unknown(token.value, game):
            name = token.value.removeprefix(NAMESPACE)
            hint, matches, _ = hints.of_unknown_id(game, "sound_event", name)
            prefix = command.text[token.start : token.end].removesuffix(name)
            slips = tuple(prefix + match for match in matches if one_edit_apart(name, match))
            if hint or slips:
                message = f"{game.version} has no sound '{name}', so nothing is heard" + (hint and f". {hint}")
                yield Diagnostic(token.start, token.end, "warning", "unknown-id", message, slips)


def _has_unknown_sound(command: Command, game: Game) -> bool:
    """A command in a string is no argument, so only its tokens can tell."""
    sound = command.stages[-1].arguments.get("sound")
    return sound is None or _is_unknown(sound, game)


def _is_unknown(id: str, game: Game) -> bool:
    return id.startswith(NAMESPACE) and id not in game.registry("sound_event") and game.knows_vanilla("sound_event")
