"""Messages to players."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.arguments.values import Message
from mcf_lang.nbt import to_json
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.plain_text import flatten, plain
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.names import name_of
from serve_engine.rules.players.screen import keep_in_chat
from serve_engine.rules.selectors import EntityQuery, entity_query
from serve_engine.rules.text import Text
from serve_engine.state.entities import Entity


def _wording(sim: Simulation, message: Message) -> Callable[[Source], str]:
    parts = [part if isinstance(part, str) else entity_query(sim, part) for part in message.parts]

    def names(query: EntityQuery, source: Source) -> str:
        return ", ".join(_name(sim, entity) for entity in query.find(source))

    return lambda source: "".join([part if isinstance(part, str) else names(part, source) for part in parts])


def _name(sim: Simulation, entity: Entity | None) -> str:
    return "Server" if entity is None else name_of(sim, entity)


def _send(sim: Simulation, label: str, sender: str, text: str, words: str, players: list[Entity]) -> None:
    payload = {"sender": sender, "message": words, "chatType": label}
    sim.output.emit("chat", label, text, raw=words, targets=[player.holder for player in players], payload=payload)


@command("label=(say|me) <message>")
def broadcast(sim: Simulation, label: str, message: Message) -> Action:
    wording = _wording(sim, message)

    def run(source: Source) -> int:
        sender, words = _name(sim, source.entity), wording(source)
        text = f"[{sender}] {words}" if label == "say" else f"* {sender} {words}"
        _send(sim, label, sender, text, words, list(sim.world.entities.players.values()))
        return 1

    return run


@command("msg <targets> <message>")
def whisper(sim: Simulation, targets: EntityQuery, message: Message) -> Action:
    wording = _wording(sim, message)

    def run(source: Source) -> int:
        players, sender, words = targets.require(source), _name(sim, source.entity), wording(source)
        for player in players:
            _send(sim, "msg", sender, f"[{sender} -> {_name(sim, player)}] {words}", words, [player])
        return len(players)

    return run


@command("teammsg <message>")
def message_team(sim: Simulation, message: Message) -> Action:
    wording, world = _wording(sim, message), sim.world

    def run(source: Source) -> int:
        team = world.team_of.get(source.require_entity().holder)
        if team is None:
            raise CommandFailed(f"{source.name} is on no team")
        players = [player for player in world.entities.players.values() if world.team_of.get(player.holder) == team]
        sender, words = _name(sim, source.entity), wording(source)
        title = plain(world.teams[team].display_name)
        _send(sim, "teammsg", sender, f"[{title}] <{sender}> {words}", words, players)
        return len(players)

    return run


@command("tellraw <targets> <message>")
def tell_raw(sim: Simulation, targets: EntityQuery, message: Text) -> Action:
    def run(source: Source) -> int:
        players = targets.require(source)
        for resolved, names in message.by_reader(source, players):
            keep_in_chat(sim.world, names, resolved)
            segments = flatten(resolved)
            text = "".join(segment.text for segment in segments)
            sim.output.emit("chat", "tellraw", text, targets=names, payload=to_json(message.tag), segments=segments)
        return len(players)

    return run
