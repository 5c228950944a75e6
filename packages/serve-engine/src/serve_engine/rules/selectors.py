"""Finding entities and score holders."""

from __future__ import annotations

from collections.abc import Callable, Collection, Iterable
from functools import partial
from itertools import islice
from math import floor, inf
from operator import attrgetter
from typing import NamedTuple
from uuid import UUID

from mcf_lang.arguments.values import Entities, Holders, PlayerName, Selector
from mcf_lang.game.facts import Box
from mcf_lang.nbt import parse_uuid
from serve_engine.errors import CommandFailed, NoTarget
from serve_engine.rules.core.costs import Finder
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import bounding_box, is_alive
from serve_engine.rules.selector_options import EntityTest, option_test
from serve_engine.state.entities import PLAYER, Entity, Index, Vector

_DIMENSIONS = {"minecraft:overworld": 0, "minecraft:the_nether": 1, "minecraft:the_end": 2}
PLACE_OPTIONS = frozenset(("x", "y", "z", "dx", "dy", "dz", "distance"))
_FEW = 16
_is_loaded = attrgetter("loaded")
_REACH = 4.0
"""The game too looks only this far beyond a volume for entities whose boxes reach into it."""


class EntityQuery:
    __slots__ = ("_aside", "find", "single", "text")

    def __init__(self, find: Finder, text: str, single: bool, aside: Callable[[], str] = str) -> None:
        self._aside = aside
        self.find = find
        self.text = text
        self.single = single
        """Whether it never finds more than one."""

    @property
    def is_self(self) -> bool:
        """Whether it is `@s` with no options."""
        return self.find is _find_self

    def require(self, source: Source) -> list[Entity]:
        found = self.find(source)
        if not found:
            if source.entity is None and self.text.startswith("@s"):
                raise CommandFailed(f"Nothing matches {self.text}: the server runs this, so use 'execute as'")
            raise NoTarget(f"Nothing matches {self.text}{self._aside()}")
        return found

    def one(self, source: Source) -> Entity:
        return (self.find(source) or self.require(source))[0]


def targets_or_self(targets: EntityQuery | None, source: Source, *, players: bool = False) -> list[Entity]:
    """A command written without targets acts on whoever runs it."""
    if targets is not None:
        return targets.require(source)
    return [source.require_player() if players else source.require_entity()]


def entity_query(sim: Simulation, written: Entities, *, players: bool = False) -> EntityQuery:
    entities = sim.world.entities
    if isinstance(written, Selector):
        single = written.variable == "s" or written.limit == 1
        players = players or written.players_only
        aside = str if players or written.variable == "s" else partial(_of_unloaded, sim)
        search = _finder(sim, written, players)
        if sim.meter and search is not _find_self:
            search = sim.meter.counting(written, players, search)
        return EntityQuery(search, written.text, single, aside)
    if isinstance(written, PlayerName):
        table, key, text = entities.players, written.name.lower(), f"the player name {written.name}"
    else:
        table, key, text = entities.by_uuid, str(written), f"the UUID {written}"

    def find(source: Source) -> list[Entity]:
        entity = table.get(key)
        return [] if entity is None or not entity.loaded or (players and entity.name is None) else [entity]

    return EntityQuery(find, text, True, str if table is entities.players else partial(_of_unloaded, sim))


def _of_unloaded(sim: Simulation) -> str:
    """Only a few are looked at, since packs let selectors miss all the time."""
    unloaded = not all(map(_is_loaded, islice(sim.world.entities.dormant.values(), _FEW)))
    return ". Some entities are in chunks that are not loaded, where no selector finds them" if unloaded else ""


def _find_self(source: Source) -> list[Entity]:
    return [] if source.entity is None else [source.entity]


def _is_player(entity: Entity) -> bool:
    return entity.name is not None


class _Filter(NamedTuple):
    """A test, and perhaps the group of an index that holds just those who pass it."""

    test: EntityTest
    groups: Index | None
    key: str


def _finder(sim: Simulation, selector: Selector, players: bool) -> Finder:
    entities = sim.world.entities
    filters = [_Filter(_is_player, entities.by_type, PLAYER)] if players else []
    for option in selector.options:
        if option.name == "tag" and option.value and not option.negated:
            index, key = entities.by_tag, option.value
        elif option.name == "type" and not option.value.is_tag and not option.negated:
            index, key = entities.by_type, option.value.id
        else:
            index, key = None, ""
        if test := option_test(sim, option):
            filters.append(_Filter(test, index, key))
    area = Area(sim, selector) if any(option.name in PLACE_OPTIONS for option in selector.options) else None
    if selector.variable != "s":
        return _Search(sim, selector, filters, area).find
    tests = [each.test for each in filters]
    if not tests and area is None:
        return _find_self

    def find(source: Source) -> list[Entity]:
        entity = source.entity
        if entity is None:
            return []
        for test in tests:
            if not test(entity):
                return []
        # Unlike the other selectors, `@s` does not compare dimensions.
        return [entity] if area is None else area.within([entity], area.origin(source))

    return find


class Area:
    """The options that depend on where the source is."""

    def __init__(self, sim: Simulation, selector: Selector) -> None:
        self._sim = sim
        options = {option.name: option.value for option in selector.options}
        self._fixed = options.get("x"), options.get("y"), options.get("z")
        distance = options.get("distance")
        self._ranged = distance is not None
        self._nearest = (distance.min or 0.0) ** 2 if distance else 0.0
        radius = inf if distance is None or distance.max is None else distance.max
        self._furthest = radius * radius
        self._is_volume = not options.keys().isdisjoint(("dx", "dy", "dz"))
        self.box: Box | None = None
        if self._is_volume:
            x, y, z = (options.get(name, 0.0) for name in ("dx", "dy", "dz"))
            self.box = min(x, 0), min(y, 0), min(z, 0), max(x, 0) + 1, max(y, 0) + 1, max(z, 0) + 1
        elif radius < inf:
            self.box = -radius, -radius, -radius, radius + 1, radius + 1, radius + 1

    def origin(self, source: Source) -> Vector:
        (x, y, z), pos = self._fixed, source.pos
        return pos[0] if x is None else x, pos[1] if y is None else y, pos[2] if z is None else z

    def within(self, entities: Iterable[Entity], origin: Vector) -> list[Entity]:
        x, y, z = origin
        found = []
        for entity in entities:
            if self._ranged:
                ex, ey, ez = entity.pos
                square = (ex - x) * (ex - x) + (ey - y) * (ey - y) + (ez - z) * (ez - z)
                if not self._nearest <= square <= self._furthest:
                    continue
                # A distance implies its box, except on the very edge: `distance=0` misses an entity without size.
                if square < self._furthest and not self._is_volume:
                    found.append(entity)
                    continue
            if self.box is None or self.touches(self.box, entity, x, y, z):
                found.append(entity)
        return found

    def touches(self, box: Box, entity: Entity, x: float, y: float, z: float) -> bool:
        x1, y1, z1, x2, y2, z2 = bounding_box(self._sim, entity)
        return (
            box[0] + x < x2 and box[3] + x > x1
            and box[1] + y < y2 and box[4] + y > y1
            and box[2] + z < z2 and box[5] + z > z1
        )  # fmt: skip


def _section_order(entity: Entity) -> tuple[int, ...]:
    """By x, then z, then y. The game packs them into one number, in which a negative z or y is a large one."""
    x, y, z = entity.pos
    return floor(x) >> 4, floor(z) >> 4 & 0x3FFFFF, floor(y) >> 4 & 0xFFFFF, entity.entered


def _dimension_order(entity: Entity) -> tuple[int, str]:
    return _DIMENSIONS.get(entity.dimension, len(_DIMENSIONS)), entity.dimension


class _Search:
    """Starts from the smallest index that applies, so that the cost follows the matches and not the world."""

    def __init__(self, sim: Simulation, selector: Selector, filters: list[_Filter], area: Area | None) -> None:
        self._world = sim.world
        self._entities = sim.world.entities
        self._area, self._limit, self._sort = area, selector.limit, selector.sort
        self._by_place = not any(each.key == PLAYER and each.groups is self._entities.by_type for each in filters)
        """Players are listed as they joined. Others are looked for by dimension, and in a box by chunk section."""
        self._tests = [each.test for each in filters] + ([is_alive] if selector.variable in "en" else [])
        self._indices = [
            (groups, key, self._tests[:place] + self._tests[place + 1 :])
            for place, (_, groups, key) in enumerate(filters)
            if groups is not None
        ]
        """With the tests that a member of the group has yet to pass."""

    def find(self, source: Source) -> list[Entity]:
        candidates: Collection[Entity] = self._entities.by_uuid.values()
        tests = self._tests
        for index, key, other_tests in self._indices:
            group = index.get(key)
            if not group:
                return []
            if len(group) <= len(candidates):
                candidates, tests = group, other_tests
        area, origin = self._area, source.pos
        if area is not None:
            x, _, z = origin = area.origin(source)
            if (box := area.box) and len(candidates) > _FEW:
                corners = x + box[0] - _REACH, z + box[2] - _REACH, x + box[3] + _REACH, z + box[5] + _REACH
                nearby = self._entities.near(*corners, len(candidates))
                if nearby is not None and len(nearby) < len(candidates):
                    candidates, tests = nearby, self._tests
            dimension = source.dimension
            candidates = [entity for entity in area.within(candidates, origin) if entity.dimension == dimension]
            if box and self._by_place and self._sort == "arbitrary" and len(candidates) > 1:
                candidates.sort(key=_section_order)
        elif self._entities.left_overworld and self._by_place and len(candidates) > 1:
            candidates = sorted(candidates, key=_dimension_order)
        passing: Iterable[Entity] = filter(_is_loaded, candidates) if self._entities.dormant else candidates
        for test in tests:
            passing = filter(test, passing)
        if self._sort == "arbitrary":
            return list(passing if self._limit is None else islice(passing, self._limit))
        return self._sorted(list(passing), origin)[: self._limit]

    def _sorted(self, found: list[Entity], origin: Vector) -> list[Entity]:
        if len(found) > 1 and self._sort == "random":
            return self._world.random.sample(found, min(self._limit or len(found), len(found)))
        if len(found) > 1:
            x, y, z = origin

            def square(entity: Entity) -> float:
                ex, ey, ez = entity.pos
                return (ex - x) * (ex - x) + (ey - y) * (ey - y) + (ez - z) * (ez - z)

            found.sort(key=square, reverse=self._sort == "furthest")
            if self._by_place and self._area and self._area.box and square(found[0]) == square(found[1]):
                found.sort(key=_section_order)  # A tie goes to the one that was found first.
                found.sort(key=square, reverse=self._sort == "furthest")
        return found


class HolderQuery:
    __slots__ = ("find", "is_self", "name", "text")

    def __init__(self, find: Callable[[Source], list[str]], text: str, name: str | None = None) -> None:
        self.find = find
        self.text = text
        self.name = name
        """The holder, when it is always the same one."""
        self.is_self = find is _holder_of_self

    def require(self, source: Source) -> list[str]:
        found = self.find(source)
        if not found:
            raise NoTarget(f"No score holder matches {self.text}")
        return found

    def one(self, source: Source) -> str:
        if self.text == "*":
            raise CommandFailed("'*' cannot stand for one score holder")
        return (self.find(source) or self.require(source))[0]


def _holder_of_self(source: Source) -> list[str]:
    return [] if source.entity is None else [source.entity.holder]


def holder_query(sim: Simulation, written: Holders) -> HolderQuery:
    world = sim.world
    if isinstance(written, Selector):
        find = entity_query(sim, written).find
        if find is _find_self:
            return HolderQuery(_holder_of_self, "@s")
        return HolderQuery(lambda source: [entity.holder for entity in find(source)], written.text)
    if written == "*":
        return HolderQuery(lambda source: list(world.scoreboard.holders), written)
    uuid: UUID | None = parse_uuid(written) if "-" in written else None
    player = world.entities.players.get(written.lower())
    if uuid is None and (player is None or player.name == written):
        return HolderQuery(lambda source: [written], written, written)
    # A UUID in any spelling, or a player's name in any case, means that entity while it exists.
    table, key = (world.entities.by_uuid, str(uuid)) if uuid else (world.entities.players, written.lower())
    return HolderQuery(lambda source: [table[key].holder if key in table else written], written)
