"""Entities, indexed by UUID, type, tag and place."""

from __future__ import annotations

from collections.abc import Collection, Iterable, Iterator, Mapping
from functools import lru_cache
from itertools import product
from math import floor, inf
from typing import Any

from msgspec import Struct

from mcf_lang.nbt import Compound, Tag
from serve_engine.errors import LimitExceeded
from serve_engine.state.chunks import ENTITIES_TICK, LOADED, Chunks, chunk_of
from serve_engine.state.journal import Journal

Vector = tuple[float, float, float]

PLAYER = "minecraft:player"
MAX_ENTITIES = 100_000
_MAX_TAGS = 1024
_CELL = 8.0
_TAG_STAMPS = 251


class EntityState(Struct, frozen=True, gc=False):
    """Everything about an entity at one moment."""

    uuid: str
    type: str
    dimension: str
    pos: Vector
    yaw: float = 0.0
    pitch: float = 0.0
    name: str | None = None
    """A player's name."""
    tags: dict[str, None] = {}
    """Oldest first."""
    vehicle: str | None = None
    passengers: tuple[str, ...] = ()
    data: Compound = {}
    """The NBT fields that have no attribute here."""
    hidden: Compound = {}
    """State that the game keeps outside an entity's NBT, such as advancements."""
    serial: int = 0
    """Unsorted selectors list entities in the order in which they joined the world."""
    entered: int = 0
    """Within a chunk section they list them in the order in which they came into it."""


class Entity:
    """Read the attributes freely; write only through the methods, which keep the journal and the indices."""

    __slots__ = (
        *EntityState.__struct_fields__,
        "_cell",
        "_store",
        "gear",
        "holder",
        "is_calm",
        "last_step",
        "loaded",
        "noted",
        "present",
        "size",
        "ticking",
    )

    def __init__(self, store: Entities, state: EntityState, serial: int) -> None:
        self._store = store
        self.uuid = state.uuid
        self.type = state.type
        self.dimension = state.dimension
        self.pos = state.pos
        self.yaw = state.yaw
        self.pitch = state.pitch
        self.name = state.name
        self.tags = state.tags
        self.vehicle = state.vehicle
        self.passengers = state.passengers
        self.data = state.data
        self.hidden = state.hidden
        self.serial = serial
        self.entered = state.entered if serial == state.serial else serial
        self.holder = state.name or state.uuid
        """The name under which the scoreboard and teams know the entity."""
        self.present = True
        """False once removed. As in the game, `@s` still finds a removed entity, and nothing else does."""
        self.loaded = True
        """False in a chunk that is not loaded, where only `@s` finds it."""
        self.ticking = True
        """False in a chunk where entities do not tick. It is woken when they do again."""
        self.noted = False
        self.last_step: Any = None
        """A memo of the rules of motion, which is no part of its state."""
        self.gear: tuple[Compound, dict[str, Compound]] | None = None
        """A memo of its equipment, after the data from which that was read."""
        self.size: Vector | None = None
        self.is_calm = False
        """Memos too, which a write clears: its hitbox, and that its timers and gear gave a tick nothing to do."""
        self._cell = state.pos[0] // _CELL, state.pos[2] // _CELL

    def state(self) -> EntityState:
        return EntityState(
            self.uuid, self.type, self.dimension, self.pos, self.yaw, self.pitch, self.name, self.tags,
            self.vehicle, self.passengers, self.data, self.hidden, self.serial, self.entered,
        )  # fmt: skip

    def _note(self) -> None:
        if not self.noted and self.present:
            self._store.note(self, self.state())

    def move(self, pos: Vector, dimension: str | None = None) -> None:
        self._note()
        (x, y, z), self.pos = self.pos, pos
        if y != pos[1] and y // 16 != pos[1] // 16:
            self.entered = self._store.next_number()
        if self in self._store.settled:
            self._store.wake(self)
        if dimension is not None and dimension != self.dimension:
            self.dimension = dimension
            self._store.follow_chunk(self)
        cell = pos[0] // _CELL, pos[2] // _CELL
        if cell != self._cell and self.present:
            self._store.by_cell.remove(self._cell, self)
            self._store.by_cell.add(cell, self)
            self._cell = cell
            if x // 16 != pos[0] // 16 or z // 16 != pos[2] // 16:
                self.entered = self._store.next_number()
                self._store.follow_chunk(self)

    def turn(self, yaw: float, pitch: float) -> None:
        self._note()
        self.yaw, self.pitch = yaw, pitch

    def add_tag(self, tag: str) -> bool:
        if tag in self.tags or len(self.tags) >= _MAX_TAGS:
            return False
        if not self.noted:
            self._note()
        self.tags = {**self.tags, tag: None}
        if self.present:
            self._store.by_tag.add(tag, self)
            self._store.stamps[stamp_of(tag)] += 1
        return True

    def remove_tag(self, tag: str) -> bool:
        if tag not in self.tags:
            return False
        if not self.noted:
            self._note()
        self.tags = self.tags.copy()
        del self.tags[tag]
        if self.present:
            self._store.by_tag.remove(tag, self)
            self._store.stamps[stamp_of(tag)] += 1
        return True

    def set_tags(self, tags: dict[str, None]) -> None:
        for tag in self.tags.keys() - tags:
            self.remove_tag(tag)
        for tag in tags.keys() - self.tags:
            self.add_tag(tag)
        self._note()
        self.tags = tags

    def set_riding(self, vehicle: str | None, passengers: tuple[str, ...]) -> None:
        """Set this entity's side of its links; the caller keeps the other side in step."""
        self._note()
        self.vehicle, self.passengers = vehicle, passengers

    def set_data(self, data: Compound) -> None:
        self.size, self.is_calm = None, False
        self.advance(data)

    def advance(self, data: Compound) -> None:
        """As `set_data`, for a change of nothing but motion, or of a timer on which no memo depends."""
        if not self.noted:
            self._note()
        self.data = data
        if self.present:
            self._store.awake[self.uuid] = self

    def advance_at_rest(self, data: Compound) -> None:
        """The same for one that is settled, and stays so."""
        if not self.noted:
            self._note()
        self.data = self._store.settled[self] = data

    def update(self, **fields: Tag | None) -> None:
        """Set NBT fields; None removes one."""
        self.set_data(_updated(self.data, fields))

    def update_hidden(self, **fields: Tag | None) -> None:
        self._note()
        self.hidden, self.size, self.is_calm = _updated(self.hidden, fields), None, False
        if self in self._store.settled:
            self._store.wake(self)


@lru_cache(maxsize=4096)
def stamp_of(tag: str) -> int:
    """Its place in `Entities.stamps`, which it shares with other tags."""
    return 1 + hash(tag) % _TAG_STAMPS


def _updated(compound: Compound, fields: dict[str, Tag | None]) -> Compound:
    result = compound | fields
    for key, value in fields.items():
        if value is None:
            del result[key]
    return result


class Index:
    """Groups of entities, each listed in the order in which its members joined the world."""

    def __init__(self) -> None:
        self.groups: dict[Any, dict[int, Entity]] = {}
        self.shuffled: set[Any] = set()
        """The keys of the groups that are out of order until `get` is asked for them."""

    def add(self, key: Any, entity: Entity) -> None:
        group = self.groups.get(key)
        if group is None:
            group = self.groups[key] = {}
        elif entity.serial < next(reversed(group)):
            self.shuffled.add(key)
        group[entity.serial] = entity

    def remove(self, key: Any, entity: Entity) -> None:
        group = self.groups[key]
        del group[entity.serial]
        if not group:
            del self.groups[key]
            self.shuffled.discard(key)

    def get(self, key: Any) -> Collection[Entity]:
        group = self.groups.get(key)
        if group is None:
            return ()
        if key in self.shuffled:
            self.shuffled.remove(key)
            group = self.groups[key] = dict(sorted(group.items()))
        return group.values()

    def clear(self) -> None:
        self.groups.clear()
        self.shuffled.clear()


def in_order(groups: Iterable[dict[int, Entity]], fewer_than: float = inf) -> list[Entity] | None:
    """The members of some groups of an index, if they are few enough."""
    chosen = list(groups)
    if sum(map(len, chosen)) >= fewer_than:
        return None
    found: dict[int, Entity] = {}
    for group in chosen:
        found.update(group)
    return [found[serial] for serial in sorted(found)]


class Entities:
    name = "entities"

    def __init__(self, journal: Journal, chunks: Chunks) -> None:
        self._journal, self._chunks = journal, chunks
        self.by_uuid: dict[str, Entity] = {}
        self.players: dict[str, Entity] = {}
        """By lower-case name: the game finds players whatever the case."""
        self.by_type = Index()
        self.by_tag = Index()
        self.by_cell = Index()
        self.stamps = [0] * (1 + _TAG_STAMPS)
        """The first rises when an entity comes or goes, and that of a tag when one gains or loses the tag."""
        self.awake: dict[str, Entity] = {}
        """Those whose data is new since the last tick looked, so that a tick skips the others."""
        self.left_overworld = False
        """Whether any has ever been elsewhere. Until then selectors need not sort by dimension."""
        self.settled: dict[Entity, Compound] = {}
        """Those that a tick found at rest, each with its data at the time."""
        self.dormant: dict[str, Entity] = {}
        """Those that are not `ticking`."""
        self._serial = 0
        self._noted: set[str] = set()
        self._saved: tuple[int, list[EntityState]] | None = None
        """What a checkpoint has, until an entity changes. Checkpoints share it, and a restore skips it."""

    def __iter__(self) -> Iterator[Entity]:
        return iter(self.by_uuid.values())

    def __len__(self) -> int:
        return len(self.by_uuid)

    def add(self, state: EntityState) -> Entity:
        """Add an entity whose UUID is not in use."""
        if len(self.by_uuid) >= MAX_ENTITIES:
            raise LimitExceeded(f"A world holds at most {MAX_ENTITIES:,} entities")
        entity = Entity(self, state, self.next_number())
        self.note(entity, None)
        self._index(entity)
        return entity

    def phantom(self, state: EntityState) -> Entity:
        """One that can be tested, and is not in the world."""
        entity = Entity(self, state, 0)
        entity.present = False
        return entity

    def next_number(self) -> int:
        self._serial += 1
        return self._serial

    def remove(self, entity: Entity) -> None:
        """Take an entity out of the indices. Its scores, team and riders are the caller's concern."""
        if not entity.present:
            return
        entity._note()
        entity.present = False
        self.stamps[0] += 1
        del self.by_uuid[entity.uuid]
        self.awake.pop(entity.uuid, None)
        self.dormant.pop(entity.uuid, None)
        self.settled.pop(entity, None)
        if entity.name:
            del self.players[entity.name.lower()]
        self.by_type.remove(entity.type, entity)
        self.by_cell.remove(entity._cell, entity)
        for tag in entity.tags:
            self.by_tag.remove(tag, entity)

    @property
    def newest(self) -> int:
        """The serial of the last one that was added."""
        return self._serial

    def wake(self, entity: Entity) -> None:
        """Have the next tick look at it afresh."""
        if entity.present:
            self.settled.pop(entity, None)
            self.awake[entity.uuid] = entity

    def near(
        self, x1: float, z1: float, x2: float, z2: float, at_most: int, fewer_than: float = inf
    ) -> list[Entity] | None:
        """The entities around an area, in order. None if that takes over `at_most` look-ups, or they are many."""
        if not (x2 - x1 + _CELL) * (z2 - z1 + _CELL) <= at_most * _CELL * _CELL:  # also when it is no number
            return None
        groups = self.by_cell.groups
        xs, zs = range(floor(x1 / _CELL), floor(x2 / _CELL) + 1), range(floor(z1 / _CELL), floor(z2 / _CELL) + 1)
        return in_order(filter(None, map(groups.get, product(xs, zs))), fewer_than)

    def around(self, points: Iterable[Vector], reach: float) -> list[Entity]:
        """In order: those within `reach` to the side of any of the points, and some more."""
        groups = self.by_cell.groups
        corners = {
            ((x - reach) // _CELL, (x + reach) // _CELL, (z - reach) // _CELL, (z + reach) // _CELL)
            for x, _, z in points
        }
        spans = ((range(int(x1), int(x2) + 1), range(int(z1), int(z2) + 1)) for x1, x2, z1, z2 in corners)
        cells = groups.keys() & {(x, z) for xs, zs in spans for x in xs for z in zs}
        return in_order(map(groups.__getitem__, cells)) or []

    def follow_chunk(self, entity: Entity) -> None:
        """Players are loaded and tick wherever they are."""
        if entity.dimension != "minecraft:overworld":
            self.left_overworld = True
        if entity.name or not entity.present:
            return
        level = self._chunks.level(chunk_of(entity.dimension, entity.pos))
        entity.loaded, entity.ticking = level >= LOADED, level >= ENTITIES_TICK
        if not entity.ticking:
            self.dormant[entity.uuid] = entity
        elif entity.uuid in self.dormant:
            del self.dormant[entity.uuid]
            self.wake(entity)

    def _index(self, entity: Entity) -> None:
        self.stamps[0] += 1
        self.by_uuid[entity.uuid] = self.awake[entity.uuid] = entity
        self.follow_chunk(entity)
        if entity.name:
            self.players[entity.name.lower()] = entity
        self.by_type.add(entity.type, entity)
        self.by_cell.add(entity._cell, entity)
        for tag in entity.tags:
            self.by_tag.add(tag, entity)

    def note(self, entity: Entity, old: EntityState | None) -> None:
        entity.noted = True
        self._saved = None
        if entity.uuid not in self._noted:
            self._noted.add(entity.uuid)
            self._journal.noted.append((self, entity.uuid, old))

    def settle(self, key: str) -> EntityState | None:
        self._noted.remove(key)
        entity = self.by_uuid.get(key)
        if entity is None:
            return None
        entity.noted = False
        return entity.state()

    def put_back(self, states: Mapping[str, EntityState | None]) -> None:
        """Restore some entities, by UUID. The `Entity` objects that they had are void."""
        for uuid in states.keys() & self.by_uuid.keys():
            self.remove(self.by_uuid[uuid])
        for state in filter(None, states.values()):
            entity = Entity(self, state, state.serial)
            self.note(entity, None)
            self._index(entity)
            self._serial = max(self._serial, state.serial)
        for index in (self.by_uuid, self.players):
            in_order = sorted(index.items(), key=lambda item: item[1].serial)
            index.clear()
            index.update(in_order)

    def save(self) -> tuple[int, list[EntityState]]:
        self._saved = self._saved or (self._serial, [entity.state() for entity in self])
        return self._saved

    def restore(self, saved: tuple[int, list[EntityState]]) -> None:
        self.settled.clear()
        if saved is self._saved:
            self.awake.update(self.by_uuid)
            for entity in self:
                self.follow_chunk(entity)
            return
        self._saved = saved
        for entity in self:
            entity.present = False
        for index in (self.by_uuid, self.awake, self.dormant, self.players, self.by_type, self.by_tag, self.by_cell):
            index.clear()
        self._serial, states = saved
        for state in states:
            self._index(Entity(self, state, state.serial))
