"""Selectors, and the arguments that take them: entities, score holders and messages."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

from mcf_lang.arguments.ids import read_id, read_id_or_tag
from mcf_lang.arguments.numbers import read_bounded, read_range
from mcf_lang.arguments.reader import UP_TO_SPACE, WORD, Read, Reader, fail
from mcf_lang.arguments.values import Entities, Holders, IdOrTag, Message, PlayerName, Selector, SelectorOption
from mcf_lang.nbt import parse_uuid
from mcf_lang.nbt.snbt_scalars import excerpt

GAME_MODES = ("survival", "creative", "adventure", "spectator")
SORTS = ("nearest", "furthest", "random", "arbitrary")
MAX_NAME_LENGTH = 16
MAX_MESSAGE_LENGTH = 256

# The limit, the order, and whether it finds only players.
_VARIABLES: dict[str, tuple[int | None, str, bool]] = {
    "a": (None, "arbitrary", True),
    "e": (None, "arbitrary", False),
    "n": (1, "nearest", False),
    "p": (1, "nearest", True),
    "r": (1, "random", True),
    "s": (1, "arbitrary", False),
}
_SELECTORS = tuple("@" + variable for variable in _VARIABLES)
_OLD_SELECTORS = tuple(name for name in _SELECTORS if name != "@n")
_PLAYER = IdOrTag("minecraft:player")
_NEGATABLE = frozenset(("name", "gamemode", "team", "type", "tag", "nbt", "predicate"))
_REPEATABLE = frozenset(("tag", "nbt", "predicate"))
_PLAYER_OPTIONS = frozenset(("gamemode", "level", "advancements"))


def _read_map(reader: Reader, read_key: Callable[[Reader], str], read_value: Read) -> dict[str, Any]:
    """`{key=value,...}`, where the game lets the commas be left out."""
    entries = {}
    reader.expect("{")
    reader.skip_space()
    while not reader.take("}"):
        reader.skip_space()
        key = read_key(reader)
        reader.skip_space()
        reader.expect("=")
        reader.skip_space()
        entries[key] = read_value(reader)
        if not reader.skip_space():
            reader.expect("}", ",")
        reader.take(",")
    return entries


def _read_progress(reader: Reader) -> bool | dict[str, bool]:
    if reader.peek() != "{":
        return reader.boolean()
    return _read_map(reader, lambda reader: reader.scan(WORD, "string"), Reader.boolean)


_read_objective = partial(Reader.scan, scan=WORD, kind="objective")
_read_score_range = partial(read_range, whole=True)
_read_angles = partial(read_range, whole=False, ordered=False)

_OPTIONS: dict[str, Read] = {
    "advancements": lambda reader: _read_map(reader, partial(read_id, registry="advancement"), _read_progress),
    "distance": partial(read_range, whole=False, signed=False),
    **dict.fromkeys(("x", "y", "z", "dx", "dy", "dz"), Reader.decimal),
    "gamemode": lambda reader: reader.choice(GAME_MODES, "gamemode"),
    "level": partial(read_range, whole=True, signed=False),
    "limit": lambda reader: read_bounded(reader, Reader.integer, 1, 1 << 31),
    "name": lambda reader: reader.string("string", "name"),
    "nbt": lambda reader: reader.compound("entity"),
    "predicate": lambda reader: read_id(reader, "predicate"),
    "scores": lambda reader: _read_map(reader, _read_objective, _read_score_range),
    "sort": lambda reader: reader.choice(SORTS, "sort"),
    "tag": lambda reader: reader.scan(WORD, "tag"),
    "team": lambda reader: reader.scan(WORD, "team"),
    "type": lambda reader: read_id_or_tag(reader, "entity_type"),
    "x_rotation": _read_angles,
    "y_rotation": _read_angles,
}


def _selector_names(reader: Reader) -> tuple[str, ...]:
    return _SELECTORS if reader.modern is True or reader.game.at_least("1.21") else _OLD_SELECTORS


def read_selector(reader: Reader) -> Selector:
    text, start = reader.text, reader.position
    head, names = text[start : start + 2], _selector_names(reader)
    reader.position = start + len(head)
    reader.marks.append((start, reader.position, "selector", head, "", names))
    if head not in names:
        reader.unknown("selector", head, start, names, "invalid-selector")
    variable = head[1]
    limit, sort, players_only = _VARIABLES[variable]
    if not reader.take("["):
        reader.offer("[")
        return Selector(variable, (), limit, sort, players_only, head)
    options = tuple(_read_options(reader, variable))
    for option in options:
        name = option.name
        if name == "limit":
            limit = option.value
        elif name == "sort":
            sort = option.value
        elif name in _PLAYER_OPTIONS or (name == "type" and option.value == _PLAYER and not option.negated):
            players_only = True
    return Selector(variable, options, limit, sort, players_only, text[start : reader.position])


def _read_options(reader: Reader, variable: str) -> Iterator[SelectorOption]:
    closed = {"limit", "sort"} if variable == "s" else set()
    if variable in "apr" and not reader.game.at_least("26.2"):
        closed.add("type")
    narrowed: set[str | IdOrTag] = set()
    reader.skip_space()
    while not reader.take("]"):
        reader.skip_space()
        start = reader.position
        name = reader.string("option")
        end = reader.position
        if end == len(reader.text):
            usable = tuple(option for option in _OPTIONS if option not in closed)
            reader.marks[-1] = (start, end, "option", name, "", usable)
        read = _OPTIONS.get(name)
        if read is None:
            reader.unknown("selector option", name, start, _OPTIONS, "invalid-selector")
        if name in closed:
            fail(start, end, "invalid-selector", _why_closed(reader, name, variable))
        reader.skip_space()
        reader.expect("=")
        negated = reader.skip_space() == "!" and name in _NEGATABLE
        if negated:
            reader.position += 1
            reader.skip_space()
        option = SelectorOption(name, read(reader), negated)
        if name not in _NEGATABLE:
            closed.add(name)
        elif name not in _REPEATABLE and not _narrow(reader, option, closed, narrowed):
            message = f"{excerpt(reader.text[start : reader.position])} cannot follow the earlier '{name}' option"
            fail(start, reader.position, "invalid-selector", message)
        if name != "advancements" or option.value:  # An empty map asks nothing, not even for a player.
            yield option
        if reader.skip_space() != ",":
            reader.expect("]", ",")
            return
        reader.position += 1


def _why_closed(reader: Reader, name: str, variable: str) -> str:
    if variable == "s" and name in ("limit", "sort"):
        return f"'{name}' cannot be used with @s, which is one entity at most"
    if variable in "apr" and name == "type" and not reader.game.at_least("26.2"):
        return f"'type' cannot be used with @{variable}, which finds only players"
    return f"The option '{name}' is already set in this selector"


def _narrow(reader: Reader, option: SelectorOption, closed: set[str], narrowed: set[str | IdOrTag]) -> bool:
    """Whether a name, gamemode, team or type may follow the earlier ones: one positive value, or many negated.

    26.2 made the rule the same for all four, and let type tags count as negated values do, each at most once.
    """
    name = option.name
    is_tag = name == "type" and option.value.is_tag
    if not option.negated and not is_tag:
        closed.add(name)
        return name not in narrowed or (name == "team" and not reader.game.at_least("26.2"))
    if is_tag and reader.game.at_least("26.2"):
        is_new = option.value not in narrowed
        narrowed.update((name, option.value))
        return is_new
    if option.negated:
        narrowed.add(name)
    return option.negated or name not in narrowed


def _read_checked_selector(reader: Reader, single: bool, players: bool) -> Selector:
    start = reader.position
    selector = read_selector(reader)
    if single and selector.limit != 1:
        text = selector.text
        limited = f"{text}[limit=1]" if len(text) == 2 else f"{text[:3]}limit=1{',' * bool(selector.options)}{text[3:]}"
        message = f"Only one {'player' if players else 'entity'} is allowed here, but {excerpt(text)} can find several"
        fail(start, reader.position, "selector-not-single", message, [limited] if selector.limit is None else ())
    if players and not selector.players_only and selector.variable != "s":
        message = f"Only players are allowed here, but {excerpt(selector.text)} can find other entities"
        fail(start, reader.position, "selector-not-players", message)
    return selector


def _offer_selectors(reader: Reader) -> None:
    reader.marks.append((reader.position, reader.position, "selector", "", "", _selector_names(reader)))


def read_entities(reader: Reader, single: bool = False, players: bool = False) -> Entities:
    start, first = reader.position, reader.peek()
    if first == "@":
        return _read_checked_selector(reader, single, players)
    if not first:
        _offer_selectors(reader)
    name = reader.string("player")
    if uuid := parse_uuid(name):
        reader.marks[-1] = (start, reader.position, "uuid", name, "", ())
        if players:
            fail(start, reader.position, "selector-not-players", "Only players are allowed here: name one, not a UUID")
        return uuid
    if not name:
        reader.refuse("a selector, a player's name or a UUID", start)
    if len(name) > MAX_NAME_LENGTH:
        message = f"{excerpt(name)} is not a UUID, and a player's name has at most {MAX_NAME_LENGTH} characters"
        fail(start, reader.position, "invalid-argument", message)
    return PlayerName(name)


def read_profiles(reader: Reader) -> Entities:
    if reader.peek() in ("@", ""):
        return read_entities(reader, players=True)
    return PlayerName(reader.scan(UP_TO_SPACE, "player"))


def read_holders(reader: Reader, single: bool) -> Holders:
    first = reader.peek()
    if first == "@":
        return _read_checked_selector(reader, single, False)
    if not first:
        _offer_selectors(reader)
    return reader.scan(UP_TO_SPACE, "holder")


def read_message(reader: Reader) -> Message:
    text, start = reader.text, reader.position
    message = text[start:]
    length = len(message) if message.isascii() else len(message.encode("utf-16-le", "surrogatepass")) // 2
    if length > MAX_MESSAGE_LENGTH and reader.game.at_least("1.20.5"):
        fail(start, len(text), "too-long", f"A message has at most {MAX_MESSAGE_LENGTH} characters, not {length}")
    parts: list[str | Selector] = []
    at = start
    while (at := text.find("@", at)) >= 0:
        if text[at : at + 2] not in _selector_names(reader):
            at += 1
            continue
        reader.marks.append((start, at, "text", text[start:at], "", ()))
        reader.position = at
        parts += text[start:at], read_selector(reader)
        at = start = reader.position
    reader.position = len(text)
    reader.marks.append((start, len(text), "text", text[start:], "", ()))
    return Message(message, tuple(part for part in (*parts, text[start:]) if part))
