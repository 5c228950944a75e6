"""From an argument in the command tree to its reader."""

import sys
from collections.abc import Callable

from mcf_lang.arguments import blocks, ids, numbers, paths, selectors, words
from mcf_lang.arguments.reader import UP_TO_SPACE, WORD, Read, Reader, scanner
from mcf_lang.arguments.roles import nbt_subject, resource_kind, string_kind
from mcf_lang.game import CommandNode
from mcf_lang.game.scoreboard import TEAM_COLORS
from mcf_lang.nbt import f32
from mcf_lang.syntax import items, particles, typed_values

_REST = scanner(r".*")
_PATTERN = scanner(r"[a-z0-9_:/.*?-]*")
_FLOAT_MAX = 3.4028234663852886e38


def reader_for(node: CommandNode) -> Read:
    name = node.parser.rpartition(":")[2]
    return _READERS.get(name) or _BUILDERS[name](node)


def _bounded(read: Read, low: float, high: float) -> Callable[[CommandNode], Read]:
    def build(node: CommandNode) -> Read:
        least, most = node.properties.get("min", low), node.properties.get("max", high)
        if read is numbers.read_float:
            least, most = f32(least), f32(most)
        return lambda reader: numbers.read_bounded(reader, read, least, most)

    return build


def _string(node: CommandNode) -> Read:
    kind, scope = string_kind(node)
    style = node.properties.get("type", "word")
    if style == "phrase":
        return lambda reader: reader.string(kind, scope)
    scan = WORD if style == "word" else _REST
    return lambda reader: reader.scan(scan, kind, scope)


def _entities(node: CommandNode) -> Read:
    single, players = node.properties.get("amount") == "single", node.properties.get("type") == "players"
    return lambda reader: selectors.read_entities(reader, single, players)


def _holders(node: CommandNode) -> Read:
    single = node.properties.get("amount") == "single"
    return lambda reader: selectors.read_holders(reader, single)


def _vec3(node: CommandNode) -> Read:
    centre = 0.0 if node.name == "delta" else 0.5
    return lambda reader: numbers.read_position(reader, "vec3", centre)


def _resource(read: Callable[[Reader, str], object]) -> Callable[[CommandNode], Read]:
    def build(node: CommandNode) -> Read:
        registry = resource_kind(node)
        return lambda reader: read(reader, registry)

    return build


def _nbt(read: Callable[[Reader, str, tuple[str, ...]], object]) -> Callable[[CommandNode], Read]:
    def build(node: CommandNode) -> Read:
        subject = nbt_subject(node)
        return lambda reader: read(reader, *subject(reader.arguments))

    return build


def _choice(scope: str, *choices: str) -> Read:
    return lambda reader: reader.choice(choices, scope)


_BUILDERS: dict[str, Callable[[CommandNode], Read]] = {
    "integer": _bounded(Reader.integer, -(1 << 31), 1 << 31),
    "float": _bounded(numbers.read_float, -_FLOAT_MAX, _FLOAT_MAX),
    "double": _bounded(Reader.decimal, -sys.float_info.max, sys.float_info.max),
    "string": _string,
    "entity": _entities,
    "score_holder": _holders,
    "vec3": _vec3,
    "time": lambda node: lambda reader: numbers.read_time(reader, node.properties.get("min", 0)),
    "nbt_compound_tag": _nbt(Reader.compound),
    "nbt_tag": _nbt(Reader.tag),
    "nbt_path": _nbt(lambda reader, scope, _: paths.read_path(reader, scope)),
    "resource": _resource(ids.read_known_id),
    "resource_key": _resource(ids.read_id),
    "resource_location": _resource(ids.read_id),
    "resource_or_tag": _resource(ids.read_id_or_tag),
    "resource_or_tag_key": _resource(ids.read_id_or_tag),
}

_READERS: dict[str, Read] = {
    "angle": numbers.read_angle,
    "block_pos": lambda reader: numbers.read_position(reader, "block_pos", 0.0),
    "block_predicate": blocks.read_block_predicate,
    "block_state": blocks.read_block,
    "bool": Reader.boolean,
    "color": words.read_color,
    "column_pos": lambda reader: numbers.read_column(reader, "column_pos", 0.0),
    "component": typed_values.read_text,
    "context_float_provider": lambda reader: typed_values.read_id_or_inline(reader, "context_float_provider"),
    "context_int_provider": lambda reader: typed_values.read_id_or_inline(reader, "context_int_provider"),
    "dialog": lambda reader: typed_values.read_id_or_inline(reader, "dialog"),
    "dimension": lambda reader: ids.read_id(reader, "dimension"),
    "entity_anchor": _choice("anchor", "eyes", "feet"),
    "feature": lambda reader: typed_values.read_id_or_inline(reader, "worldgen/feature"),
    "float_range": lambda reader: numbers.read_range(reader, whole=False),
    "function": lambda reader: ids.read_id_or_tag(reader, "function"),
    "game_profile": selectors.read_profiles,
    "gamemode": _choice("gamemode", *selectors.GAME_MODES),
    "heightmap": _choice("heightmap", "world_surface", "ocean_floor", "motion_blocking", "motion_blocking_no_leaves"),
    "hex_color": words.read_hex_color,
    "int_range": lambda reader: numbers.read_range(reader, whole=True),
    "item_predicate": items.read_item_predicate,
    "item_slot": lambda reader: words.read_slots(reader, single=True),
    "item_slots": lambda reader: words.read_slots(reader, single=False),
    "item_stack": items.read_item,
    "loot_modifier": lambda reader: typed_values.read_id_or_inline(reader, "item_modifier"),
    "loot_predicate": lambda reader: typed_values.read_id_or_inline(reader, "predicate"),
    "loot_table": lambda reader: typed_values.read_id_or_inline(reader, "loot_table"),
    "message": selectors.read_message,
    "objective": lambda reader: reader.scan(WORD, "objective"),
    "objective_criteria": words.read_criterion,
    "operation": lambda reader: reader.choice(words.OPERATIONS, "operation", UP_TO_SPACE, "operator"),
    "particle": particles.read_particle,
    "resource_selector": lambda reader: reader.scan(_PATTERN, "string"),
    "rotation": numbers.read_rotation,
    "scoreboard_slot": words.read_display_slot,
    "slot_source": typed_values.read_slot_source,
    "style": typed_values.read_style,
    "swing_animation": _choice("animation", "none", "whack", "stab"),
    "swizzle": words.read_swizzle,
    "team": lambda reader: reader.scan(WORD, "team"),
    "team_color": _choice("color", *TEAM_COLORS),
    "template_mirror": _choice("mirror", "none", "left_right", "front_back"),
    "template_rotation": _choice("rotation", "none", "clockwise_90", "180", "counterclockwise_90"),
    "uuid": words.read_uuid,
    "vec2": lambda reader: numbers.read_column(reader, "vec2", 0.5),
}
