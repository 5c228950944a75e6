"""Text components: resolving the scores, selectors and NBT that they refer to."""

from __future__ import annotations

import pickle
from functools import lru_cache
from typing import Any, NamedTuple

from mcf_lang.arguments.json_text import parse_loose_json
from mcf_lang.game import Game
from mcf_lang.nbt import MAX_DEPTH, Compound, Tag, to_json, to_snbt
from mcf_lang.syntax import parse_argument, parse_id
from mcf_lang.syntax.typed_values import is_text
from serve_client.protocol import Segment
from serve_engine.errors import CommandFailed, LimitExceeded
from serve_engine.rules.blocks.block_entities import read_block_nbt
from serve_engine.rules.coordinates import block_position
from serve_engine.rules.core.costs import Meter
from serve_engine.rules.core.plain_text import as_compound, content_kind, flatten, plain, with_extra
from serve_engine.rules.core.remembering import remembered
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.data_access import EntityHolder
from serve_engine.rules.entities.names import display_name
from serve_engine.rules.environment.chunks import reach
from serve_engine.rules.nbt.paths import Path
from serve_engine.rules.selectors import EntityQuery, entity_query, holder_query
from serve_engine.state.entities import Entity

_MAX_DEPTH = 100
_MAX_REMEMBERED = 256
_MAX_PARTS = 100_000
_MAX_DRAWN_IN = 500_000
_REFERENCE_KEYS = frozenset(
    ("type", "score", "selector", "separator", "nbt", "interpret", "plain", "source", "block", "entity", "storage")
)


class EmptyPart(NamedTuple):
    """A score, selector or NBT part that shows nothing, with what it looked at."""

    kind: str
    written: Compound
    source: Source
    holders: list[str]
    roots: list[Compound]
    problem: str
    """Why its selector or path does not parse."""


class Shown(NamedTuple):
    words: str
    segments: list[Segment]
    json: Any


class Text:
    __slots__ = ("_fixed", "_last", "_sim", "tag")

    def __init__(self, sim: Simulation, tag: Tag) -> None:
        self._sim, self.tag = sim, tag
        self._fixed: Tag | None = tag if tag.__class__ is str else None
        """What it resolves to, once it is known to refer to nothing."""
        self._last: tuple[Tag, bytes, Shown] | None = None

    def resolve(self, source: Source, viewer: Entity | None = None) -> Tag:
        """Replace scores, selectors and NBT by their text. The score holder `*` is the viewer."""
        if self._fixed is not None:
            return self._fixed
        resolver = _Resolver(self._sim, source, viewer)
        resolved = resolver.resolve(self.tag, 0)
        if not resolver.has_referred:
            self._fixed = resolved
        return resolved

    def shown(self, resolved: Tag) -> Shown:
        """An action bar is sent in every tick, and seldom changes. Python's equality would take 1b for 1.0."""
        last = self._last
        if last and last[0] is resolved:
            return last[2]
        written = pickle.dumps(resolved)
        if last is None or last[1] != written:
            segments = flatten(resolved)
            shown = Shown("".join([part.text for part in segments]), segments, to_json(resolved))
            last = self._last = resolved, written, shown
        return last[2]

    def as_label(self, source: Source) -> Tag:
        """The text of a team or on a scoreboard, which was kept as written before 1.21.5."""
        return self.resolve(source, source.entity) if self._sim.game.at_least("1.21.5") else self.tag

    def by_reader(self, source: Source, players: list[Entity]) -> list[tuple[Tag, list[str]]]:
        """Each text that results, with the names of the players who see it."""
        versions: dict[str, tuple[Tag, list[str]]] = {}
        for player in players:
            resolved = self.resolve(source, player)
            versions.setdefault(repr(resolved) if len(players) > 1 else "", (resolved, []))[1].append(player.holder)
        return list(versions.values())


def _separated(parts: list[Tag], separator: Tag) -> list[Tag]:
    return [piece for part in parts for piece in (separator, part)][1:] if len(parts) > 1 else parts


def format_score(value: int, number_format: Compound | None) -> Tag:
    kind = number_format["type"].removeprefix("minecraft:") if number_format else None
    if number_format is None or kind == "styled":
        return {**(number_format or {}).get("style", {}), "text": str(value)}
    return number_format["value"] if kind == "fixed" else ""


def _string(compound: Tag, key: str) -> str:
    value = compound.get(key) if isinstance(compound, dict) else None
    if not isinstance(value, str):
        raise ValueError(key)
    return value


class _Resolver:
    def __init__(self, sim: Simulation, source: Source, viewer: Entity | None) -> None:
        self._sim, self._source, self._viewer = sim, source, viewer
        self._parts = self._drawn_in = 0
        self.has_referred = False
        self._holders: list[str] = []
        self._looked_into: list[Compound] = []

    def resolve(self, tag: Tag, depth: int) -> Tag:
        self._parts += 1
        if self._parts > _MAX_PARTS:
            raise LimitExceeded(f"A text has at most {_MAX_PARTS:,} parts")
        if depth > _MAX_DEPTH or not isinstance(tag, (dict, list)):
            return tag
        if isinstance(tag, list):
            return self._resolve_all(tag, depth + 1)
        resolved = {}
        for key in ("extra", "with"):
            if key in tag:
                resolved[key] = self.resolve(tag[key], depth + 1)
        kind = content_kind(tag)
        if kind is None or kind not in _REFERENCES:
            return tag | resolved if resolved else tag
        problem, self.has_referred = "", True
        try:
            content = _REFERENCES[kind](self, tag, depth + 1)
        except ValueError as error:  # The game takes a selector or a path that does not parse, and shows nothing.
            content, problem = "", str(error)
        if self._sim.on_empty_text and not plain(content):
            self._sim.on_empty_text(EmptyPart(kind, tag, self._source, self._holders, self._looked_into, problem))
        styled = with_extra(content, resolved.get("extra", [])).copy()
        for key, value in tag.items():
            if key not in _REFERENCE_KEYS and key != "extra":
                styled[key] = value
        return styled

    def _resolve_all(self, parts: list[Tag], depth: int) -> list[Tag]:
        return [self.resolve(part, depth) for part in parts]

    def _draw_in(self, tag: Tag) -> Tag:
        """Count what comes from the world. A name or a sign that quotes itself grows with each command."""
        storage = self._sim.world.storage
        depth, size, _ = storage.measure(storage.share(tag))
        self._drawn_in += size
        if self._drawn_in > _MAX_DRAWN_IN or depth > MAX_DEPTH:
            raise LimitExceeded(f"A text draws in at most {_MAX_DRAWN_IN:,} NBT values, nested {MAX_DEPTH} deep")
        return tag

    def _entities(self, selector: str) -> list[Entity]:
        sim = self._sim
        query = sim.cached(_selected, lambda: lru_cache(_MAX_REMEMBERED)(_selected))(sim, selector, sim.meter)
        return query.find(self._source)

    def _score(self, tag: Compound, depth: int) -> Tag:
        board = self._sim.world.scoreboard
        name, objective = _string(tag["score"], "name"), _string(tag["score"], "objective")
        if name == "*":
            holders = [self._viewer.holder] if self._viewer else []
        elif name.startswith("@"):
            holders = [entity.holder for entity in self._entities(name)]
        else:
            holders = holder_query(self._sim, name).find(self._source)
        self._holders = holders
        if len(holders) > 1:
            raise CommandFailed(f"The score's holder {name} matches {len(holders)} entities, and one is needed")
        value = board.objective(objective).get(holders[0]) if holders else None
        if value is None:
            return ""
        details = board.details.rows.get((objective, holders[0]))
        number_format = (details and details.number_format) or board.objectives.rows[objective].number_format
        return format_score(value, number_format and self._draw_in(number_format))

    def _selector(self, tag: Compound, depth: int) -> Tag:
        names = [self._draw_in(display_name(self._sim, entity)) for entity in self._entities(_string(tag, "selector"))]
        separator = self.resolve(tag.get("separator", {"text": ", ", "color": "gray"}), depth)
        return names[0] if len(names) == 1 else with_extra("", _separated(names, separator))

    def _nbt(self, tag: Compound, depth: int) -> Tag:
        path = _path(self._sim.game, _string(tag, "nbt"))
        roots = self._looked_into = self._roots(tag, path)
        values = [self._draw_in(value) for root in roots for value in path.find(root)]
        if tag.get("interpret"):
            parts = [
                self.resolve(part, depth)
                for value in values
                if (part := _interpreted(self._sim.game, value)) is not None
            ]
        else:
            parts = [self._printed(value) for value in values]
        if "separator" not in tag and not tag.get("interpret"):
            return ", ".join(parts)
        return as_compound(_separated(parts, self.resolve(tag.get("separator", ", "), depth)))

    def _roots(self, tag: Compound, path: Path) -> list[Compound]:

        sim, source = self._sim, self._source
        kind = tag.get("source") or ("entity" if "entity" in tag else "block" if "block" in tag else "storage")
        if kind == "entity":
            return [EntityHolder(sim, entity).read(path.head) for entity in self._entities(_string(tag, "entity"))]
        if kind == "block":
            pos = block_position(sim, _argument(sim.game, _string(tag, "block"), "block_pos"))(source)
            return [(reach(sim, source.dimension, pos) and read_block_nbt(sim, source.dimension, pos)) or {}]
        return [sim.world.storage.get(parse_id(_string(tag, "storage")) or "")]

    def _printed(self, value: Tag) -> str:
        game = self._sim.game
        if game.at_least("26.1"):
            return spaced_snbt(value, self._sim)
        return value if value.__class__ is str else to_snbt(value, game)


_REFERENCES = {"score": _Resolver._score, "selector": _Resolver._selector, "nbt": _Resolver._nbt}


def _selected(sim: Simulation, selector: str, meter: Meter | None) -> EntityQuery:
    """A query is compiled anew for each meter."""
    return entity_query(sim, _argument(sim.game, selector, "entity"))


@remembered
def _path(game: Game, text: Tag) -> Path:
    return Path(_argument(game, text, "nbt_path"))


@remembered
def _interpreted(game: Game, value: Tag) -> Tag | None:
    """None for data that is no text component, which the game leaves out."""
    if not game.at_least("1.21.5"):
        try:
            value = parse_loose_json(value if value.__class__ is str else to_snbt(value, game))
        except ValueError:
            return None
    return value if is_text(value, game) else None


@remembered
def _argument(game: Game, text: Tag, parser: str) -> Any:
    properties = {"type": "entities", "amount": "multiple"} if parser == "entity" else {}
    return parse_argument(f"minecraft:{parser}", text, game, **properties)


def spaced_snbt(tag: Tag, sim: Simulation) -> str:
    """SNBT as the game prints it for people, with a space after each colon and comma."""
    if isinstance(tag, dict):
        keys = {key: to_snbt({key: 0}, sim.game)[1:-3] for key in tag}
        return "{" + ", ".join([f"{keys[key]}: {spaced_snbt(value, sim)}" for key, value in tag.items()]) + "}"
    if isinstance(tag, list):
        prefix = to_snbt(tag.__class__(), sim.game)[1:-1]
        return f"[{prefix}{' ' if prefix and tag else ''}{', '.join([spaced_snbt(each, sim) for each in tag])}]"
    return to_snbt(tag, sim.game)
