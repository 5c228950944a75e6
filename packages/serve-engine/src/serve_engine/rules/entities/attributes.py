"""Attributes. Bases and lasting modifiers are in the NBT; those of equipment and stance are hidden state."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from mcf_lang.game import Game, load_game
from mcf_lang.nbt import Compound, Float, IntArray, Tag, f32, parse_uuid, uuid_from_tag, uuid_to_tag
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.nbt.values import read_double, read_id, read_int, read_uuid
from serve_engine.state.entities import Entity

OPERATIONS = ("add_value", "add_multiplied_base", "add_multiplied_total")
ADD, MULTIPLY_BASE, MULTIPLY_TOTAL = range(3)
SLIMES = frozenset({"minecraft:slime", "minecraft:magma_cube"})


class Modifier(NamedTuple):
    amount: float
    operation: int
    name: str = ""
    """Before 1.21 a modifier has a name, and its id is a UUID."""


class Instance(NamedTuple):
    base: float
    modifiers: dict[str, Modifier]


KILLER_BUNNY = 99
_MOST_REMEMBERED = 4096
_INNATE = {
    **{
        f"minecraft:{name}": ("IsBaby", 1, "movement_speed", "minecraft:baby", Modifier(0.5, MULTIPLY_BASE))
        for name in ("drowned", "husk", "zombie", "zombie_villager", "zombified_piglin")
    },
    "minecraft:piglin": ("IsBaby", 1, "movement_speed", "minecraft:baby", Modifier(f32(0.2), MULTIPLY_BASE)),
    "minecraft:rabbit": ("RabbitType", KILLER_BUNNY, "attack_damage", "minecraft:evil", Modifier(5.0, ADD)),
}
"""While an NBT key has a value, an attribute has a modifier, which is never saved."""

_Bases = Callable[[Game, Compound], dict[str, float]]
_FOLLOWERS: dict[str, _Bases] = {
    "minecraft:goat": lambda _, data: {"attack_damage": 1.0} if data["Age"] < 0 else {},
    "minecraft:hoglin": lambda _, data: {"attack_damage": 0.5} if data["Age"] < 0 else {},
    "minecraft:zoglin": lambda _, data: {"attack_damage": 0.5} if data.get("IsBaby") else {},
    "minecraft:phantom": lambda _, data: (
        {"attack_damage": 6.0 + size} if (size := data.get("size", data.get("Size"))) else {}
    ),
    "minecraft:rabbit": lambda _, data: {"armor": 8.0} if data["RabbitType"] == KILLER_BUNNY else {},
    "minecraft:wolf": lambda game, data: (
        {"max_health": 20.0} if "Owner" in data and not game.at_least("1.20.5") else {}
    ),
}
"""The bases that other NBT sets, whatever the attributes beside it say."""


def _keys(game: Game) -> tuple[str, str, str, str]:
    if game.at_least("1.21"):
        return "attributes", "id", "base", "modifiers"
    return "Attributes", "Name", "Base", "Modifiers"


def _compounds(tag: Tag) -> list[Compound]:
    return [entry for entry in tag if type(entry) is dict] if type(tag) is list else []


def read_modifier(sim: Simulation, tag: Compound) -> tuple[str, Modifier] | None:
    """A modifier of an entity or an item, with its id. Tags are shared, so each is read once."""
    known: dict[int, tuple[Compound, tuple[str, Modifier] | None]] = sim.cached(Modifier, dict)
    if (found := known.get(id(tag))) is None:
        if len(known) >= _MOST_REMEMBERED:
            known.clear()
        found = known[id(tag)] = tag, _decode_modifier(sim, tag)  # Keeping the tag keeps its id from being reused.
    return found[1]


def _decode_modifier(sim: Simulation, tag: Compound) -> tuple[str, Modifier] | None:
    fields = {key.lower(): value for key, value in tag.items()}
    amount = read_double(sim, fields.get("amount"))
    operation: Tag = fields.get("operation")
    if sim.game.at_least("1.21"):
        id = read_id(sim, fields.get("id"))
    else:
        uuid = read_uuid(sim, fields.get("uuid"))
        id = uuid_from_tag(uuid) if uuid else read_id(sim, fields.get("id"))
    if operation in OPERATIONS:
        operation = OPERATIONS.index(operation)
    else:
        operation = None if sim.game.at_least("1.21") else read_int(sim, operation) or ADD
    if id is None or amount is None or operation not in range(3):
        return None
    return id, Modifier(amount, operation, str(fields.get("name", "")))


@lru_cache(1024)
def _modifier_tag(game: Game, id: str, modifier: Modifier) -> Compound:
    if game.at_least("1.21"):
        return {"id": id, "amount": modifier.amount, "operation": OPERATIONS[modifier.operation]}
    uuid = parse_uuid(id)
    tag = uuid_to_tag(uuid) if uuid else IntArray([0] * 4)
    return {"UUID": tag, "Name": modifier.name, "Amount": modifier.amount, "Operation": modifier.operation}


def _read_instance(sim: Simulation, entry: Compound) -> Instance:
    _, _, base, modifiers = _keys(sim.game)
    read = (read_modifier(sim, tag) for tag in _compounds(entry.get(modifiers)))
    return Instance(read_double(sim, entry.get(base)) or 0.0, dict(filter(None, read)))


def saved_instance(sim: Simulation, entity: Entity, attribute: str) -> Instance | None:
    """None when the entity's type lacks the attribute."""
    key, id, _, _ = _keys(sim.game)
    for entry in entity.data.get(key, ()):
        if entry[id] == attribute:
            return _read_instance(sim, entry)
    base = sim.game.entities[entity.type].attributes.get(attribute)
    return None if base is None else Instance(base, {})


def save_instance(game: Game, entity: Entity, attribute: str, instance: Instance) -> None:
    key, id, base, modifiers = _keys(game)
    entry: Compound = {id: attribute, base: instance.base}
    if instance.modifiers:
        entry[modifiers] = [_modifier_tag(game, *item) for item in instance.modifiers.items()]
    entries = {saved[id]: saved for saved in entity.data.get(key, ())} | {attribute: entry}
    entity.update(**{key: list(entries.values())})


def base_nbt(game: Game, stable_name: str, value: float) -> Compound:
    """What gives an entity that base as it is summoned."""
    (key, id, base, _), facts = _keys(game), game.attribute(stable_name)
    return {key: [{id: facts.id, base: value}]} if facts else {}


def all_modifiers(entity: Entity, attribute: str, instance: Instance) -> dict[str, Modifier]:
    passing = entity.hidden.get("modifiers", {}).get(attribute, {})
    found = instance.modifiers | {id: Modifier(it["amount"], it["operation"]) for id, it in passing.items()}
    if innate := _INNATE.get(entity.type):
        key, value, name, id, modifier = innate
        if attribute.endswith(name) and entity.data.get(key) == value:
            found[id] = modifier
    return found


def total(game: Game, entity: Entity, attribute: str, instance: Instance) -> float:
    modifiers = all_modifiers(entity, attribute, instance).values()
    base = instance.base
    for modifier in modifiers:
        if modifier.operation == ADD:
            base += modifier.amount
    value = base
    for modifier in modifiers:
        if modifier.operation == MULTIPLY_BASE:
            value += base * modifier.amount
    for modifier in modifiers:
        if modifier.operation == MULTIPLY_TOTAL:
            value *= 1 + modifier.amount
    facts = game.attributes[attribute]
    return float(min(value, facts.maximum) if value >= facts.minimum else facts.minimum)


def attribute_value(sim: Simulation, entity: Entity, stable_name: str, default: float = 0.0) -> float:
    """By the name since 1.21.2. The default serves where the version or the type lacks the attribute."""
    known = _untouched(sim.game, entity.type, stable_name)
    if known is None:
        return _before_it_came(entity, stable_name, default) if "enchanted" in entity.hidden else default
    attribute, value, key, id = known
    if value is not None and attribute not in entity.hidden.get("modifiers", ()):
        for entry in entity.data.get(key, ()):
            if entry[id] == attribute:
                break
        else:
            return value
    instance = saved_instance(sim, entity, attribute)
    return total(sim.game, entity, attribute, instance) if instance else default


def _before_it_came(entity: Entity, stable_name: str, default: float) -> float:
    """Until 1.21 made them attributes, the game's code asked for enchantments such as Respiration by name."""
    if not any(id.endswith(f".{stable_name}") for id in entity.hidden.get("modifiers", ())):
        return default
    later = load_game("1.21")
    facts = later.attribute(stable_name)
    return total(later, entity, facts.id, Instance(default, {})) if facts else default


@cache
def _untouched(game: Game, type: str, stable_name: str) -> tuple[str, float | None, str, str] | None:
    """An attribute's id and usual value, and the keys under which a change is saved. Motion asks for many in a tick."""
    facts = game.attribute(stable_name)
    base = game.entities[type].attributes.get(facts.id) if facts else None
    if facts is None or base is None:
        return None
    varies = type in _INNATE and facts.id.endswith(_INNATE[type][2])
    return facts.id, None if varies else float(min(max(base, facts.minimum), facts.maximum)), *_keys(game)[:2]


def max_health(sim: Simulation, entity: Entity) -> float:
    return f32(attribute_value(sim, entity, "max_health"))


def _set_base(sim: Simulation, entity: Entity, stable_name: str, base: float | None = None) -> None:
    facts = sim.game.attribute(stable_name)
    if facts and (instance := saved_instance(sim, entity, facts.id)):
        save_instance(sim.game, entity, facts.id, instance if base is None else instance._replace(base=base))


def load(sim: Simulation, entity: Entity, old: Compound) -> None:
    _load_written(sim, entity, old)
    if bases := _FOLLOWERS.get(entity.type):
        for name, base in bases(sim.game, entity.data).items():
            _set_base(sim, entity, name, base)


def _load_written(sim: Simulation, entity: Entity, old: Compound) -> None:
    """Lay the attributes that were just loaded over the old ones: NBT can add and change, but not remove."""
    key, id, _, _ = _keys(sim.game)
    written = entity.data.get(key)
    resized = entity.type in SLIMES and entity.data["Size"] != old.get("Size")
    if old and written is old.get(key) and not resized:
        return
    entity.update(**{key: old.get(key, [])})
    # The game saves only the attributes that it has used, and uses this one for everything that lives.
    _set_base(sim, entity, "movement_speed")
    if resized:
        size = entity.data["Size"] + 1
        _set_base(sim, entity, "max_health", float(size * size))
        _set_base(sim, entity, "movement_speed", f32(f32(0.2) + f32(f32(0.1) * size)))
        _set_base(sim, entity, "attack_damage", float(size))
        if entity.type == "minecraft:magma_cube":
            _set_base(sim, entity, "armor", 3.0 * size)
    for entry in _compounds(written):
        attribute = read_id(sim, entry.get(id)) or ""
        if earlier := saved_instance(sim, entity, attribute):
            base, modifiers = _read_instance(sim, entry)
            save_instance(sim.game, entity, attribute, Instance(base, earlier.modifiers | modifiers))


def enforce_limits(sim: Simulation, entity: Entity) -> None:
    """Lower health and absorption to their maximums. The game does so on a tick and when an effect ends."""
    if entity.data["Health"] > (limit := max_health(sim, entity)):
        entity.update(Health=Float(limit))
    absorption = entity.data["AbsorptionAmount"]
    if absorption and absorption > (limit := f32(attribute_value(sim, entity, "max_absorption"))):
        entity.update(AbsorptionAmount=Float(limit))
