"""Commands that load, but fail or do nothing whenever they run."""

from collections.abc import Iterator

from mcf_lang.arguments.values import PlayerName, Selector
from mcf_lang.game import Game
from mcf_lang.syntax import Command, Diagnostic, Node, Stage

_NEED_LIVING = ("effect ", "attribute ", "enchant ")
_WRITE_ENTITY = (
    *("data modify entity ", "data merge entity ", "data remove entity "),
    *("execute store result entity ", "execute store success entity "),
)


def certain_failures(command: Command, game: Game) -> Iterator[Diagnostic]:
    for stage in command.stages:
        for node in stage.nodes:
            if node.value is not None and (
                found := _fault(stage, node, command.text[node.start : node.end][:80], game)
            ):
                yield Diagnostic(node.start, node.end, "warning", *found)


def _fault(stage: Stage, node: Node, word: str, game: Game) -> tuple[str, str] | None:
    definition, value = node.definition, node.value
    if isinstance(value, Selector | PlayerName):
        return _target_fault(stage, node, word, game)
    if word == "*" and definition.properties.get("amount") == "single":
        return "wildcard-holder", "'*' stands for no holder here, so the command always fails: it needs exactly one"
    if definition.parser == "minecraft:time" and value == 0 and stage.path.startswith("schedule "):
        return "futile-command", f"{word!r} is the current tick, for which nothing can be scheduled"
    entity = game.entities.get(value) if "summon <entity>" in stage.path and definition.name == "entity" else None
    if entity and not entity.summonable:
        return "futile-command", f"{word!r} cannot be summoned"
    return None


def _target_fault(stage: Stage, node: Node, word: str, game: Game) -> tuple[str, str] | None:
    target = node.value
    is_player = isinstance(target, PlayerName) or target.players_only
    if is_player and node.definition.name == "target" and stage.path.startswith(_WRITE_ENTITY):
        return "wrong-target", f"{word!r} is a player, and commands cannot change a player's data"
    if isinstance(target, PlayerName):
        return None
    tags = {(option.value, option.negated) for option in target.options if option.name == "tag"}
    if clash := next((tag for tag, negated in sorted(tags) if negated and (tag, False) in tags), None):
        return "futile-command", f"The selector matches nothing: it both requires and excludes the tag {clash!r}"
    for option in target.options if stage.path.startswith(_NEED_LIVING) else ():
        if option.name == "type" and not option.negated and not option.value.is_tag:
            entity = game.entities.get(option.value.id)
            if entity and not entity.living:
                return (
                    "wrong-target",
                    f"'{stage.path.partition(' ')[0]}' needs a living entity, and '{entity.id}' is not",
                )
    return None
