"""NBT paths. A path is made into a value that has only its keys, so that the converters of values serve it too."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.schema.cursor import type_under
from mcf_lang.schema.model import Type
from mcf_lang.upgrade.converters import BY_MACRO, Mode, UnsureError
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.values import Arr, Hole, Obj, Style, UnreadableError, Value, Word, read, read_whole, write

_KEY = re.compile(rf"""\.?({QUOTED}|[^ "'\[\].{{}}]+)""").match
_INDEX = re.compile(r"\[([^\]{]*)\]").match
_NEEDS_NO_QUOTES = re.compile(r"[\w+$()-]+").fullmatch
_NO_PLACE = "What this path leads to has no one place in the new form"


class PathStep(NamedTuple):
    key: Word | None  # None for an element, and for the root
    element: str | None = None
    match: str = ""


@lru_cache(maxsize=1 << 14)
def read_path(text: str) -> tuple[PathStep, ...]:
    """The first step is the root."""
    steps, position = [PathStep(None)], 0
    while position < len(text.rstrip(".")):
        if index := _INDEX(text, position):
            steps.append(PathStep(None, index[1]))
            position = index.end()
        elif text[position] in "[{":
            is_element = text[position] == "["
            end = read(text, position + is_element)[1]
            step = PathStep(None, "") if is_element else steps.pop()
            steps.append(step._replace(match=text[position + is_element : end]))
            position = end + is_element
        elif key := _KEY(text, position):
            steps.append(PathStep(Word.of(key[1])))
            position = key.end()
        else:
            raise UnreadableError
    return tuple(steps)


@lru_cache(maxsize=1 << 14)
def path_keys(text: str) -> tuple[str | int, ...]:
    """Any element is 0."""
    return tuple(0 if step.key is None else str(step.key) for step in read_path(text)[1:])


@lru_cache(maxsize=1 << 14)
def type_along(type: Type | None, keys: tuple[str | int, ...]) -> Type | None:
    for key in keys:
        type = type and type_under(type.forms(), key)
    return type


class Moved(NamedTuple):
    text: str
    end: Hole
    """Says how the value at the path's end changed."""
    value: str = ""


def rewrite_path(step: Step, root: Type, text: str, mode: Mode, value: str = "", operation: str = "set") -> Moved:
    """`value` is what `data modify` puts there by `operation`, and is rewritten too."""
    if not value and step.release.passes_over(text):
        end: Hole = Hole.of("")
        end.type = type_along(root, path_keys(text))
        return Moved(text, end)
    try:
        steps = read_path(text)
    except UnreadableError:
        if step.release.touches(root):
            raise UnsureError(BY_MACRO) from None
        return Moved(text, Hole.of(""), value)
    keys = path_keys(text)
    for depth, key in enumerate(keys):
        if "$(" in str(key) and (outer := type_along(root, keys[:depth])) and step.release.touches(outer):
            raise UnsureError("A macro builds this path", "Pass the path in its new form.")
    hole: Hole = Hole.of("")
    leaf = read_whole(steps[-1].match) if steps[-1].match else hole
    skeleton, matches = _skeleton(step, root, steps, keys, leaf)
    outer_parts = [part for _, part in _route(skeleton, leaf) or ()][:-1]
    with step.reading(mode):
        skeleton = _converted(step, skeleton, root, leaf)
    route = _route(skeleton, leaf)
    while route is None and step.is_test and isinstance(leaf, Obj) and outer_parts:
        # The pattern's members went to several places, so the pattern now starts further out.
        leaf = outer_parts.pop()
        if not isinstance(leaf, Obj) or leaf.match:
            raise UnsureError(_NO_PLACE)
        route = _route(skeleton, leaf)
    if route is None or sum(bool(getattr(part, "match", None)) for _, part in route) < sum(map(bool, matches)):
        raise UnsureError(_NO_PLACE)
    if any(len(part) > 1 for _, part in route[:-1]):
        raise UnsureError(_NO_PLACE)
    hole.type = type_along(root, keys)
    spelled = {each.key: each.key.written for each in steps if each.key is not None}
    new_text = "".join(_written(route, leaf, spelled)).removeprefix(".")
    new_value = value and _rewrite_value(step, root, steps, route, value, operation)
    return Moved(text if new_text == text.rstrip(".") else new_text, hole, new_value)


def _converted(step: Step, skeleton: Value, root: Type, leaf: Value) -> Value:
    if isinstance(leaf, Obj):  # a pattern ends the path
        step.mode = "pattern"
    return step.convert(skeleton, root)


def _skeleton(
    step: Step, root: Type, steps: Sequence[PathStep], keys: tuple[str | int, ...], leaf: Value
) -> tuple[Value, list[Obj]]:
    value: Value = leaf
    matches = []
    for depth in range(len(steps) - 1, 0, -1):
        key, index, _ = steps[depth]
        outer: Value = Arr([value]) if key is None else Obj({str(key): value})
        value = outer
        if key is None:
            value.step = index
        if match := steps[depth - 1].match:
            type = type_along(root, keys[: depth - 1])
            is_slot = keys[: depth - 1] == ("Inventory", 0)  # its converter needs to see the slot as it was
            value.match = read_whole(step.text(match, "ItemStack" if is_slot else type, "pattern") if type else match)
            matches.append(value.match)
    return value, matches


Route = list[tuple[str | int | None, Value]]


def _route(value: Value, leaf: Value, key: str | int | None = None) -> Route | None:
    """Each value on the way to the leaf, with the key or index that it has in the one before."""
    if value is leaf:
        return [(key, value)]
    parts = value.items() if isinstance(value, dict) else enumerate(value) if isinstance(value, list) else ()
    for inner, part in parts:
        if rest := _route(part, leaf, inner):
            return [(key, value), *rest]
    return None


def _written(route: Route, leaf: Value, spelled: dict[Word, str]) -> Iterator[str]:
    outer = None
    for key, value in route:
        pattern = value if value is leaf and isinstance(leaf, Obj) else getattr(value, "match", None)
        match = "" if pattern is None else write(pattern)
        if isinstance(key, int):
            index = getattr(outer, "step", None)
            if index is None:
                raise UnsureError(_NO_PLACE)
            yield f"[{match or index}]"
        elif key is None:
            yield match
        else:
            name = spelled.get(key) or (key if _NEEDS_NO_QUOTES(key) else f'"{key}"')  # type: ignore[call-overload]
            yield f".{name}{match}"
        outer = value


def _rewrite_value(step: Step, root: Type, steps: Sequence[PathStep], route: Route, text: str, operation: str) -> str:
    keys = tuple(0 if each.key is None else str(each.key) for each in steps[1:])
    is_added = operation not in ("set", "merge")
    try:
        value = read_whole(text)
    except UnreadableError:
        return step.text(text, type_along(root, keys) or "any")
    if steps[-1].match and isinstance(value, Obj):
        return step.text(text, type_along(root, keys) or "any", "merge" if operation == "merge" else "whole")
    result, _ = _skeleton(step, root, steps, keys, Arr([value]) if is_added else value)
    step.is_set = operation != "merge"
    with step.reading("merge"):
        result = step.convert(result, root)
    step.is_set = False
    for key, _ in route[1:]:
        if (isinstance(result, dict) and list(result) == [key]) or (
            isinstance(result, list) and key == 0 == len(result) - 1
        ):
            result = result[key]  # type: ignore[index]
        else:
            raise UnsureError("The new form of this value does not fit in one place", "Set its parts one by one.")
    if is_added and not (isinstance(result, list) and len(result) == 1):
        raise UnsureError("This list has a new form, to which nothing can be appended", "Set the key, or use 'merge'.")
    return write(result[0] if is_added else result, Style())
