"""How a change to one block reaches the blocks around it."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

from mcf_lang.nbt import Compound
from serve_engine.errors import LimitExceeded
from serve_engine.rules.blocks.materials import FULL, Material, material
from serve_engine.rules.blocks.placing import AIRS, BlockBroken, build_heights, holds_water, place_block
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.core.positions import OPPOSITE, STEPS, beside
from serve_engine.rules.core.simulation import Simulation
from serve_engine.state.blocks import AROUND, Around, BlockPos, BlockState
from serve_engine.state.entities import Entity

T = TypeVar("T")

MAX_CHAINED_UPDATES = 1_000_000
_SHAPE_ORDER = [(side, OPPOSITE[side], *STEPS[side]) for side in AROUND]
_NOTICE_ORDER = "west", "east", "down", "up", "north", "south"
_REMEMBERED_SURROUNDINGS = 4096


class Behaviour:
    """What one kind of block does. This one does nothing."""

    shaped_by: frozenset[str] = frozenset()
    """The sides on which a change may alter or break it."""
    listens = False
    """Whether `notice` does anything."""
    fragile = False
    """Whether it may break, or do something as it goes. A `fill` then takes it away in the game's order."""
    fills_evenly = False
    """Whether, with its like on every side, it does nothing but join them. A `fill` then writes its inside at once."""
    falls = False
    """Whether a column of it comes down together."""
    follows_above = False
    """Whether a change runs down a whole column of it. Where the order cannot matter, a `fill` then starts on top."""

    def minds(self, level: Level, state: BlockState, side: str, other: BlockState) -> bool:
        """False if getting `other` on that side cannot matter, which lets a large edit pass it by."""
        return self.listens or side in self.shaped_by

    def in_bulk(self, level: Level, region: Region, state: BlockState) -> Behaviour | None:
        """What is left of it at the rim of a `fill` that writes this region at once. None if no fill may."""
        return self if self.fills_evenly else None

    def among_its_like(self, level: Level, pos: BlockPos, state: BlockState) -> BlockState:
        """Its state deep inside a `fill`."""
        like = state
        for side in sorted(self.shaped_by):
            if self.minds(level, state, side, like):
                state = self.shape(level, pos, state, side, like)
        return state

    def filled(self, level: Level, region: Region, state: BlockState) -> None:
        """A `fill` has written it at once, with no call of `placed`."""

    def shape(self, level: Level, pos: BlockPos, state: BlockState, side: str, other: BlockState) -> BlockState:
        """What it becomes with `other` on that side. Air breaks it."""
        return state

    def survives(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        return True

    def placed(self, level: Level, pos: BlockPos, state: BlockState, old: BlockState) -> None:
        """Also when only its properties changed."""

    def removed(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        """Another kind of block took its place."""

    def notice(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        """A block beside it changed, or the power that it gives."""

    def tick(self, level: Level, pos: BlockPos, state: BlockState) -> None:
        """A tick that it scheduled is due."""

    def touched(self, level: Level, pos: BlockPos, state: BlockState, entity: Entity) -> None:
        """An entity is inside its block."""

    def struck(self, level: Level, pos: BlockPos, state: BlockState, projectile: Entity, signal: int) -> None:
        """A projectile has hit it. `signal` is 15 for the middle of a face, and 1 for its rim."""

    def press(self, level: Level, pos: BlockPos, state: BlockState) -> bool:
        """Flip, push, open or close it, as a hand or a wind charge does. False if it is nothing of the kind."""
        return False

    def signal(self, state: BlockState, side: str) -> bool:
        """Whether it powers the block on that side."""
        return False

    def strong_signal(self, state: BlockState, side: str) -> bool:
        """Whether a solid block on that side passes its power on."""
        return False


class Inert(Behaviour):
    fills_evenly = True


INERT = Inert()


class ByState(dict[BlockState, T]):
    """Works each value out when it is first asked for."""

    def __init__(self, find: Callable[[BlockState], T]) -> None:
        self._find = find

    def __missing__(self, state: BlockState) -> T:
        value = self[state] = self._find(state)
        return value


class _Concerned(NamedTuple):
    """The sides on which a neighbour may react to a change, in the order in which they are told."""

    listening: list[str]
    shaped: list[str]


class Level:
    """One dimension, as its blocks see it."""

    def __init__(self, sim: Simulation, dimension: str, find: Callable[[Level, BlockState], Behaviour]) -> None:
        self.sim, self.dimension = sim, dimension
        self.behaviours = ByState(lambda state: find(self, state))
        self.materials = ByState(lambda state: material(sim.game, state))
        self.heights = build_heights(sim, dimension)
        self.palette = sim.world.blocks.palette
        self.air = self.palette.states[0]
        self.at = sim.world.blocks[dimension].get
        self._around = sim.world.blocks[dimension].around
        self._concerned = lru_cache(_REMEMBERED_SURROUNDINGS)(self._find_concerned)
        self._variants: dict[tuple[BlockState, str, object], BlockState] = {}
        self.shapes: dict[tuple[object, ...], BlockState] = {}
        """A memo for the behaviours whose `shape` takes long, by all that it depends on."""
        self._powerless = 0
        self._tags: dict[str, frozenset[str]] = {}
        self._waiting: list[tuple[Any, ...]] | None = None

    def get(self, pos: BlockPos) -> BlockState:
        x, y, z = pos
        return self.at(x, y, z)

    def beside(self, pos: BlockPos, side: str) -> BlockState:
        x, y, z = STEPS[side]
        return self.at(pos[0] + x, pos[1] + y, pos[2] + z)

    def material_beside(self, pos: BlockPos, side: str) -> Material:
        return self.materials[self.beside(pos, side)]

    def is_held(self, pos: BlockPos, side: str, area: int = FULL) -> bool:
        """Whether the block on that side has a firm face towards this one."""
        return self.material_beside(pos, side).holds(OPPOSITE[side], area)

    def tagged(self, state: BlockState, tag: str) -> bool:
        if tag not in self._tags:
            self._tags[tag] = self.sim.vanilla_tag("block", tag)
        return state.id in self._tags[tag]

    def _has_sources(self) -> bool:
        """Whether the world has ever held a block that gives power."""
        states = self.palette.states
        while self._powerless < len(states):
            state = states[self._powerless]
            if any(self.behaviours[state].signal(state, side) for side in STEPS):
                return True
            self._powerless += 1
        return False

    def is_powered_from(self, pos: BlockPos, side: str) -> bool:
        place, behaviours = beside(pos, side), self.behaviours
        state = self.at(*place)
        if behaviours[state].signal(state, OPPOSITE[side]):
            return True
        if self.materials[state].conducts:
            x, y, z = place
            for _, back, dx, dy, dz in _SHAPE_ORDER:
                source = self.at(x + dx, y + dy, z + dz)
                if behaviours[source].strong_signal(source, back):
                    return True
        return False

    def is_powered(self, pos: BlockPos) -> bool:
        return self._has_sources() and any(self.is_powered_from(pos, side) for side in STEPS)

    def turned_into(self, state: BlockState, name: str) -> BlockState:
        """Another block, with the properties that the two share."""
        known = self.sim.game.blocks[f"minecraft:{name}"].properties
        return self.palette.state(f"minecraft:{name}", {k: v for k, v in state.properties.items() if k in known})

    def having(self, state: BlockState, name: str, value: object) -> BlockState:
        """The state with one property changed."""
        variant = self._variants.get((state, name, value))
        if variant is None:
            variant = self.palette.state(state.id, {**state.properties, name: str(value).lower()})
            self._variants[state, name, value] = variant
        return variant

    def having_all(self, state: BlockState, properties: Mapping[str, object]) -> BlockState:
        for name, value in properties.items():
            state = self.having(state, name, value)
        return state

    def fitted(self, pos: BlockPos, state: BlockState) -> BlockState:
        """The state after a look at each side: joined to its neighbours, or air if it could not stay."""
        x, y, z = pos
        for side, _, dx, dy, dz in _SHAPE_ORDER:
            behaviour = self.behaviours[state]
            if side in behaviour.shaped_by:
                state = behaviour.shape(self, pos, state, side, self.at(x + dx, y + dy, z + dz))
        return state

    def set(
        self, pos: BlockPos, state: BlockState, nbt: Compound | None = None, *, notify: bool = True, shapes: bool = True
    ) -> bool:
        """With `notify`, neighbours look at their power again. With `shapes`, they join it or lose their support."""
        if pos[1] not in self.heights:
            return False
        old = self.at(*pos)
        if old is state:
            return nbt is not None and place_block(self.sim, self.dimension, pos, state, nbt)
        keeps_data = old.id == state.id or self.materials[old].kind == self.materials[state].kind == "copper_chest"
        if nbt is None and keeps_data:
            self.sim.world.blocks[self.dimension].set(*pos, state)
        else:
            place_block(self.sim, self.dimension, pos, state, nbt)
        self.follow_change(pos, old, state, notify=notify, shapes=shapes)
        return True

    def follow_change(
        self, pos: BlockPos, old: BlockState, state: BlockState, *, notify: bool = True, shapes: bool = True
    ) -> None:
        """The block has just been written."""
        if old.id != state.id:
            self.behaviours[old].removed(self, pos, old)
        self.behaviours[state].placed(self, pos, state, old)
        x, y, z = pos
        if self.at(x, y, z) is state:
            if notify:
                self.notify_around(pos)
            if shapes:
                self.reshape_around(pos)

    def destroy(self, pos: BlockPos, **how: Any) -> bool:
        """Break a block. The fluid that it held stays. `how` has the further fields of `BlockBroken`."""
        old = self.at(*pos)
        if old.id in AIRS or old.id in ("minecraft:water", "minecraft:lava"):
            return False
        self.sim.announce(BlockBroken(self.dimension, pos, old, **how))
        return self.set(pos, self.remains(old))

    def remains(self, state: BlockState) -> BlockState:
        return self.palette.state("minecraft:water") if holds_water(state) else self.air

    def schedule(self, pos: BlockPos, state: BlockState, delay: int) -> None:
        world = self.sim.world
        world.block_ticks.add((self.dimension, pos, state.id), world.time + delay)

    def notify_around(self, pos: BlockPos) -> None:
        x, y, z = pos
        if sides := self._concerned(self._around(x, y, z)).listening:
            self._run([(self.notify, (beside(pos, side),)) for side in sides])

    def notify(self, pos: BlockPos) -> None:
        state = self.at(*pos)
        self.behaviours[state].notice(self, pos, state)

    def reshape_around(self, pos: BlockPos) -> None:
        x, y, z = pos
        if sides := self._concerned(self._around(x, y, z)).shaped:
            self._run([(self._reshape, (beside(pos, side), OPPOSITE[side])) for side in sides])

    def _find_concerned(self, around: Around) -> _Concerned:
        on = {side: self.behaviours[self.palette.states[index]] for side, index in zip(AROUND, around, strict=True)}
        return _Concerned(
            [side for side in _NOTICE_ORDER if on[side].listens],
            [side for side in AROUND if OPPOSITE[side] in on[side].shaped_by],
        )

    def reshape(self, pos: BlockPos, side: str) -> None:
        """Let a block look at one of its sides again."""
        self._run([(self._reshape, (pos, side))])

    def _reshape(self, pos: BlockPos, side: str) -> None:
        state = self.at(*pos)
        behaviour = self.behaviours[state]
        if side in behaviour.shaped_by:
            new = behaviour.shape(self, pos, state, side, self.at(*beside(pos, side)))
            if new is self.air:
                self.destroy(pos)
            elif new is not state:
                self.set(pos, new, notify=False)

    def _run(self, updates: list[Any]) -> None:
        """Depth first, as in the game, and with a stack of our own: a tower of torches may be any height."""
        if self._waiting is not None:
            self._waiting += updates
            return
        stack = updates[::-1]
        waiting = self._waiting = []
        try:
            for _ in range(MAX_CHAINED_UPDATES):
                update, arguments = stack.pop()
                update(*arguments)
                if waiting:
                    stack += reversed(waiting)
                    waiting.clear()
                elif not stack:
                    return
            raise LimitExceeded(f"One change to a block causes at most {MAX_CHAINED_UPDATES:,} updates")
        finally:
            self._waiting = None
