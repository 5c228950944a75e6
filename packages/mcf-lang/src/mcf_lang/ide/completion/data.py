"""Choices inside NBT and NBT paths: from the game's schemas, the live world, and what the packs write to storages."""

from __future__ import annotations

import re
from collections.abc import Iterator
from functools import partial
from itertools import chain, islice

from mcf_lang.ide.completion.choices import Completion, Request
from mcf_lang.ide.completion.typed import boolean_choices, key_choices, string_choices
from mcf_lang.ide.completion.words import names
from mcf_lang.ide.cursor import Reading
from mcf_lang.ide.schema_lookup import place_in_command
from mcf_lang.index.model import Symbol
from mcf_lang.nbt import to_snbt
from mcf_lang.nbt.printing import has_modern_snbt

_BARE_IN_COMPOUND = re.compile(r"[A-Za-z_][\w.+-]*", re.ASCII).fullmatch
_BARE_IN_PATH = re.compile(r"[\w+-]+", re.ASCII).fullmatch
# An exported animation has megabytes of lines for one storage, whose first few show all its keys.
_MOST_STORAGE_LINES = 500
_MOST_STORAGE_CHARACTERS = 80_000
_LONGEST_STORAGE_LINE = 30_000


def data_choices(request: Request) -> Iterator[Completion]:
    workspace, expected, game = request.workspace, request.expected, request.workspace.game
    is_key, typed = expected.kind == "key", request.typed.lstrip("\"'")
    in_path = is_key and request.reading.is_path_step(expected.start)
    text = "" if in_path else request.reading.command.text[: expected.start]
    place = place_in_command(game, expected.scope, expected.path, text, len(text), is_key)
    if not is_key:
        found = string_choices(workspace, place.forms, typed, partial(names, request))
        yield from (each._replace(text=_quoted(each.text, request)) for each in found)
        yield from boolean_choices(place.forms) if typed == request.typed else ()
        return
    keys = {
        key: Completion(key, "property")
        for key in (*(_live_keys(request) if in_path else ()), *sorted(set(_stored_keys(request))))
    }
    known = key_choices(workspace, place.forms, place.value or (), typed, partial(names, request), json=False)
    keys.update((each.text, each) for each in known)
    # Before 1.21.5 a text component is JSON.
    must_quote = typed != request.typed or (expected.scope == "text" and not has_modern_snbt(game))
    for key, choice in keys.items():
        bare = not must_quote and (_BARE_IN_PATH if in_path else _BARE_IN_COMPOUND)(key)
        yield choice._replace(text=key if bare else _quoted(key, request))


def _quoted(word: str, request: Request) -> str:
    plain = request.typed.startswith("'") and not re.search(r"['\\]", word)
    return f"'{word}'" if plain else to_snbt(word, request.workspace.game)


def _live_keys(request: Request) -> list[str]:
    world, reading, start = request.workspace.world, request.reading, request.expected.start
    owner = next((node for node in reversed(reading.nodes) if node.end < start), None)
    source = reading.data_source(owner) if owner else None
    if world is None or owner is None or source is None:
        return []
    return sorted(world.data_keys(source, reading.command.text[owner.end + 1 : start].removesuffix(".")))


def _stored_keys(request: Request) -> Iterator[str]:
    """The keys that valid lines use at the same place of the same storage."""
    workspace, own, _, expected, typed = request
    kind, _, id = expected.scope.partition(" ")
    if kind != "storage":
        return
    workspace.index_briefly()
    storage = Symbol(kind, id)
    others = (workspace.document(file) for file in workspace.symbols.named.files(storage) if file != own.file)
    lines = (
        (document, line)
        for document in chain([own], others)
        for line in (() if document.is_pending else document.lines)
        if line.source.kind == "command" and any(use.symbol == storage for use in line.facts.uses)
    )
    characters = 0
    for document, line in islice(lines, _MOST_STORAGE_LINES):
        text = line.text[:_LONGEST_STORAGE_LINE]
        for token in Reading.of(text, document.game, document.uses_dialect).command.tokens:
            is_here = document is own and token.start == expected.start
            being_typed = not token.value or (is_here and token.value == typed.lstrip("\"'"))
            is_cut = token.end == len(text) < len(line.text)
            if (token.kind, token.scope, token.path) == ("key", expected.scope, expected.path):
                yield from () if being_typed or is_cut else [token.value]
        if (characters := characters + len(text)) > _MOST_STORAGE_CHARACTERS:
            return
