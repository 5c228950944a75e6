"""Saving an entity as NBT and loading it again, which is how the game runs `data` on entities."""

from __future__ import annotations

from collections.abc import Callable
from functools import lru_cache
from math import fmod, isfinite

from mcf_lang.game import Game
from mcf_lang.nbt import Compound, Float, IntArray, Tag, matches, uuid_from_tag, uuid_to_tag
from serve_engine.errors import CommandFailed
from serve_engine.rules.core.events import Event
from serve_engine.rules.core.simulation import Simulation
from serve_engine.rules.entities import attributes
from serve_engine.rules.entities.equipment import selected_item
from serve_engine.rules.entities.hanging import HANGING, hang, on_the_grid
from serve_engine.rules.entities.interpolation import note_edit
from serve_engine.rules.entities.kinds import DISPLAYS, ITEM
from serve_engine.rules.entities.layouts import MADE_FOR_PLAYERS, OUTSIDE_DATA, EntityLayout, layout_of
from serve_engine.rules.entities.removal import discard
from serve_engine.rules.entities.riding import chain_below
from serve_engine.rules.nbt.layouts import UNSAVED
from serve_engine.rules.nbt.values import read_numbers
from serve_engine.state.entities import PLAYER, Entity, Vector
from serve_engine.state.world import World

_ENTANGLED = frozenset(
    {"Health", "attributes", "Attributes", "Size", "size", "RabbitType", "Team", "Item"}
)  # fmt: skip
"""Keys whose loading depends on other keys, or reaches beyond the entity's data."""
_MAX_ACROSS, _MAX_HEIGHT = 30_000_512.0, 20_000_000.0

_uuid_tag = lru_cache(maxsize=1024)(uuid_to_tag)


def named_by(world: World, tag: Tag) -> Entity | None:
    """The entity whose UUID a tag holds."""
    return world.entities.by_uuid.get(uuid_from_tag(tag)) if type(tag) is IntArray and len(tag) == 4 else None


@lru_cache(4096)
def ordered_tags(*tags: str) -> list[str]:
    """In the order of a Java hash set, where those that share a bucket come oldest first."""
    buckets = 16
    while len(tags) > buckets * 0.75:
        buckets *= 2
    return sorted(tags, key=lambda tag: _spread_hash(tag) % buckets)


def _spread_hash(tag: str) -> int:
    code = 0
    for unit in memoryview(tag.encode("utf-16", "surrogatepass")).cast("H")[1:]:
        code = (31 * code + unit) & 0xFFFFFFFF
    return code ^ code >> 16


def read_nbt(sim: Simulation, entity: Entity) -> Compound:
    nbt = entity.data.copy()
    nbt["Pos"], nbt["Rotation"] = read_field(sim, entity, "Pos"), read_field(sim, entity, "Rotation")
    nbt["UUID"] = _uuid_tag(entity.uuid)
    if entity.tags:
        nbt["Tags"] = ordered_tags(*entity.tags)
    for key in ("Passengers", *MADE_FOR_PLAYERS) if entity.passengers or entity.type == PLAYER else ():
        if (tag := read_field(sim, entity, key)) is not None:
            nbt[key] = tag
    return nbt


def read_field(sim: Simulation, entity: Entity, key: str) -> Tag | None:
    if key not in OUTSIDE_DATA:
        return entity.data.get(key)
    if key == "Pos":
        if entity.vehicle is None:
            x, y, z = entity.pos
        else:
            (x, _, z), y = sim.world.entities.by_uuid[entity.vehicle].pos, entity.pos[1]
        return [x + 0.0, y + 0.0, z + 0.0]  # A saved zero has no sign.
    if key == "Rotation":
        return [Float(entity.yaw + 0.0), Float(entity.pitch + 0.0)]
    if key == "UUID":
        return _uuid_tag(entity.uuid)
    if key == "Tags":
        return ordered_tags(*entity.tags) or None
    if key == "Passengers":
        riders = [sim.world.entities.by_uuid[uuid] for uuid in entity.passengers]
        return [_with_id(sim, rider) for rider in riders if rider.type != PLAYER] or None
    if entity.type == PLAYER and key in MADE_FOR_PLAYERS:
        return _player_field(sim, entity, key)
    return entity.data.get(key)


def has_nbt(sim: Simulation, pattern: Compound, entity: Entity) -> bool:
    """Only the keys of the pattern are read here. The game saves the whole entity."""
    if sim.meter:
        sim.meter.saved(entity)
    if OUTSIDE_DATA.isdisjoint(pattern):
        return matches(pattern, entity.data)
    for key in pattern:  # noqa: SIM110
        if not matches(pattern[key], read_field(sim, entity, key)):
            return False
    return True


def nbt_test(sim: Simulation, pattern: Compound) -> Callable[[Entity], bool]:
    if not OUTSIDE_DATA.isdisjoint(pattern):
        return lambda entity: has_nbt(sim, pattern, entity)
    return lambda entity: has_nbt(sim, pattern, entity) if sim.meter else matches(pattern, entity.data)


def _with_id(sim: Simulation, entity: Entity) -> Compound:
    return {"id": entity.type, **read_nbt(sim, entity)}


def _player_field(sim: Simulation, player: Entity, key: str) -> Tag | None:
    if key == "SelectedItem":
        return selected_item(player)
    if key != "RootVehicle":
        return player.dimension if key == "Dimension" else sim.game.data_version
    if player.vehicle is None:
        return None
    root = chain_below(sim, player)[-1]
    return {"Attach": uuid_to_tag(player.vehicle), "Entity": _with_id(sim, root)}


class TextDisplayLoaded(Event, frozen=True):
    display: Entity
    text_before: Tag | None


def write_nbt(sim: Simulation, entity: Entity, nbt: Compound) -> None:
    if entity.type == PLAYER:
        raise CommandFailed("A player's data is read-only")
    load_nbt(sim, entity, nbt)


def write_field(sim: Simulation, entity: Entity, key: str, tag: Tag | None) -> None:
    layout = layout_of(sim.game, entity.type)
    seen = entity.state() if entity.type in DISPLAYS else None
    if key in _ENTANGLED or key in layout.linked or entity.type == PLAYER or entity.type in HANGING:
        nbt = read_nbt(sim, entity) | {key: tag}
        if tag is None:
            del nbt[key]
        write_nbt(sim, entity, nbt)
    elif key == "Pos":
        _load_position(sim, entity, tag)
    elif key == "Rotation":
        entity.turn(*read_rotation(sim, tag))
    elif key == "Tags":
        _load_tags(sim.game, entity, tag)
    elif field := layout.field(key):
        value = None if tag is None else field.read(sim, tag)
        if value is not None and value is not UNSAVED:
            old = entity.data
            entity.set_data(old | {key: value})
            if key == "text":
                sim.announce(TextDisplayLoaded(entity, old.get("text")))
        elif value is UNSAVED or not field.sticky:
            entity.update(**{key: field.default})
    if seen:
        note_edit(sim, entity, seen, tag if key == "start_interpolation" else None)


def load_nbt(sim: Simulation, entity: Entity, nbt: Compound) -> None:
    """Replace the entity's state, a player's too. Its UUID and passengers stay."""
    rotation = read_rotation(sim, nbt.get("Rotation"))
    seen = entity.state() if entity.type in DISPLAYS else None
    _load_position(sim, entity, nbt.get("Pos"))
    entity.turn(*rotation)
    _load_tags(sim.game, entity, nbt.get("Tags"))
    layout, old = layout_of(sim.game, entity.type), entity.data
    entity.set_data(layout.load(sim, nbt, old))
    finish_loading(sim, entity, layout, nbt, old)
    if seen:
        note_edit(sim, entity, seen, nbt.get("start_interpolation"))


def finish_loading(sim: Simulation, entity: Entity, layout: EntityLayout, nbt: Compound, old: Compound) -> None:
    """The part of loading that needs the entity to be in the world."""
    if layout.facts.living:
        attributes.load(sim, entity, old)
        limit = attributes.max_health(sim, entity)
        kept = isinstance(nbt.get("Health"), int | float) or (old and "Health" in layout.sticky)
        entity.update(Health=Float(max(0.0, min(entity.data["Health"], limit)) if kept else limit))
    elif entity.type == "minecraft:text_display":
        if entity.data["text"] is not old.get("text"):
            sim.announce(TextDisplayLoaded(entity, old.get("text")))
    elif entity.type in HANGING:
        hang(sim, entity, nbt if old else {})
    elif entity.type == ITEM and "Item" not in entity.data:
        discard(sim, entity)
    team = nbt.get("Team")
    if type(team) is str and "Team" in layout.accepted and team in sim.world.teams and entity.present:
        sim.world.team_of[entity.holder] = team


def _load_position(sim: Simulation, entity: Entity, tag: Tag | None) -> None:
    x, y, z = read_numbers(sim, tag, 3, float)
    pos: Vector = x, y, z
    if not (abs(x) <= _MAX_ACROSS and abs(y) <= _MAX_HEIGHT and abs(z) <= _MAX_ACROSS):
        if x != x or y != y or z != z:
            raise CommandFailed("An entity's position cannot be NaN")
        pos = _within(x, _MAX_ACROSS), _within(y, _MAX_HEIGHT), _within(z, _MAX_ACROSS)
    entity.move(pos if entity.vehicle else on_the_grid(entity.type, pos))
    if entity.passengers or entity.vehicle:
        sim.world.entities.awake[entity.uuid] = entity


def _within(number: float, bound: float) -> float:
    return max(-bound, min(number, bound))


def read_rotation(sim: Simulation, tag: Tag | None) -> tuple[float, float]:
    yaw, pitch = read_numbers(sim, tag, 2, Float)
    yaw, pitch = fmod(yaw, 360) if isfinite(yaw) else 0.0, fmod(pitch, 360) if isfinite(pitch) else 0.0
    return yaw, _within(pitch, 90.0) if abs(pitch) > 90 and sim.game.at_least("1.21.2") else pitch


def read_tags(tag: Tag | None) -> dict[str, None]:
    return {name: None for name in tag[:1024] if type(name) is str} if type(tag) is list else {}


def _load_tags(game: Game, entity: Entity, tag: Tag | None) -> None:
    if type(tag) is list or game.at_least("1.21.5"):
        entity.set_tags(read_tags(tag))
