"""`attribute`."""

from __future__ import annotations

from uuid import UUID

from mcf_lang.nbt import java_double
from serve_engine.commands.registry import Action, command
from serve_engine.errors import CommandFailed, NothingToDo
from serve_engine.rules.core.java_numbers import to_int
from serve_engine.rules.core.messages import Message
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.core.source import Source
from serve_engine.rules.entities.attributes import (
    OPERATIONS,
    Instance,
    Modifier,
    all_modifiers,
    save_instance,
    saved_instance,
    total,
)
from serve_engine.rules.entities.names import name_of
from serve_engine.rules.selectors import EntityQuery
from serve_engine.state.entities import Entity

_OLD_OPERATIONS = ("add", "multiply_base", "multiply")


def _find(sim: Simulation, source: Source, target: EntityQuery, attribute: str) -> tuple[Entity, Instance]:
    entity = target.one(source)
    instance = saved_instance(sim, entity, attribute)
    if instance is None:
        raise CommandFailed(f"{name_of(sim, entity)} has no attribute {attribute}")
    return entity, instance


def _modifier(sim: Simulation, entity: Entity, attribute: str, instance: Instance, id: str | UUID) -> Modifier:
    found = all_modifiers(entity, attribute, instance).get(str(id))
    if found is None:
        raise NothingToDo(f"{attribute} of {name_of(sim, entity)} has no modifier {id}")
    return found


@command("attribute <target> <attribute> (get|part=(base) get|modifier value get <id>) [<scale>]")
def get(
    sim: Simulation,
    target: EntityQuery,
    attribute: str,
    part: str = "value",
    id: str | UUID | None = None,
    scale: float = 1.0,
) -> Action:
    def run(source: Source) -> int:
        entity, instance = _find(sim, source, target, attribute)
        if id is not None:
            value = _modifier(sim, entity, attribute, instance, id).amount
        else:
            value = instance.base if part == "base" else total(sim.game, entity, attribute, instance)
        if source.feedback is not None:
            what = part if id is None else f"modifier {id}"
            key = "modifier.value" if id is not None else "base_value" if part == "base" else "value"
            name = Message(f"attribute.name.{attribute.partition(':')[2]}")
            said = (name, entity, value) if id is None else (str(id), name, entity, value)
            text = f"The {what} of {attribute} is {java_double(value)} for {name_of(sim, entity)}"
            source.tell(text, f"attribute.{key}.get.success", *said)
        return to_int(value * scale)

    return run


@command("attribute <target> <attribute> base (set <value>|reset)")
def set_base(sim: Simulation, target: EntityQuery, attribute: str, value: float | None = None) -> Action:
    def run(source: Source) -> int:
        entity, instance = _find(sim, source, target, attribute)
        base = float(sim.game.entities[entity.type].attributes[attribute] if value is None else value)
        save_instance(sim.game, entity, attribute, instance._replace(base=base))
        if source.feedback is not None:
            source.tell(f"The base of {attribute} is now {java_double(base)} for {name_of(sim, entity)}")
        return 1

    return run


@command("attribute <target> <attribute> modifier add <id> [<name>] <value> operation=*")
def add_modifier(
    sim: Simulation, target: EntityQuery, attribute: str, id: str | UUID, value: float, operation: str, name: str = ""
) -> Action:
    modifier = Modifier(value, (OPERATIONS if operation in OPERATIONS else _OLD_OPERATIONS).index(operation), name)

    def run(source: Source) -> int:
        entity, instance = _find(sim, source, target, attribute)
        if str(id) in all_modifiers(entity, attribute, instance):
            raise NothingToDo(f"{attribute} of {name_of(sim, entity)} already has the modifier {id}")
        save_instance(sim.game, entity, attribute, Instance(instance.base, instance.modifiers | {str(id): modifier}))
        if source.feedback is not None:
            source.tell(f"{attribute} of {name_of(sim, entity)} now has the modifier {id}")
        return 1

    return run


@command("attribute <target> <attribute> modifier remove <id>")
def remove_modifier(sim: Simulation, target: EntityQuery, attribute: str, id: str | UUID) -> Action:
    def run(source: Source) -> int:
        entity, instance = _find(sim, source, target, attribute)
        _modifier(sim, entity, attribute, instance, id)
        instance.modifiers.pop(str(id), None)
        save_instance(sim.game, entity, attribute, instance)
        if source.feedback is not None:
            source.tell(f"{attribute} of {name_of(sim, entity)} no longer has the modifier {id}")
        return 1

    return run
