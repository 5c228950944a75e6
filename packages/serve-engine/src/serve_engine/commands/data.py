"""The `data` command, `execute if data`, and storing into NBT."""

from __future__ import annotations

from collections.abc import Callable
from functools import reduce
from math import floor

from mcf_lang.nbt import TYPE_NAMES, Byte, Compound, Float, Long, Short, Tag, f32, to_snbt, wrap
from mcf_lang.syntax import Stage
from serve_engine.commands.registry import Action, Test, command, condition, store
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.java_numbers import INT_MAX, INT_MIN, floor_int, floor_int_wrapping, to_int, to_long
from serve_engine.rules.core.messages import Approximate, BlockFeedback
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import Holder, data_place, data_target
from serve_engine.rules.nbt.containers import merged
from serve_engine.rules.nbt.paths import Path, merge_into, size_for_insertion
from serve_engine.rules.selectors import EntityQuery

_TARGET = "(storage <storage>|entity <entity>|block <block>)"
_SOURCE = "(storage <from_storage>|entity <from_entity>|block <from_block>) [<from_path> [<start> [<end>]]]"
_OPERATION = "(operation=(set|append|prepend|merge)|operation=(insert) <index>)"
_MAX_SHOWN_SIZE = 10_000

_CASTS: dict[str, Callable[[float], Tag]] = {
    "byte": lambda number: Byte(wrap(to_int(number), 8)),
    "short": lambda number: Short(wrap(to_int(number), 16)),
    "int": to_int,
    "long": lambda number: Long(to_long(number)),
    "float": lambda number: Float(f32(number) + 0.0),  # The game has one zero tag, without a sign.
    "double": lambda number: number + 0.0,
}


def _show(sim: Simulation, source: Source, tag: Tag, holder: Holder | None) -> None:
    storage = sim.world.storage
    size = storage.measure(storage.share(tag))[1]
    text = to_snbt(tag, sim.game) if size <= _MAX_SHOWN_SIZE else f"A {TYPE_NAMES[type(tag)]} of {size:,} values"
    if holder and isinstance(source.feedback, BlockFeedback):
        kind, whose = holder.subject()
        source.tell(text, f"data.{kind}.query", *whose, Approximate(text))
    else:
        source.tell(text)


def _utf16(text: str) -> bytes:
    """Java counts and cuts strings in UTF-16 units."""
    return text.encode("utf-16-le", "surrogatepass")


@command(f"data get {_TARGET} [<path> [<scale>]]")
def get_data(
    sim: Simulation,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
    path: Path | None = None,
    scale: float | None = None,
) -> Action:
    fixed, target = data_place(sim, storage, entity, block)

    def run(source: Source) -> int:
        holder: Holder = fixed or target(source)
        if path is None:
            tag: Tag = holder.read()
        elif path.last is None:
            tag = path.only(holder.find(path))
        elif (tag := holder.get(path)) is None:
            path.not_found()
        if source.feedback is not None:
            _show(sim, source, tag, holder if scale is None else None)
        if type(tag) is int and scale is None:
            return tag
        if path is None:
            return 1
        if isinstance(tag, (int, float)):
            number = tag if scale is None else tag * scale
            if INT_MIN <= number <= INT_MAX:
                return floor(number)
            return floor_int(number) if sim.game.at_least("26.1") else floor_int_wrapping(number)
        if scale is not None:
            raise CommandFailed(f"The value at {path.text} is a {TYPE_NAMES[type(tag)]}, which cannot be scaled")
        return len(_utf16(tag)) // 2 if type(tag) is str and not tag.isascii() else len(tag)

    return run


def _changed(source: Source, holder: Holder, count: int) -> int:
    if not count:
        raise NothingToDo(f"Nothing changed in {holder.name}")
    if source.feedback is not None:
        kind, whose = holder.subject()
        source.tell(f"Changed {holder.name}", f"data.{kind}.modified", *whose)
    return int(count)


@command(f"data merge {_TARGET} <nbt>")
def merge_data(
    sim: Simulation,
    nbt: Compound,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
) -> Action:
    fixed, target = data_place(sim, storage, entity, block)
    key, size = next(iter(nbt)) if len(nbt) == 1 else None, size_for_insertion(sim.world.storage, nbt, 0)

    def run(source: Source) -> int:
        holder: Holder = fixed or target(source)
        return _changed(source, holder, holder.change(key, merge_into, nbt, size))

    return run


@command(f"data remove {_TARGET} <path>")
def remove_data(
    sim: Simulation,
    path: Path,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
) -> Action:
    fixed, target = data_place(sim, storage, entity, block)

    def run(source: Source) -> int:
        holder: Holder = fixed or target(source)
        count = holder.remove(path)
        return count if count and source.feedback is None else _changed(source, holder, count)

    return run


def _modify(holder: Holder, path: Path, operation: str, index: int, tags: list[Tag]) -> int:
    if operation == "set":
        return holder.set(path, tags[-1])
    if operation != "merge":
        return holder.insert(path, 0 if operation == "prepend" else index, tags)
    size = sum(size_for_insertion(holder.sim.world.storage, tag, path.depth) for tag in tags)
    for tag in tags:
        if type(tag) is not dict:
            raise CommandFailed(f"Only a compound can be merged, not a {TYPE_NAMES[type(tag)]}")
    return holder.change(path.head, path.merge, reduce(merged, tags), size)


@command(f"data modify {_TARGET} <path> {_OPERATION} value <value>")
def modify_with_value(
    sim: Simulation,
    path: Path,
    operation: str,
    value: Tag,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
    index: int = -1,
) -> Action:
    fixed, target = data_place(sim, storage, entity, block)

    def run(source: Source) -> int:
        holder: Holder = fixed or target(source)
        if operation == "set":
            count = holder.set(path, value)
        elif operation == "append":
            count = holder.append(path, value)
        else:
            count = _modify(holder, path, operation, index, [value])
        return count if count and source.feedback is None else _changed(source, holder, count)

    return run


@command(f"data modify {_TARGET} <path> {_OPERATION} way=(from|string) {_SOURCE}")
def modify_from_data(
    sim: Simulation,
    path: Path,
    operation: str,
    way: str,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
    index: int = -1,
    from_storage: str | None = None,
    from_entity: EntityQuery | None = None,
    from_block: BlockPosition | None = None,
    from_path: Path | None = None,
    start: int = 0,
    end: int | None = None,
) -> Action:
    fixed, target = data_place(sim, storage, entity, block)
    from_fixed, origin = data_place(sim, from_storage, from_entity, from_block)

    if from_path is None or from_path.last is None:

        def from_any(source: Source) -> int:
            holder, giver = fixed or target(source), from_fixed or origin(source)
            tags = [giver.read()] if from_path is None else giver.find(from_path) or from_path.not_found()
            if way == "string":
                tags = [_cut(sim, tag, start, end) for tag in tags]
            return _changed(source, holder, _modify(holder, path, operation, index, tags))

        return from_any

    def from_one(source: Source) -> int:
        holder: Holder = fixed or target(source)
        if (tag := (from_fixed or origin(source)).get(from_path)) is None:
            from_path.not_found()
        if way == "string":
            tag = _cut(sim, tag, start, end)
        if operation == "set":
            count = holder.set(path, tag)
        elif operation == "append":
            count = holder.append(path, tag)
        else:
            count = _modify(holder, path, operation, index, [tag])
        return count if count and source.feedback is None else _changed(source, holder, count)

    return from_one


@command(f"data modify {_TARGET} <path> {_OPERATION} compute ...")
def modify_with_computed(
    sim: Simulation,
    stage: Stage,
    path: Path,
    operation: str,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
    index: int = -1,
) -> Action:
    from serve_engine.commands.compute import computed

    target, compute = data_target(sim, storage, entity, block), computed(sim, stage)

    def run(source: Source) -> int:
        holder = target(source)
        return _changed(source, holder, _modify(holder, path, operation, index, [compute(source)]))

    return run


def _cut(sim: Simulation, tag: Tag, start: int, end: int | None) -> str:
    if type(tag) is not str:
        if isinstance(tag, (dict, list)):
            raise CommandFailed(f"A {TYPE_NAMES[type(tag)]} cannot be read as a string")
        tag = to_snbt(tag, sim.game)
    text: str = tag
    units = None if text.isascii() else _utf16(text)
    length = len(text) if units is None else len(units) // 2
    first = start + length if start < 0 else start
    last = length if end is None else end + length if end < 0 else end
    if not 0 <= first <= last <= length:
        raise CommandFailed(f"Cannot cut from {first} to {last} in a string of length {length}")
    if units is None or length == len(text):
        return text[first:last]
    return units[2 * first : 2 * last].decode("utf-16-le", "surrogatepass")


@condition(f"data {_TARGET} <path>")
def if_data(
    sim: Simulation,
    path: Path,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
) -> Test:
    fixed, target = data_place(sim, storage, entity, block)
    if path.depth == 1 and (pattern := path.root_pattern) is not None:
        return lambda source: 1 if (fixed or target(source)).matches(pattern) else 0
    if path.last is None:
        return lambda source: len((fixed or target(source)).find(path))
    return lambda source: 0 if (fixed or target(source)).get(path) is None else 1


@store(f"{_TARGET} <path> kind=* <scale>")
def store_data(
    sim: Simulation,
    path: Path,
    kind: str,
    scale: float,
    storage: str | None = None,
    entity: EntityQuery | None = None,
    block: BlockPosition | None = None,
) -> Callable[[Source], Callable[[int], None]]:
    fixed, target = data_place(sim, storage, entity, block)
    cast, is_as_it_is = _CASTS[kind], kind == "int" and scale == 1

    def writer(holder: Holder) -> Callable[[int], None]:
        def write(value: int) -> None:
            try:
                holder.set(path, +value if is_as_it_is and INT_MIN <= value <= INT_MAX else cast(value * scale))
            except CommandFailed as failure:  # The game drops this in silence; the command itself still counts.
                sim.runner.report(CommandFailed(f"Nothing was stored: {failure}"))

        return write

    if not fixed:
        return lambda source: writer(target(source))
    write = writer(fixed)
    return lambda source: write
