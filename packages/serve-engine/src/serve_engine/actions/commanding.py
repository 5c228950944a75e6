"""Typing a command, clicking in chat, and answering a dialog."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from mcf_lang.arguments.values import Inline, Message, Selector
from mcf_lang.nbt import Compound, Tag
from mcf_lang.syntax import Command, parse_command, parse_id
from mcf_lang.wording import clip
from serve_engine.actions.registry import Act, action
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.block_fields import book_pages
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.equipment import worn
from serve_engine.rules.nbt.saved_text import stored_component
from serve_engine.rules.players import dialogs
from serve_engine.rules.players.click_events import clickable_parts
from serve_engine.rules.players.usage import OPERATOR_LEVEL, usage
from serve_engine.rules.text import Text
from serve_engine.state.entities import Entity
from serve_engine.state.records import Dialog

T = TypeVar("T")

_MAX_TYPED = 256
_VARIABLE = re.compile(r"\$\((\w*)\)")
_CLIENT_SIDE = {
    "open_url": "open a link", "copy_to_clipboard": "copy a text", "suggest_command": "fill the chat box",
    "change_page": "turn a page", "custom": "send an event that only a modded server hears",
    "dynamic/custom": "send an event that only a modded server hears",
}  # fmt: skip


@action("op")
def set_operator(act: Act) -> None:
    act.find_player().update_hidden(operator=1 if act.arguments["active"] else None)


@action("run")
def run(act: Act) -> None:
    text = act.arguments["command"].removeprefix("/")
    if len(text) >= _MAX_TYPED:
        raise CommandFailed(f"The chat box holds {_MAX_TYPED} characters, and this command has {len(text) + 1}")
    _send(act.sim, act.player, _parse(act.sim, act.player, text))


@action("click")
def click(act: Act) -> None:
    sim, player = act.sim, act.find_player()
    dialog = sim.world.dialogs.get(player.holder)
    texts = dialog.body if dialog else (*sim.world.chats.get(player.holder, ()), *_held_pages(sim, player))
    parts = [part for text in texts for part in clickable_parts(sim.game, text)]
    where = f"the dialog that {player.holder} has open" if dialog else f"the chat of {player.holder}, or a held book,"
    _answer(sim, player, dialog, _labelled(parts, act.arguments["text"], f"Nothing to click in {where} says"))


def _held_pages(sim: Simulation, player: Entity) -> Iterator[Tag]:
    """Of the written books in the hands, as they read for this player."""
    for hand in ("mainhand", "offhand"):
        book = worn(player).get(hand)
        for page in book_pages(book) if book and book["id"] == "minecraft:written_book" else ():
            text = stored_component(sim.game, page.get("raw", page) if isinstance(page, dict) else page)
            with suppress(CommandFailed):  # Such a page shows as it is written, with nothing to click.
                yield Text(sim, text or "").resolve(Source.of(player), player)


@action("press")
def press(act: Act) -> None:
    sim, player = act.sim, act.find_player()
    dialog = sim.world.dialogs.get(player.holder)
    buttons = [(plain(it.label), it.event) for it in (dialog.buttons if dialog else dialogs.menu_buttons(sim))]
    nowhere = "No button of the dialog says" if dialog else f"{player.holder} has no dialog open, and no menu offers"
    _answer(sim, player, dialog, _labelled(buttons, act.arguments["text"], nowhere))


@action("enter")
def enter(act: Act) -> None:
    name = act.find_player().holder
    if (dialog := act.sim.world.dialogs.get(name)) is None:
        raise CommandFailed(f"{name} has no dialog open")
    named = [(it.key, it) for it in dialog.inputs] + [(plain(it.label), it) for it in dialog.inputs]
    chosen = _labelled(named, act.arguments["text"], "No input of the dialog is called")
    inputs = tuple(dialogs.filled_in(it, act.arguments["value"]) if it is chosen else it for it in dialog.inputs)
    act.sim.world.dialogs[name] = replace(dialog, inputs=inputs)


def escape_dialog(sim: Simulation, player: Entity, dialog: Dialog) -> None:
    if not dialog.escapable:
        raise CommandFailed("The dialog cannot be closed with Escape: press one of its buttons")
    _answer(sim, player, replace(dialog, stays_open=False), dialog.on_escape)


def _labelled(choices: Sequence[tuple[str, T]], wanted: str, refusal: str) -> T:
    """The first with just these words, or else the first that has them."""
    found = [it for words, it in choices if words.strip() == wanted.strip()]
    if found := found or [it for words, it in choices if wanted and wanted in words]:
        return found[0]
    offered = clip(", ".join(map(repr, dict.fromkeys(words.strip() for words, _ in choices))), 300)
    raise CommandFailed(f"{refusal} {wanted!r}" + (f". There is: {offered}" if offered else ""))


def _answer(sim: Simulation, player: Entity, dialog: Dialog | None, event: Compound | None) -> None:
    """The dialog closes first, so that one which the command shows stays open."""
    if dialog and not dialog.stays_open:
        sim.world.dialogs.remove(player.holder)
    if event is None:
        return
    kind = event.get("action")
    if kind == "run_command":
        _run_clicked(sim, player, str(event.get("command" if sim.game.at_least("1.21.5") else "value", "")))
    elif kind == "dynamic/run_command" and dialog:
        values = {field.key: dialogs.sent_value(field) for field in dialog.inputs}
        _run_clicked(sim, player, _VARIABLE.sub(lambda name: values.get(name[1], ""), str(event.get("template", ""))))
    elif kind == "show_dialog":
        shown = event.get("dialog", "")
        source = Inline(shown) if isinstance(shown, dict) else parse_id(str(shown)) or str(shown)
        dialogs.show_dialog(sim, [player.holder], dialogs.load_dialog(sim, source))
    elif kind in _CLIENT_SIDE:
        detail = next((event[key] for key in ("url", "command", "value", "page", "id") if key in event), "")
        sim.output.emit("visual", "click", f"All it does is {_CLIENT_SIDE[kind]}: {detail}", targets=[player.holder])
    else:
        raise CommandFailed(f"The game knows no click action {kind!r}")


def _run_clicked(sim: Simulation, player: Entity, text: str) -> None:
    """Where the game asks whether to run it, the player agrees."""
    if not text.startswith("/") and not sim.game.at_least("1.21.5"):
        raise CommandFailed(f"Before 1.21.5 a click runs only a command that starts with '/', and not {text!r}")
    if len(text) > _MAX_TYPED + 1 and not sim.game.at_least("1.20.5"):
        raise CommandFailed(f"Before 1.20.5 a click sends at most {_MAX_TYPED} characters")
    command = _parse(sim, player, text.removeprefix("/"))
    if any(isinstance(node.value, Message) for stage in command.stages for node in stage.nodes):
        raise CommandFailed(f"A click cannot send chat in a player's name, as /{command.text} would: use a trigger")
    _send(sim, player, command)


def _parse(sim: Simulation, player: Entity, text: str) -> Command:
    is_operator = "operator" in player.hidden
    command = parse_command(text, sim.game, level=OPERATOR_LEVEL if is_operator else 0)
    has_selector = any(isinstance(node.value, Selector) for stage in command.stages for node in stage.nodes)
    if not is_operator and (has_selector if command.ok else parse_command(text, sim.game).ok):
        raise CommandFailed(f"{player.holder} is no operator, and may not run /{text}. The action `op true` allows it")
    if not command.ok:
        raise CommandFailed(f"/{text} does not run: {command.diagnostics[0].message}")
    return command


def _send(sim: Simulation, player: Entity, command: Command) -> None:
    feedback: list[str] = []
    source = Source.of(player).replace(feedback=feedback)
    stage, failure = command.stages[0], None
    if stage.path.split()[0] == "help" and "operator" not in player.hidden:  # No other answer depends on the level.
        feedback += usage(sim.game, next(iter(stage.arguments.values()), ""), 0)
    else:
        _, failure = sim.runner.run_command(command, f"<{player.holder}'s command>", source)
    for text in feedback if sim.rule("send_command_feedback") else ():
        sim.output.emit("chat", "feedback", text, targets=[player.holder])
    if failure:
        raise failure
