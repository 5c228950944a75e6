"""`setblock` and `fill` with their block updates. Only blocks that can react are handled one by one."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from functools import partial
from itertools import islice
from operator import itemgetter

from mcf_lang.nbt import Compound
from serve_engine.errors import LimitExceeded
from serve_engine.rules.blocks import bulk
from serve_engine.rules.blocks.block_entities import block_entity_type
from serve_engine.rules.blocks.level import INERT, Behaviour, Level
from serve_engine.rules.blocks.placing import BlockTest, holds_water, place_block
from serve_engine.rules.blocks.region import Region
from serve_engine.rules.blocks.searching import Search, samples
from serve_engine.rules.core.positions import OPPOSITE, SIDES, beside
from serve_engine.state.blocks import BlockPos, BlockState

MAX_UPDATED_BLOCKS = 1 << 20
_FEW = 4
"""Up to this many blocks, looking for those that react takes longer than updating all."""
_FIELD = 16
"""A smaller layer is not worth a look as a whole."""
in_order: Callable[[BlockPos], BlockPos] = itemgetter(2, 1, 0)


class Placement:
    """A block as a command names it. `given` are the properties that were written out."""

    def __init__(self, level: Level, state: BlockState, given: Mapping[str, str], nbt: Compound | None) -> None:
        self.level, self.state, self.nbt = level, state, nbt
        self.behaviour = level.behaviours[state]
        self.given = given
        self._kept = given if level.sim.game.at_least("1.21.2") else {}

    def put(self, pos: BlockPos) -> bool:
        """It joins its neighbours and they join it. Telling them about power is left to the caller."""
        level, state = self.level, self.state
        if self.behaviour.shaped_by and (fitted := level.fitted(pos, state)) is not level.air:
            state = fitted
            for name, value in self._kept.items():
                state = level.having(state, name, value) if name in state.properties else state
        old = level.get(pos)
        changed = place_block(level.sim, level.dimension, pos, state, self.nbt)
        if old is not state:
            level.follow_change(pos, old, state, notify=False)
        return changed


def in_turn(places: Iterable[BlockPos]) -> list[BlockPos]:
    """In the game's order, unless there are too many to update."""
    listed = list(islice(places, MAX_UPDATED_BLOCKS + 1))
    if len(listed) > MAX_UPDATED_BLOCKS:
        raise LimitExceeded(f"One command updates at most {MAX_UPDATED_BLOCKS:,} blocks that react to their neighbours")
    listed.sort(key=in_order)
    return listed


class Fill:
    """`only` says which blocks it replaces."""

    def __init__(self, block: Placement, only: BlockTest | None, destroy: bool = False) -> None:
        self._block, self._level, self._only, self._destroy = block, block.level, only, destroy
        self._even: BlockState | None = None
        self._beside: dict[Behaviour, list[tuple[str, Search]]] = {}
        self._inside = Search(block.level, self._matters_inside)
        self._replaced = Search(block.level, self._may_be_replaced)

    def _among_its_like(self, pos: BlockPos) -> BlockState | None:
        """The block's state deep inside a fill, or None if each block needs its own look."""
        block = self._block
        state = block.behaviour.among_its_like(self._level, pos, block.state)
        return state if block.given.items() <= state.properties.items() else None

    def _reacts(self, behaviour: Behaviour, side: str, other: BlockState) -> bool:
        level, even = self._level, self._even
        assert even is not None
        minded = behaviour.minds(level, even, side, other)
        return minded or level.behaviours[other].minds(level, other, OPPOSITE[side], even)

    def _matters_inside(self, old: BlockState) -> bool:
        only, behaviour = self._only, self._block.behaviour
        may_stay = only and (only.nbt is not None or not only.accepts(old))
        if may_stay and any(self._reacts(behaviour, side, old) for side in SIDES):
            return True
        may_come_out_the_same = old.id == self._block.state.id and old is not self._even and bool(behaviour.shaped_by)
        reacts_to_water = holds_water(old) and behaviour.minds(self._level, self._block.state, "up", old)
        return self._level.behaviours[old].fragile or may_come_out_the_same or reacts_to_water

    def _may_be_replaced(self, old: BlockState) -> bool:
        """What is fragile may be air by the time of its turn."""
        is_same = old is self._block.state is self._level.air
        return not is_same and (not self._only or self._only.accepts(old) or self._level.behaviours[old].fragile)

    def _above_calm_floor(self, region: Region) -> Region:
        """Without its lowest layer, if all that is fragile there stands firm until its turn, as a field does."""
        level, ((x1, y, z1), (x2, _, z2)) = self._level, region
        layer = Region(region.low, (x2, y, z2))
        if self._only or layer.volume < _FIELD or next(self._inside.within(layer), None) is None:
            return region
        mattering = ((old, level.behaviours[old]) for old in samples(level, layer) if self._matters_inside(old))
        is_calm = all(it.fragile and it.in_bulk(level, layer, old) is INERT for old, it in mattering)
        return Region((x1, y + 1, z1), region.high) if is_calm else region

    def _careful_places(self, region: Region, rim: Behaviour) -> set[BlockPos]:
        """Those at which something may react."""
        level, places = self._level, set[BlockPos]()
        if rim not in self._beside:
            self._beside[rim] = [(side, Search(level, partial(self._reacts, rim, side))) for side in SIDES]
        for side, search in self._beside[rim]:
            for pos in search.within(region, side) if search.has_candidates() else ():
                places.add(beside(pos, OPPOSITE[side]))
        for pos in in_turn(self._inside.within(self._above_calm_floor(region))):
            places.update(filter(region.holds, (pos, *(beside(pos, side) for side in SIDES))))
        if self._block.behaviour.falls:
            ticks, id = level.sim.world.block_ticks.rows, self._block.state.id
            under = region.face("down").positions() if ticks else ()
            places.update(beside(pos, "up") for pos in under if (level.dimension, pos, id) in ticks)
            lowest = {(x, z): y for x, y, z in sorted(places, reverse=True)}
            top = region.high[1]
            places.update(in_turn((x, y, z) for (x, z), low in lowest.items() for y in range(low, top + 1)))
        return places

    def run(self, region: Region, changed: list[BlockPos]) -> int:
        """Returns the game's count, and adds to `changed` the places whose neighbours are yet to be told."""
        block, level, only, count = self._block, self._level, self._only, 0
        sim, dimension = level.sim, level.dimension
        if not (volume := region.volume):
            return 0
        is_large = volume > _FEW and not self._destroy
        rim = block.behaviour.in_bulk(level, region, block.state) if is_large else None
        if rim and not self._even:
            self._even = self._among_its_like(region.low) if rim is block.behaviour else block.state
        if rim and self._even:
            from_the_top = rim.follows_above and next(self._inside.within(region), None) is None
            if from_the_top and region.low[1] < region.high[1]:  # Or each change on top would run down its column.
                (x1, _, z1), (x2, top, z2) = region
                count = self.run(Region((x1, top, z1), region.high), changed)
                region = Region(region.low, (x2, top - 1, z2))
            ordered = in_turn(careful := self._careful_places(region, rim))
            if from_the_top:
                ordered.sort(key=lambda pos: -pos[1])
            count += bulk.fill(sim, dimension, region, self._even, block.nbt, only, skipped=careful)
            if count:
                block.behaviour.filled(level, region, self._even)
        else:
            ordered = in_turn(self._replaced.within(region))
        if self._destroy or block_entity_type(sim.game, block.state):
            bulk.require_few(len(ordered))
        for pos in ordered:
            sim.runner.check_interrupt()
            if only is None or only(dimension, pos):
                broken = self._destroy and level.destroy(pos) and sim.game.at_least("1.21.5")
                if block.put(pos) or broken:
                    changed.append(pos)
                    count += 1
        return count
