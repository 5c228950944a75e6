"""The block updates that follow from a `clone`."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from functools import lru_cache, partial

from serve_engine.rules.blocks import bulk
from serve_engine.rules.blocks.block_entities import block_entity_type
from serve_engine.rules.blocks.editing import in_order, in_turn
from serve_engine.rules.blocks.level import Level
from serve_engine.rules.blocks.region import Region, shifted_by
from serve_engine.rules.blocks.searching import Search
from serve_engine.rules.core.positions import OPPOSITE, SIDES, beside
from serve_engine.state.blocks import BlockPos, BlockState


class Clone:
    """Make it before the blocks are written, and `finish` it afterwards."""

    def __init__(self, copy: bulk.Copy, source: Level, target: Level, moves: bool) -> None:
        self._copy, self._source, self._target, self._moves = copy, source, target, moves
        self._replaced = [(target, pos, target.get(pos)) for pos in self._fragile(target, copy.destination, copy.wrote)]
        if moves:
            self._replaced += [(source, pos, source.get(pos)) for pos in self._fragile(source, copy.region, copy.took)]

    @staticmethod
    def _fragile(level: Level, region: Region, included: Callable[[BlockPos], bool]) -> Iterator[BlockPos]:
        search = level.sim.cached(("fragile", level), lambda: Search(level, lambda old: level.behaviours[old].fragile))
        return filter(included, in_turn(search.within(region)))

    def finish(self) -> None:
        copy, target = self._copy, self._target
        ticks = target.sim.world.block_ticks
        for (dimension, pos, id), (due, _) in list(ticks.rows.items()):
            if dimension == self._source.dimension and copy.region.holds(pos):
                ticks.add((target.dimension, shifted_by(pos, copy.shift), id), due)
        for level, pos, old in self._replaced:
            if level.get(pos).id != old.id:
                level.behaviours[old].removed(level, pos, old)
        if self._moves:
            _update_around(self._source, copy.region, copy.took, {self._source.air})
        _update_around(target, copy.destination, copy.wrote, copy.states)


def _turn(level: Level, pos: BlockPos) -> tuple[int, BlockPos]:
    """`clone` places full blocks first, then those with data, then the rest."""
    state = level.get(pos)
    return 1 if block_entity_type(level.sim.game, state) else 0 if level.materials[state].cube else 2, in_order(pos)


class _Reactions:
    """Finds what may react when blocks of the states in `put` are written into a region."""

    def __init__(self, level: Level, put: frozenset[BlockState]) -> None:
        self._level, self._put = level, put
        self._inside = Search(level, self._is_active)
        self._beside = {side: Search(level, partial(self._reacts, side)) for side in SIDES}

    def _minds(self, state: BlockState, side: str) -> bool:
        return any(self._level.behaviours[state].minds(self._level, state, side, other) for other in self._put)

    def _is_active(self, state: BlockState) -> bool:
        return not self._level.behaviours[state].fills_evenly or any(self._minds(state, side) for side in SIDES)

    def _reacts(self, side: str, other: BlockState) -> bool:
        minded = any(self._level.behaviours[state].minds(self._level, state, side, other) for state in self._put)
        return minded or self._minds(other, OPPOSITE[side])

    def places(self, region: Region) -> list[BlockPos]:
        places = set(in_turn(self._inside.within(region)))
        for side, search in self._beside.items():
            for pos in search.within(region, side) if search.has_candidates() else ():
                places.update((pos, beside(pos, OPPOSITE[side])))
        return sorted(places, key=in_order)


def _update_around(level: Level, region: Region, written: Callable[[BlockPos], bool], put: set[BlockState]) -> None:
    """A copied block keeps its state until a neighbour is placed after it."""
    places = level.sim.cached(_Reactions, lambda: lru_cache(256)(_Reactions))(level, frozenset(put)).places(region)
    for pos in places:
        level.sim.runner.check_interrupt()
        state, is_new = level.get(pos), written(pos)
        if is_new:
            level.behaviours[state].placed(level, pos, state, level.air)
        for side in filter(level.behaviours[state].shaped_by.__contains__, SIDES):
            if written(place := beside(pos, side)) and (not is_new or _turn(level, place) > _turn(level, pos)):
                level.reshape(pos, side)
    for pos in reversed(places):
        if level.behaviours[level.get(pos)].listens and any(written(beside(pos, side)) for side in SIDES):
            level.notify(pos)
