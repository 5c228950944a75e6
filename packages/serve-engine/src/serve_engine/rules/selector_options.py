"""The selector options that test an entity by itself, wherever the source is."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from mcf_lang.arguments.values import IdOrTag, Range, SelectorOption
from serve_engine.rules.core.angles import wrap_degrees
from serve_engine.rules.core.java_numbers import bounds
from serve_engine.rules.core.plain_text import plain
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities.entity_nbt import nbt_test
from serve_engine.rules.entities.names import entity_name
from serve_engine.rules.entities.teams import team_of
from serve_engine.rules.players.experience import xp_level
from serve_engine.rules.players.game_modes import game_mode
from serve_engine.state.entities import Entity

EntityTest = Callable[[Entity], bool]


def option_test(sim: Simulation, option: SelectorOption) -> EntityTest | None:
    """None for an option about place, order or number."""
    if option.name == "predicate":
        from serve_engine.rules.predicates.lookup import entity_test

        return entity_test(sim, option.value, option.negated)
    if option.name == "tag":
        return _tag(option.value, option.negated)
    if option.name == "type":
        types = types_of(sim, option.value)
        return (lambda entity: entity.type not in types) if option.negated else (lambda entity: entity.type in types)
    build = _BUILDERS.get(option.name)
    if build is None:
        return None
    test = build(sim, option.value)
    if option.name == "team" and not sim.game.at_least("1.21.5"):  # Until then only the living passed, either way.
        facts = sim.game.entities
        return lambda entity: facts[entity.type].living and test(entity) != option.negated
    return (lambda entity: not test(entity)) if option.negated else test


def is_player(entity: Entity) -> bool:
    return entity.name is not None


def types_of(sim: Simulation, type: IdOrTag) -> frozenset[str]:
    return sim.tag("entity_type", type.id) if type.is_tag else frozenset((type.id,))


def _tag(tag: str, negated: bool) -> EntityTest:
    if not tag:
        return lambda entity: bool(entity.tags) is negated
    return (lambda entity: tag not in entity.tags) if negated else (lambda entity: tag in entity.tags)


def _name(sim: Simulation, name: str) -> EntityTest:
    return lambda entity: plain(entity_name(sim.game, entity)) == name


def _team(sim: Simulation, team: str) -> EntityTest:
    return lambda entity: (team_of(sim, entity) or "") == team


def _gamemode(sim: Simulation, mode: str) -> EntityTest:
    return lambda entity: entity.name is not None and game_mode(entity) == mode


def _level(sim: Simulation, levels: Range) -> EntityTest:
    return lambda entity: entity.name is not None and xp_level(entity) in levels


def _angle(attribute: str) -> Callable[[Simulation, Range], EntityTest]:
    def build(sim: Simulation, angles: Range) -> EntityTest:
        low, high = wrap_degrees(angles.min or 0), wrap_degrees(359 if angles.max is None else angles.max)

        def test(entity: Entity) -> bool:
            angle = wrap_degrees(getattr(entity, attribute))
            return (angle >= low or angle <= high) if low > high else low <= angle <= high

        return test

    return build


def _scores(sim: Simulation, ranges: dict[str, Range]) -> EntityTest:
    wanted = [(sim.world.scoreboard.objective(name), *bounds(range)) for name, range in ranges.items()]

    def test(entity: Entity) -> bool:
        for objective, low, high in wanted:
            score = objective.scores.get(entity.holder)
            if score is None or not low <= score.value <= high:  # type: ignore[operator]
                return False
        return True

    return test


def _advancements(sim: Simulation, wanted: dict[str, Any]) -> EntityTest:
    from serve_engine.rules.advancements.progress import selector_test

    return selector_test(sim, wanted)


_BUILDERS: dict[str, Callable[[Simulation, Any], EntityTest]] = {
    "name": _name,
    "team": _team,
    "gamemode": _gamemode,
    "level": _level,
    "x_rotation": _angle("pitch"),
    "y_rotation": _angle("yaw"),
    "scores": _scores,
    "nbt": nbt_test,
    "advancements": _advancements,
}
