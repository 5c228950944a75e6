"""Namespaced ids."""

from mcf_lang.arguments.reader import Reader, fail, scanner
from mcf_lang.arguments.values import IdOrTag
from mcf_lang.changes import hints
from mcf_lang.game import Game
from mcf_lang.game.ids import parse_id, registry_words
from mcf_lang.nbt.snbt_scalars import excerpt

# It takes in the letters that an id cannot have, to say so.
_ID = scanner(r"[\w:/.-]*")


def read_id(reader: Reader, registry: str, *, is_tag: bool = False) -> str:
    start = reader.position
    word = _ID(reader.text, start + is_tag)[0]
    reader.position = end = start + is_tag + len(word)
    id = parse_id(word)
    reader.marks.append((start, end, "id_tag" if is_tag else "id", id or word, registry, ()))
    if id is None:
        message = f"{excerpt(word)} is not an id: ids have the form namespace:path, in a-z, 0-9, '_', '-' and '.'"
        fail(start, end, "invalid-id", message, ["#" * is_tag + word.lower()] if parse_id(word.lower()) else ())
    if not word and not is_tag and reader.peek() != " ":
        reader.refuse("an id", code="invalid-id")
    return id


def read_known_id(reader: Reader, registry: str) -> str:
    start = reader.position
    id = read_id(reader, registry)
    if id not in reader.game.registry(registry):
        report_unknown_id(reader, registry, id, start, reader.position)
    return id


def report_unknown_id(reader: Reader, registry: str, id: str, start: int, end: int) -> None:
    """An error if the id is certainly wrong, a warning if our list may be short, and nothing if packs can add it."""
    game = reader.game
    if game.is_extensible(registry) or not game.registry(registry):
        return
    message, suggestions = explain_unknown_id(game, registry, id, reader.text[start:end])
    if game.is_complete(registry):
        fail(start, end, "unknown-id", message, suggestions)
    reader.warn(start, end, "unknown-id", message, suggestions)


def explain_unknown_id(game: Game, registry: str, id: str, written: str) -> tuple[str, tuple[str, ...]]:
    """A message, and replacements for `written` that keep its quotes and its namespace."""
    bare = id.removeprefix("minecraft:")
    before, found, after = written.rpartition(bare or id)
    hint, names, _ = hints.of_unknown_id(game, registry, bare)
    message = f"Unknown {registry_words(registry)} {excerpt(id if 'minecraft:' in before else bare)} in {game.version}"
    return f"{message}. {hint}" if hint else message, tuple(before + name + after for name in names if found)


def read_id_or_tag(reader: Reader, registry: str) -> IdOrTag:
    if reader.text.startswith("#", reader.position):
        return IdOrTag(read_id(reader, registry, is_tag=True), True)
    if reader.position == len(reader.text):
        reader.marks.append((reader.position, reader.position, "id_tag", "", registry, ()))
    return IdOrTag(read_known_id(reader, registry))
