"""A command block's `LastOutput`, laid out as the game does, since packs cut it apart by counting characters."""

from __future__ import annotations

from mcf_lang.nbt import Compound, Tag
from serve_engine.rules.core.messages import Approximate, Copyable, Holder, Listing, Message, Named, Words
from serve_engine.rules.core.plain_text import as_compound
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.names import display_name
from serve_engine.rules.nbt.saved_text import saved_text
from serve_engine.rules.players.click_events import click_key
from serve_engine.state.entities import Entity

_SEPARATOR = {"text": ", ", "color": "gray"}
_BAR_COLOURS = {"pink": "red", "red": "dark_red", "purple": "dark_blue"}


def last_output(sim: Simulation, message: Message, *, failed: bool) -> Tag | None:
    # The game stamps the wall clock. To stay deterministic, ours starts at midnight and follows the ticks.
    seconds = sim.world.time // 20
    stamp = f"[{seconds // 3600 % 24:02}:{seconds // 60 % 60:02}:{seconds % 60:02}] "
    said = _component(sim, message)
    return saved_text(
        sim.game, {"text": stamp, "extra": [{"text": "", "extra": [said], "color": "red"} if failed else said]}
    )


def _component(sim: Simulation, part: object) -> Tag:
    match part:
        case Message("", (only,)):
            return _component(sim, only)
        case Message(key, arguments):
            return {"translate": key} | ({"with": [_component(sim, each) for each in arguments]} if arguments else {})
        case Words(words):
            return _joined([{"text": word, "color": "green"} for word in sorted(words)])
        case Listing(parts):
            return _joined([_component(sim, each) for each in parts])
        case Named(kind, id):
            return _bracketed(sim, kind, id)
        case Copyable(text):
            click = {"action": "copy_to_clipboard", "value": text}
            events = {click_key(sim.game): click}
            events |= _hover(sim, {"translate": "chat.copy.click"})
            return _in_brackets({"text": text, "color": "green", **events, "insertion": text})
        case Holder(name):
            entities = sim.world.entities
            return _component(sim, entities.by_uuid.get(name) or entities.players.get(name.lower()) or name)
        case Approximate(text):
            return text
        case Entity():
            return display_name(sim, part)
    return part


def _joined(parts: list[Tag]) -> Tag:
    if len(parts) < 2:
        return parts[0] if parts else ""
    return {"text": "", "extra": [piece for part in parts for piece in (_SEPARATOR, part)][1:]}


def _hover(sim: Simulation, text: Tag) -> Compound:
    if sim.game.at_least("1.21.5"):
        return {"hover_event": {"action": "show_text", "value": text}}
    return {"hoverEvent": {"contents": text, "action": "show_text"}}


def _in_brackets(text: Tag) -> Compound:
    return {"translate": "chat.square_brackets", "with": [text]}


def _bracketed(sim: Simulation, kind: str, id: str) -> Compound:
    world = sim.world
    if kind == "objective":
        return _in_brackets(as_compound(world.scoreboard.objectives[id].display_name) | _hover(sim, id))
    if kind == "bossbar":
        bar = world.bossbars[id]
        return _in_brackets(bar.name) | {
            "color": _BAR_COLOURS.get(bar.color, bar.color),
            **_hover(sim, id),
            "insertion": id,
        }
    team = world.teams[id]
    colour = {} if team.options.get("color", "reset") == "reset" else {"color": team.options["color"]}
    return _in_brackets(as_compound(team.display_name) | _hover(sim, id) | {"insertion": id}) | colour
