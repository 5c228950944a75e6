"""Finding the names in commands and in data."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache
from operator import attrgetter
from typing import Any

from mcf_lang.arguments.json_text import parse_loose_json
from mcf_lang.game import Game, namespaced
from mcf_lang.index.embedded_commands import COMMAND, SELECTOR, Embedded, Frame, embedded_in
from mcf_lang.index.macro_probe import Probe
from mcf_lang.index.model import WORLD_KINDS, Role, Symbol, Use
from mcf_lang.nbt.snbt import Mark
from mcf_lang.packs import is_valid_id
from mcf_lang.schema import Reference, decode
from mcf_lang.schema.ids import is_resolved_at_once
from mcf_lang.schema.locating import plain_starts
from mcf_lang.schema.tree import Source, offsets_in_body
from mcf_lang.syntax import Command, Token, command_root, parse_command
from mcf_lang.syntax.known_words import KNOWN
from mcf_lang.syntax.tokens import NAMING_KEYS, refine_marks

PLAIN_KINDS = frozenset({"objective", "team", "tag", "holder"})
"""The kinds whose names are not ids."""
_NAMING = PLAIN_KINDS | {"id", "id_tag"}
_DEPENDS_ON_THE_LINE = object()  # what a string in NBT names
_START = attrgetter("start")
_FILE_KINDS = frozenset({"function", "predicate", "item_modifier", "loot_table", "advancement", "recipe", "structure"})
_NOT_IN_DATAPACKS = frozenset({"sound_event", "post_effect", "waypoint_style", "random_sequence"})
# By the words before a name, which also serves for commands inside strings.
_DEFINING = {
    "objective": ("objectives add ",),
    "team": ("team add ",),
    "bossbar": ("bossbar add ",),
    "holder": ("players set ", "result score ", "success score "),
    "storage": ("modify storage ", "merge storage ", "result storage ", "success storage "),
    "tag": (" add ",),
}
# Cleaning up what an older release of the pack made is no fault.
_TOLERANT = ("objectives remove ", "team remove ", "bossbar remove ", "schedule clear ")
# In storages, which have no types, these keys mostly hold what they would hold in an entity or a library's arguments.
_BY_KEY: dict[tuple[str, ...], tuple[str, Role]] = {("Tags", "[]"): ("tag", "define"), ("Team",): ("team", "mention")}
_ID_BY_KEY: dict[tuple[str, ...], tuple[str, Role]] = {
    ("storage",): ("storage", "mention"),
    ("function",): ("function", "mention"),
}
_TELLING_KEYS = NAMING_KEYS - {"[]"} | {path[0] for path in (*_BY_KEY, *_ID_BY_KEY)}
_MAY_BE_CODE = re.compile(r"[@{\[]|/?[a-z-]+ ").match
_WRITES_TAGS = re.compile(r"""["']?\s*:\s*\[[^\]]*|\S* \w+ (?:-?\d+ )?value [^\]]*""")
_TESTS_DATA = re.compile(r"(?:nbt=!?|data entity \S+ )\{[^}]*\Z")
_RESOLVING_PARSERS = frozenset(
    f"minecraft:{name}" for name in ("block_predicate", "item_predicate", "resource", "resource_or_tag", "dialog")
)
_symbol = lru_cache(maxsize=16384)(Symbol)  # One object for all uses is less to keep, and to send to other jobs.


def symbol_named(kind: str, name: str) -> Symbol:
    """The symbol for a name as it is written: perhaps with a "#", perhaps without a namespace."""
    if kind in PLAIN_KINDS:
        return Symbol(kind, name)
    if name.startswith("#"):
        kind, name = f"tags/{kind.removeprefix('tags/')}", name[1:]
    return Symbol(kind, name if name.startswith("$(") else namespaced(name))


def command_uses(command: Command, game: Game, nbt: Sequence[tuple[int, list[Reference]]] = ()) -> list[Use]:
    """`nbt` has what the NBT of entities and blocks refers to, in the form of `Command.references`."""
    text, uses = command.text, []
    word: Any
    others: list[Mark] = []
    for mark in command.marks:
        kind = mark[2]
        if kind is KNOWN:
            word = mark[3]
            names = word.names
            if names is None:
                names = word.names = _names_in_word(command, mark, game)
            if names is _DEPENDS_ON_THE_LINE:
                others.append(mark)
            elif names:
                start = mark[0]
                for first, last, symbol, role, binding in names:
                    uses.append(Use(start + first, start + last, symbol, role, binding))
        elif kind in _NAMING or (kind == "string" and _may_name(mark)):
            others.append(mark)
    in_data = [each for each in (*command.references, *nbt) if each[1]] if nbt or command.references else ()
    if not others and not in_data:
        return uses
    uses += _uses_in_marks(command, others, game)
    by_start = {use.start: use for use in sorted(uses, key=_START)}
    for start, references in in_data:
        by_start.update((use.start, use) for use in reference_uses(Source(text, start), references, game))
    return list(by_start.values())


def _may_name(string: Mark) -> bool:
    """Most strings are plain text, which is not worth a token."""
    _, _, _, value, scope, path = string
    key = path and (path[-2] if path[-1] == "[]" and len(path) > 1 else path[-1])
    return key in _TELLING_KEYS or (scope != "text" and _MAY_BE_CODE(value) is not None)


def _names_in_word(command: Command, mark: Any, game: Game) -> object:
    """The fields of its uses, counted from its start."""
    start, word, naming = mark[0], mark[3], []
    shift = start - word.start
    for first, last, kind, value, scope, path in word.marks:
        if kind == "string" and path:
            return _DEPENDS_ON_THE_LINE
        if kind in _NAMING or kind == "string":
            naming.append((first + shift, last + shift, kind, value, scope, path))
    uses = _uses_in_marks(command, naming, game) if naming else ()
    return uses and [(use.start - start, use.end - start, use.symbol, use.role, use.binding) for use in uses]


def _uses_in_marks(command: Command, marks: list[Mark], game: Game) -> list[Use]:
    text, uses = command.text, list[Use]()
    for token in refine_marks(text, marks, command.grammar):
        if token.kind == "string":
            uses += _uses_in_string(text, token, game)
        elif (named := _named_by(token.kind, token.scope, game)) and token.value not in ("", "*"):
            kind, is_sought = named
            binding = is_sought and _is_resolved_when_parsed(command, token)
            role = _role(text, token.start, kind)
            uses.append(Use(token.start, token.end, _symbol(kind, token.value), role, binding))
    return uses


def _is_resolved_when_parsed(command: Command, token: Token) -> bool:
    nodes = (node for stage in command.stages for node in stage.nodes)
    return any(node.start <= token.start < node.end and node.definition.parser in _RESOLVING_PARSERS for node in nodes)


def reference_uses(source: Source, references: list[Reference], game: Game) -> Iterator[Use]:
    """The names that the decoder met in a value."""
    for reference, start in zip(references, plain_starts(source, references), strict=True):
        kind = reference.kind
        if kind.startswith("code/"):
            if embedded := embedded_in(source, reference, start, game):
                yield from _embedded_uses(embedded, game)
        elif start is not None:
            span = source.outer(start), source.outer(start + len(reference.written))
            yield Use(*span, _symbol(kind, reference.name), reference.role, reference.binding)
        elif (found := source.find(reference.steps, reference.on_key)).is_exact:
            yield Use(*found.body, _symbol(kind, reference.name), reference.role, reference.binding)


def _mention(use: Use) -> Use:
    return use if use.role == "define" else Use(use.start, use.end, use.symbol, "mention")


def macro_uses(filled: Probe, game: Game, nbt: Sequence[tuple[int, list[Reference]]] = ()) -> Iterator[Use]:
    """The names of a macro line. One that holds a variable is dynamic."""
    text = filled.template.text
    for use in command_uses(filled.command, game, nbt):
        start, end = filled.template_span(use.start, use.end)
        if not filled.has_variable(use.start, use.end):
            is_doubtful = use.role in ("use", "exclude") and not filled.is_certain(use.start, use.end)
            yield Use(start, end, use.symbol, "mention" if is_doubtful else use.role)
        elif "$(" in text[start:end] and not filled.is_made_up(use.start, use.end):
            yield Use(start, end, symbol_named(use.symbol.kind, text[start:end]), use.role)


@lru_cache(maxsize=4096)
def _named_by(kind: str, scope: str, game: Game) -> tuple[str, bool] | None:
    """The kind of symbol that a token names, and whether the game may look for it as it loads."""
    if kind in PLAIN_KINDS:
        return kind, False
    if kind == "id_tag" and scope:
        return f"tags/{scope}", is_resolved_at_once(game, f"tags/{scope}")
    if kind != "id" or scope in _NOT_IN_DATAPACKS:
        return None
    is_named = scope in WORLD_KINDS or scope in _FILE_KINDS or game.is_extensible(scope)
    return (scope, is_resolved_at_once(game, scope)) if is_named else None


def _role(text: str, start: int, kind: str) -> Role:
    if text.endswith(_DEFINING.get(kind, ()), 0, start):
        return "define"
    if kind == "tag":
        key = text.rfind("Tags", 0, start)
        is_written = key >= 0 and _WRITES_TAGS.fullmatch(text, key + len("Tags"), start)
        is_tested = is_written and ("nbt=" in text or "data entity " in text) and _TESTS_DATA.search(text, 0, key)
        return "define" if is_written and not is_tested else "use"
    if kind == "team" and text[:start].rstrip().endswith("!"):
        return "exclude"
    return "mention" if text.endswith(_TOLERANT, 0, start) else "use"


def _uses_in_string(text: str, token: Token, game: Game) -> Iterator[Use]:
    """Data holds names under telling keys, and libraries take commands and selectors as strings for their macros."""
    value, quoted = token.value, text[token.start] in "\"'"
    start, end = token.start + quoted, token.end - quoted
    by_key = _BY_KEY.get(token.path[-2:]) or _BY_KEY.get(token.path[-1:])
    if by_key is None and ":" in value and is_valid_id(value):
        by_key = _ID_BY_KEY.get(token.path[-1:])
    if by_key and value:
        yield Use(start, end, Symbol(by_key[0], value), by_key[1])
    elif quoted and token.scope != "text":
        yield from map(_mention, _code_uses(text, start, end, value, game))


def _code_uses(text: str, start: int, end: int, value: str, game: Game) -> Iterable[Use]:
    if value.startswith(('{"', '[{"', '["')):  # A text component before 1.21.5.
        try:
            references = decode(game, "Text", parse_loose_json(value)).references
        except (ValueError, RecursionError):
            return ()
        return (
            reference_uses(Source(value, 0, offsets_in_body(text[start:end], start)), references, game)
            if references
            else ()
        )
    frame = _frame_for(value, game)
    return _embedded_uses(Embedded(value, offsets_in_body(text[start:end], start), frame, game), game) if frame else ()


def _frame_for(value: str, game: Game) -> Frame | None:
    if value.startswith("@"):
        return SELECTOR
    word, space, _ = value.removeprefix("/").partition(" ")
    return COMMAND if space and word in command_root(game, tests=True).literals else None


def is_understood(value: str, game: Game) -> bool:
    """Whether a string is a command or a selector, all of whose names are found."""
    frame = None if "'" in value or '"' in value else _frame_for(value, game)
    return frame is not None and parse_command(frame.before + value.removeprefix("/"), game, tests=True).ok


def _embedded_uses(embedded: Embedded, game: Game) -> Iterator[Use]:
    command = embedded.command
    # Only a backslash written this way lets strings nest without end.
    if "\\u005c" in embedded.text.lower():
        return
    uses: Iterable[Use] = ()
    if embedded.probe:
        uses = () if command.syntax_error else macro_uses(embedded.probe, game)
    elif not command.syntax_error or len(command.stages) > 1:
        # Prose can start like a command, but does not get past a whole stage of `execute`.
        uses = command_uses(command, game)
    for use in uses:
        if span := embedded.outer(use.start, use.end):
            placed = Use(*span, use.symbol, use.role)
            yield _mention(placed) if embedded.frame.unfinished and use.end == len(embedded.text) else placed
