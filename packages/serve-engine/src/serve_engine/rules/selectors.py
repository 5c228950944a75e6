"""The entities and score holders that an argument names."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import islice
from operator import attrgetter
from uuid import UUID

from mcf_lang.arguments.values import Entities, Holders, PlayerName, Selector
from mcf_lang.nbt import parse_uuid
from serve_engine.errors import CommandFailed, NoTarget
from serve_engine.rules.core.costs import Finder
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.kinds import ITEM
from serve_engine.rules.selector_areas import area_of
from serve_engine.rules.selector_options import EntityTest, is_player, option_test
from serve_engine.rules.selector_search import NO_NEED, Search
from serve_engine.state.entities import Entity

_LOOKED_AT = 16
_holder_of = attrgetter("holder")


class EntityQuery:
    __slots__ = ("_dormant", "exists", "find", "is_self", "need", "own_tag", "single", "text")

    def __init__(self, find: Finder, text: str, single: bool, dormant: dict[str, Entity] | None = None) -> None:
        self._dormant = dormant
        self.find = find
        self.exists: Callable[[Source], object] = find
        """Is true when `find` would find somebody, and may know that sooner."""
        self.need = NO_NEED
        self.own_tag: str | None = None
        """Of `@s[tag=...]`, the commonest test of all in published packs."""
        self.text = text
        self.single = single
        """Whether it never finds more than one."""
        self.is_self = find is _find_self
        """Whether it is `@s` with no options."""

    def require(self, source: Source) -> list[Entity]:
        found = self.find(source)
        if not found:
            raise self._nobody(source)
        return found

    def one(self, source: Source) -> Entity:
        found = self.find(source)
        if not found:
            raise self._nobody(source)
        return found[0]

    def missed(self, sim: Simulation, source: Source) -> int:
        """Ends a command for which `find` found nobody."""
        if (source.entity or not self.text.startswith("@s")) and (quietly := sim.runner.fails_again()):
            return quietly
        raise self._nobody(source)

    def _nobody(self, source: Source) -> CommandFailed:
        if source.entity is None and self.text.startswith("@s"):
            return CommandFailed(f"Nothing matches {self.text}: the server runs this, so use 'execute as'")
        # Only a few are looked at, since packs let selectors miss all the time.
        if self._dormant and not all(entity.loaded for entity in islice(self._dormant.values(), _LOOKED_AT)):
            hint = "Some entities are in chunks that are not loaded, where no selector finds them"
            return NoTarget(f"Nothing matches {self.text}. {hint}")
        return NoTarget(f"Nothing matches {self.text}")


def targets_or_self(targets: EntityQuery | None, source: Source, *, players: bool = False) -> list[Entity]:
    """A command written without targets acts on whoever runs it."""
    if targets is not None:
        return targets.require(source)
    return [source.require_player() if players else source.require_entity()]


def entity_query(sim: Simulation, written: Entities, *, players: bool = False) -> EntityQuery:
    if isinstance(written, Selector):
        return _selector_query(sim, written, players or written.players_only)
    entities = sim.world.entities
    if isinstance(written, PlayerName):
        table, key, text = entities.players, written.name.lower(), f"the player name {written.name}"
    else:
        table, key, text = entities.by_uuid, str(written), f"the UUID {written}"

    def find(source: Source) -> list[Entity]:
        entity = table.get(key)
        return [] if entity is None or not entity.loaded or (players and entity.name is None) else [entity]

    return EntityQuery(find, text, True, None if table is entities.players else entities.dormant)


def _selector_query(sim: Simulation, selector: Selector, players: bool) -> EntityQuery:
    entities, is_own = sim.world.entities, selector.variable == "s"
    find: Finder
    search = None
    if is_own and not (selector.options or players):
        return EntityQuery(_find_self, selector.text, True)
    if is_own:
        find = _own_finder(sim, selector, players)
    elif selector.variable == "a" and not selector.options:
        find = lambda source: [*entities.players.values()]  # noqa: E731
    else:
        search = Search(sim, selector, players)
        find = search.find
    exists = find
    if search and not (search.draws or (selector.limit == 1 and selector.sort == "arbitrary")):
        exists = lambda source: search.find(source, True)  # noqa: E731
    need = search.need if search else NO_NEED
    if need.key == ITEM:
        from serve_engine.rules.items.shown_gifts import minding_gifts

        mind = partial(minding_gifts, sim, selector.text, lambda: _own_finder(sim, selector, False))
        find, exists, need = mind(find), mind(exists), NO_NEED
    single, dormant = is_own or selector.limit == 1, None if players or is_own else entities.dormant
    if sim.meter:
        return EntityQuery(sim.meter.counting(selector, players, find), selector.text, single, dormant)
    query = EntityQuery(find, selector.text, single, dormant)
    query.exists, query.need = exists, need
    if is_own and not players and [(it.name, it.negated) for it in selector.options] == [("tag", False)]:
        query.own_tag = selector.options[0].value
    return query


def _find_self(source: Source) -> list[Entity]:
    return [] if source.entity is None else [source.entity]


def _own_finder(sim: Simulation, selector: Selector, players: bool) -> Finder:
    tests: list[EntityTest] = [is_player] if players else []
    tests += filter(None, [option_test(sim, option) for option in selector.options])
    area = area_of(sim, selector)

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
            raise self._nobody()
        return found

    def missed(self, sim: Simulation) -> int:
        """Ends a command for which `find` found nobody."""
        if quietly := sim.runner.fails_again():
            return quietly
        raise self._nobody()

    def _nobody(self) -> NoTarget:
        return NoTarget(f"No score holder matches {self.text}")

    def one(self, source: Source) -> str:
        if self.text == "*":
            raise CommandFailed("'*' cannot stand for one score holder")
        return self.require(source)[0]


def _holder_of_self(source: Source) -> list[str]:
    return [] if source.entity is None else [source.entity.holder]


def holder_query(sim: Simulation, written: Holders) -> HolderQuery:
    world = sim.world
    if isinstance(written, Selector):
        find = entity_query(sim, written).find
        if find is _find_self:
            return HolderQuery(_holder_of_self, "@s")
        return HolderQuery(lambda it: [*map(_holder_of, found)] if (found := find(it)) else [], written.text)
    if written == "*":
        return HolderQuery(lambda source: list(world.scoreboard.holders), written)
    uuid: UUID | None = parse_uuid(written) if "-" in written else None
    player = world.entities.players.get(written.lower())
    if uuid is None and (player is None or player.name == written):
        return HolderQuery(lambda source: [written], written, written)
    # A UUID in any spelling, or a player's name in any case, means that entity while it exists.
    table, key = (world.entities.by_uuid, str(uuid)) if uuid else (world.entities.players, written.lower())
    return HolderQuery(lambda source: [table[key].holder if key in table else written], written)
