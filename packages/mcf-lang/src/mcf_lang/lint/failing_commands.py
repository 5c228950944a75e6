"""Commands that load, but fail or do nothing whenever they run."""

from collections.abc import Iterator

from mcf_lang.arguments.values import PlayerName, Selector
from mcf_lang.game import Game
from mcf_lang.syntax import Command, Diagnostic, Node, Stage
from mcf_lang.syntax.picking import ByParser

_Fault = tuple[str, str] | None
"""A code and a message."""
_WORD = "<argument>"  # stands for its text in a message
_NEED_LIVING = ("effect ", "attribute ", "enchant ")
_WRITE_ENTITY = (
    *("data modify entity ", "data merge entity ", "data remove entity "),
    *("execute store result entity ", "execute store success entity "),
)


def certain_failures(command: Command, game: Game) -> Iterator[Diagnostic]:
    for stage in command.stages:
        nodes = stage.nodes
        for index, find in _FINDERS[nodes[-1].definition]:
            if found := find(stage, node := nodes[index], game):
                word = repr(command.text[node.start : node.end][:80])
                yield Diagnostic(node.start, node.end, "warning", found[0], found[1].replace(_WORD, word, 1))


def _holder_fault(stage: Stage, node: Node, game: Game) -> _Fault:
    if type(node.value) is not str:
        return _target_fault(stage, node, game)
    if node.value == "*" and node.definition.properties.get("amount") == "single":
        return "wildcard-holder", "'*' stands for no holder here, so the command always fails: it needs exactly one"
    return None


def _time_fault(stage: Stage, node: Node, game: Game) -> _Fault:
    if node.value == 0 and stage.path.startswith("schedule "):
        return "futile-command", f"{_WORD} is the current tick, for which nothing can be scheduled"
    return None


def _summoning_fault(stage: Stage, node: Node, game: Game) -> _Fault:
    is_summoned = "summon <entity>" in stage.path and node.definition.name == "entity"
    entity = game.entities.get(node.value) if is_summoned else None
    return ("futile-command", f"{_WORD} cannot be summoned") if entity and not entity.summonable else None


def _target_fault(stage: Stage, node: Node, game: Game) -> _Fault:
    target = node.value
    is_selector = type(target) is Selector
    is_player = target.players_only if is_selector else type(target) is PlayerName
    if is_player and node.definition.name == "target" and stage.path.startswith(_WRITE_ENTITY):
        return "wrong-target", f"{_WORD} is a player, and commands cannot change a player's data"
    if not is_selector or not target.options:
        return None
    if "!" in target.text and target.text.count("tag") > 1:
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


_FINDERS = ByParser(
    {
        "minecraft:entity": _target_fault,
        "minecraft:game_profile": _target_fault,
        "minecraft:resource": _summoning_fault,
        "minecraft:score_holder": _holder_fault,
        "minecraft:time": _time_fault,
    }
)
