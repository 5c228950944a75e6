"""Whether a place in a storage holds strings or numbers, going by every line that writes to it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import lru_cache

from mcf_lang.game.ids import namespaced
from mcf_lang.nbt.snbt import QUOTED
from mcf_lang.upgrade.converters import is_number
from mcf_lang.upgrade.paths import path_keys
from mcf_lang.upgrade.step import Step
from mcf_lang.upgrade.storages import Keys, Place
from mcf_lang.upgrade.values import UnreadableError, Value, Word, read_whole

_PATH = rf"""(?:{QUOTED}|\{{[^{{}}]*\}}|[^\s"'{{])+"""
_STORE = re.compile(rf"\bstore \w+ storage (\S+) ({_PATH})").finditer
_WRITE = re.compile(
    r"(?:^\$?|run )data (?:merge storage (?P<merged>\S+) (?P<whole>.*)|modify storage (?P<id>\S+) "
    rf"(?:(?P<path>{_PATH}) (?P<operation>set|merge|append|prepend|insert \S+) (?P<how>\w+) (?P<rest>.*))?)"
).search
_INTERPRETED = re.compile(r"""\{[^{}]*\binterpret["']?\s*:\s*"?true[^{}]*\}""").findall


class StoredValues:
    def __init__(self, lines: Iterable[str]) -> None:
        # By storage and path: "string", "number", a place that is copied there, or "" for what is not known.
        self._writes: dict[object, dict[Keys, set[str | Place]]] = defaultdict(lambda: defaultdict(set))
        for line in lines:
            if " storage " in line:
                for store in _STORE(line):
                    self._record(store[1], store[2], (), "number")
                if write := _WRITE(line):
                    self._read(write)

    def _read(self, write: re.Match[str]) -> None:
        id, path, rest = write["merged"] or write["id"], write["path"] or "", write["whole"] or write["rest"] or ""
        element = (0,) * (write["operation"] not in (None, "set", "merge"))
        source = rest.split(" ", 2)
        try:
            if write["whole"] or write["how"] == "value":
                for keys, kind in _leaves(read_whole(rest)):
                    self._record(id, path, element + keys, kind)
            elif write["how"] == "from" and source[0] == "storage" and "$(" not in rest:
                self._record(id, path, element, Place(namespaced(source[1]), path_keys("".join(source[2:]))))
            else:
                self._record(id, path, element, "string" if write["how"] == "string" else "")
        except UnreadableError:
            self._record(id, path, element, "")

    def _record(self, id: str, path: str, rest: Keys, what: str | Place) -> None:
        try:
            keys = path_keys(path) + rest
        except UnreadableError:
            keys, what = (), ""
        if (built := next((depth for depth, key in enumerate(keys) if "$(" in str(key)), None)) is not None:
            keys, what = keys[:built], ""
        self._writes[namespaced(id)][keys].add(what)

    def kind(self, place: Place) -> str:
        """Either "string" or "number", if the place gets no other kind."""
        kinds, seen, waiting = set(), {place}, [place]
        while waiting:
            root, keys = waiting.pop()
            for depth in range(len(keys) + 1):
                for what in self._writes[root].get(keys[:depth], ()):
                    if isinstance(what, str):
                        kinds |= {what} if depth == len(keys) or not what else set()
                    elif (source := Place(what.root, what.keys + keys[depth:])) not in seen:
                        seen.add(source)
                        waiting.append(source)
            if "" in kinds or len(seen) > 200:  # Data that is copied out of a part of itself has no end.
                return ""
        return kinds.pop() if kinds in ({"string"}, {"number"}) else ""


def _leaves(value: Value, keys: Keys = ()) -> Iterator[tuple[Keys, str]]:
    if isinstance(value, Word):
        yield keys, "string" if value.quote else "" if "$(" in value else "number" if is_number(value) else "string"
        return
    yield keys, "collection"
    for key, part in value.items() if isinstance(value, dict) else ((0, part) for part in value):
        yield from _leaves(part, (*keys, key))


@lru_cache(maxsize=1)
def stored_values(step: Step) -> StoredValues:
    return StoredValues(step.lines)


def interpreted_strings(texts: Iterable[str], step: Step) -> Iterator[Place]:
    """The places that some text reads with 'interpret', and that the pack fills with strings. These are JSON."""
    objects = {found for text in texts if "interpret" in text for found in _INTERPRETED(text.replace("\\", ""))}
    for found in sorted(objects):
        with suppress(UnreadableError, KeyError, TypeError, AttributeError):
            component = read_whole(found)
            place = Place(namespaced(str(component["storage"])), path_keys(component["nbt"]))
            if stored_values(step).kind(place) == "string":
                yield place
