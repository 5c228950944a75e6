"""What a run changed, as a compact table."""

import json
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby
from typing import Any

from datapack_sandbox_kernel.views.colours import short_id, short_name, snbt
from datapack_sandbox_kernel.views.document import Block, Line, Span, dim, left_out, line, table
from mcf_lang.nbt import to_nbt_path
from mcf_lang.wording import counted
from serve_client.protocol import Activity, Diff, Tally

MAX_ROWS = 30
_MAX_LISTED = 6
_MAX_KINDS = 4
_MAX_VALUE = 160
# The summary has the clock, and the others repeat what is shown elsewhere.
_NOT_NEWS = ("gameTime", "dayTime", "outputs", "objectiveDetails", "screens")
_NAMED_THINGS = ("objectives", "teams", "bossbars", "players", "scheduled", "forcedChunks")
_VECTORS = (("x", "y", "z"), ("yaw", "pitch"))
_VECTOR_OF: dict[tuple[str, ...], tuple[str, ...]] = {(axis,): vector for vector in _VECTORS for axis in vector}
_SCORE_DETAILS = {"displayName": "display name", "numberFormat": "number format"}
_KIND_STYLES = {"added": "good", "removed": "bad"}

Row = tuple[Line, Line]
Change = tuple[list[str], Diff]

_ONLY_COUNTED: Row = line(), line()
"""Stands for a row too far down to be shown. Wording a thousand of them would keep the reader waiting."""


def diff_table(run: Activity) -> list[Block]:
    groups: dict[str, list[Change]] = {}
    for diff in run.snapshot_diffs:
        root, *keys = (key.replace("~1", "/").replace("~0", "~") for key in diff.path[1:].split("/"))
        if root not in _NOT_NEWS:
            groups.setdefault(root, []).append((keys, diff))
    summed = {tally.part: [_tally_row(tally)] for tally in run.tallies}
    rows = {root: summed.get(root) or list(_ROWS.get(root, _other_rows)(root, own)) for root, own in groups.items()}
    # Every kind gets its share, so that a thousand scores do not hide the one block.
    share = MAX_ROWS if sum(map(len, rows.values())) <= MAX_ROWS else max(3, MAX_ROWS // len(rows))
    shown = [(dim(_LABELS.get(root, root)), *row) for root, some in rows.items() for row in some[:share]]
    hidden = sum(map(len, rows.values())) - len(shown) + run.dropped.diffs
    return [*([table(shown, style="diff")] if shown else []), *left_out(hidden, "change")]


def _value(value: Any, typed: str | None = None) -> list[Span]:
    if value is None and typed is None:
        return [dim("unset")]
    return snbt(json.dumps(value, ensure_ascii=False) if typed is None else typed, _MAX_VALUE)


def _arrow(before: Sequence[Span], after: Sequence[Span]) -> Line:
    return line(*before, dim(" → " if before else "→ "), *after)


def _change(diff: Diff) -> Line:
    return _arrow(_value(diff.before, diff.before_snbt), _value(diff.after, diff.after_snbt))


def _whole(diff: Diff) -> Any:
    return diff.before if diff.kind == "removed" else diff.after


def _tally(counts: Mapping[str, int]) -> list[Span]:
    ranked = Counter(counts).most_common()
    if len(ranked) == 1:
        return [Span(short_id(ranked[0][0]))]
    listed = ", ".join(f"{number:,} {short_id(name)}" for name, number in ranked[:_MAX_KINDS])
    others = sum(number for _, number in ranked[_MAX_KINDS:])
    return [Span(listed), dim(f" and {others:,} more" if others else "")]


def _score_rows(root: str, changes: list[Change]) -> Iterator[Row]:
    for number, ((objective, *holder), diff) in enumerate(changes):
        if holder:
            shown = number < MAX_ROWS
            yield (line(*_named(holder[0], diff), f" {objective}"), _change(diff)) if shown else _ONLY_COUNTED
            continue
        before, after = diff.before or {}, diff.after or {}  # A whole objective came or went.
        for name in {**before, **after}:
            yield line(f"{short_name(name)} {objective}"), _arrow(_value(before.get(name)), _value(after.get(name)))


def _score_detail_rows(root: str, changes: list[Change]) -> Iterator[Row]:
    for (score, *keys), diff in changes:
        objective, _, holder = score.partition(",")
        before, after = ({keys[0]: it} if keys else it or {} for it in (diff.before, diff.after))
        for key in {**before, **after}:
            name, old, new = f"{short_name(holder)} {objective}", before.get(key), after.get(key)
            if key != "enabled":
                yield line(f"{name} {_SCORE_DETAILS.get(key, key)}"), _arrow(_value(old), _value(new))
            elif bool(old) != bool(new):
                yield line(name), line("trigger enabled" if new else "trigger disabled")


def _data_path(keys: Sequence[str], diff: Diff) -> str:
    return diff.nbt_path or to_nbt_path(int(key) if key.isdecimal() else key for key in keys)


def _other_rows(root: str, changes: list[Change]) -> Iterator[Row]:
    for keys, diff in changes[:MAX_ROWS]:
        is_whole = len(keys) == 1 and diff.kind != "changed" and root in _NAMED_THINGS
        change = line(Span(diff.kind, _KIND_STYLES[diff.kind])) if is_whole else _change(diff)
        if is_whole and root == "scheduled" and isinstance(entry := _whole(diff), dict):
            keys = [f"{entry.get('function')} for tick {entry.get('dueTick')}"]
        if is_whole and root == "forcedChunks":
            keys = [short_id(keys[0]).replace(",", " ")]
        yield line(" ".join([*keys[:1], _data_path(keys[1:], diff)]).strip()), change
    yield from [_ONLY_COUNTED] * (len(changes) - MAX_ROWS)


def _block_name(block: Any) -> str:
    if isinstance(block, dict):
        properties = ",".join(f"{name}={value}" for name, value in block.get("properties", {}).items())
        block = f"{block.get('id')}[{properties}]" if properties else block.get("id")
    return short_id(str(block or "air"))


def _block_rows(root: str, changes: list[Change]) -> Iterator[Row]:
    single = [(keys, diff) for keys, diff in changes if diff.count is None]
    for (dimension, *_), diff in changes:
        if diff.count is not None:
            yield line(counted(diff.count, "block"), _dimension(dimension)), _arrow([], _tally(diff.after or {}))
    names = Counter(_block_name(diff.after).partition("[")[0] for keys, diff in single if len(keys) == 2)
    if names.total() > _MAX_LISTED:
        yield line(counted(names.total(), "block")), _arrow([], _tally(names))
        single = [(keys, diff) for keys, diff in single if len(keys) > 2]
    for (dimension, position, *keys), diff in single:
        where = line(position.replace(",", " "), _dimension(dimension), f" {_data_path(keys, diff)}".rstrip())
        before, after = _block_name(diff.before), _block_name(diff.after)
        yield where, _change(diff) if keys or before == after else _arrow([Span(before)], [Span(after)])


def _dimension(id: str) -> Span:
    return dim("" if id == "minecraft:overworld" else f" in {short_id(id)}")


def _entity_name(entity: Any) -> str:
    return short_id(str(entity.get("type", "entity"))) if isinstance(entity, dict) else "entity"


def _entity_rows(root: str, changes: list[Change]) -> Iterator[Row]:
    for kind, style in _KIND_STYLES.items():
        whole = [(keys[0], _whole(diff)) for keys, diff in changes if len(keys) == 1 and diff.kind == kind]
        if len(whole) > _MAX_LISTED:
            kinds = _tally(Counter(_entity_name(entity) for _, entity in whole))
            yield line(counted(len(whole), "entity")), line(Span(f"{kind}: ", style), *kinds)
            continue
        for uuid, entity in whole:
            if isinstance(entity, dict) and "name" in entity:
                name, what = line(entity["name"]), "joined" if kind == "added" else "left"
            else:
                name, what = line(f"{_entity_name(entity)} ", dim(short_name(uuid))), kind
            yield name, line(Span(what, style), dim(_position(entity)))
    by_entity = groupby((change for change in changes if len(change[0]) > 1), lambda change: change[0][0])
    for number, (uuid, own) in enumerate(by_entity):
        fields = {tuple(keys[1:]): diff for keys, diff in own}
        if number < MAX_ROWS:
            yield from _changed_entity_rows(uuid, fields)
        else:
            yield from [_ONLY_COUNTED] * len({_VECTOR_OF.get(keys, keys) for keys in fields})


def _changed_entity_rows(uuid: str, fields: dict[tuple[str, ...], Diff]) -> Iterator[Row]:
    name = _named(uuid, next(iter(fields.values())))
    for vector in _VECTORS:
        if moved := {axis: fields.pop((axis,)) for axis in vector if (axis,) in fields}:
            before, after = _numbers(d.before for d in moved.values()), _numbers(d.after for d in moved.values())
            yield line(*name, f" {' '.join(moved)}"), _arrow(snbt(before), snbt(after))
    for keys, diff in fields.items():
        yield line(*name, f" {_data_path(keys, diff)}"), _change(diff)


def _named(holder: str, diff: Diff) -> list[Span]:
    if diff.subject is None:
        return [Span(short_name(holder))]
    return [Span(short_id(diff.subject)), dim(f" {short_name(holder)}" if ":" in diff.subject else "")]


def _numbers(values: Iterable[Any]) -> str:
    return " ".join(f"{round(value, 3):.12g}" if isinstance(value, int | float) else str(value) for value in values)


def _position(thing: Any) -> str:
    if isinstance(thing, dict) and all(axis in thing for axis in "xyz"):
        return " at " + _numbers(thing[axis] for axis in "xyz")
    return ""


def _tally_row(tally: Tally) -> Row:
    if tally.added:
        return line(f"{tally.gained:,} added"), _arrow([], _tally(tally.added))
    more = "more" if tally.gained > 0 else "fewer"
    return line(), line(f"{abs(tally.gained):,} {more}" if tally.gained else "changed")


_ROWS = {"scores": _score_rows, "scoreDetails": _score_detail_rows, "blocks": _block_rows, "entities": _entity_rows}
_LABELS = {
    "scores": "score",
    "scoreDetails": "score",
    "objectives": "objective",
    "blocks": "block",
    "entities": "entity",
    "players": "player",
    "teams": "team",
    "bossbars": "bossbar",
    "teamMembers": "team of",
    "scoreboardDisplays": "display",
    "gamerules": "game rule",
    "forcedChunks": "forced chunk",
}
