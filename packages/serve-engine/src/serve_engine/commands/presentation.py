"""What players see and hear: `title`, `playsound`, `stopsound`, `particle`, `dialog` and `posteffect`."""

from __future__ import annotations

from collections.abc import Iterable
from math import dist
from typing import Any

from mcf_lang.arguments.values import Inline, Particle
from mcf_lang.nbt import to_json
from mcf_lang.wording import counted
from serve_engine.commands.registry import Action, command
from serve_engine.errors import NothingToDo
from serve_engine.rules.coordinates import Position
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.players import dialogs
from serve_engine.rules.players.particles import RANGES, sees_particle
from serve_engine.rules.players.screen import BLANK, change_screen
from serve_engine.rules.selectors import EntityQuery
from serve_engine.rules.text import Text
from serve_engine.state.entities import PLAYER, Entity, Vector
from serve_engine.wording import listed

_SOUND_RANGE = 16.0


def _names(players: Iterable[Entity]) -> list[str]:
    return [player.holder for player in players]


def _place(source: Source, pos: Vector) -> dict[str, Any]:
    return {"dimension": source.dimension, "x": pos[0], "y": pos[1], "z": pos[2]}


def _send(
    sim: Simulation, source: Source, players: list[Entity], channel: str, label: str, text: str, payload: Any
) -> int:
    sim.output.emit(channel, label, text, targets=_names(players), payload=payload)
    if source.feedback is not None:
        source.tell(f"Sent {label} to {counted(len(players), 'player')}")
    return len(players)


@command("title <targets> place=(title|subtitle|actionbar) <text>")
def show_title(sim: Simulation, targets: EntityQuery, place: str, text: Text) -> Action:
    def run(source: Source) -> int:
        players = targets.require(source)
        shown_at = {} if place == "subtitle" else {f"{place}_tick": sim.world.time}
        for resolved, names in text.by_reader(source, players):
            for name in names:
                change_screen(sim.world, name, **{place: resolved}, **shown_at)
            words, parts, payload = text.shown(resolved)
            sim.output.emit("title", f"title {place}", words, targets=names, payload=payload, segments=parts)
        if source.feedback is not None:
            source.tell(f"Showed the {place} to {counted(len(players), 'player')}")
        return len(players)

    return run


@command("title <targets> action=(clear|reset)")
@command("title <targets> action=(times) <fade_in> <stay> <fade_out>")
def adjust_title(
    sim: Simulation, targets: EntityQuery, action: str, fade_in: int = 0, stay: int = 0, fade_out: int = 0
) -> Action:
    changes: dict[str, Any] = {"times": (fade_in, stay, fade_out)}
    payload = {"fadeIn": fade_in, "stay": stay, "fadeOut": fade_out} if action == "times" else None
    if action != "times":
        changes = {"title": None, "subtitle": None} | ({"times": BLANK.times} if action == "reset" else {})

    def run(source: Source) -> int:
        players = targets.require(source)
        for player in players:
            change_screen(sim.world, player.holder, **changes)
        return _send(sim, source, players, "title", f"title {action}", "", payload)

    return run


@command("playsound <sound> [category=* [<targets> [<pos> [<volume> [<pitch> [<min_volume>]]]]]]")
def play_sound(
    sim: Simulation,
    sound: str,
    category: str = "master",
    targets: EntityQuery | None = None,
    pos: Position | None = None,
    volume: float = 1.0,
    pitch: float = 1.0,
    min_volume: float = 0.0,
) -> Action:
    reach = _SOUND_RANGE * max(volume, 1)
    crosses_dimensions = not sim.game.at_least("1.21.5")

    def run(source: Source) -> int:
        at = pos(source) if pos else source.pos
        own = [source.entity] if source.entity and source.entity.type == PLAYER else []
        listeners = [
            player
            for player in (targets.require(source) if targets else own)
            if (crosses_dimensions or player.dimension == source.dimension)
            and (min_volume > 0 or dist(player.pos, at) <= reach)
        ]
        if not listeners:
            raise NothingToDo(f"No player is within {reach:g} blocks to hear {sound}")
        payload = {"sound": sound, "source": category, **_place(source, at), "volume": volume, "pitch": pitch}
        return _send(sim, source, listeners, "sound", "playsound", f"{category}:{sound}", payload)

    return run


@command("stopsound <targets> [category=* [<sound>]]")
def stop_sound(sim: Simulation, targets: EntityQuery, category: str = "*", sound: str = "*") -> Action:
    text, payload = f"{category}:{sound}", {"sound": sound, "source": category}
    return lambda source: _send(sim, source, targets.require(source), "sound", "stopsound", text, payload)


@command("particle <particle> [<pos> [<spread> <speed> <count> [mode=* [<viewers>]]]]")
def show_particle(
    sim: Simulation,
    particle: Particle,
    pos: Position | None = None,
    spread: Position | None = None,
    speed: float = 0.0,
    count: int = 0,
    mode: str = "normal",
    viewers: EntityQuery | None = None,
) -> Action:
    reach = RANGES[mode]
    constants = {"particle": particle.id, "options": to_json(particle.options), "speed": speed, "count": count}

    def run(source: Source) -> int:
        at = pos(source) if pos else source.pos
        watching = [
            player
            for player in (viewers.require(source) if viewers else sim.world.entities.players.values())
            if sees_particle(player, source.dimension, at, reach)
        ]
        if not watching:
            raise NothingToDo(f"No player is within {reach:g} blocks to see {particle.id}")
        payload = {**constants, **_place(source, at), "delta": list(spread(source)) if spread else [0.0, 0.0, 0.0]}
        return _send(sim, source, watching, "visual", "particle", particle.id, payload)

    return run


@command("dialog show <targets> <dialog>")
def show_dialog(sim: Simulation, targets: EntityQuery, dialog: str | Inline) -> Action:
    shown = dialogs.load_dialog(sim, dialog)

    def run(source: Source) -> int:
        players = _names(targets.require(source))
        dialogs.show_dialog(sim, players, shown, dialog.tag if isinstance(dialog, Inline) else None)
        source.tell(f"Sent dialog show to {counted(len(players), 'player')}")
        return len(players)

    return run


@command("dialog clear <targets>")
def clear_dialog(sim: Simulation, targets: EntityQuery) -> Action:
    def run(source: Source) -> int:
        players = targets.require(source)
        for player in players:
            sim.world.dialogs.remove(player.holder)
        return _send(sim, source, players, "visual", "dialog clear", "", None)

    return run


@command("posteffect list <target>")
def list_post_effects(target: EntityQuery) -> Action:
    def run(source: Source) -> int:
        effects = target.one(source).hidden.get("post_effects", [])
        source.tell(listed(effects, "post effect"))
        return len(effects)

    return run


@command("posteffect action=(add|remove|clear) <targets> [<effect>]")
def change_post_effects(sim: Simulation, action: str, targets: EntityQuery, effect: str = "") -> Action:
    def run(source: Source) -> int:
        changed = []
        for player in targets.require(source):
            old = player.hidden.get("post_effects", [])
            others = [] if action == "clear" else [id for id in old if id != effect]
            new = [*others, effect] if action == "add" else others
            if len(new) != len(old):
                player.update_hidden(post_effects=new or None)
                changed.append(player)
        if not changed:
            raise NothingToDo("That would change no player's post effects")
        return _send(sim, source, changed, "visual", f"posteffect {action}", effect, None)

    return run
