"""The `data` command, `execute if data`, and storing into NBT."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from math import floor, inf

from msgspec import Struct

from mcf_lang.game import Game
from mcf_lang.nbt import TYPE_NAMES, Byte, Compound, Float, Long, Short, Tag, f32, matches, to_snbt, wrap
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
from serve_engine.rules.storage_paths import Getter, Writer, getter, remover, writer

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
    if path is None:

        def get_all(source: Source) -> int:
            holder: Holder = fixed or target(source)
            root = holder.read()
            if source.feedback is not None:
                _show(sim, source, root, holder)
            return 1

        return get_all
    get = getter(fixed, target, path)

    def run(source: Source) -> int:
        if source.feedback is not None:
            holder: Holder = fixed or target(source)
            if (tag := path.at_most_one(holder.find(path))) is not None:
                _show(sim, source, tag, holder if scale is None else None)
        elif type(tag := get(source)) is int and scale is None:
            return tag
        if tag is None:
            path.not_found()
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
        if quietly := holder.sim.runner.fails_again():
            return quietly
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
    if remove := remover(fixed, path):
        return lambda source: 1 if (count := remove()) and source.feedback is None else _changed(source, fixed, count)
    return lambda source: _changed(source, holder := fixed or target(source), holder.remove(path))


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
    if write := writer(fixed, path, operation):
        return lambda source: (
            1 if (count := write(value)) and source.feedback is None else _changed(source, fixed, count)
        )

    def run(source: Source) -> int:
        holder: Holder = fixed or target(source)
        return _changed(source, holder, _modify(holder, path, operation, index, [value]))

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
    write, cut = writer(fixed, path, operation), _Cut.of(sim, start, end) if way == "string" else None
    if write and from_path and from_path.last is not None:
        return _copying(getter(from_fixed, origin, from_path), from_path, cut, write, fixed)

    def run(source: Source) -> int:
        holder, giver = fixed or target(source), from_fixed or origin(source)
        tags = [giver.read()] if from_path is None else giver.find(from_path) or from_path.not_found()
        if cut:
            tags = list(map(cut.apply, tags))
        count = write(tags[0]) if write and len(tags) == 1 else _modify(holder, path, operation, index, tags)
        return count if count and source.feedback is None else _changed(source, holder, count)

    return run


def _copying(get: Getter, from_path: Path, cut: _Cut | None, write: Writer, holder: Holder) -> Action:
    def run(source: Source) -> int:
        tag = get(source)
        if tag is None:
            from_path.not_found()
        if cut:
            tag = tag[cut.part] if type(tag) is str and tag.isascii() and len(tag) >= cut.shortest else cut.apply(tag)
        return 1 if (count := write(tag)) and source.feedback is None else _changed(source, holder, count)

    return run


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


class _Cut(Struct, frozen=True, gc=False):
    """The range of `data modify ... string`."""

    game: Game
    part: slice
    shortest: float
    """It lies within any string of this length or more."""

    @staticmethod
    def of(sim: Simulation, start: int, end: int | None) -> _Cut:
        shortest = inf
        if end is None:
            shortest = abs(start)
        elif end < 0 <= start:
            shortest = start - end
        elif start <= end and (start < 0) == (end < 0):
            shortest = max(-start, end)
        return _Cut(sim.game, slice(start, end), shortest)

    def apply(self, tag: Tag) -> str:
        if isinstance(tag, (dict, list)):
            raise CommandFailed(f"A {TYPE_NAMES[type(tag)]} cannot be read as a string")
        text: str = tag if type(tag) is str else to_snbt(tag, self.game)
        units = None if text.isascii() else _utf16(text)
        length, start, end = len(text) if units is None else len(units) // 2, self.part.start, self.part.stop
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
    if split := path.before_pattern():
        get_matched, wanted = getter(fixed, target, split[0]), split[1]
        return lambda source: 1 if matches(wanted, get_matched(source)) else 0
    if path.last is None:
        return lambda source: len((fixed or target(source)).find(path))
    get = getter(fixed, target, path)
    return lambda source: 0 if get(source) is None else 1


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

    def storing(put: Writer) -> Callable[[int], None]:
        def write(value: int) -> None:
            try:
                put(+value if is_as_it_is and -2147483648 <= value <= 2147483647 else cast(value * scale))
            except CommandFailed as failure:  # The game drops this in silence; the command itself still counts.
                sim.runner.report(CommandFailed(f"Nothing was stored: {failure}"))

        return write

    if not fixed:
        return lambda source: storing(partial(target(source).set, path))
    write = storing(writer(fixed, path, "set") or partial(fixed.set, path))
    return lambda source: write
