"""From 1.21.9 on, the chunk that the load and tick functions run in is loaded only if something holds it."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress

from mcf_lang.game.ids import namespaced
from mcf_lang.upgrade.files import File
from mcf_lang.upgrade.step import ADDED_NAMESPACE, Added, Remark
from mcf_lang.upgrade.values import UnreadableError, read_whole, write

KEEPER = Added("function", f"{ADDED_NAMESPACE}:keep_spawn_loaded", "forceload add ~ ~\n")
LOAD_TAG = Added("tags/function", "minecraft:load", '{"values": []}\n')
KEPT = Remark(
    "1.21.9",
    f"This runs at the world's spawn, which no longer stays loaded, so '{KEEPER.id}' now holds that chunk",
    "On a world's first start it may not be ready yet: wait for 'if loaded'.",
    False,
)

_MOVES = re.compile(r"execute (?:.* )?(?:at|in|positioned) ").match
_CALL = re.compile(r"(?:^|run |(?:schedule|if|unless) )function (#?[\w.:/-]+)").finditer
_BUILDS_HERE = re.compile(
    r"(?:^|run )(?:summon \S+(?: ~|$)|(?:setblock|fill) ~)|^execute (?:.* )?summon \S+ run "
).search


def _members(tag: File) -> list[str]:
    with suppress(UnreadableError, KeyError, TypeError):
        return [str(each["id"] if isinstance(each, dict) else each) for each in read_whole(tag.text)["values"]]
    return []


def lines_at_spawn(files: Sequence[File]) -> Iterator[tuple[File, int]]:
    """Those that summon or build at the place where the game starts a function."""
    by_id: dict[str, list[File]] = defaultdict(list)
    for file in files:
        if file.kind in ("function", LOAD_TAG.kind):
            by_id["#" * (file.kind != "function") + file.id].append(file)
    waiting = ["#minecraft:load", "#minecraft:tick"]
    while waiting:
        id = waiting.pop()
        for file in by_id.pop("#" * id.startswith("#") + namespaced(id.lstrip("#")), ()):
            waiting += () if file.function else _members(file)
            for line in file.function.lines if file.function else ():
                if not _MOVES(line.text):
                    waiting += (call[1] for call in _CALL(line.text))
                    if _BUILDS_HERE(line.text):
                        yield file, line.number


def call_keeper_first(tag: File) -> None:
    with suppress(UnreadableError, KeyError, TypeError, AttributeError):  # The lint of the result reports such a tag.
        value = read_whole(tag.text)
        value["values"].insert(0, KEEPER.id)
        tag.text = tag.text.replace(tag.text.strip(), write(value))
