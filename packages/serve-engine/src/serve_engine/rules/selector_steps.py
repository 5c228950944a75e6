"""A selector as the game works through it, one test after another. A search takes a shorter way."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

from mcf_lang.arguments.values import Selector, SelectorOption
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.selector_areas import PLACE_OPTIONS, area_of
from serve_engine.rules.selector_options import EntityTest, option_test
from serve_engine.state.entities import Entity

_TESTED_LAST = ("x_rotation", "y_rotation", "level")


class Step(NamedTuple):
    option: SelectorOption
    test: EntityTest


def _turn(option: SelectorOption) -> int:
    """One plain type is tested first, wherever it is written."""
    if option.name == "type" and not option.negated and not option.value.is_tag:
        return 0
    return 2 if option.name in _TESTED_LAST else 1


class Steps:
    def __init__(self, sim: Simulation, selector: Selector, players: bool) -> None:
        self._entities, self._selector, self.players = sim.world.entities, selector, players
        tests = ((option, option_test(sim, option)) for option in sorted(selector.options, key=_turn))
        self.options = [Step(option, test) for option, test in tests if test]
        self.place = [option for option in selector.options if option.name in PLACE_OPTIONS]
        self.area = area_of(sim, selector)

    def pool(self, source: Source) -> list[Entity]:
        """Everyone whom it could find, loaded or not."""
        if self._selector.variable == "s":
            return [] if source.entity is None else [source.entity]
        return list((self._entities.players if self.players else self._entities.by_uuid).values())

    def in_dimension(self, source: Source) -> Callable[[Entity], bool]:
        anywhere = self.area is None or self._selector.variable == "s"
        return lambda entity: anywhere or entity.dimension == source.dimension
