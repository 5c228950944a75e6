"""Loot tables: pools, their entries, and the rolls."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple, TypeAlias

from mcf_lang.arguments.values import Inline
from mcf_lang.nbt import f32
from serve_engine.rules.blocks.block_entities import stored_data
from serve_engine.rules.core.fields import Field
from serve_engine.rules.core.java_numbers import floor_int
from serve_engine.rules.core.random_sources import Sequence
from serve_engine.rules.core.resources import listed, resolve
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.equipment import without_slot
from serve_engine.rules.loot.modifiers import own_modifier
from serve_engine.rules.loot.slot_sources import slot_source
from serve_engine.rules.loot.vanilla_drops import is_built_in, pot_sherds, vanilla_table
from serve_engine.rules.nbt import stacks
from serve_engine.rules.nbt.stacks import Stack
from serve_engine.rules.predicates.chance import pick_weighted
from serve_engine.rules.predicates.conditions import own_condition
from serve_engine.rules.predicates.context import Context
from serve_engine.rules.predicates.providers import float_provider, int_provider
from serve_engine.rules.predicates.references import reference

_SHULKER_BOX_SLOTS = 27

# Each stack goes to the sink as soon as it is made, since an outer function's draws come before the next roll's.
Sink: TypeAlias = Callable[[Stack], object]
Maker: TypeAlias = Callable[[Context, Sink], None]


class Choice(NamedTuple):
    weight: int
    quality: int
    make: Maker


# Adds an entry's choices to a roll, and says whether its conditions held.
Entry: TypeAlias = Callable[[Context, list[Choice]], bool]


def loot_table(sim: Simulation, table: str | Inline) -> Callable[[Context], list[Stack]]:
    roll = loot_table_with_gaps(sim, table)
    return lambda context: list(filter(None, roll(context)))


def loot_table_with_gaps(sim: Simulation, table: str | Inline) -> Callable[[Context], list[Stack | None]]:
    """None is an empty stack, which takes up a slot in `loot replace`.

    It draws from the context's sequence if that has one, and else from the table's own.
    """
    sequence: str | None
    if isinstance(table, str) and is_built_in(sim, table):
        make, sequence = vanilla_table(sim, table), table
    else:
        make, sequence = resolve(sim, "loot_table", table, _root_table)

    def roll(context: Context) -> list[Stack | None]:
        if sequence and context.sequence is None:
            context.sequence = Sequence(sim, sequence)
        if isinstance(table, str):
            context.visiting = (("loot_table", table),)
        return _collect(context, make)

    return roll


def has_table(sim: Simulation, id: str) -> bool:
    return sim.index.get("loot_table", id) is not None or id in sim.game.registry("loot_table") or id in sim.game.drops


def every_item(entries: Field) -> Callable[[Context], list[Stack]]:
    """What a list of entries gives when each is taken, with no roll between them."""
    compiled = [_entry(entry) for entry in entries.elements()]

    def make(context: Context) -> list[Stack]:
        choices: list[Choice] = []
        for entry in compiled:
            entry(context, choices)
        return list(filter(None, _collect(context, _in_turn([choice.make for choice in choices]))))

    return make


def _collect(context: Context, make: Maker) -> list[Stack | None]:
    drops: list[Stack | None] = []
    make(context, lambda stack: drops.extend(_split(context, stack)))
    return drops


def _split(context: Context, stack: Stack) -> Iterator[Stack | None]:
    """Into stacks that are not over their size."""
    if not stacks.present(stack):
        yield None
        return
    count, size = stacks.count(stack), stacks.max_stack_size(context.sim, stack)
    for done in range(0, count, size):
        context.spend()
        yield stacks.with_count(stack, min(size, count - done))


def _root_table(field: Field) -> tuple[Maker, str | None]:
    sequence = field.get("random_sequence")
    return _table(field), sequence.string() if sequence else None


def _table(field: Field) -> Maker:
    if isinstance(field.value, str):
        if is_built_in(field.sim, field.string()):
            return vanilla_table(field.sim, field.string())
        return reference(field, "loot_table", _table, lambda *_: None)
    return _modified(field, _in_turn([_pool(pool) for pool in field.default("pools", []).elements()]))


def _in_turn(makers: list[Maker]) -> Maker:
    def make(context: Context, sink: Sink) -> None:
        for maker in makers:
            maker(context, sink)

    return make


def _modified(field: Field, make: Maker) -> Maker:
    modify = own_modifier(field)
    if modify is None:
        return make
    return lambda context, sink: make(context, lambda stack: sink(modify(context, stack)))


def _pool(field: Field) -> Maker:
    entries = [_entry(entry) for entry in field["entries"].elements()]
    rolls, bonus = int_provider(field["rolls"]), float_provider(field.default("bonus_rolls", 0))
    holds = own_condition(field)

    def make(context: Context, sink: Sink) -> None:
        if holds and not holds(context):
            return
        luck = context.luck
        count = max(rolls(context) + floor_int(f32(bonus(context) * luck)), 0)
        context.spend(count)
        for _ in range(count):
            choices: list[Choice] = []
            for entry in entries:
                entry(context, choices)
            context.spend(len(choices) // 16)
            weighed = [
                (chance, maker)
                for weight, quality, maker in choices
                if (chance := floor_int(f32(weight + f32(quality * luck))) if luck else weight) > 0
            ]
            if weighed:
                # A lone choice draws no random number.
                (weighed[0][1] if len(weighed) == 1 else pick_weighted(context.chance, weighed))(context, sink)

    return _modified(field, make)


def _entry(field: Field) -> Entry:
    kind = field["type"].name()
    entry = _composite(field, kind) if kind in _COMPOSITES else _leaf(field, kind)
    holds = own_condition(field)
    if holds is None:
        return entry
    return lambda context, choices: holds(context) and entry(context, choices)


def _composite(field: Field, kind: str) -> Entry:
    children = [_entry(child) for child in field.default("children", []).elements()]
    stop_at, otherwise = _COMPOSITES[kind]
    if kind == "group" and len(children) == 1:
        stop_at = False  # the game replaces a group of one by its child

    def entry(context: Context, choices: list[Choice]) -> bool:
        for child in children:
            if child(context, choices) is stop_at:
                return bool(stop_at)
        return otherwise

    modify = own_modifier(field) if field.since("26.3") else None
    if modify is None:
        return entry

    def modified(context: Context, choices: list[Choice]) -> bool:
        first = len(choices)
        held = entry(context, choices)
        choices[first:] = [choice._replace(make=_modified(field, choice.make)) for choice in choices[first:]]
        return held

    return modified


def _leaf(field: Field, kind: str) -> Entry:
    weight, quality = field.default("weight", 1).integer(), field.default("quality", 0).integer()
    makers = _LEAVES[kind](field)
    can_expand = kind == "tag" or (kind == "loot_table" and field.since("26.3"))
    if can_expand and field.default("expand", False).boolean():
        # Before 26.3 an expanded tag's functions were skipped.
        makers = [_modified(field, maker) for maker in makers] if field.since("26.3") else makers
    else:
        makers = [_modified(field, makers[0] if len(makers) == 1 else _in_turn(makers))]
    own = [Choice(weight, quality, maker) for maker in makers]

    def entry(_: Context, choices: list[Choice]) -> bool:
        choices += own
        return True

    return entry


def _giving(find: Callable[[Context], Iterable[Stack]]) -> Maker:
    def make(context: Context, sink: Sink) -> None:
        for stack in find(context):
            sink(stack)

    return make


def _item(field: Field, id: str) -> Maker:
    stack = stacks.make(field.sim, id)
    return _giving(lambda _: (stack,))


def _tag(field: Field) -> list[Maker]:
    ids = field["items"].ids("item") if field.since("26.3") else field["name"].tag_members("item")
    return [_item(field, id) for id in ids]


def _nested(field: Field) -> list[Maker]:
    if field.since("26.3"):
        return [_table(table) for table in listed(field["value"], "loot_table")]
    return [_table(field["value" if field.since("1.20.5") else "name"])]


def _dynamic(field: Field) -> list[Maker]:
    name = field["name"].string()

    def find(context: Context) -> list[Stack]:
        sim, block, pos = context.sim, context.block, context.block_pos
        if block and pos and name == "minecraft:contents" and block.id.endswith("shulker_box"):
            data = stored_data(sim, context.dimension, pos) or {}
            by_slot = {stack["Slot"]: without_slot(stack) for stack in data.get("Items", ())}
            return [by_slot.get(slot) or stacks.make(sim, stacks.AIR, 0) for slot in range(_SHULKER_BOX_SLOTS)]
        if block and pos and name == "minecraft:sherds" and block.id == "minecraft:decorated_pot":
            return pot_sherds(context)
        return []

    return [_giving(find)]


def _slots(field: Field) -> list[Maker]:
    find = slot_source(field["slot_source"])
    return [_giving(lambda context: [stack for slot in find(context) if (stack := slot.get())])]


# The child's answer at which a composite stops and gives the same, and what it gives if none does.
_COMPOSITES: dict[str, tuple[bool | None, bool]] = {
    "alternatives": (True, False),
    "sequence": (False, True),
    "group": (None, True),
}
_LEAVES: dict[str, Callable[[Field], list[Maker]]] = {
    "dynamic": _dynamic,
    "empty": lambda _: [],
    "item": lambda field: [_item(field, field["name"].string())],
    "loot_table": _nested,
    "slots": _slots,
    "tag": _tag,
}
