"""What an argument names or describes, where the command tree gives only its type."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any

from mcf_lang.arguments.paths import path_keys
from mcf_lang.arguments.reader import Kind
from mcf_lang.arguments.values import Selector
from mcf_lang.game import CommandNode

Subject = Callable[[Mapping[str, Any]], tuple[str, tuple[str, ...]]]

_KIND_BY_NAME = {
    "advancement": "advancement",
    "function": "function",
    "loot_table": "loot_table",
    "modifier": "item_modifier",
    "posteffect": "post_effect",
    "predicate": "predicate",
    "recipe": "recipe",
    "sequence": "random_sequence",
    "sound": "sound_event",
    "style": "waypoint_style",
    "template": "structure",
    "timemarker": "time_marker",
}
_KIND_BY_WORD = ("storage", "bossbar", "stopwatch")
_STRING_KINDS: dict[str, tuple[Kind, str]] = {
    "scoreboard objectives add <objective>": ("objective", ""),
    "tag <targets> add <name>": ("tag", ""),
    "tag <targets> remove <name>": ("tag", ""),
    "team add <team>": ("team", ""),
    "schedule clear <function>": ("id", "function"),
}


def resource_kind(node: CommandNode) -> str:
    if "registry" in node.properties:
        return str(node.properties["registry"]).removeprefix("minecraft:")
    words = node.path.split()
    nearest = next((word for word in reversed(words) if word in _KIND_BY_WORD), "")
    return _KIND_BY_NAME.get(node.name, nearest)


def string_kind(node: CommandNode) -> tuple[Kind, str]:
    return _STRING_KINDS.get(node.path, ("string", ""))


@cache
def nbt_subject(node: CommandNode) -> Subject:
    """Gives the scope and path (see `Token`) of an NBT argument, from the arguments before it."""
    words = node.path.split()
    if words[:1] == ["summon"]:
        return lambda arguments: ("entity " + arguments["entity"], ())
    places = [index for index, word in enumerate(words) if word in ("block", "entity", "storage")]
    if not places:
        return lambda _: ("", ())
    kind, name = words[places[-1]], words[places[-1] + 1].strip("<>")
    element = ("[]",) if {"append", "prepend", "insert"} & set(words) else ()
    is_value = node.name == "value"

    def subject(arguments: Mapping[str, Any]) -> tuple[str, tuple[str, ...]]:
        owner = arguments[name]
        scope = "storage " + owner if kind == "storage" else kind
        if type(owner) is Selector:
            for option in owner.options:
                if option.name == "type" and not option.negated and not option.value.is_tag:
                    scope = "entity " + option.value.id
        return scope, path_keys(arguments["targetPath"]) + element if is_value else ()

    return subject
