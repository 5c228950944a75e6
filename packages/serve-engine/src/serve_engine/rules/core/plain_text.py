"""A resolved text component as runs of styled text."""

import re
from collections.abc import Callable, Iterator
from itertools import repeat

from mcf_lang.formatting_codes import SIGN
from mcf_lang.nbt import Compound, Tag
from serve_client.protocol import Segment
from serve_engine.rules.core.vanilla_names import vanilla_name

_FLAGS = ("bold", "italic", "underlined", "strikethrough", "obfuscated")
_KINDS = ("text", "translate", "keybind", "score", "selector", "nbt", "sprite", "player")
_PLACEHOLDER = re.compile(r"%(?:(\d{1,9})\$)?(s|%)")
MAX_LENGTH = 2_000_000
"""In characters, where each part counts for ten more. A translation can repeat its arguments, and they theirs."""
_PART_LENGTH = 10

_Style = tuple[Tag, ...]


def content_kind(component: Compound) -> str | None:
    declared = component.get("type")
    if declared and declared in _KINDS and declared in component:
        return str(declared)
    for kind in _KINDS:
        if kind in component:
            return kind
    return None


def flatten(tag: Tag) -> list[Segment]:
    """Runs of one style are joined, but not after a `§` code, which reaches only to the end of its own run."""
    groups: list[tuple[list[str], _Style]] = []
    for text, style in _runs(tag, (None, *[False] * len(_FLAGS)), _styled):
        if text and groups and groups[-1][1] == style and SIGN not in groups[-1][0][-1]:
            groups[-1][0].append(text)
        elif text:
            groups.append(([text], style))
    return [Segment("".join(texts), *style) for texts, style in groups]


def plain(tag: Tag) -> str:
    return tag if tag.__class__ is str else "".join([text for text, _ in _runs(tag, (), lambda _, style: style)])


def inherited_runs(tag: Tag, key: str) -> list[tuple[str, Tag | None]]:
    """Each run of text, with the value of a style key that it has or inherits."""
    return [(text, style[0]) for text, style in _runs(tag, (None,), lambda it, old: (it.get(key, old[0]),)) if text]


def _styled(tag: Compound, style: _Style) -> _Style:
    color, flags = tag.get("color"), style[1:]
    if not tag.keys().isdisjoint(_FLAGS):
        flags = tuple([bool(tag.get(flag, inherited)) for flag, inherited in zip(_FLAGS, flags, strict=True)])
    return color if isinstance(color, str) else style[0], *flags


def _runs(tag: Tag, style: _Style, restyle: Callable[[Compound, _Style], _Style]) -> Iterator[tuple[str, _Style]]:
    pending, room = [(tag, style)], MAX_LENGTH
    while pending and room > 0:
        tag, style = pending.pop()
        if not isinstance(tag, (dict, list)):
            room -= len(text := str(tag))
            yield text, style
            continue
        first = tag  # The elements of a list take the style of its first.
        while isinstance(first, list) and first:
            first = first[0]
        style = restyle(first, style) if isinstance(first, dict) else style
        parts = tag if isinstance(tag, list) else _parts(tag)
        room -= _PART_LENGTH * len(parts)
        pending += zip(reversed(parts[: MAX_LENGTH // _PART_LENGTH]), repeat(style))
    if pending:
        yield "... (the rest of this text is left out)", style


def _parts(tag: Compound) -> list[Tag]:
    kind, extra = content_kind(tag), tag.get("extra", [])
    own: list[Tag] = []
    if kind == "translate":
        own = _translated(tag)
    elif kind in ("text", "keybind"):
        own = [str(tag[kind])]
    elif kind in ("sprite", "player"):
        own = [f"[{tag[kind] if isinstance(tag[kind], str) else kind}]"]
    return [*own, *extra] if isinstance(extra, list) else [*own, extra]


def _translated(tag: Compound) -> list[Tag]:
    """We have no language file. A vanilla name is made from its id, and any other key stands for itself."""
    template = vanilla_name(str(tag["translate"])) or str(tag.get("fallback", tag["translate"]))
    if "%" in _PLACEHOLDER.sub("", template):  # The game gives up on the whole template.
        return [template]
    arguments = tag["with"] if isinstance(tag.get("with"), list) else []
    pieces: list[Tag] = []
    position = unnumbered = 0
    for found in _PLACEHOLDER.finditer(template):
        pieces.append(template[position : found.start()])
        position = found.end()
        if found[2] == "%":
            pieces.append("%")
            continue
        index = int(found[1]) - 1 if found[1] else unnumbered
        unnumbered += not found[1]
        if not 0 <= index < len(arguments):
            pieces, position = [], 0
            break
        pieces.append(arguments[index])
    return [*pieces, template[position:]]


def as_compound(tag: Tag) -> Compound:
    if isinstance(tag, list):
        return with_extra(tag[0], tag[1:]) if tag else {"text": ""}
    return tag if isinstance(tag, dict) else {"text": str(tag)}


def with_extra(tag: Tag, more: list[Tag]) -> Compound:
    compound = as_compound(tag)
    return compound | {"extra": [*compound.get("extra", ()), *more]} if more else compound
