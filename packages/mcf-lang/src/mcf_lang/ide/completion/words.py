"""Choices outside NBT: literals, ids, names and coordinates."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from contextlib import suppress

from mcf_lang.game import Game, namespaced
from mcf_lang.game.ids import NAMESPACE
from mcf_lang.game.scoreboard import STATISTIC_SUBJECTS
from mcf_lang.ide.completion.choices import Completion, Kind, Request, shortlist
from mcf_lang.ide.usage import following
from mcf_lang.index.model import WORLD_KINDS, Symbol
from mcf_lang.index.workspace import Workspace
from mcf_lang.packs import PackError

_SELECTORS = {
    "@a": "all players",
    "@e": "all entities",
    "@n": "the nearest entity",
    "@p": "the nearest player",
    "@r": "a random player",
    "@s": "the executing entity",
}


def word_choices(request: Request) -> Iterator[Completion]:
    workspace, _, _, expected, typed = request
    match expected.kind:
        case "literal" if expected.node:
            literals = expected.node.literals
            # Game rules are literals, listed both with and without their namespace.
            words = (word for word in expected.words if ":" in typed or not word.startswith(NAMESPACE))
            yield from (Completion(word, "keyword", following(literals[word])) for word in sorted(words))
        case "id" if expected.scope in WORLD_KINDS:
            yield from styled_ids(sorted(names(request, expected.scope)), "variable", expected.scope, typed)
        case "id" if expected.scope == "time_marker":
            for id in sorted(_time_markers(workspace)):
                yield Completion(id if ":" in typed else id.removeprefix(NAMESPACE), "id", "time marker")
        case "id" | "id_tag":
            is_tag = expected.kind == "id_tag"
            if not is_tag or typed.startswith("#") or expected.scope == "function":
                yield from ids(workspace, expected.scope, typed, tags=is_tag)
        case "objective" | "team" | "tag" | "holder" | "player":
            for kind in {"holder": ("holder", "player")}.get(expected.kind, (expected.kind,)):
                yield from name_choices(kind, names(request, kind), typed)
        case "coordinate":
            yield from _coordinates(request)
        case "selector":
            yield from (Completion(word, "keyword", _SELECTORS[word]) for word in expected.words)
        case "option" | "property":
            yield from (Completion(word, "property") for word in sorted(expected.words))
        case "keyword" if expected.scope == "criterion":
            yield from (Completion(word, "value") for word in (*expected.words, *_statistics(workspace.game, typed)))
        case "keyword" | "operator" | "boolean" | "property_value":
            yield from (Completion(word, "value") for word in expected.words)


def name_choices(kind: str, found: Collection[str], typed: str) -> Iterator[Completion]:
    label = Symbol(kind, "").label
    return (Completion(name, "variable", label) for name in shortlist(found, typed))


def names(request: Request, kind: str) -> list[str]:
    """The names of a kind in the packs, the live world and the text itself."""
    workspace, document = request.workspace, request.document
    if kind != "player":
        workspace.index_briefly()
    lines = () if document.is_pending else document.lines
    written = [use.symbol.name for line in lines for use in line.facts.uses if use.symbol.kind == kind]
    indexed, live = workspace.symbols.named.names(kind), workspace.world.names(kind) if workspace.world else ()
    others = {*live, *(name for name in written if "$(" not in name)}
    found = [*indexed, *(name for name in others if name not in indexed)]  # A set of very many is slow to make.
    # The word being typed is in the text too, which does not make it a name.
    for unfinished in (request.typed.strip("\"'"), NAMESPACE + request.typed):
        elsewhere = set(workspace.symbols.named.files(Symbol(kind, unfinished))) - {document.file}
        if written.count(unfinished) == 1 and unfinished in others and unfinished not in live and not elsewhere:
            found.remove(unfinished)
    return found


def ids(workspace: Workspace, registry: str, typed: str, *, tags: bool = False) -> Iterator[Completion]:
    """Those of the packs come before the game's."""
    found = workspace.index.tag_ids(registry) if tags else workspace.names(registry)
    of_game = {id for id in found if id.startswith(NAMESPACE)}
    ordered = [*shortlist([id for id in found if id not in of_game], typed.removeprefix("#")), *sorted(of_game)]
    label = Symbol(f"tags/{registry}" if tags else registry, "").label
    kind: Kind = "function" if registry == "function" else "id"
    for choice in styled_ids(ordered, kind, label, typed.removeprefix("#")):
        yield choice._replace(text=f"#{choice.text}") if tags else choice


def styled_ids(found: list[str], kind: Kind, detail: str, typed: str) -> Iterator[Completion]:
    """Vanilla's ids follow the author, who is either writing `minecraft:` or leaving it out."""
    for id in found:
        if typed and ":" not in typed and id.startswith(NAMESPACE):
            yield Completion(id.removeprefix(NAMESPACE), kind, detail)
    for id in found:
        if ":" in typed or NAMESPACE.startswith(typed) or not id.startswith(NAMESPACE):
            yield Completion(id, kind, detail)


def _time_markers(workspace: Workspace) -> set[str]:
    """They are in no registry: each timeline names its own."""
    markers = {id: list(timeline.markers) for id, timeline in workspace.game.timelines.items()}
    for id in workspace.index.ids("timeline"):
        with suppress(PackError):
            match (resource := workspace.index.get("timeline", id)) and resource.read_json():
                case {"time_markers": dict(own)}:
                    markers[id] = list(own)
    return {namespaced(name) for names in markers.values() for name in names}


def _coordinates(request: Request) -> Iterator[Completion]:
    axes = 3 if request.expected.scope in ("vec3", "block_pos") else 1 if request.expected.scope == "angle" else 2
    nodes = request.reading.nodes
    start = max((node.end + 1 for node in nodes if node.end < request.expected.start), default=0)
    earlier = request.reading.command.text[start : request.expected.start].split()
    symbols = "^" if earlier and earlier[0].startswith("^") else "~" if earlier or axes < 3 else "~^"
    for symbol in symbols:
        yield Completion(" ".join(symbol * max(axes - len(earlier), 1)), "keyword", "coordinates")


def _statistics(game: Game, typed: str) -> Iterator[str]:
    """The thousands of statistics come in two steps: the type, then what it counts."""
    kind, colon, subject = typed.partition(":")
    prefix = "minecraft." if "minecraft.".startswith((subject if colon else kind)[:10]) else ""
    for id, registry in STATISTIC_SUBJECTS.items():
        name = id.removeprefix(NAMESPACE)
        if not colon:
            yield f"{prefix}{name}:"
        elif name == kind.removeprefix("minecraft."):
            yield from (f"{kind}:{prefix}{each.removeprefix(NAMESPACE)}" for each in sorted(game.registry(registry)))
