"""`effect` and `damage`."""

from __future__ import annotations

from serve_engine.commands.registry import Action, command
from serve_engine.errors import NothingToDo, ResourceMissing
from serve_engine.rules.core.resources import resolve, whole_value
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.damage import Damage, hurt
from serve_engine.rules.entities.effects import clear_effects, give_effect
from serve_engine.rules.entities.names import name_of, names_of
from serve_engine.rules.nbt.effects import INFINITE, Effect
from serve_engine.rules.selectors import EntityQuery, targets_or_self


@command("effect give <targets> <effect> [(<seconds>|forever=(infinite)) [<amplifier> [<hide>]]]")
def give(
    sim: Simulation,
    targets: EntityQuery,
    effect: str,
    seconds: int | None = None,
    forever: str = "",
    amplifier: int = 0,
    hide: bool = False,
) -> Action:
    # For an instant effect the number counts ticks.
    ticks = (seconds or 1) if sim.game.effects[effect].instant else (seconds or 30) * 20
    dose = Effect(INFINITE if forever else ticks, amplifier, show_particles=not hide, show_icon=not hide)

    def run(source: Source) -> int:
        if not (entities := targets.find(source)):
            return targets.missed(sim, source)
        affected = [it for it in entities if give_effect(sim, it, effect, dose, source.entity)]
        if not affected:
            if quietly := sim.runner.fails_again():
                return quietly
            raise NothingToDo(f"No target took {effect}: each is immune, or has it as strong and for as long")
        if source.feedback is not None:
            source.tell(f"Gave {effect} to {names_of(sim, affected)}")
        return len(affected)

    return run


@command("effect clear [<targets> [<effect>]]")
def clear(sim: Simulation, targets: EntityQuery | None = None, effect: str | None = None) -> Action:
    def run(source: Source) -> int:
        entities = targets_or_self(targets, source)
        cleared = [entity for entity in entities if clear_effects(sim, entity, effect)]
        if not cleared:
            if quietly := sim.runner.fails_again():
                return quietly
            raise NothingToDo(f"No target has {effect or 'an effect'}")
        if source.feedback is not None:
            source.tell(f"Took {effect or 'all effects'} from {names_of(sim, cleared)}")
        return len(cleared)

    return run


@command("damage <target> <amount> [<type> [at <place>|by <direct> [from <cause>]]]")
def damage(
    sim: Simulation,
    target: EntityQuery,
    amount: float,
    type: str = "minecraft:generic",
    direct: EntityQuery | None = None,
    cause: EntityQuery | None = None,
) -> Action:
    if sim.index.get("damage_type", type):
        resolve(sim, "damage_type", type, whole_value)
    elif type not in sim.game.registry("damage_type"):
        raise ResourceMissing(f"There is no damage type {type}")

    def run(source: Source) -> int:
        victim = target.one(source)
        striker = direct.one(source) if direct else None
        if not hurt(sim, victim, amount, Damage(type, striker, cause.one(source) if cause else striker)):
            raise NothingToDo(f"{name_of(sim, victim)} is immune to {type}, or was hurt as badly a moment ago")
        if source.feedback is not None:
            source.tell(f"Dealt {amount:g} damage to {name_of(sim, victim)}")
        return 1

    return run
