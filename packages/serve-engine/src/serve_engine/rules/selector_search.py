"""Searching the world for a selector, from the smallest index that applies, so that the cost follows the matches."""

from __future__ import annotations

from collections.abc import Callable, Collection, Container, Iterable
from functools import partial
from itertools import islice
from math import floor
from operator import attrgetter, itemgetter
from typing import NamedTuple

from mcf_lang.arguments.values import Selector
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.selector_areas import Area, area_of
from serve_engine.rules.selector_options import EntityTest, is_player, option_test, types_of
from serve_engine.state.entities import PLAYER, Entities, Entity, Index, Vector, in_order, stamp_of
from serve_engine.state.scores import Objective
from serve_engine.state.world import OVERWORLD

_DIMENSIONS = {OVERWORLD: 0, "minecraft:the_nether": 1, "minecraft:the_end": 2}
_FEW = 16
_LOOKS_FOR_A_SEARCH = 64
_is_loaded = attrgetter("loaded")

_Shortlist = Callable[[int], list[Entity] | None]
"""In order, everyone who can pass an option. None if they are not fewer than the given number, or costly to list."""


class Need(NamedTuple):
    """A search finds nobody unless the key is among the groups. Most searches of a tick end there."""

    key: str
    groups: Container[str]


NO_NEED = Need("", {""})


def _of_types(entities: Entities, types: frozenset[str], than: int) -> list[Entity] | None:
    return in_order([group for type, group in entities.by_type.groups.items() if type in types], than / 2)


def _with_score(entities: Entities, objective: Objective, than: int) -> list[Entity] | None:
    if 3 * len(objective.scores) > than:
        return None
    holders = (entities.by_uuid.get(holder) or entities.players.get(holder.lower()) for holder in objective.scores)
    return sorted(set(filter(None, holders)), key=attrgetter("serial"))


def _section_order(entity: Entity) -> tuple[int, ...]:
    """By x, then z, then y. The game packs them into one number, in which a negative z or y is a large one."""
    x, y, z = entity.pos
    return floor(x) >> 4, floor(z) >> 4 & 0x3FFFFF, floor(y) >> 4 & 0xFFFFF, entity.entered


def _dimension_order(entity: Entity) -> tuple[int, str]:
    return _DIMENSIONS.get(entity.dimension, len(_DIMENSIONS)), entity.dimension


class _Roster:
    """Those who pass the options on type and tags, kept for as long as no such thing changes."""

    __slots__ = ("_asked", "_members", "_read", "_seen", "_stamps", "_tests", "other_tests")

    def __init__(self, entities: Entities, tags: list[str], tests: list[EntityTest], others: list[EntityTest]) -> None:
        self._stamps, self._read = entities.stamps, itemgetter(0, *map(stamp_of, tags))
        self._tests, self.other_tests = tests, others
        self._seen: object = None
        self._asked = 0
        self._members: list[Entity] | None = None

    def among(self, candidates: Collection[Entity]) -> list[Entity] | None:
        """None until it has been asked so often without a change that one look at everybody pays."""
        if (stamps := self._read(self._stamps)) != self._seen:
            self._seen, self._asked, self._members = stamps, 0, None
        elif self._members is None:
            self._asked += 1
            if self._asked * _LOOKS_FOR_A_SEARCH >= len(candidates):
                self._members = list(_passing(self._tests, candidates))
        return self._members


def _passing(tests: list[EntityTest], entities: Iterable[Entity]) -> Iterable[Entity]:
    for test in tests:
        entities = filter(test, entities)
    return entities


class Search:
    __slots__ = (
        "_area", "_by_place", "_entities", "_indices", "_limit", "_random", "_roster", "_shortlists", "_sort", "_tests",
        "draws", "need",
    )  # fmt: skip

    def __init__(self, sim: Simulation, selector: Selector, players: bool) -> None:
        entities = self._entities = sim.world.entities
        self._random, self._area = sim.world.random, area_of(sim, selector)
        self._limit, self._sort = selector.limit, None if selector.sort == "arbitrary" else selector.sort
        self._by_place = not players
        """Players are listed as they joined. Others are looked for by dimension, and in a box by chunk section."""
        self._shortlists: list[_Shortlist] = []
        tests: list[EntityTest] = [is_player] if players else []
        indexed = [(entities.by_type, PLAYER, 0)] if players else []
        lasting, tags, draws = tests.copy(), [], False
        for option in selector.options:
            if (test := option_test(sim, option)) is None:
                continue
            name, value = option.name, option.value
            if name == "tag" and value:
                tags.append(value)
            if name == "type" or (name == "tag" and value):
                lasting.append(test)
            if name == "predicate":
                from serve_engine.rules.predicates.outlines import outline_of

                types, may_draw = outline_of(sim, value)
                if types is not None and not (option.negated or draws):
                    self._shortlists.append(partial(_of_types, entities, types))
                draws |= may_draw
            elif option.negated:
                pass
            elif name == "tag" and value:
                indexed.append((entities.by_tag, value, len(tests)))
            elif name == "type" and not value.is_tag:
                indexed.append((entities.by_type, value.id, len(tests)))
            elif name == "type" and not draws:
                self._shortlists.append(partial(_of_types, entities, types_of(sim, value)))
            elif name == "scores" and not draws:
                self._shortlists += [partial(_with_score, entities, sim.world.scoreboard.objective(it)) for it in value]
            tests.append(test)
        if selector.variable in "en":
            tests.append(is_alive)
        self._tests = tests
        self._indices: list[tuple[Index, str, list[EntityTest]]] = [
            (index, key, tests[:place] + tests[place + 1 :]) for index, key, place in indexed
        ]
        """With the tests that a member of the group has yet to pass."""
        self._roster = None
        if len(lasting) > bool(indexed) and not draws:
            self._roster = _Roster(entities, tags, lasting, [test for test in tests if test not in lasting])
        self.need = Need(indexed[-1][1], indexed[-1][0].groups) if indexed else NO_NEED
        self.draws = draws or self._sort == "random"
        """Whether it may draw random numbers, so that a search which ends early would change later ones."""

    def find(self, source: Source, first: bool = False) -> list[Entity]:
        """With `first` it gives any one of them."""
        entities = self._entities
        candidates: Collection[Entity] | None = None
        for index, key, other_tests in self._indices:
            group = index.groups.get(key)
            if group is None:
                return []
            if candidates is None or len(group) <= len(candidates):
                candidates, tests = index.get(key) if index.shuffled else group.values(), other_tests
        if candidates is None:
            candidates, tests = entities.by_uuid.values(), self._tests
        if len(candidates) > _FEW:
            candidates, tests = self._narrowed(candidates, tests)
        if self._area is not None:
            candidates, tests = self._in_area(self._area, source, candidates, tests)
        elif entities.left_overworld and self._by_place and len(candidates) > 1:
            candidates = sorted(candidates, key=_dimension_order)
        if len(candidates) == 1:
            (entity,) = candidates
            if not entity.loaded:
                return []
            for test in tests:
                if not test(entity):
                    return []
            return [entity]
        passing = _passing(tests, filter(_is_loaded, candidates) if entities.dormant else candidates)
        if self._sort is None or first:
            return list(islice(passing, 1 if first else self._limit))
        found = list(passing)
        return self._sorted(found, source)[: self._limit] if len(found) > 1 else found

    def _narrowed(
        self, candidates: Collection[Entity], tests: list[EntityTest]
    ) -> tuple[Collection[Entity], list[EntityTest]]:
        if self._roster and (members := self._roster.among(candidates)) is not None:
            candidates, tests = members, self._roster.other_tests
        for shortlist in self._shortlists:
            if len(candidates) > _FEW and (fewer := shortlist(len(candidates))) is not None:
                candidates, tests = fewer, self._tests
        return candidates, tests

    def _in_area(
        self, area: Area, source: Source, candidates: Collection[Entity], tests: list[EntityTest]
    ) -> tuple[Collection[Entity], list[EntityTest]]:
        entities, dimension, box = self._entities, source.dimension, area.box
        if not area.is_everywhere:
            x, _, z = origin = area.origin(source)
            if area.span and len(candidates) > _FEW:
                west, north, east, south = area.span
                nearby = entities.near(x + west, z + north, x + east, z + south, len(candidates), len(candidates))
                if nearby is not None:
                    candidates, tests = nearby, self._tests
            candidates = area.within(candidates, origin)
        if entities.left_overworld or dimension != OVERWORLD:
            candidates = [entity for entity in candidates if entity.dimension == dimension]
        if box and len(candidates) > 1 and self._by_place and self._sort is None:
            candidates = sorted(candidates, key=_section_order)
        return candidates, tests

    def _sorted(self, found: list[Entity], source: Source) -> list[Entity]:
        if self._sort == "random":
            return self._random.sample(found, min(self._limit or len(found), len(found)))
        area, is_furthest = self._area, self._sort == "furthest"
        origin: Vector = area.origin(source) if area else source.pos
        x, y, z = origin

        def square(entity: Entity) -> float:
            ex, ey, ez = entity.pos
            ex, ey, ez = ex - x, ey - y, ez - z
            return ex * ex + ey * ey + ez * ez

        found.sort(key=square, reverse=is_furthest)
        if self._by_place and area and area.box and square(found[0]) == square(found[1]):
            found.sort(key=_section_order)  # A tie goes to the one that was found first.
            found.sort(key=square, reverse=is_furthest)
        return found
