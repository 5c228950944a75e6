"""How many entities the game looks at for a selector. It has no index by tag or type, as the engine has."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from math import inf

from mcf_lang.arguments.values import Selector
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.body import is_alive
from serve_engine.rules.selector_options import is_player
from serve_engine.rules.selector_steps import Steps
from serve_engine.state.entities import Entity

_SECTION = 16
_MARGINS = (2, 4, 2, 2, 0, 2)
"""An entity may reach into a box from a section this far beyond each of its sides."""
_MAY_SAVE_NBT = ("nbt", "predicate")


class Scan:
    def __init__(self, sim: Simulation, selector: Selector, players: bool) -> None:
        self._steps, self._selector, self._world = Steps(sim, selector, players), selector, sim.world
        self._limit = selector.limit if selector.limit and selector.sort == "arbitrary" else inf
        self._needs_tests = self._limit < inf or any(option.name in _MAY_SAVE_NBT for option in selector.options)

    def count(self, source: Source) -> int:
        """Goes through the options in the game's order, so the tests report the NBT that the game would save."""
        candidates = self._candidates(source)
        if not self._needs_tests:
            scanned = sum(1 for _ in candidates)
        else:
            scanned = found = 0
            with self._world.borrowing_chance():
                passes = self._test(source)
                for entity in candidates:
                    scanned += 1
                    if (found := found + passes(entity)) >= self._limit:
                        break
        return 0 if self._selector.variable == "s" else scanned

    def _candidates(self, source: Source) -> Iterator[Entity]:
        steps, is_self = self._steps, self._selector.variable == "s"
        here = steps.in_dimension(source)
        candidates = (entity for entity in steps.pool(source) if is_self or (entity.loaded and here(entity)))
        if is_self or steps.players or not (steps.area and steps.area.box):
            return candidates
        origin, box = steps.area.origin(source), steps.area.box
        spans = [
            (
                (origin[axis] + box[axis] - _MARGINS[axis]) // _SECTION,
                (origin[axis] + box[axis + 3] + _MARGINS[axis + 3]) // _SECTION,
            )
            for axis in range(3)
        ]
        return (
            entity
            for entity in candidates
            if all(low <= at // _SECTION <= high for at, (low, high) in zip(entity.pos, spans, strict=True))
        )

    def _test(self, source: Source) -> Callable[[Entity], bool]:
        steps, variable = self._steps, self._selector.variable
        tests = [step.test for step in steps.options]
        if variable in "en":
            tests.insert(0, is_alive)
        if steps.players:
            tests.insert(0, is_player)
        if area := steps.area:
            origin = area.origin(source)
            if (box := area.box) and variable != "s" and not steps.players:
                tests.insert(0, lambda entity: area.touches(box, entity, *origin))
            tests.append(lambda entity: bool(area.within([entity], origin)))
        return lambda entity: all(test(entity) for test in tests)
