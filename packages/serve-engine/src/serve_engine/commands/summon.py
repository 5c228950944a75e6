"""`summon`, `execute summon` and `kill`."""

from __future__ import annotations

from collections.abc import Callable

from mcf_lang.nbt import Compound
from serve_engine.commands.registry import Action, command, modifier
from serve_engine.errors import CommandFailed
from serve_engine.rules.coordinates import Position
from serve_engine.rules.core.messages import one_or_many
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.damage import kill
from serve_engine.rules.entities.movement import require_in_bounds
from serve_engine.rules.entities.names import name_of, names_of
from serve_engine.rules.entities.spawning import birth_gifts, is_monster, spawn
from serve_engine.rules.selectors import EntityQuery, targets_or_self
from serve_engine.state.entities import Entity, Vector


def _summoner(sim: Simulation, type: str, nbt: Compound | None) -> Callable[[str, Vector], Entity]:
    facts = sim.game.entities.get(type)
    if facts is None or not facts.summonable:
        raise CommandFailed(f"{type} cannot be summoned")
    needs_trouble = is_monster(sim.game, type) and sim.game.at_least("1.21.9")
    data = birth_gifts(sim.game, type) if nbt is None else nbt

    def summon(dimension: str, pos: Vector) -> Entity:
        require_in_bounds(pos)
        if needs_trouble and sim.world.level["difficulty"] == "peaceful":
            raise CommandFailed(f"{type} cannot be summoned while the difficulty is peaceful")
        return spawn(sim, type, dimension, pos, data)

    return summon


@command("summon <type> [<pos> [<nbt>]]")
def summon(sim: Simulation, type: str, pos: Position | None = None, nbt: Compound | None = None) -> Action:
    create = _summoner(sim, type, nbt)

    def run(source: Source) -> int:
        entity = create(source.dimension, pos(source) if pos else source.pos)
        if source.feedback is not None:
            source.tell(f"Summoned {name_of(sim, entity)}", "summon.success", entity)
        return 1

    return run


@modifier("summon <type>")
def as_summoned(sim: Simulation, type: str) -> Callable[[Source], Source]:
    create = _summoner(sim, type, None)
    return lambda source: source.with_entity(create(source.dimension, source.pos))


@command("kill [<targets>]")
def kill_entities(sim: Simulation, targets: EntityQuery | None = None) -> Action:
    def run(source: Source) -> int:
        victims = targets_or_self(targets, source)
        if source.feedback is not None:
            number, who = one_or_many(victims)
            source.tell(f"Put an end to {names_of(sim, victims)}", f"kill.success.{number}", who)
        for victim in victims:
            kill(sim, victim)
        return len(victims)

    return run
