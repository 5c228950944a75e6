"""The `data` command, `execute if data`, and storing into NBT."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from math import floor, inf

from msgspec import Struct

from mcf_lang.game import Game
from mcf_lang.nbt import CONTAINERS, TYPE_NAMES, Byte, Compound, Float, Long, Short, Tag, f32, matches, to_snbt, wrap
from mcf_lang.syntax import Stage
from mcf_lang.wording import with_article
from serve_engine.commands.registry import Action, Test, command, condition, store
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.interpreter.parts import Found, Part
from serve_engine.rules.coordinates import BlockPosition
from serve_engine.rules.core.java_numbers import INT_MAX, INT_MIN, floor_int, floor_int_wrapping, to_int, to_long
from serve_engine.rules.core.messages import Approximate, BlockFeedback
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import DataTarget, Holder, data_target
from serve_engine.rules.nbt.containers import merged
from serve_engine.rules.nbt.paths import Path, merge_into, size_for_insertion
from serve_engine.rules.selectors import EntityQuery
from serve_engine.rules.storage_paths import Getter, StoragePath, getter, storage_path

_TARGET = "(storage <storage>|entity <entity>|block <block>)"
_SOURCE = "(storage <from_storage>|entity <from_entity>|block <from_block>) [<from_path> [<start> [<end>]]]"
_OPERATION = "(operation=(set|append|prepend|merge)|operation=(insert) <index>)"
_MAX_SHOWN_SIZE = 10_000

_Writer = Callable[..., int]
_WRITERS: dict[str, _Writer] = {"set": StoragePath.set_value, "append": StoragePath.append_value}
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
    text = to_snbt(tag, sim.game) if size <= _MAX_SHOWN_SIZE else f"One {TYPE_NAMES[type(tag)]} of {size:,} values"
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
    if path is None:
        return partial(_get_all, data_target(sim, storage, entity, block))
    get = getter(sim, storage, entity, block, path)

    def run(source: Source) -> int:
        if source.feedback is not None:
            holder = data_target(sim, storage, entity, block)(source)
            if (tag := path.at_most_one(holder.find(path))) is not None:
                _show(sim, source, tag, holder if scale is None else None)
        elif type(tag := get(source)) is int and scale is None:
            return tag
        if tag is None:
            return _not_found(sim, path)
        if isinstance(tag, (int, float)):
            number = tag if scale is None else tag * scale
            if INT_MIN <= number <= INT_MAX:
                return floor(number)
            return floor_int(number) if sim.game.at_least("26.1") else floor_int_wrapping(number)
        if scale is not None:
            raise CommandFailed(
                f"The value at {path.text} is {with_article(TYPE_NAMES[type(tag)])}, which cannot be scaled"
            )
        return len(_utf16(tag)) // 2 if type(tag) is str and not tag.isascii() else len(tag)

    return run


def _get_all(target: DataTarget, source: Source) -> int:
    holder = target(source)
    root = holder.read()
    if source.feedback is not None:
        _show(holder.sim, source, root, holder)
    return 1


def _not_found(sim: Simulation, path: Path) -> int:
    """Packs often read what may not be there, and let the command fail."""
    return sim.runner.fails_again(is_routine=False) or path.not_found()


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
    target = data_target(sim, storage, entity, block)
    key, size = next(iter(nbt)) if len(nbt) == 1 else None, size_for_insertion(sim.world.storage, nbt, 0)

    def run(source: Source) -> int:
        holder = target(source)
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
    if place := storage_path(sim, storage, path):
        return lambda source: (
            1 if (n := place.remove_value()) and source.feedback is None else _changed(source, place, n)
        )
    target = data_target(sim, storage, entity, block)
    return lambda source: _changed(source, holder := target(source), holder.remove(path))


def _modify(holder: Holder, path: Path, operation: str, index: int, tags: list[Tag]) -> int:
    if operation == "set":
        return holder.set(path, tags[-1])
    if operation != "merge":
        return holder.insert(path, 0 if operation == "prepend" else index, tags)
    size = sum(size_for_insertion(holder.sim.world.storage, tag, path.depth) for tag in tags)
    for tag in tags:
        if type(tag) is not dict:
            raise CommandFailed(f"Only a compound can be merged, not {with_article(TYPE_NAMES[type(tag)])}")
    return holder.change(path.head, path.merge, reduce(merged, tags), size)


def _modifying(
    target: DataTarget,
    path: Path,
    operation: str,
    index: int,
    find: Callable[[Source], list[Tag]],
    from_path: Path | None = None,
    place: StoragePath | None = None,
) -> Action:
    def run(source: Source) -> int:
        holder, tags = place or target(source), find(source)
        if from_path and not tags:
            return _not_found(holder.sim, from_path)
        if place and len(tags) == 1:
            count = _WRITERS[operation](place, tags[0])
        else:
            count = _modify(holder, path, operation, index, tags)
        return count if count and source.feedback is None else _changed(source, holder, count)

    return run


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
    if operation in _WRITERS and (place := storage_path(sim, storage, path)):
        return _writing(place, _WRITERS[operation], value)
    return _modifying(data_target(sim, storage, entity, block), path, operation, index, lambda source: [value])


def _writing(place: StoragePath, write: _Writer, value: Tag) -> Action:
    size = size_for_insertion(place.storage, value, place.path.depth) if type(value) in CONTAINERS else 0

    def run(source: Source) -> int:
        return 1 if (count := write(place, value, size)) and source.feedback is None else _changed(source, place, count)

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
    cut = _Cut.of(sim, start, end) if way == "string" else None
    place = storage_path(sim, storage, path) if operation in _WRITERS else None
    if place and from_path and from_path.last is not None:
        get = getter(sim, from_storage, from_entity, from_block, from_path)
        return _copying(place, _WRITERS[operation], get, from_path, cut)
    find = partial(_found, data_target(sim, from_storage, from_entity, from_block), from_path, cut)
    return _modifying(data_target(sim, storage, entity, block), path, operation, index, find, from_path, place)


def _found(origin: DataTarget, path: Path | None, cut: _Cut | None, source: Source) -> list[Tag]:
    giver = origin(source)
    tags = [giver.read()] if path is None else giver.find(path)
    return list(map(cut.apply, tags)) if cut else tags


def _copying(place: StoragePath, write: _Writer, get: Getter, from_path: Path, cut: _Cut | None) -> Action:
    def run(source: Source) -> int:
        tag = get(source)
        if tag is None:
            return _not_found(place.sim, from_path)
        if cut:
            tag = tag[cut.part] if type(tag) is str and tag.isascii() and len(tag) >= cut.shortest else cut.apply(tag)
        return 1 if (count := write(place, tag)) and source.feedback is None else _changed(source, place, count)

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
    return _modifying(target, path, operation, index, lambda source: [compute(source)])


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
            raise CommandFailed(
                f"Only a string or a number can be read as a string, not {with_article(TYPE_NAMES[type(tag)])}"
            )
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
) -> Test | Part:
    if path.last is not None:
        get = getter(sim, storage, entity, block, path)
        return Part("condition", lambda source: 0 if get(source) is None else 1, shortcut=Found(get))
    if split := path.before_pattern():
        get, wanted = getter(sim, storage, entity, block, split[0]), split[1]
        return lambda source: 1 if matches(wanted, get(source)) else 0
    target = data_target(sim, storage, entity, block)
    if path.depth == 1 and (pattern := path.root_pattern) is not None:
        return lambda source: 1 if target(source).matches(pattern) else 0
    return lambda source: len(target(source).find(path))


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
    if place := storage_path(sim, storage, path):
        write = _storing(sim, place.set_value, kind, scale)
        return lambda source: write
    target = data_target(sim, storage, entity, block)
    return lambda source: _storing(sim, partial(target(source).set, path), kind, scale)


def _storing(sim: Simulation, put: Callable[[Tag], int], kind: str, scale: float) -> Callable[[int], None]:
    cast, is_as_it_is = _CASTS[kind], kind == "int" and scale == 1

    def write(value: int) -> None:
        try:
            put(+value if is_as_it_is and -2147483648 <= value <= 2147483647 else cast(value * scale))
        except CommandFailed as failure:  # The game drops this in silence; the command itself still counts.
            sim.runner.report(CommandFailed(f"Nothing was stored: {failure}"))

    return write
