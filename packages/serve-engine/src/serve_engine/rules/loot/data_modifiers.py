"""The item functions that set data, or copy it from an entity, a block or storage."""

from __future__ import annotations

from collections.abc import Callable
from contextlib import suppress

from mcf_lang.nbt import Compound, Long, Tag, uuid_to_tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.blocks.block_entities import read_block_nbt
from serve_engine.rules.core.fields import Field
from serve_engine.rules.data_access import EntityHolder
from serve_engine.rules.loot.stack_edits import Modifier, get, put, updated
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.containers import merged
from serve_engine.rules.nbt.paths import Path, size_for_insertion
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.context import Context, entity_role
from serve_engine.rules.predicates.entity_components import block_components, entity_components
from serve_engine.state.entities import PLAYER
from serve_engine.state.measuring import require_size

Lookup = Callable[[Context], Compound | None]


def _set_custom_data(field: Field) -> Modifier:
    sim, addition = field.sim, field["tag"].value
    return lambda _, stack: put(sim, stack, "custom_data", merged(get(sim, stack, "custom_data", {}), addition) or None)


def _set_components(field: Field) -> Modifier:
    sim, changes = field.sim, {}
    for key, value in field["components"].members():
        changes[key.removeprefix("!")] = None if key.startswith("!") else value.value

    def modify(_: Context, stack: Stack) -> Stack:
        result = stack
        for id, tag in changes.items():
            result = stacks.with_component(sim, result, id, tag)
        size = stacks.max_stack_size(sim, result)
        if stacks.count(result) > size or (size > 1 and get(sim, result, "max_damage")):
            reason = (
                "its count would be over its stack size"
                if stacks.count(result) > size
                else "it would both stack and wear"
            )
            sim.output.warn("INVALID_ITEM", f"{field.where}: {stack['id']} is left as it was, since {reason}")
            return stack
        return result

    return modify


def _nbt_source(field: Field) -> Lookup:
    sim = field.sim
    if isinstance(field.value, dict):
        if field["type"].name() == "storage":
            id = field["source"].string()
            return lambda _: sim.world.storage.get(id)
        field = field["target"]
    if field.value == "block_entity":
        return lambda context: context.block_pos and read_block_nbt(sim, context.dimension, context.block_pos)
    role = entity_role(field)
    return lambda context: EntityHolder(sim, context.entities[role]).read() if role in context.entities else None


def _copy_custom_data(field: Field) -> Modifier:
    sim, find = field.sim, _nbt_source(field["source"])
    operations = [
        (
            Path(entry["source"].argument("nbt_path")),
            Path(entry["target"].argument("nbt_path"), sim.mixed_lists),
            entry["op"].string(),
        )
        for entry in field["ops"].elements()
    ]

    def modify(context: Context, stack: Stack) -> Stack:
        origin = find(context)
        if origin is None:
            return stack
        data = dict(get(sim, stack, "custom_data", {}))
        for source, target, operation in operations:
            values = source.find(origin)
            # The game skips an operation that cannot be done.
            with suppress(CommandFailed):
                require_size(sum(size_for_insertion(sim.world.storage, tag, target.depth) for tag in values))
                _copy(data, target, operation, values)
        return put(sim, stack, "custom_data", data or None)

    return modify


def _copy(data: Compound, target: Path, operation: str, values: list[Tag]) -> None:
    owned = {id(data): data}
    if values and operation == "replace":
        target.set(data, values[-1], owned)
    elif values and operation == "append":
        target.insert(data, -1, values, owned)
    else:
        for value in values:
            target.merge(data, value if type(value) is dict else {}, owned)


def _component_source(field: Field) -> Lookup:
    sim = field.sim
    if field.value == "block_entity":
        return lambda context: context.block_pos and block_components(sim, context.dimension, context.block_pos)
    if field.value == "tool":
        return lambda context: stacks.components(sim, context.tool) if context.tool else None
    role = entity_role(field)
    return lambda context: entity_components(sim.game, context.entities[role]) if role in context.entities else None


def _copy_components(field: Field) -> Modifier:
    find, include = _component_source(field["source"]), field.get("include")
    included = include.ids("data_component_type") if include else None
    excluded = field.default("exclude", []).ids("data_component_type")

    def modify(context: Context, stack: Stack) -> Stack:
        for id, tag in (find(context) or {}).items():
            if id not in excluded and (included is None or id in included):
                stack = stacks.with_component(field.sim, stack, id, tag)
        return stack

    return modify


def _copy_name(field: Field) -> Modifier:
    sim, source = field.sim, field["source"]
    role = None if source.value == "block_entity" else entity_role(source)

    def modify(context: Context, stack: Stack) -> Stack:
        if role:
            data = context.entities[role].data if role in context.entities else None
        else:
            data = context.block_pos and read_block_nbt(sim, context.dimension, context.block_pos)
        if data is None or ("CustomName" not in data and "Count" in stack):
            return stack
        return put(sim, stack, "custom_name", data.get("CustomName"))

    return modify


def _copy_state(field: Field) -> Modifier:
    known = field.sim.game.blocks[field["block"].string()].properties
    names = [name.string() for name in field["properties"].elements() if name.value in known]

    def modify(context: Context, stack: Stack) -> Stack:
        if context.block is None:
            return stack
        properties = context.block.properties
        return updated(field.sim, stack, "block_state", {key: properties[key] for key in names if key in properties})

    return modify


def _fill_player_head(field: Field) -> Modifier:
    role, (name, id) = entity_role(field["entity"]), ("name", "id") if field.since("1.20.5") else ("Name", "Id")

    def modify(context: Context, stack: Stack) -> Stack:
        player = context.entities.get(role)
        if stack["id"] != "minecraft:player_head" or player is None or player.type != PLAYER:
            return stack
        return put(field.sim, stack, "profile", {name: player.name, id: uuid_to_tag(player.uuid)})

    return modify


def _set_loot_table(field: Field) -> Modifier:
    table = field["loot_table_id" if field.since("26.3") else "name"].string()
    number = field.default("seed", 0).integer()
    if field.since("1.20.5"):
        loot = {"loot_table": table, **({"seed": Long(number)} if number else {})}
        return lambda _, stack: put(field.sim, stack, "container_loot", loot)
    data = {"id": field["type"].string(), "LootTable": table, **({"LootTableSeed": Long(number)} if number else {})}
    return lambda _, stack: updated(field.sim, stack, "block_entity_data", data)


MODIFIERS: dict[str, Callable[[Field], Modifier]] = {
    "copy_components": _copy_components,
    "copy_custom_data": _copy_custom_data,
    "copy_name": _copy_name,
    "copy_nbt": _copy_custom_data,
    "copy_state": _copy_state,
    "fill_player_head": _fill_player_head,
    "set_components": _set_components,
    "set_custom_data": _set_custom_data,
    "set_loot_table": _set_loot_table,
    "set_nbt": _set_custom_data,
}
